//! The options that every command takes. The doc comments are the text of `--help`, and so are Italian.

use clap::Args;
use rand::TryRng;

use crate::exercise::World;
use crate::interpreter::Options;

#[derive(Args)]
pub struct Limits {
    /// Rende ripetibili i numeri casuali
    #[arg(long = "seme", value_name = "N", global = true, display_order = 900)]
    pub seed: Option<u64>,
    /// Ferma il programma dopo tanti giri di ciclo e chiamate
    #[arg(long = "max-passi", value_name = "N", global = true, display_order = 901)]
    pub max_steps: Option<u64>,
    /// La memoria che il programma può usare, in MiB; di solito 1024
    #[arg(long = "max-memoria", value_name = "MIB", global = true, display_order = 902)]
    pub max_memory: Option<std::num::NonZeroUsize>,
    /// Esegue senza isolarli i programmi in C, C++ e Python: solo per codice di cui ti fidi
    #[arg(long = "senza-isolamento", global = true, display_order = 903)]
    pub is_unconfined: bool,
}

impl Limits {
    /// `parameters` are the words for the script's `parametro`s.
    pub fn world(&self, parameters: Vec<(String, String)>) -> World {
        World { parameters, ..crate::grade::world(!self.is_unconfined) }
    }

    pub fn options(&self, default_seed: impl FnOnce() -> u64) -> Options {
        let collects_always = std::env::var_os("GIOCO_STRESS_GC").is_some();
        let options = Options { max_steps: self.max_steps, collects_always, ..Options::default() }
            .seed(self.seed.unwrap_or_else(default_seed));
        self.max_memory.map_or(options, |mib| options.max_memory_mib(mib.get()))
    }
}

/// The seed of the commands whose results must be the same each time.
pub fn usual_seed() -> u64 {
    0
}

/// A seed that differs from run to run, and is short enough to type again.
pub fn fresh_seed() -> u64 {
    const SEEDS: u32 = 1_000_000_000;
    let clock = || std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_nanos());
    u64::from(rand::rngs::SysRng.try_next_u32().unwrap_or_else(|_| clock()) % SEEDS)
}
