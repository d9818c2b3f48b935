//! `gioco nuovo`.

use std::path::PathBuf;

use include_dir::{Dir, include_dir};

use super::outcome::Outcome;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::italian::listed_names;
use crate::syntax::keywords;
use crate::system::console::Console;
use crate::system::files;

/// `KIND.gioco`, and the files that go with it as `KIND_…`.
static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/starters");
const HEADING: &str = include_str!("../../templates/starters/heading.txt");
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

pub fn run(Arguments { name, kind: chosen }: &Arguments, console: &Console) -> Outcome {
    let kind = chosen.as_deref().unwrap_or(KINDS[0].0).to_lowercase();
    let path = if name.extension().is_some_and(|extension| extension == "gioco") {
        name.into()
    } else {
        name.with_added_extension("gioco")
    };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let label: String = crate::source::normalize(&stem)
        .chars()
        .map(|c| if unicode_ident::is_xid_continue(c) { c } else { '_' })
        .collect();
    let label = if keywords::is_name(&label) { label } else { format!("es_{label}") };
    let shown = path.display().to_string().replace(char::is_control, "?");
    let shown = if shown.contains(' ') { format!("\"{shown}\"") } else { shown };
    let mut starters = Vec::new();
    for file in STARTERS.files() {
        let (name, text) = (file.path().to_string_lossy(), file.contents_utf8().unwrap_or_default());
        match name.strip_prefix(&kind) {
            Some(".gioco") => {
                let text =
                    [HEADING, text].concat().replace("NOME_ESERCIZIO", &label).replace("NOME_BASE", &label);
                starters.insert(0, (path.clone(), text.replace("NOME_FILE", &shown)));
            }
            Some(ending) => starters.push((path.with_file_name(format!("{label}{ending}")), text.into())),
            None => {}
        }
    }
    if let Some((path, _)) = starters.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        let problem = Diagnostic::usage(format!("`{}` esiste già, ed è rimasto com'era", path.display()));
        return Err(problem.help("scegli un altro nome").into());
    }
    starters.iter().try_for_each(|(path, text)| files::save(path, text.as_bytes()))?;
    let written = listed_names(starters.iter().map(|(path, _)| path.display()));
    let advice = if starters.len() == 1 {
        "Aprilo, adattalo, e poi controllalo"
    } else {
        "Aprili, adattali, e poi controllali"
    };
    console.print(&format!("Ho scritto {written}. {advice} con:\n  gioco prova {shown}\n"));
    if chosen.is_none() {
        console.print("\nCon `--tipo` puoi partire da un altro esercizio:\n");
        KINDS[1..].iter().for_each(|(kind, about)| console.print(&format!("  {kind:10} {about}\n")));
    }
    Ok(0)
}
