//! The bits of Italian that messages are put together from.

use std::fmt::Display;
use std::io;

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

/// Why a file operation failed; the system's own message is in English.
pub fn io_cause(error: &io::Error) -> String {
    use io::ErrorKind::*;
    let cause = match error.kind() {
        _ if is_held_open(error) => "è aperto in un altro programma",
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

/// Windows refuses a file that a spreadsheet has open.
pub fn is_held_open(error: &io::Error) -> bool {
    const SHARING_AND_LOCK_VIOLATIONS: [i32; 2] = [32, 33];
    cfg!(windows) && error.raw_os_error().is_some_and(|code| SHARING_AND_LOCK_VIOLATIONS.contains(&code))
}
