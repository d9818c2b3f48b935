//! A list that is copied whole for each element that a loop adds to it.
//!
//! ```text
//! per i da 1 a n
//!     v += [i]
//! fine
//! ```

use super::survey::{Survey, Write};
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Update { target, operator: Arithmetic::Add, value } = survey.statement(place)? else {
        return None;
    };
    let ExprKind::List(items) = &value.kind else { return None };
    let [item] = &items[..] else { return None };
    let (list, outer) = (survey.variable(target)?, survey.innermost_loop(place)?);
    let is_builtin_hidden = || survey.variables().iter().any(|variable| &*variable.name == "aggiungi");
    if !is_unshared(survey, list, outer) || is_builtin_hidden() {
        return None;
    }
    let name = survey.name(list);
    Some(
        Diagnostic::warning(format!(
            "a ogni giro `+=` ricopia tutta `{name}`: con una lista lunga diventa lento"
        ))
        .at(survey.span(place))
        .help(format!("scrivi `aggiungi({name}, {})`", survey.quoted(item.span)))
        .fix(survey.code_span(place), format!("aggiungi({name}, {})", survey.text(item.span))),
    )
}

/// Whether nobody else can hold the list while the loop at `outer` runs. If somebody could, the copy would
/// matter, and `aggiungi` would mean something else.
fn is_unshared(survey: &Survey, list: usize, outer: usize) -> bool {
    let Some(first) = survey.writes[list].first() else { return false };
    let is_fresh = |write: &Write| {
        survey.step(write.place).is_some()
            || write.value.is_some_and(|value| matches!(value.kind, ExprKind::List(_)))
    };
    let is_glance = |user: &Expr| {
        matches!(user.kind, ExprKind::Index(..) | ExprKind::Comparison(..))
            || matches!(survey.called_builtin(user), Some("lunghezza" | "stampa"))
    };
    let is_only_looked_at = |&read: &usize| {
        let is_afterwards = read > outer
            && !survey.is_inside(read, outer)
            && survey.innermost_loop(outer).is_none_or(|wider| survey.is_inside(first.place, wider));
        is_afterwards || survey.outer_expr(read).is_some_and(is_glance)
    };
    let is_declared_before =
        survey.is_declaration(first.place) && first.value.is_some() && first.place < outer;
    is_declared_before
        && !survey.variables()[list].captured
        && survey.writes[list].iter().all(is_fresh)
        && survey.reads[list].iter().all(is_only_looked_at)
}
