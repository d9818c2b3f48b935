//! `--json`. Fields may be added, but none changes its meaning.

use serde_json::{Value, json};

use crate::diagnostic::text::harmless_char;
use crate::grade::insights::{agreement, borrowed};
use crate::grade::verdict::Verdict;
use crate::grade::{Class, Graded};

pub fn json(class: &Class) -> String {
    let ids =
        |students: &[&Graded]| students.iter().map(|graded| graded.student.id.clone()).collect::<Value>();
    let unassigned = class.unassigned.iter().map(|file| json!({"file": file.file, "motivo": file.reason}));
    let totals = class.students.iter().map(|graded| {
        json!({
            "studente": graded.student.id,
            "totale": class.mark(graded).map(amount),
            "su": amount(class.scale(graded)),
            "assente": graded.is_absent(),
        })
    });
    let similar = class.similar.iter().map(
        |pair| json!({"esercizio": pair.exercise, "studenti": pair.students, "percentuale": pair.percent}),
    );
    let borrowed = borrowed(class).into_iter().map(|found| {
        json!({
            "esercizio": found.verdict.exercise,
            "studente": found.graded.student.id,
            "variante": found.variant,
            "di": ids(&found.holders),
        })
    });
    let agreements = agreement::agreements(class).into_iter().map(|found| {
        json!({
            "esercizio": found.exercise,
            "ingresso": found.answer.input,
            "atteso": found.answer.expected,
            "ottenuto": found.answer.obtained,
            "studenti": ids(&found.students),
        })
    });
    let all = json!({
        "versione": 1,
        "non_assegnati": unassigned.collect::<Value>(),
        "risultati": class.verdicts().map(result).collect::<Value>(),
        "voti": totals.collect::<Value>(),
        "somiglianze": similar.collect::<Value>(),
        "altre_varianti": borrowed.collect::<Value>(),
        "soluzioni_sospette": agreements.collect::<Value>(),
    });
    // JSON may hold these as they are, but a terminal would obey them.
    let escaped =
        |c: char| if harmless_char(c) == c { c.to_string() } else { format!("\\u{:04x}", c as u32) };
    format!("{all:#}\n").chars().map(escaped).collect()
}

fn amount(points: f64) -> Value {
    if points.fract() == 0.0 { json!(points as i64) } else { json!(points) }
}

fn result((graded, verdict): (&Graded, &Verdict)) -> Value {
    json!({
        "studente": graded.student.id,
        "esercizio": verdict.exercise,
        "esito": verdict.status,
        "punti": verdict.points.map(amount),
        "punti_max": amount(verdict.max_points),
        "superati": verdict.passed,
        "casi": verdict.cases,
        "diagnosi": verdict.diagnosis,
        "controesempio": verdict.counterexample.as_ref().map(|example| {
            json!({"ingresso": example.input, "atteso": example.expected, "ottenuto": example.obtained})
        }),
        "file": verdict.file(),
        "spiegazione": verdict.explanation,
        "riga": verdict.line.as_ref().map(|line| line.0),
        "dettagli": verdict.details,
        "da_vedere": verdict.awaits(),
        "corretto_dal_docente": verdict.decision.is_some(),
        "proposta": verdict.proposal.map(amount),
        "stampato": verdict.printout.as_ref().map(|printout| &printout.text),
        "riparazione": verdict.repair,
        "penalita": verdict.penalties,
    })
}
