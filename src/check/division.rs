//! `/` where `div` is meant, and `div` where `/` is.
//!
//! ```text
//! cifra = n mod 10                   sia media = totale div quanti
//! n = n / 10
//! ```

use super::survey::Survey;
use super::survey::flow::Step;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

/// A variable that a loop divides with `/`, and also takes apart with `mod` or `div`.
pub fn real(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let Step { variable, operator: Arithmetic::Divide, amount: divisor } = survey.step(place)? else {
        return None;
    };
    let outer = survey.innermost_loop(place).filter(|_| survey.is_followed(variable))?;
    let needs_an_integer = |&&read: &&usize| {
        let Some(ExprKind::Arithmetic(first, rest)) = survey.outer_kind(read) else {
            return false;
        };
        survey.is_inside(read, outer)
            && first.span == survey.span(read)
            && matches!(rest[0].0, Arithmetic::Remainder | Arithmetic::Quotient)
    };
    let is_made_whole = survey
        .writes_inside(variable, outer)
        .any(|write| write.value.is_some_and(|value| matches!(value.kind, ExprKind::Call(..))));
    if is_made_whole {
        return None;
    }
    let read = *survey.reads[variable].iter().find(needs_an_integer)?;
    let name = survey.name(variable);
    let meant = format!("{name} = {name} div {}", survey.text(divisor.span));
    let warning = Diagnostic::warning(format!("`/` dà sempre un reale, e dopo `{name}` non è più un intero"))
        .at(survey.span(place))
        .also(survey.span(read), "qui serve un intero")
        .help(format!("per la divisione intera scrivi `{meant}`"));
    let is_plain = !matches!(divisor.kind, ExprKind::Arithmetic(..));
    Some(if is_plain { warning.fix(survey.span(place).to(divisor.span), meant) } else { warning })
}

/// A mean that is computed with `div`. A position in the middle is a `medio` too, so only a `media` counts.
pub fn whole(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let expr = survey.expr(place)?;
    let ExprKind::Arithmetic(_, rest) = &expr.kind else { return None };
    let [(Arithmetic::Quotient, _)] = rest[..] else { return None };
    let StatementKind::Declare { names, .. } = survey.outer_statement(place)? else { return None };
    let is_an_index =
        |&read: &usize| matches!(survey.outer_kind(read), Some(ExprKind::Index(..) | ExprKind::Slice(..)));
    let is_a_mean = |name: &Name| {
        &*name.text == "media"
            && survey.named(name).is_some_and(|id| !survey.reads[id].iter().any(is_an_index))
    };
    matches!(&names[..], [name] if is_a_mean(name)).then(|| {
        Diagnostic::warning("`div` butta via i decimali della media")
            .at(expr.span)
            .help("per tenerli dividi con `/`")
    })
}
