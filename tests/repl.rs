//! The REPL, fed by a pipe. tests/terminal.rs drives it from a keyboard.

use std::path::Path;

use insta::assert_snapshot;

use crate::common::{Run, folder_with, gioco, gioco_in, read};

const LIBRARY: (&str, &str) = ("conti.gioco", "sia base = 10\nfunzione più(x) restituisci x + base fine\n");

fn session_in(folder: &Path, input: &str) -> Run {
    gioco_in(folder, &["--seme", "1"], input)
}

/// The input, then the output, then the reports.
fn session(input: &str) -> String {
    format!("{input}--\n{}", session_in(folder_with(&[LIBRARY]).path(), input).transcript())
}

#[test]
fn values_are_shown_and_blocks_span_lines() {
    let input = "2 + 3\n\"ciao\"\nnulla\nsia v = [1,\n2]\nper ogni x in v\n\nse x > 1\nstampa(x)\nfine\nfine\n\
                 1 +\n2\n\"\"\"\nfine\n  di riga\n\"\"\"\nse vero allora 1 fine_ = 0 fine\n7";
    let run = gioco(&[], input);
    assert_eq!((run.status, &*run.stdout), (1, "5\n\"ciao\"\n2\n3\n\"fine\\n  di riga\"\n7\n"));
    assert_eq!(run.stderr.matches("errore: ").count(), 1, "{}", run.stderr);
}

#[test]
fn an_error_keeps_the_state_and_leaves_no_half_made_name() {
    assert_snapshot!(session(
        "sia x = 5\nsia y = x / 0\ny\nsia x = [][0]\nx\nsia a = 1; sia b = a / 0\na\nb\nif x > 0:\nx\n"
    ));
}

#[test]
fn names_may_be_declared_again_or_later() {
    assert_snapshot!(session(
        "funzione f() restituisci k * 2 fine\nf()\nsia k = 2\nf()\nsia k = 5\nf()\n\
         funzione g() restituisci f() + 1 fine\nfunzione f() restituisci 0 fine\ng()\n\
         costante C = 1\nC = 2\ncostante C = 3\nC\n"
    ));
}

#[test]
fn a_mistake_inside_a_block_runs_none_of_it() {
    let run = gioco(&[], "se falso\nsia x == 1\nstampa(\"no\")\nfine\nstampa(\"sì\")\nmentre vero\n");
    assert_eq!((run.status, &*run.stdout), (1, "sì\n"));
    assert!(run.stderr.contains("manca il `fine` di questo `mentre`"), "{}", run.stderr);
}

#[test]
fn a_script_reads_the_lines_after_its_entry() {
    assert_eq!(gioco(&[], "sia n = leggi_intero()\n21\nn * 2\n").success(), "42\n");
}

#[test]
fn huge_values_are_shortened() {
    let shown = gioco(&[], "intervallo(1, 100000)\n\"a\" * 100000\n2^100000\n").success();
    let lines: Vec<&str> = shown.lines().collect();
    assert!(shown.len() < 2500, "{shown}");
    assert!(lines[0].starts_with("[1, 2, 3, ") && lines[0].contains("… (elementi: 100.000;"), "{shown}");
    assert!(lines[1].contains("a… (caratteri: 100.000;"), "{shown}");
    assert_eq!(lines[2], "<intero di circa 30.103 cifre>");
}

#[test]
fn a_limit_ends_only_its_entry() {
    let run = gioco(&["--max-passi", "1000"], "sia n = 1\nmentre vero fai fine\nripeti 900 volte fine\nn\n");
    assert_eq!((run.status, &*run.stdout), (3, "1\n"));
    assert_eq!(run.stderr.matches("errore: ").count(), 1, "{}", run.stderr);
}

#[test]
fn help_explains_commands_keywords_and_functions() {
    let overview = gioco(&[], "aiuto\n").success();
    assert_eq!(overview, gioco(&[], ":aiuto\n").success());
    for word in
        [":variabili", ":carica FILE", ":salva FILE", ":seme N", ":azzera", ":esci", "altrimenti", "mescola"]
    {
        assert!(overview.contains(word), "{word} in {overview}");
    }
    assert!(gioco(&[], "aiuto ordina\n").success().starts_with("ordina(v, chiave = nulla"));
    assert_snapshot!(session(":aiuto mentre\n:carica conti\n:aiuto più\n:aiuto lungezza\n:aiuto print\n"));
}

#[test]
fn commands_load_list_and_forget() {
    assert_snapshot!(session(
        ":carica conti.gioco\npiù(1)\n:carica \"conti.gioco\"\nstruttura Punto x, y fine\nsia p = Punto(1, 2)\n\
         :variabili\n:azzera\n:variabili\nbase\n"
    ));
}

#[test]
fn wrong_commands_are_explained() {
    assert_snapshot!(session(":sava x\n:boh\n:salva\n:azzera tutto\n:seme tre\n:carica assente\n"));
}

#[test]
fn a_seed_repeats_the_draws() {
    let expected = gioco(&["--seme", "7", "-e", "casuale(1, 10^9)"], "").success();
    let drawn = gioco(&[], ":seme 7\ncasuale(1, 10^9)\n:seme 7\ncasuale(1, 10^9)\n").success();
    assert_eq!(drawn, expected.repeat(2));
}

#[test]
fn there_are_several_ways_out() {
    for exit in [":esci", "esci", "exit()", "quit"] {
        assert_eq!(gioco(&[], format!("1\n{exit}\n2\n")).success(), "1\n");
    }
    assert_eq!(gioco(&[], "sia esci = 3\nesci\n").success(), "3\n");
}

#[test]
fn a_saved_session_runs_and_prints_the_same() {
    let folder = folder_with(&[LIBRARY]);
    let input = "sia x = 5  # il primo\nx + 1  # sei\nx / 0\nsia a = 1; sia b = a / 0; sia c = 3\na\n\
                 funzione f() restituisci k * x fine\nsia k = 2\nf()\nsia x = 7\nf()\n\
                 funzione f() restituisci 0 fine\nf()\ncostante C = 1\ncostante C = 2\nC\n\
                 struttura Punto x, y fine\nPunto(1, 2)\nimporta \"conti.gioco\"\nconti.più(1)\n\
                 :carica conti\nper i da 1 a 2\n    stampa(più(i))\nfine\nordina([2, 1])\n:salva sessione\n";
    let shown = session_in(folder.path(), input).stdout.replace("Salvato in `sessione.gioco`.\n", "");
    assert_snapshot!(read(folder.path(), "sessione.gioco"));
    assert_eq!(gioco_in(folder.path(), &["sessione.gioco"], "").success(), shown);
}

#[test]
fn a_name_made_up_for_saving_is_none_of_the_sessions() {
    let folder = folder_with(&[LIBRARY]);
    let input = "sia P_1 = 1\nstruttura P x fine\nstruttura P x, y fine\nP(P_1, 2).y\n:salva s\n";
    session_in(folder.path(), input).success();
    assert_eq!(gioco_in(folder.path(), &["s.gioco"], "").success(), "2\n");
}

#[test]
fn a_session_saved_in_another_folder_finds_its_imports() {
    let folder = folder_with(&[LIBRARY]);
    session_in(folder.path(), "importa \"conti.gioco\"\nconti.base\n:salva altrove/s\n").success();
    assert_eq!(gioco_in(folder.path(), &["altrove/s.gioco"], "").success(), "10\n");
}

#[test]
fn saving_overwrites_nothing_when_nobody_can_be_asked() {
    let folder = folder_with(&[LIBRARY]);
    let run = session_in(folder.path(), "sia s = 1\n:salva conti\ns\n");
    assert_eq!((run.status, &*run.stdout), (1, "1\n"));
    assert_eq!(read(folder.path(), LIBRARY.0), LIBRARY.1);
}

#[test]
fn a_script_can_leave_its_names_to_a_session() {
    let broken = ("rotto.gioco", "parametro n = 1\nsia v = [n]\nsia x = v[1]\n");
    let folder = folder_with(&[LIBRARY, broken]);
    assert_eq!(gioco_in(folder.path(), &["-i", "conti.gioco"], "più(base)\n").success(), "20\n");
    assert_eq!(gioco(&["-i", "-e", "sia n = 4"], "n * n\n").success(), "16\n");
    let after_failure = gioco_in(folder.path(), &["-i", "rotto.gioco", "n=8"], "v\n");
    assert_eq!((after_failure.status, &*after_failure.stdout), (1, "[8]\n"));
}
