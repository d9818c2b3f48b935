//! One case as it is read, and how well it fits a choice of answer slots.

use std::collections::BTreeSet;

use super::lines::{Item, Line, lines};
use super::{Excuse, Fit, Reader, Sample, claims};
use crate::diagnostic::text::folded;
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
    /// Whether it may hold the expected value by accident.
    pub is_unclear: bool,
}

/// How a slot stands if it is not the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Account {
    Explained,
    /// Part of the answer, said again.
    Repeated,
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
        let is_vague_bit = item.is_vague && expected.as_word().is_some() && item.is_bit();
        !is_vague_bit && self.vocabulary.accepts(expected, &item.value, self.tolerance)
    }

    /// How one item stands for one expected value.
    pub fn fit(&self, expected: &Value, item: &Item) -> Fit {
        if self.accepts(expected, item) {
            return if item.is_typo { Fit::Excused(Excuse::Typo) } else { Fit::Right };
        }
        match (expected, &item.value) {
            (Value::Number(expected), Value::Number(printed)) if expected.is_cut_short_in(printed) => {
                Fit::Excused(Excuse::FewerDigits)
            }
            (Value::Number(expected), Value::Number(printed)) if expected.is_neighbour_of(printed) => {
                Fit::Excused(Excuse::Rounding)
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
            lines: lines(reader, sample.transcript, &sample.given_words()),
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
        let (answers, others): (Vec<&Filling>, Vec<&Filling>) =
            self.fillings.iter().partition(|filling| slots.contains(&filling.slot));
        let has_strays = self.items().any(|item| item.slot.is_none())
            || others.iter().any(|other| other.is_stray(&answers));
        // Beside an answer that needs no computing, a stray is what the program has worked out.
        let is_stray_the_answer = has_strays && answers.iter().all(|answer| answer.is_idle);
        if is_stray_the_answer || others.iter().any(|other| other.is_second_answer(reader, &answers)) {
            Fit::Wrong
        } else if has_strays || others.iter().any(|other| other.is_a_double(&answers, &others)) {
            Fit::Excused(Excuse::StrayValues)
        } else if claims::are_extremes_swapped(self.answer(slots)) {
            Fit::Excused(Excuse::SwappedLabels)
        } else if answers.iter().any(|answer| answer.is_unclear || answer.is_borrowed(reader, &answers)) {
            Fit::Excused(Excuse::Unclear)
        } else {
            fit
        }
    }

    fn fit_of_values(&self, reader: &Reader, slots: &Slots) -> Fit {
        if self.answer(slots).count() != self.expected.len() {
            return self.excuse_for_length(reader, slots).map_or(Fit::Wrong, Fit::Excused);
        }
        let mut worst = Fit::Right;
        for (expected, item) in self.expected.iter().zip(self.answer(slots)) {
            // In a list, a `>` may be only a separator.
            let is_false = item.claim == Some(false) && self.expected.len() == 1;
            if is_false {
                return Fit::Wrong;
            }
            match reader.fit(expected, item) {
                Fit::Wrong => return Fit::Wrong,
                Fit::Right => {}
                excused => worst = excused,
            }
        }
        worst
    }

    fn excuse_for_length(&self, reader: &Reader, slots: &Slots) -> Option<Excuse> {
        if self.is_glued(slots) {
            return Some(Excuse::Spacing);
        }
        if self.is_in_cents(slots) {
            return Some(Excuse::Cents);
        }
        let is_numeric =
            !self.expected.is_empty() && self.expected.iter().all(|value| value.as_number().is_some());
        let has_more = self.ends_in_answer(reader, slots)
            || self.ends_in_answer_line(reader, slots)
            || self.repeats_answer(reader, slots);
        (is_numeric && has_more).then_some(Excuse::StrayValues)
    }

    /// `1 0 1` for `101`, or the other way round.
    fn is_glued(&self, slots: &Slots) -> bool {
        let length: usize = self.answer(slots).map(|item| item.shown.len()).sum();
        length == self.glued.len()
            && self.answer(slots).map(|item| folded(&item.shown)).collect::<String>() == self.glued
    }

    /// `3 euro e 20 centesimi` for `3.20`.
    fn is_in_cents(&self, slots: &Slots) -> bool {
        let [Value::Number(expected)] = &self.expected[..] else { return false };
        let mut numbers = self.answer(slots).map(|item| item.value.as_number().map(|number| number.value));
        let (Some(Some(units)), Some(Some(cents)), None) = (numbers.next(), numbers.next(), numbers.next())
        else {
            return false;
        };
        let names_cents = self.lines.iter().flat_map(|line| &line.words).any(|word| word.starts_with("cent"));
        names_cents && cents < 100.0 && units * 100.0 + cents == (expected.value * 100.0).round()
    }

    /// Whether a list of computed numbers leads up to the one that is expected.
    fn ends_in_answer(&self, reader: &Reader, slots: &Slots) -> bool {
        let mut answers = self.fillings.iter().filter(|filling| slots.contains(&filling.slot));
        let is_one_list = answers.next().is_some_and(|list| list.is_computed) && answers.next().is_none();
        let is_last = |expected| self.answer(slots).last().is_some_and(|last| reader.accepts(expected, last));
        reader.wants_one_number && is_one_list && self.expected.first().is_some_and(is_last)
    }

    /// Whether the last of several lines is the expected list, as when a sort shows each pass.
    fn ends_in_answer_line(&self, reader: &Reader, slots: &Slots) -> bool {
        let is_answer = |item: &&Item| item.slot.is_some_and(|slot| slots.contains(&slot));
        let Some(line) = self.lines.iter().rfind(|line| line.items.iter().any(|item| is_answer(&item)))
        else {
            return false;
        };
        let last = || line.items.iter().filter(is_answer);
        self.expected.len() > 1
            && last().count() == self.expected.len()
            && self.expected.iter().zip(last()).all(|(expected, item)| reader.accepts(expected, item))
    }

    /// Whether the one expected value is given several times, as a maximum is for each tie.
    fn repeats_answer(&self, reader: &Reader, slots: &Slots) -> bool {
        let [expected] = &self.expected[..] else { return false };
        self.answer(slots).next().is_some() && self.answer(slots).all(|item| reader.accepts(expected, item))
    }
}

impl Filling {
    /// How many of these slots have the same labels as this one.
    fn count_beside(&self, fillings: &[&Filling]) -> usize {
        fillings.iter().filter(|filling| filling.group == self.group).count()
    }

    /// Whether a list takes it from a heading, as `1 2 3 sono i divisori di 6` would take the 6.
    fn is_borrowed(&self, reader: &Reader, answers: &[&Filling]) -> bool {
        reader.wants_list && self.is_idle && answers.iter().any(|answer| answer.group != self.group)
    }

    /// Whether, though it is not the answer, it is printed just as one: `SI NO`.
    fn is_second_answer(&self, reader: &Reader, answers: &[&Filling]) -> bool {
        let could_be_one = match self.account {
            Account::FixedChoice | Account::OtherChoice => true,
            Account::Constant | Account::BranchConstant => reader.has_one_answer,
            Account::Explained | Account::Repeated | Account::Stray => false,
        };
        could_be_one && self.count_beside(answers) > 0
    }

    /// Whether it is one of a row of answers said twice, and no part of a whole list that is shown before them.
    fn is_a_double(&self, answers: &[&Filling], others: &[&Filling]) -> bool {
        let comes_later = answers.iter().any(|answer| answer.group == self.group && answer.slot < self.slot);
        self.account == Account::Repeated
            && self.count_beside(answers) > 1
            && (comes_later || self.count_beside(others) == 1)
    }

    fn is_stray(&self, answers: &[&Filling]) -> bool {
        match self.account {
            Account::Stray | Account::OtherChoice => true,
            Account::Explained | Account::Repeated | Account::FixedChoice => false,
            // In a row of answers it is one too many, as 0 is in a times table.
            Account::Constant => self.count_beside(answers) > 1,
            // In `Per 1 vale 0`, it is the branch's real answer.
            Account::BranchConstant => {
                self.count_beside(answers) > 0 || answers.iter().all(|answer| answer.is_echo)
            }
        }
    }
}
