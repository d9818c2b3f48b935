//! Programs that ask for the data in another order than the cases give them.

use std::collections::HashSet;

use super::Examiner;
use super::trial::Trial;
use crate::exercise::Case;
use crate::grade::languages::{Manner, Run};
use crate::grade::transcript::{Question, Transcript};
use crate::grade::verdict::{Halt, Status, Verdict};

/// The other orders of two values and of three, as the place that each is taken from.
const OTHER_ORDERS: [&[usize]; 6] = [&[1, 0], &[0, 2, 1], &[1, 0, 2], &[1, 2, 0], &[2, 0, 1], &[2, 1, 0]];

/// How a program asks for values that it wants in another order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asking {
    EachByName,
    /// It says something first, which may be only a title.
    Together,
}

impl Examiner<'_> {
    /// For a program that has failed: how it asks, if it passes every case once it is given the values in some
    /// other order. Without any question, that would be `b - a` for `a - b`.
    pub(super) fn asking_in_another_order(&mut self, failed: &Trial) -> Result<Option<Asking>, Halt> {
        let count = |case: &Case| case.input.standard_input().split_whitespace().count();
        let values = self.paper.cases.first().map_or(0, count);
        if !self.may_change_the_input() || self.paper.cases.iter().any(|case| count(case) != values) {
            return Ok(None);
        }
        let place = self.first_failure(failed).0;
        for order in OTHER_ORDERS.into_iter().filter(|order| order.len() == values) {
            let manner = Manner { order: Some(order), ..failed.manner };
            let asking = match self.run(&self.paper.cases[place], manner)? {
                Run::Printed(printed, _) => asking(&printed, values),
                Run::Failed(failure) if failure.status == Status::Time => break,
                _ => None,
            };
            if asking.is_some() && self.passes_both_rounds(manner)? {
                return Ok(asking);
            }
        }
        Ok(None)
    }

    pub(super) fn doubting_the_order(&self, verdict: Verdict, asking: Asking) -> Verdict {
        let cause = "Il programma risponde giusto solo se riceve i dati in un altro ordine.";
        let doubt =
            format!("{cause} Guarda il codice: può chiederli così, oppure aver scambiato le variabili.");
        let proposal = (asking == Asking::EachByName).then(|| self.share());
        Verdict { explanation: Some(cause.into()), doubt: Some(doubt), points: None, proposal, ..verdict }
    }
}

/// `None` if it says nothing, or asks twice in the same words.
fn asking(printed: &Transcript, values: usize) -> Option<Asking> {
    let questions = printed.questions();
    let worded: Vec<String> =
        questions.iter().take(values).map(Question::letters).filter(|letters| !letters.is_empty()).collect();
    match worded.iter().collect::<HashSet<_>>().len() {
        different if different == 0 || different < worded.len() => None,
        different if different == values => Some(Asking::EachByName),
        _ => Some(Asking::Together),
    }
}
