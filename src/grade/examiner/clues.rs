//! What a verdict keeps so that it can be compared with the rest of the class's.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::Examiner;
use super::marker::transcript;
use super::trial::Trial;
use crate::diagnostic::text::{folded, shortened};
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::exercise::Variant;
use crate::grade::digest::digest;
use crate::grade::verdict::{Halt, Status, WrongAnswer, variant_of};

/// Right programs all fail a wrong solution's same cases, so a few of each are enough to see it.
const KEPT_ANSWERS: usize = 5;
const LONGEST_ANSWER: usize = 300;
/// A wording is told from another by so many pieces of each output.
const MAX_PIECES: usize = 100;
/// A wrong program is compared with the solutions of so many other variants.
const MAX_RIVALS: usize = 300;
/// Fewer variants are tried where the solution has to be built for each.
const MAX_BUILT_RIVALS: usize = 40;

/// The same for submissions that fail on the same cases.
pub fn failing_cases(trial: &Trial) -> String {
    digest([trial.outcomes().iter().map(|outcome| u8::from(outcome.is_accepted())).collect::<Vec<u8>>()])
}

/// The words of a text, without its numbers or signs.
fn letters(text: &str) -> String {
    folded(text).replace(|c: char| !c.is_alphabetic(), "")
}

impl Examiner<'_> {
    /// The same for submissions that say the same doubtful words for the same expected ones.
    pub(super) fn wording(&self, trial: &Trial) -> String {
        let mut sentences = BTreeSet::new();
        for ((case, run), outcome) in self.paper.cases.iter().zip(&trial.runs).zip(trial.outcomes()) {
            let Some(transcript) = transcript(run).filter(|_| outcome.excuse().is_some()) else { continue };
            let has_answer = |piece: &Range<usize>| {
                outcome.marks.is_empty()
                    || outcome.marks.iter().take(MAX_PIECES).any(|mark| piece.contains(&mark.start))
            };
            let pieces = transcript.pieces().into_iter().take(MAX_PIECES).filter(has_answer);
            let said: String = pieces.map(|piece| letters(&transcript.text()[piece])).collect();
            sentences.insert(format!("{}: {said}", letters(&self.paper.task().show_answer(&case.expected))));
        }
        digest(sentences)
    }

    pub(super) fn wrong_answers(&self, trial: &Trial) -> Vec<WrongAnswer> {
        let (task, cases) = (self.paper.task(), self.paper.cases.iter().zip(trial.outcomes()));
        let mut failed: Vec<_> = cases.filter(|(_, outcome)| outcome.fails_with(Status::Wrong)).collect();
        failed.sort_by_key(|(case, _)| case.input.size());
        let short = |text: String| shortened(text.trim(), LONGEST_ANSWER);
        let mut answers = Vec::new();
        for (case, outcome) in failed.into_iter().take(KEPT_ANSWERS) {
            let answer = WrongAnswer {
                input: short(task.show_input(&case.input)),
                expected: short(task.show_answer(&case.expected)),
                obtained: outcome
                    .answer
                    .as_ref()
                    .map(|answer| short(task.show_answer(answer)))
                    .unwrap_or_default(),
            };
            if !answer.obtained.is_empty() && !answers.contains(&answer) {
                answers.push(answer);
            }
        }
        answers
    }

    /// Another student's variant, if on every case the program answers as that one's solution does.
    pub(super) fn solved_variant(&mut self, trial: &Trial) -> Result<Option<String>, Halt> {
        let rivals = &self.paper.rivals;
        let most = if self.paper.task().has_filed_solution { MAX_BUILT_RIVALS } else { MAX_RIVALS };
        let (own, literals) = (&self.paper.task().values, self.source.literals());
        // `>= 24` answers as `> 23` does, but whoever wrote it had their own sheet before them.
        let has_own_values = |other: &Variant| {
            let is_written = |value: &String| literals.contains(&value.as_str());
            let mut different = own.iter().zip(&other.task.values).filter(|(mine, theirs)| mine != theirs);
            different.all(|((_, mine), (_, theirs))| is_written(mine) && !is_written(theirs))
        };
        for student in rivals.students.iter().take(most) {
            let variant = self.marker.workshop.draw(rivals.exercise, rivals.seed, student);
            match variant
                .and_then(|variant| Ok((!has_own_values(&variant) && self.solves(trial, &variant)?, variant)))
            {
                Ok((true, variant)) => return Ok(Some(variant_of(&variant.task))),
                Err(problem) if problem.kind == ErrorKind::Interrupted => return Err(Halt::Interrupted),
                // This student's inputs may make no sense to another variant.
                Ok((false, _)) | Err(_) => {}
            }
        }
        Ok(None)
    }

    fn solves(&mut self, trial: &Trial, variant: &Variant) -> Result<bool, Diagnostic> {
        let (paper, mut answers, mut expected) = (self.paper, HashSet::new(), HashSet::new());
        for (place, case) in paper.cases.iter().enumerate().take(trial.runs.len()) {
            let theirs = self.marker.workshop.solve(variant, &case.input)?;
            if !self.gives(trial, place, &theirs) {
                return Ok(false);
            }
            answers.insert(variant.task.show_answer(&theirs));
            expected.insert(paper.task().show_answer(&case.expected));
        }
        // A program that always says no agrees with some variant by chance.
        Ok(answers.len() > 1 || expected.len() == 1)
    }
}
