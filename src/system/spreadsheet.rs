//! CSV that an Italian spreadsheet opens with a double click.

/// Semicolons, CRLF and a byte order mark. No cell can start a formula.
pub fn csv<Row: IntoIterator<Item: AsRef<str>>>(rows: impl IntoIterator<Item = Row>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(b';')
        .terminator(csv::Terminator::CRLF)
        .flexible(true)
        .from_writer("\u{FEFF}".as_bytes().to_vec());
    for row in rows {
        writer
            .write_record(row.into_iter().map(|cell| inert(cell.as_ref())))
            .expect("writing to memory cannot fail");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}

fn inert(cell: &str) -> String {
    let is_number = cell.strip_prefix('-').is_some_and(|digits| {
        !digits.is_empty() && digits.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',')
    });
    let could_be_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
    could_be_formula
        .then_some('\'')
        .into_iter()
        .chain(cell.chars().map(crate::diagnostic::italian::harmless))
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn formulas_become_text_and_numbers_stay_numbers() {
        let written = super::csv([["=1+1", " @x", "-3,5", "-1+2", "a;b"]]);
        assert_eq!(String::from_utf8(written).unwrap(), "\u{FEFF}'=1+1;' @x;-3,5;'-1+2;\"a;b\"\r\n");
    }
}
