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
    let has_effect = |inner: usize| match survey.expr(inner) {
        Some(inner @ Expr { kind: ExprKind::Call(..), .. }) => {
            let is_recursive = survey.called_function(inner).is_some_and(|(callee, _)| callee == own);
            !is_recursive && !survey.calls_any(inner, PURE)
        }
        Some(target) if survey.is_target(inner) => {
            let is_parameter =
                |id| function.parameters.iter().any(|parameter| survey.named(&parameter.name) == Some(id));
            let is_declared_here = |id: usize| {
                survey.writes[id].iter().any(|write| {
                    survey.is_inside(write.place, own)
                        && matches!(survey.statement(write.place), Some(StatementKind::Declare { .. }))
                })
            };
            !survey.variable(target).is_some_and(|id| is_parameter(id) || is_declared_here(id))
        }
        _ => false,
    };
    if is_shown
        || survey.is_attempted(place)
        || survey.results(own)?.is_empty()
        || survey.inside(own)?.any(has_effect)
    {
        return None;
    }
    let written = survey.quoted(call.span);
    let help = match survey.owner(place) == Some(own) {
        true => format!("per darlo a chi ha chiamato scrivi `restituisci {written}`"),
        false => format!(
            "una funzione non cambia le variabili che riceve: tieni il risultato con `… = {written}`, o stampalo"
        ),
    };
    Some(
        Diagnostic::warning(format!("il risultato di `{}` va perso", function.name)).at(call.span).help(help),
    )
}
