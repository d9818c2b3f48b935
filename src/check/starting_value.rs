//! A product or an extreme that starts from a value from which it cannot get away.
//!
//! ```text
//! sia prodotto = 0                   sia minimo = 0
//! per … prodotto *= i                per … se x < minimo allora minimo = x
//! ```

use super::survey::kinds::ValueKind;
use super::survey::wording::{GREATEST, LEAST};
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

/// A variable that starts from 0, and is then only ever multiplied.
pub fn product(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let zero = survey.expr(place).filter(|start| start.number() == Some(0.0))?;
    let (variable, later) = started(survey, place)?;
    let multiplies =
        |write: &Write| survey.step(write.place).is_some_and(|step| step.operator == Arithmetic::Multiply);
    later.iter().all(multiplies).then(|| {
        Diagnostic::warning(format!("`{}` parte da 0, e 0 per qualunque numero fa 0", survey.name(variable)))
            .at(zero.span)
            .also(survey.span(later[0].place), "qui viene moltiplicata")
            .help(format!("un prodotto parte da 1: `sia {} = 1`", survey.name(variable)))
            .instead("1")
    })
}

/// A variable that starts from 0, and then only has texts added to it.
pub fn text(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let zero = survey.expr(place).filter(|start| start.number() == Some(0.0))?;
    let (variable, later) = started(survey, place)?;
    let adds_a_text = |write: &Write| {
        survey.step(write.place).is_some_and(|step| {
            step.operator == Arithmetic::Add
                && survey.kind(step.amount) == ValueKind::Text
                && !survey.text(step.amount.span).contains(char::is_numeric)
        })
    };
    let name = survey.name(variable);
    later.iter().all(adds_a_text).then(|| {
        Diagnostic::warning(format!("`{name}` parte da un numero, ma poi le si attaccano dei testi"))
            .at(zero.span)
            .help(format!("un testo parte vuoto: `sia {name} = \"\"`"))
            .instead("\"\"")
    })
}

/// A search for the least or the greatest value, with its comparison turned round or with a wrong start.
pub fn extreme(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let start = survey.expr(place)?;
    let (variable, [write]) = started(survey, place)? else { return None };
    let search = Search::of(survey, variable, write)?;
    search.turned_round(survey).or_else(|| search.stuck_at_zero(survey, start))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extreme {
    Least,
    Greatest,
}

impl Extreme {
    /// The one that a variable's name promises.
    fn promised_by(name: &str) -> Option<Extreme> {
        let starts_with_any = |stems: &[&str]| stems.iter().any(|stem| folded(name).starts_with(stem));
        if name == "min" || starts_with_any(LEAST) {
            Some(Extreme::Least)
        } else {
            starts_with_any(GREATEST).then_some(Extreme::Greatest)
        }
    }
}

/// A loop's `se x < minimo allora minimo = x`, in which `x` is the candidate.
struct Search<'a> {
    name: &'a str,
    condition: &'a Expr,
    candidate: &'a Expr,
    /// The list that the candidates come from, if that is known.
    list: Option<&'a Expr>,
    keeps: Extreme,
}

impl<'a> Search<'a> {
    fn of(survey: &Survey<'a>, variable: usize, write: &Write<'a>) -> Option<Search<'a>> {
        let (candidate, branch) = (write.value?, survey.parent(write.place)?);
        let StatementKind::Branch { arms, .. } = survey.statement(branch)? else { return None };
        let (condition, _) =
            arms.iter().find(|(_, body)| body.iter().any(|inner| inner.span == survey.span(write.place)))?;
        let (less, greater) = condition.ordered()?;
        let is_pair = |one: &Expr, other: &Expr| {
            survey.are_alike(one, candidate) && survey.variable(other) == Some(variable)
        };
        let keeps = if is_pair(less, greater) {
            Extreme::Least
        } else if is_pair(greater, less) {
            Extreme::Greatest
        } else {
            return None;
        };
        let outer = survey.innermost_loop(branch)?;
        // A variable that the loop uses for more than this is a bound, as in a guessing game.
        if survey.reads[variable].iter().filter(|&&read| survey.is_inside(read, outer)).count() > 1 {
            return None;
        }
        let list = survey.source_of(write.place, candidate);
        Some(Search { name: survey.name(variable), condition, candidate, list, keeps })
    }

    /// It keeps the opposite of what its name promises.
    fn turned_round(&self, survey: &Survey) -> Option<Diagnostic> {
        let name = self.name;
        if self.list.is_none() || Extreme::promised_by(name)? == self.keeps {
            return None;
        }
        let (kept, sign) = match self.keeps {
            Extreme::Least => ("piccolo", ">"),
            Extreme::Greatest => ("grande", "<"),
        };
        let meant = format!("{} {sign} {name}", survey.text(self.candidate.span));
        let (less, greater) = self.condition.ordered()?;
        Some(
            Diagnostic::warning(format!("così in `{name}` resta il valore più {kept}"))
                .at(self.condition.span)
                .help(format!("gira il confronto: `{meant}`"))
                .fix(less.span.min(greater.span).to(less.span.max(greater.span)), meant),
        )
    }

    fn stuck_at_zero(&self, survey: &Survey<'a>, start: &Expr) -> Option<Diagnostic> {
        if start.number() != Some(0.0) || !self.never_passes_zero(survey) {
            return None;
        }
        let (sign, side) = match self.keeps {
            Extreme::Least => ("positivi", "minore"),
            Extreme::Greatest => ("negativi", "maggiore"),
        };
        let typed = survey.variable(self.candidate).and_then(|id| survey.input_of(id));
        let help = match (self.list, typed) {
            (Some(list), _) => format!("come partenza usa `{}[0]`", survey.quoted(list.span)),
            (None, Some(read)) => format!(
                "parti dal primo valore, con `sia {} = {}`, e fai fare al ciclo un giro in meno",
                self.name,
                survey.quoted(read.span)
            ),
            (None, None) => "come partenza usa il primo valore".into(),
        };
        Some(
            Diagnostic::warning(format!("`{}` parte da 0, e se i valori sono {sign} resta 0", self.name))
                .at(start.span)
                .also(self.condition.span, format!("nessuno di quelli è {side} di 0"))
                .help(help),
        )
    }

    /// Numbers that are not written in the program are taken to be positive.
    fn never_passes_zero(&self, survey: &Survey<'a>) -> bool {
        let elements = self.list.and_then(|list| survey.elements(list));
        let numbers: Option<Vec<f64>> =
            elements.and_then(|elements| elements.iter().map(Expr::number).collect());
        // A running total does start from 0.
        let is_computed_afresh = |id: usize| {
            survey.writes[id].iter().all(|write| write.value.is_some_and(|value| !survey.mentions(value, id)))
        };
        match (numbers, self.keeps) {
            (Some(numbers), Extreme::Least) => numbers.iter().all(|&number| number > 0.0),
            (Some(numbers), Extreme::Greatest) => numbers.iter().all(|&number| number < 0.0),
            (None, Extreme::Least) => {
                Extreme::promised_by(self.name) == Some(Extreme::Least)
                    && survey.variable(self.candidate).is_none_or(is_computed_afresh)
            }
            (None, Extreme::Greatest) => false,
        }
    }
}
