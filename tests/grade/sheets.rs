//! The eight bundled exercises against a right C submission and the slips that could be made in it.

use serde_json::Value;

use crate::common::tools::has_tools;
use crate::common::{folder_with, gioco_in, read, root};

/// The verdict to expect, and the pieces of the right submission to replace.
type Slip = (&'static str, &'static [(&'static str, &'static str)]);

/// Grades `tests/submissions/EXERCISE.c` and each slip in it, and gives the slips' results.
fn grade(sheet: &str, exercise: &str, slips: &[Slip]) -> Vec<Value> {
    let right = read(root(), &format!("tests/submissions/{exercise}.c"));
    let apply = |source: String, (piece, slip): &(&str, &str)| {
        assert!(source.contains(piece), "{exercise}.c has no `{piece}`");
        source.replace(piece, slip)
    };
    let all = [&[("corretto", &[][..])], slips].concat();
    let paths: Vec<String> =
        (0..all.len()).map(|student| format!("classe/s{student:02}/{exercise}.c")).collect();
    let files: Vec<_> = paths
        .iter()
        .zip(&all)
        .map(|(path, (_, edits))| (path.as_str(), edits.iter().fold(right.clone(), apply)))
        .collect();
    let (folder, sheet) = (folder_with(&files), root().join(format!("scripts/compiti/{sheet}.gioco")));
    let run = gioco_in(
        folder.path(),
        &["correggi", sheet.to_str().unwrap(), "classe", "--esercizio", exercise, "--json"],
        "",
    );
    assert_eq!(run.status, 0, "{run:?}");
    let results =
        serde_json::from_str::<Value>(&run.stdout).unwrap()["risultati"].as_array().unwrap().clone();
    assert_eq!(results.len(), all.len());
    for (result, (verdict, edits)) in results.iter().zip(&all) {
        assert_eq!(result["esito"], *verdict, "{edits:?}: {result}");
        assert_eq!(
            result["punti"].as_f64() == result["punti_max"].as_f64(),
            *verdict == "corretto",
            "{result}"
        );
    }
    results[1..].into()
}

#[track_caller]
fn assert_first_diagnosis(results: &[Value], start: &str) {
    let diagnosis = results[0]["diagnosi"].as_str();
    assert!(diagnosis.is_some_and(|text| text.starts_with(start)), "{}", results[0]);
}

#[test]
fn anagrammi() {
    if !has_tools() {
        return;
    }
    const SETS: [(&str, &str); 3] =
        [("- 'a']++", "- 'a'] |= 1"), ("- 'a']--", "- 'a'] |= 2"), ("conti[i] != 0", "conti[i] % 3 != 0")];
    let slips: &[Slip] = &[
        ("sbagliato", &SETS),
        (
            "sbagliato",
            &[
                SETS[0],
                SETS[1],
                SETS[2],
                ("%d\\n\", uguali", "%d\\n\", uguali && strlen(a) == strlen(b)"),
                ("<stdio.h>", "<stdio.h>\n#include <string.h>"),
            ],
        ),
        ("sbagliato", &[("i < 26", "i < 25")]),
        ("sbagliato", &[("int i = 0; i < 26", "int i = 1; i < 26")]),
        ("sbagliato", &[("conti[i] != 0", "conti[i] > 0")]),
        ("sbagliato", &[("conti[i] != 0", "conti[i] % 2")]),
        (
            "sbagliato",
            &[
                ("conti[a[i] - 'a']++", "conti[0] += a[i], conti[1] ^= a[i]"),
                ("conti[b[i] - 'a']--", "conti[0] -= b[i], conti[1] ^= b[i]"),
            ],
        ),
        ("errore", &[("a[31], b[31]", "a[30], b[30]")]),
    ];
    let results = grade("giochi_lineari", "anagrammi", slips);
    assert_first_diagnosis(&results, "Controlli quali lettere compaiono");
    for compares_sets in results.iter().take(2) {
        let input = compares_sets["controesempio"]["ingresso"].as_str().unwrap();
        assert!(
            input.split_whitespace().count() == 2 && input.split_whitespace().all(|word| word.len() <= 3),
            "{input}"
        );
    }
}

#[test]
fn poker1() {
    if !has_tools() {
        return;
    }
    let slips: &[Slip] = &[
        ("sbagliato", &[("quante[1] = quante[14];", "")]),
        ("sbagliato", &[("int v = 5; v <= 14", "int v = 5; v <= 13")]),
        ("sbagliato", &[("return (carta - 1) / 13", "return carta / 13")]),
        ("sbagliato", &[("alta ? 6 : colore ? 5", "alta ? 5 : colore ? 6")]),
        ("sbagliato", &[("scala && colore ? 8", "scala == 14 && colore ? 8")]),
        ("sbagliato", &[("bassa ? 2", "bassa ? 1")]),
    ];
    assert_first_diagnosis(&grade("giochi_lineari", "poker1", slips), "Non riconosci la scala A-2-3-4-5");
}

#[test]
fn poker2() {
    if !has_tools() {
        return;
    }
    let slips: &[Slip] = &[
        ("sbagliato", &[("3 - seme(mano[i])", "seme(mano[i])")]),
        ("sbagliato", &[("+ suo_seme;", ";")]),
        ("sbagliato", &[("* 15 + bassa)", "* 15)")]),
        ("sbagliato", &[("* 15 + sola)", "* 15)")]),
        ("sbagliato", &[("* 15 + sola)", "* 15 + sola % 14)")]),
        ("sbagliato", &[("+ prima)", "+ prima % 14)")]),
        ("sbagliato", &[("scala = sola = v", "scala = v")]),
        ("sbagliato", &[("tris ? tris : alta;", "alta ? alta : tris;")]),
        ("sbagliato", &[("quante[v] == 1) sola", "quante[v] == 1 && !sola) sola")]),
    ];
    assert_first_diagnosis(&grade("giochi_lineari", "poker2", slips), "Hai l'ordine dei semi al contrario");
}

#[test]
fn minmax() {
    if !has_tools() {
        return;
    }
    let slips: &[Slip] = &[
        ("sbagliato", &[("max = A[0]", "max = 0")]),
        ("sbagliato", &[("min = A[0]", "min = 1e9")]),
        ("sbagliato", &[("i < n", "i < n - 1")]),
        ("sbagliato", &[("float t", "double t"), ("= t;", "= t > 1e9 || t < -1e9 ? t : (int)t;")]),
        ("errore", &[("i < n", "i <= n")]),
    ];
    assert_first_diagnosis(&grade("prova_intermedia", "minmax", slips), "Cerchi il massimo partendo da 0");
}

#[test]
fn lens() {
    if !has_tools() {
        return;
    }
    let slips: &[Slip] = &[
        ("sbagliato", &[("trovato = 1", "trovato++")]),
        ("sbagliato", &[("else corrente = 0;", "")]),
        (
            "sbagliato",
            &[
                ("if (corrente > migliore) migliore = corrente;", ""),
                (
                    "else corrente = 0;",
                    "else { if (corrente > migliore) migliore = corrente; corrente = 0; }",
                ),
            ],
        ),
        ("sbagliato", &[("C[j] == T[i]", "(C[j] | 32) == (T[i] | 32)")]),
        ("sbagliato", &[("migliore = 0,", "migliore = 1,")]),
    ];
    assert_first_diagnosis(&grade("prova_intermedia", "lens", slips), "Se un carattere è ripetuto");
}

#[test]
fn rombo() {
    if !has_tools() {
        return;
    }
    let slips: &[Slip] = &[
        (
            "sbagliato",
            &[("abs(2 * i - n + 1) + abs(2 * j - n + 1) <= n", "abs(i - n / 2) + abs(j - n / 2) <= n / 2")],
        ),
        ("sbagliato", &[("<= n)", "< n)")]),
        ("sbagliato", &[("int i = 0", "int i = 1")]),
    ];
    assert_first_diagnosis(
        &grade("prova_intermedia", "rombo", slips),
        "Il disegno è giusto solo per `n` dispari",
    );
}

/// The right submission gives the last saddle, where the teacher's solution gives the first.
#[test]
fn sella() {
    if !has_tools() {
        return;
    }
    let slips: &[Slip] = &[
        ("sbagliato", &[("float max", "int max")]),
        ("sbagliato", &[("j >= 0", "j > 0")]),
        ("sbagliato", &[("k < n", "k < n - 1")]),
        ("sbagliato", &[("max = M[j][0]", "max = 0")]),
        ("sbagliato", &[("max == min", "max == M[j][j]")]),
        ("sbagliato", &[("max == min", "min == M[j][j]")]),
    ];
    grade("prova_intermedia", "sella", slips);
}

#[test]
fn ric() {
    if !has_tools() {
        return;
    }
    let slips: &[Slip] = &[
        ("sbagliato", &[("++] = i", "++] = V[i]")]),
        ("sbagliato", &[("long i = 0", "long i = 1")]),
        ("sbagliato", &[("    *nj = 0;\n", ""), ("    long *indici", "    *nj = 0;\n    long *indici")]),
        ("errore", &[("sizeof(long)", "sizeof(int)")]),
        ("errore", &[("return indici", "free(indici); return indici")]),
    ];
    assert_first_diagnosis(&grade("prova_intermedia", "ric", slips), "Metti nel risultato i valori");
}

#[test]
fn the_sample_class() {
    if !has_tools() {
        return;
    }
    let output = tempfile::tempdir().unwrap();
    let arguments = [
        "correggi",
        "scripts/compiti/prova_intermedia.gioco",
        "scripts/classe",
        "--cartella",
        output.path().to_str().unwrap(),
    ];
    assert_eq!(gioco_in(root(), &arguments, "").status, 0);
    insta::assert_snapshot!(read(output.path(), "voti.csv"));
}
