//! The calls under way and their variables, in a program that was compiled for tracing.

use std::rc::Rc;

use super::{Value, Vm};
use crate::compile::op::Op;
use crate::compile::program::{HALT, Place, Role, TracePoint, TracedVariable};
use crate::source::Span;

pub struct OpenCall<'a> {
    /// `None` for a top level, and empty for a function with no name.
    pub function: Option<&'a str>,
    /// Where it has got to.
    pub span: Span,
    pub variables: Vec<(Rc<str>, Value)>,
}

impl Vm {
    /// Innermost first, starting with the one that has reached `point`.
    pub fn open_calls<'a>(&'a self, point: &'a TracePoint) -> impl DoubleEndedIterator<Item = OpenCall<'a>> {
        let innermost = self.open_call(self.pc, self.base, point.span, point.variables.iter());
        let callers = self.frames.iter().rev().filter(|frame| frame.return_pc != HALT).map(|frame| {
            let span = self.program.sites[frame.return_pc as usize - 1].span;
            self.open_call(frame.return_pc, frame.base as usize, span, self.alive_at(frame.return_pc))
        });
        std::iter::once(innermost).chain(callers)
    }

    /// A variable has a value at a call if the points on both sides of the call know it.
    fn alive_at(&self, return_pc: u32) -> impl Iterator<Item = &TracedVariable> {
        let (program, call) = (&self.program, return_pc as usize - 1);
        let is_in_function = move |pc: &usize| program.sites[*pc].function == program.sites[call].function;
        let known = |pc: usize| match program.code[pc] {
            Op::Trace { point } => Some(&program.trace_points[point as usize].variables[..]),
            _ => None,
        };
        let before = (0..call).rev().take_while(is_in_function).find_map(known).unwrap_or_default();
        let after = (call..program.code.len()).take_while(is_in_function).find_map(known).unwrap_or(before);
        before.iter().filter(move |variable| after.contains(variable))
    }

    fn open_call<'a>(
        &'a self,
        pc: u32,
        base: usize,
        span: Span,
        variables: impl Iterator<Item = &'a TracedVariable>,
    ) -> OpenCall<'a> {
        let function = self.program.function_at(pc - 1);
        let is_top_level = function.role == Role::TopLevel;
        let valued = |variable: &TracedVariable| {
            let value = match variable.place {
                Place::Global(slot) if is_top_level => self.globals[slot as usize],
                Place::Global(_) => return None,
                Place::Register(reg) | Place::Cell(reg) => match self.stack[base + usize::from(reg)] {
                    Value::Cell(cell) => self.heap[cell],
                    value => value,
                },
            };
            (value != Value::Unset).then(|| (variable.name.clone(), value))
        };
        let function = (!is_top_level).then_some(&*function.signature.name);
        OpenCall { function, span, variables: variables.filter_map(valued).collect() }
    }
}
