//! A condition that is always true or never is, and one that an earlier one hides.
//!
//! ```text
//! se voto < 1 e voto > 10            se voto >= 6 … altrimenti se voto >= 9
//! ```

use super::survey::Survey;
use super::survey::flow::divisibility;
use super::survey::samples::Trial;
use super::survey::spelling::have_the_same_tokens;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;

/// Each arm is held against all that come before it, so only the first so many are looked at.
const MAX_ARMS: usize = 30;

/// A condition that comes out the same for every value of what it compares.
pub fn fixed(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let condition = survey
        .expr(place)
        .filter(|expr| matches!(expr.kind, ExprKind::Logic(..) | ExprKind::Comparison(..)))?;
    let is_part_of_another = matches!(survey.outer_kind(place), Some(ExprKind::Logic(..)));
    if is_part_of_another || survey.inside(place).is_none() {
        return None;
    }
    let trial = Trial::of(survey, &[condition])?;
    let (is_true, subject) = (constant_outcome(&trial, condition)?, trial.subject);
    let warning = always(is_true).at(condition.span);
    Some(match &condition.kind {
        ExprKind::Logic(Logic::And, operands) if !is_true => {
            let help = format!("`{subject}` non può essere tutte e due le cose: se ne basta una, serve `o`");
            with_other_word(survey, warning.help(help), operands, "o")
        }
        ExprKind::Logic(Logic::Or, operands) if is_true => {
            let help = format!(
                "qualunque sia `{subject}`, almeno una delle due condizioni è vera: al posto di `o` scrivi `e`"
            );
            with_other_word(survey, warning.help(help), operands, "e")
        }
        _ => warning.help("controlla il verso dei confronti"),
    })
}

fn constant_outcome(trial: &Trial, condition: &Expr) -> Option<bool> {
    let outcomes: Vec<bool> =
        trial.samples().iter().map(|sample| trial.holds(condition, sample)).collect::<Option<_>>()?;
    outcomes.iter().all(|&outcome| outcome == outcomes[0]).then_some(outcomes[0])
}

/// Adds the fix that changes the word between the operands, if there are just two.
fn with_other_word(survey: &Survey, warning: Diagnostic, operands: &[Expr], meant: &str) -> Diagnostic {
    let [first, second] = operands else { return warning };
    survey.with_operator(warning, [first, second], meant)
}

/// A case whose every value is caught by some earlier one.
pub fn hidden<'a>(survey: &Survey<'a>, place: usize) -> Option<Diagnostic> {
    let conditions: Vec<&Expr> = match (survey.statement(place), survey.expr(place).map(|expr| &expr.kind)) {
        (Some(StatementKind::Branch { arms, .. }), _) => {
            arms.iter().map(|(condition, _)| condition).collect()
        }
        (_, Some(ExprKind::Conditional(arms, _))) => arms.iter().map(|(condition, _)| condition).collect(),
        _ => return None,
    };
    let trial = Trial::of(survey, &conditions[..conditions.len().min(MAX_ARMS)])?;
    let samples = trial.samples();
    let hider = |(arm, condition): (usize, &&'a Expr)| {
        let catcher =
            |sample| conditions[..arm].iter().find(|earlier| trial.holds(earlier, sample) == Some(true));
        let possible = samples.iter().filter(|sample| trial.holds(condition, sample) != Some(false));
        let catchers: Vec<_> = possible.map(catcher).collect::<Option<_>>()?;
        Some((*condition, **catchers.first()?))
    };
    let (case, earlier) = conditions.iter().enumerate().take(MAX_ARMS).find_map(hider)?;
    Some(never_chosen(survey, case, earlier))
}

/// `n mod 2 == 2`, and `minuscolo(r) == "SI"`.
pub fn impossible_value(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let condition = survey.expr(place)?;
    let (left, comparison @ (Comparison::Equal | Comparison::NotEqual), right) = condition.compared()? else {
        return None;
    };
    let help = match (&left.kind, survey.called_builtin(left), right.literal()?) {
        (ExprKind::Arithmetic(_, steps), _, &Literal::Int(value)) => {
            let (Arithmetic::Remainder, divisor) = steps.last()? else { return None };
            let &Literal::Int(divisor @ 1..) = divisor.literal()? else { return None };
            (value >= divisor).then(|| {
                format!("questo resto va da 0 a {}, ed è 0 quando la divisione è esatta", divisor - 1)
            })?
        }
        (_, Some("minuscolo"), Literal::Text(text)) if text.to_lowercase() != **text => {
            format!("un testo in minuscolo va confrontato con `\"{}\"`", text.to_lowercase())
        }
        (_, Some("maiuscolo"), Literal::Text(text)) if text.to_uppercase() != **text => {
            format!("un testo in maiuscolo va confrontato con `\"{}\"`", text.to_uppercase())
        }
        (_, _, Literal::Text(text)) if &**text == "giu" && is_a_key(survey, left) => {
            "quella freccia si chiama `\"giù\"`, con l'accento".into()
        }
        _ => return None,
    };
    Some(always(comparison == Comparison::NotEqual).at(condition.span).help(help))
}

fn is_a_key(survey: &Survey, name: &Expr) -> bool {
    let is_pressed = |value: &Expr| matches!(&value.kind, ExprKind::Call(callee, _) if survey.is_written_as(callee, "schermo.tasto"));
    survey
        .variable(name)
        .is_some_and(|id| survey.writes[id].last().and_then(|write| write.value).is_some_and(is_pressed))
}

/// A case that asks all that an earlier one does, and more: `n mod 15 == 0` after `n mod 3 == 0`.
pub fn narrower(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Branch { arms, .. } = survey.statement(place)? else { return None };
    if hidden(survey, place).is_some() {
        return None;
    }
    arms.iter().take(MAX_ARMS).enumerate().find_map(|(arm, (condition, _))| {
        let parts = match &condition.kind {
            ExprKind::Logic(Logic::And, parts) => parts,
            _ => std::slice::from_ref(condition),
        };
        let is_implied = |earlier: &&Expr| parts.iter().any(|part| implies(survey, part, earlier));
        let earlier = arms[..arm].iter().map(|(earlier, _)| earlier).find(is_implied)?;
        Some(never_chosen(survey, condition, earlier))
    })
}

fn implies(survey: &Survey, condition: &Expr, other: &Expr) -> bool {
    // A call could give another value the second time.
    if other.has_a_call() {
        return false;
    }
    let whole_divisor = |condition| {
        let (dividend, divisor) = divisibility(condition)?;
        let &Literal::Int(divisor @ 1..) = divisor.literal()? else { return None };
        Some((dividend, divisor))
    };
    match (whole_divisor(condition), whole_divisor(other)) {
        (Some((dividend, divisor)), Some((other_dividend, factor))) => {
            have_the_same_tokens(survey.text(dividend), survey.text(other_dividend)) && divisor % factor == 0
        }
        _ => survey.are_alike(condition, other),
    }
}

fn always(is_true: bool) -> Diagnostic {
    Diagnostic::warning(if is_true {
        "questa condizione è sempre vera"
    } else {
        "questa condizione non è mai vera"
    })
}

fn never_chosen(survey: &Survey, case: &Expr, earlier: &Expr) -> Diagnostic {
    let warning = Diagnostic::warning("questo caso non viene mai scelto").at(case.span);
    if survey.are_alike(case, earlier) {
        return warning
            .also(earlier.span, "è la stessa condizione")
            .help("cambia una delle due: forse qui il confronto va nell'altro verso");
    }
    warning.also(earlier.span, "viene scelto prima questo").help(format!(
        "conta solo la prima condizione vera: metti il caso `{}` prima di `{}`",
        survey.quoted(case.span),
        survey.quoted(earlier.span)
    ))
}
