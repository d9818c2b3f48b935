//! Every limit of the language, with the message that it ends in.

use super::italian::grouped;
use super::{Diagnostic, ErrorKind};

pub const CODE: &str = "limite";

pub const MIB: usize = 1 << 20;
/// For a thread that runs scripts: the same as a main thread's, on which the other limits are tested.
pub const STACK_BYTES: usize = 8 * MIB;

/// Parsing takes memory in proportion to the source, before the memory limit can apply.
pub const MAX_SOURCE_BYTES: usize = 16 * MIB;
/// In UTF-16 a script takes twice the bytes, and two more for the byte order mark.
pub const MAX_SAVED_BYTES: usize = 2 * MAX_SOURCE_BYTES + 2;
/// The parser takes a few hundred bytes for each token, so a dense source is bounded by this as well.
pub const MAX_SOURCE_TOKENS: usize = 4_000_000;
/// The stages that walk the syntax tree recurse once for each level.
pub const MAX_NESTING: usize = 200;
/// Registers are addressed by 16 bits; the rest of that range is for intermediate results.
pub const MAX_FUNCTION_NAMES: usize = 50_000;
/// Deep enough for any honest recursion, and reached at once by one that never ends.
pub const MAX_CALL_DEPTH: usize = 200_000;
/// A builtin that calls back uses the native stack.
pub const MAX_CALLBACK_DEPTH: usize = 200;
/// A single multiplication cannot be interrupted, so its operands are bounded.
pub const MAX_INTEGER_DIGITS: usize = 1_000_000;
pub const DEFAULT_MEMORY_BYTES: usize = 1024 * MIB;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    SourceSize,
    SourceTokens,
    Nesting,
    FunctionNames,
    CallDepth,
    CallbackDepth,
    IntegerDigits,
    Memory { bytes: usize },
    Steps { steps: u64 },
}

impl From<Limit> for Diagnostic {
    fn from(limit: Limit) -> Self {
        const SPLIT: &str =
            "dividilo in più file con `importa`, o metti i dati in un file da leggere con `leggi_file`";
        let (message, help) = match limit {
            Limit::SourceSize => {
                (format!("il programma è più grande di {} MiB", MAX_SOURCE_BYTES / MIB), SPLIT)
            }
            Limit::SourceTokens => (
                format!("il programma ha più di {} tra parole, numeri e simboli", grouped(MAX_SOURCE_TOKENS)),
                SPLIT,
            ),
            Limit::Nesting => (
                format!("ci sono più di {MAX_NESTING} parentesi o blocchi uno dentro l'altro"),
                "dai un nome alle parti più interne, con `sia` o con una funzione",
            ),
            Limit::FunctionNames => (
                format!("questa funzione usa più di {} nomi e valori insieme", grouped(MAX_FUNCTION_NAMES)),
                "raccogli i valori in una lista o in un dizionario",
            ),
            Limit::CallDepth => (
                format!("ci sono più di {} chiamate una dentro l'altra", grouped(MAX_CALL_DEPTH)),
                "una funzione che chiama sé stessa deve cominciare con un caso base che la fermi, come `se n <= 1 allora restituisci 1 fine`,\ne ogni chiamata deve avvicinarsi a quel caso",
            ),
            Limit::CallbackDepth => (
                format!(
                    "ci sono più di {MAX_CALLBACK_DEPTH} chiamate annidate attraverso funzioni come `mappa`"
                ),
                "per una ricorsione così profonda usa un ciclo `per ogni` al posto della funzione predefinita",
            ),
            Limit::IntegerDigits => (
                format!("il numero avrebbe più di {} cifre", grouped(MAX_INTEGER_DIGITS)),
                "se ti serve solo un resto, applica `mod` a ogni passaggio",
            ),
            Limit::Memory { bytes } => (
                format!("il programma chiede più di {} MiB di memoria", grouped(bytes / MIB)),
                if cfg!(feature = "system") {
                    "controlla che una lista o un testo non cresca senza fine; il limite si cambia con `--max-memoria`"
                } else {
                    "controlla che una lista o un testo non cresca senza fine"
                },
            ),
            Limit::Steps { steps } => (
                format!("il programma ha superato il limite di {} passi", grouped(steps)),
                "controlla che ogni ciclo possa finire",
            ),
        };
        let mut diagnostic = Diagnostic::new(ErrorKind::Limit, message).help(help).code(CODE);
        diagnostic.limit = Some(limit);
        diagnostic
    }
}
