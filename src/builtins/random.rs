//! Chance. The draws that each builtin makes, and their order, are promised for ever.

use num_bigint::{BigInt, Sign};

use super::*;
use crate::diagnostic::italian::counted;
use crate::diagnostic::{Diagnostic, failure};
use crate::runtime::number::Number;

const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz";

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(casuale(da, a)),
        "Un intero a caso tra due estremi, compresi.",
        ("genera(5, i => casuale(1, 6))", "[5, 5, 1, 5, 2]"),
        integer,
    ),
    declare(
        signature!(casuale_reale(da = "0", a = "1")),
        "Un reale a caso tra due estremi; il secondo è escluso.",
        ("casuale_reale()", "0.8116121588818848"),
        real,
    ),
    declare(
        signature!(scegli(v)),
        "Un elemento a caso di una lista, o un carattere di un testo.",
        (r#"scegli(["sasso", "carta", "forbice"])"#, "forbice"),
        choose,
    ),
    declare(
        signature!(mescola(v)),
        "Una copia di una lista o di un testo, in ordine casuale.",
        ("mescola([1, 2, 3, 4, 5])", "[5, 4, 3, 1, 2]"),
        |call| {
            let items = call.items(0)?;
            let count = items.len();
            sample(call, items, count)
        },
    ),
    declare(
        signature!(sorteggia(v, n)),
        "`n` elementi a caso di una lista o di un testo, presi da posti diversi.",
        ("sorteggia(intervallo(1, 90), 5)", "[74, 68, 11, 2, 20]"),
        |call| {
            let (items, count) = (call.items(0)?, call.count(1)?);
            if count > items.len() {
                let available = counted(items.len(), "elemento", "elementi");
                return Err(failure!(
                    WRONG_ARGUMENT,
                    "non si può sorteggiarne {} da {available}",
                    call.brief(call.argument(1), 30)
                ));
            }
            sample(call, items, count)
        },
    ),
    declare(
        signature!(parola_casuale(n, alfabeto = r#""a…z""#)),
        "Una parola di `n` caratteri presi a caso dall'alfabeto: le 26 lettere minuscole, se non ne dai un altro.",
        (r#"parola_casuale(6, "abc")"#, "ccacab"),
        word,
    ),
];

fn reversed_bounds(call: &Call) -> Diagnostic {
    // Only `casuale_reale` may leave its bounds out.
    let bounds = [call.argument_or(0, Value::Int(0)), call.argument_or(1, Value::Int(1))];
    let [from, to] = bounds.map(|bound| call.brief(bound, 30));
    failure!(WRONG_ARGUMENT, "non c'è nessun numero da estrarre tra {from} e {to}")
        .help("metti per primo l'estremo più piccolo")
}

fn integer(call: &mut Call) -> Result<Value> {
    let (from, to) = (call.integer(0)?, call.integer(1)?);
    if from.compare(&to).is_gt() {
        return Err(reversed_bounds(call));
    }
    if let (&Number::Int(from), &Number::Int(to)) = (&from, &to)
        && let Some(choices) = to.abs_diff(from).checked_add(1)
    {
        return Ok(Value::Int(from.wrapping_add_unsigned(call.draws().below(choices))));
    }
    let (from, width) = (from.to_big().into_owned(), &*to.to_big() - &*from.to_big());
    let offset = big_offset(call, &width)?;
    call.new_number((from + offset).into())
}

/// A uniform draw from 0 to `width`. It takes a draw for each 32-bit digit, and starts again if they
/// add up to too much.
fn big_offset(call: &mut Call, width: &BigInt) -> Result<BigInt> {
    let digits = width.magnitude().to_u32_digits();
    let bound = |place: usize| if place + 1 == digits.len() { u64::from(digits[place]) + 1 } else { 1 << 32 };
    loop {
        call.charge(digits.len())?;
        let drawn: Vec<u32> =
            (0..digits.len()).map(|place| call.draws().below(bound(place)) as u32).collect();
        let offset = BigInt::new(Sign::Plus, drawn);
        if offset <= *width {
            return Ok(offset);
        }
    }
}

fn real(call: &mut Call) -> Result<Value> {
    let (from, to) =
        (call.optional(0, Call::real)?.unwrap_or(0.0), call.optional(1, Call::real)?.unwrap_or(1.0));
    if from >= to {
        return Err(reversed_bounds(call));
    }
    let fraction = call.draws().fraction();
    // This form cannot overflow; rounding could still reach the end that is left out.
    Ok(Value::real((from * (1.0 - fraction) + to * fraction).clamp(from, to.next_down())))
}

fn choose(call: &mut Call) -> Result<Value> {
    let items = call.argument(0);
    let length =
        call.heap().sequence_length(items).ok_or_else(|| call.not_a_list(0, "una lista o un testo"))?;
    if length == 0 {
        return Err(failure!(
            MISSING_ELEMENT,
            "non si può scegliere: {} non contiene niente",
            call.describe(items)
        ));
    }
    let place = call.draws().index(length);
    if let Value::List(list) = items { Ok(call.heap()[list][place]) } else { call.char_at(items, place) }
}

fn sample(call: &mut Call, mut items: Vec<Value>, count: usize) -> Result<Value> {
    call.draws().shuffle_front(&mut items, count);
    items.truncate(count);
    items.shrink_to_fit();
    call.same_kind_as(0, items)
}

fn word(call: &mut Call) -> Result<Value> {
    let length = call.count(0)?;
    // The default is shown as "a…z", and means the same when it is written out.
    let given = call.optional(1, Call::text)?.filter(|alphabet| **alphabet != *"a…z");
    let alphabet: Vec<char> = given.as_deref().unwrap_or(ALPHABET).chars().collect();
    let widest = alphabet
        .iter()
        .map(|letter| letter.len_utf8())
        .max()
        .ok_or_else(|| call.wrong(1, "un testo non vuoto"))?;
    call.reserve(length.saturating_mul(widest))?;
    let word = (0..length)
        .map(|_| call.charge(1).map(|()| alphabet[call.draws().index(alphabet.len())]))
        .collect::<Result<String>>()?;
    call.new_text(word)
}
