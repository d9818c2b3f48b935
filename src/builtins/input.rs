//! Reading standard input.

use super::*;
use crate::diagnostic::italian::counted;
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, failure};
use crate::runtime::number::{Number, parse_integer, parse_real};

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(leggi(domanda = r#""""#)),
        "La prossima riga dell'ingresso, come testo, o `nulla` se è finito. Dopo una parola dà il resto della \
         sua riga, se c'è. La domanda compare solo se c'è qualcuno alla tastiera.",
        (r#""ciao " + leggi("Come ti chiami? ")"#, "ciao Ada"),
        |call| {
            let question = question(call, 0)?;
            call.read_line(&question)?.map_or(Ok(Value::Nil), |line| call.new_text(line))
        },
    )
    .with_input("Ada"),
    declare(
        signature!(leggi_parola(domanda = r#""""#)),
        "La prossima parola, su qualunque riga si trovi, o `nulla` se l'ingresso è finito.",
        ("[leggi_parola(), leggi_parola(), leggi_parola()]", r#"["roma", "mora", nulla]"#),
        |call| {
            let question = question(call, 0)?;
            call.read_word(&question, |_| false)?.map(String::from).map_or(Ok(Value::Nil), |word| call.new_text(word))
        },
    )
    .with_input("roma mora"),
    declare(
        signature!(leggi_intero(domanda = r#""""#)),
        "La prossima parola come intero, o `nulla` se l'ingresso è finito. Alla tastiera, se non è un intero lo richiede.",
        ("leggi_intero() + leggi_intero()", "7"),
        |call| read_one(call, INTEGER),
    )
    .with_input("3 4"),
    declare(
        signature!(leggi_reale(domanda = r#""""#)),
        "La prossima parola come reale, con il punto o con la virgola, o `nulla` se l'ingresso è finito.",
        ("leggi_reale() * 2", "5.0"),
        |call| read_one(call, REAL),
    )
    .with_input("2,5"),
    declare(
        signature!(leggi_interi(n = "nulla", domanda = r#""""#)),
        "Una lista con i prossimi `n` interi, o con tutti quelli che restano, separati da spazi, virgole o punti e virgola.",
        ("leggi_interi(3)", "[4, 8, 15]"),
        read_integers,
    )
    .with_input("4, 8, 15, 16"),
    declare(
        signature!(leggi_righe()),
        "Una lista con tutte le righe che restano nell'ingresso.",
        ("leggi_righe()", r#"["uno", "due"]"#),
        |call| {
            let lines = call.new_empty_list()?;
            while let Some(line) = call.read_line("")? {
                call.scoped(|vm| vm.new_text(line).and_then(|line| vm.push(lines, line)))?;
            }
            Ok(Value::List(lines))
        },
    )
    .with_input("uno\ndue"),
];

struct NumberKind {
    name: &'static str,
    parse: fn(&str) -> Option<Result<Number<'static>>>,
}

const INTEGER: NumberKind = NumberKind { name: "un numero intero", parse: parse_integer };
const REAL: NumberKind =
    NumberKind { name: "un numero", parse: |word| parse_real(word).map(|real| Ok(Number::Real(real))) };

fn is_separator(c: char) -> bool {
    c == ',' || c == ';'
}

fn question(call: &Call, parameter: usize) -> Result<String> {
    let question = call.optional(parameter, Call::text).map_err(|problem| {
        let variable = call.written(call.span_of(parameter), call.argument(parameter)).unwrap_or("x");
        problem.help(format!(
            "`{0}` non riempie una variabile, dà un risultato: scrivi `{variable} = {0}()`",
            call.name()
        ))
    })?;
    Ok(question.map(|question| question.to_string()).unwrap_or_default())
}

fn read_one(call: &mut Call, kind: NumberKind) -> Result<Value> {
    let question = question(call, 0)?;
    Ok(read_number(call, &question, &kind, |_| false)?.unwrap_or(Value::Nil))
}

/// In `15 anni`, typed by a person, the word would answer the next question.
fn has_a_stray_word(call: &mut Call) -> bool {
    let is_word = call
        .rest_of_line()
        .split_whitespace()
        .next()
        .is_some_and(|next| !next.contains(|c: char| c.is_ascii_digit() || is_separator(c)));
    is_word
        && call.host().is_interactive()
        && !matches!(call.next_builtin_call(), Some(("leggi" | "leggi_parola", 0)))
}

fn read_number(
    call: &mut Call,
    question: &str,
    kind: &NumberKind,
    separates: fn(char) -> bool,
) -> Result<Option<Value>> {
    let mut refused = None;
    while let Some(word) = call.read_word(question, separates)? {
        if let Some(number) = (kind.parse)(word.strip_suffix(is_separator).unwrap_or(word)) {
            let number = number?;
            if has_a_stray_word(call) && !is_insisting(call, &mut refused) {
                call.drop_line();
                call.write("Scrivi solo il numero: riprova.\n")?;
                continue;
            }
            call.charge(cost::parsing_integer(number.words()))?;
            return call.new_number(number).map(Some);
        }
        let (quoted, is_real) = (shortened(word, 40), parse_real(word).is_some());
        if !call.host().is_interactive() {
            return Err(not_a_number(kind, &quoted, is_real));
        }
        call.drop_line();
        call.write(&format!("«{quoted}» non è {}: riprova.\n", kind.name))?;
    }
    Ok(None)
}

/// Whether the line ends as the last refused one did: whoever writes the same again knows that the
/// program wants it.
fn is_insisting(call: &Call, refused: &mut Option<String>) -> bool {
    let rest = call.rest_of_line();
    refused.replace(rest.to_owned()).is_some_and(|earlier| earlier == rest)
}

fn not_a_number(kind: &NumberKind, word: &str, is_real: bool) -> Diagnostic {
    failure!(WRONG_INPUT, "nell'ingresso mi aspettavo {}, ma c'è `{word}`", kind.name).help(if is_real {
        "per i numeri con i decimali usa `leggi_reale`; per più interi separati da virgole, `leggi_interi`"
    } else {
        "controlla l'ordine dei dati; una parola si legge con `leggi_parola`, una riga con `leggi`"
    })
}

fn read_integers(call: &mut Call) -> Result<Value> {
    let (wanted, question) = (call.optional(0, Call::count)?, question(call, 1)?);
    let integers = call.new_empty_list()?;
    while wanted != Some(call.heap()[integers].len()) {
        match (read_number(call, &question, &INTEGER, is_separator)?, wanted) {
            (Some(integer), _) => call.push(integers, integer)?,
            (None, None) => break,
            (None, Some(wanted)) => {
                let found = counted(call.heap()[integers].len(), "intero", "interi");
                return Err(failure!(
                    END_OF_INPUT,
                    "l'ingresso è finito dopo {found}, ma ne aspettavo {wanted}"
                ));
            }
        }
    }
    Ok(Value::List(integers))
}
