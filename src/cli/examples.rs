//! `gioco esempi`.

use std::path::Path;

use super::outcome::Outcome;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::italian::counted;
use crate::diagnostic::table::{Cell, lay_out};
use crate::interpreter::bundled;
use crate::system::console::Console;
use crate::system::files;

pub fn run(folder: Option<&Path>, console: &Console) -> Outcome {
    match folder {
        Some(folder) => copy_to(folder, console)?,
        None => list(console),
    }
    Ok(0)
}

fn list(console: &Console) {
    let is_listed = |path: &Path| {
        let is_module = path.components().count() > 2 && !path.starts_with("compiti");
        path.extension().is_some_and(|extension| extension == "gioco") && !is_module
    };
    let row = |path: &Path| vec![Cell::text(path.display().to_string()), Cell::text(bundled::summary(path))];
    let rows: Vec<_> = bundled::files()
        .into_iter()
        .map(|file| file.path())
        .filter(|path| is_listed(path))
        .map(row)
        .collect();
    lay_out(None, &rows).for_each(|line| console.print(&(line + "\n")));
    console.print("\nPer averne una copia da eseguire e modificare: gioco esempi CARTELLA\n");
}

fn copy_to(folder: &Path, console: &Console) -> Result<(), Diagnostic> {
    let examples: Vec<_> =
        bundled::files().into_iter().map(|file| (folder.join(file.path()), file.contents())).collect();
    if let Some((edited, _)) =
        examples.iter().find(|(path, contents)| std::fs::read(path).is_ok_and(|found| found != *contents))
    {
        let problem = Diagnostic::usage(format!(
            "`{}` esiste già ed è diverso dall'esempio: non ho copiato niente",
            edited.display()
        ));
        return Err(problem.help("scegli un'altra cartella, così le tue modifiche restano"));
    }
    examples.iter().try_for_each(|(path, contents)| files::save(path, contents))?;
    console.print(&format!(
        "Ho copiato {} in `{}`.\n",
        counted(examples.len(), "file", "file"),
        folder.display()
    ));
    console.print(&format!("Per cominciare: gioco {}\n", folder.join("poker.gioco").display()));
    Ok(())
}
