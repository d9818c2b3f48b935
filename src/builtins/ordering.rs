//! Sorting, least and greatest.

use std::cmp::Ordering;

use super::*;
use crate::diagnostic::failure;

/// Above this many items a sort takes long enough that it must be possible to stop it.
const UNINTERRUPTED_SORT: usize = 2_000_000;

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(ordina(v, chiave = "nulla", decrescente = "falso")),
        "Una copia ordinata di una lista o di un testo. Con `chiave` confronta i risultati di quella funzione. \
         Gli elementi alla pari restano nel loro ordine.",
        (r#"ordina(["fiori", "re", "asso"], chiave: lunghezza)"#, r#"["re", "asso", "fiori"]"#),
        sort,
    ),
    declare(
        signature!(minimo(.., chiave = "nulla")),
        "Il più piccolo elemento di una lista, o il più piccolo di più valori; a parità, il primo.",
        ("minimo(4, 2, 8)", "2"),
        |call| extreme(call, Ordering::Less),
    )
    .with_shortcut(|_, arguments| {
        if let [Value::Int(a), Value::Int(b)] = *arguments { Some(Value::Int(a.min(b))) } else { None }
    }),
    declare(
        signature!(massimo(.., chiave = "nulla")),
        "Il più grande elemento di una lista, o il più grande di più valori; a parità, il primo.",
        (r#"massimo(["re", "fante"], chiave: lunghezza)"#, "fante"),
        |call| extreme(call, Ordering::Greater),
    )
    .with_shortcut(|_, arguments| {
        if let [Value::Int(a), Value::Int(b)] = *arguments { Some(Value::Int(a.max(b))) } else { None }
    }),
];

/// An item, with what it is compared by.
#[derive(Clone, Copy)]
struct Keyed {
    key: Value,
    item: Value,
}

fn keyed(call: &mut Call, items: Vec<Value>, key_parameter: usize) -> Result<Vec<Keyed>> {
    let function = call.optional(key_parameter, Call::function)?;
    call.check_room(items.len() * 2 * size_of::<Keyed>())?;
    let with_key = |item| match function {
        Some(function) => Ok(Keyed { key: call.call(function, &[item])?, item }),
        None => Ok(Keyed { key: item, item }),
    };
    items.into_iter().map(with_key).collect()
}

fn sort(call: &mut Call) -> Result<Value> {
    let descending = call.flag(2)?;
    let mut pairs = call.items(0).and_then(|items| keyed(call, items, 1))?;
    let directed = |order: Ordering| if descending { order.reverse() } else { order };
    let all_keys = |is_kind: fn(Value) -> bool| pairs.iter().all(|pair| is_kind(pair.key));
    // Long texts and big integers are charged for each comparison.
    let is_quick =
        pairs.len() <= UNINTERRUPTED_SORT && pairs.iter().all(|pair| call.heap().weight(pair.key) == 0);
    if is_quick && (all_keys(Value::is_number) || all_keys(Value::is_text)) {
        call.charge(pairs.len() * pairs.len().max(1).ilog2() as usize / 4)?;
        pairs.sort_by(|a, b| directed(call.heap().order_scalars(a.key, b.key).unwrap_or(Ordering::Equal)));
    } else {
        pairs =
            merge_sort(pairs, |a, b| call.charge(1).and_then(|()| call.order(a.key, b.key)).map(directed))?;
    }
    call.same_kind_as(0, pairs.iter().map(|pair| pair.item).collect())
}

/// A stable sort whose comparison can fail, which the standard library's cannot.
fn merge_sort<T: Copy>(
    mut items: Vec<T>,
    mut compare: impl FnMut(&T, &T) -> Result<Ordering>,
) -> Result<Vec<T>> {
    let mut merged = Vec::with_capacity(items.len());
    let mut run = 1;
    while run < items.len() {
        for pair in items.chunks(2 * run) {
            let (mut left, mut right) = pair.split_at(run.min(pair.len()));
            while let (Some(a), Some(b)) = (left.first(), right.first()) {
                let side = if compare(a, b)?.is_le() { &mut left } else { &mut right };
                merged.extend(side.split_off_first());
            }
            merged.extend(left.iter().chain(right));
        }
        std::mem::swap(&mut items, &mut merged);
        merged.clear();
        run *= 2;
    }
    Ok(items)
}

fn extreme(call: &mut Call, wanted: Ordering) -> Result<Value> {
    let name = call.name();
    let items = match *call.rest() {
        [only] => call.items_of(only)?.ok_or_else(|| {
            failure!(
                WRONG_ARGUMENT,
                "`{name}` vuole una lista, oppure almeno due valori, ma riceve solo {}",
                call.describe(only)
            )
            .help(match only {
                Value::Dictionary(_) => {
                    format!("per i valori di un dizionario `d` scrivi `{name}(valori(d))`")
                }
                _ => format!("per esempio `{name}([3, 1, 2])` o `{name}(a, b)`"),
            })
        })?,
        _ => call.rest().to_vec(),
    };
    let mut pairs = keyed(call, items, 0)?.into_iter();
    let mut best = pairs.next().ok_or_else(|| {
        failure!(MISSING_ELEMENT, "`{name}` non ha niente tra cui scegliere")
            .help("controlla prima che la lista non sia vuota")
    })?;
    for pair in pairs {
        if call.order(pair.key, best.key)? == wanted {
            best = pair;
        }
    }
    Ok(best.item)
}
