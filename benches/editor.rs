//! How long `gioco lsp` takes to answer on a file of 1,000 lines that has just changed.
//!
//! `cargo bench --bench editor`.

use std::io::BufReader;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

const URI: &str = "untitled:programma";
const ROUNDS: usize = 21;
const METHODS: [&str; 8] = [
    "codeAction",
    "completion",
    "hover",
    "signatureHelp",
    "definition",
    "rename",
    "documentSymbol",
    "formatting",
];

/// Ten lines.
const PART: &str = "funzione mediaN(voti)
    sia totale = 0
    per ogni voto in voti
        se voto >= 0 e voto <= 10 allora totale += voto fine
    fine
    restituisci totale / lunghezza(voti)
fine
sia votiN = [6, 7.5, N mod 10]
stampa(\"La media è {mediaN(votiN):.2}\")
stampa(mediaN(votiN + [8]))
";

struct Server {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Server {
    fn tell(&mut self, method: &str, parameters: Value) {
        Message::from(Notification::new(method.into(), parameters)).write(&mut self.input).unwrap();
    }

    fn ask(&mut self, method: &str, parameters: Value) {
        Message::from(Request::new(1.into(), method.into(), parameters)).write(&mut self.input).unwrap();
        while !matches!(Message::read(&mut self.output).unwrap().unwrap(), Message::Response(_)) {}
    }

    /// The median, from sending the text to having the answer.
    fn milliseconds(&mut self, text: &str, method: &str) -> f64 {
        let (document, position) =
            (json!({ "uri": URI, "version": 1 }), json!({ "line": 509, "character": 9 }));
        let parameters = json!({
            "textDocument": document, "position": position, "range": { "start": position, "end": position },
            "context": { "diagnostics": [], "triggerKind": 1, "isRetrigger": false },
            "options": { "tabSize": 4, "insertSpaces": true }, "newName": "nuovo",
        });
        let mut times: Vec<f64> = (0..ROUNDS)
            .map(|_| {
                let start = Instant::now();
                self.tell(
                    "textDocument/didChange",
                    json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
                );
                self.ask(&format!("textDocument/{method}"), parameters.clone());
                start.elapsed().as_secs_f64() * 1000.0
            })
            .collect();
        *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1
    }
}

fn main() {
    let right: String = (0..100).map(|number| PART.replace('N', &number.to_string())).collect();
    let unfinished = right.replace("(voti50 + [8]))", "(voti50 + ");
    let spoilt = (1..=4)
        .fold(unfinished.clone(), |text, part| text.replace(&format!("sia voti{part}0 ="), "sia voti =="));

    let mut command = Command::new(env!("CARGO_BIN_EXE_gioco"));
    let mut process = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut server = Server {
        input: process.stdin.take().unwrap(),
        output: BufReader::new(process.stdout.take().unwrap()),
    };
    server.ask("initialize", json!({ "capabilities": {} }));
    println!("| Request | No error, ms | One unfinished line, ms | Five errors, ms |\n|---|--:|--:|--:|");
    for method in METHODS {
        let [right, unfinished, spoilt] =
            [&right, &unfinished, &spoilt].map(|text| server.milliseconds(text, method));
        println!("| {method} | {right:.0} | {unfinished:.0} | {spoilt:.0} |");
    }
    drop(server.input);
    process.wait().unwrap();
}
