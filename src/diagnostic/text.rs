//! Anybody's text, made fit to show or to compare.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthStr;

/// At most so many columns of a terminal, the last being `…` if some were cut.
pub fn fitted(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.into();
    }
    // A character's width can depend on the next, as an emoji's does.
    let ends: Vec<usize> = text.char_indices().map(|(start, _)| start).collect();
    let fitting = ends.partition_point(|&end| text[..end].width() < columns);
    format!("{}…", &text[..ends[fitting.saturating_sub(1)]])
}

/// Without the escapes that give it colours.
pub fn unstyled(text: &str) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once("\x1B[") else { return text.into() };
    [first].into_iter().chain(rest.split("\x1B[").map(after_style)).collect::<String>().into()
}

/// What follows the `1;31m` that ends an escape.
fn after_style(piece: &str) -> &str {
    piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m').unwrap_or(piece)
}

/// How many columns of a terminal it takes.
pub fn visible_width(text: &str) -> usize {
    unstyled(text).width()
}

/// Lines of at most so many columns. A short piece of `code` stays on one.
pub fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let glued = |(place, piece): (usize, &str)| {
        let is_short_code = place % 2 == 1 && piece.width() + 4 <= columns;
        if is_short_code { piece.replace(' ', "\u{A0}") } else { piece.into() }
    };
    let text = text.split('`').enumerate().map(glued).collect::<Vec<String>>().join("`");
    let options = textwrap::Options::new(columns.max(1)).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&text, options).into_iter().map(|line| line.replace('\u{A0}', " ")).collect()
}

/// At most `max_chars` characters, the last being `…` if some were cut.
pub fn shortened(text: &str, max_chars: usize) -> String {
    match text.chars().nth(max_chars) {
        None => text.into(),
        Some(_) => text.chars().take(max_chars.saturating_sub(1)).chain(['…']).collect(),
    }
}

pub fn unaccented(text: &str) -> String {
    text.nfd().filter(|&c| !is_combining_mark(c)).nfc().collect()
}

/// Lower case, without accents.
pub fn folded(text: &str) -> String {
    text.nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect()
}

/// Its words, with one space between each two.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Control characters as visible symbols, so that nobody's text can drive a terminal.
pub fn harmless(text: &str) -> String {
    text.chars().map(harmless_char).collect()
}

pub fn harmless_char(c: char) -> char {
    match c {
        '\n' | '\t' => c,
        '\0'..='\x1F' => char::from_u32(0x2400 + c as u32).unwrap_or('�'),
        '\x7F'..='\u{9F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => '�',
        _ => c,
    }
}
