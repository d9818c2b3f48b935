//! Changing, cutting, joining and examining texts.

use super::*;
use crate::diagnostic::text::{folded, unaccented};

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(maiuscolo(t)),
        "Il testo tutto in maiuscolo.",
        (r#"maiuscolo("città")"#, "CITTÀ"),
        |call| convert(call, |text| recased(text, str::make_ascii_uppercase, char::to_uppercase)),
    ),
    declare(
        signature!(minuscolo(t)),
        "Il testo tutto in minuscolo.",
        (r#"minuscolo("Roma")"#, "roma"),
        |call| convert(call, lowercase),
    ),
    declare(
        signature!(senza_accenti(t)),
        "Il testo senza accenti né altri segni sulle lettere.",
        (r#"senza_accenti("Perché È così")"#, "Perche E cosi"),
        |call| convert(call, unaccented),
    ),
    declare(
        signature!(alfabetico(t)),
        "Il testo come conta nell'ordine alfabetico, cioè in minuscolo e senza accenti. Serve da `chiave` per `ordina`.",
        (
            r#"ordina(["zio", "Èrica", "eco", "Ugo"], chiave: alfabetico)"#,
            r#"["eco", "Èrica", "Ugo", "zio"]"#,
        ),
        |call| convert(call, folded),
    ),
    declare(
        signature!(ripulisci(t)),
        "Il testo senza gli spazi all'inizio e alla fine.",
        (r#"[ripulisci("  ciao ")]"#, r#"["ciao"]"#),
        |call| convert(call, |text| text.trim().into()),
    ),
    declare(
        signature!(separa(t, separatore = "nulla")),
        "I pezzi di un testo: le sue parole, oppure quello che sta tra un separatore e l'altro.",
        (r#"[separa("uno  due"), separa("a,,b", ",")]"#, r#"[["uno", "due"], ["a", "", "b"]]"#),
        |call| match (call.optional(1, piece)?, call.text(0)?.to_string()) {
            (Some(separator), text) => list_of(call, text.split(&separator)),
            (None, text) => list_of(call, text.split_whitespace()),
        },
    ),
    declare(
        signature!(righe(t)),
        "Le righe di un testo.",
        (r#"righe("uno\ndue\n")"#, r#"["uno", "due"]"#),
        |call| {
            let text = call.text(0)?.to_string();
            list_of(call, text.lines())
        },
    ),
    declare(
        signature!(caratteri(t)),
        "I caratteri di un testo, in una lista.",
        (r#"caratteri("sì")"#, r#"["s", "ì"]"#),
        |call| {
            call.glance_at_text(0)?;
            call.items(0).and_then(|characters| call.new_list(characters))
        },
    ),
    declare(
        signature!(unisci(v, separatore = r#""""#)),
        "Un solo testo con tutti gli elementi di una lista, e il separatore tra l'uno e l'altro.",
        (r#"unisci([1, 2, 3], " + ")"#, "1 + 2 + 3"),
        join,
    ),
    declare(
        signature!(sostituisci(t, vecchio, nuovo)),
        "Una copia del testo con `nuovo` al posto di ogni `vecchio`.",
        (r#"sostituisci("patata", "a", "e")"#, "petete"),
        replace,
    ),
    declare(
        signature!(inizia_con(t, p)),
        "Dice se il testo comincia con `p`.",
        (r#"inizia_con("mercante", "mer")"#, "vero"),
        |call| {
            let piece = call.text(1)?;
            Ok(call.glance_at_text(0)?.starts_with(&*piece).into())
        },
    ),
    declare(
        signature!(finisce_con(t, p)),
        "Dice se il testo finisce con `p`.",
        (r#"finisce_con("giocare", "ere")"#, "falso"),
        |call| {
            let piece = call.text(1)?;
            Ok(call.glance_at_text(0)?.ends_with(&*piece).into())
        },
    ),
    declare(signature!(codice(c)), "Il numero Unicode di un carattere.", (r#"codice("A")"#, "65"), |call| {
        code(call.heap(), &[call.argument(0)]).ok_or_else(|| call.wrong(0, "un solo carattere"))
    })
    .with_shortcut(|heap, arguments| code(heap, arguments)),
    declare(
        signature!(carattere(n)),
        "Il carattere che ha quel numero Unicode.",
        (r#"carattere(codice("a") + 2)"#, "c"),
        |call| {
            let character = u32::try_from(call.int(0)?).ok().and_then(char::from_u32);
            let character = character.ok_or_else(|| call.wrong(0, "il numero Unicode di un carattere"))?;
            call.new_char(character)
        },
    ),
    declare(
        signature!(solo_lettere(t)),
        "Dice se il testo è fatto solo di lettere, almeno una.",
        (r#"solo_lettere("perché")"#, "vero"),
        |call| consists_of(call, char::is_alphabetic),
    ),
    declare(
        signature!(solo_cifre(t)),
        "Dice se il testo è fatto solo di cifre, almeno una.",
        (r#"solo_cifre("-12")"#, "falso"),
        |call| consists_of(call, |c| c.is_ascii_digit()),
    ),
];

/// A text to search for, which must not be empty.
pub(super) fn piece(call: &Call, parameter: usize) -> Result<String> {
    let piece = call.text(parameter)?;
    if piece.is_empty() { Err(call.wrong(parameter, "un testo non vuoto")) } else { Ok(piece.to_string()) }
}

fn convert(call: &mut Call, change: fn(&str) -> String) -> Result<Value> {
    let length = call.glance_at_text(0)?.len();
    call.check_room(length)?;
    let changed = change(&call.text(0)?);
    call.new_text(changed)
}

/// Changes case through Unicode's tables only for the characters that need them. The standard library
/// uses the tables for all that follows the first accent, which is slow.
fn recased<C: Iterator<Item = char>>(text: &str, ascii: fn(&mut str), other: fn(char) -> C) -> String {
    let (mut changed, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(start) = first_beyond_ascii(rest.as_bytes()) {
        changed.push_str(&rest[..start]);
        let mut characters = rest[start..].chars();
        changed.extend(characters.next().into_iter().flat_map(other));
        rest = characters.as_str();
    }
    changed.push_str(rest);
    ascii(&mut changed);
    changed
}

fn first_beyond_ascii(bytes: &[u8]) -> Option<usize> {
    let skipped = 8 * bytes.as_chunks::<8>().0.iter().take_while(|chunk| chunk.is_ascii()).count();
    Some(skipped + bytes[skipped..].iter().position(|byte| !byte.is_ascii())?)
}

/// The small form of `Σ` alone depends on its neighbours.
fn lowercase(text: &str) -> String {
    if text.contains('Σ') {
        text.to_lowercase()
    } else {
        recased(text, str::make_ascii_lowercase, char::to_lowercase)
    }
}

fn consists_of(call: &mut Call, is_allowed: fn(char) -> bool) -> Result<Value> {
    let text = call.text(0)?;
    Ok((!text.is_empty() && text.chars().all(is_allowed)).into())
}

fn code(heap: &Heap, arguments: &[Value]) -> Option<Value> {
    let &[character] = arguments else { return None };
    let text = heap.text(character).filter(|_| heap.char_count(character) == Some(1))?;
    text.chars().next().map(|character| Value::Int(u32::from(character).into()))
}

fn join(call: &mut Call) -> Result<Value> {
    let items = call.items(0)?;
    let has_separator = call.optional(1, Call::glance_at_text)?.is_some();
    let (separator, mut joined) = (call.argument(1), String::new());
    for (place, item) in items.into_iter().enumerate() {
        if has_separator && place > 0 {
            call.print(separator, &mut joined)?;
        }
        call.print(item, &mut joined)?;
    }
    call.new_text(joined)
}

fn replace(call: &mut Call) -> Result<Value> {
    let (text, old, new) = (call.text(0)?, piece(call, 1)?, call.text(2)?.to_string());
    let matches = text.matches(&old).count();
    let length = matches.saturating_mul(new.len()).saturating_add(text.len());
    call.reserve(length)?;
    call.charge(2 + matches / 2)?;
    let replaced = call.glance_at_text(0)?.replace(&old, &new);
    call.new_text(replaced)
}

fn list_of<'a>(call: &mut Call, mut pieces: impl Iterator<Item = &'a str> + Clone) -> Result<Value> {
    call.build_list(pieces.clone().count(), |vm, _| vm.new_text(pieces.next().unwrap_or_default()))
}
