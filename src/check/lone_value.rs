//! A value where `e` or `o` wants a whole comparison.
//!
//! ```text
//! se risposta == "s" o "si"
//! ```

use super::survey::Survey;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let whole = survey.expr(place).filter(|_| !survey.is_attempted(place))?;
    let ExprKind::Logic(logic, operands) = &whole.kind else { return None };
    let is_value = |operand: &&Expr| {
        matches!(operand.literal(), Some(Literal::Text(_) | Literal::Int(_) | Literal::Real(_)))
    };
    let lone = operands[1..].iter().find(is_value)?;
    let ExprKind::Comparison(subject, rest) = &operands[0].kind else { return None };
    let [(comparison, first)] = &rest[..] else { return None };
    let word = if *logic == Logic::And { "e" } else { "o" };
    let warning =
        Diagnostic::warning(format!("dopo `{word}` serve un confronto intero, non un valore da solo"))
            .at(lone.span);
    let values: Vec<&str> =
        [first].into_iter().chain(&operands[1..]).map(|value| survey.text(value.span)).collect();
    let is_a_plain_row =
        operands[1..].iter().all(|operand| is_value(&operand)) && !survey.text(whole.span).contains('(');
    let search = match (comparison, logic) {
        (Comparison::Equal, Logic::Or) if is_a_plain_row => Some("in"),
        (Comparison::NotEqual, _) if is_a_plain_row => Some("non in"),
        _ => None,
    };
    let subject = survey.text(subject.span);
    Some(match search.map(|search| format!("{subject} {search} [{}]", values.join(", "))) {
        Some(meant) => warning.help(format!("scrivi `{meant}`")).fix(whole.span, meant),
        None => warning.help(format!("ripeti `{subject}` e il confronto anche dopo `{word}`")),
    })
}
