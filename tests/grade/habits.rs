//! What beginners write must pass, and what only looks right must not.

use super::*;

const ANSWER: &str = "puts(same ? \"SI\" : \"NO\");";

#[test]
fn beginners_c_builds_and_passes() {
    if !has_tools() {
        return;
    }
    let compare = "puts(strcmp(a, b) ? \"NO\" : \"SI\");";
    let with_words = |body: &str| c_main(&format!("char a[20], b[20]; {body} {compare}"));
    let windows =
        format!("// perch\u{E9}\n{}", with_words("printf(\"Qual \u{E8}? \"); scanf(\"%s%s\", a, b);"));
    let files = [
        (
            "corretto-prompts.c",
            with_words("printf(\"Parola 1: \"); scanf(\"%s\", a); puts(\"E la 2?\"); scanf(\"%s\\n\", b);"),
        ),
        ("corretto-void.c", after_reading(ANSWER).replace("int main", "void main").replace("return 0;", "")),
        ("corretto-gets.c", with_words("printf(\"Prima: \"); gets(a); printf(\"Seconda: \"); gets(b);")),
        (
            "corretto-math.c",
            format!("#include <Math.h>\n{}", after_reading("puts(sqrt(same) > 0 ? \"SI\" : \"NO\");")),
        ),
        (
            "corretto-conio.c",
            format!(
                "#include <conio.h>\n{}",
                after_reading(&format!("{ANSWER} printf(\"Un tasto\"); getch();"))
            ),
        ),
        ("corretto-pause.c", after_reading(&format!("system(\"cls\"); {ANSWER} system(\"pause\");"))),
        (
            "corretto-enter.c",
            after_reading(&format!("{ANSWER} printf(\"Premi invio\"); getchar(); getchar();")),
        ),
        (
            "corretto-waiting.c",
            after_reading(&format!(
                "getchar(); {ANSWER} for (long i = 0; i < 9000000000 && getchar() != 10; i++);"
            )),
        ),
        ("corretto-flush.c", with_words("scanf(\"%s\", a); fflush(stdin); gets(b);")),
        ("corretto-idle flush.c", with_words("scanf(\"%s\", a); fflush(stdin); getchar(); gets(b);")),
        ("corretto-leak.c", after_reading(&format!("malloc(99); int none[same - same]; {ANSWER} return 1;"))),
        ("corretto-getline.c", format!("{}int getline(char s[]) {{ return 0; }}", after_reading(ANSWER))),
        ("corretto-bool.c", after_reading(&format!("bool sorted = true; /* qsort */ {ANSWER}"))),
        (
            "corretto-own header/il mio.c",
            format!("#include \"Aiuto.h\"\n{}", after_reading("rispondi(same);")),
        ),
        ("corretto-own header/aiuto.h", "void rispondi(int);".into()),
        ("corretto-own header/aiuto.c", format!("void rispondi(int same) {{ {ANSWER} }}")),
    ];
    let mut files = files.map(|(name, text)| (name, text.into_bytes())).to_vec();
    files.push(("corretto-windows.c", windows.replace('\n', "\r\n").chars().map(|c| c as u8).collect()));
    expect(SHEET, "uguali", &files);
}

#[test]
fn what_other_compilers_accept_passes() {
    if !has_tools() {
        return;
    }
    let double = sheet("caso \"3\"\ncaso \"-21\"\nsoluzione stampa(2 * leggi_intero()) fine");
    let bare = |body: &str| format!("#include <stdio.h>\nint main() {{ int n; char s[30]; {body} }}\n");
    let results = expect(
        &double,
        "uno",
        &[
            (
                "corretto-scanf_s.c",
                bare(
                    "scanf_s(\"%1[-0-9]%s\", s, 2, s + 1, 9) < 2 && (s[1] = 0); printf_s(\"%d\", 2 * atoi(s));",
                ),
            ),
            ("corretto-atof.c", bare("scanf(\"%s\", s); printf(\"%g\", 2 * atof(s));")),
            ("corretto-abs.c", bare("scanf(\"%d\", &n); printf(\"%d\", (n < 0 ? -1 : 1) * abs(2.0 * n));")),
            ("corretto-itoa.c", bare("scanf(\"%d\", &n); itoa(2 * n, s, 10); puts(strrev(strrev(s)));")),
            (
                "corretto-nullptr.c",
                bare("int *p = nullptr; p = &n; scanf(\"%d\", p); printf(\"%d\", 2 * n);"),
            ),
            (
                "corretto-atexit.c",
                format!(
                    "void write(void) {{}}\n{}",
                    bare("atexit(write); scanf(\"%d\", &n); printf(\"%d\", 2 * n);")
                ),
            ),
            (
                "corretto-later.c",
                bare("scanf(\"%d\", &n); mostra(n);") + "void mostra(int n) { printf(\"%d\", 2 * n); }",
            ),
            ("non_compila-undefined.c", bare("inventata();")),
        ],
    );
    assert_says(&results["non_compila-undefined"]["dettagli"], "undefined reference to `inventata'");
}

#[test]
fn newer_python_is_never_the_students_mistake() {
    if !has_tools() {
        return;
    }
    let double = sheet("caso \"3\"\nsoluzione stampa(2 * leggi_intero()) fine");
    let result =
        &grade(&double, "uno", &[("a.py", "d = {\"n\": 2 * int(input())}\nprint(f\"{d[\"n\"]}\")")])["a"];
    if result["esito"] != "corretto" {
        assert_eq!((&result["esito"], &result["punti"]), (&json!("guasto"), &Value::Null));
        assert_says(&result["spiegazione"], "richiede Python 3.12");
    }
}

#[test]
fn a_module_that_draws_is_seeded_too() {
    if !has_tools() {
        return;
    }
    let constant = sheet("caso \"\"\nsoluzione stampa(0) fine");
    let files = [("a/uno.py", "import aiuto"), ("a/aiuto.py", "import random\nprint(random.random())")];
    let first = grade(&constant, "uno", &files);
    assert!(first["a"]["controesempio"]["ottenuto"].as_str().unwrap().starts_with("0."), "{first}");
    assert_eq!(first, grade(&constant, "uno", &files));
}

#[test]
fn beginners_python_passes() {
    if !has_tools() {
        return;
    }
    let answer = "print('SI' if a == b else 'NO')";
    let files = [
        (
            "corretto-lines.py",
            format!("a = input('Prima: ')\r\nb = input('Seconda: ')\r\n{answer}\r\ninput('Premi invio')"),
        ),
        (
            "corretto-all.py",
            format!("import sys\nprint('Ciao!')\na, b = sys.stdin.read().split()\n{answer}\nexit()"),
        ),
        (
            "corretto-loop.py",
            format!(
                "import sys\nprint('Parole?')\nfor sorted in sys.stdin:\n    a, b = sorted.split()\n{answer}"
            ),
        ),
        (
            "corretto-module/main.py",
            "import aiuto\nif __name__ == '__main__':\n    aiuto.rispondi(*input().split())".into(),
        ),
        ("corretto-module/aiuto.py", format!("def rispondi(a, b):\n    {answer}")),
    ];
    expect(SHEET, "uguali", &files);
}

#[test]
fn gioco_needs_no_tools() {
    expect(
        SHEET,
        "uguali",
        &[
            (
                "corretto-prompts.gioco",
                format!("stampa(\"Due parole?\")\n{SAME_WORDS}\nstampa(\"Premi invio\")\nleggi()"),
            ),
            ("corretto-lines.gioco", SAME_WORDS.replace("leggi_parola", "leggi")),
        ],
    );
    let leftovers = format!(
        "funzione altra(v) restituisci ordina(v) fine\n{DOUBLES}stampa(doppi([leggi_intero()], 1), altra([]))"
    );
    expect(
        SHEET,
        "doppi",
        &[
            ("corretto-leftovers.gioco", leftovers),
            (
                "corretto-table.gioco",
                format!("sia volte = []\naggiungi(volte, 2)\n{}", DOUBLES.replace("2 * x", "volte[0] * x")),
            ),
            (
                "corretto-fresh.gioco",
                format!(
                    "sia k = 1\n{}",
                    DOUBLES.replace(" v[:]", " k += 1\n v[:]").replace("2 * x", "k * x")
                ),
            ),
            ("sbagliato-copy.gioco", "funzione doppi(v, n) restituisci 2 * somma(v) fine".into()),
            ("sbagliato-text.gioco", "funzione doppi(v, n) restituisci \"sei\" fine".into()),
            ("non_compila-name.gioco", DOUBLES.replace("doppi", "raddoppia")),
        ],
    );
}

#[test]
fn a_function_may_have_leftovers_beside_it() {
    if !has_tools() {
        return;
    }
    let c = "long doppi(int v[], int n) { long s = 0; while (n--) { printf(\"n=%d\\n\", n); s += v[n] *= 2; } return s; }";
    let python = "def doppi(v, n):\n    print(v)\n    v[:] = [2 * x for x in v]\n    return sum(v)\n";
    let results = expect(
        SHEET,
        "doppi",
        &[
            ("corretto-c.c", format!("#define n m\n{c}\nint main() {{ qsort(0, 0, 0, 0); sparita(); }}")),
            (
                "corretto-python.py",
                format!("{python}k = int(input())\nw = [k]\nprint(doppi(w, 1), sorted(w))"),
            ),
            (
                "corretto-lambda.py",
                format!("mostra = lambda x: print(x)\n{}", python.replace("print(v)", "mostra(v)")),
            ),
            (
                "corretto-table.py",
                format!(
                    "volte = []\nfor i in range(3): volte.append(i)\n{}print(doppi([1], 1)); k = 1",
                    python.replace("2 *", "volte[2] *")
                ),
            ),
            ("sbagliato-python.py", python.replace("v[:] =", "v =")),
            ("sbagliato-none.py", python.replace("return ", "")),
            ("non_compila-name.py", python.replace("doppi", "Doppi")),
            ("non_compila-prototype.c", c.replace("int v[]", "double v[]")),
            ("non_compila-other name.c", c.replace("doppi", "Doppi")),
            ("errore-exit.c", c.replace("return s", "exit(0)")),
            ("errore-past the end.c", c.replace("while (n--)", "\n\nfor (; n >= 0; n--)")),
        ],
    );
    assert_eq!(results["errore-past the end"]["riga"], 3);
}

#[test]
fn what_a_lax_rule_would_pass_is_wrong() {
    if !has_tools() {
        return;
    }
    let phrases = sheet(
        "caso \"a a\"\ncaso \"a b\"\nsoluzione stampa(se leggi_parola() == leggi_parola() allora \"sono uguali\" altrimenti \"non sono uguali\") fine",
    );
    expect(&phrases, "uno", &[("sbagliato-tail.c", after_reading("puts(\"non sono uguali\");"))]);
    let search = sheet(
        "caso \"1 2 7\"\ncaso \"1 2 3\"\nsoluzione stampa(se 7 in leggi_interi(3) allora \"SI\" altrimenti \"NO\") fine",
    );
    let in_loop = c_main(
        "for (int i = 0, x; i < 3; i++) { puts(\"Numero?\"); scanf(\"%d\", &x); puts(x == 7 ? \"SI\" : \"NO\"); }",
    );
    let results = expect(
        &search,
        "uno",
        &[
            ("sbagliato-loop.c", in_loop),
            ("sbagliato-both.c", c_main("int x; puts(\"SI\"); scanf(\"%d\", &x); puts(\"NO\");")),
            (
                "sbagliato-hedges.py",
                "import sys\nsys.stdin.read()\nprint('SI')\nprint('anzi NO')\nsys.stdin.read()".into(),
            ),
        ],
    );
    assert!(results.as_object().unwrap().values().all(|result| result["superati"] == 0), "{results}");
    assert_eq!(results["sbagliato-loop"]["controesempio"]["ottenuto"], "NO\nNO\nSI");
}

#[test]
fn an_answer_given_letter_by_letter_is_not_a_prompt() {
    if !has_tools() {
        return;
    }
    let capitals = sheet("caso \"re di cuori\"\nsoluzione stampa(maiuscolo(leggi())) fine");
    let echo = c_main("printf(\"Frase: \"); for (int c; (c = getchar()) != EOF;) putchar(toupper(c));");
    expect(&capitals, "uno", &[("corretto-echo.c", echo)]);
}

#[test]
fn every_kind_of_argument_reaches_a_function_and_comes_back() {
    if !has_tools() {
        return;
    }
    let mixed = sheet(
        "prototipo \"char *f(char s[], size_t n, double M[][2], bool b, char *c, short *k)\"\n\
         caso \"abc\", 3, [[1.5, 2], [3, 4]], vero, [nulla], [nulla]\n\
         soluzione(s, n, m, b, c, k)\n s[0] = \"z\"\n m[1][0] = m[0][0] / 3\n c[0] = \"Z\"\n k[0] = -n\n restituisci \"ok\"\nfine",
    );
    let c = "char *f(char s[], size_t n, double M[][2], bool b, char *c, short *k) {\n\
             s[0] = 'z'; M[1][0] = M[0][0] / 3; *c = 'Z'; *k = -(int)n; return b ? \"ok\" : NULL; }";
    let python = "def f(s, n, m, b, c, k):\n    s[0], m[1][0], c[0], k[0] = 'z', m[0][0] / 3, 'Z', -n\n    return 'ok'";
    let results = expect(
        &mixed,
        "uno",
        &[
            ("corretto-c.c", c.to_owned()),
            ("corretto-python.py", python.into()),
            ("sbagliato-unset.c", c.replace("*k = -(int)n;", "")),
            ("errore-freed.c", c.replace("return b", "char *p = calloc(3, 1); free(p); return p; b")),
        ],
    );
    assert_says(&results["sbagliato-unset"]["controesempio"]["ottenuto"], "*k = ?");
    assert_says(&results["errore-freed"]["spiegazione"], "restituisce un puntatore");
}
