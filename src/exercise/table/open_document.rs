//! Measures an ods before calamine, which builds every repeated cell and has no limit to set, opens it.

use std::io::{BufReader, Read};

use quick_xml::events::{BytesStart, Event};

use super::room::{Room, TooLarge};

/// The rows and columns that a sheet has so far, and those up to its last filled cell.
#[derive(Default)]
struct Extent {
    rows: usize,
    columns: usize,
    filled_rows: usize,
    filled_columns: usize,
}

impl Extent {
    fn area(&self) -> usize {
        self.filled_rows.saturating_mul(self.filled_columns)
    }

    /// Counts the last cell as filled, and gives how many cells that adds to the area.
    fn fill(&mut self) -> usize {
        let before = self.area();
        (self.filled_rows, self.filled_columns) = (self.rows, self.filled_columns.max(self.columns));
        self.area() - before
    }
}

/// `content` is the file's `content.xml`. Faults in it are left for calamine to find.
pub fn check_size(content: impl Read) -> Result<(), TooLarge> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    // As lenient as calamine, so as not to stop before it does.
    reader.config_mut().check_end_names = false;
    reader.config_mut().expand_empty_elements = true;

    let (mut room, mut sheet, mut buffer) = (Room::default(), Extent::default(), Vec::new());
    let (mut row_copies, mut cell_copies) = (1, 1_usize);
    loop {
        buffer.clear();
        let text_bytes = match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(tag)) => match tag.name().as_ref() {
                "table:table" => {
                    sheet = Extent::default();
                    0
                }
                "table:table-row" => {
                    row_copies = count(&tag, "table:number-rows-repeated");
                    (sheet.rows, sheet.columns) = (sheet.rows.saturating_add(row_copies), 0);
                    0
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let copies = count(&tag, "table:number-columns-repeated");
                    cell_copies = copies.saturating_mul(row_copies);
                    sheet.columns = sheet.columns.saturating_add(copies);
                    let bytes = value_bytes(&tag);
                    if bytes.is_some() {
                        room.take_cells(sheet.fill())?;
                    }
                    bytes.unwrap_or(0)
                }
                "text:s" => count(&tag, "text:c"),
                _ => 0,
            },
            Ok(Event::End(tag)) if tag.name().as_ref().ends_with("table-cell") => {
                cell_copies = 1;
                0
            }
            Ok(Event::Text(text)) => text.len(),
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => 0,
        };
        room.take_text(text_bytes.saturating_mul(cell_copies))?;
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
