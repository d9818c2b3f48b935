//! A total that starts again on every round, and is read only after the loop.
//!
//! ```text
//! per ogni v in voti
//!     totale = 0
//!     totale += v
//! fine
//! ```

use super::survey::Survey;
use super::survey::flow::assignment;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

pub fn check(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (target, start) = assignment(survey.statement(place)?)?;
    let is_a_start = match start.literal() {
        Some(Literal::Int(0 | 1) | Literal::Real(0.0)) => true,
        Some(Literal::Text(text)) => text.is_empty(),
        _ => start.is_empty_list(),
    };
    let outer = survey.parent(place).filter(|&parent| is_a_start && survey.loop_body(parent).is_some())?;
    let (variable, mut inside) = (survey.variable(target)?, survey.inside(outer)?);
    let is_added_to = |inner: usize| adds_to(survey, inner, variable);
    // A total for each round, as over a row, is built by a loop of its own or used before the round ends.
    let is_looked_at =
        |&read: &usize| survey.is_inside(read, outer) && !survey.ancestors(read).any(is_added_to);
    let leaves = |inner: usize| {
        matches!(survey.statement(inner), Some(StatementKind::Break | StatementKind::Return(_)))
    };
    let reads = &survey.reads[variable];
    let is_read_afterwards = reads.iter().any(|&read| read > outer && !survey.is_inside(read, outer));
    let may_be_used = reads.iter().any(is_looked_at) || survey.variables()[variable].captured;
    if !is_read_afterwards || may_be_used || inside.clone().any(leaves) {
        return None;
    }
    let update = inside
        .find(|&inner| inner > place && is_added_to(inner) && survey.innermost_loop(inner) == Some(outer))?;
    let (name, start_text) = (survey.quoted(target.span), survey.quoted(start.span));
    let warning = Diagnostic::warning(format!(
        "`{name}` riparte da {start_text} a ogni giro, e alla fine conta solo l'ultimo"
    ))
    .at(survey.span(place))
    .also(survey.span(update), "quello che aggiungi qui va perso");
    let is_ready = survey.last_write_before(variable, outer).is_some_and(|write| {
        survey.parent(write.place) == survey.parent(outer)
            && write.value.is_some_and(|value| survey.are_alike(value, start))
    });
    Some(if is_ready {
        warning
            .help("togli questa riga: il valore di partenza c'è già prima del ciclo")
            .fix(survey.code_span(place), "")
    } else {
        warning.help("sposta questa riga prima del ciclo")
    })
}

/// Whether the statement at `place` builds on the variable's value, with an operator or with `aggiungi`.
fn adds_to(survey: &Survey, place: usize, variable: usize) -> bool {
    let is_the_total = |expr: &Expr| survey.variable(expr) == Some(variable);
    match survey.statement(place) {
        Some(StatementKind::Update { target, .. }) => is_the_total(target),
        Some(StatementKind::Assign { targets, values }) => {
            is_the_total(&targets[0])
                && matches!(&values[0].kind, ExprKind::Arithmetic(first, _) if is_the_total(first))
        }
        Some(StatementKind::Expression(call @ Expr { kind: ExprKind::Call(_, arguments), .. })) => {
            survey.called_builtin(call) == Some("aggiungi")
                && arguments.first().is_some_and(|list| is_the_total(&list.value))
        }
        _ => false,
    }
}
