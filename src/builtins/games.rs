//! Anagrams, saddles, decks of any cards, and prizes.

use std::cmp::Ordering;

use super::*;
use crate::diagnostic::failure;
use crate::diagnostic::italian::counted;
use crate::rules::{anagram, figures, prizes, saddle};

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(anagramma(a, b, frase = "falso")),
        "Dice se due testi hanno gli stessi caratteri, ognuno lo stesso numero di volte. Con `frase: vero` \
         guarda solo lettere e cifre, senza badare a maiuscole e accenti.",
        (r#"[anagramma("roma", "mora"), anagramma("roma", "morra")]"#, "[vero, falso]"),
        |call| {
            let bytes = call.glance_at_text(0)?.len() + call.glance_at_text(1)?.len();
            let is_phrase = call.flag(2)?;
            // Each character is counted in a tree, and in a phrase it first loses its accent and case.
            call.charge(if is_phrase { bytes } else { bytes / 4 })?;
            let rule = if is_phrase { anagram::same_letters } else { anagram::same_characters };
            Ok(rule(&call.text(0)?, &call.text(1)?).into())
        },
    ),
    declare(
        signature!(sella(m)),
        "Il primo `j` per cui il massimo della riga `j` di una matrice quadrata è uguale al minimo della colonna `j`, oppure -1.",
        ("sella([[3, 1], [4, 9]])", "0"),
        find_saddle,
    ),
    declare(
        signature!(mazzo_mercante(n = "40")),
        "I nomi di `n` figure diverse del Mercante in fiera.",
        ("mazzo_mercante(3)", r#"["Funghi e carote", "Giapponesina", "Struzzo"]"#),
        |call| {
            let count = call.optional(0, Call::count)?.unwrap_or(40);
            call.build_list(count, |vm, place| vm.new_text(figures::figure(place)))
        },
    ),
    declare(
        signature!(pesca(mazzo, n)),
        "Toglie dal mazzo le prime `n` carte e le dà in una lista.",
        ("sia m = [1, 2, 3]; [pesca(m, 2), m]", "[[1, 2], [3]]"),
        |call| {
            let count = call.count(1)?;
            take_from_deck(call, count, |call, cards| call.new_list_from(cards))
        },
    ),
    declare(
        signature!(distribuisci(mazzo, giocatori, n)),
        "Dà `n` carte a ogni giocatore, una alla volta, togliendole dall'inizio del mazzo. Il risultato è la lista delle mani.",
        ("distribuisci([1, 2, 3, 4, 5], 2, 2)", "[[1, 3], [2, 4]]"),
        |call| {
            let (players, each) = (call.count(1)?, call.count(2)?);
            take_from_deck(call, players.saturating_mul(each), |call, cards| {
                call.build_list(players, |vm, seat| {
                    vm.new_list((0..each).map(|round| cards[round * players + seat]).collect())
                })
            })
        },
    ),
    declare(
        signature!(premi(montepremi, quanti)),
        "Divide il montepremi in premi interi, positivi e ognuno più piccolo del precedente, senza che avanzi niente.",
        ("premi(100, 3)", "[50, 30, 20]"),
        split_pot,
    ),
];

fn find_saddle(call: &mut Call) -> Result<Value> {
    let matrix = call.list(0)?;
    let size = call.heap()[matrix].len();
    let mut rows = Vec::new();
    for place in 0..size {
        call.charge(size)?;
        let row = call.heap()[matrix][place];
        let Value::List(cells) = row else {
            return Err(call.wrong_element(0, "una lista per ogni riga", row));
        };
        if call.heap()[cells].len() != size {
            let (height, width) =
                (counted(size, "riga", "righe"), counted(call.heap()[cells].len(), "elemento", "elementi"));
            return Err(failure!(
                WRONG_ARGUMENT,
                "`sella` vuole una matrice quadrata, ma questa ha {height} e la riga {place} ha {width}"
            ));
        }
        if let Some(&other) = call.heap()[cells].iter().find(|cell| !cell.is_number()) {
            return Err(call.wrong_element(0, "solo numeri", other));
        }
        // A cell is compared at most twice: in its row and in its column.
        call.owe(2 * call.heap()[cells].iter().map(|&cell| call.heap().weight(cell)).sum::<usize>());
        rows.push(cells);
    }
    let rows: Vec<&[Value]> = rows.into_iter().map(|row| &call.heap()[row][..]).collect();
    Ok(saddle::saddle(&rows, |a, b| call.heap().order_scalars(a, b).unwrap_or(Ordering::Equal))
        .map_or(Value::Int(-1), Value::from))
}

/// The deck loses its first `count` cards only once `deal` has succeeded.
fn take_from_deck(
    call: &mut Call,
    count: usize,
    deal: impl FnOnce(&mut Call, &[Value]) -> Result<Value>,
) -> Result<Value> {
    let deck = call.list(0)?;
    let size = call.heap()[deck].len();
    let Some(cards) = call.heap()[deck].get(..count).map(<[Value]>::to_vec) else {
        // A count stops growing at what the machine can count, which in a browser is 32 bits.
        let asked = if count < usize::MAX { count.to_string() } else { "miliardi".into() };
        return Err(failure!(
            WRONG_CARDS,
            "il mazzo ha {}, ma la richiesta è di {asked}",
            counted(size, "carta", "carte")
        ));
    };
    call.charge(count + size / 64)?;
    let dealt = deal(call, &cards)?;
    call.heap_mut()[deck].drop_front(count);
    Ok(dealt)
}

fn split_pot(call: &mut Call) -> Result<Value> {
    let pot = u64::try_from(call.int(0)?).map_err(|_| call.wrong(0, "un intero da 0 in su"))?;
    let count = call.count(1)?;
    if count == 0 && pot > 0 {
        return Err(call.wrong(1, "un intero da 1 in su"));
    }
    let least = prizes::least_pot(count);
    if least <= pot.into() {
        call.reserve_values(count.saturating_mul(3))?;
        call.charge(count / 2)?;
    }
    let amounts = prizes::split(pot, count).ok_or_else(|| {
        failure!(WRONG_ARGUMENT, "{pot} non basta per {}", counted(count, "premio", "premi tutti diversi"))
            .help(format!("il montepremi deve essere almeno {least}"))
    })?;
    call.new_list(amounts.into_iter().map(|amount| Value::Int(amount as i64)).collect())
}
