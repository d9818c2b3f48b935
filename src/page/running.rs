//! Running a program, and the REPL's entries after it.

use serde::Deserialize;
use serde_json::json;

use super::{Answer, Browser, Code, Console, Page, Settings, files};
use crate::builtins::help;
use crate::check::Usage;
use crate::compile::Purpose;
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

impl<B: Browser> Page<B> {
    /// Starts a new session.
    pub(super) fn run(&mut self, launch: &Launch) -> Answer {
        self.session = None;
        let (interpreter, console) = self.session(launch)?;
        let outcome = execute(interpreter, console, launch.code.script(), Mode::Loaded, &launch.settings);
        ending(interpreter, console, outcome)
    }

    pub(super) fn evaluate(&mut self, launch: &Launch) -> Answer {
        let (interpreter, console) = self.session(launch)?;
        let outcome = match launch.code.text.split_whitespace().collect::<Vec<_>>()[..] {
            ["aiuto"] if interpreter.variable("aiuto").is_none() => {
                console.print(&help::overview());
                Ok(())
            }
            _ => {
                let entry = interpreter.entry(&launch.code.text);
                execute(interpreter, console, entry, Mode::Entry, &launch.settings)
            }
        };
        ending(interpreter, console, outcome)
    }

    fn session(&mut self, launch: &Launch) -> Result<&mut (Interpreter, Console<B>), Report> {
        let options = launch.settings.options()?;
        let session = self.session.get_or_insert_with(|| {
            let console = Console::unattended();
            (Interpreter::new(console.clone(), options), console)
        });
        launch.attend(&session.1);
        Ok(session)
    }
}

fn execute<B: Browser>(
    interpreter: &mut Interpreter,
    console: &Console<B>,
    script: Script,
    mode: Mode,
    settings: &Settings,
) -> Result<(), Report> {
    let analysis = interpreter.loader().analyse(script, mode)?;
    analysis.warnings(Usage::Run).iter().for_each(|warnings| console.report(warnings));
    let mut compiled = interpreter.loader().compile(analysis, Purpose::Run)?;
    let parameters = interpreter.set_parameters(&mut compiled, &settings.parameters()?)?;
    interpreter.execute(&compiled, &mut ())?;
    if compiled.has_exercises {
        text::print_first_sheet(
            &compiled.script(),
            files::world::<B>(parameters),
            interpreter.options,
            console,
        )?;
    }
    Ok(())
}

/// Shows what is left to show. A stop is the person's own doing, and so is not reported.
pub fn ending<B: Browser>(
    interpreter: &Interpreter,
    console: &Console<B>,
    outcome: Result<(), Report>,
) -> Answer {
    let failure = outcome.err();
    failure
        .iter()
        .filter(|report| report.kind() != ErrorKind::Interrupted)
        .for_each(|report| console.report(report));
    console.flush();
    let status = failure.map_or(0, |report| report.kind().exit_status());
    Ok(json!({ "status": status, "hasDrawn": interpreter.vm.has_drawn() }))
}
