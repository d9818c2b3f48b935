//! `gioco lsp`, over the protocol. In a source, `‸` marks the cursor.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::common::{GIOCO, folder_with, read, root};

/// The file that is being edited. Its name has to be escaped in a URI.
const DOCUMENT: &str = "è mio.gioco";

struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
    folder: tempfile::TempDir,
    text: String,
    cursor: Value,
    version: i32,
}

fn position_after(before: &str) -> Value {
    json!({ "line": before.matches('\n').count(), "character": before.rsplit('\n').next().unwrap().encode_utf16().count() })
}

impl Editor {
    fn start(files: &[(&str, &str)]) -> Editor {
        let mut command = Command::new(GIOCO);
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Editor {
            server,
            replies,
            folder: folder_with(files),
            text: String::new(),
            cursor: Value::Null,
            version: 0,
        };
        assert_eq!(editor.ask("initialize", json!({ "capabilities": {} }))["serverInfo"]["name"], "gioco");
        editor.tell("initialized", json!({}));
        editor.tell("textDocument/didOpen", json!({ "textDocument": { "uri": editor.uri(DOCUMENT), "languageId": "gioco", "version": 0, "text": "" } }));
        editor
    }

    fn uri(&self, name: &str) -> Value {
        json!(ls_types::Uri::from_file_path(self.folder.path().join(name)).unwrap())
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn tell(&mut self, method: &str, parameters: Value) {
        self.send(Notification::new(method.into(), parameters));
    }

    fn next(&mut self) -> Value {
        json!(Message::read(&mut self.replies).unwrap().expect("the server has stopped"))
    }

    /// The result, or the error's message.
    fn ask(&mut self, method: &str, parameters: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), parameters));
        let reply = std::iter::repeat_with(|| self.next()).find(|message| message["id"] == 1).unwrap();
        reply.get("error").map_or(&reply["result"], |error| &error["message"]).clone()
    }

    fn write(&mut self, source: &str) -> &mut Editor {
        self.text = source.replace('‸', "");
        self.cursor = position_after(source.split('‸').next().unwrap());
        self.version += 1;
        let document = json!({ "uri": self.uri(DOCUMENT), "version": self.version });
        self.tell(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "text": self.text }] }),
        );
        self
    }

    fn diagnostics(&mut self) -> Vec<Value> {
        let (uri, version) = (self.uri(DOCUMENT), self.version);
        let mut published = std::iter::repeat_with(|| self.next()["params"].clone());
        published.find(|found| found["uri"] == uri && found["version"] == version).unwrap()["diagnostics"]
            .as_array()
            .unwrap()
            .clone()
    }

    /// Asks with all the parameters that any request at the cursor needs.
    fn at_cursor(&mut self, method: &str, new_name: &str) -> Value {
        let parameters = json!({
            "textDocument": { "uri": self.uri(DOCUMENT) },
            "position": self.cursor,
            "range": { "start": self.cursor, "end": self.cursor },
            "context": { "diagnostics": [], "triggerKind": 1, "isRetrigger": false },
            "options": { "tabSize": 4, "insertSpaces": true },
            "newName": new_name,
        });
        self.ask(&format!("textDocument/{method}"), parameters)
    }

    fn offset(&self, position: &Value) -> usize {
        (0..=self.text.len())
            .find(|&end| self.text.get(..end).is_some_and(|before| position_after(before) == *position))
            .unwrap()
    }

    fn slice(&self, range: &Value) -> &str {
        &self.text[self.offset(&range["start"])..self.offset(&range["end"])]
    }

    fn edited(&self, edits: &Value) -> String {
        let mut text = self.text.clone();
        for edit in edits.as_array().unwrap().iter().rev() {
            text.replace_range(
                self.offset(&edit["range"]["start"])..self.offset(&edit["range"]["end"]),
                edit["newText"].as_str().unwrap(),
            );
        }
        text
    }

    fn changed(&self, edit: &Value) -> String {
        self.edited(&edit["changes"][self.uri(DOCUMENT).as_str().unwrap()])
    }

    fn completions(&mut self, source: &str) -> Vec<String> {
        let items = self.write(source).at_cursor("completion", "");
        items.as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap().into()).collect()
    }

    /// The new text, or the refusal.
    fn renamed(&mut self, source: &str, name: &str) -> String {
        let answer = self.write(source).at_cursor("rename", name);
        answer.as_str().map_or_else(|| self.changed(&answer), String::from)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}

#[test]
fn problems_are_placed_right_after_accents_and_emoji_and_their_fixes_mend_them() {
    let mut editor = Editor::start(&[]);
    for line_end in ["\n", "\r\n"] {
        let source = "sia citta\u{300} = \"è\"\nstampa(\"🃏 perche\u{301}\", citt\u{300}a‸, città)\n"
            .replace('\n', line_end);
        let [problem] = &editor.write(&source).diagnostics()[..] else { panic!() };
        assert_eq!(
            (editor.slice(&problem["range"]), &problem["code"]),
            ("citt\u{300}a", &json!("nome-sconosciuto"))
        );
        let fixes = editor.at_cursor("codeAction", "");
        assert_eq!(fixes[0]["title"], "Scrivi `città`");
        let mended = editor.changed(&fixes[0]["edit"]);
        assert_eq!(editor.write(&mended).diagnostics(), [] as [Value; 0]);
    }
    let warnings = editor.write("sia n = 3\nstampa(n / 2 == 0)").diagnostics();
    assert_eq!((&warnings[0]["severity"], &warnings[0]["code"]), (&json!(2), &json!("divisione-per-resto")));
    assert_eq!(editor.write("stampa('a')\nstampa(1 2)").diagnostics().len(), 2);
}

#[test]
fn completion_knows_the_scopes_of_unfinished_code() {
    let mut editor = Editor::start(&[("conti.gioco", "funzione metà(n) restituisci n / 2 fine\n")]);
    for (source, expected) in [
        ("sia zero = 0\nfunzione f(zaino)\n    sia zucca = 1\n    se z‸\n", &["zaino", "zero", "zucca"][..]),
        (
            "funzione f(zaino)\n    sia zucca = 1\nfine\nstampa(z‸\nsia zero = 0\nfunzione zeta() fine",
            &["zeta"],
        ),
        ("per zona da 1 a 3\n    sia zero = 0\n    stampa(\"{z‸}\")\nfine", &["zero", "zona"]),
        ("se vero\n    sia zero = 0\naltrimenti\n    stampa(z‸)\nfine", &[]),
        ("struttura P x, y fine\nstruttura Q z fine\nsia p = P(1, 2)\nstampa(p.‸", &["x", "y"]),
        ("importa \"conti.gioco\"\nconti.‸", &["metà"]),
        ("funzione f(zaino)\n    stampa(1 + z‸", &["zaino"]),
        ("lungh‸", &["lunghezza"]),
        ("stampa(\"lungh‸\")", &[]),
        ("# lungh‸", &[]),
        ("sia lungh‸", &[]),
        ("esercizio a \"A\"\n    soluz‸\nfine", &["soluzione"]),
    ] {
        assert_eq!(editor.completions(source), expected, "{source}");
    }
}

#[test]
fn hover_and_signatures_explain_builtins_keywords_and_the_programs_own_names() {
    let mut editor = Editor::start(&[]);
    let own =
        "# L'area, [senza](unità) `a*b`.\nfunzione area(base, altezza = 1) restituisci base * altezza fine\n";
    let mut hover = |source: &str| editor.write(source).at_cursor("hover", "")["contents"]["value"].clone();
    assert_eq!(
        hover(&format!("{own}ar‸ea(1 +")),
        "```gioco\nfunzione area(base, altezza = 1)\n```\n\nL'area, \\[senza\\](unità) `a*b`."
    );
    assert!(hover("m‸cd(4, 6)").as_str().unwrap().contains("massimo comune divisore"));
    assert!(hover("men‸tre").as_str().unwrap().starts_with("```gioco\nmentre"));
    assert_eq!(hover("sia mcd = 3\nstampa(m‸cd)"), "```gioco\nsia mcd = 3\n```");
    assert_eq!(hover("stampa(\"m‸cd\")"), Value::Null);
    for (call, active) in [("area(‸", 0), ("area([1, 2], ‸", 1), ("area(altezza: mcd(1, 2)‸)", 1)] {
        let help = editor.write(&format!("{own}{call}")).at_cursor("signatureHelp", "");
        assert_eq!(
            (&help["signatures"][0]["label"], &help["activeParameter"]),
            (&json!("area(base, altezza = 1)"), &json!(active))
        );
    }
}

#[test]
fn a_definition_is_found_in_its_scope_and_in_an_imported_file() {
    let mut editor = Editor::start(&[("conti.gioco", "\n# 🃏\nfunzione metà(n) restituisci n / 2 fine\n")]);
    let found = editor.write("sia x = 1\nfunzione f(x)\n    stampa(x‸ +\nfine").at_cursor("definition", "");
    assert_eq!(found["range"]["start"], json!({ "line": 1, "character": 11 }));
    let found = editor.write("importa \"conti.gioco\"\nstampa(conti.me‸tà(4))").at_cursor("definition", "");
    assert_eq!(
        (&found["uri"], &found["range"]["end"]),
        (&editor.uri("conti.gioco"), &json!({ "line": 2, "character": 13 }))
    );
}

#[test]
fn an_imported_file_counts_as_the_editor_has_it() {
    let mut editor = Editor::start(&[("conti.gioco", "costante UNO = 1\n")]);
    assert_eq!(editor.write("importa \"conti.gioco\"\nstampa(conti.UNO)").diagnostics(), [] as [Value; 0]);
    let unsaved = json!({ "uri": editor.uri("conti.gioco"), "languageId": "gioco", "version": 1, "text": "\ncostante UNO =" });
    editor.tell("textDocument/didOpen", json!({ "textDocument": unsaved }));
    let [problem] = &editor.diagnostics()[..] else { panic!() };
    assert!(problem["message"].as_str().unwrap().contains("conti.gioco`, alla riga 2"));
    assert_eq!(editor.slice(&problem["range"]), "importa \"conti.gioco\"");
}

#[test]
fn renaming_keeps_the_meaning_or_refuses() {
    let mut editor = Editor::start(&[]);
    for (source, name, expected) in [
        (
            "sia ‸x = 1\nfunzione f(x) restituisci x fine\nstampa(\"🃏 x {x}\", f(x)) # x",
            "età",
            "sia età = 1\nfunzione f(x) restituisci x fine\nstampa(\"🃏 x {età}\", f(età)) # x",
        ),
        ("funzione f(‸n) restituisci n fine\nf(n: 1)", "k", "funzione f(k) restituisci k fine\nf(k: 1)"),
        ("struttura P x fine\nstampa(P(x: 1).‸x)", "z", "struttura P z fine\nstampa(P(z: 1).z)"),
        ("sia ‸x = 1\nstampa(x)\nstampa(2 +", "y", "sia y = 1\nstampa(y)\nstampa(2 +"),
        ("sia ‸x = 1\nstampa(x +", "y", "correggi prima l'errore alla riga 2, dove compare `x`"),
        (
            "sia ‸x = 1\nfunzione f(y) restituisci x + y fine",
            "y",
            "qui `y` indica già un'altra cosa: scegli un altro nome",
        ),
        (
            "sia ‸x = [1]\nstampa(somma(x))",
            "somma",
            "qui `somma` indica già un'altra cosa: scegli un altro nome",
        ),
        (
            "struttura P ‸x, y fine\nstampa(P(1, 2).y)",
            "y",
            "qui `y` indica già un'altra cosa: scegli un altro nome",
        ),
        ("sia ‸x = 1", "fine", "`fine` è una parola del linguaggio e non può fare da nome"),
        ("sta‸mpa(1)", "dì", "qui non c'è un nome creato dal programma"),
    ] {
        assert_eq!(editor.renamed(source, name), expected);
    }
    let mut editor = Editor::start(&[("m.gioco", "funzione usa(p) restituisci p.x fine")]);
    assert!(
        editor
            .renamed("importa \"m.gioco\"\nstruttura P ‸x fine\nm.usa(P(1))", "y")
            .contains("lì non posso cambiarlo")
    );
}

#[test]
fn symbols_and_formatting() {
    let mut editor = Editor::start(&[]);
    let symbols = editor
        .write("costante N = 1\nstruttura P x fine\nprova \"tutto\" fine\nfunzione f(\n")
        .at_cursor("documentSymbol", "");
    let names: Vec<&Value> = symbols.as_array().unwrap().iter().map(|symbol| &symbol["name"]).collect();
    assert_eq!(
        (json!(names), &symbols[1]["children"][0]["name"]),
        (json!(["N", "P", "prova \"tutto\"", "f"]), &json!("x"))
    );
    assert_eq!(editor.at_cursor("formatting", ""), json!([]));
    let edits = editor.write("se vero\nstampa( \"🃏\" )\nfine").at_cursor("formatting", "");
    assert_eq!(editor.edited(&edits), "se vero\n    stampa(\"🃏\")\nfine\n");
}

/// As if each had been typed from the start, and as if a stretch had then been cut from it.
#[test]
fn every_request_is_answered_at_any_stage_of_writing() {
    const METHODS: [&str; 8] = [
        "completion",
        "hover",
        "signatureHelp",
        "definition",
        "rename",
        "documentSymbol",
        "codeAction",
        "formatting",
    ];
    let mut editor = Editor::start(&[]);
    for program in [
        "scripts/compiti/varianti.gioco",
        "tests/language/funzioni_anonime.gioco",
        "tests/language/testi_letterali.gioco",
    ] {
        let text = read(root(), program);
        for (cut, _) in text.char_indices().step_by(37) {
            for rest in ["", &text[text.ceil_char_boundary(cut + 5)..]] {
                editor.write(&format!("{}‸{rest}", &text[..cut]));
                for method in METHODS {
                    let answer = editor.at_cursor(method, "nuovo_nome");
                    assert!(!answer.is_string() || method == "rename", "{method}: {answer}");
                }
            }
        }
    }
}

#[test]
fn bad_requests_and_huge_files_are_refused_and_the_server_goes_on() {
    let mut editor = Editor::start(&[]);
    assert_eq!(editor.ask("textDocument/hover", json!({})), "la richiesta non è completa");
    assert_eq!(editor.ask("altro", json!({})), "gioco non risponde a questa richiesta");
    editor.tell("textDocument/didChange", json!(7));
    assert!(
        editor.write(&"stampa(1)\n".repeat(200_000)).diagnostics()[0]["message"]
            .as_str()
            .unwrap()
            .contains("1 MiB")
    );
    assert_eq!(editor.ask("shutdown", Value::Null), Value::Null);
    editor.tell("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}
