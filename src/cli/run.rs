//! `gioco FILE`, `gioco -e` and the REPL.

use std::path::{Path, PathBuf};

use super::limits::{Limits, fresh_seed, usual_seed};
use super::named_file::read_sheet;
use super::outcome::Outcome;
use crate::diagnostic::{Diagnostic, ErrorKind, Report};
use crate::exercise::homework::is_homework;
use crate::interpreter::{Interpreter, Script, split_parameters};
use crate::publish::text;
use crate::repl::Repl;
use crate::resolve::Mode;
use crate::system::console::Console;
use crate::system::files;

#[derive(clap::Args)]
pub struct Run {
    /// Il programma da eseguire
    #[arg(value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// I valori dei suoi parametri
    #[arg(value_name = "NOME=VALORE")]
    parameters: Vec<String>,
    /// Dopo `--`, le parole che il programma trova in `argomenti()`
    #[arg(value_name = "ARGOMENTO", last = true)]
    words: Vec<String>,
    /// Esegue questo codice al posto di un file, e ne mostra i valori
    #[arg(short = 'e', value_name = "CODICE", allow_hyphen_values = true)]
    pub code: Option<String>,
    /// Dopo il programma resta in una sessione interattiva
    #[arg(short = 'i')]
    pub interactive: bool,
    /// Al terminale non mostra gli avvisi prima di eseguire il programma
    #[arg(long = "senza-avvisi")]
    hides_warnings: bool,
}

impl Run {
    pub fn names_a_program(&self) -> bool {
        self.file.is_some() || self.code.is_some()
    }

    /// A file whose name starts with a dash can only come after `--`.
    fn with_file_after_dashes(mut self) -> Run {
        if !self.names_a_program() && !self.words.is_empty() {
            self.file = Some(self.words.remove(0).into());
        }
        self
    }
}

/// `gioco esegui`, which does not open the REPL for want of a program.
pub fn run_program(arguments: Run, limits: &Limits, console: &Console) -> Outcome {
    if !arguments.names_a_program() && arguments.words.is_empty() {
        let problem = Diagnostic::usage("manca il file da eseguire");
        return Err(problem.help("per esempio `gioco esegui programma.gioco`").into());
    }
    run(arguments, limits, console)
}

pub fn run(arguments: Run, limits: &Limits, console: &Console) -> Outcome {
    let Run { file, mut parameters, words, code, interactive, hides_warnings } =
        arguments.with_file_after_dashes();
    let console = console.with_arguments(words);
    let console = &if hides_warnings { console.without_warnings() } else { console };
    let new_repl = || Repl::new(console, limits.options(fresh_seed), limits.world(Vec::new()));
    let (script, mode) = match (code, file) {
        (None, None) => return Ok(new_repl().interact()),
        (None, Some(path)) => {
            let script = read_sheet(&path, console)?;
            if is_homework(&script) {
                return show_homework(&script, &path, limits, console);
            }
            (script, if interactive { Mode::Loaded } else { Mode::Script })
        }
        (Some(code), first_word) => {
            // After `-e` there is no file, so the word that was taken for one is the first parameter.
            if let Some(word) = first_word {
                parameters.insert(0, word.display().to_string());
            }
            (Script::from_text("<codice>", &code), if interactive { Mode::Entry } else { Mode::Inline })
        }
    };
    if !interactive {
        return run_once(script, mode, &parameters, limits, console);
    }
    let mut repl = new_repl();
    match repl.run(script, mode, &split_parameters(&parameters)?) {
        Err(report) if report.kind() == ErrorKind::Usage || repl.fail(&report).is_break() => Err(report),
        _ => Ok(repl.interact()),
    }
}

fn show_homework(homework: &Script, path: &Path, limits: &Limits, console: &Console) -> Outcome {
    text::print_first_sheet(homework, limits.world(Vec::new()), limits.options(usual_seed), console)?;
    let name = files::as_typed(path);
    console.print(&format!("\nPer controllare il tuo programma: gioco correggi {name} PROGRAMMA\n"));
    Ok(0)
}

pub fn run_once(
    script: Script,
    mode: Mode,
    parameters: &[String],
    limits: &Limits,
    console: &Console,
) -> Outcome {
    let parameters = split_parameters(parameters)?;
    let mut interpreter = Interpreter::new(console.clone(), limits.options(fresh_seed));
    let mut compiled = console.compile(&mut interpreter, script, mode)?;
    let parameters = interpreter.set_parameters(&mut compiled, &parameters)?;
    interpreter.execute(&compiled, &mut ()).map_err(|report| with_seed(report, &interpreter, limits))?;
    if compiled.has_exercises {
        text::print_first_sheet(&compiled.script(), limits.world(parameters), interpreter.options, console)?;
    }
    Ok(0)
}

/// Says how to repeat a failure that may have depended on chance.
pub fn with_seed(report: Report, interpreter: &Interpreter, limits: &Limits) -> Report {
    if limits.seed.is_some() || !interpreter.vm.has_drawn() {
        return report;
    }
    report.with_note(format!(
        "per ripetere questa esecuzione con gli stessi numeri casuali aggiungi `--seme {}`",
        interpreter.options.seed
    ))
}
