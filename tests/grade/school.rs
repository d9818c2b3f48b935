//! What the tests of whole classes have in common.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::common::{Run, gioco_in};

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

/// The rows of `v/voti.csv` under its header, without their quotes.
pub fn marks(folder: &Path) -> Vec<String> {
    text(folder, "v/voti.csv").lines().skip(1).map(|row| row.replace('"', "")).collect()
}

pub fn write(folder: &Path, file: &str, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
    fs::write(folder.join(file), contents).unwrap();
}

pub fn decide(folder: &Path, rows: &str) {
    write(folder, "v/correzioni.csv", format!("studente;esercizio;punti;nota\n{rows}\n"));
}

#[track_caller]
pub fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "no `{words}` in:\n{text}");
}

#[track_caller]
pub fn assert_refused(run: &Run, words: &str) {
    assert!(run.status == 2 && run.stderr.contains(words), "{}", run.transcript());
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        if let Some(target) = contents.strip_prefix(b"-> ") {
            archive
                .add_symlink(*name, String::from_utf8_lossy(target), SimpleFileOptions::default())
                .unwrap();
        } else {
            archive.start_file(*name, SimpleFileOptions::default()).unwrap();
            archive.write_all(contents).unwrap();
        }
    }
    archive.finish().unwrap().into_inner()
}

/// `student exercise esito` for all that is not plainly missing.
pub fn outcomes(json: &Value) -> Vec<String> {
    let results = json["risultati"].as_array().unwrap().iter();
    let results = results.filter(|it| it["esito"] != "mancante" || !it["da_vedere"].is_null());
    results
        .map(|it| ["studente", "esercizio", "esito"].map(|key| it[key].as_str().unwrap()).join(" "))
        .collect()
}

pub fn unassigned(json: &Value) -> Vec<String> {
    let files = json["non_assegnati"].as_array().unwrap().iter();
    files.map(|it| ["file", "motivo"].map(|key| it[key].as_str().unwrap()).join(": ")).collect()
}

pub fn text(folder: &Path, file: &str) -> String {
    fs::read_to_string(folder.join(file)).unwrap()
}
