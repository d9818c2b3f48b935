//! What people write out of habit from C, Python, Pascal or the blackboard, and gioco's way.
//!
//! Words are looked up without case, accents or underscores.

use super::code;
use crate::diagnostic::spelling::plain;
use crate::diagnostic::{Diagnostic, error};
use crate::source::{SourceFile, Span};

const DECLARE: &str = "una variabile si crea con `sia`, senza dire il tipo: `sia x = 0`";
pub const DO: &str = "dopo la prima riga di `mentre` e `per` si scrive `fai`, o si va a capo;\n\
                      un ciclo che controlla alla fine si scrive `ripeti … fine quando …`, con la condizione per fermarsi: il contrario di quella di `mentre`";
pub const NO_HEADING: &str = "non serve un'intestazione: il programma comincia dalla prima riga del file";
pub const IN_BRACES: &str =
    "un valore o un calcolo si mette in un testo con le graffe: `\"punti: {n}\"`, `\"totale: {a + b}\"`";
const BLOCKS: &str = "un blocco comincia andando a capo e finisce con `fine`";

/// Words that stand where gioco has a keyword.
const KEYWORDS: &[(&str, &str)] = &[
    ("if qualora", "si scrive `se`: `se x > 0 allora … fine`"),
    ("then quindi", "si scrive `allora`, oppure basta andare a capo"),
    ("else senno invece", "si scrive `altrimenti`"),
    ("elif elseif elsif altrimentise", "si scrive `altrimenti se`"),
    ("while", "si scrive `mentre`: `mentre x > 0 fai … fine`"),
    (
        "finche fintanto fintantoche fino finoa sinche",
        "usa `mentre x > 0 … fine` per continuare con la condizione vera,\no `ripeti … fine quando x == 0` per fermarti quando lo diventa",
    ),
    ("until", "si scrive `ripeti … fine quando condizione`"),
    ("for foreach perogni ciclo", "si scrive `per i da 1 a 10` oppure `per ogni x in lista`"),
    ("each ciascun ciascuno", "si scrive `per ogni x in lista`"),
    ("to from", "si scrive `per i da 1 a 10`"),
    ("downto step by", "si scrive `per i da 10 a 1 passo -1`"),
    ("do esegui", DO),
    ("repeat loop times", "si scrive `ripeti 3 volte … fine` oppure `ripeti … fine quando condizione`"),
    (
        "def function func fun fn void procedure procedura definisci sub metodo",
        "una funzione si definisce con `funzione nome(a, b) … fine`",
    ),
    ("lambda", "una funzione breve si scrive `x => x * 2`"),
    ("return ritorna torna rendi restituire", "si scrive `restituisci`"),
    (
        "break exit quit stop fermati termina",
        "da un ciclo si esce con `interrompi`, da una funzione con `restituisci`, dal programma con `esci()`",
    ),
    ("continue prosegui", "per passare al giro successivo si scrive `continua`"),
    (
        "int float double char long short unsigned bool boolean string integer real intero reale stringa booleano auto",
        DECLARE,
    ),
    ("var let dim local variabile dichiara poni imposta assegna siano", DECLARE),
    ("const final define", "si scrive `costante MAX = 10`"),
    ("global nonlocal", "non serve: una funzione può già cambiare le variabili create prima di lei"),
    ("begin inizio", "toglilo: un blocco comincia andando a capo, e il programma dalla prima riga"),
    (
        "end endif endwhile endfor wend fi done finese finementre fineper finefunzione fineripeti",
        "ogni blocco si chiude con `fine`",
    ),
    ("program programma algoritmo main public static namespace", NO_HEADING),
    (
        "class classe struct record typedef",
        "si scrive `struttura Punto`, poi i campi uno per riga, poi `fine`",
    ),
    ("new nuovo", "per creare una struttura basta il suo nome: `Punto(1, 2)`"),
    ("try catch except finally", "si scrive `tenta … cattura problema … fine`"),
    ("raise throw lancia solleva", "per fermarsi con un messaggio si scrive `errore(\"…\")`"),
    (
        "import include using uses require includi usa",
        "un file si carica con `importa \"nome.gioco\"`; le funzioni predefinite ci sono già",
    ),
    ("switch case match", "usa una catena di `se … altrimenti se … altrimenti … fine`"),
    (
        "call chiama richiama invoca",
        "per chiamare una funzione basta il suo nome con le parentesi: `saluta()`",
    ),
    ("incrementa aumenta decrementa diminuisci", "si scrive `x += 1`, oppure `x -= 1`"),
    ("pass", "un blocco può restare vuoto: togli `pass`"),
    ("and ed", "si scrive `e`: `x > 0 e x < 10`"),
    ("or od", "si scrive `o`: `x < 0 o x > 10`"),
    ("oppure", "tra due condizioni si scrive `o`; l'altro caso di un `se` comincia con `altrimenti`"),
    ("not", "si scrive `non`"),
    ("is uguale", "per confrontare si scrive `==`"),
    ("diverso", "si scrive `!=`"),
    ("maggiore minore", "i confronti si scrivono `>`, `<`, `>=` e `<=`"),
    ("modulo resto", "il resto della divisione è `a mod b`"),
];

/// Words that stand where gioco has a value.
const VALUES: &[(&str, &str)] = &[
    ("true vera", "si scrive `vero`"),
    ("false falsa", "si scrive `falso`"),
    ("none null nil niente nullo undefined", "si scrive `nulla`"),
    ("endl", "`stampa` va già a capo; dentro un testo si va a capo con `\\n`"),
    ("pigreco π mpi", "si scrive `PI`"),
    ("self this", "non ci sono metodi: passa la struttura alla funzione come parametro"),
];

/// What is said of a number, and is asked with `mod`.
const DIVISIBILITY: &[(&str, &str)] = &[
    ("pari", "`n` è pari se `n mod 2 == 0`"),
    ("dispari", "`n` è dispari se `n mod 2 != 0`"),
    ("divisibile multiplo", "`n` è un multiplo di `d` se `n mod d == 0`"),
];

/// Names that stand where gioco has a builtin, with a call that shows it.
const FUNCTIONS: &[(&str, &str)] = &[
    (
        "print println puts writeln echo cout console system output mostra visualizza scriviln",
        "stampa(\"ciao\")",
    ),
    ("printf format", "stampa(\"x vale {x}\")"),
    ("write putchar", "scrivi(\"ciao\")"),
    (
        "input read readln readline gets getline fgets chiedi leggiriga leggitesto leggistringa",
        "sia riga = leggi()",
    ),
    ("scanf cin legginumero acquisisci", "sia n = leggi_intero()"),
    ("leggidecimale leggifloat", "sia x = leggi_reale()"),
    ("len length size strlen sizeof dimensione", "lunghezza(x)"),
    ("append push pushback add appendi accoda", "aggiungi(v, x)"),
    ("insert", "inserisci(v, i, x)"),
    ("remove del delete rimuovi elimina cancella", "togli(v, x)"),
    ("pop", "estrai(v)"),
    ("range", "per i da 0 a n - 1"),
    ("int atoi parseint trunc", "intero(x)"),
    ("float double atof", "reale(x)"),
    ("str string tostring stringa", "testo(x)"),
    ("type typeof", "tipo(x)"),
    ("abs fabs valoreassoluto", "assoluto(x)"),
    ("sqrt radicequadrata radq", "radice(x)"),
    ("pow potenza", "x ^ 2"),
    ("sen seno", "sin(x)"),
    ("floor", "per_difetto(x)"),
    ("ceil", "per_eccesso(x)"),
    ("round", "arrotonda(x)"),
    ("min", "minimo(a, b)"),
    ("max", "massimo(a, b)"),
    ("sum", "somma(v)"),
    ("sort sorted qsort", "v = ordina(v)"),
    ("reverse reversed rovescia", "v = inverti(v)"),
    ("rand random randint", "casuale(1, 6)"),
    ("choice", "scegli(v)"),
    ("shuffle mischia", "v = mescola(v)"),
    ("upper toupper uppercase", "maiuscolo(t)"),
    ("lower tolower lowercase", "minuscolo(t)"),
    ("strip trim", "ripulisci(t)"),
    ("split dividi", "separa(t, \",\")"),
    ("join", "unisci(v, \", \")"),
    ("replace", "sostituisci(t, vecchio, nuovo)"),
    ("find index indexof trova cerca", "indice(v, x)"),
    ("count", "conta(v, x)"),
    ("contains contiene", "x in v"),
    ("keys", "chiavi(d)"),
    ("values", "valori(d)"),
    ("items", "coppie(d)"),
    ("get", "ottieni(d, chiave)"),
    ("map", "mappa(v, f)"),
    ("filter", "filtra(v, f)"),
    ("enumerate", "enumera(v)"),
    ("zip", "affianca(v, w)"),
    ("ord", "codice(c)"),
    ("chr", "carattere(n)"),
    ("list array vettore", "lista(n, 0)"),
    ("dict", "{\"chiave\": 1}"),
    ("swap scambia", "a, b = b, a"),
    ("assert", "verifica(x > 0)"),
    ("sleep aspetta attendi", "pausa(1)"),
    ("help", "aiuto()"),
];

/// Symbols that gioco does not have, with what is wrong and the cure.
const SYMBOLS: &[(&str, &str)] = &[
    ("&& &", "si scrive `e`: `x > 0 e x < 10`"),
    ("|| |", "si scrive `o`: `x < 0 o x > 10`"),
    ("! ~", "la negazione si scrive `non`: `non finito`"),
    ("//", "un commento comincia con `#`; la divisione intera è `a div b`"),
    ("/*", "un commento comincia con `#` e arriva in fondo alla riga"),
    ("%", "il resto della divisione si scrive `mod`: `n mod 2`"),
    ("%= ^=", "scrivi l'operazione per intero: `n = n mod 2`, `n = n ^ 2`"),
    ("++", "per aumentare di uno si scrive `i += 1`"),
    ("--", "per diminuire di uno si scrive `i -= 1`; un commento comincia con `#`"),
    ("** ² ³", "la potenza si scrive `^`: `x ^ 2`"),
    (":= <- ← -> →", "si assegna con `=`: `x = 5`, e la prima volta `sia x = 5`"),
    ("<> !== ~=", "«diverso» si scrive `!=`"),
    ("===", "«uguale» si scrive `==`"),
    ("=<", "«minore o uguale» si scrive `<=`"),
    ("<< >>", "per stampare si scrive `stampa(x)`, per leggere `sia x = leggi_intero()`"),
    (".. ... …", "per contare si scrive `per i da 1 a 10`; due testi si uniscono con `+`"),
    ("?", "per scegliere tra due valori si scrive `se x > 0 allora 1 altrimenti 2`"),
    ("× · ⋅", "la moltiplicazione si scrive `*`"),
    ("÷", "la divisione si scrive `/`, quella intera `div`"),
    ("√", "la radice quadrata si scrive `radice(x)`"),
    ("$", "i nomi delle variabili si scrivono senza `$`"),
    ("\\", "per continuare sulla riga dopo, spezza la riga dopo un operatore o una virgola"),
];

/// What can take the place of a word or a symbol, with nothing else to change.
const EQUIVALENTS: &[(&str, &str)] = &[
    ("if", "se"),
    ("then", "allora"),
    ("else senno", "altrimenti"),
    ("elif elseif elsif altrimentise", "altrimenti se"),
    ("while", "mentre"),
    ("def function", "funzione"),
    ("return ritorna", "restituisci"),
    ("break", "interrompi"),
    ("continue", "continua"),
    ("var let", "sia"),
    ("const", "costante"),
    ("end endif endwhile endfor finese finementre fineper", "fine"),
    ("and ed &&", "e"),
    ("or oppure ||", "o"),
    ("not", "non"),
    ("true", "vero"),
    ("false", "falso"),
    ("none null nil", "nulla"),
    ("print println", "stampa"),
    ("input", "leggi"),
    ("len length strlen", "lunghezza"),
    ("abs", "assoluto"),
    ("sqrt", "radice"),
    ("max", "massimo"),
    ("min", "minimo"),
    ("sum", "somma"),
    ("round", "arrotonda"),
    ("floor", "per_difetto"),
    ("ceil", "per_eccesso"),
    ("str", "testo"),
    ("randint", "casuale"),
    ("%", "mod"),
    ("**", "^"),
    (":= ←", "="),
    ("<> !== ~=", "!="),
    ("===", "=="),
    ("=<", "<="),
    ("× · ⋅", "*"),
    ("÷", "/"),
];

/// Gives a problem that points at a foreign word or symbol its fix, if gioco has an equivalent.
pub fn with_equivalent(problem: Diagnostic, file: &SourceFile) -> Diagnostic {
    let Some(span) = problem.span else { return problem };
    let written = file.slice(span);
    let Some(equivalent) = equivalent(written) else { return problem };
    // A word must not run into its neighbours, as a symbol could.
    let is_word = equivalent.starts_with(char::is_alphabetic) && !written.starts_with(char::is_alphabetic);
    let gap = |neighbour: Option<char>| {
        if is_word && neighbour.is_some_and(|c| !c.is_whitespace()) { " " } else { "" }
    };
    let range = file.range(span);
    let (before, after) =
        (file.text[..range.start].chars().next_back(), file.text[range.end..].chars().next());
    // At the start of a line `oppure` is more likely `altrimenti`.
    let starts_its_line = file.text[file.line_range(range.start).start..range.start].trim().is_empty();
    if equivalent == "o" && starts_its_line {
        return problem;
    }
    problem.instead([gap(before), equivalent, gap(after)].concat())
}

pub fn equivalent(written: &str) -> Option<&'static str> {
    look_up(EQUIVALENTS, written).or_else(|| look_up(EQUIVALENTS, &plain(written)))
}

fn look_up(table: &[(&str, &'static str)], key: &str) -> Option<&'static str> {
    table.iter().find(|(keys, _)| keys.split(' ').any(|known| known == key)).map(|&(_, answer)| answer)
}

pub fn keyword_advice(word: &str) -> Option<&'static str> {
    look_up(KEYWORDS, &plain(word))
}

pub fn value_advice(word: &str) -> Option<&'static str> {
    look_up(VALUES, &plain(word))
}

pub fn divisibility_advice(word: &str) -> Option<&'static str> {
    look_up(DIVISIBILITY, &plain(word))
}

/// What may have been meant by a text that stands for a number.
pub fn quoted_number_advice(written: &str) -> &'static str {
    divisibility_advice(written).unwrap_or("un numero si scrive in cifre e senza virgolette")
}

/// A call that does what the foreign function does.
pub fn function_example(word: &str) -> Option<&'static str> {
    look_up(FUNCTIONS, &plain(word))
}

/// A call of one of the builtins that those examples show.
pub fn builtin_example(name: &str) -> Option<&'static str> {
    rows_calling(name).map(|&(_, example)| example).next()
}

/// What other languages call a builtin, with spaces between the names.
pub fn names_of(builtin: &str) -> impl Iterator<Item = &'static str> {
    rows_calling(builtin).map(|&(names, _)| names)
}

fn rows_calling(builtin: &str) -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    FUNCTIONS.iter().filter(move |(_, example)| {
        example.split_once('(').is_some_and(|(start, _)| start.rsplit(' ').next() == Some(builtin))
    })
}

pub fn symbol_advice(symbol: &str) -> Option<&'static str> {
    look_up(SYMBOLS, symbol)
}

/// The last value of a loop that leaves its bound out, as Python's and C's do.
pub fn last_before(stop: &str, goes_up: bool) -> String {
    let (back, forth) = if goes_up { ('-', '+') } else { ('+', '-') };
    if let Ok(number) = stop.parse::<i32>() {
        return (i64::from(number) + if goes_up { -1 } else { 1 }).to_string();
    }
    match stop.strip_suffix('1').and_then(|rest| rest.trim_end().strip_suffix(forth)) {
        Some(last) if !last.trim().is_empty() => last.trim_end().into(),
        _ => format!("{stop} {back} 1"),
    }
}

pub fn is_type(word: &str) -> bool {
    keyword_advice(word) == Some(DECLARE)
}

pub fn decimal_comma(whole: &str, decimals: &str, number: Span) -> Diagnostic {
    let whole = whole.replace('.', "_");
    error!("nei programmi i decimali si scrivono con il punto, non con la virgola")
        .at(number)
        .help(format!("scrivi `{whole}.{decimals}`"))
        .code(code::BAD_NUMBER)
        .instead(format!("{whole}.{decimals}"))
}

pub fn equals_in_condition(equals: Span) -> Diagnostic {
    error!("`=` assegna un valore, ma qui serve un confronto")
        .at(equals)
        .help("per chiedere se due valori sono uguali scrivi `==`")
        .code(code::MISPLACED_EQUALS)
        .instead("==")
}

/// A word that is one slip away from `meant`.
pub fn misspelt(word: &str, span: Span, meant: &str) -> Diagnostic {
    not_a_gioco_word(word, &format!("forse intendevi `{meant}`")).at(span).instead(meant)
}

pub fn not_a_gioco_word(word: &str, advice: &str) -> Diagnostic {
    error!("gioco non conosce `{word}`").help(advice)
}

pub fn not_a_gioco_symbol(symbol: &str, advice: &str) -> Diagnostic {
    error!("in gioco `{symbol}` non esiste").help(advice)
}

pub fn no_braces() -> Diagnostic {
    error!("in gioco i blocchi non hanno le graffe").help(BLOCKS).code(code::BLOCK_IN_BRACES)
}

pub fn no_types() -> Diagnostic {
    error!("in gioco i tipi non si dichiarano").help("basta il nome: `sia x = 0`, `funzione f(x)`")
}
