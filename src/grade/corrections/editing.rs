//! Changes to the file. Each says what it expects to find, so that none overwrites a decision that its
//! author has not seen.

use super::{Basis, Column, Corrections, Entry, Line, Subject};
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::table::cleaned;
use crate::grade::verdict::{Decision, Ruling};
use crate::grade::{Class, Unassigned};
use crate::system::{files, spreadsheet};

/// The review page's field for the note has the same limit.
const MAX_NOTE_CHARS: usize = 2000;

#[derive(Clone, Debug)]
pub enum Edit {
    Mark {
        subject: Subject,
        before: Option<Decision>,
        after: Option<Decision>,
        /// For a decision that is being put back, and so was not taken on the work as it is now.
        basis: Option<Basis>,
    },
    File {
        file: Box<Unassigned>,
        before: Option<Placement>,
        after: Option<Placement>,
    },
}

/// What the teacher says of a file that had no place.
#[derive(Clone, Debug, PartialEq)]
pub enum Placement {
    Given { student: String, exercise: String },
    LeftOut,
}

impl Decision {
    /// With the note as it will be read back from the file.
    pub fn new(ruling: Ruling, note: &str) -> std::result::Result<Decision, String> {
        let note = cleaned(&note.replace(char::is_control, " "));
        if note.chars().count() > MAX_NOTE_CHARS {
            return Err(format!("una nota può avere al più {MAX_NOTE_CHARS} caratteri"));
        }
        // After whole points, a bare number would be read as their decimals.
        let note = if note.parse::<u8>().is_ok() { format!("({note})") } else { note };
        Ok(Decision { ruling, note })
    }
}

fn conflict(what: &str) -> Diagnostic {
    Diagnostic::usage(format!(
        "nel frattempo la decisione su {what} è cambiata, in un'altra scheda o in correzioni.csv"
    ))
    .help("guarda com'è adesso, e se vuoi decidi di nuovo")
}

impl Corrections {
    /// The decision that the file has on a subject.
    fn decision(&self, class: &Class, subject: &Subject) -> Option<&Decision> {
        self.entries_on(class, subject).rev().find_map(|entry| entry.decision.as_ref())
    }

    pub fn placement(&self, file: &Unassigned) -> Option<Placement> {
        self.entry_on(file).map(Entry::placement)
    }

    fn entry_on(&self, file: &Unassigned) -> Option<&Entry> {
        self.entries
            .iter()
            .rfind(|entry| entry.file == cleaned(&file.file) && entry.fingerprint == file.fingerprint)
    }

    /// Each note that has been used, with its exercise.
    pub fn notes(&self) -> impl Iterator<Item = (&str, &Decision)> {
        let decided =
            self.entries.iter().filter_map(|entry| Some((&*entry.exercise, entry.decision.as_ref()?)));
        decided.filter(|(_, decision)| !decision.note.is_empty() && decision.ruling != Ruling::Absent)
    }

    fn entries_on(&self, class: &Class, subject: &Subject) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.subject(class).is_ok_and(|own| own == *subject))
    }

    /// Changes the rows in memory.
    pub fn edit(&mut self, class: &Class, edits: &[Edit]) -> Result<()> {
        if self.lines.is_empty() {
            let cells = Column::OF_A_NEW_FILE.map(|column| column.title().to_owned()).to_vec();
            self.lines.push(Line { number: 1, cells });
        }
        for edit in edits {
            match edit {
                Edit::Mark { subject, before, after, .. } => {
                    self.mark(class, subject, before.as_ref(), after.as_ref())?
                }
                Edit::File { file, before, after } => self.settle(file, before.as_ref(), after.as_ref())?,
            }
            self.read_entries()?;
        }
        Ok(())
    }

    fn mark(
        &mut self,
        class: &Class,
        subject: &Subject,
        before: Option<&Decision>,
        after: Option<&Decision>,
    ) -> Result<()> {
        let present = self.decision(class, subject);
        if present != before && present != after {
            return Err(conflict(&format!("`{}`", class.name_of(&subject.student))));
        }
        if let Some(decision) = after {
            subject.check(decision.ruling, class).map_err(Diagnostic::usage)?;
        }
        // A row that only gives a file its place gets no points, so that the teacher finds them in one row.
        let is_for_points = |entry: &&Entry| entry.file.is_empty() || entry.decision.is_some();
        let mut lines_on_it: Vec<usize> =
            self.entries_on(class, subject).filter(is_for_points).map(|entry| entry.line).collect();
        if lines_on_it.is_empty() && after.is_some() {
            let item = subject.item.as_deref().unwrap_or_default();
            lines_on_it.push(self.add_line(&[(Column::Student, &subject.student), (Column::Exercise, item)]));
        }
        let points = after.map(|decision| decision.ruling.written()).unwrap_or_default();
        for line in lines_on_it {
            self.set(line, Column::Points, &points);
            self.set(line, Column::Note, after.map_or("", |decision| &decision.note));
        }
        Ok(())
    }

    fn settle(
        &mut self,
        file: &Unassigned,
        before: Option<&Placement>,
        after: Option<&Placement>,
    ) -> Result<()> {
        let entry = self.entry_on(file).cloned();
        let present = entry.as_ref().map(Entry::placement);
        if present.as_ref() != before && present.as_ref() != after {
            return Err(conflict(&format!("`{}`", file.file)));
        }
        // Points that were written on the same row stay.
        if let Some(Entry { line, .. }) = entry {
            self.set(line, Column::File, "");
            self.set(line, Column::Fingerprint, "");
        }
        let (student, exercise) = match after {
            None => return Ok(()),
            Some(Placement::LeftOut) => ("", ""),
            Some(Placement::Given { student, exercise }) => (student.as_str(), exercise.as_str()),
        };
        self.add_line(&[
            (Column::Student, student),
            (Column::Exercise, exercise),
            (Column::File, &file.file),
            (Column::Fingerprint, &file.fingerprint),
        ]);
        Ok(())
    }

    fn add_line(&mut self, cells: &[(Column, &str)]) -> usize {
        let number = self.lines.last().map_or(0, |line| line.number) + 1;
        self.lines.push(Line { number, cells: Vec::new() });
        let line = self.lines.len() - 1;
        for &(column, text) in cells {
            self.set(line, column, text);
        }
        line
    }

    fn set(&mut self, line: usize, column: Column, text: &str) {
        let index = self.column(column).unwrap_or_else(|| {
            // A new column goes past the end of every row, since one may have cells under no title.
            let width = self.lines.iter().map(|line| line.cells.len()).max().unwrap_or(0);
            let header = &mut self.lines[self.header].cells;
            header.resize(width, String::new());
            header.push(column.title().into());
            width
        });
        let width = self.lines[self.header].cells.len();
        let cells = &mut self.lines[line].cells;
        cells.resize(cells.len().max(width), String::new());
        cells[index] = text.into();
    }

    pub fn save(&self) -> Result<()> {
        files::write_durably(&self.path, &spreadsheet::quoted_csv(self.lines.iter().map(|line| &line.cells)))
    }
}

impl Entry {
    fn placement(&self) -> Placement {
        if self.student.is_empty() {
            Placement::LeftOut
        } else {
            Placement::Given { student: self.student.clone(), exercise: self.exercise.clone() }
        }
    }
}
