//! `/` where `div` is meant, and `div` where `/` is.
//!
//! ```text
//! cifra = n mod 10                   sia media = totale div quanti
//! n = n / 10
//! ```

use super::survey::Survey;
use super::survey::flow::{Step, declaration};
use super::survey::wording::are_numbered;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

/// Seconds, minutes, hours and days are taken apart by these.
const TIME_UNITS: [f64; 4] = [3600.0, 60.0, 24.0, 7.0];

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
    let starts_whole = survey.writes[variable].first().and_then(|write| write.value).is_some_and(|first| {
        survey.called_builtin(first) == Some("leggi_intero")
            || matches!(first.literal(), Some(Literal::Int(10..)))
    });
    // A real that is divided by 10 takes hundreds of rounds to reach 0.
    let runs_out = |&&read: &&usize| {
        let is_the_condition =
            survey.parent(read).and_then(|condition| survey.parent(condition)) == Some(outer);
        let is_against_zero =
            |condition: &Expr| condition.operands().last().and_then(|bound| bound.number()) == Some(0.0);
        is_the_condition
            && starts_whole
            && !survey.may_leave(outer)
            && divisor.number() == Some(10.0)
            && survey.outer_expr(read).is_some_and(is_against_zero)
    };
    let reads = || survey.reads[variable].iter();
    let read = *reads().find(needs_an_integer).or_else(|| reads().find(runs_out))?;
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
    survey.is_a_mean(place).then(|| {
        Diagnostic::warning("`div` butta via i decimali della media")
            .at(expr.span)
            .help("per tenerli dividi con `/`")
    })
}

/// `minuti / 60`, with `minuti mod 60` in the next statement.
pub fn beside_remainder(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let single = |place: usize, operator: Arithmetic| {
        let (_, value) = declaration(survey.statement(place)?)?;
        let ExprKind::Arithmetic(left, rest) = &value.kind else { return None };
        let [(own, right)] = &rest[..] else { return None };
        (*own == operator
            && left.name().is_some()
            && right.number().is_some_and(|unit| TIME_UNITS.contains(&unit)))
        .then(|| (value.span, survey.text(left.span), survey.text(right.span)))
    };
    let (division, dividend, divisor) = single(place, Arithmetic::Divide)?;
    let (remainder, same_dividend, same_divisor) =
        single(survey.next_statement(place)?, Arithmetic::Remainder)?;
    let meant = format!("{dividend} div {divisor}");
    ((dividend, divisor) == (same_dividend, same_divisor)).then(|| {
        Diagnostic::warning("`/` tiene anche i decimali, cioè quello che poi conti come resto")
            .at(division)
            .also(remainder, "il resto è qui")
            .help(format!("per la divisione intera scrivi `{meant}`"))
            .instead(meant)
    })
}

/// A mean of three variables that is divided by 2.
pub fn wrong_count(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let ExprKind::Arithmetic(sum, rest) = &survey.expr(place)?.kind else { return None };
    let ([(Arithmetic::Divide, count)], ExprKind::Arithmetic(_, added)) = (&rest[..], &sum.kind) else {
        return None;
    };
    let terms = sum.operands();
    let are_alike = are_numbered(sum.operands());
    let is_a_sum = added.iter().all(|(operator, _)| *operator == Arithmetic::Add);
    let is_off_by_one = (count.number()? - terms.len() as f64).abs() == 1.0;
    // A mean speed is a distance over a time.
    let is_a_mean = (survey.is_a_mean(place) || survey.is_labelled_a_mean(place))
        && !survey.is_described_as(place, &["veloc"]);
    (are_alike && is_a_sum && is_off_by_one && is_a_mean).then(|| {
        Diagnostic::warning(format!(
            "i valori sommati sono {}, ma la media divide per {}",
            terms.len(),
            survey.text(count.span)
        ))
        .at(count.span)
        .help(format!("dividi per {}", terms.len()))
        .instead(terms.len().to_string())
    })
}
