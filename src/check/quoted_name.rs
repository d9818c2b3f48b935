//! A text that holds what was meant to stand without its quotes.
//!
//! ```text
//! sia nome = leggi()                 se trovato == "vero"
//! stampa(rubrica["nome"])
//! ```

use super::survey::Survey;
use super::survey::builtins::PRINTING;
use super::survey::kinds::ValueKind;
use super::survey::wording::has_stem;
use crate::diagnostic::Diagnostic;
use crate::resolve::Kind;
use crate::syntax::ast::*;
use crate::syntax::tokens::tokens;

/// The name of a variable that nothing reads, or that is plainly the key being looked up.
pub fn variable(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let text = survey.expr(place)?;
    let Literal::Text(name) = text.literal()? else { return None };
    let id = survey.variable_in_sight(place, name)?;
    // Another file may read a constant, and a loop often has no use for its name.
    let is_idle = survey.reads[id].is_empty()
        && survey.writes[id].len() == 1
        && survey.variables()[id].kind == Kind::Variable
        && !survey.is_open_to_others(id);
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
        Some(ExprKind::Comparison(..)) => {
            is_idle && survey.writes[id][0].value.is_some_and(|value| survey.kind(value).is_text())
        }
        Some(ExprKind::Arithmetic(..)) => is_idle,
        Some(_) => false,
        None => match survey.outer_statement(place)? {
            StatementKind::Return(_) => {
                is_idle && survey.owner(place).is_some_and(|owner| !survey.is_declared_outside(id, owner))
            }
            StatementKind::For { .. } | StatementKind::Times { .. } | StatementKind::Update { .. } => is_idle,
            _ => false,
        },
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
    let variable = survey.variable(dictionary).filter(|&id| survey.is_followed(id))?;
    let is_looked_up = |&read: &usize| {
        matches!(survey.outer_kind(read), Some(ExprKind::Index(..) | ExprKind::Comparison(..)))
            && survey.parent(read).is_some_and(|outer| !survey.is_target(outer))
    };
    let keys: Vec<&Literal> = entries.iter().map(|(key, _)| key.literal()).collect::<Option<_>>()?;
    let has_it = keys.contains(&&Literal::Text(key.into()));
    (has_it || survey.reads[variable].iter().all(is_looked_up)).then_some(has_it)
}

/// `"vero"` or `"falso"`, compared with a value that is always `vero` or `falso`.
pub fn truth(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (flag, Comparison::Equal | Comparison::NotEqual, text) = survey.expr(place)?.compared()? else {
        return None;
    };
    let Literal::Text(word) = text.literal()? else { return None };
    let is_a_flag = survey.kind(flag) == ValueKind::Boolean && flag.literal().is_none();
    (is_a_flag && ["vero", "falso"].contains(&&**word)).then(|| {
        Diagnostic::warning(format!("`\"{word}\"` è un testo, e non è mai uguale a `{word}`"))
            .at(text.span)
            .help(format!("togli le virgolette: `{word}`"))
            .instead(&**word)
    })
}

/// `"n * i"`, printed right after an equals sign.
pub fn calculation(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (text, call) = (survey.expr(place)?, survey.outer_expr(place)?);
    let (Literal::Text(words), ExprKind::Call(_, arguments)) = (text.literal()?, &call.kind) else {
        return None;
    };
    let [.., label, last] = &arguments[..] else { return None };
    let [left, "+" | "-" | "*" | "/", right] =
        tokens(words, 0).take(4).map(|token| token.text).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let label = label.value.closing_words()?;
    let is_a_variable = |word: &str| survey.variable_in_sight(place, word).is_some();
    let is_the_result =
        last.value.span == text.span && label.ends_with(['=', ':', 'è']) && !has_stem(label, &["formul"]);
    (is_the_result && survey.calls_any(call, PRINTING) && is_a_variable(left) && is_a_variable(right)).then(
        || {
            Diagnostic::warning("tra virgolette il calcolo viene stampato, non fatto")
                .at(text.span)
                .help(format!("se vuoi il risultato togli le virgolette: `{words}`"))
        },
    )
}
