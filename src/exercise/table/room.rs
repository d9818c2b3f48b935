//! The limits on a table. A small file can describe a vast one, so they are checked before it is built.

use crate::diagnostic::limits::MIB;

pub const MAX_CELLS: usize = 1_000_000;
pub const MAX_TEXT_BYTES: usize = 64 * MIB;

pub struct TooLarge;

/// How much of the limits one file has used.
#[derive(Default)]
pub struct Room {
    cells: usize,
    text_bytes: usize,
}

impl Room {
    pub fn take_cells(&mut self, count: usize) -> Result<(), TooLarge> {
        self.cells = self.cells.saturating_add(count);
        if self.cells > MAX_CELLS { Err(TooLarge) } else { Ok(()) }
    }

    pub fn take_text(&mut self, bytes: usize) -> Result<(), TooLarge> {
        self.text_bytes = self.text_bytes.saturating_add(bytes);
        if self.text_bytes > MAX_TEXT_BYTES { Err(TooLarge) } else { Ok(()) }
    }
}
