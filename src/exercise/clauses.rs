//! Gathering the clauses of an `esercizio` as its block runs.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use super::capture::Capture;
use super::case_folder::FiledCase;
use super::criterion::Criterion;
use super::limits::MAX_CASES;
use super::own_file::OwnFile;
use super::settings::Given;
use super::{Task, seeds};
use crate::diagnostic::{Result, error};
use crate::runtime::heap::Closure;
use crate::runtime::random::Draws;
use crate::runtime::{ClauseEvent, Driver, Value, Vm};
use crate::source::Span;
use crate::syntax::ast::{Clause, Setting};

pub const VARY_DATA: &str = "fai variare un numero o un testo, e scegli la funzione in base a quello";

/// A function of the teacher's, with where its clause starts.
#[derive(Clone, Copy)]
pub struct Code {
    pub function: Value,
    pub span: Span,
}

/// A solution, right or wrong.
#[derive(Clone)]
pub enum Solver {
    Block(Code),
    File(Arc<OwnFile>, Span),
}

impl Solver {
    pub fn span(&self) -> Span {
        match self {
            Solver::Block(Code { span, .. }) | Solver::File(_, span) => *span,
        }
    }

    pub fn block(&self) -> Option<Code> {
        if let Solver::Block(code) = self { Some(*code) } else { None }
    }

    pub fn file(&self) -> Option<&OwnFile> {
        if let Solver::File(file, _) = self { Some(file) } else { None }
    }
}

/// An `esempio`, a `caso`, or a case from a folder.
#[derive(Clone)]
pub struct Listed {
    pub stated: Stated,
    pub is_printed: bool,
    pub span: Span,
}

#[derive(Clone)]
pub enum Stated {
    Values { inputs: Vec<Value>, expected: Option<Value> },
    Filed(Rc<FiledCase>),
}

impl Listed {
    /// The case as a folder has it, unless the script spells it out.
    pub fn filed(&self) -> Option<&FiledCase> {
        if let Stated::Filed(case) = &self.stated { Some(case) } else { None }
    }

    pub fn has_answer(&self) -> bool {
        match &self.stated {
            Stated::Values { expected, .. } => expected.is_some(),
            Stated::Filed(case) => case.expected.is_some(),
        }
    }
}

/// The clauses that are values in the heap rather than plain data.
#[derive(Clone, Default)]
pub struct Parts {
    pub listed: Vec<Listed>,
    /// Each generator, with how many cases it gives.
    pub generators: Vec<(Code, usize)>,
    pub solution: Option<Solver>,
    pub mistakes: Vec<Solver>,
    pub judge: Option<Code>,
    /// What the functions among the `varia` have captured. The register holds only their names.
    pub unrecorded: Vec<String>,
}

impl Parts {
    /// Every value of the parts that is in the heap, for a snapshot to keep.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let solvers = self.solution.iter_mut().chain(&mut self.mistakes);
        let blocks =
            solvers.filter_map(|solver| if let Solver::Block(code) = solver { Some(code) } else { None });
        let code = self.generators.iter_mut().map(|(code, _)| code).chain(blocks).chain(&mut self.judge);
        let listed = self.listed.iter_mut().filter_map(|listed| match &mut listed.stated {
            Stated::Values { inputs, expected } => Some(inputs.iter_mut().chain(expected)),
            Stated::Filed(_) => None,
        });
        code.map(|code| &mut code.function).chain(listed.flatten())
    }

    pub fn solvers(&self) -> impl Iterator<Item = &Solver> {
        self.solution.iter().chain(&self.mistakes)
    }
}

/// A clause that an exercise may have only once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Single {
    Solution,
    Judge,
    Setting(Setting),
}

impl Single {
    fn keyword(self) -> &'static str {
        match self {
            Single::Solution => "soluzione",
            Single::Judge => "giudice",
            Single::Setting(setting) => setting.keyword(),
        }
    }
}

/// Fills in a task and its parts, as the run of an exercise's block reaches each clause.
pub struct Gatherer<'a> {
    pub task: Task,
    pub parts: Parts,
    /// The `vincolo` that did not hold, which ends the attempt.
    pub broken_constraint: Option<Span>,
    /// The student's stream, which is the machine's only while a `varia` is computed.
    draws: &'a mut Draws,
    pub(super) capture: &'a Capture,
    /// The value of each of the task's `varia`.
    pub(super) drawn: Vec<Value>,
    /// The clauses that may appear once, with where they did.
    seen: Vec<(Single, Span)>,
    cases: usize,
}

impl<'a> Gatherer<'a> {
    pub fn new(vm: &mut Vm, task: Task, draws: &'a mut Draws, capture: &'a Capture) -> Self {
        vm.set_draws(seeds::for_variant(&task.name, &[], "clausole"));
        Gatherer {
            task,
            parts: Parts::default(),
            broken_constraint: None,
            draws,
            capture,
            drawn: Vec::new(),
            seen: Vec::new(),
            cases: 0,
        }
    }

    /// Records the value of a `varia`, and takes the student's stream back from the machine.
    fn keep_drawn(&mut self, vm: &mut Vm, name: &str, value: Value) -> Result<()> {
        let mut literal = String::new();
        vm.print_quoted(value, &mut literal)?;
        for closure in closures_in(vm, value) {
            if vm.program().functions[closure.function as usize].signature.name.is_empty() {
                let problem = error!(
                    "il valore di `{name}` contiene una funzione senza nome, che non si può scrivere nel registro"
                );
                return Err(problem.help(VARY_DATA));
            }
            let captured = closure.captures.iter().map(|&captured| match captured {
                Value::Cell(cell) => vm.heap()[cell],
                value => value,
            });
            let captured = captured.filter(|&value| value != Value::Unset);
            self.parts.unrecorded.extend(captured.map(|value| vm.brief(value, 1000)));
        }
        self.task.values.push((name.into(), literal));
        self.drawn.push(value);
        let for_variant = seeds::for_variant(&self.task.name, &self.task.values, "clausole");
        *self.draws = std::mem::replace(vm.draws(), for_variant);
        Ok(())
    }

    pub(super) fn count_cases(&mut self, more: usize) -> Result<()> {
        self.cases = self.cases.saturating_add(more);
        if self.cases <= MAX_CASES {
            return Ok(());
        }
        Err(error!("un esercizio può avere al più {MAX_CASES} casi")
            .help("qualche decina, scelti bene, di solito basta"))
    }

    /// Notes the clause at `span`, and refuses it if the exercise has had it already.
    pub(super) fn once(&mut self, clause: Single, span: Span) -> Result<()> {
        if let Some(first) = self.span_of(clause) {
            let problem = error!("in un esercizio `{}` può comparire una volta sola", clause.keyword());
            return Err(problem.also(first, "c'è già qui"));
        }
        self.seen.push((clause, span));
        Ok(())
    }

    pub(super) fn span_of(&self, clause: Single) -> Option<Span> {
        self.seen.iter().find(|(seen, _)| *seen == clause).map(|&(_, span)| span)
    }

    fn setting(&mut self, given: Given, span: Span) -> Result<()> {
        use Setting::{Allow, Constraint, Forbid, Hint, Require, Rule, Starter};
        let may_repeat =
            matches!(given.setting, Constraint | Forbid | Require | Allow | Rule | Starter | Hint);
        if !may_repeat {
            self.once(Single::Setting(given.setting), span)?;
        }
        given.check_options()?;
        given.apply(&mut self.task)?;
        match given.setting {
            Setting::Driver => self.drivers(&given, span),
            Setting::Starter => self.starter(&given),
            Setting::Fragment => self.written_fragment(&given, span),
            Setting::Constraint if !given.one("una condizione", "a < b", Value::as_bool)? => {
                self.broken_constraint = Some(span);
                Err(error!("questo `vincolo` non è rispettato"))
            }
            _ => Ok(()),
        }
    }
}

fn closures_in(vm: &Vm, value: Value) -> Vec<&Closure> {
    let (mut waiting, mut seen, mut closures) = (vec![value], HashSet::new(), Vec::new());
    while let Some(value) = waiting.pop() {
        match value {
            _ if !seen.insert(value) => {}
            Value::Closure(closure) => closures.push(&vm.heap()[closure]),
            Value::Dictionary(entries) => waiting.extend(vm.heap()[entries].iter().map(|(_, value)| value)),
            _ => waiting.extend(vm.heap().children(value)),
        }
    }
    closures
}

impl Driver for Gatherer<'_> {
    fn clause(&mut self, vm: &mut Vm, ClauseEvent { clause, mut values, span }: ClauseEvent) -> Result<()> {
        let code = Code { function: values.last().copied().unwrap_or_default(), span };
        match clause {
            Clause::Drawing => std::mem::swap(vm.draws(), self.draws),
            Clause::Drawn { name } => self.keep_drawn(vm, &name, values[0])?,
            Clause::Case { printed, has_expected } => {
                // Copies, in case a later clause changes a list that this one named.
                values = values.into_iter().map(|value| vm.deep_copy(value)).collect::<Result<_>>()?;
                let (inputs, expected) = values.split_at(values.len() - usize::from(has_expected));
                self.parts.listed.push(Listed {
                    stated: Stated::Values { inputs: inputs.into(), expected: expected.first().copied() },
                    is_printed: printed,
                    span,
                });
            }
            Clause::Cases => {
                let Value::Int(count @ 1..) = values[0] else {
                    return Err(error!(
                        "dopo `casi` va quanti generarne, un intero da 1 in su, non {}",
                        vm.describe(values[0])
                    ));
                };
                let count = usize::try_from(count).unwrap_or(usize::MAX);
                self.count_cases(count)?;
                self.parts.generators.push((code, count));
            }
            Clause::Solution => {
                self.once(Single::Solution, span)?;
                self.parts.solution = Some(Solver::Block(code));
            }
            Clause::Judge => {
                self.once(Single::Judge, span)?;
                self.parts.judge = Some(code);
            }
            Clause::Mistake => {
                self.task.mistakes.push(vm.printed(values[0])?);
                self.parts.mistakes.push(Solver::Block(code));
            }
            Clause::Filed { kind, options } => self.filed(vm, kind, &values, &options, span)?,
            Clause::Setting { setting, options } => {
                self.setting(Given { vm, setting, values: &values, options: &options }, span)?
            }
            Clause::Criterion { options } => {
                let criterion = Criterion::read(vm, &values, &options, &self.task.criteria)?;
                self.task.criteria.push(criterion);
            }
            Clause::Test
            | Clause::Sheet { .. }
            | Clause::Exercise { .. }
            | Clause::Borrowed { .. }
            | Clause::Adaptation { .. } => {}
        }
        vm.pin(values);
        Ok(())
    }
}
