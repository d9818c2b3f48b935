//! What only the whole class shows: a doubtful solution, similar programs, and another student's variant.

use super::*;

const LONG: &str = "sia numero = leggi_intero()
sia cifre = []
sia resto = numero
mentre resto > 0
    aggiungi(cifre, resto mod 10)
    resto = resto div 10
fine
sia riporto = 0
sia risultato = 0
sia peso = 1
per ogni cifra in cifre
    sia parziale = cifra + cifra + riporto
    se parziale >= 10
        riporto = 1
        parziale = parziale - 10
    altrimenti
        riporto = 0
    fine
    risultato = risultato + parziale * peso
    peso = peso * 10
fine
se riporto > 0 e numero != 0 allora risultato += peso * riporto fine
stampa(risultato)
";

fn class_of(script: &str, programs: &[&str]) -> tempfile::TempDir {
    let folder = folder_with(&[("compito.gioco", script)]);
    for (number, program) in (1..).zip(programs) {
        write(folder.path(), &format!("c/{number}.gioco"), program);
    }
    folder
}

#[test]
fn renaming_and_reformatting_hide_no_copy_and_short_programs_raise_no_alarm() {
    let disguised = LONG
        .replace("riporto", "r")
        .replace("cifre", "elenco")
        .replace("parziale", "x")
        .replace("    ", "\t")
        .replace("fine\n", "fine # chiudo\n\n");
    let folder = class_of(&one_exercise(), &[LONG, DOUBLE, DOUBLE, &disguised, DOUBLE]);
    let json = json_in(folder.path(), &["c", "--cartella", "v"]);
    assert_eq!(
        json["somiglianze"],
        json!([{"esercizio": "doppio", "studenti": ["1", "4"], "percentuale": 100}])
    );
    assert!(marks(folder.path()).iter().all(|row| row.ends_with(";5;5;10;10;")));
    let report = read(folder.path(), "v/rapporto.html");
    assert!(
        report.contains("doppio: 1 e 4 (100%)") && report.contains("riporto") && report.contains("elenco"),
        "{report}"
    );
}

#[test]
fn a_copy_that_many_have_is_still_found_but_what_everybody_starts_from_is_not() {
    let pairs = |programs: &[&str]| {
        json_in(class_of(&one_exercise(), programs).path(), &["c"])["somiglianze"].as_array().unwrap().len()
    };
    assert_eq!(pairs(&[LONG; 6]), 15);
    let endings = [
        "sia a = [1, 2]",
        "se vero allora peso = 0 fine",
        "per i da 1 a 2 fai peso += i fine",
        "sia d = {1: 2}",
        "peso = -(peso ^ 2)",
    ];
    let programs = endings.map(|ending| format!("{LONG}{ending}\n{}", ending.replace("sia ", "")));
    assert_eq!(pairs(&programs.each_ref().map(String::as_str)), 0);
}

#[test]
fn many_equal_answers_cast_doubt_on_the_solution() {
    let mistaken = one_exercise().replace("2 * leggi_intero()", "2 * leggi_intero() mod 100");
    let folder = class_of(&mistaken, &[DOUBLE, DOUBLE, DOUBLE, WRONG]);
    assert_eq!(
        json_in(folder.path(), &["c"])["soluzioni_sospette"],
        json!([{"esercizio": "doppio", "ingresso": "50", "atteso": "0", "ottenuto": "100", "studenti": ["1", "2", "3"]}])
    );
    assert_has(
        &grade_into(folder.path(), &["c"]).success(),
        "La soluzione di `doppio` potrebbe essere sbagliata",
    );

    let foreseen = one_exercise()
        .replace("soluzione", "errore_tipico \"Triplo.\" stampa(3 * leggi_intero()) fine\nsoluzione");
    for (script, programs) in
        [(one_exercise(), &[WRONG, WRONG, WRONG, DOUBLE, DOUBLE, DOUBLE][..]), (foreseen, &[TRIPLE; 4])]
    {
        assert_eq!(json_in(class_of(&script, programs).path(), &["c"])["soluzioni_sospette"], json!([]));
    }
}

#[test]
fn a_slip_that_answers_as_the_next_variant_does_is_no_copy() {
    let script = sheet(
        "varia k = casuale(10, 11)\ncasi per n da 8 a 13 restituisci \"{n}\" fine\n\
         soluzione stampa(se leggi_intero() > k allora 1 altrimenti 0) fine",
    );
    let folder = class_of(&script, &[]);
    let folder = folder.path();
    gioco_in(folder, &["varianti", "compito.gioco", "--quante", "8", "--cartella", "f"], "").success();
    let register: Value = serde_json::from_str(&read(folder, "f/registro.json")).unwrap();
    let students = register["studenti"].as_array().unwrap();
    let student = students.iter().position(|student| student["varianti"]["uno"]["k"] == "11").unwrap() + 1;
    let pointed_out = |condition: &str| {
        let program = format!("stampa(se leggi_intero() {condition} allora 1 altrimenti 0)");
        write(folder, &format!("c/{student}.gioco"), program);
        json_in(folder, &["c", "--varianti", "f"])["altre_varianti"].as_array().unwrap().len()
    };
    assert_eq!([">= 11", "> 10"].map(pointed_out), [0, 1]);
}

#[test]
fn a_program_for_another_students_variant_is_pointed_out() {
    let script = one_exercise().replace("punti 5", "varia k = casuale(2, 999)").replace("2 *", "k *");
    let folder = class_of(&script, &[]);
    let folder = folder.path();
    gioco_in(folder, &["varianti", "compito.gioco", "--quante", "3", "--cartella", "f"], "").success();
    let register: Value = serde_json::from_str(&read(folder, "f/registro.json")).unwrap();
    let factor = register["studenti"][2]["varianti"]["doppio"]["k"].as_str().unwrap();
    for (student, program) in
        [(1, DOUBLE.replace('2', factor)), (2, WRONG.into()), (3, DOUBLE.replace('2', factor))]
    {
        write(folder, &format!("c/{student}.gioco"), program);
    }
    let json = json_in(folder, &["c", "--varianti", "f"]);
    let variant = format!("k = {factor}");
    assert_eq!(
        json["altre_varianti"],
        json!([{"esercizio": "doppio", "studente": "1", "variante": variant, "di": ["3"]}])
    );
    assert_eq!(outcomes(&json), ["1 doppio sbagliato", "2 doppio sbagliato", "3 doppio corretto"]);
}

#[test]
fn a_solution_is_doubted_even_if_everybody_has_another_variant() {
    let script = "esercizio sopra \"Sopra\"\n varia k = casuale(10, 99999)\n testo \"{k}\"\n caso \"1\"\n caso \"{k}\"\n \
                  caso \"{k + 1}\"\n soluzione stampa(se leggi_intero() >= k allora 1 altrimenti 0) fine\nfine\n";
    let folder = class_of(script, &[]);
    let drawn =
        gioco_in(folder.path(), &["varianti", "compito.gioco", "--quante", "3", "--cartella", "fogli"], "");
    assert_eq!(drawn.status, 0, "{}", drawn.transcript());
    let register: Value = serde_json::from_str(&read(folder.path(), "fogli/registro.json")).unwrap();
    let students = register["studenti"].as_array().unwrap().iter();
    let values: Vec<&str> =
        students.map(|student| student["varianti"]["sopra"]["k"].as_str().unwrap()).collect();
    let said = |sign: &str| {
        for (number, k) in (1..).zip(&values) {
            write(
                folder.path(),
                &format!("c/{number}.gioco"),
                format!("stampa(se leggi_intero() {sign} {k} allora 1 altrimenti 0)"),
            );
        }
        gioco_in(folder.path(), &["correggi", "compito.gioco", "c", "--varianti", "fogli"], "").stdout
    };
    assert_has(&said(">"), "Controlla la soluzione di `sopra`: 3 studenti sbagliano solo una parte dei casi");
    assert!(!said(">=").contains("Controlla la soluzione"));
}
