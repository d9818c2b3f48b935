//! Variants as things to hand out: pages, a Moodle question bank, and plain text.

mod markdown;
pub mod moodle;
pub mod pages;
mod test_code;
pub mod text;

use crate::exercise::Task;

/// A number as an Italian reads it, with at most two decimals.
pub fn number(value: f64) -> String {
    format!("{value:.2}").trim_end_matches('0').trim_end_matches('.').replace('.', ",")
}

/// `8 punti`, `1 punto, facoltativo`.
fn points(task: &Task) -> String {
    let unit = if task.points == 1.0 { "punto" } else { "punti" };
    format!("{} {unit}{}", number(task.points), if task.is_optional { ", facoltativo" } else { "" })
}

/// The titles of an example's two sides.
fn example_titles(task: &Task) -> [&'static str; 2] {
    if task.prototype.is_some() { ["Argomenti", "Dopo la chiamata"] } else { ["Ingresso", "Uscita"] }
}
