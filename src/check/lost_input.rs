//! An answer from the keyboard that is thrown away, or that throws something else away.
//!
//! ```text
//! base = leggi_intero("Base: ")
//! base = leggi_intero("Altezza: ")
//! ```

use super::survey::Survey;
use super::survey::flow::assignment;
use crate::diagnostic::Diagnostic;
use crate::resolve::Kind;
use crate::syntax::ast::*;

/// A read into a variable whose value, itself read, received or a list, has never been looked at.
pub fn replaces(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (target, value) = assignment(survey.statement(place)?)?;
    let variable = survey.variable(target).filter(|&id| survey.is_input(value) && survey.is_followed(id))?;
    if survey.mentions(value, variable) {
        return None;
    }
    let (name, earlier) = (survey.name(variable), survey.last_write_before(variable, place));
    let warning = |problem: String| Diagnostic::warning(problem).at(survey.span(place));
    let is_unread = survey.reads[variable].iter().all(|&read| read > place);
    match earlier.map(|write| (write.place, write.value)) {
        // Without a question, a read may only be meant to skip something.
        Some((earlier, Some(first)))
            if survey.next_statement(earlier) == Some(place) && asks(survey, first) =>
        {
            Some(
                warning(format!("la risposta che era in `{name}` va persa"))
                    .also(first.span, "è stata letta qui")
                    .help("la seconda risposta va in un'altra variabile"),
            )
        }
        Some((_, Some(Expr { kind: ExprKind::List(items), .. })))
            if items.is_empty()
                && survey.innermost_loop(place).is_some()
                && !survey.calls_any(value, &["leggi_interi", "leggi_righe"]) =>
        {
            let meant = format!("aggiungi({name}, {})", survey.text(value.span));
            Some(
                warning(format!("così `{name}` non è più una lista, e tiene solo l'ultimo valore"))
                    .help(format!("per metterlo nella lista scrivi `{meant}`"))
                    .fix(target.span.to(value.span), meant),
            )
        }
        None if is_unread
            && survey.variables()[variable].kind == Kind::Parameter
            && survey.parent(place) == survey.owner(place) =>
        {
            Some(
                warning(format!("il valore che la funzione riceve in `{name}` va perso"))
                    .help(format!("togli questa riga: `{name}` ha già il valore scritto nella chiamata")),
            )
        }
        _ => None,
    }
}

fn asks(survey: &Survey, call: &Expr) -> bool {
    survey.is_input(call) && matches!(&call.kind, ExprKind::Call(_, question) if !question.is_empty())
}

/// The same question in two conditions of one `se`.
pub fn asked_twice(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Branch { arms, .. } = survey.statement(place)? else { return None };
    let [(first, _), (second, _), ..] = &arms[..] else { return None };
    let [first, second] =
        [first, second].map(|condition| condition.operands().into_iter().find(|side| survey.is_input(side)));
    let (first, second) = first.zip(second)?;
    let question = survey.text(first.span);
    (question == survey.text(second.span)).then(|| {
        Diagnostic::warning("qui la domanda viene fatta un'altra volta").at(second.span).help(format!(
            "leggi una volta sola prima del `se`, con `sia risposta = {}`, e nelle condizioni usa `risposta`",
            survey.quoted(first.span)
        ))
    })
}

/// `sia anni = ("Quanti anni hai? ")`.
pub fn unasked(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Declare { names, values, .. } = survey.statement(place)? else { return None };
    let ([name], [value]) = (&names[..], &values[..]) else { return None };
    let Literal::Text(question) = value.literal()? else { return None };
    let written = survey.text(name.span.after().to(survey.code_span(place))).trim_start_matches([' ', '=']);
    (written.starts_with('(') && question.trim_end().ends_with(['?', ':'])).then(|| {
        Diagnostic::warning(format!("così in `{}` finisce la domanda, non la risposta", name.text))
            .at(value.span)
            .help("davanti alla parentesi manca `leggi`, o `leggi_intero` per un numero")
    })
}
