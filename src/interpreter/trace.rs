//! The rows of the trace table: what each statement did.
//!
//! A variable has changed if it prints differently, which also catches a list changed in place or
//! through another name.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::compile::program::{Place, TraceEvent, TracePoint};
use crate::diagnostic::italian::shortened;
use crate::diagnostic::{Diagnostic, Result};
use crate::runtime::{Host, Tracer, Value, Vm};
use crate::syntax::tokens::{Kind, tokens};

const STATEMENT_CHARS: usize = 44;
const SHOWN_CHARS: usize = 40;
/// A change further into a value than this goes unnoticed.
const COMPARED_CHARS: usize = 4000;

#[derive(Default)]
pub struct Row {
    pub line: usize,
    /// How many calls are under way.
    pub depth: usize,
    pub statement: String,
    pub changes: Vec<(Rc<str>, String)>,
    pub condition: Option<bool>,
    pub output: String,
}

/// Clones share the rows.
#[derive(Clone, Default)]
pub struct Trace(Rc<RefCell<State>>);

type Seen = HashMap<(Rc<str>, Place), String>;

#[derive(Default)]
struct State {
    rows: Vec<Row>,
    max_rows: usize,
    is_cut: bool,
    /// Printed since the last row.
    output: String,
    /// How each variable last printed: the globals, and those of each call under way by its depth.
    globals: Seen,
    calls: Vec<(usize, Seen)>,
}

impl Trace {
    pub fn new(max_rows: usize) -> Trace {
        Trace(Rc::new(RefCell::new(State { max_rows, ..State::default() })))
    }

    /// A host like `inner`, but whose output goes into the rows.
    pub fn capturing<H: Host>(&self, inner: H) -> impl Host + use<H> {
        Capture { trace: self.clone(), inner }
    }

    /// The rows, and whether the run was stopped because there were enough.
    pub fn finish(&self) -> (Vec<Row>, bool) {
        let State { mut rows, is_cut, output, .. } = self.0.take();
        if let Some(last) = rows.last_mut().filter(|_| !is_cut) {
            last.output += &output;
        }
        (rows, is_cut)
    }
}

impl Tracer for Trace {
    fn reach(&mut self, vm: &Vm, point: &TracePoint) -> Result<()> {
        let state = &mut *self.0.borrow_mut();
        if state.rows.len() == state.max_rows {
            state.is_cut = true;
            return Err(Diagnostic::interrupted());
        }
        let Some(file) = vm.program.sources.file(point.span) else { return Ok(()) };
        let source = shortened(code_of(file.slice(point.span)), STATEMENT_CHARS);
        let (statement, condition) = match point.event {
            TraceEvent::Repetition => (source + " volte", None),
            TraceEvent::Caught => (format!("cattura {source}"), None),
            TraceEvent::Statement | TraceEvent::Round { .. } => (source, None),
            TraceEvent::Condition(holds) => (source + "?", Some(holds)),
            TraceEvent::NoRounds => (source + ": nessun giro", None),
            TraceEvent::Enter => (format!("→ {}", heading_of(&source)), None),
            TraceEvent::Return(result) => {
                (format!("{source} → {}", vm.brief(vm.get(result), SHOWN_CHARS)), None)
            }
        };
        let changes = state.changes(vm, point);
        let output = std::mem::take(&mut state.output);
        state.rows.push(Row {
            line: file.line_number(point.span),
            depth: state.calls.len() - 1,
            statement,
            changes,
            condition,
            output,
        });
        if let TraceEvent::Return(_) = point.event {
            state.calls.pop();
        }
        Ok(())
    }
}

/// In the order in which they first change.
pub fn changed_names(rows: &[Row]) -> Vec<&str> {
    let names = rows.iter().flat_map(|row| &row.changes).map(|(name, _)| &**name);
    names.collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

/// The header and the rows, with a column for each variable or one for them all.
pub fn table(rows: &[Row], names: &[&str], is_wide: bool) -> Vec<Vec<String>> {
    let variables = if is_wide { names } else { &["variabili"] };
    let header = ["passo", "riga", "istruzione"]
        .iter()
        .chain(variables)
        .chain(&["condizione", "uscita"])
        .map(ToString::to_string)
        .collect();
    let cells = |(step, row): (usize, &Row)| {
        let value = |name: &&str| {
            row.changes.iter().rfind(|(changed, _)| **changed == **name).map(|(_, value)| value.clone())
        };
        let values: Vec<String> = match is_wide {
            true => names.iter().map(|name| value(name).unwrap_or_default()).collect(),
            false => vec![
                names
                    .iter()
                    .filter_map(|name| Some(format!("{name} = {}", value(name)?)))
                    .collect::<Vec<_>>()
                    .join(", "),
            ],
        };
        let statement = "│ ".repeat(row.depth.min(SHOWN_CHARS)) + &row.statement;
        let condition = row.condition.map_or("", |holds| if holds { "vero" } else { "falso" }).into();
        let output = row.output.strip_suffix('\n').unwrap_or(&row.output).replace('\n', " ⏎ ");
        [step.to_string(), row.line.to_string(), statement]
            .into_iter()
            .chain(values)
            .chain([condition, output])
            .collect()
    };
    std::iter::once(header).chain((1..).zip(rows).map(cells)).collect()
}

/// A function on one line, without its body.
fn heading_of(source: &str) -> &str {
    let mut depth = 0;
    let end = tokens(source, 0).find(|token| {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        depth == 0 && (token.is(")") || token.is("=>"))
    });
    end.filter(|end| end.is(")") && !source.starts_with('(')).map_or(source, |end| &source[..end.end()])
}

/// The first line, without its comment.
fn code_of(source: &str) -> &str {
    let end = tokens(source, 0)
        .find(|token| matches!(token.kind, Kind::Comment | Kind::LineEnd))
        .map_or(source.len(), |token| token.start);
    source[..end].lines().next().unwrap_or_default().trim_end()
}

impl State {
    fn changes(&mut self, vm: &Vm, point: &TracePoint) -> Vec<(Rc<str>, String)> {
        let depth = vm.call_depth();
        self.calls.retain(|&(other, _)| other < depth || other == depth && point.event != TraceEvent::Enter);
        if self.calls.is_empty() && depth > 0 {
            self.calls.push((0, Seen::new()));
        }
        // Starting afresh forgets the variables that have gone out of scope.
        let before = self.calls.pop_if(|(other, _)| *other == depth).map(|call| call.1).unwrap_or_default();
        let (mut locals, mut changes) = (Seen::new(), Vec::new());
        // A loop's names are shown on each round, even with the same value again.
        let renewed = if let TraceEvent::Round { names } = point.event { names } else { 0 };
        for (position, variable @ (name, place)) in point.variables.iter().enumerate() {
            let value = vm.variable(*place);
            let now = vm.brief(value, COMPARED_CHARS);
            let earlier = match place {
                _ if value == Value::Unset => continue,
                Place::Global(_) => self.globals.insert(variable.clone(), now.clone()),
                _ => locals.insert(variable.clone(), now.clone()).or(before.get(variable).cloned()),
            };
            if earlier.as_ref() != Some(&now) || position + renewed >= point.variables.len() {
                changes.push((name.clone(), vm.brief(value, SHOWN_CHARS)));
            }
        }
        self.calls.push((depth, locals));
        changes
    }
}

struct Capture<H> {
    trace: Trace,
    inner: H,
}

impl<H: Host> Host for Capture<H> {
    fn write(&mut self, text: &str) -> io::Result<()> {
        let output = &mut self.trace.0.borrow_mut().output;
        output.push_str(&shortened(text, COMPARED_CHARS.saturating_sub(output.len())));
        Ok(())
    }

    /// The table comes at the end, so a person at the keyboard is told that the program is waiting.
    fn read_line(&mut self, max_bytes: usize) -> io::Result<Option<String>> {
        if self.inner.is_interactive() {
            self.inner.write("ingresso> ")?;
        }
        self.inner.read_line(max_bytes)
    }

    fn arguments(&self) -> Vec<String> {
        self.inner.arguments()
    }

    fn read_file(&mut self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        self.inner.read_file(path, max_bytes)
    }

    fn write_file(&mut self, path: &Path, text: &str) -> io::Result<()> {
        self.inner.write_file(path, text)
    }

    fn identify(&self, path: &Path) -> PathBuf {
        self.inner.identify(path)
    }

    fn seconds(&self) -> f64 {
        self.inner.seconds()
    }

    fn is_interrupted(&mut self) -> bool {
        self.inner.is_interrupted()
    }
}
