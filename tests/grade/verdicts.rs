//! Each `esito`, in each language, with its points and its explanation.

use super::*;

#[test]
fn each_outcome_in_c() {
    if !has_tools() {
        return;
    }
    let results = expect(
        SHEET,
        "uguali",
        &[
            ("sbagliato-constant.c", c_main("puts(\"NO\");")),
            ("formato-other words.c", after_reading("puts(same ? \"uguali\" : \"diverse\");")),
            ("formato-case.c", after_reading("puts(same ? \"Sì\" : \"No\");")),
            ("formato-frame.c", after_reading("printf(\"Risultato: %s.\", same ? \"SI\" : \"NO\");")),
            ("vietato-qsort.c", after_reading("qsort(a, 0, 1, strcmp);")),
            ("non_compila-semicolon.c", c_main("int x")),
            ("errore-overflow.c", c_main("char a[2];\nscanf(\"%s\", a);\nputs(\"NO\");")),
            ("errore-gets.c", c_main("char a[2];\n\ngets(a);")),
            ("errore-zero.c", after_reading("printf(\"%d\", 1 / !same);")),
            ("errore-ampersand.c", c_main("char c = 5;\nscanf(\"%c\", c);")),
            ("errore-abort.c", c_main("abort();")),
            ("errore-recursion.c", c_main("static int depth; if (depth++ < 90000000) main();")),
            ("errore-status.c", c_main("return 3;")),
            ("tempo-loop.c", c_main("for (volatile long i = 0; i < 99000000000; i++);")),
            ("memoria-huge.c", c_main("*(char *)malloc(99000000000) = 1;")),
            (
                "troppo_output-loop.c",
                c_main("for (int i = 0; i < 9000000; i++) puts(\"ancora e ancora e ancora e ancora\");"),
            ),
        ],
    );
    let constant = &results["sbagliato-constant"];
    assert_eq!(
        (&constant["superati"], &constant["casi"], &constant["punti"]),
        (&6.into(), &8.into(), &0.into())
    );
    assert_eq!(constant["diagnosi"], "Rispondi sempre di no.");
    assert_says(&results["formato-other words"]["da_vedere"], "parole che non riconosco");
    assert_eq!(results["formato-frame"]["punti"], Value::Null);
    assert_says(&results["formato-frame"]["spiegazione"], "«Risultato: ….»");
    assert_says(&results["non_compila-semicolon"]["dettagli"], "non_compila-semicolon.c:3:");
    for (student, line, cause) in [
        ("errore-overflow", 4, "fuori dai limiti"),
        ("errore-gets", 5, "fuori dai limiti"),
        ("errore-zero", 3, "divide per zero"),
        ("errore-ampersand", 4, "`&`"),
        ("errore-abort", 3, "abort"),
        ("errore-recursion", 3, "ricorsione"),
    ] {
        assert_says(&results[student]["spiegazione"], cause);
        assert_eq!(results[student]["riga"], line, "{student}");
    }
}

#[test]
fn each_outcome_in_python() {
    if !has_tools() {
        return;
    }
    let results = expect(
        SHEET,
        "uguali",
        &[
            ("sbagliato-constant.py", "print('SI')"),
            (
                "formato-frame.py",
                "a = input('A: ')\nb = input('B: ')\nprint('Risposta:', 'SI' if a == b else 'NO')",
            ),
            ("vietato-alias.py", "\nordine = sorted\nprint(ordine(input()))"),
            ("non_compila-colon.py", "\nif True\n    pass"),
            ("errore-index.py", "parole = input().split()\nprint(parole[2])"),
            ("errore-starved.py", "for _ in range(3):\n    input()"),
            ("tempo-loop.py", "for _ in range(10**10):\n    pass"),
            ("memoria-huge.py", "v = [0] * 10**10"),
            ("troppo_output-loop.py", "for _ in range(10**6):\n    print('x' * 999)"),
            ("guasto-module.py", "import un_modulo_che_manca"),
        ],
    );
    for student in ["vietato-alias", "non_compila-colon", "errore-index", "errore-starved"] {
        assert_eq!(results[student]["riga"], 2, "{student}");
    }
}

#[test]
fn each_outcome_in_gioco() {
    let results = expect(
        SHEET,
        "uguali",
        &[
            ("formato-case.gioco", &*SAME_WORDS.replace("SI", "si")),
            ("vietato-listed.gioco", "\nstampa(ordina([]))"),
            ("vietato-withheld.gioco", "\nstampa(anagramma(\"a\", \"a\"))"),
            ("non_compila-open.gioco", "\nstampa(1 +)"),
            ("non_compila-import.gioco", "\nimporta \"compito.gioco\" come c"),
            ("errore-file.gioco", "\nstampa(leggi_file(\"compito.gioco\"))"),
            ("tempo-loop.gioco", "mentre vero fai fine"),
            ("memoria-huge.gioco", "stampa(\"x\" * 900000000)"),
            ("troppo_output-loop.gioco", "mentre vero fai stampa(\"x\" * 99) fine"),
        ],
    );
    for student in
        ["vietato-listed", "vietato-withheld", "non_compila-open", "non_compila-import", "errore-file"]
    {
        assert_eq!(results[student]["riga"], 2, "{student}");
    }
    let allowing = sheet("consenti \"anagramma\"\ncaso \"\"\nsoluzione stampa(vero) fine");
    expect(&allowing, "uno", &[("corretto-allowed.gioco", "stampa(anagramma(\"a\", \"a\"))")]);
}

#[test]
fn partial_marks_follow_the_formula_and_the_input_is_reduced() {
    let sums = sheet(
        "punti 10\ncasi per n da 1 a 4 restituisci \"{n} 0\" fine\n\
         casi 6 restituisci \"{casuale(500, 9000)} {casuale(100, 900) * 1000}\" fine\n\
         soluzione stampa(leggi_intero() + leggi_intero()) fine",
    );
    let result = &grade(&sums, "uno", &[("a.gioco", "stampa(leggi_intero())")])["a"];
    // 10 × 0.7 × (4 − 1) / (10 − 1)
    assert_eq!(result["punti"], 2.33);
    assert_eq!(
        result["controesempio"],
        json!({"ingresso": "500 100000", "atteso": "100500", "ottenuto": "500"})
    );
    let result = &grade(SHEET, "doppi", &[("a.gioco", DOUBLES.replace("somma(v)", "v[0]"))])["a"];
    assert_eq!(result["controesempio"]["ingresso"], "[[1, 1], 2]");
}

#[test]
fn a_listed_case_gives_way_to_a_smaller_one_from_a_generator() {
    let echo = sheet(
        "caso \"000000\"\ncasi 3 restituisci \"{casuale(0, 999999)}\" fine\nsoluzione stampa(leggi_intero()) fine",
    );
    let result = &grade(&echo, "uno", &[("a.gioco", "stampa(massimo(1, leggi_intero()))")])["a"];
    assert_eq!((&result["superati"], &result["controesempio"]["ingresso"]), (&3.into(), &"0".into()));
}

#[test]
fn the_least_input_is_shown_with_its_first_wrong_character() {
    let echo = sheet("caso \"2\"\ncasi 2 restituisci \"8\" fine\nsoluzione stampa(\"001\") fine");
    let folder = folder_with(&[("compito.gioco", &*echo), ("a.gioco", "stampa(\"000\")")]);
    let shown = gioco_in(folder.path(), &["correggi", "compito.gioco", "a.gioco"], "").success();
    assert!(
        shown.contains("Ingresso:\n    2\n") && shown.ends_with("    000\n      ^ prima differenza\n"),
        "{shown}"
    );
}

#[test]
fn after_three_time_outs_the_rest_fail() {
    let echo =
        sheet("tempo 0.01\ncasi per n da 1 a 9 restituisci \"{n}\" fine\nsoluzione stampa(leggi()) fine");
    let result = &grade(
        &echo,
        "uno",
        &[("a.gioco", "sia n = leggi_intero()\nmentre n in [3, 4, 5] fai fine\nstampa(n)")],
    )["a"];
    assert_eq!((&result["esito"], &result["superati"]), (&"tempo".into(), &2.into()));
}

#[test]
fn a_fault_of_the_teacher_gives_no_mark() {
    for clauses in [
        "caso \"0\"\nsoluzione stampa(1 / leggi_intero()) fine",
        "caso \"0\"\nsoluzione stampa(1) fine\ngiudice(i, a, r) restituisci intero(r) == 1 fine",
    ] {
        let results = expect(&sheet(clauses), "uno", &[("guasto-a.gioco", "stampa(\"uno\")")]);
        assert_eq!(results["guasto-a"]["punti"], Value::Null);
        assert_says(&results["guasto-a"]["spiegazione"], "file del docente");
    }
    assert_eq!(
        expect(&sheet(""), "uno", &[("manuale-a.gioco", "stampa(1)")])["manuale-a"]["punti"],
        Value::Null
    );
}

#[test]
fn a_missing_tool_spoils_only_its_own_language() {
    let folder = folder_with(&[("compito.gioco", SHEET), ("a.c", ""), ("b.py", ""), ("c.gioco", SAME_WORDS)]);
    let arguments =
        ["correggi", "compito.gioco", ".", "--esercizio", "uguali", "--json", "--senza-isolamento"];
    let run = finish(command(folder.path(), &arguments).env("CC", "./assente").env("PYTHON", "./assente"));
    assert!(run.status == 0 && run.stderr.matches("restano senza voto").count() == 2, "{}", run.transcript());
    let results = &serde_json::from_str::<Value>(&run.stdout).unwrap()["risultati"];
    assert_eq!(
        [0, 1, 2].map(|place| results[place]["esito"].as_str().unwrap()),
        ["guasto", "guasto", "corretto"]
    );
    assert_says(&results[0]["spiegazione"], "apt install gcc");
    assert_says(&results[1]["spiegazione"], "python.org");
}

#[test]
fn a_student_checks_one_file() {
    let folder = folder_with(&[("compito.gioco", SHEET), ("es1.gioco", "stampa(\"NO\")"), ("mio.gioco", "")]);
    let check = |file| gioco_in(folder.path(), &["correggi", "compito.gioco", file], "");
    assert_eq!(
        check("es1.gioco").success(),
        "uguali: risposta sbagliata\n  Punti: 0 / 4\n  Casi superati: 6 su 8\n  \
         Il conto dei punti: 4 × 70% × 0/2 = 0. La percentuale è il massimo per chi non supera tutti i casi. \
         Dal conto si tolgono tanti casi quanti ne supererebbe chi dà sempre la stessa risposta: qui 6 su 8.\n  Rispondi sempre di no.\n  Ingresso:\n    re re\n  \
         Risposta attesa:\n    SI\n  Risposta ottenuta:\n    NO\n    ^ prima differenza\n"
    );
    let unnamed = check("mio.gioco");
    assert_refused(&unnamed, "--esercizio");
}
