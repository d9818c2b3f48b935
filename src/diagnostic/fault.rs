//! The codes of what goes wrong while a script runs. A check that foresees one of these uses the same code.

pub const WRONG_TYPE: &str = "tipo-sbagliato";
pub const NOT_A_FUNCTION: &str = "non-e-una-funzione";
pub const WRONG_CALL: &str = "chiamata-sbagliata";
pub const WRONG_ARGUMENT: &str = "argomento-sbagliato";
pub const NO_VALUE_YET: &str = "variabile-senza-valore";
pub const NOT_ASSIGNABLE: &str = "non-assegnabile";
pub const WRONG_COUNT: &str = "numero-di-valori";

pub const DIVISION_BY_ZERO: &str = "divisione-per-zero";
pub const NO_SUCH_REAL: &str = "calcolo-impossibile";
pub const FAILED_CONVERSION: &str = "conversione-fallita";

pub const MISSING_INDEX: &str = "indice-inesistente";
pub const MISSING_KEY: &str = "chiave-mancante";
pub const REPEATED_KEY: &str = "chiave-ripetuta";
pub const UNKNOWN_FIELD: &str = "campo-sconosciuto";
pub const MISSING_ELEMENT: &str = "elemento-mancante";

pub const ZERO_STEP: &str = "passo-nullo";
pub const CHANGED_IN_LOOP: &str = "modificato-nel-ciclo";

pub const WRONG_INPUT: &str = "ingresso-sbagliato";
pub const END_OF_INPUT: &str = "ingresso-finito";
pub const UNUSABLE_FILE: &str = "file-inaccessibile";

pub const WRONG_CARDS: &str = "carte-sbagliate";
pub const WRONG_BID: &str = "offerta-sbagliata";
pub const WRONG_DRAWING: &str = "disegno-sbagliato";

pub const FAILED_VERIFICATION: &str = "verifica-fallita";
pub const RAISED: &str = "errore-del-programma";

/// A script error with one of these codes and a formatted message.
macro_rules! failure {
    ($code:ident, $($format:tt)*) => {
        $crate::diagnostic::Diagnostic::error(format!($($format)*)).code($crate::diagnostic::fault::$code)
    };
}
pub(crate) use failure;
