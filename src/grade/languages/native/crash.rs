//! A sanitizer's report, in plain words.

use super::kit::LIBRARY;
use crate::grade::verdict::{Failure, Status};

/// So many frames of a stack are enough to get out of the C library.
const MAX_FRAMES: usize = 12;

/// Each sign in a report, with its cause. The first of these that the report has explains it.
const CAUSES: [(&str, &str); 27] = [
    ("std::out_of_range", "usa un indice che è fuori dal vettore o dalla stringa"),
    ("terminate called", "lancia un'eccezione che nessuno cattura"),
    ("alloc-dealloc-mismatch", "libera la memoria nel modo sbagliato: a `new[]` corrisponde `delete[]`"),
    (
        "variable length array bound",
        "crea un vettore la cui lunghezza è negativa, o non è ancora stata letta",
    ),
    ("out of bounds for type", "usa un indice che è fuori dal vettore"),
    ("heap-buffer-overflow", "legge o scrive fuori dai limiti di un vettore"),
    ("stack-buffer-", "legge o scrive fuori dai limiti di un vettore locale"),
    ("global-buffer-overflow", "legge o scrive fuori dai limiti di un vettore globale o di una stringa"),
    ("heap-use-after-free", "usa della memoria dopo averla liberata con `free`"),
    ("stack-use-after-", "usa l'indirizzo di una variabile locale che non esiste più"),
    ("double-free", "libera due volte la stessa memoria"),
    ("not malloc()-ed", "passa a `free` un indirizzo che non viene da `malloc`"),
    ("stack-overflow", "una ricorsione non arriva mai al caso base, o un vettore locale è troppo grande"),
    ("-param-overlap", "copia una stringa o un vettore sopra sé stesso"),
    ("negative-size-param", "usa una dimensione negativa"),
    ("division by zero", "divide per zero"),
    ("FPE", "divide per zero"),
    (
        "signed integer overflow",
        "un calcolo dà un numero che non sta nel suo tipo, o parte da una variabile senza valore",
    ),
    ("negation of", "un calcolo dà un numero che non sta nel suo tipo"),
    ("shift exponent", "sposta i bit di un numero di troppi posti"),
    ("null pointer", "usa un puntatore `NULL`"),
    ("points to the zero page", "usa un puntatore `NULL` o non valido (a `scanf` manca una `&`?)"),
    ("not a valid value for type", "usa una variabile a cui non ha ancora dato un valore"),
    ("misaligned address", "usa un puntatore non valido, forse mai inizializzato"),
    (
        "SEGV",
        "accede a una zona di memoria non valida. Controlla la `&` in `scanf`, gli indici e i puntatori",
    ),
    ("Assertion", "la condizione di un `assert` è falsa"),
    ("ABRT", "chiama `abort`"),
];

pub fn is_report(errors: &str) -> bool {
    errors.contains("Sanitizer") || errors.contains("runtime error: ")
}

pub fn is_out_of_memory(errors: &str) -> bool {
    ["exceeds maximum supported size", "out of memory", "failed to allocate", "std::bad_alloc"]
        .iter()
        .any(|sign| errors.contains(sign))
}

/// `file` is the name under which the submission was compiled.
pub fn explain(errors: &str, file: &str) -> Failure {
    // An array of no elements is reported too, but is harmless.
    let lines: Vec<&str> = errors.lines().filter(|line| !line.ends_with("non-positive value 0")).collect();
    let frames = lines.iter().map(|line| line.trim_start()).skip_while(|line| !line.starts_with("#0 "));
    let frames: Vec<&str> = frames.take_while(|line| line.starts_with('#')).take(MAX_FRAMES).collect();
    let known = CAUSES.iter().find(|(sign, _)| lines.iter().any(|line| line.contains(sign)));
    let cause = match known {
        _ if is_unended_string(errors, &frames) => {
            "legge una stringa oltre la fine del suo vettore, perché non trova il terminatore `'\\0'`"
        }
        Some((_, cause)) => cause,
        None => "fa un'operazione che il linguaggio non permette, forse sulla memoria",
    };
    let mut failure = Failure::new(Status::Crashed, format!("Il programma si ferma: {cause}."));
    failure.line = lines.iter().find_map(|line| line_in(line, file));
    failure.addresses = frames.into_iter().filter_map(address).map(String::from).collect();
    failure
}

/// A function of the C library, such as `puts`, has read from inside an array to just past its end.
fn is_unended_string(errors: &str, frames: &[&str]) -> bool {
    let is_in_library = frames.first().is_some_and(|frame| !frame.contains(LIBRARY))
        && frames.iter().any(|frame| frame.contains(LIBRARY));
    let size = errors
        .split_once("READ of size ")
        .and_then(|(_, rest)| rest.split(' ').next()?.parse::<usize>().ok());
    // `memcpy` and its kin read whole elements, which are seldom of an odd size.
    is_in_library && errors.contains("buffer-overflow") && size.is_some_and(|size| size > 1 && size % 4 != 0)
}

/// What `addr2line` needs of `#1 0x7f3a  (./programma.so+0x12c4)`: in a library, the offset.
fn address(frame: &str) -> Option<&str> {
    let offset = frame.split_once(&format!("{LIBRARY}+")).and_then(|(_, rest)| rest.split(')').next());
    offset.or(frame.split(' ').nth(1)).filter(|address| address.starts_with("0x"))
}

/// The number after `file:`.
pub fn line_in(text: &str, file: &str) -> Option<usize> {
    text.split_once(&format!("{file}:"))?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
