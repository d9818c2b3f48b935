//! What `gioco prova` does: a script's tests, and a review of each of its exercises.

use std::num::NonZeroUsize;

use crate::compile::Purpose;
use crate::diagnostic::italian::counted;
use crate::diagnostic::text::harmless;
use crate::diagnostic::{Audience, Diagnostic, ErrorKind, Report, Result};
use crate::exercise::review::Review;
use crate::exercise::{Workshop, World};
use crate::interpreter::{Interpreter, Options, Script};
use crate::resolve::Mode;
use crate::runtime::{ClauseEvent, Driver, Host, Vm};
use crate::syntax::ast::Clause;

pub const USUAL_VARIANTS: NonZeroUsize = NonZeroUsize::new(20).expect("it is not 0");

pub struct Tester<'a> {
    audience: &'a dyn Audience,
    world: World,
    options: Options,
    /// How many to try of each exercise.
    variants: usize,
    /// The file's name, until something is printed under it.
    heading: Option<String>,
    passed: usize,
    failed: usize,
    status: u8,
}

impl<'a> Tester<'a> {
    pub fn new(audience: &'a dyn Audience, world: World, options: Options, variants: usize) -> Tester<'a> {
        Tester { audience, world, options, variants, heading: None, passed: 0, failed: 0, status: 0 }
    }

    /// Fails only if no other file should be tried. One that could not be read is a failed test.
    pub fn test(
        &mut self,
        name: &str,
        script: Result<Script>,
        host: impl Host + 'static,
    ) -> std::result::Result<(), Report> {
        self.heading = Some(name.into());
        match script.map_err(Report::from).and_then(|script| self.run(script, host)) {
            Err(report) if matches!(report.kind(), ErrorKind::Interrupted | ErrorKind::OutputClosed) => {
                return Err(report);
            }
            Err(report) => self.record("il file si è fermato prima della fine delle prove", Err(report)),
            Ok(()) => {}
        }
        Ok(())
    }

    /// Says how it went, and gives the exit status.
    pub fn finish(self) -> u8 {
        self.audience.print(&match (self.passed, self.failed) {
            (0, 0) => "Non c'è nessuna prova. Se ne scrive una così: prova \"titolo\" … fine\n".into(),
            (passed, failed) => format!(
                "\n{}, {}\n",
                counted(passed, "prova superata", "prove superate"),
                counted(failed, "fallita", "fallite")
            ),
        });
        self.status
    }

    fn run(&mut self, script: Script, host: impl Host + 'static) -> std::result::Result<(), Report> {
        let options = self.options;
        let mut interpreter = Interpreter::new(host, options);
        let mut compiled = interpreter.compile(script.clone(), Mode::Script, Purpose::Test)?;
        interpreter.set_parameters(&mut compiled, &self.world.parameters)?;
        interpreter.execute(&compiled, self)?;
        if !compiled.has_exercises {
            return Ok(());
        }
        let mut workshop = Workshop::open(&script, self.world.clone(), options)?;
        for (exercise, name) in workshop.sheet.exercises.clone().into_iter().enumerate() {
            match workshop.review(exercise, options.seed, self.variants, super::markdown::warnings) {
                Ok(Review { distinct_variants, cases, warnings }) => {
                    let (variants, cases) =
                        (counted(distinct_variants, "variante", "varianti"), counted(cases, "caso", "casi"));
                    self.record(&format!("esercizio {name} ({variants}, {cases})"), Ok(()));
                    warnings.into_iter().for_each(|warning| self.audience.report(&workshop.report(warning)));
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
        self.audience.print(&harmless(&line));
        match outcome {
            Ok(()) => self.passed += 1,
            Err(report) => {
                self.audience.report(&report);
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
