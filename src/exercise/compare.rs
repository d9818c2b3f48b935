//! Whether an answer is the expected one, short of asking a `giudice`.

use std::collections::HashMap;

use super::files::{DRAWING, Files};
use super::prototype::Dialect;
use super::task::Comparison;
use super::values::{Notation, values};
use super::{Answer, Data, Task};
use crate::picture::{Drawing, Mismatch};

/// Relative to the expected value, or absolute below 1. They allow for another order of operations.
const FLOAT_TOLERANCE: f64 = 1e-4;
const DOUBLE_TOLERANCE: f64 = 1e-9;

impl Task {
    pub fn accepts(&self, expected: &Answer, obtained: &Answer) -> bool {
        match (expected, obtained) {
            (
                Answer::Call { result, arrays },
                Answer::Call { result: other_result, arrays: other_arrays },
            ) => {
                self.same_data(result, other_result)
                    && all_agree(arrays, other_arrays, |a, b| self.same_data(a, b))
            }
            _ => expected.printed().zip(obtained.printed()).is_some_and(|(own, other)| {
                let is_right_on_screen = expected.is_silent() || self.same_output(own, other);
                is_right_on_screen && self.first_wrong_file(expected, obtained.files()).is_none()
            }),
        }
    }

    /// The name of an expected file that is missing, or has other contents.
    pub fn first_wrong_file<'a>(&self, expected: &'a Answer, obtained: &Files) -> Option<&'a str> {
        let is_wrong = |(name, text): &(&String, &String)| match name.as_str() {
            DRAWING => mismatch(expected.files(), obtained).is_some(),
            _ => !obtained.get(*name).is_some_and(|other| self.same_output(text, other)),
        };
        expected.files().iter().find(is_wrong).map(|(name, _)| name.as_str())
    }

    /// Compares two bare answers. Finding one among a student's own words is the grader's job.
    fn same_output(&self, expected: &str, obtained: &str) -> bool {
        let same_word = |a: &str, b: &str| a == b || self.is_near(a, b);
        match self.comparison {
            Comparison::Words => {
                all_agree(expected.split_whitespace(), obtained.split_whitespace(), same_word)
            }
            Comparison::Lines => {
                all_agree(expected.trim_end().lines(), obtained.trim_end().lines(), |a, b| {
                    all_agree(a.trim_end().split(' '), b.trim_end().split(' '), same_word)
                })
            }
            Comparison::Values => {
                let [expected, obtained] = [expected, obtained].map(|text| values(text, Notation::Decimal));
                all_agree(&expected, &obtained, |a, b| a.accepts(b, self.tolerance))
            }
        }
    }

    fn is_near(&self, expected: &str, obtained: &str) -> bool {
        let number = |word: &str| {
            word.replacen(',', ".", 1)
                .parse::<f64>()
                .ok()
                .filter(|number| number.is_finite() && !word.ends_with([',', '.']))
        };
        let has_decimals = expected.contains(['.', ',', 'e']);
        let Some(tolerance) = self.tolerance.filter(|_| has_decimals) else { return false };
        let Some((expected, obtained)) = number(expected).zip(number(obtained)) else { return false };
        // The margin keeps a difference of exactly the tolerance from failing by rounding.
        (expected - obtained).abs() <= tolerance + expected.abs().max(tolerance) * 1e-14
    }

    /// What the solution leaves as junk may hold anything.
    pub fn same_data(&self, expected: &Data, obtained: &Data) -> bool {
        let is_python = self.prototype.as_ref().is_some_and(|prototype| prototype.dialect == Dialect::Python);
        match (expected, obtained) {
            (Data::Junk, _) => true,
            // An empty array may come back as `NULL`, as it can from `malloc(0)`.
            (Data::List(items), Data::Nil) => items.is_empty() && !is_python,
            (Data::List(expected), Data::List(obtained)) => {
                all_agree(expected, obtained, |a, b| self.same_data(a, b))
            }
            (Data::Dictionary(expected), Data::Dictionary(obtained)) => {
                let by_key: HashMap<String, &Data> =
                    obtained.iter().map(|(key, value)| (key.to_string(), value)).collect();
                let is_there = |(key, value): &(Data, Data)| {
                    by_key.get(&key.to_string()).is_some_and(|other| self.same_data(value, other))
                };
                expected.len() == obtained.len() && expected.iter().all(is_there)
            }
            // To Python, 2 and 2.0 are the same number.
            (Data::Int(int), Data::Double(real)) => real.fract() == 0.0 && *real as i128 == *int,
            _ => match (expected.as_real(), obtained.as_real().or(obtained.as_int().map(|int| int as f64))) {
                (Some(a), Some(b)) => (a - b).abs() <= self.tolerance_for(expected),
                _ => expected == obtained,
            },
        }
    }

    /// How far a real may be from this expected one.
    pub fn tolerance_for(&self, expected: &Data) -> f64 {
        let relative = if let Data::Float(_) = expected { FLOAT_TOLERANCE } else { DOUBLE_TOLERANCE };
        self.tolerance.unwrap_or(relative * expected.as_real().unwrap_or(0.0).abs().max(1.0))
    }
}

/// How the drawings among two answers' files differ, if one is expected.
pub fn mismatch(expected: &Files, obtained: &Files) -> Option<Mismatch> {
    let (expected, obtained) = (expected.get(DRAWING)?, obtained.get(DRAWING).map_or("", String::as_str));
    let drawing = |json| Drawing::from_json(json).unwrap_or_default();
    if expected == obtained { None } else { drawing(expected).mismatch(&drawing(obtained)) }
}

/// Whether two sequences are equally long and agree at every place.
fn all_agree<T>(
    a: impl IntoIterator<Item = T>,
    b: impl IntoIterator<Item = T>,
    agree: impl Fn(T, T) -> bool,
) -> bool {
    let mut b = b.into_iter();
    a.into_iter().all(|a| b.next().is_some_and(|b| agree(a, b))) && b.next().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn task(comparison: Comparison, tolerance: Option<f64>) -> Task {
        Task { comparison, tolerance, ..Task::new(String::new(), String::new(), Default::default()) }
    }

    #[test]
    fn words_ignore_spacing_and_lines_only_trailing_blanks() {
        let (words, lines) = (task(Comparison::Words, None), task(Comparison::Lines, None));
        assert!(
            words.same_output("1 2\n3\n", " 1\n2   3")
                && !words.same_output("1 2", "1 2 3")
                && !words.same_output("1 2", "12")
        );
        assert!(lines.same_output("a b\nc\n", "a b  \r\nc\n\n"));
        assert!(
            !lines.same_output("a b\nc", "a  b\nc")
                && !lines.same_output("a\nb", "a\n\nb")
                && !lines.same_output(" a", "a")
        );
    }

    #[test]
    fn the_tolerance_applies_only_to_words_with_decimals() {
        let task = task(Comparison::Words, Some(0.01));
        assert!(task.same_output("area 3.14", "area 3.15") && task.same_output("2.00", "2"));
        assert!(
            !task.same_output("3.14", "3.16")
                && !task.same_output("2", "2.001")
                && !task.same_output("1.0", "nan")
        );
    }
}
