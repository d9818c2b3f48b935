//! `gioco prova`.

use std::path::PathBuf;

use super::limits::Limits;
use super::named_file::read_script;
use super::outcome::Outcome;
use crate::interpreter::split_parameters;
use crate::publish::tester::{Tester, USUAL_VARIANTS};
use crate::syntax::keywords;
use crate::system::console::Console;
use crate::system::files;

const DEFAULT_SEED: u64 = 0;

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
    let is_parameter = |path: &PathBuf| {
        !path.exists()
            && path.to_string_lossy().split_once('=').is_some_and(|(name, _)| keywords::is_name(name))
    };
    let (words, paths): (Vec<_>, Vec<_>) = arguments.paths.iter().cloned().partition(is_parameter);
    let parameters =
        split_parameters(&words.iter().map(|word| word.display().to_string()).collect::<Vec<_>>())?;
    let (world, options) = (limits.world(parameters), limits.options(|| DEFAULT_SEED));
    let mut tester = Tester::new(console, world, options, arguments.variants.get());
    for path in files::scripts_under(&paths)? {
        tester.test(&path.display().to_string(), read_script(&path, console), console.without_input())?;
    }
    Ok(tester.finish())
}
