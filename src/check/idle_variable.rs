//! A counter or a flag that does not get the value that it was made for.
//!
//! ```text
//! sia quanti = 0                     se voto >= 6
//! stampa(totale / quanti)                sufficienti = 1
//! ```

use super::survey::Survey;
use super::survey::flow::{assignment, declaration};
use super::survey::wording::{names_a_count, names_a_total};
use crate::diagnostic::Diagnostic;
use crate::resolve::Kind;
use crate::syntax::ast::*;

/// A counter is declared within so many statements of its loop.
const STATEMENTS_SEARCHED: usize = 10;

/// A 0 that the loop after it leaves alone, and that is then divided by or shown as a count.
pub fn never_counted(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (name, start) = declaration(survey.statement(place)?)?;
    let variable = survey.named(name).filter(|&id| survey.variables()[id].kind == Kind::Variable)?;
    if start.number() != Some(0.0) || survey.writes[variable].len() > 1 || survey.is_open_to_others(variable)
    {
        return None;
    }
    let first_use = *survey.reads[variable].first()?;
    let mut later = std::iter::successors(survey.next_statement(place), |&next| survey.next_statement(next))
        .take(STATEMENTS_SEARCHED);
    let rounds = later.find(|&next| next > first_use || survey.loop_body(next).is_some())?;
    let is_after_a_loop = rounds < first_use && !survey.is_inside(first_use, rounds);
    let name = &name.text;
    let is_a_total = names_a_total(name);
    let is_meant_to_change = is_a_total || names_a_count(name) || survey.is_a_divisor(first_use);
    (is_after_a_loop && is_meant_to_change && !survey.is_attempted(first_use)).then(|| {
        Diagnostic::warning(format!("`{name}` parte da 0 e non cambia mai"))
            .at(survey.span(first_use))
            .label("qui vale ancora 0")
            .also(survey.span(rounds).before(), "questo ciclo non cambia la variabile")
            .help(format!("dentro il ciclo manca `{name} += {}`", if is_a_total { "…" } else { "1" }))
    })
}

/// `= 1` where `+= 1` is meant. A flag is told from a count by its name, and by being compared.
pub fn set_to_one(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (target, one) = assignment(survey.statement(place)?)?;
    let variable =
        survey.variable(target).filter(|&id| one.number() == Some(1.0) && survey.is_followed(id))?;
    let [start, _] = survey.writes[variable][..] else { return None };
    let (rounds, name) = (survey.innermost_loop(place)?, survey.name(variable));
    let is_only_shown = |&read: &usize| {
        !survey.is_inside(read, rounds)
            && matches!(survey.outer_kind(read), Some(ExprKind::Call(..) | ExprKind::Template(_)))
    };
    let is_a_count = names_a_count(name)
        || ["sufficienti", "insufficienti", "promossi", "punti", "vittorie"].contains(&name);
    let is_conditional = survey.parent(place) != Some(rounds);
    let reads = &survey.reads[variable];
    (start.value?.number() == Some(0.0)
        && is_a_count
        && is_conditional
        && !survey.may_leave(rounds)
        && !reads.is_empty()
        && reads.iter().all(is_only_shown))
    .then(|| {
        Diagnostic::warning(format!("così `{name}` non supera mai 1"))
            .at(survey.span(place))
            .help(format!("per contare scrivi `{name} += 1`"))
            .fix(target.span.to(one.span), format!("{name} += 1"))
    })
}

/// A flag that a loop sets to the value that it has had from the start.
pub fn never_flipped(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (target, value) = assignment(survey.statement(place)?)?;
    let variable = survey.variable(target).filter(|&id| !survey.is_open_to_others(id))?;
    let &Literal::Bool(truth) = value.literal()? else { return None };
    let [start, _] = survey.writes[variable][..] else { return None };
    if !survey.is_declaration(start.place) {
        return None;
    }
    let start = start
        .value
        .filter(|start| start.literal() == value.literal() && survey.innermost_loop(place).is_some())?;
    let [same, other] = if truth { ["vero", "falso"] } else { ["falso", "vero"] };
    Some(
        Diagnostic::warning(format!(
            "`{}` è `{same}` fin dall'inizio, e non diventa mai `{other}`",
            survey.name(variable)
        ))
        .at(start.span)
        .also(value.span, format!("anche qui è `{same}`"))
        .help(format!("uno dei due deve essere `{other}`: di solito quello di partenza")),
    )
}
