//! The results as files, as JSON and as text for a terminal.

mod difference;
mod pages;
pub mod terminal;

use std::collections::HashSet;
use std::path::Path;

use serde_json::json;

use super::verdict::Verdict;
use super::{Class, Graded, corrections};
use crate::diagnostic::Result;
use crate::exercise::class_list::file_stem;
use crate::publish::number;
use crate::system::{files, spreadsheet};

const PAGES: &str = "studenti";
const MARKS: &str = "voti.csv";
const SUMMARY: &str = "rapporto.html";
/// All that [`write`] puts in its folder.
pub const CONTENTS: [&str; 4] = [PAGES, MARKS, SUMMARY, corrections::FILE_NAME];

pub fn write(class: &Class, folder: &Path) -> Result<()> {
    let names = page_names(class);
    for (graded, name) in class.students.iter().zip(&names) {
        files::save(&folder.join(PAGES).join(name), pages::student(class, graded).as_bytes())?;
    }
    files::save(&folder.join(MARKS), &marks(class))?;
    files::save(&folder.join(SUMMARY), pages::class(class, &names).as_bytes())?;
    corrections::offer(folder, class)
}

/// Distinct even where the system sees one file in `ab.html` and `AB.html`.
fn page_names(class: &Class) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |graded: &Graded| {
        let mut stem = file_stem(&graded.student.id);
        while !taken.insert(stem.to_lowercase()) {
            stem.push('_');
        }
        stem + ".html"
    };
    class.students.iter().map(name).collect()
}

fn marks(class: &Class) -> Vec<u8> {
    let exercises =
        class.students.first().into_iter().flat_map(|graded| &graded.verdicts).map(|it| &*it.exercise);
    let header =
        ["studente", "nome"].into_iter().chain(exercises).chain(["punti", "totale", "su", "da vedere"]);
    let row = |graded: &Graded| {
        let waiting = graded.verdicts.iter().filter(|verdict| verdict.awaits().is_some());
        let waiting: Vec<String> =
            waiting.map(|it| format!("{} ({})", it.exercise, it.status.code())).collect();
        let mut row = vec![graded.student.id.clone(), graded.student.name.clone()];
        row.extend(graded.verdicts.iter().map(|verdict| verdict.points.map(number).unwrap_or_default()));
        let mark = class.mark(graded).map(number).unwrap_or_default();
        row.extend([number(graded.points()), mark, number(class.scale(graded)), waiting.join(", ")]);
        row
    };
    spreadsheet::csv([header.map(String::from).collect()].into_iter().chain(class.students.iter().map(row)))
}

pub fn json(class: &Class) -> String {
    let amount = |points: f64| if points.fract() == 0.0 { json!(points as i64) } else { json!(points) };
    let result = |(graded, verdict): (&Graded, &Verdict)| {
        json!({
            "studente": graded.student.id,
            "esercizio": verdict.exercise,
            "esito": verdict.status.code(),
            "punti": verdict.points.map(amount),
            "punti_max": amount(verdict.max_points),
            "superati": verdict.passed,
            "casi": verdict.cases,
            "diagnosi": verdict.diagnosis,
            "controesempio": verdict.counterexample.as_ref().map(|it| {
                json!({"ingresso": it.input, "atteso": it.expected, "ottenuto": it.obtained})
            }),
            "file": verdict.file,
            "spiegazione": verdict.explanation,
            "riga": verdict.line.as_ref().map(|line| line.0),
            "dettagli": verdict.details,
            "da_vedere": verdict.awaits(),
            "corretto_dal_docente": verdict.correction.is_some(),
            "proposta": verdict.proposal.map(amount),
            "stampato": verdict.printout.as_ref().map(|printout| &printout.text),
            "riparazione": verdict.repair.iter().map(|line| {
                json!({"riga": line.number, "prima": line.before, "dopo": line.after})
            }).collect::<Vec<_>>(),
            "penalita": verdict.penalties,
        })
    };
    let results: Vec<_> = class.verdicts().map(result).collect();
    let text =
        format!("{:#}\n", json!({"versione": 1, "non_assegnati": class.unassigned, "risultati": results}));
    // JSON may hold these as they are, but a terminal would obey them.
    let escaped = |c: char| {
        if crate::diagnostic::italian::harmless(c) == c {
            c.to_string()
        } else {
            format!("\\u{:04x}", c as u32)
        }
    };
    text.chars().map(escaped).collect()
}

/// `3,5 / 8`, or what stands for a mark that is not there yet.
fn out_of(points: Option<f64>, maximum: f64) -> String {
    points.map_or("in attesa".into(), |points| format!("{} / {}", number(points), number(maximum)))
}

/// What the teacher is asked to confirm, while there is no mark.
fn proposal(verdict: &Verdict) -> Option<String> {
    verdict
        .proposal
        .filter(|_| verdict.points.is_none())
        .map(|points| out_of(Some(points), verdict.max_points))
}

/// The titles of a counterexample's three parts.
fn titles(verdict: &Verdict) -> [&'static str; 3] {
    [if verdict.is_function { "Argomenti" } else { "Ingresso" }, "Risposta attesa", "Risposta ottenuta"]
}

/// A program that stopped gave no answer, which is not the same as an empty one.
fn has_answer(verdict: &Verdict) -> bool {
    let is_judged = matches!(verdict.status, super::verdict::Status::Wrong | super::verdict::Status::Format);
    is_judged && !verdict.is_function
        || verdict.counterexample.as_ref().is_some_and(|it| !it.obtained.is_empty())
}
