//! A loop whose condition nothing in it can change.
//!
//! ```text
//! mentre i <= 5
//!     stampa(i)
//! fine
//! ```

use super::survey::Survey;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::italian::listed;
use crate::resolve::Kind;
use crate::syntax::ast::*;

/// Builtins that change nothing that a condition could read, and call nothing.
const HARMLESS: [&str; 9] = [
    "stampa",
    "scrivi",
    "pausa",
    "lunghezza",
    "casuale",
    "leggi",
    "leggi_parola",
    "leggi_intero",
    "leggi_reale",
];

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
        let is_ordering = |comparison: &Comparison| {
            !matches!(
                comparison,
                Comparison::Equal | Comparison::NotEqual | Comparison::In | Comparison::NotIn
            )
        };
        let (parts, are_scalars): (Vec<&Expr>, bool) = match &expr.kind {
            ExprKind::Literal(_) => return Some(()),
            ExprKind::Name(_) => {
                self.variables.extend(survey.variable(expr));
                self.looks_inside |= !is_scalar && !survey.kind(expr).is_scalar();
                return Some(());
            }
            ExprKind::Not(inner) | ExprKind::Negate(inner) => (vec![inner], true),
            ExprKind::Logic(_, operands) => (operands.iter().collect(), true),
            ExprKind::Arithmetic(first, rest) => (
                [&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand)).collect(),
                survey.kind(expr).is_scalar(),
            ),
            ExprKind::Comparison(first, rest) => {
                let sides: Vec<&Expr> =
                    [&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand)).collect();
                let is_search = rest
                    .iter()
                    .any(|(comparison, _)| matches!(comparison, Comparison::In | Comparison::NotIn));
                let has_scalar = sides.iter().any(|side| survey.kind(side).is_scalar());
                (
                    sides,
                    !is_search && (has_scalar || rest.iter().all(|(comparison, _)| is_ordering(comparison))),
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
        (Reading::default(), survey.inside(place).filter(|_| !survey.is_attempted(place))?);
    reading.add(survey, condition, true)?;
    let (mut calls_others, mut changes_contents) = (false, false);
    for inner in inside {
        match (survey.statement(inner), survey.expr(inner)) {
            (Some(StatementKind::Return(_)), _) => return None,
            (Some(StatementKind::Break), _) if survey.innermost_loop(inner) == Some(place) => return None,
            (_, Some(expr))
                if survey.stops(expr)
                    || survey.called_function(expr).is_some_and(|(own, _)| may_stop(survey, own)) =>
            {
                return None;
            }
            (_, Some(expr @ Expr { kind: ExprKind::Call(..), .. })) => {
                calls_others |= !survey.called_builtin(expr).is_some_and(|name| HARMLESS.contains(&name));
            }
            (_, Some(expr)) => changes_contents |= survey.is_target(inner) && expr.name().is_none(),
            _ => {}
        }
    }
    let variables = &survey.subject.resolution.variables;
    let can_change = |&id: &usize| {
        let is_open_to_others = survey.subject.mode.in_session() && variables[id].slot.is_some();
        let is_in_reach = |write: usize| {
            survey.is_inside(write, place)
                || (calls_others
                    && write != survey.writes[id][0].place
                    && survey.owner(write) != survey.owner(place))
        };
        let is_set_elsewhere = calls_others && variables[id].captured && variables[id].assigned_at.is_some();
        (calls_others && is_open_to_others)
            || is_set_elsewhere
            || survey.writes[id].iter().any(|write| is_in_reach(write.place))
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
    names.first()?;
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

fn may_stop(survey: &Survey, function: usize) -> bool {
    survey.inside(function).is_none_or(|mut inside| {
        inside.any(|inner| survey.expr(inner).is_some_and(|expr| survey.stops(expr)))
    })
}
