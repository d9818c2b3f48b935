//! The limits on a table, since a small file can describe a vast one.

use std::fmt;

use crate::diagnostic::italian::grouped;
use crate::diagnostic::limits::MIB;

const MAX_ROWS: usize = 200_000;
/// Blanks count, so this has room for a stray cell at the bottom of a sheet.
pub const MAX_CELLS: usize = 10_000_000;
const MAX_TEXT_BYTES: usize = 64 * MIB;
/// Whole columns of formatted, empty cells take hundreds of MiB of XML.
pub const MAX_UNPACKED_BYTES: usize = 1024 * MIB;

pub enum TooLarge {
    Rows,
    Cells,
    Text,
    Unpacked,
}

impl fmt::Display for TooLarge {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            TooLarge::Rows => write!(out, "ha più di {} righe", grouped(MAX_ROWS)),
            TooLarge::Cells => write!(
                out,
                "ha più di {} milioni di celle, contando quelle vuote fra le altre e i fogli nascosti",
                MAX_CELLS / 1_000_000
            ),
            TooLarge::Text => write!(out, "ha più di {} MiB di testo", MAX_TEXT_BYTES / MIB),
            TooLarge::Unpacked => {
                write!(
                    out,
                    "è rovinato, o una volta decompresso supera i {} MiB",
                    grouped(MAX_UNPACKED_BYTES / MIB)
                )
            }
        }
    }
}

/// How much of the limits one file has used.
#[derive(Default)]
pub struct Room {
    rows: usize,
    cells: usize,
    text_bytes: usize,
}

impl Room {
    pub fn take_row(&mut self, cells: usize) -> Result<(), TooLarge> {
        self.rows += 1;
        if self.rows > MAX_ROWS { Err(TooLarge::Rows) } else { self.take_cells(cells) }
    }

    pub fn take_cells(&mut self, count: usize) -> Result<(), TooLarge> {
        self.cells = self.cells.saturating_add(count);
        if self.cells > MAX_CELLS { Err(TooLarge::Cells) } else { Ok(()) }
    }

    pub fn take_text(&mut self, bytes: usize) -> Result<(), TooLarge> {
        self.text_bytes = self.text_bytes.saturating_add(bytes);
        if self.text_bytes > MAX_TEXT_BYTES { Err(TooLarge::Text) } else { Ok(()) }
    }
}
