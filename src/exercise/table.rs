//! A spreadsheet or a delimited text, as rows of trimmed cells.

use std::io::Cursor;

use calamine::{DataRef, Ods, Reader, Xls, Xlsx};

use crate::diagnostic::text::single_spaced;
use crate::source::{decode, html, normalize};

/// Cells further right than this are not read.
const MAX_COLUMNS: u32 = 1000;
const OLD_EXCEL_MARK: &[u8] = b"\xD0\xCF\x11\xE0";
const OPEN_DOCUMENT_MARK: &[u8] = b"application/vnd.oasis.opendocument.spreadsheet";

pub struct Row {
    /// As an editor or a spreadsheet numbers it.
    pub number: usize,
    pub cells: Vec<String>,
    /// The cells before they were cleaned.
    pub written: Vec<String>,
    /// A quotation mark that is never closed has made the following lines part of it.
    pub has_open_quote: bool,
}

impl Row {
    fn new(number: usize, written: Vec<String>) -> Row {
        Row {
            number,
            cells: written.iter().map(|cell| cleaned(cell)).collect(),
            written,
            has_open_quote: false,
        }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(OLD_EXCEL_MARK)
}

/// The ways to read the file, without empty or ruled rows: each sheet of a workbook, a page's tables, or a
/// text with each delimiter. An error says what the file is instead.
pub fn readings(bytes: &[u8]) -> Result<Vec<Vec<Row>>, String> {
    let is_open_document = bytes.get(38..).is_some_and(|rest| rest.starts_with(OPEN_DOCUMENT_MARK));
    let mut tables = if let Ok(workbook) = Xlsx::new(Cursor::new(bytes)) {
        sheets(workbook).map_err(|_| "è un foglio di Excel rovinato")?
    } else if let Some(tables) = whole_sheets::<Ods<_>>(bytes).or_else(|| whole_sheets::<Xls<_>>(bytes)) {
        tables
    } else if is_open_document || bytes.starts_with(OLD_EXCEL_MARK) {
        return Err(
            "non è un foglio di calcolo che so leggere: forse è rovinato, o protetto da una password".into(),
        );
    } else {
        textual(&decode(bytes).map_err(|kind| kind.to_string())?)?
    };
    tables
        .iter_mut()
        .for_each(|rows| rows.retain(|row| row.filled().any(|cell| cell.contains(char::is_alphanumeric))));
    Ok(tables)
}

/// School registers often export a page, and call it `.xls`.
fn textual(text: &str) -> Result<Vec<Vec<Row>>, String> {
    if !html::is_markup(text) {
        return Ok([b';', b'\t', b',', b'|'].map(|delimiter| delimited(text, delimiter)).into());
    }
    let rows: Vec<Row> = (1..).zip(html::rows(text)).map(|(number, cells)| Row::new(number, cells)).collect();
    // A page saved as one file is encoded as a mail message.
    if rows.is_empty() || !text.trim_start().starts_with('<') {
        return Err("è una pagina web o un file XML in cui non trovo una tabella".into());
    }
    Ok(vec![rows])
}

/// One space for any run of blanks, and none of the marks with which spreadsheets force a text.
pub fn cleaned(cell: &str) -> String {
    let cell = normalize(cell).replace(['\u{200B}', '\u{FEFF}', '\u{200E}', '\u{200F}'], "");
    let cell = single_spaced(&cell);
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
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    while reader.read_record(&mut record).unwrap_or(false) {
        // A record's position is before the empty lines that lead up to it.
        let (line, start) =
            record.position().map_or((0, 0), |position| (position.line() as usize, position.byte() as usize));
        let lines = text.get(start..reader.position().byte() as usize).unwrap_or_default();
        let skipped = lines.bytes().take_while(|&byte| byte == b'\n').count();
        let has_open_quote = lines.trim().contains('\n') && lines.matches('"').count() % 2 == 1;
        rows.push(Row {
            has_open_quote,
            ..Row::new(line + skipped, record.iter().map(String::from).collect())
        });
    }
    rows.retain(|row| !row.cell(0).starts_with("sep="));
    rows
}

fn shown_sheets(sheets: &[calamine::Sheet]) -> Vec<String> {
    let is_shown = |sheet: &&calamine::Sheet| {
        sheet.visible == calamine::SheetVisible::Visible && sheet.typ == calamine::SheetType::WorkSheet
    };
    sheets.iter().filter(is_shown).map(|sheet| sheet.name.clone()).collect()
}

/// For the formats that cannot be read cell by cell. `None` if the file is not in this one.
fn whole_sheets<'a, Format: Reader<Cursor<&'a [u8]>>>(bytes: &'a [u8]) -> Option<Vec<Vec<Row>>> {
    let mut workbook = Format::new(Cursor::new(bytes)).ok()?;
    let names = shown_sheets(workbook.sheets_metadata());
    let sheet = |name: String| {
        let range = workbook.worksheet_range(&name).ok()?;
        let first = range.start().map_or(0, |(row, _)| row as usize) + 1;
        let is_used = |cells: &[calamine::Data]| cells.iter().any(|cell| *cell != calamine::Data::Empty);
        let row = |(number, cells): (usize, &[calamine::Data])| {
            Row::new(number, cells.iter().take(MAX_COLUMNS as usize).map(ToString::to_string).collect())
        };
        Some((first..).zip(range.rows()).filter(|(_, cells)| is_used(cells)).map(row).collect())
    };
    names.into_iter().map(sheet).collect()
}

fn sheets(mut workbook: Xlsx<Cursor<&[u8]>>) -> Result<Vec<Vec<Row>>, calamine::XlsxError> {
    let mut tables = Vec::new();
    for name in shown_sheets(workbook.sheets_metadata()) {
        let mut reader = workbook.worksheet_cells_reader(&name)?;
        let mut rows: Vec<(usize, Vec<String>)> = Vec::new();
        while let Some((cell, style)) = reader.next_cell_with_style_id()? {
            let (number, column) = (cell.get_position().0 as usize + 1, cell.get_position().1);
            if rows.last().is_none_or(|(last, _)| *last != number) {
                rows.push((number, Vec::new()));
            }
            let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
            if let Some((_, cells)) = rows.last_mut().filter(|_| column < MAX_COLUMNS) {
                cells.resize(column as usize, String::new());
                cells.push(shown(cell.get_value(), format.map_or("", |format| &format.format_code)));
            }
        }
        tables.push(rows.into_iter().map(|(number, cells)| Row::new(number, cells)).collect());
    }
    Ok(tables)
}

/// A number in the format `000000` shows leading zeros that are not in its value.
fn shown(cell: &DataRef, format: &str) -> String {
    let width = if format.bytes().all(|byte| byte == b'0') { format.len() } else { 0 };
    match cell {
        DataRef::Int(number) => format!("{number:0width$}"),
        DataRef::Float(number) => format!("{number:0width$}"),
        other => calamine::Data::from(other.clone()).to_string(),
    }
}
