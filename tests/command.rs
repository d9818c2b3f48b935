//! The command line: statuses, parameters, seeds, and usage errors in Italian.

use insta::assert_snapshot;

use crate::common::{Run, assert_has, folder_with, gioco, gioco_in};

const GAME: &str = "parametro giocatori = 4\nparametro posta = 1.5\nparametro nome = \"Ada\"\nparametro veloce = falso\n\
                    stampa([giocatori, posta, nome, veloce])\n";

fn beside_game(arguments: &[&str]) -> Run {
    gioco_in(folder_with(&[("partita.gioco", GAME), ("note.gioco.txt", "")]).path(), arguments, "")
}

/// Each command line, split at its spaces, with what it prints.
fn transcripts(lines: &[&str]) -> String {
    let one = |line: &&str| {
        format!("$ gioco {line}\n{}\n\n", beside_game(&Vec::from_iter(line.split(' '))).transcript())
    };
    lines.iter().map(one).collect()
}

#[test]
fn the_status_says_how_the_run_ended() {
    for (arguments, status) in [
        (&["partita.gioco"][..], 0),
        (&["esegui", "partita.gioco"], 0),
        (&["-e", "sia"], 1),
        (&["-e", "errore(\"no\")"], 1),
        (&["assente.gioco"], 2),
        (&["--boh"], 2),
        (&["--max-passi", "10", "-e", "mentre vero fai fine"], 3),
    ] {
        let run = beside_game(arguments);
        assert_eq!((run.status, run.stderr.is_empty()), (status, status == 0), "{arguments:?}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_script_with_130_and_keeps_its_output() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use crate::common::GIOCO;

    let mut command = Command::new(GIOCO);
    command.args(["-e", "stampa(\"via\"); mentre vero fai tenta cattura fine fine"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap(), "via");
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(output.stderr.starts_with(b"errore: esecuzione interrotta"));
}

#[test]
fn a_parameter_is_read_as_the_type_of_its_default() {
    assert_eq!(beside_game(&["partita.gioco"]).success(), "[4, 1.5, \"Ada\", falso]\n");
    let words = ["partita.gioco", "veloce=vero", "nome=7=è {x}", "posta=2,5", "giocatori=-8"];
    assert_eq!(beside_game(&words).success(), "[-8, 2.5, \"7=è \\{x\\}\", vero]\n");
    assert_eq!(gioco(&["-e", "parametro n = 1; n * 2", "n=21"], "").success(), "42\n");
}

#[test]
fn wrong_parameters() {
    assert_snapshot!(transcripts(&[
        "partita.gioco giocatore=8",
        "partita.gioco giocatori=otto",
        "partita.gioco veloce=1",
        "partita.gioco giocatori = 8",
        "partita.gioco posta=1 posta=2",
        "note.gioco.txt n=1",
    ]));
}

#[test]
fn wrong_usage() {
    assert_snapshot!(transcripts(&[
        "partita",
        "partta.gioco",
        "note.gioco",
        "controla partita.gioco",
        "run partita.gioco",
        "esegui",
        "traccia",
        "--sem 3",
        "--seme",
        "--seme tre",
        "--seme -1",
        "--seme 1 --seme 2",
        "controlla --json=1 partita.gioco",
        "esempi qui là",
        "completamenti dos",
    ]));
}

#[test]
fn a_name_that_the_shell_has_cut_at_its_spaces_is_shown_in_quotes() {
    let folder = folder_with(&[("il mio gioco.gioco", "stampa(1)")]);
    let refused = gioco_in(folder.path(), &["prova", "il", "mio", "gioco.gioco"], "");
    assert_eq!(refused.status, 2);
    assert_has(&refused.stderr, "tra virgolette: \"il mio gioco.gioco\"");
}

#[test]
fn every_help_page_is_italian() {
    let main = gioco(&["--help"], "").success();
    assert_eq!(main, gioco(&["aiuto"], "").success());
    let listing = main.split("Comandi:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let commands: Vec<&str> =
        listing.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"traccia"), "{main}");
    let pages =
        commands.iter().filter(|name| !name.is_empty()).map(|name| gioco(&[name, "--help"], "").success());
    for page in pages.chain([main.clone()]) {
        assert!(page.contains("Uso:") && page.contains("Esempi:\n  gioco"), "{page}");
        for english in
            ["Usage", "Options", "OPTIONS", "Arguments", "Commands", "Print", "default", "possible"]
        {
            assert!(!page.contains(english), "{english} in {page}");
        }
    }
    assert_eq!(gioco(&["--versione"], "").success(), format!("gioco {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_failure_after_a_draw_tells_the_seed_that_repeats_it() {
    let code = "errore(testo(casuale(1, 10^15)))";
    let first = gioco(&["-e", code], "").stderr;
    let seed = first.split("`--seme ").nth(1).unwrap().split('`').next().unwrap();
    let again = gioco(&["-e", code, "--seme", seed], "").stderr;
    assert!(first.starts_with(&again) && !again.contains("--seme"), "{first}{again}");
    assert!(!gioco(&["-e", "1 / 0"], "").stderr.contains("--seme"));
}

#[test]
fn prova_runs_the_tests_and_not_the_program_below_them() {
    let source = "funzione doppio(x) restituisci x + 2 fine\nprova \"di due\"\n    verifica(doppio(2) == 4)\nfine\n\
                  prova \"di tre\"\n    verifica(doppio(3) == 6)\nfine\nprova \"senza ingresso\"\n    \
                  verifica(leggi() == nulla)\nfine\nstampa(\"programma\")\n";
    let folder = folder_with(&[("doppio.gioco", source)]);
    assert_eq!(gioco_in(folder.path(), &["doppio.gioco"], "").success(), "programma\n");
    assert_snapshot!(gioco_in(folder.path(), &["prova", "doppio.gioco"], "riga\n").transcript());
}

#[test]
fn esempi_lists_and_copies_but_never_overwrites_an_edit() {
    assert!(gioco(&["esempi"], "").success().contains("poker.gioco  "));
    let folder = tempfile::tempdir().unwrap();
    for _twice in 0..2 {
        gioco_in(folder.path(), &["esempi", "miei"], "").success();
    }
    assert!(!gioco_in(folder.path(), &["miei/poker.gioco"], "").success().is_empty());
    let edited = folder.path().join("miei/poker.gioco");
    std::fs::write(&edited, "# mio\n").unwrap();
    assert_eq!(gioco_in(folder.path(), &["esempi", "miei"], "").status, 2);
    assert_eq!(std::fs::read_to_string(edited).unwrap(), "# mio\n");
}

#[test]
fn a_shell_gets_its_completions() {
    let script = gioco(&["completamenti", "bash"], "").success();
    assert!(script.contains("controlla") && script.contains("--max-passi"), "{script}");
}

#[test]
fn esci_ends_a_program_well_and_fails_a_test() {
    let code = "funzione basta() tenta esci() cattura; stampa(\"presa\") fine fine\nstampa(1)\nmappa([1], x => basta())\nstampa(2)";
    assert_eq!(gioco(&["-e", code], "").success(), "1\n");
    let exercise = "esercizio uno \"Uno\"\ntesto \"…\"\ncaso \"1\" => \"1\"\ncaso \"2\"\nsoluzione stampa(leggi() + \" \"); esci() fine\nfine\n";
    let folder =
        folder_with(&[("p.gioco", format!("prova \"a\" esci() fine\nprova \"b\" fine\n{exercise}"))]);
    let run = gioco_in(folder.path(), &["prova", "p.gioco"], "");
    assert!(run.status == 1 && run.stdout.ends_with("2 prove superate, 1 fallita\n"), "{}", run.transcript());
}

#[test]
fn waiting_for_ever_after_the_end_of_input_stops_with_its_cause() {
    let run = gioco(&["-e", "mentre leggi() != \"basta\" fai fine"], "a\n");
    assert!(run.status == 3 && run.stderr.contains("continua a leggere"), "{}", run.transcript());
}

#[test]
fn a_script_named_like_a_later_command_still_runs() {
    let folder = folder_with(&[("giochi", "stampa(6 * 7)")]);
    assert_eq!(gioco_in(folder.path(), &["giochi"], "").success(), "42\n");
    assert!(gioco(&["giochi"], "").success().contains("tombola"));
    assert!(gioco_in(folder.path(), &["snake"], "").stderr.contains("`gioco giochi snake`"));
}
