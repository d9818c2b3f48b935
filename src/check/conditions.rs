//! A condition that is always true or never is, and one that an earlier one hides.
//!
//! ```text
//! se voto < 1 e voto > 10            se voto >= 6 … altrimenti se voto >= 9
//! ```

use super::survey::Survey;
use super::survey::samples::Trial;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::*;

/// Each arm is held against all that come before it.
const MAX_ARMS: usize = 30;

fn constant_outcome(survey: &Survey, condition: &Expr) -> Option<bool> {
    let trial = Trial::of(survey, &[condition])?;
    let outcomes: Vec<bool> =
        trial.samples().iter().map(|sample| trial.holds(condition, sample)).collect::<Option<_>>()?;
    outcomes.iter().all(|&outcome| outcome == outcomes[0]).then_some(outcomes[0])
}

pub fn fixed(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let condition = survey
        .expr(place)
        .filter(|expr| matches!(expr.kind, ExprKind::Logic(..) | ExprKind::Comparison(..)))?;
    let outer = survey.outer_expr(place);
    if outer.is_some_and(|outer| matches!(outer.kind, ExprKind::Logic(..))) || survey.inside(place).is_none()
    {
        return None;
    }
    let is_true = constant_outcome(survey, condition)?;
    let warning = always(is_true).at(condition.span);
    let (ExprKind::Logic(logic, operands), subject) =
        (&condition.kind, Trial::of(survey, &[condition])?.subject)
    else {
        return Some(warning.help("controlla il verso dei confronti"));
    };
    let (written, meant, help) = match (logic, is_true) {
        (Logic::And, false) => {
            ("e", "o", format!("`{subject}` non può essere tutte e due le cose: se ne basta una, serve `o`"))
        }
        (Logic::Or, true) => (
            "o",
            "e",
            format!("per ogni `{subject}` vale almeno una delle due: se servono entrambe, scrivi `e`"),
        ),
        _ => return Some(warning.help("controlla il verso dei confronti")),
    };
    let [first, second] = &operands[..] else { return Some(warning.help(help)) };
    let between = Span { start: first.span.end, end: second.span.start };
    let mended = survey.text(between).to_lowercase().replacen(written, meant, 1);
    Some(if survey.text(between).contains('#') {
        warning.help(help)
    } else {
        warning.help(help).fix(between, mended)
    })
}

pub fn hidden(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let conditions: Vec<&Expr> = match (survey.statement(place), survey.expr(place).map(|expr| &expr.kind)) {
        (Some(StatementKind::Branch { arms, .. }), _) => {
            arms.iter().map(|(condition, _)| condition).collect()
        }
        (_, Some(ExprKind::Conditional(arms, _))) => arms.iter().map(|(condition, _)| condition).collect(),
        _ => return None,
    };
    let trial = Trial::of(survey, &conditions[..conditions.len().min(MAX_ARMS)])?;
    let samples = trial.samples();
    let hider = |(arm, condition): (usize, &&Expr)| {
        let catcher =
            |sample| conditions[..arm].iter().find(|earlier| trial.holds(earlier, sample) == Some(true));
        let possible = samples.iter().filter(|sample| trial.holds(condition, sample) != Some(false));
        let catchers: Vec<_> = possible.map(catcher).collect::<Option<_>>()?;
        Some((condition.span, catchers.first()?.span))
    };
    let (span, earlier) = conditions.iter().enumerate().take(MAX_ARMS).find_map(hider)?;
    Some(never_chosen(span, earlier))
}

/// `n mod 2 == 2`, and `minuscolo(r) == "SI"`.
pub fn impossible_value(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let condition = survey.expr(place)?;
    let ExprKind::Comparison(left, rest) = &condition.kind else { return None };
    let [(comparison @ (Comparison::Equal | Comparison::NotEqual), right)] = &rest[..] else { return None };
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
        _ => return None,
    };
    Some(always(*comparison == Comparison::NotEqual).at(condition.span).help(help))
}

/// A case that asks all that an earlier one does, and more: `n mod 15 == 0` after `n mod 3 == 0`.
pub fn narrower(survey: &Survey, place: usize) -> Option<Diagnostic> {
    let StatementKind::Branch { arms, .. } =
        survey.statement(place).filter(|_| hidden(survey, place).is_none())?
    else {
        return None;
    };
    let multiple = |condition: &'_ Expr| {
        let written: String = survey.text(condition.span).split_whitespace().collect::<Vec<_>>().join(" ");
        let (subject, divisor) = written.strip_suffix(" == 0")?.rsplit_once(" mod ")?;
        Some((subject.to_owned(), divisor.parse::<u64>().ok()?))
            .filter(|_| matches!(condition.kind, ExprKind::Comparison(..)))
    };
    let implies = |part: &Expr, earlier: &Expr| match (multiple(part), multiple(earlier)) {
        _ if survey.text(earlier.span).contains('(') => false,
        (Some((subject, divisor)), Some((other, factor))) => {
            subject == other && divisor.is_multiple_of(factor)
        }
        _ => survey.text(part.span) == survey.text(earlier.span),
    };
    arms.iter().take(MAX_ARMS).enumerate().find_map(|(arm, (condition, _))| {
        let parts = if let ExprKind::Logic(Logic::And, parts) = &condition.kind {
            parts
        } else {
            std::slice::from_ref(condition)
        };
        let (earlier, _) =
            arms[..arm].iter().find(|(earlier, _)| parts.iter().any(|part| implies(part, earlier)))?;
        Some(never_chosen(condition.span, earlier.span))
    })
}

fn always(is_true: bool) -> Diagnostic {
    Diagnostic::warning(if is_true {
        "questa condizione è sempre vera"
    } else {
        "questa condizione non è mai vera"
    })
}

fn never_chosen(case: Span, earlier: Span) -> Diagnostic {
    Diagnostic::warning("questo caso non viene mai scelto")
        .at(case)
        .also(earlier, "quando sarebbe vero, è già vera una condizione che viene prima")
        .help("conta solo la prima condizione vera: metti più in alto il caso più particolare")
}
