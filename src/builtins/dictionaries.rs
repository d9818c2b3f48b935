//! Reading dictionaries, and counting into one.

use super::*;
use crate::runtime::dictionary::Lookup;
use crate::runtime::{Vm, shortcuts};

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(chiavi(d)),
        "Le chiavi di un dizionario, in ordine di inserimento.",
        (r#"chiavi({"a": 1, "b": 2})"#, r#"["a", "b"]"#),
        |call| entries(call, |_, key, _| Ok(key)),
    ),
    declare(
        signature!(valori(d)),
        "I valori di un dizionario, nell'ordine delle chiavi.",
        (r#"valori({"a": 1, "b": 2})"#, "[1, 2]"),
        |call| entries(call, |_, _, value| Ok(value)),
    ),
    declare(
        signature!(coppie(d)),
        "Le coppie `[chiave, valore]` di un dizionario.",
        (r#"coppie({"a": 1})"#, r#"[["a", 1]]"#),
        |call| entries(call, |vm, key, value| vm.new_list_from(&[key, value])),
    ),
    declare(
        signature!(ottieni(d, chiave, predefinito = "nulla")),
        "Il valore di una chiave, oppure `predefinito` se la chiave non c'è.",
        (r#"ottieni({"a": 1}, "z", 0)"#, "0"),
        |call| {
            let (dictionary, key) = (call.dictionary(0)?, call.argument(1));
            Ok(match call.look_up(dictionary, key)? {
                Lookup::Found(place) => call.heap()[dictionary].value_at(place),
                Lookup::Missing { .. } => call.argument_or(2, Value::Nil),
            })
        },
    )
    .with_shortcut(|heap, arguments| {
        let &[Value::Dictionary(dictionary), key, default] = arguments else { return None };
        Some(match shortcuts::look_up(heap, dictionary, key)? {
            Lookup::Found(place) => heap[dictionary].value_at(place),
            Lookup::Missing { .. } => default,
        })
    }),
    declare(
        signature!(frequenze(v)),
        "Un dizionario che dice quante volte compare ogni elemento di una lista, o ogni carattere di un testo.",
        (r#"frequenze("anna")"#, r#"{"a": 2, "n": 2}"#),
        |call| {
            let (items, counts) = (call.items(0)?, call.new_dictionary()?);
            for item in items {
                let before =
                    if let Some(Value::Int(count)) = call.heap().entry(counts, item) { count } else { 0 };
                call.insert(counts, item, Value::Int(before + 1))?;
            }
            Ok(Value::Dictionary(counts))
        },
    ),
];

fn entries(call: &mut Call, make: fn(&mut Vm, Value, Value) -> Result<Value>) -> Result<Value> {
    let dictionary = call.dictionary(0)?;
    let (count, mut position) = (call.heap()[dictionary].len(), 0);
    call.build_list(count, |vm, _| {
        let (key, value) = vm.heap()[dictionary].next_entry(&mut position).unwrap_or_default();
        make(vm, key, value)
    })
}
