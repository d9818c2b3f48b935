//! Calls, made as directly as what is known of the callee allows.

use super::op::{Op, Reg};
use super::program::{Role, push};
use super::{Compiler, Operand};
use crate::diagnostic::Result;
use crate::resolve::Binding;
use crate::resolve::signature::Style;
use crate::source::Span;
use crate::syntax::ast::{Argument, Comparison, Expr, ExprKind, Function};

impl<'a> Compiler<'a> {
    pub(super) fn call_for_effect(&mut self, call: &'a Expr) -> Result<()> {
        if let ExprKind::Call(callee, arguments) = &call.kind
            && let Some((builtin, "aggiungi")) = self.builtin(callee)
            && let [Argument { name: None, value: list }, Argument { name: None, value: item }] =
                &arguments[..]
        {
            let op = Op::Append { list: self.operand(list)?, src: self.operand(item)?, builtin };
            self.emit_with_operands(op, call.span, callee.span, list.span);
            return Ok(());
        }
        self.operand(call).map(drop)
    }

    pub(super) fn call(
        &mut self,
        callee: &'a Expr,
        arguments: &'a [Argument],
        dst: Reg,
        span: Span,
    ) -> Result<()> {
        let names: Vec<_> =
            arguments.iter().filter_map(|argument| Some(argument.name.as_ref()?.text.clone())).collect();
        let values = arguments.iter().map(|argument| &argument.value);
        let count = arguments.len() as u16;
        let builtin = self.builtin(callee);
        if let (Some((_, "verifica")), [Argument { name: None, value: condition }, message @ ..]) =
            (builtin, arguments)
            && let ExprKind::Comparison(first, rest) = &condition.kind
            && message.len() <= 1
            && names.iter().all(|name| &**name == "messaggio")
        {
            return self.verify(first, rest, message.first(), dst, span);
        }
        let op = match (builtin, self.known_function(callee), arguments) {
            _ if !names.is_empty() => {
                let (callee, first) = (self.operand(callee)?, self.in_a_row(values, span)?);
                Op::CallNamed {
                    dst,
                    callee,
                    first,
                    count,
                    names: push(&mut self.program.argument_names, names),
                }
            }
            (Some((builtin, "lunghezza")), _, [only]) => {
                Op::Length { dst, src: self.operand(&only.value)?, builtin }
            }
            (Some((builtin, "radice")), _, [only]) => {
                Op::SquareRoot { dst, src: self.operand(&only.value)?, builtin }
            }
            (Some((builtin, _)), _, [only]) => {
                Op::CallBuiltin { dst, first: self.operand(&only.value)?, count, builtin }
            }
            (Some((builtin, _)), ..) => {
                Op::CallBuiltin { dst, first: self.in_a_row(values, span)?, count, builtin }
            }
            (_, Some(function), _) if function.parameters.len() == arguments.len() => {
                let (index, first) = (self.first_function + function.id, self.in_a_row(values, span)?);
                match self.program.functions[index as usize].role {
                    Role::Constructor { shape } => Op::NewRecord { dst, first, count, shape },
                    Role::Function | Role::TopLevel => Op::CallKnown { dst, first, entry: index },
                }
            }
            _ => Op::Call { dst, callee: self.operand(callee)?, first: self.in_a_row(values, span)?, count },
        };
        let first_argument = arguments.first().map(|first| first.value.span).unwrap_or_default();
        self.emit_with_operands(op, span, callee.span, first_argument);
        Ok(())
    }

    /// The id and the name of the builtin function that `callee` names.
    fn builtin(&self, callee: &Expr) -> Option<(u16, &'a str)> {
        let Binding::Builtin(id) = self.unit.resolution.binding(callee.name()?) else { return None };
        let signature = self.unit.builtins[usize::from(id)];
        (signature.style != Style::Constant).then_some((id, &*signature.name))
    }

    fn known_function(&self, callee: &Expr) -> Option<&'a Function> {
        self.known[self.unit.resolution.variable(callee.name()?)?.function? as usize]
    }

    /// `verifica` on a comparison keeps the two sides of the link that failed.
    fn verify(
        &mut self,
        head: &'a Expr,
        rest: &'a [(Comparison, Expr)],
        message: Option<&'a Argument>,
        dst: Reg,
        span: Span,
    ) -> Result<()> {
        let first = self.reserve(4, span)?;
        let [holds, wording, left, right] = [first, first + 1, first + 2, first + 3];
        self.expr_into(head, right)?;
        let (mut if_false, mut written) = (Vec::new(), head.span);
        for (operator, operand) in rest {
            self.emit(Op::Move { dst: left, src: right }, span);
            self.expr_into(operand, right)?;
            let (before, after) =
                (Operand { reg: left, span: written }, Operand { reg: right, span: operand.span });
            if_false.push(self.compare(before, *operator, after, false));
            written = operand.span;
        }
        self.boolean_from(if_false, holds, span);
        match message {
            Some(message) => self.expr_into(&message.value, wording)?,
            None => _ = self.emit(Op::LoadNil { dst: wording }, span),
        }
        self.emit_with_operand(Op::Verify { first }, span, head.span.to(written));
        self.emit(Op::LoadNil { dst }, span);
        Ok(())
    }
}
