//! What `regola` can ask of a submission's code.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CodeRule {
    pub kind: RuleKind,
    /// The points that breaking it costs. Without them, it makes the submission `vietato`.
    pub cost: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    NoGlobals,
    NoLoops,
    Recursive,
}

impl RuleKind {
    pub const ALL: [RuleKind; 3] = [RuleKind::NoGlobals, RuleKind::NoLoops, RuleKind::Recursive];

    /// As a teacher writes it.
    pub fn name(self) -> &'static str {
        match self {
            RuleKind::NoGlobals => "niente globali",
            RuleKind::NoLoops => "niente cicli",
            RuleKind::Recursive => "ricorsiva",
        }
    }

    /// As a student reads it, without the full stop.
    pub fn demand(self) -> &'static str {
        match self {
            RuleKind::NoGlobals => "Non si possono usare variabili globali (le costanti sì)",
            RuleKind::NoLoops => "Non si possono usare cicli",
            RuleKind::Recursive => "La soluzione deve essere ricorsiva",
        }
    }
}
