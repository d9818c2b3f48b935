//! How a program is started: its arguments, and the `Avvio` with which an exercise describes a start.

use super::*;
use crate::runtime::Vm;

pub const STRUCTURES: &[Builtin] = BUILTINS.split_at(1).1;
/// The shape of an `Avvio`, which every program has right after the auction's.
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
        construct,
    ),
];

fn construct(call: &mut Call) -> Result<Value> {
    let mut given_or = |parameter, default: fn(&mut Vm) -> Result<Value>| match call.argument(parameter) {
        Value::Unset => default(call),
        given => Ok(given),
    };
    let input = given_or(0, |vm| vm.new_text(""))?;
    let arguments = given_or(1, |vm| vm.new_list(Vec::new()))?;
    let files = given_or(2, |vm| vm.new_dictionary().map(Value::Dictionary))?;
    let draws = given_or(3, |vm| vm.new_list(Vec::new()))?;
    new(call, [input, arguments, files, draws])
}

/// An `Avvio`, from its rooted fields.
pub fn new(vm: &mut Vm, fields: [Value; 4]) -> Result<Value> {
    vm.new_record(LAUNCH, &fields)
}

/// The fields of an `Avvio`, in the order of its signature. Gives `None` for any other value.
pub fn fields(vm: &Vm, value: Value) -> Option<[Value; 4]> {
    let Value::Record(record) = value else { return None };
    let record = &vm.heap()[record];
    if record.shape == LAUNCH { record.fields[..].try_into().ok() } else { None }
}
