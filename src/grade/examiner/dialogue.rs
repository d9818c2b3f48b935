//! Programs that ask their user otherwise than the cases expect: whether to go on, or for the data in
//! another order.

use super::Examiner;
use super::marker::transcript;
use super::outcome::Outcome;
use super::trial::{Trial, is_costly};
use crate::exercise::Case;
use crate::grade::languages::{Manner, Run};
use crate::grade::transcript::Transcript;
use crate::grade::verdict::{Halt, Status};

/// What may end a program that offers another round or a way out, the likeliest first.
const REPLIES: [&str; 10] = ["n", "0", "N", "no", "2", "s", "S", "si", "y", "1"];
/// Where each try may last until the time limit, only so many are made.
const SLOW_TRIES: usize = 2;

/// The other orders of two values and of three, as the place that each is taken from.
const OTHER_ORDERS: [&[usize]; 6] = [&[1, 0], &[0, 2, 1], &[1, 0, 2], &[1, 2, 0], &[2, 0, 1], &[2, 1, 0]];

impl Examiner<'_> {
    /// A better trial than `failed`, of a program that only wanted to be told to stop.
    pub(super) fn trial_with_a_reply(&mut self, failed: &Trial) -> Result<Option<Trial>, Halt> {
        let failing: Vec<usize> =
            (0..failed.runs.len()).filter(|&place| failed.outcomes()[place].failure().is_some()).collect();
        // The first cases are often the odd ones, which may fail for a reason of their own.
        let Some(&place) = failing.get(failing.len() / 2) else { return Ok(None) };
        for manner in self.manners_with_a_reply(failed, place) {
            let run = self.run(&self.paper.cases[place], manner)?;
            if is_costly(&run) || Some(run) == failed.runs[place] {
                continue;
            }
            let trial = self.trial(manner, Vec::new(), self.paper.own)?;
            if trial.is_better_than(failed) && takes_its_reply_as_one(&trial) {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    fn manners_with_a_reply(&self, failed: &Trial, place: usize) -> Vec<Manner> {
        let (case, outcome) = (&self.paper.cases[place], &failed.outcomes()[place]);
        let usual = Manner { flushes_input: self.program.flushes_input(), ..failed.manner };
        let mut layouts = vec![usual, Manner { word_per_line: true, ..usual }];
        layouts.dedup_by_key(|layout| layout.input(case));
        // A sanitizer may stop an endless loop only when its sum overflows.
        let is_slow = outcome.fails_with(Status::Time)
            || (outcome.fails_with(Status::Crashed) && self.program.can_run_unchecked());
        let replying = |layout: Manner| REPLIES.map(|reply| Manner { reply: Some(reply), ..layout });
        layouts.into_iter().flat_map(replying).take(if is_slow { SLOW_TRIES } else { usize::MAX }).collect()
    }

    /// For a program that has failed: whether it passes every case once it is given the values in some other
    /// order, and asks for them in words. Without the questions, that would be `b - a` for `a - b`.
    pub(super) fn passes_in_another_order(&mut self, failed: &Trial) -> Result<bool, Halt> {
        let count = |case: &Case| case.input.standard_input().split_whitespace().count();
        let values = self.paper.cases.first().map_or(0, count);
        if !self.may_change_the_input() || self.paper.cases.iter().any(|case| count(case) != values) {
            return Ok(false);
        }
        // Values that are all alike would pass in any order, so it is tried where it has failed.
        let place = self.first_failure(failed).0;
        for order in OTHER_ORDERS.into_iter().filter(|order| order.len() == values) {
            let manner = Manner { order: Some(order), ..failed.manner };
            let Run::Printed(printed, _) = self.run(&self.paper.cases[place], manner)? else {
                if failed.outcomes()[place].fails_with(Status::Time) {
                    break;
                }
                continue;
            };
            if names_its_data(&printed) && self.passes_both_rounds(manner)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether the reply is never one more datum, as it is for a loop that runs once too often or waits for a 0:
/// it has a question of its own, and every answer comes before it.
fn takes_its_reply_as_one(trial: &Trial) -> bool {
    let is_sound = |(run, outcome): (&Option<Run>, &Outcome)| {
        let Some(printed) = transcript(run) else { return true };
        let has_answered = outcome.marks.iter().all(|mark| mark.end <= printed.last_input_place());
        let questions = printed.questions();
        let has_its_own_question =
            questions.split_last().is_some_and(|(last, earlier)| !last.is_empty() && !earlier.contains(last));
        has_answered && has_its_own_question
    };
    trial.runs.iter().zip(trial.outcomes()).all(is_sound)
}

/// Whether it asks in words, and never twice in the same ones.
fn names_its_data(printed: &Transcript) -> bool {
    let mut questions = printed.questions();
    questions.retain(|question| !question.is_empty());
    let asked = questions.len();
    questions.sort();
    questions.dedup();
    asked > 0 && questions.len() == asked
}
