//! The readers that the page can reach. It has no real files, so no script can touch any.

use std::cell::RefCell;

use base64::prelude::{BASE64_STANDARD, Engine};
use gioco::page::{Browser, Page};
use serde_json::{Value, json};

use super::{files_in, sealing};

pub const HOMEWORK: &[u8] = include_bytes!("../../../tests/stored/v1.compito");

thread_local! {
    static ONLY_FILE: RefCell<Vec<u8>> = RefCell::default();
    static PAGE: RefCell<Page<Memory>> = RefCell::default();
}

struct Memory;

impl Browser for Memory {
    fn exchange(_update: &str) -> String {
        unreachable!("none of these requests waits")
    }

    fn seconds() -> f64 {
        0.0
    }

    fn file(name: &str) -> Option<Vec<u8>> {
        name.ends_with(".compito").then(|| ONLY_FILE.with_borrow(Vec::clone))
    }

    fn file_names() -> String {
        String::new()
    }

    fn save(_name: &str, _text: &str) -> bool {
        false
    }
}

/// Gives `null` for a failure.
fn ask(kind: &str, details: Value) -> Value {
    let answer =
        PAGE.with_borrow_mut(|page| page.answer(&json!({"kind": kind, "with": details}).to_string()));
    serde_json::from_str::<Value>(&answer).unwrap()["value"].take()
}

fn code(text: &str) -> Value {
    json!({"name": "fuzz.gioco", "text": text})
}

fn hand_out(script: &str, students: Value, language: &str) {
    let settings = json!({"seed": "0", "parameters": [], "steps": 5000});
    ask(
        "handouts",
        json!({"code": code(script), "settings": settings, "students": students, "language": language}),
    );
}

pub fn exercises(bytes: &[u8]) {
    let script = String::from_utf8_lossy(bytes);
    hand_out(&script, json!(1), "C");
    ask("problems", code(&script));
}

pub fn formatter(bytes: &[u8]) {
    if let Value::String(once) = ask("format", code(&String::from_utf8_lossy(bytes))) {
        assert_eq!(ask("format", code(&once)), once, "formatting has no fixed point");
    }
}

/// Its first line is the prototype, and the rest a case's arguments.
pub fn prototype(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (prototype, arguments) = text.split_once('\n').unwrap_or((&text, "1"));
    let script =
        format!("esercizio f \"F\"\n testo \".\"\n prototipo r\"{prototype}\"\n esempio {arguments}\nfine");
    hand_out(&script, json!(1), if bytes.len().is_multiple_of(2) { "C" } else { "Python" });
}

pub fn prototypes() -> Vec<Vec<u8>> {
    let seeds = [
        "int somma(const int v[], int n)\n[1, 2], 2 => 3\n caso [], 0 => 0",
        "double f(int n, int m[n][n], char *s)\n1, [[2]], \"a\" => 1.5",
        "#define N 3; typedef struct nodo { int x; struct nodo *dopo; } Nodo; Nodo *f(Nodo *testa)\n[1, 2] => [2]",
        "struct P { float x; char nome[20]; }; bool f(struct P *p)\n{\"x\": 1, \"nome\": \"a\"} => vero",
        "string f(const vector<vector<long long>> &v, int &k)\n[[1]], 2 => \"a\"",
        "def f(a, b)\n[1], \"b\" => nulla",
    ];
    seeds.map(Vec::from).into()
}

/// What a program prints, with `§` for the right answer and `¶` for the place of its read.
pub fn answer(bytes: &[u8]) {
    let printed = String::from_utf8_lossy(bytes).replace('"', "'");
    let (before, after) = printed.split_once('¶').unwrap_or(("", &printed));
    let program = format!(
        "scrivi(r\"\"\"{before} \"\"\")\nsia s = somma(leggi_interi(leggi_intero()))\n\
         scrivi(sostituisci(r\"\"\"{after} \"\"\", \"§\", testo(s)))"
    );
    ONLY_FILE.set(HOMEWORK.into());
    check("somma", &program);
}

pub fn answers() -> Vec<Vec<u8>> {
    let seeds =
        ["Quanti? ¶La somma è §.\n", "1) Somma\n2) Esci\n> ¶§,00 €\nPremi invio", "-§ + 3 = 1.§e3; non è §"];
    seeds.map(Vec::from).into()
}

fn check(name: &str, program: &str) {
    ask(
        "check",
        json!({"choice": {"source": {"homework": "c.compito"}, "name": name}, "code": code(program)}),
    );
}

pub fn homework(bytes: &[u8]) {
    ONLY_FILE.set(sealing::homework(bytes));
    let source = json!({"homework": "c.compito"});
    for lesson in ask("lessons", source.clone()).as_array().into_iter().flatten() {
        ask("lesson", json!({"source": source, "name": lesson["name"]}));
        check(lesson["name"].as_str().unwrap(), "funzione doppio(n) restituisci n fine\nstampa(leggi())");
    }
}

pub fn class_list(bytes: &[u8]) {
    let script = "adatta \"A\", corpo: 14\nesercizio e \"E\"\n testo \".\"\nfine";
    hand_out(script, json!({"name": "elenco", "base64": BASE64_STANDARD.encode(bytes)}), "C");
}

pub fn class_lists() -> Vec<Vec<u8>> {
    let texts = [
        "Classe 3A\r\nmatricola;cognome;nome;adattamento\r\n007;Uno;\"Ada\";A\r\nTotale: 1",
        "<html><table><tr><th>Alunno<tr><td colspan=2>Ada &egrave;</table>",
        "Ada Uno\nBea Due",
    ];
    texts.map(Vec::from).into_iter().chain(files_in("tests/lists")).collect()
}
