//! The results as plain text.

use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::difference::{Marked, common_start, marked};
use super::names;
use super::remarks::Remarks;
use crate::diagnostic::italian::counted;
use crate::diagnostic::table::{Cell, lay_out};
use crate::diagnostic::text::harmless;
use crate::grade::results::Published;
use crate::grade::summary::Moved;
use crate::grade::verdict::{Counterexample, MendedLine, Verdict};
use crate::grade::{Class, Graded, Summary};
use crate::publish::number;
use crate::system::files;

const FOLDER_CONTENTS: &str = "  rapporto.html   la classe a colpo d'occhio
  voti.csv        i voti, per un foglio di calcolo
  studenti/       una pagina di spiegazioni per ogni studente
  correzioni.csv  i punti che dai tu
  risultati.json  da conservare: evita di correggere due volte";

/// All that happened for one student, and a table for more.
pub fn render(summary: &Summary, folder: Option<&Path>) -> String {
    let class = &summary.part;
    let mut lines = match &class.students[..] {
        [] => Vec::new(),
        [only] => one_student(class, only),
        _ => [table(class), waiting(class)].concat(),
    };
    if !class.unassigned.is_empty() {
        lines.push("\nFile non assegnati:".into());
        lines.extend(
            class.unassigned.iter().map(|file| one_line(&format!("  {}: {}", file.file, file.reason))),
        );
    }
    lines.extend(Remarks::on(class).lines());
    lines.extend(folder.into_iter().flat_map(|folder| about_the_folder(summary, folder)));
    if let Some(count) = summary.in_worksheet {
        lines.push(format!("\nNel foglio di Moodle ho scritto {}.", counted(count, "voto", "voti")));
        lines.push(
            "Se non è la prima volta che lo carichi, spunta «Consenti la modifica di record…»: altrimenti Moodle tiene i voti di prima.".into(),
        );
    }
    harmless(&(lines.join("\n").trim().to_owned() + "\n"))
}

fn one_student(class: &Class, graded: &Graded) -> Vec<String> {
    let mut lines: Vec<String> = graded.verdicts.iter().flat_map(explanation).collect();
    let is_scaled = class.mark(graded).is_some_and(|mark| mark != graded.points());
    if graded.verdicts.len() > 1 || is_scaled {
        lines.push(format!("Totale: {}", class.shown_total(graded)));
    }
    lines
}

fn about_the_folder(summary: &Summary, folder: &Path) -> Vec<String> {
    let mut lines = Vec::new();
    let away: Vec<&Graded> =
        summary.part.students.iter().filter(|graded| graded.is_unaccounted_for()).collect();
    if !away.is_empty() {
        lines.push(format!(
            "\nSenza consegna: {}. Chi non è segnato `assente` ha 0.",
            one_line(&names(&away))
        ));
    }
    if summary.reused > 0 {
        lines.push(format!(
            "\nConsegne eseguite: {}; uguali alla volta scorsa: {}.",
            summary.examined, summary.reused
        ));
    }
    for (source, &count) in &summary.kept {
        let students = counted(count, "studente", "studenti");
        lines.push(format!("Restano nella cartella i risultati di {students} da `{}`.", source.display()));
    }
    if !summary.moved.is_empty() {
        lines.push("\nVoti cambiati:".into());
        lines.extend(
            summary.moved.iter().map(|moved| one_line(&format!("  {}: {}", moved.name, movement(moved)))),
        );
    } else if summary.reused > 0 {
        lines.push("Nessun voto è cambiato.".into());
    }
    lines.push(format!("\nIn `{}`:\n{FOLDER_CONTENTS}", folder.display()));
    lines.push(format!(
        "\nPer decidere i casi dubbi e guardare i programmi sbagliati: gioco rivedi {}",
        files::as_typed(folder)
    ));
    lines
}

/// `somma 3 → 5, totale 6 → 7,5`.
fn movement(Moved { before, after, .. }: &Moved) -> String {
    let shown = |points: Option<f64>| points.map_or("in attesa".into(), number);
    let total = |marks: &Published| if marks.is_absent { "assente".into() } else { shown(marks.mark) };
    let (before, after) = match (before, after) {
        (_, None) => return "non è più tra le consegne".into(),
        (None, Some(after)) => return format!("si aggiunge, totale {}", total(after)),
        (Some(before), Some(after)) => (before, after),
    };
    let mut changes = Vec::new();
    for (item, &points) in after.points.iter().filter(|_| before.is_absent == after.is_absent) {
        match before.points.get(item) {
            Some(&earlier) if earlier == points => {}
            Some(&earlier) => changes.push(format!("{item} {} → {}", shown(earlier), shown(points))),
            None => changes.push(format!("{item} {}", shown(points))),
        }
    }
    if total(before) == total(after) {
        changes.push(format!("totale ancora {}", total(after)));
    } else {
        changes.push(format!("totale {} → {}", total(before), total(after)));
    }
    changes.join("; ")
}

fn one_line(text: &str) -> String {
    text.replace(['\n', '\t'], " ")
}

/// Every student has such a criterion, so the list only counts them.
fn is_blank_criterion(verdict: &Verdict) -> bool {
    verdict.is_criterion && verdict.decision.is_none()
}

fn table(class: &Class) -> Vec<String> {
    let columns = class.columns();
    let header: Vec<Cell> =
        ["studente"].iter().chain(&columns).chain(&["totale"]).map(|title| Cell::text(*title)).collect();
    let cell = |verdict: &Verdict| match verdict.brief_reason() {
        Some(reason) => format!("{} {reason}", verdict.brief_points()),
        None => verdict.brief_points(),
    };
    let row = |graded: &Graded| {
        let points = columns.iter().map(|name| graded.verdict(name).map(cell).unwrap_or_default());
        [one_line(graded.name())]
            .into_iter()
            .chain(points)
            .chain([class.shown_total(graded)])
            .map(Cell::text)
            .collect()
    };
    let rows: Vec<Vec<Cell>> = class.students.iter().map(row).collect();
    lay_out(Some(&header), &rows).collect()
}

/// What awaits the teacher.
fn waiting(class: &Class) -> Vec<String> {
    let mut lines = Vec::new();
    let waiting: Vec<(&Graded, &Verdict)> =
        class.verdicts().filter(|(_, verdict)| verdict.awaits().is_some()).collect();
    if !waiting.is_empty() {
        lines.push(format!("\nDa vedere ({}):", counted(waiting.len(), "caso", "casi")));
    }
    for (graded, verdict) in waiting.iter().filter(|(_, verdict)| !is_blank_criterion(verdict)) {
        let proposal =
            verdict.shown_proposal().map(|points| format!(" (proposta: {points})")).unwrap_or_default();
        let reason = verdict.awaits().unwrap_or_default();
        lines.push(one_line(&format!("  {}, {}{proposal}: {reason}", graded.name(), verdict.exercise)));
    }
    for name in class.columns() {
        let count = waiting
            .iter()
            .filter(|(_, verdict)| is_blank_criterion(verdict) && verdict.exercise == name)
            .count();
        if count > 0 {
            lines.push(format!("  {name}: da valutare per {}.", counted(count, "studente", "studenti")));
        }
    }
    lines
}

fn explanation(verdict: &Verdict) -> Vec<String> {
    let mut lines = vec![format!("{}: {}", verdict.exercise, verdict.label())];
    lines.push(format!("  Punti: {}", verdict.shown_points()));
    lines.extend(verdict.shown_proposal().map(|points| format!("  Proposta per il docente: {points}")));
    let notes = verdict.decision.iter().map(|decision| &decision.note).filter(|note| !note.is_empty());
    lines.extend(notes.map(|note| format!("  {note}")));
    if verdict.findings_stand() {
        lines.extend(findings(verdict));
    }
    lines.push(String::new());
    lines
}

fn indented(text: &str) -> Vec<String> {
    text.split('\n').map(|line| format!("    {line}")).collect()
}

fn findings(verdict: &Verdict) -> Vec<String> {
    let mut lines: Vec<String> = verdict.tally().iter().map(|tally| format!("  {tally}")).collect();
    // A doubt that comes with an explanation repeats it.
    let explanation = verdict.explanation.as_ref().or(verdict.doubt.as_ref());
    let remarks = [verdict.standing_reckoning(), verdict.diagnosis.as_ref(), explanation];
    let remarks = remarks.into_iter().flatten().chain(&verdict.penalties);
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
        lines.extend(counterexample(verdict, example));
    }
    lines
}

fn counterexample(verdict: &Verdict, example: &Counterexample) -> Vec<String> {
    let [input, expected, obtained] = verdict.titles();
    let mut lines = vec![format!("  {input}:")];
    lines.extend(indented(&example.shown_input));
    lines.push(format!("  {expected}:"));
    lines.extend(indented(&verdict.shown_answer(&example.expected)));
    if verdict.has_answer() {
        lines.push(format!("  {obtained}:"));
        lines.extend(obtained_answer(verdict, example));
    }
    if let Some(printout) = &verdict.printout
        && printout.text.trim() != example.obtained.trim()
    {
        lines.push("  Tutto quello che ha stampato:".into());
        lines.extend(indented(&printout.text));
    }
    lines
}

/// The student's answer, with a pointer under the first character that differs.
fn obtained_answer(verdict: &Verdict, example: &Counterexample) -> Vec<String> {
    if example.obtained.is_empty() {
        return indented("(niente)");
    }
    let mut lines = indented(&verdict.shown_answer(&example.obtained));
    if let Some([expected, obtained]) = marked(example) {
        let before = verdict.shown_answer(&before_the_difference(&expected, &obtained));
        let column = before.rsplit('\n').next().unwrap_or_default().width();
        let pointer = format!("    {}^ prima differenza", " ".repeat(column));
        lines.insert(before.matches('\n').count() + 1, pointer);
    }
    lines
}

/// The obtained answer as far as its first wrong character, which may be inside the marked word.
fn before_the_difference(expected: &Marked, obtained: &Marked) -> String {
    [obtained.before, common_start(obtained.different, expected.different)].concat()
}
