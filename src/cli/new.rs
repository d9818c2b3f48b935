//! `gioco nuovo`.

use std::path::Path;

use super::Outcome;
use crate::diagnostic::Diagnostic;
use crate::syntax::keywords;
use crate::system::console::Console;
use crate::system::files;

const STARTER: &str = include_str!("../../templates/starter.gioco");

pub fn run(name: &Path, console: &Console) -> Outcome {
    let path = if name.extension().is_some_and(|extension| extension == "gioco") {
        name.into()
    } else {
        name.with_added_extension("gioco")
    };
    if path.symlink_metadata().is_ok() {
        return Err(Diagnostic::usage(format!("`{}` esiste già, ed è rimasto com'era", path.display()))
            .help("scegli un altro nome")
            .into());
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let label: String = crate::source::normalize(&stem)
        .chars()
        .map(|c| if unicode_ident::is_xid_continue(c) { c } else { '_' })
        .collect();
    let label = if keywords::is_name(&label) { label } else { format!("es_{label}") };
    let shown = path.display().to_string().replace(char::is_control, "?");
    let shown = if shown.contains(' ') { format!("\"{shown}\"") } else { shown };
    files::save(&path, STARTER.replace("NOME_ESERCIZIO", &label).replace("NOME_FILE", &shown).as_bytes())?;
    console.print(&format!(
        "Ho scritto `{}`. Aprilo, adattalo, e poi controllalo con:\n  gioco prova {shown}\n",
        path.display()
    ));
    Ok(0)
}
