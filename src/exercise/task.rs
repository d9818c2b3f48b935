//! What one variant of an exercise asks for, and how it is marked.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Data;
use super::code_rule::{CodeRule, RuleKind};
use super::criterion::Criterion;
use super::fragment::Fragment;
use super::own_file::OwnFile;
use super::prototype::Prototype;
use crate::diagnostic::italian::listed;
use crate::source::Span;

/// A gioco submission gets these only if `consenti` lists them.
pub const WITHHELD_BUILTINS: [&str; 5] = ["anagramma", "mano", "classifica", "forza", "sella"];

#[derive(Clone, Debug)]
pub struct Task {
    pub name: String,
    pub title: String,
    /// Of `esercizio NAME`.
    pub span: Span,
    /// Each `varia` with its value as a gioco literal. Equal values make the same variant.
    pub values: Vec<(String, String)>,
    pub points: f64,
    pub is_optional: bool,
    /// Markdown.
    pub statement: String,
    pub prototype: Option<Prototype>,
    pub comparison: Comparison,
    pub tolerance: Option<f64>,
    /// Each answer as the solution prints it, with other words for it.
    pub synonyms: Vec<(String, Vec<String>)>,
    pub forbidden: Vec<String>,
    /// Of each group of words, the code must have one.
    pub required: Vec<Vec<String>>,
    pub rules: Vec<CodeRule>,
    pub allowed: Vec<String>,
    pub criteria: Vec<Criterion>,
    /// CPU seconds for one case.
    pub seconds: f64,
    /// The share of the points that an imperfect submission can earn at most.
    pub partial: f64,
    /// The message of each `errore_tipico`.
    pub mistakes: Vec<String>,
    /// The programs of `collaudo`, and their headers.
    pub drivers: Vec<Arc<OwnFile>>,
    /// The `varia` that the teacher's own programs name.
    pub constants: Vec<(String, Data)>,
    /// The code of each `modello`.
    pub starters: Vec<String>,
    /// Markdown, from the one that gives away the least.
    pub hints: Vec<String>,
    /// The words and signs that a lesson brings in.
    pub taught: Vec<String>,
    pub fragment: Option<Fragment>,
    /// What `risposta` gives.
    pub key: Option<String>,
    pub ruled_lines: usize,
    /// Its cases have expected answers, from a solution or from the teacher.
    pub has_answers: bool,
    /// Its solution is in a file, and has to be built for each variant.
    pub has_filed_solution: bool,
    pub has_judge: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Comparison {
    #[serde(rename = "parole")]
    Words,
    #[serde(rename = "righe")]
    Lines,
    /// The solution prints bare values, and a student may say them in any words.
    #[serde(rename = "valori")]
    Values,
}

impl Comparison {
    pub const ALL: [Comparison; 3] = [Comparison::Words, Comparison::Lines, Comparison::Values];

    /// As a teacher writes it after `confronto`.
    pub fn name(self) -> &'static str {
        match self {
            Comparison::Words => "parole",
            Comparison::Lines => "righe",
            Comparison::Values => "valori",
        }
    }
}

impl Task {
    pub fn new(name: String, title: String, span: Span) -> Task {
        Task {
            name,
            title,
            span,
            values: Vec::new(),
            points: 1.0,
            is_optional: false,
            statement: String::new(),
            prototype: None,
            comparison: Comparison::Words,
            tolerance: None,
            synonyms: Vec::new(),
            forbidden: Vec::new(),
            required: Vec::new(),
            rules: Vec::new(),
            allowed: Vec::new(),
            criteria: Vec::new(),
            seconds: 2.0,
            partial: 0.7,
            mistakes: Vec::new(),
            drivers: Vec::new(),
            constants: Vec::new(),
            starters: Vec::new(),
            hints: Vec::new(),
            taught: Vec::new(),
            fragment: None,
            key: None,
            ruled_lines: 0,
            has_answers: false,
            has_filed_solution: false,
            has_judge: false,
        }
    }

    /// A function's answer is no text, whatever `confronto` says.
    pub fn compares_values(&self) -> bool {
        self.comparison == Comparison::Values && self.prototype.is_none()
    }

    /// Whether it is answered on the sheet, and has a key.
    pub fn is_on_paper(&self) -> bool {
        self.key.is_some() || self.fragment.as_ref().is_some_and(|fragment| fragment.question.is_some())
    }

    /// Whether a student would hand in a file for it, rather than write on the sheet.
    pub fn wants_a_file(&self) -> bool {
        !self.is_on_paper() && (self.has_answers || self.ruled_lines == 0)
    }

    pub fn is_a_lesson(&self) -> bool {
        !self.taught.is_empty() || !self.hints.is_empty()
    }

    pub fn forbids_leaks(&self) -> bool {
        self.rules.iter().any(|rule| rule.kind == RuleKind::NoLeaks)
    }

    /// The sentence for one group of `required`, without its full stop.
    pub fn demand(words: &[String]) -> String {
        format!("Bisogna usare {}", listed(words.iter().map(|word| format!("`{word}`")), "o"))
    }

    /// `x = 1, y = "a"`.
    pub fn described_values(&self) -> String {
        self.values.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
    }
}
