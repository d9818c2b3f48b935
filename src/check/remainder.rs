//! A quotient compared with 0, where the remainder is meant.
//!
//! ```text
//! se n / 2 == 0
//! ```

use super::survey::Survey;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::*;

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (left, Comparison::Equal | Comparison::NotEqual, right) = survey.expr(place)?.compared()? else {
        return None;
    };
    let ExprKind::Arithmetic(dividend, steps) = &left.kind else { return None };
    let [(Arithmetic::Divide, divisor)] = &steps[..] else { return None };
    if right.literal() != Some(&Literal::Int(0)) || dividend.literal().is_some() {
        return None;
    }
    let between = Span { start: dividend.span.end, end: divisor.span.start };
    let (before, after) = survey.text(between).split_once('/')?;
    let (whole, by) = (survey.quoted(dividend.span), survey.quoted(divisor.span));
    Some(
        Diagnostic::warning(format!("questa divisione dà 0 solo se `{whole}` è 0"))
            .at(left.span)
            .help(format!("per sapere se è divisibile per `{by}` serve il resto: `mod` al posto di `/`"))
            .fix(between, format!("{} mod {}", before.trim_end(), after.trim_start())),
    )
}
