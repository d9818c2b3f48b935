//! What kind of value an expression has, where that is the same on every run.

use super::builtins::{NUMERIC, READING_TEXT};
use super::{Survey, Write};
use crate::resolve::Kind;
use crate::resolve::signature::Style;
use crate::syntax::ast::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Unknown,
    Number,
    Boolean,
    Text,
    /// A text just as `leggi` gave it.
    Typed,
    List,
    Function,
}

impl ValueKind {
    pub fn is_text(self) -> bool {
        matches!(self, ValueKind::Text | ValueKind::Typed)
    }

    /// Whether its indexes go from 0 to one less than its length.
    pub fn is_sequence(self) -> bool {
        self.is_text() || self == ValueKind::List
    }

    /// Whether only an assignment can change it.
    pub fn is_scalar(self) -> bool {
        self.is_text() || matches!(self, ValueKind::Number | ValueKind::Boolean)
    }

    fn or(self, other: ValueKind) -> ValueKind {
        match (self, other) {
            _ if self == other => self,
            _ if self.is_text() && other.is_text() => ValueKind::Text,
            _ => ValueKind::Unknown,
        }
    }
}

/// Each round of inference can only lose knowledge. A chain of assignments that needs more rounds than this
/// is given up.
const MAX_ROUNDS: usize = 10;

/// Each variable is taken to keep the kind of its first value, until some assignment says otherwise.
pub(super) fn infer(survey: &mut Survey) {
    let variables = survey.variables();
    survey.kinds = vec![ValueKind::Unknown; variables.len()];
    let has_only_known_values = |&id: &usize| {
        matches!(variables[id].kind, Kind::Variable | Kind::Constant | Kind::Setting)
            && !survey.is_open_to_others(id)
            && !survey.writes[id].is_empty()
    };
    let mut own: Vec<usize> = (0..variables.len()).filter(has_only_known_values).collect();
    own.sort_by_key(|&id| survey.writes[id][0].place);
    for &id in &own {
        survey.kinds[id] = survey.writes[id][0].value.map_or(ValueKind::Unknown, |value| survey.kind(value));
    }
    for _ in 0..MAX_ROUNDS {
        let before = survey.kinds.clone();
        for &id in &own {
            let given = survey.writes[id].iter().map(|write| kind_written(survey, id, write));
            survey.kinds[id] = given.fold(survey.kinds[id], ValueKind::or);
        }
        if survey.kinds == before {
            return;
        }
    }
    survey.kinds.fill(ValueKind::Unknown);
}

fn kind_written(survey: &Survey, variable: usize, write: &Write) -> ValueKind {
    match (write.value, survey.statement(write.place)) {
        (Some(value), _) => survey.kind(value),
        (None, Some(StatementKind::Update { operator, value, .. })) => {
            combined(survey.kinds[variable], *operator, survey.kind(value))
        }
        _ => ValueKind::Unknown,
    }
}

/// The kind of the result of an operation, supposing that it does not fail.
pub fn combined(left: ValueKind, operator: Arithmetic, right: ValueKind) -> ValueKind {
    match (left, operator, right) {
        (_, Arithmetic::Add | Arithmetic::Multiply, _) if left.is_text() || right.is_text() => {
            ValueKind::Text
        }
        (ValueKind::Number, Arithmetic::Add, _) | (_, Arithmetic::Add, ValueKind::Number) => {
            ValueKind::Number
        }
        (ValueKind::List, Arithmetic::Add, _) | (_, Arithmetic::Add, ValueKind::List) => ValueKind::List,
        (ValueKind::Number, Arithmetic::Multiply, ValueKind::Number) => ValueKind::Number,
        (_, Arithmetic::Add | Arithmetic::Multiply, _) => ValueKind::Unknown,
        _ => ValueKind::Number,
    }
}

impl Survey<'_> {
    pub fn kind(&self, expr: &Expr) -> ValueKind {
        match &expr.kind {
            ExprKind::Literal(Literal::Int(_) | Literal::Big(_) | Literal::Real(_)) | ExprKind::Negate(_) => {
                ValueKind::Number
            }
            ExprKind::Literal(Literal::Text(_)) | ExprKind::Template(_) => ValueKind::Text,
            ExprKind::Literal(Literal::Bool(_))
            | ExprKind::Not(_)
            | ExprKind::Comparison(..)
            | ExprKind::Logic(..) => ValueKind::Boolean,
            ExprKind::List(_) => ValueKind::List,
            ExprKind::Function(_) => ValueKind::Function,
            ExprKind::Name(_) if self.function(expr).is_some() => ValueKind::Function,
            ExprKind::Name(_) => match (self.variable(expr), self.builtin(expr)) {
                (Some(variable), _) => self.kinds[variable],
                (_, Some(builtin)) if builtin.style != Style::Constant => ValueKind::Function,
                _ => ValueKind::Unknown,
            },
            ExprKind::Arithmetic(first, rest) => {
                rest.iter().fold(self.kind(first), |left, (operator, right)| {
                    combined(left, *operator, self.kind(right))
                })
            }
            _ if self.calls_any(expr, READING_TEXT) => ValueKind::Typed,
            _ if self.calls_any(expr, NUMERIC) => ValueKind::Number,
            _ => ValueKind::Unknown,
        }
    }
}
