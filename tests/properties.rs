//! Seeded properties, through the public API.

use gioco::{ErrorKind, Interpreter, MemoryHost, Options, Report};
use num_bigint::BigInt;
use num_integer::Integer;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn run(source: &str) -> Result<String, Report> {
    let host = MemoryHost::default();
    let options = Options::default().max_steps(20_000).max_memory_mib(16);
    Interpreter::new(host.clone(), options).run("prova.gioco", source).map(|()| host.take_output())
}

fn ends_well_or_says_why(source: &str) -> Result<(), TestCaseError> {
    if let Err(report) = run(source) {
        prop_assert!(matches!(report.kind(), ErrorKind::Script | ErrorKind::Limit), "{report}");
        prop_assert!(!report.to_string().is_empty());
    }
    Ok(())
}

const TOKENS: &str = r#"sia costante parametro funzione restituisci se allora altrimenti fine mentre fai per ogni
    da a passo ripeti volte quando interrompi continua struttura tenta cattura importa come prova vero falso
    nulla non in e o div mod x y è stampa ( ) [ ] { } , ; : . = == != < <= + - * / ^ += => " """ r" « » “ ”
    \ # ' 0 1 2.5 1e9 "a" "{x}" "{x:5.2}""#;

fn token_soup() -> impl Strategy<Value = String> {
    let tokens: Vec<_> = TOKENS.split_whitespace().chain(["\n"; 4]).collect();
    let spaced = (select(tokens), select(vec![" ", " ", " ", ""]));
    prop::collection::vec(spaced, 0..24).prop_map(|parts| parts.iter().flat_map(|&(a, b)| [a, b]).collect())
}

const PROGRAMS: [&str; 4] = [
    include_str!("language/cicli.gioco"),
    include_str!("language/funzioni_anonime.gioco"),
    include_str!("language/parametri_e_campi.gioco"),
    include_str!("language/testi_letterali.gioco"),
];

/// Integers next to each size at which a representation or an instruction changes.
fn edge_integer() -> impl Strategy<Value = BigInt> {
    let near_power = (select(vec![0, 7, 8, 15, 16, 31, 32, 53, 62, 63, 64, 127]), -2..=2, any::<bool>())
        .prop_map(|(bits, offset, negative)| {
            ((BigInt::from(1) << bits) + offset) * if negative { -1 } else { 1 }
        });
    prop_oneof![4 => near_power, 1 => any::<i64>().prop_map(BigInt::from), 1 => any::<i128>().prop_map(BigInt::from)]
}

fn truth(holds: bool) -> String {
    if holds { "vero" } else { "falso" }.into()
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn any_text_runs_or_is_refused(source in any::<String>()) {
        ends_well_or_says_why(&source)?;
    }

    #[test]
    fn any_run_of_tokens_runs_or_is_refused(source in token_soup()) {
        ends_well_or_says_why(&source)?;
    }

    #[test]
    fn a_damaged_program_runs_or_is_refused(
        program in select(PROGRAMS.to_vec()), place: Index, cut in 0..12usize, patch in token_soup(),
    ) {
        let mut characters: Vec<char> = program.chars().collect();
        let start = place.index(characters.len());
        characters.splice(start..characters.len().min(start + cut), patch.chars().take(cut));
        ends_well_or_says_why(&String::from_iter(characters))?;
    }

    #[test]
    fn capitals_agree_with_the_library(text in "[a-cA-C èÈßİΣǅ🃏]{0,30}") {
        let printed = run(&format!("stampa(maiuscolo(\"{text}\"), minuscolo(\"{text}\"))")).unwrap();
        prop_assert_eq!(printed, format!("{} {}\n", text.to_uppercase(), text.to_lowercase()));
    }

    #[test]
    fn arithmetic_agrees_with_num_bigint(a in edge_integer(), b in edge_integer(), power in 0..5u32) {
        let mut cases = vec![
            ("A + B".to_owned(), (&a + &b).to_string()),
            ("A - B".into(), (&a - &b).to_string()),
            ("A * B".into(), (&a * &b).to_string()),
            ("-A".into(), (-&a).to_string()),
            (format!("A ^ {power}"), a.pow(power).to_string()),
            ("assoluto(A)".into(), a.magnitude().to_string()),
            ("mcd(A, B)".into(), a.gcd(&b).to_string()),
            ("somma([A, B, A])".into(), (&a + &b + &a).to_string()),
            ("massimo(A, B)".into(), (&a).max(&b).to_string()),
            ("A < B".into(), truth(a < b)),
            ("se A >= B allora vero altrimenti falso".into(), truth(a >= b)),
            ("A == B".into(), truth(a == b)),
            ("A + B - B in {A: 0}".into(), truth(true)),
        ];
        if b != BigInt::ZERO {
            cases.push(("A div B".into(), a.div_floor(&b).to_string()));
            cases.push(("A mod B".into(), a.mod_floor(&b).to_string()));
        }
        // Variables and literals compile to different instructions.
        let (literal_a, literal_b) = (format!("({a})"), format!("({b})"));
        let (mut body, mut expected) = (String::new(), String::new());
        for (left, right) in [("x", "y"), ("x", &literal_b), (&literal_a, "y"), (&literal_a, &literal_b)] {
            for (formula, value) in &cases {
                body += &format!("stampa({})\n", formula.replace('A', left).replace('B', right));
                expected += &format!("{value}\n");
            }
        }
        prop_assert_eq!(run(&format!("funzione f(x, y)\n{body}fine\nf({a}, {b})")).unwrap(), expected);
    }

    #[test]
    fn an_auction_conserves_money_and_cards(
        players in prop::collection::vec((0..60i64, 0..60i64, 0..4u8), 0..6),
        size in 1..5usize, base in 0..10i64, raise in 1..6i64,
    ) {
        let seats = players.iter().enumerate().map(|(seat, (money, ceiling, kind))| {
            let strategy = match kind {
                0 => "nulla".into(),
                1 => ceiling.to_string(),
                2 => format!("(g, c) => se c.minimo > {ceiling} allora nulla altrimenti casuale(c.minimo, g.soldi)"),
                // This one may bid what it cannot, which ends the auction in an error.
                _ => format!("(g, c) => {ceiling}"),
            };
            format!("Giocatore(\"g{seat}\", {money}, [0], {strategy}),")
        });
        let output = run(&format!(
            "sia tavolo, lotto, vendita = [{}], intervallo(1, {size}), nulla
            tenta vendita = asta(lotto, tavolo, {base}, {raise}) cattura fine
            stampa(lunghezza(lotto), se vendita == nulla allora -1 altrimenti vendita.prezzo)
            per ogni g in tavolo fai stampa(g.soldi, unisci(g.carte, \" \")) fine",
            String::from_iter(seats)
        )).unwrap();
        let rows: Vec<Vec<i64>> =
            output.lines().map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect()).collect();
        let (lot_size, price, after) = (rows[0][0], rows[0][1], &rows[1..]);
        prop_assert_eq!(lot_size, size as i64);

        let changed: Vec<_> = players.iter().zip(after).filter(|((money, ..), row)| **row != [*money, 0]).collect();
        prop_assert_eq!(changed.len(), usize::from(price >= 0));
        if let [((money, ..), row)] = changed[..] {
            prop_assert!((base..=*money).contains(&price));
            prop_assert_eq!(row, &[money - price].into_iter().chain(0..=lot_size).collect::<Vec<_>>());
        }
    }
}
