//! `correzioni.csv`: the teacher's decisions, typed in a spreadsheet or made on the review page.
//!
//! Grading only reads it. The review page reads it again before each change, and keeps every row and
//! column that it does not know.

mod application;
mod editing;
mod ledger;
mod reading;
mod subject;

use std::path::{Path, PathBuf};

pub use application::{Marks, Strictness, apply};
pub use editing::{Edit, Placement};
pub use ledger::{Ledger, Lost};
pub use subject::{Basis, Subject};

use super::Class;
use super::submissions::Assignment;
use super::verdict::{Decision, Ruling};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::text::folded;
use crate::publish::number;
use crate::system::folder::Change;
use crate::system::spreadsheet;

pub const FILE_NAME: &str = "correzioni.csv";
const ABSENT: &str = "assente";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    Student,
    Exercise,
    Points,
    Note,
    File,
    Fingerprint,
}

impl Column {
    const ALL: [Column; 6] =
        [Column::Student, Column::Exercise, Column::Points, Column::Note, Column::File, Column::Fingerprint];
    /// The others are added when a file is first given its place.
    const OF_A_NEW_FILE: [Column; 4] = [Column::Student, Column::Exercise, Column::Points, Column::Note];

    fn title(self) -> &'static str {
        match self {
            Column::Student => "studente",
            Column::Exercise => "esercizio",
            Column::Points => "punti",
            Column::Note => "nota",
            Column::File => "file",
            Column::Fingerprint => "impronta",
        }
    }
}

/// A row under the header, as it is written.
#[derive(Clone, Debug)]
struct Entry {
    /// Its index among the file's rows.
    line: usize,
    student: String,
    exercise: String,
    decision: Option<Decision>,
    file: String,
    fingerprint: String,
}

/// A row's decision, once it is known what it is about.
struct Decided {
    subject: Subject,
    decision: Decision,
    /// Its index among the file's rows.
    line: usize,
}

#[derive(Clone, Debug)]
struct Line {
    /// The number that an editor shows beside it.
    number: usize,
    cells: Vec<String>,
}

#[derive(Default)]
pub struct Corrections {
    path: PathBuf,
    /// Empty if there is no file, and otherwise with a header among them.
    lines: Vec<Line>,
    /// The header's index among the lines.
    header: usize,
    entries: Vec<Entry>,
}

impl Ruling {
    pub fn parse(text: &str) -> Result<Ruling, String> {
        if folded(text.trim()) == ABSENT {
            return Ok(Ruling::Absent);
        }
        match text.trim().replace(',', ".").parse::<f64>() {
            // Adding zero turns a `-0` into 0.
            Ok(points) if points.is_finite() && points >= 0.0 => Ok(Ruling::Points(points + 0.0)),
            _ => Err(format!("`{text}` non è un numero di punti, né `{ABSENT}`")),
        }
    }

    /// As the file has it, with every decimal.
    pub fn written(self) -> String {
        match self {
            Ruling::Points(points) => points.to_string().replace('.', ","),
            Ruling::Absent => ABSENT.into(),
        }
    }

    pub fn shown(self) -> String {
        if let Ruling::Points(points) = self { number(points) } else { self.written() }
    }
}

impl Corrections {
    fn refuse(&self, line: usize, why: String) -> Diagnostic {
        Diagnostic::usage(self.about(line, &why))
    }

    fn about(&self, line: usize, remark: &str) -> String {
        format!("`{}`, riga {}: {remark}", self.path.display(), self.lines[line].number)
    }

    /// The rows that give a file its place, or leave it out. Those for other `exercises` are another sheet's.
    pub fn assignments(&self, exercises: &[String]) -> Vec<Assignment> {
        let assignment = |entry: &Entry| {
            let place = exercises.iter().position(|name| folded(name) == folded(&entry.exercise));
            let to = if entry.student.is_empty() { None } else { Some((entry.student.clone(), place?)) };
            Some(Assignment { file: entry.file.clone(), fingerprint: entry.fingerprint.clone(), to })
        };
        self.entries.iter().filter(|entry| !entry.file.is_empty()).filter_map(assignment).collect()
    }
}

/// Unless the file has something in it, gives it a row to fill in for all that awaits the teacher.
pub fn offer(folder: &Path, class: &Class, change: &mut Change) {
    let waiting = class.verdicts().filter(|(_, verdict)| verdict.awaits().is_some());
    let rows = waiting.map(|(graded, verdict)| vec![&*graded.student.id, &verdict.exercise, "", ""]);
    let header = Column::OF_A_NEW_FILE.map(Column::title).to_vec();
    let file = (FILE_NAME.into(), spreadsheet::quoted_csv([header].into_iter().chain(rows)));
    match folder.join(FILE_NAME).metadata() {
        Ok(present) if present.len() > 0 => {}
        Ok(_) => change.files.push(file),
        Err(_) => change.if_missing.push(file),
    }
}
