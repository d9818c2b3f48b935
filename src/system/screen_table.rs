//! A table within a terminal's width: the widest columns give way, and their cells take more rows.

use unicode_width::UnicodeWidthStr;

use crate::diagnostic::table::{Cell, lay_out};
use crate::diagnostic::text::{harmless, shortened, wrapped};

/// A longer cell is cut short.
const CELL_CHARS: usize = 120;
/// The blanks that `lay_out` puts between two columns.
const GAP: usize = 2;
/// Text in a narrower column is hard to read.
const READABLE_WIDTH: usize = 18;
const LEAST_WIDTH: usize = 5;

/// Whether no column would have to become too narrow.
pub fn fits(table: &[Vec<String>], width: usize) -> bool {
    total(&natural_widths(table), READABLE_WIDTH) <= width
}

/// The first row is the header. With a `width`, a column with nothing under its title is left out.
pub fn lines(mut table: Vec<Vec<String>>, width: Option<usize>) -> Vec<String> {
    for text in table.iter_mut().flatten() {
        *text = harmless(&shortened(&text.replace('\t', " "), CELL_CHARS));
    }
    let mut widest = usize::MAX;
    if let Some(width) = width.filter(|&width| total(&natural_widths(&table), usize::MAX) > width) {
        drop_empty_columns(&mut table);
        let widths = natural_widths(&table);
        widest = (LEAST_WIDTH..=width)
            .rev()
            .find(|&widest| total(&widths, widest) <= width)
            .unwrap_or(LEAST_WIDTH);
    }
    let mut rows = table.into_iter().map(|row| broken(&row, widest));
    let mut title_rows = rows.next().unwrap_or_default().into_iter();
    let header = title_rows.next();
    let further_titles = title_rows.len();
    let body: Vec<Vec<Cell>> = title_rows.chain(rows.flatten()).collect();
    let mut lines: Vec<String> = lay_out(header.as_deref(), &body).collect();
    // `lay_out` draws its rule under the first row of the titles, and it belongs under the last.
    lines[1..=1 + further_titles].rotate_left(1);
    lines
}

fn natural_widths(table: &[Vec<String>]) -> Vec<usize> {
    let width = |column: usize| table.iter().map(|row| row[column].width()).max().unwrap_or(0);
    (0..table.first().map_or(0, Vec::len)).map(width).collect()
}

fn total(widths: &[usize], widest: usize) -> usize {
    widths.iter().map(|&width| width.min(widest) + GAP).sum::<usize>().saturating_sub(GAP)
}

fn drop_empty_columns(table: &mut [Vec<String>]) {
    let widths = natural_widths(&table[1..]);
    for column in (0..widths.len()).rev().filter(|&column| widths[column] == 0) {
        for row in table.iter_mut() {
            row.remove(column);
        }
    }
}

/// One row as the rows that its tallest cell needs.
fn broken(row: &[String], widest: usize) -> Vec<Vec<Cell>> {
    let pieces =
        |text: &String| if text.width() > widest { wrapped(text, widest) } else { vec![text.clone()] };
    let cells: Vec<Vec<String>> = row.iter().map(pieces).collect();
    let cell = |pieces: &Vec<String>, line: usize| {
        let text = pieces.get(line).cloned().unwrap_or_default();
        Cell { is_number: text.parse::<i64>().is_ok(), text }
    };
    let height = cells.iter().map(Vec::len).max().unwrap_or(1);
    (0..height).map(|line| cells.iter().map(|pieces| cell(pieces, line)).collect()).collect()
}
