//! `gioco impara`, with a line of the input for each key.

use super::*;

const GREETING: &str = "stampa(\"Ciao, mondo!\")";

fn learn(folder: &Path, arguments: &[&str], keys: &str) -> String {
    gioco_in(folder, &[&["impara"], arguments].concat(), keys).success()
}

#[test]
fn a_first_sitting() {
    let folder = tempfile::tempdir().unwrap();
    let first = learn(folder.path(), &[], "\ns\ne\n");
    write(folder.path(), "lezioni/01_ciao.gioco", "stampa(\"ciao mondo\")");
    let second = learn(folder.path(), &[], "s\n");
    write(folder.path(), "lezioni/01_ciao.gioco", GREETING);
    insta::assert_snapshot!([first, second, learn(folder.path(), &[], "\nl\n")].join("\n====\n"));
}

#[test]
fn no_file_of_the_student_is_ever_replaced_and_lost_progress_is_found_again() {
    let folder = folder_with(&[("mie/07_ciao.gioco", GREETING), ("mie/02_partenza.gioco", "# a metà")]);
    let said = learn(folder.path(), &["mie"], "t\ni\nt\np\np\n");
    assert_has(&said, "superate: 1 su");
    assert_eq!(read(folder.path(), "mie/07_ciao.gioco"), GREETING);
    assert_eq!(read(folder.path(), "mie/02_partenza.gioco"), "# a metà");
    assert!(!folder.path().join("mie/01_ciao.gioco").exists());
    assert_has(&learn(&folder.path().join("mie"), &[], ""), "Lezione 3");
}

#[test]
fn damaged_or_newer_progress_is_refused_and_kept() {
    for (progress, reason) in [("{\"versione\": 1", "è rovinato"), ("{\"versione\": 2}", "aggiorna gioco")] {
        let folder = folder_with(&[("lezioni/progressi.json", progress)]);
        let run = gioco_in(folder.path(), &["impara"], "");
        assert_has(&run.stderr, reason);
        assert_eq!((run.status, &*read(folder.path(), "lezioni/progressi.json")), (2, progress));
    }
}

#[test]
fn a_teachers_course_is_remembered_and_a_program_that_never_ends_is_told_so() {
    let lesson = sheet(
        "suggerimento \"Conta.\"\nmodello \"ripeti\\nfine\"\nesempio \"1\"\nsoluzione\nstampa(2)\nfine",
    );
    let folder =
        folder_with(&[("corso/a.gioco", &*lesson), ("corso/codice/altro.gioco", "non è un capitolo")]);
    assert_has(&learn(folder.path(), &["--corso", "corso"], ""), "superate: 0 su 1");
    write(folder.path(), "lezioni/01_uno.gioco", "mentre vero\nfine");
    assert_has(&learn(folder.path(), &[], ""), "Non ancora");
    write(folder.path(), "lezioni/01_uno.gioco", "stampa(2)");
    assert_has(&learn(folder.path(), &[], ""), "Hai finito il corso");
}

#[test]
fn a_lesson_of_another_course_is_not_passed_by_its_name() {
    let other = "esercizio ciao \"Altro\"\ntesto \"…\"\ncaso \"\"\nsoluzione\nstampa(1)\nfine\nfine";
    let folder = folder_with(&[("altro.gioco", other), ("lezioni/01_ciao.gioco", GREETING)]);
    assert_has(&learn(folder.path(), &[], ""), "superate: 1 su");
    assert_has(&learn(folder.path(), &["--corso", "altro.gioco"], ""), "superate: 0 su 1");
}
