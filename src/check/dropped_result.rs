//! A call whose result is all that it does, and is not kept.
//!
//! ```text
//! funzione aumenta(n) restituisci n + 1 fine
//! aumenta(punti)
//! ```

use super::survey::Survey;
use super::survey::builtins::PURE;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Expression(call) = survey.statement(place)? else { return None };
    let (own, function) = survey.called_function(call)?;
    let is_shown = survey.parent(place).is_none() && survey.subject.mode.shows_values();
    if is_shown || survey.is_attempted(place) || survey.results(own)?.is_empty() {
        return None;
    }
    if survey.inside(own)?.any(|inner| has_effect(survey, inner, own, function)) {
        return None;
    }
    let written = survey.quoted(call.span);
    let help = if survey.owner(place) == Some(own) {
        format!("per darlo a chi ha chiamato scrivi `restituisci {written}`")
    } else {
        format!(
            "una funzione non cambia le variabili che riceve: tieni il risultato con `… = {written}`, o stampalo"
        )
    };
    Some(
        Diagnostic::warning(format!("il risultato di `{}` va perso", function.name)).at(call.span).help(help),
    )
}

/// Whether the node at `inner` may do something that outlasts a call of the function at `own`.
fn has_effect(survey: &Survey, inner: usize, own: usize, function: &Function) -> bool {
    let Some(expr) = survey.expr(inner) else { return false };
    if let ExprKind::Call(..) = expr.kind {
        let is_recursive = survey.called_function(expr).is_some_and(|(callee, _)| callee == own);
        return !is_recursive && !survey.calls_any(expr, PURE);
    }
    let is_parameter =
        |id: usize| function.parameters.iter().any(|parameter| survey.named(&parameter.name) == Some(id));
    let is_local = |id: usize| survey.writes_inside(id, own).any(|write| survey.is_declaration(write.place));
    survey.is_target(inner) && !survey.variable(expr).is_some_and(|id| is_parameter(id) || is_local(id))
}
