//! The embedding API: from text to a finished run.

mod analysis;
pub mod bundled;
#[cfg(test)]
mod inner_loop_test;
mod loader;
mod parameters;
mod script;
pub mod trace;

pub use analysis::Analysis;
use foldhash::HashSet;
use loader::Loader;
pub use loader::{Compiled, analyse};
use parameters::WithWords;
pub use parameters::split_parameters;
pub use script::Script;

use crate::builtins;
use crate::compile::Purpose;
use crate::compile::op::Op;
use crate::compile::program::Place;
use crate::diagnostic::limits::{DEFAULT_MEMORY_BYTES, MIB};
use crate::diagnostic::{Diagnostic, ErrorKind, Report};
use crate::resolve::{Global, Kind, Mode, NamedGlobal, Namespace};
use crate::runtime::random::Draws;
use crate::runtime::{Driver, Host, Value, Vm};
use crate::source::Span;

/// The seed and the limits of an [`Interpreter`].
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub(crate) seed: u64,
    pub(crate) max_steps: Option<u64>,
    pub(crate) max_memory: usize,
    /// For testing the collector.
    pub(crate) collects_always: bool,
}

impl Default for Options {
    /// Seed 0, no limit on steps, and 1 GiB of memory.
    fn default() -> Self {
        Options { seed: 0, max_steps: None, max_memory: DEFAULT_MEMORY_BYTES, collects_always: false }
    }
}

impl Options {
    /// Fixes what the random builtins give, on every platform and in every release.
    pub fn seed(self, seed: u64) -> Self {
        Options { seed, ..self }
    }

    /// Limits each run to so many loop rounds, calls and units of work by builtins.
    pub fn max_steps(self, steps: u64) -> Self {
        Options { max_steps: Some(steps), ..self }
    }

    /// Limits the memory that scripts' values may take, in MiB.
    pub fn max_memory_mib(self, mib: usize) -> Self {
        Options { max_memory: mib.saturating_mul(MIB), ..self }
    }
}

/// Runs gioco code. After an error it can still be used, and keeps what had been done.
pub struct Interpreter {
    pub(crate) vm: Vm,
    pub(crate) options: Options,
    /// The top-level names that `load` and `evaluate` have left.
    session: Namespace,
    modules: loader::Modules,
    /// How many entries have been evaluated, which numbers them in reports.
    entries: usize,
}

impl Interpreter {
    /// An interpreter in which nothing has run yet.
    pub fn new(host: impl Host + 'static, options: Options) -> Self {
        let mut vm = Vm::new(builtins::new_program(), &builtins::ALL, Box::new(host));
        vm.set_draws(Draws::from_seed(options.seed));
        vm.limit_memory(options.max_memory, options.collects_always);
        Interpreter {
            vm,
            options,
            session: Namespace::new(),
            modules: loader::Modules::default(),
            entries: 0,
        }
    }

    /// Runs a script on its own. `path` names it in reports, and its imports start from there.
    pub fn run(&mut self, path: &str, source: &str) -> Result<(), Report> {
        self.run_script(Script::from_text(path, source), Mode::Script)
    }

    /// Runs a script and keeps its top-level names for [`evaluate`](Self::evaluate).
    pub fn load(&mut self, path: &str, source: &str) -> Result<(), Report> {
        self.run_script(Script::from_text(path, source), Mode::Loaded)
    }

    /// Runs code as the REPL does: names are kept, and the value of an expression is printed.
    pub fn evaluate(&mut self, source: &str) -> Result<(), Report> {
        let entry = self.entry(source);
        self.run_script(entry, Mode::Entry)
    }

    pub(crate) fn run_script(&mut self, script: Script, mode: Mode) -> Result<(), Report> {
        let compiled = self.compile(script, mode, Purpose::Run)?;
        self.execute(&compiled, &mut ())
    }

    pub(crate) fn loader(&mut self) -> Loader<'_> {
        // A module that never finished may have been mended since.
        self.modules.keep(|module| self.vm.is_module_ready(module));
        let (program, host) = self.vm.program_and_host();
        Loader { program, host, session: &self.session, modules: &mut self.modules }
    }

    pub(crate) fn compile(
        &mut self,
        script: Script,
        mode: Mode,
        purpose: Purpose,
    ) -> Result<Compiled, Report> {
        self.loader().load(script, mode, purpose)
    }

    pub(crate) fn entry(&mut self, source: &str) -> Script {
        self.entries += 1;
        Script::from_text(&format!("<voce {}>", self.entries), source)
    }

    pub(crate) fn execute(&mut self, compiled: &Compiled, driver: &mut dyn Driver) -> Result<(), Report> {
        self.vm.allow_steps(self.options.max_steps);
        let outcome = self.vm.run(compiled.function, &mut WithWords { words: &compiled.words, driver });
        self.vm.end_run();
        if compiled.mode.in_session() {
            self.keep_names(compiled, outcome.is_ok());
        }
        match outcome {
            Err(problem) if problem.kind != ErrorKind::Exited => Err(self.report(problem)),
            _ => Ok(()),
        }
    }

    /// Adds to the session the names whose declarations ran.
    fn keep_names(&mut self, compiled: &Compiled, finished: bool) {
        let defined = if finished { HashSet::default() } else { self.defined_before_failure(compiled) };
        for NamedGlobal { name, global, span } in &compiled.globals {
            let known = self.session.entry(name.clone()).or_insert(Global { kind: None, ..*global });
            if global.kind.is_some() && (finished || defined.contains(span)) {
                *known = *global;
            }
        }
    }

    /// Where the names are written whose declarations a failed run had got past.
    fn defined_before_failure(&self, compiled: &Compiled) -> HashSet<Span> {
        let program = self.vm.program();
        // A top-level declaration is never inside a jump, so it ran if the run got past it.
        let reached = program.functions[compiled.function as usize].entry..self.vm.failed_at();
        reached
            .filter(|&pc| matches!(program.code[pc as usize], Op::DefineGlobal { .. }))
            .map(|pc| program.sites[pc as usize].span)
            .collect()
    }

    pub(crate) fn report(&self, problem: Diagnostic) -> Report {
        loader::report(problem, &self.vm.program().sources)
    }

    /// The session's names, in alphabetical order.
    pub(crate) fn variables(&self) -> impl Iterator<Item = (&str, Kind, Value)> {
        self.session.iter().filter_map(|(name, global)| {
            Some((&**name, global.kind?, self.vm.variable(Place::Global(global.slot))))
        })
    }

    pub(crate) fn variable(&self, name: &str) -> Option<Value> {
        self.session
            .get(name)
            .filter(|global| global.kind.is_some())
            .map(|global| self.vm.variable(Place::Global(global.slot)))
    }
}
