//! The programs in tests/language, each held against its own comments.

mod common;

use common::expectations::{Collector, check_file, check_source};

fn check_every_program(collector: Collector) {
    let entries = std::fs::read_dir(common::root().join("tests/language")).unwrap();
    let mut programs: Vec<_> =
        entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    programs.sort();
    assert!(!programs.is_empty());
    let faults: Vec<_> = programs
        .iter()
        .filter_map(|path| Some(format!("{}: {}", path.display(), check_file(path, collector).err()?)))
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn programs_do_what_their_comments_say() {
    check_every_program(Collector::Normal);
}

#[test]
fn programs_do_the_same_when_the_collector_always_fires() {
    check_every_program(Collector::Stressed);
}

#[test]
fn the_runner_notices_each_kind_of_departure() {
    assert_eq!(check_source("# ingresso: a\nstampa(leggi())\n# => a\nerrore(1)\n# esce: 1 riga 4"), Ok(()));
    for wrong in [
        "stampa(1)\n# => 2",
        "stampa(1)",
        "scrivi(1)\n# => 1",
        "# => 1",
        "errore(1)",
        "# esce: 1 riga 1",
        "errore(1)\n# esce: 3 riga 1",
        "errore(1)\n# esce: 1 riga 2",
    ] {
        assert!(check_source(wrong).is_err(), "{wrong}");
    }
}

/// Each is refused before anything runs.
const REFUSED: &[&str] = &[
    "sia x = .5",
    "sia x = 5.",
    "sia x = 3x",
    "sia x = 1__0",
    "sia x = 1_",
    "sia x = 1e999",
    "sia x = 'a'",
    r#"sia x = "\q""#,
    r#"sia x = "{}""#,
    r#"sia x = "}""#,
    r#"sia x = "\u{D800}""#,
    r#"sia x = «a""#,
    "sia x",
    "sia x = 3,5",
    "sia a, b = 1, 2, 3",
    "sia a, a = 1, 2",
    "sia a, b = 1, 2; a, b += 1, 1",
    "sia se = 1",
    "sia x = x",
    "sia x = 1 + y => y",
    "sia x = 1 + se vero allora 1 altrimenti 2",
    "sia x = 1\n+ 2",
    "costante X = 1; X = 2",
    "parametro X = 1; X += 2",
    "funzione f() fine; f = 1",
    "struttura S x fine; S = 1",
    "stampa = 1",
    "per i da 1 a 2 fai i = 0 fine",
    "per i da 1 a 2 fai sia i = 0 fine",
    "funzione f(a) sia a = 1 fine",
    "funzione f(a, a) fine",
    "funzione f(a = b, b = 1) fine",
    "tenta cattura p; sia p = 1 fine",
    "se vero allora sia x = 1 fine; stampa(x)",
    "ripeti; sia x = vero; fine quando x",
    "interrompi",
    "restituisci 1",
    "ripeti 1 volte sia f = funzione() continua fine fine",
    "struttura S x, x fine",
    "struttura S in fine",
    "funzione f(a, b) fine; f(a: 1, 2)",
    "funzione f() parametro X = 1 fine",
    r#"se vero allora importa "mercante" fine"#,
    r#"se vero allora prova "p" fine fine"#,
    r#"importa "non_esiste.gioco""#,
    r#"importa "non_esiste""#,
    "inverti([1])",
    "mescola([1])",
    r#"ripulisci("a")"#,
    r#"sostituisci("a", "a", "b")"#,
];

#[test]
fn mistakes_are_refused_before_any_output() {
    let refusal = |code: &str| format!("stampa(1)\n{code}\n# esce: 1 riga {}", 1 + code.lines().count());
    let faults: Vec<_> =
        REFUSED.iter().filter_map(|code| Some((code, check_source(&refusal(code)).err()?))).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_cycle_of_imports_lists_its_files() {
    let run = common::gioco(&["tests/language/moduli/ciclo_a.gioco"], "");
    let message = run.stderr.lines().next().unwrap();
    assert_eq!(run.status, 1);
    assert!(message.contains("ciclo_a.gioco") && message.contains("ciclo_b.gioco"), "{}", run.stderr);
}

#[test]
fn the_command_line_sets_the_parameters_of_the_main_file_only() {
    let main = "importa \"m.gioco\"\nparametro n = 1; parametro x = 0.5; parametro b = vero; parametro t = \"\"\n\
                stampa([n, x, b, t, m.n, m.suo])";
    let folder = common::folder_with(&[("p.gioco", main), ("m.gioco", "parametro n = 7; parametro suo = 8")]);
    let run = |words: &[&str]| common::gioco_in(folder.path(), &[&["p.gioco"], words].concat(), "");
    assert_eq!(run(&["n=-3", "x=2", "b=falso", "t=4=a"]).success(), "[-3, 2.0, falso, \"4=a\", 7, 8]\n");
    for wrong in ["n=2.5", "n=", "x=due", "b=1", "suo=1"] {
        assert_eq!(run(&[wrong]).status, 2, "{wrong}");
    }
}

#[test]
fn a_function_may_have_more_names_than_the_register_window() {
    let names: String = (0..600).map(|n| format!("sia x{n} = [{n}]\n")).collect();
    let total = (0..600).map(|n| format!("x{n}[0]")).collect::<Vec<_>>().join(" + ");
    let source = format!(
        "funzione f()\n{names}per i da 1 a 2 fai x599[0] += (k => k * i)(x598[0]) fine\n\
         restituisci {total}\nfine\nstampa(f())\n# => {}",
        599 * 600 / 2 + 3 * 598
    );
    assert_eq!(check_source(&source), Ok(()));
}
