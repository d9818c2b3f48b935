//! Integers of any size and reals: their arithmetic and their exact order.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::LazyLock;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{FromPrimitive, Signed, ToPrimitive, Zero};

use super::Value;
use super::heap::Heap;
use crate::diagnostic::limits::{Limit, MAX_INTEGER_DIGITS};
use crate::diagnostic::{Diagnostic, Result, failure};
use crate::syntax::ast::Arithmetic;

/// An integer with fewer bits than this is within the limit on digits, and one with more is not.
const BORDER_BITS: u64 = (MAX_INTEGER_DIGITS as f64 * std::f64::consts::LOG2_10) as u64 + 1;
/// One divided by an integer with this many bits is smaller than the smallest real.
const UNDERFLOW_BITS: u64 = 1100;
/// Kept, because it takes far longer to compute than the sum that may need it.
static FIRST_BEYOND_LIMIT: LazyLock<BigUint> =
    LazyLock::new(|| BigUint::from(10_u32).pow(MAX_INTEGER_DIGITS as u32));

#[derive(Clone, Debug)]
pub enum Number<'a> {
    Int(i64),
    Big(Cow<'a, BigInt>),
    Real(f64),
}

impl Heap {
    pub fn number(&self, value: Value) -> Option<Number<'_>> {
        match value {
            Value::Int(int) => Some(Number::Int(int)),
            Value::Big(big) => Some(Number::Big(Cow::Borrowed(&self[big]))),
            Value::Real(real) => Some(Number::Real(real.get())),
            _ => None,
        }
    }
}

impl From<BigInt> for Number<'_> {
    fn from(big: BigInt) -> Self {
        big.to_i64().map_or(Number::Big(Cow::Owned(big)), Number::Int)
    }
}

/// Whether a real holds the integer exactly.
#[inline]
pub(super) fn fits_real(int: i64) -> bool {
    int.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS
}

impl Number<'_> {
    /// The number as a big integer. A real loses its fraction.
    pub fn to_big(&self) -> Cow<'_, BigInt> {
        match self {
            Number::Int(int) => Cow::Owned((*int).into()),
            Number::Big(big) => Cow::Borrowed(big),
            Number::Real(real) => Cow::Owned(BigInt::from_f64(*real).unwrap_or_default()),
        }
    }

    pub fn to_real(&self) -> Result<f64> {
        match self {
            Number::Int(int) => Ok(*int as f64),
            Number::Real(real) => Ok(*real),
            Number::Big(big) => big.to_f64().filter(|real| real.is_finite()).ok_or_else(|| {
                failure!(NO_SUCH_REAL, "questo intero è troppo grande per diventare un reale").help(
                    "i reali arrivano a circa `1.8e308`: resta tra gli interi, con `div` al posto di `/`",
                )
            }),
        }
    }

    /// How many 64-bit words it takes, which is what work on it costs.
    pub fn words(&self) -> usize {
        match self {
            Number::Big(big) => big.bits().div_ceil(64) as usize,
            _ => 1,
        }
    }

    pub fn sign(&self) -> Ordering {
        self.compare(&Number::Int(0))
    }

    pub fn compare(&self, other: &Number) -> Ordering {
        match (self, other) {
            (Number::Int(a), Number::Int(b)) => a.cmp(b),
            (Number::Real(a), Number::Real(b)) => a.partial_cmp(b).unwrap_or(Ordering::Equal),
            (Number::Real(_), _) => other.compare(self).reverse(),
            (&Number::Int(a), Number::Real(_)) if fits_real(a) => Number::Real(a as f64).compare(other),
            // Rounding keeps the order, so only a tie needs the exact comparison, which allocates.
            (&Number::Int(a), &Number::Real(b)) if a as f64 != b => Number::Real(a as f64).compare(other),
            (_, &Number::Real(b)) => {
                self.to_big().cmp(&other.to_big()).then(Number::Real(b.trunc()).compare(other))
            }
            _ => self.to_big().cmp(&other.to_big()),
        }
    }

    pub(super) fn hash_with(&self, int: impl Fn(i64) -> u64, big: impl Fn(BigInt) -> u64) -> u64 {
        match *self {
            Number::Int(value) => int(value),
            Number::Real(real) if real.fract() != 0.0 => int(real.to_bits() as i64),
            _ => self.to_big().to_i64().map_or_else(|| big(self.to_big().into_owned()), int),
        }
    }

    /// Refuses an integer beyond the limit, and a real that is not finite.
    pub fn checked(self) -> Result<Self> {
        match &self {
            Number::Real(real) if !real.is_finite() => {
                Err(failure!(NO_SUCH_REAL, "il risultato è troppo grande per un reale")
                    .help("i reali arrivano a circa `1.8e308`; gli interi vanno ben oltre"))
            }
            Number::Big(big) if big.bits() > BORDER_BITS => Err(Limit::IntegerDigits.into()),
            Number::Big(big) if big.bits() == BORDER_BITS && *big.magnitude() >= *FIRST_BEYOND_LIMIT => {
                Err(Limit::IntegerDigits.into())
            }
            _ => Ok(self),
        }
    }
}

/// `div` and `mod` must be given integers.
pub(super) fn calculate(operator: Arithmetic, a: &Number, b: &Number) -> Result<Number<'static>> {
    use Arithmetic::*;
    if matches!(operator, Divide | Quotient | Remainder) && b.sign().is_eq() {
        return Err(division_by_zero());
    }
    if let (&Number::Int(a), &Number::Int(b)) = (a, b)
        && let Some(result) = small(operator, a, b)
    {
        return Ok(result);
    }
    let is_real = |number: &Number| matches!(number, Number::Real(_));
    let result = if is_real(a) || is_real(b) {
        let (a, b) = (a.to_real()?, b.to_real()?);
        Number::Real(match operator {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            Power => real_power(a, b)?,
            Divide | Quotient | Remainder => a / b,
        })
    } else {
        let (a, b) = (&*a.to_big(), &*b.to_big());
        match operator {
            Add => (a + b).into(),
            Subtract => (a - b).into(),
            Multiply => (a * b).into(),
            Divide => Number::Real(ratio(a.clone(), b.clone())),
            Quotient => a.div_floor(b).into(),
            Remainder => a.mod_floor(b).into(),
            Power => integer_power(a, b)?,
        }
    };
    result.checked()
}

/// The result for two 64-bit integers, where it needs no larger ones.
fn small(operator: Arithmetic, a: i64, b: i64) -> Option<Number<'static>> {
    let int = match operator {
        Arithmetic::Add => a.checked_add(b),
        Arithmetic::Subtract => a.checked_sub(b),
        Arithmetic::Multiply => a.checked_mul(b),
        Arithmetic::Divide => {
            return (fits_real(a) && fits_real(b)).then(|| Number::Real(a as f64 / b as f64));
        }
        Arithmetic::Quotient => (b != -1).then(|| Integer::div_floor(&a, &b)),
        Arithmetic::Remainder => (b != -1).then(|| a.mod_floor(&b)),
        Arithmetic::Power => a.checked_pow(b.try_into().ok()?),
    };
    int.map(Number::Int)
}

/// The exact quotient, rounded once.
fn ratio(numerator: BigInt, denominator: BigInt) -> f64 {
    BigRational::new_raw(numerator, denominator).to_f64().unwrap_or(f64::NAN)
}

fn integer_power(base: &BigInt, exponent: &BigInt) -> Result<Number<'static>> {
    if base.is_zero() && exponent.is_negative() {
        return Err(division_by_zero());
    }
    // For 0, 1 and -1 only the exponent's sign and parity matter.
    let times = match base.bits() {
        0 | 1 if !exponent.is_zero() => Some(1 + u32::from(exponent.is_even())),
        _ => exponent.abs().to_u32(),
    };
    // Beyond these bits a positive power is over the limit, and a negative one rounds to zero.
    let most_bits = if exponent.is_negative() { UNDERFLOW_BITS } else { BORDER_BITS };
    let fitting =
        times.filter(|&times| base.bits().saturating_sub(1).saturating_mul(times.into()) < most_bits);
    match (fitting, exponent.is_negative()) {
        (Some(times), false) => Ok(base.pow(times).into()),
        (Some(times), true) => Ok(Number::Real(ratio(1.into(), base.pow(times)))),
        (None, false) => Err(Limit::IntegerDigits.into()),
        (None, true) => Ok(Number::Real(0.0)),
    }
}

fn real_power(base: f64, exponent: f64) -> Result<f64> {
    if base == 0.0 && exponent < 0.0 {
        return Err(division_by_zero());
    }
    if base < 0.0 && exponent.fract() != 0.0 {
        return Err(failure!(
            NO_SUCH_REAL,
            "un numero negativo non si può elevare a un esponente che non è intero"
        )
        .help("lavora sul valore assoluto, con `assoluto(x)`, e rimetti il segno dopo"));
    }
    Ok(if exponent == 2.0 { base * base } else { libm::pow(base, exponent) })
}

fn division_by_zero() -> Diagnostic {
    failure!(DIVISION_BY_ZERO, "non si può dividere per zero")
        .help("se il divisore non doveva essere 0, guarda dove prende il suo valore; se può esserlo, controllalo prima con un `se`")
}

/// Reads an integer as a person types it: a sign, and digits. Gives `None` for any other text, and an
/// error for too many digits.
pub fn parse_integer(text: &str) -> Option<Result<Number<'static>>> {
    if let Ok(int) = text.parse() {
        return Some(Ok(Number::Int(int)));
    }
    let (sign, digits) = split_sign(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    if digits.trim_start_matches('0').len() > MAX_INTEGER_DIGITS {
        return Some(Err(Limit::IntegerDigits.into()));
    }
    Some(Ok(format!("{sign}{digits}").parse::<BigInt>().ok()?.into()))
}

/// Reads a real with a decimal point or comma, and perhaps an exponent.
pub fn parse_real(text: &str) -> Option<f64> {
    let (sign, rest) = split_sign(text);
    let is_numeric = rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') && !rest.ends_with(',');
    format!("{sign}{}", rest.replacen(',', ".", 1))
        .parse()
        .ok()
        .filter(|real: &f64| is_numeric && real.is_finite())
}

fn split_sign(text: &str) -> (&'static str, &str) {
    match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    }
}
