//! `risultati.json`: the machine's verdicts, each tied to what gave it. It can always be made again
//! from the submissions, since the teacher's decisions are in `correzioni.csv`.

mod file;
mod identity;
mod merge;
mod tie;

use std::collections::BTreeSet;

pub use file::{FILE_NAME, Unreadable};
use indexmap::IndexMap;
pub use merge::{Arrival, Superseded};
use serde::{Deserialize, Serialize};
pub use tie::{Stamper, exercise_digests};

use super::corrections::Ledger;
use super::worksheet::Written;
use super::{Class, Graded};

/// Its paths start from the folder that it is in, so that they can be moved together.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Results {
    #[serde(flatten)]
    pub class: Class,
    /// What the teacher's scripts have imported or read.
    #[serde(rename = "file_letti")]
    pub files_read: BTreeSet<String>,
    /// What the teacher should know of the tools that gave the verdicts.
    #[serde(rename = "avvisi")]
    pub warnings: Vec<String>,
    #[serde(rename = "decisioni_viste")]
    pub ledger: Ledger,
    /// By student, as the reports have them.
    #[serde(rename = "voti")]
    pub published: IndexMap<String, Published>,
    #[serde(rename = "foglio_moodle")]
    pub worksheet: Option<Written>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Published {
    #[serde(rename = "punti")]
    pub points: IndexMap<String, Option<f64>>,
    #[serde(rename = "totale")]
    pub mark: Option<f64>,
    #[serde(rename = "assente")]
    pub is_absent: bool,
}

/// A run of the command, with all that is needed to repeat it. Whether it was confined is left out,
/// so that no file can turn the sandbox off.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    #[serde(rename = "compito")]
    pub sheet: String,
    #[serde(rename = "consegne")]
    pub submissions: String,
    #[serde(rename = "varianti")]
    pub variants: Option<String>,
    #[serde(rename = "studente")]
    pub student: Option<String>,
    #[serde(rename = "esercizio")]
    pub exercise: Option<String>,
    #[serde(rename = "max_passi")]
    pub max_steps: Option<u64>,
    #[serde(rename = "max_byte")]
    pub max_memory: usize,
}

pub fn published(class: &Class) -> IndexMap<String, Published> {
    let of = |graded: &Graded| Published {
        points: graded.verdicts.iter().map(|verdict| (verdict.exercise.clone(), verdict.points)).collect(),
        mark: class.mark(graded),
        is_absent: graded.is_absent(),
    };
    class.students.iter().map(|graded| (graded.student.id.clone(), of(graded))).collect()
}
