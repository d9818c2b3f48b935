//! A value that is lost before it is used, or computed before its data are there.
//!
//! ```text
//! a = b                              per ogni x in v
//! b = a                                  totale = x
//! ```

use super::survey::Survey;
use super::survey::builtins::CHANGING;
use super::survey::flow::{Step, assignment, declaration};
use super::survey::kinds::ValueKind;
use super::survey::samples::Trial;
use super::survey::wording::{TOTALS, has_stem};
use crate::diagnostic::Diagnostic;
use crate::resolve::Kind;
use crate::syntax::ast::*;

/// The stems of what one of two lists is called, when they are meant to differ.
const COPIES: &[&str] = &["copia", "original", "backup", "vecchi", "nuov"];

/// Two assignments that are meant to exchange two values.
pub fn swap(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (first_target, first_value) = assignment(survey.statement(place)?)?;
    let next = survey.next_statement(place)?;
    let (second_target, second_value) = assignment(survey.statement(next)?)?;
    let (one, other) = (survey.text(first_target.span), survey.text(first_value.span));
    let is_swap = survey.are_alike(second_target, first_value)
        && survey.are_alike(second_value, first_target)
        && !survey.are_alike(first_target, first_value);
    is_swap.then(|| {
        let swap = format!("{one}, {other} = {other}, {one}");
        lost_in_between(survey, [place, next], [one, other], &swap)
            .fix(first_target.span.to(second_value.span), swap)
    })
}

/// Fibonacci's `x = y` and then `y = x + y`, which only doubles `y`.
pub fn stale_sum(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (older, newer) = assignment(survey.statement(place)?)?;
    let next = survey.next_statement(place)?;
    let Step { variable, operator: Arithmetic::Add, amount } = survey.step(next)? else { return None };
    let old = survey
        .variable(older)
        .filter(|&id| survey.variable(newer) == Some(variable) && survey.variable(amount) == Some(id))?;
    let is_used_afterwards = |&read: &usize| {
        let statement = survey.enclosing_statement(read).filter(|&statement| statement > next);
        statement.is_some_and(|statement| survey.parent(statement) == survey.parent(next))
    };
    let is_kept = survey.reads[old].iter().any(is_used_afterwards);
    let (old, new) = (survey.name(old), survey.name(variable));
    // The same two lines are also a way to double, by one who keeps the old value to use it.
    let starts = [older, newer].map(|name| survey.writes[survey.variable(name)?].first()?.value?.number());
    if !matches!(starts, [Some(0.0 | 1.0), Some(1.0)]) || is_kept || has_stem(old, &["prec", "vecchi", "nat"])
    {
        return None;
    }
    let meant = format!("{old}, {new} = {new}, {old} + {new}");
    let warning = lost_in_between(survey, [place, next], [old, new], &meant);
    Some(warning.fix(older.span.to(survey.code_span(next)), meant))
}

/// The warning for two assignments, of which the first loses what the second needs.
fn lost_in_between(
    survey: &Survey,
    [first, second]: [usize; 2],
    [lost, copied]: [&str; 2],
    meant: &str,
) -> Diagnostic {
    Diagnostic::warning(format!("qui `{lost}` è già uguale a `{copied}`: il valore di prima è andato perso"))
        .at(survey.span(second))
        .also(survey.span(first), "si perde qui")
        .help(format!("al posto di tutte e due le istruzioni scrivi `{meant}`"))
}

/// `se turno == 1` makes it 2, and the next `se` makes it 1 again.
pub fn undone(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (first, second) = (guarded(survey, place)?, guarded(survey, survey.next_statement(place)?)?);
    let name = survey.name(first.variable);
    let looks_for = |one: &Guarded, other: &Guarded| {
        survey.is_written_as(one.condition, &format!("{name} == {}", survey.text(other.value.span)))
    };
    (first.variable == second.variable && looks_for(&first, &second) && looks_for(&second, &first)).then(
        || {
            Diagnostic::warning(format!("questo `se` rimette `{name}` com'era prima di quello precedente"))
                .at(second.condition.span)
                .also(first.value.span, "appena qui cambia, l'altra condizione è vera")
                .help("uniscili in una scelta sola, con `altrimenti`")
        },
    )
}

/// A total or a verdict that each round replaces, and that is read only after the loop.
pub fn last_round(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (target, value) = assignment(survey.statement(place)?)?;
    let variable = survey.variable(target).filter(|&id| survey.is_followed(id))?;
    let outer = survey.innermost_loop(place)?;
    let reads = &survey.reads[variable];
    let is_read_only_afterwards =
        reads.iter().any(|&read| read > outer) && !reads.iter().any(|&read| survey.is_inside(read, outer));
    if !is_read_only_afterwards || survey.may_leave(outer) || !survey.changes_only_in_sight(variable, outer) {
        return None;
    }
    let (name, start) = (survey.name(variable), survey.last_write_before(variable, outer)?.value?);
    // The statement is followed by its target, which is one name, and then by its value.
    let value_place = place + 2;
    let is_a_total = start.number().is_some()
        && survey.writes_inside(variable, outer).count() == 1
        && survey.parent(place) == Some(outer)
        && survey.is_described_as(value_place, TOTALS);
    let help = if value.literal() == start.literal() && is_a_verdict(survey, variable, outer) {
        format!("togli questa riga: una volta cambiata, `{name}` deve restare com'è")
    } else if is_a_total && start.number() == Some(0.0) {
        format!("per aggiungere scrivi `{name} += {}`", survey.text(value.span))
    } else if is_a_total {
        format!("per tenere quello che c'era, usa anche `{name}` a destra dell'uguale")
    } else {
        return None;
    };
    Some(
        Diagnostic::warning(format!(
            "`{name}` viene sostituita a ogni giro, e alla fine conta solo l'ultimo"
        ))
        .at(survey.span(place))
        .help(help),
    )
}

/// Whether the `per` at `outer` makes the variable `vero` in one case of a `se`, and `falso` in the other.
fn is_a_verdict(survey: &Survey, variable: usize, outer: usize) -> bool {
    let [first, second] = survey.writes_inside(variable, outer).collect::<Vec<_>>()[..] else { return false };
    let are_opposite = matches!(
        [first, second].map(|write| write.value.and_then(Expr::literal)),
        [Some(Literal::Bool(one)), Some(Literal::Bool(other))] if one != other
    );
    let choice = survey.outer_statement(first.place);
    let are_in_one_choice = survey.parent(first.place) == survey.parent(second.place)
        && matches!(choice, Some(StatementKind::Branch { arms, .. }) if arms.len() == 1);
    // A flag such as `in_parola` is meant to follow the latest element.
    let is_a_state = ["dentro", "in_"].iter().any(|stem| survey.name(variable).starts_with(stem));
    are_opposite
        && are_in_one_choice
        && !is_a_state
        && matches!(survey.statement(outer), Some(StatementKind::For { .. }))
}

/// A `se` of one condition, under which it only gives a variable a value.
struct Guarded<'a> {
    condition: &'a Expr,
    variable: usize,
    value: &'a Expr,
}

fn guarded<'a>(survey: &Survey<'a>, place: usize) -> Option<Guarded<'a>> {
    let StatementKind::Branch { arms, .. } = survey.statement(place)? else { return None };
    let [(condition, body)] = &arms[..] else { return None };
    let [only] = &body[..] else { return None };
    let (target, value) = assignment(&only.kind)?;
    Some(Guarded { condition, variable: survey.variable(target)?, value })
}

/// `se voto >= 9 …` and then `se voto >= 6 …`, each giving one variable its value.
pub fn next_branch(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let first = guarded(survey, place)?;
    let second = guarded(survey, survey.next_statement(place)?)?;
    if first.variable != second.variable || survey.mentions(second.value, first.variable) {
        return None;
    }
    let name = survey.name(first.variable);
    let trial =
        Trial::of(survey, &[first.condition, second.condition]).filter(|trial| trial.subject != name)?;
    let second_follows = trial.samples().iter().all(|sample| {
        trial.holds(first.condition, sample) == Some(false)
            || trial.holds(second.condition, sample) == Some(true)
    });
    second_follows.then(|| {
        Diagnostic::warning(format!("il valore dato a `{name}` dal `se` precedente viene sempre sostituito"))
            .at(second.condition.span)
            .also(first.condition.span, "quando è vera questa, lo è anche l'altra")
            .help("uniscili in una scelta sola, con `altrimenti se`")
    })
}

/// The one change that a function without results makes to a parameter, and never looks at.
pub fn parameter(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let target = survey.expr(place).filter(|_| survey.is_target(place))?;
    let (variable, statement) = (survey.variable(target)?, survey.parent(place)?);
    let declared = &survey.variables()[variable];
    let owner = survey.owner(place).filter(|_| declared.kind == Kind::Parameter && !declared.captured)?;
    let is_read_later =
        survey.reads[variable].iter().any(|&read| read > place && !survey.is_inside(read, statement));
    let is_only = survey.writes[variable].len() == 1;
    let is_first_target = place == statement + 1;
    let is_lost = is_only && is_first_target && !is_read_later && survey.innermost_loop(place).is_none();
    let name = &declared.name;
    (is_lost && survey.results(owner)?.is_empty()).then(|| {
        Diagnostic::warning(format!("`{name}` cambia solo dentro la funzione, e chi la chiama non lo vede"))
            .at(target.span)
            .help(format!(
                "aggiungi `restituisci {name}`, e dove chiami la funzione tieni il risultato: `x = f(x)`"
            ))
    })
}

/// A formula is not a standing order: `sia area = lato^2` before `lato = leggi_intero()`.
pub fn too_early(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (name, formula) = declaration(survey.statement(place)?)
        .filter(|(_, value)| matches!(value.kind, ExprKind::Arithmetic(..)))?;
    let result = survey.named(name).filter(|&id| survey.writes[id].len() == 1)?;
    let given_later = |expr: &Expr| {
        let id = survey.variable(expr).filter(|&id| survey.changes_only_in_sight(id, place))?;
        let [blank, real, ..] = survey.writes[id][..] else { return None };
        let is_blank =
            blank.value?.number() == Some(0.0) && survey.parent(blank.place) == survey.parent(place);
        // A result that is compared with its own data is meant to stay as it was.
        let is_a_goal = survey.reads[result].iter().any(|&read| {
            survey.outer_expr(read).is_some_and(|outer| {
                survey.mentions(outer, id) && matches!(outer.kind, ExprKind::Comparison(..))
            })
        });
        (is_blank && !is_a_goal && real.place > place && *survey.reads[result].first()? > real.place)
            .then_some((id, real.place))
    };
    let (data, given) = formula.parts().filter_map(given_later).max_by_key(|&(_, given)| given)?;
    let data = survey.name(data);
    Some(
        Diagnostic::warning(format!("`{}` viene calcolata quando `{data}` vale ancora 0", name.text))
            .at(formula.span)
            .also(survey.span(given), "cambiarla dopo non rifà il calcolo")
            .help(format!(
                "sposta il calcolo dopo la riga {}, dove `{data}` ha già il suo valore",
                survey.subject.file.line_number(survey.span(given))
            )),
    )
}

/// `sia copia = v`, and then a change to either.
pub fn shared_list(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (name, list) = declaration(survey.statement(place)?)?;
    let both = [survey.named(name)?, survey.variable(list)?];
    let list_place = place + 1;
    let is_a_list =
        survey.kind(list) == ValueKind::List && both.iter().all(|&id| survey.writes[id].len() == 1);
    if !is_a_list || !has_stem(survey.text(survey.code_span(place)), COPIES) {
        return None;
    }
    let changes = |&read: &usize| {
        let is_changed = |outer: usize| {
            survey.is_target(outer) || survey.expr(outer).is_some_and(|call| survey.calls_any(call, CHANGING))
        };
        read > list_place && survey.parent(read).is_some_and(is_changed)
    };
    let change = both.iter().find_map(|&id| survey.reads[id].iter().copied().find(changes))?;
    let written = survey.quoted(list.span);
    Some(
        Diagnostic::warning(format!("`{}` e `{written}` sono due nomi della stessa lista", name.text))
            .at(list.span)
            .also(survey.span(change), "qui cambiano tutte e due")
            .help(format!("una copia si fa con `copia({written})`")),
    )
}
