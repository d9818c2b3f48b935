//! The rows of the trace table: what each statement did.
//!
//! A variable has changed if it prints differently, which also catches a list changed in place or
//! through another name.

mod capture;
mod table;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use capture::Capture;
pub use table::{Layout, columns, table};

use crate::compile::program::{Place, TraceEvent, TracePoint, TracedVariable};
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, Result};
use crate::runtime::{Host, Value, Vm, Watcher};
use crate::source::SourceFile;
use crate::syntax::tokens::tokens;

const STATEMENT_CHARS: usize = 44;
pub const SHOWN_CHARS: usize = 40;
/// A change further into a value than this goes unnoticed.
const COMPARED_CHARS: usize = 4000;

#[derive(Default)]
pub struct Row {
    pub line: usize,
    /// How many calls are under way.
    pub depth: usize,
    pub statement: String,
    pub changes: Vec<(Variable, String)>,
    pub condition: Option<bool>,
    pub output: String,
}

/// Two of one name are told apart by the line and the column at which they are declared.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Variable {
    pub name: Rc<str>,
    pub declared_at: (usize, usize),
}

/// Clones share the rows.
#[derive(Clone, Default)]
pub struct Trace(Rc<RefCell<State>>);

/// How each variable last printed.
type Seen = HashMap<TracedVariable, String>;

#[derive(Default)]
struct State {
    rows: Vec<Row>,
    max_rows: usize,
    is_cut: bool,
    /// Printed since the last row.
    output: String,
    globals: Seen,
    /// The calls under way, outermost first.
    calls: Vec<SeenCall>,
}

struct SeenCall {
    depth: usize,
    locals: Seen,
}

impl Trace {
    pub fn new(max_rows: usize) -> Trace {
        Trace(Rc::new(RefCell::new(State { max_rows, ..State::default() })))
    }

    /// A host like `inner`, but whose output goes into the rows.
    pub fn capturing<H: Host>(&self, inner: H) -> impl Host + use<H> {
        Capture::new(self.clone(), inner)
    }

    /// Keeps what the script prints for the next row, up to a limit.
    fn note_output(&self, text: &str) {
        let output = &mut self.0.borrow_mut().output;
        output.push_str(&shortened(text, COMPARED_CHARS.saturating_sub(output.len())));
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

impl Watcher for Trace {
    fn reach(&mut self, vm: &Vm, point: &TracePoint) -> Result<()> {
        let state = &mut *self.0.borrow_mut();
        if state.rows.len() == state.max_rows {
            state.is_cut = true;
            return Err(Diagnostic::interrupted());
        }
        let Some(file) = vm.program().sources.file(point.span) else { return Ok(()) };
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
        let changes = state.changes(vm, point, file);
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
    let end = tokens(source, 0).find(|token| !token.is_code()).map_or(source.len(), |token| token.start);
    source[..end].lines().next().unwrap_or_default().trim_end()
}

impl State {
    /// Forgets the calls that have ended, and takes what has been seen of the running one.
    fn take_locals(&mut self, depth: usize, event: TraceEvent) -> Seen {
        let is_new_call = event == TraceEvent::Enter;
        self.calls.retain(|call| if is_new_call { call.depth < depth } else { call.depth <= depth });
        // The top level counts for the rows' indentation even if it has had no row yet.
        if self.calls.is_empty() && depth > 0 {
            self.calls.push(SeenCall { depth: 0, locals: Seen::new() });
        }
        self.calls.pop_if(|call| call.depth == depth).map(|call| call.locals).unwrap_or_default()
    }

    fn changes(&mut self, vm: &Vm, point: &TracePoint, file: &SourceFile) -> Vec<(Variable, String)> {
        let depth = vm.call_depth();
        // Starting afresh forgets the variables that have gone out of scope.
        let before = self.take_locals(depth, point.event);
        let (mut locals, mut changes) = (Seen::new(), Vec::new());
        // A loop's names are shown on each round, even with the same value again.
        let renewed = if let TraceEvent::Round { names } = point.event { names } else { 0 };
        for (position, variable) in point.variables.iter().enumerate() {
            let TracedVariable { name, declared_at, place } = variable;
            let value = vm.variable(*place);
            let now = vm.brief(value, COMPARED_CHARS);
            let earlier = match place {
                _ if value == Value::Unset => continue,
                Place::Global(_) => self.globals.insert(variable.clone(), now.clone()),
                _ => locals.insert(variable.clone(), now.clone()).or(before.get(variable).cloned()),
            };
            let is_renewed = position + renewed >= point.variables.len();
            if is_renewed || earlier.as_ref() != Some(&now) {
                let declared_at = file.position(file.range(*declared_at).start);
                changes.push((Variable { name: name.clone(), declared_at }, vm.brief(value, SHOWN_CHARS)));
            }
        }
        self.calls.push(SeenCall { depth, locals });
        changes
    }
}
