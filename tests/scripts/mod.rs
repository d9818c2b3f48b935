//! The bundled scripts: their own tests, and the exercises on good, short and wrong input.

mod games;

use crate::common::expectations::Collector;
use crate::common::{gioco, project_files, root};

/// Snapshots a run for each input. The good ones must succeed, and the bad ones fail with status 1.
fn check(script: &str, good: &[&str], bad: &[&str]) {
    let path = format!("scripts/esercizi/{script}.gioco");
    let inputs = good.iter().map(|input| (input, 0)).chain(bad.iter().map(|input| (input, 1)));
    let transcripts: Vec<_> = inputs
        .map(|(input, status)| {
            let run = gioco(&[&path], *input);
            assert_eq!(run.status, status, "{script} on {input:?}: {}", run.transcript());
            // How a report is drawn has its own snapshots; here only the message matters.
            format!("< {input:?}\n{}{}", run.stdout, run.stderr.split_inclusive('\n').next().unwrap_or(""))
        })
        .collect();
    insta::assert_snapshot!(script, transcripts.join("\n"));
}

#[test]
fn anagrams() {
    check("anagrammi", &["roma mora", "roma\nmorra\n", "aab abb", "città attic"], &["", "roma\n"]);
}

#[test]
fn poker_for_two() {
    check(
        "poker1",
        &["42, 3, 41, 28, 16, 21, 36, 35, 11, 25", "21 36 35 11 25\r\n42 3 41 28 16\r\n"],
        &[
            "",
            "1 2 3 4 5 6 7 8 9",
            "1 2 3 4 5 6 7 8 9 53",
            "0 2 3 4 5 6 7 8 9 10",
            "1 2 3 4 5 6 7 8 9 3",
            "1 2 tre",
        ],
    );
}

#[test]
fn poker_for_four() {
    let nineteen = "42, 2, 41, 29, 3, 21, 36, 35, 11, 25, 43, 40, 30, 4, 14, 8, 23, 9, 37";
    let with = |last| format!("{nineteen}, {last}");
    check("poker2", &[&with("12")], &[nineteen, &with("53"), &with("42"), &with("asso")]);
}

#[test]
fn least_and_greatest() {
    check(
        "minmax",
        &["5\n2.5 5 1.2 3 8", "2\n1,5 -2", "1 7", "0"],
        &["", "3\n1 2", "-1", "2\n1 due", "2.5 1 2"],
    );
}

#[test]
fn longest_run() {
    let good = ["La terra e' arata dal ratto trattato\ntaralli\n", "a b c\n ab", "abc\n\n"];
    check("lens", &good, &["", "abc\n"]);
}

#[test]
fn diamond() {
    check("rombo", &["0", "1", "2", "3", "4", "5", "6"], &["", "-3", "cinque"]);
}

#[test]
fn saddle() {
    let good = ["4\n3 4 19 1\n2 7 18 5\n10 3 12 7\n5 6 15 8\n", "2\n1 2\n3 4", "1 0.5", "0"];
    check("sella", &good, &["", "2\n1 2 3", "-2", "2\n1 2 x 4"]);
}

#[test]
fn search() {
    check(
        "ric",
        &["6\n7 2 8 7 7 4\n7", "3\n1, 2, 3\n9", "0 5"],
        &["", "3\n1 2", "3\n1 2 3", "-1 5", "2\n1 2\nx"],
    );
}

#[test]
fn every_prova_passes_with_either_collector() {
    let arguments = ["prova", "scripts/esercizi"];
    let report = Collector::Normal.run(root(), &arguments, "").success();
    assert!(report.contains("d'accordo con `classifica`"), "{report}");
    assert_eq!(Collector::Stressed.run(root(), &arguments, "").success(), report);
}

#[test]
fn the_lessons_are_sound_exercises() {
    gioco(&["prova", "scripts/corso", "--quante", "1"], "").success();
}

#[test]
fn no_script_earns_a_warning() {
    gioco(&["controlla", "scripts"], "").success();
}

#[test]
fn every_script_opens_with_a_summary_that_fits_the_list() {
    for path in project_files("scripts", "gioco") {
        let source = std::fs::read_to_string(&path).unwrap();
        let summary = source.lines().next().and_then(|line| line.strip_prefix("# "));
        assert!(summary.is_some_and(|summary| summary.chars().count() < 55), "{}", path.display());
    }
}
