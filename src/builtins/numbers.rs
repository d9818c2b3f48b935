//! Mathematics. `libm` gives the same bits on every platform.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::*;
use crate::runtime::number::Number;

/// The whole part of a real that is nearer to zero than this fits a 64-bit integer.
pub(super) const SMALL_REAL: f64 = 1e18;
/// An integer with no more bits than this becomes a real with no risk of overflow.
const REAL_BITS: u64 = 1000;

pub const BUILTINS: &[Builtin] = &[
    declare(signature!(assoluto(x)), "Un numero senza il suo segno.", ("assoluto(-7)", "7"), |call| {
        let absolute = match call.number(0)? {
            Number::Real(real) => Number::Real(real.abs()),
            integer => integer.to_big().abs().into(),
        };
        call.new_number(absolute)
    })
    .with_shortcut(|_, arguments| match *arguments {
        [Value::Int(int)] => int.checked_abs().map(Value::Int),
        [Value::Real(real)] => Some(Value::real(real.get().abs())),
        _ => None,
    }),
    declare(
        signature!(radice(x)),
        "La radice quadrata, che è sempre un reale.",
        ("radice(2)", "1.4142135623730951"),
        square_root,
    ),
    declare(
        signature!(per_difetto(x)),
        "Il più grande intero che non supera `x`.",
        ("per_difetto(-1.5)", "-2"),
        |call| whole(call, f64::floor),
    ),
    declare(
        signature!(per_eccesso(x)),
        "Il più piccolo intero che non è sotto `x`.",
        ("per_eccesso(1.2)", "2"),
        |call| whole(call, f64::ceil),
    ),
    declare(
        signature!(arrotonda(x, cifre = "nulla")),
        "Arrotonda come a scuola, con le metà lontano da zero: all'intero, oppure a tante cifre decimali.",
        ("[arrotonda(2.5), arrotonda(2.675, 2)]", "[3, 2.68]"),
        round,
    ),
    declare(signature!(mcd(a, b)), "Il massimo comune divisore di due interi.", ("mcd(12, 18)", "6"), gcd),
    declare(
        signature!(exp(x)),
        "Il numero di Nepero elevato a `x`.",
        ("arrotonda(exp(1), 5)", "2.71828"),
        |call| real(call, libm::exp),
    ),
    declare(
        signature!(log(x, base = "nulla")),
        "Il logaritmo di un numero positivo: naturale, se non si dice la base.",
        ("log(1000, base: 10)", "3.0"),
        logarithm,
    ),
    declare(signature!(sin(x)), "Il seno di un angolo in radianti.", ("sin(PI / 2)", "1.0"), |call| {
        real(call, libm::sin)
    }),
    declare(signature!(cos(x)), "Il coseno di un angolo in radianti.", ("cos(PI)", "-1.0"), |call| {
        real(call, libm::cos)
    }),
    declare(
        signature!(tan(x)),
        "La tangente di un angolo in radianti.",
        ("arrotonda(tan(PI / 4), 6)", "1.0"),
        |call| real(call, libm::tan),
    ),
    declare(
        signature!(asin(x)),
        "L'angolo in radianti, tra -PI/2 e PI/2, che ha questo seno.",
        ("asin(1) * 2", "3.141592653589793"),
        |call| angle(call, libm::asin),
    ),
    declare(
        signature!(acos(x)),
        "L'angolo in radianti, tra 0 e PI, che ha questo coseno.",
        ("acos(-1)", "3.141592653589793"),
        |call| angle(call, libm::acos),
    ),
    declare(
        signature!(atan(y, x = "1")),
        "L'angolo in radianti che ha tangente `y`. Con anche `x`, quello del punto (x, y), tra -PI e PI.",
        ("[atan(1) * 4, atan(0, -1)]", "[3.141592653589793, 3.141592653589793]"),
        |call| {
            let angle = libm::atan2(call.real(0)?, call.optional(1, Call::real)?.unwrap_or(1.0));
            call.new_real(angle)
        },
    ),
    declare(signature!(PI), "Pi greco.", ("PI", "3.141592653589793"), |_| {
        Ok(Value::real(std::f64::consts::PI))
    }),
];

fn real(call: &mut Call, function: fn(f64) -> f64) -> Result<Value> {
    let result = function(call.real(0)?);
    call.new_real(result)
}

/// The angle that has a given sine or cosine.
fn angle(call: &mut Call, function: fn(f64) -> f64) -> Result<Value> {
    if call.real(0)?.abs() > 1.0 { Err(call.wrong(0, "un numero da -1 a 1")) } else { real(call, function) }
}

fn square_root(call: &mut Call) -> Result<Value> {
    let root = match call.number(0)? {
        negative if negative.sign().is_lt() => {
            return Err(call
                .wrong(0, "un numero da 0 in su")
                .help("un numero negativo non ha una radice quadrata reale"));
        }
        // The root of a longer one is too large for a real as well, so it is not worth finding.
        Number::Big(big) if (REAL_BITS + 1..=2048).contains(&big.bits()) => {
            call.owe(big.bits() as usize / 16);
            Number::from(big.sqrt()).to_real()?
        }
        number => number.to_real()?.sqrt(),
    };
    Ok(Value::real(root))
}

fn whole(call: &mut Call, round: fn(f64) -> f64) -> Result<Value> {
    match call.number(0)? {
        Number::Real(real) if real.abs() < SMALL_REAL => Ok(Value::Int(round(real) as i64)),
        Number::Real(real) => call.new_number(Number::Real(real).to_big().into_owned().into()),
        _ => Ok(call.argument(0)),
    }
}

fn round(call: &mut Call) -> Result<Value> {
    let Some(digits) = call.optional(1, Call::int)? else {
        // MinGW's own rounds 0.49999999999999994 up.
        return whole(call, libm::round);
    };
    let rounded = match call.number(0)? {
        Number::Real(real) => Number::Real(round_real(call, real, digits)),
        integer => round_off(call, &integer.to_big(), 0_i64.saturating_sub(digits)).into(),
    };
    call.new_number(rounded)
}

/// Rounds the digits that the real prints with, rather than its exact binary value.
fn round_real(call: &Call, real: f64, digits: i64) -> f64 {
    let printed = format!("{real:e}");
    call.owe(6 + cost::printing_real(real, printed.len()));
    // `2.675e0` is taken as the integer 2675 and the exponent -3.
    let (mantissa, exponent) = printed.split_once('e').unwrap_or_default();
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i64);
    let exponent = exponent.parse::<i64>().unwrap_or_default() - decimals;
    let integer: BigInt = mantissa.replace('.', "").parse().unwrap_or_default();
    let rounded = round_off(call, &integer, (-exponent).saturating_sub(digits));
    format!("{rounded}e{exponent}").parse().unwrap_or(real)
}

/// Turns the last `digits` digits into zeros, with halves away from zero.
fn round_off(call: &Call, number: &BigInt, digits: i64) -> BigInt {
    if digits <= 0 {
        return number.clone();
    }
    if digits as u64 > number.bits() / 3 + 1 {
        return BigInt::ZERO;
    }
    let unit = BigInt::from(10).pow(digits as u32);
    let [words, unit_words] = [number, &unit].map(|integer| integer.iter_u64_digits().len());
    call.owe(2 + cost::dividing(words, unit_words) + 2 * cost::multiplying(words, unit_words));
    (number.abs() + &unit / 2) / &unit * unit * number.signum()
}

fn gcd(call: &mut Call) -> Result<Value> {
    if let (Number::Int(a), Number::Int(b)) = (call.integer(0)?, call.integer(1)?)
        && let Ok(divisor) = a.unsigned_abs().gcd(&b.unsigned_abs()).try_into()
    {
        // The loop goes round about once for each bit.
        call.owe((a.unsigned_abs() | b.unsigned_abs() | 1).ilog2() as usize / 16);
        return Ok(Value::Int(divisor));
    }
    // Euclid's loop, here rather than in num-integer, so that it can be stopped.
    let (mut a, mut b) = (call.integer(0)?.to_big().abs(), call.integer(1)?.to_big().abs());
    while !b.is_zero() {
        call.charge(cost::dividing(a.iter_u64_digits().len(), b.iter_u64_digits().len()))?;
        let remainder = a % &b;
        (a, b) = (b, remainder);
    }
    call.new_number(a.into())
}

fn natural_logarithm(call: &Call, parameter: usize) -> Result<f64> {
    match call.number(parameter)? {
        number if number.sign().is_le() => Err(call.wrong(parameter, "un numero maggiore di 0")),
        // It may be too large for a real, so its low bits are dropped, and each adds the logarithm of 2.
        Number::Big(big) => {
            let dropped = big.bits().saturating_sub(REAL_BITS);
            let kept = (&*big >> dropped).to_f64().unwrap_or_default();
            Ok(libm::log(kept) + dropped as f64 * std::f64::consts::LN_2)
        }
        number => number.to_real().map(libm::log),
    }
}

fn logarithm(call: &mut Call) -> Result<Value> {
    let result = match call.optional(1, natural_logarithm)? {
        None => natural_logarithm(call, 0)?,
        Some(0.0) => return Err(call.wrong(1, "un numero diverso da 1")),
        Some(of_base) => {
            // An exact power gets its exact exponent, which the division can miss.
            let result = natural_logarithm(call, 0)? / of_base;
            let is_exact = match (call.real(0), call.real(1)) {
                (Ok(x), Ok(base)) => libm::pow(base, result.round()) == x,
                _ => false,
            };
            if is_exact { result.round() } else { result }
        }
    };
    call.new_real(result)
}
