//! `gioco pubblica`.

use std::path::PathBuf;

use super::limits::{Limits, usual_seed};
use super::named_file::read_script;
use super::outcome::Outcome;
use crate::diagnostic::italian::counted;
use crate::exercise::Workshop;
use crate::exercise::homework::{EXTENSION, Publication};
use crate::interpreter::split_parameters;
use crate::system::console::Console;
use crate::system::files;

#[derive(clap::Args)]
pub struct Arguments {
    /// Il file con gli esercizi
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// I valori dei suoi parametri
    #[arg(value_name = "NOME=VALORE")]
    parameters: Vec<String>,
}

pub fn run(arguments: &Arguments, limits: &Limits, console: &Console) -> Outcome {
    let script = read_script(&arguments.file, console)?;
    let options = limits.options(usual_seed);
    let mut workshop =
        Workshop::open(&script, limits.world(split_parameters(&arguments.parameters)?), options)?;
    workshop.sheet.require_exercises(&script)?;
    let Publication { text, cases, warnings } =
        workshop.publish(options.seed).map_err(|problem| workshop.report(problem))?;
    let path = arguments.file.with_extension(EXTENSION);
    files::save(&path, text.as_bytes())?;
    warnings.into_iter().for_each(|warning| console.report(&workshop.report(warning)));
    let name = files::as_typed(path.file_name().unwrap_or_default().as_ref());
    console.print(&format!(
        "Ho scritto `{}`: {}, {}. Le soluzioni non ci sono, ma le risposte dei casi sì.\n\n\
         Gli studenti lo leggono con:          gioco {name}\n\
         e controllano il loro programma con:  gioco correggi {name} PROGRAMMA\n",
        path.display(),
        counted(workshop.sheet.exercises.len(), "esercizio", "esercizi"),
        counted(cases, "caso", "casi"),
    ));
    Ok(0)
}
