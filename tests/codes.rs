//! The codes of failed runs, as a program that embeds gioco sees them. They never change.

use gioco::{Interpreter, MemoryHost, Options, Report};

use crate::common::{project_files, read, root};

const FAILURES: &[(&str, &str)] = &[
    ("tipo-sbagliato", "1 + vero"),
    ("tipo-sbagliato", "se 1 allora fine"),
    ("tipo-sbagliato", "sia p = nulla\np.x"),
    ("numero-di-valori", "sia a, b = 1, 2, 3"),
    ("numero-di-valori", "sia a, b = [1, 2, 3]"),
    ("non-e-una-funzione", "sia v = [1]\nv(0)"),
    ("chiamata-sbagliata", "casuale(6)"),
    ("argomento-sbagliato", "radice(-1)"),
    ("argomento-sbagliato", "ripeti -1 volte fine"),
    ("argomento-sbagliato", "\"a\" * -1"),
    ("argomento-sbagliato", "importa \"disegno\"\ndisegno.avanti(\"tre\")"),
    ("numero-malformato", "1e999"),
    ("testo-malformato", "\"{1:zz}\""),
    ("variabile-senza-valore", "funzione f() restituisci x fine\nf()\nsia x = 1"),
    ("non-assegnabile", "sia t = \"ada\"\nt[0] = \"A\""),
    ("divisione-per-zero", "1 / 0"),
    ("divisione-per-zero", "1 mod 0"),
    ("calcolo-impossibile", "10.0^400"),
    ("conversione-fallita", "intero(\"tre\")"),
    ("indice-inesistente", "[1, 2][2]"),
    ("indice-inesistente", "\"ciao\"[1:9]"),
    ("chiave-mancante", "sia d = {}\nd[1]"),
    ("chiave-ripetuta", "sia k = 1\nsia d = {k: 1, k: 2}"),
    ("campo-sconosciuto", "struttura P\nx\nfine\nP(1).y"),
    ("campo-sconosciuto", "sia v = []\nv.aggiungi(1)"),
    ("elemento-mancante", "massimo([])"),
    ("passo-nullo", "sia p = 0\nper i da 1 a 2 passo p fai fine"),
    ("modificato-nel-ciclo", "sia v = [1]\nper ogni x in v fai aggiungi(v, x) fine"),
    ("ingresso-sbagliato", "leggi_intero()"),
    ("ingresso-finito", "leggi()\nleggi_interi(2)"),
    ("file-inaccessibile", "leggi_file(\"nessuno.txt\")"),
    ("carte-sbagliate", "mano([1, 2, 3])"),
    ("offerta-sbagliata", "asta([1], [Giocatore(\"A\", 5, strategia: (io, chiamata) => 9)])"),
    ("disegno-sbagliato", "importa \"disegno\"\ndisegno.avanti(10^9)"),
    ("verifica-fallita", "verifica(1 == 2)"),
    ("verifica-fallita", "verifica(falso, \"no\")"),
    (
        "divisione-per-zero",
        "importa \"disegno\"\ndisegno.grafico(x => se x < 1 allora 1 / 0 altrimenti nulla, 0, 1)",
    ),
    ("errore-del-programma", "errore(\"no\")"),
    ("divisione-per-zero", "tenta stampa(1 / 0) cattura problema errore(\"nel conto: {problema}\") fine"),
    ("errore-del-programma", "tenta stampa(1 / 0) cattura problema errore(\"un altro\") fine"),
    ("limite", "mentre vero fai fine"),
    ("limite", "leggi()\nripeti 50_000 volte leggi() fine"),
];

fn failure(source: &str) -> Report {
    let options = Options::default().max_steps(1_000_000);
    Interpreter::new(MemoryHost::with_input("parola\n"), options).evaluate(source).expect_err(source)
}

#[test]
fn each_failure_has_its_documented_code() {
    let manual = read(root(), "docs/errors.md");
    for &(code, source) in FAILURES {
        let report = failure(source);
        assert_eq!(report.code(), Some(code), "{}", report.render(false));
        assert_eq!(miette::Diagnostic::code(&report).unwrap().to_string(), code);
        assert!(manual.contains(&format!("`{code}`")), "{code}");
    }
}

#[test]
fn each_code_has_a_failure_that_pins_it() {
    let declared = read(root(), "src/diagnostic/fault.rs");
    for code in declared.split('"').skip(1).step_by(2) {
        assert!(FAILURES.iter().any(|&(pinned, _)| pinned == code), "{code}");
    }
}

#[test]
fn what_runs_a_script_makes_no_error_without_a_code() {
    for folder in ["src/picture", "src/runtime", "src/builtins"] {
        for path in project_files(folder, "rs") {
            let source = std::fs::read_to_string(&path).unwrap();
            let is_uncoded = source.contains("error!(") || source.contains("Diagnostic::error(");
            assert!(!is_uncoded, "{} should use `failure!`", path.display());
        }
    }
}
