//! The system's errors, in Italian.

use std::io;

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
