//! A teacher's script, loaded, from which variants are drawn.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use super::capture::{Capture, MAX_OUTPUT_BYTES};
use super::clauses::{Gatherer, Parts, VARY_DATA};
use super::criterion::Criterion;
use super::scale::Scale;
use super::settings::Heading;
use super::{Task, World, seeds};
use crate::compile::Purpose;
use crate::diagnostic::italian::{did_you_mean, folded, grouped, listed_names, shortened};
use crate::diagnostic::limits::{Limit, MIB};
use crate::diagnostic::{Diagnostic, ErrorKind, Report, Result, error};
use crate::interpreter::{Interpreter, Options, Script};
use crate::resolve::Mode;
use crate::runtime::{ClauseEvent, Snapshot, Value, Vm};
use crate::syntax::ast::Clause;

/// For each run of a generator, solution or judge, unless the options set a limit.
const DEFAULT_STEPS: u64 = 100_000_000;
const MAX_DRAWS: usize = 1000;
/// How many variants are drawn in search of two that the register could not tell apart.
const TWIN_SEARCH: usize = 60;

/// What `compito` says, and the exercises' names in order.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub title: String,
    pub scale: Scale,
    pub exercises: Vec<String>,
    /// Those that stand outside every exercise.
    pub criteria: Vec<Criterion>,
}

/// One drawing of an exercise. It can be used with any workshop opened on the same script.
pub struct Variant {
    pub task: Task,
    pub(super) parts: Parts,
    pub(super) state: Snapshot,
}

/// An exercise's block, and the machine as it was when the script reached it.
struct Mould {
    task: Task,
    block: Value,
    state: Snapshot,
}

/// Not for sharing between threads: each opens its own.
pub struct Workshop {
    pub sheet: Sheet,
    pub(super) script: Script,
    pub(super) interpreter: Interpreter,
    pub(super) capture: Capture,
    moulds: Vec<Mould>,
}

impl Workshop {
    /// Runs the script up to its last exercise. Of the options only the limits count: the top level
    /// always has seed 0, so that a variant depends on nothing but its own draws.
    pub fn open(script: &Script, world: World, options: Options) -> std::result::Result<Workshop, Report> {
        let capture = Capture::new(world);
        let mut interpreter = Interpreter::new(
            capture.clone(),
            options.seed(0).max_steps(options.max_steps.unwrap_or(DEFAULT_STEPS)),
        );
        let compiled = interpreter.compile(script.clone(), Mode::Script, Purpose::Exercises)?;
        let (mut heading, mut moulds, mut criteria) = (None, Vec::<Mould>::new(), Vec::new());
        interpreter.execute(&compiled, &mut |vm, event| match event.clause {
            Clause::Exercise { .. } => mould(vm, event, &moulds).map(|mould| moulds.push(mould)),
            Clause::Criterion { ref options } => Criterion::read(vm, &event.values, options, &criteria)
                .map(|criterion| criteria.push(criterion)),
            _ => read_heading(vm, event, &mut heading),
        })?;
        let stem = script.path.file_stem().unwrap_or_default().to_string_lossy().replace('_', " ");
        let Heading { title, scale, rules, .. } =
            heading.unwrap_or(Heading { title: stem, ..Heading::default() });
        moulds.iter_mut().for_each(|mould| mould.task.rules = rules.clone());
        let exercises: Vec<String> = moulds.iter().map(|mould| mould.task.name.clone()).collect();
        let is_taken =
            |criterion: &&Criterion| exercises.iter().any(|name| folded(name) == folded(&criterion.title));
        if let Some(Criterion { title, .. }) = criteria.iter().find(is_taken) {
            let problem = error!("il criterio «{title}» si chiama come un esercizio");
            return Err(problem.help("dagli un altro titolo").into());
        }
        let sheet = Sheet { title, scale, exercises, criteria };
        Ok(Workshop { sheet, script: script.clone(), interpreter, capture, moulds })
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
            if *seen.entry(task.values.clone()).or_insert_with(|| parts.unrecorded.clone())
                != parts.unrecorded
            {
                let problem = error!(
                    "un `varia` dà funzioni diverse con lo stesso nome, che nel registro non si distinguono"
                );
                return Err(in_variant(problem.help(VARY_DATA), &task));
            }
        }
        Ok(())
    }

    fn draw_unchecked(&mut self, exercise: usize, seed: u64, student: &str) -> Result<Variant> {
        let Mould { task, block, state } = &self.moulds[exercise];
        let (vm, steps) = (&mut self.interpreter.vm, self.interpreter.options.max_steps);
        let mut draws = seeds::for_student(seed, student, &task.name);
        // One budget for all the attempts, or a slow block could take it a thousand times.
        vm.allow_steps(steps);
        for attempt in 1.. {
            vm.restore(state);
            vm.pinned.clear();
            self.capture.start("");
            let mut gatherer = Gatherer::new(vm, task.clone(), &mut draws);
            let outcome =
                vm.scoped(|vm| vm.call_with(*block, &[], &mut |vm, event| gatherer.take(vm, event)));
            let outcome = match gatherer.broken_constraint {
                Some(_) if attempt < MAX_DRAWS => continue,
                Some(span) => Err(error!(
                    "dopo {} tentativi questo `vincolo` non è ancora rispettato",
                    grouped(MAX_DRAWS)
                )
                .at(span)
                .help("allarga gli intervalli dei `varia`, o rendi il vincolo meno stretto")),
                None => outcome.and_then(|_| gatherer.finish(vm)),
            };
            let Gatherer { task, parts, .. } = gatherer;
            outcome.map_err(|problem| in_variant(problem, &task))?;
            return Ok(Variant { task, parts, state: vm.snapshot() });
        }
        unreachable!("the last attempt returns")
    }

    /// Runs some of a variant's code from a clean start, with `input` to read.
    pub(super) fn run<T>(
        &mut self,
        variant: &Variant,
        input: &str,
        work: impl FnOnce(&mut Vm) -> Result<T>,
    ) -> Result<T> {
        let (vm, steps) = (&mut self.interpreter.vm, self.interpreter.options.max_steps);
        vm.restore(&variant.state);
        vm.pinned = variant.parts.values().collect();
        vm.allow_steps(steps);
        vm.draws = seeds::for_variant(&variant.task.name, &variant.task.values, "soluzione");
        self.capture.start(input);
        vm.scoped(work).map_err(|mut problem| {
            if problem.kind == ErrorKind::Usage {
                problem.kind = ErrorKind::Limit;
                problem.message = format!("la risposta a un caso supera {} MiB", MAX_OUTPUT_BYTES / MIB);
            } else if let Some(Limit::Steps { .. }) = problem.limit {
                problem.help = Some("controlla che ogni ciclo possa finire; se il calcolo è davvero lungo, alza il limite con `--max-passi`".into());
            }
            problem
        })
    }
}

impl Sheet {
    /// The place of the exercise with this name.
    pub fn find(&self, name: &str) -> Result<usize> {
        self.exercises.iter().position(|known| known == name).ok_or_else(|| {
            let help = did_you_mean(name, self.exercises.iter().map(String::as_str));
            Diagnostic::usage(format!("non c'è un esercizio `{name}`"))
                .help(help.unwrap_or(format!("gli esercizi sono {}", listed_names(&self.exercises))))
        })
    }

    /// Refuses a script with no exercise.
    pub fn require_exercises(&self, script: &Script) -> Result<()> {
        let problem = || {
            error!("in `{}` non c'è nessun `esercizio`", script.name())
                .help("`gioco nuovo NOME` ne scrive uno da cui partire")
        };
        if self.exercises.is_empty() { Err(problem()) } else { Ok(()) }
    }
}

/// Says in which exercise and variant something went wrong.
pub(super) fn in_variant(problem: Diagnostic, task: &Task) -> Diagnostic {
    let variant = if task.values.is_empty() {
        String::new()
    } else {
        format!(", nella variante con {}", shortened(&task.described_values(), 300))
    };
    problem.or_at(task.span).note(format!("nell'esercizio `{}`{variant}", task.name))
}

fn mould(vm: &mut Vm, ClauseEvent { clause, values, span }: ClauseEvent, earlier: &[Mould]) -> Result<Mould> {
    let (Clause::Exercise { name }, &[title, block @ Value::Closure(closure)]) = (clause, &values[..]) else {
        unreachable!("an exercise is a title and a block")
    };
    let span = span.to(vm.program.functions[vm.heap[closure].function as usize].span);
    if let Some(first) = earlier.iter().find(|other| other.task.name.to_lowercase() == name.to_lowercase()) {
        return Err(error!("ci sono due esercizi che si chiamano `{name}`")
            .at(span)
            .also(first.task.span, "il primo è qui")
            .help("dai un altro nome a uno dei due"));
    }
    // Each keeps its own copy of the heap.
    vm.collect();
    vm.check_room(earlier.iter().map(|mould| mould.state.bytes()).sum())?;
    Ok(Mould { task: Task::new(name.to_string(), vm.printed(title)?, span), block, state: vm.snapshot() })
}

fn read_heading(vm: &mut Vm, event: ClauseEvent, heading: &mut Option<Heading>) -> Result<()> {
    let Clause::Sheet { options } = &event.clause else { return Ok(()) };
    if let Some(first) = heading {
        return Err(error!("un file può avere un solo `compito`").also(first.span, "c'è già qui"));
    }
    *heading = Some(Heading::read(vm, &event.values, options, event.span)?);
    Ok(())
}
