//! A function that nothing calls, and one that is used as a value because its `()` are missing.
//!
//! ```text
//! stampa("È uscito", dado)
//! ```

use super::Usage;
use super::survey::Survey;
use super::survey::builtins::PRINTING;
use super::survey::kinds::ValueKind;
use crate::diagnostic::Diagnostic;
use crate::resolve::Mode;
use crate::syntax::ast::*;

pub fn never_called(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Function { name, function } = survey.statement(place)? else { return None };
    let is_called = survey.reads[survey.named(name)?].iter().any(|&read| !survey.is_inside(read, place));
    if is_called
        || function.kind != FunctionKind::Plain
        || name.text.starts_with('_')
        || survey.subject.mode != Mode::Script
    {
        return None;
    }
    if survey.parent(place).is_none() && may_be_for_others(survey, name) {
        return None;
    }
    let call = format!("{}({})", name.text, if function.parameters.is_empty() { "" } else { "…" });
    Some(
        Diagnostic::warning(format!("`{}` non viene mai chiamata", name.text))
            .at(name.span)
            .help(format!("una funzione non parte da sola: scrivi `{call}` dove deve essere eseguita")),
    )
}

/// Whether a function of the top level may be there for another file, or for an exercise, to call.
fn may_be_for_others(survey: &Survey, function: &Name) -> bool {
    let body = &survey.subject.tree.body;
    let is_clause = |statement: &Statement| matches!(statement.kind, StatementKind::Clause { .. });
    let declares = |statement: &Statement| {
        matches!(
            statement.kind,
            StatementKind::Declare { .. } | StatementKind::Function { .. } | StatementKind::Import { .. }
        )
    };
    let does_nothing = || body.iter().all(|statement| declares(statement) || is_clause(statement));
    match survey.subject.usage {
        Usage::Run => does_nothing() && body.iter().any(is_clause),
        Usage::Imported => true,
        Usage::Unknown => does_nothing() && !["main", "principale"].contains(&&*function.text),
    }
}

pub fn without_brackets(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let used = survey
        .expr(place)
        .filter(|expr| expr.name().is_some() && survey.kind(expr) == ValueKind::Function)?;
    if survey.is_attempted(place) || !is_used_as_data(survey, place, used) {
        return None;
    }
    // After `sia n = leggi_intero`, the slip is where the variable gets its value.
    let never_called =
        survey.variable(used).filter(|&id| !survey.reads[id].iter().any(|&read| survey.is_callee(read)));
    let first_value = never_called.and_then(|id| survey.writes[id].first()?.value);
    let function = first_value.filter(|value| value.name().is_some()).unwrap_or(used);
    let name = survey.quoted(function.span);
    let warning =
        Diagnostic::warning(format!("senza le parentesi `{name}` è la funzione, non il suo risultato"))
            .at(function.span);
    Some(if takes_nothing(survey, function) {
        warning.help(format!("per chiamarla scrivi `{name}()`")).fix(function.span, format!("{name}()"))
    } else {
        warning.help(format!("per chiamarla scrivi `{name}(…)`, con i suoi argomenti"))
    })
}

/// Whether the function at `place` stands where only its result would make sense.
fn is_used_as_data(survey: &Survey, place: usize, function: &Expr) -> bool {
    let Some(outer) = survey.outer_expr(place) else {
        return matches!(
            survey.outer_statement(place),
            Some(
                StatementKind::Branch { .. }
                    | StatementKind::While { .. }
                    | StatementKind::For { .. }
                    | StatementKind::Times { .. }
                    | StatementKind::Update { .. }
            )
        );
    };
    match &outer.kind {
        ExprKind::Call(callee, arguments) => {
            // Printing a function alone is how one finds out what it is.
            let is_in_a_sentence = arguments.iter().any(|argument| survey.kind(&argument.value).is_text());
            survey.calls_any(outer, PRINTING)
                && !std::ptr::eq(&**callee, function)
                && (is_in_a_sentence || takes_nothing(survey, function))
        }
        ExprKind::Comparison(..) => outer.operands().iter().any(|side| survey.kind(side).is_scalar()),
        ExprKind::Arithmetic(..)
        | ExprKind::Template(_)
        | ExprKind::Logic(..)
        | ExprKind::Not(_)
        | ExprKind::Negate(_) => true,
        _ => false,
    }
}

fn takes_nothing(survey: &Survey, function: &Expr) -> bool {
    match (survey.function(function), survey.builtin(function)) {
        (Some((_, own)), _) => own.parameters.iter().all(|parameter| parameter.default.is_some()),
        (_, Some(builtin)) => builtin.arrange(0, &[""; 0]).is_ok(),
        _ => false,
    }
}
