//! `gioco FILE`, `gioco -e` and the REPL.

use std::path::PathBuf;

use super::limits::{Limits, fresh_seed};
use super::named_file::read_sheet;
use super::outcome::Outcome;
use crate::diagnostic::{ErrorKind, Report};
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
    pub parameters: Vec<String>,
    /// Dopo `--`, le parole che il programma trova in `argomenti()`
    #[arg(value_name = "ARGOMENTO", last = true)]
    pub words: Vec<String>,
    /// Esegue questo codice al posto di un file, e ne mostra i valori
    #[arg(short = 'e', value_name = "CODICE", allow_hyphen_values = true)]
    pub code: Option<String>,
    /// Dopo il programma resta in una sessione interattiva
    #[arg(short = 'i')]
    pub interactive: bool,
    /// Al terminale non mostra gli avvisi prima di eseguire il programma
    #[arg(long = "senza-avvisi")]
    pub hides_warnings: bool,
}

impl Run {
    /// A file whose name starts with a dash can only come after `--`.
    pub fn with_file_after_dashes(mut self) -> Run {
        if self.file.is_none() && self.code.is_none() && !self.words.is_empty() {
            self.file = Some(self.words.remove(0).into());
        }
        self
    }
}

pub fn run(run: Run, limits: &Limits, console: &Console) -> Outcome {
    let Run { file, mut parameters, words, code, interactive, hides_warnings } = run.with_file_after_dashes();
    let console = &mut console.with_arguments(words);
    console.shows_warnings &= !hides_warnings;
    let (script, mode) = match (code, file) {
        (None, None) => {
            return Ok(Repl::new(console, limits.options(fresh_seed), limits.world(Vec::new())).interact());
        }
        (None, Some(path)) => {
            let script = read_sheet(&path, console)?;
            if is_homework(&script) {
                text::print_first_sheet(&script, limits.world(Vec::new()), limits.options(|| 0), console)?;
                let name = files::as_typed(&path);
                console
                    .print(&format!("\nPer controllare il tuo programma: gioco correggi {name} PROGRAMMA\n"));
                return Ok(0);
            }
            (script, if interactive { Mode::Loaded } else { Mode::Script })
        }
        (Some(code), first_word) => {
            parameters.splice(..0, first_word.map(|word| word.display().to_string()));
            (Script::from_text("<codice>", &code), if interactive { Mode::Entry } else { Mode::Inline })
        }
    };
    if !interactive {
        return run_once(script, mode, &parameters, limits, console);
    }
    let mut repl = Repl::new(console, limits.options(fresh_seed), limits.world(Vec::new()));
    match repl.run(script, mode, &split_parameters(&parameters)?) {
        Err(report) if report.kind() == ErrorKind::Usage || repl.fail(&report).is_break() => Err(report),
        _ => Ok(repl.interact()),
    }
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
