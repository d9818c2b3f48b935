//! A text that holds what was meant to stand without its quotes.
//!
//! ```text
//! sia nome = leggi()                 se trovato == "vero"
//! stampa(rubrica["nome"])
//! ```

use super::survey::Survey;
use super::survey::builtins::PRINTING;
use super::survey::kinds::ValueKind;
use crate::diagnostic::Diagnostic;
use crate::resolve::Kind;
use crate::syntax::ast::*;

/// The name of a variable that nothing reads, or that is plainly the key being looked up.
pub fn variable(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let text = survey.expr(place)?;
    let Literal::Text(name) = text.literal()? else { return None };
    let id = survey.variables_in_sight(place).find(|&id| survey.name(id) == &**name)?;
    // Another file may read a constant.
    let is_idle = survey.reads[id].is_empty()
        && !survey.is_open_to_others(id)
        && survey.variables()[id].kind != Kind::Constant;
    let is_meant = match survey.outer_kind(place) {
        Some(ExprKind::Index(container, _)) => {
            let has_key = has_key(survey, container, name);
            has_key == Some(false) || (is_idle && has_key.is_none() && survey.input_of(id).is_some())
        }
        Some(ExprKind::Call(..)) => {
            let call = survey.outer_expr(place)?;
            let computes = survey.called_builtin(call).is_some() && !survey.calls_any(call, PRINTING);
            is_idle && computes && !survey.is_input(call) && !survey.stops(call)
        }
        Some(ExprKind::Comparison(..)) => is_idle,
        Some(_) => false,
        None => is_idle && matches!(survey.outer_statement(place), Some(StatementKind::Return(_))),
    };
    // One of a single letter is as likely a letter to look for.
    (is_meant && name.chars().nth(1).is_some()).then(|| {
        Diagnostic::warning(format!("tra virgolette c'è la parola «{name}», non il valore della variabile"))
            .at(text.span)
            .also(survey.variables()[id].span, "la variabile è questa")
            .help(format!("togli le virgolette: `{name}`"))
            .instead(&**name)
    })
}

/// `None` unless the dictionary is written in the program, and is only ever looked up.
fn has_key(survey: &Survey, dictionary: &Expr, key: &str) -> Option<bool> {
    let entries = survey.entries_of(dictionary)?;
    let is_looked_up = |&read: &usize| {
        matches!(survey.outer_kind(read), Some(ExprKind::Index(..) | ExprKind::Comparison(..)))
            && survey.parent(read).is_some_and(|outer| !survey.is_target(outer))
    };
    let keys: Vec<&Literal> = entries.iter().map(|(key, _)| key.literal()).collect::<Option<_>>()?;
    let has_it = keys.contains(&&Literal::Text(key.into()));
    (has_it || survey.reads[survey.variable(dictionary)?].iter().all(is_looked_up)).then_some(has_it)
}

/// `"vero"` or `"falso"`, compared with a value that is always `vero` or `falso`.
pub fn truth(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let ExprKind::Comparison(flag, rest) = &survey.expr(place)?.kind else { return None };
    let [(Comparison::Equal | Comparison::NotEqual, text)] = &rest[..] else { return None };
    let Literal::Text(word) = text.literal()? else { return None };
    let is_a_flag = survey.kind(flag) == ValueKind::Boolean && flag.literal().is_none();
    (is_a_flag && ["vero", "falso"].contains(&&**word)).then(|| {
        Diagnostic::warning(format!("`\"{word}\"` è un testo, e non è mai uguale a `{word}`"))
            .at(text.span)
            .help(format!("togli le virgolette: `{word}`"))
            .instead(&**word)
    })
}
