//! A text where a number is meant, usually because `leggi` gave it.
//!
//! ```text
//! sia a, b = leggi("Primo: "), leggi("Secondo: ")
//! stampa("Somma:", a + b)
//! ```

use super::survey::Survey;
use super::survey::kinds::{ValueKind, combined};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::text::folded;
use crate::syntax::ast::*;

/// Joining or ordering two texts is no mistake, unless the words round them are about numbers.
const ABOUT_NUMBERS: [&str; 12] =
    ["numer", "somm", "total", "intero", "prezz", "addend", "anni", "voto", "punt", "lato", "altezz", "euro"];

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (text, what) = typed_operand(survey, place)
        .or_else(|| typed_bound(survey, place))
        .or_else(|| digits_passed(survey, place))?;
    if survey.is_attempted(place) {
        return None;
    }
    let whole = survey.expr(place).map_or(text.span, |expr| expr.span);
    let warning = Diagnostic::warning(format!("`{}` è un testo, {what}", survey.quoted(text.span))).at(whole);
    Some(match text.literal() {
        Some(Literal::Text(digits)) => warning.help("un numero si scrive senza virgolette").fix(text.span, &**digits),
        _ => warning.help("`leggi` e `leggi_parola` danno sempre un testo: per un numero usa `leggi_intero()` o `leggi_reale()`"),
    })
}

fn is_about_numbers(survey: &Survey, place: usize, operands: [&Expr; 2]) -> bool {
    let statement = survey.ancestors(place).find(|&outer| survey.statement(outer).is_some());
    let declarations = operands
        .into_iter()
        .filter_map(|operand| Some(survey.writes[survey.variable(operand)?].first()?.place));
    let said = folded(
        &statement
            .into_iter()
            .chain(declarations)
            .map(|place| survey.quoted(survey.span(place)) + " ")
            .collect::<String>(),
    );
    let has = |stems: &[&str]| {
        said.split(|c: char| !c.is_alphabetic()).any(|word| stems.iter().any(|stem| word.starts_with(stem)))
    };
    has(&ABOUT_NUMBERS) && !has(&["prefiss", "telefon", "codice", "civico"])
}

fn typed_operand<'a>(survey: &Survey<'a>, place: usize) -> Option<(&'a Expr, &'static str)> {
    let is_typed = |operand: &Expr| survey.kind(operand) == ValueKind::Typed;
    match &survey.expr(place)?.kind {
        ExprKind::Arithmetic(first, rest) => {
            let (mut so_far, mut previous) = (survey.kind(first), &**first);
            for (operator, right) in rest {
                let (left_is_typed, other) = (so_far == ValueKind::Typed, survey.kind(right));
                let typed =
                    if left_is_typed { Some(previous) } else { Some(right).filter(|right| is_typed(right)) };
                let is_wrong = match operator {
                    Arithmetic::Add => [so_far, other].contains(&ValueKind::Number),
                    Arithmetic::Multiply => so_far.is_text() && other.is_text(),
                    _ => true,
                };
                match typed {
                    Some(text) if is_wrong => return Some((text, "e con un testo non si fanno calcoli")),
                    Some(text)
                        if left_is_typed
                            && is_typed(right)
                            && is_about_numbers(survey, place, [text, right]) =>
                    {
                        return Some((text, "e `+` attacca due testi: 2 e 3 danno 23"));
                    }
                    _ => (so_far, previous) = (combined(so_far, *operator, other), right),
                }
            }
            None
        }
        ExprKind::Comparison(left, rest) => match &rest[..] {
            [(Comparison::In | Comparison::NotIn, _)] => None,
            [(_, right)] if is_typed(left) && survey.kind(right) == ValueKind::Number => {
                Some((left, "e viene confrontato con un numero"))
            }
            [(_, right)] if is_typed(right) && survey.kind(left) == ValueKind::Number => {
                Some((right, "e viene confrontato con un numero"))
            }
            [(Comparison::Equal | Comparison::NotEqual, _)] => None,
            [(_, right)]
                if is_typed(left) && is_typed(right) && is_about_numbers(survey, place, [left, right]) =>
            {
                Some((left, "e i testi vanno in ordine alfabetico: 10 viene prima di 9"))
            }
            _ => None,
        },
        _ => None,
    }
}

fn typed_bound<'a>(survey: &Survey<'a>, place: usize) -> Option<(&'a Expr, &'static str)> {
    let bounds = match survey.statement(place)? {
        StatementKind::For { over, .. } if let Iteration::Range { from, to, .. } = &**over => vec![from, to],
        StatementKind::Times { count, .. } => vec![count],
        _ => return None,
    };
    bounds
        .into_iter()
        .find(|bound| survey.kind(bound) == ValueKind::Typed)
        .map(|bound| (bound, "ma per contare i giri serve un numero"))
}

/// `doppio("21")`, where the function only does sums with that parameter.
fn digits_passed<'a>(survey: &Survey<'a>, place: usize) -> Option<(&'a Expr, &'static str)> {
    let call = survey.expr(place)?;
    let (ExprKind::Call(_, arguments), (_, function)) = (&call.kind, survey.called_function(call)?) else {
        return None;
    };
    let is_in_a_sum = |&read: &usize| {
        let outer = survey
            .parent(read)
            .and_then(|parent| survey.expr(parent))
            .filter(|outer| matches!(outer.kind, ExprKind::Arithmetic(..)));
        outer.is_some_and(|outer| {
            outer.operands().iter().any(|operand| survey.kind(operand) == ValueKind::Number)
        })
    };
    let is_digits = |value: &Expr| matches!(value.literal(), Some(Literal::Text(text)) if text.len() > 1 && !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit()));
    let is_misused = |(argument, parameter): &(&Argument, &Parameter)| {
        let Some(id) = survey
            .named(&parameter.name)
            .filter(|&id| survey.writes[id].is_empty() && argument.name.is_none())
        else {
            return false;
        };
        is_digits(&argument.value) && !survey.reads[id].is_empty() && survey.reads[id].iter().all(is_in_a_sum)
    };
    let (argument, _) = arguments.iter().zip(&function.parameters).find(is_misused)?;
    Some((&argument.value, "ma la funzione lo usa come un numero"))
}
