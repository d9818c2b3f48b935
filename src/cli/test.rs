//! `gioco prova`.

use std::path::{Path, PathBuf};

use super::limits::{Limits, usual_seed};
use super::named_file::read_script;
use super::outcome::Outcome;
use crate::interpreter::split_parameters;
use crate::publish::tester::{Tester, USUAL_VARIANTS};
use crate::syntax::keywords;
use crate::system::console::Console;
use crate::system::files;

#[derive(clap::Args)]
pub struct Arguments {
    /// I file da provare, o le cartelle che li contengono; poi, come NOME=VALORE, i valori dei loro parametri
    #[arg(value_name = "PERCORSO", required = true)]
    paths: Vec<PathBuf>,
    /// Quante varianti provare per ogni esercizio; di solito 20
    #[arg(long = "quante", value_name = "N", default_value_t = USUAL_VARIANTS)]
    variants: std::num::NonZeroUsize,
}

pub fn run(arguments: &Arguments, limits: &Limits, console: &Console) -> Outcome {
    let (words, paths): (Vec<_>, Vec<_>) =
        arguments.paths.iter().cloned().partition(|word| is_parameter(word));
    let words: Vec<String> = words.iter().map(|word| word.display().to_string()).collect();
    let world = limits.world(split_parameters(&words)?);
    let mut tester = Tester::new(console, world, limits.options(usual_seed), arguments.variants.get());
    for path in files::scripts_under(&paths)? {
        tester.test(&path.display().to_string(), read_script(&path, console), console.without_input())?;
    }
    Ok(tester.finish())
}

/// A file may have `=` in its name too, so a word that names one is never a parameter.
fn is_parameter(word: &Path) -> bool {
    !word.exists() && word.to_string_lossy().split_once('=').is_some_and(|(name, _)| keywords::is_name(name))
}
