//! `gioco giochi` and `gioco mercante`.

use std::path::Path;

use super::limits::Limits;
use super::outcome::Outcome;
use super::run::run_once;
use crate::diagnostic::spelling::did_you_mean;
use crate::diagnostic::text::folded;
use crate::diagnostic::{Diagnostic, ErrorKind, Report};
use crate::interpreter::Script;
use crate::interpreter::bundled::{self, MERCANTE, games};
use crate::resolve::Mode;
use crate::system::console::Console;

pub fn list(console: &Console) -> Outcome {
    for (name, path) in games() {
        console.print(&format!("{name:<14} {}\n", bundled::summary(path)));
    }
    console.print(
        "\nPer giocare:              gioco giochi NOME\nPer leggerli e cambiarli: gioco esempi CARTELLA\n",
    );
    Ok(0)
}

/// `words` are the rest of a name that was typed with spaces, and then the parameters.
pub fn play(name: &str, words: &[String], limits: &Limits, console: &Console) -> Outcome {
    let (rest, parameters) = words.split_at(words.iter().take_while(|word| !word.contains('=')).count());
    let typed = [name].into_iter().chain(rest.iter().map(String::as_str)).collect::<Vec<_>>().join(" ");
    let wanted = folded(typed.trim_end_matches(".gioco")).replace([' ', '-'], "_");
    let Some((_, path)) = games().into_iter().find(|(name, _)| *name == wanted) else {
        let help = did_you_mean(&wanted, games().into_iter().map(|(name, _)| name));
        let problem = Diagnostic::usage(format!("non c'è un gioco `{typed}`"));
        return Err(problem.help(help.unwrap_or("`gioco giochi` li elenca tutti".into())).into());
    };
    run_bundled(path, parameters, limits, console)
}

pub fn mercante(parameters: &[String], limits: &Limits, console: &Console) -> Outcome {
    run_bundled(Path::new(MERCANTE), parameters, limits, console)
}

/// A player has no use for a game's source or its calls, so the usual endings are told without them.
fn run_bundled(path: &Path, parameters: &[String], limits: &Limits, console: &Console) -> Outcome {
    let script = Script::bundled(path).expect("the game is bundled");
    match run_once(script, Mode::Script, parameters, limits, console) {
        Err(report) if report.kind() == ErrorKind::Interrupted => {
            console.remark("\nPartita interrotta. Alla prossima!");
            Ok(report.kind().exit_status())
        }
        Err(report) if is_refused_setting(&report) => Err(Diagnostic::usage(report.to_string()).into()),
        outcome => outcome,
    }
}

/// Mercante's rules raise an error for a setting that they refuse, which to the player is wrong usage.
fn is_refused_setting(report: &Report) -> bool {
    let is_in_the_rules = report.position().is_some_and(|(file, ..)| file.ends_with("regole.gioco"));
    report.kind() == ErrorKind::Script && is_in_the_rules
}
