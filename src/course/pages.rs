//! What a learner reads: a lesson, the outcome of a check, the hints and the list.

use super::Lesson;
use super::desk::Desk;
use super::findings::{self, Block};
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::text::harmless;
use crate::exercise::Task;
use crate::exercise::edition::Prepared;
use crate::picture::{Colour, Style};
use crate::publish::screen::Screen;

const GREEN: Style = Style { ink: Some(Colour([20, 165, 45])), ..Style::BOLD };
const ORANGE: Style = Style { ink: Some(Colour([255, 135, 0])), ..Style::BOLD };
const GREY: Style = Style { ink: Some(Colour([135, 135, 135])), paper: None, is_bold: false };
const BAR_COLUMNS: usize = 20;

fn heading(screen: Screen, style: Style, text: &str) -> String {
    screen.styled(style, &harmless(text)) + "\n"
}

fn bar(screen: Screen, lessons: &[Lesson], desk: &Desk) -> String {
    let passed = lessons.iter().filter(|lesson| desk.is_passed(lesson)).count();
    let full = (passed * BAR_COLUMNS).div_ceil(lessons.len());
    let done = screen.styled(GREEN, &"█".repeat(full));
    let left = screen.styled(GREY, &"░".repeat(BAR_COLUMNS - full));
    format!("{done}{left} superate: {passed} su {}\n", lessons.len())
}

pub fn lesson(screen: Screen, lessons: &[Lesson], place: usize, prepared: &Prepared, desk: &Desk) -> String {
    let Lesson { chapter_title, task, .. } = &lessons[place];
    let mut page = bar(screen, lessons, desk);
    page +=
        &heading(screen, Style::BOLD, &format!("{chapter_title} · Lezione {}: {}\n", place + 1, task.title));
    page += &screen.markdown(&task.statement);
    if let Some(example) = findings::example(prepared) {
        page += &blocks(screen, &example);
        page.push('\n');
    }
    page
}

pub fn blocks(screen: Screen, blocks: &[Block]) -> String {
    let shown = |block: &Block| match block {
        Block::Words { text } => screen.paragraph("", text),
        Block::Code { text, .. } => screen.code(text),
    };
    blocks.iter().map(shown).collect()
}

pub fn passed(screen: Screen, lessons: &[Lesson], desk: &Desk) -> String {
    let is_over = lessons.iter().all(|lesson| desk.is_passed(lesson));
    let next = if is_over {
        "Hai finito il corso: complimenti! Ora inventa un gioco tuo, in un file nuovo, o cambia quelli di `gioco giochi`."
    } else {
        "Premi Invio per andare avanti."
    };
    heading(screen, GREEN, "✓ Giusto!") + &screen.paragraph("", next)
}

pub fn not_yet(screen: Screen) -> String {
    heading(screen, ORANGE, "✗ Non ancora.")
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
        let taught = &lesson.task.taught;
        let taught = if taught.is_empty() { String::new() } else { format!(" ({})", listed_names(taught)) };
        page += &screen.paragraph(&mark, &format!("{}{taught}", lesson.task.title));
    }
    page + "\n" + &bar(screen, lessons, desk)
}

pub fn keys(screen: Screen, keys: &[(&str, &str)]) -> String {
    let (mut page, mut column) = (String::new(), 0);
    for (key, action) in keys {
        // One blank follows the key, and two the action.
        let width = key.len() + action.chars().count() + 3;
        if column > 0 && column + width > screen.columns {
            page = page.trim_end().to_owned() + "\n";
            column = 0;
        }
        page += &format!("{} {}  ", screen.styled(Style::BOLD, key), screen.styled(GREY, action));
        column += width;
    }
    page.trim_end().to_owned() + "\n"
}
