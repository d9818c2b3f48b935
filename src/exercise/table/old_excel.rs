//! Measures an xls before calamine, which copies a shared text or formula into every cell that has it,
//! and panics on a table of texts that is cut short.

use std::io::{Cursor, Read};

use super::Unreadable;
use super::room::Room;

/// The kinds of record, as Microsoft's [MS-XLS] numbers them.
const CONTINUATION: u16 = 0x003C;
const SHARED_TEXTS: u16 = 0x00FC;
const CELL_WITH_SHARED_TEXT: u16 = 0x00FD;
const ARRAY_FORMULA: u16 = 0x0221;
const SHARED_FORMULA: u16 = 0x04BC;

/// The flags of a shared text.
const HAS_WIDE_CHARACTERS: u8 = 0x01;
const HAS_PHONETICS: u8 = 0x04;
const HAS_FORMATS: u8 = 0x08;

/// Other faults are left for calamine to find.
pub fn check_size(file: &[u8]) -> Result<(), Unreadable> {
    let stream = workbook_stream(file).unwrap_or_default();
    let (mut room, mut lengths) = (Room::default(), Vec::new());
    let mut records = Records(&stream);
    while let Some((kind, body)) = records.next() {
        let copied_bytes = match kind {
            SHARED_TEXTS => {
                let table = TextTable { piece: body, following: records.clone() };
                lengths = table.lengths().ok_or_else(Unreadable::damaged_workbook)?;
                None
            }
            CELL_WITH_SHARED_TEXT => text_number(body).and_then(|number| lengths.get(number).copied()),
            SHARED_FORMULA | ARRAY_FORMULA => area(body).map(|cells| cells.saturating_mul(body.len())),
            _ => None,
        };
        room.take_text(copied_bytes.unwrap_or(0))?;
    }
    Ok(())
}

fn workbook_stream(file: &[u8]) -> Option<Vec<u8>> {
    let mut container = cfb::CompoundFile::open(Cursor::new(file)).ok()?;
    let stream = container.open_stream("Workbook").or_else(|_| container.open_stream("Book")).ok()?;
    let mut bytes = Vec::new();
    // Of a stream that breaks off, calamine may still read the start.
    let _ = stream.take(file.len() as u64).read_to_end(&mut bytes);
    Some(bytes)
}

/// It follows the cell's row, column and style.
fn text_number(cell: &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(take(&mut cell.get(6..)?)?) as usize)
}

/// How many cells a formula is shared by.
fn area(mut formula: &[u8]) -> Option<usize> {
    let (top, bottom) = (u16::from_le_bytes(take(&mut formula)?), u16::from_le_bytes(take(&mut formula)?));
    let [left, right] = take(&mut formula)?;
    Some((usize::from(bottom.checked_sub(top)?) + 1) * (usize::from(right.checked_sub(left)?) + 1))
}

fn take<const COUNT: usize>(bytes: &mut &[u8]) -> Option<[u8; COUNT]> {
    bytes.split_off(..COUNT)?.try_into().ok()
}

/// Gives the kind and the body of each record.
#[derive(Clone)]
struct Records<'a>(&'a [u8]);

impl<'a> Iterator for Records<'a> {
    type Item = (u16, &'a [u8]);

    fn next(&mut self) -> Option<Self::Item> {
        let (kind, length) = (u16::from_le_bytes(take(&mut self.0)?), u16::from_le_bytes(take(&mut self.0)?));
        Some((kind, self.0.split_off(..usize::from(length))?))
    }
}

/// The shared texts, which run on from their own record through its continuations. A method gives `None`
/// if they end too soon.
struct TextTable<'a> {
    piece: &'a [u8],
    following: Records<'a>,
}

impl TextTable<'_> {
    /// In characters.
    fn lengths(mut self) -> Option<Vec<usize>> {
        let _counts: [u8; 8] = take(&mut self.piece)?;
        let mut lengths = Vec::new();
        while !self.piece.is_empty() || self.next_piece().is_some() {
            lengths.push(if self.piece.is_empty() { 0 } else { self.pass_text()? });
        }
        Some(lengths)
    }

    fn next_piece(&mut self) -> Option<()> {
        (_, self.piece) = self.following.next().filter(|&(kind, _)| kind == CONTINUATION)?;
        Some(())
    }

    /// Gives its length.
    fn pass_text(&mut self) -> Option<usize> {
        let length = usize::from(u16::from_le_bytes(take(&mut self.piece)?));
        let [flags] = take(&mut self.piece)?;
        let formats = if flags & HAS_FORMATS == 0 { 0 } else { u16::from_le_bytes(take(&mut self.piece)?) };
        let phonetics =
            if flags & HAS_PHONETICS == 0 { 0 } else { u32::from_le_bytes(take(&mut self.piece)?) };
        self.pass_characters(length, flags)?;
        self.pass_bytes(4 * usize::from(formats))?;
        self.pass_bytes(phonetics as usize)?;
        Some(length)
    }

    /// Where the characters run on into another piece, that says again how wide they are.
    fn pass_characters(&mut self, mut count: usize, mut flags: u8) -> Option<()> {
        loop {
            let width = if flags & HAS_WIDE_CHARACTERS == 0 { 1 } else { 2 };
            if self.piece.split_off(..count * width).is_some() {
                return Some(());
            }
            count -= self.piece.len() / width;
            self.next_piece()?;
            [flags] = take(&mut self.piece)?;
        }
    }

    fn pass_bytes(&mut self, mut count: usize) -> Option<()> {
        while self.piece.split_off(..count).is_none() {
            count -= self.piece.len();
            self.next_piece()?;
        }
        Some(())
    }
}
