//! Marks as schools give them, and the student's page.

use super::*;

fn school_sheet() -> String {
    two_exercises().replace("su: 10", "su: 10, minimo: 3, arrotonda: 0.5")
}

#[test]
fn the_floor_is_for_whoever_sat_the_test_and_an_absence_is_no_mark() {
    let folder = folder_with(&[
        ("compito.gioco", &*school_sheet()),
        ("classe.txt", "Codice\nada\nbea\nciro\ndino\neva\n"),
        ("c/ada/doppio.gioco", WRONG),
        ("c/bea/doppio.gioco", DOUBLE),
    ]);
    let folder = folder.path();
    hand_out(folder);
    decide(folder, "bea;triplo;0,28;\nciro;doppio;0;Foglio bianco\ndino;triplo;assente;");
    let json = json_in(folder, &["c", "--varianti", "f", "--cartella", "v"]);
    let expected = [
        "ada;;0;0;0;3;10;",
        "bea;;5;0,28;5,28;5,5;10;",
        "ciro;;0;0;0;3;10;",
        "dino;;;;;assente;10;",
        "eva;;0;0;0;0;10;senza consegna",
    ];
    assert_eq!(marks(folder), expected);
    assert_eq!(json["voti"][3], json!({"studente": "dino", "totale": null, "su": 10, "assente": true}));
    assert_has(&read(folder, "v/rapporto.html"), "Hanno consegnato 3 su 5");
    assert_has(&read(folder, "v/studenti/ada.html"), "Punti: 0 su 10. Il voto minimo è 3.");
}

#[test]
fn a_criterion_is_a_line_that_the_teacher_marks() {
    let script = two_exercises()
        .replace("esercizio triplo \"Il triplo\"", "esercizio triplo \"Il triplo\"\ncriterio \"Nomi\"")
        + "criterio \"Leggibilità\", punti: 1.5\nsia criterio = 1\ncriterio += 1\n";
    let folder = folder_with(&[
        ("compito.gioco", &*script),
        ("c/ada/doppio.gioco", DOUBLE),
        ("c/bea/triplo.gioco", TRIPLE),
    ]);
    let folder = folder.path();
    grade_into(folder, &["c"]).success();
    assert_has(&read(folder, "v/voti.csv"), "\"triplo\";\"triplo: Nomi\";\"Leggibilità\";\"punti\"");
    assert_eq!(marks(folder)[0], "ada;;5;0;0;;5;;10;Leggibilità (manuale)");
    decide(folder, "ada;leggibilita;1;\nbea;Triplo: nomi;1;\nbea;Leggibilità;1,5;");
    grade_into(folder, &["c"]).success();
    assert_eq!(marks(folder), ["ada;;5;0;0;1;6;4,8;10;", "bea;;0;5;1;1,5;7,5;6;10;"]);

    gioco_in(folder, &["varianti", "compito.gioco", "--quante", "1", "--cartella", "f"], "").success();
    for words in ["valuta anche: Leggibilità (1,5 punti).", "valuta anche: Nomi (1 punto).", "/ 12,5"] {
        assert_has(&read(folder, "f/fogli.html"), words);
    }
}

#[test]
fn a_wrong_heading_or_criterion_is_explained() {
    for (opening, words) in [
        ("compito \"V\", minimo: 3", "manca `su:`"),
        ("compito \"V\", su: 10, minimo: 10", "minore di `su:`"),
        ("compito \"V\", su: 10, arrotonda: 0", "il passo"),
        ("criterio \"Stile\", punti: -1", "maggiore di 0"),
        ("criterio \"Stile\", peso: 1", "una sola opzione"),
        ("criterio \"Stile\"\ncriterio \"stile\"", "c'è già un criterio"),
        ("criterio \"Doppio\"", "come un esercizio"),
    ] {
        let folder = folder_with(&[("es.gioco", format!("{opening}\n{}", multiple("doppio", 2)))]);
        let run = gioco_in(folder.path(), &["prova", "es.gioco"], "");
        assert!(run.status == 1 && run.stderr.contains(words), "{opening}\n{}", run.transcript());
    }
}

#[test]
fn a_students_page_shows_their_code_and_follows_the_teacher() {
    let crashing = "sia n = leggi_intero() # <b>\nstampa(n / 0)";
    let folder = folder_with(&[
        ("compito.gioco", &*one_exercise()),
        ("c/ada.gioco", crashing),
        ("c/bea.gioco", crashing),
        ("c/ciro.gioco", DOUBLE),
    ]);
    decide(folder.path(), "ada;doppio;5;Va bene così\nbea;doppio;1;\nciro;doppio;2;Copiato");
    grade_into(folder.path(), &["c"]).success();
    let [ada, bea, ciro] =
        ["ada", "bea", "ciro"].map(|id| read(folder.path(), &format!("v/studenti/{id}.html")));
    for words in ["Esito: corretto.", "Va bene così", "<span class=\"keyword\">sia</span>", "# &#60;b&#62;"]
    {
        assert_has(&ada, words);
    }
    assert!(!ada.contains("si ferma") && !ada.contains("line marked"), "{ada}");
    assert!(
        bea.contains("valutato dal docente")
            && bea.contains("si ferma")
            && bea.contains("line marked\">stampa"),
        "{bea}"
    );
    assert!(
        ciro.contains("Copiato") && !ciro.contains("corretto") && !ciro.contains("Casi superati"),
        "{ciro}"
    );
}

#[test]
fn a_students_page_has_the_sum_behind_the_points_until_the_teacher_changes_them() {
    let script = sheet(&format!("punti 10\ncaso \"1\"\ncaso \"2\"\ncaso \"3\"\nsoluzione {DOUBLE} fine"));
    let slipping = "stampa(minimo(2 * leggi_intero(), 4))";
    let folder =
        folder_with(&[("compito.gioco", &*script), ("c/ada.gioco", slipping), ("c/bea.gioco", slipping)]);
    decide(folder.path(), "bea;uno;6;");
    grade_into(folder.path(), &["c"]).success();
    let [ada, bea] = ["ada", "bea"].map(|id| read(folder.path(), &format!("v/studenti/{id}.html")));
    assert_has(&ada, "Il conto dei punti: 10 × 70% × 1/2 = 3,5.");
    assert!(!bea.contains("Il conto"), "{bea}");
}
