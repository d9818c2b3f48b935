//! The position where the element is meant, or the whole where one is; and a parameter that is not used.
//!
//! ```text
//! per i da 0 a lunghezza(voti) - 1
//!     totale += i
//! fine
//! ```

use super::ranges::Range;
use super::survey::Survey;
use super::survey::builtins::PRINTING;
use super::survey::flow::{assignment, declaration};
use super::survey::wording::{TOTALS, has_stem, names_an_extreme};
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

/// A loop over the positions of a list that adds, keeps or compares them, and never looks at the list.
pub fn position(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let range = Range::at(survey, place)?;
    let list = range.list(survey)?;
    let is_in_the_body =
        |&read: &usize| survey.is_inside(read, place) && survey.span(read).start > range.to.span.end;
    let is_a_value = |&read: &usize| {
        let is_kept = matches!(survey.outer_statement(read), Some(StatementKind::Assign { .. }));
        let compares_variables = |outer: &Expr| {
            matches!(outer.kind, ExprKind::Comparison(..))
                && outer.operands().iter().all(|side| side.name().is_some())
        };
        survey.is_an_amount(read) || is_kept || survey.outer_expr(read).is_some_and(compares_variables)
    };
    let reads = &survey.reads[range.counter];
    let changes_something = survey
        .inside(place)?
        .any(|inner| survey.expr(inner).is_some_and(|expr| expr.name().is_some()) && survey.is_target(inner));
    if survey.reads[survey.variable(list)?].iter().any(is_in_the_body)
        || !reads.iter().all(is_a_value)
        || !changes_something
    {
        return None;
    }
    let (counter, list) = (survey.name(range.counter), survey.quoted(list.span));
    Some(
        Diagnostic::warning(format!(
            "`{counter}` è una posizione, e gli elementi di `{list}` non vengono mai guardati"
        ))
        .at(survey.span(*reads.first()?))
        .help(format!("l'elemento in quella posizione è `{list}[{counter}]`")),
    )
}

/// A loop that never uses its own name, and prints or compares its list, or adds up its bound.
pub fn whole(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::For { names, over, body } = survey.statement(place)? else { return None };
    let ([name], [only]) = (&names[..], &body[..]) else { return None };
    survey.named(name).filter(|&id| survey.reads[id].is_empty() && !name.text.starts_with('_'))?;
    let (Iteration::Each(whole) | Iteration::Range { to: whole, .. }) = &**over;
    let used = *survey.reads[survey.variable(whole)?]
        .iter()
        .find(|&&read| survey.is_inside(read, place) && survey.span(read).start >= only.span.start)?;
    let prints_the_list = matches!(**over, Iteration::Each(_))
        && survey.outer_expr(used).is_some_and(|call| survey.calls_any(call, PRINTING));
    let adds_it_up = survey.is_an_amount(used) && survey.is_described_as(used, TOTALS);
    let is_a_letter =
        |side: &&Expr| matches!(side.literal(), Some(Literal::Text(text)) if text.chars().count() == 1);
    let compares_it = matches!(**over, Iteration::Each(_))
        && survey.outer_expr(used).is_some_and(|outer| {
            matches!(outer.compared(), Some((_, Comparison::Equal, _)))
                && outer.operands().iter().any(is_a_letter)
        });
    (prints_the_list || adds_it_up || compares_it).then(|| {
        Diagnostic::warning(format!("`{}` è uguale a ogni giro", survey.quoted(whole.span)))
            .at(survey.span(used))
            .help(format!("quella che cambia è `{}`", name.text))
    })
}

/// A parameter that is ignored in favour of the caller's own variable. The function must always be called by
/// its name, since a callback has to take what it is handed.
pub fn parameter(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Function { name, function } = survey.statement(place)? else { return None };
    let own =
        survey.named(name).filter(|_| function.kind == FunctionKind::Plain && !function.body.is_empty())?;
    let is_unused = |parameter: &&Parameter| {
        let has_no_use = |id: usize| survey.reads[id].is_empty() && survey.writes[id].is_empty();
        !parameter.name.text.starts_with('_') && survey.named(&parameter.name).is_some_and(has_no_use)
    };
    let unused = &function.parameters.iter().find(is_unused)?.name;
    let is_an_argument = |id: usize| {
        let mut callees =
            survey.reads[id].iter().filter_map(|&read| survey.called_function(survey.outer_expr(read)?));
        callees.any(|(callee, _)| callee == place)
    };
    let outside = survey.inside(place)?.find(|&inner| {
        survey
            .expr(inner)
            .and_then(|expr| survey.variable(expr))
            .is_some_and(|id| survey.is_declared_outside(id, place) && is_an_argument(id))
    })?;
    survey.reads[own].iter().all(|&read| survey.is_callee(read)).then(|| {
        Diagnostic::warning(format!("`{}` non usa il valore che riceve in `{}`", name.text, unused.text))
            .at(survey.span(outside))
            .also(unused.span, "non viene mai usato")
            .help(format!("qui scrivi `{}`", unused.text))
    })
}

/// A loop that reads a value and never uses it, and adds up its counter instead.
pub fn counter_for_input(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (name, value) = declaration(survey.statement(place)?)?;
    survey.named(name).filter(|&id| survey.is_input(value) && survey.reads[id].is_empty())?;
    let (counter, amount) = (
        Range::at(survey, survey.parent(place)?)?.counter,
        survey.step(survey.next_statement(place)?)?.amount,
    );
    (survey.variable(amount) == Some(counter) && !name.text.starts_with('_')).then(|| {
        Diagnostic::warning(format!("`{}` conta i giri: non è il valore letto", survey.name(counter)))
            .at(amount.span)
            .also(name.span, "questo non viene mai usato")
            .help(format!("qui scrivi `{}`", name.text))
            .instead(&*name.text)
    })
}

/// `se x > massimo`, which then keeps something else than `x`: it assigns the other way round, or keeps the position.
pub fn record(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Branch { arms, .. } = survey.statement(place)? else { return None };
    let [(condition, body)] = &arms[..] else { return None };
    let ([only], rounds) = (&body[..], survey.innermost_loop(place)?) else { return None };
    let ((target, value), (less, greater)) = (assignment(&only.kind)?, condition.ordered()?);
    let is_the_best = |side: &Expr| {
        survey.variable(side).is_some_and(|id| {
            names_an_extreme(survey.name(id))
                && survey.variables()[id].kind.is_assignable()
                && survey.is_declared_outside(id, rounds)
        })
    };
    let (best, candidate) =
        [(less, greater), (greater, less)].into_iter().find(|(side, _)| is_the_best(side))?;
    let is = |one: &Expr, other: &Expr| survey.are_alike(one, other);
    // A value that is being capped is looked at afterwards, or on the next round.
    let is_done_with = |id: usize| {
        let is_earlier = |&read: &usize| read < place || survey.is_inside(read, place);
        !survey.is_declared_outside(id, rounds) && survey.reads[id].iter().all(is_earlier)
    };
    let is_reversed =
        is(target, candidate) && is(value, best) && survey.variable(candidate).is_some_and(is_done_with);
    let is_an_index = matches!(&candidate.kind, ExprKind::Index(_, index) if is(index, value));
    let keeps_position =
        is(target, best) && is_an_index && !has_stem(survey.text(best.span), &["pos", "ind"]);
    let meant = format!("{} = {}", survey.text(best.span), survey.text(candidate.span));
    let problem = if is_reversed {
        "l'assegnazione è al contrario: cambia quello che sta a sinistra"
    } else {
        "qui viene tenuta la posizione, ma poi la confronti con un valore"
    };
    (is_reversed || keeps_position).then(|| {
        Diagnostic::warning(problem)
            .at(target.span.to(value.span))
            .help(format!("scrivi `{meant}`"))
            .instead(meant)
    })
}
