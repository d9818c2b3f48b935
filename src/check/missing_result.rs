//! A result that is used, from a function that never gives one or misses a case.
//!
//! Giving `nulla` by reaching the end is also how a search says that it has found nothing. So a missing
//! case counts only where it is the boundary between two others, or where a condition needs the result.

use super::survey::Survey;
use super::survey::samples::{Sample, Trial};
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let call = survey.expr(place).filter(|_| !survey.is_attempted(place))?;
    let ((own, function), parent) = (survey.called_function(call)?, survey.parent(place)?);
    let outer = survey.expr(parent).map(|outer| &outer.kind);
    let is_passed_on =
        matches!(survey.statement(parent), Some(StatementKind::Expression(_) | StatementKind::Return(_)));
    let is_compared_with_nil = |place: usize| {
        let outer = survey.outer_expr(place);
        outer.is_some_and(|outer| outer.operands().iter().any(|side| side.literal() == Some(&Literal::Nil)))
    };
    let keeper = match survey.statement(parent) {
        Some(StatementKind::Declare { names, .. }) => survey.named(&names[0]),
        Some(StatementKind::Assign { targets, .. }) => survey.variable(&targets[0]),
        _ => None,
    };
    let expects_nil = is_compared_with_nil(place)
        || keeper.is_some_and(|id| survey.reads[id].iter().copied().any(is_compared_with_nil));
    if is_passed_on || expects_nil || matches!(outer, Some(ExprKind::Conditional(..))) {
        return None;
    }
    let (name, results) = (&function.name, survey.results(own)?);
    let warning = |message: String, help: &str| {
        Some(Diagnostic::warning(message).at(call.span).also(function.span, "la funzione è qui").help(help))
    };
    let last = &function.body.last()?.kind;
    if results.is_empty() && !survey.always_leaves(&function.body) {
        let prints = survey
            .inside(own)?
            .any(|inner| survey.expr(inner).and_then(|expr| survey.called_builtin(expr)) == Some("stampa"));
        let help = if prints {
            "stampare un valore non basta: per darlo a chi chiama serve `restituisci`"
        } else {
            "aggiungi alla funzione un `restituisci`, o chiamala senza usarne il risultato"
        };
        let warning = warning(format!("`{name}` non restituisce niente, e qui vale `nulla`"), help)?;
        let variables = survey.subject.resolution.variables.iter().enumerate();
        let mut own_variables = variables.filter(|(id, _)| {
            survey.writes[*id].first().is_some_and(|first| survey.parent(first.place) == Some(own))
        });
        let is_left_over =
            |id: usize| survey.reads[id].last() < survey.writes[id].last().map(|write| write.place).as_ref();
        return Some(match own_variables.rfind(|(id, _)| is_left_over(*id)) {
            Some((_, result)) => warning
                .also(result.span, "questo valore resta dentro")
                .help(format!("in fondo alla funzione aggiungi `restituisci {}`", result.name)),
            None => warning,
        });
    }
    let last_span = function.body.last()?.span;
    let has_a_guard = survey.inside(own)?.any(|inner| {
        let leaves = matches!(survey.statement(inner), Some(StatementKind::Return(_)))
            || survey.expr(inner).is_some_and(|expr| survey.stops(expr));
        leaves && survey.span(inner).start < last_span.start
    });
    if let Some(gap) = boundary_left_out(survey, last).filter(|_| !has_a_guard) {
        return warning(
            format!("se {gap}, `{name}` non restituisce niente"),
            "aggiungi alla funzione un `altrimenti` per quel caso",
        );
    }
    let is_condition = matches!(outer, Some(ExprKind::Logic(..) | ExprKind::Not(_)))
        || matches!(
            survey.statement(parent),
            Some(StatementKind::Branch { .. } | StatementKind::While { .. })
        );
    let Some(&Literal::Bool(only)) = results.first()?.literal() else { return None };
    let falls_through = matches!(last, StatementKind::For { .. })
        || matches!(last, StatementKind::Branch { otherwise, .. } if otherwise.is_empty());
    if !is_condition
        || !falls_through
        || results.iter().any(|result| result.literal() != Some(&Literal::Bool(only)))
    {
        return None;
    }
    let [given, other] = if only { ["vero", "falso"] } else { ["falso", "vero"] };
    warning(
        format!("`{name}` restituisce `{given}` oppure niente"),
        &format!("in fondo alla funzione aggiungi `restituisci {other}`"),
    )
}

/// In words, the one value that a closing `se` with no `altrimenti` leaves between its cases.
fn boundary_left_out(survey: &Survey, last: &StatementKind) -> Option<String> {
    let StatementKind::Branch { arms, otherwise } = last else { return None };
    if !otherwise.is_empty() || !arms.iter().all(|(_, body)| survey.always_leaves(body)) {
        return None;
    }
    let conditions: Vec<&Expr> = arms.iter().map(|(condition, _)| condition).collect();
    if let Some(gap) = equality_left_out(survey, &conditions) {
        return Some(gap);
    }
    let trial = Trial::of(survey, &conditions)?;
    let is_left_out =
        |sample: &Sample| conditions.iter().all(|condition| trial.holds(condition, sample) == Some(false));
    let left_out: Vec<Sample> = trial.samples().into_iter().filter(is_left_out).collect();
    let Some(Sample::Number(boundary)) = left_out.first() else { return None };
    left_out
        .iter()
        .all(|sample| trial.constants.contains(sample))
        .then(|| format!("`{}` è {boundary}", trial.subject))
}

/// For `a > b` and `a < b`, or `a > b` and `b > a`.
fn equality_left_out(survey: &Survey, conditions: &[&Expr]) -> Option<String> {
    let ordered = |condition: &Expr| {
        let ExprKind::Comparison(left, rest) = &condition.kind else { return None };
        match &rest[..] {
            [(Comparison::Less, right)] => Some((survey.quoted(left.span), survey.quoted(right.span))),
            [(Comparison::Greater, right)] => Some((survey.quoted(right.span), survey.quoted(left.span))),
            _ => None,
        }
    };
    let [first, second] = conditions else { return None };
    let ((less, greater), second) = (ordered(first)?, ordered(second)?);
    (second == (greater.clone(), less.clone())).then(|| format!("`{greater}` è uguale a `{less}`"))
}
