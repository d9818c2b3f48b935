//! The position where the element is meant, or the whole where one is; and a parameter that is not used.
//!
//! ```text
//! per i da 0 a lunghezza(voti) - 1
//!     totale += i
//! fine
//! ```

use super::ranges::Range;
use super::survey::Survey;
use super::survey::builtins::PRINTING;
use super::survey::wording::TOTALS;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

/// A loop over the positions of a list that adds, keeps or compares them, and never looks at the list.
pub fn position(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let range = Range::at(survey, place)?;
    let list = range.list(survey)?;
    let is_in_the_body =
        |&read: &usize| survey.is_inside(read, place) && survey.span(read).start > range.to.span.end;
    let is_a_value = |&read: &usize| {
        let is_kept = matches!(survey.outer_statement(read), Some(StatementKind::Assign { .. }));
        let compares_variables = |outer: &Expr| {
            matches!(outer.kind, ExprKind::Comparison(..))
                && outer.operands().iter().all(|side| side.name().is_some())
        };
        survey.is_an_amount(read) || is_kept || survey.outer_expr(read).is_some_and(compares_variables)
    };
    let reads = &survey.reads[range.counter];
    let changes_something = survey
        .inside(place)?
        .any(|inner| survey.expr(inner).is_some_and(|expr| expr.name().is_some()) && survey.is_target(inner));
    if survey.reads[survey.variable(list)?].iter().any(is_in_the_body)
        || !reads.iter().all(is_a_value)
        || !changes_something
    {
        return None;
    }
    let (counter, list) = (survey.name(range.counter), survey.quoted(list.span));
    Some(
        Diagnostic::warning(format!(
            "`{counter}` è una posizione, e gli elementi di `{list}` non vengono mai guardati"
        ))
        .at(survey.span(*reads.first()?))
        .help(format!("l'elemento in quella posizione è `{list}[{counter}]`")),
    )
}

/// A loop that never uses its own name, and prints its list or adds up its bound.
pub fn whole(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::For { names, over, body } = survey.statement(place)? else { return None };
    let ([name], [only]) = (&names[..], &body[..]) else { return None };
    survey.named(name).filter(|&id| survey.reads[id].is_empty() && !name.text.starts_with('_'))?;
    let (Iteration::Each(whole) | Iteration::Range { to: whole, .. }) = &**over;
    let used = *survey.reads[survey.variable(whole)?]
        .iter()
        .find(|&&read| survey.is_inside(read, place) && survey.span(read).start >= only.span.start)?;
    let prints_the_list = matches!(**over, Iteration::Each(_))
        && survey.outer_expr(used).is_some_and(|call| survey.calls_any(call, PRINTING));
    let adds_it_up = survey.is_an_amount(used) && survey.is_described_as(used, TOTALS);
    (prints_the_list || adds_it_up).then(|| {
        Diagnostic::warning(format!("`{}` è uguale a ogni giro", survey.quoted(whole.span)))
            .at(survey.span(used))
            .help(format!("quella che cambia è `{}`", name.text))
    })
}

/// A parameter that is ignored in favour of the caller's own variable. The function must always be called by
/// its name, since a callback has to take what it is handed.
pub fn parameter(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Function { name, function } = survey.statement(place)? else { return None };
    let own =
        survey.named(name).filter(|_| function.kind == FunctionKind::Plain && !function.body.is_empty())?;
    let is_unused = |parameter: &&Parameter| {
        let has_no_use = |id: usize| survey.reads[id].is_empty() && survey.writes[id].is_empty();
        !parameter.name.text.starts_with('_') && survey.named(&parameter.name).is_some_and(has_no_use)
    };
    let unused = &function.parameters.iter().find(is_unused)?.name;
    let is_an_argument = |id: usize| {
        let mut callees =
            survey.reads[id].iter().filter_map(|&read| survey.called_function(survey.outer_expr(read)?));
        callees.any(|(callee, _)| callee == place)
    };
    let outside = survey.inside(place)?.find(|&inner| {
        survey
            .expr(inner)
            .and_then(|expr| survey.variable(expr))
            .is_some_and(|id| survey.is_declared_outside(id, place) && is_an_argument(id))
    })?;
    survey.reads[own].iter().all(|&read| survey.is_callee(read)).then(|| {
        Diagnostic::warning(format!("`{}` non usa il valore che riceve in `{}`", name.text, unused.text))
            .at(survey.span(outside))
            .also(unused.span, "non viene mai usato")
            .help(format!("qui scrivi `{}`", unused.text))
    })
}
