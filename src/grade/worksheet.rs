//! Moodle's grading worksheet. Only the cells of the marks change: every other byte stays.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::submissions::names::name_key;
use super::{Class, Graded};
use crate::diagnostic::italian::folded;
use crate::diagnostic::limits::MIB;
use crate::diagnostic::{Diagnostic, Result};
use crate::source::decode;
use crate::system::files;

const TITLES: [[&str; 2]; 4] = [
    ["identificativo", "identifier"],
    ["valutazione", "grade"],
    ["valutazione massima", "maximum grade"],
    ["nome completo", "full name"],
];

struct Row {
    participant: String,
    name: String,
    maximum: f64,
    has_decimal_comma: bool,
    mark: Range<usize>,
}

pub struct Worksheet {
    path: PathBuf,
    bytes: Vec<u8>,
    rows: Vec<Row>,
}

impl Worksheet {
    pub fn read(path: &Path) -> Result<Worksheet> {
        let refuse = |why: String| {
            Diagnostic::usage(format!("`{}` {why}", path.display()))
                .help("in Moodle apri le consegne del compito e scegli «Scarica foglio di lavoro delle valutazioni»")
        };
        let mut bytes =
            files::read(path, 64 * MIB).map_err(|cause| files::cannot("leggere", path, &cause))?;
        let text = decode(&bytes).map_err(|kind| refuse(kind.to_string()))?;
        if bytes.contains(&0) {
            // UTF-16, which a spreadsheet may have saved. Moodle expects UTF-8.
            bytes = text.into_bytes();
        }
        let rows = [b',', b';', b'\t'].into_iter().find_map(|delimiter| rows(&bytes, delimiter));
        let rows = rows.ok_or_else(|| {
            refuse("non ha le colonne `Identificativo`, `Valutazione` e `Valutazione massima`".into())
        })?;
        Ok(Worksheet { path: path.into(), rows: rows.map_err(refuse)?, bytes })
    }

    /// Writes the marks that are settled, and gives how many, with the students who got none.
    pub fn fill(mut self, class: &Class) -> Result<(usize, Vec<&Graded>)> {
        let (mut marks, mut left_out) = (Vec::new(), Vec::new());
        for graded in class.students.iter().filter(|it| it.has_handed_in() || it.may_have_lost_file()) {
            let is_theirs = |row: &&Row| match &graded.participant {
                Some(participant) => row.participant == *participant,
                None => name_key(&row.name) == name_key(graded.name()),
            };
            let mark = |row: &Row| {
                graded
                    .mark(row.maximum)
                    .filter(|_| !graded.may_have_lost_file())
                    .map(|mark| mark.min(row.maximum))
            };
            match self.rows.iter().filter(is_theirs).collect::<Vec<_>>()[..] {
                [row] if let Some(mark) = mark(row) => marks.push((row, mark, graded)),
                _ => left_out.push(graded),
            }
        }
        marks.sort_by_key(|(row, ..)| std::cmp::Reverse(row.mark.start));
        let mut count = 0;
        for claims in marks.chunk_by(|a, b| a.0.mark == b.0.mark) {
            let [(row, mark, _)] = claims else {
                left_out.extend(claims.iter().map(|claim| claim.2));
                continue;
            };
            let cell = if row.has_decimal_comma {
                format!("\"{mark:.2}\"").replace('.', ",")
            } else {
                format!("{mark:.2}")
            };
            self.bytes.splice(row.mark.clone(), cell.bytes());
            count += 1;
        }
        files::save(&self.path, &self.bytes).map(|()| (count, left_out))
    }
}

/// `None` if with this delimiter the columns are not there.
fn rows(bytes: &[u8], delimiter: u8) -> Option<std::result::Result<Vec<Row>, String>> {
    let text = |cell: Option<&[u8]>| decode(cell.unwrap_or_default()).unwrap_or_default().trim().to_owned();
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(bytes);
    let header = reader.byte_headers().ok()?;
    let [id, mark, maximum, name] =
        TITLES.map(|titles| header.iter().position(|cell| titles.contains(&&*folded(&text(Some(cell))))));
    let (id, mark, maximum) = (id?, mark?, maximum?);
    let row = |record: csv::ByteRecord| {
        let written = text(record.get(maximum));
        let start = record.position().map_or(0, |position| position.byte() as usize);
        Ok(Row {
            participant: text(record.get(id)).chars().filter(char::is_ascii_digit).collect(),
            name: text(name.and_then(|name| record.get(name))),
            maximum: (written.replace(',', ".").parse().ok().filter(|_| record.len() > mark))
                .ok_or(format!("ha `{written}` come valutazione massima, e serve un numero"))?,
            has_decimal_comma: written.contains(','),
            mark: cell_range(bytes, start, mark, delimiter),
        })
    };
    Some(reader.byte_records().flatten().filter(|record| !text(record.get(id)).is_empty()).map(row).collect())
}

/// The bytes of a record's cell. The csv crate tells only where the record starts.
fn cell_range(bytes: &[u8], record: usize, column: usize, delimiter: u8) -> Range<usize> {
    let record = record + bytes[record..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
    let mut is_quoted = false;
    let mut ends = (record..bytes.len()).filter(|&place| {
        is_quoted ^= bytes[place] == b'"';
        !is_quoted && [delimiter, b'\r', b'\n'].contains(&bytes[place])
    });
    let start =
        column.checked_sub(1).map_or(record, |before| ends.nth(before).map_or(bytes.len(), |end| end + 1));
    start..ends.next().unwrap_or(bytes.len())
}
