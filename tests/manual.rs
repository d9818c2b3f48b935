//! The teacher's manual, followed from top to bottom in one folder.
//!
//! A block whose language is followed by a name is a file to save, `sh` is commands, and `console` is part of
//! what the last command has printed.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::common::markdown::fenced_blocks;
use crate::common::tools::has_tools;
use crate::common::{GIOCO, folder_with, gioco_in, read, root, write, zipped};

const WORKSHEET: &str =
    "Identificativo,Nome,Valutazione,\"Valutazione massima\"\nPartecipante7,Anna Campione,,10.00\n";

/// The review page runs until it is stopped, so only its first words are read.
fn serves(folder: &Path, words: &[&str]) -> String {
    let mut command = Command::new(GIOCO);
    let mut server = command
        .current_dir(folder)
        .args(words)
        .arg("--senza-browser")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
    let address = lines.find(|line| line.contains("http://127.0.0.1"));
    server.kill().unwrap();
    server.wait().unwrap();
    address.expect("the page has an address")
}

#[test]
fn every_command_works_and_prints_what_the_manual_shows() {
    if !has_tools() {
        return;
    }
    // What the teacher downloads or receives.
    let annas = "stampa(somma(intervallo(6, leggi_intero(), passo: 6)))".as_bytes();
    let archive = zipped(&[("Anna Campione_7_assignsubmission_file/multipli.gioco", annas)]);
    let folder = folder_with(&[
        ("consegne.zip", &archive[..]),
        ("foglio.csv", WORKSHEET.as_bytes()),
        ("multipli.py", b"print(sum(range(20, int(input()) + 1, 20)))"),
        ("consegne_casa/Anna Campione.gioco", annas),
    ]);
    let (folder, mut printed) = (folder.path(), String::new());
    for (heading, text) in fenced_blocks(&read(root(), "docs/insegnanti.md")) {
        if let Some((_, name)) = heading.split_once(' ') {
            write(folder, name, text);
        } else if heading == "console" {
            assert!(
                printed.contains(&text),
                "the manual shows\n{text}but the command has printed\n{printed}"
            );
        } else {
            for line in text.lines() {
                let words = shlex::split(line.strip_prefix("gioco ").unwrap()).unwrap();
                let words: Vec<&str> = words.iter().map(String::as_str).collect();
                printed = if words[0] == "rivedi" {
                    serves(folder, &words)
                } else {
                    let run = gioco_in(folder, &words, "");
                    let is_quiet = run.stderr.is_empty() || ["pubblica", "varianti"].contains(&words[0]);
                    assert!(run.status == 0 && is_quiet, "{line}\n{}", run.transcript());
                    run.stdout
                };
            }
        }
    }
    assert!(read(folder, "foglio.csv").contains("Anna Campione,10.00"));
    assert!(read(folder, "fogli_pdp/studenti/Esempio Bruno.html").contains("78 minuti"));
}
