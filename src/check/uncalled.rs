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
    let body = &survey.subject.tree.body;
    let declares = |statement: &Statement| {
        matches!(
            statement.kind,
            StatementKind::Declare { .. } | StatementKind::Function { .. } | StatementKind::Import { .. }
        )
    };
    let has_clause = || body.iter().any(|statement| matches!(statement.kind, StatementKind::Clause { .. }));
    let does_nothing = || {
        body.iter()
            .all(|statement| declares(statement) || matches!(statement.kind, StatementKind::Clause { .. }))
    };
    let is_a_start = ["main", "principale"].contains(&&*name.text);
    let may_be_a_module = match survey.subject.usage {
        Usage::Run => does_nothing() && has_clause(),
        Usage::Imported => true,
        Usage::Unknown => does_nothing() && !is_a_start,
    };
    if survey.parent(place).is_none() && may_be_a_module {
        return None;
    }
    let call = format!("{}({})", name.text, if function.parameters.is_empty() { "" } else { "…" });
    Some(
        Diagnostic::warning(format!("`{}` non viene mai chiamata", name.text))
            .at(name.span)
            .help(format!("una funzione non parte da sola: scrivi `{call}` dove deve essere eseguita")),
    )
}

pub fn without_brackets(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let used = survey
        .expr(place)
        .filter(|expr| expr.name().is_some() && survey.kind(expr) == ValueKind::Function)?;
    let parent = survey.parent(place).filter(|_| !survey.is_attempted(place))?;
    let is_used_as_data = match (survey.expr(parent), survey.statement(parent)) {
        (Some(call @ Expr { kind: ExprKind::Call(callee, arguments), .. }), _) => {
            // Printing one alone is how one finds out what it is.
            let is_in_a_sentence = arguments.iter().any(|argument| survey.kind(&argument.value).is_text());
            survey.calls_any(call, PRINTING)
                && !std::ptr::eq(&**callee, used)
                && (is_in_a_sentence || takes_nothing(survey, used))
        }
        (Some(outer @ Expr { kind: ExprKind::Comparison(..), .. }), _) => {
            outer.operands().iter().any(|side| survey.kind(side).is_scalar())
        }
        (Some(outer), _) => matches!(
            outer.kind,
            ExprKind::Arithmetic(..)
                | ExprKind::Template(_)
                | ExprKind::Logic(..)
                | ExprKind::Not(_)
                | ExprKind::Negate(_)
        ),
        (_, statement) => matches!(
            statement,
            Some(
                StatementKind::Branch { .. }
                    | StatementKind::While { .. }
                    | StatementKind::For { .. }
                    | StatementKind::Times { .. }
                    | StatementKind::Update { .. }
            )
        ),
    };
    // After `sia n = leggi_intero`, the slip is where the variable gets its value.
    let never_called =
        survey.variable(used).filter(|&id| !survey.reads[id].iter().any(|&read| survey.is_callee(read)));
    let first_value = never_called.and_then(|id| survey.writes[id].first()?.value);
    let function = first_value.filter(|value| value.name().is_some()).unwrap_or(used);
    let name = survey.quoted(function.span);
    let warning =
        Diagnostic::warning(format!("senza le parentesi `{name}` è la funzione, non il suo risultato"))
            .at(function.span);
    is_used_as_data.then(|| match takes_nothing(survey, function) {
        true => {
            warning.help(format!("per chiamarla scrivi `{name}()`")).fix(function.span, format!("{name}()"))
        }
        false => warning.help(format!("per chiamarla scrivi `{name}(…)`, con i suoi argomenti")),
    })
}

fn takes_nothing(survey: &Survey, function: &Expr) -> bool {
    match (survey.function(function), survey.builtin(function)) {
        (Some((_, own)), _) => own.parameters.iter().all(|parameter| parameter.default.is_some()),
        (_, Some(builtin)) => builtin.arrange(0, &[""; 0]).is_ok(),
        _ => false,
    }
}
