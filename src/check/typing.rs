//! A slip of the keys that still makes a program.
//!
//! ```text
//! sia premio = 1.000                 vite =- 1
//! ```

use super::survey::Survey;
use super::survey::builtins::PRINTING;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::*;

/// What is counted in thousands. A price is not, since petrol's has three decimals.
const LARGE_AMOUNTS: &[&str] =
    &["stipendio", "affitto", "capitale", "saldo", "premio", "budget", "abitanti", "prestito"];

/// A point that is meant to set off the thousands.
pub fn thousands(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let number = survey.expr(place).filter(|expr| matches!(expr.literal(), Some(Literal::Real(_))))?;
    let (whole, decimals) = survey.text(number.span).split_once('.')?;
    // In a table, reals are padded to the same length.
    let is_in_a_table = matches!(survey.outer_kind(place), Some(ExprKind::List(_)));
    let is_a_large_amount = || {
        decimals.len() == 3
            && decimals.ends_with("00")
            && declared_name(survey, place).is_some_and(|name| LARGE_AMOUNTS.contains(&name))
    };
    let looks_grouped = (1..=3).contains(&whole.len())
        && whole.starts_with(|c| ('1'..='9').contains(&c))
        && (decimals == "000" || is_a_large_amount());
    (looks_grouped && !is_in_a_table).then(|| {
        Diagnostic::warning(format!(
            "il punto separa i decimali: questo numero vale {}",
            number.number().unwrap_or_default()
        ))
        .at(number.span)
        .help(format!("le migliaia si scrivono `{whole}{decimals}`, oppure `{whole}_{decimals}`"))
        .instead(format!("{whole}_{decimals}"))
    })
}

/// The one variable that is declared with just this expression for its value.
fn declared_name<'a>(survey: &Survey<'a>, place: usize) -> Option<&'a str> {
    let StatementKind::Declare { names, .. } = survey.outer_statement(place)? else { return None };
    let [name] = &names[..] else { return None };
    Some(&name.text)
}

/// `=-` where `-=` is meant.
pub fn reversed_sign(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Assign { targets, values } = survey.statement(place)? else { return None };
    let ([target], statement) = (&targets[..], survey.span(place)) else { return None };
    let signs = Span { start: target.span.end, end: target.span.end + " =-".len() as u32 };
    let changes_sign = survey.variable(target).is_some_and(|id| survey.mentions(&values[0], id));
    (survey.text(target.span.after().to(statement)).starts_with(" =- ") && !changes_sign).then(|| {
        Diagnostic::warning("`=-` assegna un numero negativo, invece di togliere")
            .at(signs)
            .help("per togliere scrivi `-=`")
            .instead(" -=")
    })
}

/// A variable assigned to itself, or compared with itself in a `se`.
pub fn same_sides(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (left, right) = match survey.statement(place)? {
        StatementKind::Assign { targets, values } if targets.len() == 1 => (&targets[0], &values[0]),
        StatementKind::Branch { arms, .. } => match &arms[0].0.kind {
            ExprKind::Comparison(left, rest) => (&**left, &rest[0].1),
            _ => return None,
        },
        _ => return None,
    };
    (survey.are_alike(left, right) && left.literal().is_none() && !left.has_a_call()).then(|| {
        Diagnostic::warning(format!("`{}` è da tutte e due le parti", survey.quoted(left.span)))
            .at(right.span)
            .help("da una delle due va un'altra variabile, o un calcolo")
    })
}

/// `stampa(voto => 6)`, which makes a function that ignores its parameter.
pub fn arrow(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let whole = survey.expr(place)?;
    let ExprKind::Function(function) = &whole.kind else { return None };
    let [Parameter { name, .. }] = &function.parameters[..] else { return None };
    let rest = survey.text(name.span.after().to(whole.span));
    let start = name.span.end + (rest.len() - rest.trim_start().len()) as u32;
    let is_an_arrow = whole.span.start == name.span.start && rest.trim_start().starts_with("=>");
    let is_printed = survey.outer_expr(place).is_some_and(|call| survey.calls_any(call, PRINTING));
    let compared = survey.variable_in_sight(place, &name.text)?;
    (is_an_arrow && is_printed && survey.reads[survey.named(name)?].is_empty()).then(|| {
        Diagnostic::warning("`=>` crea una funzione, non fa un confronto")
            .at(Span { start, end: start + 2 })
            .also(survey.variables()[compared].span, "così questa non viene guardata")
            .help("«maggiore o uguale» si scrive `>=`")
            .instead(">=")
    })
}
