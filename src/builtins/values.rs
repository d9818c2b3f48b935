//! Types, conversions and copies.

use super::*;
use crate::diagnostic::failure;
use crate::runtime::number::{Number, parse_integer, parse_real};

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(tipo(x)),
        "Il nome del tipo di un valore.",
        ("[tipo(3), tipo(2.5), tipo([])]", r#"["intero", "reale", "lista"]"#),
        |call| {
            let name = call.type_name(call.argument(0)).to_owned();
            call.new_text(name)
        },
    ),
    declare(
        signature!(testo(x)),
        "Un valore come lo scriverebbe `stampa`.",
        ("lunghezza(testo(2^100))", "31"),
        |call| {
            let value = call.argument(0);
            if value.is_text() { Ok(value) } else { call.printed(value).and_then(|text| call.new_text(text)) }
        },
    ),
    declare(
        signature!(intero(x)),
        "L'intero scritto in un testo, oppure un numero senza i suoi decimali.",
        (r#"[intero(" 42 "), intero(-3.9)]"#, "[42, -3]"),
        to_integer,
    )
    .with_shortcut(|_, arguments| match *arguments {
        [Value::Real(real)] if real.get().abs() < numbers::SMALL_REAL => Some(Value::Int(real.get() as i64)),
        _ => None,
    }),
    declare(
        signature!(reale(x)),
        "Un numero come reale, oppure il numero scritto in un testo, con il punto o con la virgola.",
        (r#"[reale(3), reale("2,5")]"#, "[3.0, 2.5]"),
        to_real,
    ),
    declare(
        signature!(copia(x)),
        "Una copia di una lista, di un dizionario o di una struttura, e di tutto quello che contengono.",
        ("sia a = [[1]]; sia b = copia(a); b[0][0] = 2; [a, b]", "[[[1]], [[2]]]"),
        |call| {
            let original = call.argument(0);
            call.deep_copy(original)
        },
    ),
];

fn to_integer(call: &mut Call) -> Result<Value> {
    let value = call.argument(0);
    let integer = match (call.heap().number(value), call.read_text(value)) {
        (Some(real @ Number::Real(_)), _) => real.to_big().into_owned().into(),
        (Some(_), _) => return Ok(value),
        (_, Some(text)) => parse_integer(text.trim()).ok_or_else(|| {
            let help =
                parse_real(text.trim()).map(|_| "per togliere i decimali scrivi `intero(reale(t))`".into());
            failure!(FAILED_CONVERSION, "{} non è un numero intero", call.describe(value)).maybe_help(help)
        })??,
        _ => return Err(call.wrong(0, "un numero o un testo")),
    };
    call.charge(cost::parsing_integer(integer.words()))?;
    call.new_number(integer)
}

fn to_real(call: &mut Call) -> Result<Value> {
    let value = call.argument(0);
    match (call.read_number(value), call.read_text(value)) {
        (Some(number), _) => number.to_real(),
        (_, Some(text)) => {
            // A real of many digits may have to be rounded with long integers.
            call.owe(1 + text.len().min(1000) / 2);
            parse_real(text.trim())
                .ok_or_else(|| failure!(FAILED_CONVERSION, "{} non è un numero", call.describe(value)))
        }
        _ => Err(call.wrong(0, "un numero o un testo")),
    }
    .map(Value::real)
}
