//! The students' sheets and the answer key.

use askama::Template;

use super::markdown;
use super::wording::{asked_columns, comparison, criteria, example_titles, number, points, rules, when};
use crate::diagnostic::limits::MIB;
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::class_list::Student;
use crate::exercise::edition::{Edition, Prepared};
use crate::exercise::fragment::Key;
use crate::exercise::pictures::Pictures;
use crate::exercise::prototype::Prototype;
use crate::exercise::{Example, Sheet, Task};

/// Every sheet holds its own copy of each picture, and a browser has to open them all.
const MAX_PICTURE_BYTES: usize = 400 * MIB;

/// An exercise's statement, prototype and examples, which Moodle's questions show too.
#[derive(Template)]
#[template(path = "statement.html")]
pub(super) struct Statement<'a> {
    pub task: &'a Task,
    pub prototype: Option<String>,
    pub comparison: Option<&'static str>,
    pub examples: &'a [Example],
    pub pictures: &'a Pictures,
}

impl Statement<'_> {
    pub fn of(prepared: &Prepared) -> Statement<'_> {
        let Prepared { task, examples, pictures, .. } = prepared;
        Statement {
            task,
            prototype: task.prototype.as_ref().map(Prototype::shown),
            comparison: comparison(prepared),
            examples,
            pictures,
        }
    }

    fn has_junk(&self) -> bool {
        self.examples.iter().any(|example| example.has_junk)
    }
}

/// One student's sheet, without the page round it.
#[derive(Template)]
#[template(path = "sheet.html")]
struct Paper<'a> {
    sheet: &'a Sheet,
    student: &'a Student,
    total: f64,
    minutes: Option<u32>,
    /// The size of the type on an adapted sheet, in points.
    size: Option<f64>,
    exercises: Vec<(&'a Prepared, &'a str)>,
}

#[derive(Template)]
#[template(path = "sheets.html")]
struct Papers<'a> {
    title: String,
    papers: &'a [String],
}

#[derive(Template)]
#[template(path = "key.html")]
struct Answers<'a> {
    edition: &'a Edition,
    /// By exercise and variant, who has it.
    holders: Vec<Vec<Vec<&'a Student>>>,
}

#[derive(Template)]
#[template(path = "paper_key.html")]
pub(super) struct PaperKey<'a> {
    pub key: &'a Key,
}

pub fn render(template: &impl Template) -> String {
    template.render().expect("a template writes into memory")
}

/// A variant's statement, rules and examples, to put in a page.
pub fn statement(prepared: &Prepared) -> String {
    render(&Statement::of(prepared))
}

/// Whether a file is one of the pages that gioco writes, which all start alike.
pub fn is_ours(contents: &[u8]) -> bool {
    // Earlier releases allowed no pictures, so only what comes before them is compared.
    let opening = include_str!("../../templates/base.html").split("; img-src").next().unwrap_or_default();
    contents.starts_with(opening.as_bytes())
}

fn called(student: &Student) -> &str {
    if student.name.is_empty() { &student.id } else { &student.name }
}

/// Unless the teacher says how many, a round number that does not give the answer's length away.
fn blank_rows(task: &Task, key: &[Vec<String>]) -> usize {
    if task.ruled_lines > 0 { task.ruled_lines.max(key.len() - 1) } else { key.len().next_multiple_of(5) }
}

/// Refuses a class whose sheets, with their pictures, would be too large to open as one page.
pub(super) fn check_size(edition: &Edition) -> Result<()> {
    let given = edition.students.iter().flat_map(|(_, places)| edition.of(places));
    let bytes: usize =
        given.flat_map(|prepared| prepared.pictures.values()).map(|picture| picture.len()).sum();
    if bytes <= MAX_PICTURE_BYTES {
        return Ok(());
    }
    Err(Diagnostic::usage(format!(
        "con una copia su ogni foglio, le immagini superano {} MiB",
        MAX_PICTURE_BYTES / MIB
    ))
    .help("salvale più piccole, o prepara i fogli per una classe alla volta"))
}

/// What a sheet with these exercises is out of. An optional exercise adds nothing, nor do its criteria.
fn total_points<'a>(sheet: &Sheet, tasks: impl Iterator<Item = &'a Task>) -> f64 {
    let required: Vec<&Task> = tasks.filter(|task| !task.is_optional).collect();
    let criteria = required.iter().flat_map(|task| &task.criteria).chain(&sheet.criteria);
    let points = required.iter().map(|task| task.points).chain(criteria.map(|criterion| criterion.points));
    // `sum` gives -0.0 for no points at all, and the sheet would show the sign.
    points.fold(0.0, |total, points| total + points)
}

/// A page for each student, and one with them all.
pub fn sheets(edition: &Edition) -> (Vec<String>, String) {
    let statements: Vec<Vec<String>> =
        edition.variants.iter().map(|variants| variants.iter().map(statement).collect()).collect();
    let paper = |(student, places): &(Student, Vec<usize>)| {
        let given = edition.given(student, places).into_iter();
        let exercises: Vec<_> = given
            .map(|(exercise, place)| (&edition.variants[exercise][place], &*statements[exercise][place]))
            .collect();
        let total = total_points(&edition.sheet, exercises.iter().map(|(prepared, _)| &prepared.task));
        let adaptation = edition.adaptations.get(&student.id);
        let minutes = edition
            .sheet
            .minutes
            .map(|usual| adaptation.map_or(usual, |adaptation| adaptation.minutes(usual)));
        let size = adaptation.map(|adaptation| adaptation.size);
        render(&Paper { sheet: &edition.sheet, student, total, minutes, size, exercises })
    };
    let papers: Vec<String> = edition.students.iter().map(paper).collect();
    let page = |((student, _), paper): (&(Student, _), _)| {
        render(&Papers {
            title: format!("{} – {}", edition.sheet.title, called(student)),
            papers: std::slice::from_ref(paper),
        })
    };
    (
        edition.students.iter().zip(&papers).map(page).collect(),
        render(&Papers { title: edition.sheet.title.clone(), papers: &papers }),
    )
}

pub fn key(edition: &Edition) -> String {
    let mut holders: Vec<Vec<Vec<&Student>>> =
        edition.variants.iter().map(|variants| vec![Vec::new(); variants.len()]).collect();
    for (student, places) in &edition.students {
        for (exercise, place) in edition.given(student, places) {
            holders[exercise][place].push(student);
        }
    }
    render(&Answers { edition, holders })
}
