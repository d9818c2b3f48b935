//! A `per` that counts the wrong way, or from the wrong number.
//!
//! ```text
//! per i da n a 1                     per d da 0 a n … n mod d
//! ```

use super::survey::Survey;
use super::survey::flow::{assignment, divisibility};
use super::survey::wording::has_stem;
use crate::diagnostic::Diagnostic;
use crate::resolve::Kind;
use crate::syntax::ast::*;

/// The heading of a `per … da … a …`.
pub struct Range<'a> {
    pub counter: usize,
    pub from: &'a Expr,
    pub to: &'a Expr,
    pub step: Option<&'a Expr>,
}

impl<'a> Range<'a> {
    pub fn at(survey: &Survey<'a>, place: usize) -> Option<Range<'a>> {
        let StatementKind::For { names, over, .. } = survey.statement(place)? else { return None };
        let Iteration::Range { from, to, step } = &**over else { return None };
        Some(Range { counter: survey.named(&names[0])?, from, to, step: step.as_ref() })
    }

    /// The `v` of `a lunghezza(v) - 1`.
    pub fn list(&self, survey: &Survey) -> Option<&'a Expr> {
        let ExprKind::Arithmetic(length, rest) = &self.to.kind else { return None };
        let is_last = matches!(&rest[..], [(Arithmetic::Subtract, one)] if one.number() == Some(1.0));
        survey.measured(length).filter(|_| is_last)
    }
}

/// A range whose ends are the wrong way round for its step.
pub fn empty(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let Range { counter, from, to, step } = Range::at(survey, place)?;
    // One that ignores its counter may be padding a text to a width.
    let is_large = |bound| !survey.reads[counter].is_empty() && is_a_size(survey, place, bound);
    let stride = step.map_or(Some(1.0), Expr::number)?;
    let (first, last) = if stride > 0.0 { (from, to) } else { (to, from) };
    let problem = match (first.number(), last.number()) {
        (Some(first), Some(last)) if first > last => "questo ciclo non fa nemmeno un giro",
        (None, Some(0.0 | 1.0)) if is_large(first) && stride > 0.0 => {
            "questo ciclo parte dal fondo, ma conta in avanti"
        }
        (None, Some(0.0 | 1.0)) if is_large(first) => "questo ciclo parte dall'inizio, ma conta all'indietro",
        _ => return None,
    };
    let warning = Diagnostic::warning(problem).at(from.span.to(to.span));
    Some(match step {
        None => {
            warning.help("per contare all'indietro aggiungi `passo -1`").fix(to.span.after(), " passo -1")
        }
        Some(_) => warning.help("scambia i due estremi, oppure cambia il segno del passo"),
    })
}

/// Whether it is a length, or a number given from outside that no condition has looked at.
fn is_a_size(survey: &Survey, place: usize, expr: &Expr) -> bool {
    if let ExprKind::Arithmetic(first, rest) = &expr.kind {
        return rest.iter().all(|(_, operand)| operand.number() == Some(1.0))
            && is_a_size(survey, place, first);
    }
    let Some(variable) = survey.variable(expr).filter(|&id| survey.is_followed(id)) else {
        return survey.called_builtin(expr) == Some("lunghezza");
    };
    let is_compared =
        |&read: &usize| read < place && matches!(survey.outer_kind(read), Some(ExprKind::Comparison(..)));
    let is_given = match survey.writes[variable][..] {
        // A parameter called `n` is taken for a size, unless the file may pass it a negative number.
        [] => {
            survey.variables()[variable].kind == Kind::Parameter
                && survey.name(variable) == "n"
                && !survey.subject.file.text.contains("(-")
        }
        [write] => write.value.is_some_and(|value| {
            value.number().is_some_and(|number| number > 1.0)
                || matches!(survey.called_builtin(value), Some("leggi_intero" | "lunghezza"))
        }),
        _ => false,
    };
    is_given && !survey.reads[variable].iter().any(is_compared)
}

/// A range that starts from 0 where it needs 1, or from 1 where it needs 0.
pub fn wrong_start(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let range =
        Range::at(survey, place).filter(|range| range.step.is_none() && !survey.is_attempted(place))?;
    let name = survey.name(range.counter);
    let (problem, meant) = match range.from.number()? {
        0.0 if first_use(survey, place, range.counter) == Some(Use::Divisor) => {
            (format!("al primo giro `{name}` è 0, e non si può dividere per zero"), "1")
        }
        0.0 if first_use(survey, place, range.counter) == Some(Use::Factor) => {
            (format!("al primo giro `{name}` è 0, e il prodotto resta 0"), "1")
        }
        1.0 if skips_the_first(survey, place, &range) => {
            ("il primo elemento ha indice 0, e così resta fuori".into(), "0")
        }
        0.0 if reads_one_too_many(survey, place, &range) => (
            format!(
                "da 0 a `{}` i giri sono uno in più, perché contano tutti e due gli estremi",
                survey.quoted(range.to.span)
            ),
            "1",
        ),
        1.0 if stops_at_a_divisor(survey, place, range.counter) => {
            ("ogni numero è divisibile per 1, e così la risposta è sempre la stessa".into(), "2")
        }
        _ => return None,
    };
    Some(
        Diagnostic::warning(problem)
            .at(range.from.span)
            .help(format!("fai partire `{name}` da {meant}"))
            .instead(meant),
    )
}

#[derive(PartialEq)]
enum Use {
    Divisor,
    Factor,
}

/// What the counter is first used as, in a statement that every round reaches.
fn first_use(survey: &Survey, place: usize, counter: usize) -> Option<Use> {
    let read = *survey.reads[counter].first()?;
    let statement = survey.enclosing_statement(read)?;
    if !survey.is_always_reached(read, survey.loop_body(place)?.first()?.span) {
        return None;
    }
    if let Some(step) = survey.step(statement)
        && step.operator == Arithmetic::Multiply
        && survey.variable(step.amount) == Some(counter)
    {
        return Some(Use::Factor);
    }
    survey.is_a_divisor(read).then_some(Use::Divisor)
}

/// A loop that gives up at the first divisor that it finds, as a test for a prime does.
fn stops_at_a_divisor(survey: &Survey, place: usize, counter: usize) -> bool {
    let Some([Statement { kind: StatementKind::Branch { arms, .. }, .. }]) =
        survey.loop_body(place).map(|body| &body[..])
    else {
        return false;
    };
    let (condition, body) = &arms[0];
    let denies = |statement: &Statement| match &statement.kind {
        StatementKind::Return(Some(value)) => value.literal() == Some(&Literal::Bool(false)),
        other => assignment(other).is_some_and(|(_, value)| value.literal() == Some(&Literal::Bool(false))),
    };
    let is_exact =
        divisibility(condition).is_some_and(|(_, divisor)| survey.variable(divisor) == Some(counter));
    is_exact && body.first().is_some_and(denies)
}

/// A loop that reads so many values as the user has said, and uses its counter for nothing.
fn reads_one_too_many(survey: &Survey, place: usize, range: &Range) -> bool {
    let is_asked_for = survey
        .only_value(range.to)
        .is_some_and(|count| survey.is_input(count) && has_stem(survey.text(count.span), &["quant"]));
    let reads = |inner: usize| survey.expr(inner).is_some_and(|expr| survey.is_input(expr));
    is_asked_for
        && survey.reads[range.counter].is_empty()
        && survey.inside(place).is_some_and(|mut inside| inside.any(reads))
}

/// A loop that adds up or prints `v[i]` of a list written in the program, whose `v[0]` is used nowhere.
fn skips_the_first(survey: &Survey, place: usize, range: &Range) -> bool {
    let Some(list) = range.list(survey) else { return false };
    let Some((variable, elements)) = survey.variable(list).zip(survey.elements(list)) else { return false };
    // Any other first element may be a heading, or hold the place.
    let is_data = elements.first().and_then(Expr::number).is_some_and(|first| first > 0.0);
    let is_indexed_otherwise = |&read: &usize| match survey.outer_kind(read) {
        Some(ExprKind::Index(_, index)) => survey.variable(index) != Some(range.counter),
        _ => false,
    };
    let reads = &survey.reads[variable];
    let is_indexed = reads.iter().any(|&read| {
        survey.is_inside(read, place) && matches!(survey.outer_kind(read), Some(ExprKind::Index(..)))
    });
    let is_one_statement = survey.loop_body(place).is_some_and(|body| body.len() == 1);
    is_data && is_indexed && is_one_statement && !reads.iter().any(is_indexed_otherwise)
}
