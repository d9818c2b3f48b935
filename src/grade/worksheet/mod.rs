//! Moodle's grading worksheet. Only the cells of the marks change: every other byte stays.

mod filling;

use std::ops::Range;
use std::path::{Path, PathBuf};

pub use filling::{Filled, Written};

use crate::diagnostic::limits::MIB;
use crate::diagnostic::text::{folded, shortened, single_spaced};
use crate::diagnostic::{Diagnostic, Result};
use crate::source::decode;
use crate::system::files;

/// Far more than any course's worksheet, so that only a wrong file is refused.
const MAX_BYTES: usize = 64 * MIB;
/// Enough of a scale's words for the teacher to recognise it.
const MAX_SCALE_CHARS: usize = 80;

struct Row {
    participant: String,
    /// Empty where the marking is blind.
    name: String,
    /// Empty unless the students hand in as teams.
    group: String,
    maximum: f64,
    has_decimal_comma: bool,
    /// The cell's text, and its bytes.
    mark: String,
    range: Range<usize>,
}

pub struct Worksheet {
    path: PathBuf,
    bytes: Vec<u8>,
    rows: Vec<Row>,
}

/// Why a file cannot be filled in.
enum Unfit {
    /// The columns are not there, at least with the delimiter that was tried.
    NoColumns,
    /// The marks are on a scale of these words.
    Scale(String),
    /// The maximum is this text, which is no number.
    Maximum(String),
    OpenQuote,
}

impl Worksheet {
    pub fn read(path: &Path) -> Result<Worksheet> {
        let refuse = |why: &str| {
            Diagnostic::usage(format!("`{}` {why}", path.display()))
                .help("in Moodle apri le consegne del compito e scegli «Scarica foglio di lavoro delle valutazioni»")
        };
        let mut bytes =
            files::read(path, MAX_BYTES).map_err(|cause| files::cannot("leggere", path, &cause))?;
        let text = decode(&bytes).map_err(|kind| refuse(&kind.to_string()))?;
        if bytes.contains(&0) {
            // A spreadsheet may have saved it as UTF-16, but Moodle expects UTF-8.
            bytes = text.into_bytes();
        }
        let mut readings = [b',', b';', b'\t'].into_iter().map(|delimiter| rows(&bytes, delimiter));
        let reading = readings.find(|rows| !matches!(rows, Err(Unfit::NoColumns)));
        let rows = reading.unwrap_or(Err(Unfit::NoColumns)).map_err(|unfit| match unfit {
            Unfit::NoColumns => {
                refuse("non ha le colonne `Identificativo`, `Valutazione` e `Valutazione massima`")
            }
            Unfit::Maximum(written) => {
                refuse(&format!("ha `{written}` come valutazione massima, e serve un numero"))
            }
            Unfit::OpenQuote => refuse("ha delle virgolette che non si chiudono"),
            Unfit::Scale(words) => {
                let words = single_spaced(&words);
                let why = format!(
                    "usa una scala di giudizi ({}), e non so a quali punti corrisponde ognuno",
                    shortened(&words, MAX_SCALE_CHARS)
                );
                refuse(&why).help(
                    "nelle impostazioni del compito scegli il tipo di valutazione «Punteggio» \
                     e scarica di nuovo il foglio; oppure dai tu i giudizi, guardando voti.csv",
                )
            }
        })?;
        Ok(Worksheet { path: path.into(), rows, bytes })
    }
}

fn rows(bytes: &[u8], delimiter: u8) -> std::result::Result<Vec<Row>, Unfit> {
    let text = |cell: Option<&[u8]>| decode(cell.unwrap_or_default()).unwrap_or_default().trim().to_owned();
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(bytes);
    let header = reader.byte_headers().map_err(|_| Unfit::NoColumns)?.clone();
    let column =
        |titles: &[&str]| header.iter().position(|cell| titles.contains(&&*folded(&text(Some(cell)))));
    let (name, group) = (column(&["nome completo", "nome", "full name"]), column(&["gruppo", "group"]));
    let id = column(&["identificativo", "identifier"]).ok_or(Unfit::NoColumns)?;
    let mark = column(&["valutazione", "grade"]).ok_or(Unfit::NoColumns)?;
    let mut records = reader.byte_records().flatten().filter(|record| !text(record.get(id)).is_empty());
    let Some(maximum) = column(&["valutazione massima", "maximum grade"]) else {
        let scale = column(&["scala", "scale"]).ok_or(Unfit::NoColumns)?;
        return Err(Unfit::Scale(records.next().map(|record| text(record.get(scale))).unwrap_or_default()));
    };
    if bytes.iter().filter(|&&byte| byte == b'"').count() % 2 == 1 {
        return Err(Unfit::OpenQuote);
    }
    let row = |record: csv::ByteRecord| {
        let written = text(record.get(maximum));
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let is_usable = |maximum: &f64| maximum.is_finite() && record.len() > mark;
        Ok(Row {
            participant: text(record.get(id)).chars().filter(char::is_ascii_digit).collect(),
            name: text(name.and_then(|name| record.get(name))),
            group: text(group.and_then(|group| record.get(group))),
            maximum: written
                .replace(',', ".")
                .parse()
                .ok()
                .filter(is_usable)
                .ok_or(Unfit::Maximum(written.clone()))?,
            has_decimal_comma: written.contains(','),
            mark: text(record.get(mark)),
            range: cell_range(bytes, start, mark, delimiter),
        })
    };
    records.map(row).collect()
}

/// The bytes of a record's cell. The csv crate tells only where the record starts.
fn cell_range(bytes: &[u8], record: usize, column: usize, delimiter: u8) -> Range<usize> {
    let record = record + bytes[record..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
    // As in the csv crate, a quotation mark opens only at the start of a cell, or right after one has closed.
    let (mut is_quoted, mut may_open) = (false, true);
    let mut ends = (record..bytes.len()).filter(|&place| {
        let is_a_quote = bytes[place] == b'"' && (is_quoted || may_open);
        is_quoted ^= is_a_quote;
        let is_an_end = !is_quoted && [delimiter, b'\r', b'\n'].contains(&bytes[place]);
        may_open = is_a_quote || is_an_end;
        is_an_end
    });
    let start =
        column.checked_sub(1).map_or(record, |before| ends.nth(before).map_or(bytes.len(), |end| end + 1));
    start..ends.next().unwrap_or(bytes.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_found_past_any_quotation_mark() {
        for record in [r#"a,"b,""c""",7,d"#, r#"a,D"Amico,7,d"#, r#""a"b",c,7"#] {
            assert_eq!(&record[cell_range(record.as_bytes(), 0, 2, b',')], "7", "{record}");
        }
    }
}
