//! A statement on the wrong side of a loop's first line, or of its `fine`.
//!
//! ```text
//! sia dado = casuale(1, 6)           ripeti 3 volte
//! ripeti 5 volte                         voto = leggi_intero()
//!     stampa(dado)                   fine
//! fine                               totale += voto
//! ```

use super::survey::Survey;
use super::survey::builtins::PRINTING;
use super::survey::flow::{Step, assignment};
use super::survey::wording::has_stem;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

/// What is said once a search has failed.
const NOT_FOUND: [&str; 5] = ["non trovat", "non c'è", "non è presente", "non presente", "non è nella"];

/// A die that is rolled, or a mark that is read, once for all the rounds that use it.
pub fn drawn_once(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Declare { names, values, .. } = survey.statement(place)? else { return None };
    let ([name], [value]) = (&names[..], &values[..]) else { return None };
    let variable = survey.named(name).filter(|&id| survey.writes[id].len() == 1 && survey.is_followed(id))?;
    let reads = &survey.reads[variable];
    let rounds = survey.innermost_loop(*reads.first()?).filter(|&rounds| rounds > place)?;
    let is_counted =
        matches!(survey.statement(rounds)?, StatementKind::Times { .. } | StatementKind::For { .. });
    let body = survey.loop_body(rounds)?.first()?.span;
    let is_only_in_the_body =
        |&read: &usize| survey.is_inside(read, rounds) && survey.span(read).start >= body.start;
    let has_other_data = survey
        .inside(rounds)?
        .filter_map(|inner| survey.expr(inner))
        .any(|expr| matches!(expr.kind, ExprKind::Call(..)) && !survey.calls_any(expr, PRINTING));
    let what = if survey.called_builtin(value) == Some("casuale")
        && has_stem(&name.text, &["dad", "lanci", "monet"])
    {
        "estratto"
    } else if survey.is_input(value)
        && has_stem(&name.text, &["voto", "temperatur"])
        && reads.iter().all(|&read| survey.is_an_amount(read))
    {
        "letto"
    } else {
        return None;
    };
    // `ripeti 3 volte` may well repeat one value, but a loop with data of its own may use any.
    (is_counted
        && !has_other_data
        && reads.iter().all(is_only_in_the_body)
        && !follows_its_names(survey, rounds, reads))
    .then(|| {
        Diagnostic::warning(format!(
            "il valore di `{}` viene {what} una volta sola, ed è uguale a ogni giro",
            name.text
        ))
        .at(survey.span(place))
        .also(survey.span(reads[0]), "qui è sempre lo stesso")
        .help("sposta questa riga dentro il ciclo, all'inizio")
    })
}

/// Whether one of these reads is worked with the loop's own counter or element, as in `dado * i`.
fn follows_its_names(survey: &Survey, rounds: usize, reads: &[usize]) -> bool {
    let Some(StatementKind::For { names, .. }) = survey.statement(rounds) else { return false };
    let is_beside = |own: usize| {
        let mut outers = reads.iter().filter_map(|&read| survey.outer_expr(read));
        outers.any(|outer| !outer.operands().is_empty() && survey.mentions(outer, own))
    };
    names.iter().filter_map(|name| survey.named(name)).any(is_beside)
}

/// A counted loop that only reads, with the sum after it.
pub fn added_afterwards(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (target, value) = assignment(&survey.loop_body(place)?.last()?.kind)?;
    let variable = survey.variable(target).filter(|_| survey.is_input(value) && !survey.may_leave(place))?;
    let is_counted =
        matches!(survey.statement(place)?, StatementKind::Times { .. } | StatementKind::For { .. });
    let sum = survey.next_statement(place).filter(|_| is_counted)?;
    let is_added = survey.variable(survey.step(sum)?.amount) == Some(variable);
    (is_added && !survey.reads[variable].iter().any(|&read| survey.is_inside(read, place))).then(|| {
        Diagnostic::warning(format!("qui arriva solo l'ultimo valore letto in `{}`", survey.name(variable)))
            .at(survey.span(sum))
            .help("sposta questa riga dentro il ciclo, prima del suo `fine`")
    })
}

/// The division of a mean, done again on each round.
pub fn divided_each_round(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let Step { variable, operator: Arithmetic::Divide, amount: divisor } = survey.step(place)? else {
        return None;
    };
    let rounds = survey.parent(place)?;
    let how_many = match survey.statement(rounds)? {
        StatementKind::Times { count, .. } => survey.text(count.span).into(),
        StatementKind::For { over, .. } => match &**over {
            Iteration::Range { to, .. } => survey.text(to.span).into(),
            Iteration::Each(list) => format!("lunghezza({})", survey.text(list.span)),
        },
        _ => return None,
    };
    let adds = |place: usize| survey.step(place).is_some_and(|step| step.operator == Arithmetic::Add);
    let is_a_total = survey
        .last_write_before(variable, place)
        .is_some_and(|write| write.place > rounds && adds(write.place));
    (is_a_total && survey.text(divisor.span) == how_many).then(|| {
        Diagnostic::warning(format!("`{}` viene divisa a ogni giro", survey.name(variable)))
            .at(survey.span(place))
            .help("per la media si divide una volta sola: sposta questa riga dopo il `fine` del ciclo")
    })
}

/// A total that is called final, and printed on every round.
pub fn final_each_round(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Expression(call) = survey.statement(place)? else { return None };
    let rounds = survey.parent(place).filter(|_| survey.calls_any(call, PRINTING))?;
    let is_last = survey.loop_body(rounds)?.last()?.span == survey.span(place);
    if !is_last || !has_stem(survey.text(call.span), &["final"]) {
        return None;
    }
    let mut steps = survey
        .inside(rounds)?
        .filter(|&inner| survey.parent(inner) == Some(rounds))
        .filter_map(|inner| survey.step(inner));
    let is_the_total = |step: &Step| {
        let is_read_afterwards =
            survey.reads[step.variable].iter().any(|&read| read > place && !survey.is_inside(read, rounds));
        let is_restarted = survey.writes_inside(step.variable, rounds).count() > 1;
        survey.mentions(call, step.variable)
            && step.amount.number().is_none()
            && !is_read_afterwards
            && !is_restarted
    };
    let total = steps.find(|step| is_the_total(step) && survey.is_declared_outside(step.variable, rounds))?;
    Some(
        Diagnostic::warning(format!(
            "`{}` viene stampata a ogni giro, quando non è ancora completa",
            survey.name(total.variable)
        ))
        .at(call.span)
        .help("per vederla una volta sola sposta questa riga dopo il `fine` del ciclo"),
    )
}

/// A search that says it has failed at each element that is not the one.
pub fn not_found_yet(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Branch { arms, otherwise } = survey.statement(place)? else { return None };
    let ([(condition, _)], [Statement { kind: StatementKind::Expression(call), .. }]) =
        (&arms[..], &otherwise[..])
    else {
        return None;
    };
    let ExprKind::Comparison(left, rest) = &condition.kind else { return None };
    let [(Comparison::Equal, right)] = &rest[..] else { return None };
    let rounds = survey.parent(place)?;
    let StatementKind::For { names, body, .. } = survey.statement(rounds)? else { return None };
    let own = survey.named(names.last()?).filter(|&own| body.len() == 1 && !survey.mentions(call, own))?;
    let (element, wanted) = if survey.mentions(left, own) { (&**left, right) } else { (right, &**left) };
    let list = survey.source_of(place, element)?;
    let said = survey.text(call.span).to_lowercase();
    (survey.calls_any(call, PRINTING) && NOT_FOUND.iter().any(|words| said.contains(words))).then(|| {
        Diagnostic::warning(
            "questa frase viene stampata per ogni elemento diverso, anche se poi quello cercato c'è",
        )
        .at(call.span)
        .help(format!(
            "si sa solo alla fine: togli questo `altrimenti`, e dopo il ciclo stampala `se {} non in {}`",
            survey.quoted(wanted.span),
            survey.quoted(list.span)
        ))
    })
}

/// The number to guess, drawn again while it is being guessed.
pub fn secret_redrawn(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (target, value) = assignment(survey.statement(place)?)?;
    let secret = survey.variable(target).filter(|&id| has_stem(survey.name(id), &["segret"]))?;
    let (StatementKind::While { condition, .. } | StatementKind::Repeat { until: Some(condition), .. }) =
        survey.outer_statement(place)?
    else {
        return None;
    };
    (survey.called_builtin(value) == Some("casuale") && survey.mentions(condition, secret)).then(|| {
        Diagnostic::warning(format!("`{}` cambia a ogni tentativo", survey.name(secret)))
            .at(survey.span(place))
            .help("va estratto una volta sola: sposta questa riga prima del ciclo")
    })
}

/// The value that only says to stop, added in with the others.
pub fn sentinel_added(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (StatementKind::While { condition, .. } | StatementKind::Repeat { until: Some(condition), .. }) =
        survey.statement(place)?
    else {
        return None;
    };
    let ExprKind::Comparison(left, rest) = &condition.kind else { return None };
    let [(Comparison::Equal | Comparison::NotEqual, sentinel)] = &rest[..] else { return None };
    let variable = survey.variable(left).filter(|_| sentinel.number().is_some_and(|number| number < 0.0))?;
    let [read] = survey.writes_inside(variable, place).collect::<Vec<_>>()[..] else { return None };
    let sum = survey
        .next_statement(read.place)
        .filter(|_| read.value.is_some_and(|value| survey.is_input(value)))?;
    let total = survey.step(sum).filter(|step| survey.variable(step.amount) == Some(variable))?.variable;
    // One who starts from 1, or takes the last value away again, has thought of it.
    let [start, _] = survey.writes[total][..] else { return None };
    let first_use = survey.reads[total].iter().find(|&&read| !survey.is_inside(read, place))?;
    let is_mended = matches!(survey.outer_kind(*first_use), Some(ExprKind::Arithmetic(_, rest)) if matches!(rest[0].0, Arithmetic::Add | Arithmetic::Subtract));
    let (name, sentinel) = (survey.name(variable), survey.text(sentinel.span));
    (start.value?.number() == Some(0.0) && !is_mended).then(|| {
        Diagnostic::warning(format!("qui entra nel conto anche il {sentinel}, che serve solo a fermarsi"))
            .at(survey.span(sum))
            .help(format!("metti il conto dentro un `se {name} != {sentinel}`"))
    })
}
