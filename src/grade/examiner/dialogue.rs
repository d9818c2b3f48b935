//! Programs that ask their user otherwise than the cases expect: whether to go on, or for the data in
//! another order.

use std::collections::HashSet;

use super::Examiner;
use super::marker::transcript;
use super::outcome::Outcome;
use super::trial::Trial;
use crate::diagnostic::text::folded;
use crate::exercise::Case;
use crate::grade::languages::{Manner, Run, Source};
use crate::grade::listing::{Token, TokenKind};
use crate::grade::transcript::Transcript;
use crate::grade::verdict::Halt;

/// What a program that offers another round may take for a no.
const REFUSALS: [&str; 5] = ["n", "N", "no", "0", "2"];
/// In a text, these may offer another round.
const OFFERS: [&str; 8] = ["s/n", "y/n", "si/no", "ancora", "continu", "ripet", "altro", "altra"];

/// The other orders of two values and of three, as the place that each is taken from.
const OTHER_ORDERS: [&[usize]; 6] = [&[1, 0], &[0, 2, 1], &[1, 0, 2], &[1, 2, 0], &[2, 0, 1], &[2, 1, 0]];
/// One more than any of those orders has.
const MAX_QUESTIONS: usize = 4;

/// The replies that are worth trying after the input.
pub fn refusals_for(source: &Source) -> &'static [&'static str] {
    let code = &source.main().text;
    let offers_a_round = |text: String| OFFERS.iter().any(|word| text.contains(word));
    let texts = source.language.tokens(code).into_iter().filter(|token| token.kind == TokenKind::Text);
    if texts.map(|token| folded(&code[token.range])).any(offers_a_round) { &REFUSALS } else { &[] }
}

/// Whether some answer comes after the last read. With a reply, the program may then have
/// taken that for one more datum, as a loop does that runs once too often.
pub fn answers_after_its_last_read(trial: &Trial) -> bool {
    let is_late = |(run, outcome): (&Option<Run>, &Outcome)| {
        let Some(printed) = transcript(run) else { return false };
        let last_read = printed.last_input_place();
        // An answer that is not marked may be anywhere.
        outcome.marks.iter().map(|mark| mark.end).max().map_or(outcome.is_accepted(), |end| end > last_read)
    };
    trial.runs.iter().zip(trial.outcomes()).any(is_late)
}

impl Examiner<'_> {
    /// For a program that has failed: whether it asks for each value by name, and passes every case once it is
    /// given them in some other order. Without the questions, that would be `b - a` for `a - b`.
    pub(super) fn passes_in_another_order(&mut self, failed: &Trial) -> Result<bool, Halt> {
        let printed = failed.runs.iter().filter_map(transcript).map(printed_questions).map(count_different);
        let questions = printed.fold(count_different(unprinted_questions(self.source)), usize::max);
        let has_a_value_for_each =
            |case: &Case| case.input.standard_input().split_whitespace().count() == questions;
        if !self.paper.cases.iter().all(has_a_value_for_each) {
            return Ok(false);
        }
        for order in OTHER_ORDERS.into_iter().filter(|order| order.len() == questions) {
            if self.passes_both_rounds(Manner { order: Some(order), ..failed.manner })? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// What it prints before each read.
fn printed_questions(transcript: &Transcript) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let reads = transcript.reads().iter().filter(|read| read.took_something);
    reads.map(move |read| &transcript.text()[std::mem::replace(&mut start, read.place)..read.place])
}

/// The texts that are handed to gioco's `leggi` and its kin, which print them only at a keyboard.
fn unprinted_questions(source: &Source) -> Vec<&str> {
    let code = &source.main().text;
    let question = |call: &[Token]| {
        let is_read = code[call[0].range.clone()].starts_with("leggi") && call[2].kind == TokenKind::Text;
        is_read.then(|| &code[call[2].range.clone()])
    };
    source.language.tokens(code).windows(3).filter_map(question).collect()
}

/// `Numero 1` and `Numero 2` are the same question.
fn count_different<'a>(questions: impl IntoIterator<Item = &'a str>) -> usize {
    let letters = |question: &str| question.replace(|c: char| !c.is_alphabetic(), "");
    let first = questions.into_iter().take(MAX_QUESTIONS).map(letters);
    first.filter(|letters| !letters.is_empty()).collect::<HashSet<String>>().len()
}
