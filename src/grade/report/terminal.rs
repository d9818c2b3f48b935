//! The results as plain text.

use super::difference::{marked, visible};
use super::{has_answer, out_of, proposal, titles};
use crate::builtins::charts::{Cell, lay_out};
use crate::diagnostic::italian::{counted, harmless};
use crate::grade::verdict::{MendedLine, Status, Verdict};
use crate::grade::{Class, Graded};
use crate::publish::number;

/// All that happened for one student, and a table for more.
pub fn render(class: &Class) -> String {
    let mut lines = match &class.students[..] {
        [only] => only.verdicts.iter().flat_map(explanation).collect(),
        _ => table(class),
    };
    if let [only] = &class.students[..]
        && only.verdicts.len() > 1
    {
        lines.push(format!("Totale: {}", out_of(class.mark(only), class.scale(only))));
    }
    if !class.unassigned.is_empty() {
        lines.push("\nFile non assegnati:".into());
        lines.extend(class.unassigned.iter().map(|it| one_line(&format!("  {}: {}", it.file, it.reason))));
    }
    (lines.join("\n").trim().to_owned() + "\n").chars().map(harmless).collect()
}

fn one_line(text: &str) -> String {
    text.replace(['\n', '\t'], " ")
}

fn table(class: &Class) -> Vec<String> {
    let exercises =
        class.students.first().into_iter().flat_map(|graded| &graded.verdicts).map(|it| &*it.exercise);
    let header: Vec<Cell> =
        ["studente"].into_iter().chain(exercises).chain(["totale"]).map(Cell::text).collect();
    let cell = |verdict: &Verdict| match (verdict.points, verdict.status) {
        (Some(points), Status::Right) if verdict.penalties.is_empty() => number(points),
        (Some(points), Status::Right) => format!("{} regola", number(points)),
        (Some(points), status) => format!("{} {}", number(points), status.code()),
        (None, status) => format!("? {}", status.code()),
    };
    let row = |graded: &Graded| {
        let cells = [one_line(graded.name())].into_iter().chain(graded.verdicts.iter().map(cell));
        cells.chain([out_of(class.mark(graded), class.scale(graded))]).map(Cell::text).collect()
    };
    let rows: Vec<Vec<Cell>> = class.students.iter().map(row).collect();
    let mut lines: Vec<String> = lay_out(Some(&header), &rows).collect();
    let waiting = class.verdicts().filter_map(|(graded, verdict)| {
        let proposal = proposal(verdict).map(|points| format!(" (proposta: {points})")).unwrap_or_default();
        Some(one_line(&format!("  {}, {}{proposal}: {}", graded.name(), verdict.exercise, verdict.awaits()?)))
    });
    let waiting: Vec<String> = waiting.collect();
    if !waiting.is_empty() {
        lines.push(format!("\nDa vedere ({}):", counted(waiting.len(), "esercizio", "esercizi")));
    }
    lines.extend(waiting);
    lines
}

fn explanation(verdict: &Verdict) -> Vec<String> {
    let indented = |text: &str| text.split('\n').map(|line| format!("    {line}")).collect::<Vec<_>>();
    let mut lines = vec![format!("{}: {}", verdict.exercise, verdict.label())];
    lines.push(format!("  Punti: {}", out_of(verdict.points, verdict.max_points)));
    lines.extend(proposal(verdict).map(|points| format!("  Proposta per il docente: {points}")));
    if verdict.counterexample.is_some() || verdict.status == Status::Right {
        lines.push(format!("  Casi superati: {} su {}", verdict.passed, verdict.cases));
    }
    // A doubt that comes with an explanation repeats it.
    let remarks = [verdict.diagnosis.as_ref(), verdict.explanation.as_ref().or(verdict.doubt.as_ref())];
    let remarks = remarks.into_iter().flatten().chain(&verdict.penalties).chain(&verdict.correction);
    lines.extend(remarks.filter(|remark| !remark.is_empty()).map(|remark| format!("  {remark}")));
    lines.extend(verdict.line.iter().map(|(number, text)| format!("  Alla riga {number}: {text}")));
    lines.extend(verdict.details.iter().flat_map(|details| indented(details)));
    for MendedLine { number, before, after } in &verdict.repair {
        lines.extend([
            format!("  Correzione alla riga {number}:"),
            format!("    - {before}"),
            format!("    + {after}"),
        ]);
    }
    if let Some(example) = &verdict.counterexample {
        let [input, expected, obtained] = titles(verdict);
        let shown = |text: &str| if verdict.is_function { text.to_owned() } else { visible(text) };
        lines.push(format!("  {input}:"));
        lines.extend(indented(&example.shown_input));
        lines.push(format!("  {expected}:"));
        lines.extend(indented(&shown(&example.expected)));
        if has_answer(verdict) {
            let mut answer = indented(&shown(&example.obtained));
            if let Some([right, wrong]) = marked(example) {
                let shared = wrong.different.chars().zip(right.different.chars()).take_while(|(a, b)| a == b);
                let before =
                    shown(&wrong.before.chars().chain(shared.map(|pair| pair.0)).collect::<String>());
                let column =
                    unicode_width::UnicodeWidthStr::width(before.rsplit('\n').next().unwrap_or_default());
                let pointer = format!("    {}^ prima differenza", " ".repeat(column));
                answer.insert(before.matches('\n').count() + 1, pointer);
            }
            lines.push(format!("  {obtained}:"));
            lines.extend(if example.obtained.is_empty() { indented("(niente)") } else { answer });
        }
        if let Some(printout) =
            verdict.printout.as_ref().filter(|printout| printout.text.trim() != example.obtained.trim())
        {
            lines.push("  Tutto quello che ha stampato:".into());
            lines.extend(indented(&printout.text));
        }
    }
    lines.push(String::new());
    lines
}
