//! What a loop that never ends has forgotten to do, or does to the wrong variable.

use super::survey::Survey;
use super::survey::flow::declaration;
use super::survey::wording::names_a_total;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::*;

/// `variables` are those of the condition that could be assigned, as they come in it.
pub fn diagnose(survey: &Survey, place: usize, condition: &Expr, variables: &[usize]) -> Option<Diagnostic> {
    let moving = likeliest_to_move(survey, place, condition, variables)?;
    hidden(survey, place, variables).or_else(|| lost_answer(survey, place, moving)).or_else(|| {
        let warning = Diagnostic::warning("se questo ciclo comincia a ripetersi, non finisce più")
            .at(condition.span)
            .label("a ogni giro è sempre uguale");
        let step = step_towards_the_end(survey, place, condition, moving);
        Some(match step.as_ref().zip(outer_counter_step(survey, place)) {
            Some((step, other)) => warning
                .also(other, "qui cambi la variabile dell'altro ciclo")
                .help(format!("al suo posto scrivi `{step}`")),
            None => warning.help(advice(survey, moving, step)),
        })
    })
}

/// In `i <= n` it is the counter that moves, though `n` was read; in `tentativo != segreto` it is the last one read.
fn likeliest_to_move(survey: &Survey, place: usize, condition: &Expr, variables: &[usize]) -> Option<usize> {
    let is_a_counter = |&id: &usize| {
        let starts_low =
            matches!(survey.writes[id].first().and_then(|write| write.value?.number()), Some(0.0 | 1.0));
        let is_used_in_the_body = survey.reads[id]
            .iter()
            .any(|&read| survey.is_inside(read, place) && !survey.span(read).touches(condition.span));
        starts_low && (is_used_in_the_body || survey.name(id).len() == 1)
    };
    let ids = || variables.iter().copied();
    let last_read = || ids().filter(|&id| survey.input_of(id).is_some()).max();
    let first_if_ordered = || ids().next().filter(|_| condition.ordered().is_some());
    ids().find(is_a_counter).or_else(first_if_ordered).or_else(last_read).or(ids().next())
}

/// A `sia` in the loop that makes another variable of the same name.
fn hidden(survey: &Survey, place: usize, variables: &[usize]) -> Option<Diagnostic> {
    survey.inside(place)?.find_map(|inner| {
        let (name, _) = declaration(survey.statement(inner)?)?;
        let outer = variables.iter().find(|&&id| survey.name(id) == &*name.text)?;
        Some(
            Diagnostic::warning(format!(
                "`sia` crea un'altra `{}`, e così il ciclo non finisce più",
                name.text
            ))
            .at(name.span)
            .also(survey.variables()[*outer].span, "la condizione guarda questa, che non cambia")
            .help("per cambiare quella che esiste già togli `sia`")
            .fix(Span { end: name.span.start, ..survey.span(inner) }, ""),
        )
    })
}

/// A statement of the loop that reads something and does not keep it.
fn lost_answer(survey: &Survey, place: usize, variable: usize) -> Option<Diagnostic> {
    let is_a_bare_read = |&inner: &usize| match survey.statement(inner) {
        // An invitation to press Enter has no answer to lose.
        Some(StatementKind::Expression(call)) => {
            survey.is_input(call) && (call.asks_a_question() || survey.input_of(variable).is_some())
        }
        _ => false,
    };
    let read = survey.code_span(survey.inside(place)?.find(is_a_bare_read)?);
    Some(
        Diagnostic::warning("quello che viene letto qui va perso, e così il ciclo non finisce più")
            .at(read)
            .help(format!("salvalo nella variabile: `{} = {}`", survey.name(variable), survey.quoted(read))),
    )
}

/// `i += 1` or `i -= 1`, whichever would end the loop.
fn step_towards_the_end(survey: &Survey, place: usize, condition: &Expr, variable: usize) -> Option<String> {
    let (less, greater) = condition
        .ordered()
        .filter(|(less, greater)| !survey.kind(less).is_text() && !survey.kind(greater).is_text())?;
    let is_less = survey.variable(less) == Some(variable);
    let goes_on_while_true = matches!(survey.statement(place)?, StatementKind::While { .. });
    let name = survey.name(variable);
    let amount = if names_a_total(name) { "…" } else { "1" };
    (is_less || survey.variable(greater) == Some(variable))
        .then(|| format!("{name} {}= {amount}", if is_less == goes_on_while_true { '+' } else { '-' }))
}

/// A statement of the loop that moves the counter of the `mentre` round it.
fn outer_counter_step(survey: &Survey, place: usize) -> Option<Span> {
    let StatementKind::While { condition, .. } = survey.statement(survey.innermost_loop(place)?)? else {
        return None;
    };
    let moves_it = |&inner: &usize| {
        survey
            .stride(inner)
            .and(survey.step(inner))
            .is_some_and(|step| survey.mentions(condition, step.variable))
    };
    Some(survey.code_span(survey.inside(place)?.find(moves_it)?))
}

fn advice(survey: &Survey, variable: usize, step: Option<String>) -> String {
    let name = survey.name(variable);
    let again = survey.input_of(variable).map(|call| format!("{name} = {}", survey.quoted(call.span)));
    let start = survey.writes[variable].first().and_then(|write| write.value?.literal());
    match (again, step) {
        (Some(again), Some(step)) => format!(
            "se aspetti un'altra risposta, prima del `fine` scrivi `{again}`; se `{name}` conta i giri, `{step}`"
        ),
        (Some(again), None) => format!("prima del `fine` del ciclo chiedi di nuovo: `{again}`"),
        (None, Some(step)) => {
            format!("dentro il ciclo fai cambiare `{name}`, per esempio con `{step}` prima del `fine`")
        }
        (None, None) if let Some(&Literal::Bool(start)) = start => {
            format!(
                "quando è ora di smettere, dentro il ciclo scrivi `{name} = {}`",
                if start { "falso" } else { "vero" }
            )
        }
        (None, None) => format!("dentro il ciclo serve una riga che cambi `{name}`"),
    }
}
