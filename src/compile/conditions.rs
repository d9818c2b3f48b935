//! Booleans as jumps. A condition is compiled to jump when it has a given result and to fall
//! through otherwise; the caller gets the jumps, and aims them.

use super::Compiler;
use super::op::{Op, Reg};
use super::program::TraceEvent;
use crate::diagnostic::Result;
use crate::source::Span;
use crate::syntax::ast::{Comparison, Expr, ExprKind, Literal, Logic};

/// A value in a register, with where it was written.
pub type Operand = (Reg, Span);

impl<'a> Compiler<'a> {
    /// The condition of a `se` or a loop, whose result the trace table shows.
    pub(super) fn statement_condition(&mut self, condition: &'a Expr, when: bool) -> Result<Vec<u32>> {
        if !self.is_tracing() {
            return self.jump_if(condition, when);
        }
        let other = self.jump_if(condition, !when)?;
        self.trace(TraceEvent::Condition(when), condition.span);
        let jump = self.emit(Op::Jump { target: 0 }, condition.span);
        self.land(other);
        self.trace(TraceEvent::Condition(!when), condition.span);
        Ok(vec![jump])
    }

    pub(super) fn jump_if(&mut self, condition: &'a Expr, when: bool) -> Result<Vec<u32>> {
        self.with_temporaries(|compiler| match &condition.kind {
            ExprKind::Literal(Literal::Bool(value)) => Ok(Vec::from_iter(
                (*value == when).then(|| compiler.emit(Op::Jump { target: 0 }, condition.span)),
            )),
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
        let mut left = (self.operand(first)?, first.span);
        // Two registers take turns, so a chain of any length needs no more.
        let spare = self.reserve(2, first.span)?;
        self.chain(rest.len(), false, when, |compiler, link, when| {
            let (operator, right) = &rest[link];
            let with_literal =
                compiler.literal_test(left.0, *operator, right, when).filter(|_| link + 1 == rest.len());
            if let Some(op) = with_literal {
                return Ok(vec![compiler.emit_with_operands(op, left.1.to(right.span), left.1, right.span)]);
            }
            let right = (compiler.operand_or(right, spare + (link % 2) as Reg)?, right.span);
            Ok(vec![compiler.compare(std::mem::replace(&mut left, right), *operator, right, when)])
        })
    }

    fn literal_test(&self, a: Reg, written: Comparison, right: &'a Expr, when: bool) -> Option<Op> {
        use Comparison::*;
        let when = when != matches!(written, NotEqual | GreaterOrEqual | LessOrEqual);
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

    pub(super) fn compare(
        &mut self,
        (a, left): Operand,
        written: Comparison,
        (b, right): Operand,
        when: bool,
    ) -> u32 {
        use Comparison::*;
        let when = when != matches!(written, NotEqual | GreaterOrEqual | LessOrEqual | NotIn);
        let op = match written {
            Equal | NotEqual => Op::JumpEqual { a, b, when, target: 0 },
            Less | GreaterOrEqual => Op::JumpLess { a, b, when, written, target: 0 },
            Greater | LessOrEqual => Op::JumpLess { a: b, b: a, when, written, target: 0 },
            In | NotIn => Op::JumpIn { item: a, container: b, when, target: 0 },
        };
        self.emit_with_operands(op, left.to(right), left, right)
    }

    /// Gives `dst` the result of a test that falls through when true and jumps when false.
    pub(super) fn boolean_from(&mut self, if_false: Vec<u32>, dst: Reg, span: Span) {
        self.emit(Op::LoadBool { dst, value: true }, span);
        let done = self.emit(Op::Jump { target: 0 }, span);
        self.land(if_false);
        self.emit(Op::LoadBool { dst, value: false }, span);
        self.land([done]);
    }
}
