//! Wrong programs that the sheet's own cases would let through, and how each is explained.

use super::*;

#[test]
fn the_second_round_has_the_extremes_and_counts_as_one_case() {
    let echo = sheet(
        "punti 10\ncasi 10 restituisci \"{casuale(5, 900000)}\" fine\nsoluzione stampa(2 * leggi_intero()) fine",
    );
    let results = expect(
        &echo,
        "uno",
        &[
            ("corretto-right.gioco", "stampa(2 * leggi_intero())"),
            ("sbagliato-least.gioco", "stampa(2 * massimo(6, leggi_intero()))"),
            ("sbagliato-greatest.gioco", "stampa(2 * minimo(899999, leggi_intero()))"),
        ],
    );
    assert_eq!(
        (&results["corretto-right"]["superati"], &results["corretto-right"]["casi"]),
        (&json!(10), &json!(10))
    );
    for (student, input) in [("sbagliato-least", "5"), ("sbagliato-greatest", "900000")] {
        let result = &results[student];
        assert_eq!(
            [&result["superati"], &result["casi"], &result["controesempio"]["ingresso"]],
            [&json!(10), &json!(11), &json!(input)]
        );
        // 10 × 0.7 × (10 − 1) / (11 − 1)
        assert_eq!(points(result), (Some(6.3), None));
    }
}

#[test]
fn an_answer_that_depends_on_an_unset_variable_names_it() {
    if !has_tools() {
        return;
    }
    let largest =
        sheet("punti 10\ncaso \"3 8\"\ncaso \"9 2\"\nsoluzione stampa(massimo(leggi_interi(2))) fine");
    let with = |declarations: &str, record: &str| {
        let find = "for (i = 0; i < 2; i++) { scanf(\"%d\", &x); if (x > R) R = x; } printf(\"%d\", R);";
        c_main(&format!("\n{declarations}\n{}", find.replace('R', record)))
    };
    let results = expect(
        &largest,
        "uno",
        &[
            ("corretto-unused.c", with("int i, x, mai, record = 0; char libera[9];", "record")),
            ("sbagliato-lucky.c", with("int i, x, record;", "record")),
            ("sbagliato-mixed.c", with("int i = 0, record, x = 0;", "record")),
            ("sbagliato-cpp.cpp", with("int i, x, record;", "record")),
            (
                "sbagliato-struct.cpp",
                with("struct S { int m; }; struct T { int k = 0; }; S record; T t; int i, x;", "record.m"),
            ),
            ("sbagliato-array.c", with("int i, x, record[2];", "record[1]")),
            ("sbagliato-heap.c", with("int i, x, *record = malloc(2000);", "record[9]")),
            (
                "sbagliato-sum.c",
                c_main(
                    "\nint a, record, b;\nscanf(\"%d %d\", &a, &b); record += a > b ? a : b; printf(\"%d\", record);",
                ),
            ),
        ],
    );
    for student in ["lucky", "mixed", "cpp", "struct", "array", "sum"].map(|name| format!("sbagliato-{name}"))
    {
        assert_says(&results[&student]["spiegazione"], "usa `record` prima di averle dato un valore");
        assert_eq!(
            (&results[&student]["riga"], points(&results[&student])),
            (&json!(4), (None, Some(7.0))),
            "{student}"
        );
    }
    assert_says(&results["sbagliato-heap"]["spiegazione"], "`malloc`");
}

#[test]
fn a_missing_terminator_and_a_blank_input_are_explained_as_that() {
    if !has_tools() {
        return;
    }
    let tail = sheet("caso \"roma\"\ncaso \"re\"\nsoluzione stampa(leggi_parola()[1:]) fine");
    let copy = |ending: &str| {
        c_main(&format!(
            "char a[9], resto[9]; int i; scanf(\"%s\", a); for (i = 1; a[i]; i++) resto[i - 1] = a[i]; {ending} puts(resto);"
        ))
    };
    let full = c_main("char a[9]; scanf(\"%s\", a); char b[2] = {a[1], 'x'}; puts(b);");
    let results = expect(
        &tail,
        "uno",
        &[("errore-none.c", copy("")), ("sbagliato-late.c", copy("resto[i] = 0;")), ("errore-full.c", full)],
    );
    for result in results.as_object().unwrap().values() {
        assert_says(&result["spiegazione"], "il terminatore `'\\0'`");
    }
    let length = sheet(
        "caso \"\"\ncaso \"re\"\nsoluzione\nsia p = leggi_parola()\nstampa(se p == nulla allora 0 altrimenti lunghezza(p))\nfine",
    );
    let results = expect(
        &length,
        "uno",
        &[("errore-a.c", c_main("char p[9]; scanf(\"%s\", p); printf(\"%d\", (int)strlen(p));"))],
    );
    assert_says(&results["errore-a"]["spiegazione"], "non viene letto niente");
}

#[test]
fn a_function_that_gives_nothing_is_told_so_in_its_own_language() {
    if !has_tools() {
        return;
    }
    let prefix = sheet(
        "prototipo \"int *primi(const int v[], int k)\", lunghezza: \"k\"\ncaso [4, 5], 1\ncaso [4, 5], 0\n\
         soluzione(v, k) restituisci v[:k] fine",
    );
    let results = expect(
        &prefix,
        "uno",
        &[
            ("sbagliato-none.py", "def primi(v, k):\n    if k > 0:\n        return v[:k]"),
            ("sbagliato-nulla.gioco", "funzione primi(v, k)\nse k > 0 allora restituisci v[:k] fine\nfine"),
            ("sbagliato-text.py", "def primi(v, k):\n    return 'ab'"),
            ("sbagliato-set.py", "def primi(v, k):\n    return set(v)"),
        ],
    );
    assert_says(&results["sbagliato-none"]["spiegazione"], "senza incontrare un `return`");
    assert_says(&results["sbagliato-nulla"]["spiegazione"], "senza incontrare un `restituisci`");
    assert_says(&results["sbagliato-text"]["spiegazione"], "una lista di numeri interi");
    assert!(!results.to_string().contains("const int"), "{results}");
}
