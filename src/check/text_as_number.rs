//! A text where a number is meant, usually because `leggi` gave it.
//!
//! ```text
//! sia a, b = leggi("Primo: "), leggi("Secondo: ")
//! stampa("Somma:", a + b)
//! ```

use super::survey::Survey;
use super::survey::kinds::{ValueKind, combined};
use super::survey::wording::has_stem;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;
use crate::syntax::foreign;

/// Joining or ordering two texts is no mistake, unless the words round them are about numbers.
const ABOUT_NUMBERS: &[&str] = &[
    "numer", "somm", "total", "intero", "prezz", "addend", "anni", "voto", "punt", "lato", "altezz", "euro",
];

/// Such numbers are rows of digits, and are rightly joined.
const ABOUT_CODES: &[&str] = &["prefiss", "telefon", "codice", "civico"];

/// A text that is used as a number, and the end of the sentence that says how.
type Misuse<'a> = (&'a Expr, &'static str);

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (text, what) = typed_operand(survey, place)
        .or_else(|| typed_bound(survey, place))
        .or_else(|| digits_passed(survey, place))?;
    if survey.is_attempted(place) {
        return None;
    }
    let whole = survey.expr(place).map_or(text.span, |expr| expr.span);
    let warning = Diagnostic::warning(format!("`{}` è un testo, {what}", survey.quoted(text.span))).at(whole);
    if let Some(Literal::Text(written)) = text.literal() {
        let warning = warning.help(foreign::quoted_number_advice(written));
        return Some(match written.parse::<i64>() {
            Ok(number) => warning.fix(text.span, number.to_string()),
            Err(_) => warning,
        });
    }
    Some(warning.help(
        "`leggi` e `leggi_parola` danno sempre un testo: per un numero usa `leggi_intero()` o `leggi_reale()`",
    ))
}

/// Judged from the statement at hand, and from those that declare the operands.
fn is_about_numbers(survey: &Survey, place: usize, operands: [&Expr; 2]) -> bool {
    let declarations = operands
        .into_iter()
        .filter_map(|operand| Some(survey.writes[survey.variable(operand)?].first()?.place));
    let statements = survey.enclosing_statement(place).into_iter().chain(declarations);
    let said: String = statements.map(|statement| survey.quoted(survey.span(statement)) + " ").collect();
    has_stem(&said, ABOUT_NUMBERS) && !has_stem(&said, ABOUT_CODES)
}

fn typed_operand<'a>(survey: &Survey<'a>, place: usize) -> Option<Misuse<'a>> {
    match &survey.expr(place)?.kind {
        ExprKind::Arithmetic(first, rest) => in_a_calculation(survey, place, first, rest),
        ExprKind::Comparison(left, rest) => in_a_comparison(survey, place, left, rest),
        _ => None,
    }
}

fn in_a_calculation<'a>(
    survey: &Survey,
    place: usize,
    first: &'a Expr,
    rest: &'a [(Arithmetic, Expr)],
) -> Option<Misuse<'a>> {
    // After the first operator, the kind on the left is that of all that has been computed so far.
    let (mut left, mut left_kind) = (first, survey.kind(first));
    for (operator, right) in rest {
        let right_kind = survey.kind(right);
        let fails = match operator {
            Arithmetic::Add => [left_kind, right_kind].contains(&ValueKind::Number),
            Arithmetic::Multiply => left_kind.is_text() && right_kind.is_text(),
            _ => true,
        };
        match (left_kind, right_kind) {
            (ValueKind::Typed, _) if fails => return Some((left, "e con un testo non si fanno calcoli")),
            (_, ValueKind::Typed) if fails => return Some((right, "e con un testo non si fanno calcoli")),
            (ValueKind::Typed, ValueKind::Typed) if is_about_numbers(survey, place, [left, right]) => {
                return Some((left, "e `+` attacca due testi: \"2\" e \"3\" danno \"23\""));
            }
            _ => (left, left_kind) = (right, combined(left_kind, *operator, right_kind)),
        }
    }
    None
}

fn in_a_comparison<'a>(
    survey: &Survey,
    place: usize,
    left: &'a Expr,
    rest: &'a [(Comparison, Expr)],
) -> Option<Misuse<'a>> {
    let [(comparison, right)] = rest else { return None };
    if matches!(comparison, Comparison::In | Comparison::NotIn) {
        return None;
    }
    let orders = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
    match (survey.kind(left), survey.kind(right)) {
        (ValueKind::Typed, ValueKind::Number) => Some((left, "e viene confrontato con un numero")),
        (ValueKind::Number, ValueKind::Typed) => Some((right, "e viene confrontato con un numero")),
        // Only somebody who is trying the language out compares two literals.
        (ValueKind::Number, ValueKind::Text) if left.literal().is_none() && right.literal().is_some() => {
            Some((right, "e viene confrontato con un numero"))
        }
        (ValueKind::Text, ValueKind::Number) if left.literal().is_some() && right.literal().is_none() => {
            Some((left, "e viene confrontato con un numero"))
        }
        (ValueKind::Typed, ValueKind::Typed) if orders && is_about_numbers(survey, place, [left, right]) => {
            Some((left, "e i testi vanno in ordine alfabetico: 10 viene prima di 9"))
        }
        _ => None,
    }
}

fn typed_bound<'a>(survey: &Survey<'a>, place: usize) -> Option<Misuse<'a>> {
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
fn digits_passed<'a>(survey: &Survey<'a>, place: usize) -> Option<Misuse<'a>> {
    let call = survey.expr(place)?;
    let (ExprKind::Call(_, arguments), (_, function)) = (&call.kind, survey.called_function(call)?) else {
        return None;
    };
    let is_in_a_sum = |&read: &usize| {
        survey.outer_expr(read).is_some_and(|outer| {
            matches!(outer.kind, ExprKind::Arithmetic(..))
                && outer.operands().iter().any(|operand| survey.kind(operand) == ValueKind::Number)
        })
    };
    let is_digits = |value: &Expr| {
        let Some(Literal::Text(text)) = value.literal() else { return false };
        text.len() > 1 && !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
    };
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

/// `"Hai " + punti + " punti"`, where a piece is known to be a number.
pub fn joined(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let whole = survey.expr(place).filter(|_| !survey.is_attempted(place))?;
    let ExprKind::Arithmetic(_, rest) = &whole.kind else { return None };
    let pieces = whole.operands();
    let is_words = |piece: &Expr| match piece.literal() {
        Some(Literal::Text(words)) => words.contains(char::is_alphabetic),
        _ => false,
    };
    let number = pieces.iter().find(|piece| survey.kind(piece) == ValueKind::Number)?;
    if !is_words(pieces[0]) || rest.iter().any(|(operator, _)| *operator != Arithmetic::Add) {
        return None;
    }
    // `"Totale: " + a + b` may mean their sum.
    let has_two_values_in_a_row =
        pieces.windows(2).any(|pair| pair.iter().all(|piece| piece.literal().is_none()));
    let inside = |piece: &&Expr| {
        let written = survey.text(piece.span);
        match piece.literal() {
            Some(Literal::Text(_)) => Some(written.strip_prefix('"')?.strip_suffix('"')?.to_owned())
                .filter(|words| !words.starts_with('"')),
            _ => (!written.contains(['"', '\n'])).then(|| format!("{{{written}}}")),
        }
    };
    let meant = format!(
        "\"{}\"",
        pieces.iter().map(inside).collect::<Option<String>>().filter(|_| !has_two_values_in_a_row)?
    );
    Some(
        Diagnostic::warning(format!(
            "`+` non attacca un numero a un testo, e `{}` è un numero",
            survey.quoted(number.span)
        ))
        .at(whole.span)
        .help(format!("mettilo nel testo tra graffe: `{meant}`"))
        .instead(meant),
    )
}
