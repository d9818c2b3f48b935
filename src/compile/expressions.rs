//! Expressions, each computed into a register.

use super::op::{Op, Reg};
use super::program::push;
use super::{Compiler, Operand};
use crate::diagnostic::Result;
use crate::source::Span;
use crate::syntax::ast::*;

/// A long list or text is put together this many values at a time.
const BATCH: usize = 64;

impl<'a> Compiler<'a> {
    /// A register that holds the value: a variable's own, or a new one.
    ///
    /// A variable's own is safe to use late, because no expression can assign to a register.
    pub(super) fn operand(&mut self, expr: &'a Expr) -> Result<Reg> {
        match self.own_register(expr) {
            Some(reg) => Ok(reg),
            None => self.in_a_row([expr], expr.span),
        }
    }

    /// A variable's own register, or else `spare` with the value in it.
    pub(super) fn operand_or(&mut self, expr: &'a Expr, spare: Reg) -> Result<Reg> {
        match self.own_register(expr) {
            Some(reg) => Ok(reg),
            None => self.expr_into(expr, spare).map(|()| spare),
        }
    }

    /// Puts the values in new registers, one after the other, and gives the first.
    pub(super) fn in_a_row(&mut self, exprs: impl IntoIterator<Item = &'a Expr>, span: Span) -> Result<Reg> {
        let first = self.reserve(0, span)?;
        for expr in exprs {
            let dst = self.reserve(1, expr.span)?;
            self.expr_into(expr, dst)?;
        }
        Ok(first)
    }

    /// Only the last instruction writes `dst`, which the expression itself may therefore read.
    pub(super) fn expr_into(&mut self, expr: &'a Expr, dst: Reg) -> Result<()> {
        self.with_temporaries(|compiler| compiler.expr(expr, dst))
    }

    fn expr(&mut self, expr: &'a Expr, dst: Reg) -> Result<()> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Literal(literal) => self.literal(literal, dst, span),
            ExprKind::Template(pieces) => self.template(pieces, dst, span)?,
            ExprKind::Name(name) => self.load(name, dst),
            ExprKind::List(items) => self.list(items, dst, span)?,
            ExprKind::Dictionary(entries) => self.dictionary(entries, dst, span)?,
            ExprKind::Negate(operand) => {
                let src = self.operand(operand)?;
                self.emit_with_operand(Op::Negate { dst, src }, span, operand.span);
            }
            ExprKind::Arithmetic(first, rest) => self.calculation(first, rest, dst)?,
            ExprKind::Not(_) | ExprKind::Comparison(..) | ExprKind::Logic(..) => {
                let if_false = self.jump_if(expr, false)?;
                self.boolean_from(if_false, dst, span);
            }
            ExprKind::Conditional(arms, otherwise) => {
                let mut done = Vec::new();
                for (condition, value) in arms {
                    let skip = self.jump_if(condition, false)?;
                    self.expr_into(value, dst)?;
                    done.push(self.emit_jump(span));
                    self.land(skip);
                }
                self.expr_into(otherwise, dst)?;
                self.land(done);
            }
            ExprKind::Call(callee, arguments) => self.call(callee, arguments, dst, span)?,
            ExprKind::Index(container, index) => {
                let container = self.operand(container)?;
                let op = match index.literal() {
                    Some(&Literal::Int(index @ 0..=0xFFFF_FFFF)) => {
                        Op::GetIndexInt { dst, container, index: index as u32 }
                    }
                    _ => Op::GetIndex { dst, container, index: self.operand(index)? },
                };
                self.emit_access(op, expr);
            }
            ExprKind::Slice(container, from, to) => {
                let container = self.slice_operands(container, [from, to])?;
                self.emit_access(Op::GetSlice { dst, container }, expr);
            }
            ExprKind::Field(record, name) => {
                let record = self.operand(record)?;
                self.get_field(dst, record, name, expr);
            }
            ExprKind::Function(function) => {
                let function = self.declare_function(function);
                self.emit(Op::NewClosure { dst, function }, span);
            }
        }
        Ok(())
    }

    fn literal(&mut self, literal: &Literal, dst: Reg, span: Span) {
        let op = match *literal {
            Literal::Nil => Op::LoadNil { dst },
            Literal::Bool(value) => Op::LoadBool { dst, value },
            Literal::Int(value) => Op::LoadInt { dst, value },
            Literal::Real(value) => Op::LoadReal { dst, value },
            Literal::Big(_) | Literal::Text(_) => {
                Op::LoadConstant { dst, index: push(&mut self.program.constants, literal.clone()) }
            }
        };
        self.emit(op, span);
    }

    fn calculation(&mut self, first: &'a Expr, rest: &'a [(Arithmetic, Expr)], dst: Reg) -> Result<()> {
        let partial = self.reserve(1, first.span)?;
        let result = |link: usize| if link + 1 == rest.len() { dst } else { partial };
        // `2 * x` is compiled as `x * 2`, which has the integer inside its instruction.
        let (mut left, links_done) = match (first.literal(), &rest[0]) {
            (Some(&Literal::Int(k)), (Arithmetic::Multiply, right)) => {
                let (a, span) = (self.operand_or(right, partial)?, first.span.to(right.span));
                let op = Op::MultiplyInt { dst: result(0), a, k, flipped: true };
                self.emit_with_operands(op, span, first.span, right.span);
                (Operand { reg: partial, span }, 1)
            }
            _ => (Operand { reg: self.operand_or(first, partial)?, span: first.span }, 0),
        };
        for (link, (operator, right)) in rest.iter().enumerate().skip(links_done) {
            self.with_temporaries(|compiler| compiler.arithmetic(result(link), left, *operator, right))?;
            left = Operand { reg: partial, span: first.span.to(right.span) };
        }
        Ok(())
    }

    pub(super) fn arithmetic(
        &mut self,
        dst: Reg,
        Operand { reg: a, span: left }: Operand,
        operator: Arithmetic,
        right: &'a Expr,
    ) -> Result<()> {
        use Arithmetic::*;
        let op = match (operator, self.literal_of(right)) {
            (Add, Some(&Literal::Int(k))) => Op::AddInt { dst, a, k },
            (Subtract, Some(&Literal::Int(k))) => Op::SubtractInt { dst, a, k },
            (Multiply, Some(&Literal::Int(k))) => Op::MultiplyInt { dst, a, k, flipped: false },
            (Power, Some(Literal::Int(2))) => Op::Square { dst, a },
            (Quotient, Some(&Literal::Int(k @ 1..))) => Op::QuotientInt { dst, a, k },
            (Remainder, Some(&Literal::Int(k @ 1..))) => Op::RemainderInt { dst, a, k },
            _ => {
                let b = self.operand(right)?;
                match operator {
                    Add => Op::Add { dst, a, b },
                    Subtract => Op::Subtract { dst, a, b },
                    Multiply => Op::Multiply { dst, a, b },
                    Divide => Op::Divide { dst, a, b },
                    Quotient => Op::Quotient { dst, a, b },
                    Remainder => Op::Remainder { dst, a, b },
                    Power => Op::Power { dst, a, b },
                }
            }
        };
        self.emit_with_operands(op, left.to(right.span), left, right.span);
        Ok(())
    }

    fn list(&mut self, items: &'a [Expr], dst: Reg, span: Span) -> Result<()> {
        let (head, tail) = items.split_at(items.len().min(BATCH));
        let list = if tail.is_empty() { dst } else { self.reserve(1, span)? };
        let first = self.in_a_row(head, span)?;
        self.emit(Op::NewList { dst: list, first, count: head.len() as u16 }, span);
        for batch in tail.chunks(BATCH) {
            let first = self.with_temporaries(|compiler| compiler.in_a_row(batch, span))?;
            self.emit(Op::ExtendList { list, first, count: batch.len() as u16 }, span);
        }
        if list != dst {
            self.emit(Op::Move { dst, src: list }, span);
        }
        Ok(())
    }

    fn dictionary(&mut self, entries: &'a [(Expr, Expr)], dst: Reg, span: Span) -> Result<()> {
        let dictionary = self.reserve(1, span)?;
        self.emit(Op::NewDictionary { dst: dictionary }, span);
        for (written_key, value) in entries {
            let (key, src) = self.with_temporaries(|compiler| {
                Ok((compiler.operand(written_key)?, compiler.operand(value)?))
            })?;
            self.emit(Op::AddEntry { dictionary, key, src }, written_key.span);
        }
        self.emit(Op::Move { dst, src: dictionary }, span);
        Ok(())
    }

    fn template(&mut self, pieces: &'a [Piece], dst: Reg, span: Span) -> Result<()> {
        let is_inert = |piece: &Piece| piece.value.literal().is_some() || piece.value.name().is_some();
        let last_active = pieces.iter().rposition(|piece| !is_inert(piece)).unwrap_or(0);
        let first = self.reserve(0, span)?;
        for (place, Piece { value, format }) in pieces.iter().enumerate() {
            let reg = self.in_a_row([value], span)?;
            // A later piece may change a list that this one shows, so it is written down first.
            let may_change = place < last_active && value.literal().is_none();
            if format.is_some() || may_change {
                let format = push(&mut self.program.formats, format.unwrap_or_default());
                self.emit_with_operand(Op::Format { dst: reg, src: reg, format }, value.span, value.span);
            }
            let count = reg - first + 1;
            if place + 1 == pieces.len() {
                self.emit(Op::Join { dst, first, count }, span);
            } else if usize::from(count) == BATCH {
                self.emit(Op::Join { dst: first, first, count }, span);
                self.current.free = usize::from(first) + 1;
            }
        }
        Ok(())
    }

    /// The container and both bounds in a row.
    pub(super) fn slice_operands(
        &mut self,
        container: &'a Expr,
        bounds: [&'a Option<Box<Expr>>; 2],
    ) -> Result<Reg> {
        let first = self.in_a_row([container], container.span)?;
        for bound in bounds {
            let dst = self.reserve(1, container.span)?;
            match bound {
                Some(bound) => self.expr_into(bound, dst)?,
                None => _ = self.emit(Op::LoadUnset { dst }, container.span),
            }
        }
        Ok(first)
    }

    pub(super) fn get_field(&mut self, dst: Reg, record: Reg, name: &Name, written: &Expr) {
        let field = self.program.field(&name.text);
        let (shape, place) = self.program.field_home(field);
        self.emit_access(Op::GetField { dst, record, place, shape, field }, written);
    }

    /// Emits an instruction for an index, slice or field, noting its parts for error messages.
    pub(super) fn emit_access(&mut self, op: Op, access: &Expr) {
        let (subject, part) = match &access.kind {
            ExprKind::Index(subject, index) => (subject.span, index.span),
            ExprKind::Field(subject, name) => (subject.span, name.span),
            ExprKind::Slice(subject, ..) => (subject.span, Span::default()),
            _ => Default::default(),
        };
        self.emit_with_operands(op, access.span, subject, part);
    }
}
