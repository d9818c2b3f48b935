//! `gioco nuovo`.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::outcome::Outcome;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::italian::listed_names;
use crate::source::normalize;
use crate::syntax::keywords;
use crate::system::console::Console;
use crate::system::files;

/// `KIND.gioco`, and the files that go with it as `KIND_…`.
static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/starters");
const HEADING: &str = include_str!("../../templates/starters/heading.txt");
/// Each kind with what is said of it. The first is the usual one.
const KINDS: [(&str, &str); 7] = [
    ("programma", "legge da tastiera e stampa"),
    ("funzione", "ha un prototipo in C"),
    ("python", "è una funzione Python, con il codice da cui partire"),
    ("file", "usa i file e la riga di comando"),
    ("collaudo", "è una classe, provata da un tuo programma"),
    ("soluzione", "parte da una soluzione che hai già"),
    ("carta", "si risponde sul foglio"),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Il nome del file da creare, senza `.gioco`
    #[arg(value_name = "NOME")]
    name: PathBuf,
    /// programma (di solito), funzione, python, file, collaudo, soluzione o carta
    #[arg(long = "tipo", value_name = "TIPO", value_parser = KINDS.map(|(kind, _)| kind), ignore_case = true)]
    kind: Option<String>,
}

struct Starter {
    path: PathBuf,
    text: String,
}

pub fn run(Arguments { name, kind: chosen }: &Arguments, console: &Console) -> Outcome {
    let [(usual_kind, _), other_kinds @ ..] = KINDS;
    let kind = chosen.as_deref().unwrap_or(usual_kind).to_lowercase();
    let has_extension = name.extension().is_some_and(|extension| extension == "gioco");
    let path = if has_extension { name.clone() } else { name.with_added_extension("gioco") };
    let typed = as_typed(&path);
    let starters = starters(&kind, &path, &typed);
    save_all(&starters)?;

    let written = listed_names(starters.iter().map(|starter| starter.path.display()));
    let advice = if starters.len() == 1 {
        "Aprilo, adattalo, e poi controllalo"
    } else {
        "Aprili, adattali, e poi controllali"
    };
    console.print(&format!("Ho scritto {written}. {advice} con:\n  gioco prova {typed}\n"));
    if chosen.is_none() {
        console.print("\nCon `--tipo` puoi partire da un altro esercizio:\n");
        for (kind, about) in other_kinds {
            console.print(&format!("  {kind:10} {about}\n"));
        }
    }
    Ok(0)
}

/// The path also goes in a comment of the script, which a line end would break.
fn as_typed(path: &Path) -> String {
    files::as_typed(path).replace(char::is_control, "?")
}

/// The script at `path`, and then the files that go with it. `typed` is the path as a command needs it.
fn starters(kind: &str, path: &Path, typed: &str) -> Vec<Starter> {
    let exercise = exercise_name(path);
    let mut starters = Vec::new();
    for template in STARTERS.files() {
        let text = template.contents_utf8().unwrap_or_default();
        match template.path().to_string_lossy().strip_prefix(kind) {
            Some(".gioco") => {
                let text = format!("{HEADING}{text}")
                    .replace("NOME_ESERCIZIO", &exercise)
                    .replace("NOME_BASE", &exercise)
                    .replace("NOME_FILE", typed);
                starters.insert(0, Starter { path: path.into(), text });
            }
            Some(ending) => {
                let path = path.with_file_name(format!("{exercise}{ending}"));
                starters.push(Starter { path, text: text.into() });
            }
            None => {}
        }
    }
    starters
}

/// The file's own name, changed as little as it takes to be a name in a script.
fn exercise_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = normalize(&stem).replace(|character| !unicode_ident::is_xid_continue(character), "_");
    if keywords::is_name(&name) { name } else { format!("es_{name}") }
}

/// Writes nothing if any of the files is already there.
fn save_all(starters: &[Starter]) -> Result<(), Diagnostic> {
    if let Some(Starter { path, .. }) =
        starters.iter().find(|starter| starter.path.symlink_metadata().is_ok())
    {
        let problem = Diagnostic::usage(format!("`{}` esiste già, ed è rimasto com'era", path.display()));
        return Err(problem.help("scegli un altro nome"));
    }
    starters.iter().try_for_each(|starter| files::save(&starter.path, starter.text.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_a_shell_would_misread_is_quoted() {
        assert_eq!(as_typed(Path::new("l'area.gioco")), "\"l'area.gioco\"");
        assert_eq!(as_typed(Path::new("2 A.gioco")), "\"2 A.gioco\"");
        assert_eq!(as_typed(Path::new("a\nb.gioco")), "a?b.gioco");
    }
}
