//! `gioco prova`.

use std::path::{Path, PathBuf};

use super::Outcome;
use super::arguments::Limits;
use super::named_file::read_script;
use crate::compile::Purpose;
use crate::diagnostic::italian::counted;
use crate::diagnostic::text::harmless;
use crate::diagnostic::{Diagnostic, ErrorKind, Report, Result};
use crate::exercise::Workshop;
use crate::exercise::review::Review;
use crate::interpreter::Interpreter;
use crate::publish;
use crate::resolve::Mode;
use crate::runtime::{ClauseEvent, Driver, Vm};
use crate::syntax::ast::Clause;
use crate::syntax::keywords;
use crate::system::console::Console;
use crate::system::files;

const DEFAULT_SEED: u64 = 0;

#[derive(clap::Args)]
pub struct Arguments {
    /// I file da provare, o le cartelle che li contengono; poi, come NOME=VALORE, i valori dei loro parametri
    #[arg(value_name = "PERCORSO", required = true)]
    paths: Vec<PathBuf>,
    /// Quante varianti provare per ogni esercizio; di solito 20
    #[arg(long = "quante", value_name = "N", default_value = "20")]
    variants: std::num::NonZeroUsize,
}

struct Tester<'a> {
    console: &'a Console,
    /// The file's name, until something is printed under it.
    heading: Option<String>,
    parameters: Vec<(String, String)>,
    passed: usize,
    failed: usize,
    status: u8,
}

pub fn run(arguments: &Arguments, limits: &Limits, console: &Console) -> Outcome {
    let is_parameter = |path: &PathBuf| {
        !path.exists()
            && path.to_string_lossy().split_once('=').is_some_and(|(name, _)| keywords::is_name(name))
    };
    let (words, paths): (Vec<_>, Vec<_>) = arguments.paths.iter().cloned().partition(is_parameter);
    let parameters = super::arguments::parameters(
        &words.iter().map(|word| word.display().to_string()).collect::<Vec<_>>(),
    )?;
    let mut tester = Tester { console, parameters, heading: None, passed: 0, failed: 0, status: 0 };
    for path in files::scripts_under(&paths)? {
        tester.heading = Some(path.display().to_string());
        match tester.test_file(&path, limits, arguments.variants.get()) {
            Err(report) if matches!(report.kind(), ErrorKind::Interrupted | ErrorKind::OutputClosed) => {
                return Err(report);
            }
            Err(report) => tester.record("il file si è fermato prima della fine delle prove", Err(report)),
            Ok(()) => {}
        }
    }
    console.print(&match (tester.passed, tester.failed) {
        (0, 0) => "Non c'è nessuna prova. Se ne scrive una così: prova \"titolo\" … fine\n".into(),
        (passed, failed) => format!(
            "\n{}, {}\n",
            counted(passed, "prova superata", "prove superate"),
            counted(failed, "fallita", "fallite")
        ),
    });
    Ok(tester.status)
}

impl Tester<'_> {
    fn test_file(
        &mut self,
        path: &Path,
        limits: &Limits,
        variants: usize,
    ) -> std::result::Result<(), Report> {
        let (script, options) = (read_script(path, self.console)?, limits.options(|| DEFAULT_SEED));
        let mut interpreter = Interpreter::new(self.console.without_input(), options);
        let mut compiled = interpreter.compile(script.clone(), Mode::Script, Purpose::Test)?;
        interpreter.set_parameters(&mut compiled, &self.parameters)?;
        interpreter.execute(&compiled, self)?;
        if !compiled.has_exercises {
            return Ok(());
        }
        let mut workshop = Workshop::open(&script, limits.world(self.parameters.clone()), options)?;
        for (exercise, name) in workshop.sheet.exercises.clone().into_iter().enumerate() {
            match workshop.review(exercise, options.seed, variants, publish::warnings) {
                Ok(Review { distinct_variants, cases, warnings }) => {
                    let (variants, cases) =
                        (counted(distinct_variants, "variante", "varianti"), counted(cases, "caso", "casi"));
                    self.record(&format!("esercizio {name} ({variants}, {cases})"), Ok(()));
                    warnings.into_iter().for_each(|warning| self.console.report(&workshop.report(warning)));
                }
                Err(problem) if problem.kind == ErrorKind::Interrupted => {
                    return Err(workshop.report(problem));
                }
                Err(problem) => self.record(&format!("esercizio {name}"), Err(workshop.report(problem))),
            }
        }
        Ok(())
    }

    /// A limit or Ctrl-C ends the file; any other failure only its test.
    fn conclude(&mut self, vm: &Vm, title: &str, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(problem) if !matches!(problem.kind, ErrorKind::Script | ErrorKind::Exited) => {
                Err(problem.note(format!("durante la prova «{title}»")))
            }
            outcome => {
                self.record(
                    title,
                    outcome.map_err(|problem: Diagnostic| Report::new(problem, &vm.program().sources)),
                );
                Ok(())
            }
        }
    }

    fn record(&mut self, title: &str, outcome: std::result::Result<(), Report>) {
        let heading = self.heading.take().map(|file| file + "\n").unwrap_or_default();
        let line = format!("{heading}  {}  {title}\n", if outcome.is_ok() { "ok" } else { "NO" });
        self.console.print(&line.chars().map(harmless).collect::<String>());
        match outcome {
            Ok(()) => self.passed += 1,
            Err(report) => {
                self.console.report(&report);
                self.failed += 1;
                self.status = self.status.max(report.kind().exit_status());
            }
        }
    }
}

impl Driver for Tester<'_> {
    fn clause(&mut self, vm: &mut Vm, ClauseEvent { clause, values, .. }: ClauseEvent) -> Result<()> {
        if let (Clause::Test, &[title, block]) = (clause, &values[..]) {
            let title = vm.printed(title)?;
            let outcome = vm.call(block, &[]).map(drop);
            self.conclude(vm, &title, outcome)?;
        }
        Ok(())
    }
}
