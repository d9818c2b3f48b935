//! The builtins that change a container in place.

use super::*;
use crate::diagnostic::failure;
use crate::runtime::dictionary::Lookup;
use crate::runtime::heap::{Handle, List};
use crate::source::Span;

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(aggiungi(v, x)),
        "Mette `x` in fondo alla lista, cambiandola.",
        ("sia v = [1]; aggiungi(v, 2); v", "[1, 2]"),
        |call| {
            let (list, item) = (call.list(0)?, call.argument(1));
            call.push(list, item).map(|()| Value::Nil)
        },
    ),
    declare(
        signature!(inserisci(v, i, x)),
        "Mette `x` all'indice `i` della lista, spostando in avanti gli elementi che seguono.",
        (r#"sia v = ["a", "c"]; inserisci(v, 1, "b"); v"#, r#"["a", "b", "c"]"#),
        insert,
    ),
    declare(
        signature!(togli(c, x)),
        "Toglie da una lista il primo elemento uguale a `x`, o da un dizionario la chiave `x`. Se non c'è è un errore.",
        ("sia v = [5, 7, 5]; togli(v, 5); v", "[7, 5]"),
        remove,
    ),
    declare(
        signature!(estrai(v, posizione = "nulla")),
        "Toglie dalla lista l'elemento a un indice, o l'ultimo, e lo dà come risultato.",
        ("sia v = [1, 2, 3]; [estrai(v), estrai(v, 0), v]", "[3, 1, [2]]"),
        extract,
    )
    .with_shortcut(extract_at_an_end),
];

/// Moving elements along is a block copy, far cheaper than a step for each.
fn charge_for_shift(call: &mut Call, moved: usize) -> Result<()> {
    call.charge(moved / 64)
}

/// Removes an element. Taking the first is free, since a list leaves a gap there instead of moving the rest.
fn take(call: &mut Call, list: Handle<List>, place: usize) -> Result<Value> {
    let moved = if place == 0 { 0 } else { call.heap()[list].len() - place };
    charge_for_shift(call, moved)?;
    Ok(call.heap_mut()[list].remove(place))
}

fn extract_at_an_end(heap: &mut Heap, arguments: &[Value]) -> Option<Value> {
    let (list, place) = match *arguments {
        [Value::List(list)] => (list, heap[list].len().checked_sub(1)?),
        [Value::List(list), Value::Int(0)] if !heap[list].is_empty() => (list, 0),
        _ => return None,
    };
    Some(heap[list].remove(place))
}

fn insert(call: &mut Call) -> Result<Value> {
    let (list, item) = (call.list(0)?, call.argument(2));
    let length = call.heap()[list].len();
    let place = usize::try_from(call.int(1)?).ok().filter(|&place| place <= length);
    let place = place.ok_or_else(|| call.wrong(1, &format!("un indice da 0 a {length}")))?;
    charge_for_shift(call, length - place)?;
    call.make_room(list, 1)?;
    call.heap_mut()[list].insert(place, item);
    Ok(Value::Nil)
}

fn remove(call: &mut Call) -> Result<Value> {
    let item = call.argument(1);
    match call.argument(0) {
        Value::Dictionary(dictionary) => match call.look_up(dictionary, item)? {
            Lookup::Found(place) => call.heap_mut()[dictionary].remove_at(place),
            Lookup::Missing { .. } => {
                return Err(call
                    .missing_key(dictionary, item, call.span_of(0))
                    .help("controlla prima che ci sia, con `in`"));
            }
        },
        container @ Value::List(list) => {
            let Some(place) = call.position(list, item, 0)? else {
                let subject = call.subject(call.span_of(0), container, "la lista");
                return Err(failure!(MISSING_ELEMENT, "{subject} non contiene {}", call.describe(item))
                    .help(
                        "`togli` cerca un valore; per togliere l'elemento a un indice usa `estrai(v, i)`",
                    ));
            };
            take(call, list, place)?;
        }
        _ => return Err(call.not_a_list(0, "una lista o un dizionario")),
    }
    Ok(Value::Nil)
}

fn extract(call: &mut Call) -> Result<Value> {
    let list = call.list(0)?;
    let length = call.heap()[list].len();
    let place = match call.argument_or(1, Value::Nil) {
        Value::Nil => length.checked_sub(1).ok_or_else(|| {
            failure!(MISSING_ELEMENT, "non c'è niente da estrarre: la lista è vuota")
                .help("controlla prima che `lunghezza(v) > 0`")
        })?,
        index => call.place_in(Value::List(list), index, call.span_of(0), Span::default())?,
    };
    take(call, list, place)
}
