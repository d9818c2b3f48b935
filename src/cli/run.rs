//! `gioco FILE`, `gioco -e` and the REPL.

use std::path::Path;

use super::arguments::{self, Limits, Run, fresh_seed};
use super::{Outcome, usage};
use crate::diagnostic::spelling::closest;
use crate::diagnostic::{Diagnostic, ErrorKind, Report, Result};
use crate::exercise::homework::{self, has_homework_name, is_homework};
use crate::exercise::{Workshop, World};
use crate::interpreter::{Interpreter, Options, Script};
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
                print_one_variant(&script, limits.world(Vec::new()), limits.options(|| 0), console)?;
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
    match repl.run(script, mode, &arguments::parameters(&parameters)?) {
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
    let parameters = arguments::parameters(parameters)?;
    let mut interpreter = Interpreter::new(console.clone(), limits.options(fresh_seed));
    let mut compiled = console.compile(&mut interpreter, script, mode)?;
    let parameters = interpreter.set_parameters(&mut compiled, &parameters)?;
    interpreter.execute(&compiled, &mut ()).map_err(|report| with_seed(report, &interpreter, limits))?;
    if compiled.has_exercises {
        print_one_variant(&compiled.script(), limits.world(parameters), interpreter.options, console)?;
    }
    Ok(0)
}

/// The sheet of student 1.
fn print_one_variant(
    script: &Script,
    world: World,
    options: Options,
    console: &Console,
) -> std::result::Result<(), Report> {
    let mut workshop = Workshop::open(script, world, options)?;
    console.print(&text::heading(&workshop.sheet));
    for exercise in 0..workshop.sheet.exercises.len() {
        let variant =
            workshop.prepare(exercise, options.seed, "1").map_err(|problem| workshop.report(problem))?;
        console.print(&format!("\n{}", text::exercise(exercise + 1, &variant)));
    }
    Ok(())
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

/// For a command that needs the code.
pub fn read_script(path: &Path, console: &Console) -> Result<Script> {
    let script = read_sheet(path, console)?;
    if !is_homework(&script) {
        return Ok(script);
    }
    let (problem, name) =
        (format!("`{}` è un compito pubblicato, non un programma", path.display()), files::as_typed(path));
    Err(Diagnostic::usage(problem)
        .help(format!("si legge con `gioco {name}`, e si usa con `gioco correggi {name} PROGRAMMA`")))
}

/// Reads the script or the `.compito` named on the command line, guessing what was meant if it is not there.
pub fn read_sheet(path: &Path, console: &Console) -> Result<Script> {
    let is_published = has_homework_name(path);
    if is_published && path.metadata().is_ok_and(|file| file.len() > homework::MAX_BYTES as u64) {
        return Err(homework::too_large());
    }
    Script::read(&mut console.clone(), path).map_err(|problem| {
        if is_published && path.is_file() && std::fs::File::open(path).is_ok() {
            return homework::damaged("non è un file di testo");
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = path.with_file_name(".").read_dir().into_iter().flatten().flatten();
        let mut neighbours: Vec<String> =
            folder.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        neighbours.sort();
        // Notepad adds `.txt` and Explorer hides it.
        let extended = neighbours.iter().find(|other| {
            [".gioco", ".txt", ".gioco.txt"].iter().any(|ending| **other == format!("{name}{ending}"))
        });
        let file = extended.map(String::as_str).or(closest(&name, neighbours.iter().map(String::as_str)));
        let file = file.map(|file| format!("forse intendevi `{}`", path.with_file_name(file).display()));
        let command = usage::similar_command(&path.to_string_lossy())
            .map(|command| format!("forse intendevi il comando `gioco {command}`"));
        problem.maybe_help(command.or(file).filter(|_| !path.exists()))
    })
}
