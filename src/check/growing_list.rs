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
    let (target, added) = match survey.statement(place)? {
        StatementKind::Update { target, operator: Arithmetic::Add, value } => (target, value),
        _ => return None,
    };
    let (ExprKind::List(items), list, outer) =
        (&added.kind, survey.variable(target)?, survey.innermost_loop(place)?)
    else {
        return None;
    };
    let [item] = &items[..] else { return None };
    // The copy matters if somebody else may hold the list, and then `aggiungi` would mean something else.
    let is_fresh = |write: &Write| {
        survey.step(write.place).is_some()
            || write.value.is_some_and(|value| matches!(value.kind, ExprKind::List(_)))
    };
    let first = survey.writes[list].first()?;
    let is_own = first.value.is_some() && first.place < outer && survey.writes[list].iter().all(is_fresh);
    let is_only_looked_at = |&read: &usize| {
        let user = survey.outer_expr(read);
        let is_glance = |user: &Expr| {
            matches!(user.kind, ExprKind::Index(..) | ExprKind::Comparison(..))
                || matches!(survey.called_builtin(user), Some("lunghezza" | "stampa"))
        };
        let is_afterwards = read > outer
            && !survey.is_inside(read, outer)
            && survey.innermost_loop(outer).is_none_or(|wider| survey.is_inside(first.place, wider));
        is_afterwards || user.is_some_and(is_glance)
    };
    let variable = &survey.subject.resolution.variables[list];
    let is_declared = matches!(survey.statement(first.place), Some(StatementKind::Declare { .. }));
    let is_hidden = || survey.subject.resolution.variables.iter().any(|other| &*other.name == "aggiungi");
    if !is_own
        || !is_declared
        || is_hidden()
        || variable.captured
        || !survey.reads[list].iter().all(is_only_looked_at)
    {
        return None;
    }
    let meant = format!("aggiungi({}, {})", variable.name, survey.text(item.span));
    Some(
        Diagnostic::warning(format!(
            "a ogni giro `+=` ricopia tutta `{}`: con una lista lunga diventa lento",
            variable.name
        ))
        .at(survey.span(place))
        .help(format!("scrivi `aggiungi({}, {})`", variable.name, survey.quoted(item.span)))
        .fix(survey.code_span(place), meant),
    )
}
