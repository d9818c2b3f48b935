//! What a learner reads: a lesson, the outcome of a check, the hints and the list.

use super::Lesson;
use super::desk::Desk;
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::text::harmless;
use crate::exercise::Task;
use crate::exercise::edition::Prepared;
use crate::grade::verdict::{Status, Verdict};
use crate::picture::{Colour, Style};
use crate::publish::screen::Screen;

const GREEN: Style = Style { ink: Some(Colour([20, 165, 45])), ..Style::BOLD };
const ORANGE: Style = Style { ink: Some(Colour([255, 135, 0])), ..Style::BOLD };
const GREY: Style = Style { ink: Some(Colour([135, 135, 135])), paper: None, is_bold: false };
const BAR: usize = 20;
/// A loop that prints too much must not push the rest off the screen.
const LONGEST_ANSWER: usize = 16;

fn heading(screen: Screen, style: Style, text: &str) -> String {
    screen.styled(style, &text.chars().map(harmless).collect::<String>()) + "\n"
}

fn bar(screen: Screen, lessons: &[Lesson], desk: &Desk) -> String {
    let passed = lessons.iter().filter(|lesson| desk.is_passed(lesson)).count();
    let full = (passed * BAR).div_ceil(lessons.len());
    let (done, left) =
        (screen.styled(GREEN, &"█".repeat(full)), screen.styled(GREY, &"░".repeat(BAR - full)));
    format!("{done}{left} superate: {passed} su {}\n", lessons.len())
}

pub fn lesson(screen: Screen, lessons: &[Lesson], place: usize, prepared: &Prepared, desk: &Desk) -> String {
    let Lesson { chapter_title, task, .. } = &lessons[place];
    let mut page = bar(screen, lessons, desk);
    page +=
        &heading(screen, Style::BOLD, &format!("{chapter_title} · Lezione {}: {}\n", place + 1, task.title));
    page += &screen.markdown(&task.statement);
    if let Some(example) = prepared.examples.first() {
        page += &case(screen, task, &example.input, example.answer.as_deref().unwrap_or_default());
        page.push('\n');
    }
    page
}

/// An input, and what the program should make of it.
fn case(screen: Screen, task: &Task, input: &str, expected: &str) -> String {
    let (given, wanted) = match (&task.prototype, input.trim().is_empty()) {
        (Some(prototype), _) => (format!("Se `{}` riceve", prototype.name), "deve fare così:"),
        (None, false) => ("Se chi usa il programma scrive".into(), "il risultato deve essere:"),
        (None, true) => return format!("Il risultato deve essere:\n{}", answer(screen, expected)),
    };
    format!("{}{}{wanted}\n{}", screen.paragraph("", &given), answer(screen, input), answer(screen, expected))
}

fn answer(screen: Screen, text: &str) -> String {
    let mut lines: Vec<&str> = text.lines().take(LONGEST_ANSWER + 1).collect();
    if lines.len() > LONGEST_ANSWER {
        lines[LONGEST_ANSWER] = "…";
    }
    screen.code(&if text.trim().is_empty() { "(niente)".into() } else { lines.join("\n") })
}

pub fn passed(screen: Screen, lessons: &[Lesson], desk: &Desk) -> String {
    let is_over = lessons.iter().all(|lesson| desk.is_passed(lesson));
    let next = if is_over {
        "Hai finito il corso: complimenti! Ora cambia i giochi di `gioco giochi`, o inventane uno."
    } else {
        "Premi Invio per andare avanti."
    };
    heading(screen, GREEN, "✓ Giusto!") + &screen.paragraph("", next)
}

pub fn not_yet(screen: Screen) -> String {
    heading(screen, ORANGE, "✗ Non ancora.")
}

/// Why a program that can run has not passed.
pub fn findings(screen: Screen, task: &Task, verdict: &Verdict) -> String {
    let line = verdict.line.as_ref().map(|(number, text)| format!("Alla riga {number}: `{text}`"));
    let is_close = verdict.status == Status::Format && !task.compares_values();
    let nudge = is_close
        .then(|| "Ci sei quasi: contano anche maiuscole, accenti, punteggiatura e parole in più.".into());
    let explanation = nudge.or_else(|| verdict.explanation.clone());
    let remarks = [&verdict.diagnosis, &explanation, &line, &verdict.details];
    let remarks = remarks.into_iter().flatten().chain(&verdict.penalties).filter(|remark| !remark.is_empty());
    let mut page: String = remarks.map(|remark| screen.paragraph("", remark)).collect();
    if let Some(example) = &verdict.counterexample {
        page += &case(screen, task, &example.shown_input, &example.expected);
        if verdict.has_answer() {
            // Where the words are free, the answer is only the values that were found among them.
            let printed =
                verdict.printout.as_ref().filter(|_| task.compares_values()).map(|printout| &printout.text);
            page += &format!("Il tuo invece è:\n{}", answer(screen, printed.unwrap_or(&example.obtained)));
        }
    }
    page
}

pub fn hints(screen: Screen, revealed: &[String], task: &Task) -> String {
    if task.hints.is_empty() {
        return "Per questa lezione non ci sono suggerimenti.\n".into();
    }
    let hint = |(number, hint): (usize, &String)| {
        heading(screen, Style::BOLD, &format!("Suggerimento {number} di {}", task.hints.len()))
            + &screen.markdown(hint)
    };
    (1..).zip(revealed).map(hint).collect::<String>().trim_end().to_owned() + "\n"
}

pub fn list(screen: Screen, lessons: &[Lesson], current: usize, desk: &Desk) -> String {
    let mut page = String::new();
    for (place, lesson) in lessons.iter().enumerate() {
        if place == 0 || lessons[place - 1].chapter != lesson.chapter {
            page += &heading(screen, Style::BOLD, &lesson.chapter_title);
        }
        let mark = format!(
            "{}{} {:>2}  ",
            if place == current { '►' } else { ' ' },
            if desk.is_passed(lesson) { '✓' } else { ' ' },
            place + 1
        );
        let taught = Some(&lesson.task.taught).filter(|taught| !taught.is_empty());
        let taught = taught.map(|taught| format!(" ({})", listed_names(taught))).unwrap_or_default();
        page += &screen.paragraph(&mark, &format!("{}{taught}", lesson.task.title));
    }
    page + "\n" + &bar(screen, lessons, desk)
}

pub fn keys(screen: Screen, keys: &[(&str, &str)]) -> String {
    let (mut page, mut column) = (String::new(), 0);
    for (key, action) in keys {
        let width = key.len() + action.chars().count() + 3;
        if column > 0 && column + width > screen.columns {
            (page, column) = (page.trim_end().to_owned() + "\n", 0);
        }
        page += &format!("{} {}  ", screen.styled(Style::BOLD, key), screen.styled(GREY, action));
        column += width;
    }
    page.trim_end().to_owned() + "\n"
}
