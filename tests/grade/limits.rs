//! One submission never holds up the class.

use super::*;

#[test]
fn after_three_runs_at_any_limit_the_rest_fail() {
    let echo = sheet("casi per n da 1 a 9 restituisci \"{n}\" fine\nsoluzione stampa(leggi()) fine");
    let misbehaving =
        |excess: &str| format!("sia n = leggi_intero()\nse n in [3, 4, 5] allora {excess} fine\nstampa(n)");
    let results = expect(
        &echo,
        "uno",
        &[
            ("memoria-a.gioco", misbehaving("stampa(\"x\" * 900000000)")),
            ("troppo_output-b.gioco", misbehaving("mentre vero fai stampa(\"x\" * 999) fine")),
        ],
    );
    assert_eq!([&results["memoria-a"]["superati"], &results["troppo_output-b"]["superati"]], [2, 2]);
}

#[test]
fn huge_answers_are_not_kept() {
    let prefix = sheet(
        "prototipo \"int *f(int n, int *k)\", lunghezza: \"k\"\ncasi per n da 1 a 200 restituisci [n, [nulla]] fine\n\
         soluzione(n, k)\nk[0] = 1\nrestituisci [n]\nfine",
    );
    let results = expect(
        &prefix,
        "uno",
        &[("memoria-a.gioco", "funzione f(n, k)\nk[0] = 1000000\nrestituisci lista(1000000, 0)\nfine")],
    );
    assert_says(&results["memoria-a"]["spiegazione"], "molto più grande");
}

#[test]
fn the_compiler_and_the_parser_have_limits() {
    if !has_tools() {
        return;
    }
    let macros: String = (1..10)
        .map(|level| format!("#define A{level} {}\n", vec![format!("A{}", level - 1); 10].join("+")))
        .collect();
    let nested = format!("print({}1{})", "(".repeat(50_000), ")".repeat(50_000));
    let files = [
        ("non_compila-macro.c", format!("#define A0 1\n{macros}int main() {{ return A9; }}")),
        ("non_compila-nested.py", nested),
    ];
    let results = expect(SHEET, "uguali", &files);
    expect(SHEET, "uguali", &[("guasto-long.py", "x = 0\n".to_owned() + &"x = x + 1\n".repeat(50_000))]);
    assert_says(&results["non_compila-macro"]["spiegazione"], "troppo tempo o troppa memoria");
}
