//! One case as it is read, and how well it fits a choice of answer slots.

use std::collections::BTreeSet;

use super::labels::words_in;
use super::lines::{Item, Line, lines};
use super::{Excuse, Fit, Reader, Sample};
use crate::diagnostic::italian::folded;
use crate::exercise::values::{Kind, Notation, Value, tokens, values};

pub type Slots = BTreeSet<usize>;

pub struct Page {
    pub input: Vec<Value>,
    pub expected: Vec<Value>,
    /// The expected values as they are written, with nothing between them.
    glued: String,
    pub lines: Vec<Line>,
    pub fillings: Vec<Filling>,
    pub is_familiar: bool,
}

/// A slot that has something in it on this page.
pub struct Filling {
    pub slot: usize,
    pub group: u64,
    pub account: Account,
    pub is_echo: bool,
    /// Whether a program that computes nothing would print the same.
    pub is_idle: bool,
    /// Whether no role explains the slot on all the cases that have it.
    pub is_computed: bool,
}

/// How a slot stands if it is not the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Account {
    Explained,
    /// A number that is printed on every case.
    Constant,
    /// A number of a sentence that only some cases print.
    BranchConstant,
    Stray,
    /// The other answer, printed on every case, as in a title.
    FixedChoice,
    /// The other answer, printed on this case.
    OtherChoice,
}

impl Reader {
    pub fn accepts(&self, expected: &Value, item: &Item) -> bool {
        self.vocabulary.accepts(expected, &item.value, self.tolerance)
    }

    /// How one item stands for one expected value.
    pub fn fit(&self, expected: &Value, item: &Item) -> Fit {
        match (expected, &item.value) {
            _ if item.claim == Some(false) => Fit::Wrong,
            _ if self.accepts(expected, item) && item.is_typo => Fit::Excused(Excuse::Typo),
            _ if self.accepts(expected, item) => Fit::Right,
            (Value::Number(expected), Value::Number(printed)) if expected.is_cut_short_in(printed) => {
                Fit::Excused(Excuse::FewerDigits)
            }
            _ => Fit::Wrong,
        }
    }
}

impl Page {
    /// `order` gives the place among the expected values of each that is to be printed.
    pub fn new(reader: &Reader, sample: Sample, order: Option<&[usize]>) -> Page {
        // The solution has no marks for thousands, though a student may.
        let notation =
            if reader.notation == Notation::Thousands { Notation::Decimal } else { reader.notation };
        let mut expected = reader.vocabulary.expected(sample.expected, notation);
        if let Some(order) = order.filter(|order| order.len() == expected.len()) {
            expected = order.iter().map(|&place| expected[place].clone()).collect();
        }
        let written = tokens(sample.expected, notation)
            .into_iter()
            .filter(|token| matches!(token.kind, Kind::Value(_)));
        Page {
            input: values(sample.input, Notation::Decimal),
            is_familiar: expected.iter().filter_map(Value::as_word).all(|word| reader.vocabulary.knows(word)),
            expected,
            glued: written.map(|token| folded(&sample.expected[token.range])).collect(),
            lines: lines(
                reader,
                sample.transcript,
                &words_in(&format!("{} {}", sample.input, sample.expected)),
            ),
            fillings: Vec::new(),
        }
    }

    pub fn items(&self) -> impl DoubleEndedIterator<Item = &Item> {
        self.lines.iter().flat_map(|line| &line.items)
    }

    /// What stands in these slots.
    pub fn answer<'a>(&'a self, slots: &'a Slots) -> impl Iterator<Item = &'a Item> {
        self.items().filter(|item| item.slot.is_some_and(|slot| slots.contains(&slot)))
    }

    pub fn fit(&self, reader: &Reader, slots: &Slots) -> Fit {
        let fit = self.fit_of_values(reader, slots);
        if fit == Fit::Wrong {
            return fit;
        }
        let answers: Vec<&Filling> =
            self.fillings.iter().filter(|filling| slots.contains(&filling.slot)).collect();
        let others = self.fillings.iter().filter(|filling| !slots.contains(&filling.slot));
        let mut has_strays = self.items().any(|item| item.slot.is_none());
        for other in others {
            let answers_beside = answers.iter().filter(|answer| answer.group == other.group).count();
            match other.account {
                Account::FixedChoice | Account::OtherChoice if answers_beside > 0 => return Fit::Wrong,
                Account::Constant | Account::BranchConstant
                    if answers_beside > 0 && reader.has_one_answer =>
                {
                    return Fit::Wrong;
                }
                // In a row of answers it is one too many, as 0 is in a times table.
                Account::Constant => has_strays |= answers_beside > 1,
                // The number that the branch gives for an answer may be this one.
                Account::BranchConstant => {
                    has_strays |= answers_beside > 0 || answers.iter().all(|answer| answer.is_echo);
                }
                Account::Stray | Account::OtherChoice => has_strays = true,
                Account::Explained | Account::FixedChoice => {}
            }
        }
        match has_strays {
            false => fit,
            // Then the stray is the program's real answer.
            true if answers.iter().all(|answer| answer.is_idle) => Fit::Wrong,
            true => Fit::Excused(Excuse::StrayValues),
        }
    }

    fn fit_of_values(&self, reader: &Reader, slots: &Slots) -> Fit {
        if self.answer(slots).count() != self.expected.len() {
            let excuse = (self.is_glued(slots).then_some(Excuse::Spacing))
                .or_else(|| self.ends_in_answer(reader, slots).then_some(Excuse::StrayValues));
            return excuse.map_or(Fit::Wrong, Fit::Excused);
        }
        let mut worst = Fit::Right;
        for (expected, item) in self.expected.iter().zip(self.answer(slots)) {
            match reader.fit(expected, item) {
                Fit::Wrong => return Fit::Wrong,
                Fit::Right => {}
                excused => worst = excused,
            }
        }
        worst
    }

    /// `1 0 1` for `101`, or the other way round.
    fn is_glued(&self, slots: &Slots) -> bool {
        let length: usize = self.answer(slots).map(|item| item.shown.len()).sum();
        length == self.glued.len()
            && self.answer(slots).map(|item| folded(&item.shown)).collect::<String>() == self.glued
    }

    /// Whether a list of computed numbers leads up to the one that is expected.
    fn ends_in_answer(&self, reader: &Reader, slots: &Slots) -> bool {
        let mut answers = self.fillings.iter().filter(|filling| slots.contains(&filling.slot));
        let is_one_list = answers.next().is_some_and(|list| list.is_computed) && answers.next().is_none();
        match (&self.expected[..], self.answer(slots).last()) {
            ([expected @ Value::Number(_)], Some(last)) => {
                reader.wants_one_number && is_one_list && reader.accepts(expected, last)
            }
            _ => false,
        }
    }
}
