//! A value that is lost before it is used, or computed before its data are there.
//!
//! ```text
//! a = b                              per ogni x in v
//! b = a                                  totale = x
//! ```

use super::survey::builtins::CHANGING;
use super::survey::samples::Trial;
use super::survey::{Survey, TOTALS};
use crate::diagnostic::Diagnostic;
use crate::resolve::Kind;
use crate::syntax::ast::*;
use crate::syntax::visit::Node;

fn assignment(statement: &StatementKind) -> Option<(&Expr, &Expr)> {
    let StatementKind::Assign { targets, values } = statement else { return None };
    if let ([target], [value]) = (&targets[..], &values[..]) { Some((target, value)) } else { None }
}

pub fn swap(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let ((a, b), next) = (assignment(survey.statement(place)?)?, survey.next_statement(place)?);
    let (target, value) = assignment(survey.statement(next)?)?;
    let [a_text, b_text] = [a, b].map(|side| survey.text(side.span));
    let is_swap = survey.text(target.span) == b_text && survey.text(value.span) == a_text && a_text != b_text;
    is_swap.then(|| {
        let swap = format!("{a_text}, {b_text} = {b_text}, {a_text}");
        Diagnostic::warning(format!(
            "qui `{a_text}` è già uguale a `{b_text}`: il valore di prima è andato perso"
        ))
        .at(survey.span(next))
        .help(format!("per scambiarli scrivi una riga sola: `{swap}`"))
        .fix(a.span.to(value.span), swap)
    })
}

/// A total or a verdict that each round replaces, and that is read only after the loop.
pub fn last_round(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (target, value) = assignment(survey.statement(place)?)?;
    let (variable, outer) =
        (survey.variable(target).filter(|&id| survey.is_followed(id))?, survey.innermost_loop(place)?);
    let reads = &survey.reads[variable];
    reads.iter().find(|&&read| read > outer)?;
    if reads.iter().any(|&read| survey.is_inside(read, outer))
        || survey.may_leave(outer)
        || !survey.changes_only_in_sight(variable, outer)
    {
        return None;
    }
    let (name, start) =
        (survey.name(variable), survey.writes[variable].iter().rfind(|write| write.place < outer)?.value?);
    let writes: Vec<_> = survey.writes_inside(variable, outer).collect();
    let is_a_total = start.number().is_some()
        && writes.len() == 1
        && survey.parent(place) == Some(outer)
        && survey.is_called(place + 2, &TOTALS);
    let choice = survey.parent(place).and_then(|parent| survey.statement(parent));
    let is_a_two_way_choice = matches!(choice, Some(StatementKind::Branch { arms, .. }) if arms.len() == 1);
    let is_an_undoing = writes.len() == 2
        && writes.iter().all(|write| matches!(write.value.and_then(Expr::literal), Some(Literal::Bool(_))))
        && survey.parent(writes[0].place) == survey.parent(writes[1].place)
        && is_a_two_way_choice
        && matches!(survey.statement(outer), Some(StatementKind::For { .. }))
        && writes[0].value?.literal() != writes[1].value?.literal()
        && value.literal() == start.literal()
        && !["dentro", "in_"].iter().any(|state| name.starts_with(state));
    let help = match survey.text(value.span) {
        _ if is_an_undoing => format!("togli questa riga: una volta cambiata, `{name}` deve restare com'è"),
        amount if is_a_total && start.number() == Some(0.0) => {
            format!("per aggiungere scrivi `{name} += {amount}`")
        }
        _ if is_a_total => format!("per tenere quello che c'era, usa anche `{name}` a destra dell'uguale"),
        _ => return None,
    };
    Some(
        Diagnostic::warning(format!(
            "`{name}` viene sostituita a ogni giro, e alla fine conta solo l'ultimo"
        ))
        .at(survey.span(place))
        .help(help),
    )
}

/// `se voto >= 9 …` and then `se voto >= 6 …`, each giving one variable its value.
pub fn next_branch(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let sole_assignment = |place: usize| {
        let StatementKind::Branch { arms, .. } = survey.statement(place)? else { return None };
        let [(condition, body)] = &arms[..] else { return None };
        let [only] = &body[..] else { return None };
        let (target, value) = assignment(&only.kind)?;
        Some((condition, survey.variable(target)?, value))
    };
    let ((first, variable, _), (second, other, value)) =
        (sole_assignment(place)?, sole_assignment(survey.next_statement(place)?)?);
    let trial = Trial::of(survey, &[first, second])
        .filter(|trial| variable == other && trial.subject != survey.name(variable))?;
    let follows =
        |sample: &_| trial.holds(first, sample) == Some(false) || trial.holds(second, sample) == Some(true);
    (!survey.mentions(value, variable) && trial.samples().iter().all(follows)).then(|| {
        Diagnostic::warning(format!(
            "il valore dato a `{}` dal `se` precedente viene sempre sostituito",
            survey.name(variable)
        ))
        .at(second.span)
        .also(first.span, "quando è vera questa, lo è anche l'altra")
        .help("uniscili in una scelta sola, con `altrimenti se`")
    })
}

/// The one change that a function without results makes to a parameter, and never looks at.
pub fn parameter(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let target = survey.expr(place).filter(|_| survey.is_target(place))?;
    let (variable, statement) = (survey.variable(target)?, survey.parent(place)?);
    let declared = &survey.subject.resolution.variables[variable];
    let owner = survey.owner(place).filter(|_| declared.kind == Kind::Parameter && !declared.captured)?;
    let is_read_later =
        survey.reads[variable].iter().any(|&read| read > place && !survey.is_inside(read, statement));
    let is_only = survey.writes[variable].len() == 1;
    let is_first_target = place == statement + 1;
    (!is_read_later
        && is_only
        && is_first_target
        && survey.innermost_loop(place).is_none()
        && survey.results(owner)?.is_empty())
    .then(|| {
        Diagnostic::warning(format!(
            "`{}` cambia solo dentro la funzione, e chi la chiama non lo vede",
            declared.name
        ))
        .at(target.span)
        .help(format!(
            "aggiungi `restituisci {}`, e dove chiami la funzione tieni il risultato: `x = f(x)`",
            declared.name
        ))
    })
}

/// A formula is not a standing order: `sia area = lato^2` before `lato = leggi_intero()`.
pub fn too_early(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Declare { names, values, .. } = survey.statement(place)? else { return None };
    let ([name], [formula @ Expr { kind: ExprKind::Arithmetic(..), .. }]) = (&names[..], &values[..]) else {
        return None;
    };
    let result = survey.named(name).filter(|&id| survey.writes[id].len() == 1)?;
    let given_later = |node: Node| {
        let Node::Expr(expr) = node else { return None };
        let id = survey.variable(expr).filter(|&id| survey.changes_only_in_sight(id, place))?;
        let [blank, real, ..] = survey.writes[id][..] else { return None };
        let is_blank =
            blank.value?.number() == Some(0.0) && survey.parent(blank.place) == survey.parent(place);
        let is_a_goal = survey.reads[result].iter().any(|&read| {
            survey.outer_expr(read).is_some_and(|outer| {
                survey.mentions(outer, id) && matches!(outer.kind, ExprKind::Comparison(..))
            })
        });
        (is_blank && !is_a_goal && real.place > place && *survey.reads[result].first()? > real.place)
            .then_some((id, real.place))
    };
    let (data, given) = Node::Expr(formula).descendants().find_map(given_later)?;
    let data = survey.name(data);
    Some(
        Diagnostic::warning(format!("`{}` viene calcolata quando `{data}` vale ancora 0", name.text))
            .at(formula.span)
            .also(survey.span(given), "cambiarla dopo non rifà il calcolo")
            .help(format!("sposta il calcolo più giù, dove `{data}` ha già il suo valore")),
    )
}

/// `sia copia = v`, and then a change to either.
pub fn shared_list(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Declare { names, values, .. } = survey.statement(place)? else { return None };
    let ([name], [list]) = (&names[..], &values[..]) else { return None };
    let both = [survey.named(name)?, survey.variable(list)?];
    let changes = |&read: &usize| {
        let is_changed = |outer: usize| {
            survey.is_target(outer) || survey.expr(outer).is_some_and(|call| survey.calls_any(call, CHANGING))
        };
        read > place + 1 && survey.parent(read).is_some_and(is_changed)
    };
    let is_meant_as_a_copy = survey.is_called(place + 1, &["copia", "original", "backup", "vecchi", "nuov"]);
    let is_a_list = survey.kind(list) == super::survey::kinds::ValueKind::List
        && both.iter().all(|&id| survey.writes[id].len() == 1);
    let change = both
        .iter()
        .filter(|_| is_meant_as_a_copy && is_a_list)
        .find_map(|&id| survey.reads[id].iter().copied().find(changes))?;
    let written = survey.quoted(list.span);
    Some(
        Diagnostic::warning(format!("`{}` e `{written}` sono due nomi della stessa lista", name.text))
            .at(list.span)
            .also(survey.span(change), "qui cambiano tutte e due")
            .help(format!("una copia si fa con `copia({written})`")),
    )
}
