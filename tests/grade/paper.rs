//! What is printed: questions on paper, pictures, formulas, and a pupil's own sheet.

use super::*;

const SVG: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\"><script>alert(1)</script></svg>";

fn published(files: &[(&str, &str)], class: &[&str]) -> (tempfile::TempDir, Run) {
    let folder = folder_with(files);
    let run =
        gioco_in(folder.path(), &[&["varianti", "compito.gioco", "--cartella", "f"], class].concat(), "");
    (folder, run)
}

#[test]
fn the_key_is_what_the_code_prints_in_any_language_and_only_the_teacher_has_it() {
    if !has_tools() {
        return;
    }
    let fragments = [
        ("c", "if ({n}) { printf(\"r%d\", {n} * 1001); }"),
        ("c++", "cout << 'r' << {n} * 1001;"),
        ("python", "print(f'r{ {n} * 1001 }')"),
        ("gioco", "scrivi(\"r\", {n} * 1001)"),
    ];
    for (language, code) in fragments {
        let script = sheet(&format!(
            "varia n = 7\ncodice r\"\"\"\n{code}\n\"\"\", linguaggio: \"{language}\", risposta: \"uscita\"\nspazio 3"
        ));
        let (folder, run) = published(&[("compito.gioco", &script)], &["--quante", "1"]);
        assert_has(&run.stderr, "si risponde su carta");
        let page = read(folder.path(), "f/fogli.html");
        assert!(page.contains("7 * 1001") && !page.contains("r7007"), "{language}");
        assert_eq!(page.matches("class=\"ruled\"").count(), 3);
        assert_has(&read(folder.path(), "f/soluzioni.html"), "r7007");
        assert_has(read(folder.path(), "f/moodle.xml").split("<graderinfo").nth(1).unwrap(), "r7007");
    }
}

#[test]
fn the_banks_questions_with_their_keys() {
    if !has_tools() {
        return;
    }
    insta::assert_snapshot!(gioco(&["scripts/compiti/banca/carta.gioco", "--seme", "1"], "").success());
}

#[test]
fn a_cases_own_folder_does_not_hide_a_picture() {
    let sheet = "esercizio uno \"Uno\"\ntesto \"![a](a.svg)\"\nesempio Avvio(file: {\"a.txt\": \"1\"})\n\
                 soluzione stampa(leggi_file(\"a.txt\")) fine\nfine";
    let folder = folder_with(&[("compito.gioco", sheet), ("a.svg", SVG)]);
    let run = gioco_in(folder.path(), &["varianti", "compito.gioco", "--quante", "1", "--cartella", "f"], "");
    assert!(read(folder.path(), "f/fogli.html").contains("<img src=\"data:image/svg"), "{}", run.stderr);
}

#[test]
fn a_picture_is_embedded_only_from_the_scripts_folder() {
    let statement = "![a](figure/a.svg) ![fuori](../b.svg) ![testo](c.png) ![manca](d.png) ![rete](https://example.org/e.png) $x^2$ costa $5 o $6";
    let folder = folder_with(&[
        ("s/compito.gioco", &*format!("esercizio uno \"Uno\"\ntesto \"{statement}\"\nfine")),
        ("s/figure/a.svg", SVG),
        ("b.svg", SVG),
        ("s/c.png", "non è un'immagine"),
    ]);
    let run =
        gioco_in(folder.path(), &["varianti", "s/compito.gioco", "--quante", "1", "--cartella", "f"], "");
    assert_eq!((run.status, run.stderr.matches("non sarà sul foglio").count()), (0, 4), "{}", run.stderr);
    for file in ["f/fogli.html", "f/moodle.xml"] {
        let page = read(folder.path(), file);
        assert_eq!(
            (page.matches("<img src=\"data:image/svg+xml;base64,").count(), page.matches("<img").count()),
            (1, 1)
        );
        assert!(
            page.contains("fuori testo manca rete <math")
                && page.contains("costa $5 o $6")
                && !page.contains("<script")
        );
    }
}

fn adapted_script() -> String {
    let heading = "compito \"Verifica\", su: 10, durata: 60, data: \"3 maggio\", istruzioni: \"Niente **appunti**.\"\n\
                   adatta \"DSA\", corpo: 14, salta: [\"doppio\"], tempo_in_più: 30\ncriterio \"Ordine\", punti: 5\n";
    [heading, &multiple("doppio", 2), &multiple("triplo", 3), &multiple("quadruplo", 4)].concat()
}

#[test]
fn an_adapted_sheet_tells_nothing_and_its_mark_is_out_of_what_it_has() {
    let class = "Nome;Adattamento\nAda;dsa\nBea;no\n";
    let (folder, run) = published(
        &[("compito.gioco", &adapted_script()), ("classe.csv", class)],
        &["--studenti", "classe.csv"],
    );
    let (root, said) = (folder.path(), run.success());
    let (own, usual) = (read(root, "f/studenti/Ada.html"), read(root, "f/studenti/Bea.html"));
    for words in [
        "font-size: 14pt",
        "3 maggio · Durata: 78 minuti",
        "<strong>appunti</strong>",
        "Esercizio 1. Il triplo",
        "/ 15<",
    ] {
        assert_has(&own, words);
    }
    assert!(
        !own.contains("doppio") && usual.contains("Durata: 60 minuti") && !usual.contains("font-size: 14pt")
    );
    assert_has(&read(root, "f/soluzioni.html"), "Adattamento DSA: 30% di tempo in più");

    // Each numbers their files as their own sheet does.
    for (file, code) in [("Ada/es1", TRIPLE), ("Ada/es2", WRONG), ("Bea/es1", DOUBLE), ("Bea/es2", TRIPLE)] {
        write(root, &format!("c/{file}.gioco"), code);
    }
    decide(root, "Ada;Ordine;5;\nBea;Ordine;5;");
    assert_refused(&grade_into(root, &["c"]), "non tutti hanno gli stessi esercizi");
    let graded = grade_into(root, &["c", "--varianti", "f"]).success();
    assert_eq!(marks(root), ["Ada;Ada;;5;0;5;10;6,67;10;", "Bea;Bea;5;5;0;5;15;7,5;10;"]);
    let seen_by_pupils =
        ["f/fogli.html", "f/studenti/Ada.html", "f/moodle.xml", "v/studenti/Ada.html", "v/studenti/Bea.html"];
    for shown in seen_by_pupils.map(|file| read(root, file)).into_iter().chain([said, graded]) {
        let shown = shown.to_lowercase();
        assert!(["dsa", "adatt", "in più"].iter().all(|word| !shown.contains(word)), "{shown}");
    }
}

#[test]
fn an_adapted_sheet_keeps_its_criteria_when_its_pupil_is_graded_alone() {
    let (folder, _) = published(
        &[
            ("compito.gioco", &adapted_script()),
            ("classe.csv", "Nome;Adattamento\nAda;dsa\nBea;no\n"),
            ("c/Ada/es1.gioco", TRIPLE),
            ("c/Ada/es2.gioco", WRONG),
            ("c/Bea/es1.gioco", DOUBLE),
        ],
        &["--studenti", "classe.csv"],
    );
    decide(folder.path(), "Ada;Ordine;5;");
    let json = json_in(folder.path(), &["c", "--varianti", "f", "--cartella", "v", "--studente", "Ada"]);
    assert_eq!(json["voti"][0]["totale"], 6.67);
}

#[test]
fn a_code_that_the_sheet_does_not_know_is_never_passed_over() {
    let with = |script: &str| {
        published(
            &[("compito.gioco", script), ("classe.csv", "Nome;Adattamento\nAda;B\n")],
            &["--studenti", "classe.csv"],
        )
        .1
    };
    assert_refused(
        &with(&adapted_script()),
        "alla riga 2 dell'elenco c'è un adattamento che il compito non ha",
    );
    assert_has(&with(&one_exercise()).stderr, "non ha nessun `adatta`");
    assert_has(
        &with(&adapted_script().replace("[\"doppio\"]", "[\"dopio\"]")).stderr,
        "forse intendevi `doppio`",
    );
}

#[test]
fn the_second_registers_skipped_exercises_and_parameters_still_apply() {
    let script = "parametro N = 2\nesercizio uno \"U\"\ntesto \"…\"\nfine\n\
                  esercizio due \"D\"\ntesto \"…\"\ncaso \"1\"\ncaso \"2\"\nsoluzione stampa(N * leggi_intero()) fine\nfine";
    let folder = folder_with(&[
        ("compito.gioco", script),
        ("c/Esempio/es1.gioco", TRIPLE),
        ("f/registro.json", include_str!("../stored/v2.registro.json")),
    ]);
    assert_eq!(outcomes(&json_in(folder.path(), &["c", "--varianti", "f"])), ["Esempio due corretto"]);
}

#[test]
fn code_from_the_starter_makes_no_two_programs_alike() {
    let given: String = (0..12)
        .map(|n| {
            format!(
                "funzione f{n}(v, w)\n    restituisci somma(v) {} lunghezza(w){} - v[w[0]]\nfine\n",
                ["+", "*", "div"][n % 3],
                " + abs(v[0])".repeat(n)
            )
        })
        .collect();
    let pairs = |starter: &str| {
        let script = sheet(&format!("{starter}\ncaso \"1\"\ncaso \"2\"\nsoluzione {DOUBLE} fine"));
        let folder = folder_with(&[
            ("compito.gioco", script),
            ("c/a.gioco", given.clone() + DOUBLE),
            ("c/b.gioco", given.clone() + TRIPLE),
        ]);
        json_in(folder.path(), &["c"])["somiglianze"].as_array().unwrap().len()
    };
    assert_eq!((pairs(""), pairs(&format!("modello r\"\"\"\n{given}\"\"\""))), (1, 0));
}

#[test]
fn a_fragments_own_variable_stays_in_its_strings() {
    let script = sheet(
        "varia n = 4\ncodice r\"\"\"\nsia n = {n} * 2\nstampa(\"n vale {n}\")\n\"\"\", risposta: \"uscita\"",
    );
    let shown = gioco_in(folder_with(&[("c.gioco", script)]).path(), &["c.gioco"], "").success();
    assert!(shown.contains("sia n = 4 * 2") && shown.ends_with("n vale 8\n"), "{shown}");
}

#[test]
fn a_file_that_names_no_exercise_is_for_the_only_one_that_is_not_on_paper() {
    let program = sheet(&format!("caso \"1\"\ncaso \"2\"\nsoluzione {DOUBLE} fine"));
    let outcome = |clause: &str| {
        let script = format!("{program}\nesercizio teoria \"Teoria\"\ntesto \"Spiega.\"\n{clause}\nfine\n");
        let folder =
            folder_with(&[("compito.gioco", &*script), ("c/ada.gioco", DOUBLE), ("c/bea.gioco", DOUBLE)]);
        json_in(folder.path(), &["c"])["risultati"][0]["esito"].clone()
    };
    assert_eq!(["spazio 3", "risposta 4", ""].map(outcome), ["corretto", "corretto", "mancante"]);
}

#[test]
fn a_question_on_paper_does_not_change_whose_a_file_is() {
    let program = sheet(&format!("caso \"1\"\ncaso \"2\"\nsoluzione {DOUBLE} fine"));
    let script = format!("{program}\nesercizio teoria \"Teoria\"\ntesto \"Spiega.\"\nspazio 3\nfine\n");
    let students = |files: &[&str]| {
        let files = files.iter().map(|&name| (name, DOUBLE)).chain([("compito.gioco", &*script)]);
        let graded = json_in(folder_with(&files.collect::<Vec<_>>()).path(), &["rossi"]);
        let results = graded["risultati"].as_array().unwrap().iter();
        let mut students: Vec<String> =
            results.map(|result| result["studente"].as_str().unwrap().into()).collect();
        students.dedup();
        students
    };
    assert_eq!(students(&["rossi/ada.gioco", "rossi/bea.gioco", "rossi/es1.gioco"]), ["ada", "bea"]);
    assert_eq!(students(&["rossi/es1.gioco", "rossi/prova.gioco"]), ["rossi"]);
}
