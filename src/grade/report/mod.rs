//! The results as files, as JSON and as text for a terminal.

pub mod code;
mod difference;
pub mod evidence;
mod json;
mod pages;
pub mod remarks;
pub mod terminal;

use std::collections::HashSet;

use askama::Template;
pub use json::json;
use rayon::prelude::*;

use super::verdict::{Ruling, Status, Verdict};
use super::{Class, Graded, corrections, results};
use crate::diagnostic::text::{harmless, shortened};
use crate::exercise::class_list::file_stem;
use crate::publish::handouts::STUDENTS_FOLDER;
use crate::publish::number;
use crate::publish::pages::render;
use crate::system::folder::{Change, Folder};
use crate::system::{spreadsheet, student_pages};

const MARKS: &str = "voti.csv";
pub const SUMMARY: &str = "rapporto.html";
/// All that grading puts in its folder.
pub const CONTENTS: [&str; 5] = [STUDENTS_FOLDER, MARKS, SUMMARY, results::FILE_NAME, corrections::FILE_NAME];

/// The reports, in place of those that `folder` has.
pub fn files(class: &Class, folder: &Folder) -> Change {
    let names = page_names(class);
    let each: Vec<String> = class.students.par_iter().map(|graded| pages::student(class, graded)).collect();
    let mut change = student_pages::replacing(folder, names.iter().cloned().zip(each));
    change.files.push((MARKS.into(), marks(class)));
    change.files.push((SUMMARY.into(), pages::class(class, &names).into_bytes()));
    change
}

/// The names of the students' pages, distinct even where the system sees one file in `ab.html` and `AB.html`.
fn page_names(class: &Class) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |graded: &Graded| {
        let mut stem = file_stem(&graded.student.id);
        while !taken.insert(stem.to_lowercase()) {
            stem.push('_');
        }
        stem + ".html"
    };
    class.students.iter().map(name).collect()
}

fn marks(class: &Class) -> Vec<u8> {
    let columns = class.columns();
    let has_several_sheets = class.rubrics.len() > 1;
    let mut header: Vec<&str> = ["studente", "nome"].into_iter().chain(columns.iter().copied()).collect();
    header.extend(["punti", "totale", "su", "da vedere"]);
    header.extend(has_several_sheets.then_some("compito"));
    let row = |graded: &Graded| {
        let mut row = vec![graded.student.id.clone(), graded.student.name.clone()];
        row.extend(columns.iter().map(|name| {
            graded.verdict(name).and_then(|verdict| verdict.points).map(number).unwrap_or_default()
        }));
        if graded.is_absent() {
            row.extend([String::new(), Ruling::Absent.written()]);
        } else {
            row.extend([number(graded.points()), class.mark(graded).map(number).unwrap_or_default()]);
        }
        row.extend([number(class.scale(graded)), left_to_see(graded)]);
        row.extend(has_several_sheets.then(|| class.rubric(graded).title.clone()));
        row
    };
    spreadsheet::quoted_csv(
        [header.iter().map(ToString::to_string).collect()].into_iter().chain(class.students.iter().map(row)),
    )
}

/// Why a student's mark is not yet one to copy, or nothing.
fn left_to_see(graded: &Graded) -> String {
    let reason = |verdict: &Verdict| if verdict.shift.is_some() { "cambiato" } else { verdict.status.code() };
    let waiting = graded.verdicts.iter().filter(|verdict| verdict.awaits().is_some());
    let waiting: Vec<String> =
        waiting.map(|verdict| format!("{} ({})", verdict.exercise, reason(verdict))).collect();
    if waiting.is_empty() && graded.is_unaccounted_for() {
        "senza consegna".into()
    } else {
        waiting.join(", ")
    }
}

/// `3,5 / 8`, or what stands for a mark that is not there.
fn out_of(points: Option<f64>, maximum: f64, is_absent: bool) -> String {
    let missing = if is_absent { "assente" } else { "in attesa" };
    points.map_or(missing.into(), |points| format!("{} / {}", number(points), number(maximum)))
}

impl Class {
    pub fn shown_total(&self, graded: &Graded) -> String {
        out_of(self.mark(graded), self.scale(graded), graded.is_absent())
    }
}

impl Verdict {
    pub fn shown_points(&self) -> String {
        out_of(self.points, self.max_points, self.is_absent())
    }

    /// What the teacher is asked to confirm, while there is no mark.
    pub fn shown_proposal(&self) -> Option<String> {
        let proposal = self.proposal.filter(|_| self.points.is_none() && self.decision.is_none());
        proposal.map(|points| out_of(Some(points), self.max_points, false))
    }

    /// For a cell of the class's table: the points, or `?`.
    pub fn brief_points(&self) -> String {
        self.points.map_or(if self.is_absent() { "–" } else { "?" }.into(), number)
    }

    /// The word that goes with [`brief_points`](Self::brief_points), unless they speak for themselves.
    pub fn brief_reason(&self) -> Option<&'static str> {
        match self.status {
            _ if self.is_absent() => None,
            _ if self.shift.is_some() => Some("cambiato"),
            _ if self.decision.is_some() => Some("docente"),
            Status::Right if self.penalties.is_empty() => None,
            Status::Right => Some("regola"),
            status => Some(status.code()),
        }
    }

    /// The class of the stylesheet that colours it.
    pub fn tone(&self) -> &'static str {
        // Where there are no points to earn, only the status tells a right answer from a wrong one.
        let is_full = self.has_full_points() && (self.max_points > 0.0 || self.status == Status::Right);
        match self.points {
            _ if self.is_absent() => "absent",
            None => "waiting",
            Some(_) if self.awaits().is_some() => "waiting",
            Some(_) if is_full => "full",
            Some(points) if points > 0.0 => "part",
            Some(_) if self.status == Status::Missing => "absent",
            Some(_) => "none",
        }
    }
}

/// The parts of a message, with `true` for those between backticks.
pub fn spans(message: &str) -> impl Iterator<Item = (&str, bool)> {
    message.split('`').zip([false, true].into_iter().cycle())
}

/// The students' names, with commas between them.
pub fn names(students: &[&Graded]) -> String {
    students.iter().map(|graded| graded.name()).collect::<Vec<_>>().join(", ")
}

/// A text of several lines on one, cut to `max_chars`.
pub fn excerpt(text: &str, max_chars: usize) -> String {
    shortened(&text.replace('\n', " ↵ "), max_chars)
}

/// A whole page, in which any control character of a student's text is shown as a symbol.
pub fn finished_page(page: &impl Template) -> String {
    harmless(&render(page))
}
