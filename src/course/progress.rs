//! `progressi.json`: how far a student has come. Every format version stays readable.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Result};
use crate::source::decode;

pub const FILE_NAME: &str = "progressi.json";
const VERSION: u64 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    #[serde(rename = "versione")]
    version: u64,
    /// From the student's folder. `None` for the bundled course.
    #[serde(rename = "corso")]
    pub course: Option<PathBuf>,
    #[serde(rename = "attuale")]
    pub current: Option<String>,
    /// By name, so that a course can gain lessons, lose them and change their order.
    #[serde(rename = "lezioni")]
    pub lessons: BTreeMap<String, Record>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    #[serde(rename = "superata")]
    pub is_passed: bool,
    /// How many have been shown.
    #[serde(rename = "suggerimenti")]
    pub hints: usize,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress { version: VERSION, course: None, current: None, lessons: BTreeMap::new() }
    }
}

impl Progress {
    /// `path` is only for messages.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Progress> {
        let json: Option<serde_json::Value> =
            decode(bytes).ok().and_then(|text| serde_json::from_str(&text).ok());
        let refuse = |why: &str| Diagnostic::usage(format!("`{}` {why}", path.display()));
        if json.as_ref().and_then(|json| json["versione"].as_u64()).is_some_and(|version| version > VERSION) {
            return Err(refuse("è stato scritto da una versione più recente di gioco").help("aggiorna gioco"));
        }
        json.and_then(|json| serde_json::from_value(json).ok()).ok_or_else(|| {
            refuse("è rovinato")
                .help("cancellalo: i tuoi programmi restano, e da quelli ritrovo le lezioni che hai superato")
        })
    }

    /// Keeps, for each lesson, the further of the two records.
    pub fn absorb(&mut self, other: Progress) {
        for (name, record) in other.lessons {
            let own = self.lessons.entry(name).or_default();
            own.is_passed |= record.is_passed;
            own.hints = own.hints.max(record.hints);
        }
    }

    pub fn to_json(&self) -> String {
        format!("{:#}\n", serde_json::to_value(self).expect("its paths are text"))
    }
}
