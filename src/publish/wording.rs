//! The sentences and headings that a sheet has in every form.

use crate::diagnostic::italian::{counted, listed};
use crate::exercise::Task;
use crate::exercise::code_rule::CodeRule;
use crate::exercise::criterion::Criterion;
use crate::exercise::edition::Prepared;
use crate::exercise::prototype::Type;
use crate::exercise::task::Comparison;

/// `12 marzo · Durata: 60 minuti`, or the part of it that is known.
pub fn when(date: Option<&str>, minutes: Option<u32>) -> Option<String> {
    let duration =
        minutes.map(|minutes| format!("Durata: {}", counted(minutes as usize, "minuto", "minuti")));
    let parts: Vec<String> = date.map(String::from).into_iter().chain(duration).collect();
    (!parts.is_empty()).then(|| parts.join(" · "))
}

/// The columns of a trace table that a student fills in: the line, the variables, and any other that is used.
pub fn asked_columns(rows: &[Vec<String>]) -> Vec<usize> {
    const STEP_AND_STATEMENT: [usize; 2] = [0, 2];
    let is_used = |column: &usize| rows[1..].iter().any(|row| !row[*column].is_empty());
    (0..rows[0].len()).filter(|column| !STEP_AND_STATEMENT.contains(column) && is_used(column)).collect()
}

/// A number as an Italian reads it, with at most two decimals.
pub fn number(value: f64) -> String {
    format!("{value:.2}").trim_end_matches('0').trim_end_matches('.').replace('.', ",")
}

/// `8 punti`, `1 punto, facoltativo`.
pub fn points(task: &Task) -> String {
    format!("{}{}", counted_points(task.points), if task.is_optional { ", facoltativo" } else { "" })
}

/// `1 punto`, `2,5 punti`.
pub fn counted_points(points: f64) -> String {
    format!("{} {}", number(points), if points == 1.0 { "punto" } else { "punti" })
}

/// The sentence that tells the students of some criteria, if there are any.
pub fn criteria(criteria: &[Criterion]) -> Option<String> {
    let each = criteria
        .iter()
        .map(|criterion| format!("{} ({})", criterion.title, counted_points(criterion.points)));
    (!criteria.is_empty()).then(|| format!("Il docente valuta anche: {}.", listed(each, "e")))
}

/// The sentences under a statement that give its rules and its criteria.
pub fn rules(task: &Task) -> Vec<String> {
    let sentence = |rule: &CodeRule| match rule.cost {
        Some(cost) => format!("{}: altrimenti si {}.", rule.kind.demand(), lost(cost)),
        None => format!("{}: altrimenti l'esercizio vale 0.", rule.kind.demand()),
    };
    let required = task.required.iter().map(|words| format!("{}.", Task::demand(words).replace('`', "")));
    required.chain(task.rules.iter().map(sentence)).chain(criteria(&task.criteria)).collect()
}

/// `perde 1 punto`, `perdono 2 punti`.
fn lost(points: f64) -> String {
    if points == 1.0 { "perde 1 punto".into() } else { format!("perdono {} punti", number(points)) }
}

/// How a program's answer will be compared. A `giudice` has its own ways, which the statement gives.
pub fn comparison(Prepared { task, cases, .. }: &Prepared) -> Option<&'static str> {
    let is_a_struct = |kind: &Type| matches!(kind, Type::Struct(_) | Type::Linked(_));
    if task.prototype.as_ref().is_some_and(|prototype| prototype.has(is_a_struct)) {
        return Some(
            "In Python e in gioco una struct è un dizionario con i suoi campi, e una lista concatenata è una lista.",
        );
    } else if task.prototype.is_some() || task.has_judge || !task.has_answers {
        return None;
    }
    let writes_files = cases.iter().any(|case| !case.expected.files().is_empty());
    Some(match task.comparison {
        _ if !task.drivers.is_empty() => {
            "Il tuo codice verrà usato da un programma di collaudo: rispetta i nomi indicati. Non serve un programma principale."
        }
        _ if cases.iter().any(|case| case.expected.has_drawing()) => {
            "Del disegno contano le misure, i colori e gli spessori, non l'ordine dei tratti né il posto sul foglio."
        }
        Comparison::Values if writes_files => {
            "Nei file scrivi solo quello che è richiesto; sullo schermo puoi usare parole tue."
        }
        _ if writes_files => {
            "Scrivi i file proprio come è richiesto, senza altre parole; lo stesso vale per una risposta sullo schermo."
        }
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
pub fn example_titles(task: &Task) -> [&'static str; 2] {
    match (&task.prototype, task.drivers.is_empty()) {
        (Some(_), _) => ["Argomenti", "Dopo la chiamata"],
        (None, true) => ["Ingresso", "Uscita"],
        (None, false) => ["Ingresso del collaudo", "Uscita del collaudo"],
    }
}
