//! `correzioni.csv`: the marks that the teacher gives. It is made once, and after that only read.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Class;
use super::submissions::names::students_called;
use crate::diagnostic::italian::folded;
use crate::diagnostic::limits::MIB;
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::Sheet;
use crate::exercise::class_list::Student;
use crate::exercise::table::{Row, readings};
use crate::publish::number;
use crate::system::{files, spreadsheet};

pub const FILE_NAME: &str = "correzioni.csv";
const COLUMNS: [&str; 4] = ["studente", "esercizio", "punti", "nota"];

struct Correction {
    row: usize,
    student: String,
    exercise: String,
    points: f64,
    note: String,
}

#[derive(Default)]
pub struct Corrections {
    path: PathBuf,
    entries: Vec<Correction>,
}

impl Corrections {
    /// `is_whole_class` is false when only some students are being graded, and rows may name others.
    pub fn read(
        folder: &Path,
        sheet: &Sheet,
        students: &[&Student],
        is_whole_class: bool,
    ) -> Result<Corrections> {
        let mut corrections = Corrections { path: folder.join(FILE_NAME), entries: Vec::new() };
        let bytes = match files::read(&corrections.path, 64 * MIB) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(corrections),
            bytes => bytes.map_err(|cause| files::cannot("leggere", &corrections.path, &cause))?,
        };
        let refuse = |why: &str| Diagnostic::usage(format!("`{}` {why}", corrections.path.display()));
        let tables = readings(&bytes).map_err(|why| refuse(&why))?;
        let columns =
            |row: &Row| COLUMNS.map(|title| row.cells.iter().position(|cell| folded(cell) == title));
        let table = tables.iter().find_map(|rows| {
            let header = rows.iter().position(|row| columns(row)[..3].iter().all(Option::is_some))?;
            Some((&rows[header], &rows[header + 1..]))
        });
        let Some((header, rows)) = table else {
            return if tables.iter().all(Vec::is_empty) {
                Ok(corrections)
            } else {
                Err(refuse("deve avere le colonne `studente`, `esercizio` e `punti`"))
            };
        };
        for row in rows {
            let [student, exercise, points, note] =
                columns(header).map(|column| column.map_or("", |it| row.cell(it)));
            let refuse = |why: String| corrections.refuse(row.number, why);
            if points.is_empty() {
                continue;
            }
            // Between commas, `7,5` without quotes is a 7 and a 5.
            let next = columns(header)[2].map_or("", |column| row.cell(column + 1));
            if !points.contains([',', '.']) && next.parse::<u8>().is_ok() {
                return Err(refuse(format!("non capisco se i punti sono {points} o {points},{next}"))
                    .help("scrivi i decimali con il punto"));
            }
            let points = points
                .replace(',', ".")
                .parse()
                .ok()
                .filter(|it: &f64| it.is_finite() && *it >= 0.0)
                .ok_or_else(|| refuse(format!("`{points}` non è un numero di punti")))?;
            let exercise = sheet
                .exercises
                .iter()
                .find(|known| folded(known) == folded(exercise))
                .ok_or_else(|| refuse(format!("non c'è un esercizio `{exercise}`")))?;
            let student = match meant(student, students)[..] {
                [student] => student.id.clone(),
                [] if !is_whole_class => continue,
                [] => return Err(refuse(format!("tra le consegne non c'è uno studente `{student}`"))),
                _ => return Err(refuse(format!("`{student}` può essere più di uno studente"))),
            };
            let is_at_odds =
                |it: &&Correction| it.student == student && it.exercise == *exercise && it.points != points;
            if let Some(earlier) = corrections.entries.iter().find(is_at_odds) {
                return Err(refuse(format!("la riga {} dà altri punti allo stesso esercizio", earlier.row)));
            }
            corrections.entries.push(Correction {
                row: row.number,
                student,
                exercise: exercise.clone(),
                points,
                note: note.into(),
            });
        }
        Ok(corrections)
    }

    fn refuse(&self, row: usize, why: String) -> Diagnostic {
        Diagnostic::usage(format!("`{}`, riga {row}: {why}", self.path.display()))
    }

    pub fn apply(&self, class: &mut Class) -> Result<()> {
        for entry in &self.entries {
            let verdicts = class
                .students
                .iter_mut()
                .filter(|it| it.student.id == entry.student)
                .flat_map(|it| &mut it.verdicts);
            for verdict in verdicts.filter(|verdict| verdict.exercise == entry.exercise) {
                if entry.points > verdict.max_points {
                    let why = format!(
                        "`{}` vale al più {}, non {}",
                        entry.exercise,
                        number(verdict.max_points),
                        number(entry.points)
                    );
                    return Err(self.refuse(entry.row, why));
                }
                (verdict.points, verdict.correction) = (Some(entry.points), Some(entry.note.clone()));
            }
        }
        Ok(())
    }
}

/// A spreadsheet drops an id's leading zeros, and may keep the mark that made a cell a text.
fn meant<'a>(written: &str, students: &[&'a Student]) -> Vec<&'a Student> {
    let found = students_called(written.trim_start_matches('\''), students.iter().copied());
    let is_same_number =
        |student: &&Student| written.parse::<u128>().is_ok_and(|it| student.id.parse() == Ok(it));
    if found.is_empty() { students.iter().copied().filter(is_same_number).collect() } else { found }
}

/// Unless the file exists, writes it with a row to fill in for all that awaits the teacher.
pub fn offer(folder: &Path, class: &Class) -> Result<()> {
    let waiting = class.verdicts().filter(|(_, verdict)| verdict.awaits().is_some());
    let rows = waiting.map(|(graded, verdict)| [&*graded.student.id, &verdict.exercise, "", ""]);
    let (path, contents) = (folder.join(FILE_NAME), spreadsheet::csv([COLUMNS].into_iter().chain(rows)));
    match std::fs::File::create_new(&path).and_then(|mut file| file.write_all(&contents)) {
        Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => {
            Err(files::cannot("scrivere", &path, &cause))
        }
        _ => Ok(()),
    }
}
