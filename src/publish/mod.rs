//! Variants as things to hand out: pages, a Moodle question bank, and plain text.

mod markdown;
pub mod moodle;
pub mod pages;
mod test_code;
pub mod text;

use crate::diagnostic::italian::listed;
use crate::exercise::Task;
use crate::exercise::code_rule::CodeRule;
use crate::exercise::criterion::Criterion;
use crate::exercise::task::Comparison;

/// A number as an Italian reads it, with at most two decimals.
pub fn number(value: f64) -> String {
    format!("{value:.2}").trim_end_matches('0').trim_end_matches('.').replace('.', ",")
}

/// `8 punti`, `1 punto, facoltativo`.
fn points(task: &Task) -> String {
    format!("{}{}", counted_points(task.points), if task.is_optional { ", facoltativo" } else { "" })
}

/// `1 punto`, `2,5 punti`.
pub fn counted_points(points: f64) -> String {
    format!("{} {}", number(points), if points == 1.0 { "punto" } else { "punti" })
}

/// The sentence that tells the students of some criteria, if there are any.
fn criteria(criteria: &[Criterion]) -> Option<String> {
    let each = criteria
        .iter()
        .map(|criterion| format!("{} ({})", criterion.title, counted_points(criterion.points)));
    (!criteria.is_empty()).then(|| format!("Il docente valuta anche: {}.", listed(each, "e")))
}

/// The sentences under a statement that give its rules and its criteria.
fn rules(task: &Task) -> Vec<String> {
    let sentence = |rule: &CodeRule| match rule.cost {
        Some(cost) => format!("{}: altrimenti si {}.", rule.kind.demand(), lost(cost)),
        None => format!("{}: altrimenti l'esercizio vale 0.", rule.kind.demand()),
    };
    task.rules.iter().map(sentence).chain(criteria(&task.criteria)).collect()
}

/// `perde 1 punto`, `perdono 2 punti`.
fn lost(points: f64) -> String {
    if points == 1.0 { "perde 1 punto".into() } else { format!("perdono {} punti", number(points)) }
}

/// How a program's answer will be compared. A `giudice` has its own ways, which the statement gives.
fn comparison(task: &Task) -> Option<&'static str> {
    if task.prototype.is_some() || task.has_judge || !task.has_solution {
        return None;
    }
    Some(match task.comparison {
        Comparison::Words => {
            "Stampa la risposta proprio come è richiesta, senza altre parole; spazi e a capo non contano."
        }
        Comparison::Lines => {
            "Stampa la risposta proprio come è richiesta, riga per riga, senza altre parole."
        }
        Comparison::Values => {
            "Puoi dare la risposta con parole tue: contano i valori, nell'ordine e con la precisione richiesti."
        }
    })
}

/// The titles of an example's two sides.
fn example_titles(task: &Task) -> [&'static str; 2] {
    if task.prototype.is_some() { ["Argomenti", "Dopo la chiamata"] } else { ["Ingresso", "Uscita"] }
}
