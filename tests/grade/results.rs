//! `risultati.json`: grading again, in part, from elsewhere, and after damage.

use std::fs;

use tempfile::TempDir;

use super::server::Page;
use super::*;

/// Ada has both exercises right, and Bea the first wrong. It has been graded once.
fn graded_class() -> TempDir {
    let folder = folder_with(&[
        ("compito.gioco", &*two_exercises()),
        ("c/ada/doppio.gioco", DOUBLE),
        ("c/ada/triplo.gioco", TRIPLE),
        ("c/bea/doppio.gioco", WRONG),
        ("c/bea/triplo.gioco", TRIPLE),
    ]);
    grade_into(folder.path(), &["c"]).success();
    folder
}

#[track_caller]
fn assert_runs(printed: &str, run: usize, reused: usize) {
    assert_has(printed, &format!("Consegne eseguite: {run}; uguali alla volta scorsa: {reused}."));
}

/// In a list of names alone, the name is also the id.
fn named(row: &str) -> String {
    let (id, rest) = row.split_once(";;").unwrap();
    format!("{id};{id};{rest}")
}

#[test]
fn only_what_has_changed_is_run_again() {
    let class = graded_class();
    let (folder, again) = (class.path(), || grade_into(class.path(), &["c"]).success());
    let first = contents(&folder.join("v"));
    let printed = again();
    assert_runs(&printed, 0, 4);
    assert_has(&printed, "Nessun voto è cambiato");
    assert_eq!(contents(&folder.join("v")), first);

    write(folder, "c/bea/doppio.gioco", DOUBLE);
    let printed = again();
    assert_runs(&printed, 1, 3);
    assert_has(&printed, "Voti cambiati:\n  bea: doppio 0 → 5; totale 5 → 10\n\n");

    write(folder, "compito.gioco", two_exercises().replace("su: 10", "su: 30\n# nota"));
    assert_runs(&again(), 0, 4);
    write(folder, "compito.gioco", two_exercises().replace("3 *", "4 *"));
    assert_runs(&again(), 2, 2);
    assert_eq!(marks(folder), ["ada;;5;0;5;5;10;", "bea;;5;0;5;5;10;"]);
    assert!(!grade_into(folder, &["c", "--da-capo"]).success().contains("volta scorsa"));
}

#[test]
fn whatever_the_solution_depends_on_is_noticed() {
    let solved_by = |expression: &str| one_exercise().replace("2 *", &format!("{expression} *"));
    let with_rules = |rules: &str| one_exercise().replace("su: 10", &format!("su: 10{rules}"));
    let changes = [
        (
            "compito.gioco",
            "sia k = 2\n".to_owned() + &solved_by("k"),
            "sia k = 3\n".to_owned() + &solved_by("k"),
        ),
        ("compito.gioco", with_rules(""), with_rules(", regole: [\"ricorsiva\"]")),
        ("k.txt", "2".into(), "3".into()),
        ("modulo.gioco", "costante K = 2".into(), "costante K = 3".into()),
    ];
    for (file, before, after) in changes {
        let script = match file {
            "k.txt" => solved_by("intero(leggi_file(\"k.txt\"))"),
            _ => "importa \"modulo.gioco\"\n".to_owned() + &solved_by("modulo.K"),
        };
        let folder = folder_with(&[("compito.gioco", &*script), (file, &before), ("c/ada.gioco", DOUBLE)]);
        grade_into(folder.path(), &["c"]).success();
        assert_runs(&grade_into(folder.path(), &["c"]).success(), 0, 1);
        write(folder.path(), file, after);
        assert_has(&grade_into(folder.path(), &["c"]).success(), "totale 10 → 0");
    }
}

#[test]
fn a_part_is_updated_and_the_rest_is_kept() {
    let class = graded_class();
    let folder = class.path();
    for file in ["ada/doppio", "ada/triplo", "bea/triplo"] {
        write(folder, &format!("c/{file}.gioco"), WRONG);
    }
    let json = json_in(folder, &["c", "--cartella", "v", "--studente", "bea"]);
    assert_eq!(outcomes(&json), ["bea doppio sbagliato", "bea triplo sbagliato"]);
    assert_eq!(marks(folder), ["ada;;5;5;10;10;10;", "bea;;0;0;0;0;10;"]);
    let json = json_in(folder, &["c", "--cartella", "v", "--esercizio", "doppio"]);
    assert_eq!(outcomes(&json), ["ada doppio sbagliato", "bea doppio sbagliato"]);
    assert_eq!(marks(folder), ["ada;;0;5;5;5;10;", "bea;;0;0;0;0;10;"]);

    write(folder, "compito.gioco", two_exercises().replace("3 *", "4 *"));
    assert_has(
        &grade_into(folder, &["c", "--studente", "bea"]).stderr,
        "i risultati di `ada` vengono da un esercizio",
    );
}

#[test]
fn a_decision_survives_and_a_file_that_changes_under_it_is_pointed_out() {
    let class = graded_class();
    let folder = class.path();
    decide(folder, "bea;doppio;2;Quasi");
    // The row was typed while looking at the first file, though no run has read it yet.
    write(folder, "c/bea/doppio.gioco", DOUBLE);
    for _ in 0..2 {
        assert_has(&grade_into(folder, &["c"]).stderr, "il file di `bea` per `doppio` è cambiato");
        assert_eq!(marks(folder)[1], "bea;;2;5;7;7;10;doppio (cambiato)");
    }
    decide(folder, "bea;doppio;4;In ritardo");
    grade_into(folder, &["c", "--da-capo"]).success();
    assert_eq!(marks(folder)[1], "bea;;4;5;9;9;10;");

    fs::rename(folder.join("c/bea"), folder.join("bea")).unwrap();
    let run = grade_into(folder, &["c"]);
    assert!(run.status == 0 && run.stderr.contains("la riga resta nel file"), "{}", run.transcript());
    fs::rename(folder.join("bea"), folder.join("c/bea")).unwrap();
    grade_into(folder, &["c"]).success();
    assert_eq!(marks(folder)[1], "bea;;4;5;9;9;10;");
}

#[test]
fn damaged_results_are_named_and_made_again_with_every_decision() {
    let class = graded_class();
    let folder = class.path();
    decide(folder, "bea;doppio;2;Quasi");
    grade_into(folder, &["c"]).success();
    let (sound, expected) = (read(folder, "v/risultati.json"), marks(folder));
    for damaged in
        [&sound[..sound.len() / 2], "", "[]", &sound.replacen("\"punti\": 0.0", "\"punti\": 5.0", 1)]
    {
        write(folder, "v/risultati.json", damaged);
        assert_refused(&gioco_in(folder, &["rivedi", "v", "--senza-browser"], ""), "è rovinato");
        assert_refused(&grade_into(folder, &["c", "--studente", "ada"]), "è rovinato");
        assert_has(&grade_into(folder, &["c"]).stderr, "è rovinato");
        assert_eq!(marks(folder), expected);
    }
    write(folder, "v/risultati.json", format!("\u{FEFF}{}", sound.replace('\n', "\r\n")));
    assert_runs(&grade_into(folder, &["c"]).success(), 0, 4);
    write(folder, "v/risultati.json", sound.replace("\"versione\": 1", "\"versione\": 2"));
    assert_refused(&grade_into(folder, &["c"]), "aggiorna gioco");
}

#[test]
fn a_make_up_test_joins_the_class() {
    let folder = folder_with(&[
        ("compito.gioco", &*one_exercise()),
        ("recupero.gioco", &format!("compito \"Recupero\", su: 10\n{}", multiple("triplo", 3))),
        ("classe.txt", "ada\nbea\nciro\n"),
        ("c/ada.gioco", WRONG),
        ("lunedi/bea.gioco", DOUBLE),
        ("martedi/ada.gioco", TRIPLE),
    ]);
    let folder = folder.path();
    hand_out(folder);
    let first_sitting = || grade_into(folder, &["c", "--varianti", "f"]).success();
    assert_has(&first_sitting(), "Senza consegna: bea, ciro.");
    assert_eq!(marks(folder)[1], named("bea;;0;0;0;10;senza consegna"));
    decide(folder, "bea;doppio;assente;\nciro;;Assente;");
    first_sitting();
    assert_eq!(marks(folder), ["ada;;0;0;0;10;", "bea;;;;assente;10;", "ciro;;;;assente;10;"].map(named));

    assert_has(&grade_into(folder, &["lunedi", "--varianti", "f"]).success(), "bea: totale assente → 10");
    let retake =
        || gioco_in(folder, &["correggi", "recupero.gioco", "martedi", "--cartella", "v"], "").stderr;
    assert_has(&retake(), "Sostituisce il voto di `ada`, e gli altri tengono quello di prima");
    assert_eq!(retake(), "");
    let all = marks(folder);
    let others = ["bea;;5;;5;10;10;;Verifica", "ciro;;;;;assente;10;;Verifica"].map(named);
    assert_eq!(all, [&["ada;ada;;5;5;10;10;;Recupero".into()], &others[..]].concat());
    assert_has(&first_sitting(), "i risultati di 1 studente da `martedi`");
    assert_eq!(marks(folder), all);
}

#[test]
fn the_first_sitting_never_undoes_a_make_up_and_a_new_download_always_counts() {
    let folder = folder_with(&[
        ("compito.gioco", &*two_exercises()),
        ("a/ada/es1.gioco", WRONG),
        ("a/ada/doppio.gioco", TRIPLE),
        ("a/ada/triplo.gioco", TRIPLE),
        ("b/ADA/doppio.gioco", WRONG),
        ("c/ada/doppio.gioco", DOUBLE),
        ("c/ada/triplo.gioco", TRIPLE),
        ("d/ada/doppio.gioco", WRONG),
        ("d/ada/triplo.gioco", TRIPLE),
    ]);
    let after = |arguments: &[&str]| {
        let run = grade_into(folder.path(), arguments);
        (marks(folder.path()).concat(), run.stderr.contains("unisce esercizi di consegne diverse"))
    };
    after(&["a"]);
    assert_eq!(after(&["b"]), ("ada;;0;5;5;5;10;".into(), true));
    for source in ["c", "a", "b"] {
        assert_eq!(after(&[source]), ("ada;;5;5;10;10;10;".into(), false));
    }
    assert_eq!(after(&["d"]).0, "ada;;0;5;5;5;10;");
    assert_eq!(after(&["c", "--studente", "ada"]).0, "ada;;5;5;10;10;10;");
}

#[test]
fn a_later_run_neither_merges_namesakes_nor_invents_a_student() {
    let folder = folder_with(&[
        ("compito.gioco", &*one_exercise()),
        ("a/Ada Uno_11_assignsubmission_file/doppio.gioco", WRONG),
        ("b/Ada Uno_22_assignsubmission_file/doppio.gioco", DOUBLE),
        ("doppio.gioco", DOUBLE),
    ]);
    let folder = folder.path();
    grade_into(folder, &["a"]).success();
    assert_has(&grade_into(folder, &["b"]).stderr, "due persone");
    grade_into(folder, &["b"]).success();
    assert_eq!(marks(folder), ["Ada Uno;;0;0;0;10;", "Ada Uno 22;;5;5;10;10;"]);
    assert_refused(&grade_into(folder, &["doppio.gioco"]), "--studente");
    grade_into(folder, &["doppio.gioco", "--studente", "uno ada"]).success();
    assert_eq!(marks(folder), ["Ada Uno;;5;5;10;10;", "Ada Uno 22;;5;5;10;10;"]);
}

#[test]
fn a_decision_is_pointed_out_when_its_exercise_changes_in_worth() {
    let class = graded_class();
    decide(class.path(), "bea;doppio;5;");
    write(class.path(), "compito.gioco", two_exercises().replace("punti 5", "punti 10"));
    assert_has(&grade_into(class.path(), &["c"]).stderr, "`doppio` ha cambiato valore");
    assert_eq!(marks(class.path())[1], "bea;;5;10;15;7,5;10;doppio (cambiato)");
}

#[test]
fn a_decision_is_pointed_out_when_a_mended_solution_changes_what_it_rested_on() {
    let mistaken = one_exercise().replace("2 * leggi_intero()", "minimo(2 * leggi_intero(), 99)");
    let files = [
        ("compito.gioco", &*mistaken),
        ("c/ada.gioco", DOUBLE),
        ("c/bea.gioco", DOUBLE),
        ("c/ciro.gioco", WRONG),
    ];
    let class = folder_with(&files);
    grade_into(class.path(), &["c"]).success();
    decide(class.path(), "ada;doppio;2;\nbea;doppio;5;\nciro;doppio;1;");
    write(class.path(), "compito.gioco", one_exercise());
    for _ in 0..2 {
        assert_has(
            &grade_into(class.path(), &["c"]).stderr,
            "a `ada` per `doppio` la correzione automatica è cambiata, e ora propone 5",
        );
        assert_eq!(
            marks(class.path()),
            ["ada;;2;2;4;10;doppio (cambiato)", "bea;;5;5;10;10;", "ciro;;1;1;2;10;"]
        );
    }
}

#[test]
fn a_row_that_cannot_be_meant_as_it_is_written_is_not_taken_in_silence() {
    let files = [("compito.gioco", &*one_exercise()), ("c/rossi.gioco", DOUBLE)];
    for (row, words) in [
        (";doppio;;;rossi.gioco", "manca lo studente"),
        ("rossi;dopio;;;rossi.gioco", "non c'è un esercizio `dopio`"),
        ("rosssi;;assente;;", "somiglia a `rossi`"),
    ] {
        let folder = folder_with(&files);
        write(folder.path(), "v/correzioni.csv", format!("studente;esercizio;punti;nota;file\n{row}"));
        assert_has(&grade_into(folder.path(), &["c"]).stderr, words);
    }
    let folder = folder_with(&files);
    decide(folder.path(), "de_rossi;;assente;");
    grade_into(folder.path(), &["c"]).success();
    assert_eq!(marks(folder.path()), ["rossi;;5;5;10;10;", "de_rossi;;;;assente;10;"]);
}

#[test]
fn updating_one_exercise_leaves_an_unplaced_file_unplaced() {
    let class = graded_class();
    write(class.path(), "c/ciro/prova.gioco", TRIPLE);
    grade_into(class.path(), &["c"]).success();
    let before = marks(class.path());
    assert_has(&grade_into(class.path(), &["c", "--esercizio", "doppio"]).success(), "ciro/prova.gioco");
    assert_eq!(marks(class.path()), before);
}

/// The stored files are ones that a release wrote: they must never be regenerated.
#[test]
fn stored_results_and_corrections_open_whole() {
    let folder = folder_with(&[
        ("v/risultati.json", stored("v1.risultati.json")),
        ("v/correzioni.csv", stored("v1.correzioni.csv")),
    ]);
    let page = Page::open(folder.path(), &[]);
    assert_has(&page.get("voto?studente=esempio_c&voce=lens").body, "return migliore;");
    page.decide(&["esempio_d"], "ric", &[("punti", "1")]).success();
    insta::assert_snapshot!(marks(folder.path()).join("\n"));
}

#[test]
fn the_first_releases_corrections_still_apply() {
    let written =
        "\u{FEFF}studente;esercizio;punti;nota\r\ndoppio - Ada Uno;doppio;3,5;Quasi\r\nbea;doppio;;\r\n";
    let folder = folder_with(&[
        ("compito.gioco", &*one_exercise()),
        ("c/doppio - Ada Uno.gioco", WORDY),
        ("c/bea.gioco", WORDY),
        ("v/correzioni.csv", written),
    ]);
    grade_into(folder.path(), &["c"]).success();
    assert_eq!(marks(folder.path()), ["Ada Uno;;3,5;3,5;7;10;", "bea;;;0;;10;doppio (formato)"]);
    assert_eq!(read(folder.path(), "v/correzioni.csv"), written);
}
