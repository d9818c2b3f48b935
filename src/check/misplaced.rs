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
use super::survey::flow::{Step, assignment, declaration};
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

/// What is said once a search has failed.
const NOT_FOUND: [&str; 5] = ["non trovat", "non c'è", "non è presente", "non presente", "non è nella"];

/// A die that is rolled, or a mark that is read, once for all the rounds that show it or add it up.
pub fn drawn_once(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (name, value) = declaration(survey.statement(place)?)?;
    let how = match &*name.text {
        "dado" | "lancio" | "moneta" if survey.called_builtin(value) == Some("casuale") => "estratto",
        "voto" if survey.is_input(value) => "letto",
        _ => return None,
    };
    let variable = survey.named(name).filter(|&id| survey.writes[id].len() == 1 && survey.is_followed(id))?;
    let reads = &survey.reads[variable];
    let rounds = survey
        .innermost_loop(*reads.first()?)
        .filter(|&rounds| rounds > place && survey.is_counted(rounds))?;
    // A loop that has data of its own may hold one value against them all.
    let visits_a_list = match survey.statement(rounds)? {
        StatementKind::For { over, .. } => matches!(**over, Iteration::Each(_)),
        _ => false,
    };
    let computes = |inner: usize| {
        survey
            .expr(inner)
            .is_some_and(|expr| matches!(expr.kind, ExprKind::Call(..)) && !survey.calls_any(expr, PRINTING))
    };
    let has_own_data = visits_a_list || survey.inside(rounds)?.any(computes);
    let is_shown_or_added = |&read: &usize| {
        let is_shown = matches!(survey.outer_kind(read), Some(ExprKind::Call(..) | ExprKind::Template(_)));
        survey.is_inside(read, rounds) && (is_shown || survey.is_an_amount(read))
    };
    (!has_own_data && reads.iter().all(is_shown_or_added)).then(|| {
        Diagnostic::warning(format!(
            "il valore di `{}` viene {how} una volta sola, ed è uguale a ogni giro",
            name.text
        ))
        .at(survey.span(place))
        .also(survey.span(reads[0]), "qui è sempre lo stesso")
        .help("sposta questa riga dentro il ciclo, all'inizio")
    })
}

/// A counted loop that only reads, with the sum after it.
pub fn added_afterwards(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let (target, value) = assignment(&survey.loop_body(place)?.last()?.kind)?;
    let variable = survey.variable(target).filter(|_| survey.is_input(value) && !survey.may_leave(place))?;
    let sum = survey.next_statement(place).filter(|_| survey.is_counted(place))?;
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
    (is_a_total && survey.is_written_as(divisor, &how_many)).then(|| {
        Diagnostic::warning(format!("`{}` viene divisa a ogni giro", survey.name(variable)))
            .at(survey.span(place))
            .help("per la media si divide una volta sola: sposta questa riga dopo il `fine` del ciclo")
    })
}

/// A search that says it has failed at each element that is not the one.
pub fn not_found_yet(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Branch { arms, otherwise } = survey.statement(place)? else { return None };
    let ([(condition, _)], [Statement { kind: StatementKind::Expression(call), .. }]) =
        (&arms[..], &otherwise[..])
    else {
        return None;
    };
    let (left, Comparison::Equal, right) = condition.compared()? else { return None };
    let rounds = survey.parent(place)?;
    let StatementKind::For { names, body, .. } = survey.statement(rounds)? else { return None };
    let own = survey.named(names.last()?).filter(|&own| body.len() == 1 && !survey.mentions(call, own))?;
    let (element, wanted) = if survey.mentions(left, own) { (left, right) } else { (right, left) };
    // A search is for something given, where a report on each element looks for a fixed value.
    let list = survey.source_of(place, element).filter(|_| wanted.name().is_some())?;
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

/// The value that only says to stop, added in with the others.
pub fn sentinel_added(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let condition = survey.loop_condition(place)?;
    let (left, Comparison::Equal | Comparison::NotEqual, sentinel) = condition.compared()? else {
        return None;
    };
    let variable = survey.variable(left).filter(|_| sentinel.number().is_some_and(|number| number < 0.0))?;
    let [read] = survey.writes_inside(variable, place).collect::<Vec<_>>()[..] else { return None };
    let sum = survey
        .next_statement(read.place)
        .filter(|_| read.value.is_some_and(|value| survey.is_input(value)))?;
    let total = survey.step(sum).filter(|step| survey.variable(step.amount) == Some(variable))?.variable;
    // One who starts from 1, or takes the last value away again, has thought of it.
    let [start, _] = survey.writes[total][..] else { return None };
    let first_use = survey.reads[total].iter().find(|&&read| !survey.is_inside(read, place))?;
    let is_mended = match survey.outer_kind(*first_use) {
        Some(ExprKind::Arithmetic(_, rest)) => matches!(rest[0].0, Arithmetic::Add | Arithmetic::Subtract),
        _ => false,
    };
    let (name, sentinel) = (survey.name(variable), survey.text(sentinel.span));
    (start.value?.number() == Some(0.0) && !is_mended).then(|| {
        Diagnostic::warning(format!("qui entra nel conto anche il {sentinel}, che serve solo a fermarsi"))
            .at(survey.span(sum))
            .help(format!("metti il conto dentro un `se {name} != {sentinel}`"))
    })
}
