//! A spreadsheet or a delimited text, as rows of trimmed cells.

use std::io::Cursor;

use calamine::{DataRef, Reader, Xlsx};

use crate::source::{decode, normalize};

/// Cells further right than this are not read.
const MAX_COLUMNS: u32 = 1000;

pub struct Row {
    /// As an editor or a spreadsheet numbers it.
    pub number: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// The ways to read the file, without empty or ruled rows: each sheet of a workbook, or a text with each
/// delimiter. An error says what the file is instead.
pub fn readings(bytes: &[u8]) -> Result<Vec<Vec<Row>>, String> {
    let mut tables = match Xlsx::new(Cursor::new(bytes)) {
        Ok(workbook) => sheets(workbook).map_err(|_| "è un foglio di Excel rovinato".to_owned())?,
        Err(_) => {
            let text = decode(bytes).map_err(|kind| kind.to_string())?;
            [b';', b'\t', b',', b'|'].map(|delimiter| delimited(&text, delimiter)).into()
        }
    };
    tables
        .iter_mut()
        .for_each(|rows| rows.retain(|row| row.filled().any(|cell| cell.contains(char::is_alphanumeric))));
    Ok(tables)
}

/// One space for any run of blanks, and none of the marks with which spreadsheets force a text.
fn cleaned(cell: &str) -> String {
    let cell = normalize(cell).replace(['\u{200B}', '\u{FEFF}', '\u{200E}', '\u{200F}'], "");
    let cell = cell.split_whitespace().collect::<Vec<_>>().join(" ");
    let unquoted =
        cell.strip_prefix('=').unwrap_or(&cell).strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let forced = cell.strip_prefix('\'').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    unquoted.filter(|inner| !inner.contains('"')).or(forced).unwrap_or(&cell).trim().into()
}

fn delimited(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| {
        // A record's position is before the empty lines that lead up to it.
        let (line, start) =
            record.position().map_or((0, 0), |position| (position.line() as usize, position.byte() as usize));
        let skipped = text[start..].bytes().take_while(|&byte| byte == b'\n').count();
        Row { number: line + skipped, cells: record.iter().map(cleaned).collect() }
    };
    reader.records().flatten().map(row).filter(|row| !row.cell(0).starts_with("sep=")).collect()
}

fn sheets(mut workbook: Xlsx<Cursor<&[u8]>>) -> Result<Vec<Vec<Row>>, calamine::XlsxError> {
    let is_shown = |sheet: &&calamine::Sheet| {
        sheet.visible == calamine::SheetVisible::Visible && sheet.typ == calamine::SheetType::WorkSheet
    };
    let names: Vec<String> =
        workbook.sheets_metadata().iter().filter(is_shown).map(|sheet| sheet.name.clone()).collect();
    let mut tables = Vec::new();
    for name in names {
        let (mut reader, mut rows) = (workbook.worksheet_cells_reader(&name)?, Vec::<Row>::new());
        while let Some((cell, style)) = reader.next_cell_with_style_id()? {
            let (number, column) = (cell.get_position().0 as usize + 1, cell.get_position().1);
            if rows.last().is_none_or(|row| row.number != number) {
                rows.push(Row { number, cells: Vec::new() });
            }
            let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
            if let Some(row) = rows.last_mut().filter(|_| column < MAX_COLUMNS) {
                row.cells.resize(column as usize, String::new());
                row.cells.push(shown(cell.get_value(), format.map_or("", |format| &format.format_code)));
            }
        }
        tables.push(rows);
    }
    Ok(tables)
}

/// A number in the format `000000` shows leading zeros that are not in its value.
fn shown(cell: &DataRef, format: &str) -> String {
    let width = if format.bytes().all(|byte| byte == b'0') { format.len() } else { 0 };
    match cell {
        DataRef::Int(number) => format!("{number:0width$}"),
        DataRef::Float(number) => format!("{number:0width$}"),
        other => cleaned(&calamine::Data::from(other.clone()).to_string()),
    }
}
