//! Loops. Each has its test at the bottom, so that a round costs one jump.

use super::Compiler;
use super::op::Op;
use super::program::TraceEvent;
use crate::diagnostic::Result;
use crate::source::Span;
use crate::syntax::ast::{Block, Expr, Literal, Name};

/// The jumps of a loop's `interrompi` and `continua`.
#[derive(Default)]
pub struct LoopExits {
    pub breaks: Vec<u32>,
    pub continues: Vec<u32>,
}

impl<'a> Compiler<'a> {
    pub(super) fn leave_round(
        &mut self,
        span: Span,
        list: fn(&mut LoopExits) -> &mut Vec<u32>,
    ) -> Result<()> {
        self.trace(TraceEvent::Statement, span);
        let jump = self.emit_jump(span);
        list(self.current.loops.last_mut().expect("the resolver checks for a loop")).push(jump);
        Ok(())
    }

    /// The body, and then the test that `repeat` emits. `enter` is a jump straight to that test.
    fn round(
        &mut self,
        enter: Option<u32>,
        body: &'a Block,
        repeat: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.current.loops.push(LoopExits::default());
        self.block(body)?;
        let exits = self.current.loops.pop().unwrap_or_default();
        self.land(exits.continues.into_iter().chain(enter));
        repeat(self)?;
        self.land(exits.breaks);
        Ok(())
    }

    pub(super) fn while_loop(&mut self, condition: &'a Expr, body: &'a Block) -> Result<()> {
        let enter = self.emit_jump(condition.span);
        let top = self.here();
        self.round(Some(enter), body, |compiler| {
            compiler.statement_condition(condition, true).map(|again| compiler.aim(again, top))
        })
    }

    pub(super) fn repeat_loop(&mut self, body: &'a Block, until: Option<&'a Expr>, span: Span) -> Result<()> {
        let top = self.here();
        self.round(None, body, |compiler| {
            let again = match until {
                Some(condition) => compiler.statement_condition(condition, false)?,
                None => {
                    compiler.trace(TraceEvent::Statement, span);
                    vec![compiler.emit_jump(span)]
                }
            };
            compiler.aim(again, top);
            Ok(())
        })
    }

    pub(super) fn times_loop(&mut self, times: &'a Expr, body: &'a Block, span: Span) -> Result<()> {
        let count = self.in_a_row([times], span)?;
        self.emit(Op::TimesStart { count }, times.span);
        let enter = self.emit_jump(span);
        let (target, header) = (self.here(), span.to(times.span));
        self.trace(TraceEvent::Repetition, header);
        self.round(Some(enter), body, |compiler| {
            compiler.close_loop(Op::TimesNext { count, target }, header, times)
        })
    }

    pub(super) fn range_loop(
        &mut self,
        name: &Name,
        from: &'a Expr,
        to: &'a Expr,
        step: Option<&'a Expr>,
        body: &'a Block,
        span: Span,
    ) -> Result<()> {
        let header = span.to(step.unwrap_or(to).span);
        let counter = self.in_a_row([from, to].into_iter().chain(step), header)?;
        if step.is_none() {
            let dst = self.reserve(1, header)?;
            self.emit(Op::LoadInt { dst, value: 1 }, header);
        }
        let skip = self.emit_with_operands(Op::RangeStart { counter, target: 0 }, header, from.span, to.span);
        let target = self.here();
        self.adopt(name, counter);
        self.trace(TraceEvent::Round { names: 1 }, header);
        let next = match step.map(Expr::literal) {
            None | Some(Some(Literal::Int(1))) => Op::RangeUp { counter, target },
            _ => Op::RangeNext { counter, target },
        };
        self.round(None, body, |compiler| compiler.close_loop(next, header, to))?;
        // Only an empty range may reach the trace point that follows.
        let done = self.is_tracing().then(|| self.emit_jump(header));
        self.land([skip]);
        self.current.visible.pop();
        self.trace(TraceEvent::NoRounds, header);
        self.land(done);
        Ok(())
    }

    pub(super) fn each_loop(
        &mut self,
        names: &[Name],
        over: &'a Expr,
        body: &'a Block,
        span: Span,
    ) -> Result<()> {
        let header = span.to(over.span);
        let container = self.in_a_row([over], header)?;
        // The position and the size to expect follow the container.
        self.reserve(2, header)?;
        let dst = self.reserve(names.len(), header)?;
        self.emit_with_operand(Op::EachStart { container }, over.span, over.span);
        let enter = self.emit_jump(header);
        let target = self.here();
        if let [first, .., last] = names {
            self.emit(
                Op::Unpack { first: dst, count: names.len() as u16, src: dst },
                first.span.to(last.span),
            );
        }
        for (reg, name) in (dst..).zip(names) {
            self.adopt(name, reg);
        }
        self.trace(TraceEvent::Round { names: names.len() }, header);
        self.round(Some(enter), body, |compiler| {
            compiler.close_loop(Op::EachNext { container, dst, target }, header, over)
        })
    }

    fn close_loop(&mut self, next: Op, header: Span, subject: &Expr) -> Result<()> {
        self.emit_with_operand(next, header, subject.span);
        Ok(())
    }
}
