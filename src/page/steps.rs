//! A run recorded step by step: the calls, their variables, and the containers that those lead to.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexSet;
use serde::Serialize;
use serde_json::json;

use super::running::{Launch, ending};
use super::{Answer, Browser, Console};
use crate::compile::Purpose;
use crate::compile::program::{TraceEvent, TracePoint};
use crate::diagnostic::Result;
use crate::interpreter::Interpreter;
use crate::interpreter::trace::{Layout, Trace, columns, table};
use crate::resolve::Mode;
use crate::runtime::inspection::OpenCall;
use crate::runtime::{Value, Vm, Watcher};

const MAX_STEPS: usize = 1000;
/// This limit and the next three are for one step, of which more would not fit a screen.
const MAX_CALLS: usize = 12;
const MAX_CONTAINERS: usize = 24;
const MAX_ITEMS: usize = 20;
const SHOWN_CHARS: usize = 30;
/// Once the steps' drawings take this much together, the last one stays for the steps that follow.
const MAX_DRAWING_BYTES: usize = 8_000_000;

#[derive(Serialize)]
#[serde(untagged)]
enum Shown {
    Plain(String),
    /// The place of a container among the step's.
    Arrow(usize),
}

#[derive(Serialize)]
struct Call {
    function: Option<String>,
    line: usize,
    variables: Vec<(String, Shown)>,
    result: Option<Shown>,
}

#[derive(Serialize)]
struct Container {
    kind: String,
    /// Each item is labelled with its index, key or field.
    items: Vec<(String, Shown)>,
    length: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Step {
    /// Outermost first.
    calls: Vec<Call>,
    /// How many calls are left out, between the first and the second of `calls`.
    hidden_calls: usize,
    containers: Vec<Container>,
    /// The drawing as SVG, if it has changed since the step before.
    drawing: Option<String>,
}

struct Recorder {
    trace: Trace,
    steps: Rc<RefCell<Vec<Step>>>,
    drawn_points: usize,
    drawing_bytes: usize,
}

pub fn record<B: Browser>(launch: &Launch) -> Answer {
    let console = Console::<B>::unattended();
    launch.attend(&console);
    let trace = Trace::new(MAX_STEPS);
    let steps = Rc::default();
    let mut interpreter = Interpreter::new(trace.capturing(console.clone()), launch.settings.options()?);
    let mut compiled = interpreter.compile(launch.code.script(), Mode::Script, Purpose::Trace)?;
    interpreter.set_parameters(&mut compiled, &launch.settings.parameters()?)?;
    let recorder =
        Recorder { trace: trace.clone(), steps: Rc::clone(&steps), drawn_points: 0, drawing_bytes: 0 };
    interpreter.vm.set_watcher(Some(Box::new(recorder)));
    let outcome = interpreter.execute(&compiled, &mut ());

    let (rows, is_cut) = trace.finish();
    let described = rows.iter().map(|row| {
        json!({ "line": row.line, "statement": row.statement, "condition": row.condition, "output": row.output })
    });
    Ok(json!({
        "rows": described.collect::<Vec<_>>(),
        "steps": *steps.borrow(),
        "table": table(&rows, &columns(&rows, &[]), Layout::ColumnForEach),
        "isCut": is_cut,
        "ending": ending(&interpreter, &console, outcome)?,
    }))
}

impl Watcher for Recorder {
    fn reach(&mut self, vm: &Vm, point: &TracePoint) -> Result<()> {
        self.trace.reach(vm, point)?;
        let mut picture = Picture { vm, containers: IndexSet::new() };
        let (mut open, hidden_calls) = shown_calls(vm, point);
        open.reverse();
        let mut calls: Vec<Call> = open.into_iter().map(|call| picture.call(call)).collect();
        if let (TraceEvent::Return(result), Some(call)) = (point.event, calls.last_mut()) {
            call.result = Some(picture.shown(vm.get(result)));
        }
        let step =
            Step { calls, hidden_calls, containers: picture.containers(), drawing: self.new_drawing(vm) };
        self.steps.borrow_mut().push(step);
        Ok(())
    }
}

/// The innermost of the program's own calls and its top level, and how many others there are.
fn shown_calls<'a>(vm: &'a Vm, point: &'a TracePoint) -> (Vec<OpenCall<'a>>, usize) {
    let file = vm.program().sources.file(point.span);
    let mut own = vm.open_calls(point).filter(|call| file.is_some_and(|file| file.contains(call.span)));
    let mut calls: Vec<OpenCall> = own.by_ref().take(MAX_CALLS - 1).collect();
    calls.extend(own.next_back());
    (calls, own.count())
}

impl Recorder {
    fn new_drawing(&mut self, vm: &Vm) -> Option<String> {
        let points = vm.drawing().points();
        let has_changed = points != self.drawn_points;
        self.drawn_points = points;
        if !has_changed || self.drawing_bytes > MAX_DRAWING_BYTES {
            return None;
        }
        let svg = if vm.drawing().is_empty() { String::new() } else { vm.drawing().to_svg() };
        self.drawing_bytes += svg.len();
        Some(svg)
    }
}

/// One step's containers, in the order in which they are met.
struct Picture<'a> {
    vm: &'a Vm,
    containers: IndexSet<Value>,
}

impl Picture<'_> {
    fn shown(&mut self, value: Value) -> Shown {
        let has_room = self.containers.len() < MAX_CONTAINERS || self.containers.contains(&value);
        if value.is_container() && has_room {
            Shown::Arrow(self.containers.insert_full(value).0)
        } else {
            Shown::Plain(self.vm.brief(value, SHOWN_CHARS))
        }
    }

    fn call(&mut self, OpenCall { function, span, variables }: OpenCall) -> Call {
        let line = self.vm.program().sources.file(span).map_or(0, |file| file.line_number(span));
        let labelled = |(place, (name, value)): (usize, &(Rc<str>, Value))| {
            let is_hidden = variables[place + 1..].iter().any(|(inner, _)| inner == name);
            (if is_hidden { format!("{name} (nascosta)") } else { name.to_string() }, self.shown(*value))
        };
        Call {
            function: function.map(String::from),
            line,
            variables: variables.iter().enumerate().map(labelled).collect(),
            result: None,
        }
    }

    fn containers(mut self) -> Vec<Container> {
        let mut containers = Vec::new();
        while let Some(&value) = self.containers.get_index(containers.len()) {
            containers.push(self.container(value));
        }
        containers
    }

    fn container(&mut self, value: Value) -> Container {
        let (vm, heap) = (self.vm, self.vm.heap());
        let (items, length): (Vec<(String, Value)>, _) = match value {
            Value::List(list) => {
                let items = heap[list].iter().take(MAX_ITEMS).enumerate();
                (items.map(|(index, &item)| (index.to_string(), item)).collect(), heap[list].len())
            }
            Value::Dictionary(dictionary) => {
                let entries = heap[dictionary].iter().take(MAX_ITEMS);
                (
                    entries.map(|(key, item)| (vm.brief(key, SHOWN_CHARS), item)).collect(),
                    heap[dictionary].len(),
                )
            }
            _ => {
                let fields = vm.fields(value);
                (
                    fields.iter().take(MAX_ITEMS).map(|&(name, item)| (name.into(), item)).collect(),
                    fields.len(),
                )
            }
        };
        let items = items.into_iter().map(|(label, item)| (label, self.shown(item))).collect();
        Container { kind: vm.type_name(value).into(), items, length }
    }
}
