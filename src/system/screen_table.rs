//! A table within a terminal's width: the widest columns give way, and their cells take more rows.
//! Where even that leaves no room, each row becomes a short paragraph.

use unicode_width::UnicodeWidthStr;

use crate::diagnostic::table::{Cell, lay_out};
use crate::diagnostic::text::{harmless, shortened, wrapped};

/// A longer cell is cut short.
const CELL_CHARS: usize = 120;
/// The blanks that `lay_out` puts between two columns.
const GAP: usize = 2;
/// Text in a narrower column is hard to read.
const READABLE_WIDTH: usize = 18;
/// In a narrower one most words are cut.
const LEAST_WIDTH: usize = 10;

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
        match (LEAST_WIDTH..=width).rev().find(|&widest| total(&widths, widest) <= width) {
            Some(fitting) => widest = fitting,
            None => return table[1..].iter().flat_map(|row| paragraph(&table[0], row, width)).collect(),
        }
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
        Cell { is_number: is_number(&text), text }
    };
    let height = cells.iter().map(Vec::len).max().unwrap_or(1);
    (0..height).map(|line| cells.iter().map(|pieces| cell(pieces, line)).collect()).collect()
}

/// The row's leading numbers on one line, and under it each other cell after its title.
fn paragraph(titles: &[String], row: &[String], width: usize) -> Vec<String> {
    let cells: Vec<(&String, &String)> =
        titles.iter().zip(row).filter(|(_, text)| !text.is_empty()).collect();
    let (numbers, others) = cells.split_at(cells.iter().take_while(|(_, text)| is_number(text)).count());
    let heading: Vec<String> = numbers.iter().map(|(title, number)| format!("{title} {number}")).collect();
    let details = others
        .iter()
        .flat_map(|(title, text)| wrapped(&format!("{title}: {text}"), width.saturating_sub(GAP)));
    wrapped(&heading.join(", "), width)
        .into_iter()
        .chain(details.map(|line| " ".repeat(GAP) + &line))
        .collect()
}

fn is_number(text: &str) -> bool {
    text.parse::<i64>().is_ok()
}
