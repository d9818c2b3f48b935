//! C++, with the same prompts, sanitizers and habits as C.

use super::*;

fn program(body: &str) -> String {
    format!("#include <iostream>\nusing namespace std;\nint main() {{ string a, b; {body} }}\n")
}

#[test]
fn programs_pass_with_beginners_habits_and_fail_with_a_line() {
    if !has_tools() {
        return;
    }
    let answer = "cout << (a == b ? \"SI\" : \"NO\") << endl;";
    let plain = program(&format!("cin >> a >> b; {answer}"));
    let results = expect(
        SHEET,
        "uguali",
        &[
            (
                "corretto-prompts.cpp",
                program(&format!(
                    "cout << \"Prima: \"; cin >> a; printf(\"E poi? \"); cin >> b; {answer} system(\"pause\");"
                )),
            ),
            (
                "corretto-fast.cc",
                program(&format!(
                    "ios::sync_with_stdio(false); cout << \"Parole? \"; cin >> a >> b; {answer}"
                )),
            ),
            (
                "corretto-lines.cxx",
                program(&format!("getline(cin, a); getline(cin, b); {answer} cout << \"Invio\"; cin.get();")),
            ),
            (
                "corretto-old.cpp",
                format!(
                    "#include <conio.h>\n{}",
                    plain
                        .replace("<iostream>", "<iostream.h>")
                        .replace("int main", "void main")
                        .replace(" }", " getch(); }")
                ),
            ),
            (
                "corretto-own size.cpp",
                plain.replace(
                    "int main() {",
                    "int size = 2;\nint niente() {}\nint main() { niente(); size++; sqrt(2.0);",
                ),
            ),
            (
                "corretto-parts/main.cpp",
                format!("#include \"aiuto.hpp\"\n{}", plain.replace("a == b", "uguali(a, b)")),
            ),
            ("corretto-parts/aiuto.hpp", "#include <string>\nbool uguali(std::string, std::string);".into()),
            (
                "corretto-parts/aiuto.cpp",
                "#include \"aiuto.hpp\"\nbool uguali(std::string a, std::string b) { return a == b; }".into(),
            ),
            ("errore-index.cpp", program("int v[2] = {};\nv[a.size() + 2] = 1;")),
            ("errore-exception.cpp", program("\na.at(3);")),
            ("non_compila-type.cpp", program("\nint n = a;")),
        ],
    );
    for student in ["errore-index", "errore-exception", "non_compila-type"] {
        assert_eq!(results[student]["riga"], 4, "{student}");
    }
    assert_says(&results["errore-exception"]["spiegazione"], "indice");
}

#[test]
fn a_function_is_called_as_in_c() {
    if !has_tools() {
        return;
    }
    let right = "#include <iostream>\nlong doppi(int v[], int n) { long s = 0; while (n--) s += v[n] *= 2; std::cout << s; return s; }\n";
    let results = expect(
        SHEET,
        "doppi",
        &[
            ("corretto-a.cpp", format!("{right}int main() {{ int v[] = {{1}}; std::cout << doppi(v, 1); }}")),
            ("sbagliato-b.cpp", right.replace("*= 2", "* 2")),
            ("non_compila-c.cpp", right.replace("int v[]", "double v[]")),
        ],
    );
    assert_says(&results["non_compila-c"]["spiegazione"], "prototipo");
}
