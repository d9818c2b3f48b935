//! Exercises whose answer is a drawing, and `richiede`.

use super::*;

const RECTANGLE: &str = "importa \"disegno\"
esercizio uno \"Uno\"
    testo \"…\"
    caso \"80\"
    caso \"130\"
    soluzione
        sia base = leggi_intero()
        disegno.rettangolo(base, 50, dentro: \"rosso\")
        disegno.salva(\"mio.svg\")
    fine
fine
";

fn turtle(turn: &str, height: u32, rest: &str) -> String {
    format!(
        "importa \"disegno\" come t\nsia base = leggi_intero(\"Base? \")\nstampa(\"Ecco\")\n\
         per ogni lato in [base, {height}, base, {height}] fai t.avanti(lato); t.{turn}(90) fine\n{rest}"
    )
}

#[test]
fn a_drawing_is_checked_by_what_it_draws() {
    let results = expect(
        RECTANGLE,
        "uno",
        &[
            ("corretto-destra.gioco", turtle("destra", 50, "t.riempi(\"rosso\")")),
            ("corretto-sinistra.gioco", turtle("sinistra", 50, "t.riempi(\"#e12323\")")),
            ("sbagliato-alto.gioco", turtle("destra", 51, "t.riempi(\"rosso\")")),
            ("sbagliato-blu.gioco", turtle("destra", 50, "t.riempi(\"blu\")")),
            ("sbagliato-vuoto.gioco", turtle("destra", 50, "")),
            ("sbagliato-cancellato.gioco", turtle("destra", 50, "t.riempi(\"rosso\"); t.cancella()")),
            ("guasto-python.py", "print(input())".into()),
        ],
    );
    assert_says(
        &results["sbagliato-alto"]["spiegazione"],
        "largo 80 e alto 51, ma deve essere largo 80 e alto 50",
    );
    assert_says(&results["sbagliato-blu"]["spiegazione"], "ma non i colori");
    assert_says(&results["sbagliato-cancellato"]["spiegazione"], "non disegna niente");
}

#[test]
fn a_required_word_must_be_in_the_code_itself() {
    let script = sheet(
        "richiede \"per\", \"ripeti\"\ncaso \"2\"\ncaso \"3\"\nsoluzione\nstampa(leggi_intero() * 2)\nfine",
    );
    let doubled = "sia n, t = leggi_intero(), 0\nRIPETI n volte t += 2 fine\nstampa(t)";
    expect(
        &script,
        "uno",
        &[
            ("corretto-ciclo.gioco", doubled),
            ("vietato-commento.gioco", "stampa(leggi_intero(\"per\") * 2) # ripeti"),
        ],
    );
}

#[test]
fn a_blank_sheet_is_an_answer_too_and_a_function_that_draws_needs_a_driver() {
    let imported = |clauses: &str| format!("importa \"disegno\"\n{}", sheet(clauses));
    let steps = "ripeti leggi_intero() volte disegno.avanti(10) fine";
    let script = imported(&format!("caso \"0\"\ncaso \"2\"\nsoluzione\n{steps}\nfine"));
    let work = |code: &str| format!("importa \"disegno\"\n{code}");
    expect(
        &script,
        "uno",
        &[("corretto-a.gioco", work(steps)), ("sbagliato-b.gioco", work("disegno.avanti(20)"))],
    );

    let function = imported("prototipo \"funzione f(n)\"\ncaso 9\nsoluzione(n)\ndisegno.avanti(n)\nfine");
    let run = gioco_in(folder_with(&[("c.gioco", function)]).path(), &["prova", "c.gioco"], "");
    assert_has(&run.stderr, "la soluzione disegna, ma di una funzione");

    let driven = imported(
        "collaudo \"d.gioco\"\ncaso \"9\"\ncaso \"20\"\nsoluzione\ndisegno.avanti(leggi_intero())\nfine",
    );
    let folder = folder_with(&[
        ("compito.gioco", driven),
        ("d.gioco", "f(leggi_intero())".into()),
        ("c/a.gioco", work("funzione f(n) disegno.avanti(n) fine")),
        ("c/b.gioco", work("funzione f(n) fine")),
    ]);
    let results = &json_in(folder.path(), &["c"])["risultati"];
    assert_eq!([&results[0]["esito"], &results[1]["esito"]], ["corretto", "sbagliato"]);
}
