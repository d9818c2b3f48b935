//! A total that starts again on every round, and is read only after the loop.
//!
//! ```text
//! per ogni v in voti
//!     totale = 0
//!     totale += v
//! fine
//! ```

use super::survey::Survey;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Assign { targets, values } = survey.statement(place)? else { return None };
    let ([target], [start]) = (&targets[..], &values[..]) else { return None };
    let is_a_start = matches!(start.literal(), Some(Literal::Int(0 | 1)))
        || ["\"\"", "[]", "0.0"].contains(&survey.text(start.span));
    let outer = survey.parent(place).filter(|&parent| is_a_start && survey.loop_body(parent).is_some())?;
    let (variable, mut inside) = (survey.variable(target)?, survey.inside(outer)?);
    let is_added_to = |inner: usize| match survey.statement(inner) {
        Some(StatementKind::Update { target, .. }) => survey.variable(target) == Some(variable),
        Some(StatementKind::Assign { targets, values }) => {
            let starts_with_it = matches!(&values[0].kind, ExprKind::Arithmetic(first, _) if survey.variable(first) == Some(variable));
            survey.variable(&targets[0]) == Some(variable) && starts_with_it
        }
        Some(StatementKind::Expression(call @ Expr { kind: ExprKind::Call(_, arguments), .. })) => {
            survey.called_builtin(call) == Some("aggiungi")
                && arguments.first().is_some_and(|list| survey.variable(&list.value) == Some(variable))
        }
        _ => false,
    };
    // A total for each round, as over a row, is built by a loop of its own or used before the round ends.
    let is_looked_at =
        |&read: &usize| survey.is_inside(read, outer) && !survey.ancestors(read).any(is_added_to);
    let leaves = |inner: usize| {
        matches!(survey.statement(inner), Some(StatementKind::Break | StatementKind::Return(_)))
    };
    let reads = &survey.reads[variable];
    if reads.iter().any(is_looked_at)
        || inside.clone().any(leaves)
        || survey.subject.resolution.variables[variable].captured
    {
        return None;
    }
    reads.iter().find(|&&read| read > outer && !survey.is_inside(read, outer))?;
    let update = inside
        .find(|&inner| inner > place && is_added_to(inner) && survey.innermost_loop(inner) == Some(outer))?;
    let (name, start_text) = (survey.quoted(target.span), survey.quoted(start.span));
    let warning = Diagnostic::warning(format!(
        "`{name}` riparte da {start_text} a ogni giro, e alla fine conta solo l'ultimo"
    ))
    .at(survey.span(place))
    .also(survey.span(update), "quello che aggiungi qui va perso");
    let earlier = survey.writes[variable].iter().rfind(|write| write.place < outer);
    let is_ready = earlier.is_some_and(|write| {
        survey.parent(write.place) == survey.parent(outer)
            && write.value.is_some_and(|value| survey.text(value.span) == start_text)
    });
    Some(if is_ready {
        warning
            .help("togli questa riga: il valore di partenza c'è già prima del ciclo")
            .fix(survey.code_span(place), "")
    } else {
        warning.help("sposta questa riga prima del ciclo")
    })
}
