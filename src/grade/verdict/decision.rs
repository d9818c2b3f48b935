//! What the teacher has said in place of the machine.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ruling {
    #[serde(rename = "punti")]
    Points(f64),
    /// The student was absent from the whole test.
    #[serde(rename = "assente")]
    Absent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    #[serde(rename = "voto")]
    pub ruling: Ruling,
    #[serde(rename = "nota")]
    pub note: String,
}

/// What is no longer as it was when the teacher decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    File,
    /// What the exercise is worth.
    Worth,
    /// What the machine finds, as after the solution has been mended.
    Finding,
}
