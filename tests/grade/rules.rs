//! `vieta` and `regola`, in each language.

use super::*;

/// An exercise on the function `f`, which gives the sum of the numbers up to its argument.
fn sums(clauses: &str) -> String {
    sheet(&format!(
        "punti 4\nprototipo \"int f(int n)\"\n{clauses}\ncaso 0\ncaso 4\nsoluzione(n) restituisci n * (n + 1) div 2 fine"
    ))
}

const IN_C: &str = "int f(int n) { return n * (n + 1) / 2; }";
const IN_PYTHON: &str = "def f(n):\n    return n * (n + 1) // 2\n";
const IN_GIOCO: &str = "funzione f(n) restituisci n * (n + 1) div 2 fine\n";

#[test]
fn only_a_real_use_of_a_forbidden_name_counts() {
    if !has_tools() {
        return;
    }
    let results = expect(
        &sums("vieta \"qsort\", \"sorted\", \"sort\", \"ordina\", \"mentre\", \"while\""),
        "uno",
        &[
            ("corretto-local.c", "int mediana(int *v) { qsort(v, 0, 4, 0); }\nint f(int n) { int mediana = n + 1; return n * mediana / 2; }".to_owned()),
            ("corretto-own.c", format!("void qsort(void) {{}}\n{}", IN_C.replace("{ ", "{ qsort(); puts(\"while\"); /* sorted */ "))),
            ("corretto-unbuilt.c", IN_C.replace("{ ", "{\n#if 0\nqsort(0, 0, 0, 0);\n#endif\n")),
            ("corretto-own sort.cpp", format!("void sort(int) {{}}\n{}", IN_C.replace("{ ", "{ sort(n); "))),
            ("corretto-local python.py", "def mediana(v): return sorted(v)[1]\ndef f(n):\n    mediana = sorted = n + 1\n    return n * mediana // 2".into()),
            ("corretto-comment.gioco", format!("funzione mediana(v) restituisci ordina(v)[1] fine\n{}", IN_GIOCO.replace("(n) ", "(n) # niente mediana, né mentre\n"))),
            ("vietato-macro.c", format!("\n#define ORDINA(v) qsort(v, 0, 4, 0)\n{}", IN_C.replace("{ ", "{ ORDINA(&n); "))),
            ("vietato-out of scope.c", IN_C.replace("{ ", "{ { int qsort = 0; }\nqsort(&n, 0, 4, 0); ")),
            ("vietato-std.cpp", format!("#include <algorithm>\nvoid sort(int n) {{ std::sort(&n, &n); }}\n{}", IN_C.replace("{ ", "{ sort(n); "))),
            ("vietato-method.py", IN_PYTHON.replace(":\n", ":\n    [].sort()\n")),
            ("vietato-helper.py", format!("def g():\n    while False: pass\n{}", IN_PYTHON.replace(":\n", ":\n    g()\n"))),
            ("vietato-keyword.gioco", IN_GIOCO.replace("(n) ", "(n)\nmentre falso fai fine\n")),
        ],
    );
    for (student, result) in
        results.as_object().unwrap().iter().filter(|(student, _)| student.starts_with("vietato"))
    {
        assert_eq!(result["riga"], 2, "{student}");
        assert_says(&result["da_vedere"], "Alla riga 2: `");
    }
}

#[test]
fn a_constant_is_no_global() {
    if !has_tools() {
        return;
    }
    let (c, python, gioco) = (
        IN_C.replace("/ 2", "/ DUE"),
        IN_PYTHON.replace("// 2", "// DUE"),
        IN_GIOCO.replace("div 2", "div DUE"),
    );
    let results = expect(
        &sums("regola \"niente globali\""),
        "uno",
        &[
            ("corretto-const.c", format!("const int DUE = 2;\nint f(int);\nstruct punto {{ int x; }};\n{c}")),
            (
                "corretto-enum.c",
                format!("enum {{ DUE = 2 }};\nint altrui;\nint g(void) {{ return altrui; }}\n{c}"),
            ),
            ("corretto-constexpr.cpp", format!("using namespace std;\nconstexpr int DUE = 2;\n{c}")),
            ("corretto-capitals.py", format!("DUE = 2\n{python}n = 3\nprint(f(n))")),
            ("corretto-costante.gioco", format!("costante DUE = 2\n{gioco}sia n = 3\nstampa(f(n))")),
            ("corretto-table.py", format!("DUE = sum([1 for _ in 'ab'])\n{python}")),
            ("vietato-pointer.c", format!("const char *p = \"2\";\n{}", IN_C.replace("{ ", "{ p++; "))),
            ("vietato-empty.py", format!("VISTI = []\n{}", IN_PYTHON.replace(":\n", ":\n    len(VISTI)\n"))),
            ("vietato-c.c", format!("static int DUE = 2;\n{c}")),
            ("vietato-cpp.cpp", format!("namespace mio {{ int DUE = 2; }}\nusing namespace mio;\n{c}")),
            ("vietato-lower.py", format!("due = 2\n{}", python.replace("DUE", "due"))),
            ("vietato-changed.py", format!("DUE = 1\nDUE += 1\n{python}")),
            ("vietato-declared.py", python.replace(":\n", ":\n    global DUE\n    DUE = 1\n    DUE += 1\n")),
            ("vietato-sia.gioco", format!("sia DUE = 2\n{gioco}")),
        ],
    );
    assert_says(&results["vietato-sia"]["spiegazione"], "`DUE` è globale");
}

#[test]
fn a_recursion_may_go_through_a_helper_and_a_loop_hides_nowhere() {
    if !has_tools() {
        return;
    }
    let recursive = "int f(int n) { return n ? n + f(n - 1) : 0; }";
    let results = expect(
        &sums("regola \"niente cicli\"\nregola \"ricorsiva\""),
        "uno",
        &[
            ("corretto-c.c", format!("{recursive}\nint main() {{ for (;;) f(1); }}")),
            ("corretto-mutual.cpp", "int f(int n);\nint g(int n) { return f(n - 1); }\nint f(int n) { return n ? n + g(n) : 0; }".into()),
            ("corretto-inner.py", "def f(n):\n    def giro(k):\n        return k and k + giro(k - 1)\n    return giro(n)".into()),
            ("corretto-helper.gioco", "funzione g(n, s) restituisci se n == 0 allora s altrimenti g(n - 1, s + n) fine\nfunzione f(n) restituisci g(n, 0) fine".into()),
            ("vietato-formula.c", format!("int g(int n) {{ return g(n); }}\n{IN_C}")),
            ("vietato-overload.cpp", "int f(int a, int b) { return a * b / 2; }\nint f(int n) { return f(n, n + 1); }".into()),
            ("vietato-shadow.py", "def f(n):\n    f = n * (n + 1) // 2\n    return f".into()),
            ("vietato-formula gioco.gioco", IN_GIOCO.into()),
            ("vietato-goto.c", recursive.replace("{ ", "{ su: if (n < 0) goto su; ")),
            ("vietato-macro.c", format!("#define GIRA while (0)\n{}", recursive.replace("{ ", "{ GIRA; "))),
            ("corretto-once.cpp", format!("#define UNO do {{ }} while ( false )\n{}", recursive.replace("{ ", "{ UNO; "))),
            ("vietato-comprehension.py", "def f(n):\n    return n and n + sum(f(k) for k in [n - 1])".into()),
            ("vietato-ripeti.gioco", "funzione f(n)\nripeti 1 volte fine\nrestituisci se n == 0 allora 0 altrimenti n + f(n - 1)\nfine".into()),
        ],
    );
    assert_says(&results["vietato-formula"]["spiegazione"], "deve essere ricorsiva");
    assert_says(&results["vietato-ripeti"]["spiegazione"], "un ciclo `ripeti`");
}

#[test]
fn code_too_deep_to_read_is_not_said_to_lack_a_word() {
    if !has_tools() {
        return;
    }
    let deep = format!("int f(int n) {{ for (;;) return n * (n + 1) / 2{}; }}", " + 0".repeat(5000));
    expect(&sums("richiede \"for\""), "uno", &[("guasto-deep.c", deep)]);
}

#[test]
fn a_sheets_rule_holds_for_programs_and_may_only_cost_points() {
    let double = |rule: &str| {
        let exercise = sheet(&format!(
            "punti 4\n{rule}\ncaso \"3\"\ncaso \"4\"\nsoluzione stampa(2 * leggi_intero()) fine"
        ));
        format!("compito \"Regole\", regole: [\"niente globali\"]\n{exercise}")
    };
    let (plain, global) = (
        "sia n = leggi_intero()\nstampa(2 * n)",
        "sia n = leggi_intero()\nfunzione g() restituisci 2 * n fine\nstampa(g())",
    );
    expect(&double(""), "uno", &[("corretto-a.gioco", plain), ("vietato-b.gioco", global)]);
    let files = [("corretto-b.gioco", global), ("sbagliato-c.gioco", &global.replace("2 *", "3 *"))];
    let results = expect(&double("regola \"niente globali\", toglie: 1.5"), "uno", &files);
    assert_eq!(
        [points(&results["corretto-b"]), points(&results["sbagliato-c"])],
        [(Some(2.5), None), (Some(0.0), None)]
    );
    assert_says(&results["corretto-b"]["penalita"][0], "(riga 2): 1,5 punti in meno.");
}
