//! A result that is used, from a function that never gives one or misses a case.
//!
//! Giving `nulla` by reaching the end is also how a search says that it has found nothing. So a missing
//! case counts only where it is the boundary between two others, or where a condition needs the result.

use super::survey::Survey;
use super::survey::samples::{Sample, Trial};
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let call = survey.expr(place)?;
    let (own, function) = survey.called_function(call)?;
    if survey.is_attempted(place) || !needs_a_result(survey, place) {
        return None;
    }
    let (name, results, last) = (&function.name, survey.results(own)?, function.body.last()?);
    let warning =
        |message: String| Diagnostic::warning(message).at(call.span).also(function.span, "la funzione è qui");
    if results.is_empty() && !survey.always_leaves(&function.body) {
        let warning = warning(format!("`{name}` non restituisce niente, e qui vale `nulla`"));
        return with_advice_to_return(survey, own, warning);
    }
    let leaves_earlier = |inner: usize| {
        let leaves = matches!(survey.statement(inner), Some(StatementKind::Return(_)))
            || survey.expr(inner).is_some_and(|expr| survey.stops(expr));
        leaves && survey.span(inner).start < last.span.start
    };
    if !survey.inside(own)?.any(leaves_earlier)
        && let Some(gap) = boundary_left_out(survey, &last.kind)
    {
        return Some(
            warning(format!("se {gap}, `{name}` non restituisce niente"))
                .help("aggiungi alla funzione un `altrimenti` per quel caso"),
        );
    }
    let [given, other] = if only_answer(&results)? { ["vero", "falso"] } else { ["falso", "vero"] };
    (is_a_condition(survey, place) && falls_through(&last.kind)).then(|| {
        warning(format!("`{name}` restituisce `{given}` oppure niente"))
            .help(format!("in fondo alla funzione aggiungi `restituisci {other}`"))
    })
}

/// Whether the call's result is used, by code that shows no sign of expecting `nulla`.
fn needs_a_result(survey: &Survey, call: usize) -> bool {
    let keeper = match survey.outer_statement(call) {
        Some(StatementKind::Expression(_) | StatementKind::Return(_)) => return false,
        Some(StatementKind::Declare { names, .. }) => survey.named(&names[0]),
        Some(StatementKind::Assign { targets, .. }) => survey.variable(&targets[0]),
        _ => None,
    };
    let is_compared_with_nil = |place: usize| {
        let outer = survey.outer_expr(place);
        outer.is_some_and(|outer| outer.operands().iter().any(|side| side.literal() == Some(&Literal::Nil)))
    };
    let expects_nil = is_compared_with_nil(call)
        || keeper.is_some_and(|id| survey.reads[id].iter().copied().any(is_compared_with_nil));
    !expects_nil && !matches!(survey.outer_kind(call), Some(ExprKind::Conditional(..)))
}

/// Adds the help for the function at `own`, which has no result. It may have left one in a variable, or
/// printed it.
fn with_advice_to_return(survey: &Survey, own: usize, warning: Diagnostic) -> Option<Diagnostic> {
    let is_left_over = |&id: &usize| {
        let (Some(first), Some(last)) = (survey.writes[id].first(), survey.writes[id].last()) else {
            return false;
        };
        survey.parent(first.place) == Some(own)
            && survey.reads[id].last().is_none_or(|&read| read < last.place)
    };
    if let Some(id) = (0..survey.variables().len()).rfind(is_left_over) {
        return Some(
            warning
                .also(survey.variables()[id].span, "questo valore resta dentro")
                .help(format!("in fondo alla funzione aggiungi `restituisci {}`", survey.name(id))),
        );
    }
    let mut exprs = survey.inside(own)?.filter_map(|inner| survey.expr(inner));
    let prints = exprs.any(|expr| survey.called_builtin(expr) == Some("stampa"));
    Some(warning.help(if prints {
        "stampare un valore non basta: per darlo a chi chiama serve `restituisci`"
    } else {
        "aggiungi alla funzione un `restituisci`, o chiamala senza usarne il risultato"
    }))
}

/// The truth value that all the results are, if there is one.
fn only_answer(results: &[&Expr]) -> Option<bool> {
    let &Literal::Bool(only) = results.first()?.literal()? else { return None };
    results.iter().all(|result| result.literal() == Some(&Literal::Bool(only))).then_some(only)
}

fn is_a_condition(survey: &Survey, place: usize) -> bool {
    matches!(survey.outer_kind(place), Some(ExprKind::Logic(..) | ExprKind::Not(_)))
        || matches!(
            survey.outer_statement(place),
            Some(StatementKind::Branch { .. } | StatementKind::While { .. })
        )
}

/// Whether a function that closes with this statement plainly can reach its end.
fn falls_through(last: &StatementKind) -> bool {
    match last {
        StatementKind::For { .. } => true,
        StatementKind::Branch { otherwise, .. } => otherwise.is_empty(),
        _ => false,
    }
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

/// In words, the case that is left out by `a > b` and `a < b`, or by `a > b` and `b > a`.
fn equality_left_out(survey: &Survey, conditions: &[&Expr]) -> Option<String> {
    let ordered = |condition: &Expr| match condition.compared()? {
        (less, Comparison::Less, greater) | (greater, Comparison::Greater, less) => {
            Some((survey.quoted(less.span), survey.quoted(greater.span)))
        }
        _ => None,
    };
    let [first, second] = conditions else { return None };
    let ((less, greater), second) = (ordered(first)?, ordered(second)?);
    (second == (greater.clone(), less.clone())).then(|| format!("`{greater}` è uguale a `{less}`"))
}
