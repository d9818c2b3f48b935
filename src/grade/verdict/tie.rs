//! What a verdict depends on. While none of it changes, the submission need not be run again.

use serde::{Deserialize, Serialize};

/// All but the path are digests.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tie {
    /// The path of the class's submissions.
    #[serde(rename = "consegne")]
    pub source_path: String,
    /// It covers the files' contents alone, so that renaming one does not unsettle a decision.
    #[serde(rename = "consegna")]
    pub submission: Option<String>,
    #[serde(rename = "esercizio")]
    pub exercise: String,
    /// It covers the variant, the files' names, the limits, the tool and gioco itself.
    #[serde(rename = "condizioni")]
    pub setting: String,
    /// It covers the files that the teacher's script reads.
    #[serde(rename = "dati")]
    pub data: String,
}

impl Tie {
    /// Where the submissions came from makes no difference to a verdict.
    pub fn gives_the_same_as(&self, other: &Tie) -> bool {
        *self == Tie { source_path: self.source_path.clone(), ..other.clone() }
    }
}
