//! `confronto "valori"` from end to end. The rules of the reading have their own tests, beside them.

use super::*;

fn cubes() -> String {
    sheet(
        "punti 10\nconfronto \"valori\"\nesempio \"2\"\ncasi 9 restituisci \"{casuale(3, 300)}\" fine\n\
         soluzione stampa(leggi_intero() ^ 3) fine\n\
         errore_tipico \"Questo è il quadrato.\" stampa(leggi_intero() ^ 2) fine",
    )
}

fn wordy(answer: &str) -> String {
    format!(
        "stampa(\"Un numero da 1 a 300?\")\nsia n = leggi_intero()\nstampa(\"<b>Il cubo</b> di {{n}} è {{{answer}}}.\")"
    )
}

#[test]
fn each_language_may_answer_in_its_own_words() {
    if !has_tools() {
        return;
    }
    let cpp = "#include <iostream>\nint main() { int n; std::cout << \"n = \"; std::cin >> n; std::cout << n << \"^3 = \" << n * n * n; }";
    expect(
        &cubes(),
        "uno",
        &[
            (
                "corretto-c.c",
                c_main(
                    "int n; printf(\"Numero 1\"); scanf(\"%d\", &n); printf(\"%d.00 è il cubo\", n * n * n);",
                ),
            ),
            ("corretto-cpp.cpp", cpp.into()),
            ("corretto-python.py", "n = float(input('n? '))\nprint('Il cubo di', n, 'è', n ** 3)".into()),
            ("corretto-gioco.gioco", wordy("n * n * n")),
        ],
    );
}

#[test]
fn marks_diagnosis_and_reduction_work_on_the_values_read() {
    let results = expect(
        &cubes(),
        "uno",
        &[("sbagliato-square.gioco", wordy("n * n")), ("sbagliato-large.gioco", wordy("minimo(n, 100) ^ 3"))],
    );
    assert_eq!(results["sbagliato-square"]["diagnosi"], "Questo è il quadrato.");
    assert_eq!(
        results["sbagliato-square"]["controesempio"],
        json!({"ingresso": "2", "atteso": "8", "ottenuto": "4"})
    );
    let large = &results["sbagliato-large"];
    assert_eq!(
        large["controesempio"],
        json!({"ingresso": "101", "atteso": "1030301", "ottenuto": "1000000"})
    );
    let passed = large["superati"].as_f64().unwrap();
    assert!((2.0..10.0).contains(&passed), "{large}");
    assert_eq!(points(large), (Some((700.0 * (passed - 1.0) / 9.0).round() / 100.0), None));
}

#[test]
fn an_echo_earns_nothing_though_it_is_often_right() {
    let largest = sheet(
        "confronto \"valori\"\ncasi 20 restituisci \"{casuale(1, 99)} {casuale(1, 99)}\" fine\n\
         soluzione stampa(massimo(leggi_interi(2))) fine",
    );
    let results = expect(
        &largest,
        "uno",
        &[
            ("sbagliato-first.gioco", "stampa(\"Il massimo è\", leggi_intero())"),
            ("sbagliato-both.gioco", "stampa(leggi_interi(2))"),
        ],
    );
    assert!(results["sbagliato-first"]["superati"].as_u64() > Some(3));
    assert_says(&results["sbagliato-first"]["spiegazione"], "ripete un valore dell'ingresso");
    assert_eq!(
        [points(&results["sbagliato-first"]), points(&results["sbagliato-both"])],
        [(Some(0.0), None); 2]
    );
}

#[test]
fn synonyms_turn_a_doubt_into_a_pass() {
    let primes = |clause: &str| {
        sheet(&format!(
            "confronto \"valori\"\n{clause}\ncasi per n da 2 a 13 restituisci \"{{n}}\" fine\n\
             soluzione stampa(se leggi_intero() in [2, 3, 5, 7, 11, 13] allora \"SI\" altrimenti \"NO\") fine"
        ))
    };
    let saying = |yes: &str, no: &str| {
        format!("stampa(se leggi_intero() in [2, 3, 5, 7, 11, 13] allora \"{yes}\" altrimenti \"{no}\")")
    };
    let results = expect(&primes(""), "uno", &[("formato-a.gioco", saying("È primo", "È composto"))]);
    assert_eq!(points(&results["formato-a"]), (None, Some(1.0)));
    expect(
        &primes("sinonimi {\"SI\": [\"primo\"], \"NO\": [\"composto\"]}"),
        "uno",
        &[
            ("corretto-words.gioco", saying("È primo", "È composto")),
            ("corretto-negation.gioco", saying("È primo", "Non è primo")),
            ("sbagliato-swapped.gioco", saying("È composto", "È primo")),
        ],
    );
}

#[test]
fn a_menu_is_right_by_its_values_and_a_doubt_by_its_text() {
    let menu = |comparison: &str| {
        sheet(&format!(
            "confronto \"{comparison}\"\ncasi 8\nrestituisci unisci(genera(casuale(1, 3), i => \"{{casuale(1, 2)}} {{casuale(10, 30)}} \")) + \"3\"\nfine\n\
             soluzione\nripeti\nsia s = leggi_intero()\nse s == 3 allora interrompi fine\nsia n = leggi_intero()\n\
             stampa(se s == 1 allora n * n altrimenti se n < 20 allora \"A\" altrimenti \"B\")\nfine\nfine"
        ))
    };
    let program = "ripeti\nstampa(\"1. Area\\n2. Fascia\\n3. Esci\\nChe cosa vuoi fare a questo punto?\")\nsia s = leggi_intero()\n\
                   se s == 3 allora interrompi fine\nstampa(\"Numero:\")\nsia n = leggi_intero()\n\
                   stampa(se s == 1 allora \"Area: {n * n}\" altrimenti se n < 20 allora \"Fascia A\" altrimenti \"Fascia B\")\n\
                   fine\nstampa(\"Arrivederci\")";
    expect(
        &menu("valori"),
        "uno",
        &[("corretto-a.gioco", program), ("sbagliato-b.gioco", &program.replace("< 20", "< 25"))],
    );
    expect(&menu("parole"), "uno", &[("formato-a.gioco", program)]);
}

#[test]
fn the_students_page_shows_all_that_was_printed_with_the_answer_marked() {
    let folder = folder_with(&[("compito.gioco", cubes()), ("c/ada.gioco", wordy("n * n * n"))]);
    json_in(folder.path(), &["c", "--cartella", "v"]);
    let page = read(folder.path(), "v/studenti/ada.html");
    let shown =
        "Un numero da 1 a 300?\n&#60;b&#62;Il cubo&#60;/b&#62; di 2 è <mark class=\"answer\">8</mark>.";
    assert!(page.contains(shown), "{page}");
}
