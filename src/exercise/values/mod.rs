//! A text as numbers, words and signs, which is how `confronto "valori"` sees it.

mod number;

use std::ops::Range;

pub use number::Number;

use crate::diagnostic::text::folded;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(Number),
    /// In lower case, without accents.
    Word(String),
}

#[derive(Clone, Debug)]
pub enum Kind {
    Value(Value),
    Sign(char),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
}

/// What a comma, a point or a dash beside digits means. One notation holds for a whole text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `7,5` and `7.5` are one number. `1,2,3` is still three.
    Decimal,
    /// `7,5` is two numbers.
    CommasSeparate,
    /// `1.000` and `1,000` are a thousand.
    Thousands,
    /// `Massimo-7` is 7, and `Massimo--7` is -7.
    DashesSeparate,
}

impl Value {
    pub fn as_number(&self) -> Option<&Number> {
        if let Value::Number(number) = self { Some(number) } else { None }
    }

    pub fn as_word(&self) -> Option<&str> {
        if let Value::Word(word) = self { Some(word) } else { None }
    }

    /// Whether `printed` is this expected value.
    pub fn accepts(&self, printed: &Value, tolerance: Option<f64>) -> bool {
        match (self, printed) {
            (Value::Number(expected), Value::Number(printed)) => expected.accepts(printed, tolerance),
            _ => self == printed,
        }
    }
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        if let Kind::Value(value) = &self.kind { value.as_word() } else { None }
    }
}

/// The numbers and the words.
pub fn values(text: &str, notation: Notation) -> Vec<Value> {
    let value = |token: Token| if let Kind::Value(value) = token.kind { Some(value) } else { None };
    tokens(text, notation).into_iter().filter_map(value).collect()
}

pub fn tokens(text: &str, notation: Notation) -> Vec<Token> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let (kind, length) = if let Some((number, length)) = number_at(text, start, notation) {
            (Kind::Value(Value::Number(number)), length)
        } else if first.is_alphabetic() {
            let word = run_of(&text[start..], char::is_alphabetic);
            (Kind::Value(Value::Word(folded(word))), word.len())
        } else {
            (Kind::Sign(first), first.len_utf8())
        };
        if !first.is_whitespace() {
            tokens.push(Token { kind, range: start..start + length });
        }
        start += length;
    }
    tokens
}

/// Whether the signs of an answer are its substance, as in a triangle of asterisks.
pub fn is_drawing(answer: &str) -> bool {
    let is_stroke = |c: char| !c.is_alphanumeric() && !c.is_whitespace() && !".[]()".contains(c);
    let has_strokes = answer.chars().zip(answer.chars().skip(1)).any(|(a, b)| a == b && is_stroke(a));
    let has_only_signs = answer.contains(is_stroke) && !answer.contains(char::is_alphanumeric);
    has_strokes || has_only_signs
}

fn run_of(text: &str, belongs: fn(char) -> bool) -> &str {
    &text[..text.find(|c| !belongs(c)).unwrap_or(text.len())]
}

fn digits(text: &str) -> &str {
    run_of(text, |c| c.is_ascii_digit())
}

/// The digits that follow `mark` at the start of `text`, if any do.
fn digits_after(text: &str, mark: char) -> Option<&str> {
    text.strip_prefix(mark).map(digits).filter(|digits| !digits.is_empty())
}

/// The number that starts here, with its length.
fn number_at(text: &str, start: usize, notation: Notation) -> Option<(Number, usize)> {
    let (before, all) = text.split_at(start);
    let unsigned = all.strip_prefix(['-', '−']).filter(|_| can_be_signed(before, notation));
    let mut rest = unsigned.unwrap_or(all);
    let mut whole = digits(rest).to_owned();
    if whole.is_empty() {
        return None;
    }
    rest = &rest[whole.len()..];
    if notation == Notation::Thousands && whole.len() <= 3 {
        let mark = rest.chars().next().filter(|mark| ".,'".contains(*mark));
        while let Some(group) =
            mark.and_then(|mark| digits_after(rest, mark)).filter(|group| group.len() == 3)
        {
            whole.push_str(group);
            rest = &rest[1 + group.len()..];
        }
    }
    let fraction = fraction_at(before, rest, notation).unwrap_or_default();
    if !fraction.is_empty() {
        rest = &rest[1 + fraction.len()..];
    }
    let exponent = exponent_at(rest);
    let length = all.len() - rest.len() + exponent.map_or(0, |(_, length)| length);
    Some((Number::new(unsigned.is_some(), &whole, fraction, exponent.map(|(power, _)| power)), length))
}

/// Whether a dash right after it may only set a value off from its label.
pub fn ends_a_label(c: char) -> bool {
    c.is_alphabetic() || c == ':'
}

/// A dash is no sign in `3-5`, or at the end of a rule of dashes. It is one in `3--5`.
fn can_be_signed(before: &str, notation: Notation) -> bool {
    let takes_a_dash =
        |c: char| c.is_ascii_digit() || (notation == Notation::DashesSeparate && ends_a_label(c));
    match before.strip_suffix('-') {
        Some(earlier) => earlier.ends_with(takes_a_dash),
        None => !before.ends_with(takes_a_dash),
    }
}

/// In a chain such as `1,2,3` or `25.12.2026` no mark is a decimal one.
fn fraction_at<'a>(before: &str, rest: &'a str, notation: Notation) -> Option<&'a str> {
    let is_decimal_mark =
        |mark: &char| *mark == '.' || (*mark == ',' && notation != Notation::CommasSeparate);
    let mark = rest.chars().next().filter(is_decimal_mark)?;
    let fraction = digits_after(rest, mark)?;
    let is_continued = digits_after(&rest[1 + fraction.len()..], mark).is_some();
    let is_continuation =
        before.strip_suffix(mark).is_some_and(|text| text.ends_with(|c: char| c.is_ascii_digit()));
    (!is_continued && !is_continuation).then_some(fraction)
}

/// Only with a sign, as programs print it, so that the hexadecimal `1e5` is none.
fn exponent_at(rest: &str) -> Option<(i16, usize)> {
    let signed = rest.strip_prefix(['e', 'E'])?;
    let power = digits_after(signed, '+').or(digits_after(signed, '-'))?;
    Some((signed[..=power.len()].parse().ok()?, 2 + power.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(text: &str, notation: Notation) -> Vec<f64> {
        values(text, notation).iter().filter_map(Value::as_number).map(|number| number.value).collect()
    }

    fn accepts(expected: &str, printed: &str) -> bool {
        values(expected, Notation::Decimal)[0].accepts(&values(printed, Notation::Decimal)[0], None)
    }

    #[test]
    fn marks_between_digits_follow_the_notation() {
        assert_eq!(
            numbers("7,5 e 7.5. Poi 1,2,3 e 1.5,2.5", Notation::Decimal),
            [7.5, 7.5, 1., 2., 3., 1.5, 2.5]
        );
        assert_eq!(numbers("7,5 1.5", Notation::CommasSeparate), [7.0, 5.0, 1.5]);
        assert_eq!(numbers("3.628.800 1,024.5", Notation::Thousands), [3_628_800.0, 1024.5]);
        assert_eq!(numbers("3.6288e+06 1e5", Notation::Decimal), [3_628_800.0, 1.0, 5.0]);
    }

    #[test]
    fn a_dash_is_a_sign_only_where_it_can_be_one() {
        assert_eq!(
            numbers("x=-5 1-2 3--4 ---6 - 7 vale-8", Notation::Decimal),
            [-5., 1., 2., 3., -4., 6., 7., -8.]
        );
    }

    #[test]
    fn numbers_compare_by_value_and_more_decimals_must_round() {
        for (expected, printed) in
            [("7", "7,00"), ("7.0", "007"), ("3.33", "3.333333"), ("2.68", "2.674999"), ("0", "-0.0")]
        {
            assert!(accepts(expected, printed), "{printed} for {expected}");
        }
        let (long, next) = ("2432902008176640000", "2432902008176640001");
        for (expected, printed) in
            [("7", "7.4"), ("3.33", "3.3"), ("3.33", "3.336"), ("3.67", "3.66"), ("5", "-5"), (long, next)]
        {
            assert!(!accepts(expected, printed), "{printed} for {expected}");
        }
    }

    #[test]
    fn case_and_accents_do_not_count() {
        assert!(accepts("SI", "Sì") && accepts("città", "CITTA'") && !accepts("si", "sii"));
    }

    #[test]
    fn a_drawing_has_no_values_to_read() {
        assert!(is_drawing("*") && is_drawing("3: ###") && is_drawing("<"));
        assert!(!is_drawing("") && !is_drawing("[]") && !is_drawing("[[1, -2]]") && !is_drawing("Ecco..."));
    }
}
