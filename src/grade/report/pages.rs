//! A page for each student, and one for the teacher.

use std::collections::BTreeMap;

use askama::Template;

use super::code::Code;
use super::evidence::Evidence;
use super::remarks::Remarks;
use super::{finished_page, spans};
use crate::grade::verdict::{Status, Verdict};
use crate::grade::{Class, Graded};
use crate::publish::number;

/// The chart of the marks cuts the scale into so many equal ranges.
const BARS: usize = 10;

#[derive(Template)]
#[template(path = "grade/student.html")]
struct StudentPage<'a> {
    class: &'a Class,
    graded: &'a Graded,
    code: Vec<Code<'a>>,
}

#[derive(Template)]
#[template(path = "grade/class.html")]
struct ClassPage<'a> {
    class: &'a Class,
    /// Each student with the address of their page.
    students: Vec<(&'a Graded, String)>,
    /// The totals of those who handed something in and have one, the lowest first.
    marks: Vec<f64>,
    scale: f64,
    remarks: Remarks<'a>,
}

struct Bar {
    range: String,
    count: usize,
    /// As a percentage of the tallest.
    height: usize,
}

/// A verdict that awaits the teacher.
struct Waiting<'a> {
    graded: &'a Graded,
    /// The address of the student's page.
    page: &'a str,
    verdict: &'a Verdict,
    reason: &'a str,
}

struct Mistake<'a> {
    exercise: &'a str,
    description: &'a str,
    students: Vec<&'a str>,
}

pub fn student(class: &Class, graded: &Graded) -> String {
    finished_page(&StudentPage { class, graded, code: Code::all(&graded.verdicts, Verdict::findings_stand) })
}

pub fn class(class: &Class, page_names: &[String]) -> String {
    let present = class.students.iter().filter(|graded| graded.has_handed_in());
    let scale = class.students.first().map_or(0.0, |graded| class.scale(graded));
    let mut marks: Vec<f64> = present.filter_map(|graded| class.mark_out_of(graded, scale)).collect();
    marks.sort_by(f64::total_cmp);
    let students =
        class.students.iter().zip(page_names.iter().map(|name| format!("studenti/{name}"))).collect();
    finished_page(&ClassPage { class, students, marks, scale, remarks: Remarks::on(class) })
}

impl StudentPage<'_> {
    /// How the points have become the mark, if they are not the same.
    fn arithmetic(&self) -> Option<String> {
        let (class, graded) = (self.class, self.graded);
        let (mark, scale) = (class.mark(graded)?, class.rubric(graded).scale);
        let mut text = format!("Punti: {} su {}.", number(graded.points()), number(graded.max_points()));
        if scale.floor == Some(mark) {
            text += &format!(" Il voto minimo è {}.", number(mark));
        } else if let Some(step) = scale.step.filter(|_| class.is_whole(graded)) {
            text += &format!(" Il voto è arrotondato al multiplo di {} più vicino.", number(step));
        }
        (mark != graded.points() || class.scale(graded) != graded.max_points()).then_some(text)
    }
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

    fn waiting(&self) -> Vec<Waiting<'_>> {
        let mut waiting = Vec::new();
        for (graded, page) in &self.students {
            for verdict in &graded.verdicts {
                waiting.extend(verdict.awaits().map(|reason| Waiting { graded, page, verdict, reason }));
            }
        }
        waiting
    }

    /// The commonest first.
    fn mistakes(&self) -> Vec<Mistake<'_>> {
        let mut groups: BTreeMap<(&str, &str), Vec<&str>> = BTreeMap::new();
        for (graded, verdict) in self.class.verdicts().filter(|(_, verdict)| verdict.findings_stand()) {
            if let Some(description) = mistake_in(verdict) {
                groups.entry((&verdict.exercise, description)).or_default().push(graded.name());
            }
        }
        let mistake = |((exercise, description), students)| Mistake { exercise, description, students };
        let mut mistakes: Vec<Mistake> = groups.into_iter().map(mistake).collect();
        mistakes.sort_by_key(|mistake| std::cmp::Reverse(mistake.students.len()));
        mistakes
    }

    fn with_full_points(&self, item: &str) -> usize {
        self.class
            .students
            .iter()
            .filter_map(|graded| graded.verdict(item))
            .filter(|verdict| verdict.has_full_points())
            .count()
    }
}

/// What the student got wrong, in words that are the same for everyone who made that mistake.
fn mistake_in(verdict: &Verdict) -> Option<&str> {
    let explanation = verdict.explanation.as_deref();
    let undiagnosed = match verdict.status {
        Status::Right | Status::Missing | Status::Fault | Status::Manual => return None,
        Status::Wrong => explanation.unwrap_or("Risposta sbagliata, senza un errore tipico riconosciuto."),
        Status::Format => "Risposte in una forma diversa da quella attesa.",
        Status::Uncompiled => "Non compila.",
        Status::Crashed | Status::Forbidden | Status::Time | Status::Memory | Status::Output => {
            explanation.unwrap_or(verdict.status.label())
        }
    };
    Some(verdict.diagnosis.as_deref().unwrap_or(undiagnosed))
}
