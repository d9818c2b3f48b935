//! A loop's condition that says when to stop instead of when to go on, or the reverse.
//!
//! ```text
//! sia i = 1                          mentre tentativo != segreto o prove < 3
//! ripeti i += 1 fine quando i <= 10
//! ```

use super::survey::Survey;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

/// What a user types to say that they have finished, which is no guess.
const WAYS_OUT: [&str; 7] = ["basta", "fine", "stop", "esci", "no", "n", ""];

/// A `ripeti` whose counter meets its condition after the first round.
pub fn stops_at_once(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Repeat { until: Some(condition), .. } = survey.statement(place)? else { return None };
    let (left, comparison, bound) = condition.compared()?;
    let counter = survey.variable(left)?;
    let [start, change] = survey.writes[counter][..] else { return None };
    let (stride, first) = (
        survey.stride(change.place).filter(|_| survey.parent(change.place) == Some(place))?,
        start.value?.number()?,
    );
    let is_heading_away = match comparison {
        Comparison::Less | Comparison::LessOrEqual => stride > 0.0,
        Comparison::Greater | Comparison::GreaterOrEqual => stride < 0.0,
        _ => false,
    };
    let is_met = bound.number().map_or(first <= 1.0 && stride > 0.0, |bound| (bound - first) / stride > 1.0);
    let meant =
        format!("{} {} {}", survey.name(counter), comparison.opposite().symbol(), survey.text(bound.span));
    let is_bound_fixed = bound.number().is_some()
        || survey.variable(bound).is_some_and(|id| !survey.is_written_inside(id, place));
    (is_heading_away && is_met && is_bound_fixed).then(|| {
        Diagnostic::warning("questo ciclo finisce già al primo giro")
            .at(condition.span)
            .help(format!(
                "dopo `quando` va la condizione per fermarsi, non quella per continuare: `{meant}`"
            ))
            .instead(meant)
    })
}

/// `mentre n == 0`, which adds `n` to a total.
pub fn only_on_zero(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::While { condition, body } = survey.statement(place)? else { return None };
    let (left, Comparison::Equal, zero) = condition.compared()? else { return None };
    let variable = survey.variable(left).filter(|_| zero.number() == Some(0.0))?;
    survey.last_write_before(variable, place)?.value.filter(|value| survey.is_input(value))?;
    let first = survey
        .inside(place)?
        .find(|&inner| body.first().is_some_and(|first| survey.span(inner) == first.span))?;
    let meant = format!("{} != 0", survey.name(variable));
    (survey.variable(survey.step(first)?.amount) == Some(variable)).then(|| {
        Diagnostic::warning(format!("questo ciclo gira solo con `{}` uguale a 0", survey.name(variable)))
            .at(condition.span)
            .help(format!("`mentre` vuole la condizione per continuare, non quella per fermarsi: `{meant}`"))
            .instead(meant)
    })
}

/// Guessing goes on while the guess is wrong *or* there are tries left.
pub fn either_goes_on(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::While { condition, .. } = survey.statement(place)? else { return None };
    let ExprKind::Logic(Logic::Or, parts) = &condition.kind else { return None };
    let [first, second] = &parts[..] else { return None };
    let changes = |side: &Expr, is_the_change: &dyn Fn(usize, Option<&Expr>) -> bool| {
        survey.variable(side).is_some_and(|id| {
            survey.writes_inside(id, place).any(|write| is_the_change(write.place, write.value))
        })
    };
    // One who waits for such a value may want so many rounds at least.
    let is_a_way_out = |side: &Expr| {
        side.number().is_some() || side.closing_words().is_some_and(|word| WAYS_OUT.contains(&word))
    };
    let is_a_wrong_guess = |part: &Expr| {
        matches!(part.compared(), Some((_, Comparison::NotEqual, _)))
            && !part.operands().into_iter().any(is_a_way_out)
            && part
                .operands()
                .iter()
                .any(|side| changes(side, &|_, value| value.is_some_and(|value| survey.is_input(value))))
    };
    let has_tries_left = |part: &Expr| {
        part.ordered().is_some_and(|(less, greater)| {
            changes(less, &|write, _| survey.stride(write) == Some(1.0))
                || changes(greater, &|write, _| survey.stride(write) == Some(-1.0))
        })
    };
    let is_the_game = (is_a_wrong_guess(first) && has_tries_left(second))
        || (has_tries_left(first) && is_a_wrong_guess(second));
    is_the_game.then(|| {
        let warning = Diagnostic::warning(
            "con `o` si va avanti anche dopo la risposta giusta, e anche a tentativi finiti",
        )
        .at(condition.span)
        .help("per continuare servono tutte e due le cose: scrivi `e`");
        survey.with_operator(warning, [first, second], "e")
    })
}

/// `mentre n >= 0`, where `n` is only ever divided.
pub fn never_negative(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::While { condition, .. } = survey.statement(place)? else { return None };
    let (left, Comparison::GreaterOrEqual, zero) = condition.compared()? else { return None };
    let variable = survey.variable(left).filter(|&id| survey.changes_only_in_sight(id, place))?;
    let [write] = survey.writes_inside(variable, place).collect::<Vec<_>>()[..] else { return None };
    let step = survey.step(write.place).filter(|step| step.operator == Arithmetic::Quotient)?;
    let meant = format!("{} > 0", survey.name(variable));
    (zero.number() == Some(0.0) && step.amount.number()? > 0.0 && !survey.may_leave(place)).then(|| {
        Diagnostic::warning(format!(
            "`{}` arriva a 0 e ci resta, e così questo ciclo non finisce più",
            survey.name(variable)
        ))
        .at(condition.span)
        .help(format!("scrivi `{meant}`"))
        .instead(meant)
    })
}
