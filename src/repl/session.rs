//! What a session keeps, and running code in it.

use super::transcript::Transcript;
use crate::diagnostic::Report;
use crate::exercise::{Variant, Workshop, World};
use crate::interpreter::{Interpreter, Options, Script};
use crate::resolve::Mode;
use crate::runtime::Driver;
use crate::source::Span;
use crate::system::console::Console;
use crate::system::interrupt;

pub struct Repl {
    pub(super) console: Console,
    pub(super) interpreter: Interpreter,
    pub(super) transcript: Transcript,
    /// For the exercises of the files that it loads.
    pub(super) world: World,
    pub(super) desk: Option<Desk>,
    /// The exit status of the latest failure.
    pub(super) status: u8,
}

/// The exercises run in a workshop of their own, so they leave the session as it was.
pub struct Desk {
    pub script: Script,
    pub world: World,
    pub shown: Option<(Workshop, Variant)>,
}

/// The expressions of an entry that have shown a value.
#[derive(Default)]
struct Shown(Vec<Span>);

impl Driver for Shown {
    fn shown(&mut self, expression: Span) {
        self.0.push(expression);
    }
}

impl Repl {
    pub fn new(console: &Console, options: Options, world: World) -> Repl {
        Repl {
            console: console.clone(),
            interpreter: Interpreter::new(console.clone(), options),
            transcript: Transcript::default(),
            world,
            desk: None,
            status: 0,
        }
    }

    /// Runs a file or an entry in the session. `parameters` are the words for its `parametro`s.
    pub fn run(&mut self, script: Script, mode: Mode, parameters: &[(String, String)]) -> Result<(), Report> {
        interrupt::clear();
        let mut compiled = self.console.compile(&mut self.interpreter, script, mode)?;
        let parameters = self.interpreter.set_parameters(&mut compiled, parameters)?;
        if compiled.has_exercises {
            self.desk = Some(Desk {
                script: compiled.script(),
                world: World { parameters, ..self.world.clone() },
                shown: None,
            });
        }
        let mut shown = Shown::default();
        let outcome = self.interpreter.execute(&compiled, &mut shown);
        let vm = &self.interpreter.vm;
        let last_site = || vm.program().sites[vm.failed_at().saturating_sub(1) as usize].span;
        let stopped_at = outcome.is_err().then(last_site);
        self.transcript.record(&compiled.file, &shown.0, stopped_at, compiled.undeclared_names());
        outcome
    }
}
