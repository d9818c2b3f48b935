//! What one variant of an exercise asks for, and how it is marked.

use super::code_rule::CodeRule;
use super::criterion::Criterion;
use super::prototype::{Prototype, Returned, Shape};
use super::{Answer, Data, Input};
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
    pub rules: Vec<CodeRule>,
    pub allowed: Vec<String>,
    pub criteria: Vec<Criterion>,
    /// CPU seconds for one case.
    pub seconds: f64,
    /// The share of the points that an imperfect submission can earn at most.
    pub partial: f64,
    /// The message of each `errore_tipico`.
    pub mistakes: Vec<String>,
    pub has_solution: bool,
    pub has_judge: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Words,
    Lines,
    /// The solution prints bare values, and a student may say them in any words.
    Values,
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
            rules: Vec::new(),
            allowed: Vec::new(),
            criteria: Vec::new(),
            seconds: 2.0,
            partial: 0.7,
            mistakes: Vec::new(),
            has_solution: false,
            has_judge: false,
        }
    }

    /// A function's answer is no text, whatever `confronto` says.
    pub fn compares_values(&self) -> bool {
        self.comparison == Comparison::Values && self.prototype.is_none()
    }

    /// `x = 1, y = "a"`.
    pub fn described_values(&self) -> String {
        self.values.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
    }

    /// For a reader of the sheet: a program's input as it is, or a line for each argument.
    pub fn show_input(&self, input: &Input) -> String {
        let Some(prototype) = &self.prototype else { return input.to_string().trim_end_matches('\n').into() };
        let lines = prototype
            .parameters
            .iter()
            .zip(input.arguments())
            .map(|(parameter, argument)| assignment(&parameter.name, argument, parameter.shape));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// For a reader of the sheet: what is printed, or the result and each array that may change.
    pub fn show_answer(&self, answer: &Answer) -> String {
        match (answer, &self.prototype) {
            (Answer::Output(text), _) => text.trim_end_matches('\n').into(),
            (Answer::Call { result, arrays }, Some(prototype)) => {
                let result = match (prototype.result, result) {
                    (Returned::Nothing, _) => None,
                    (_, Data::Nil) => Some("restituisce NULL".into()),
                    _ => Some(format!("restituisce {}", plain(result))),
                };
                let arrays = prototype
                    .changeable()
                    .zip(arrays)
                    .map(|((_, parameter), array)| assignment(&parameter.name, array, parameter.shape));
                result.into_iter().chain(arrays).collect::<Vec<_>>().join("\n")
            }
            (Answer::Call { result, .. }, None) => result.to_string(),
        }
    }
}

/// A matrix has a row on each line.
fn assignment(name: &str, value: &Data, shape: Shape) -> String {
    let Shape::Matrix { .. } = shape else { return format!("{name} = {}", plain(value)) };
    let rows: Vec<String> = value.items().iter().map(plain).collect();
    format!("{name} = [{}]", rows.join(&format!(",\n{}", " ".repeat(name.len() + 4))))
}

/// With `?` for junk, and reals without a needless `.0`.
fn plain(value: &Data) -> String {
    match value {
        Data::Nil => "?".into(),
        Data::List(items) => format!("[{}]", items.iter().map(plain).collect::<Vec<_>>().join(", ")),
        Data::Text(_) => super::c_literal::initialiser(value, super::prototype::Scalar::Char),
        _ => value.to_string().trim_end_matches(".0").into(),
    }
}
