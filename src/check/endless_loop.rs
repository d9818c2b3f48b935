//! A loop whose condition nothing in it can change.
//!
//! ```text
//! mentre i <= 5
//!     stampa(i)
//! fine
//! ```

use super::survey::Survey;
use super::survey::builtins::{HARMLESS, PRINTING};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::italian::listed;
use crate::resolve::Kind;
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
    /// `None` if it could give another value by itself. `is_scalar` is what its surroundings prove of it.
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
                (
                    expr.operands(),
                    !is_search && expr.operands().iter().any(|side| survey.kind(side).is_scalar()),
                )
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
}

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (StatementKind::While { condition, .. } | StatementKind::Repeat { until: Some(condition), .. }) =
        survey.statement(place)?
    else {
        return None;
    };
    let (mut reading, inside) =
        (Reading::default(), survey.inside(place).filter(|_| !survey.may_leave(place))?);
    reading.add(survey, condition, true)?;
    let (mut calls_others, mut changes_contents) = (false, false);
    for inner in inside {
        match survey.expr(inner) {
            Some(expr @ Expr { kind: ExprKind::Call(..), .. }) => {
                calls_others |= !survey.calls_any(expr, HARMLESS);
            }
            Some(expr) => changes_contents |= survey.is_target(inner) && expr.name().is_none(),
            _ => {}
        }
    }
    let variables = &survey.subject.resolution.variables;
    let can_change = |&id: &usize| {
        survey.writes_inside(id, place).next().is_some()
            || (calls_others && !survey.changes_only_in_sight(id, place))
    };
    if reading.variables.iter().any(can_change)
        || (reading.looks_inside && (calls_others || changes_contents))
    {
        return None;
    }
    let only_value = survey
        .variable(condition)
        .and_then(|id| if let [write] = survey.writes[id][..] { write.value?.literal() } else { None });
    let ending_value = Literal::Bool(matches!(survey.statement(place)?, StatementKind::Repeat { .. }));
    if only_value == Some(&ending_value) {
        return None;
    }
    reading.variables.retain(|&id| matches!(variables[id].kind, Kind::Variable | Kind::Parameter));
    reading.variables.sort_unstable();
    reading.variables.dedup();
    let names: Vec<String> =
        reading.variables.iter().map(|&id| format!("`{}`", variables[id].name)).collect();
    let first = &variables[*reading.variables.first()?].name;
    let is_a_lost_answer = |&inner: &usize| matches!(survey.statement(inner), Some(StatementKind::Expression(call)) if survey.called_builtin(call).is_some_and(|name| name.starts_with("leggi")));
    if let Some(read) = survey.inside(place)?.find(is_a_lost_answer).map(|read| survey.code_span(read)) {
        let warning =
            Diagnostic::warning("quello che viene letto qui va perso, e così il ciclo non finisce più")
                .at(read);
        return Some(warning.help(format!("tienilo: `{first} = {}`", survey.quoted(read))));
    }
    Some(
        Diagnostic::warning("se questo ciclo comincia a ripetersi, non finisce più")
            .at(condition.span)
            .label("a ogni giro è sempre uguale")
            .help(format!(
                "dentro il ciclo cambia {}, per esempio aumentandola o leggendola di nuovo",
                listed(names, "o")
            )),
    )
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
    let (mut own, mut all) = (Reading::default(), Reading::default());
    own.add(survey, condition, true)?;
    [condition, choice].into_iter().try_for_each(|condition| all.add(survey, condition, true))?;
    let moves_on = |statement: &Statement| {
        Node::Statement(statement).descendants().any(|node| match node {
            Node::Statement(Statement { kind: StatementKind::Break | StatementKind::Return(_), .. }) => true,
            Node::Statement(inner) => all.variables.iter().any(|&id| {
                survey.writes_inside(id, place).any(|write| survey.span(write.place) == inner.span)
            }),
            Node::Expr(call @ Expr { kind: ExprKind::Call(..), .. }) => {
                !survey.calls_any(call, PRINTING) && survey.called_builtin(call) != Some("lunghezza")
            }
            Node::Expr(_) => false,
        })
    };
    let changes_contents = survey.inside(place)?.any(|inner| {
        survey.is_target(inner) && survey.expr(inner).is_some_and(|target| target.name().is_none())
    });
    let position = body.iter().position(|statement| statement.span == survey.span(branch))?;
    let is_idle = |case: &&Block| {
        let skips_the_rest = matches!(case.last(), Some(Statement { kind: StatementKind::Continue, .. }));
        let after = if skips_the_rest { &[] } else { &body[position + 1..] };
        !body[..position].iter().chain(*case).chain(after).any(moves_on)
    };
    let idle = [chosen, otherwise].into_iter().find(is_idle)?;
    let step = own
        .variables
        .iter()
        .flat_map(|&id| survey.writes_inside(id, place))
        .find(|write| survey.step(write.place).is_some())?;
    let is_settled = survey.text(choice.span) == survey.text(condition.span) || choice.literal().is_some();
    let when = if std::ptr::eq(idle, chosen) { "vera" } else { "falsa" };
    (!changes_contents && !is_settled).then(|| {
        Diagnostic::warning(format!("appena questa condizione è {when}, il ciclo non finisce più"))
            .at(choice.span)
            .also(survey.span(step.place), "in quel caso questa riga non viene eseguita")
            .help(format!(
                "`{}` va eseguita a ogni giro: mettila fuori dal `se`, e prima di ogni `continua`",
                survey.quoted(survey.span(step.place)).trim_end()
            ))
    })
}
