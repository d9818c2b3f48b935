//! What teachers already have: solutions, drivers, folders of cases, and other scripts.

use super::*;

const TIMES: &str =
    "varia K = casuale(2, 9)\nesempio \"3\" => \"{3 * K}\"\ncasi 5 restituisci \"{casuale(1, 99)}\" fine\n";

fn tested(files: &[(&str, &str)]) -> Run {
    gioco_in(folder_with(files).path(), &["prova", "compito.gioco", "--quante", "3"], "")
}

/// Grades the folder `c`, and gives the results by student.
fn graded(files: &[(&str, &str)]) -> Value {
    by_student(&json_in(folder_with(files).path(), &["c"]))
}

#[test]
fn a_solution_in_any_language_has_the_variants_values_and_loses_its_questions() {
    if !has_tools() {
        return;
    }
    let solutions = [
        (
            "s.c",
            "#include <stdio.h>\nint main(void) { int v[K], n; puts(\"Benvenuto\"); printf(\"n: \"); scanf(\"%d\", &n); printf(\"%d\", n * K); }",
        ),
        ("s.cpp", "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n * K; }"),
        ("s.py", "print(int(input('Numero? ')) * K)"),
        ("s.gioco", "stampa(leggi_intero() * K)"),
    ];
    for (name, code) in solutions {
        tested(&[("compito.gioco", &sheet(&format!("{TIMES}soluzione da \"{name}\""))), (name, code)])
            .success();
    }
    let function = sheet(
        "prototipo \"int doppio(int x)\"\ncaso 2 => 4\ncaso 5\nsoluzione da \"s.c\"\nerrore_tipico \"Quadrato\" (x)\nrestituisci x * x\nfine",
    );
    let results = graded(&[
        ("compito.gioco", &function),
        ("s.c", "int doppio(int x) { return 2 * x; }"),
        ("c/a.py", "def doppio(x):\n    return x * x"),
    ]);
    assert_eq!(results["a"]["diagnosi"], "Quadrato");
}

#[test]
fn a_solution_that_is_broken_or_ignores_its_variant_is_reported() {
    if !has_tools() {
        return;
    }
    let with = |name: &str, code: &str| {
        let clauses = format!(
            "varia K = casuale(2, 9)\nconfronto \"valori\"\ncaso \"1\"\ncaso \"2\"\nsoluzione da \"{name}\""
        );
        tested(&[("compito.gioco", &sheet(&clauses)), (name, code), ("segreto.txt", "1")]).transcript()
    };
    assert_has(
        &with("s.c", &format!("#define K 3\n{}", c_main("printf(\"%d\", K);"))),
        "dà un suo valore a `K`",
    );
    assert_has(
        &with("s.py", "def f(n):\n    K = 3\n    return n * K\nprint(f(int(input())))"),
        "dà un suo valore a `K`",
    );
    assert_has(&with("s.py", "print(3 * int(input()))"), "non usa nessun valore dei `varia`");
    assert_has(&with("s.py", "n = int(input())\nprint(K / (n - 2))"), "`s.py`, alla riga 2");
    assert_has(&with("s.c", &c_main("K +")), "`s.c`, alla riga 3");
    assert_has(&with("s.py", "print('Il risultato', K * int(input()))"), "in tutte c'è la parola «Il»");
    let denying =
        |start: &str| format!("print('{start}' + ('non ' if K * int(input()) % 4 else '') + 'multiplo')");
    assert!(!with("s.py", &denying("")).contains("in tutte c'è"));
    assert_has(&with("s.py", &denying("Numero ")), "in tutte c'è la parola «Numero»");
    assert_has(
        &with("s.py", &format!("print(K, open(r'{}').read())", root().join("Cargo.toml").display())),
        "fuori dalla sua cartella",
    );
}

#[test]
fn cases_with_their_answers_need_no_solution() {
    let (sum, first) = ("stampa(leggi_intero() + leggi_intero())", "stampa(leggi_intero())");
    let class = [("c/corretto-a.gioco", sum), ("c/sbagliato-b.gioco", first)];
    let written = sheet("esempio \"1 2\" => \"3\"\ncaso \"5 5\" => \"10\"");
    assert_named_after_outcomes(&graded(&[&[("compito.gioco", &*written)], &class[..]].concat()));
    let filed = sheet("casi da \"prove\"");
    let cases = [
        ("prove/1.in", "\u{FEFF}1 2\r\n"),
        ("prove/1.out", "3\r\n"),
        ("prove/input-2.txt", "4 4"),
        ("prove/expected-2.txt", "8"),
        ("prove/LEGGIMI.txt", ""),
    ];
    assert_named_after_outcomes(&graded(&[&[("compito.gioco", &*filed)], &class[..], &cases].concat()));

    let only_examples = sheet("esempio \"1 2\" => \"3\"");
    assert_eq!(graded(&[("compito.gioco", &only_examples), class[0]])["corretto-a"]["esito"], "manuale");
    assert_has(&tested(&[("compito.gioco", &sheet("caso \"1\""))]).stderr, "questo `caso` non viene usato");
    assert_has(
        &tested(&[("compito.gioco", &filed), cases[0]]).stderr,
        "non trovo la risposta che va con `prove/1.in`",
    );
    let wrong = sheet("casi da \"prove\"\nsoluzione stampa(0) fine");
    assert_has(
        &tested(&[("compito.gioco", &wrong), cases[0], cases[1]]).stderr,
        "non dà la risposta che va con `prove/1.in`",
    );
}

#[test]
fn a_folder_gives_arguments_and_files_and_a_new_case_is_noticed() {
    let code = "stampa(lunghezza(argomenti()), leggi_file(\"dati.csv\"))";
    let folder = folder_with(&[
        ("compito.gioco", &*sheet("casi da \"prove\"")),
        ("prove/caso1/args.txt", "a \"b c\"\n"),
        ("prove/caso1/dati.csv", "x"),
        ("prove/caso1/output.txt", "2 x"),
        ("c/ada.gioco", code),
    ]);
    let outcome = || json_in(folder.path(), &["c", "--cartella", "v"])["risultati"][0]["esito"].clone();
    assert_eq!(outcome(), "corretto");
    for (name, contents) in [("args.txt", "a"), ("dati.csv", "y"), ("output.txt", "altro")] {
        write(folder.path(), &format!("prove/caso2/{name}"), contents);
    }
    assert_eq!(outcome(), "sbagliato");
}

#[test]
fn a_driver_goes_round_the_submission_however_it_was_written() {
    if !has_tools() {
        return;
    }
    let clauses = "collaudo \"main.c\", \"pila.h\", \"main.gioco\"\nregola \"niente cicli\"\ncaso \"2\"\ncaso \"5\"\nsoluzione da \"sol.c\"";
    let header = "typedef struct { int n; } Pila;\nint doppio(Pila p);\n";
    let right = "#include \"pila.h\"\nint doppio(Pila p) { return 2 * p.n; }\n";
    let own_type = "typedef struct { int n; } Pila;\nint doppio(Pila p) { return 2 * p.n; }\nint main(void) { for (;;) {} }\n";
    let results = graded(&[
        ("compito.gioco", &sheet(clauses)),
        ("pila.h", header),
        (
            "main.c",
            "#include <stdio.h>\n#include \"pila.h\"\nint main(void) { Pila p; scanf(\"%d\", &p.n); printf(\"%d\\n\", doppio(p)); }",
        ),
        ("main.gioco", "stampa(doppio(leggi_intero()))"),
        ("sol.c", right),
        ("c/corretto-header.c", right),
        ("c/corretto-cpp.cpp", right),
        ("c/corretto-own.c", own_type),
        (
            "c/corretto-gioco.gioco",
            "funzione doppio(n) restituisci 2 * n fine\nstampa(doppio(leggi_intero()))",
        ),
        ("c/sbagliato-triple.c", &right.replace("2 *", "3 *")),
        ("c/non_compila-name.c", &right.replace("int doppio", "int duplica")),
        ("c/guasto-python.py", "def doppio(n):\n    return 2 * n"),
    ]);
    assert_named_after_outcomes(&results);
    assert_says(&results["non_compila-name"]["spiegazione"], "collaudo");
    assert_says(&results["guasto-python"]["spiegazione"], "non ha un `collaudo` per le consegne in Python");
}

#[test]
fn only_the_students_own_lost_blocks_are_a_leak() {
    if !has_tools() {
        return;
    }
    let sheet =
        sheet("regola \"libera la memoria\"\ncaso \"1\"\ncaso \"2\"\nsoluzione stampa(leggi_intero()) fine");
    let echo = "int n; scanf(\"%d\", &n); printf(\"%d\", n);";
    let libraries =
        "setlocale(LC_ALL, \"Italian\"); time_t t = 0; localtime(&t); ctime(&t); fopen(\"x.txt\", \"w\");";
    let cpp = |body: &str| {
        format!(
            "#include <bits/stdc++.h>\nstd::vector<int> all;\nint main() {{ std::string s(99, 'x'); all.resize(9); {echo} {body} }}"
        )
    };
    let results = expect(
        &sheet,
        "uno",
        &[
            ("corretto-freed.c", c_main(&format!("{echo} free(realloc(malloc(4), 99));"))),
            (
                "corretto-libraries.c",
                format!("#include <locale.h>\n#include <time.h>\n{}", c_main(&format!("{echo} {libraries}"))),
            ),
            (
                "corretto-containers.cpp",
                cpp(
                    "std::cout << std::setw(1) << \"\"; try { throw 1; } catch (int) {} if (n == 2) exit(0);",
                ),
            ),
            ("corretto-python.py", "print(input())".into()),
            ("vietato-second.c", c_main(&format!("{echo} if (n == 2) malloc(1), calloc(1, 1); exit(0);"))),
            ("vietato-new.cpp", cpp("new int[3];")),
        ],
    );
    assert_says(
        &results["vietato-second"]["spiegazione"],
        "restano 2 blocchi mai liberati, per esempio con `2`",
    );
}

#[test]
fn a_borrowed_exercise_is_the_same_as_in_its_own_file_but_for_its_points() {
    let bank = format!(
        "costante BASE = casuale(1, 999)\n{}{}",
        multiple("altro", 3),
        sheet("punti 2\nvaria k = casuale(1, 999)\nesempio \"{BASE + k}\"\nsoluzione stampa(BASE) fine")
    );
    let folder = folder_with(&[
        ("banca/b.gioco", &*bank),
        ("compito.gioco", "costante BASE = casuale(5, 9)\nesercizio uno da \"banca/b.gioco\", punti: 7"),
        ("refuso.gioco", "esercizio unno da \"banca/b.gioco\""),
        ("giro.gioco", "esercizio uno da \"giro.gioco\""),
    ]);
    let shown = |file: &str| gioco_in(folder.path(), &[file, "--seme", "4"], "");
    let (own, borrowed) = (shown("banca/b.gioco").success(), shown("compito.gioco").success());
    assert_has(&borrowed, "(7 punti)");
    assert_eq!(own.rsplit("Esempio").next(), borrowed.rsplit("Esempio").next());
    assert_has(&shown("refuso.gioco").stderr, "forse intendevi `uno`");
    assert_has(&shown("giro.gioco").stderr, "rimanda da un file all'altro");
}

#[test]
fn a_parameter_holds_in_the_exercises_and_the_register_keeps_it() {
    let script = format!(
        "parametro N = 2\n{}",
        sheet("esempio \"5\"\ncaso \"1\"\nsoluzione stampa(N * leggi_intero()) fine")
    );
    let folder = folder_with(&[("compito.gioco", &*script), ("c/1.gioco", TRIPLE)]);
    assert_has(&gioco_in(folder.path(), &["compito.gioco", "N=3"], "").success(), "15");
    gioco_in(folder.path(), &["varianti", "compito.gioco", "N=3", "--quante", "1", "--cartella", "f"], "")
        .success();
    assert_eq!(json_in(folder.path(), &["c", "--varianti", "f"])["risultati"][0]["esito"], "corretto");
}

#[test]
fn an_exercise_keeps_only_the_data_that_it_uses() {
    // A copy of the table for each exercise would not fit.
    let exercises: String = (0..20).map(|number| multiple(&format!("es{number}"), 2)).collect();
    let user =
        sheet("varia p = parole[7]\ncaso \"\" => \"parola numero 7 1\"\nsoluzione stampa(p, prima()) fine");
    let script = format!(
        "sia parole = genera(40000, i => \"parola numero {{i}}\")\nsia uno = {{\"una chiave lunga\": [1]}}\nfunzione prima() restituisci uno[\"una chiave lunga\"][0] fine\n{exercises}{user}"
    );
    let folder = folder_with(&[("compito.gioco", script)]);
    assert_has(
        &gioco_in(folder.path(), &["compito.gioco", "--max-memoria", "32"], "").success(),
        "Esercizio 21",
    );
}

#[test]
fn a_solutions_questions_never_take_an_answer_with_them() {
    if !has_tools() {
        return;
    }
    let script = sheet("caso \"1 2 0\"\ncaso \"4 0\"\nsoluzione da \"s.c\"");
    let looping = |said: &str| {
        let body = format!(
            "int n, i = 1;\nwhile (printf(\"Inserisci il numero %d\\n\", i++), scanf(\"%d\", &n), n)\nprintf(\"{said}\", 20 * n);\nputs(\"Premi un tasto\"); getchar(); getchar();"
        );
        c_main(&body)
    };
    let class = [
        ("c/corretto-a.py", "for n in input().split()[:-1]:\n    print(20 * int(n))"),
        ("c/sbagliato-b.py", "pass"),
    ];
    assert_named_after_outcomes(&graded(
        &[&[("compito.gioco", &*script), ("s.c", &looping("%d\\n"))], &class[..]].concat(),
    ));
    assert_has(
        &tested(&[("compito.gioco", &script), ("s.c", &looping("%d. "))]).stderr,
        "non so quanto di questo è una risposta",
    );
    let python = sheet("caso \"1\" => \"2\"\ncaso \"2\"\nsoluzione da \"s.py\"");
    tested(&[
        ("compito.gioco", &python),
        ("s.py", "print(2 * int(input()))\ninput('Premi INVIO per uscire')"),
    ])
    .success();
}

#[test]
fn an_exercise_that_would_give_wrong_marks_gives_none() {
    let cases = "caso \"1\"\ncaso \"2\"\n";
    let flawed = [
        (format!("{cases}soluzione stampa(casuale(1, 99)) fine"), "dipende dal caso"),
        (format!("{cases}soluzione da \"dado.gioco\""), "dipende dal caso"),
        (format!("{cases}soluzione da \"tabella.gioco\""), "a ogni caso la stessa risposta"),
        (
            "prototipo \"void f(int v[])\"\ncaso [1, 2]\nsoluzione(v) restituisci inverti(v) fine".into(),
            "non cambia mai i suoi argomenti",
        ),
    ];
    for (clauses, cause) in flawed {
        let files = [
            ("compito.gioco", &*sheet(&clauses)),
            ("dado.gioco", "stampa(leggi_intero() + casuale(1, 99))"),
            ("tabella.gioco", "tenta stampa(leggi_file(\"dado.gioco\")) cattura; stampa(\"Errore\") fine"),
            ("c/a.gioco", "funzione f(v) v[:] = inverti(v) fine"),
        ];
        assert_has(&tested(&files).stderr, cause);
        let result = &graded(&files)["a"];
        assert_eq!((&result["esito"], points(result)), (&json!("guasto"), (None, None)));
    }
    let shuffling = sheet(&format!("{cases}soluzione stampa(somma(mescola([1, leggi_intero()]))) fine"));
    tested(&[("compito.gioco", &shuffling)]).success();
}

#[test]
fn a_case_has_the_files_that_its_arguments_name() {
    let results = graded(&[
        ("compito.gioco", &sheet("casi da \"p\"")),
        ("p/1.args", "dati_a.txt"),
        ("p/dati_a.txt", "a"),
        ("p/1.out", "a comune"),
        ("p/t2/args.txt", "input.txt"),
        ("p/t2/input.txt", "b"),
        ("p/t2/expected.txt", "b comune"),
        ("p/tabella.csv", "comune"),
        ("c/corretto-a.gioco", "stampa(leggi_file(argomenti()[0]), leggi_file(\"tabella.csv\"))"),
    ]);
    assert_named_after_outcomes(&results);
}

#[test]
fn a_case_has_all_of_its_own_folder_before_any_shared_file() {
    let script = sheet("casi da \"p\"");
    let results = graded(&[
        ("compito.gioco", &script),
        ("p/t1/args.txt", "dati.txt"),
        ("p/t1/dati.txt", "a"),
        ("p/t1/accessi.log", "1"),
        ("p/t1/output.txt", "a 1 mia"),
        ("p/t1/z.txt", "mia"),
        ("p/t2/dati.txt", "b"),
        ("p/t2/accessi.log", "2"),
        ("p/t2/output.txt", "b 2 comune"),
        ("p/z.txt", "comune"),
        (
            "c/corretto-a.gioco",
            "stampa(leggi_file(\"dati.txt\"), leggi_file(\"accessi.log\"), leggi_file(\"z.txt\"))",
        ),
    ]);
    assert_named_after_outcomes(&results);
    let nested =
        [("compito.gioco", &*script), ("p/1.args", "dati/a.txt"), ("p/1.out", "1"), ("p/dati/a.txt", "1")];
    assert_has(&tested(&nested).stderr, "solo file senza cartelle");
}

#[test]
fn chance_in_a_late_case_and_a_result_among_the_data_are_flaws_but_a_trial_is_not() {
    let late = "caso \"1\"\ncaso \"2\"\ncaso \"3\"\ncaso \"4\"\ncaso \"0\"\nsoluzione\nsia n = leggi_intero()\n\
                stampa(se n > 0 allora n altrimenti casuale(1, 1000))\nfine";
    assert_has(&tested(&[("compito.gioco", &sheet(late))]).transcript(), "dipende dal caso");
    let given = [
        ("compito.gioco", &*sheet("casi da \"p\"\nsoluzione da \"s.gioco\"")),
        ("s.gioco", "scrivi_file(\"doppio.txt\", leggi_file(\"dati.txt\") * 2)\nstampa(1)"),
        ("p/t0/dati.txt", ""),
        ("p/t0/doppio.txt", ""),
        ("p/t0/output.txt", "1"),
        ("p/t1/dati.txt", "a"),
        ("p/t1/doppio.txt", "aa"),
        ("p/t1/schema.png", "\0\0\0"),
        ("p/t1/output.txt", "1"),
    ];
    assert_has(&tested(&given).transcript(), "`doppio.txt` viene dato al programma");
    let with_trial = [
        (
            "compito.gioco",
            &*sheet("prototipo \"int doppio(int x)\"\ncaso 2\ncaso 5\nsoluzione da \"s.gioco\""),
        ),
        (
            "s.gioco",
            "# scegli un numero\nfunzione doppio(x) restituisci 2 * x fine\nstampa(doppio(casuale(1, 9)))",
        ),
        ("c/corretto-a.gioco", "funzione doppio(x) restituisci x + x fine"),
    ];
    assert_named_after_outcomes(&graded(&with_trial));
}

#[test]
fn a_wrong_word_before_a_drivers_first_read_is_a_wrong_answer() {
    if !has_tools() {
        return;
    }
    let class = |empty: &str| format!("def vuota():\n    return {empty}\ndef doppio(n):\n    return 2 * n");
    assert_named_after_outcomes(&graded(&[
        ("compito.gioco", &sheet("collaudo \"d.py\"\ncaso \"3\"\ncaso \"5\"\nsoluzione da \"s.py\"")),
        ("d.py", "print('vuota:', vuota())\nprint(doppio(int(input())))"),
        ("s.py", &class("True")),
        ("c/corretto-a.py", &class("True")),
        ("c/sbagliato-b.py", &class("False")),
    ]));
}

#[test]
fn a_sentence_that_the_draws_choose_before_the_first_read_is_no_greeting() {
    let cases = "caso Avvio(\"3\", casuali: [0])\ncaso Avvio(\"4\", casuali: [1])\nsoluzione da \"s.gioco\"";
    let said = |opening: &str| {
        let solution = format!("{opening}\nstampa(leggi_intero() + casuale(0, 1))");
        tested(&[("compito.gioco", &sheet(cases)), ("s.gioco", &solution)]).transcript()
    };
    let toss = "se casuale(0, 1) == 0\nstampa(\"Testa\")\naltrimenti\nstampa(\"Croce\")\nfine";
    assert_has(&said(toss), "stampa «Testa» prima di leggere, ma non in tutti i casi");
    assert!(!said("stampa(\"Benvenuto\")").contains("prima di leggere"));
}

#[test]
fn with_no_solution_the_teacher_is_told_which_files_are_handed_out() {
    let script = sheet("casi da \"p\"");
    let mut files = vec![
        ("compito.gioco", &*script),
        ("p/t1/dati.txt", "a"),
        ("p/t1/output.txt", "1"),
        ("c/rossi.gioco", "stampa(1)"),
    ];
    let said = |files: &[(&str, &str)]| {
        gioco_in(folder_with(files).path(), &["correggi", "compito.gioco", "c"], "").transcript()
    };
    assert!(!said(&files).contains("già pronti"));
    files.push(("p/t1/doppio.txt", "aa"));
    assert_has(&said(&files), "già pronti: `dati.txt` e `doppio.txt`");
    assert_has(&tested(&files).transcript(), "già pronti: `dati.txt` e `doppio.txt`");
}

#[test]
fn other_words_round_a_drivers_values_wait_for_the_teacher_and_a_renamed_draw_is_a_flaw() {
    if !has_tools() {
        return;
    }
    assert_named_after_outcomes(&graded(&[
        ("compito.gioco", &sheet("collaudo \"d.py\"\ncaso \"3\"\ncaso \"5\"\nsoluzione da \"s.py\"")),
        ("d.py", "mostra(int(input()))"),
        ("s.py", "def mostra(n): print('Il doppio vale', 2 * n)"),
        ("c/formato-a.py", "def mostra(n): print('Risultato:', 2 * n)"),
    ]));
    let script = sheet("prototipo \"def f(n)\"\ncaso 3\ncaso 5\nsoluzione da \"s.py\"");
    for solution in [
        "from random import randint as dado\ndef f(n): return dado(1, n)",
        "import random as rd\ndef f(n): return rd.gauss(n, 1)",
    ] {
        assert_has(
            &tested(&[("compito.gioco", &script), ("s.py", solution)]).transcript(),
            "dipende dal caso",
        );
    }
}
