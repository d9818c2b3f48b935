//! A variant for the terminal.

use textwrap::indent;

use super::wording::{comparison, criteria, example_titles, points, rules, when};
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::table::{Cell, lay_out};
use crate::diagnostic::text::harmless;
use crate::diagnostic::{Audience, Report};
use crate::exercise::edition::Prepared;
use crate::exercise::fragment::Key;
use crate::exercise::{Sheet, Workshop, World};
use crate::interpreter::{Options, Script};

/// The sheet of student 1.
pub fn print_first_sheet(
    script: &Script,
    world: World,
    options: Options,
    audience: &dyn Audience,
) -> Result<(), Report> {
    let mut workshop = Workshop::open(script, world, options)?;
    audience.print(&heading(&workshop.sheet));
    for place in 0..workshop.sheet.exercises.len() {
        let variant =
            workshop.prepare(place, options.seed, "1").map_err(|problem| workshop.report(problem))?;
        audience.print(&format!("\n{}", exercise(place + 1, &variant)));
    }
    Ok(())
}

fn heading(sheet: &Sheet) -> String {
    let lines = [sheet.title.clone()]
        .into_iter()
        .chain(when(sheet.date.as_deref(), sheet.minutes))
        .chain(sheet.instructions.iter().map(|text| text.trim().into()))
        .chain(criteria(&sheet.criteria));
    harmless(&lines.map(|line| line + "\n").collect::<String>())
}

pub fn exercise(number: usize, prepared: &Prepared) -> String {
    let Prepared { task, examples, key, .. } = prepared;
    let title = format!("Esercizio {number}. {} ({})", task.title, points(task));
    let mut text =
        format!("{title}\n{}\n{}\n", "─".repeat(title.chars().count().min(78)), task.statement.trim());
    if let Some(fragment) = &task.fragment {
        text += &format!("\n{}\n", indent(&fragment.shown(), "    "));
        if !fragment.input.is_empty() {
            text += &format!("\nIl programma legge:\n{}\n", indent(fragment.input.trim_end(), "    "));
        }
    }
    if let Some(prototype) = &task.prototype {
        text += &format!("\n{}\n", indent(&prototype.shown(), "    "));
    }
    for starter in &task.starters {
        text += &format!("\nParti da questo codice:\n{}\n", indent(starter.trim_end(), "    "));
    }
    if !task.forbidden.is_empty() {
        text += &format!("\nÈ vietato usare {}.\n", listed_names(&task.forbidden));
    }
    for sentence in rules(task).iter().map(String::as_str).chain(comparison(prepared)) {
        text += &format!("\n{sentence}\n");
    }
    let [before, after] = example_titles(task);
    for (number, example) in (1..).zip(examples) {
        text += &format!("\nEsempio {number}\n  {before}:\n{}\n", indent(&example.input, "    "));
        if let Some(answer) = &example.answer {
            text += &format!("  {after}:\n{}\n", indent(answer, "    "));
        }
    }
    for hint in &task.hints {
        text += &format!("\nSuggerimento: {}\n", hint.trim());
    }
    if let Some(key) = key {
        text += &format!("\nRisposta, che non è sul foglio:\n{}\n", indent(shown(key).trim_end(), "    "));
    }
    harmless(&text)
}

fn shown(key: &Key) -> String {
    let cells = |row: &Vec<String>| {
        row.iter().map(|text| Cell { is_number: text.parse::<i64>().is_ok(), text: text.clone() }).collect()
    };
    match key {
        Key::Text(text) => text.clone(),
        Key::Table(rows) => {
            let rows: Vec<Vec<Cell>> = rows.iter().map(cells).collect();
            lay_out(Some(&rows[0]), &rows[1..]).map(|line| line + "\n").collect()
        }
    }
}
