//! What the breach of a rule does to a verdict.

use super::quoting::quoted_line;
use crate::exercise::Task;
use crate::grade::languages::Source;
use crate::grade::rules::{Breach, Place};
use crate::grade::verdict::{Status, Verdict, rounded};
use crate::publish::counted_points;

/// `riga 3`, with the file's name if it is not the main one.
fn whereabouts(source: &Source, place: Place) -> String {
    let file = if place.file == 0 { String::new() } else { format!(" di {}", source.files[place.file].name) };
    format!("riga {}{file}", place.line)
}

/// The verdict for a breach that has no cost.
pub fn forbidden(breach: &Breach, source: &Source, task: &Task) -> Verdict {
    let Some(place) = breach.place else {
        let message = Some(breach.message.clone());
        return Verdict {
            explanation: message.clone(),
            doubt: message,
            ..Verdict::new(task, Status::Forbidden)
        };
    };
    let text = quoted_line(source, place).unwrap_or_default();
    let doubt =
        format!("{} Alla {}: `{}`", breach.message, whereabouts(source, place), text.replace('`', "'"));
    let is_in_main_file = place.file == 0;
    Verdict {
        explanation: Some(if is_in_main_file { breach.message.clone() } else { doubt.clone() }),
        line: is_in_main_file.then_some((place.line, text)),
        doubt: Some(doubt),
        ..Verdict::new(task, Status::Forbidden)
    }
}

pub fn penalised(mut verdict: Verdict, breach: &Breach, source: &Source) -> Verdict {
    let cost = breach.cost.unwrap_or_default();
    for points in [&mut verdict.points, &mut verdict.proposal].into_iter().flatten() {
        *points = rounded((*points - cost).max(0.0));
    }
    let place = breach.place.map(|place| format!(" ({})", whereabouts(source, place))).unwrap_or_default();
    let fact = breach.message.trim_end_matches('.');
    verdict.penalties.push(format!("{fact}{place}: {} in meno.", counted_points(cost)));
    verdict
}
