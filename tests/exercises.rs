//! Writing exercises: `gioco prova` on them, a plain run, `gioco nuovo`, and a teacher's mistakes.

use crate::common::{command, finish, folder_with, gioco, gioco_in, read, root, write};

/// An exercise that is complete but for what the clauses leave out or get wrong.
fn exercise(clauses: &str) -> String {
    let clauses: String = clauses.lines().map(|line| format!("    {line}\n")).collect();
    format!("esercizio es \"Titolo\"\n    testo \"Un testo.\"\n{clauses}fine\n")
}

fn tested(source: &str) -> String {
    let folder = folder_with(&[("es.gioco", source)]);
    let run = gioco_in(folder.path(), &["prova", "es.gioco", "--max-passi", "100000"], "");
    format!("{source}────────\n{}\n\n", run.transcript())
}

const DOUBLE: &str = "soluzione\n    stampa(2 * leggi_intero())\nfine";

#[test]
fn the_bundled_sheets_pass_without_a_warning_however_often_the_collector_runs() {
    // The others need a C compiler, and tests/grade/bank.rs tries them.
    let sheets =
        ["giochi_lineari", "prova_intermedia", "varianti", "banca/file", "banca/funzioni", "banca/strutture"];
    let paths = sheets.map(|sheet| format!("scripts/compiti/{sheet}.gioco"));
    let arguments: Vec<&str> = ["prova"].into_iter().chain(paths.iter().map(String::as_str)).collect();
    insta::assert_snapshot!(gioco(&arguments, "").success());
    let mut stressed = command(root(), &[&arguments[..], &["--quante", "1"]].concat());
    assert!(
        finish(stressed.env("GIOCO_STRESS_GC", "1")).success().ends_with("28 prove superate, 0 fallite\n")
    );
}

#[test]
fn a_plain_run_prints_one_variant() {
    insta::assert_snapshot!(gioco(&["scripts/compiti/varianti.gioco", "--seme", "3"], "").success());
}

#[test]
fn the_starter_passes_and_replaces_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (name, file) in [
        ("mio", "mio.gioco"),
        ("altro.gioco", "altro.gioco"),
        ("2 A.b", "2 A.b.gioco"),
        ("fine", "fine.gioco"),
    ] {
        gioco_in(folder.path(), &["nuovo", name], "").success();
        assert!(
            gioco_in(folder.path(), &["prova", file], "")
                .success()
                .ends_with("1 prova superata, 0 fallite\n")
        );
    }
    write(folder.path(), "mio.gioco", "mio");
    assert_eq!(gioco_in(folder.path(), &["nuovo", "mio"], "").status, 2);
    assert_eq!(read(folder.path(), "mio.gioco"), "mio");
}

#[test]
fn no_case_sees_what_another_changed() {
    let source = "importa \"conto.gioco\"\nsia visti = []\n".to_owned()
        + &exercise(
            "sia locale = 0\ncaso \"1 avanzo\" => \"1 1 1 1\"\ncaso \"2\" => \"2 1 1 1\"\nsoluzione\n    aggiungi(visti, 0); locale += 1\n    \
             stampa(leggi_intero(), lunghezza(visti), locale, conto.prossimo())\nfine",
        );
    let folder = folder_with(&[
        ("es.gioco", &*source),
        ("conto.gioco", "sia n = 0\nfunzione prossimo() n += 1; restituisci n fine"),
    ]);
    assert!(
        gioco_in(folder.path(), &["prova", "es.gioco"], "")
            .success()
            .contains("ok  esercizio es (1 variante, 2 casi)")
    );
}

#[test]
fn mistakes_in_a_program_exercise() {
    let sources = [
        "esercizio es \"Titolo\"\n    punti 2\nfine\n".to_owned(),
        exercise("") + &exercise(""),
        exercise(DOUBLE),
        exercise("casi 3\n    restituisci \"1\"\nfine"),
        exercise("punti 2\npunti 3"),
        exercise("parziale 0,5"),
        exercise("confronto \"lettere\""),
        exercise("esempi \"1\""),
        exercise("varia n = casuale(1, 3)\nvincolo n > 5"),
        exercise(&format!("esempio 4\n{DOUBLE}")),
        exercise(&format!("varia k = casuale(5, 9)\nesempio \"{{k}}\" => \"7\"\n{DOUBLE}")),
        exercise(&format!("casi 3\n    restituisci [1, 2]\nfine\n{DOUBLE}")),
        exercise(&format!("casi 3\n    stampa(1)\nfine\n{DOUBLE}")),
        exercise(
            "casi per n da -1 a 1\n    restituisci \"{n}\"\nfine\nsoluzione\n    stampa(6 / leggi_intero())\nfine",
        ),
        exercise(
            "caso \"2\"\ncaso \"3\"\nsoluzione\n    sia n = leggi_intero()\n    mentre n != 0 fai n -= 2 fine\nfine",
        ),
        exercise("caso \"2\"\nsoluzione\n    restituisci 4\nfine"),
        exercise(&format!(
            "caso \"2\"\ncaso \"0\"\n{DOUBLE}\nerrore_tipico \"Il quadrato.\"\n    stampa(leggi_intero()^2)\nfine"
        )),
        exercise(&format!(
            "caso \"2\"\n{DOUBLE}\ngiudice(ingresso, atteso, ottenuto)\n    restituisci 1\nfine"
        )),
    ];
    insta::assert_snapshot!(sources.iter().map(|source| tested(source)).collect::<String>());
}

#[test]
fn mistakes_in_a_function_exercise() {
    let with = |prototype: &str, case: &str, parameters: &str, body: &str| {
        exercise(&format!(
            "prototipo \"{prototype}\"\ncaso {case}\nsoluzione({parameters})\n    {body}\nfine"
        ))
    };
    let sources = [
        with("int F(struct Punto p)", "1", "p", "restituisci 1"),
        with("int F(int x)", "1, 2", "x", "restituisci x"),
        with("int F(int x)", "1", "x, y", "restituisci x"),
        with("int F(short x)", "40000", "x", "restituisci x"),
        with("int F(int x)", "100000", "x", "restituisci x * x"),
        with("int F(const char t[])", "\"città\"", "t", "restituisci 1"),
        with("int F(int n, int M[][n])", "2, [[1, 2], [3]]", "n, m", "restituisci 1"),
        with("void F(int v[], int n)", "[2, 1], 2", "v, n", "v = ordina(v)"),
        with("void F(int v[], int n)", "[2, 1], 2", "v, n", "aggiungi(v, 3)"),
        with("void F(int v[], int n)", "[2, 1], 2 => [2, 1]", "v, n", "v[:] = ordina(v)"),
    ];
    insta::assert_snapshot!(sources.iter().map(|source| tested(source)).collect::<String>());
}

#[test]
fn warnings_about_weak_or_unfair_cases() {
    let with = |cases: [&str; 2], printed: &str| {
        exercise(&format!(
            "caso \"{}\"\ncaso \"{}\"\nsoluzione\n    stampa({printed})\nfine",
            cases[0], cases[1]
        ))
    };
    let sources = [
        with(["2", "4"], "leggi_intero() mod 2"),
        with(["2", "4"], "assoluto(leggi_intero())"),
        with(["4", "-3"], "leggi_intero() div 2"),
        with(["4", "20"], "10^leggi_intero()"),
    ];
    insta::assert_snapshot!(sources.iter().map(|source| tested(source)).collect::<String>());
}

#[test]
fn a_slip_that_the_cases_miss_is_shown_with_its_input() {
    let adult = |cases: &str| {
        exercise(&format!(
            "{cases}\nsoluzione\n    stampa(se leggi_intero() >= 18 allora \"SI\" altrimenti \"NO\")\nfine"
        ))
    };
    let sources =
        [adult("caso \"5\"\ncaso \"40\""), adult("caso \"17\"\ncaso \"18\"\ncaso \"19\"\ncaso \"16\"")];
    insta::assert_snapshot!(sources.iter().map(|source| tested(source)).collect::<String>());
}

#[test]
fn a_threshold_must_be_met_in_every_variant() {
    let with_cases = |cases: &str| {
        tested(&exercise(&format!(
            "varia k = casuale(10, 60)\n{cases}\ncaso \"0\"\ncaso \"99\"\n\
             soluzione stampa(se leggi_intero() > k allora \"sopra\" altrimenti \"sotto\") fine"
        )))
    };
    // Each advised number mends only the variant that it came from.
    let mut cases = String::from("casi 1 restituisci \"{casuale(0, 99)}\" fine");
    for _ in 0..3 {
        let report = with_cases(&cases);
        assert!(report.contains("scrivi `{k}` al suo posto"), "{report}");
        let (_, advice) = report.split_once("come `").unwrap();
        cases = format!("{cases}\n{}", advice.split('`').next().unwrap());
    }
    assert!(!with_cases(&format!("{cases}\ncaso \"{{k}}\"")).contains("`>=`"));
}

#[test]
fn mistakes_and_warnings_about_values_and_rules() {
    let cases = "caso \"1\"\ncaso \"2\"";
    let values = |clauses: &str| exercise(&format!("confronto \"valori\"\n{cases}\n{clauses}"));
    let sources = [
        values("soluzione stampa(\"*\" * leggi_intero()) fine"),
        values("soluzione stampa(leggi_intero() / 3) fine"),
        values(&format!("sinonimi {{\"SI\": [\"primo\"]}}\n{DOUBLE}")),
        values(&format!("sinonimi [\"primo\"]\n{DOUBLE}")),
        exercise(&format!("sinonimi {{\"2\": [\"due\"]}}\n{cases}\n{DOUBLE}")),
        exercise(&format!("regola \"niente globale\"\n{cases}\n{DOUBLE}")),
        exercise(&format!("regola \"ricorsiva\", toglie: -1\n{cases}\n{DOUBLE}")),
        exercise("caso \"\"\ncaso \"a\"\nsoluzione stampa(leggi() == nulla) fine"),
        "funzione per_k(k) restituisci x => k * x fine\n".to_owned()
            + &exercise(&format!(
                "varia f = per_k(casuale(2, 999))\n{cases}\nsoluzione stampa(f(leggi_intero())) fine"
            )),
    ];
    insta::assert_snapshot!(sources.iter().map(|source| tested(source)).collect::<String>());
}

#[test]
fn a_sheet_prints_its_rules_and_its_comparison() {
    let ruled =
        exercise(&format!("confronto \"valori\"\nregola \"ricorsiva\", toglie: 0.5\ncaso \"1\"\n{DOUBLE}"));
    let folder =
        folder_with(&[("es.gioco", format!("compito \"Regole\", regole: [\"niente cicli\"]\n{ruled}"))]);
    insta::assert_snapshot!(gioco_in(folder.path(), &["es.gioco"], "").success());
}

#[test]
fn a_float_is_rounded_before_the_solution_sees_it() {
    let source = exercise(
        "prototipo \"bool F(float x)\"\ncaso 0.1 => falso\ncaso 0.5 => vero\nsoluzione(x)\n    restituisci x == 0.1 o x == 0.5\nfine",
    );
    assert!(tested(&source).ends_with("1 prova superata, 0 fallite\n[exit status 0]\n\n"));
}

#[test]
fn a_teacher_tries_exercises_in_the_repl() {
    let session = ":soluzione 3\n:variante rombo\n:carica scripts/compiti/varianti.gioco\n:variante romob\n:variante rombo 0042\n:soluzione 3\n\
                   :soluzione tre\n:variante sella\n:soluzione 1, [[5]]\n:soluzione 1\n";
    insta::assert_snapshot!(gioco(&["--seme", "3"], session).transcript());
}

#[test]
fn huge_cases_end_in_a_limit() {
    let source = exercise("casi 200\n    restituisci \"a\" * 900000\nfine\nsoluzione\n    stampa(1)\nfine");
    let report = tested(&source);
    assert!(report.contains("superano 16 MiB") && report.ends_with("[exit status 3]\n\n"), "{report}");
}

#[test]
fn a_variant_sees_no_input_left_by_the_one_before() {
    let source = exercise(
        "varia t = scegli([\"<funzione>\", \"b\"])\nvincolo leggi_parola() == nulla\ncaso \"uno due\"\ncaso \"tre quattro\"\nsoluzione\n    stampa(leggi_parola())\nfine",
    );
    assert!(tested(&source).contains("ok  esercizio es (2 varianti"));
}
