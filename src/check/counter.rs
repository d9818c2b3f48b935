//! A `mentre` whose counter goes away from its bound, jumps over it, or is already past it.
//!
//! ```text
//! mentre i > 0
//!     i += 1
//! fine
//! ```

use super::survey::Survey;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::*;

/// A loop that compares a variable with something that it does not change.
struct Counted<'a> {
    condition: &'a Expr,
    variable: usize,
    /// With the variable on its left.
    comparison: Comparison,
    bound: &'a Expr,
}

fn counted<'a>(survey: &Survey<'a>, place: usize) -> Option<Counted<'a>> {
    let StatementKind::While { condition, .. } = survey.statement(place)? else { return None };
    let (left, comparison, bound) = condition.compared()?;
    let variable = survey.variable(left).filter(|&id| survey.changes_only_in_sight(id, place))?;
    let is_fixed =
        |id: usize| survey.changes_only_in_sight(id, place) && !survey.is_written_inside(id, place);
    let is_bound_fixed = bound.number().is_some() || survey.variable(bound).is_some_and(is_fixed);
    is_bound_fixed.then_some(Counted { condition, variable, comparison, bound })
}

/// The only change to the variable in the loop, if it adds a fixed amount.
fn stride(survey: &Survey, place: usize, variable: usize) -> Option<(Span, f64)> {
    let [write] = survey.writes_inside(variable, place).collect::<Vec<_>>()[..] else { return None };
    Some((survey.span(write.place), survey.stride(write.place)?))
}

/// The number that the variable was given earlier in the loop's own block.
fn start(survey: &Survey, place: usize, variable: usize) -> Option<f64> {
    let write = survey.last_write_before(variable, place)?;
    let is_in_the_same_block = survey.parent(write.place) == survey.parent(place)
        && (survey.is_declaration(write.place) || survey.next_statement(write.place) == Some(place));
    write.value.filter(|_| is_in_the_same_block)?.number()
}

/// A counter that goes away from its bound, or jumps over it.
pub fn wrong_way(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let Counted { condition, variable, comparison, bound } =
        counted(survey, place).filter(|_| !survey.may_leave(place))?;
    let (update, amount) = stride(survey, place, variable)?;
    let name = survey.name(variable);
    let (problem, help) = match comparison {
        Comparison::Greater | Comparison::GreaterOrEqual if amount > 0.0 => {
            (format!("`{name}` cresce"), format!("per scendere scrivi `{name} -= {amount}`"))
        }
        Comparison::Less | Comparison::LessOrEqual if amount < 0.0 => {
            (format!("`{name}` cala"), format!("per salire scrivi `{name} += {}`", -amount))
        }
        Comparison::NotEqual if misses(start(survey, place, variable)?, amount, bound.number()?) => {
            let (sign, bound) = (if amount > 0.0 { "<" } else { ">" }, survey.text(bound.span));
            (format!("`{name}` non vale mai esattamente {bound}"), format!("scrivi `{name} {sign} {bound}`"))
        }
        _ => return None,
    };
    let warning =
        Diagnostic::warning(format!("{problem}, e così questo ciclo non finisce più")).at(condition.span);
    never_entered(survey, place).is_none().then(|| warning.also(update, "cambia solo qui").help(help))
}

/// Whether the counter passes its bound without meeting it. It is added up as the program would add it,
/// since ten times 0.1 is not 1.
fn misses(mut value: f64, amount: f64, bound: f64) -> bool {
    const MAX_ROUNDS: usize = 10_000;
    for _ in 0..MAX_ROUNDS {
        if value == bound || (value > bound) == (amount > 0.0) {
            return value != bound;
        }
        value += amount;
    }
    false
}

/// A counter that is past its bound before the first round.
pub fn never_entered(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let Counted { condition, variable, comparison, bound } = counted(survey, place)?;
    let (name, first) = (survey.name(variable), start(survey, place, variable)?);
    let stride = stride(survey, place, variable);
    let goes_up = stride.is_some_and(|(_, amount)| amount > 0.0);
    let is_false = match (comparison, bound.number()) {
        (Comparison::Equal, Some(bound)) => first != bound,
        (Comparison::NotEqual, Some(bound)) => first == bound,
        (Comparison::Less, Some(bound)) => first >= bound,
        (Comparison::LessOrEqual, Some(bound)) => first > bound,
        (Comparison::Greater, Some(bound)) => first <= bound,
        (Comparison::GreaterOrEqual, Some(bound)) => first < bound,
        // Were it ever true, the loop would not end.
        (Comparison::Greater | Comparison::GreaterOrEqual, None) => {
            goes_up && first <= 1.0 && !survey.may_leave(place)
        }
        _ => false,
    };
    let help = match stride {
        Some(_) => format!(
            "`mentre` vuole la condizione per continuare, non quella per fermarsi: forse `{name} {} {}`",
            if goes_up { "<=" } else { ">=" },
            survey.quoted(bound.span)
        ),
        None if survey.input_of(variable).is_some() => format!(
            "per leggere prima di controllare comincia il ciclo con `ripeti`, e chiudilo con `fine quando {name} {} {}`",
            comparison.opposite().symbol(),
            survey.quoted(bound.span)
        ),
        None => {
            format!("dai a `{name}` il suo primo valore prima del ciclo, oppure usa `ripeti … fine quando …`")
        }
    };
    // A variable that the loop never changes is no counter: its author may be trying a value out.
    (is_false && survey.is_written_inside(variable, place)).then(|| {
        Diagnostic::warning("questo ciclo non fa nemmeno un giro")
            .at(condition.span)
            .label(format!("`{name}` parte da {first}"))
            .help(help)
    })
}

/// An inner loop that has run out after the first round of the outer one.
pub fn not_restarted(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let Counted { condition, variable, bound, .. } =
        counted(survey, place).filter(|_| !survey.may_leave(place))?;
    let outer = survey.parent(place).filter(|&outer| survey.loop_body(outer).is_some())?;
    stride(survey, place, variable)?;
    let is_bound_fixed = survey
        .variable(bound)
        .is_none_or(|id| survey.is_declared_outside(id, outer) && !survey.is_written_inside(id, outer));
    let first = survey.last_write_before(variable, outer)?.value?;
    let name = survey.name(variable);
    (is_bound_fixed && survey.writes_inside(variable, outer).count() == 1).then(|| {
        Diagnostic::warning("questo ciclo gira solo la prima volta")
            .at(condition.span)
            .label(format!("dopo, `{name}` è già arrivata in fondo"))
            .help(format!(
                "falla ripartire subito prima di questo ciclo: `{name} = {}`",
                survey.quoted(first.span)
            ))
    })
}
