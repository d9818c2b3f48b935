//! A decimal comma in a call or a list, which makes two values of one number.
//!
//! ```text
//! stampa(raggio * raggio * 3,14)
//! sia voti = [6,5, 7,5, 8]
//! ```

use super::survey::Survey;
use super::survey::builtins::PRINTING;
use crate::diagnostic::Diagnostic;
use crate::resolve::signature::Signature;
use crate::source::Span;
use crate::syntax::ast::*;

/// What has decimals. Other lists may hold pairs on purpose, as `[0,1, 1,0]` does.
const MEASURES: &[&str] = &["voti", "prezzi", "pesi", "altezze", "temperature", "medie", "misure", "spese"];
/// After a comma with no space, anything else may well be the next number.
const USUAL_DECIMALS: &[&str] = &["5", "25", "50", "75", "99"];

pub fn in_a_list(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let list = survey.expr(place)?;
    let ExprKind::List(items) = &list.kind else { return None };
    let is_digits = |item: &Expr| survey.text(item.span).bytes().all(|byte| byte.is_ascii_digit());
    let is_assigned = survey.outer_expr(place).is_none();
    if !is_assigned || !items.iter().all(is_digits) || !survey.is_described_as(place, MEASURES) {
        return None;
    }
    let is_tight = |a: &Expr, b: &Expr| survey.text(a.span.after().to(b.span.before())) == ",";
    let (mut decimals, mut mended) = (Vec::new(), Vec::new());
    for number in items.chunk_by(is_tight) {
        let written = survey.text(number[0].span.to(number.last()?.span));
        match number {
            [_] => {}
            [_, last] if USUAL_DECIMALS.contains(&survey.text(last.span)) => decimals.push(written),
            _ => return None,
        }
        mended.push(written.replace(',', "."));
    }
    // One comma without its space is only a slip of the thumb.
    let [first, _, ..] = decimals[..] else { return None };
    let warning = two_values(first).at(list.span);
    // Several lines may hold comments, which the fix would drop.
    Some(if survey.text(list.span).contains('\n') {
        warning
    } else {
        warning.instead(format!("[{}]", mended.join(", ")))
    })
}

fn two_values(number: &str) -> Diagnostic {
    Diagnostic::warning(format!("qui `{number}` sono due valori, non un numero con la virgola"))
        .help(format!("i decimali si scrivono con il punto: `{}`", number.replace(',', ".")))
}

pub fn in_a_call(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let call = survey.expr(place)?;
    let ExprKind::Call(callee, arguments) = &call.kind else { return None };
    let comma = |pair: &[Argument]| Span { start: pair[0].value.span.end, end: pair[1].value.span.start };
    let is_tight = |pair: &&[Argument]| survey.text(comma(pair)) == ",";
    // Whoever never puts a space after a comma has not meant anything by leaving it out.
    let [pair] = arguments.windows(2).filter(is_tight).collect::<Vec<_>>()[..] else { return None };

    let words =
        |expr: &Expr| survey.text(expr.span).split(|c: char| !c.is_alphanumeric() && !"_.".contains(c));
    let (whole, decimals) = (words(&pair[0].value).next_back()?, words(&pair[1].value).next()?);
    let is_digits = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    if !is_digits(whole) || !is_digits(decimals) {
        return None;
    }
    let is_pi = (whole, decimals) == ("3", "14");
    let is_printed_as_one =
        survey.calls_any(call, PRINTING) && (is_pi || reads_as_one_number(survey, arguments, pair));
    (is_printed_as_one || has_one_too_many(survey, callee, arguments.len()))
        .then(|| two_values(&format!("{whole},{decimals}")).at(call.span).fix(comma(pair), "."))
}

/// Whether the function refuses so many arguments, and would take one fewer.
fn has_one_too_many(survey: &Survey, callee: &Expr, count: usize) -> bool {
    let own = survey.function(callee).map(|(_, function)| Signature::of(function, survey.subject.file));
    let Some(signature) = own.as_ref().or(survey.builtin(callee)) else { return false };
    let takes = |count: usize| signature.arrange(count, &[""; 0]).is_ok();
    !takes(count) && takes(count - 1)
}

/// `stampa` takes any number of values, so the pair must look like a factor, as in `stampa(prezzo * 1,22)`,
/// or follow a label, as in `stampa("Prezzo:", 2,50)`.
fn reads_as_one_number(survey: &Survey, arguments: &[Argument], pair: &[Argument]) -> bool {
    let is_a_literal = |argument: &Argument| argument.value.literal().is_some();
    let is_a_product = |argument: &Argument| match &argument.value.kind {
        ExprKind::Arithmetic(_, rest) => matches!(rest[0].0, Arithmetic::Multiply | Arithmetic::Divide),
        _ => false,
    };
    let is_a_factor = pair.iter().any(is_a_product) && pair.iter().any(is_a_literal);
    let follows_a_label =
        arguments.len() == 3 && survey.kind(&arguments[0].value).is_text() && pair.iter().all(is_a_literal);
    is_a_factor || follows_a_label
}
