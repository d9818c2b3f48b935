//! A folder is replaced whole or not at all, by one run at a time.

use std::collections::BTreeMap;
use std::fs;

use super::*;

type Files = BTreeMap<String, Vec<u8>>;

const VARYING: &str = "varia k = casuale(1, 9999)\ncaso \"\"\nesempio \"\"\nsoluzione stampa(k) fine";

fn visible(folder: &Path) -> Files {
    contents(folder).into_iter().filter(|(name, _)| !name.starts_with('.')).collect()
}

fn restore(folder: &Path, files: &Files) {
    let _ = fs::remove_dir_all(folder);
    files.iter().for_each(|(name, bytes)| write(folder, name, bytes));
}

/// What a killed run has left in the folder.
#[derive(Debug, PartialEq)]
enum Left {
    Old,
    Part,
    New,
}

/// Runs `change` on `v` with each of its writes failing in turn: once, and then from there on, as if it
/// had been killed. `look` is a command that opens the folder and changes nothing in it.
fn fail_each_write(folder: &Path, change: &[&str], look: &[&str]) {
    let out = folder.join("v");
    let old = visible(&out);
    assert_eq!(gioco_in(folder, change, "").status, 0);
    let new = visible(&out);
    assert!(old != new && old.keys().any(|name| !new.contains_key(name)));
    let mut seen = Vec::new();
    for write in 1.. {
        restore(&out, &old);
        let once = finish(command(folder, change).env("GIOCO_FAIL_WRITE", write.to_string()));
        assert_eq!(visible(&out), if once.status == 0 { new.clone() } else { old.clone() }, "write {write}");
        assert!(once.status == 0 || once.stderr.contains("il disco è pieno"), "{}", once.transcript());

        restore(&out, &old);
        finish(command(folder, change).env("GIOCO_FAIL_WRITE", format!("{write}+")));
        let left = visible(&out);
        let is_part_of = |whole: &Files| left.iter().all(|(name, bytes)| whole.get(name) == Some(bytes));
        assert!(is_part_of(&old) || is_part_of(&new), "write {write} left a mixture");
        let was_finished = contents(&out) == new;
        gioco_in(folder, look, "");
        assert!(visible(&out) == old || visible(&out) == new, "write {write}");
        seen.push(if left == old {
            Left::Old
        } else if left == new {
            Left::New
        } else {
            Left::Part
        });
        if was_finished {
            break;
        }
    }
    assert!([Left::Old, Left::Part, Left::New].iter().all(|state| seen.contains(state)), "{seen:?}");
}

#[test]
fn whichever_write_fails_the_sheets_are_the_old_or_the_new() {
    let folder = folder_with(&[("compito.gioco", sheet(VARYING))]);
    let make = |count, seed| {
        ["varianti", "compito.gioco", "--cartella", "v", "--sovrascrivi", "--quante", count, "--seme", seed]
    };
    gioco_in(folder.path(), &make("3", "1"), "").success();
    write(folder.path(), "v/studenti/appunti.html", "del docente");
    fail_each_write(
        folder.path(),
        &make("2", "2"),
        &["correggi", "compito.gioco", "nessuno", "--varianti", "v"],
    );
    assert_eq!(read(folder.path(), "v/studenti/appunti.html"), "del docente");
}

#[test]
fn whichever_write_fails_the_marks_are_the_old_or_the_new() {
    let files = [("compito.gioco", &*one_exercise()), ("c/ada.gioco", DOUBLE), ("c/bea.gioco", DOUBLE)];
    let folder = folder_with(&files);
    let folder = folder.path();
    grade_into(folder, &["c"]).success();
    fs::remove_file(folder.join("v/correzioni.csv")).unwrap();
    fs::rename(folder.join("c/bea.gioco"), folder.join("c/ciro.gioco")).unwrap();
    write(folder, "c/ada.gioco", WORDY);
    let grade = |submissions| ["correggi", "compito.gioco", submissions, "--cartella", "v"];
    fail_each_write(folder, &grade("c"), &grade("nessuno"));
    assert_has(&read(folder, "v/correzioni.csv"), "ada");
    assert!(!folder.join("v/studenti/bea.html").exists());
}

#[test]
fn a_file_that_cannot_be_replaced_leaves_the_others_as_they_were() {
    let folder = folder_with(&[("compito.gioco", &*one_exercise()), ("c/ada.gioco", DOUBLE)]);
    let folder = folder.path();
    grade_into(folder, &["c"]).success();
    fs::remove_file(folder.join("v/voti.csv")).unwrap();
    fs::create_dir(folder.join("v/voti.csv")).unwrap();
    decide(folder, "ada;doppio;3;");
    let before = contents(&folder.join("v"));
    assert_refused(&grade_into(folder, &["c"]), "voti.csv");
    assert_eq!(contents(&folder.join("v")), before);
}

#[test]
fn an_empty_file_of_corrections_gets_its_rows() {
    let files = [("compito.gioco", &*one_exercise()), ("c/ada.gioco", WORDY), ("v/correzioni.csv", "")];
    let folder = folder_with(&files);
    grade_into(folder.path(), &["c"]).success();
    assert_has(&read(folder.path(), "v/correzioni.csv"), "\"ada\";\"doppio\"");
}

#[test]
fn sheets_never_take_the_place_of_marks() {
    let folder = folder_with(&[("compito.gioco", &*one_exercise()), ("c/1.gioco", DOUBLE)]);
    grade_into(folder.path(), &["c"]).success();
    let before = contents(folder.path());
    let run = gioco_in(folder.path(), &["varianti", "compito.gioco", "--quante", "1", "--cartella", "v"], "");
    assert_refused(&run, "ci sono i voti");
    assert_eq!(contents(folder.path()), before);
}

#[cfg(unix)]
#[test]
fn a_folder_that_another_run_holds_is_refused() {
    let folder = folder_with(&[("compito.gioco", &*one_exercise()), ("v/appunti.txt", "")]);
    let make =
        || gioco_in(folder.path(), &["varianti", "compito.gioco", "--quante", "1", "--cartella", "v"], "");
    let other_run = fs::File::open(folder.path().join("v")).unwrap();
    other_run.lock().unwrap();
    assert_refused(&make(), "un altro gioco");
    other_run.unlock().unwrap();
    make().success();
}
