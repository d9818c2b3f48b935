//! Precedence. pest's `PrattParser` makes a tree as deep as a sum is long; this makes one node for
//! each run of operators of the same level.

use super::{Builder, Parts};
use crate::diagnostic::{Result, error};
use crate::syntax::Rule;
use crate::syntax::ast::{Arithmetic, Comparison, Expr, ExprKind, Literal, Logic};

#[derive(Clone, Copy, PartialEq)]
enum Infix {
    Logic(Logic),
    Comparison(Comparison),
    Sum(Arithmetic),
    Product(Arithmetic),
    Power,
}

impl Infix {
    fn from_symbol(symbol: &str) -> Infix {
        let is = |word: &str| symbol.eq_ignore_ascii_case(word);
        match symbol {
            "+" => Infix::Sum(Arithmetic::Add),
            "-" | "−" | "–" | "—" => Infix::Sum(Arithmetic::Subtract),
            "*" => Infix::Product(Arithmetic::Multiply),
            "/" => Infix::Product(Arithmetic::Divide),
            "^" => Infix::Power,
            "==" => Infix::Comparison(Comparison::Equal),
            "!=" | "≠" => Infix::Comparison(Comparison::NotEqual),
            "<" => Infix::Comparison(Comparison::Less),
            "<=" | "≤" => Infix::Comparison(Comparison::LessOrEqual),
            ">" => Infix::Comparison(Comparison::Greater),
            ">=" | "≥" => Infix::Comparison(Comparison::GreaterOrEqual),
            _ if is("div") => Infix::Product(Arithmetic::Quotient),
            _ if is("mod") => Infix::Product(Arithmetic::Remainder),
            _ if is("e") => Infix::Logic(Logic::And),
            _ if is("o") => Infix::Logic(Logic::Or),
            _ if is("in") => Infix::Comparison(Comparison::In),
            // Only `non in` is left, whose two words may have any blanks between them.
            _ => Infix::Comparison(Comparison::NotIn),
        }
    }
}

/// Takes the next operator if `select` wants it.
fn take<T>(parts: &mut Parts, select: impl Fn(Infix) -> Option<T>) -> Option<T> {
    let selected = select(Infix::from_symbol(parts.0.peek()?.as_str()))?;
    parts.next();
    Some(selected)
}

impl Builder<'_> {
    pub(super) fn operators(&mut self, parts: &mut Parts) -> Result<Expr> {
        self.logic(parts, Logic::Or, |builder, parts| builder.logic(parts, Logic::And, Self::negation))
    }

    fn logic(
        &mut self,
        parts: &mut Parts,
        logic: Logic,
        tighter: fn(&mut Self, &mut Parts) -> Result<Expr>,
    ) -> Result<Expr> {
        let select = |infix| (infix == Infix::Logic(logic)).then_some(());
        self.run(parts, select, tighter, |first, rest| {
            let rest = rest.into_iter().map(|((), operand)| operand);
            ExprKind::Logic(logic, std::iter::once(*first).chain(rest).collect())
        })
    }

    fn negation(&mut self, parts: &mut Parts) -> Result<Expr> {
        let Some(not) = parts.optional(Rule::NON).map(|not| self.span(&not)) else {
            let select = |infix| if let Infix::Comparison(operator) = infix { Some(operator) } else { None };
            return self.run(parts, select, Self::sum, ExprKind::Comparison);
        };
        let operand = self.linked(1, not, |builder| builder.negation(parts))?;
        Ok(Expr { span: not.to(operand.span), kind: ExprKind::Not(operand.into()) })
    }

    fn sum(&mut self, parts: &mut Parts) -> Result<Expr> {
        let select = |infix| if let Infix::Sum(operator) = infix { Some(operator) } else { None };
        self.run(parts, select, Self::product, ExprKind::Arithmetic)
    }

    fn product(&mut self, parts: &mut Parts) -> Result<Expr> {
        let select = |infix| if let Infix::Product(operator) = infix { Some(operator) } else { None };
        self.run(parts, select, Self::signed, ExprKind::Arithmetic)
    }

    fn signed(&mut self, parts: &mut Parts) -> Result<Expr> {
        if let Some(not) = parts.optional(Rule::NON) {
            return Err(error!("qui `non` ha bisogno delle parentesi")
                .at(self.span(&not))
                .help("scrivi `(non …)`"));
        }
        let Some(minus) = parts.optional(Rule::negate).map(|minus| self.span(&minus)) else {
            return self.power(parts);
        };
        let operand = self.linked(1, minus, |builder| builder.signed(parts))?;
        let span = minus.to(operand.span);
        let kind = match operand.literal() {
            Some(&Literal::Int(number)) => ExprKind::Literal(Literal::Int(-number)),
            Some(&Literal::Real(number)) => ExprKind::Literal(Literal::Real(-number)),
            _ => ExprKind::Negate(operand.into()),
        };
        Ok(Expr { kind, span })
    }

    fn power(&mut self, parts: &mut Parts) -> Result<Expr> {
        let base = self.operand(parts)?;
        if take(parts, |infix| (infix == Infix::Power).then_some(())).is_none() {
            return Ok(base);
        }
        let exponent = self.linked(1, base.span, |builder| builder.signed(parts))?;
        let span = base.span.to(exponent.span);
        Ok(Expr { span, kind: ExprKind::Arithmetic(base.into(), vec![(Arithmetic::Power, exponent)]) })
    }

    /// Operands of the `tighter` level joined by the operators that `select` takes.
    fn run<T>(
        &mut self,
        parts: &mut Parts,
        select: impl Fn(Infix) -> Option<T>,
        tighter: fn(&mut Self, &mut Parts) -> Result<Expr>,
        node: impl FnOnce(Box<Expr>, Vec<(T, Expr)>) -> ExprKind,
    ) -> Result<Expr> {
        let first = tighter(self, parts)?;
        let mut rest = Vec::new();
        while let Some(operator) = take(parts, &select) {
            rest.push((operator, tighter(self, parts)?));
        }
        let Some((_, last)) = rest.last() else { return Ok(first) };
        let span = first.span.to(last.span);
        rest.shrink_to_fit();
        Ok(Expr { span, kind: node(first.into(), rest) })
    }
}
