//! Whose row of Moodle's worksheet gets which mark.

use super::*;

const HEADER: &str = "Identificativo,Nome,Gruppo,Valutazione,\"Valutazione massima\"\n";

/// Each row is a number, a name and a group. Gives the run, and each row's mark.
fn filled(script: &str, rows: &[&str], files: &[(&str, &str)], arguments: &[&str]) -> (Run, Vec<String>) {
    let worksheet: String = rows.iter().map(|row| format!("Partecipante{row},,30.00\n")).collect();
    let folder = folder_with(
        &[&[("compito.gioco", script), ("f.csv", &(HEADER.to_owned() + &worksheet))], files].concat(),
    );
    let run = gioco_in(
        folder.path(),
        &[&["correggi", "compito.gioco", "--foglio-moodle", "f.csv"], arguments].concat(),
        "",
    );
    let written = read(folder.path(), "f.csv");
    (run, written.lines().skip(1).map(|row| row.split(',').nth(3).unwrap().into()).collect())
}

#[test]
fn a_teams_mark_goes_to_its_members_and_not_to_whoever_has_its_number() {
    let rows = [
        "1,Ada Uno,Gruppo B",
        "2,Bea Due,Gruppo A",
        "3,Ciro Tre,Gruppo A",
        "4,Dino Quattro,Default group",
        "5,Eva,Gruppo C",
    ];
    let files = [
        ("c/Gruppo A_1_assignsubmission_file/doppio.gioco", DOUBLE),
        ("c/Gruppo B_5_assignsubmission_file_doppio.gioco", WRONG),
        ("c/Gruppo di default_assignsubmission_file/doppio.gioco", DOUBLE),
    ];
    let (run, marks) = filled(&one_exercise(), &rows, &files, &["c"]);
    assert_eq!(marks, ["0.00", "30.00", "30.00", "30.00", ""]);
    assert_has(&run.stderr, "non è in nessun gruppo");
    assert_has(&run.stdout, "«Consenti la modifica di record…»");
}

#[test]
fn a_number_is_not_enough_if_the_names_differ() {
    let files = [
        ("c/Ada Uno_1_assignsubmission_file/doppio.gioco", DOUBLE),
        ("c/Niccolò DEsempio_2_assignsubmission_file/doppio.gioco", DOUBLE),
        ("c/Partecipante_3_assignsubmission_file/doppio.gioco", DOUBLE),
        ("c/Gruppo A_4_assignsubmission_file/doppio.gioco", DOUBLE),
    ];
    let (run, marks) =
        filled(&one_exercise(), &["1,Bea Due,", "2,Niccolò D'Esempio,", "3,,", "4,,"], &files, &["c"]);
    assert_eq!(marks, ["", "30.00", "30.00", ""]);
    assert_has(&run.stderr, "`Ada Uno` e `Gruppo A`\n  aiuto: la riga con lo stesso numero ha un altro nome");
}

#[test]
fn one_file_of_a_longer_test_is_no_mark() {
    let arguments = ["doppio.gioco", "--studente", "Ada Uno"];
    let (run, marks) = filled(&two_exercises(), &["1,Ada Uno,"], &[("doppio.gioco", DOUBLE)], &arguments);
    assert_eq!(marks, [""]);
    assert_has(&run.stderr, "solo una parte del compito");
}

#[test]
fn the_floor_and_the_rounding_reach_the_worksheet() {
    let script = one_exercise().replace("su: 10", "su: 10, minimo: 3");
    assert_eq!(filled(&script, &["1,ada,"], &[("c/ada.gioco", WRONG)], &["c"]).1, ["9.00"]);
}

#[test]
fn a_scale_of_words_is_refused_with_the_reason() {
    let worksheet = "Identificativo,Nome,Valutazione,Scala\nPartecipante1,ada,,\"Insufficiente\nBuono\"\n";
    let folder =
        folder_with(&[("compito.gioco", &*one_exercise()), ("c/ada.gioco", DOUBLE), ("f.csv", worksheet)]);
    assert_refused(
        &grade_into(folder.path(), &["c", "--foglio-moodle", "f.csv"]),
        "scala di giudizi (Insufficiente Buono)",
    );
}

#[test]
fn a_mark_that_is_reopened_is_taken_back_and_the_teachers_own_stays() {
    let rows = |ada: &str, bea: &str| {
        format!("{HEADER}Partecipante1,ada,,{ada},10.00\nPartecipante2,bea,,{bea},10.00\n")
    };
    let files = [
        ("compito.gioco", &*one_exercise()),
        ("c/ada.gioco", DOUBLE),
        ("c/bea.gioco", WORDY),
        ("f.csv", &rows("", "7.50")),
    ];
    let folder = folder_with(&files);
    let fill = || {
        assert_eq!(grade_into(folder.path(), &["c", "--foglio-moodle", "f.csv"]).status, 0);
        read(folder.path(), "f.csv")
    };
    assert_eq!(fill(), rows("10.00", "7.50"));
    write(folder.path(), "c/ada.gioco", WORDY);
    assert_eq!(fill(), rows("", "7.50"));
}

#[test]
fn the_folder_keeps_its_worksheet_up_to_date_but_for_what_the_teacher_types() {
    let row = |mark: &str| format!("{HEADER}Partecipante1,ada,,{mark},10.00\n");
    let folder =
        folder_with(&[("compito.gioco", &*one_exercise()), ("c/ada.gioco", WRONG), ("f.csv", &row(""))]);
    let folder = folder.path();
    grade_into(folder, &["c", "--foglio-moodle", "f.csv"]).success();
    write(folder, "c/ada.gioco", DOUBLE);
    grade_into(folder, &["c"]).success();
    assert_eq!(read(folder, "f.csv"), row("10.00"));
    write(folder, "f.csv", row("0.00"));
    assert_has(&grade_into(folder, &["c"]).stderr, "ho lasciato com'era");
    assert_eq!(read(folder, "f.csv"), row("0.00"));
}
