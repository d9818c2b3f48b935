//! A well-known formula without the brackets that a fraction's line stood for.
//!
//! ```text
//! sia media = a + b / 2
//! ```
//!
//! The same calculation can be just what is meant, so something else must tell which formula it is.

use super::survey::Survey;
use super::survey::wording::{are_numbered, has_stem};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::*;

/// The stems of what a length is called.
const EXTENTS: [&str; 6] = ["lung", "largh", "alt", "lato", "dim", "ampi"];
const TO_CELSIUS: [&str; 3] = ["32 * 5 / 9", "32 / 9 * 5", "32 / 1.8"];

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let expr = survey.expr(place)?;
    let ExprKind::Arithmetic(first, rest) = &expr.kind else { return None };
    let part = sum_of_a_formula(survey, place, first, rest)
        .or_else(|| denominator_of_the_roots(survey, first, rest))
        .or_else(|| fractional_exponent(survey, first, rest))?;
    let written = survey.quoted(part);
    Some(
        Diagnostic::warning(format!("intorno a `{written}` mancano le parentesi"))
            .at(part)
            .help(format!(
                "scrivi `({written})`: prima vengono le potenze, poi `*` e `/` da sinistra, poi `+` e `-`"
            ))
            .fix(part, format!("({})", survey.text(part))),
    )
}

/// The sum that needs brackets in a mean, in a perimeter, or in `f - 32 * 5 / 9`.
fn sum_of_a_formula(
    survey: &Survey,
    place: usize,
    first: &Expr,
    rest: &[(Arithmetic, Expr)],
) -> Option<Span> {
    let ((sign, last), others) = rest.split_last()?;
    let ExprKind::Arithmetic(term, scaling) = &last.kind else { return None };
    let is_plain = |term: &Expr| !matches!(term.kind, ExprKind::Arithmetic(..));
    let is_a_sum = others.iter().all(|(sign, term)| *sign == Arithmetic::Add && is_plain(term));
    if !is_a_sum || !is_plain(first) || !is_plain(term) || survey.is_bracketed(last) {
        return None;
    }
    let terms = rest.len() as f64 + 1.0;
    let is_known = match (sign, &scaling[..]) {
        (Arithmetic::Add, [(Arithmetic::Divide | Arithmetic::Quotient, count)]) => {
            // `x + larghezza / 2` is a midpoint, and is right as it is.
            let is_an_extent = EXTENTS.iter().any(|stem| {
                has_stem(survey.text(term.span), &[stem]) && !has_stem(survey.text(first.span), &[stem])
            });
            let all = || chained(first, others).chain([&**term]);
            // Half of the second of two values may be meant, but hardly a third of the last of three.
            let are_bare_values = (terms > 2.0 || are_numbered(all())) && all().all(is_a_bare_value);
            let is_a_mean =
                are_bare_values || survey.is_described_as(place, &["medi"]) || survey.is_a_mean(place);
            count.number() == Some(terms) && !is_an_extent && is_a_mean
        }
        (Arithmetic::Add, [(Arithmetic::Multiply, two)]) => {
            two.number() == Some(2.0)
                && others.is_empty()
                && survey.is_described_as(place, &["perimetr"])
                && term.name().is_some_and(|name| ["altezza", "h"].contains(&&*name.text))
        }
        (Arithmetic::Subtract, [_, ..]) => {
            TO_CELSIUS.iter().any(|formula| survey.is_written_as(last, formula))
        }
        _ => false,
    };
    is_known.then(|| first.span.to(term.span))
}

/// Whether it is called `b`, `n2` or `voto3`, and so by nothing that would have a share taken of it.
fn is_a_bare_value(term: &Expr) -> bool {
    let stem = term.name().map(|name| name.text.trim_end_matches(char::is_numeric));
    stem.is_some_and(|stem| stem.len() == 1 || has_stem(stem, &["num", "vot"]))
}

/// The `2 * a` of `(-b + …) / 2 * a`.
fn denominator_of_the_roots(survey: &Survey, first: &Expr, rest: &[(Arithmetic, Expr)]) -> Option<Span> {
    let [(Arithmetic::Divide, two), (Arithmetic::Multiply, a)] = rest else { return None };
    let ExprKind::Negate(b) = &first.operands().first().unwrap_or(&first).kind else { return None };
    let has_the_usual_names = survey.is_written_as(b, "b") && survey.is_written_as(a, "a");
    let has_a_root = a.name().is_some() && first.parts().any(|part| survey.calls_any(part, &["radice"]));
    ((has_the_usual_names || has_a_root) && two.number() == Some(2.0)).then(|| two.span.to(a.span))
}

/// The `1/2` of `x^1/2`.
fn fractional_exponent(survey: &Survey, first: &Expr, rest: &[(Arithmetic, Expr)]) -> Option<Span> {
    let (ExprKind::Arithmetic(_, power), (Arithmetic::Divide, divisor)) = (&first.kind, rest.first()?) else {
        return None;
    };
    let [(Arithmetic::Power, one)] = &power[..] else { return None };
    (one.number() == Some(1.0)
        && divisor.number() != Some(1.0)
        && !survey.is_bracketed(first)
        && !survey.is_bracketed(one))
    .then(|| one.span.to(divisor.span))
}
