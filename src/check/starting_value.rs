//! A product or an extreme that starts from a value from which it cannot get away.
//!
//! ```text
//! sia prodotto = 0                   sia minimo = 0
//! per … prodotto *= i                per … se x < minimo allora minimo = x
//! ```

use super::survey::{Survey, Write};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::text::folded;
use crate::syntax::ast::*;

/// The variable that this literal is the first value of, with its other writes.
fn started<'a>(survey: &'a Survey, place: usize) -> Option<(usize, &'a [Write<'a>])> {
    let (start, declaration) = (survey.expr(place)?, survey.parent(place)?);
    let StatementKind::Declare { names, values, .. } = survey.statement(declaration)? else { return None };
    let position =
        values.iter().position(|value| std::ptr::eq(value, start)).filter(|_| names.len() == values.len())?;
    let variable = survey.named(&names[position]).filter(|&id| !survey.is_open_to_others(id))?;
    Some((variable, survey.writes[variable].get(1..).filter(|later| !later.is_empty())?))
}

pub fn product(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let zero = survey.expr(place).filter(|start| start.number() == Some(0.0))?;
    let (variable, later) = started(survey, place)?;
    let multiplies = |write: &Write| matches!(survey.step(write.place), Some((_, Arithmetic::Multiply, _)));
    later.iter().all(multiplies).then(|| {
        Diagnostic::warning(format!("`{}` parte da 0, e moltiplicata resta sempre 0", survey.name(variable)))
            .at(zero.span)
            .also(survey.span(later[0].place), "qui viene moltiplicata")
            .help("un prodotto parte da 1")
            .instead("1")
    })
}

pub fn extreme(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (start, (variable, [write])) = (survey.expr(place)?, started(survey, place)?) else { return None };
    let (candidate, branch) = (write.value?, survey.parent(write.place)?);
    let StatementKind::Branch { arms, .. } = survey.statement(branch)? else { return None };
    let (condition, _) =
        arms.iter().find(|(_, body)| body.iter().any(|inner| inner.span == survey.span(write.place)))?;
    let (less, greater) = condition.ordered()?;
    let is_pair = |one: &Expr, other: &Expr| {
        survey.text(one.span) == survey.text(candidate.span) && survey.variable(other) == Some(variable)
    };
    let keeps_least = is_pair(less, greater);
    let outer = survey.innermost_loop(branch).filter(|_| keeps_least || is_pair(greater, less))?;
    // One that the loop uses for more than this is a bound, as in a guessing game.
    if survey.reads[variable].iter().filter(|&&read| survey.is_inside(read, outer)).count() > 1 {
        return None;
    }

    let name = survey.name(variable);
    let is_called = |starts: &[&str]| starts.iter().any(|start| folded(name).starts_with(start));
    let (is_least, is_greatest) =
        (is_called(&["minim", "minor"]) || name == "min", is_called(&["massim", "max", "maggior"]));
    let data = survey.source_of(write.place, candidate);
    if data.is_some() && ((is_greatest && keeps_least) || (is_least && !keeps_least)) {
        let (kept, sign) = if keeps_least { ("piccolo", ">") } else { ("grande", "<") };
        let meant = format!("{} {sign} {name}", survey.text(candidate.span));
        let warning =
            Diagnostic::warning(format!("così in `{name}` resta il valore più {kept}")).at(condition.span);
        return Some(
            warning
                .help(format!("gira il confronto: `{meant}`"))
                .fix(less.span.min(greater.span).to(less.span.max(greater.span)), meant),
        );
    }
    let numbers: Option<Vec<f64>> =
        data.and_then(|data| survey.elements(data)?.iter().map(Expr::number).collect());
    let never_passes = match numbers {
        Some(numbers) => numbers.iter().all(|&number| if keeps_least { number > 0.0 } else { number < 0.0 }),
        // A running total does start from 0.
        None => {
            is_least
                && keeps_least
                && survey.variable(candidate).is_none_or(|id| {
                    survey.writes[id]
                        .iter()
                        .all(|write| write.value.is_some_and(|value| !survey.mentions(value, id)))
                })
        }
    };
    let first = data.map_or("il primo valore".into(), |data| format!("`{}[0]`", survey.quoted(data.span)));
    (start.number() == Some(0.0) && never_passes).then(|| {
        let (sign, side) = if keeps_least { ("positivi", "minore") } else { ("negativi", "maggiore") };
        Diagnostic::warning(format!("`{name}` parte da 0, e se i valori sono {sign} resta 0"))
            .at(start.span)
            .also(condition.span, format!("nessuno di quelli è {side} di 0"))
            .help(format!("come partenza usa {first}"))
    })
}
