//! Tries conditions on one value from each stretch that their constants mark off.
//!
//! `x < 1 e x > 10` is the same anywhere below 1, between 1 and 10, and above 10. So five values of `x`
//! tell all that there is to know of it.

use std::cmp::Ordering;

use super::Survey;
use crate::syntax::ast::*;

/// Trying every sample on every comparison takes the square of this.
const MAX_CONSTANTS: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub enum Sample<'a> {
    Number(f64),
    Text(&'a str),
    /// A text that no condition names.
    Other,
}

/// The first thing that some conditions compare with a constant, and the values worth trying for it.
pub struct Trial<'a> {
    survey: &'a Survey<'a>,
    pub subject: &'a str,
    pub constants: Vec<Sample<'a>>,
}

fn constant(expr: &Expr) -> Option<Sample<'_>> {
    // Further from zero, a real cannot tell an integer from the next.
    const EXACT: i64 = 1 << 50;
    match expr.literal()? {
        Literal::Int(int) if (-EXACT..EXACT).contains(int) => Some(Sample::Number(*int as f64)),
        Literal::Real(real) if real.abs() < EXACT as f64 => Some(Sample::Number(*real)),
        Literal::Text(text) => Some(Sample::Text(text)),
        _ => None,
    }
}

/// A pair of neighbours in a chain of comparisons.
struct Link<'a> {
    left: &'a Expr,
    comparison: Comparison,
    right: &'a Expr,
}

fn links(expr: &Expr) -> Vec<Link<'_>> {
    let ExprKind::Comparison(_, rest) = &expr.kind else { return Vec::new() };
    let pairs = expr.operands().into_iter().zip(rest);
    pairs.map(|(left, (comparison, right))| Link { left, comparison: *comparison, right }).collect()
}

impl<'a> Trial<'a> {
    /// `None` if a call among them might change something, or give another value each time.
    pub fn of(survey: &'a Survey<'a>, conditions: &[&'a Expr]) -> Option<Trial<'a>> {
        let exprs: Vec<&Expr> = conditions.iter().flat_map(|condition| condition.parts()).collect();
        if exprs.iter().any(|expr| {
            matches!(expr.kind, ExprKind::Call(..)) && survey.called_builtin(expr) != Some("lunghezza")
        }) {
            return None;
        }
        let sides = exprs
            .into_iter()
            .flat_map(links)
            .flat_map(|Link { left, right, .. }| [(left, right), (right, left)]);
        let compared: Vec<(&Expr, Sample)> = sides
            .filter(|(subject, _)| subject.literal().is_none())
            .filter_map(|(subject, other)| Some((subject, constant(other)?)))
            .collect();
        let subject = survey.text(compared.first()?.0.span);
        let constants: Vec<Sample> = compared
            .into_iter()
            .filter(|(other, _)| survey.is_written_as(other, subject))
            .map(|(_, sample)| sample)
            .collect();
        (2..=MAX_CONSTANTS).contains(&constants.len()).then_some(Trial { survey, subject, constants })
    }

    /// The constants, a number between each two and beyond each end, and another text if any is a text.
    pub fn samples(&self) -> Vec<Sample<'a>> {
        let number = |sample: &Sample| if let Sample::Number(number) = sample { Some(*number) } else { None };
        let mut numbers: Vec<f64> = self.constants.iter().filter_map(number).collect();
        numbers.sort_by(f64::total_cmp);
        let between = numbers.windows(2).map(|pair| f64::midpoint(pair[0], pair[1]));
        let beyond =
            numbers.first().map(|least| least - 1.0).into_iter().chain(numbers.last().map(|most| most + 1.0));
        let other = (numbers.len() < self.constants.len()).then_some(Sample::Other);
        self.constants.iter().cloned().chain(between.chain(beyond).map(Sample::Number)).chain(other).collect()
    }

    /// Whether the condition holds when the subject is `sample`, or `None` if that depends on something else.
    pub fn holds(&self, condition: &Expr, sample: &Sample) -> Option<bool> {
        match &condition.kind {
            ExprKind::Not(inner) => self.holds(inner, sample).map(|holds| !holds),
            ExprKind::Logic(logic, operands) => {
                joined(*logic == Logic::Or, operands.iter().map(|operand| self.holds(operand, sample)))
            }
            ExprKind::Comparison(..) => {
                joined(false, links(condition).into_iter().map(|link| self.compare(link, sample)))
            }
            _ => None,
        }
    }

    fn compare(&self, Link { left, comparison, right }: Link, sample: &Sample) -> Option<bool> {
        let is_subject = |side: &Expr| self.survey.is_written_as(side, self.subject);
        let (left, right) = match (is_subject(left), is_subject(right)) {
            (true, false) => (sample.clone(), constant(right)?),
            (false, true) => (constant(left)?, sample.clone()),
            _ => return None,
        };
        let order = || {
            if let (Sample::Number(left), Sample::Number(right)) = (&left, &right) {
                left.partial_cmp(right)
            } else {
                None
            }
        };
        match comparison {
            Comparison::Equal => Some(left == right),
            Comparison::NotEqual => Some(left != right),
            Comparison::Less => order().map(Ordering::is_lt),
            Comparison::LessOrEqual => order().map(Ordering::is_le),
            Comparison::Greater => order().map(Ordering::is_gt),
            Comparison::GreaterOrEqual => order().map(Ordering::is_ge),
            Comparison::In | Comparison::NotIn => None,
        }
    }
}

/// One operand that is `decisive` settles the whole: `vero` does for `o`, and `falso` for `e`.
fn joined(decisive: bool, operands: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let operands: Vec<Option<bool>> = operands.collect();
    if operands.contains(&Some(decisive)) {
        Some(decisive)
    } else {
        (!operands.contains(&None)).then_some(!decisive)
    }
}
