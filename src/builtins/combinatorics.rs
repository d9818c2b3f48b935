//! The builtins that give lists of lists.

use super::*;
use crate::diagnostic::failure;

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(enumera(v)),
        "Le coppie `[indice, elemento]`, contando da 0.",
        (r#"enumera(["a", "b"])"#, r#"[[0, "a"], [1, "b"]]"#),
        |call| {
            let items = call.items(0)?;
            call.build_list(items.len(), |vm, place| vm.new_list_from(&[place.into(), items[place]]))
        },
    ),
    declare(
        signature!(affianca(v, w)),
        "Le coppie degli elementi che due liste della stessa lunghezza hanno allo stesso indice.",
        (r#"affianca([1, 2], "ab")"#, r#"[[1, "a"], [2, "b"]]"#),
        |call| {
            let rows = [call.items(0)?, call.items(1)?];
            columns(call, &rows)
        },
    ),
    declare(
        signature!(trasponi(m)),
        "La matrice con le colonne al posto delle righe.",
        ("trasponi([[1, 2], [3, 4]])", "[[1, 3], [2, 4]]"),
        |call| {
            let mut cells = 0;
            let rows = call.items(0)?.into_iter().map(|row| {
                cells += call.heap().length(row).unwrap_or(0) + 2;
                call.check_room(cells * VALUE_BYTES)?;
                call.items_of(row)?.ok_or_else(|| call.wrong_element(0, "una lista per ogni riga", row))
            });
            rows.collect::<Result<Vec<_>>>().and_then(|rows| columns(call, &rows))
        },
    ),
    declare(
        signature!(combinazioni(v, k)),
        "Tutti i modi di scegliere `k` elementi, senza badare all'ordine.",
        ("combinazioni([1, 2, 3], 2)", "[[1, 2], [1, 3], [2, 3]]"),
        combinations,
    ),
    declare(
        signature!(permutazioni(v)),
        "Tutti i modi di mettere in fila gli elementi.",
        (r#"mappa(permutazioni("ape"), unisci)"#, r#"["ape", "aep", "pae", "pea", "eap", "epa"]"#),
        permutations,
    ),
];

fn columns(call: &mut Call, rows: &[Vec<Value>]) -> Result<Value> {
    let width = rows.first().map_or(0, Vec::len);
    if let Some(other) = rows.iter().find(|row| row.len() != width) {
        return Err(failure!(
            WRONG_ARGUMENT,
            "`{}` vuole liste della stessa lunghezza, ma una è lunga {width} e un'altra {}",
            call.name(),
            other.len()
        ));
    }
    call.build_list(width, |vm, column| vm.new_list(rows.iter().map(|row| row[column]).collect()))
}

/// `count` selections of `size` items, starting from the first ones; `advance` moves the places on.
fn selections(
    call: &mut Call,
    items: &[Value],
    count: usize,
    size: usize,
    advance: impl Fn(&mut [usize]),
) -> Result<Value> {
    call.check_room(count.saturating_mul((size + 3) * VALUE_BYTES))?;
    let mut places: Vec<usize> = (0..size).collect();
    call.build_list(count, |vm, _| {
        let selection = places.iter().map(|&place| items[place]).collect();
        advance(&mut places);
        vm.new_list(selection)
    })
}

fn combinations(call: &mut Call) -> Result<Value> {
    let (items, size) = (call.items(0)?, call.count(1)?);
    let Some(spare) = items.len().checked_sub(size) else { return call.new_list(Vec::new()) };
    let count = (0..size.min(spare))
        .try_fold(1_usize, |count, chosen| Some(count.checked_mul(items.len() - chosen)? / (chosen + 1)));
    selections(call, &items, count.unwrap_or(usize::MAX), size, |places| {
        // The last place that can still move on does so, and those after it follow it closely.
        if let Some(moving) = (0..size).rfind(|&slot| places[slot] < slot + spare) {
            let next = places[moving] + 1;
            places[moving..].iter_mut().zip(next..).for_each(|(place, next)| *place = next);
        }
    })
}

fn permutations(call: &mut Call) -> Result<Value> {
    let items = call.items(0)?;
    let count = (1..=items.len()).try_fold(1, usize::checked_mul);
    selections(call, &items, count.unwrap_or(usize::MAX), items.len(), |places| {
        // This is the usual step to the next permutation in lexicographic order.
        if let Some(pivot) = places.windows(2).rposition(|pair| pair[0] < pair[1]) {
            let successor = places.iter().rposition(|&place| place > places[pivot]).unwrap_or(pivot);
            places.swap(pivot, successor);
            places[pivot + 1..].reverse();
        }
    })
}
