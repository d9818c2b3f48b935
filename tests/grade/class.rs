//! A whole class: folders, archives, variants, reports, corrections and Moodle's worksheet.

use std::fs;

use super::*;

#[test]
fn files_find_their_student_and_exercise_or_are_listed() {
    let folder = folder_with(&[
        ("compito.gioco", SHEET),
        ("c/ada/Esercizio 1.gioco", SAME_WORDS),
        ("c/ada/tutte.gioco", DOUBLES),
        ("c/ada/es1.exe", "MZ"),
        ("c/bea/es1/main.gioco", SAME_WORDS),
        ("c/bea/relazione.pdf", "%PDF-"),
        ("c/ciro/es1.gioco", SAME_WORDS),
        ("c/ciro/uguali.gioco", "stampa(1)"),
        ("c/dino/boh.gioco", SAME_WORDS),
        ("c/eva_doppi.gioco", DOUBLES),
        ("c/__MACOSX/ada/._es1.gioco", ""),
    ]);
    let json = json_in(folder.path(), &["c"]);
    assert_eq!(
        outcomes(&json),
        [
            "ada uguali corretto",
            "ada doppi corretto",
            "bea uguali corretto",
            "bea doppi mancante",
            "ciro uguali guasto",
            "dino uguali mancante",
            "dino doppi mancante",
            "eva doppi corretto",
        ]
    );
    assert_eq!(
        unassigned(&json),
        [
            "bea/relazione.pdf: non è un file .c, .cpp, .py o .gioco",
            "ciro/es1.gioco: c'è più di un file per l'esercizio `uguali`",
            "ciro/uguali.gioco: c'è più di un file per l'esercizio `uguali`",
            "dino/boh.gioco: dal nome non si capisce di quale esercizio è",
        ]
    );
    assert_eq!(json, json_in(folder.path(), &["c"]));
    assert_eq!(outcomes(&json_in(folder.path(), &["c/ada"])), ["ada uguali corretto", "ada doppi corretto"]);
    assert_eq!(outcomes(&json_in(folder.path(), &["c", "--studente", "EVA"])), ["eva doppi corretto"]);
}

#[test]
fn the_reports_of_an_earlier_run_are_no_submissions() {
    let folder = folder_with(&[("compito.gioco", SHEET), ("ada/es1.gioco", SAME_WORDS)]);
    let grade = || json_in(folder.path(), &[".", "--cartella", "."]);
    assert_eq!(grade(), grade());
}

#[test]
fn an_archive_is_read_in_each_of_moodles_layouts_and_is_not_trusted() {
    let right = SAME_WORDS.as_bytes();
    let names: Vec<String> = (0..502).map(|number| format!("{number}.h")).collect();
    let crowded = zipped(&names.iter().map(|name| (&**name, &b""[..])).collect::<Vec<_>>());
    let archive = zipped(&[
        ("Ada Uno_11_assignsubmission_file/es1.gioco", right),
        ("Ada Uno_11_assignsubmission_file/../../fuori.gioco", right),
        ("Bea Due_12_assignsubmission_file_/es1.gioco", right),
        ("Bea Due_12_assignsubmission_file_/es2.gioco", b"-> ../compito.gioco"),
        ("Niccolò Tre_13_assignsubmission_file_es1.gioco", right),
        ("Niccolò Tre_13_assignsubmission_file_es2.gioco", &vec![b' '; 2 << 20]),
        ("Partecipante_14_assignsubmission_file/tutto.zip", &zipped(&[("lavoro\\es1.gioco", right)])),
        ("Partecipante_15_assignsubmission_file/rotto.zip", b"PK"),
        ("Partecipante_15_assignsubmission_file/troppi.zip", &crowded),
    ]);
    let folder = folder_with(&[("compito.gioco", SHEET.as_bytes()), ("consegne.zip", &archive)]);
    let json = json_in(folder.path(), &["consegne.zip", "--esercizio", "uguali"]);
    assert_eq!(
        outcomes(&json),
        [
            "Ada Uno uguali corretto",
            "Bea Due uguali corretto",
            "Niccolò Tre uguali corretto",
            "Partecipante 14 uguali corretto",
            "Partecipante 15 uguali mancante",
        ]
    );
    let listed = unassigned(&json);
    let reasons =
        ["esce dall'archivio", "collegamento", "più grande di 1 MiB", "rovinato", "più di 500 file"];
    assert!(
        listed.len() == reasons.len() && listed.iter().zip(reasons).all(|(line, why)| line.contains(why)),
        "{listed:#?}"
    );

    write(
        folder.path(),
        "3A.zip",
        zipped(&[("classe/ada/es1.gioco", right), ("classe/bea/es1.gioco", right)]),
    );
    assert_eq!(
        outcomes(&json_in(folder.path(), &["3A.zip"])),
        ["ada uguali corretto", "bea uguali corretto"]
    );
}

#[test]
fn each_student_meets_their_own_variant() {
    let varying = sheet("varia k = casuale(1, 999999)\ncaso \"\"\nsoluzione stampa(k) fine");
    let list = "matricola;cognome;nome\n0011;D'Uno;Ada\n0012;Due;Bea\n0013;Tre;Ciro\n0014;Tre;Ciro\n";
    let folder = folder_with(&[("compito.gioco", &*varying), ("classe.csv", list)]);
    let folder = folder.path();
    gioco_in(
        folder,
        &["varianti", "compito.gioco", "--studenti", "classe.csv", "--cartella", "v", "--seme", "5"],
        "",
    )
    .success();
    let register: Value = serde_json::from_str(&read(folder, "v/registro.json")).unwrap();
    let adas = format!("stampa({})", register["studenti"][0]["varianti"]["uno"]["k"].as_str().unwrap());
    let names =
        ["Ada D’Uno_1_assignsubmission_file/a.gioco", "0012.gioco", "Ciro Tre/a.gioco", "Ignoto/a.gioco"];
    write(folder, "c.zip", zipped(&names.map(|name| (name, adas.as_bytes()))));

    let json = json_in(folder, &["c.zip", "--varianti", "v"]);
    assert_eq!(outcomes(&json)[..2], ["0011 uno corretto", "0012 uno sbagliato"]);
    let listed = unassigned(&json);
    assert!(
        listed.len() == 2 && listed[0].contains("più di uno studente") && listed[1].contains("nessuno"),
        "{listed:?}"
    );
    // The namesakes' file may be either's, so neither gets a silent 0.
    assert_eq!(outcomes(&json)[2..], ["0013 uno mancante", "0014 uno mancante"]);

    let refusal = |arguments: &[&str], words: &str| {
        let run = gioco_in(folder, &[&["correggi", "compito.gioco", "c.zip"], arguments].concat(), "");
        assert_refused(&run, words);
    };
    refusal(&[], "--varianti");
    refusal(&["--varianti", "v", "--cartella", "v"], "verrebbero sostituiti");
    write(folder, "compito.gioco", varying.replace("999999", "99"));
    refusal(&["--varianti", "v"], "non dà più la variante");
}

#[test]
fn the_teachers_corrections_win_however_they_were_saved() {
    let lower_case = SAME_WORDS.replace("SI", "si");
    let folder = folder_with(&[
        ("compito.gioco", SHEET),
        ("c/007/es1.gioco", &lower_case),
        ("c/007/es2.gioco", DOUBLES),
    ]);
    let (folder, arguments) = (folder.path(), ["correggi", "compito.gioco", "c", "--cartella", "v"]);
    let marks = || marks(folder).concat();
    gioco_in(folder, &arguments, "").success();
    let quoted = |row: &str| format!("\"{}\"\r\n", row.replace(';', "\";\""));
    assert_eq!(
        read(folder, "v/voti.csv"),
        format!(
            "\u{FEFF}{}{}",
            quoted("studente;nome;uguali;doppi;punti;totale;su;da vedere"),
            quoted("007;;;6;6;;10;uguali (formato)")
        )
    );
    assert_eq!(
        read(folder, "v/correzioni.csv"),
        format!("\u{FEFF}{}{}", quoted("studente;esercizio;punti;nota"), quoted("007;uguali;;"))
    );

    let utf16 = "\u{FEFF}Studente\tEsercizio\tPunti\tNota\r\n7\tUguali\t3,5\tperché sì\r\n".encode_utf16();
    for saved in [
        b"studente;esercizio;punti;nota\r\n7;uguali;3,5;perch\xE9 s\xEC\r\n;;;\r\n".to_vec(),
        "nota,punti,esercizio,studente\nperché sì,\"3,50\",uguali,'007".into(),
        utf16.flat_map(u16::to_le_bytes).collect(),
    ] {
        write(folder, "v/correzioni.csv", &saved);
        gioco_in(folder, &arguments, "").success();
        assert_eq!(marks(), "007;;3,5;6;9,5;9,5;10;");
        assert!(read(folder, "v/studenti/007.html").contains("perché sì"));
        assert_eq!(fs::read(folder.join("v/correzioni.csv")).unwrap(), saved);
    }
    for (row, why) in [
        ("007,uguali,tre", "non è un numero"),
        ("007,uguali,5", "al massimo 4"),
        ("007,uguali,3,5", "3 o 3,5"),
        ("008,uguali,1", "`008`"),
        ("007,altro,1", "`altro`"),
        ("007,doppi,1,\"Quasi\n007,uguali,2,copiato", "virgolette"),
        ("007,doppi,1,\"Quasi\n007,uguali,2,copiato\"", "virgolette"),
        ("007,uguali,1\n007,uguali,2", "dà altri punti"),
    ] {
        write(folder, "v/correzioni.csv", format!("studente,esercizio,punti,nota\n{row}"));
        let run = gioco_in(folder, &arguments, "");
        assert!(
            run.status == 2 && run.stderr.contains(why) && run.stderr.contains("riga"),
            "{}",
            run.transcript()
        );
        assert_eq!(marks(), "007;;3,5;6;9,5;9,5;10;");
    }
}

#[test]
fn the_worksheet_gets_the_settled_marks_and_nothing_else_changes() {
    let worksheet = |marks: [&str; 2]| {
        format!(
            "\u{FEFF}Identificativo,\"Nome completo\",Stato,Valutazione,\"Valutazione massima\",Commento\r\n\
             \"Partecipante 1\",\"Ada Uno\",\"Consegnato, \"\"tardi\"\"\nieri\",{},\"30,00\",\r\n\
             \"Partecipante 2\",\"Bea Due\",x,\"7,00\",\"30,00\",=1\r\n\
             \"Partecipante 3\",\"Ada Uno\",x,{},100.00,\r\n\"Partecipante 4\",\"Dino Assente\",x,,100.00,",
            marks[0], marks[1]
        )
    };
    let folder = folder_with(&[
        ("compito.gioco", SHEET),
        ("foglio.csv", &worksheet(["", "1"])),
        ("c/Ada Uno_1_assignsubmission_file/es1.gioco", SAME_WORDS),
        ("c/Bea Due_2_assignsubmission_file/es1.gioco", &SAME_WORDS.replace("SI", "si")),
        ("c/Ada Uno_3_assignsubmission_file/es2.gioco", DOUBLES),
    ]);
    let fill =
        |file| gioco_in(folder.path(), &["correggi", "compito.gioco", "c", "--foglio-moodle", file], "");
    let run = fill("foglio.csv");
    assert!(run.status == 0 && run.stderr.contains("Bea Due"), "{}", run.transcript());
    assert_eq!(read(folder.path(), "foglio.csv"), worksheet(["\"12,00\"", "60.00"]));
    assert!(fill("compito.gioco").stderr.contains("non ha le colonne"));
}

#[test]
fn names_and_output_stay_text() {
    let program = "stampa(\"<script>\" + carattere(27) + \"[2J\" + carattere(155))";
    let archive = zipped(&[("=1+<b>\x1B[31m/es1.gioco", program.as_bytes())]);
    let folder = folder_with(&[("compito.gioco", SHEET.as_bytes()), ("c.zip", &archive)]);
    let run = |extra: &[&str]| {
        gioco_in(folder.path(), &[&["correggi", "compito.gioco", "c.zip"], extra].concat(), "").success()
    };
    let (terminal, json) = (run(&["--cartella", "v"]), run(&["--json"]));
    let page = fs::read_dir(folder.path().join("v/studenti")).unwrap().next().unwrap().unwrap().path();
    let (page, report, marks) = (
        fs::read_to_string(page).unwrap(),
        read(folder.path(), "v/rapporto.html"),
        read(folder.path(), "v/voti.csv"),
    );
    assert!(
        [&terminal, &json, &page, &report, &marks].iter().all(|shown| !shown.contains(['\x1B', '\u{9B}']))
    );
    assert!(terminal.contains("<script>␛[2J") && marks.contains("\n\"'=1+<b>␛"), "{terminal}{marks}");
    assert!(page.contains("<mark>&#60;script&#62;␛[2J") && page.contains("<mark>SI</mark>"), "{page}");
    assert!(!page.contains("<b>") && !report.contains("<b>") && report.contains("Distribuzione dei voti"));
}
