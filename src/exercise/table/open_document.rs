//! Measures an ods before calamine, which builds every repeated cell and has no limit to set, opens it.

use std::io::{BufReader, Read};

use quick_xml::events::{BytesStart, Event};

use super::room::{Room, TooLarge};

#[derive(Default)]
struct Measure {
    room: Room,
    /// How far the current sheet and its current row have come.
    rows: usize,
    columns: usize,
    /// The rectangle from the sheet's corner that holds its filled cells.
    filled_rows: usize,
    filled_columns: usize,
    /// How many times the current row and the current cell stand in the sheet.
    row_copies: usize,
    cell_copies: usize,
    /// The run of blanks that the row ends with so far. calamine builds it only if a cell follows.
    last_blanks: usize,
}

impl Measure {
    fn start(&mut self, tag: &BytesStart) -> Result<(), TooLarge> {
        match tag.name().as_ref() {
            "table:table" => (self.rows, self.filled_rows, self.filled_columns) = (0, 0, 0),
            "table:table-row" => {
                self.row_copies = count(tag, "table:number-rows-repeated");
                self.rows = self.rows.saturating_add(self.row_copies);
                (self.columns, self.last_blanks) = (0, 0);
            }
            "table:table-cell" | "table:covered-table-cell" => self.cell(tag)?,
            "text:s" => self.text(count(tag, "text:c"))?,
            _ => {}
        }
        Ok(())
    }

    fn cell(&mut self, tag: &BytesStart) -> Result<(), TooLarge> {
        let copies = count(tag, "table:number-columns-repeated");
        self.cell_copies = copies.saturating_mul(self.row_copies);
        self.columns = self.columns.saturating_add(copies);
        self.room.take_cells(std::mem::take(&mut self.last_blanks))?;
        let Some(bytes) = value_bytes(tag) else {
            (self.last_blanks, self.cell_copies) = (copies, 0);
            return Ok(());
        };
        let area_before = self.area();
        (self.filled_rows, self.filled_columns) = (self.rows, self.filled_columns.max(self.columns));
        self.room.take_cells(self.area() - area_before)?;
        self.text(bytes)
    }

    fn area(&self) -> usize {
        self.filled_rows.saturating_mul(self.filled_columns)
    }

    fn text(&mut self, bytes: usize) -> Result<(), TooLarge> {
        self.room.take_text(bytes.saturating_mul(self.cell_copies))
    }
}

/// `content` is the file's `content.xml`. Faults in it are left for calamine to find.
pub fn check_size(content: impl Read) -> Result<(), TooLarge> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    // As lenient as calamine, so as not to stop before it does.
    reader.config_mut().check_end_names = false;
    reader.config_mut().expand_empty_elements = true;

    let (mut measure, mut buffer) = (Measure::default(), Vec::new());
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(tag)) => measure.start(&tag)?,
            Ok(Event::End(tag)) if tag.name().as_ref().ends_with("table-cell") => measure.cell_copies = 0,
            Ok(Event::Text(text)) => measure.text(text.len())?,
            Ok(Event::GeneralRef(entity)) => measure.text(entity.len())?,
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
    }
}

fn count(tag: &BytesStart, name: &str) -> usize {
    let attribute = tag.try_get_attribute(name).ok().flatten();
    attribute.and_then(|attribute| attribute.value.parse().ok()).unwrap_or(1)
}

/// The length of the value and the formula in a cell's tag; `None` for an empty cell.
fn value_bytes(cell: &BytesStart) -> Option<usize> {
    let is_value = |name: &str| name.starts_with("office:") || name == "table:formula";
    let values = cell.attributes().flatten().filter(|attribute| is_value(attribute.key.as_ref()));
    values.map(|attribute| attribute.value.len()).reduce(|sum, length| sum + length)
}
