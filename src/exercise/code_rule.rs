//! What `regola` can ask of a submission's code.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CodeRule {
    #[serde(rename = "regola")]
    pub kind: RuleKind,
    /// The points that breaking it costs. Without them, it makes the submission `vietato`.
    #[serde(rename = "toglie")]
    pub cost: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RuleKind {
    #[serde(rename = "niente globali")]
    NoGlobals,
    #[serde(rename = "niente cicli")]
    NoLoops,
    #[serde(rename = "ricorsiva")]
    Recursive,
    #[serde(rename = "libera la memoria")]
    NoLeaks,
}

impl RuleKind {
    pub const ALL: [RuleKind; 4] =
        [RuleKind::NoGlobals, RuleKind::NoLoops, RuleKind::Recursive, RuleKind::NoLeaks];

    /// As a teacher writes it.
    pub fn name(self) -> &'static str {
        match self {
            RuleKind::NoGlobals => "niente globali",
            RuleKind::NoLoops => "niente cicli",
            RuleKind::Recursive => "ricorsiva",
            RuleKind::NoLeaks => "libera la memoria",
        }
    }

    /// As a student reads it, without the full stop.
    pub fn demand(self) -> &'static str {
        match self {
            RuleKind::NoGlobals => "Non si possono usare variabili globali (le costanti sì)",
            RuleKind::NoLoops => "Non si possono usare cicli",
            RuleKind::Recursive => "La soluzione deve essere ricorsiva",
            RuleKind::NoLeaks => "In C e C++ la memoria che non serve più va liberata",
        }
    }
}
