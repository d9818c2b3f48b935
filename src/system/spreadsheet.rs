//! CSV that an Italian spreadsheet opens with a double click.

use csv::QuoteStyle;

use crate::diagnostic::text::harmless;

/// Semicolons, CRLF and a byte order mark. No cell can start a formula.
pub fn csv<Row: IntoIterator<Item: AsRef<str>>>(rows: impl IntoIterator<Item = Row>) -> Vec<u8> {
    written(rows, QuoteStyle::Necessary)
}

/// [`csv`] with every cell quoted, or LibreOffice would also split a mark at its decimal comma.
pub fn quoted_csv<Row: IntoIterator<Item: AsRef<str>>>(rows: impl IntoIterator<Item = Row>) -> Vec<u8> {
    written(rows, QuoteStyle::Always)
}

fn written<Row: IntoIterator<Item: AsRef<str>>>(
    rows: impl IntoIterator<Item = Row>,
    quoting: QuoteStyle,
) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(b';')
        .terminator(csv::Terminator::CRLF)
        .quote_style(quoting)
        .flexible(true)
        .from_writer("\u{FEFF}".as_bytes().to_vec());
    for row in rows {
        writer
            .write_record(row.into_iter().map(|cell| inert(cell.as_ref())))
            .expect("writing to memory cannot fail");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}

/// A cell without the apostrophe that [`csv`] puts before what could be a formula.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| could_be_formula(rest)).unwrap_or(cell)
}

fn could_be_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(['=', '+', '-', '@'])
}

/// Puts an apostrophe before what could be a formula, unless it is only a negative number.
fn inert(cell: &str) -> String {
    let is_numeric = |character: char| character.is_ascii_digit() || matches!(character, '.' | ',');
    let is_number =
        cell.strip_prefix('-').is_some_and(|digits| !digits.is_empty() && digits.chars().all(is_numeric));
    let text = harmless(cell);
    if could_be_formula(cell) && !is_number { format!("'{text}") } else { text }
}

#[cfg(test)]
mod tests {
    #[test]
    fn formulas_become_text_and_numbers_stay_numbers() {
        let written = super::quoted_csv([["=1+1", " @x", "-3,5", "-1+2", "a;b"]]);
        assert_eq!(
            String::from_utf8(written).unwrap(),
            "\u{FEFF}\"'=1+1\";\"' @x\";\"-3,5\";\"'-1+2\";\"a;b\"\r\n"
        );
    }
}
