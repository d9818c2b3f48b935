//! What the checks ask about loops, and about how a variable changes.

use super::{Survey, Write};
use crate::resolve::Kind;
use crate::source::Span;
use crate::syntax::ast::*;
use crate::syntax::tokens::tokens;

/// Going through a variable's uses for each of them takes the square of their number, so a variable with
/// more uses than this is not followed.
const MAX_USES: usize = 300;
/// The latest so many variables are the ones that a slip is likely to mean.
const NEAREST: usize = 200;

/// A statement that computes a variable from itself: `x += k`, `x = x + k` and their kin.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub variable: usize,
    pub operator: Arithmetic,
    pub amount: &'a Expr,
}

/// The target and the value of an assignment that has one of each.
pub fn assignment(statement: &StatementKind) -> Option<(&Expr, &Expr)> {
    let StatementKind::Assign { targets, values } = statement else { return None };
    let ([target], [value]) = (&targets[..], &values[..]) else { return None };
    Some((target, value))
}

/// The name and the value of a declaration that has one of each.
pub fn declaration(statement: &StatementKind) -> Option<(&Name, &Expr)> {
    let StatementKind::Declare { names, values, .. } = statement else { return None };
    let ([name], [value]) = (&names[..], &values[..]) else { return None };
    Some((name, value))
}

/// Where the `n` of `n mod d == 0` is written, and the `d`.
pub fn divisibility(condition: &Expr) -> Option<(Span, &Expr)> {
    let (remainder, Comparison::Equal, zero) = condition.compared()? else { return None };
    let ExprKind::Arithmetic(first, operations) = &remainder.kind else { return None };
    let [earlier @ .., (Arithmetic::Remainder, divisor)] = &operations[..] else { return None };
    let dividend = first.span.to(chained(first, earlier).last()?.span);
    (zero.number() == Some(0.0)).then_some((dividend, divisor))
}

impl<'a> Survey<'a> {
    /// That of a `mentre`, or of a `ripeti` that has one.
    pub fn loop_condition(&self, place: usize) -> Option<&'a Expr> {
        match self.statement(place)? {
            StatementKind::While { condition, .. } => Some(condition),
            StatementKind::Repeat { until, .. } => until.as_ref(),
            _ => None,
        }
    }

    /// Whether it is a loop whose rounds are known when it starts.
    pub fn is_counted(&self, place: usize) -> bool {
        matches!(self.statement(place), Some(StatementKind::Times { .. } | StatementKind::For { .. }))
    }

    /// Whether a later entry of the session may change it.
    pub fn is_open_to_others(&self, variable: usize) -> bool {
        self.subject.mode.in_session() && self.variables()[variable].slot.is_some()
    }

    /// Whether it has few enough uses for a check to go through them.
    pub fn is_followed(&self, variable: usize) -> bool {
        self.reads[variable].len() + self.writes[variable].len() <= MAX_USES
    }

    /// Whether only the function that holds `place` changes it.
    pub fn changes_only_in_sight(&self, variable: usize, place: usize) -> bool {
        let owner = self.owner(place);
        let is_in_sight =
            |write: &Write| self.owner(write.place) == owner || self.is_declaration(write.place);
        !self.is_open_to_others(variable)
            && self.is_followed(variable)
            && self.writes[variable].iter().all(is_in_sight)
    }

    pub fn is_declared_outside(&self, variable: usize, outer: usize) -> bool {
        !self.variables()[variable].span.touches(self.span(outer))
    }

    pub fn last_write_before(&self, variable: usize, place: usize) -> Option<Write<'a>> {
        self.writes[variable].iter().copied().rfind(|write| write.place < place)
    }

    pub fn is_written_inside(&self, variable: usize, outer: usize) -> bool {
        self.writes_inside(variable, outer).next().is_some()
    }

    pub fn writes_inside(&self, variable: usize, outer: usize) -> impl Iterator<Item = Write<'a>> {
        let writes = &self.writes[variable];
        let first = writes.partition_point(|write| write.place <= outer);
        writes[first..].iter().copied().take_while(move |write| self.is_inside(write.place, outer))
    }

    pub fn is_callee(&self, place: usize) -> bool {
        matches!(self.outer_kind(place), Some(ExprKind::Call(callee, _)) if callee.span == self.span(place))
    }

    pub fn mentions(&self, expr: &Expr, variable: usize) -> bool {
        expr.parts().any(|part| self.variable(part) == Some(variable))
    }

    pub fn step(&self, place: usize) -> Option<Step<'a>> {
        let statement = self.statement(place)?;
        if let StatementKind::Update { target, operator, value } = statement {
            return Some(Step { variable: self.variable(target)?, operator: *operator, amount: value });
        }
        let (target, value) = assignment(statement)?;
        let variable = self.variable(target)?;
        let ExprKind::Arithmetic(left, rest) = &value.kind else { return None };
        let [(operator, right)] = &rest[..] else { return None };
        let commutes = matches!(operator, Arithmetic::Add | Arithmetic::Multiply);
        let amount: &Expr = if self.variable(left) == Some(variable) {
            right
        } else if commutes && self.variable(right) == Some(variable) {
            left
        } else {
            return None;
        };
        Some(Step { variable, operator: *operator, amount })
    }

    /// Whether the expression is the whole amount of a step, as `i` is in `totale += i`.
    pub fn is_an_amount(&self, place: usize) -> bool {
        let mut steps = self.ancestors(place).filter_map(|outer| self.step(outer));
        steps.any(|step| step.amount.span == self.span(place))
    }

    /// The statement that follows this one in the same block.
    pub fn next_statement(&self, place: usize) -> Option<usize> {
        let next = self.inside(place)?.end;
        if next == self.len() || self.statement(next).is_none() || self.parent(next) != self.parent(place) {
            return None;
        }
        // All the blocks of a `se` have one parent, so only the words between two statements tell them apart.
        let (this, that) = (self.span(place), self.span(next));
        let is_blank = |between: &str| tokens(between, 0).all(|token| !token.is_code() || token.is(";"));
        (this.end <= that.start && is_blank(self.text(this.after().to(that.before())))).then_some(next)
    }

    /// Whether a loop may end otherwise than by its own condition.
    pub fn may_leave(&self, outer: usize) -> bool {
        let leaves = |inner: usize| match (self.statement(inner), self.expr(inner)) {
            (Some(StatementKind::Return(_)), _) => true,
            (Some(StatementKind::Break), _) => self.innermost_loop(inner) == Some(outer),
            (_, Some(expr)) => {
                let calls_a_function =
                    matches!(expr.kind, ExprKind::Call(..)) && self.called_builtin(expr).is_none();
                self.stops(expr) || (calls_a_function && self.functions_may_stop)
            }
            _ => false,
        };
        self.is_attempted(outer) || self.inside(outer).is_none_or(|mut inside| inside.any(leaves))
    }

    /// What the statement adds to its variable, if that is a fixed amount.
    pub fn stride(&self, place: usize) -> Option<f64> {
        let step = self.step(place)?;
        match step.operator {
            Arithmetic::Add => step.amount.number(),
            Arithmetic::Subtract => Some(-step.amount.number()?),
            _ => None,
        }
    }

    /// Whether it is computed whenever a loop's body starts with the statement at `first`.
    pub fn is_always_reached(&self, place: usize, first: Span) -> bool {
        let is_a_guard = |outer: usize| {
            matches!(
                self.expr(outer).map(|outer| &outer.kind),
                Some(ExprKind::Logic(..) | ExprKind::Conditional(..) | ExprKind::Function(_))
            )
        };
        let Some(statement) = self.enclosing_statement(place) else { return false };
        let is_a_later_condition = matches!(
            self.statement(statement),
            Some(StatementKind::Branch { arms, .. }) if self.span(place).start > arms[0].0.span.end
        );
        self.span(statement) == first && !is_a_later_condition && !self.ancestors(place).any(is_a_guard)
    }

    /// The variables that have been declared by `place` and still exist there, the latest first.
    pub fn variables_in_sight(&self, place: usize) -> impl Iterator<Item = usize> {
        let is_in_sight = move |&id: &usize| match (self.variables()[id].kind, self.writes[id].first()) {
            (Kind::Variable | Kind::Constant, Some(declaration)) => {
                !self.is_inside(place, declaration.place)
                    && self.parent(declaration.place).is_none_or(|block| self.is_inside(place, block))
            }
            (Kind::LoopName, _) => {
                self.innermost_loop(place).is_some_and(|rounds| !self.is_declared_outside(id, rounds))
            }
            _ => false,
        };
        let is_earlier = |&id: &usize| self.variables()[id].span.end < self.span(place).start;
        let earlier = &self.declared[..self.declared.partition_point(is_earlier)];
        earlier.iter().copied().rev().take(NEAREST).filter(is_in_sight)
    }

    pub fn variable_in_sight(&self, place: usize, name: &str) -> Option<usize> {
        self.variables_in_sight(place).find(|&id| self.name(id) == name)
    }
}
