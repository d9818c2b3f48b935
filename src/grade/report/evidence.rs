//! What the machine found of one submission, as the student's page and the review page both show it.

use askama::Template;

use super::difference::{Marked, marked, visible};
use super::spans;
use crate::grade::verdict::{Counterexample, Difference, Status, Verdict};

#[derive(Template)]
#[template(path = "grade/evidence.html")]
pub struct Evidence<'a> {
    verdict: &'a Verdict,
}

impl<'a> Evidence<'a> {
    pub fn of(verdict: &'a Verdict) -> Evidence<'a> {
        Evidence { verdict }
    }

    /// The expected and the obtained answer, each in three parts round the first difference.
    fn answers(&self, example: &Counterexample) -> Vec<[String; 3]> {
        let shown = |text: &str| self.verdict.shown_answer(text);
        let parts = |answer: Marked| [answer.before, answer.different, answer.after].map(shown);
        let whole = |answer: &str| [shown(answer), String::new(), String::new()];
        if !self.verdict.has_answer() {
            return vec![whole(&example.expected)];
        }
        marked(example)
            .map_or([whole(&example.expected), whole(&example.obtained)], |both| both.map(parts))
            .into()
    }

    fn has_difference(&self, example: &Counterexample) -> bool {
        self.verdict.has_answer() && marked(example).is_some()
    }
}

impl Verdict {
    /// The titles of a counterexample's three parts.
    pub(super) fn titles(&self) -> [&'static str; 3] {
        [
            if self.function.is_some() { "Argomenti" } else { "Ingresso" },
            "Risposta attesa",
            "Risposta ottenuta",
        ]
    }

    /// In what a program prints, the blanks can matter.
    pub(super) fn shown_answer(&self, text: &str) -> String {
        if self.shows_blanks() { visible(text) } else { text.to_owned() }
    }

    fn shows_blanks(&self) -> bool {
        self.function.is_none()
            && self.counterexample.as_ref().is_some_and(|example| example.difference == Difference::Text)
    }

    /// `Casi superati: 3 su 5`, if it got as far as the cases.
    pub fn tally(&self) -> Option<String> {
        let has_run = self.counterexample.is_some() || self.status == Status::Right;
        let which = if self.status == Status::Format { " nella forma attesa" } else { "" };
        has_run.then(|| format!("Casi superati{which}: {} su {}", self.passed, self.cases))
    }
}
