//! An answer from the keyboard that is thrown away, or that throws something else away.
//!
//! ```text
//! base = leggi_intero("Base: ")
//! base = leggi_intero("Altezza: ")
//! ```

use super::survey::Survey;
use super::survey::flow::{assignment, declaration};
use crate::diagnostic::Diagnostic;
use crate::resolve::Kind;
use crate::syntax::ast::*;

/// The variable that the statement reads into, and the call that reads.
fn read_into<'a>(survey: &Survey<'a>, place: usize) -> Option<(usize, &'a Expr)> {
    let (target, call) = assignment(survey.statement(place)?)?;
    let variable = survey.variable(target).filter(|&id| survey.is_input(call) && survey.is_followed(id))?;
    (!survey.mentions(call, variable)).then_some((variable, call))
}

/// Whether it reads the answer to a question. An invitation to press Enter is none.
fn asks(survey: &Survey, call: &Expr) -> bool {
    survey.is_input(call) && call.asks_a_question()
}

/// Two answers in a row, read into one variable.
pub fn over_an_answer(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (variable, _) = read_into(survey, place)?;
    let earlier = survey
        .last_write_before(variable, place)
        .filter(|write| survey.next_statement(write.place) == Some(place))?;
    let first = earlier.value.filter(|call| asks(survey, call))?;
    Some(
        Diagnostic::warning(format!("la risposta che era in `{}` va persa", survey.name(variable)))
            .at(survey.span(place))
            .also(first.span, "è stata letta qui")
            .help("la seconda risposta va in un'altra variabile"),
    )
}

/// A loop that reads into the list that it was meant to fill.
pub fn over_a_list(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (variable, call) = read_into(survey, place)?;
    let is_empty_list = survey.last_write_before(variable, place)?.value?.is_empty_list();
    let gives_a_list = survey.calls_any(call, &["leggi_interi", "leggi_righe"]);
    let name = survey.name(variable);
    let meant = format!("aggiungi({name}, {})", survey.text(call.span));
    (is_empty_list && !gives_a_list && survey.innermost_loop(place).is_some()).then(|| {
        Diagnostic::warning(format!("così `{name}` non è più una lista, e tiene solo l'ultimo valore"))
            .at(survey.code_span(place))
            .help(format!("per metterlo nella lista scrivi `{meant}`"))
            .instead(meant)
    })
}

/// A function that reads into a parameter which it has not looked at.
pub fn over_a_parameter(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (variable, _) = read_into(survey, place)?;
    let is_untouched = survey.last_write_before(variable, place).is_none()
        && survey.reads[variable].iter().all(|&read| read > place);
    let is_unconditional = survey.parent(place) == survey.owner(place);
    let name = survey.name(variable);
    (survey.variables()[variable].kind == Kind::Parameter && is_untouched && is_unconditional).then(|| {
        Diagnostic::warning(format!("il valore che la funzione riceve in `{name}` va perso"))
            .at(survey.span(place))
            .help(format!("togli questa riga: `{name}` ha già il valore scritto nella chiamata"))
    })
}

/// A number that is read in answer to a question about a name.
pub fn name_as_number(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (name, call) = declaration(survey.statement(place)?)?;
    let ExprKind::Call(reader, _) = &call.kind else { return None };
    let is_used_as_a_number = |&read: &usize| match survey.outer_expr(read) {
        Some(Expr { kind: ExprKind::Index(_, index), .. }) => index.span == survey.span(read),
        outer => outer.is_some_and(|outer| outer.operands().iter().any(|operand| operand.number().is_some())),
    };
    (["nome", "cognome", "parola", "frase"].contains(&&*name.text)
        && !survey.reads[survey.named(name)?].iter().any(is_used_as_a_number)
        && survey.calls_any(call, &["leggi_intero", "leggi_reale"]))
    .then(|| {
        Diagnostic::warning(format!("`{}` accetta solo numeri", survey.text(reader.span)))
            .at(reader.span)
            .help("per un testo scrivi `leggi`")
            .instead("leggi")
    })
}

/// The same question in two conditions of one `se`.
pub fn asked_twice(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Branch { arms, .. } = survey.statement(place)? else { return None };
    let [(first, _), (second, _), ..] = &arms[..] else { return None };
    let ((first, _, first_answer), (second, _, second_answer)) = (first.compared()?, second.compared()?);
    // One who looks for the same answer twice is giving a second try.
    let are_two_cases = !survey.are_alike(first_answer, second_answer);
    let is_asked_again = survey.is_input(first) && survey.are_alike(first, second);
    (is_asked_again && are_two_cases).then(|| {
        let read = survey.quoted(first.span);
        Diagnostic::warning("qui la domanda viene fatta un'altra volta").at(second.span).help(format!(
            "leggi una volta sola prima del `se`, con `sia risposta = {read}`, e nelle condizioni usa `risposta`"
        ))
    })
}

/// `sia anni = ("Quanti anni hai? ")`.
pub fn unasked(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (name, value) = declaration(survey.statement(place)?)?;
    let Literal::Text(question) = value.literal()? else { return None };
    let is_asked_later = |&read: &usize| survey.outer_expr(read).is_some_and(|call| survey.is_input(call));
    let is_an_answer =
        !survey.reads[survey.named(name)?].iter().any(is_asked_later) && !name.text.starts_with("domanda");
    (is_an_answer && survey.is_bracketed(value) && question.trim_end().ends_with(['?', ':'])).then(|| {
        Diagnostic::warning(format!("così in `{}` finisce la domanda, non la risposta", name.text))
            .at(value.span)
            .help("davanti alla parentesi manca `leggi`, o `leggi_intero` per un numero")
    })
}
