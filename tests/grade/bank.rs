//! The bank of exercises, each graded on a right and a wrong submission in every language that it suits.

use std::collections::BTreeSet;

use super::*;
use crate::common::bank::{Answers, answers};

struct Sample {
    student: String,
    exercise: String,
    extension: String,
    code: String,
    /// `None` for the right one.
    outcome: Option<String>,
}

fn samples(topic: &str) -> Vec<Sample> {
    let mut samples = Vec::new();
    for Answers { exercise, extension, right, wrong, outcome } in answers(topic) {
        for (kind, code, outcome) in [("giusto", right, None), ("errato", wrong, Some(outcome))] {
            let student = format!("{kind}_{extension}");
            samples.push(Sample {
                student,
                exercise: exercise.clone(),
                extension: extension.clone(),
                code,
                outcome,
            });
        }
    }
    samples
}

fn check(topic: &str) {
    if !has_tools() {
        return;
    }
    let samples = samples(topic);
    let script = root().join(format!("scripts/compiti/banca/{topic}.gioco"));
    let script = script.to_str().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let students = BTreeSet::from_iter(samples.iter().map(|sample| sample.student.clone() + "\n"));
    write(folder, "classe.txt", String::from_iter(students));
    gioco_in(folder, &["prova", script, "--quante", "4"], "").success();
    assert_eq!(
        gioco_in(folder, &["varianti", script, "--studenti", "classe.txt", "--cartella", "f"], "").status,
        0
    );
    let register: Value = serde_json::from_str(&read(folder, "f/registro.json")).unwrap();
    let entries = register["studenti"].as_array().unwrap();
    let tried: BTreeSet<&String> = samples.iter().map(|sample| &sample.exercise).collect();
    assert_eq!(tried, entries[0]["varianti"].as_object().unwrap().keys().collect());

    for Sample { student, exercise, extension, code, .. } in &samples {
        let values = &entries.iter().find(|entry| entry["id"] == **student).unwrap()["varianti"][exercise];
        let filled = |code: String, (name, value): (&String, &Value)| {
            code.replace(&format!("@{name}@"), value.as_str().unwrap())
        };
        write(
            folder,
            &format!("c/{student}/{exercise}.{extension}"),
            values.as_object().unwrap().iter().fold(code.clone(), filled),
        );
    }
    let run = gioco_in(folder, &["correggi", script, "c", "--varianti", "f", "--json"], "");
    let json: Value = serde_json::from_str(&run.success()).unwrap();
    let surprise = |Sample { student, exercise, outcome, .. }: &Sample| {
        let mut results = json["risultati"].as_array().unwrap().iter();
        let result = results
            .find(|result| result["studente"] == **student && result["esercizio"] == **exercise)
            .unwrap();
        let (earned, most) = (result["punti"].as_f64(), result["punti_max"].as_f64());
        let is_marked_so = if outcome.is_some() { earned.is_some() && earned < most } else { earned == most };
        (!is_marked_so || result["esito"] != outcome.as_deref().unwrap_or("corretto"))
            .then(|| format!("{result}\n"))
    };
    assert_eq!(samples.iter().filter_map(surprise).collect::<String>(), "");
}

#[test]
fn numbers() {
    check("numeri");
}

#[test]
fn arguments_and_files() {
    check("file");
}

#[test]
fn functions() {
    check("funzioni");
}

#[test]
fn structures() {
    check("strutture");
}

#[test]
fn every_starting_point_passes() {
    if !has_tools() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    for kind in ["programma", "funzione", "python", "file", "collaudo", "soluzione", "carta"] {
        gioco_in(folder.path(), &["nuovo", &format!("mio_{kind}"), "--tipo", kind], "").success();
    }
    assert_has(
        &gioco_in(folder.path(), &["prova", ".", "--quante", "3"], "").success(),
        "9 prove superate, 0 fallite",
    );
    let class = "class Contatore:\n    n = 0\n    def aggiungi(self, n):\n        self.n += n\n    def valore(self):\n        return self.n\n";
    write(folder.path(), "ada.py", class);
    assert_has(
        &gioco_in(folder.path(), &["correggi", "mio_collaudo.gioco", "ada.py", "--json"], "").success(),
        "\"corretto\"",
    );
}
