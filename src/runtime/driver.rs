//! How a front end takes part in a run. The machine keeps nothing on its behalf.

use super::{Value, Vm};
use crate::compile::program::TracePoint;
use crate::diagnostic::Result;
use crate::source::Span;
use crate::syntax::ast::Clause;

/// A `prova`, `compito` or `esercizio`, or a clause of one, that the run has reached.
pub struct ClauseEvent {
    pub clause: Clause,
    pub values: Vec<Value>,
    pub span: Span,
}

/// Whoever starts a top level, and answers for what only a top level can do.
pub trait Driver {
    fn clause(&mut self, _vm: &mut Vm, _event: ClauseEvent) -> Result<()> {
        Ok(())
    }

    /// The word that takes the place of a `parametro`'s default.
    fn setting(&mut self, _name: &str) -> Option<String> {
        None
    }

    /// An expression that stands alone has shown its value.
    fn shown(&mut self, _expression: Span) {}
}

/// A plain run.
impl Driver for () {}

/// Is told of what happens at any depth of calls.
pub trait Watcher {
    /// Each point of a program that was compiled for tracing.
    fn reach(&mut self, _vm: &Vm, _point: &TracePoint) -> Result<()> {
        Ok(())
    }

    /// A `div` or `mod` has met a negative number.
    fn negative_division(&mut self, _operation: Span) {}
}
