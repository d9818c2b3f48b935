//! A loop that always ends in its first round.
//!
//! ```text
//! per ogni x in v
//!     se x == cercato allora restituisci vero altrimenti restituisci falso fine
//! fine
//! ```

use super::survey::Survey;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let body = survey.loop_body(place).filter(|body| survey.always_leaves(body))?;
    let goes_on = |inner: usize| {
        matches!(survey.statement(inner), Some(StatementKind::Continue))
            && survey.innermost_loop(inner) == Some(place)
    };
    let last = &body.last()?.kind;
    // Two such loops are meant: a `ripeti` that is a block to leave early, and one that only takes the first
    // element.
    let is_a_block =
        matches!((survey.statement(place)?, last), (StatementKind::Repeat { .. }, StatementKind::Break));
    let takes_first = body[..body.len() - 1]
        .iter()
        .all(|statement| matches!(statement.kind, StatementKind::Declare { .. }))
        && !matches!(last, StatementKind::Branch { .. });
    if is_a_block || takes_first || survey.inside(place)?.any(goes_on) {
        return None;
    }
    let warning = Diagnostic::warning("questo ciclo finisce sempre al primo giro").at(survey.span(place));
    if let StatementKind::Branch { otherwise, .. } = last
        && let [answer @ Statement { kind: StatementKind::Return(Some(value)), .. }] = &otherwise[..]
    {
        let answer = answer.span.to(value.span);
        return Some(warning.also(answer, "questo si sa solo dopo aver guardato tutto").help(format!(
            "togli `altrimenti`, e sposta `{}` dopo il `fine` del ciclo",
            survey.quoted(answer)
        )));
    }
    let follows_a_choice = matches!(body[..], [.., Statement { kind: StatementKind::Branch { .. }, .. }, _]);
    let help = match last {
        StatementKind::Branch { .. } => {
            "si esce in ogni caso: la risposta che vale solo dopo aver guardato tutto va dopo il `fine` del ciclo"
        }
        StatementKind::Break if follows_a_choice => {
            "per uscire solo in quel caso metti `interrompi` dentro il `se`, prima del suo `fine`"
        }
        StatementKind::Break => "togli `interrompi`, oppure mettilo dentro un `se` che dica quando uscire",
        StatementKind::Return(_) => {
            "`restituisci` fa finire subito la funzione: spostalo dopo il `fine` del ciclo"
        }
        _ => "sposta l'ultima istruzione dopo il `fine` del ciclo, oppure dentro un `se`",
    };
    Some(warning.help(help))
}
