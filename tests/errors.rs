//! Beginners' mistakes, each with the report that it earns.
//!
//! A family is a file in tests/errors, where a line `== title` starts a program. Its snapshot
//! holds each program with its report.

use serde_json::Value;

use crate::common::{Run, assert_refused, folder_with, gioco_in, read, root, write};

const FILE: &str = "programma.gioco";
const SCRIPTS_TO_SPOIL: [&str; 3] =
    ["esercizi/sella.gioco", "esercizi/anagrammi.gioco", "compiti/varianti.gioco"];

fn run(source: &str, arguments: &[&str]) -> Run {
    let lines = source.lines().filter_map(|line| line.strip_prefix("# ingresso: "));
    let input: String = lines.flat_map(|line| [line, "\n"]).collect();
    gioco_in(folder_with(&[(FILE, source)]).path(), arguments, input)
}

struct Program {
    title: String,
    source: String,
}

fn programs(family: &str) -> Vec<Program> {
    let file = read(root(), &format!("tests/errors/{family}.txt"));
    let program = |block: &str| {
        let (title, source) = block.split_once('\n').unwrap();
        Program { title: title.into(), source: format!("{source}\n") }
    };
    format!("\n{}", file.trim_end()).split("\n== ").skip(1).map(program).collect()
}

/// Takes the snapshot of a family, after `check` has seen each program and its run.
fn family(name: &str, arguments: &[&str], check: impl Fn(&Program, &Run)) {
    let mut snapshot = String::new();
    for program in programs(name) {
        let outcome = run(&program.source, arguments);
        check(&program, &outcome);
        snapshot += &format!("== {}\n{}--\n{}\n\n", program.title, program.source, outcome.transcript());
    }
    insta::assert_snapshot!(name, snapshot, "each program, then its report");
}

fn points_and_cures(program: &Program, outcome: &Run) {
    let is_whole = outcome.stderr.contains(FILE) && outcome.stderr.contains("\n  aiuto: ");
    assert!(is_whole, "a report needs a place and a cure:\n{}{}", program.source, outcome.transcript());
}

fn fails_with_a_cure(program: &Program, outcome: &Run) {
    assert_ne!(outcome.status, 0, "{}", program.source);
    points_and_cures(program, outcome);
}

/// What a run refuses at once, `controlla` reports in the same words.
fn is_found_before_running(program: &Program, outcome: &Run) {
    fails_with_a_cure(program, outcome);
    let source = &program.source;
    let checked = run(source, &["controlla", FILE]);
    assert_eq!(outcome.stdout, "", "{source}");
    assert!(checked.stderr.starts_with(&outcome.stderr), "{source}{}", checked.transcript());
}

/// `controlla` has an error or a warning for it, even if a run only fails on reaching it.
fn is_noticed_by_controlla(program: &Program, outcome: &Run) {
    fails_with_a_cure(program, outcome);
    points_and_cures(program, &run(&program.source, &["controlla", FILE]));
}

#[test]
fn habits_from_other_languages() {
    family("habits", &[FILE], is_noticed_by_controlla);
}

#[test]
fn pseudocode_and_mathematics() {
    family("blackboard", &[FILE], is_noticed_by_controlla);
}

#[test]
fn slips_of_syntax() {
    family("syntax", &[FILE], is_found_before_running);
}

#[test]
fn blocks_that_do_not_balance() {
    family("blocks", &[FILE], is_found_before_running);
}

#[test]
fn names() {
    family("names", &[FILE], is_found_before_running);
}

#[test]
fn failures_while_running() {
    family("running", &["--seme", "1", FILE], fails_with_a_cure);
}

#[test]
fn an_error_is_passed_on_only_from_inside_its_cattura() {
    // The lines of the report's places: where it happened, then each call.
    let lines_named = |rescue: &str, after: &str| {
        let source = format!(
            "funzione muovi() errore(\"no\") fine\n\
             funzione lamenta(x) errore(x) fine\n\
             funzione turno() tenta muovi() cattura problema\n{rescue}\nfine fine\n\
             turno()\n{after}"
        );
        let report = run(&source, &[FILE]).stderr;
        let line = |place: &str| place.split(':').nth(1).unwrap().parse().unwrap();
        report.split(FILE).skip(1).map(line).collect::<Vec<u32>>()
    };
    assert_eq!(lines_named("errore(problema)", ""), [1, 3, 6]);
    assert_eq!(lines_named("lamenta(problema)", ""), [1, 4, 6]);
    assert_eq!(lines_named("stampa(problema)", "muovi()"), [1, 7]);
    assert_eq!(lines_named("stampa(problema)", "lamenta(\"sono stanco\")"), [2, 7]);
}

#[test]
fn warnings() {
    family("warnings", &["controlla", FILE], |Program { source, .. }, outcome| {
        assert_eq!(outcome.status != 0, outcome.stderr.contains("errore: "), "{source}");
    });
}

fn listed_problems(checked: &Run) -> Vec<Value> {
    let json: Value = serde_json::from_str(&checked.stdout).unwrap();
    json["problemi"].as_array().unwrap().clone()
}

fn problems(source: &str) -> Vec<Value> {
    listed_problems(&run(source, &["controlla", "--json", FILE]))
}

fn with_fix(source: &str, fix: &Value) -> String {
    let offset = |end: &str| {
        let [line, column] = [0, 1].map(|part| fix[end][part].as_u64().unwrap() as usize - 1);
        let start: usize = source.split_inclusive('\n').take(line).map(str::len).sum();
        start + source[start..].chars().take(column).map(char::len_utf8).sum::<usize>()
    };
    [&source[..offset("da")], fix["testo"].as_str().unwrap(), &source[offset("a")..]].concat()
}

#[test]
fn each_slip_earns_its_one_warning_and_its_fix_mends_it() {
    family("slips", &["controlla", FILE], |Program { title, source }, _| {
        let [problem] = &problems(source)[..] else { panic!("not one warning for:\n{source}") };
        assert_eq!(problem["codice"].as_str(), title.split(':').next(), "{source}");
        if !problem["correzione"].is_null() {
            let mended = with_fix(source, &problem["correzione"]);
            assert!(problems(&mended).is_empty(), "{mended}");
        }
    });
}

#[test]
fn right_programs_that_look_like_slips_earn_no_warning() {
    for Program { title, source } in programs("sound") {
        assert_eq!(problems(&source), [] as [Value; 0], "{title}\n{source}");
    }
    assert_eq!(gioco_in(root(), &["controlla", "benches"], "").stderr, "");
}

#[test]
fn controlla_writes_json_for_a_whole_folder() {
    let folder = folder_with(&[
        ("a.gioco", "sia città = 1\n"),
        ("b.gioco", "stampa(\"è\", totle)\n"),
        ("c.gioco", "stampa(\"non viene eseguito\")\n"),
        ("d.gioco", "%PDF-1.7"),
        ("note.txt", "non è un programma"),
    ]);
    let outcome = gioco_in(folder.path(), &["controlla", "--json", "."], "");
    assert_eq!((outcome.status, &*outcome.stderr), (2, ""));
    let json: Value = serde_json::from_str(&outcome.stdout.replace("\\\\", "/")).unwrap();
    insta::assert_snapshot!("json", format!("{json:#}"));
}

#[test]
fn controlla_does_not_approve_of_a_folder_without_programs() {
    let outcome = gioco_in(folder_with(&[("compito.txt", "")]).path(), &["controlla", "."], "");
    assert_refused(&outcome, "nessun file");
}

/// Takes each `fine` out of the bundled programs in turn, and then writes it twice.
#[test]
fn indentation_finds_every_missing_or_extra_fine() {
    let folder = tempfile::tempdir().unwrap();
    gioco_in(folder.path(), &["esempi", "."], "").success();
    let mut tried = 0;
    for script in SCRIPTS_TO_SPOIL {
        let text = read(folder.path(), script);
        let blamed_line = |lines: Vec<&str>| {
            write(folder.path(), script, lines.join("\n"));
            let problem = &listed_problems(&gioco_in(folder.path(), &["controlla", "--json", script], ""))[0];
            assert!(problem["messaggio"].as_str().unwrap().contains("`fine`"), "{problem}");
            problem["riga"].as_u64().unwrap() as usize - 1
        };
        let lines: Vec<&str> = text.lines().collect();
        for (at, end) in lines.iter().enumerate().filter(|(_, line)| line.trim() == "fine") {
            let margin = end.trim_end_matches("fine");
            let opens = |line: &&str| {
                let code = line.strip_prefix(margin).unwrap_or_default();
                code.starts_with(char::is_alphabetic)
                    && !code.starts_with("altrimenti")
                    && !code.starts_with("cattura")
            };
            let opener = lines[..at].iter().rposition(opens).unwrap();
            assert_eq!(blamed_line([&lines[..at], &lines[at + 1..]].concat()), opener, "{script}:{}", at + 1);
            assert_eq!(blamed_line([&lines[..=at], &lines[at..]].concat()), at + 1, "{script}:{}", at + 1);
            tried += 1;
        }
    }
    assert!(tried > 20);
}

#[test]
fn a_failure_in_a_module_names_both_files() {
    let module = "funzione metà(n)\n    restituisci n div 2\nfine\n";
    let main = "importa \"conti.gioco\"\nstampa(conti.metà(\"8\"))\n";
    let folder = folder_with(&[("conti.gioco", module), (FILE, main)]);
    let report = gioco_in(folder.path(), &[FILE], "").stderr;
    assert!(report.contains("╭─ conti.gioco:2:"), "{report}");
    assert!(report.contains("dentro `metà`, chiamata da programma.gioco:2:8"), "{report}");
}

#[test]
fn a_report_stays_short_and_cannot_drive_the_terminal() {
    let source = format!("stampa(\"\x1B[2J{}\x1B[2J\", totle)\n", "à".repeat(100_000));
    let report = run(&source, &[FILE]).stderr;
    assert!(report.contains("programma.gioco:1:100020"), "{report}");
    assert!(report.len() < 1000 && !report.contains('\x1B'), "{report}");
}

#[test]
fn independent_mistakes_of_syntax_are_reported_together() {
    family("several", &[FILE], |Program { source, .. }, _| {
        let marked =
            (1..).zip(source.lines()).filter(|(_, line)| line.ends_with("# qui")).map(|(number, _)| number);
        let reported: Vec<u64> =
            problems(source).iter().map(|problem| problem["riga"].as_u64().unwrap()).collect();
        assert_eq!(reported, marked.collect::<Vec<_>>(), "{source}");
    });
}

/// Spoils each line of the bundled programs in turn, in ways that stay on that line.
#[test]
fn one_mistake_earns_one_report() {
    let folder = tempfile::tempdir().unwrap();
    let slips = [
        (")", ""),
        ("(", "(("),
        (" == ", " = "),
        ("\"", "'"),
        (", ", " "),
        ("se ", "if "),
        (" = ", " := "),
        ("fine", "end"),
    ];
    let mut spoilt = 0;
    for script in SCRIPTS_TO_SPOIL {
        let text = read(&root().join("scripts"), script);
        for (right, wrong) in slips {
            for (at, _) in text.match_indices(right).filter(|_| right != "\"" || !text.contains("\"\"\"")) {
                spoilt += 1;
                let source = [&text[..at], wrong, &text[at + right.len()..]].concat();
                write(folder.path(), &format!("{spoilt}.gioco"), source);
            }
        }
    }
    let found = listed_problems(&gioco_in(folder.path(), &["controlla", "--json", "."], ""));
    let is_about_syntax = |problem: &&Value| {
        let code = problem["codice"].as_str().unwrap();
        problem["tipo"] == "errore" && !code.starts_with("nome-") && !code.starts_with("variabile-")
    };
    let errors: Vec<_> = found.iter().filter(is_about_syntax).collect();
    let cascades: Vec<_> = errors.windows(2).filter(|pair| pair[0]["file"] == pair[1]["file"]).collect();
    assert!(cascades.is_empty() && errors.len() > spoilt / 2, "{cascades:#?}");
}

#[test]
fn every_problem_has_a_documented_code_and_every_fix_removes_its_problem() {
    let manual = read(root(), "docs/errors.md");
    let mut fixes = 0;
    for family in ["habits", "blackboard", "syntax", "blocks", "names", "warnings", "slips", "several"] {
        for Program { source, .. } in programs(family) {
            let before = problems(&source);
            for problem in &before {
                assert!(manual.contains(&format!("`{}`", problem["codice"].as_str().unwrap())), "{problem}");
                if !problem["correzione"].is_null() {
                    let mended = with_fix(&source, &problem["correzione"]);
                    let is_the_same = |other: &Value| {
                        ["messaggio", "riga", "colonna"].iter().all(|key| other[key] == problem[key])
                    };
                    assert!(!problems(&mended).iter().any(is_the_same), "{source}\n{mended}");
                    fixes += 1;
                }
            }
        }
    }
    assert!(fixes > 60, "{fixes}");
}
