//! Undefined behaviour: a program whose answers depend on what its memory happened to hold, or that
//! only the sanitizers stop.
//!
//! Both are found by running it as a student's own machine would, without the sanitizers, and with
//! different bytes in the memory that it has not set.

use super::Examiner;
use super::evidence::Exhibit;
use super::outcome::Grade;
use super::trial::{Trial, is_costly};
use crate::exercise::Case;
use crate::grade::languages::{Fill, Manner, Run, Unset};
use crate::grade::verdict::{Failure, Halt, Status};

const ZEROS: Fill = Fill { byte: 0, only: None };
/// As an `int` this is large and positive, and as a `char` a letter.
const LARGE: Fill = Fill { byte: 0x55, only: None };
/// This is negative. It is what the build with the sanitizers has.
const NEGATIVE: Fill = Fill { byte: 0xFE, only: None };
/// The culprit is looked for among so many variables.
const MAX_SUSPECTS: usize = 60;
/// Each innocent one repeats the usual run, which may last until a limit.
const MAX_SLOW_SUSPECTS: usize = 4;

impl Examiner<'_> {
    /// For a program that has passed every case: a trial that it fails with other bytes in its memory.
    pub(super) fn failure_by_chance(&mut self, passed: &Trial) -> Result<Option<Trial>, Halt> {
        if self.program.unset().is_empty() {
            return Ok(None);
        }
        for fill in [ZEROS, LARGE] {
            let manner = Manner { fill: Some(fill), ..passed.manner };
            let runs = self.run_up_to(manner, Vec::new(), passed.runs.len())?;
            if runs != passed.runs {
                let mut trial = self.trial(manner, runs, passed.runs.len())?;
                // No wording changes with what is in memory, so there is no excuse for it.
                for (outcome, earlier) in trial.marking.outcomes.iter_mut().zip(passed.outcomes()) {
                    if earlier.is_right() && outcome.excuse().is_some() {
                        outcome.grade = Grade::wrong("");
                    }
                }
                if trial.has_failure() {
                    return Ok(Some(trial));
                }
            }
        }
        Ok(None)
    }

    /// For a program that has failed the case at `place`: whether it passes every case when nothing checks it
    /// and its memory happens to suit it.
    pub(super) fn passes_unchecked(&mut self, failed: &Trial, place: usize) -> Result<bool, Halt> {
        let is_crash = failed.outcomes()[place].fails_with(Status::Crashed);
        let fills: &[Fill] = if !self.program.unset().is_empty() {
            &[ZEROS, LARGE]
        } else if is_crash && self.program.can_run_unchecked() {
            &[ZEROS]
        } else {
            &[]
        };
        for &fill in fills {
            let manner = Manner { fill: Some(fill), ..failed.manner };
            let run = self.run(&self.paper.cases[place], manner)?;
            if !is_costly(&run) && Some(run) != failed.runs[place] && self.passes_both_rounds(manner)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a run that a sanitizer has stopped, as when an endless sum overflows, would have gone on for ever.
    pub(super) fn is_endless_unchecked(&mut self, exhibit: &Exhibit, manner: Manner) -> Result<bool, Halt> {
        if !exhibit.outcome.fails_with(Status::Crashed) || !self.program.can_run_unchecked() {
            return Ok(false);
        }
        let run = self.run(&exhibit.case, Manner { fill: Some(ZEROS), ..manner })?;
        Ok(matches!(run, Run::Failed(failure) if matches!(failure.status, Status::Time | Status::Output)))
    }

    /// Names the place without a value on which the run of `case` depends, if there is one.
    pub(super) fn blame_unset(
        &mut self,
        case: &Case,
        manner: Manner,
        status: Status,
    ) -> Result<Option<Failure>, Halt> {
        let suspects = self.program.unset().to_vec();
        if suspects.is_empty() {
            return Ok(None);
        }
        let filled = |fill| Manner { fill: Some(fill), ..manner };
        let usual = self.run(case, filled(ZEROS))?;
        for fill in [NEGATIVE, LARGE] {
            let other = self.run(case, filled(fill))?;
            if other == usual {
                continue;
            }
            let limit = if is_costly(&usual) { MAX_SLOW_SUSPECTS } else { MAX_SUSPECTS };
            for (place, suspect) in suspects.iter().enumerate().take(limit) {
                if self.run(case, filled(Fill { only: Some(place), ..fill }))? != usual {
                    return Ok(Some(blame(suspect, case, status)));
                }
            }
        }
        Ok(None)
    }
}

fn blame(culprit: &Unset, case: &Case, status: Status) -> Failure {
    let Unset::Variable { name, line, is_text } = culprit else {
        let message = "Il programma legge della memoria appena chiesta con `malloc` o `new`, prima di averci scritto un valore.";
        return Failure::new(status, message);
    };
    let message = if case.input.is_blank() {
        format!(
            "L'ingresso è vuoto, quindi non viene letto niente e `{name}` resta senza valore, ma il programma la usa lo stesso."
        )
    } else if *is_text {
        format!(
            "Il programma legge celle di `{name}` a cui non ha dato un valore: di solito alla stringa manca il \
             terminatore `'\\0'`, o non è subito dopo l'ultimo carattere."
        )
    } else {
        format!(
            "Il programma usa `{name}` prima di averle dato un valore, quindi il risultato dipende da quello che c'era in memoria."
        )
    };
    Failure::new(status, message).at(Some(*line))
}
