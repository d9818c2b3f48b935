//! A page for each student, and one for the teacher.

use std::collections::BTreeMap;

use askama::Template;

use super::difference::{Marked, marked, visible};
use super::{has_answer, out_of, proposal, titles};
use crate::diagnostic::italian::harmless;
use crate::grade::verdict::{Counterexample, Status, Verdict};
use crate::grade::{Class, Graded};
use crate::publish::number;

const BARS: usize = 10;

#[derive(Template)]
#[template(path = "grade/student.html")]
struct StudentPage<'a> {
    class: &'a Class,
    graded: &'a Graded,
}

#[derive(Template)]
#[template(path = "grade/class.html")]
struct ClassPage<'a> {
    class: &'a Class,
    /// Each student with the address of their page.
    students: Vec<(&'a Graded, String)>,
    /// Of those who handed something in and have a total, in order.
    marks: Vec<f64>,
    scale: f64,
}

struct Bar {
    range: String,
    count: usize,
    /// As a percentage of the tallest.
    height: usize,
}

struct Mistake<'a> {
    exercise: &'a str,
    description: &'a str,
    students: Vec<&'a str>,
}

pub fn student(class: &Class, graded: &Graded) -> String {
    finish(StudentPage { class, graded })
}

pub fn class(class: &Class, page_names: &[String]) -> String {
    let present = class.students.iter().filter(|graded| graded.has_handed_in());
    let mut marks: Vec<f64> = present.filter_map(|graded| class.mark(graded)).collect();
    marks.sort_by(f64::total_cmp);
    let students =
        class.students.iter().zip(page_names.iter().map(|name| format!("studenti/{name}"))).collect();
    finish(ClassPage {
        class,
        students,
        marks,
        scale: class.students.first().map_or(0.0, |it| class.scale(it)),
    })
}

fn finish(page: impl Template) -> String {
    page.render().expect("writing to memory cannot fail").chars().map(harmless).collect()
}

/// The class of the stylesheet that colours a verdict.
fn tone(verdict: &Verdict) -> &'static str {
    match verdict.points {
        None => "waiting",
        Some(points) if points >= verdict.max_points => "full",
        Some(_) if verdict.status == Status::Missing => "absent",
        Some(points) if points > 0.0 => "part",
        Some(_) => "none",
    }
}

/// The parts of a message, with `true` for those between backticks.
fn spans(message: &str) -> impl Iterator<Item = (&str, bool)> {
    message.split('`').zip([false, true].into_iter().cycle())
}

/// The expected and the obtained answer, each in three parts round the first difference.
fn answers(verdict: &Verdict, example: &Counterexample) -> Vec<[String; 3]> {
    let shown = |text: &str| if verdict.is_function { text.to_owned() } else { visible(text) };
    let parts = |answer: Marked| [answer.before, answer.different, answer.after].map(shown);
    let whole = |answer: &str| [shown(answer), String::new(), String::new()];
    if !has_answer(verdict) {
        return vec![whole(&example.expected)];
    }
    marked(example)
        .map_or([whole(&example.expected), whole(&example.obtained)], |both| both.map(parts))
        .into()
}

fn has_difference(verdict: &Verdict, example: &Counterexample) -> bool {
    has_answer(verdict) && marked(example).is_some()
}

impl ClassPage<'_> {
    fn handed_in(&self) -> usize {
        self.class.students.iter().filter(|graded| graded.has_handed_in()).count()
    }

    fn mean(&self) -> String {
        number(self.marks.iter().sum::<f64>() / self.marks.len() as f64)
    }

    fn median(&self) -> String {
        number(self.marks[(self.marks.len() - 1) / 2].midpoint(self.marks[self.marks.len() / 2]))
    }

    fn bars(&self) -> Vec<Bar> {
        let mut counts = [0; BARS];
        for mark in &self.marks {
            counts[((mark * BARS as f64 / self.scale) as usize).min(BARS - 1)] += 1;
        }
        let tallest = counts.into_iter().max().unwrap_or(0).max(1);
        let edge = |place: usize| number(self.scale * place as f64 / BARS as f64);
        let bar = |(place, count)| Bar {
            range: format!("{}–{}", edge(place), edge(place + 1)),
            count,
            height: 100 * count / tallest,
        };
        counts.into_iter().enumerate().map(bar).collect()
    }

    fn waiting(&self) -> Vec<(&Graded, &str, &Verdict, &str)> {
        let each = self
            .students
            .iter()
            .flat_map(|(graded, page)| graded.verdicts.iter().map(move |it| (*graded, &**page, it)));
        each.filter_map(|(graded, page, verdict)| Some((graded, page, verdict, verdict.awaits()?))).collect()
    }

    /// The commonest first.
    fn mistakes(&self) -> Vec<Mistake<'_>> {
        let mut groups: BTreeMap<(&str, &str), Vec<&str>> = BTreeMap::new();
        for (graded, verdict) in self.class.verdicts() {
            let description = match (verdict.status, &verdict.diagnosis, &verdict.explanation) {
                (Status::Right | Status::Missing | Status::Fault | Status::Manual, ..) => continue,
                (_, Some(text), _) | (Status::Crashed | Status::Forbidden | Status::Wrong, _, Some(text)) => {
                    text
                }
                (Status::Wrong, ..) => "Risposta sbagliata, senza un errore tipico riconosciuto.",
                (Status::Format, ..) => "Risposte in una forma diversa da quella attesa.",
                (Status::Uncompiled, ..) => "Non compila.",
                (status, _, text) => text.as_deref().unwrap_or(status.label()),
            };
            groups.entry((&verdict.exercise, description)).or_default().push(graded.name());
        }
        let mistake = |((exercise, description), students)| Mistake { exercise, description, students };
        let mut mistakes: Vec<Mistake> = groups.into_iter().map(mistake).collect();
        mistakes.sort_by_key(|mistake| std::cmp::Reverse(mistake.students.len()));
        mistakes
    }

    /// Each exercise's name, and how many got it right.
    fn exercises(&self) -> Vec<(&str, usize)> {
        let right = |name: &str| {
            self.class.verdicts().filter(|(_, it)| it.exercise == name && it.status == Status::Right).count()
        };
        let verdicts = self.class.students.first().into_iter().flat_map(|graded| &graded.verdicts);
        verdicts.map(|verdict| (&*verdict.exercise, right(&verdict.exercise))).collect()
    }
}
