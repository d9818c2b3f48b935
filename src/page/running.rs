//! Running a program, and the REPL's entries after it.

use serde::Deserialize;
use serde_json::json;

use super::{Answer, Browser, Code, Console, Page, Settings, files};
use crate::builtins::help;
use crate::diagnostic::{Audience, ErrorKind, Report};
use crate::interpreter::{Interpreter, Script};
use crate::publish::text;
use crate::resolve::Mode;

#[derive(Deserialize)]
pub struct Launch {
    pub code: Code,
    pub settings: Settings,
    /// Without it the questions are put to the person.
    input: Option<String>,
    arguments: Vec<String>,
    /// The console's rows and columns.
    size: (usize, usize),
}

impl Launch {
    pub fn attend<B: Browser>(&self, console: &Console<B>) {
        console.attend(self.size, self.input.as_deref(), &self.arguments);
    }
}

/// What the last run has left for the REPL.
pub struct Session<B> {
    pub interpreter: Interpreter,
    console: Console<B>,
}

impl<B: Browser> Page<B> {
    /// Starts a new session.
    pub(super) fn run(&mut self, launch: &Launch) -> Answer {
        self.session = None;
        let session = self.session(launch)?;
        let outcome = session.execute(launch.code.script(), Mode::Loaded, &launch.settings);
        ending(&session.interpreter, &session.console, outcome)
    }

    pub(super) fn evaluate(&mut self, launch: &Launch) -> Answer {
        let session = self.session(launch)?;
        let outcome = session.evaluate(&launch.code.text, &launch.settings);
        ending(&session.interpreter, &session.console, outcome)
    }

    fn session(&mut self, launch: &Launch) -> Result<&mut Session<B>, Report> {
        let options = launch.settings.options()?;
        let session = self.session.get_or_insert_with(|| {
            let console = Console::unattended();
            Session { interpreter: Interpreter::new(console.clone(), options), console }
        });
        launch.attend(&session.console);
        Ok(session)
    }
}

impl<B: Browser> Session<B> {
    fn evaluate(&mut self, text: &str, settings: &Settings) -> Result<(), Report> {
        if text.trim() == "aiuto" && self.interpreter.variable("aiuto").is_none() {
            self.console.print(&help::overview());
            return Ok(());
        }
        let entry = self.interpreter.entry(text);
        self.execute(entry, Mode::Entry, settings)
    }

    fn execute(&mut self, script: Script, mode: Mode, settings: &Settings) -> Result<(), Report> {
        let Session { interpreter, console } = self;
        let mut compiled = interpreter.loader().compile_with_warnings(script, mode, console)?;
        let parameters = interpreter.set_parameters(&mut compiled, &settings.parameters()?)?;
        interpreter.execute(&compiled, &mut ())?;
        if compiled.has_exercises {
            let world = files::world::<B>(parameters);
            text::print_first_sheet(&compiled.script(), world, interpreter.options, console)?;
        }
        Ok(())
    }
}

/// Shows what is left to show. A stop is the person's own doing, and so is not reported.
pub fn ending<B: Browser>(
    interpreter: &Interpreter,
    console: &Console<B>,
    outcome: Result<(), Report>,
) -> Answer {
    let failure = outcome.err();
    if let Some(report) = &failure
        && report.kind() != ErrorKind::Interrupted
    {
        console.report(report);
    }
    console.flush();
    let status = failure.map_or(0, |report| report.kind().exit_status());
    Ok(json!({ "status": status, "hasDrawn": interpreter.vm.has_drawn() }))
}
