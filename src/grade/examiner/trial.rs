//! Runs a submission on the cases, in the manner that suits it best.

use super::Examiner;
use super::marker::Marking;
use super::outcome::Outcome;
use crate::diagnostic::limits::MIB;
use crate::exercise::Case;
use crate::grade::languages::{Manner, Run};
use crate::grade::verdict::{Failure, Halt, Status};

/// After so many runs that reach a limit, the remaining cases count as failed.
const MAX_COSTLY_RUNS: usize = 3;
/// The answers of one trial may take so much memory, beyond what the cases call for.
const SPARE_BYTES: usize = 16 * MIB;
/// A case calls for so many times its own size, and so many bytes more for prompts and labels.
const SIZE_FACTOR: usize = 16;
const WORDING_BYTES: usize = 4096;
/// Another manner is first tried on about so many cases, to see whether it changes anything.
const SAMPLED_CASES: usize = 4;

/// One way of running a submission on the paper's first cases, and how that went.
pub struct Trial {
    pub manner: Manner,
    /// `None` where a case was not run.
    pub runs: Vec<Option<Run>>,
    pub marking: Marking,
}

impl Trial {
    pub fn outcomes(&self) -> &[Outcome] {
        &self.marking.outcomes
    }

    fn count(&self, test: fn(&Outcome) -> bool) -> usize {
        self.outcomes().iter().filter(|outcome| test(outcome)).count()
    }

    pub fn right(&self) -> usize {
        self.count(Outcome::is_right)
    }

    pub fn accepted(&self) -> usize {
        self.count(Outcome::is_accepted)
    }

    pub fn has_failure(&self) -> bool {
        self.accepted() < self.runs.len()
    }

    pub fn is_better_than(&self, other: &Trial) -> bool {
        self.merit() > other.merit()
    }

    fn merit(&self) -> Merit {
        let answered = self.count(|outcome| outcome.answer.is_some());
        Merit { accepted: self.accepted(), right: self.right(), answered }
    }
}

/// The greater is the better, field by field.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    accepted: usize,
    right: usize,
    /// A trial that passes no more, but gets to answer, says more about the mistake.
    answered: usize,
}

/// Whether it was stopped at a limit.
pub fn is_costly(run: &Run) -> bool {
    matches!(run, Run::Failed(failure) if failure.status.is_a_limit())
}

impl Examiner<'_> {
    /// The sheet's own cases, with the input as it is laid out and, if any fails, in the other manners.
    pub(super) fn best_trial(&mut self) -> Result<Trial, Halt> {
        let mut best = self.trial(Manner::default(), Vec::new(), self.paper.own)?;
        if !self.may_change_the_input() {
            return Ok(best);
        }
        for manner in self.other_manners() {
            if self.could_change(&best, manner)? {
                let other = self.trial(manner, Vec::new(), self.paper.own)?;
                if other.is_better_than(&best) {
                    best = other;
                }
            }
        }
        Ok(best)
    }

    /// A function reads no input, and the teacher's driver reads it as it is laid out.
    pub(super) fn may_change_the_input(&self) -> bool {
        self.paper.task().drivers.is_empty() && self.paper.task().prototype.is_none()
    }

    fn other_manners(&self) -> Vec<Manner> {
        let by_word = Manner { word_per_line: true, ..Manner::default() };
        let mut manners = vec![by_word];
        if self.program.flushes_input() {
            manners
                .extend([Manner::default(), by_word].map(|manner| Manner { flushes_input: true, ..manner }));
        }
        manners
    }

    /// Whether the program does something else in `manner`, on a few of the cases that it does not pass.
    fn could_change(&mut self, trial: &Trial, manner: Manner) -> Result<bool, Halt> {
        let is_affected = |case: &Case| {
            manner.flushes_input != trial.manner.flushes_input
                || manner.input(case) != trial.manner.input(case)
        };
        let cases = self.paper.cases.iter().zip(&trial.runs).zip(trial.outcomes());
        let doubtful: Vec<(&Case, &Run)> = cases
            .filter(|((case, _), outcome)| !outcome.is_right() && is_affected(case))
            .filter_map(|((case, run), _)| Some((case, run.as_ref()?)))
            .collect();
        for &(case, known) in doubtful.iter().step_by(doubtful.len().div_ceil(SAMPLED_CASES).max(1)) {
            if self.run(case, manner)? != *known {
                return Ok(true);
            } else if is_costly(known) {
                break;
            }
        }
        Ok(false)
    }

    pub(super) fn passes_both_rounds(&mut self, manner: Manner) -> Result<bool, Halt> {
        let first = self.trial(manner, Vec::new(), self.paper.own)?;
        Ok(!first.has_failure() && !self.trial(manner, first.runs, self.paper.cases.len())?.has_failure())
    }

    /// Goes on from `runs` until the paper's first `count` cases have one, and marks them all.
    pub(super) fn trial(
        &mut self,
        manner: Manner,
        runs: Vec<Option<Run>>,
        count: usize,
    ) -> Result<Trial, Halt> {
        let runs = self.run_up_to(manner, runs, count)?;
        Ok(Trial { manner, marking: self.marker.mark_all(&runs)?, runs })
    }

    pub(super) fn run_up_to(
        &mut self,
        manner: Manner,
        mut runs: Vec<Option<Run>>,
        count: usize,
    ) -> Result<Vec<Option<Run>>, Halt> {
        let (mut costly, mut room) = (0, SPARE_BYTES);
        for case in &self.paper.cases[runs.len()..count] {
            if costly == MAX_COSTLY_RUNS {
                runs.push(None);
                continue;
            }
            let mut run = self.run(case, manner)?;
            let called_for =
                SIZE_FACTOR * (case.expected.bytes() + case.input.to_string().len()) + WORDING_BYTES;
            let excess = bytes(&run).saturating_sub(called_for);
            if excess > room {
                run = Run::Failed(Failure::new(
                    Status::Memory,
                    "La risposta è molto più grande di quella attesa.",
                ));
            } else {
                room -= excess;
            }
            costly += usize::from(is_costly(&run));
            runs.push(Some(run));
        }
        Ok(runs)
    }

    pub(super) fn run(&mut self, case: &Case, manner: Manner) -> Result<Run, Halt> {
        if self.cancellation.is_requested() {
            return Err(Halt::Interrupted);
        }
        self.program.run(case, manner)
    }
}

fn bytes(run: &Run) -> usize {
    match run {
        Run::Printed(transcript, _) => {
            transcript.text().len() + transcript.files.values().map(String::len).sum::<usize>()
        }
        Run::Returned(answer) => answer.bytes(),
        Run::Failed(_) => 0,
    }
}
