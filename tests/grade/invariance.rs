//! What says nothing about a program's logic changes no mark: comments, names, prompts and labels.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::*;

/// Each is a program with blanks to fill. `@` is a comment's place, and `LIMIT` decides if it is right.
const TEMPLATES: [(&str, &str, &str); 4] = [
    (
        "c",
        "// ",
        "#include <stdio.h>\n@\nint HELPER(int FIRST) { @\nreturn FIRST < LIMIT ? 0 : FIRST % 10 + HELPER(FIRST / 10); }\n\
         int main(void) { int SECOND; @\nprintf(\"PROMPT\"); scanf(\"%d\", &SECOND);\n\
         printf(\"BEFORE%dAFTER\\n\", HELPER(SECOND)); return 0; }",
    ),
    (
        "cpp",
        "// ",
        "#include <cstdio>\n@\nstatic int HELPER(int FIRST) { return FIRST < LIMIT ? 0 : FIRST % 10 + HELPER(FIRST / 10); }\n\
         int main() { int SECOND; @\nstd::printf(\"PROMPT\"); std::scanf(\"%d\", &SECOND);\n\
         std::printf(\"BEFORE%dAFTER\\n\", HELPER(SECOND)); }",
    ),
    (
        "py",
        "# ",
        "@\ndef HELPER(FIRST): @\n    return 0 if FIRST < LIMIT else FIRST % 10 + HELPER(FIRST // 10)\n\
         SECOND = int(input(\"PROMPT\")) @\nprint(f\"BEFORE{HELPER(SECOND)}AFTER\")",
    ),
    (
        "gioco",
        "# ",
        "@\nfunzione HELPER(FIRST) @\nrestituisci se FIRST < LIMIT allora 0 altrimenti FIRST mod 10 + HELPER(FIRST div 10)\nfine\n\
         stampa(\"PROMPT\")\nsia SECOND = leggi_intero() @\nstampa(\"BEFORE{HELPER(SECOND)}AFTER\")",
    ),
];

/// The C library's and the support code's own, and those that the exercise forbids.
const NAMES: [&str; 16] = [
    "write", "read", "exit", "index", "malloc", "memset", "strlen", "time", "system", "getenv", "abs",
    "qsort", "sorted", "ordina", "cifre", "n",
];
const COMMENTS: [&str; 5] =
    ["qsort(v); sorted(v)", "for while mentre", "int globale = 1;", "\"virgolette' {", "fflush(stdin)"];
const PROMPTS: [&str; 4] = [
    "Numero: ",
    "Scrivi un numero da 1 a 9999\\n> ",
    "*** Esercizio 2 ***\\nn? ",
    "Quanto vale il 1° numero?",
];
const LABELS: [(&str, &str); 5] = [
    ("Somma: ", ""),
    ("La somma delle cifre è ", "."),
    ("", " è il risultato"),
    ("--> [", "]\\nFine"),
    ("In base 10 fa ", "!"),
];

#[derive(Clone, Debug, Default)]
struct Dress {
    names: Vec<&'static str>,
    comment: Option<&'static str>,
    prompt: &'static str,
    label: (&'static str, &'static str),
}

fn dresses() -> impl Strategy<Value = Dress> {
    let names = subsequence(&NAMES[..], 3).prop_shuffle();
    (names, select(&COMMENTS[..]), select(&PROMPTS[..]), select(&LABELS[..]))
        .prop_map(|(names, comment, prompt, label)| Dress { names, comment: Some(comment), prompt, label })
}

fn written(template: &str, comment_sign: &str, limit: &str, dress: &Dress) -> String {
    let comment = dress.comment.map(|comment| format!("{comment_sign}{comment}")).unwrap_or_default();
    let blanks = ["HELPER", "FIRST", "SECOND", "PROMPT", "BEFORE", "AFTER", "LIMIT", "@"];
    let fillings =
        dress.names.iter().copied().chain([dress.prompt, dress.label.0, dress.label.1, limit, &comment]);
    blanks
        .into_iter()
        .zip(fillings)
        .fold(template.into(), |text: String, (blank, filling)| text.replace(blank, filling))
}

#[test]
fn comments_names_prompts_and_labels_change_no_mark() {
    if !has_tools() {
        return;
    }
    let digits = sheet(
        "punti 10\nconfronto \"valori\"\nvieta \"qsort\", \"sorted\", \"ordina\"\n\
         regola \"niente globali\"\nregola \"niente cicli\"\nregola \"ricorsiva\"\n\
         casi 12 restituisci \"{casuale(10, 4999)}\" fine\nsoluzione stampa(somma(mappa(leggi_parola(), intero))) fine",
    );
    let mut runner = TestRunner::deterministic();
    let mut files = Vec::new();
    for (extension, comment_sign, template) in TEMPLATES {
        // With a limit of 2, a leading 1 is not counted.
        for (esito, limit) in [("corretto", "1"), ("sbagliato", "2")] {
            let plain = Dress { names: vec!["f", "a", "b"], ..Dress::default() };
            let dressed = (0..5).map(|_| dresses().new_tree(&mut runner).unwrap().current());
            for (number, dress) in [plain].into_iter().chain(dressed).enumerate() {
                files.push((
                    format!("{esito}-{extension} {number}.{extension}"),
                    written(template, comment_sign, limit, &dress),
                ));
            }
        }
    }
    let named: Vec<(&str, &String)> = files.iter().map(|(name, text)| (name.as_str(), text)).collect();
    let results = grade(&digits, "uno", &named);
    let mark =
        |result: &Value| ["esito", "punti", "superati", "controesempio"].map(|field| result[field].clone());
    assert!(results["sbagliato-c 0"]["punti"].as_f64() > Some(0.0));
    for (name, text) in &files {
        let (student, esito) = (name.split('.').next().unwrap(), name.split('-').next().unwrap());
        assert_eq!(results[student]["esito"], esito, "{text}\n{}", results[student]);
        assert_eq!(mark(&results[student]), mark(&results[format!("{esito}-c 0")]), "{text}");
    }
}
