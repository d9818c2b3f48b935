//! Finds and reads the files that the command line names.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::diagnostic::spelling::closest;
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::homework::{self, has_homework_name, is_homework};
use crate::interpreter::{Script, bundled};
use crate::system::console::Console;
use crate::system::files;

/// A path that has been cut at its spaces is looked for in so many words in a row.
const MAX_WORDS_IN_A_PATH: usize = 12;

/// The scripts that the paths name or hold. `verb` says what the command does, for when there are none.
pub fn require_scripts(paths: &[PathBuf], verb: &str) -> Result<Vec<PathBuf>> {
    let scripts = files::scripts_under(paths)?;
    if scripts.is_empty() {
        let problem = Diagnostic::usage(format!("non c'è nessun file da {verb}"));
        return Err(problem.help("in una cartella cerco i file con un nome che finisce in `.gioco`"));
    }
    Ok(scripts)
}

/// Reads a file for a command that needs the code, which a `.compito` does not have.
pub fn read_script(path: &Path, console: &Console) -> Result<Script> {
    let script = read_sheet(path, console)?;
    if !is_homework(&script) {
        return Ok(script);
    }
    let problem = format!("`{}` è un compito pubblicato, non un programma", path.display());
    let name = files::as_typed(path);
    Err(Diagnostic::usage(problem)
        .help(format!("si legge con `gioco {name}`, e si usa con `gioco correggi {name} PROGRAMMA`")))
}

/// Reads a script or a `.compito`, and suggests what was meant if it is not there.
pub fn read_sheet(path: &Path, console: &Console) -> Result<Script> {
    let is_published = has_homework_name(path);
    if is_published && path.metadata().is_ok_and(|file| file.len() > homework::MAX_BYTES as u64) {
        return Err(homework::too_large());
    }
    Script::read(&mut console.clone(), path).map_err(|problem| {
        if is_published && path.is_file() && std::fs::File::open(path).is_ok() {
            return homework::damaged("non è un file di testo");
        }
        problem.maybe_help(advice_if_missing(path))
    })
}

/// A file that exists, and whose name has come as several arguments because it had no quotes.
pub fn split_by_the_shell(arguments: &[OsString]) -> Option<String> {
    let words: Vec<_> = arguments.iter().skip(1).map(|word| word.to_string_lossy()).collect();
    let mut paths =
        (2..=MAX_WORDS_IN_A_PATH).rev().flat_map(|length| words.windows(length)).map(|row| row.join(" "));
    paths.find(|path| Path::new(path).exists())
}

fn advice_if_missing(path: &Path) -> Option<String> {
    if path.exists() {
        return None;
    }
    if let Some(neighbour) = similar_neighbour(path) {
        return Some(format!("forse intendevi `{}`", neighbour.display()));
    }
    let (game, _) = bundled::games().into_iter().find(|(game, _)| Path::new(game) == path)?;
    Some(format!("per giocare scrivi `gioco giochi {game}`"))
}

/// The file in the same folder that has this name with an extension, or else nearly this name.
fn similar_neighbour(path: &Path) -> Option<PathBuf> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let entries = path.with_file_name(".").read_dir().into_iter().flatten().flatten();
    let mut neighbours: Vec<String> =
        entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    neighbours.sort();
    // Notepad adds `.txt` and Explorer hides it.
    let extended = [".gioco", ".txt", ".gioco.txt"].map(|ending| format!("{name}{ending}"));
    let found = match neighbours.iter().find(|neighbour| extended.contains(neighbour)) {
        Some(neighbour) => neighbour.as_str(),
        None => closest(&name, neighbours.iter().map(String::as_str))?,
    };
    Some(path.with_file_name(found))
}
