//! Under a comparison that wants the very text: answers that fall short only in their form.

use super::marker::{Marker, transcript};
use super::outcome::{Grade, Outcome};
use crate::diagnostic::text::shortened;
use crate::exercise::values::is_drawing;
use crate::exercise::{Answer, Case};
use crate::grade::languages::Run;
use crate::grade::reading::{Excuse, frames};
use crate::grade::verdict::Halt;

/// An excuse quotes so many characters of the text round the answer.
const LONGEST_FRAME: usize = 120;

impl Marker<'_> {
    /// The excuse for every case, if each has the right answer but for its capitals, its blanks or one frame.
    /// `as_texts` are the outcomes before the values were read, whose answers still have all their words.
    pub(super) fn excuse_for_form(
        &mut self,
        runs: &[Option<Run>],
        as_texts: &[Outcome],
        outcomes: &[Outcome],
    ) -> Result<Option<Excuse>, Halt> {
        let wants_files = self.paper.cases.iter().any(|case| !case.expected.files().is_empty());
        if self.paper.task().has_judge && wants_files {
            return Ok(None);
        }
        let Some(answers) = as_texts.iter().map(printed_answer).collect::<Option<Vec<&str>>>() else {
            return Ok(None);
        };
        if let Some(excuse) = self.frame(&answers)? {
            return Ok(Some(excuse));
        }
        if self.differ_only_in_blanks(&answers) {
            return Ok(Some(Excuse::Spacing));
        }
        if let Some(heading) = self.heading_over_drawings(&answers) {
            return Ok(Some(Excuse::Framed(heading)));
        }
        if !self.has_lost_words(&answers) || outcomes.iter().all(Outcome::is_accepted) {
            return Ok(None);
        }
        // Answers that come between reads have been taken for prompts, and are only in the whole output.
        let whole: Vec<&str> =
            runs.iter().filter_map(transcript).map(|printed| printed.text().trim_end()).collect();
        self.frame(&whole)
    }

    fn expected_text(&self, case: &Case) -> String {
        self.paper.task().show_printed(&case.expected)
    }

    fn differ_only_in_blanks(&self, answers: &[&str]) -> bool {
        let unspaced = |text: &str| text.replace(char::is_whitespace, "");
        let mut pairs = self.paper.cases.iter().zip(answers);
        pairs.all(|(case, answer)| unspaced(&self.expected_text(case)) == unspaced(answer))
    }

    /// Whether some answer has fewer words than the expected one.
    fn has_lost_words(&self, answers: &[&str]) -> bool {
        let length = |text: &str| text.split_whitespace().count();
        let mut pairs = self.paper.cases.iter().zip(answers);
        pairs.any(|(case, answer)| length(answer) < length(&self.expected_text(case)))
    }

    /// The first heading, if every output is the right drawing under some words, which may name the input.
    fn heading_over_drawings(&self, outputs: &[&str]) -> Option<String> {
        let heading = |(case, output): (&Case, &&str)| {
            let drawing = self.expected_text(case);
            let above = output.strip_suffix(drawing.trim_end())?.strip_suffix('\n')?;
            let is_in_words =
                above.lines().all(|line| line.trim().is_empty() || line.contains(char::is_alphabetic));
            (is_drawing(&drawing) && is_in_words && !above.trim().is_empty())
                .then(|| shortened(&format!("{} …", above.trim().replace('\n', " ")), LONGEST_FRAME))
        };
        self.paper.cases.iter().zip(outputs).map(heading).collect::<Option<Vec<String>>>()?.into_iter().next()
    }

    /// The excuse for the first frame inside which every output is right.
    fn frame(&mut self, outputs: &[&str]) -> Result<Option<Excuse>, Halt> {
        for (start, end) in frames::frames(outputs) {
            // `NO NO …` is more answers, and no frame. Neither is a byte that was never given a value.
            let words: Vec<&str> = start.split_whitespace().chain(end.split_whitespace()).collect();
            let is_answer =
                !words.is_empty() && words.iter().all(|&word| self.paper.answer_words.contains(word));
            let is_junk = end.starts_with(char::REPLACEMENT_CHARACTER);
            if is_answer || is_junk || !self.is_right_inside(outputs, start, end)? {
                continue;
            }
            return Ok(Some(if !words.is_empty() {
                let frame = format!("{} …{end}", start.trim_end()).replace('\n', " ");
                Excuse::Framed(shortened(&frame, LONGEST_FRAME).trim().into())
            } else if start.is_empty() {
                Excuse::OtherCase
            } else {
                Excuse::Spacing
            }));
        }
        Ok(None)
    }

    fn is_right_inside(&mut self, outputs: &[&str], start: &str, end: &str) -> Result<bool, Halt> {
        for (case, output) in self.paper.cases.iter().zip(outputs) {
            let Some(inside) = output.strip_prefix(start).and_then(|rest| rest.strip_suffix(end)) else {
                return Ok(false);
            };
            let text = frames::recased(inside, &self.expected_text(case));
            match self.judge(case, &Answer::of_program(text, case.expected.files().clone())) {
                Ok(Grade::Right) => {}
                Err(Halt::Interrupted) => return Err(Halt::Interrupted),
                Ok(_) | Err(Halt::Refused(_)) => return Ok(false),
            }
        }
        Ok(true)
    }
}

fn printed_answer(outcome: &Outcome) -> Option<&str> {
    if let Some(Answer::Output(text)) = &outcome.answer { Some(text.trim_end()) } else { None }
}
