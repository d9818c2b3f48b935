//! Booleans as jumps. A condition is compiled to jump when it has a given result and to fall
//! through otherwise; the caller gets the jumps, and aims them.

use super::op::{Op, Reg};
use super::program::TraceEvent;
use super::{Compiler, Operand};
use crate::diagnostic::Result;
use crate::source::Span;
use crate::syntax::ast::{Comparison, Expr, ExprKind, Literal, Logic};

impl<'a> Compiler<'a> {
    /// The condition of a `se` or a loop, whose result the trace table shows.
    pub(super) fn statement_condition(&mut self, condition: &'a Expr, when: bool) -> Result<Vec<u32>> {
        if !self.is_tracing() {
            return self.jump_if(condition, when);
        }
        let other = self.jump_if(condition, !when)?;
        self.trace(TraceEvent::Condition(when), condition.span);
        let jump = self.emit_jump(condition.span);
        self.land(other);
        self.trace(TraceEvent::Condition(!when), condition.span);
        Ok(vec![jump])
    }

    pub(super) fn jump_if(&mut self, condition: &'a Expr, when: bool) -> Result<Vec<u32>> {
        self.with_temporaries(|compiler| match &condition.kind {
            ExprKind::Literal(Literal::Bool(value)) => {
                Ok(if *value == when { vec![compiler.emit_jump(condition.span)] } else { Vec::new() })
            }
            ExprKind::Not(operand) => compiler.jump_if(operand, !when),
            ExprKind::Logic(logic, operands) => {
                let decisive = *logic == Logic::Or;
                compiler.chain(operands.len(), decisive, when, |compiler, link, when| {
                    compiler.jump_if(&operands[link], when)
                })
            }
            ExprKind::Comparison(first, rest) => compiler.comparisons(first, rest, when),
            _ => {
                let src = compiler.operand(condition)?;
                Ok(vec![compiler.emit(Op::JumpIf { src, when, target: 0 }, condition.span)])
            }
        })
    }

    /// Tests in a row, of which the first to give `decisive` settles the result.
    fn chain(
        &mut self,
        links: usize,
        decisive: bool,
        when: bool,
        mut test: impl FnMut(&mut Self, usize, bool) -> Result<Vec<u32>>,
    ) -> Result<Vec<u32>> {
        let mut settled = Vec::new();
        for link in 0..links - 1 {
            settled.extend(test(self, link, decisive)?);
        }
        let mut jumps = test(self, links - 1, when)?;
        if decisive == when {
            jumps.extend(settled);
        } else {
            self.land(settled);
        }
        Ok(jumps)
    }

    fn comparisons(
        &mut self,
        first: &'a Expr,
        rest: &'a [(Comparison, Expr)],
        when: bool,
    ) -> Result<Vec<u32>> {
        let mut left = Operand { reg: self.operand(first)?, span: first.span };
        // Two registers take turns, so a chain of any length needs no more.
        let spare = self.reserve(2, first.span)?;
        self.chain(rest.len(), false, when, |compiler, link, when| {
            let (operator, right) = &rest[link];
            let is_last = link + 1 == rest.len();
            if is_last && let Some(op) = compiler.literal_test(left.reg, *operator, right, when) {
                let whole = left.span.to(right.span);
                return Ok(vec![compiler.emit_with_operands(op, whole, left.span, right.span)]);
            }
            let reg = compiler.operand_or(right, spare + (link % 2) as Reg)?;
            let right = Operand { reg, span: right.span };
            let jump = compiler.compare(left, *operator, right, when);
            left = right;
            Ok(vec![jump])
        })
    }

    /// The instruction that holds the right side inside it, if that is `nulla` or a small integer.
    fn literal_test(&self, a: Reg, written: Comparison, right: &'a Expr, when: bool) -> Option<Op> {
        use Comparison::*;
        let when = when != is_negation(written);
        let target = 0;
        match (self.literal_of(right)?, written) {
            (Literal::Nil, Equal | NotEqual) => Some(Op::JumpNil { src: a, when, target }),
            (&Literal::Int(k), _) => {
                let k = i32::try_from(k).ok()?;
                match written {
                    Equal | NotEqual => Some(Op::JumpEqualInt { a, k, when, target }),
                    Less | GreaterOrEqual => Some(Op::JumpLessInt { a, k, when, written, target }),
                    Greater | LessOrEqual => Some(Op::JumpGreaterInt { a, k, when, written, target }),
                    In | NotIn => None,
                }
            }
            _ => None,
        }
    }

    pub(super) fn compare(&mut self, left: Operand, written: Comparison, right: Operand, when: bool) -> u32 {
        use Comparison::*;
        let when = when != is_negation(written);
        let (a, b) = (left.reg, right.reg);
        let op = match written {
            Equal | NotEqual => Op::JumpEqual { a, b, when, target: 0 },
            Less | GreaterOrEqual => Op::JumpLess { a, b, when, written, target: 0 },
            Greater | LessOrEqual => Op::JumpLess { a: b, b: a, when, written, target: 0 },
            In | NotIn => Op::JumpIn { item: a, container: b, when, target: 0 },
        };
        self.emit_with_operands(op, left.span.to(right.span), left.span, right.span)
    }

    /// Gives `dst` the result of a test that falls through when true and jumps when false.
    pub(super) fn boolean_from(&mut self, if_false: Vec<u32>, dst: Reg, span: Span) {
        self.emit(Op::LoadBool { dst, value: true }, span);
        let done = self.emit_jump(span);
        self.land(if_false);
        self.emit(Op::LoadBool { dst, value: false }, span);
        self.land([done]);
    }
}

/// Whether the operator has no instruction, and is compiled as the opposite of one that has.
fn is_negation(operator: Comparison) -> bool {
    use Comparison::*;
    match operator {
        NotEqual | GreaterOrEqual | LessOrEqual | NotIn => true,
        Equal | Less | Greater | In => false,
    }
}
