//! A value where `e` or `o` wants a whole comparison.
//!
//! ```text
//! se risposta == "s" o "si"
//! ```

use std::cmp::Ordering;

use super::survey::Survey;
use super::survey::kinds::ValueKind;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let whole = survey.expr(place).filter(|_| !survey.is_attempted(place))?;
    let ExprKind::Logic(logic, operands) = &whole.kind else { return None };
    let word = if *logic == Logic::And { "e" } else { "o" };
    if let Some(warning) = lone_variable(survey, whole, word, operands) {
        return Some(warning);
    }
    let is_value = |operand: &&Expr| {
        matches!(operand.literal(), Some(Literal::Text(_) | Literal::Int(_) | Literal::Real(_)))
    };
    let lone = operands[1..].iter().find(is_value)?;
    let (subject, comparison, first) = operands[0].compared()?;
    let warning =
        Diagnostic::warning(format!("dopo `{word}` serve un confronto completo, non un valore da solo"))
            .at(lone.span);
    let values: Vec<&str> =
        [first].into_iter().chain(&operands[1..]).map(|value| survey.text(value.span)).collect();
    let is_a_plain_row =
        operands[1..].iter().all(|operand| is_value(&operand)) && !survey.has_brackets(whole);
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

/// `x e y > 0`, and `x > y e z`, where the lone variable holds a number.
fn lone_variable(survey: &Survey, whole: &Expr, word: &str, operands: &[Expr]) -> Option<Diagnostic> {
    let is_lone = |operand: &Expr| operand.name().is_some() && survey.kind(operand) == ValueKind::Number;
    let (position, compared) = operands.iter().enumerate().find(|(_, operand)| !is_lone(operand))?;
    let (left, comparison, right) = compared.compared()?;
    let lone = operands.iter().find(|operand| is_lone(operand))?;
    let others_are_lone = operands.iter().filter(|operand| is_lone(operand)).count() == operands.len() - 1;
    let spelt_out = |(index, operand): (usize, &Expr)| {
        let [left, right] = match index.cmp(&position) {
            Ordering::Less => [operand, right],
            Ordering::Equal => [left, right],
            Ordering::Greater => [left, operand],
        };
        format!("{} {} {}", survey.text(left.span), comparison.symbol(), survey.text(right.span))
    };
    let meant = operands.iter().enumerate().map(spelt_out).collect::<Vec<_>>().join(&format!(" {word} "));
    // In `i < 10 e trovato` the last is more likely a flag.
    let may_be_a_flag = position == 0 && right.literal().is_some();
    (others_are_lone && !may_be_a_flag && !survey.has_brackets(whole)).then(|| {
        Diagnostic::warning(format!(
            "ai due lati di `{word}` servono confronti completi, non un numero da solo"
        ))
        .at(lone.span)
        .help(format!("scrivi `{meant}`"))
        .fix(whole.span, meant)
    })
}
