//! What the page asks of gioco, as JSON. `web/src/protocol.ts` has the same types.

mod catalogue;
mod console;
mod editing;
mod files;
mod learning;
mod running;
mod steps;
mod teaching;

use console::Console;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::diagnostic::{Diagnostic, Report};
use crate::interpreter::{Options, Script, split_parameters};
use crate::source::normalize;

/// A phone's tab is ended by its system not far above this.
const MEMORY_MIB: usize = 256;

/// What a worker provides.
pub trait Browser: 'static {
    /// Sends an update, waits for what it says is needed, and gives the reply.
    fn exchange(update: &str) -> String;

    /// Since some fixed moment.
    fn seconds() -> f64;

    /// One of the user's files.
    fn file(name: &str) -> Option<Vec<u8>>;

    /// The names of them all, a line each.
    fn file_names() -> String;

    /// Adds one or replaces it, and says whether there was room.
    fn save(name: &str, text: &str) -> bool;
}

/// One instance of gioco, with what it keeps between requests.
pub struct Page<B> {
    session: Option<running::Session<B>>,
    course: Option<learning::Opened>,
}

/// A program as the editor has it.
#[derive(Deserialize)]
struct Code {
    name: String,
    text: String,
}

/// What a command line would say.
#[derive(Deserialize)]
struct Settings {
    /// As text, since JavaScript's numbers are too short for every seed.
    seed: String,
    /// Each is `nome=valore`.
    parameters: Vec<String>,
    /// What `--max-passi` gives. Only the fuzzer sets it, since a person has «Ferma».
    steps: Option<u64>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", content = "with", rename_all = "camelCase")]
enum Request {
    Catalogue {},
    Decode { name: String, base64: String },
    Colours { text: String },
    Depth { above: String, line: String },
    IsWhole { text: String },
    Problems(Code),
    Names(Code),
    Format(Code),
    Complete(editing::Cursor),
    Help(editing::Cursor),
    Signature(editing::Cursor),
    Run(running::Launch),
    Evaluate(running::Launch),
    Steps(running::Launch),
    Lessons(learning::Source),
    Lesson(learning::Choice),
    Check(learning::Attempt),
    Test { code: Code, settings: Settings },
    Publish { code: Code, settings: Settings },
    Preview(teaching::Preview),
    Handouts(teaching::Class),
}

type Answer = Result<Json, Report>;

impl<B> Default for Page<B> {
    fn default() -> Self {
        Page { session: None, course: None }
    }
}

impl<B: Browser> Page<B> {
    /// Gives `{"value": …}` or `{"failure": …}`, with the `events` that the console has not been sent yet.
    pub fn answer(&mut self, request: &str) -> String {
        let console = Console::<B>::unattended();
        let outcome = match serde_json::from_str(request) {
            Ok(request) => self.dispatch(request, &console),
            Err(_) => Err(Diagnostic::usage("uno dei valori che hai scritto non va bene").into()),
        };
        let events = console.take_events();
        match outcome {
            Ok(value) => json!({ "value": value, "events": events }),
            Err(report) => json!({ "failure": console::Problem::of(&report, None), "events": events }),
        }
        .to_string()
    }

    fn dispatch(&mut self, request: Request, console: &Console<B>) -> Answer {
        match request {
            Request::Catalogue {} => Ok(catalogue::catalogue()),
            Request::Decode { name, base64 } => Ok(files::decoded(&name, &base64)?.into()),
            Request::Colours { text } => Ok(editing::colours(&text)),
            Request::Depth { above, line } => Ok(crate::assist::depth_after(&above, &line).into()),
            Request::IsWhole { text } => Ok(editing::is_whole(&text).into()),
            Request::Problems(code) => editing::problems(&code, console),
            Request::Names(code) => editing::names(&code, console),
            Request::Format(code) => editing::formatted(&code),
            Request::Complete(cursor) => self.view(&cursor, console).map(|view| view.completions()),
            Request::Help(cursor) => self.view(&cursor, console).map(|view| view.help()),
            Request::Signature(cursor) => self.view(&cursor, console).map(|view| view.signature()),
            Request::Run(launch) => self.run(&launch),
            Request::Evaluate(launch) => self.evaluate(&launch),
            Request::Steps(launch) => {
                self.session = None;
                steps::record::<B>(&launch)
            }
            Request::Lessons(source) => self.lessons(&source),
            Request::Lesson(choice) => self.lesson(&choice),
            Request::Check(attempt) => self.check(&attempt, console),
            Request::Test { code, settings } => teaching::test(&code, &settings, console),
            Request::Publish { code, settings } => teaching::publish(&code, &settings, console),
            Request::Preview(preview) => teaching::preview(&preview, console),
            Request::Handouts(class) => teaching::handouts(&class, console),
        }
    }
}

impl Code {
    fn script(&self) -> Script {
        Script::from_text(&normalize(&self.name), &self.text)
    }
}

impl Settings {
    fn options(&self) -> Result<Options, Diagnostic> {
        let seed = self.seed.trim().parse().map_err(|_| {
            Diagnostic::usage(format!("il seme è un numero intero da 0 in su, non `{}`", self.seed))
        })?;
        Ok(Options { max_steps: self.steps, ..limits().seed(seed) })
    }

    fn parameters(&self) -> Result<Vec<(String, String)>, Diagnostic> {
        split_parameters(&self.parameters)
    }
}

fn limits() -> Options {
    Options::default().max_memory_mib(MEMORY_MIB)
}
