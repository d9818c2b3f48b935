//! Printing, files, failing on purpose, and time.

use std::path::PathBuf;

use super::*;
use crate::diagnostic::io::io_cause;
use crate::diagnostic::limits::Limit;
use crate::diagnostic::{Diagnostic, ErrorKind, failure};
use crate::source::decode;

/// A pause is cut into pieces this long, so that Ctrl-C is noticed.
pub(super) const PAUSE_SLICE_SECONDS: f64 = 0.05;
/// What asking the system for a file costs, whatever its size.
const FILE_STEPS: usize = 200;

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(stampa(..)),
        "Scrive i valori separati da uno spazio, e va a capo.",
        (r#"stampa("punti:", 3 + 4)"#, "punti: 7"),
        |call| print(call, " ", "\n"),
    ),
    declare(
        signature!(scrivi(..)),
        "Scrive i valori uno attaccato all'altro, senza andare a capo.",
        (r#"scrivi("a", 1); scrivi("b\n")"#, "a1b"),
        |call| print(call, "", ""),
    ),
    declare(
        signature!(leggi_file(percorso)),
        "Tutto il contenuto di un file di testo.",
        (r#"scrivi_file("nomi.txt", "Ada\nBea\n"); righe(leggi_file("nomi.txt"))"#, r#"["Ada", "Bea"]"#),
        read_file,
    ),
    declare(
        signature!(scrivi_file(percorso, testo)),
        "Salva un testo in un file, al posto di quello che c'era. Il file non resta mai scritto a metà.",
        (r#"scrivi_file("record.txt", "42"); leggi_file("record.txt")"#, "42"),
        write_file,
    ),
    declare(
        signature!(errore(messaggio)),
        "Ferma il programma con un messaggio, a meno che un `tenta` lo catturi.",
        (r#"tenta errore("carte finite") cattura p; stampa(p) fine"#, "carte finite"),
        raise,
    ),
    declare(
        signature!(esci()),
        "Fa finire subito il programma, senza errori, anche da dentro una funzione o un `tenta`.",
        (r#"stampa("ciao"); se vero allora esci() fine; stampa("mai")"#, "ciao"),
        |_| Err(Diagnostic::new(ErrorKind::Exited, "qui `esci()` interrompe il lavoro prima della fine")),
    ),
    declare(
        signature!(verifica(condizione, messaggio = "nulla")),
        "Dà un errore se la condizione è falsa. Se è un confronto, l'errore ne mostra i due lati.",
        (
            "tenta verifica(2 + 2 == 5) cattura p; stampa(p) fine",
            "verifica fallita: a sinistra c'è 4, a destra 5",
        ),
        verify,
    )
    .with_shortcut(|_, arguments| {
        matches!(arguments, [Value::True] | [Value::True, _]).then_some(Value::Nil)
    }),
    declare(
        signature!(orologio()),
        "I secondi passati da un momento fisso: la differenza tra due letture misura un tempo.",
        ("sia partenza = orologio(); orologio() - partenza >= 0", "vero"),
        |call| {
            let seconds = call.host().seconds();
            call.new_real(seconds)
        },
    ),
    declare(
        signature!(pausa(secondi)),
        "Aspetta un po', ma solo se l'uscita va a un terminale: in un file o in una correzione non perde tempo.",
        (r#"scrivi("e la carta è… "); pausa(0.5); stampa("il Leone!")"#, "e la carta è… il Leone!"),
        pause,
    ),
];

fn print(call: &mut Call, between: &str, end: &str) -> Result<Value> {
    let mut line = String::with_capacity(64);
    for place in 0..call.rest().len() {
        line.push_str(if place == 0 { "" } else { between });
        let value = call.rest()[place];
        call.print(value, &mut line)?;
    }
    line.push_str(end);
    call.write(&line).map(|()| Value::Nil)
}

fn read_file(call: &mut Call) -> Result<Value> {
    let (path, limit) = (PathBuf::from(&*call.text(0)?), call.max_memory());
    call.charge(FILE_STEPS)?;
    let bytes = call.host().read_file(&path, limit / 2).map_err(|cause| match cause.kind() {
        std::io::ErrorKind::FileTooLarge => Limit::Memory { bytes: limit }.into(),
        _ => failure!(UNUSABLE_FILE, "non riesco a leggere `{}`: {}", path.display(), io_cause(&cause))
            .help("il percorso parte dalla cartella da cui hai avviato gioco"),
    })?;
    call.charge(cost::scanning(bytes.len()))?;
    let text = decode(&bytes).map_err(|kind| failure!(UNUSABLE_FILE, "`{}` {kind}", path.display()))?;
    call.new_text(text)
}

fn write_file(call: &mut Call) -> Result<Value> {
    let text = call.text(1)?.to_string();
    let path = PathBuf::from(&*call.text(0)?);
    call.charge(FILE_STEPS)?;
    call.host().write_file(&path, &text).map_err(|cause| match cause.kind() {
        std::io::ErrorKind::NotFound => {
            failure!(UNUSABLE_FILE, "non riesco a scrivere `{}`: la sua cartella non esiste", path.display())
        }
        _ => failure!(UNUSABLE_FILE, "non riesco a scrivere `{}`: {}", path.display(), io_cause(&cause)),
    })?;
    Ok(Value::Nil)
}

fn raise(call: &mut Call) -> Result<Value> {
    let message = call.argument(0);
    let message = call.printed(message)?;
    let cause = call
        .take_last_caught()
        .filter(|caught| !caught.message.is_empty() && message.contains(&caught.message));
    let mut problem = failure!(RAISED, "{message}");
    // Passing a caught error on, with more words or not, keeps its code, its place and the calls that led there.
    if let Some(mut cause) = cause {
        (problem.span, problem.label, problem.help) = (cause.span, cause.label.clone(), cause.help.clone());
        (problem.code, problem.calls) = (cause.code, std::mem::take(&mut cause.calls));
    }
    Err(problem)
}

fn verify(call: &mut Call) -> Result<Value> {
    match (call.boolean(0)?, call.argument_or(1, Value::Nil)) {
        (true, _) => Ok(Value::Nil),
        (false, Value::Nil) => Err(failure!(FAILED_VERIFICATION, "verifica fallita")),
        (false, message) => Err(failure!(FAILED_VERIFICATION, "{}", call.printed(message)?)),
    }
}

fn pause(call: &mut Call) -> Result<Value> {
    let mut left = call.real(0)?;
    if left < 0.0 {
        return Err(call.wrong(0, "un numero da 0 in su"));
    }
    while left > 0.0 && may_wait(|| call.host().pause(left.min(PAUSE_SLICE_SECONDS))) {
        left -= PAUSE_SLICE_SECONDS;
        call.poll()?;
    }
    Ok(Value::Nil)
}
