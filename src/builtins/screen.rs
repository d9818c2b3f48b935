//! What the module `schermo` is built on.

use std::io;

use super::drawing::colour;
use super::output::PAUSE_SLICE_SECONDS;
use super::*;
use crate::diagnostic::text::visible_width;
use crate::picture::Style;
use crate::runtime::input::unreadable;

/// A terminal's rows and columns are counted in 16 bits.
const FARTHEST: usize = u16::MAX as usize;

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(con_i_colori(testo, colore = "nulla", sfondo = "nulla", grassetto = "falso")),
        "Lo stesso testo, che stampato apparirà a colori. Dove i colori non si vedono, come in un file, resta com'è. Di \
         solito è più comodo il modulo `schermo`.",
        (r#"con_i_colori("evviva", "verde", grassetto: vero)"#, "evviva"),
        |call| {
            let style = Style { ink: call.optional(1, colour)?, paper: call.optional(2, colour)?, is_bold: call.flag(3)? };
            let text = call.text(0)?.to_string();
            // At worst each character of it ends a style.
            call.check_room(3 * text.len())?;
            let painted = if call.host().has_colours() { style.applied(&text) } else { text };
            call.new_text(painted)
        },
    ),
    declare(
        signature!(colonne_occupate(testo)),
        "Quante colonne dello schermo prende un testo: i colori non contano, e un'emoji ne vale due.",
        (r#"colonne_occupate("sì 🎲")"#, "5"),
        |call| Ok(visible_width(&call.text(0)?).into()),
    ),
    declare(
        signature!(misure_del_terminale()),
        "`[righe, colonne]` se qualcuno guarda e scrive a un terminale, altrimenti `nulla`.",
        ("misure_del_terminale() == nulla", "vero"),
        |call| match call.host().screen_size() {
            Some((rows, columns)) => call.new_list(vec![rows.into(), columns.into()]),
            None => Ok(Value::Nil),
        },
    ),
    declare(
        signature!(pulisci_il_terminale()),
        "Svuota lo schermo e torna in alto a sinistra. Dà `falso` dove non si può, come in un file.",
        ("pulisci_il_terminale()", "falso"),
        |call| Ok(call.host().clear_screen().into()),
    ),
    declare(
        signature!(sposta_il_cursore(riga, colonna)),
        "Sceglie dove apparirà il prossimo testo; in alto a sinistra è `0, 0`. Dà `falso` dove non si può, come in un file.",
        ("sposta_il_cursore(0, 10)", "falso"),
        |call| {
            let (row, column) = (call.count(0)?.min(FARTHEST), call.count(1)?.min(FARTHEST));
            Ok(call.host().move_cursor(row, column).into())
        },
    ),
    declare(
        signature!(leggi_un_tasto(secondi = "nulla")),
        "Il prossimo tasto premuto, senza aspettare Invio: un carattere, oppure \"su\", \"giù\", \"sinistra\", \"destra\", \
         \"invio\", \"spazio\", \"cancella\", \"tab\" o \"esc\". Dà `nulla` dopo tanti secondi senza tasti. Se l'ingresso \
         non è una tastiera ogni sua parola fa da tasto, e alla fine c'è `nulla`.",
        ("[leggi_un_tasto(), leggi_un_tasto(0.1), leggi_un_tasto()]", r#"["su", "a", nulla]"#),
        read_key,
    )
    .with_input("su a"),
];

fn read_key(call: &mut Call) -> Result<Value> {
    let mut left = call.optional(0, Call::real)?.unwrap_or(f64::INFINITY);
    if left < 0.0 {
        return Err(call.wrong(0, "un numero da 0 in su"));
    }
    let key = loop {
        match may_wait(|| call.host().read_key(left.min(PAUSE_SLICE_SECONDS))) {
            Ok(None) if left > PAUSE_SLICE_SECONDS => left -= PAUSE_SLICE_SECONDS,
            Ok(key) => break key,
            Err(cause) if cause.kind() == io::ErrorKind::Unsupported => {
                break call.read_word("", |_| false)?.map(String::from);
            }
            Err(cause) => return Err(unreadable(&cause, call.max_memory())),
        }
        call.poll()?;
    };
    call.poll()?;
    key.map_or(Ok(Value::Nil), |key| call.new_text(key))
}
