//! `gioco traccia`.

use insta::assert_snapshot;

use crate::common::{Run, assert_refused, folder_with, gioco_in, read};

const SUM: &str = "\
sia totale = 0
sia dispari = []
per i da 1 a 3
    se i mod 2 == 0
        totale += i  # solo i pari
    altrimenti
        aggiungi(dispari, i)
    fine
fine
stampa(totale, dispari)
";

fn trace(source: &str, options: &[&str], input: &str) -> Run {
    let folder = folder_with(&[("p.gioco", source)]);
    gioco_in(folder.path(), &[&["traccia", "p.gioco"], options].concat(), input)
}

fn source_and_table(source: &str, options: &[&str], input: &str) -> String {
    format!("{source}--\n{}", trace(source, options, input).transcript())
}

#[test]
fn a_row_for_each_statement_and_condition() {
    assert_snapshot!(source_and_table(SUM, &[], ""));
}

#[test]
fn every_kind_of_loop() {
    let source = "parametro volte = 1\nsia n = leggi_intero()\nmentre n > 1 fai n -= 1 fine\n\
                  ripeti volte volte scrivi(\"*\") fine\nripeti\n    n += 1\nfine quando n == 3\n\
                  per ogni c in \"aa\" fai stampa(c) fine\n";
    assert_snapshot!(source_and_table(source, &["volte=2"], "2"));
}

#[test]
fn calls_are_indented() {
    let source = "funzione fattoriale(n)\n    se n <= 1 allora restituisci 1 fine\n    \
                  restituisci n * fattoriale(n - 1)\nfine\nstampa(fattoriale(3), mappa([1, 2], x => x + 1))\n";
    assert_snapshot!(source_and_table(source, &[], ""));
}

#[test]
fn a_call_shows_the_heading_of_a_function_on_one_line() {
    let table = trace("funzione f(n = (1)) stampa(n) fine\nf()\n", &["--csv"], "").success();
    assert!(table.contains("\r\n1;1;│ → funzione f(n = (1));1;;\r\n"), "{table}");
}

#[test]
fn a_change_through_another_name_is_seen() {
    assert_snapshot!(source_and_table("sia v = [1, 2]\nsia w = v\nw[0], w[1] = w[1], w[0]\n", &[], ""));
}

#[test]
fn a_failure_comes_after_the_rows_that_led_to_it() {
    let source = "tenta\n    errore(\"ahi\")\ncattura problema\n    stampa(problema)\nfine\nsia n = 0\nstampa(1 / n)\n";
    assert_snapshot!(source_and_table(source, &[], ""));
}

#[test]
fn many_variables_share_a_column() {
    let source = "sia a, b, c, d, f = 1, 2, 3, 4, 5\nsia g, h, i, l = 6, 7, 8, 9\na, l = l, a\n";
    assert_snapshot!(source_and_table(source, &[], ""));
}

#[test]
fn it_keeps_to_the_chosen_variables() {
    let table = trace(SUM, &["--variabili", "i,totale", "--csv"], "").success();
    assert!(table.starts_with("\u{FEFF}passo;riga;istruzione;i;totale;condizione;uscita\r\n"), "{table}");
    let misspelt = trace(SUM, &["--variabili", "totle"], "");
    assert_refused(&misspelt, "forse intendevi `totale`");
}

#[test]
fn an_endless_loop_stops_at_the_stated_row() {
    let endless = "sia n = 0\nmentre vero\n    tenta\n        n += 1\n    cattura\n    fine\nfine\n";
    for (options, rows) in [(&[][..], 200), (&["--righe", "7"], 7)] {
        let run = trace(endless, options, "");
        assert_eq!((run.status, run.stdout.lines().count()), (0, rows + 2));
        assert!(run.stderr.starts_with(&format!("Mi sono fermato dopo {rows} righe")), "{run:?}");
    }
    assert_eq!(trace("stampa(1)\n", &["--righe", "1"], "").stderr, "");
}

#[test]
fn csv_holds_no_formula() {
    let source = "sia n = -1\nstampa(\"=1+1; sì\")\n";
    let expected = "\u{FEFF}passo;riga;istruzione;n;condizione;uscita\r\n1;1;sia n = -1;-1;;\r\n\
                    2;2;\"stampa(\"\"=1+1; sì\"\")\";;;\"'=1+1; sì\"\r\n";
    let folder = folder_with(&[("p.gioco", source)]);
    assert_eq!(gioco_in(folder.path(), &["traccia", "--csv", "p.gioco"], "").success(), expected);
    let table = gioco_in(folder.path(), &["traccia", "p.gioco", "--salva", "t.csv"], "").success();
    assert!(table.starts_with("passo  riga"), "{table}");
    assert_eq!(read(folder.path(), "t.csv"), expected);
}

#[test]
fn the_table_never_overwrites_a_program() {
    let folder = folder_with(&[("p.gioco", SUM)]);
    assert_eq!(gioco_in(folder.path(), &["traccia", "p.gioco", "--salva", "p.gioco"], "").status, 2);
    assert_eq!(read(folder.path(), "p.gioco"), SUM);
    assert!(trace(SUM, &["--csv", "t.csv"], "").stderr.contains("prima di `t.csv` manca `--salva`"));
}

#[test]
fn a_loop_with_no_rounds_has_a_row() {
    let folder = folder_with(&[(
        "p.gioco",
        "per i da 3 a 1 fai stampa(i) fine\nper j da 1 a 1 fai fine\nsia n = 0\nripeti\n n += 1\n se n == 2 allora interrompi fine\nfine\n",
    )]);
    insta::assert_snapshot!(gioco_in(folder.path(), &["traccia", "p.gioco"], "").success());
}

#[test]
fn two_variables_of_one_name_have_a_column_each() {
    let folder = folder_with(&[("p.gioco", "sia n = 1\nfunzione f(n)\n    n += 10\nfine\nf(5)\nn += 1\n")]);
    let csv = gioco_in(folder.path(), &["traccia", "p.gioco", "--csv", "--variabili", "n"], "").success();
    let cells: Vec<String> =
        csv.lines().map(|row| row.split(';').skip(3).take(2).collect::<Vec<_>>().join("|")).collect();
    assert_eq!(cells, ["n (riga 1)|n (riga 2)", "1|", "|5", "|15", "|", "2|"]);
}
