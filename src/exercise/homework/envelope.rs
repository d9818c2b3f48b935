//! What goes round a homework in its file: a mark to know it by, a version, and a checksum.
//!
//! An answer that had changed on the way would fail a right program, with nothing to show for it.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::format::Homework;
use crate::diagnostic::limits::MIB;
use crate::diagnostic::{Diagnostic, Result, error};
use crate::interpreter::Script;
use crate::source::normalize;

pub const EXTENSION: &str = "compito";
pub const MAX_BYTES: usize = 16 * MIB;
const MARK: &str = "compito di gioco";
const VERSION: u64 = 1;

pub fn has_homework_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

/// By its name, so that nothing called a `.compito` is ever run; or by its start, if it has been renamed.
pub fn is_homework(script: &Script) -> bool {
    has_homework_name(&script.path) || script.text.starts_with(&format!("{{\"formato\":\"{MARK}\""))
}

pub fn too_large() -> Diagnostic {
    Diagnostic::usage(format!("un `.compito` non può superare {} MiB", MAX_BYTES / MIB))
}

pub fn damaged(why: &str) -> Diagnostic {
    Diagnostic::usage(format!("il file `.compito` è rovinato: {why}"))
        .help("scaricalo di nuovo, e non modificarlo; lo scrive `gioco pubblica`")
}

fn checksum(contents: &Value) -> String {
    Sha256::digest(contents.to_string()).iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(super) fn seal(homework: &Homework) -> Result<String> {
    let contents =
        serde_json::to_value(homework).map_err(|_| error!("un caso ha un valore che non so scrivere"))?;
    let text = sealed(&contents);
    if text.len() > MAX_BYTES {
        Err(too_large().help("usa meno casi, o casi e immagini più piccoli"))
    } else {
        Ok(text)
    }
}

pub(super) fn sealed(contents: &Value) -> String {
    let whole =
        json!({ "formato": MARK, "versione": VERSION, "impronta": checksum(contents), "compito": contents });
    let text = format!("{whole}\n");
    // Reading a file joins letters and their accents, which would change a case that has them apart.
    if normalize(&text) == text { text } else { text.encode_utf16().map(escaped).collect() }
}

fn escaped(unit: u16) -> String {
    u8::try_from(unit)
        .ok()
        .filter(u8::is_ascii)
        .map_or_else(|| format!("\\u{unit:04x}"), |byte| char::from(byte).into())
}

pub(super) fn unseal(text: &str) -> Result<Homework> {
    if text.len() > MAX_BYTES {
        return Err(too_large());
    }
    let whole: Value = serde_json::from_str(text).map_err(|cause| {
        damaged(if cause.is_eof() { "finisce prima del dovuto" } else { "non è nel formato di un compito" })
    })?;
    match whole["versione"].as_u64().filter(|_| whole["formato"] == MARK) {
        Some(VERSION) if whole["impronta"] == checksum(&whole["compito"]) => {
            Homework::deserialize(&whole["compito"]).map_err(|_| damaged("non ha tutto quello che serve"))
        }
        Some(VERSION) => Err(damaged("è cambiato dopo la pubblicazione")),
        Some(version) if version > VERSION => Err(Diagnostic::usage(format!(
            "il file `.compito` ha la versione {version} del formato, che questo gioco non conosce ancora"
        ))
        .help("aggiorna gioco")),
        _ => Err(damaged("non è nel formato di un compito")),
    }
}
