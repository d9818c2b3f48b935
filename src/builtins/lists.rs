//! Making lists and reading them. Those that only read take a text too.

use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::*;
use crate::diagnostic::failure;
use crate::runtime::Vm;
use crate::runtime::number::Number;
use crate::syntax::ast::Arithmetic;

/// `distinti` looks at this many of the values in an element, at most, before it compares elements in full.
const FINGERPRINTED_VALUES: usize = 256;

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(lunghezza(x)),
        "Quanti elementi ha una lista, quanti caratteri un testo, quante chiavi un dizionario.",
        (r#"lunghezza("città")"#, "5"),
        |call| {
            call.heap()
                .length(call.argument(0))
                .map(Value::from)
                .ok_or_else(|| call.not_a_list(0, "una lista, un testo o un dizionario"))
        },
    ),
    declare(
        signature!(somma(v)),
        "La somma di una lista di numeri; 0 se è vuota.",
        ("somma([1, 2, 3])", "6"),
        sum,
    ),
    declare(signature!(media(v)), "La media di una lista di numeri.", ("media([6, 7])", "6.5"), |call| {
        let count = call.heap()[call.list(0)?].len();
        if count == 0 {
            return Err(failure!(MISSING_ELEMENT, "una lista vuota non ha una media")
                .help("controlla prima che `lunghezza(v) > 0`"));
        }
        sum(call).and_then(|total| call.arithmetic(Arithmetic::Divide, total, count.into()))
    }),
    declare(
        signature!(lista(n, valore = "nulla")),
        "Una lista di `n` elementi, ognuno una copia di `valore`.",
        ("lista(3, 0)", "[0, 0, 0]"),
        |call| {
            let (count, value) = (call.count(0)?, call.argument_or(1, Value::Nil));
            filled(call, count, value)
        },
    ),
    declare(
        signature!(matrice(righe, colonne, valore = "0")),
        "Una lista di righe, ognuna una lista; ogni casella è una copia di `valore`.",
        ("matrice(2, 3)", "[[0, 0, 0], [0, 0, 0]]"),
        |call| {
            let (rows, columns, value) = (call.count(0)?, call.count(1)?, call.argument_or(2, Value::Int(0)));
            call.check_room(rows.saturating_mul(columns).saturating_mul(VALUE_BYTES))?;
            call.build_list(rows, |vm, _| filled(vm, columns, value))
        },
    ),
    declare(
        signature!(intervallo(da, a, passo = "1")),
        "La lista degli interi da un estremo all'altro, compresi.",
        ("intervallo(1, 9, passo: 2)", "[1, 3, 5, 7, 9]"),
        range,
    ),
    declare(
        signature!(inverti(v)),
        "Una copia di una lista o di un testo, dall'ultimo al primo.",
        (r#"inverti("roma")"#, "amor"),
        |call| {
            let mut items = call.items(0)?;
            items.reverse();
            call.same_kind_as(0, items)
        },
    ),
    declare(
        signature!(indice(v, x)),
        "Il primo indice a cui si trova `x`, o -1 se non c'è. In un testo, `x` è un suo pezzo.",
        (r#"indice("banana", "na")"#, "2"),
        find_first,
    ),
    declare(
        signature!(conta(v, x)),
        "Quante volte `x` compare in una lista, o come pezzo di un testo.",
        ("conta([1, 2, 1], 1)", "2"),
        count,
    ),
    declare(
        signature!(distinti(v)),
        "Gli elementi senza ripetizioni, nell'ordine in cui compaiono.",
        ("distinti([3, 1, 3])", "[3, 1]"),
        distinct,
    ),
];

fn sum(call: &mut Call) -> Result<Value> {
    let list = call.list(0).map_err(|_| call.not_a_list(0, "una lista di numeri"))?;
    let length = call.heap()[list].len();
    call.charge(length)?;
    let mut total = Value::Int(0);
    for place in 0..length {
        total = match (total, call.heap()[list][place]) {
            (Value::Int(a), Value::Int(b)) if let Some(sum) = a.checked_add(b) => Value::Int(sum),
            // Only the latest total is a root, so that a long sum of big integers leaves no trail.
            (_, item) if item.is_number() => call.scoped(|vm| {
                vm.root(total);
                vm.arithmetic(Arithmetic::Add, total, item)
            })?,
            (_, item) => return Err(call.wrong_element(0, "solo numeri", item)),
        };
    }
    Ok(call.root(total))
}

fn filled(vm: &mut Vm, count: usize, value: Value) -> Result<Value> {
    if value.is_container() {
        return vm.build_list(count, |vm, _| vm.deep_copy(value));
    }
    vm.check_room(count.saturating_mul(VALUE_BYTES))?;
    vm.charge(count)?;
    vm.new_list(vec![value; count])
}

fn range(call: &mut Call) -> Result<Value> {
    let (from, to) = (call.integer(0)?.to_big().into_owned(), call.integer(1)?.to_big().into_owned());
    let step = call.optional(2, Call::integer)?.unwrap_or(Number::Int(1)).to_big().into_owned();
    if step.is_zero() {
        return Err(call.wrong(2, "un intero diverso da 0"));
    }
    let words = |integer: &num_bigint::BigInt| integer.iter_u64_digits().len();
    call.charge(2 + cost::dividing(words(&from).max(words(&to)), words(&step)))?;
    let steps = (&to - &from).div_floor(&step);
    let count = if steps.is_negative() {
        0
    } else {
        steps.to_usize().map_or(usize::MAX, |steps| steps.saturating_add(1))
    };
    match (from.to_i64(), to.to_i64(), step.to_i64()) {
        (Some(from), Some(_), Some(step)) => call
            .build_list(count, |_, place| Ok(Value::Int(from.wrapping_add(step.wrapping_mul(place as i64))))),
        _ => call.build_list(count, |vm, place| vm.new_number((&from + &step * place).into())),
    }
}

fn find_first(call: &mut Call) -> Result<Value> {
    let item = call.argument(1);
    let place = match call.argument(0) {
        Value::List(list) => call.position(list, item, 0)?,
        text if text.is_text() => {
            let text = call.text(0)?;
            text.find(&*call.text(1)?).map(|offset| text[..offset].chars().count())
        }
        _ => return Err(call.not_a_list(0, "una lista o un testo")),
    };
    Ok(place.map_or(Value::Int(-1), Value::from))
}

fn count(call: &mut Call) -> Result<Value> {
    let item = call.argument(1);
    match call.argument(0) {
        Value::List(list) => {
            let (mut count, mut start) = (0_usize, 0);
            while let Some(place) = call.position(list, item, start)? {
                (count, start) = (count + 1, place + 1);
            }
            call.charge(count).map(|()| count.into())
        }
        text if text.is_text() => {
            let count = call.text(0)?.matches(&texts::piece(call, 1)?).count();
            call.charge(count / 4).map(|()| count.into())
        }
        _ => Err(call.not_a_list(0, "una lista o un testo")),
    }
}

fn distinct(call: &mut Call) -> Result<Value> {
    // Each kept item links to the one before it with the same fingerprint.
    let mut latest: foldhash::HashMap<u64, usize> = Default::default();
    let (mut kept, mut earlier) = (Vec::new(), Vec::<Option<usize>>::new());
    'items: for item in call.items(0)? {
        let mut budget = FINGERPRINTED_VALUES;
        let fingerprint = fingerprint(call, item, &mut budget);
        let mut candidate = latest.get(&fingerprint).copied();
        while let Some(place) = candidate {
            if call.equal(kept[place], item)? {
                continue 'items;
            }
            candidate = earlier[place];
        }
        call.charge(1)?;
        call.check_room(kept.len() * 64)?;
        earlier.push(latest.insert(fingerprint, kept.len()));
        kept.push(item);
    }
    call.new_list(kept)
}

/// A hash that is the same for equal values. It is made from the first `budget` values that a walk meets.
fn fingerprint(vm: &Vm, value: Value, budget: &mut usize) -> u64 {
    let heap = vm.heap();
    let hash_of = |value| {
        vm.owe(heap.weight(value));
        heap.key_hash(value)
    };
    vm.owe(heap.children(value).len().min(*budget) / 4);
    let mut hash = match value {
        // Equal dictionaries may differ in order, so their entries are added up.
        Value::Dictionary(dictionary) if heap[dictionary].len() <= *budget => {
            let entry = |(key, value)| {
                hash_of(key).unwrap_or(0).rotate_left(1).wrapping_mul(hash_of(value).unwrap_or(0) | 1)
            };
            vm.owe(heap[dictionary].len() / 2);
            heap[dictionary].iter().map(entry).fold(0, u64::wrapping_add)
        }
        _ => hash_of(value).unwrap_or(heap.length(value).unwrap_or(0) as u64),
    };
    for &child in heap.children(value) {
        let Some(left) = budget.checked_sub(1) else { break };
        *budget = left;
        hash = hash.rotate_left(5).wrapping_mul(31) ^ fingerprint(vm, child, budget);
    }
    hash
}
