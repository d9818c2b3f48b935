//! `gioco rivedi` over HTTP. `tests/browser` drives the page itself.

use super::server::Page;
use super::*;

fn graded(programs: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = folder_with(&[&[("compito.gioco", &*one_exercise())], programs].concat());
    grade_into(folder.path(), &["c"]).success();
    folder
}

#[test]
fn only_its_own_page_with_the_secret_is_answered() {
    let folder = graded(&[("c/ada.gioco", WORDY)]);
    let page = Page::open(folder.path(), &[]);
    let (host, inside) = (format!("Host: {}", page.host), format!("GET /{}/classe", page.secret));
    assert!(page.host.starts_with("127.0.0.1:") && page.secret.len() == 32);
    assert_ne!(Page::open(folder.path(), &[]).secret, page.secret);
    let admitted = page.send(&inside, &host, "");
    assert!(admitted.status == 200 && admitted.head.contains("default-src 'none'"), "{admitted:?}");
    for (start, headers) in [
        ("GET /classe".into(), host.clone()),
        ("GET //classe".into(), host.clone()),
        (format!("GET /{}/classe", &page.secret[1..]), host.clone()),
        (inside.clone(), host.replace("127.0.0.1", "example.invalid")),
        (inside.clone(), "Host: 127.0.0.1".into()),
        (inside.clone(), format!("{host}\r\nOrigin: http://example.invalid")),
        (inside.clone(), format!("{host}\r\nSec-Fetch-Site: cross-site")),
        (format!("POST /{}/annulla", page.secret), host.clone()),
        (format!("POST /{}/annulla", page.secret), format!("{host}\r\nOrigin: null")),
    ] {
        let reply = page.send(&start, &headers, "");
        assert!(reply.status == 403 && !reply.body.contains("ada"), "{start} {headers}: {reply:?}");
    }
    assert_eq!(page.get("../compito.gioco").status, 404);
}

#[test]
fn submissions_are_grouped_by_how_they_fail_or_are_worded() {
    let is_even = "confronto \"valori\"\ncasi per n da 1 a 8 restituisci \"{n}\" fine\n\
                   soluzione stampa(se leggi_intero() mod 2 == 0 allora \"pari\" altrimenti \"dispari\") fine";
    let saying = |even: &str, odd: &str| {
        format!("stampa(se leggi_intero() mod 2 == 0 allora \"{even}\" altrimenti \"{odd}\")")
    };
    let folder = folder_with(&[
        ("compito.gioco", sheet(is_even)),
        ("c/a.gioco", saying("even", "odd")),
        ("c/b.gioco", saying("gerade", "ungerade")),
        ("c/c.gioco", saying("Even!", "Odd!")),
        ("c/d.gioco", saying("odd", "even")),
        ("c/e.gioco", saying("pari", "pari")),
        ("c/f.gioco", "stampa(\"pari\")".into()),
        ("c/g.gioco", "stampa(\"dispari\")".into()),
    ]);
    grade_into(folder.path(), &["c"]).success();
    let page = Page::open(folder.path(), &[]);
    let group = |student: &str| -> String {
        let members = page.values(&format!("voto?studente={student}&voce=uno"), "chi");
        members
            .iter()
            .map(|shown| {
                serde_json::from_str::<Value>(shown).unwrap()["subject"]["studente"]
                    .as_str()
                    .unwrap()
                    .to_owned()
            })
            .collect()
    };
    assert_eq!(["a", "b", "d", "e", "g"].map(group), ["ac", "b", "d", "ef", "g"]);
}

#[test]
fn the_review_ends_with_the_failed_programs_whose_marks_stand_meanwhile() {
    let folder = graded(&[("c/ada.gioco", DOUBLE), ("c/bea.gioco", WRONG), ("c/ciro.gioco", WORDY)]);
    let page = Page::open(folder.path(), &[]);
    assert_has(&page.get("").body, "<h2>ciro ");
    page.decide(&["ciro"], "doppio", &[("punti", "5")]).success();
    let next = page.get("").body;
    assert!(
        next.contains("<h2>bea ")
            && next.contains("Questi punti vengono dai casi")
            && next.contains("Accetta 0 / 5"),
        "{next}"
    );
    assert_eq!(marks(folder.path())[1], "bea;;0;0;0;10;");
    page.decide(&["bea"], "doppio", &[("punti", "0")]).success();
    assert_has(&page.get("").body, "Hai visto tutto");
}

#[test]
fn a_folder_with_only_a_surname_is_offered_to_its_student_whose_points_go_in_one_row() {
    let folder = folder_with(&[
        ("compito.gioco", &*two_exercises()),
        ("classe.txt", "De Prova Anna\nEsempio Bruno\n"),
        ("c/De Prova/doppio.gioco", WRONG),
        ("c/Esempio Bruno/doppio.gioco", DOUBLE),
    ]);
    hand_out(folder.path());
    grade_into(folder.path(), &["c", "--varianti", "f"]).success();
    let page = Page::open(folder.path(), &[]);
    assert_has(&page.get("").body, r#"maxlength="200" value="De Prova Anna""#);
    assert_has(&page.get("").body, "<option selected>doppio");
    let key = page.values("", "chiave").remove(0);
    page.post("assegna", &[("chiave", &key), ("studente", "De Prova Anna"), ("esercizio", "doppio")])
        .success();
    page.decide(&["De+Prova+Anna"], "doppio", &[("punti", "1,5")]).success();
    assert_eq!(read(folder.path(), "v/correzioni.csv").matches("\"1,5\"").count(), 1);
}

#[test]
fn the_teachers_own_rows_and_columns_survive_a_decision() {
    let folder = graded(&[("c/ada.gioco", WORDY), ("c/bea.gioco", WORDY)]);
    let page = Page::open(folder.path(), &[]);
    write(
        folder.path(),
        "v/correzioni.csv",
        b"Classe 3A\nPunti,Studente,Esercizio,Orale\n1,BEA,doppio,\"s\xEC,\nbene\"\n",
    );
    page.decide(&["ada"], "doppio", &[("punti", "2.5"), ("nota", "=1+1; \"quasi\"")]).success();
    let expected = "\u{FEFF}\"Classe 3A\"\r\n\"Punti\";\"Studente\";\"Esercizio\";\"Orale\";\"nota\"\r\n\"1\";\"BEA\";\"doppio\";\"sì,\nbene\"\r\n\
                    \"2,5\";\"ada\";\"doppio\";\"\";\"'=1+1; \"\"quasi\"\"\"\r\n";
    assert_eq!(read(folder.path(), "v/correzioni.csv"), expected);
    assert_eq!(marks(folder.path()), ["ada;;2,5;2,5;5;10;", "bea;;1;1;2;10;"]);
    assert_has(&read(folder.path(), "v/studenti/ada.html"), "Nota del docente: =1+1; &#34;quasi&#34;");
}

#[test]
fn a_decision_that_cannot_be_taken_or_saved_says_so_and_changes_nothing() {
    let folder = graded(&[("c/ada.gioco", WORDY)]);
    let (folder, before) = (folder.path(), contents(folder.path()));
    Page::open(folder, &[("GIOCO_FAIL_WRITE", "1")])
        .decide(&["ada"], "doppio", &[("punti", "3")])
        .refusal("il disco è pieno");
    let page = Page::open(folder, &[]);
    for (points, why) in [
        ("6", "al massimo 5"),
        ("tre", "non è un numero"),
        ("-1", "non è un numero"),
        ("", "mancano i punti"),
    ] {
        page.decide(&["ada"], "doppio", &[("punti", points)]).refusal(why);
    }
    assert_eq!(contents(folder), before);

    let seen = page.values("", "chi").remove(0);
    write(folder, "c/ada.gioco", WRONG);
    grade_into(folder, &["c"]).success();
    page.post("decidi", &[("chi", &seen), ("punti", "5")]).refusal("i risultati sono cambiati");
    decide(folder, "ada;doppio;boh;");
    page.get("").refusal("riga 2");
}

#[test]
fn a_decision_is_kept_when_the_reports_cannot_follow_and_they_catch_up_later() {
    let folder = graded(&[("c/ada.gioco", WORDY)]);
    let (page, marks_file) = (Page::open(folder.path(), &[]), folder.path().join("v/voti.csv"));
    std::fs::remove_file(&marks_file).unwrap();
    std::fs::create_dir(&marks_file).unwrap();
    page.decide(&["ada"], "doppio", &[("punti", "3")]).success();
    assert_has(&page.get("classe").success(), "Non riesco a scrivere");
    std::fs::remove_dir(&marks_file).unwrap();
    assert!(!page.get("classe").success().contains("Non riesco"));
    assert_eq!(marks(folder.path()), ["ada;;3;3;6;10;"]);
}

#[test]
fn a_placed_file_stays_placed_until_it_is_another_file() {
    let folder =
        graded(&[("c/ada/prima.gioco", WRONG), ("c/ada/dopo.gioco", DOUBLE), ("c/bea/doppio.txt", DOUBLE)]);
    let (folder, page) = (folder.path(), Page::open(folder.path(), &[]));
    for student in ["ada", "bea"] {
        let key = page.values("", "chiave").remove(0);
        page.post("assegna", &[("chiave", &key), ("studente", student), ("esercizio", "doppio")]).success();
    }
    assert_has(&page.get("").success(), "Hai visto tutto");
    std::fs::remove_file(folder.join("v/risultati.json")).unwrap();
    grade_into(folder, &["c"]).success();
    assert_eq!(marks(folder), ["ada;;5;5;10;10;", "bea;;5;5;10;10;"]);
    write(folder, "c/bea/doppio.txt", WRONG);
    assert_has(&grade_into(folder, &["c"]).success(), "bea/doppio.txt: non è un file");
}

#[test]
fn a_changed_file_is_offered_its_new_points_and_undoing_reopens_it() {
    let folder = graded(&[("c/ada.gioco", WRONG)]);
    let (folder, page) = (folder.path(), Page::open(folder.path(), &[]));
    page.decide(&["ada"], "doppio", &[("punti", "1"), ("nota", "Non legge")]).success();
    write(folder, "c/ada.gioco", DOUBLE);
    assert_eq!(grade_into(folder, &["c"]).status, 0);
    assert_eq!(page.values("", "proposta"), ["5"]);
    page.decide(&["ada"], "doppio", &[("azione", "accetta"), ("proposta", "5"), ("nota", "Non legge")])
        .success();
    assert_eq!(marks(folder), ["ada;;5;5;10;10;"]);
    assert!(!read(folder, "v/studenti/ada.html").contains("Non legge"));
    page.post("annulla", &[("quante", "2")]).success();
    assert_eq!(marks(folder), ["ada;;1;1;2;10;doppio (cambiato)"]);
}
