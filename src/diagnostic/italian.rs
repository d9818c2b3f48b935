//! The bits of Italian that messages are put together from.

use std::fmt::Display;
use std::io;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// `1 carta`, `3 carte`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// `200.000`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(".")
}

/// `a, b e c`.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `` `a`, `b` e `c` ``.
pub fn listed_names<T: Display>(names: impl IntoIterator<Item = T>) -> String {
    listed(names.into_iter().map(|name| format!("`{name}`")), "e")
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

/// Control characters as visible symbols, so that nobody's text can drive a terminal.
pub fn harmless(c: char) -> char {
    match c {
        '\n' | '\t' => c,
        '\0'..='\x1F' => char::from_u32(0x2400 + c as u32).unwrap_or('�'),
        '\x7F'..='\u{9F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => '�',
        _ => c,
    }
}

/// The candidate that `name` is most likely a misspelling of; the first among equals.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 60;
    let plain = |text: &str| folded(text).replace('_', "");
    let wanted = plain(name);
    let length = wanted.chars().count();
    let allowed = match length {
        0..=2 | LONGEST_NAME.. => 0,
        3..=5 => 1,
        _ => 2,
    };
    candidates
        .into_iter()
        .filter(|&candidate| candidate != name && candidate.len() <= LONGEST_NAME * 2)
        .map(|candidate| (strsim::osa_distance(&wanted, &plain(candidate)), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest(name, candidates).map(|found| format!("forse intendevi `{found}`"))
}

/// Why a file operation failed; the system's own message is in English.
pub fn io_cause(error: &io::Error) -> String {
    use io::ErrorKind::*;
    let cause = match error.kind() {
        NotFound => "non esiste",
        PermissionDenied => "manca il permesso",
        IsADirectory => "è una cartella",
        NotADirectory => "una parte del percorso non è una cartella",
        AlreadyExists | DirectoryNotEmpty => "esiste già",
        StorageFull | QuotaExceeded => "il disco è pieno",
        ReadOnlyFilesystem => "il disco è di sola lettura",
        InvalidFilename | InvalidInput => "il nome non è valido",
        FileTooLarge | OutOfMemory => "è troppo grande",
        Unsupported => "qui i file non sono disponibili",
        InvalidData => match error.get_ref() {
            Some(cause) => return cause.to_string(),
            None => "il contenuto non è valido",
        },
        _ => return format!("errore di sistema {}", error.raw_os_error().unwrap_or_default()),
    };
    cause.into()
}
