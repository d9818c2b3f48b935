//! Statements other than loops: declarations, assignments, branches, returns and `tenta`.

use super::op::{Op, Reg};
use super::program::{Handler, TraceEvent, push};
use super::{Compiler, Operand, Purpose};
use crate::diagnostic::Result;
use crate::resolve::Mode;
use crate::source::Span;
use crate::syntax::ast::*;

/// The left side of an assignment, with its parts already evaluated.
enum Target<'a> {
    Name(&'a Name),
    Index { container: Reg, index: Reg },
    Slice { container: Reg },
    Field { record: Reg, name: &'a Name },
}

impl<'a> Compiler<'a> {
    pub(super) fn block(&mut self, statements: &'a [Statement]) -> Result<()> {
        self.with_temporaries(|compiler| {
            compiler.hoist(statements)?;
            statements.iter().try_for_each(|statement| compiler.statement(statement))
        })
    }

    pub(super) fn top_level_statement(&mut self, statement: &'a Statement) -> Result<()> {
        let mode = self.unit.mode;
        match &statement.kind {
            StatementKind::Expression(expr) if mode.shows_values() => self.with_temporaries(|compiler| {
                let src = compiler.operand(expr)?;
                compiler.emit(Op::Show { src, quoted: mode == Mode::Entry }, expr.span);
                Ok(())
            }),
            StatementKind::Clause { .. } if mode == Mode::Module => Ok(()),
            StatementKind::Clause { kind: Clause::Test, .. } if self.unit.purpose != Purpose::Test => Ok(()),
            _ => self.statement(statement),
        }
    }

    fn statement(&mut self, statement: &'a Statement) -> Result<()> {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Declare { kind, names, values } => {
                let first = self.values(names.len(), values)?;
                if *kind == Declaration::Parameter && self.unit.mode != Mode::Module {
                    for (reg, name) in (first..).zip(names) {
                        self.emit(Op::Setting { reg }, name.span);
                    }
                }
                self.define(names, first);
            }
            StatementKind::Import { name, .. } => {
                let dst = self.reserve(1, span)?;
                self.emit(Op::Import { dst, module: self.unit.imports[self.imports_seen] }, span);
                self.imports_seen += 1;
                self.define(std::slice::from_ref(name), dst);
            }
            _ => self.with_temporaries(|compiler| compiler.action(statement))?,
        }
        use StatementKind::{Assign, Declare, Expression, Update};
        if matches!(statement.kind, Declare { .. } | Assign { .. } | Update { .. } | Expression(_)) {
            self.trace(TraceEvent::Statement, span);
        }
        Ok(())
    }

    /// A statement that declares nothing in its block.
    fn action(&mut self, statement: &'a Statement) -> Result<()> {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Assign { targets, values } => self.assign(targets, values),
            StatementKind::Update { target, operator, value } => self.update(target, *operator, value),
            StatementKind::Expression(call) => self.call_for_effect(call),
            StatementKind::Branch { arms, otherwise } => self.branch(arms, otherwise),
            StatementKind::While { condition, body } => self.while_loop(condition, body),
            StatementKind::For { names, over, body } => match &**over {
                Iteration::Range { from, to, step } => {
                    self.range_loop(&names[0], from, to, step.as_ref(), body, span)
                }
                Iteration::Each(container) => self.each_loop(names, container, body, span),
            },
            StatementKind::Times { count, body } => self.times_loop(count, body, span),
            StatementKind::Repeat { body, until } => self.repeat_loop(body, until.as_ref(), span),
            StatementKind::Return(value) => self.return_value(value.as_ref(), span),
            StatementKind::Break => self.leave_round(span, |exits| &mut exits.breaks),
            StatementKind::Continue => self.leave_round(span, |exits| &mut exits.continues),
            StatementKind::Attempt { body, error, handler } => {
                self.attempt(body, error.as_ref(), handler, span)
            }
            StatementKind::Clause { kind, values } => {
                let first = self.in_a_row(values, span)?;
                let clause = push(&mut self.program.clauses, kind.clone());
                self.emit(Op::Clause { first, count: values.len() as u16, clause }, span);
                Ok(())
            }
            // `hoist` and `statement` have compiled these.
            StatementKind::Function { .. } | StatementKind::Declare { .. } | StatementKind::Import { .. } => {
                Ok(())
            }
        }
    }

    /// Puts `count` values in a row: those given, or the elements of the only one.
    fn values(&mut self, count: usize, values: &'a [Expr]) -> Result<Reg> {
        let span = values[0].span;
        if count == values.len() {
            return self.in_a_row(values, span);
        }
        let first = self.reserve(count, span)?;
        self.expr_into(&values[0], first)?;
        self.emit_with_operand(Op::Unpack { first, count: count as u16, src: first }, span, span);
        Ok(first)
    }

    fn assign(&mut self, targets: &'a [Expr], values: &'a [Expr]) -> Result<()> {
        match (targets, values) {
            ([target], [value]) => self.assign_one(target, value),
            _ => self.assign_several(targets, values),
        }
    }

    fn assign_one(&mut self, target: &'a Expr, value: &'a Expr) -> Result<()> {
        if let Some(dst) = self.own_register(target) {
            return self.expr_into(value, dst);
        }
        let place = self.target(target)?;
        let src = self.operand(value)?;
        self.write(&place, target, src);
        Ok(())
    }

    /// Every value is computed before any target changes, so that `a, b = b, a` swaps.
    fn assign_several(&mut self, mut targets: &'a [Expr], mut values: &'a [Expr]) -> Result<()> {
        let last = self.last_assigned_directly(targets, values);
        if last.is_some() {
            (targets, values) = (&targets[..targets.len() - 1], &values[..values.len() - 1]);
        }
        let first = self.values(targets.len(), values)?;
        if let Some((value, dst)) = last {
            self.expr_into(value, dst)?;
        }
        for (src, target) in (first..).zip(targets) {
            self.with_temporaries(|compiler| {
                compiler.target(target).map(|place| compiler.write(&place, target, src))
            })?;
        }
        Ok(())
    }

    /// The last value and its target's register, if the value can be computed straight into it. That holds
    /// when every target is a variable in a register, and no other target is the same one.
    fn last_assigned_directly(&self, targets: &[Expr], values: &'a [Expr]) -> Option<(&'a Expr, Reg)> {
        let registers = targets.iter().map(|target| self.own_register(target));
        let registers: Vec<Reg> = registers.collect::<Option<_>>()?;
        let (last, others) = registers.split_last()?;
        (targets.len() == values.len() && !others.contains(last)).then_some((values.last()?, *last))
    }

    fn update(&mut self, target: &'a Expr, operator: Arithmetic, value: &'a Expr) -> Result<()> {
        let place = self.target(target)?;
        let reg = match self.own_register(target) {
            Some(reg) => reg,
            None => self.reserve(1, target.span)?,
        };
        match place {
            Target::Name(name) => self.load(name, reg),
            Target::Index { container, index } => {
                self.emit_access(Op::GetIndex { dst: reg, container, index }, target)
            }
            Target::Slice { container } => self.emit_access(Op::GetSlice { dst: reg, container }, target),
            Target::Field { record, name } => self.get_field(reg, record, name, target),
        }
        self.arithmetic(reg, Operand { reg, span: target.span }, operator, value)?;
        self.write(&place, target, reg);
        Ok(())
    }

    fn target(&mut self, target: &'a Expr) -> Result<Target<'a>> {
        Ok(match &target.kind {
            ExprKind::Name(name) => Target::Name(name),
            ExprKind::Index(container, index) => {
                Target::Index { container: self.operand(container)?, index: self.operand(index)? }
            }
            ExprKind::Slice(container, from, to) => {
                Target::Slice { container: self.slice_operands(container, [from, to])? }
            }
            ExprKind::Field(record, name) => Target::Field { record: self.operand(record)?, name },
            _ => unreachable!("other targets are refused when the tree is built"),
        })
    }

    fn write(&mut self, place: &Target, written: &Expr, src: Reg) {
        let op = match *place {
            Target::Name(name) => return self.store(name, src),
            Target::Index { container, index } => Op::SetIndex { container, index, src },
            Target::Slice { container } => Op::SetSlice { container, src },
            Target::Field { record, name } => {
                let field = self.program.field(&name.text);
                let (shape, place) = self.program.field_home(field);
                Op::SetField { src, record, place, shape, field }
            }
        };
        self.emit_access(op, written);
    }

    fn branch(&mut self, arms: &'a [(Expr, Block)], otherwise: &'a Block) -> Result<()> {
        let mut done = Vec::new();
        for (place, (condition, body)) in arms.iter().enumerate() {
            let skip = self.statement_condition(condition, false)?;
            self.block(body)?;
            if place + 1 < arms.len() || !otherwise.is_empty() {
                done.push(self.emit_jump(condition.span));
            }
            self.land(skip);
        }
        self.block(otherwise)?;
        self.land(done);
        Ok(())
    }

    fn return_value(&mut self, value: Option<&'a Expr>, span: Span) -> Result<()> {
        let Some(value) = value else {
            self.trace(TraceEvent::Statement, span);
            self.emit(Op::ReturnNil, span);
            return Ok(());
        };
        let src = self.operand(value)?;
        self.trace(TraceEvent::Return(src), span);
        self.emit(Op::Return { src }, span);
        Ok(())
    }

    fn attempt(
        &mut self,
        body: &'a Block,
        error: Option<&Name>,
        handler: &'a Block,
        span: Span,
    ) -> Result<()> {
        let start = self.here();
        self.block(body)?;
        let done = self.emit_jump(span);
        let message = self.reserve(1, span)?;
        let rescue_start = self.here();
        if let Some(name) = error {
            self.adopt(name, message);
            self.trace(TraceEvent::Caught, name.span);
        }
        self.block(handler)?;
        let caught = Handler { code: start..done, rescue: rescue_start..self.here(), message };
        self.program.functions[self.current.index as usize].handlers.push(caught);
        self.land([done]);
        Ok(())
    }
}
