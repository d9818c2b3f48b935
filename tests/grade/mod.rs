//! `gioco correggi`, with the system's real compilers and Python.

mod bank;
mod class;
mod course;
mod cpp;
mod doubts;
mod drawings;
mod folders;
mod habits;
mod homework;
mod insights;
mod intake;
mod invariance;
mod launches;
mod limits;
mod marks;
mod own_files;
mod paper;
mod prototypes;
mod results;
mod review;
mod rules;
#[cfg(target_os = "linux")]
mod sandbox;
mod school;
#[cfg(target_os = "linux")]
mod scratch;
mod server;
mod sheets;
mod slips;
mod values;
mod verdicts;
mod worksheet;

use std::path::Path;

use school::*;
use serde_json::{Value, json};

use crate::common::tools::has_tools;
use crate::common::*;

const SHEET: &str = include_str!("compito.gioco");
const SAME_WORDS: &str = "stampa(se leggi_parola() == leggi_parola() allora \"SI\" altrimenti \"NO\")";
const DOUBLES: &str = "funzione doppi(v, n)\n v[:] = mappa(v, x => 2 * x)\n restituisci somma(v)\nfine\n";

/// A sheet whose one exercise has these clauses.
fn sheet(clauses: &str) -> String {
    format!("esercizio uno \"Uno\"\ntesto \"…\"\n{clauses}\nfine\n")
}

/// A C program with the usual headers, whose third line is `body`.
fn c_main(body: &str) -> String {
    format!("#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ {body} return 0; }}\n")
}

/// A C program for `uguali` that has read `a` and `b`, and knows whether they are the `same`.
fn after_reading(rest: &str) -> String {
    c_main(&format!("char a[20], b[20]; scanf(\"%s %s\", a, b); int same = !strcmp(a, b); {rest}"))
}

/// Grades with `compito.gioco`, and gives what `--json` prints.
fn json_in(folder: &Path, arguments: &[&str]) -> Value {
    let run = gioco_in(folder, &[&["correggi", "compito.gioco", "--json"], arguments].concat(), "");
    assert_eq!(run.status, 0, "{}", run.transcript());
    serde_json::from_str(&run.stdout).unwrap()
}

/// Grades a folder of submissions for one exercise, and gives the results by student.
fn grade(sheet: &str, exercise: &str, files: &[(&str, impl AsRef<[u8]>)]) -> Value {
    let folder = folder_with(files);
    write(folder.path(), "compito.gioco", sheet);
    let json = json_in(folder.path(), &[".", "--esercizio", exercise]);
    assert_eq!(json["non_assegnati"], json!([]));
    by_student(&json)
}

/// The results of a sheet of one exercise, as an object with a key for each student.
fn by_student(json: &Value) -> Value {
    let results = json["risultati"].as_array().unwrap().iter();
    results.map(|result| (result["studente"].as_str().unwrap(), result.clone())).collect()
}

/// Each student's name starts with the `esito` that they must get, and a dash.
#[track_caller]
fn assert_named_after_outcomes(results: &Value) {
    let results = results.as_object().unwrap();
    assert!(!results.is_empty(), "nobody was graded");
    let unexpected: Vec<String> = results
        .iter()
        .filter(|(student, result)| result["esito"] != student.split('-').next().unwrap())
        .map(|(_, result)| result.to_string())
        .collect();
    assert!(unexpected.is_empty(), "{}", unexpected.join("\n"));
}

/// Each file's name starts with the `esito` that it must get, and a dash.
#[track_caller]
fn expect(sheet: &str, exercise: &str, files: &[(&str, impl AsRef<[u8]>)]) -> Value {
    let results = grade(sheet, exercise, files);
    let students: std::collections::HashSet<_> =
        files.iter().map(|file| file.0.split(['.', '/']).next()).collect();
    assert_eq!(results.as_object().unwrap().len(), students.len());
    assert_named_after_outcomes(&results);
    results
}

#[track_caller]
fn assert_says(value: &Value, words: &str) {
    assert!(value.as_str().is_some_and(|text| text.contains(words)), "no `{words}` in {value}");
}

/// The mark and the proposal.
fn points(result: &Value) -> (Option<f64>, Option<f64>) {
    (result["punti"].as_f64(), result["proposta"].as_f64())
}
