//! Each test's programs are functions from an input to what is printed; `<` stands for a read.

use super::*;
use crate::exercise::task::Comparison;

type Program<'a> = &'a dyn Fn(&[i64]) -> String;

fn row(values: impl IntoIterator<Item = impl ToString>, between: &str) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(between)
}

struct Exercise {
    task: Task,
    cases: Vec<(String, String)>,
}

impl Exercise {
    fn of_texts(inputs: &[&str], solution: impl Fn(&str) -> String) -> Exercise {
        let task = Task {
            comparison: Comparison::Values,
            ..Task::new(String::new(), String::new(), Default::default())
        };
        Exercise { task, cases: inputs.iter().map(|&input| (input.into(), solution(input))).collect() }
    }

    fn new(inputs: &[&str], solution: Program) -> Exercise {
        Exercise::of_texts(inputs, |input| solution(&integers(input)))
    }

    fn read_texts(&self, program: impl Fn(&str) -> String) -> Vec<Reading> {
        let answers: Vec<(&str, &str)> =
            self.cases.iter().map(|(input, answer)| (&**input, &**answer)).collect();
        let printed: Vec<Transcript> =
            answers.iter().map(|(input, _)| Transcript::sketched(&program(input))).collect();
        let sample = |(&(input, expected), transcript)| Sample { input, expected, transcript };
        let samples: Vec<Sample> = answers.iter().zip(&printed).map(sample).collect();
        let wording = Wording::learn(&self.task, &answers, &samples);
        samples.iter().map(|&sample| wording.read(sample)).collect()
    }

    fn read(&self, program: Program) -> Vec<Reading> {
        self.read_texts(|input| program(&integers(input)))
    }

    #[track_caller]
    fn passes(&self, program: Program) {
        assert_worst(&self.read(program), &Fit::Right);
    }

    #[track_caller]
    fn excuses(&self, excuse: Excuse, program: Program) {
        assert_worst(&self.read(program), &Fit::Excused(excuse));
    }

    #[track_caller]
    fn fails(&self, program: Program) {
        assert_worst(&self.read(program), &Fit::Wrong);
    }
}

fn integers(input: &str) -> Vec<i64> {
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[track_caller]
fn assert_worst(readings: &[Reading], expected: &Fit) {
    let rank = |fit: &&Fit| match fit {
        Fit::Right => 0,
        Fit::Excused(_) => 1,
        Fit::Wrong => 2,
    };
    let shown: Vec<_> = readings.iter().map(|reading| (&reading.fit, &reading.answer)).collect();
    assert_eq!(readings.iter().map(|reading| &reading.fit).max_by_key(rank), Some(expected), "{shown:?}");
}

const SMALL: [&str; 12] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"];
const TRIPLES: [&str; 9] =
    ["1 2 3", "9 4 6", "5 8 2", "7 7 1", "-3 -9 -4", "0 6 11", "20 3 15", "4 13 12", "2 2 2"];

fn factorial(n: i64) -> i64 {
    (1..=n).product()
}

fn is_prime(n: i64) -> bool {
    divisors(n).len() == 2
}

fn divisors(n: i64) -> Vec<i64> {
    (1..=n).filter(|d| n % d == 0).collect()
}

fn sorted(v: &[i64]) -> Vec<i64> {
    let mut sorted = v.to_vec();
    sorted.sort();
    sorted
}

fn either(condition: bool, yes: &str, no: &str) -> String {
    String::from(if condition { yes } else { no })
}

#[test]
fn one_number_may_stand_among_constants_echoes_and_counters() {
    let exercise = Exercise::new(&SMALL, &|v| factorial(v[0]).to_string());
    exercise.passes(&|v| format!("Numero (da 0 a 12): <Il fattoriale di {} è {}.", v[0], factorial(v[0])));
    exercise.passes(&|v| format!("<{}! = {},00", v[0], factorial(v[0])));
    exercise.passes(&|v| format!("<{} è il fattoriale di {}\nEsercizio 3", factorial(v[0]), v[0]));
    exercise.passes(&|v| format!("<{} = {}", row((1..=v[0]).rev(), " * "), factorial(v[0])));
    exercise
        .passes(&|v| format!("<\x1B[1;32m{}\x1B[0m", crate::diagnostic::italian::grouped(factorial(v[0]))));
    exercise.passes(&|v| {
        either(v[0] == 1, "<Per definizione vale 1", &format!("<Risultato: {}", factorial(v[0])))
    });
    exercise.excuses(Excuse::StrayValues, &|v| {
        format!("<Fattoriale {}, quadrato {}", factorial(v[0]), v[0] * v[0] + 7)
    });
    exercise.excuses(Excuse::StrayValues, &|v| format!("<{}", row((1..=v[0]).map(factorial), "\n")));
    exercise.fails(&|v| format!("<Il fattoriale di {} è {}", v[0], factorial(v[0] - 1)));
    exercise.fails(&|v| format!("<{}", row(1..=v[0] * 100, " ")));
}

#[test]
fn a_wrong_branch_is_not_rescued_by_its_echo() {
    let exercise = Exercise::new(&SMALL, &|v| factorial(v[0]).to_string());
    let readings =
        exercise.read(&|v| either(v[0] == 1, "<Per 1 vale 0", &format!("<Risultato: {}", factorial(v[0]))));
    assert_ne!(readings[0].fit, Fit::Right);
}

#[test]
fn a_refusal_or_a_branch_that_shows_both_inputs_is_never_taken_at_its_word() {
    let exercise = Exercise::new(&SMALL, &|v| factorial(v[0]).to_string());
    for refusal in ["<Errore: serve un numero oltre 1", "<Non so calcolare il fattoriale di 1"] {
        exercise
            .excuses(Excuse::Unclear, &|v| either(v[0] == 1, refusal, &format!("<Fa {}", factorial(v[0]))));
    }
    let pairs = ["1 2", "9 4", "5 8", "7 1", "-3 -9", "0 6"];
    let largest = Exercise::new(&pairs, &|v| v[0].max(v[1]).to_string());
    let branching = |v: &[i64], answer: &str| {
        format!("<{} tra {} e {}: {answer}", either(v[0] > v[1], "Maggiore", "Vince"), v[0], v[1])
    };
    largest.passes(&|v| branching(v, &v[0].max(v[1]).to_string()));
    largest.excuses(Excuse::Unclear, &|v| branching(v, &v[0].min(v[1]).to_string()));
    largest.excuses(Excuse::Unclear, &|v| branching(v, "il secondo"));
}

#[test]
fn labels_that_may_say_the_opposite_are_a_doubt() {
    let extremes = Exercise::new(&TRIPLES, &|v| format!("{} {}", sorted(v)[2], sorted(v)[0]));
    extremes.passes(&|v| format!("<Massimo: {}\nMinimo: {}", sorted(v)[2], sorted(v)[0]));
    extremes
        .excuses(Excuse::SwappedLabels, &|v| format!("<Minimo: {}\nMassimo: {}", sorted(v)[2], sorted(v)[0]));
    let primes = Exercise::new(&SMALL, &|v| either(is_prime(v[0]), "primo", "non primo"));
    for (yes, no) in [("sì", "no"), ("no", "sì"), ("1", "0"), ("0", "1")] {
        primes.excuses(Excuse::Renamed, &|v| format!("<Composto: {}", either(is_prime(v[0]), yes, no)));
    }
    primes.excuses(Excuse::Renamed, &|v| format!("<Ha {} giorni", either(is_prime(v[0]), "29", "28")));
    primes.passes(&|v| {
        format!("Primo o non primo\nn? <{}", either(is_prime(v[0]), "Eh sì, primo", "Peccato, non primo"))
    });
    primes.passes(&|v| {
        format!("<Divisori: {:?}\n{}", divisors(v[0]), either(is_prime(v[0]), "È primo", "Non è primo"))
    });
    primes.passes(&|v| format!("<Primo o non primo? {}", either(is_prime(v[0]), "primo", "non primo")));
}

#[test]
fn what_is_read_of_a_wrong_program_is_its_own_answer() {
    let exercise = Exercise::new(&SMALL, &|v| factorial(v[0]).to_string());
    let readings = exercise.read(&|v| format!("<Il fattoriale di {} è 0", v[0]));
    assert!(readings.iter().all(|reading| reading.answer == "0" && reading.fit == Fit::Wrong));
    assert_eq!(readings[0].marks[..], [Range { start: 22, end: 23 }]);
}

#[test]
fn a_maximum_is_not_found_by_printing_the_inputs() {
    let exercise = Exercise::new(&TRIPLES, &|v| sorted(v)[2].to_string());
    exercise.passes(&|v| format!("<Il maggiore tra {}, {} e {} è {}", v[0], v[1], v[2], sorted(v)[2]));
    exercise
        .passes(&|v| format!("<{2} è maggiore di {0} e di {1}", sorted(v)[0], sorted(v)[1], sorted(v)[2]));
    exercise.fails(&|v| format!("<{0} è maggiore di {1} e di {2}", sorted(v)[0], sorted(v)[1], sorted(v)[2]));
    exercise.fails(&|v| format!("<{}", row(v, " ")));
    exercise.fails(&|v| format!("<Il maggiore tra {}, {} e {} è {}", v[0], v[1], v[2], sorted(v)[0]));
    exercise.excuses(Excuse::StrayValues, &|v| format!("<Massimo {}, minimo {}", sorted(v)[0], sorted(v)[2]));
    exercise.excuses(Excuse::OwnSentence, &|v| {
        either(v[0] == v[2], "<Sono uguali", &format!("<Vince {}", sorted(v)[2]))
    });
}

#[test]
fn two_answers_are_read_through_a_non_or_a_bare_word() {
    let exercise = Exercise::new(&SMALL, &|v| either(is_prime(v[0]), "primo", "non primo"));
    for (yes, no) in [
        ("Il numero è PRIMO!", "Il numero non e' un numero primo"),
        ("È tra i numeri primi", "Non è tra i primi"),
        ("Sì", "No"),
        ("Direi di si", "Direi di no, non si può"),
        ("Sì, è primo", "No, non è primo"),
        ("Primo: True", "Primo: False"),
        ("Risultato: 1", "Risultato: 0"),
        ("Non ha divisori, quindi è primo", "Ha dei divisori, quindi non è primo"),
    ] {
        let title = "Test del numero primo\nScrivi il primo numero: <";
        exercise.passes(&|v| format!("{title}{}", either(is_prime(v[0]), yes, no)));
        exercise.fails(&|v| format!("{title}{}", either(is_prime(v[0]), no, yes)));
        exercise.fails(&|_| format!("{title}{no}"));
        exercise.fails(&|_| format!("{title}{yes}\n{no}"));
    }
    exercise
        .fails(&|v| format!("<{}Il numero è primo", either(is_prime(v[0]), "", "Il numero non è primo\n")));
    exercise.fails(&|v| format!("<{}", either(is_prime(v[0]), "primo", "")));
    exercise.excuses(Excuse::Renamed, &|v| format!("<{}", either(is_prime(v[0]), "primo", "composto")));
    exercise.excuses(Excuse::Typo, &|v| format!("<{}", either(is_prime(v[0]), "prmio", "non primo")));
}

#[test]
fn synonyms_give_other_words_for_an_answer() {
    let mut exercise = Exercise::new(&SMALL, &|v| either(is_prime(v[0]), "SI", "NO"));
    let in_words = |v: &[i64]| format!("<{} {}", v[0], either(is_prime(v[0]), "è primo", "non è primo"));
    exercise.excuses(Excuse::Renamed, &in_words);
    exercise.task.synonyms =
        vec![("SI".into(), vec!["primo".into()]), ("NO".into(), vec!["composto".into()])];
    exercise.passes(&in_words);
    exercise.passes(&|v| format!("<{}", either(is_prime(v[0]), "non è composto", "è composto")));
    exercise.fails(&|v| format!("<{}", either(is_prime(v[0]), "composto", "primo")));
}

#[test]
fn one_of_several_words_may_come_with_those_that_it_is_not() {
    let kind = |v: &[i64]| ["zero", "uno", "due"][(v[0] % 3) as usize];
    let exercise = Exercise::new(&SMALL, &|v| kind(v).into());
    exercise.passes(&|v| format!("<{}Il resto è {}", either(kind(v) == "due", "Non è zero. ", ""), kind(v)));
    exercise.fails(&|v| format!("<Il resto è {}", kind(&[v[0] + 1])));
}

#[test]
fn a_list_is_read_whole() {
    let exercise = Exercise::new(&SMALL, &|v| row(divisors(v[0]), " "));
    exercise.passes(&|v| format!("<Divisori di {}: {}", v[0], row(divisors(v[0]), ",")));
    exercise.passes(&|v| format!("<{:?}", divisors(v[0])));
    exercise.passes(&|v| {
        row(divisors(v[0]).iter().zip(1..).map(|(d, i)| format!("{i}) {d} divide {}", v[0])), "\n")
    });
    exercise.fails(&|v| format!("<Divisori di {}: {}", v[0], row(&divisors(v[0])[1..], " ")));
    exercise.fails(&|v| format!("<{}", row(1..=v[0], " ")));
    exercise.fails(&|v| format!("<{}", row(divisors(v[0]).iter().rev(), " ")));
    let proper = |v: &[i64]| row(divisors(v[0]).iter().filter(|&&d| d < v[0]), " ");
    exercise.excuses(Excuse::Unclear, &|v| format!("<{} sono i divisori di {}", proper(v), v[0]));
    assert_eq!(exercise.read(&|v| format!("<I divisori di {} sono {}", v[0], proper(v)))[5].answer, "1 2 3");
    exercise.excuses(Excuse::OwnSentence, &|v| {
        either(
            is_prime(v[0]),
            &format!("<{} ha solo 1 e sé stesso", v[0]),
            &format!("<Divisori: {}", row(divisors(v[0]), " ")),
        )
    });
    exercise.excuses(Excuse::StrayValues, &|v| {
        row((1..=v[0]).map(|d| format!("{d} {}", either(v[0] % d == 0, "divide", "non divide"))), "\n")
    });

    let table = Exercise::new(&SMALL, &|v| row((1..=10).map(|i| i * v[0]), " "));
    table.passes(&|v| row((1..=10).map(|i| format!("{} * {i} = {}", v[0], i * v[0])), "\n"));
    table.excuses(Excuse::StrayValues, &|v| row((0..=10).map(|i| i * v[0]), " "));
    table.fails(&|v| row((1..10).map(|i| format!("{} x {i} = {}", v[0], i * v[0])), "\n"));
}

#[test]
fn a_list_may_be_shown_before_and_after() {
    let inputs = ["3 9 4 6", "2 5 1", "4 8 2 7 3", "1 6", "5 4 4 1 9 2", "3 1 2 3"];
    let exercise = Exercise::new(&inputs, &|v| row(sorted(&v[1..]), " "));
    exercise.excuses(Excuse::StrayValues, &|v| {
        format!(
            "<{}",
            row(
                (1..v.len()).map(|pass| row([sorted(&v[1..=pass]), v[pass + 1..].into()].concat(), " ")),
                "\n"
            )
        )
    });
    let cells = |v: &[i64]| row(v.iter().enumerate().map(|(i, x)| format!("v[{i}] = {x}")), "\n");
    exercise.passes(&|v| format!("<Prima:\n{}\nDopo:\n{}", cells(&v[1..]), cells(&sorted(&v[1..]))));
    exercise.passes(&|v| format!("<{}\n{}", row(&v[1..], " "), row(sorted(&v[1..]), " ")));
    exercise.passes(&|v| {
        format!(
            "{}{}",
            row((1..=v[0]).map(|i| format!("Numero {i} di {}: <", v[0])), ""),
            row(sorted(&v[1..]), " ")
        )
    });
    exercise.fails(&|v| format!("<Prima:\n{0}\nDopo:\n{0}", cells(&v[1..])));
}

#[test]
fn several_values_must_come_in_order() {
    let exercise = Exercise::new(&TRIPLES, &|v| format!("{} {:.2}", v[0] * v[1], v[2] as f64 / 3.0));
    let third = |v: &[i64]| v[2] as f64 / 3.0;
    exercise.passes(&|v| format!("<Il prodotto è {} e un terzo di {} è {:.6}", v[0] * v[1], v[2], third(v)));
    exercise
        .excuses(Excuse::Order, &|v| format!("<Il terzo è {:.2} e il prodotto è {}", third(v), v[0] * v[1]));
    exercise.fails(&|v| format!("<{:.2} {}", third(v), v[0] * v[1]));
    let readings = exercise.read(&|v| format!("<{} {:.1}", v[0] * v[1], third(v)));
    assert!(readings[2].fit == Fit::Wrong && readings[2].has_too_few_decimals);
}

#[test]
fn labelled_answers_between_reads_count() {
    let inputs = ["1 4 0", "2 5 0", "1 3 2 3 0", "2 9 2 2 1 7 0", "0", "1 6 1 8 0"];
    let answers = |v: &[i64]| {
        v.chunks_exact(2).map(|pair| (pair[0], pair[1].pow(pair[0] as u32 + 1))).collect::<Vec<_>>()
    };
    let exercise = Exercise::new(&inputs, &|v| row(answers(v).iter().map(|(_, power)| power), "\n"));
    let menu = |v: &[i64], slip: i64| {
        const MENU: &str = "1. Quadrato\n2. Cubo\n0. Esci\nScelta: <";
        let round = |&(choice, power): &(i64, i64)| {
            format!(
                "{MENU}Numero: <{}: {}\n",
                either(choice == 1, "Quadrato", "Cubo"),
                power + slip * (choice - 1)
            )
        };
        format!("{}{MENU}Ciao", row(answers(v).iter().map(round), ""))
    };
    exercise.passes(&|v| menu(v, 0));
    exercise.fails(&|v| menu(v, 1));
}

#[test]
fn a_word_among_numbers_may_be_said_in_another_way() {
    let withdrawal = |v: &[i64], refusal: &str| {
        format!("{}\n{}", either(v[1] > v[0], refusal, ""), v[0] - v[1] * i64::from(v[1] <= v[0]))
    };
    let exercise = Exercise::new(&TRIPLES, &|v| withdrawal(v, "insufficiente"));
    exercise.passes(&|v| withdrawal(v, "Fondi insufficienti"));
    exercise.excuses(Excuse::OwnSentence, &|v| withdrawal(v, "Errore: non hai abbastanza soldi"));
    exercise.fails(&|v| withdrawal(v, ""));
}

#[test]
fn words_that_come_from_the_input_are_told_from_the_labels() {
    let reversed = |text: &str| row(text.split(' ').rev(), " ");
    let exercise =
        Exercise::of_texts(&["re di cuori", "asso", "la regina", "fante e cavallo", "due tre"], reversed);
    let readings =
        exercise.read_texts(|text| format!("Frase: <La frase {text} al contrario è: {}", reversed(text)));
    assert_worst(&readings, &Fit::Right);
    assert_worst(
        &exercise.read_texts(|text| format!("Frase: <La frase al contrario è: {text}")),
        &Fit::Wrong,
    );
}

#[test]
fn with_a_single_case_nothing_may_be_added_to_a_list() {
    let exercise = Exercise::new(&[""], &|_| "1 4 9".into());
    exercise.passes(&|_| "I primi 3 quadrati: 1, 4, 9".into());
    exercise.fails(&|_| "1 4 9 16".into());
}

#[test]
fn digits_that_are_cut_or_run_together_are_a_doubt() {
    let powers = Exercise::new(&SMALL, &|v| 7_i64.pow(v[0] as u32).to_string());
    powers.excuses(Excuse::FewerDigits, &|v| format!("{:.5e}", 7_f64.powi(v[0] as i32)).replace('e', "e+"));
    let eighths = Exercise::new(&SMALL, &|v| format!("{:.2}", v[0] as f64 / 8.0 + 1e-9));
    eighths.excuses(Excuse::Rounding, &|v| format!("{:.2}", v[0] as f64 / 8.0));
    let binary = Exercise::new(&SMALL, &|v| format!("{:b}", v[0]));
    binary.excuses(Excuse::Spacing, &|v| format!("<In binario: {}", row(format!("{:b}", v[0]).chars(), " ")));
}

#[test]
fn a_dash_that_nearly_always_follows_the_label_may_be_no_sign() {
    let exercise = Exercise::new(&TRIPLES, &|v| sorted(v)[2].to_string());
    exercise.excuses(Excuse::Dash, &|v| format!("<Massimo-{}", sorted(v)[2]));
    exercise.excuses(Excuse::Dash, &|v| format!("<Massimo:-{}", sorted(v)[2]));
    let absolute = Exercise::new(&["-3", "4", "-8", "6"], &|v| (2 * v[0]).abs().to_string());
    absolute.fails(&|v| format!("<Valore{}", 2 * v[0]));
    absolute.fails(&|v| format!("<La differenza a-b vale{}", 2 * v[0]));
}

#[test]
fn a_list_whose_last_value_comes_twice_is_a_doubt() {
    let doubles = |v: &[i64]| v.iter().map(|x| 2 * x).collect::<Vec<_>>();
    let exercise = Exercise::new(&TRIPLES, &|v| row(doubles(v), " "));
    exercise.passes(&|v| format!("<Doppi: {}", row(doubles(v), " ")));
    exercise.excuses(Excuse::StrayValues, &|v| format!("<Doppi: {} {}", row(doubles(v), " "), 2 * v[2]));
    let reversed = Exercise::new(&TRIPLES, &|v| row(v.iter().rev(), " "));
    reversed.passes(&|v| format!("<{}\n{}", row(v, " "), row(v.iter().rev(), " ")));
    reversed.passes(&|v| format!("<{}\n{}", row(v, "\n"), row(v.iter().rev(), "\n")));
}
