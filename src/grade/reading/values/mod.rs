//! Reads values among a student's own words.
//!
//! One output alone cannot say which of its numbers is the answer, but all of a submission's can.
//! `Il fattoriale di 5 è 120` has two *slots*, one after `di` and one after `è`. A [`Wording`] says
//! which slots hold the answer, and what each of the others does: it is constant, repeats the input
//! or counts. A case is right if its answer slots hold the expected values and nothing is left over.

mod claims;
mod fit;
mod labels;
mod lines;
mod roles;
mod search;
mod sentences;
mod slots;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::collections::HashSet;
use std::ops::Range;

use fit::{Page, Slots};
use labels::Labels;
use lines::Item;
use roles::Roles;
use sentences::Sentences;
use slots::Layout;
use vocabulary::Vocabulary;

use super::Excuse;
use crate::exercise::Task;
use crate::exercise::values::{Notation, Value, ends_a_label, values};
use crate::grade::transcript::Transcript;

/// A wording is learnt from the shortest outputs, up to so many bytes, and then applied to all.
const MAX_LEARNT_BYTES: usize = 256 << 10;
/// An output holds no answer if it is longer than so many times its case, and so many bytes more.
const MAX_SIZE_FACTOR: usize = 16;
const MAX_SPARE_BYTES: usize = 64 << 10;

/// One case, and what the program printed on it.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub input: &'a str,
    pub expected: &'a str,
    pub transcript: &'a Transcript,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fit {
    Right,
    Excused(Excuse),
    Wrong,
}

pub struct Reading {
    pub fit: Fit,
    /// The values that were taken as the answer.
    pub answer: String,
    /// Where they stand in the output.
    pub marks: Vec<Range<usize>>,
    /// Whether the case is like those from which the wording was learnt.
    pub is_familiar: bool,
    pub has_too_few_decimals: bool,
}

/// How to turn a case into values, before any slot is chosen.
struct Reader {
    notation: Notation,
    tolerance: Option<f64>,
    vocabulary: Vocabulary,
    labels: Labels,
    /// The numbers in the exercise's statement, which a sentence may quote.
    stated: Vec<Value>,
    /// Whether the answer is picked from among the numbers of the input, as a maximum is.
    selects: bool,
    /// Whether every case has the same answer, so that any value is a constant.
    has_one_answer: bool,
    /// Whether every answer is one number, which is worked out and not picked.
    wants_one_number: bool,
    /// Whether the answers have different numbers of values.
    wants_list: bool,
}

pub struct Wording {
    reader: Reader,
    layout: Layout,
    roles: Roles,
    answer_slots: Slots,
    /// For each value that is printed, its place among the expected ones, if the order is another.
    order: Option<Vec<usize>>,
    sentences: Sentences,
}

impl Wording {
    /// `answers` has the input and the expected answer of every case, even where the program stopped.
    pub fn learn(task: &Task, answers: &[(&str, &str)], samples: &[Sample]) -> Wording {
        let mut samples: Vec<Sample> = samples.iter().copied().filter(Sample::is_readable).collect();
        samples.sort_by_key(|sample| sample.transcript.text().len());
        let mut bytes = 0;
        samples.retain(|sample| {
            let has_room = bytes < MAX_LEARNT_BYTES;
            bytes += sample.transcript.text().len() + sample.input.len();
            has_room
        });

        let learn = |notation| search::best_wording(Reader::new(task, notation, answers, &samples), &samples);
        let (mut best, mut best_score) = learn(Notation::Decimal);
        let outputs = || samples.iter().map(|sample| sample.transcript.text());
        let has_marks = outputs().any(has_mark_between_digits);
        // A dash that more than one output in four lacks is a sign.
        let has_dashes =
            outputs().filter(|output| has_dash_after_a_label(output)).count() * 4 >= samples.len() * 3;
        for (notation, is_possible) in [
            (Notation::CommasSeparate, has_marks),
            (Notation::Thousands, has_marks),
            (Notation::DashesSeparate, has_dashes),
        ] {
            if is_possible && best_score.right < samples.len() {
                let (wording, score) = learn(notation);
                if (score.accepted, score.right) > (best_score.accepted, best_score.right) {
                    (best, best_score) = (wording, score);
                }
            }
        }
        best
    }

    pub fn read(&self, sample: Sample) -> Reading {
        if !sample.is_readable() {
            let answer = sample.transcript.text().into();
            return Reading {
                fit: Fit::Wrong,
                answer,
                marks: Vec::new(),
                is_familiar: true,
                has_too_few_decimals: false,
            };
        }
        let page = self.page(sample);
        let read: Vec<_> = page.answer(&self.answer_slots).collect();
        let fit = match page.fit(&self.reader, &self.answer_slots) {
            Fit::Right | Fit::Excused(_) if self.reader.notation == Notation::DashesSeparate => {
                Fit::Excused(Excuse::Dash)
            }
            Fit::Right if self.order.is_some() => Fit::Excused(Excuse::Order),
            Fit::Wrong => self.sentences.excuse(&page).map_or(Fit::Wrong, Fit::Excused),
            fit => fit,
        };
        Reading {
            fit,
            answer: shown(&read, sample.transcript.text()),
            marks: read.iter().map(|item| item.range.clone()).collect(),
            is_familiar: page.is_familiar,
            has_too_few_decimals: self.has_too_few_decimals(&page.expected, &read),
        }
    }

    /// Whether some numbers are wrong, and each of those is the expected one rounded.
    fn has_too_few_decimals(&self, expected: &[Value], read: &[&Item]) -> bool {
        let pairs = expected.iter().zip(read);
        let numbers = pairs.filter_map(|(expected, item)| expected.as_number().zip(item.value.as_number()));
        let mut misses = numbers
            .filter(|(expected, printed)| !expected.accepts(printed, self.reader.tolerance))
            .peekable();
        misses.peek().is_some() && misses.all(|(expected, printed)| printed.is_rounding_of(expected))
    }

    /// Whether all that it takes for the answer is a fixed part of the input.
    pub fn is_echo(&self) -> bool {
        self.roles.is_echo(&self.answer_slots)
    }

    fn page(&self, sample: Sample) -> Page {
        let mut page = Page::new(&self.reader, sample, self.order.as_deref());
        self.layout.place(&mut page);
        self.roles.account_for(&self.reader, &mut page);
        page
    }
}

impl Sample<'_> {
    /// The words of its input and its expected answer.
    fn given_words(&self) -> HashSet<String> {
        let word = |value| if let Value::Word(word) = value { Some(word) } else { None };
        let given = format!("{} {}", self.input, self.expected);
        values(&given, Notation::Decimal).into_iter().filter_map(word).collect()
    }

    fn is_readable(&self) -> bool {
        self.transcript.text().len()
            <= MAX_SPARE_BYTES + MAX_SIZE_FACTOR * (self.input.len() + self.expected.len())
    }
}

impl Reader {
    fn new(task: &Task, notation: Notation, answers: &[(&str, &str)], samples: &[Sample]) -> Reader {
        let picks = |&&(input, expected): &&(&str, &str)| {
            let [input, expected] = [input, expected].map(numbers);
            input.len() > 1 && expected.iter().any(|value| input.contains(value))
        };
        let first_length = answers.first().map_or(0, |(_, answer)| numbers(answer).len());
        // Nine answers in ten are enough to tell.
        let selects = answers.iter().filter(picks).count() * 10 >= answers.len() * 9;
        Reader {
            notation,
            tolerance: task.tolerance,
            vocabulary: Vocabulary::new(answers, &task.synonyms),
            labels: Labels::new(samples),
            stated: numbers(&task.statement),
            selects,
            wants_one_number: !selects && answers.iter().all(|(_, answer)| numbers(answer).len() == 1),
            wants_list: answers.iter().any(|(_, answer)| numbers(answer).len() != first_length),
            has_one_answer: answers.iter().all(|(_, answer)| *answer == answers[0].1),
        }
    }
}

fn numbers(text: &str) -> Vec<Value> {
    values(text, Notation::Decimal).into_iter().filter(|value| value.as_number().is_some()).collect()
}

fn has_mark_between_digits(text: &str) -> bool {
    text.as_bytes()
        .windows(3)
        .any(|run| run[0].is_ascii_digit() && b".,'".contains(&run[1]) && run[2].is_ascii_digit())
}

fn has_dash_after_a_label(text: &str) -> bool {
    let is_before_a_number =
        |rest: &str| rest.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    text.match_indices('-')
        .any(|(place, _)| text[..place].ends_with(ends_a_label) && is_before_a_number(&text[place..]))
}

/// The values in a row, with a line end where the output has one.
fn shown(read: &[&Item], output: &str) -> String {
    let (mut text, mut end) = (String::new(), None);
    for item in read {
        if let Some(end) = end {
            let gap = output.get(end..item.range.start).unwrap_or_default();
            text.push(if gap.contains('\n') { '\n' } else { ' ' });
        }
        text.push_str(&item.shown);
        end = Some(item.range.end);
    }
    text
}
