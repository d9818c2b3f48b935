//! What the tests of whole classes have in common.

use std::path::Path;

use serde_json::Value;

use crate::common::{Run, gioco_in, read, write};

pub const DOUBLE: &str = "stampa(2 * leggi_intero())";
pub const TRIPLE: &str = "stampa(3 * leggi_intero())";
/// Its answers are right, but in other words, so it awaits the teacher.
pub const WORDY: &str = "stampa(\"Risultato:\", 2 * leggi_intero())";
pub const WRONG: &str = "stampa(1)";

/// An exercise of 5 points that asks for a multiple of the input.
pub fn multiple(name: &str, factor: u8) -> String {
    format!(
        "esercizio {name} \"Il {name}\"\npunti 5\ntesto \"…\"\ncaso \"2\"\ncaso \"3\"\ncaso \"50\"\n\
         soluzione stampa({factor} * leggi_intero()) fine\nfine\n"
    )
}

pub fn one_exercise() -> String {
    format!("compito \"Verifica\", su: 10\n{}", multiple("doppio", 2))
}

pub fn two_exercises() -> String {
    one_exercise() + &multiple("triplo", 3)
}

/// Grades with `compito.gioco` into `v`.
pub fn grade_into(folder: &Path, arguments: &[&str]) -> Run {
    gioco_in(folder, &[&["correggi", "compito.gioco", "--cartella", "v"], arguments].concat(), "")
}

/// Draws the variants of `compito.gioco` into `f`, for the students in `classe.txt`.
pub fn hand_out(folder: &Path) {
    gioco_in(folder, &["varianti", "compito.gioco", "--studenti", "classe.txt", "--cartella", "f"], "")
        .success();
}

/// The rows of `v/voti.csv` under its header, without their quotes.
pub fn marks(folder: &Path) -> Vec<String> {
    read(folder, "v/voti.csv").lines().skip(1).map(|row| row.replace('"', "")).collect()
}

/// Writes the teacher's corrections in `v`, in place of any that are there.
pub fn decide(folder: &Path, rows: &str) {
    write(folder, "v/correzioni.csv", format!("studente;esercizio;punti;nota\n{rows}\n"));
}

/// `student exercise esito` for all that is not plainly missing.
pub fn outcomes(json: &Value) -> Vec<String> {
    let results = json["risultati"].as_array().unwrap().iter();
    let results = results.filter(|result| result["esito"] != "mancante" || !result["da_vedere"].is_null());
    results
        .map(|result| ["studente", "esercizio", "esito"].map(|key| result[key].as_str().unwrap()).join(" "))
        .collect()
}

/// `file: motivo` for each file that has found no place.
pub fn unassigned(json: &Value) -> Vec<String> {
    let files = json["non_assegnati"].as_array().unwrap().iter();
    files.map(|file| ["file", "motivo"].map(|key| file[key].as_str().unwrap()).join(": ")).collect()
}
