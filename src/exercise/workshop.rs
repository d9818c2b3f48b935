//! A teacher's script, loaded, from which variants are drawn.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::capture::{Capture, MAX_OUTPUT_BYTES};
use super::clauses::{Gatherer, Parts, VARY_DATA};
use super::context::in_variant;
use super::homework::{self, Published};
use super::moulds::{self, Mould};
use super::writing::Writing;
use super::{Input, Sheet, Task, World, seeds};
use crate::diagnostic::italian::grouped;
use crate::diagnostic::limits::{Limit, MIB};
use crate::diagnostic::{Diagnostic, ErrorKind, Report, Result, error};
use crate::interpreter::{Interpreter, Options, Script};
use crate::runtime::random::Draws;
use crate::runtime::{Snapshot, Value, Vm};

/// For each run of a generator, solution or judge, unless the options set a limit.
const DEFAULT_STEPS: u64 = 100_000_000;
/// How many times the `varia` are drawn in search of values that keep every `vincolo`.
const MAX_ATTEMPTS: usize = 1000;
/// How many variants are drawn in search of two that the register could not tell apart.
const TWIN_SEARCH: usize = 60;

/// One drawing of an exercise. It can be used with any workshop opened on the same script.
pub struct Variant {
    pub task: Task,
    pub(super) parts: Parts,
    /// For an exercise of a `.compito`, which has no parts.
    pub(super) published: Option<Rc<Published>>,
    /// The parts' values, for the collector to keep.
    pinned: Vec<Value>,
    /// Known once its cases are, and then applied to every answer.
    pub(super) writing: RefCell<Writing>,
    state: Snapshot,
}

/// Not for sharing between threads: each opens its own.
pub struct Workshop {
    pub sheet: Sheet,
    pub(super) script: Script,
    pub(super) interpreter: Interpreter,
    pub(super) capture: Capture,
    /// The pictures read so far, which the variants share.
    pub(super) pictures: HashMap<PathBuf, Arc<str>>,
    exercises: Exercises,
}

enum Exercises {
    Scripted(Vec<Mould>),
    Published(Vec<Rc<Published>>),
}

impl Workshop {
    /// Runs the script up to its last exercise, or reads a `.compito`. Of the options only the limits
    /// count: the top level always has seed 0, so that a variant depends on nothing but its own draws.
    pub fn open(script: &Script, world: World, options: Options) -> std::result::Result<Workshop, Report> {
        let capture = Capture::new(world);
        let mut interpreter = Interpreter::new(
            capture.clone(),
            options.seed(0).max_steps(options.max_steps.unwrap_or(DEFAULT_STEPS)),
        );
        let (sheet, exercises) = if homework::is_homework(script) {
            let (sheet, published) = homework::open(&script.text, &mut interpreter.vm)?;
            (sheet, Exercises::Published(published.into_iter().map(Rc::new).collect()))
        } else {
            let (sheet, moulds) = moulds::cast(&mut interpreter, script, &capture.world.parameters)?;
            (sheet, Exercises::Scripted(moulds))
        };
        Ok(Workshop {
            sheet,
            script: script.clone(),
            interpreter,
            capture,
            pictures: HashMap::new(),
            exercises,
        })
    }

    pub fn report(&self, problem: Diagnostic) -> Report {
        self.interpreter.report(problem)
    }

    /// The files that the script has asked for so far, whether or not they were there.
    pub fn files_read(&self) -> BTreeSet<PathBuf> {
        self.capture.files_read()
    }

    /// Does `work` with no more than so many steps for each run.
    pub(super) fn within<T>(&mut self, steps: u64, work: impl FnOnce(&mut Workshop) -> T) -> T {
        let usual = self.interpreter.options.max_steps.replace(steps);
        let result = work(self);
        self.interpreter.options.max_steps = usual;
        result
    }

    /// The variant of the sheet's `exercise`th exercise for a student's id.
    pub fn draw(&mut self, exercise: usize, seed: u64, student: &str) -> Result<Variant> {
        let variant = self.draw_unchecked(exercise, seed, student)?;
        if !variant.parts.unrecorded.is_empty() {
            self.refuse_twins(exercise)?;
        }
        Ok(variant)
    }

    /// Variants with equal values share one sheet and one set of cases, so they must not differ.
    fn refuse_twins(&mut self, exercise: usize) -> Result<()> {
        let mut seen = HashMap::new();
        for student in 0..TWIN_SEARCH {
            let Variant { task, parts, .. } = self.draw_unchecked(exercise, 0, &student.to_string())?;
            let first = seen.entry(task.values.clone()).or_insert_with(|| parts.unrecorded.clone());
            if *first != parts.unrecorded {
                let problem = error!(
                    "un `varia` dà funzioni diverse con lo stesso nome, che nel registro non si distinguono"
                );
                return Err(in_variant(problem.help(VARY_DATA), &task));
            }
        }
        Ok(())
    }

    fn draw_unchecked(&mut self, exercise: usize, seed: u64, student: &str) -> Result<Variant> {
        let Mould { task, block, state, points } = match &self.exercises {
            Exercises::Scripted(moulds) => &moulds[exercise],
            Exercises::Published(published) => {
                return Ok(Variant {
                    task: published[exercise].task.clone(),
                    parts: Parts::default(),
                    published: Some(published[exercise].clone()),
                    pinned: Vec::new(),
                    writing: RefCell::default(),
                    state: self.interpreter.vm.snapshot(),
                });
            }
        };
        let (vm, steps) = (&mut self.interpreter.vm, self.interpreter.options.max_steps);
        let mut draws = seeds::for_student(seed, student, &task.name);
        // One budget for all the attempts, or a slow block could take it a thousand times.
        vm.allow_steps(steps);
        for attempt in 1.. {
            vm.restore(state);
            vm.unpin_all();
            self.capture.clear();
            let mut gatherer = Gatherer::new(vm, task.clone(), &mut draws, &self.capture);
            let outcome = vm.scoped(|vm| vm.call_with(*block, &[], &mut gatherer));
            let outcome = match gatherer.broken_constraint {
                Some(_) if attempt < MAX_ATTEMPTS => continue,
                Some(span) => Err(error!(
                    "dopo {} tentativi questo `vincolo` non è ancora rispettato",
                    grouped(MAX_ATTEMPTS)
                )
                .at(span)
                .help("allarga gli intervalli dei `varia`, o rendi il vincolo meno stretto")),
                None => outcome.and_then(|_| gatherer.finish(vm)),
            };
            let Gatherer { mut task, mut parts, .. } = gatherer;
            outcome.map_err(|problem| in_variant(problem, &task))?;
            task.points = points.unwrap_or(task.points);
            let state = vm.snapshot_for(parts.values_mut());
            return Ok(Variant {
                task,
                writing: RefCell::default(),
                pinned: parts.values_mut().map(|value| *value).collect(),
                parts,
                published: None,
                state,
            });
        }
        unreachable!("the last attempt returns")
    }

    /// Runs some of a variant's code from a clean start.
    pub(super) fn run<T>(&mut self, variant: &Variant, work: impl FnOnce(&mut Vm) -> Result<T>) -> Result<T> {
        self.capture.clear();
        self.run_as_it_is(variant, work)
    }

    /// The same, as a program or a function that is given `input`.
    pub(super) fn run_on<T>(
        &mut self,
        variant: &Variant,
        input: &Input,
        work: impl FnOnce(&mut Vm) -> Result<T>,
    ) -> Result<T> {
        self.capture.start(input);
        self.run_as_it_is(variant, |vm| {
            if let Some(draws) = Draws::fixed(input.launch().draws.clone()) {
                vm.set_draws(draws);
            }
            work(vm)
        })
    }

    fn run_as_it_is<T>(&mut self, variant: &Variant, work: impl FnOnce(&mut Vm) -> Result<T>) -> Result<T> {
        let (vm, steps) = (&mut self.interpreter.vm, self.interpreter.options.max_steps);
        vm.restore(&variant.state);
        vm.unpin_all();
        vm.pin(variant.pinned.iter().copied());
        vm.allow_steps(steps);
        vm.set_draws(seeds::for_variant(&variant.task.name, &variant.task.values, "soluzione"));
        vm.scoped(work).map_err(|mut problem| {
            // The machine calls a failed write a matter of usage, and `Capture` fails one only when it is full.
            if problem.kind == ErrorKind::Usage {
                problem.kind = ErrorKind::Limit;
                problem.message = format!("la risposta a un caso supera {} MiB", MAX_OUTPUT_BYTES / MIB);
            } else if let Some(Limit::Steps { .. }) = problem.limit {
                let help = "controlla che ogni ciclo possa finire; se il calcolo è davvero lungo, alza il limite con `--max-passi`";
                problem.help = Some(help.into());
            }
            problem
        })
    }
}
