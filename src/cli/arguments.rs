//! The command line. The doc comments are the text of `--help`, and so are Italian.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use rand::TryRng;

use super::{check, format, grade, learn, new, publish, review, test, trace, variants};
use crate::exercise::World;
use crate::interpreter::Options;

/// gioco: un piccolo linguaggio in italiano per imparare a programmare giocando.
#[derive(Parser)]
#[command(name = "gioco", version)]
#[command(
    override_usage = "gioco [OPZIONI] [FILE] [NOME=VALORE]... [-- ARGOMENTO...]\n       gioco COMANDO [OPZIONI] ..."
)]
#[command(after_help = "gioco                        apre una sessione interattiva\n\
    gioco impara                 comincia il corso\n\
    gioco dadi.gioco lanci=100   esegue un programma, scegliendo un suo parametro\n\
    gioco -e \"2^100\"             fa un calcolo\n\
    gioco prova --help           spiega un comando")]
pub struct Arguments {
    #[command(flatten)]
    pub run: Run,
    #[command(flatten)]
    pub limits: Limits,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Esegue un programma
    #[command(name = "esegui", after_help = "gioco esegui dadi.gioco lanci=100 --seme 7")]
    Run(Run),
    /// Esegue i blocchi `prova` e controlla gli esercizi
    #[command(name = "prova", after_help = "gioco prova rombo.gioco")]
    Test(test::Arguments),
    /// Cerca errori e sviste senza eseguire il programma
    #[command(name = "controlla", after_help = "gioco controlla rombo.gioco")]
    Check(check::Arguments),
    /// Mette in ordine i rientri e gli spazi di un programma
    #[command(name = "formatta", after_help = "gioco formatta rombo.gioco")]
    Format(format::Arguments),
    /// Dà a un editor errori, correzioni e suggerimenti (Language Server Protocol)
    #[command(name = "lsp", after_help = "gioco lsp    (è il comando da indicare all'editor)")]
    LanguageServer {
        /// Non cambia niente: alcuni editor lo aggiungono sempre
        #[arg(long)]
        stdio: bool,
    },
    /// Stampa la tabella di traccia di un programma
    #[command(name = "traccia", after_help = "gioco traccia somma.gioco --variabili i,totale")]
    Trace(trace::Arguments),
    /// Un corso per chi non ha mai programmato, che controlla il tuo lavoro
    #[command(name = "impara", after_help = "gioco impara\ngioco impara mie_lezioni --lezione 12")]
    Learn(learn::Arguments),
    /// Elenca i giochi inclusi, o ne avvia uno
    #[command(name = "giochi", after_help = "gioco giochi\ngioco giochi briscola")]
    Games {
        /// Il gioco da avviare
        #[arg(value_name = "NOME")]
        name: Option<String>,
        /// I valori dei suoi parametri
        #[arg(value_name = "NOME=VALORE")]
        parameters: Vec<String>,
    },
    /// Gioca a Mercante in fiera
    #[command(
        name = "mercante",
        after_help = "gioco mercante UMANI=2 NOMI=Ada,Bruno\ngioco mercante UMANI=0 PAUSE=falso --seme 7"
    )]
    Mercante {
        /// NUM_GIOCATORI (4), UMANI (1), NOMI, EURO_GRATIS (100), POSTA (10), NUM_CARTE (40), MAX_CARTE_ASTA (4),
        /// NUM_PREMI (0: secondo l'usanza), CASSA (100), PAUSE (vero), SCAMBI (vero se si gioca a un terminale)
        #[arg(value_name = "NOME=VALORE")]
        parameters: Vec<String>,
    },
    /// Elenca i programmi di esempio, o li copia in una cartella
    #[command(name = "esempi", after_help = "gioco esempi miei_esempi")]
    Examples {
        /// Dove copiarli
        #[arg(value_name = "CARTELLA")]
        folder: Option<PathBuf>,
    },
    /// Scrive un esercizio da cui partire
    #[command(name = "nuovo", after_help = "gioco nuovo verifica\ngioco nuovo verifica --tipo funzione")]
    New(new::Arguments),
    /// Prepara un foglio diverso per ogni studente, le soluzioni e le domande per Moodle
    #[command(
        name = "varianti",
        after_help = "gioco varianti verifica.gioco --studenti classe.csv --cartella fogli"
    )]
    Variants(variants::Arguments),
    /// Scrive un `.compito` senza le soluzioni, con cui gli studenti controllano da soli il loro lavoro
    #[command(name = "pubblica", after_help = "gioco pubblica casa.gioco")]
    Publish(publish::Arguments),
    /// Corregge le consegne di una classe, o un file solo
    #[command(
        name = "correggi",
        after_help = "gioco correggi verifica.gioco consegne.zip --cartella voti\ngioco correggi verifica.gioco anagrammi.c\ngioco correggi casa.compito mio.c"
    )]
    Grade(grade::Arguments),
    /// Apre nel browser la pagina per decidere i casi dubbi e cambiare i voti
    #[command(name = "rivedi", after_help = "gioco rivedi voti")]
    Review(review::Arguments),
    /// Stampa il completamento automatico per una shell
    #[command(name = "completamenti", after_help = "gioco completamenti bash >> ~/.bash_completion")]
    Completions {
        /// bash, zsh, fish, elvish o powershell
        #[arg(value_name = "SHELL", hide_possible_values = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Run {
    /// Il programma da eseguire
    #[arg(value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// I valori dei suoi parametri
    #[arg(value_name = "NOME=VALORE")]
    pub parameters: Vec<String>,
    /// Dopo `--`, le parole che il programma trova in `argomenti()`
    #[arg(value_name = "ARGOMENTO", last = true)]
    pub words: Vec<String>,
    /// Esegue questo codice al posto di un file, e ne mostra i valori
    #[arg(short = 'e', value_name = "CODICE", allow_hyphen_values = true)]
    pub code: Option<String>,
    /// Dopo il programma resta in una sessione interattiva
    #[arg(short = 'i')]
    pub interactive: bool,
    /// Al terminale non mostra gli avvisi prima di eseguire il programma
    #[arg(long = "senza-avvisi")]
    pub hides_warnings: bool,
}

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

impl Run {
    /// A file whose name starts with a dash can only come after `--`.
    pub fn with_file_after_dashes(mut self) -> Run {
        if self.file.is_none() && self.code.is_none() && !self.words.is_empty() {
            self.file = Some(self.words.remove(0).into());
        }
        self
    }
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

/// Short enough to type again.
pub fn fresh_seed() -> u64 {
    let clock = || std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_nanos());
    u64::from(rand::rngs::SysRng.try_next_u32().unwrap_or_else(|_| clock()) % 1_000_000_000)
}
