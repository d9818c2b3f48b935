//! Functions on structs and lists, and in Python's own terms, beyond what the bank has.

use super::*;

const NODE: &str = "typedef struct nodo { int v; struct nodo *poi; } Nodo;";

#[test]
fn a_list_that_may_change_is_part_of_the_answer_whatever_its_type_is_called() {
    if !has_tools() {
        return;
    }
    let sheet = sheet(&format!(
        "prototipo r\"{NODE} int azzera(Nodo *t)\"\ncaso [1, 2]\ncaso []\nsoluzione(t)\nt[:] = mappa(t, x => 0)\nrestituisci lunghezza(t)\nfine"
    ));
    let function = |body: &str| {
        format!(
            "struct nodo {{ int v; struct nodo *poi; }};\nint azzera(struct nodo *t) {{ int n = 0; for (; t; t = t->poi, n++) {body}; return n; }}"
        )
    };
    expect(&sheet, "uno", &[("corretto-tag.c", function("t->v = 0")), ("sbagliato-idle.c", function(""))]);
}

#[test]
fn cpp_has_constants_containers_and_its_own_delete() {
    if !has_tools() {
        return;
    }
    let grow = sheet(
        "prototipo r\"const int MAX = 4; struct V { int n; int *d; }; string allunga(V &v, vector<string> &log, int m[][MAX])\", lunghezza: {\"d\": \"n\"}\n\
         caso {\"n\": 1, \"d\": [5]}, [\"a\"], [[7]]\nsoluzione(v, log, m)\nv[\"n\"] = 2\naggiungi(v[\"d\"], m[0][0])\naggiungi(log, \"b\")\nrestituisci \"ok\"\nfine",
    );
    let code = "string allunga(V &v, vector<string> &log, int m[][MAX]) {\nint *d = new int[2]{v.d[0], m[0][0]}; delete[] v.d; v.d = d; v.n = 2; log.push_back(\"b\"); return \"ok\"; }\n\
                int main() { free(malloc(1)); }";
    expect(
        &grow,
        "uno",
        &[
            ("corretto-a.cpp", code),
            ("sbagliato-b.cpp", &code.replace("log.push_back(\"b\");", "")),
            ("guasto-c.c", "int allunga;"),
        ],
    );
}

#[test]
fn a_python_function_is_held_to_its_result_and_hears_nothing_of_c() {
    if !has_tools() {
        return;
    }
    let sheet = sheet(
        "prototipo \"def secondo(v)\"\ncaso [3, 1, 2^61 + 1, 2^62]\ncaso []\nsoluzione(v)\nv[:] = ordina(v)\nrestituisci se v == [] allora nulla altrimenti {\"x\": [v[2]]}\nfine",
    );
    let function = |before: &str, value: &str, nothing: &str| {
        format!("def secondo(v):\n    {before}\n    return {{'x': ({value},)}} if v else {nothing}")
    };
    let results = expect(
        &sheet,
        "uno",
        &[
            ("corretto-same.py", function("v.sort()", "v[2]", "None")),
            ("formato-copy.py", function("pass", "sorted(v)[2]", "None")),
            ("sbagliato-real.py", function("v.sort()", "float(v[2])", "None")),
            ("sbagliato-empty.py", function("v.sort()", "v[2]", "v[:1]")),
        ],
    );
    assert_eq!(results["sbagliato-empty"]["controesempio"]["atteso"], "restituisce None");
    assert_eq!(points(&results["formato-copy"]), (None, Some(1.0)));
}

#[test]
fn a_pointer_is_shown_as_a_number_unless_it_has_a_length() {
    let script = sheet(
        "prototipo \"void f(int *v, int n, int *totale)\"\nesempio [5], 1, 0\nsoluzione(v, n, t) t[0] = v[0] fine",
    );
    let shown = gioco_in(folder_with(&[("c.gioco", script)]).path(), &["c.gioco"], "").success();
    assert_has(&shown, "v = [5]\n    n = 1\n    *totale = 0");
}
