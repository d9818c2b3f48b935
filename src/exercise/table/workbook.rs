//! The visible sheets of an xlsx, ods or xls file.

use std::io::Cursor;

use calamine::{Data, DataRef, Ods, Reader, Xls, XlsError, XlsOptions, Xlsx, XlsxError};
use zip::ZipArchive;

use super::room::{MAX_CELLS, MAX_UNPACKED_BYTES, Room, TooLarge};
use super::{Row, Unreadable, keep_if_used, old_excel, open_document};

/// Cells further right than this are not read.
const MAX_COLUMNS: usize = 1000;
const OLD_EXCEL_MARK: &[u8] = b"\xD0\xCF\x11\xE0";
const OPEN_DOCUMENT_MARK: &[u8] = b"application/vnd.oasis.opendocument.spreadsheet";

type Sheets = Vec<Vec<Row>>;

impl From<XlsxError> for Unreadable {
    fn from(_: XlsxError) -> Unreadable {
        Unreadable::Kind("è un foglio di Excel rovinato".into())
    }
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(OLD_EXCEL_MARK)
}

/// `None` if the file is in none of these formats.
pub fn sheets(bytes: &[u8]) -> Result<Option<Sheets>, Unreadable> {
    if bytes.starts_with(OLD_EXCEL_MARK) {
        return old_excel_sheets(bytes).map(Some);
    }
    if let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) {
        check_unpacked_size(&mut archive)?;
        if let Ok(workbook) = Xlsx::new(Cursor::new(bytes)) {
            return cell_by_cell(workbook).map(Some);
        }
        if let Ok(content) = archive.by_name("content.xml") {
            open_document::check_size(content)?;
        }
        if let Ok(workbook) = Ods::new(Cursor::new(bytes)) {
            return sheet_by_sheet(workbook).map(Some);
        }
    }
    let is_open_document = bytes.get(38..).is_some_and(|rest| rest.starts_with(OPEN_DOCUMENT_MARK));
    if is_open_document { Err(Unreadable::damaged_workbook()) } else { Ok(None) }
}

/// The zip crate reads no more of an entry than the size that it declares.
fn check_unpacked_size(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), TooLarge> {
    let sizes = (0..archive.len()).filter_map(|place| Some(archive.by_index_raw(place).ok()?.size()));
    if sizes.fold(0, u64::saturating_add) > MAX_UNPACKED_BYTES as u64 {
        Err(TooLarge::Unpacked)
    } else {
        Ok(())
    }
}

fn old_excel_sheets(bytes: &[u8]) -> Result<Sheets, Unreadable> {
    old_excel::check_size(bytes)?;
    let mut options = XlsOptions::default();
    options.max_cells = MAX_CELLS;
    match Xls::new_with_options(Cursor::new(bytes), options) {
        Ok(workbook) => sheet_by_sheet(workbook),
        Err(XlsError::CellLimitExceeded { .. }) => Err(TooLarge::Cells.into()),
        Err(_) => Err(Unreadable::damaged_workbook()),
    }
}

fn shown_sheets(sheets: &[calamine::Sheet]) -> Vec<String> {
    let is_shown = |sheet: &&calamine::Sheet| {
        sheet.visible == calamine::SheetVisible::Visible && sheet.typ == calamine::SheetType::WorkSheet
    };
    sheets.iter().filter(is_shown).map(|sheet| sheet.name.clone()).collect()
}

/// For the formats that calamine reads whole, as rectangles.
fn sheet_by_sheet<'a>(mut workbook: impl Reader<Cursor<&'a [u8]>>) -> Result<Sheets, Unreadable> {
    let (mut sheets, mut room) = (Vec::new(), Room::default());
    for name in shown_sheets(workbook.sheets_metadata()) {
        let range = workbook.worksheet_range(&name).map_err(|_| Unreadable::damaged_workbook())?;
        let first = range.start().map_or(0, |(row, _)| row as usize) + 1;
        let mut rows = Vec::new();
        for (number, cells) in (first..).zip(range.rows()) {
            let cells: Vec<String> = cells.iter().take(MAX_COLUMNS).map(Data::to_string).collect();
            room.take_text(cells.iter().map(String::len).sum())?;
            keep_if_used(&mut rows, number, cells, &mut room)?;
        }
        sheets.push(rows);
    }
    Ok(sheets)
}

fn cell_by_cell(mut workbook: Xlsx<Cursor<&[u8]>>) -> Result<Sheets, Unreadable> {
    let (mut sheets, mut room) = (Vec::new(), Room::default());
    for name in shown_sheets(workbook.sheets_metadata()) {
        let mut reader = workbook.worksheet_cells_reader(&name)?;
        let (mut rows, mut number, mut cells) = (Vec::new(), 0, Vec::new());
        while let Some((cell, style)) = reader.next_cell_with_style_id()? {
            let (row, column) = cell.get_position();
            let (row, column) = (row as usize + 1, column as usize);
            if row != number {
                keep_if_used(&mut rows, number, std::mem::take(&mut cells), &mut room)?;
                number = row;
            }
            if column < MAX_COLUMNS {
                let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
                let text = shown(cell.get_value(), format.map_or("", |format| &format.format_code));
                room.take_text(text.len())?;
                cells.resize(column, String::new());
                cells.push(text);
            }
        }
        keep_if_used(&mut rows, number, cells, &mut room)?;
        sheets.push(rows);
    }
    Ok(sheets)
}

/// A number in the format `000000` shows leading zeros that are not in its value.
fn shown(cell: &DataRef, format: &str) -> String {
    let width = if format.bytes().all(|byte| byte == b'0') { format.len() } else { 0 };
    match cell {
        DataRef::Int(number) => format!("{number:0width$}"),
        DataRef::Float(number) => format!("{number:0width$}"),
        other => Data::from(other.clone()).to_string(),
    }
}
