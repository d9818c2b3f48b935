//! The builtins that call a function for each element. They walk the list as it was at the start.

use super::*;
use crate::diagnostic::failure;

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(genera(n, f)),
        "La lista `[f(0), f(1), …, f(n - 1)]`.",
        ("genera(4, i => i * i)", "[0, 1, 4, 9]"),
        |call| {
            let (count, function) = (call.count(0)?, call.function(1)?);
            call.build_list(count, |vm, place| vm.call(function, &[place.into()]))
        },
    ),
    declare(
        signature!(mappa(v, f)),
        "La lista dei risultati di `f` su ogni elemento.",
        ("mappa([1, 2, 3], x => x * 10)", "[10, 20, 30]"),
        |call| {
            let (items, function) = (call.items(0)?, call.function(1)?);
            call.build_list(items.len(), |vm, place| vm.call(function, &[items[place]]))
        },
    ),
    declare(
        signature!(filtra(v, f)),
        "La lista degli elementi per cui `f` dà `vero`.",
        ("filtra([1, 2, 3, 4], x => x mod 2 == 0)", "[2, 4]"),
        |call| {
            let (items, function) = (call.items(0)?, call.function(1)?);
            let mut kept = Vec::new();
            for item in items {
                if test(call, function, item)? {
                    kept.push(item);
                }
            }
            call.new_list(kept)
        },
    ),
    declare(
        signature!(riduci(v, inizio, f)),
        "Parte da `inizio` e per ogni elemento calcola `f(risultato_finora, elemento)`.",
        ("riduci([1, 2, 3, 4], 1, (prodotto, x) => prodotto * x)", "24"),
        |call| {
            let (items, start, function) = (call.items(0)?, call.argument(1), call.function(2)?);
            // Only the latest result stays a root, or a growing one would be kept at every size.
            items.into_iter().try_fold(start, |so_far, item| {
                call.scoped(|vm| {
                    vm.root(so_far);
                    vm.call(function, &[so_far, item])
                })
            })
        },
    ),
    declare(
        signature!(tutti(v, f)),
        "Dice se `f` dà `vero` per ogni elemento.",
        ("tutti([2, 4], x => x > 0)", "vero"),
        |call| any_gives(call, false).map(|found| (!found).into()),
    ),
    declare(
        signature!(almeno_uno(v, f)),
        "Dice se `f` dà `vero` per almeno un elemento.",
        ("almeno_uno([2, 4], x => x > 9)", "falso"),
        |call| any_gives(call, true).map(Value::from),
    ),
];

fn test(call: &mut Call, function: Value, item: Value) -> Result<bool> {
    let answer = call.call(function, &[item])?;
    answer.as_bool().ok_or_else(|| {
        failure!(
            WRONG_TYPE,
            "la funzione passata a `{}` deve dare `vero` o `falso`, ma per {} dà {}",
            call.name(),
            call.brief(item, 40),
            call.describe(answer)
        )
        .help("falle restituire un confronto, come in `x => x > 0`")
    })
}

fn any_gives(call: &mut Call, answer: bool) -> Result<bool> {
    let (items, function) = (call.items(0)?, call.function(1)?);
    for item in items {
        if test(call, function, item)? == answer {
            return Ok(true);
        }
    }
    Ok(false)
}
