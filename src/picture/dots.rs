//! A drawing in Braille characters, whose eight dots each make any terminal a small screen.

use unicode_width::UnicodeWidthChar;

use super::raster::{Raster, View};
use super::{Colour, Drawing, Style};
use crate::diagnostic::text::harmless_char;

/// The bit of each dot of a character, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// The Braille character with no dots, to which their bits are added.
const NO_DOTS: u32 = 0x2800;
const BLANK: Cell = Cell { character: ' ', ink: Colour::BLACK };
/// Dots for one step. A square of 100 steps takes 13 rows, and a smaller one looks smaller.
const LARGEST_SCALE: f64 = 0.5;

#[derive(Clone, Copy)]
struct Cell {
    character: char,
    ink: Colour,
}

impl Drawing {
    /// Lines that fit so many columns and rows. Black is the terminal's own ink, and white its paper.
    pub(crate) fn in_dots(&self, columns: usize, rows: usize, has_colours: bool) -> String {
        let (bounds, across, down) = (self.inked_bounds(), 2 * columns.max(1), 4 * rows.max(1));
        let scale = ((across - 1) as f64 / bounds.width())
            .min((down - 1) as f64 / bounds.height())
            .min(LARGEST_SCALE);
        let dots = |steps: f64| (steps * scale).round() as usize + 1;
        let (width, height) = (dots(bounds.width()), dots(bounds.height()));
        let view = View { top_left: [bounds.left, bounds.top], scale, width, height, marks_labels: false };
        let raster = Raster::of(&self.shapes, view);
        let row = |row| (0..width.div_ceil(2)).map(|column| cell(&raster, column, row)).collect();
        let mut cells: Vec<Vec<Cell>> = (0..height.div_ceil(4)).map(row).collect();
        for (text, label) in self.labels() {
            let [x, y] = view.place(label.points[0]);
            let row = (y as usize / 4).min(cells.len() - 1);
            write_label(&mut cells[row], text, label.colour, x as usize / 2, columns);
        }
        cells.iter().map(|row| line(row, has_colours) + "\n").collect()
    }
}

/// Centres the text on a column, as far as a row of so many `columns` allows.
fn write_label(row: &mut Vec<Cell>, text: &str, ink: Colour, centre: usize, columns: usize) {
    let letters: Vec<Cell> =
        text.chars().take(columns).map(|letter| Cell { character: narrow(letter), ink }).collect();
    let start = centre.saturating_sub(letters.len() / 2).min(columns - letters.len());
    let end = start + letters.len();
    row.resize(row.len().max(end), BLANK);
    row[start..end].copy_from_slice(&letters);
}

/// A letter of any other width would push the rest of its row aside.
fn narrow(letter: char) -> char {
    Some(harmless_char(letter))
        .filter(|letter| !letter.is_control() && letter.width() == Some(1))
        .unwrap_or('?')
}

/// A character has one colour, which is that of most of its dots.
fn cell(raster: &Raster, column: usize, row: usize) -> Cell {
    let (mut bits, mut inks) = (0, Vec::new());
    for (down, pair) in DOTS.iter().enumerate() {
        for (across, bit) in pair.iter().enumerate() {
            let colour = raster.at(2 * column + across, 4 * row + down);
            if colour != Colour::WHITE {
                bits |= bit;
                inks.push(colour);
            }
        }
    }
    let commonest = inks.iter().max_by_key(|&ink| inks.iter().filter(|&other| other == ink).count());
    commonest.zip(char::from_u32(NO_DOTS + bits)).map_or(BLANK, |(&ink, character)| Cell { character, ink })
}

fn line(cells: &[Cell], has_colours: bool) -> String {
    let painted = |run: &[Cell]| {
        let (text, ink) = (run.iter().map(|cell| cell.character).collect::<String>(), run[0].ink);
        let is_plain = !has_colours || [Colour::BLACK, Colour::WHITE].contains(&ink);
        if is_plain { text } else { Style::in_ink(ink).applied(&text) }
    };
    cells.chunk_by(|a, b| a.ink == b.ink).map(painted).collect::<String>().trim_end().into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::{Kind, Shape};

    #[test]
    fn a_single_straight_line_shows() {
        for (end, characters) in [([20.0, 0.0], 6), ([0.0, 20.0], 3)] {
            let mut drawing = Drawing::default();
            let points = vec![[0.0, 0.0], end];
            drawing.add(Shape { kind: Kind::Line, points, colour: Colour::BLACK, size: 2.0 }).unwrap();
            let dots = drawing.in_dots(40, 10, false);
            assert_eq!(dots.chars().filter(|c| !c.is_whitespace()).count(), characters, "{dots}");
        }
    }
}
