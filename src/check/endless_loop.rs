//! A loop whose condition nothing in it can change.
//!
//! ```text
//! mentre i <= 5
//!     stampa(i)
//! fine
//! ```

use super::endless_cure;
use super::survey::Survey;
use super::survey::builtins::{HARMLESS, PRINTING};
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;
use crate::syntax::visit::Node;

/// What a condition depends on.
#[derive(Default)]
struct Reading {
    variables: Vec<usize>,
    /// It may look into a list or a structure, which can change with no assignment to its name.
    looks_inside: bool,
}

impl Reading {
    /// Gives `None` if the condition could come out otherwise with no help from the loop, as a call can.
    fn of(survey: &Survey, conditions: &[&Expr]) -> Option<Reading> {
        let mut reading = Reading::default();
        conditions.iter().try_for_each(|condition| reading.add(survey, condition, true))?;
        Some(reading)
    }

    /// `is_scalar` tells that the way in which `expr` is used proves it to be no list or structure.
    fn add(&mut self, survey: &Survey, expr: &Expr, is_scalar: bool) -> Option<()> {
        let (parts, are_scalars): (Vec<&Expr>, bool) = match &expr.kind {
            ExprKind::Literal(_) => return Some(()),
            ExprKind::Name(_) => {
                self.variables.extend(survey.variable(expr));
                self.looks_inside |= !is_scalar && !survey.kind(expr).is_scalar();
                return Some(());
            }
            ExprKind::Not(inner) | ExprKind::Negate(inner) => (vec![inner], true),
            ExprKind::Logic(_, operands) => (operands.iter().collect(), true),
            ExprKind::Arithmetic(..) => (expr.operands(), survey.kind(expr).is_scalar()),
            ExprKind::Comparison(_, rest) => {
                let is_search = rest
                    .iter()
                    .any(|(comparison, _)| matches!(comparison, Comparison::In | Comparison::NotIn));
                let has_a_scalar = expr.operands().iter().any(|side| survey.kind(side).is_scalar());
                (expr.operands(), !is_search && has_a_scalar)
            }
            ExprKind::Index(list, index) => (vec![list, index], false),
            ExprKind::Field(record, _) => (vec![record], false),
            ExprKind::Call(_, arguments) if survey.called_builtin(expr) == Some("lunghezza") => {
                (arguments.iter().map(|argument| &argument.value).collect(), false)
            }
            _ => return None,
        };
        parts.into_iter().try_for_each(|part| self.add(survey, part, are_scalars))
    }

    /// Whether a round of the loop at `place` may change some of it.
    fn may_change(&self, survey: &Survey, place: usize) -> bool {
        let Some(inside) = survey.inside(place) else { return true };
        let calls_others = inside
            .clone()
            .filter_map(|inner| survey.expr(inner))
            .any(|expr| matches!(expr.kind, ExprKind::Call(..)) && !survey.calls_any(expr, HARMLESS));
        let may_be_assigned = |&id: &usize| {
            survey.is_written_inside(id, place) || (calls_others && !survey.changes_only_in_sight(id, place))
        };
        let changes_contents = calls_others || inside.clone().any(|inner| survey.is_inner_target(inner));
        self.variables.iter().any(may_be_assigned) || (self.looks_inside && changes_contents)
    }
}

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let condition = survey.loop_condition(place)?;
    if survey.may_leave(place) {
        return None;
    }
    let reading = Reading::of(survey, &[condition])?;
    if reading.may_change(survey, place) || ends_at_once(survey, place, condition) {
        return None;
    }
    let is_assignable = |&id: &usize| survey.variables()[id].kind.is_assignable();
    let variables: Vec<usize> = reading.variables.into_iter().filter(is_assignable).collect();
    endless_cure::diagnose(survey, place, condition, &variables)
}

/// Whether the condition is a flag whose only value ends the loop: `falso` for `mentre`, `vero` for `ripeti`.
fn ends_at_once(survey: &Survey, place: usize, condition: &Expr) -> bool {
    let ending_value = matches!(survey.statement(place), Some(StatementKind::Repeat { .. }));
    survey.only_value(condition).and_then(Expr::literal) == Some(&Literal::Bool(ending_value))
}

/// A `mentre` that moves on only in one case of its `se`, or after a `continua`.
pub fn idle_round(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::While { condition, body } = survey.statement(place)? else { return None };
    let is_a_branch = |&inner: &usize| {
        survey.parent(inner) == Some(place)
            && matches!(survey.statement(inner), Some(StatementKind::Branch { .. }))
    };
    let branch = survey.inside(place)?.find(is_a_branch)?;
    let StatementKind::Branch { arms, otherwise } = survey.statement(branch)? else { return None };
    // Of two conditions, one may hold whenever the other does not.
    let [(choice, chosen)] = &arms[..] else { return None };
    let (own, both) = (Reading::of(survey, &[condition])?, Reading::of(survey, &[condition, choice])?);
    let is_settled = survey.are_alike(choice, condition) || choice.literal().is_some();
    if is_settled || survey.inside(place)?.any(|inner| survey.is_inner_target(inner)) {
        return None;
    }

    let position = body.iter().position(|statement| statement.span == survey.span(branch))?;
    let is_idle = |case: &Block| {
        let skips_the_rest = matches!(case.last(), Some(Statement { kind: StatementKind::Continue, .. }));
        let after = if skips_the_rest { &[] } else { &body[position + 1..] };
        let mut round = body[..position].iter().chain(case).chain(after);
        !round.any(|statement| moves_on(survey, place, &both, statement))
    };
    let (_, when) = [(chosen, "vera"), (otherwise, "falsa")].into_iter().find(|(case, _)| is_idle(case))?;
    let mut writes = own.variables.iter().flat_map(|&id| survey.writes_inside(id, place));
    let step = survey.span(writes.find(|write| survey.step(write.place).is_some())?.place);
    Some(
        Diagnostic::warning(format!("appena questa condizione è {when}, il ciclo non finisce più"))
            .at(choice.span)
            .also(step, "in quel caso questa riga non viene eseguita")
            .help(format!(
                "`{}` va eseguita a ogni giro: mettila fuori dal `se`, e prima di ogni `continua`",
                survey.quoted(step).trim_end()
            )),
    )
}

/// Whether a statement of the loop at `place` may leave it, or change what its conditions read.
fn moves_on(survey: &Survey, place: usize, reading: &Reading, statement: &Statement) -> bool {
    Node::Statement(statement).descendants().any(|node| match node {
        Node::Statement(Statement { kind: StatementKind::Break | StatementKind::Return(_), .. }) => true,
        Node::Statement(inner) => {
            let mut writes = reading.variables.iter().flat_map(|&id| survey.writes_inside(id, place));
            writes.any(|write| survey.span(write.place) == inner.span)
        }
        Node::Expr(call @ Expr { kind: ExprKind::Call(..), .. }) => {
            !survey.calls_any(call, PRINTING) && survey.called_builtin(call) != Some("lunghezza")
        }
        Node::Expr(_) => false,
    })
}
