//! What a verdict shows of a program's behaviour.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::picture::Drawing;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counterexample {
    /// A program's input, or a function's arguments as a gioco list.
    #[serde(rename = "ingresso")]
    pub input: String,
    /// The same with each argument named.
    #[serde(rename = "ingresso_mostrato")]
    pub shown_input: String,
    #[serde(rename = "atteso")]
    pub expected: String,
    #[serde(rename = "ottenuto")]
    pub obtained: String,
    #[serde(rename = "differenza")]
    pub difference: Difference,
    /// The expected and the obtained answer as pictures, for a screen that can show them. They are not stored.
    #[serde(skip)]
    pub drawings: [Option<Drawing>; 2],
}

/// What tells an answer from the expected one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Difference {
    #[serde(rename = "testo")]
    Text,
    #[serde(rename = "valori")]
    Values,
    /// Something else that the program printed.
    #[serde(rename = "altrove")]
    Elsewhere,
}

/// All that a program printed on one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Printout {
    #[serde(rename = "ingresso")]
    pub input: String,
    #[serde(rename = "testo")]
    pub text: String,
    /// What was taken as the answer, in order.
    #[serde(rename = "risposta")]
    pub marks: Vec<Range<usize>>,
}

/// A line that the compiler would write in another way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MendedLine {
    #[serde(rename = "riga")]
    pub number: usize,
    #[serde(rename = "prima")]
    pub before: String,
    #[serde(rename = "dopo")]
    pub after: String,
}

/// An answer to one of the sheet's own cases, which other students have met too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WrongAnswer {
    #[serde(rename = "ingresso")]
    pub input: String,
    #[serde(rename = "atteso")]
    pub expected: String,
    #[serde(rename = "ottenuto")]
    pub obtained: String,
}

impl Printout {
    /// The text in pieces, each with whether it is marked.
    pub fn pieces(&self) -> Vec<(&str, bool)> {
        let (mut pieces, mut end) = (Vec::new(), 0);
        for mark in &self.marks {
            // The text may have been cut short, and one word may have given several values.
            if let (Some(before), Some(marked)) =
                (self.text.get(end..mark.start), self.text.get(mark.clone()))
            {
                pieces.extend([(before, false), (marked, true)]);
                end = mark.end;
            }
        }
        pieces.push((&self.text[end..], false));
        pieces
    }
}
