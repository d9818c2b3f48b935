//! The Moodle question bank, with its tests run the way CodeRunner runs them.

use std::path::Path;
use std::process::Command;

use quick_xml::events::Event;

use crate::common::bank::{self, Answers};
use crate::common::tools::is_installed;
use crate::common::{folder_with, gioco_in, read, root};

/// Every kind of parameter and result, and the characters that XML and C make trouble of.
const TYPES: &str = r#"
compito "A/B <c> ]]>"
esercizio maiuscole "Maiuscole"
    prototipo "char *Maiuscole(char t[], char salta, bool *cambiata)"
    testo "a < > b ]]>"
    esempio "a \"b\"??/ ]]>\t", "b", [nulla]
    caso "", "'", [falso]
    soluzione(t, salta, cambiata)
        sia prima = unisci(t)
        t[:] = mappa(t, c => se c == salta allora c altrimenti maiuscolo(c))
        cambiata[0] = unisci(t) != prima
        restituisci se cambiata[0] allora prima altrimenti nulla
    fine
fine
esercizio medie "Medie"
    prototipo "unsigned long Medie(int n, const long M[][n], double medie[], long lambda)"
    testo "…"
    esempio 3, [[1, 2, 2]], [nulla, nulla], -2^63
    soluzione(n, m, medie, lambda)
        medie[0] = media(m[0])
        restituisci 2^64 - 1
    fine
fine
"#;

const RIGHT_C: [(&str, &str); 5] = [
    (
        "minmax",
        "void MinMax(float A[], long n) { long a = 0, b = 0; for (long i = 0; i < n; i++) { if (A[i] < A[a]) a = i; if (A[i] > A[b]) b = i; } float t = A[a]; A[a] = A[b]; A[b] = t; }",
    ),
    (
        "lens",
        "long LenS(const char T[], const char C[]) { long best = 0, run = 0; for (; *T; T++) { run = strchr(C, *T) ? run + 1 : 0; if (run > best) best = run; } return best; }",
    ),
    (
        "ric",
        "long *Ric(const int V[], long n, int x, long *nj) { long *r = malloc(n * sizeof *r); *nj = 0; for (long i = 0; i < n; i++) if (V[i] == x) r[(*nj)++] = i; return *nj ? r : NULL; }",
    ),
    (
        "maiuscole",
        "char *Maiuscole(char t[], char salta, bool *cambiata) { char *old = strcpy(malloc(strlen(t) + 1), t); for (char *c = t; *c; c++) if (*c != salta) *c = toupper(*c); *cambiata = strcmp(old, t); return *cambiata ? old : NULL; }",
    ),
    (
        "medie",
        "unsigned long Medie(int n, const long M[][n], double medie[], long lambda) { medie[0] = 0; for (int i = 0; i < n; i++) medie[0] += M[0][i] / (double)n; medie[1] = 5; return lambda < 0 ? -1 : 0; }",
    ),
];
/// A piece of each right answer, and what makes it wrong.
const SLIPS: [(&str, &str); 5] = [
    ("float t", "int t"),
    ("run + 1 : 0", "run + 1 : run"),
    ("*nj ? r : NULL", "r"),
    ("if (*c != salta)", "if (salta)"),
    ("(double)n", "(float)n"),
];

const RIGHT_PYTHON: &str = r#"
def MinMax(A, n):
    a, b = A.index(min(A)), A.index(max(A))
    A[a], A[b] = A[b], A[a]
def LenS(T, C):
    return max(map(len, "".join("x" if c in C else " " for c in T).split()), default=0)
def Ric(V, n, x, nj):
    nj[0] = V.count(x)
    return [i for i in range(n) if V[i] == x] or None
def Maiuscole(t, salta, cambiata):
    old = "".join(t)
    t[:] = [c if c == salta else c.upper() for c in t]
    cambiata[0] = old != "".join(t)
    return old if cambiata[0] else None
def Medie(n, M, medie, lambda_):
    medie[0] = sum(x / n for x in M[0])
    return 2**64 - 1
"#;

fn bank(script: &str, language: &str) -> String {
    let folder = folder_with(&[("es.gioco", script)]);
    let run = gioco_in(
        folder.path(),
        &["varianti", "es.gioco", "--quante", "3", "--cartella", ".", "--linguaggio", language],
        "",
    );
    assert_eq!(run.status, 0, "{run:?}");
    read(folder.path(), "moodle.xml")
}

fn both_banks(language: &str) -> String {
    bank(&read(root(), "scripts/compiti/prova_intermedia.gioco"), language) + &bank(TYPES, language)
}

/// The text of each element called `name` in the questions of an exercise's category.
fn texts(bank: &str, exercise: &str, name: &str) -> Vec<String> {
    let mut reader = quick_xml::Reader::from_str(bank);
    let mut open = Vec::new();
    let mut is_in_category = false;
    let mut found = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(start) => {
                open.push(start.name().as_ref().to_owned());
                if is_in_category && start.name().as_ref() == name {
                    found.push(String::new());
                }
            }
            Event::End(_) => _ = open.pop(),
            Event::CData(text) => {
                // Some elements hold their text themselves, and others in a `<text>`.
                let [.., parent, element] = &open[..] else { panic!("text outside a question") };
                if parent == "category" {
                    is_in_category = text.ends_with(&format!("/{exercise}"));
                } else if is_in_category && (parent == name || element == name) {
                    found.last_mut().unwrap().push_str(&text);
                }
            }
            Event::Eof => return found,
            _ => {}
        }
    }
}

fn output(program: impl AsRef<Path>, arguments: &[&str], folder: &Path) -> String {
    let output = Command::new(program.as_ref()).args(arguments).current_dir(folder).output().unwrap();
    assert!(output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().replace("\r\n", "\n")
}

fn python_output(program: &str) -> String {
    output("python3", &["prog.py"], folder_with(&[("prog.py", program)]).path())
}

/// `arguments` must make `prog` out of `file`.
fn compiled_output(compiler: &str, arguments: &[&str], file: &str, program: &str) -> String {
    let folder = folder_with(&[(file, program)]);
    output(compiler, arguments, folder.path());
    output(folder.path().join("prog"), &[], folder.path())
}

fn includes(headers: &[&str]) -> String {
    headers.iter().map(|header| format!("#include <{header}.h>\n")).collect()
}

/// A `main` that runs each of an exercise's tests in a block of its own.
fn testing_main(bank: &str, exercise: &str) -> String {
    let blocks: String =
        texts(bank, exercise, "testcode").iter().map(|code| format!("{{\n{code};\n}}\n")).collect();
    format!("int main(void) {{\n{blocks}return 0;\n}}\n")
}

#[test]
fn the_c_tests_pass_a_right_answer_and_fail_a_wrong_one() {
    if !is_installed("cc") {
        return;
    }
    let bank = both_banks("c");
    let headers = includes(&["stdio", "stdlib", "ctype", "string", "stdbool", "math"]);
    // These flags are stricter than those that are exported, which a teacher may change.
    let arguments = ["-Wall", "-Werror", "-std=c99", "-x", "c", "-o", "prog", "prog.c"];
    for ((exercise, right), (piece, slip)) in RIGHT_C.into_iter().zip(SLIPS) {
        let main = testing_main(&bank, exercise);
        let printed =
            |answer: &str| compiled_output("cc", &arguments, "prog.c", &format!("{headers}{answer}\n{main}"));
        let expected = texts(&bank, exercise, "expected").concat();
        assert_eq!(printed(right), expected, "{exercise}");
        assert_ne!(printed(&right.replace(piece, slip)), expected, "{exercise}");
    }
}

#[test]
fn the_python_tests_pass_a_right_answer() {
    if !is_installed("python3") {
        return;
    }
    let bank = both_banks("python");
    assert!(
        bank.contains("<coderunnertype>python3</coderunnertype>") && !bank.contains("<coderunnertype>c_")
    );
    let all =
        |name| RIGHT_C.iter().flat_map(|(exercise, _)| texts(&bank, exercise, name)).collect::<String>();
    assert_eq!(python_output(&(RIGHT_PYTHON.to_owned() + &all("testcode"))), all("expected"));
}

#[test]
fn a_parameters_name_hides_nothing_from_the_answer() {
    if !is_installed("python3") {
        return;
    }
    let script = "esercizio conta \"Conta\"\nprototipo \"int Conta(const char str[], const int sum[], char c)\"\ntesto \"…\"\n\
                  caso \"aba\", [1], \"a\"\nsoluzione(s, v, c) restituisci 2 fine\nfine";
    let bank = bank(script, "python");
    let answer = "def Conta(s, v, c):\n    return sum(1 for x in s if str(x) == c)\n";
    let tests = texts(&bank, "conta", "testcode").concat();
    assert_eq!(python_output(&format!("{answer}{tests}")), "risultato: 2\n");
}

#[test]
fn a_small_bank_in_full() {
    let script = r#"
compito "A/B"
esercizio eco "Eco <b>"
    punti 2.5
    varia saluto = scegli(["ciao", "a < > b ]]>"])
    testo "Stampa `{saluto}` e la parola letta."
    esempio "x"
    caso "y"
    soluzione
        stampa(saluto, leggi())
    fine
fine
esercizio tema "Un tema"
    testo "Spiega che cos'è un ciclo."
fine
"#;
    insta::assert_snapshot!(bank(script, "c"));
}

fn topic(name: &str, language: &str) -> String {
    let (script, folder) =
        (root().join(format!("scripts/compiti/banca/{name}.gioco")), tempfile::tempdir().unwrap());
    let arguments =
        ["varianti", script.to_str().unwrap(), "--quante", "1", "--cartella", ".", "--linguaggio", language];
    assert_eq!(gioco_in(folder.path(), &arguments, "").status, 0);
    read(folder.path(), "moodle.xml")
}

fn answers(topic: &str, exercise: &str, extension: &str) -> Answers {
    let is_wanted = |answers: &Answers| answers.exercise == exercise && answers.extension == extension;
    bank::answers(topic).into_iter().find(is_wanted).unwrap()
}

#[test]
fn structs_lists_and_references_are_exported_in_c_and_cpp() {
    if !is_installed("c++") {
        return;
    }
    let bank = topic("strutture", "c");
    let headers = includes(&["stdio", "stdlib", "string", "math"]);
    for (exercise, extension, compiler) in [
        ("distanza", "c", "cc"),
        ("inserisci", "c", "cc"),
        ("diagonale", "c", "cc"),
        ("estremi", "cpp", "c++"),
    ] {
        let Answers { right, wrong, .. } = answers("strutture", exercise, extension);
        let (preload, wrong) = match exercise {
            // Its slip breaks a rule, which Moodle does not check, and its type comes with the question.
            "diagonale" => {
                (texts(&bank, exercise, "answerpreload").concat(), right.replace("i * n + i", "i"))
            }
            _ => (String::new(), wrong),
        };
        let file = format!("prog.{extension}");
        let main = testing_main(&bank, exercise);
        let printed = |answer: &str| {
            let program = format!("{headers}{preload}\n{answer}\n{main}");
            compiled_output(compiler, &["-w", "-o", "prog", &file, "-lm"], &file, &program)
        };
        let expected = texts(&bank, exercise, "expected").concat();
        assert_eq!(printed(&right), expected, "{exercise}");
        assert_ne!(printed(&wrong), expected, "{exercise}");
    }
}

#[test]
fn structs_lists_and_references_are_exported_in_python() {
    if !is_installed("python3") {
        return;
    }
    for (name, exercises) in [
        ("strutture", &["distanza", "diagonale", "inserisci", "sfoltisci", "estremi"][..]),
        ("funzioni", &["inverti", "differenze", "coseni"]),
    ] {
        let bank = topic(name, "python");
        for exercise in exercises {
            let right = answers(name, exercise, "py").right;
            // One answer goes on to try its function, and Moodle would run that too.
            let function = right.split("\ncarte").next().unwrap();
            let [tests, expected] =
                ["testcode", "expected"].map(|part| texts(&bank, exercise, part).concat());
            assert!(!expected.is_empty(), "{exercise} has no tests");
            assert_eq!(python_output(&format!("{function}{tests}")), expected, "{exercise}");
        }
    }
}

/// Whether the question's own template gives full marks on each of the first cases, filled in as Twig would.
fn passes(bank: &str, exercise: &str, answer: &str) -> bool {
    let template = texts(bank, exercise, "template").remove(0);
    assert_eq!(["{{", "{%", "{#"].map(|mark| template.matches(mark).count()), [3, 0, 0]);
    let cases = texts(bank, exercise, "stdin").into_iter().zip(texts(bank, exercise, "extra"));
    cases.take(4).all(|(input, extra)| {
        let mut program = template.clone();
        for (name, value) in [("STUDENT_ANSWER", answer), ("TEST.stdin", &input), ("TEST.extra", &extra)] {
            let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
            program = program.replace(&format!("{{{{ {name} | e('py') }}}}"), &escaped);
        }
        python_output(&program).contains("\"fraction\": 1.0")
    })
}

#[test]
fn values_a_tolerance_and_files_have_a_grader_of_their_own() {
    if !is_installed("gcc") || !is_installed("python3") {
        return;
    }
    for (language, extension) in [("c", "c"), ("python", "py")] {
        let bank = topic("file", language);
        assert!(!bank.contains("essay"));
        for exercise in ["censura", "spesa"] {
            let Answers { right, wrong, .. } = answers("file", exercise, extension);
            assert_eq!(
                [right, wrong].map(|answer| passes(&bank, exercise, &answer)),
                [true, false],
                "{exercise}.{extension}"
            );
        }
    }
    let exercise =
        |name: &str, clauses: &str| format!("esercizio {name} \"T\"\ntesto \"…\"\n{clauses}\nfine\n");
    let script = exercise(
        "terzo",
        "tolleranza 0.01\ncaso \"1\"\ncaso \"5\"\nsoluzione stampa(leggi_intero() / 3) fine",
    ) + &exercise(
        "dado",
        "confronto \"valori\"\nsinonimi {\"SI\": [\"pari\"]}\ncaso Avvio(casuali: [7])\nsoluzione stampa(\"SI\", casuale(1, 6)) fine",
    );
    let bank = bank(&script, "python");
    assert_eq!(
        [2, 1].map(|digits| passes(&bank, "terzo", &format!("print(round(int(input()) / 3, {digits}))"))),
        [true, false]
    );
    let said = ["Sì:", "pari", "non pari"].map(|words| {
        passes(&bank, "dado", &format!("import random\nprint(\"{words}\", random.randint(1, 6))"))
    });
    assert_eq!(said, [true, true, false]);
    let endings = ["input()", "exit(1)", "1 / 0"]
        .map(|ending| passes(&bank, "terzo", &format!("print(int(input()) / 3)\n{ending}")));
    assert_eq!(endings, [true, true, false]);
}

#[test]
fn a_tolerance_is_exported_whole() {
    let script = "esercizio meta \"T\"\ntesto \"…\"\nprototipo \"double meta(int n)\"\ntolleranza 0.0149\n\
                  caso 3\nsoluzione(n) restituisci n / 2 fine\nfine\n";
    assert!(texts(&bank(script, "c"), "meta", "testcode")[0].contains("<= 1.49e-2"));
}

#[test]
fn the_answer_box_gets_the_starter_in_its_own_language() {
    let script = "esercizio eco \"T\"\ntesto \"…\"\nmodello r\"conti = {}\"\nmodello r\"int main() {}\"\n\
                  caso \"1\"\ncaso \"2\"\nsoluzione stampa(leggi_intero() + 1) fine\nfine\n";
    for (language, starter) in [("c", "int main() {}"), ("python", "conti = {}")] {
        assert_eq!(texts(&bank(script, language), "eco", "answerpreload"), [starter]);
    }
    let commented = script.replace("int main() {}", "int n; // continua");
    assert_eq!(texts(&bank(&commented, "c"), "eco", "answerpreload"), ["int n; // continua"]);
}
