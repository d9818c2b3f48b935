//! What the checks know about builtins, beyond their signatures.
//!
//! The builtins are declared further down the pipeline, so they are known here by name. None of these
//! lists claims to be complete.

/// They write their arguments out.
pub const PRINTING: &[&str] = &["stampa", "scrivi"];

/// They end the program, or fail.
pub const STOPPING: &[&str] = &["errore", "esci"];

/// They give a text just as it was typed.
pub const READING_TEXT: &[&str] = &["leggi", "leggi_parola"];

/// They change the list that they are given.
pub const CHANGING: &[&str] = &["aggiungi", "togli", "estrai", "inserisci"];

/// They always give a number.
pub const NUMERIC: &[&str] = &[
    "leggi_intero",
    "leggi_reale",
    "lunghezza",
    "casuale",
    "casuale_reale",
    "intero",
    "reale",
    "radice",
    "assoluto",
];

/// They only give a result, and call nothing.
pub const PURE: &[&str] = &[
    "lunghezza",
    "assoluto",
    "radice",
    "arrotonda",
    "intero",
    "reale",
    "testo",
    "somma",
    "media",
    "maiuscolo",
    "minuscolo",
    "unisci",
    "separa",
    "inverti",
];

/// They change nothing that a condition could read, and call nothing.
pub const HARMLESS: &[&str] = &[
    "stampa",
    "scrivi",
    "pausa",
    "lunghezza",
    "casuale",
    "leggi",
    "leggi_parola",
    "leggi_intero",
    "leggi_reale",
];

#[cfg(test)]
mod tests {
    use super::*;

    /// A misspelt name would match no call, and nothing else would tell.
    #[test]
    fn every_name_is_that_of_a_builtin() {
        for name in [PRINTING, STOPPING, READING_TEXT, CHANGING, NUMERIC, PURE, HARMLESS].concat() {
            assert!(crate::builtins::find(name).is_some(), "there is no builtin called {name}");
        }
    }
}
