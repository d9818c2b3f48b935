//! The points at which a traced run stops, and the variables that it can see at each.

use super::op::Op;
use super::program::{TraceEvent, TracePoint, TracedVariable, push};
use super::{Compiler, Purpose};
use crate::resolve::Kind;
use crate::source::Span;

/// A row of the trace table looks at this many variables at most, the innermost ones.
const MAX_TRACED_VARIABLES: usize = 200;

impl Compiler<'_> {
    pub(super) fn is_tracing(&self) -> bool {
        self.unit.purpose == Purpose::Trace
    }

    /// Emits nothing in a plain run.
    pub(super) fn trace(&mut self, event: TraceEvent, span: Span) {
        if !self.is_tracing() {
            return;
        }
        let variables = self.traced_variables();
        let point = push(&mut self.program.trace_points, TracePoint { span, event, variables });
        self.emit(Op::Trace { point }, span);
    }

    /// The variables in scope that hold data, outermost first.
    fn traced_variables(&self) -> Vec<TracedVariable> {
        let variables = &self.unit.resolution.variables;
        let holds_data =
            |&id: &usize| !matches!(variables[id].kind, Kind::Function | Kind::Structure | Kind::Module);
        let in_scope = self.traced_globals.iter().chain(&self.current.visible).copied();
        let mut traced: Vec<_> = in_scope
            .rev()
            .filter(holds_data)
            .take(MAX_TRACED_VARIABLES)
            .map(|id| TracedVariable {
                name: variables[id].name.clone(),
                declared_at: variables[id].span,
                place: self.place_of(id),
            })
            .collect();
        traced.reverse();
        traced
    }
}
