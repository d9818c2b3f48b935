//! Reads the file that the command line names.

use std::path::Path;

use crate::diagnostic::spelling::closest;
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::homework::{self, has_homework_name, is_homework};
use crate::interpreter::{Script, bundled};
use crate::system::console::Console;
use crate::system::files;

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
        let game = bundled::games().into_iter().find(|(game, _)| Path::new(game) == path);
        let game = game.map(|(game, _)| format!("per giocare scrivi `gioco giochi {game}`"));
        problem.maybe_help(file.or(game).filter(|_| !path.exists()))
    })
}
