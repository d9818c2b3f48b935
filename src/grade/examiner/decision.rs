//! From a submission's trials to its verdict.

use super::Examiner;
use super::clues::failing_cases;
use super::outcome::Outcome;
use super::quoting::explain;
use super::reply::{Replied, doubting_the_reply};
use super::sayings::Saying;
use super::trial::Trial;
use crate::diagnostic::italian::listed;
use crate::exercise::Case;
use crate::exercise::values::{Notation, values};
use crate::grade::reading::Excuse;
use crate::grade::verdict::{Failure, Halt, Status, Verdict, partial_points, reckoning, rounded};

/// The cases that count for the mark, and how many of them went well.
#[derive(Clone, Copy)]
struct Tally {
    right: usize,
    /// The right cases and the excused ones.
    accepted: usize,
    cases: usize,
}

impl Examiner<'_> {
    pub(super) fn verdict(&mut self) -> Result<Verdict, Halt> {
        let plain = self.best_trial()?;
        match self.trial_with_a_reply(&plain)? {
            None => self.verdict_after(plain),
            Some(Replied::Sure(replied)) => self.verdict_after(replied),
            Some(Replied::Unsure(replied)) => {
                let reply = replied.manner.reply.unwrap_or_default();
                Ok(doubting_the_reply(self.verdict_after(plain)?, &self.verdict_after(replied)?, reply))
            }
        }
    }

    /// `first` is the trial of the sheet's own cases.
    fn verdict_after(&mut self, first: Trial) -> Result<Verdict, Halt> {
        let (own, all) = (self.paper.own, self.paper.cases.len());
        let mut tally = Tally { right: first.right(), accepted: first.accepted(), cases: own };
        if first.has_failure() {
            return self.failing(&first, tally);
        }
        let whole = self.trial(first.manner, first.runs, all)?;
        // Whatever goes wrong in the second round counts as one more case.
        if whole.has_failure() {
            return self.failing(&whole, Tally { cases: own + 1, ..tally });
        }
        if let Some(unlucky) = self.failure_by_chance(&whole)? {
            let verdict = self.failed(&unlucky, Tally { cases: own + 1, ..tally })?;
            return Ok(self.proposing_share(verdict));
        }
        if whole.right() < all {
            tally.right = whole.outcomes()[..own].iter().filter(|outcome| outcome.is_right()).count();
            return Ok(self.doubtful(self.with_excused_case(&whole), &whole, tally));
        }
        // An `esempio` is what the student knows best.
        let shown = self.paper.cases[..own].iter().position(|case| case.is_printed).unwrap_or(0);
        let printout = self.printout(&self.exhibit(&whole, shown), whole.manner);
        Ok(Verdict { passed: own, cases: own, printout, ..Verdict::new(self.paper.task(), Status::Right) })
    }

    fn points(&self, passed: usize, cases: usize) -> f64 {
        let task = self.paper.task();
        if passed == cases { task.points } else { partial_points(task, passed, cases, self.paper.baseline) }
    }

    /// The verdict of a trial that has a failure, with no mark if an excuse could raise it.
    fn failing(&mut self, trial: &Trial, tally: Tally) -> Result<Verdict, Halt> {
        let verdict = self.failed(trial, tally)?;
        let place = self.first_failure(trial).0;
        if self.passes_unchecked(trial, place)? {
            Ok(self.proposing_share(verdict))
        } else if let Some(asking) = self.asking_in_another_order(trial)? {
            Ok(self.doubting_the_order(verdict, asking))
        } else if self.points(tally.accepted, tally.cases) > self.points(tally.right, tally.cases) {
            Ok(self.doubtful(verdict, trial, tally))
        } else {
            Ok(verdict)
        }
    }

    /// The smallest case that fails as the first one does, and how.
    pub(super) fn first_failure(&self, trial: &Trial) -> (usize, Status) {
        let status = trial
            .outcomes()
            .iter()
            .find_map(Outcome::failure)
            .expect("a case is skipped only after failures")
            .status;
        (self.smallest(trial, |_, outcome| outcome.fails_with(status)).expect("one has failed"), status)
    }

    /// The verdict with the points of the formula, and all that explains the failure.
    fn failed(&mut self, trial: &Trial, tally: Tally) -> Result<Verdict, Halt> {
        let (smallest, status) = self.first_failure(trial);
        let exhibit = self.reduced(trial, smallest, status)?;
        let is_echo = self.paper.task().compares_values()
            && trial.marking.wording.as_ref().is_some_and(|wording| wording.is_echo());
        let mut verdict = Verdict {
            points: Some(if is_echo { 0.0 } else { self.points(tally.right, tally.cases) }),
            passed: tally.right,
            cases: tally.cases,
            reckoning: reckoning(self.paper.task(), tally.right, tally.cases, self.paper.baseline)
                .filter(|_| !is_echo),
            diagnosis: self.diagnosis(trial)?,
            counterexample: Some(self.counterexample(&exhibit, trial.manner)),
            printout: self.printout(&exhibit, trial.manner),
            behaviour: failing_cases(trial),
            wrong_answers: self.wrong_answers(trial),
            ..Verdict::new(self.paper.task(), status)
        };
        if status == Status::Wrong && verdict.diagnosis.is_none() {
            verdict.solved_variant = self.solved_variant(trial)?;
        }
        let mut own = exhibit.outcome.failure().cloned().expect("it has failed");
        let failure = match self.blame_unset(&exhibit.case, trial.manner, status)? {
            Some(blame) => blame,
            None if is_echo && own.message.is_empty() => Failure::new(
                status,
                "Il programma ripete un valore dell'ingresso, sempre quello allo stesso posto, qualunque sia la risposta.",
            ),
            None => {
                let line = own.line.or_else(|| self.program.locate(&own));
                if self.is_endless_unchecked(&exhibit, trial.manner)? {
                    own.message += " Lasciato andare non finirebbe mai, quindi prima di tutto controlla che ogni ciclo possa finire.";
                }
                own.at(line)
            }
        };
        explain(&mut verdict, failure, self.source);
        Ok(verdict)
    }

    /// Proposes the exercise's partial share for a program whose only fault is undefined behaviour.
    fn proposing_share(&self, verdict: Verdict) -> Verdict {
        let cause = verdict
            .explanation
            .as_deref()
            .unwrap_or("Il risultato cambia a seconda di come il programma è compilato.");
        let doubt = Some(format!("{cause} A parte questo, le risposte sono giuste."));
        Verdict { doubt, explanation: Some(cause.into()), ..verdict }.proposing(self.share())
    }

    /// The most that an imperfect submission can earn.
    pub(super) fn share(&self) -> f64 {
        rounded(self.paper.task().points * self.paper.task().partial)
    }

    /// The verdict of a trial with no failure, but some case that is only excused.
    fn with_excused_case(&self, trial: &Trial) -> Verdict {
        let has_main_excuse = |outcome: &Outcome| outcome.excuse() == main_excuse(trial);
        // Values that are all alike would not show another order.
        let is_telling = |case: &Case| {
            let answer = self.paper.task().show_answer(&case.expected);
            let read = values(&answer, Notation::Decimal);
            read.windows(2).all(|pair| pair[0] != pair[1])
        };
        let telling = self.smallest(trial, |case, outcome| has_main_excuse(outcome) && is_telling(case));
        // The smallest case may be a 0 that shows nothing, and an `esempio` seldom is.
        let example = self
            .smallest(trial, |case, outcome| has_main_excuse(outcome) && is_telling(case) && case.is_printed);
        let place = example
            .or(telling)
            .or_else(|| self.smallest(trial, |_, outcome| has_main_excuse(outcome)))
            .expect("one is excused");
        let exhibit = self.exhibit(trial, place);
        Verdict {
            counterexample: Some(self.counterexample(&exhibit, trial.manner)),
            printout: self.printout(&exhibit, trial.manner),
            ..Verdict::new(self.paper.task(), Status::Format)
        }
    }

    /// Takes the mark off `verdict`, and proposes what the excused cases would earn.
    fn doubtful(&self, verdict: Verdict, trial: &Trial, tally: Tally) -> Verdict {
        let mut explanation = main_excuse(trial).map(Excuse::explanation).unwrap_or_default();
        if tally.accepted < tally.cases {
            explanation = format!(
                "{explanation} Accettando queste risposte, i casi superati sarebbero {} su {}.",
                tally.accepted, tally.cases
            );
            explanation.extend(verdict.explanation.iter().map(|cause| format!(" {cause}")));
        }
        let lacks_words = matches!(main_excuse(trial), Some(Excuse::Renamed | Excuse::OwnSentence));
        let sayings = if lacks_words { self.sayings(trial) } else { Vec::new() };
        let doubt = (lacks_words && self.paper.task().compares_values()).then(|| {
            let shown: Vec<String> = sayings.iter().map(Saying::to_string).collect();
            format!(
                "{explanation} Scrive {}. Se sono parole giuste, puoi aggiungerle ai `sinonimi` dell'esercizio.",
                listed(shown, "e")
            )
        });
        // Where the words are free, a case that fails is a wrong answer whatever the others are worth.
        let status = if self.paper.task().compares_values() { verdict.status } else { Status::Format };
        let (passed, cases, explanation) = (tally.right, tally.cases, Some(explanation));
        let mut behaviour = verdict.behaviour.clone();
        if main_excuse(trial).is_some_and(Excuse::depends_on_the_words) {
            behaviour += &self.wording(trial);
        }
        // `È composto` for `non primo` is right, and `Puoi salire` for `non ammesso` is not: only a reader can tell.
        let may_be_reversed = sayings.len() > 1 && sayings.iter().all(Saying::differs_in_negation);
        let may_be_negated = trial.outcomes().iter().any(|outcome| outcome.excuse() == Some(&Excuse::Dash));
        let proposal =
            (!may_be_reversed && !may_be_negated).then(|| self.points(tally.accepted, tally.cases));
        Verdict { status, passed, cases, explanation, doubt, behaviour, points: None, proposal, ..verdict }
    }
}

/// The excuse that the teacher most needs to hear.
fn main_excuse(trial: &Trial) -> Option<&Excuse> {
    trial.outcomes().iter().filter_map(Outcome::excuse).max()
}
