//! Rows of text in aligned columns.
//!
//! The table is laid out here rather than by a crate, because its bytes are a script's output and
//! must not change with a dependency.

use super::text::visible_width;

/// What separates two columns.
const GAP: &str = "  ";

pub struct Cell {
    pub text: String,
    pub is_number: bool,
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Cell {
        Cell { text: text.into(), is_number: false }
    }
}

#[derive(Clone)]
struct Column {
    width: usize,
    is_numeric: bool,
}

/// The lines of a table. A column of numbers is aligned right, with its title.
pub fn lay_out<'a>(header: Option<&'a [Cell]>, rows: &'a [Vec<Cell>]) -> impl Iterator<Item = String> + 'a {
    let columns = columns(header, rows);
    let rules: Vec<String> = columns.iter().map(|column| "─".repeat(column.width)).collect();
    let heading = header.map(|header| [line(header, &columns), rules.join(GAP)]);
    heading.into_iter().flatten().chain(rows.iter().map(move |row| line(row, &columns)))
}

fn columns(header: Option<&[Cell]>, rows: &[Vec<Cell>]) -> Vec<Column> {
    let count = all_rows(header, rows).map(<[Cell]>::len).max().unwrap_or(0);
    let mut columns = vec![Column { width: 0, is_numeric: !rows.is_empty() }; count];
    for row in all_rows(header, rows) {
        for (column, cell) in columns.iter_mut().zip(row) {
            column.width = column.width.max(visible_width(&cell.text));
        }
    }
    for row in rows {
        for (column, cell) in columns.iter_mut().zip(row) {
            column.is_numeric &= cell.is_number || cell.text.is_empty();
        }
    }
    columns
}

pub fn all_rows<'a>(header: Option<&'a [Cell]>, rows: &'a [Vec<Cell>]) -> impl Iterator<Item = &'a [Cell]> {
    header.into_iter().chain(rows.iter().map(Vec::as_slice))
}

fn line(row: &[Cell], columns: &[Column]) -> String {
    let mut line = String::new();
    for (cell, column) in row.iter().zip(columns) {
        let (text, padding) = (cell.text.as_str(), " ".repeat(column.width - visible_width(&cell.text)));
        let is_aligned_right = cell.is_number || column.is_numeric;
        line.extend(if is_aligned_right { [&padding, text, GAP] } else { [text, &padding, GAP] });
    }
    line.trim_end().to_owned()
}
