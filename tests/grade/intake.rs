//! Downloads as Moodle, Google, Teams and GitHub make them. Nobody is merged, invented or left out.

use super::*;

/// Grades an archive with this name, and gives the outcomes and then the files that have no place.
fn intake(script: &str, archive: &str, files: &[(&str, &str)]) -> Vec<String> {
    let files: Vec<(&str, &[u8])> = files.iter().map(|(name, text)| (*name, text.as_bytes())).collect();
    let folder = folder_with(&[("compito.gioco", script.as_bytes()), (archive, &zipped(&files))]);
    let json = json_in(folder.path(), &[archive]);
    [outcomes(&json), unassigned(&json)].concat()
}

fn page(body: &str) -> String {
    format!("<!DOCTYPE html><html><head><meta charset=\"UTF-8\"></head><body>{body}</body></html>")
}

#[test]
fn online_text_is_graded_if_it_is_code_and_ignored_if_it_is_empty() {
    let files = [
        ("Ada_1_assignsubmission_onlinetext/onlinetext.html", &*page("")),
        ("Ada_1_assignsubmission_file/doppio.gioco", DOUBLE),
        ("Ada_1_assignsubmission_file/README.md", "# Il mio lavoro"),
    ];
    assert_eq!(intake(&two_exercises(), "c.zip", &files), ["Ada doppio corretto"]);
    let files = [
        (
            "Ada_1_assignsubmission_onlinetext_onlinetext.html",
            &*page("<p>sia n = leggi_intero()</p><p>stampa(n&nbsp;* 2)</p>"),
        ),
        ("Bea_2_assignsubmission_onlinetext/onlinetext.html", &page("<p>Lo porto domani.</p>")),
    ];
    assert_eq!(
        intake(&one_exercise(), "c.zip", &files),
        [
            "Ada doppio corretto",
            "Bea doppio mancante",
            "Bea_2_assignsubmission_onlinetext/onlinetext.html: non sembra un programma"
        ]
    );
}

#[test]
fn whoever_hands_in_only_a_compiled_program_is_listed() {
    let files = [
        ("ada/doppio.gioco", DOUBLE),
        ("ada/doppio.exe", "MZ"),
        ("bea/doppio.gioco", DOUBLE),
        ("bea/triplo.exe", "MZ"),
        ("ciro/a.out", "ELF"),
        ("dino.exe", "MZ"),
        ("vuota/Thumbs.db", ""),
    ];
    let found = intake(&two_exercises(), "c.zip", &files);
    let expected = [
        "ada doppio corretto",
        "bea doppio corretto",
        "bea triplo mancante",
        "ciro doppio mancante",
        "ciro triplo mancante",
    ];
    assert_eq!(found[..5], expected);
    let listed: Vec<&str> =
        found[5..].iter().map(|line| line.split_once(": è un programma già compilato").unwrap().0).collect();
    assert_eq!(listed, ["dino.exe", "bea/triplo.exe", "ciro/a.out"]);
}

#[test]
fn google_drive_names_its_files_after_the_students_or_not_at_all() {
    let archive = "Verifica-20261225T085000Z-001.zip";
    let files = [("Verifica/ada.gioco", DOUBLE), ("Verifica/Bea Due.gioco", WRONG)];
    assert_eq!(intake(&one_exercise(), archive, &files), ["Bea Due doppio sbagliato", "ada doppio corretto"]);
    let files = [("Verifica/doppio - Ada Uno.gioco", DOUBLE), ("Verifica/Bea Due - triplo.gioco", TRIPLE)];
    for archive in [archive, "rinominato.zip"] {
        assert_eq!(
            intake(&two_exercises(), archive, &files),
            ["Ada Uno doppio corretto", "Bea Due triplo corretto"]
        );
    }
    assert_eq!(
        intake(&one_exercise(), archive, &[("Verifica/main - Ada Uno.gioco", DOUBLE)]),
        ["Ada Uno doppio corretto"]
    );
    let files = [
        ("Verifica/doppio.gioco", DOUBLE),
        ("Verifica/doppio(1).gioco", WRONG),
        ("Verifica/triplo.gioco", TRIPLE),
    ];
    let found = intake(&two_exercises(), archive, &files);
    assert!(
        found.len() == 3 && found.iter().all(|line| line.ends_with("non si capisce di chi è")),
        "{found:?}"
    );
}

#[test]
fn teams_gives_the_last_version_of_this_assignment() {
    let files = [
        ("Submitted files/Ada Uno/Verifica/Version 9/doppio.gioco", WRONG),
        ("Submitted files/Ada Uno/Verifica/Version 10/doppio.gioco", DOUBLE),
        ("Submitted files/Ada Uno/Ottobre/Version 11/es1.gioco", WRONG),
        ("Submitted files/Bea Due/Ottobre/Version 1/es1.gioco", WRONG),
    ];
    assert_eq!(
        intake(&one_exercise(), "c.zip", &files),
        [
            "Ada Uno doppio corretto",
            "Bea Due doppio mancante",
            &format!("{}: è la consegna di un altro compito", files[3].0)
        ]
    );
    let found = intake(&one_exercise().replace("Verifica", "Altro"), "c.zip", &files);
    assert!(
        found.len() == 6 && found[2..].iter().all(|line| line.contains("dai a `compito` il titolo")),
        "{found:?}"
    );
}

#[test]
fn github_classroom_names_a_repository_after_the_assignment_and_the_account() {
    let files = [
        ("verifica-submissions/verifica-ada-u/doppio.gioco", DOUBLE),
        ("verifica-submissions/verifica-ada-u/README.md", "# Verifica"),
        ("verifica-submissions/verifica-ada-u/.git/HEAD", "ref"),
    ];
    assert_eq!(intake(&two_exercises(), "c.zip", &files), ["ada-u doppio corretto"]);
}

#[test]
fn an_archive_from_windows_keeps_its_accents_and_an_unknown_compression_is_named() {
    let mut archive =
        zipped(&[("NICCOL# NO$/doppio.gioco", DOUBLE.as_bytes()), ("bea/doppio.gioco", DOUBLE.as_bytes())]);
    let places = |archive: &[u8], piece: &[u8]| -> Vec<usize> {
        (0..archive.len()).filter(|&place| archive[place..].starts_with(piece)).collect()
    };
    for place in places(&archive, b"NICCOL# NO$") {
        (archive[place + 6], archive[place + 10]) = (0xE3, 0xD4);
    }
    const LZMA: u8 = 14;
    for (signature, method) in [(b"PK\x03\x04", 8), (b"PK\x01\x02", 10)] {
        let second = places(&archive, signature)[1];
        archive[second + method] = LZMA;
    }
    let folder = folder_with(&[("compito.gioco", one_exercise().as_bytes()), ("c.zip", &archive)]);
    let json = json_in(folder.path(), &["c.zip"]);
    assert_eq!(outcomes(&json), ["NICCOLÒ NOÈ doppio corretto", "bea doppio mancante"]);
    assert_has(&unassigned(&json)[0], "metodo di compressione");
}

#[test]
fn removing_an_exercise_shifts_nobodys_files() {
    let folder = folder_with(&[
        ("compito.gioco", &*two_exercises()),
        ("classe.txt", "Codice\nada\nbea\n"),
        ("c/ada/es1.gioco", DOUBLE),
        ("c/ada/es2.gioco", TRIPLE),
        ("c/bea/es1.gioco", DOUBLE),
        ("c/bea/es2.gioco", WRONG),
    ]);
    let folder = folder.path();
    hand_out(folder);
    decide(folder, "bea;doppio;4;");
    grade_into(folder, &["c"]).success();
    write(folder, "compito.gioco", multiple("triplo", 3));
    for remembered_by in [["--varianti", "f"], ["--cartella", "v"]] {
        let json = json_in(folder, &[&["c"], &remembered_by[..]].concat());
        assert_eq!(outcomes(&json), ["ada triplo corretto", "bea triplo sbagliato"]);
        assert_eq!(
            (&json["risultati"][1]["file"], &json["non_assegnati"]),
            (&json!("es2.gioco"), &json!([]))
        );
    }
    // Nothing says how the exercises were numbered, but the files show that there were more.
    let json = json_in(folder, &["c"]);
    assert_eq!(points(&json["risultati"][0]), (None, Some(0.0)));
    assert_says(&json["risultati"][0]["da_vedere"], "Se hai tolto un esercizio");
}

#[test]
fn the_numbering_outlives_a_renaming_and_a_new_file_name_until_it_is_given_up() {
    let files =
        [("compito.gioco", &*two_exercises()), ("c/ada/es1.gioco", DOUBLE), ("c/ada/es2.gioco", TRIPLE)];
    let folder = folder_with(&files);
    let folder = folder.path();
    grade_into(folder, &["c"]).success();
    write(folder, "copia.gioco", multiple("tre", 3) + &multiple("doppio", 2));
    let grade =
        |option| gioco_in(folder, &["correggi", "copia.gioco", "c", "--cartella", "v", option], "").stderr;
    assert_has(&grade("--da-capo"), "1 è `doppio` e 2 è `tre`");
    assert_eq!(marks(folder), ["ada;;5;5;10;10;10;"]);
    assert_has(&grade("--rinumera"), "ora 1 è `tre` e 2 è `doppio`");
    assert_eq!(marks(folder), ["ada;;0;0;0;0;10;"]);
}

#[test]
fn a_file_that_names_somebody_is_never_anothers() {
    let files = [("es1.gioco", DOUBLE), ("Ada Uno_es2.gioco", TRIPLE)];
    assert_eq!(
        intake(&two_exercises(), "c.zip", &files),
        ["Ada Uno triplo corretto", "es1.gioco: dal nome non si capisce di chi è"]
    );

    let folder = folder_with(&[
        ("compito.gioco", &*two_exercises()),
        ("classe.txt", "Codice\nrossi\nverdi\n"),
        ("c/rossi/es1.gioco", DOUBLE),
        ("c/rossi.luca/es2.gioco", TRIPLE),
        ("c/verifica-verdi/es2.gioco", TRIPLE),
    ]);
    hand_out(folder.path());
    let json = json_in(folder.path(), &["c", "--varianti", "f"]);
    assert_eq!(outcomes(&json), ["rossi doppio corretto", "verdi triplo corretto"]);
    assert_has(&unassigned(&json)[0], "nessuno che si chiama `rossi.luca`");
}

#[cfg(target_os = "linux")]
#[test]
fn a_cache_in_front_of_the_compiler_is_bypassed_and_a_broken_compiler_is_explained() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    if !has_tools() {
        return;
    }
    let program = c_main("int n; scanf(\"%d\", &n); printf(\"%d\", 2 * n);");
    let failing = "#!/bin/sh\necho 'cannot create the cache' >&2\nexit 1\n";
    let tools = folder_with(&[("bin/ccache", failing), ("bin/rotto", failing)]);
    let tool = |name: &str| tools.path().join("bin").join(name);
    for name in ["ccache", "rotto"] {
        std::fs::set_permissions(tool(name), std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    symlink(tool("ccache"), tool("cc")).unwrap();
    let folder = folder_with(&[("compito.gioco", one_exercise()), ("ada.c", program)]);
    let path = format!("{}:{}", tool("").display(), std::env::var("PATH").unwrap());
    let grade = |compiler: &str| {
        finish(
            command(folder.path(), &["correggi", "compito.gioco", "ada.c"])
                .env("PATH", &path)
                .env("CC", compiler),
        )
    };
    for compiler in ["cc", "ccache cc"] {
        assert_has(&grade(compiler).success(), "doppio: corretto");
    }
    let warning = grade("rotto").stderr;
    for words in
        ["le consegne in C restano senza voto", "cannot create the cache", "variabile d'ambiente `CC`"]
    {
        assert_has(&warning, words);
    }
}
