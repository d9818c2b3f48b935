//! What may be right gets a proposal and no mark; what is plainly wrong gets a mark and no hint of doubt.

use super::*;

#[test]
fn right_values_in_other_text_are_proposed_what_they_would_earn() {
    let cubes = sheet(
        "punti 10\ncasi per n da 2 a 11 restituisci \"{n}\" fine\nsoluzione stampa(leggi_intero() ^ 3) fine",
    );
    let results = expect(
        &cubes,
        "uno",
        &[
            ("formato-echo.gioco", "sia n = leggi_intero()\nstampa(n, \"alla terza fa\", n ^ 3)"),
            ("formato-partly.gioco", "stampa(\"Ecco:\", leggi_intero() ^ 3 mod 1331)"),
            ("sbagliato-square.gioco", "stampa(\"Ecco:\", leggi_intero() ^ 2)"),
        ],
    );
    assert_eq!(points(&results["formato-echo"]), (None, Some(10.0)));
    // 10 × 0.7 × (9 − 1) / (10 − 1)
    assert_eq!(points(&results["formato-partly"]), (None, Some(6.22)));
    assert_eq!(results["formato-partly"]["controesempio"]["ingresso"], "11");
    assert_eq!(points(&results["sbagliato-square"]), (Some(0.0), None));
}

#[test]
fn punctuation_or_a_typo_is_a_doubt_and_a_wrong_answer_is_not() {
    let saying = |odd: &str, even: &str| {
        format!("stampa(se leggi_intero() mod 2 == 0 allora \"{even}\" altrimenti \"{odd}\")")
    };
    let parity = sheet(&format!(
        "casi per n da 1 a 10 restituisci \"{{n}}\" fine\nsoluzione {} fine",
        saying("Il numero non è pari.", "Il numero è pari.")
    ));
    let results = expect(
        &parity,
        "uno",
        &[
            ("formato-stop.gioco", saying("Il numero non è pari", "Il numero è pari")),
            ("formato-typo.gioco", saying("Il nunero non è pari.", "Il numero è pari.")),
            ("formato-key typo.gioco", saying("Il numero non è prai.", "Il numero è pari.")),
            ("sbagliato-always no.gioco", saying("Questo non risulta pari", "Questo non risulta pari")),
            ("sbagliato-swapped.gioco", saying("Direi di si", "Direi di no")),
        ],
    );
    for (student, result) in results.as_object().unwrap() {
        let is_doubt = student.starts_with("formato");
        assert_eq!(points(result), if is_doubt { (None, Some(1.0)) } else { (Some(0.0), None) }, "{student}");
        assert_eq!(result["da_vedere"].is_string(), is_doubt, "{student}");
    }
}

#[test]
fn a_drawing_is_a_doubt_only_for_its_blanks_or_its_frame() {
    let row =
        sheet("casi per n da 1 a 4 restituisci \"{n}\" fine\nsoluzione stampa(\"*\" * leggi_intero()) fine");
    expect(
        &row,
        "uno",
        &[
            ("formato-spaced.gioco", "stampa(\"* \" * leggi_intero())"),
            ("formato-framed.gioco", "stampa(\"Ecco: \" + \"*\" * leggi_intero())"),
            ("sbagliato-longer.gioco", "stampa(\"*\" * 2 * leggi_intero())"),
            ("sbagliato-silent.gioco", "leggi()"),
        ],
    );
}

#[test]
fn the_compilers_own_repairs_are_shown_and_tried() {
    if !has_tools() {
        return;
    }
    let double = sheet("punti 4\ncaso \"3\"\ncaso \"5\"\nsoluzione stampa(2 * leggi_intero()) fine");
    let right = c_main("\nint numero = 0;\nscanf(\"%d\", &numero);\nprintf(\"%d\", 2 * numero);");
    let results = expect(
        &double,
        "uno",
        &[
            ("non_compila-semicolon.c", right.replace("&numero);", "&numero)")),
            ("non_compila-declaration.c", right.replace("= 0;", "= 0 // zero")),
            ("non_compila-name.c", right.replace("2 * numero", "2 * numreo")),
            ("non_compila-function.c", right.replace("printf", "prinft")),
            ("non_compila-cpp.cpp", right.replace("&numero);", "&numero)")),
            ("non_compila-still wrong.c", right.replace("2 * numero);", "numero)")),
            ("non_compila-hopeless.c", right.replace("2 * numero", "* * *")),
        ],
    );
    for slip in ["semicolon", "declaration", "name", "function", "cpp"] {
        assert_eq!(points(&results[format!("non_compila-{slip}")]), (None, Some(4.0)), "{slip}");
    }
    let repair = json!([{"riga": 4, "prima": "int numero = 0 // zero", "dopo": "int numero = 0; // zero"}]);
    assert_eq!(results["non_compila-declaration"]["riparazione"], repair);
    assert_eq!(points(&results["non_compila-still wrong"]), (Some(0.0), Some(0.0)));
    assert_eq!(points(&results["non_compila-hopeless"]), (Some(0.0), None));
}

#[test]
fn the_errors_are_those_of_the_most_forgiving_dialect() {
    if !has_tools() {
        return;
    }
    let source = "long doppi(int v[], int n) {\nint *p = NULL;\nreturn sconosciuto; }";
    assert_eq!(expect(SHEET, "doppi", &[("non_compila-a.c", source)])["non_compila-a"]["riga"], 3);
}

#[test]
fn undefined_behaviour_alone_is_proposed_the_partial_share() {
    if !has_tools() {
        return;
    }
    let sum =
        sheet("punti 10\ncaso \"1 2 3\"\ncaso \"4 5 9\"\nsoluzione stampa(somma(leggi_interi(3))) fine");
    let overrun = c_main(
        "int *v = malloc(8), s = 0;\nfor (int i = 0; i < 3; i++) scanf(\"%d\", v + i), s += v[i];\nprintf(\"%d\", s);",
    );
    let results = expect(
        &sum,
        "uno",
        &[("errore-only.c", &overrun), ("errore-and wrong.c", &overrun.replace("s = 0", "s = 1"))],
    );
    assert_eq!(points(&results["errore-only"]), (None, Some(7.0)));
    assert_eq!(results["errore-only"]["riga"], 4);
    assert_says(&results["errore-only"]["da_vedere"], "le risposte sono giuste");
    assert_eq!(points(&results["errore-and wrong"]), (Some(0.0), None));
}

#[test]
fn a_heading_over_the_right_answer_is_called_a_frame() {
    let headed = "sia n = leggi_intero()\nstampa(\"Ecco:\")\nstampa(2 * n)";
    let results = expect(&one_exercise(), "doppio", &[("formato-a.gioco", headed)]);
    assert_says(&results["formato-a"]["spiegazione"], "dentro altro testo: «Ecco: …»");
}

const RIDE: &str = "punti 10\nconfronto \"valori\"\n\
    casi 20 restituisci \"{casuale(8, 16)} {casuale(120, 170)}\" fine\n\
    soluzione\nsia anni, cm = leggi_interi(2)\nstampa(se anni >= 10 e cm >= 130 allora \"ammesso\" altrimenti \"non ammesso\")\nfine";

fn ride(questions: &str, yes: &str, no: &str) -> String {
    format!("{questions}\nstampa(se anni >= 10 e cm >= 130 allora \"{yes}\" altrimenti \"{no}\")")
}

#[test]
fn unknown_words_are_shown_beside_the_expected_ones_and_crossed_denials_get_no_proposal() {
    let reading = "sia anni, cm = leggi_interi(2)";
    let results = expect(
        &sheet(RIDE),
        "uno",
        &[
            ("formato-right.gioco", ride(reading, "Puoi salire", "Non puoi salire")),
            ("formato-reversed.gioco", ride(reading, "Non puoi salire", "Puoi salire")),
        ],
    );
    assert_says(&results["formato-right"]["da_vedere"], "«Puoi salire» al posto di «ammesso»");
    assert_says(&results["formato-reversed"]["da_vedere"], "«Puoi salire» al posto di «non ammesso»");
    assert_eq!(points(&results["formato-right"]), (None, Some(10.0)));
    assert_eq!(points(&results["formato-reversed"]), (None, None));
}

#[test]
fn asking_for_the_data_by_name_in_another_order_is_a_doubt() {
    let asking = |first: &str, second: &str| {
        let questions = format!("sia cm = leggi_intero(\"{first}\")\nsia anni = leggi_intero(\"{second}\")");
        ride(&questions, "ammesso", "non ammesso")
    };
    let results = expect(
        &sheet(RIDE),
        "uno",
        &[
            ("sbagliato-named.gioco", asking("Altezza? ", "Età? ")),
            ("sbagliato-numbered.gioco", asking("Numero 1: ", "Numero 2: ")),
            ("sbagliato-silent.gioco", asking("", "")),
        ],
    );
    assert_eq!(points(&results["sbagliato-named"]), (None, Some(7.0)));
    assert_says(&results["sbagliato-named"]["da_vedere"], "in un altro ordine");
    assert_eq!(points(&results["sbagliato-numbered"]), (Some(0.0), None));
    assert_eq!(points(&results["sbagliato-silent"]), (Some(0.0), None));
}

const PARKING: &str = "punti 10\nconfronto \"valori\"\ncaso \"7\"\ncaso \"30\"\n\
    casi 10 restituisci \"{casuale(31, 400)}\" fine\n\
    soluzione\nsia m = leggi_intero()\nstampa(\"{se m <= 30 allora 0 altrimenti m * 0.04:.2}\")\nfine";

#[test]
fn a_sentence_that_quotes_the_statement_and_an_amount_in_cents_are_doubts() {
    let saying = |free: &str| {
        format!(
            "sia m = leggi_intero()\nstampa(se m <= 30 allora \"{free}\" altrimenti \"Paghi {{m * 0.04:.2}} euro\")"
        )
    };
    let in_cents = |price: u8| {
        format!(
            "sia m = leggi_intero()\nsia c = se m <= 30 allora 0 altrimenti m * {price}\n\
             stampa(\"Paghi {{c div 100}} euro e {{c mod 100}} centesimi\")"
        )
    };
    let results = expect(
        &sheet(PARKING).replace("…", "Fino a 30 minuti è gratis."),
        "uno",
        &[
            ("formato-quoting.gioco", saying("Sosta gratuita: meno di 30 minuti")),
            ("sbagliato-flat.gioco", saying("Tariffa fissa: 2 euro")),
            ("formato-cents.gioco", in_cents(4)),
            ("sbagliato-cents.gioco", in_cents(5)),
        ],
    );
    for (student, result) in results.as_object().unwrap() {
        assert_eq!(points(result).1, student.starts_with("formato").then_some(10.0), "{result}");
    }
}

#[test]
fn another_round_is_refused_and_a_last_pause_is_not_blamed() {
    if !has_tools() {
        return;
    }
    let repeating = |price: &str, until: &str| {
        c_main(&format!(
            "int m; char r = 's'; do {{ printf(\"Minuti: \"); scanf(\"%d\", &m); \
             printf(\"Costo: %.2f\\n\", m <= 30 ? 0 : m * {price}); printf(\"Ancora (s/n)? \"); scanf(\" %c\", &r); }} while ({until});"
        ))
    };
    expect(
        &sheet(PARKING),
        "uno",
        &[
            ("corretto-small.c", repeating("0.04", "r != 'n'")),
            ("corretto-capital.c", repeating("0.04", "r != 'N'")),
            ("sbagliato-price.c", repeating("0.05", "r != 'n'")),
            ("troppo_output-endless.c", repeating("0.04", "1")),
            ("sbagliato-pause.py", "print(int(input()))\ninput(\"Premi invio\")\n".into()),
            (
                "sbagliato-remark.py",
                "print(int(input()))\nx = input(\"Premi invio\" + \".\" * 3)\n# fine\n".into(),
            ),
            ("corretto-one.c", repeating("0.04", "r != '1'")),
            ("errore-reads.py", "m = int(input())\ninput()\nprint(m)\n".into()),
        ],
    );
}

#[test]
fn a_reply_is_never_one_more_datum() {
    let sum = sheet(
        "confronto \"valori\"\ncaso \"2 3 4\"\ncaso \"1 8\"\nsoluzione stampa(somma(leggi_interi(leggi_intero()))) fine",
    );
    let once_too_often =
        "sia t = 0\nper i da 0 a leggi_intero() fai t += leggi_intero(\"Un altro numero? \") fine\nstampa(t)";
    assert_eq!(
        points(&expect(&sum, "uno", &[("errore-long.gioco", once_too_often)])["errore-long"]),
        (Some(0.0), None)
    );
}

#[test]
fn decisions_on_unknown_words_are_reopened_when_the_solution_is_turned_round() {
    let reading = "sia anni, cm = leggi_interi(2)";
    let backwards = sheet(RIDE).replace(
        "allora \"ammesso\" altrimenti \"non ammesso\"",
        "allora \"non ammesso\" altrimenti \"ammesso\"",
    );
    let class = folder_with(&[
        ("compito.gioco", backwards),
        ("c/ada.gioco", ride(reading, "Puoi salire", "Non puoi salire")),
        ("c/bea.gioco", ride(reading, "Non puoi salire", "Puoi salire")),
        ("c/ciro.gioco", ride(reading, "Avanti", "Fermo")),
        ("c/dino.gioco", ride(reading, "Fermo", "Avanti")),
    ]);
    grade_into(class.path(), &["c"]).success();
    decide(class.path(), "ada;uno;0;\nbea;uno;10;\nciro;uno;0;\ndino;uno;10;");
    write(class.path(), "compito.gioco", sheet(RIDE));
    assert_has(&grade_into(class.path(), &["c"]).stderr, "la correzione automatica è cambiata");
    assert_eq!(marks(class.path()).iter().filter(|row| row.ends_with("uno (cambiato)")).count(), 4);
}

/// A C program for [`RIDE`], which asks whether to go on.
fn rides(questions: &str, [yes, no]: [&str; 2], offer: &str, until: &str) -> String {
    c_main(&format!(
        "int a, h; char r = 's'; do {{ {questions} puts(a >= 10 && h >= 130 ? \"{yes}\" : \"{no}\"); \
         printf(\"{offer}\"); scanf(\" %c\", &r); }} while (r != '{until}');"
    ))
}

#[test]
fn another_round_is_known_in_any_words_and_beside_any_other_doubt() {
    if !has_tools() {
        return;
    }
    let (age, height) = (r#"printf("Anni: "); scanf("%d", &a);"#, r#"printf("Altezza: "); scanf("%d", &h);"#);
    let (usual, reversed) = (format!("{age} {height}"), format!("{height} {age}"));
    let together = r#"printf("Altezza ed età: "); scanf("%d %d", &h, &a);"#;
    let words = ["ammesso", "non ammesso"];
    let guarded = "while True:\n    try:\n        a = int(input('Anni: '))\n        h = int(input('Altezza: '))\n        \
        print('ammesso' if a >= 10 and h >= 130 else 'non ammesso')\n        if input('Di nuovo? ') == 'n':\n            break\n    \
        except Exception:\n        print('Valore errato')\n";
    let in_gioco = ride("ripeti\nsia anni, cm = leggi_interi(2, \"Dati? \")", "ammesso", "non ammesso")
        + "\nfine quando leggi(\"Di nuovo? \") == \"N\"";
    let results = expect(
        &sheet(RIDE),
        "uno",
        &[
            ("corretto-exit.c", rides(&usual, words, "Premi 0 per uscire: ", "0")),
            ("corretto-guarded.py", guarded.into()),
            ("corretto-unprinted.gioco", in_gioco),
            ("formato-words.c", rides(&usual, ["Puoi salire", "Non puoi salire"], "Ancora? ", "n")),
            ("sbagliato-split.py", "h, a = map(int, input('Altezza ed età: ').split())\nprint('ammesso' if a >= 10 and h >= 130 else 'non ammesso')\n".into()),
            ("sbagliato-order.c", rides(&reversed, words, "Ancora? ", "n")),
            ("sbagliato-together.c", rides(together, words, "Ancora? ", "n")),
        ],
    );
    assert_eq!(points(&results["formato-words"]), (None, Some(10.0)));
    assert_eq!(points(&results["sbagliato-order"]), (None, Some(7.0)));
    assert_eq!(points(&results["sbagliato-together"]).0, None);
    assert_eq!(points(&results["sbagliato-split"]), (None, None));
}

#[test]
fn a_reply_without_a_question_of_its_own_gives_no_mark() {
    if !has_tools() {
        return;
    }
    let odd = sheet(
        "punti 10\nconfronto \"valori\"\ncaso \"3 4 5 7\"\ncaso \"2 9 11\"\ncaso \"3 15 21 8\"\n\
         soluzione\nper x in leggi_interi(leggi_intero()) fai se x mod 2 == 1 allora stampa(x) fine fine\nfine",
    );
    let looping = |question: &str, goes_on: &str| {
        c_main(&format!(
            "int n, x = 1; scanf(\"%d\", &n); for (int i = 0; {goes_on}; i++) {{ printf(\"{question}\"); \
             scanf(\"%d\", &x); if (x % 2) printf(\"%d è dispari\\n\", x); }}"
        ))
    };
    let results = expect(
        &odd,
        "uno",
        &[
            ("corretto-right.c", looping("Un altro numero: ", "i < n")),
            ("sbagliato-long.c", looping("Un altro numero: ", "i <= n")),
            ("formato-silent.c", looping("", "i <= n")),
            ("troppo_output-sentinel.c", looping("Un altro numero: ", "x != 0")),
        ],
    );
    for student in ["sbagliato-long", "troppo_output-sentinel"] {
        assert_eq!(points(&results[student]), (None, None), "{student}");
        assert_says(&results[student]["da_vedere"], "riceve anche `0`");
    }
}

#[test]
fn a_reply_is_taken_from_the_code_and_counts_only_after_a_question() {
    if !has_tools() {
        return;
    }
    let asking = |offer: &str, reading: &str, goes_on: &str| {
        c_main(&format!(
            "int m; char r = 's'; do {{ printf(\"Minuti\\nRisposta: \"); scanf(\"%d\", &m); \
             printf(\"Costo: %.2f\\n{offer}\", m <= 30 ? 0 : m * 0.04); {reading} }} while ({goes_on});"
        ))
    };
    let (once, checked) = (r#"scanf(" %c", &r);"#, r#"do scanf(" %c", &r); while (r != 'S' && r != 'N');"#);
    let results = expect(
        &sheet(&format!("tempo 0.3\n{PARKING}")),
        "uno",
        &[
            ("corretto-checked.c", asking("Ancora (S/N)? ", checked, "r == 'S'")),
            ("corretto-code.c", asking("Vuoi continuare S/N ", once, "r != 78")),
            ("corretto-digit.c", asking("Premi 1 per continuare, 0 per uscire", once, "r != '0'")),
            ("corretto-quit.c", asking("Premi q per uscire: ", once, "r != 'q'")),
            ("troppo_output-generic.c", asking("Ancora?\\nRisposta: ", once, "r != 'n'")),
            ("troppo_output-unasked.c", asking("Grazie\\n", once, "r != '0'")),
        ],
    );
    assert_eq!(points(&results["troppo_output-generic"]), (None, None));
    assert_eq!(points(&results["troppo_output-unasked"]), (None, None));
}

#[test]
fn a_dash_before_every_answer_is_left_to_the_teacher() {
    let change = sheet(
        "punti 10\nconfronto \"valori\"\ncasi 10 restituisci \"{casuale(1, 40)} {casuale(50, 99)}\" fine\n\
         soluzione\nsia prezzo, pagato = leggi_interi(2)\nstampa(pagato - prezzo)\nfine",
    );
    let reversed = "sia prezzo, pagato = leggi_interi(2)\nstampa(\"Il resto è{prezzo - pagato}\")";
    let results = expect(&change, "uno", &[("formato-reversed.gioco", reversed)]);
    assert_eq!(points(&results["formato-reversed"]), (None, None));
    assert_says(&results["formato-reversed"]["da_vedere"], "segno meno");
}

#[test]
fn a_repair_whose_worth_is_unknown_leaves_the_mark_open() {
    if !has_tools() {
        return;
    }
    let slipped = c_main(
        "int a, h\nscanf(\"%d %d\", &a, &h);\nputs(a >= 10 && h >= 130 ? \"Non puoi salire\" : \"Puoi salire\");",
    );
    let results = expect(&sheet(RIDE), "uno", &[("non_compila-slip.c", slipped)]);
    assert_eq!(points(&results["non_compila-slip"]), (None, None));
}

#[test]
fn an_overflow_in_an_endless_loop_names_the_loop() {
    if !has_tools() {
        return;
    }
    let digits = sheet("tempo 0.3\ncaso \"7\"\nsoluzione stampa(leggi_intero()) fine");
    let endless =
        c_main("int n, s = 0; scanf(\"%d\", &n); while (n > 0) s += n * 1000; printf(\"%d\\n\", s);");
    let results = expect(&digits, "uno", &[("errore-endless.c", endless)]);
    assert_says(&results["errore-endless"]["spiegazione"], "ogni ciclo possa finire");
}
