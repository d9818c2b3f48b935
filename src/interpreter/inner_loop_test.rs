//! Random programs give the same results with and without the inner loop and fusion.

use std::collections::HashSet;
use std::mem::discriminant;

use super::{Interpreter, Options, Script};
use crate::compile::Purpose;
use crate::resolve::Mode;
use crate::runtime::MemoryHost;
use crate::runtime::random::Draws;

const PROGRAMS: u64 = 300;
const STATEMENTS: usize = 30;
/// How many kinds of pair `fusion` makes.
const FUSED_KINDS: usize = 18;

const START: &str = r#"costante K = 3
struttura P x, y fine
sia g, gv = 2, intervallo(1, 40)
funzione f(n, volte = 2)
    g += 1
    restituisci se n < 1 allora gv[n * n] altrimenti f(n div volte) + n mod K
fine
sia i, j, n, r = 1, 2, 7, 1.5
sia t, u = "perché", "una città più lunga di così, e ancora di più 🃏"
sia v, b, m = [3, 1, 4, 1, 5], [vero, falso, vero], [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
sia d, p = {"a": 1, 2: 3}, P(1, 2.5)
"#;

/// Each capital letter stands for one of its forms, and the first two forms of each have no more of them.
#[rustfmt::skip]
const FORMS: [(char, &[&str]); 7] = [
    ('S', &[
        "n += 1", "r = 0.5", "n = N", "r = N", "i, j = I, I", "n, r = r, N", "n, n = N, N", "n += N", "g = N", "t = T", "u += T",
        "v[I] = N", "b[i] = vero", "m[I][I] += N", "v[i], v[j] = v[j], v[i]", "d[T] = N", "p.x = N", "i, j, n = m[I]",
        "v = L", "aggiungi(v, N)", "aggiungi(b, falso)", "stampa(estrai(gv, 0), estrai(v))", "stampa(N, T, C, L)",
        "se C allora S altrimenti; S fine", "per k da I a 4 fai S; n += k fine", "per k da 0 a I fai v[k] = n fine",
        "per k da 4 a I passo -2 fai S fine", "per ogni c in T fai scrivi(c, \"|\") fine", "per ogni x in L fai S fine",
        "per k da I a 50 passo 1 + I fai gv[k] = falso fine; stampa(gv); gv = intervallo(1, 40)", "per k da I a 2 fai b[k] = vero fine",
        "ripeti I volte S fine", "i = 0; mentre i < j fai stampa(N); i += 1 fine", "se vero allora sia q = N; sia h = x => x + q; q += 1; r = h(N) fine",
    ]),
    ('N', &[
        "n", "2", "i", "r", "g", "I", "-3", "0.25", "9223372036854775807", "9007199254740993", "1e308", "(N + N)", "(N - N)",
        "N * N", "(n * j + N)", "N / N", "N div N", "N mod N", "N div 2", "N mod 2", "N mod K", "(n^2 + r^2)", "(N)^2", "(N)^I",
        "-(N)", "v[I]", "gv[i]", "m[i][j]", "v[i + 1]", "v[j - 1]", "p.x", "p.y", "d[2]", "lunghezza(T)", "lunghezza(L)",
        "massimo(N, N)", "minimo(N, N)", "assoluto(N)", "intero(N)", "radice(N)", "codice(u[I])", "f(I)", "X",
    ]),
    ('I', &["i", "j", "0", "1", "2", "(j - i)", "N mod 3", "X"]),
    ('T', &["t", "u", "\"a\"", "\"è\"", "\"\"", "\"€€€\"", "carattere(0)", "t[I]", "u[I]", "u[35 + I]", "(T + T)", "u[I:]", "\"{n}{r}\""]),
    ('L', &["v", "gv", "m[I]", "[N, N]", "v[I:]", "gv[:I]", "v[I:I]", "(L + L)"]),
    ('C', &[
        "b[i]", "i < j", "N < N", "N <= N", "N > 2", "N == N", "N != K", "v[i] < n", "v[i] == v[j]", "T == T", "t == \"a\"",
        "T < T", "T in T", "T in d", "N in L", "L == L", "n mod j == 0", "N mod 2 == 0", "i < lunghezza(v)", "j * j <= n",
        "non (C)", "(C e C)", "(C o C)", "0 <= N < 9",
    ]),
    // Values of any kind, for the errors.
    ('X', &["t", "nulla", "v", "p", "-1", "r", "vero"]),
];

fn expanded(form: &str, depth: usize, draws: &mut Draws) -> String {
    let piece = |c: char| match FORMS.iter().find(|(letter, _)| *letter == c) {
        Some((_, forms)) => {
            let form = forms[draws.index(if depth == 0 { 2 } else { forms.len() })];
            expanded(form, depth.saturating_sub(1), draws)
        }
        None => c.to_string(),
    };
    form.chars().map(piece).collect()
}

fn program(seed: u64) -> String {
    let mut draws = Draws::from_seed(seed);
    let mut statement = || expanded("S", 4, &mut draws);
    let guarded: String = (0..STATEMENTS)
        .map(|_| format!("tenta\n{}\ncattura guaio\nstampa(guaio)\ni, j = 1, 2\nfine\n", statement()))
        .collect();
    format!("{START}{guarded}stampa(i, j, n, r, g, t, u, v, gv, b, m, d, p)\n{}\n", statement())
}

#[derive(Clone, Copy, PartialEq)]
enum Engine {
    Whole,
    WithoutFusion,
    WithoutInnerLoop,
}

#[test]
fn they_only_save_time() {
    let (mut pairs_met, mut errors_caught) = (HashSet::new(), 0);
    for seed in 0..PROGRAMS {
        let source = program(seed);
        let [whole, unfused, slow] =
            [Engine::Whole, Engine::WithoutFusion, Engine::WithoutInnerLoop].map(|engine| {
                let host = MemoryHost::default();
                let mut interpreter = Interpreter::new(host.clone(), Options::default());
                let compiled =
                    interpreter.compile(Script::from_text("caso", &source), Mode::Script, Purpose::Run);
                let compiled = compiled.unwrap_or_else(|report| panic!("{}", report.render(false)));
                let (code, _) = interpreter.vm.program_and_host();
                let pairs = code.fused_code.iter().zip(&code.code).filter(|(fused, plain)| fused != plain);
                pairs_met.extend(pairs.map(|(fused, _)| discriminant(fused)));
                match engine {
                    Engine::Whole => {}
                    Engine::WithoutFusion => code.fused_code.clone_from(&code.code),
                    Engine::WithoutInnerLoop => interpreter.vm.leave_inner_loop_out(),
                }
                let failure =
                    interpreter.execute(&compiled, &mut ()).err().map(|report| report.render(false));
                (host.take_output(), failure)
            });
        assert_eq!(whole, slow, "{source}");
        assert_eq!(unfused, slow, "{source}");
        errors_caught += slow.0.matches(", ma ").count();
    }
    assert_eq!(pairs_met.len(), FUSED_KINDS);
    assert!(errors_caught > 50);
}
