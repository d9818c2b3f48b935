//! An index that goes one past the end of its list, told where it comes from.
//!
//! ```text
//! per i da 0 a lunghezza(v)          v[casuale(0, lunghezza(v))]
//!     stampa(v[i])
//! ```

use super::ranges::Range;
use super::survey::Survey;
use super::survey::builtins::CHANGING;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

/// A `per` whose last round is sure to reach an element that is not there.
pub fn counted(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let range = Range::at(survey, place).filter(|range| range.step.is_none() && !survey.may_leave(place))?;
    // `beyond` is how far past the last index the counter goes.
    let (list, beyond) = match range.list(survey) {
        Some(list) => (list, 0.0),
        None => (survey.measured(range.to)?, 1.0),
    };
    let (sequence, first) = (survey.variable(list)?, survey.loop_body(place)?.first()?.span);
    let is_resized = survey
        .inside(place)?
        .filter_map(|inner| survey.expr(inner))
        .any(|call| survey.calls_any(call, CHANGING) && survey.mentions(call, sequence));
    if is_resized || survey.is_written_inside(sequence, place) || !survey.kind(list).is_sequence() {
        return None;
    }
    let overrun = |&read: &usize| {
        let ExprKind::Index(_, index) = survey.outer_kind(read).filter(|_| survey.is_inside(read, place))?
        else {
            return None;
        };
        let past = beyond + offset_from(survey, index, range.counter)?;
        (past > 0.0 && survey.is_always_reached(read, first)).then_some((index.span, past))
    };
    let (index, past) = survey.reads[sequence]
        .iter()
        .filter(|_| survey.is_followed(sequence))
        .filter_map(overrun)
        .max_by(|a, b| a.1.total_cmp(&b.1))?;
    let name = survey.quoted(list.span);
    let last = format!("lunghezza({name}) - {}", past + 1.0 - beyond);
    // One who looks at `v[0]` or `v[i - 1]` has a reason to start from 1.
    let is_another_element = |&read: &usize| match survey.outer_kind(read) {
        Some(ExprKind::Index(_, index)) => survey.variable(index) != Some(range.counter),
        _ => false,
    };
    let starts_late =
        range.from.number() == Some(1.0) && !survey.reads[sequence].iter().any(is_another_element);
    let warning = Diagnostic::warning(format!("all'ultimo giro l'indice esce da `{name}`"))
        .also(index, format!("l'ultimo indice è `lunghezza({name}) - 1`"));
    Some(if starts_late {
        let ends = format!("0 a {last}");
        warning
            .at(range.from.span.to(range.to.span))
            .help(format!("si conta da 0: scrivi `da {ends}`"))
            .instead(ends)
    } else {
        warning.at(range.to.span).help(format!("fermati a `{last}`")).instead(last)
    })
}

/// A `mentre i < lunghezza(v)` that moves `i` on, and only then looks at `v[i]`.
pub fn stepped_first(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let counter = survey.step(place).filter(|_| survey.stride(place) == Some(1.0))?.variable;
    let rounds = survey.parent(place).filter(|&rounds| !survey.may_leave(rounds))?;
    let StatementKind::While { condition, .. } = survey.statement(rounds)? else { return None };
    let (less, greater) = condition.ordered()?;
    let list = survey
        .measured(greater)
        .filter(|list| survey.variable(less) == Some(counter) && survey.kind(list).is_sequence())?;
    let starts_from_zero = survey.last_write_before(counter, rounds)?.value?.number() == Some(0.0);
    let next = survey.next_statement(place).filter(|_| starts_from_zero)?;
    let element = format!("{}[{}]", survey.text(list.span), survey.name(counter));
    let is_the_element = |&inner: &usize| {
        survey.expr(inner).is_some_and(|expr| survey.is_written_as(expr, &element))
            && survey.is_always_reached(inner, survey.span(next))
    };
    let element = survey.inside(next)?.find(is_the_element)?;
    Some(
        Diagnostic::warning("l'indice avanza prima di essere usato: il primo elemento resta fuori, e l'ultimo giro esce dalla fine")
            .at(survey.span(place))
            .also(survey.span(element), "qui è già avanzato")
            .help("sposta questa riga in fondo al ciclo, prima del `fine`"),
    )
}

/// The 1 of `i + 1`, and 0 for `i` alone.
fn offset_from(survey: &Survey, index: &Expr, counter: usize) -> Option<f64> {
    match &index.kind {
        ExprKind::Arithmetic(first, rest) if let [(Arithmetic::Add, offset)] = &rest[..] => {
            offset.number().filter(|_| survey.variable(first) == Some(counter))
        }
        _ => (survey.variable(index) == Some(counter)).then_some(0.0),
    }
}

/// `casuale(0, lunghezza(v))` as an index of `v`, at once or through a variable.
pub fn drawn(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let ExprKind::Index(list, index) = &survey.expr(place)?.kind else { return None };
    let draw = survey.only_value(index).unwrap_or(index);
    let ExprKind::Call(_, bounds) = &draw.kind else { return None };
    let [first, last] = &bounds[..] else { return None };
    let (name, variable) = (survey.quoted(list.span), survey.variable(list)?);
    let is_the_length = survey.measured(&last.value).and_then(|list| survey.variable(list)) == Some(variable)
        || survey.elements(list).is_some_and(|items| {
            last.value.number() == Some(items.len() as f64) && survey.is_only_looked_into(variable)
        });
    // A place that is compared, or handed to `inserisci`, may be meant to reach the end.
    let is_only_an_index = |id: usize| {
        survey.is_followed(id)
            && survey.reads[id].iter().all(|&read| {
                matches!(survey.outer_kind(read), Some(ExprKind::Index(..) | ExprKind::Template(_)))
            })
    };
    let is_unchecked = survey.variable(index).is_none_or(is_only_an_index);
    let is_sure = survey.called_builtin(draw) == Some("casuale")
        && survey.kind(list).is_sequence()
        && is_unchecked
        && !survey.is_attempted(place);
    let bounds = format!("0, lunghezza({name}) - 1");
    (is_sure && is_the_length && matches!(first.value.number(), Some(0.0 | 1.0))).then(|| {
        Diagnostic::warning(format!("a volte esce un indice che `{name}` non ha"))
            .at(first.value.span.to(last.value.span))
            .help(format!(
                "gli indici partono da 0, e `casuale` comprende gli estremi: scrivi `casuale({bounds})`"
            ))
            .instead(bounds)
    })
}
