//! A variant for the terminal.

use textwrap::indent;

use super::{comparison, criteria, example_titles, points, rules};
use crate::diagnostic::italian::{harmless, listed_names};
use crate::exercise::Sheet;
use crate::exercise::edition::Prepared;

pub fn heading(sheet: &Sheet) -> String {
    let lines = [sheet.title.clone()].into_iter().chain(criteria(&sheet.criteria));
    lines.map(|line| line + "\n").collect::<String>().chars().map(harmless).collect()
}

pub fn exercise(number: usize, Prepared { task, examples, .. }: &Prepared) -> String {
    let title = format!("Esercizio {number}. {} ({})", task.title, points(task));
    let mut text =
        format!("{title}\n{}\n{}\n", "─".repeat(title.chars().count().min(78)), task.statement.trim());
    if let Some(prototype) = &task.prototype {
        text += &format!("\n    {};\n", prototype.source);
    }
    if !task.forbidden.is_empty() {
        text += &format!("\nÈ vietato usare {}.\n", listed_names(&task.forbidden));
    }
    for sentence in rules(task).iter().map(String::as_str).chain(comparison(task)) {
        text += &format!("\n{sentence}\n");
    }
    let [before, after] = example_titles(task);
    for (number, example) in (1..).zip(examples) {
        text += &format!("\nEsempio {number}\n  {before}:\n{}\n", indent(&example.input, "    "));
        text.extend(example.answer.iter().map(|answer| format!("  {after}:\n{}\n", indent(answer, "    "))));
    }
    text.chars().map(harmless).collect()
}
