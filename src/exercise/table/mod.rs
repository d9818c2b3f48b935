//! A spreadsheet or a delimited text, as rows of trimmed cells.

mod old_excel;
mod open_document;
mod room;
mod workbook;

use self::room::{MAX_CELLS, Room, TooLarge};
pub use self::workbook::is_workbook;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::text::single_spaced;
use crate::source::{decode, html, normalize};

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

pub enum Unreadable {
    /// What the file is instead of a table.
    Kind(String),
    TooLarge(TooLarge),
}

impl From<TooLarge> for Unreadable {
    fn from(limit: TooLarge) -> Unreadable {
        Unreadable::TooLarge(limit)
    }
}

impl Unreadable {
    fn damaged_workbook() -> Unreadable {
        Unreadable::Kind(
            "non è un foglio di calcolo che so leggere: forse è rovinato, o protetto da una password".into(),
        )
    }

    /// `refuse` words an error about the file, and `how_to_save` is the advice for one of the wrong kind.
    pub fn diagnostic(&self, refuse: impl Fn(&str) -> Diagnostic, how_to_save: &str) -> Diagnostic {
        match self {
            Unreadable::Kind(kind) => refuse(kind).help(how_to_save),
            Unreadable::TooLarge(limit) => refuse(&limit.to_string())
                .help("copia in un file nuovo solo le righe e le colonne che servono"),
        }
    }
}

/// The ways to read the file, without empty or ruled rows: each sheet of a workbook, a page's tables, or a
/// text with each delimiter.
pub fn readings(bytes: &[u8]) -> Result<Vec<Vec<Row>>, Unreadable> {
    if let Some(sheets) = workbook::sheets(bytes)? {
        return Ok(sheets);
    }
    let text = decode(bytes).map_err(|kind| Unreadable::Kind(kind.to_string()))?;
    Room::default().take_text(text.len())?;
    if html::is_markup(&text) {
        return Ok(vec![page(&text)?]);
    }
    [b';', b'\t', b',', b'|'].into_iter().map(|delimiter| Ok(delimited(&text, delimiter)?)).collect()
}

/// Whether a row with this cell is more than empty or ruled.
fn says_something(cell: impl AsRef<str>) -> bool {
    cell.as_ref().contains(char::is_alphanumeric)
}

fn keep_if_used(
    rows: &mut Vec<Row>,
    number: usize,
    cells: Vec<String>,
    room: &mut Room,
) -> Result<(), TooLarge> {
    if cells.iter().any(says_something) {
        room.take_row(cells.len())?;
        rows.push(Row::new(number, cells));
    }
    Ok(())
}

/// School registers often export a page, and call it `.xls`.
fn page(text: &str) -> Result<Vec<Row>, Unreadable> {
    let rows = html::rows(text, MAX_CELLS).ok_or(TooLarge::Cells)?;
    // A page saved as one file is encoded as a mail message.
    if rows.is_empty() || !text.trim_start().starts_with('<') {
        return Err(Unreadable::Kind("è una pagina web o un file XML in cui non trovo una tabella".into()));
    }
    let (mut used, mut room) = (Vec::new(), Room::default());
    for (number, cells) in (1..).zip(rows) {
        keep_if_used(&mut used, number, cells, &mut room)?;
    }
    Ok(used)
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

fn delimited(text: &str, delimiter: u8) -> Result<Vec<Row>, TooLarge> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut rows, mut record, mut room) = (Vec::new(), csv::StringRecord::new(), Room::default());
    while reader.read_record(&mut record).unwrap_or(false) {
        if !record.iter().any(says_something) {
            continue;
        }
        room.take_row(record.len())?;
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
    Ok(rows)
}
