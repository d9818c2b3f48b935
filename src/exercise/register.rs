//! `registro.json`: who got which variant. Every format version stays readable.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Task;
use super::class_list::Student;
use crate::diagnostic::{Diagnostic, Result};
use crate::source::decode;

pub const FILE_NAME: &str = "registro.json";
/// The second adds parameters and skipped exercises. A register without them is still written as the first.
const VERSION: u64 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Register {
    #[serde(rename = "versione")]
    version: u64,
    #[serde(rename = "seme")]
    pub seed: u64,
    /// The command line's words for the script's `parametro`s.
    #[serde(rename = "parametri", default, skip_serializing_if = "IndexMap::is_empty")]
    pub parameters: IndexMap<String, String>,
    #[serde(rename = "studenti")]
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub student: Student,
    /// By exercise, each `varia` with its value as a gioco literal.
    #[serde(rename = "varianti")]
    pub values: IndexMap<String, IndexMap<String, String>>,
    /// The exercises that were not on their sheet.
    #[serde(rename = "senza", default, skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<String>,
}

impl Entry {
    pub fn new<'a>(student: Student, tasks: impl Iterator<Item = &'a Task>, skipped: Vec<String>) -> Entry {
        Entry {
            student,
            skipped,
            values: tasks.map(|task| (task.name.clone(), task.values.iter().cloned().collect())).collect(),
        }
    }
}

impl Register {
    pub fn new(seed: u64, parameters: &[(String, String)], entries: Vec<Entry>) -> Register {
        let is_plain = parameters.is_empty() && entries.iter().all(|entry| entry.skipped.is_empty());
        Register {
            version: if is_plain { 1 } else { VERSION },
            seed,
            parameters: parameters.iter().cloned().collect(),
            entries,
        }
    }

    /// `path` is only for messages.
    pub fn parse(bytes: &[u8], path: &std::path::Path) -> Result<Register> {
        let refuse = |why: String| Diagnostic::usage(format!("`{}` {why}", path.display()));
        let text = decode(bytes).map_err(|kind| refuse(kind.to_string()))?;
        let json: serde_json::Value = serde_json::from_str(&text)
            .map_err(|cause| refuse(format!("è rovinato alla riga {}", cause.line())))?;
        match json["versione"].as_u64() {
            Some(1..=VERSION) => serde_json::from_value(json)
                .map_err(|_| refuse("non ha tutto quello che serve in un registro".into())),
            Some(version) if version > VERSION => Err(refuse(format!(
                "ha la versione {version} del formato, che questo gioco non conosce ancora"
            ))
            .help("aggiorna gioco")),
            _ => Err(refuse("non è un registro scritto da `gioco varianti`".into())),
        }
    }

    /// The seed of a register that cannot be parsed, if that much of it is left.
    pub fn salvaged_seed(bytes: &[u8]) -> Option<u64> {
        let text = String::from_utf8_lossy(bytes);
        text.split_once("\"seme\":")?.1.split_once(',')?.0.trim().parse().ok()
    }

    /// The exercises in the order in which the sheets had them.
    pub fn exercises(&self) -> Vec<String> {
        self.entries.first().map(|entry| entry.values.keys().cloned().collect()).unwrap_or_default()
    }

    /// The exercises that were not on this student's sheet.
    pub fn skipped_by(&self, id: &str) -> &[String] {
        self.entries.iter().find(|entry| entry.student.id == id).map_or(&[], |entry| &entry.skipped)
    }

    /// A student's id for each variant of the exercise but this one.
    pub fn other_variants(&self, task: &Task) -> Vec<String> {
        let mut seen = HashSet::from([task.values.clone()]);
        let is_new = |entry: &&Entry| {
            entry
                .values
                .get(&task.name)
                .is_some_and(|values| seen.insert(values.clone().into_iter().collect()))
        };
        self.entries.iter().filter(is_new).map(|entry| entry.student.id.clone()).collect()
    }

    /// How it differs from the register that it would replace, for the teacher to read.
    pub fn changes_from(&self, previous: &Register) -> String {
        let before: HashMap<&str, _> =
            previous.entries.iter().map(|entry| (&*entry.student.id, entry)).collect();
        let has_same_parameters = previous.parameters == self.parameters;
        let (mut added, mut kept, mut changed) = (0, 0, 0);
        for entry in &self.entries {
            let Some(old) = before.get(&*entry.student.id) else {
                added += 1;
                continue;
            };
            kept += 1;
            let is_same = has_same_parameters && old.values == entry.values && old.skipped == entry.skipped;
            if !is_same {
                changed += 1;
            }
        }
        let removed = before.len().saturating_sub(kept);
        format!("studenti nuovi: {added}; tolti: {removed}; con varianti diverse da prima: {changed}")
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a register is plain data") + "\n"
    }
}
