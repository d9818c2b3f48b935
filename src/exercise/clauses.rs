//! Gathering the clauses of an `esercizio` as its block runs, and checking that they make sense.

use std::collections::{HashMap, HashSet};

use super::criterion::Criterion;
use super::prototype::Prototype;
use super::settings::Setting;
use super::{Task, seeds};
use crate::diagnostic::italian::counted;
use crate::diagnostic::{Result, error};
use crate::runtime::heap::Closure;
use crate::runtime::random::Draws;
use crate::runtime::{ClauseEvent, Value, Vm};
use crate::source::Span;
use crate::syntax::ast::Clause;

/// More cases than this would keep a grader busy for hours.
const MAX_CASES: usize = 10_000;
pub const VARY_DATA: &str = "fai variare un numero o un testo, e scegli la funzione in base a quello";

/// A function of the teacher's, with where its clause starts.
#[derive(Clone, Copy)]
pub struct Code {
    pub function: Value,
    pub span: Span,
}

/// An `esempio` or a `caso`.
#[derive(Clone)]
pub struct Listed {
    pub inputs: Vec<Value>,
    pub expected: Option<Value>,
    pub is_printed: bool,
    pub span: Span,
}

/// The clauses that are values in the heap rather than plain data.
#[derive(Clone, Default)]
pub struct Parts {
    pub listed: Vec<Listed>,
    /// Each generator, with how many cases it gives.
    pub generators: Vec<(Code, usize)>,
    pub solution: Option<Code>,
    pub mistakes: Vec<Code>,
    pub judge: Option<Code>,
    /// What the functions among the `varia` have captured. The register holds only their names.
    pub unrecorded: Vec<String>,
}

impl Parts {
    /// All that the collector must keep.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        let code = self
            .generators
            .iter()
            .map(|(code, _)| code)
            .chain(&self.solution)
            .chain(&self.mistakes)
            .chain(&self.judge);
        code.map(|code| code.function)
            .chain(self.listed.iter().flat_map(|listed| listed.inputs.iter().copied().chain(listed.expected)))
    }
}

pub struct Gatherer<'a> {
    pub task: Task,
    pub parts: Parts,
    /// The `vincolo` that did not hold, which ends the attempt.
    pub broken_constraint: Option<Span>,
    /// The student's stream, which is the machine's only while a `varia` is computed.
    draws: &'a mut Draws,
    /// The clauses that may appear once, with where they did.
    seen: HashMap<String, Span>,
    cases: usize,
}

impl<'a> Gatherer<'a> {
    pub fn new(vm: &mut Vm, task: Task, draws: &'a mut Draws) -> Self {
        vm.draws = seeds::for_variant(&task.name, &[], "clausole");
        Gatherer {
            task,
            parts: Parts::default(),
            broken_constraint: None,
            draws,
            seen: HashMap::new(),
            cases: 0,
        }
    }

    pub fn take(&mut self, vm: &mut Vm, ClauseEvent { clause, mut values, span }: ClauseEvent) -> Result<()> {
        let code = Code { function: values.last().copied().unwrap_or_default(), span };
        match clause {
            Clause::Drawing => std::mem::swap(&mut vm.draws, self.draws),
            Clause::Drawn { name } => {
                let mut literal = String::new();
                vm.print_quoted(values[0], &mut literal)?;
                for closure in closures_in(vm, values[0]) {
                    if vm.program.functions[closure.function as usize].signature.name.is_empty() {
                        return Err(error!("il valore di `{name}` contiene una funzione senza nome, che non si può scrivere nel registro")
                            .help(VARY_DATA));
                    }
                    let captured = closure.captures.iter().map(|&captured| match captured {
                        Value::Cell(cell) => vm.heap[cell],
                        value => value,
                    });
                    let captured = captured.filter(|&value| value != Value::Unset);
                    self.parts.unrecorded.extend(captured.map(|value| vm.brief(value, 1000)));
                }
                self.task.values.push((name.to_string(), literal));
                *self.draws = std::mem::replace(
                    &mut vm.draws,
                    seeds::for_variant(&self.task.name, &self.task.values, "clausole"),
                );
            }
            Clause::Case { printed, has_expected } => {
                // Copies, in case a later clause changes a list that this one named.
                values = values.into_iter().map(|value| vm.deep_copy(value)).collect::<Result<_>>()?;
                let (inputs, expected) = values.split_at(values.len() - usize::from(has_expected));
                self.parts.listed.push(Listed {
                    inputs: inputs.into(),
                    expected: expected.first().copied(),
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
                self.cases = self.cases.saturating_add(count as usize);
                if self.cases > MAX_CASES {
                    return Err(error!("un esercizio può avere al più {MAX_CASES} casi")
                        .help("qualche decina, scelti bene, di solito basta"));
                }
                self.parts.generators.push((code, count as usize));
            }
            Clause::Solution => self.parts.solution = Some(self.once("soluzione", span).map(|()| code)?),
            Clause::Judge => self.parts.judge = Some(self.once("giudice", span).map(|()| code)?),
            Clause::Mistake => {
                self.task.mistakes.push(vm.printed(values[0])?);
                self.parts.mistakes.push(code);
            }
            Clause::Setting { keyword, options } => {
                self.setting(Setting { vm, keyword: &keyword, values: &values, options: &options }, span)?
            }
            Clause::Criterion { options } => {
                let criterion = Criterion::read(vm, &values, &options, &self.task.criteria)?;
                self.task.criteria.push(criterion);
            }
            Clause::Test | Clause::Sheet { .. } | Clause::Exercise { .. } => {}
        }
        vm.pinned.extend(values);
        Ok(())
    }

    fn once(&mut self, keyword: &str, span: Span) -> Result<()> {
        match self.seen.insert(keyword.into(), span) {
            Some(first) => {
                Err(error!("in un esercizio `{keyword}` può comparire una volta sola")
                    .also(first, "c'è già qui"))
            }
            None => Ok(()),
        }
    }

    fn setting(&mut self, setting: Setting, span: Span) -> Result<()> {
        if !["vincolo", "vieta", "consenti", "regola"].contains(&setting.keyword) {
            self.once(setting.keyword, span)?;
        }
        setting.check_options()?;
        if setting.keyword != "vincolo" {
            return setting.apply(&mut self.task);
        }
        if setting.one("una condizione", "a < b", Value::as_bool)? {
            return Ok(());
        }
        self.broken_constraint = Some(span);
        Err(error!("questo `vincolo` non è rispettato"))
    }

    /// Refuses clauses that would be ignored, or that contradict each other.
    fn check_comparison(&self) -> Result<()> {
        let compares_values = self.task.compares_values();
        match (self.seen.get("sinonimi"), self.seen.get("giudice")) {
            (Some(&span), _) if !compares_values => {
                Err(error!("i `sinonimi` valgono solo per un programma con `confronto \"valori\"`").at(span))
            }
            (_, Some(&span)) if compares_values => {
                Err(error!("un `giudice` non si può usare insieme a `confronto \"valori\"`").at(span).help(
                    "togli `confronto`: il giudice riceve quello che il programma stampa, e decide da solo",
                ))
            }
            _ => Ok(()),
        }
    }

    /// Checks the clauses against each other.
    pub fn finish(&mut self, vm: &Vm) -> Result<()> {
        self.check_comparison()?;
        let (task, parts) = (&mut self.task, &self.parts);
        (task.has_solution, task.has_judge) = (parts.solution.is_some(), parts.judge.is_some());
        let missing = |what: &str, help: &str| {
            Err(error!("all'esercizio `{}` manca {what}", task.name).at(task.span).help(help))
        };
        if task.statement.trim().is_empty() {
            return missing("il `testo`", "aggiungi `testo \"Scrivere un programma che…\"`");
        }
        let Some(solution) = parts.solution else {
            let needs_one = parts
                .generators
                .iter()
                .map(|(code, _)| code)
                .chain(&parts.mistakes)
                .chain(&parts.judge)
                .count()
                > 0;
            return if needs_one {
                missing(
                    "la `soluzione`",
                    "senza, l'esercizio viene solo stampato, e non può avere `casi`, `errore_tipico` o `giudice`",
                )
            } else {
                Ok(())
            };
        };
        if parts.listed.is_empty() && parts.generators.is_empty() {
            return missing(
                "un caso su cui provare le risposte",
                "aggiungi almeno un `esempio`, un `caso` o un blocco `casi`",
            );
        }
        if let Some(judge) = parts.judge.filter(|judge| compiled(vm, judge).arity != 3) {
            return Err(error!("un `giudice` ha tre parametri")
                .at(judge.span)
                .help("scrivi `giudice(ingresso, atteso, ottenuto)`"));
        }
        check_parameters(vm, task.prototype.as_ref(), &solution)?;
        parts.mistakes.iter().try_for_each(|mistake| check_parameters(vm, task.prototype.as_ref(), mistake))
    }
}

fn closures_in(vm: &Vm, value: Value) -> Vec<&Closure> {
    let (mut waiting, mut seen, mut closures) = (vec![value], HashSet::new(), Vec::new());
    while let Some(value) = waiting.pop() {
        match value {
            _ if !seen.insert(value) => {}
            Value::Closure(closure) => closures.push(&vm.heap[closure]),
            Value::Dictionary(entries) => waiting.extend(vm.heap[entries].iter().map(|(_, value)| value)),
            _ => waiting.extend(vm.heap.children(value)),
        }
    }
    closures
}

fn compiled<'v>(vm: &'v Vm, code: &Code) -> &'v crate::compile::program::Function {
    let Value::Closure(closure) = code.function else { unreachable!("a clause's block is a function") };
    &vm.program.functions[vm.heap[closure].function as usize]
}

fn check_parameters(vm: &Vm, prototype: Option<&Prototype>, code: &Code) -> Result<()> {
    let function = compiled(vm, code);
    let Some(prototype) = prototype else {
        let problem = || {
            error!("la `soluzione` ha dei parametri, ma manca il `prototipo`")
                .at(code.span)
                .help("aggiungi `prototipo \"…\"`; un programma invece non ha parametri, e legge con `leggi`")
        };
        return if function.arity == 0 { Ok(()) } else { Err(problem()) };
    };
    if usize::from(function.arity) != prototype.parameters.len() {
        let names: Vec<String> =
            prototype.parameters.iter().map(|parameter| parameter.name.to_lowercase()).collect();
        let wanted = counted(names.len(), "parametro", "parametri");
        return Err(error!("il prototipo ha {wanted}, ma la `soluzione` ne ha {}", function.arity)
            .at(code.span)
            .help(format!("scrivi `soluzione({})`", names.join(", "))));
    }
    match prototype.changeable().find_map(|(place, _)| {
        Some((&function.signature.parameters[place].name, function.assigned_parameters[place]?))
    }) {
        Some((name, assignment)) => Err(error!(
            "assegnare `{name}` non cambia il vettore di chi chiama la funzione"
        )
        .at(assignment)
        .help(format!(
            "per sostituirne il contenuto scrivi `{name}[:] = …`, per un solo elemento `{name}[0] = …`"
        ))),
        None => Ok(()),
    }
}
