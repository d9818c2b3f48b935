//! Every limit ends in a message and status 3, and what is only large simply works.

use crate::common::{Run, folder_with, gioco, gioco_in};

const MIB: usize = 1 << 20;
const TOO_DEEP: &str = "più di 200 parentesi o blocchi";
const TOO_LONG: &str = "più di 1.000.000 cifre";

fn run(source: &str, options: &[&str]) -> Run {
    gioco_in(folder_with(&[("p.gioco", source)]).path(), &[&["p.gioco"], options].concat(), "")
}

fn output(source: &str) -> String {
    run(source, &[]).success().trim_end().into()
}

#[track_caller]
fn assert_limit(source: &str, options: &[&str], words: &str) {
    let Run { status, stderr, .. } = run(source, options);
    let start: String = source.chars().take(100).collect();
    assert!(status == 3 && stderr.contains(words) && stderr.len() < 2000, "{start}\n[{status}] {stderr}");
}

fn nested(open: &str, inside: &str, close: &str, depth: usize) -> String {
    format!("{}{inside}{}", open.repeat(depth), close.repeat(depth))
}

fn numbered(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

#[test]
fn source_size() {
    let padded = |bytes: usize| format!("stampa(1)#{}", " ".repeat(bytes - 10));
    assert_eq!(output(&padded(16 * MIB)), "1");
    assert_limit(&padded(16 * MIB + 1), &[], "più grande di 16 MiB");
}

#[test]
fn a_dense_source_is_refused_before_it_is_parsed() {
    for source in ["x;".repeat(2_000_001), format!("stampa(\"{}\")", "{x}".repeat(2_000_000))] {
        assert_limit(&source, &[], "più di 4.000.000 tra parole, numeri e simboli");
    }
}

#[test]
fn nesting() {
    let brackets = [("(", ")"), ("[", "]"), ("{1: ", "}"), ("assoluto(", ")"), ("\"{", "}\"")];
    for (open, close) in brackets {
        let source = |depth| format!("sia x = {}", nested(open, "1", close, depth));
        assert_eq!(output(&source(200)), "");
        assert_limit(&source(201), &[], TOO_DEEP);
        assert_limit(&source(100_000), &[], TOO_DEEP);
    }
    for open in ["se vero\n", "ripeti 1 volte\n", "funzione f()\n"] {
        assert_eq!(output(&nested(open, "", "fine\n", 200)), "");
        assert_limit(&nested(open, "", "fine\n", 201), &[], TOO_DEEP);
        assert_limit(&nested(open, "", "fine\n", 100_000), &[], TOO_DEEP);
    }
}

#[test]
fn chains_that_nest_without_brackets() {
    for (before, after) in
        [("-", ""), ("non ", ""), ("x => ", ""), ("2 ^ ", ""), ("", "[0]"), ("", "()"), ("", ".a")]
    {
        assert_limit(&format!("sia x = {}", nested(before, "PI", after, 100_000)), &[], TOO_DEEP);
    }
}

/// A parser that tried two ways into each level would never finish these.
#[test]
fn unclosed_nesting_is_not_exponential() {
    let openers = [
        "(",
        "[",
        "{",
        "{1: ",
        "f(",
        "f(a: ",
        "v[",
        "v[1:",
        "(a = ",
        "(a, ",
        "\"{",
        "(x => ",
        "(se vero allora ",
        "f(funzione() ",
        "f(funzione(a = ",
        "f(funzione() x = ",
        "f(funzione() restituisci ",
        "f(funzione() se ",
        "f(funzione() ripeti ",
        "f(funzione() per i da ",
    ];
    let blocks = [
        "se vero\n",
        "se vero\naltrimenti\n",
        "ripeti\n",
        "tenta\n",
        "prova \"p\"\n",
        "esercizio e \"t\"\ncasi 1\n",
    ];
    for source in openers
        .map(|open| format!("sia x = {}", open.repeat(60)))
        .into_iter()
        .chain(blocks.map(|open| open.repeat(60)))
    {
        assert_eq!(run(&source, &[]).status, 1, "{source}");
    }
}

#[test]
fn call_depth() {
    let source = |depth: usize| {
        format!(
            "funzione f(n) restituisci se n == 1 allora 1 altrimenti 1 + f(n - 1) fine\nstampa(f({depth}))"
        )
    };
    assert_eq!(output(&source(200_000)), "200000");
    assert_limit(&source(200_001), &[], "più di 200.000 chiamate");
}

#[test]
fn depth_through_builtins() {
    let source = |depth: usize| {
        format!(
            "funzione f(n) restituisci se n == 0 allora 0 altrimenti 1 + mappa([n - 1], f)[0] fine\nstampa(f({depth}))"
        )
    };
    assert_eq!(output(&source(200)), "200");
    assert_limit(&source(201), &[], "più di 200 chiamate annidate");
}

#[test]
fn digits_of_an_integer() {
    assert_eq!(output("stampa((10^999999 * 9) mod 7)"), "5");
    for value in [
        "10^1000000",
        "10^999999 * 10",
        "9^9^9",
        "2^(10^30)",
        "intero(\"9\" * 1000001)",
        &"9".repeat(1_000_001),
    ] {
        assert_limit(&format!("sia n = {value}"), &[], TOO_LONG);
    }
}

#[test]
fn names_in_one_function() {
    let source = |count| format!("funzione f()\n{}fine", numbered(count, |i| format!("sia v{i} = 0\n")));
    assert_limit(&source(50_001), &[], "più di 50.000 nomi");
}

#[test]
fn memory_that_grows_little_by_little() {
    for growth in [
        "aggiungi(v, 1)",
        "v = [v]",
        "t += t",
        "t += \"abc\"",
        "d[lunghezza(d)] = 1",
        "sia w = v; v = [() => w]",
    ] {
        let source = format!("sia v, t, d = [], \"a\", {{}}\nripeti\n{growth}\nfine");
        assert_limit(&source, &["--max-memoria", "4"], "più di 4 MiB di memoria");
    }
    let garbage = "ripeti 1000 volte\nsia v = lista(10000, 0); aggiungi(v, v)\nfine";
    run(garbage, &["--max-memoria", "4"]).success();
}

#[test]
fn memory_that_a_builtin_asks_for_at_once() {
    for value in [
        "lista(10^12)",
        "lista(10^30)",
        "matrice(10^6, 10^6)",
        "intervallo(1, 10^12)",
        "genera(10^12, x => x)",
        "permutazioni(intervallo(1, 20))",
        "combinazioni(intervallo(1, 60), 30)",
        "\"a\" * 10^12",
        "parola_casuale(10^12)",
        "sostituisci(\"a\" * 10^5, \"a\", \"b\" * 10^5)",
        "unisci(lista(10^5, \"a\" * 10^5))",
        "caratteri(\"a\" * 10^7)",
        "testo(condivisa)",
        "stampa(condivisa)",
        "tabella([[condivisa]])",
    ] {
        let source = format!(
            "sia condivisa = [1]\nripeti 60 volte condivisa = [condivisa, condivisa] fine\nsia x = {value}"
        );
        assert_limit(&source, &["--max-memoria", "16"], "più di 16 MiB di memoria");
    }
    assert_limit("sia v = lista(10^12)", &[], "più di 1.024 MiB di memoria");
}

#[test]
fn the_walk_that_prints_deep_data_counts_as_memory() {
    let source = "sia v = []\nripeti 100000 volte v = [v] fine\n";
    run(source, &["--max-memoria", "12"]).success();
    assert_limit(&format!("{source}sia t = testo(v)"), &["--max-memoria", "12"], "più di 12 MiB di memoria");
}

#[test]
fn a_line_of_input_counts_as_memory() {
    let run = gioco(&["--max-memoria", "1", "-e", "leggi()"], "a".repeat(2 * MIB));
    assert!(run.status == 3 && run.stderr.contains("più di 1 MiB di memoria"), "{run:?}");
}

#[test]
fn steps() {
    run("ripeti 990 volte fine", &["--max-passi", "1000"]).success();
    for source in [
        "ripeti 1010 volte fine",
        "mentre vero fai fine",
        "funzione f(n) restituisci se n == 0 allora 0 altrimenti f(n - 1) + f(n - 1) fine\nf(100)",
        "sia v = lista(10^6, 0)",
        "sia n = 7^100000",
        "sia v = lista(99, 0); sia w = v[1:] + [1]; sia n = conta([v, v, v, v, v, v, v, v, v, v, v], w)",
    ] {
        assert_limit(source, &["--max-passi", "1000"], "il limite di 1.000 passi");
    }
}

const STEP_BUDGET: usize = 200_000;

/// How many rounds an endless loop round `work` finishes within the budget.
fn rounds(setup: &str, work: &str) -> usize {
    let source = format!("sia x = 0\n{setup}\nscrivi(\"§\")\nripeti\n{work}\nscrivi(\"§\")\nfine");
    let Run { status, stdout, stderr } = run(&source, &["--max-passi", &STEP_BUDGET.to_string()]);
    assert!(status == 3 && stderr.contains("passi"), "{work}\n[{status}] {stderr}");
    stdout.matches('§').count().checked_sub(1).expect("the setup leaves some steps for the loop")
}

#[track_caller]
fn assert_takes_at_least(steps: usize, setup: &str, work: &str) {
    let rounds = rounds(setup, work);
    assert!(rounds <= STEP_BUDGET / steps, "{rounds} rounds of `{work}` after `{setup}`");
}

const LETTERS: &str = "sia t = \"abcdefghij\" * 2000";
const ACCENTS: &str = "sia t = \"àbcdèfghìj\" * 2000";
const ZEROS: &str = "sia t = \"0\" * 20000";
const LONG_TEXTS: &str = "sia v = genera(20, i => \"a\" * 20000 + testo(i))";
const BIG: &str = "sia n = 7^30000";

/// The least steps in this test and the next are about the work's time, at 100 ns each.
#[test]
fn a_caught_error_is_charged_for_its_message() {
    let fields = format!("struttura S\n{}fine\nsia s = S()", numbered(200, |i| format!("campo{i} = 0\n")));
    for (steps, setup, work) in [
        (12, "sia v = [1]", "x = v[1]"),
        (10, "sia zero = 0", "x = 1 div zero"),
        (12, "sia d = {1: 2}", "x = d[3]"),
        (40, "sia v = intervallo(1, 100)", "x = radice(v)"),
        (200, "sia v = []; ripeti 1000 volte v = [v] fine", "x = radice(v)"),
        (500, &fields, "x = s.campo"),
        (500, &fields, "x = [S][0](campo: 1)"),
        (500, "", "aiuto(\"mescolla\")"),
        (200, LETTERS, "x = intero(t)"),
        (200, LETTERS, "x = reale(t)"),
        (200, LETTERS, "errore(t)"),
        (200, "sia v = lista(1000, 1)", "x = mano(v)"),
        (50, BIG, "x = n * 1.5"),
        (1000, "funzione f(n) restituisci 1 div n + f(n - 1) fine", "f(1000)"),
    ] {
        assert_takes_at_least(steps, setup, &format!("tenta\n{work}\ncattura\nfine"));
    }
}

#[test]
fn slow_work_is_charged_in_proportion() {
    for (steps, setup, work) in [
        (200, ACCENTS, "x = parola_casuale(1, t)"),
        (300, ACCENTS, "x = t[1:]"),
        (300, LETTERS, "x = t + \"è\""),
        (200, LETTERS, "x = indice(\"a\", t)"),
        (200, LETTERS, "x = separa(\"a\", t)"),
        (200, LETTERS, "x = \"abcdefghijj\" in t"),
        (3000, LETTERS, "x = anagramma(t, t)"),
        (2000, ZEROS, "x = sostituisci(t, \"0\", \"1\")"),
        (2000, ZEROS, "x = conta(t, \"0\")"),
        (200, ZEROS, "x = intero(t)"),
        (500, LONG_TEXTS, "x = ordina(v)"),
        (500, LONG_TEXTS, "x = distinti(v)"),
        (10, "sia v = genera(250, testo)", "x = \"z\" in v"),
        (100, "sia v = genera(250, testo)", "x = testo(v)"),
        (500, "sia w = [1]; sia v = genera(1000, i => w)", "x = copia(v)"),
        (100, "", "x = \"{1e300:.2}\""),
        (10, "", "x = arrotonda(PI, 2)"),
        (50, "sia n = 7^700", "x = testo(n)"),
        (50, "sia n = 7^700", "x = radice(n)"),
        (50, BIG, "x = mcd(n, 6)"),
        (3000, BIG, "x = arrotonda(n, -10000)"),
        (500, "", "aiuto()"),
        (1000, "sia m = matrice(30, 30)", "tabella(m)"),
        (20_000, "sia m = [[1, \"a\" * 20000]] + lista(100, [1, \"\"])", "tabella(m)"),
    ] {
        assert_takes_at_least(steps, setup, work);
    }
}

#[test]
fn quick_work_takes_few_steps() {
    for (steps, setup, work) in [
        (0, "", "x = (x * 31 + 7) mod 1000"),
        (0, "", "x = (x - 7) mod 3"),
        (0, "sia d = {\"una chiave lunga\": 1}", "d[\"una chiave lunga\"] += 1"),
        (0, "sia v = [1]", "tenta x = v[0] cattura; fine"),
        (0, LETTERS, "x = t[5000] == \"a\" e lunghezza(t) > 0"),
        (2, LETTERS, "x = inizia_con(t, \"abc\")"),
        (2, LETTERS, "x = scegli(t)"),
        (2, "sia t = \"\"", "t += \"è\""),
        (2, "", "x = mcd(12, 18)"),
        (10, "", "x = \"media: {PI:.2}\""),
        (10, "", "x = separa(maiuscolo(\"uno due tre\"))"),
        (30, "sia v = [1]", "tenta x = v[1] cattura; fine"),
    ] {
        // The loop and the mark that it writes take three more.
        let least = STEP_BUDGET / (steps + 3) * 99 / 100;
        let rounds = rounds(setup, work);
        assert!(rounds >= least, "{rounds} rounds of `{work}`");
    }
}

#[test]
fn the_root_of_an_integer_is_refused_only_beyond_the_reals() {
    assert_eq!(output("stampa(radice(2^2047) > 1e308)"), "vero");
    for power in ["2^2048", "7^300000"] {
        assert!(
            run(&format!("radice({power})"), &[]).stderr.contains("troppo grande per diventare un reale")
        );
    }
}

#[test]
fn tenta_catches_no_limit() {
    for (work, words) in [("stampa(9^9^9)", TOO_LONG), ("lista(10^12)", "memoria"), ("f()", "chiamate")] {
        assert_limit(&format!("funzione f() f() fine\ntenta\n{work}\ncattura\nfine"), &[], words);
    }
}

#[test]
fn large_flat_programs_work() {
    assert_eq!(output(&format!("sia x = 1\nstampa(x{})", " + x".repeat(199_999))), "200000");
    assert_eq!(output(&format!("stampa(somma([{}]))", "1, ".repeat(100_000))), "100000");
    assert_eq!(output(&format!("stampa(lunghezza(\"{}\"))", "è".repeat(100_000))), "100000");
    assert_eq!(output(&format!("sia b = vero\nstampa(b{})", " e b".repeat(50_000))), "vero");
}

#[test]
fn a_long_chain_of_branches_works() {
    let arms = numbered(20_000, |i| format!("altrimenti se n == {i}\nstampa({i})\n"));
    assert_eq!(output(&format!("sia n = 19999\nse n < 0\n{arms}fine")), "19999");
}

#[test]
fn a_function_may_have_a_thousand_variables() {
    let (names, sum) =
        (numbered(1000, |i| format!("sia v{i} = {i}\n")), numbered(1000, |i| format!(" + v{i}")));
    assert_eq!(output(&format!("funzione f()\n{names}restituisci 0{sum}\nfine\nstampa(f())")), "499500");
}

#[test]
fn data_nested_a_million_deep_is_printed_compared_copied_and_freed() {
    let source = "sia v = []\nripeti 10^6 volte v = [v] fine\nsia w = copia(v)\n\
                  stampa(lunghezza(testo(v)), v == w, v < w)\nv, w = nulla, nulla\nripeti 100 volte lista(10^5) fine";
    assert_eq!(output(source), "2000002 vero falso");
}

#[test]
fn data_shared_two_to_the_sixty_times_is_compared_and_copied() {
    let source = "sia v, w = [1], [1]\nripeti 60 volte v, w = [v, v], [w, w] fine\nstampa(v == w, v < w, copia(v) == v)";
    assert_eq!(output(source), "vero falso vero");
}

#[test]
fn work_on_huge_keys_and_escapes_is_counted() {
    for code in [
        "sia k = \"a\" * 2000000; sia a, b = {k: 1}, {k: 1}; ripeti 100 volte verifica(a == b) fine",
        "sia k = 2^300000; sia d = {k: 1}; ripeti 5000 volte verifica(k in d) fine",
    ] {
        assert_eq!(gioco(&["-e", code, "--max-passi", "200000"], "").status, 3, "{code}");
    }
    for container in ["[t]", "{t: 1}"] {
        let code = format!("sia t = \"\\u{{1}}\" * 3000000; stampa({container})");
        assert_eq!(gioco(&["-e", &code, "--max-memoria", "16"], "").status, 3, "{code}");
    }
}

#[test]
fn garbage_does_not_count_against_a_deep_recursion() {
    let code = "sia v = lista(900000, 0); stampa(lunghezza(v)); v = nulla; funzione giù(n) restituisci se n == 0 allora 0 altrimenti 1 + giù(n - 1) fine; giù(100000)";
    assert_eq!(gioco(&["-e", code, "--max-memoria", "16"], "").success(), "900000\n100000\n");
}
