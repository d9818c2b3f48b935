//! `gioco FILE`, `gioco -e` and the REPL.

use super::Outcome;
use super::arguments::{Limits, Run, fresh_seed};
use super::named_file::read_sheet;
use crate::diagnostic::{ErrorKind, Report};
use crate::exercise::homework::is_homework;
use crate::interpreter::{Interpreter, Script, split_parameters};
use crate::publish::text;
use crate::repl::Repl;
use crate::resolve::Mode;
use crate::system::console::Console;
use crate::system::files;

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
