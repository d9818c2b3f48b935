//! A quotient compared with 0, where the remainder is meant.
//!
//! ```text
//! se n / 2 == 0
//! ```

use super::survey::Survey;
use crate::diagnostic::Diagnostic;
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
    let (whole, by) = (survey.quoted(dividend.span), survey.quoted(divisor.span));
    let warning = Diagnostic::warning(format!("questa divisione dà 0 solo se `{whole}` è 0"))
        .at(left.span)
        .help(format!("per sapere se è divisibile per `{by}` serve il resto: `mod` al posto di `/`"));
    Some(survey.with_operator(warning, [dividend, divisor], "mod"))
}
