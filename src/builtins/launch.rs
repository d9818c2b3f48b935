//! How a program is started: its arguments, and the `Avvio` with which an exercise describes a start.

use super::*;
use crate::runtime::Vm;

pub const STRUCTURES: &[Builtin] = BUILTINS.split_at(1).1;
const LAUNCH: u32 = auction::STRUCTURES.len() as u32;

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(argomenti()),
        "La lista delle parole scritte dopo `--` sulla riga di comando, come testi: con `gioco somma.gioco -- 3 4` è \
         `[\"3\", \"4\"]`. In un esercizio sono quelle dell'`Avvio`.",
        ("lunghezza(argomenti())", "0"),
        |call| {
            let words = call.host().arguments();
            call.build_list(words.len(), |vm, place| vm.new_text(&words[place]))
        },
    ),
    declare(
        signature!(Open Avvio(ingresso = r#""""#, argomenti = "[]", file = "{}", casuali = "[]")),
        "In un esercizio, un caso che dà al programma più di un testo da leggere: gli argomenti della riga di comando, \
         dei file (a ogni nome il suo contenuto), e i numeri che `rand()` estrae.",
        (r#"Avvio(argomenti: [3], file: {"dati.txt": "4 8"}).argomenti"#, "[3]"),
        |call| {
            let mut fields = [0, 1, 2, 3].map(|parameter| call.argument(parameter));
            for (place, field) in fields.iter_mut().enumerate().filter(|(_, field)| **field == Value::Unset) {
                *field = match place {
                    0 => call.new_text("")?,
                    2 => Value::Dictionary(call.new_dictionary()?),
                    _ => call.new_list(Vec::new())?,
                };
            }
            new(call, fields)
        },
    ),
];

/// An `Avvio`, from its rooted fields.
pub fn new(vm: &mut Vm, fields: [Value; 4]) -> Result<Value> {
    vm.new_record(LAUNCH, &fields)
}

/// `None` unless it is an `Avvio`.
pub fn fields(vm: &Vm, value: Value) -> Option<[Value; 4]> {
    let Value::Record(record) = value else { return None };
    Some(&vm.heap()[record]).filter(|record| record.shape == LAUNCH)?.fields[..].try_into().ok()
}
