//! From the file, however it was saved, to its entries.

use std::path::Path;

use super::{Column, Corrections, Entry, FILE_NAME, Line};
use crate::diagnostic::limits::MIB;
use crate::diagnostic::text::folded;
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::table::{Row, cleaned, readings};
use crate::grade::verdict::{Decision, Ruling};
use crate::system::{files, spreadsheet};

/// Far more than any class's decisions, so that only a wrong file is refused.
const MAX_BYTES: usize = 64 * MIB;

fn place_of(column: Column, header: &[String]) -> Option<usize> {
    header.iter().position(|cell| folded(&cleaned(cell)) == column.title())
}

impl Corrections {
    pub fn read(folder: &Path) -> Result<Corrections> {
        let mut corrections = Corrections { path: folder.join(FILE_NAME), ..Corrections::default() };
        let Some(bytes) = files::read_if_present(&corrections.path, MAX_BYTES)? else {
            return Ok(corrections);
        };
        let refuse = |why: &str| Diagnostic::usage(format!("`{}` {why}", folder.join(FILE_NAME).display()));
        let tables = readings(&bytes).map_err(|why| why.diagnostic(refuse, "salvalo come CSV"))?;
        let is_header = |row: &Row| {
            [Column::Student, Column::Exercise, Column::Points]
                .iter()
                .all(|&column| place_of(column, &row.cells).is_some())
        };
        let Some((rows, header)) =
            tables.iter().find_map(|rows| Some((rows, rows.iter().position(is_header)?)))
        else {
            return if tables.iter().all(Vec::is_empty) {
                Ok(corrections)
            } else {
                Err(refuse("deve avere le colonne `studente`, `esercizio` e `punti`"))
            };
        };
        corrections.lines =
            rows.iter().map(|row| Line { number: row.number, cells: row.written.clone() }).collect();
        corrections.header = header;
        let runs_on = |row: &Row| row.has_open_quote || row.written.iter().any(|cell| holds_a_row(cell));
        if let Some(line) = rows.iter().position(runs_on) {
            let problem = corrections.refuse(line, "ci sono delle virgolette che non si chiudono".into());
            return Err(problem.help("toglile, o chiudile: così le righe successive finirebbero nella nota"));
        }
        corrections.read_entries()?;
        Ok(corrections)
    }

    pub(super) fn column(&self, column: Column) -> Option<usize> {
        place_of(column, &self.lines.get(self.header)?.cells)
    }

    pub(super) fn read_entries(&mut self) -> Result<()> {
        let columns = Column::ALL.map(|column| self.column(column));
        let points_column = self.column(Column::Points);
        let entry = |line: usize| {
            let cells = &self.lines[line].cells;
            let cell = |column: Option<usize>| {
                column
                    .and_then(|column| cells.get(column))
                    .map(|cell| cleaned(spreadsheet::unguarded(cell)))
                    .unwrap_or_default()
            };
            let [student, exercise, points, note, file, fingerprint] = columns.map(cell);
            let after_points = points_column.and_then(|column| cells.get(column + 1));
            let ruling = self.ruling(line, &points, after_points.map_or("", |cell| cell.trim()))?;
            let decision = ruling.map(|ruling| Decision { ruling, note });
            Ok(Entry { line, student, exercise, decision, file, fingerprint })
        };
        self.entries = (self.header + 1..self.lines.len()).map(entry).collect::<Result<_>>()?;
        Ok(())
    }

    fn ruling(&self, line: usize, points: &str, next: &str) -> Result<Option<Ruling>> {
        if points.is_empty() {
            return Ok(None);
        }
        // Between commas, `7,5` without quotes is a 7 and a 5.
        if points.parse::<u32>().is_ok() && next.parse::<u8>().is_ok() {
            let problem =
                self.refuse(line, format!("non capisco se i punti sono {points} o {points},{next}"));
            return Err(problem.help("scrivi i decimali con il punto"));
        }
        Ruling::parse(points).map(Some).map_err(|why| self.refuse(line, why))
    }
}

/// Whether a cell has swallowed a line that gives points. Once a spreadsheet has saved such a file
/// again its quotes are balanced, and only this shows what happened.
fn holds_a_row(cell: &str) -> bool {
    let is_row = |line: &str, delimiter: char| {
        let cells: Vec<&str> = line.split(delimiter).collect();
        let gives_points =
            |cell: &&str| !cell.starts_with(' ') && Ruling::parse(cell.trim_matches('"')).is_ok();
        cells.len() > 2 && cells[2..].iter().any(gives_points)
    };
    cell.lines().skip(1).any(|line| [';', ',', '\t'].into_iter().any(|delimiter| is_row(line, delimiter)))
}
