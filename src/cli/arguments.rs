//! The command line. The doc comments are the text of `--help`, and so are Italian.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::limits::Limits;
use super::run::Run;
use super::{check, format, grade, learn, new, publish, review, test, trace, variants};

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
