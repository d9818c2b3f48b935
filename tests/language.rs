//! The programs in tests/language, each held against its own comments.

use crate::common::expectations::{Collector, check_file, check_source};
use crate::common::{folder_with, gioco, gioco_in, root};

/// Also with a collector that fires at every chance.
fn check_program(name: &str) {
    let path = root().join(format!("tests/language/{name}.gioco"));
    for collector in [Collector::Normal, Collector::Stressed] {
        if let Err(fault) = check_file(&path, collector) {
            panic!("{collector:?}: {fault}");
        }
    }
}

/// A test for each, so that `cargo test language::fette` runs one.
macro_rules! programs {
    ($($name:ident)*) => {
        const PROGRAMS: &[&str] = &[$(stringify!($name)),*];
        $(#[test]
        fn $name() {
            check_program(stringify!($name));
        })*
    };
}

programs! {
    argomenti assegnamenti asta blocchi_su_una_riga campo_assegnato carte_e_mani casuali
    chiamate_come_istruzioni chiusure cicli classifica_spareggi dati_ciclici dizionari
    errore_argomento_con_nome errore_carta_doppia errore_doppia_dichiarazione errore_espressione_sola
    errore_fine_sbagliata errore_indice errore_leggi_intero errore_nome_dichiarato_dopo
    errore_nome_sconosciuto errore_ordina_sola errore_predefinita_dichiarata_dopo errore_struttura_annidata
    esempi_dei_compiti fette formati funzioni_anonime importa interi_grandi interpolazione leggi
    lettura_mista libreria libreria_giochi libreria_liste libreria_numeri libreria_testi limite_chiamate
    limite_intero limite_richiami moduli normalizzazione ordine_di_valutazione parametri_e_campi
    parole_contestuali precedenze reali ripeti_quando tenta_cattura tenta_e_salti testi_accodati
    testi_letterali verifica visibilita
}

#[test]
fn every_program_is_listed() {
    let entries = std::fs::read_dir(root().join("tests/language")).unwrap();
    for path in entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(PROGRAMS.contains(&name), "add `{name}` to `programs!`");
    }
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
    let run = gioco(&["tests/language/moduli/ciclo_a.gioco"], "");
    let message = run.stderr.lines().next().unwrap();
    assert_eq!(run.status, 1);
    assert!(message.contains("ciclo_a.gioco") && message.contains("ciclo_b.gioco"), "{}", run.stderr);
}

#[test]
fn the_command_line_sets_the_parameters_of_the_main_file_only() {
    let main = "importa \"m.gioco\"\nparametro n = 1; parametro x = 0.5; parametro b = vero; parametro t = \"\"\n\
                stampa([n, x, b, t, m.n, m.suo])";
    let folder = folder_with(&[("p.gioco", main), ("m.gioco", "parametro n = 7; parametro suo = 8")]);
    let run = |words: &[&str]| gioco_in(folder.path(), &[&["p.gioco"], words].concat(), "");
    assert_eq!(run(&["n=-3", "x=2", "b=falso", "t=4=a"]).success(), "[-3, 2.0, falso, \"4=a\", 7, 8]\n");
    for wrong in ["n=2.5", "n=", "x=due", "b=1", "suo=1"] {
        assert_eq!(run(&[wrong]).status, 2, "{wrong}");
    }
}

#[test]
fn a_function_may_have_nearly_as_many_names_as_the_limit_and_no_more() {
    let with_names = |count: usize| {
        let names: String = (0..count).map(|n| format!("sia x{n} = [{n}]\n")).collect();
        let total: String = (0..count).map(|n| format!("totale += x{n}[0]\n")).collect();
        let last = count - 1;
        format!(
            "funzione f(giri)\n{names}per i da 1 a 2 fai x{last}[0] += (k => k * i)(x1[0]) fine\n\
             sia totale = se giri == 0 allora 0 altrimenti f(giri - 1)\n{total}restituisci totale\nfine\nstampa(f(2))"
        )
    };
    // Three such calls take more registers than one window has.
    let count = 49_990;
    assert_eq!(
        check_source(&format!("{}\n# => {}", with_names(count), 3 * (count * (count - 1) / 2 + 3))),
        Ok(())
    );
    let run = gioco_in(folder_with(&[("p.gioco", with_names(50_001))]).path(), &["p.gioco"], "");
    assert!(run.status == 3 && run.stderr.contains("più di 50"), "{}", run.stderr);
}
