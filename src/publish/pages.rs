//! The students' sheets and the answer key.

use askama::Template;

use super::{comparison, criteria, example_titles, markdown, number, points, rules};
use crate::exercise::class_list::Student;
use crate::exercise::edition::{Edition, Prepared};
use crate::exercise::{Example, Sheet, Task};

/// An exercise's statement, prototype and examples, which Moodle's questions show too.
#[derive(Template)]
#[template(path = "statement.html")]
pub(super) struct Statement<'a> {
    pub task: &'a Task,
    pub prototype: Option<String>,
    pub comparison: Option<&'static str>,
    pub examples: &'a [Example],
}

impl Statement<'_> {
    pub fn in_c(Prepared { task, examples, .. }: &Prepared) -> Statement<'_> {
        Statement {
            task,
            prototype: task.prototype.as_ref().map(|prototype| format!("{};", prototype.source)),
            comparison: comparison(task),
            examples,
        }
    }

    fn has_junk(&self) -> bool {
        let shows_junk =
            |example: &Example| ["[?", " ?]", " ?,"].iter().any(|junk| example.input.contains(junk));
        self.task.prototype.is_some() && self.examples.iter().any(shows_junk)
    }
}

/// One student's sheet, without the page round it.
#[derive(Template)]
#[template(path = "sheet.html")]
struct Paper<'a> {
    sheet: &'a Sheet,
    student: &'a Student,
    total: f64,
    exercises: Vec<(&'a Task, &'a str)>,
}

#[derive(Template)]
#[template(path = "sheets.html")]
struct Papers<'a> {
    title: String,
    papers: &'a [String],
}

#[derive(Template)]
#[template(path = "key.html")]
struct Key<'a> {
    edition: &'a Edition,
    /// By exercise and variant, who has it.
    holders: Vec<Vec<Vec<&'a Student>>>,
}

/// Templates that write into memory cannot fail.
pub fn render(template: &impl Template) -> String {
    template.render().expect("a template writes into memory")
}

/// Whether a file is one of the pages that gioco writes, which all start alike.
pub fn is_ours(contents: &[u8]) -> bool {
    let opening = include_str!("../../templates/base.html").split("<title>").next().unwrap_or_default();
    contents.starts_with(opening.as_bytes())
}

fn called(student: &Student) -> &str {
    if student.name.is_empty() { &student.id } else { &student.name }
}

/// A page for each student, and one with them all.
pub fn sheets(edition: &Edition) -> (Vec<String>, String) {
    let statements: Vec<Vec<String>> = edition
        .variants
        .iter()
        .map(|variants| variants.iter().map(|variant| render(&Statement::in_c(variant))).collect())
        .collect();
    let paper = |(student, places): &(Student, Vec<usize>)| {
        let tasks = || edition.of(places).map(|prepared| &prepared.task);
        let required = || tasks().filter(|task| !task.is_optional);
        let criteria = required().flat_map(|task| &task.criteria).chain(&edition.sheet.criteria);
        let points = required().map(|task| task.points).chain(criteria.map(|criterion| criterion.points));
        let total = points.fold(0.0, |total, points| total + points);
        let exercises = tasks()
            .zip(statements.iter().zip(places).map(|(statements, &place)| statements[place].as_str()))
            .collect();
        render(&Paper { sheet: &edition.sheet, student, total, exercises })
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
        holders.iter_mut().zip(places).for_each(|(variants, &place)| variants[place].push(student));
    }
    render(&Key { edition, holders })
}
