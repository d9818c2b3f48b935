//! A whole list, text or dictionary where one of its parts is meant.
//!
//! ```text
//! se nome == invitati                per ogni articolo in prezzi
//! se lettera == "aeiou"                  totale += articolo
//! ```

use super::survey::Survey;
use super::survey::kinds::ValueKind;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

/// `==` where `in` is meant.
pub fn equals_for_in(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let condition = survey.expr(place)?;
    let (part, comparison @ (Comparison::Equal | Comparison::NotEqual), whole) = condition.compared()? else {
        return None;
    };
    // After `mentre i != v` it is the length that is missing.
    let is_a_bound = survey.parent(place).and_then(|outer| survey.loop_condition(outer)).is_some()
        && survey.kind(part) == ValueKind::Number;
    // `r[0] == "esci"` wants the whole of `r`, and no search.
    let is_one_place = matches!(&part.kind, ExprKind::Index(_, index) if index.literal().is_some());
    let is_a_character = survey.source_of(place, part).is_some_and(|text| survey.kind(text).is_text());
    let problem = match whole.literal() {
        Some(Literal::Text(text)) if is_a_character && text.chars().nth(2).is_some() => {
            "un carattere solo non è mai uguale a un testo più lungo"
        }
        _ if !is_a_bound
            && survey.kind(part).is_scalar()
            && part.literal().is_none()
            && survey.kind(whole) == ValueKind::List =>
        {
            "un valore solo non è mai uguale a una lista intera"
        }
        _ => return None,
    };
    if is_a_character && is_one_place {
        let help = "per cercarlo tra quei caratteri usa `in`; per confrontare tutto il testo togli le quadre";
        return Some(Diagnostic::warning(problem).at(condition.span).help(help));
    }
    let search = if comparison == Comparison::Equal { "in" } else { "non in" };
    let warning = Diagnostic::warning(problem).at(condition.span).help(format!(
        "per cercarlo lì dentro scrivi `{} {search} {}`",
        survey.quoted(part.span),
        survey.quoted(whole.span)
    ));
    Some(survey.with_operator(warning, [part, whole], search))
}

/// A dictionary's key, added to a number as if it were its value.
pub fn key_for_value(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let step = survey.step(place)?;
    let dictionary = survey.source_of(place, step.amount).filter(|_| step.amount.name().is_some())?;
    let (first_key, _) = survey.entries_of(dictionary)?.first()?;
    let is_a_number = survey.writes[step.variable].first()?.value?.number().is_some();
    let key = survey.text(step.amount.span);
    let value = format!("{}[{key}]", survey.text(dictionary.span));
    (is_a_number && survey.kind(first_key).is_text()).then(|| {
        Diagnostic::warning(format!("`{key}` è una chiave del dizionario, non il suo valore"))
            .at(step.amount.span)
            .help(format!("il valore è `{value}`"))
            .instead(value)
    })
}

/// The list that a `per ogni` visits, held against a number in place of its element.
pub fn list_for_element(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (less, greater) = survey.expr(place)?.ordered()?;
    let (list, _) = [(less, greater), (greater, less)]
        .into_iter()
        .find(|(_, other)| survey.kind(other) == ValueKind::Number)?;
    let variable = survey.variable(list)?;
    let element = survey.ancestors(place).find_map(|outer| {
        let StatementKind::For { names, over, .. } = survey.statement(outer)? else { return None };
        let (Iteration::Each(visited), [element]) = (&**over, &names[..]) else { return None };
        (survey.variable(visited) == Some(variable) && !survey.is_written_inside(variable, outer))
            .then_some(&*element.text)
    })?;
    Some(
        Diagnostic::warning(format!(
            "`{}` è tutto quello che il ciclo visita, non un suo elemento",
            survey.name(variable)
        ))
        .at(list.span)
        .help(format!("l'elemento di questo giro è `{element}`"))
        .instead(element),
    )
}
