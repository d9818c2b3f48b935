//! A program's own words for the expected answers, set side by side for the teacher to judge.

use std::fmt;

use super::Examiner;
use super::marker::transcript;
use super::trial::Trial;
use crate::diagnostic::text::{folded, shortened, single_spaced};
use crate::grade::reading::{Excuse, words};
use crate::grade::transcript::Transcript;

const MAX_SAYINGS: usize = 3;
const MAX_CHARS: usize = 70;

pub struct Saying {
    said: String,
    expected: String,
}

impl Saying {
    /// Whether only one of the two has a `non`.
    pub fn differs_in_negation(&self) -> bool {
        let denies = |text: &str| words(&folded(text)).any(|word| word == "non");
        denies(&self.said) != denies(&self.expected)
    }
}

impl fmt::Display for Saying {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "«{}» al posto di «{}»", self.said, self.expected)
    }
}

impl Examiner<'_> {
    /// One for each expected answer that the program gives in words that could not be read.
    pub(super) fn sayings(&self, trial: &Trial) -> Vec<Saying> {
        let short = |text: &str| shortened(&single_spaced(&text.trim().replace('\n', " / ")), MAX_CHARS);
        let mut sayings: Vec<Saying> = Vec::new();
        for ((case, run), outcome) in self.paper.cases.iter().zip(&trial.runs).zip(trial.outcomes()) {
            let expected = short(&self.paper.task().show_printed(&case.expected));
            if let (Some(Excuse::Renamed | Excuse::OwnSentence), Some(printed)) =
                (outcome.excuse(), transcript(run))
                && sayings.len() < MAX_SAYINGS
                && sayings.iter().all(|known| known.expected != expected)
            {
                sayings.push(Saying { said: short(last_words(printed)), expected });
            }
        }
        sayings
    }
}

/// What it prints after its last question, or everything if that is nothing.
fn last_words(transcript: &Transcript) -> &str {
    let rest = transcript.text()[transcript.last_input_place()..].trim();
    if rest.is_empty() { transcript.text().trim() } else { rest }
}
