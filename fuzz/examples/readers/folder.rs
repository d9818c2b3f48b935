//! The files of a folder of results, read by the command itself.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use super::sealing;

pub const CORRECTIONS: &str = "studente;esercizio;punti;nota;file;impronta\nbea;doppio;0,5;\"Quasi\";;\nciro;;assente;;;\n;;;;dino/x.txt;\n";
const FILES: [(&str, &str); 5] = [
    (
        "v.gioco",
        "esercizio doppio \"D\"\n testo \".\"\n confronto \"valori\"\n caso \"2\" => \"4\"\n caso \"3\" => \"6\"\nfine",
    ),
    ("c/ada.gioco", "stampa(2 * leggi_intero())"),
    ("c/bea.gioco", "stampa(\"è\", leggi_intero() + 2)"),
    ("c/ciro.gioco", "stampa("),
    ("c/dino/x.txt", "?"),
];

/// A class that has been graded once, and its results.
static CLASS: LazyLock<(PathBuf, Vec<u8>)> = LazyLock::new(|| {
    let folder = std::path::absolute(format!("fuzz/corpus/class-{}", std::process::id())).unwrap();
    for (name, text) in FILES {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), text).unwrap();
    }
    assert_eq!(grade(&folder, &[]), 0);
    let results = fs::read(folder.join("voti/risultati.json")).unwrap();
    (folder, results)
});

fn grade(folder: &std::path::Path, options: &[&str]) -> u8 {
    let [script, submissions, marks] = ["v.gioco", "c", "voti"].map(|name| folder.join(name).into());
    let words = ["gioco".into(), "correggi".into(), script, submissions, "--cartella".into(), marks];
    gioco::run_command(words.into_iter().chain(options.iter().map(Into::into)))
}

fn grade_with(corrections: &[u8], results: &[u8], options: &[&str]) {
    let (folder, _) = &*CLASS;
    fs::write(folder.join("voti/correzioni.csv"), corrections).unwrap();
    fs::write(folder.join("voti/risultati.json"), results).unwrap();
    grade(folder, options);
    let kept = fs::read(folder.join("voti/correzioni.csv")).unwrap();
    assert!(corrections.is_empty() || kept == corrections, "the teacher's file has changed");
}

pub fn sound_results() -> Vec<u8> {
    serde_json::from_slice::<serde_json::Value>(&CLASS.1).unwrap().to_string().into()
}

pub fn corrections(bytes: &[u8]) {
    grade_with(bytes, &CLASS.1, &[]);
}

/// Grading one student keeps, and shows, what is stored of the others.
pub fn results(bytes: &[u8]) {
    grade_with(CORRECTIONS.as_bytes(), &sealing::results(bytes), &["--studente", "ada"]);
}
