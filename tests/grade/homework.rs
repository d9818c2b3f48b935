//! `gioco pubblica`, and checking one's own work against what it writes.

use std::fs;

use super::*;

const HOMEWORK: &str = include_str!("casa.gioco");
const STORED: &str = include_str!("../stored/v1.compito");
const WITHOUT_THE_FIRST: &str = "sia v = leggi_interi()\nstampa(\"Totale:\", somma(v[2:]))";

fn published(script: &str) -> String {
    let folder = folder_with(&[("casa.gioco", script)]);
    gioco_in(folder.path(), &["pubblica", "casa.gioco"], "").success();
    read(folder.path(), "casa.compito")
}

/// In a folder that has nothing of the teacher's but the `.compito`.
fn checked(homework: &[u8], name: &str, code: &str) -> Run {
    let folder = folder_with(&[("casa.compito", homework), (name, code.as_bytes())]);
    gioco_in(folder.path(), &["correggi", "casa.compito", name], "")
}

#[test]
fn it_has_the_statements_and_none_of_the_code() {
    let homework = published(HOMEWORK);
    assert!(!homework.contains("segreto") && !homework.contains("restituisci"));
    let read = gioco_in(folder_with(&[("casa.compito", &homework)]).path(), &["casa.compito"], "");
    insta::assert_snapshot!(read.success());
}

#[test]
fn a_student_gets_the_diagnosis_and_an_input_smaller_than_any_case() {
    for homework in [&published(HOMEWORK), STORED] {
        let said = checked(homework.as_bytes(), "somma.gioco", WITHOUT_THE_FIRST).success();
        assert_has(&said, "Manca il primo numero.");
        assert_has(&said, "Ingresso:\n    2\n    1 1\n");
    }
}

#[test]
fn every_language_can_be_checked_against_the_stored_sample_as_an_editor_saves_it() {
    if !has_tools() {
        return;
    }
    let resaved =
        format!("\u{FEFF}{:#}", serde_json::from_str::<Value>(STORED).unwrap()).replace('\n', "\r\n");
    let programs = [
        ("doppio.c", "long long doppio(long long n) { return n + n; }"),
        ("doppio.cpp", "long long doppio(long long n) { return n * 2; }"),
        ("somma.py", "input()\nprint('La somma è', sum(map(int, input().split())))"),
        ("doppio.gioco", "funzione doppio(n) restituisci n + n fine"),
    ];
    for (name, code) in programs {
        assert_has(&checked(resaved.as_bytes(), name, code).success(), ": corretto");
    }
    let rounded = "def doppio(n): return int(2.0 * n)";
    assert_has(&checked(STORED.as_bytes(), "doppio.py", rounded).success(), "8000000000000000002");
}

#[test]
fn a_class_gets_the_same_marks_from_the_script_and_from_its_homework() {
    let folder = folder_with(&[
        ("casa.gioco", HOMEWORK),
        ("casa.compito", &published(HOMEWORK)),
        ("c/esempio_a/somma.gioco", WITHOUT_THE_FIRST),
        ("c/esempio_a/doppio.gioco", "funzione doppio(n) restituisci 8 fine"),
        ("c/esempio_b/somma.gioco", "stampa(somma(leggi_interi()[1:]))"),
    ]);
    let marks = |sheet: &str| {
        let results = format!("voti di {sheet}");
        assert_eq!(gioco_in(folder.path(), &["correggi", sheet, "c", "--cartella", &results], "").status, 0);
        fs::read(folder.path().join(results).join("voti.csv")).unwrap()
    };
    assert_eq!(marks("casa.gioco"), marks("casa.compito"));
}

#[test]
fn every_exercise_of_the_bank_is_published_or_needs_its_code() {
    if !has_tools() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    gioco_in(folder.path(), &["esempi", "."], "").success();
    let mut written = 0;
    for topic in ["carta", "file", "funzioni", "numeri", "strutture"] {
        let bank = read(folder.path(), &format!("compiti/banca/{topic}.gioco"));
        for name in bank.lines().filter_map(|line| line.strip_prefix("esercizio ")?.split(' ').next()) {
            write(folder.path(), "uno.gioco", format!("esercizio {name} da \"compiti/banca/{topic}.gioco\""));
            let run = gioco_in(folder.path(), &["pubblica", "uno.gioco"], "");
            assert!(
                run.status == 0 || run.stderr.contains("serve il codice del suo"),
                "{}",
                run.transcript()
            );
            written += usize::from(run.status == 0);
        }
    }
    assert!(written >= 20, "{written}");
}

#[test]
fn an_exercise_that_needs_its_code_is_refused_and_nothing_is_written() {
    let reasons = [
        ("giudice(i, a, o) restituisci vero fine", "serve il codice del suo `giudice`"),
        ("collaudo \"d.gioco\"", "serve il codice del suo `collaudo`"),
    ];
    for (clause, reason) in reasons {
        let script = sheet(&format!("caso \"1\"\n{clause}\nsoluzione\nstampa(1)\nfine"));
        let folder = folder_with(&[("casa.gioco", &*script), ("d.gioco", "stampa(1)")]);
        let run = gioco_in(folder.path(), &["pubblica", "casa.gioco"], "");
        assert_has(&run.stderr, reason);
        assert!(run.status == 1 && !folder.path().join("casa.compito").exists());
    }
}

#[test]
fn the_key_of_a_question_on_paper_stays_with_the_teacher() {
    assert!(!published(&sheet("risposta \"quarantadue\"")).contains("quarantadue"));
    let homework = published(&sheet("codice \"stampa(6 * 7000)\", risposta: \"uscita\""));
    assert!(homework.contains("stampa(6 * 7000)") && !homework.contains("42000"));
}

#[test]
fn a_damaged_or_oversized_file_is_refused_and_never_run() {
    let damaged: [(Vec<u8>, &str); 7] = [
        (STORED[..STORED.len() / 2].into(), "finisce prima del dovuto"),
        (STORED.replacen("\"60\\n\"", "\"61\\n\"", 1).into(), "è cambiato dopo la pubblicazione"),
        (STORED.replacen("\"versione\":1", "\"versione\":2", 1).into(), "aggiorna gioco"),
        ("scrivi_file(\"x\", \"\")".into(), "non è nel formato di un compito"),
        ("[".repeat(100_000).into(), "non è nel formato di un compito"),
        (b"PK\x03\x04\0\0\0\x01".into(), "non è un file di testo"),
        (vec![b' '; 17 << 20], "non può superare 16 MiB"),
    ];
    for (bytes, reason) in damaged {
        let folder = folder_with(&[("casa.compito", &bytes[..]), ("somma.gioco", b"stampa(1)")]);
        for arguments in [&["casa.compito"][..], &["correggi", "casa.compito", "somma.gioco"]] {
            let run = gioco_in(folder.path(), arguments, "");
            assert_has(&run.stderr, reason);
            assert!(run.status == 2 && !folder.path().join("x").exists());
        }
    }
}

#[test]
fn an_adaptation_is_left_out_with_a_warning() {
    let folder = folder_with(&[("casa.gioco", format!("{HOMEWORK}adatta \"PDP\", salta: [\"doppio\"]"))]);
    assert_has(&gioco_in(folder.path(), &["pubblica", "casa.gioco"], "").stderr, "gli `adatta` non ci sono");
    assert!(!read(folder.path(), "casa.compito").contains("PDP"));
}

#[test]
fn the_two_files_in_the_wrong_order_are_put_right() {
    let folder = folder_with(&[("casa.compito", "{}"), ("mio.gioco", "stampa(1)")]);
    let run = gioco_in(folder.path(), &["correggi", "mio.gioco", "casa.compito"], "");
    assert_refused(&run, "`gioco correggi casa.compito mio.gioco`");
}
