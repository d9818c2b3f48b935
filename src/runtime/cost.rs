//! What work costs, in steps.
//!
//! The grader gives a submission steps in place of time, so slow work that is charged little would
//! let one endless loop hold up a class. A step stands for about 50 ns of a release build. The prices
//! come from timing loops, and are right within a small factor. They depend on the data alone, so a
//! run takes the same steps on every machine.

use super::Value;
use super::heap::Heap;
use super::number::Number;
use crate::diagnostic::Diagnostic;
use crate::resolve::signature::Signature;
use crate::syntax::ast::Arithmetic;

/// Going through bytes one at a time. Block copies are far cheaper: see `Vm::charge_bytes`.
#[inline]
pub fn scanning(bytes: usize) -> usize {
    bytes / 16
}

/// Looking for a piece in a text. The longer it is, the more work each near match takes.
pub(super) fn searching(text_bytes: usize, piece_bytes: usize) -> usize {
    text_bytes / (512 / piece_bytes.clamp(2, 8)) + scanning(piece_bytes.min(text_bytes))
}

/// Noting where the characters of a new text start, which only one that is not ASCII needs.
pub fn indexing(bytes: usize) -> usize {
    bytes / 32
}

/// Wording an error and throwing it away, apart from the values that it quotes.
pub fn failing(problem: &Diagnostic) -> usize {
    let advice_bytes: usize = [&problem.label, &problem.help].into_iter().flatten().map(String::len).sum();
    6 + scanning(problem.message.len() + advice_bytes)
}

/// Looking among `candidates` for the one that `name` is a misspelling of.
pub fn suggesting<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> usize {
    let comparing =
        |candidate: &str| 4 + candidate.len() + scanning(name.len().saturating_mul(candidate.len()));
    name.len() + candidates.into_iter().map(comparing).sum::<usize>()
}

/// Matching arguments, `named` of which have a name, to their parameters.
pub(super) fn arranging(signature: &Signature, named: usize) -> usize {
    1 + signature.parameters.len() * (1 + named) / 8
}

/// One pass over an integer of so many 64-bit words.
#[inline]
pub(super) fn reading_integer(words: usize) -> usize {
    words / 16
}

/// Long operands are multiplied in less than quadratic time.
pub fn multiplying(a_words: usize, b_words: usize) -> usize {
    a_words.max(b_words) * a_words.min(b_words).isqrt() / 8
}

pub fn dividing(dividend_words: usize, divisor_words: usize) -> usize {
    let quotient_words = dividend_words.saturating_sub(divisor_words) + 1;
    1 + reading_integer(dividend_words) + 2 * multiplying(quotient_words, divisor_words)
}

pub(super) fn printing_integer(words: usize) -> usize {
    2 * words + 3 * multiplying(words, words)
}

/// The library reads digits in quadratic time.
pub fn parsing_integer(words: usize) -> usize {
    words + words * words / 64
}

/// Finding `digits` digits of a real, which takes longer integers the further it is from 1.
pub fn printing_real(real: f64, digits: usize) -> usize {
    let exponent = libm::frexp(real).1.unsigned_abs() as usize;
    1 + digits * (128 + exponent) / 1024
}

/// An operator on two numbers, whether or not it gives a result.
pub(super) fn calculating(operator: Arithmetic, a: &Number, b: &Number, result: Option<&Number>) -> usize {
    let is_big = |number: &Number| matches!(number, Number::Big(_));
    let is_real = |number: &Number| matches!(number, Number::Real(_));
    let reading = reading_integer(a.words() + b.words());
    match (operator, result) {
        (Arithmetic::Power, _) if is_real(a) || is_real(b) => 1 + reading,
        _ if is_real(a) || is_real(b) => reading,
        // A negative exponent: an exact power, and then an exact ratio.
        (Arithmetic::Power, Some(&Number::Real(real))) => 6 + reading + printing_real(real, 16),
        (Arithmetic::Power, Some(power)) if is_big(power) => 4 + multiplying(power.words(), power.words()),
        _ if !is_big(a) && !is_big(b) && !result.is_some_and(is_big) => 0,
        (Arithmetic::Multiply, _) => 1 + multiplying(a.words(), b.words()),
        (Arithmetic::Quotient | Arithmetic::Remainder, _) => 1 + dividing(a.words(), b.words()),
        (Arithmetic::Divide, _) => 4 + 2 * reading,
        _ => 1 + reading,
    }
}

impl Heap {
    /// Comparing or hashing a value that is not a container; nothing for most.
    #[inline]
    pub fn weight(&self, value: Value) -> usize {
        match value {
            Value::Long(long) => long.len() / 256,
            Value::Big(big) => 1 + self[big].bits() as usize / 2048,
            _ => 0,
        }
    }

    /// How many more bytes than characters a text has: none if it is ASCII.
    #[inline]
    pub(super) fn extra_bytes(&self, text: Value) -> usize {
        let Value::Long(long) = text else { return 0 };
        long.len() - self.char_count(text).unwrap_or_default()
    }
}
