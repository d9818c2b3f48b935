//! What the checks ask about loops, and about how a variable changes.

use super::{Survey, Write};
use crate::diagnostic::text::folded;
use crate::syntax::ast::*;
use crate::syntax::tokens::tokens;
use crate::syntax::visit::Node;

impl<'a> Survey<'a> {
    pub fn name(&self, variable: usize) -> &'a str {
        &self.subject.resolution.variables[variable].name
    }

    /// Whether a later entry of the session may change it.
    pub fn is_open_to_others(&self, variable: usize) -> bool {
        self.subject.mode.in_session() && self.subject.resolution.variables[variable].slot.is_some()
    }

    /// Going through a variable's uses for each of them takes the square of their number.
    pub fn is_followed(&self, variable: usize) -> bool {
        const MAX_USES: usize = 300;
        self.reads[variable].len() + self.writes[variable].len() <= MAX_USES
    }

    /// Whether only the function that holds `place` changes it.
    pub fn changes_only_in_sight(&self, variable: usize, place: usize) -> bool {
        let owner = self.owner(place);
        let is_in_sight = |write: &Write| {
            self.owner(write.place) == owner
                || matches!(self.statement(write.place), Some(StatementKind::Declare { .. }))
        };
        !self.is_open_to_others(variable)
            && self.is_followed(variable)
            && self.writes[variable].iter().all(is_in_sight)
    }

    pub fn is_older_than(&self, variable: usize, place: usize) -> bool {
        let (declared, span) = (self.subject.resolution.variables[variable].span, self.span(place));
        !declared.touches(span)
    }

    pub fn writes_inside(&self, variable: usize, outer: usize) -> impl Iterator<Item = Write<'a>> {
        let writes = &self.writes[variable];
        let first = writes.partition_point(|write| write.place <= outer);
        writes[first..].iter().copied().take_while(move |write| self.is_inside(write.place, outer))
    }

    pub fn is_callee(&self, place: usize) -> bool {
        let outer = self.outer_expr(place);
        matches!(outer, Some(Expr { kind: ExprKind::Call(callee, _), .. }) if callee.span == self.span(place))
    }

    pub fn mentions(&self, expr: &Expr, variable: usize) -> bool {
        Node::Expr(expr)
            .descendants()
            .any(|node| matches!(node, Node::Expr(inner) if self.variable(inner) == Some(variable)))
    }

    /// `x += k`, or `x = x + k`, and their kin.
    pub fn step(&self, place: usize) -> Option<(usize, Arithmetic, &'a Expr)> {
        match self.statement(place)? {
            StatementKind::Update { target, operator, value } => {
                Some((self.variable(target)?, *operator, value))
            }
            StatementKind::Assign { targets, values } if targets.len() == 1 => {
                let (variable, ExprKind::Arithmetic(first, rest)) =
                    (self.variable(&targets[0])?, &values[0].kind)
                else {
                    return None;
                };
                match &rest[..] {
                    [(operator, amount)] if self.variable(first) == Some(variable) => {
                        Some((variable, *operator, amount))
                    }
                    [(operator @ (Arithmetic::Add | Arithmetic::Multiply), last)]
                        if self.variable(last) == Some(variable) =>
                    {
                        Some((variable, *operator, first))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The one that follows in the same block.
    pub fn next_statement(&self, place: usize) -> Option<usize> {
        let next = Some(self.inside(place)?.end)
            .filter(|&next| next < self.len() && self.statement(next).is_some())?;
        let (this, that) = (self.span(place), self.span(next));
        let between = self.text((this.end <= that.start).then(|| this.after().to(that.before()))?);
        let is_blank = tokens(between, 0).all(|token| !token.is_code() || token.is(";"));
        (is_blank && self.parent(next) == self.parent(place)).then_some(next)
    }

    /// Whether a loop may end otherwise than by its own condition.
    pub fn may_leave(&self, outer: usize) -> bool {
        let leaves = |inner: usize| match (self.statement(inner), self.expr(inner)) {
            (Some(StatementKind::Return(_)), _) => true,
            (Some(StatementKind::Break), _) => self.innermost_loop(inner) == Some(outer),
            (_, Some(expr)) => {
                let calls_a_function =
                    matches!(expr.kind, ExprKind::Call(..)) && self.called_builtin(expr).is_none();
                self.stops(expr) || (calls_a_function && self.functions_may_stop)
            }
            _ => false,
        };
        self.is_attempted(outer) || self.inside(outer).is_none_or(|mut inside| inside.any(leaves))
    }

    /// Whether what its statement says before the expression, or the function that returns it, has one of these words.
    pub fn is_called(&self, place: usize, stems: &[&str]) -> bool {
        let Some(statement) = self.ancestors(place).find(|&outer| self.statement(outer).is_some()) else {
            return false;
        };
        let words =
            match (self.statement(statement), self.owner(place).and_then(|owner| self.statement(owner))) {
                (Some(StatementKind::Return(_)), Some(StatementKind::Function { name, .. })) => {
                    folded(&name.text)
                }
                _ if self.span(statement).start > self.span(place).start => return false,
                _ => folded(&self.quoted(self.span(statement).before().to(self.span(place).before()))),
            };
        words.split(|c: char| !c.is_alphabetic()).any(|word| stems.iter().any(|stem| word.starts_with(stem)))
    }

    /// Those of a variable that is only ever given one list, written in the program.
    pub fn elements(&self, list: &'a Expr) -> Option<&'a [Expr]> {
        let [write] = self.writes[self.variable(list)?][..] else { return None };
        let ExprKind::List(items) = &write.value?.kind else { return None };
        Some(&items[..]).filter(|items| !items.is_empty())
    }

    /// The list that `element` comes from, by an index or by a `per ogni` round `place`.
    pub fn source_of(&self, place: usize, element: &'a Expr) -> Option<&'a Expr> {
        if let ExprKind::Index(list, _) = &element.kind {
            return Some(list);
        }
        let variable = self.variable(element)?;
        self.ancestors(place).find_map(|outer| match self.statement(outer)? {
            StatementKind::For { names, over, .. }
                if names.len() == 1 && self.named(&names[0]) == Some(variable) =>
            {
                if let Iteration::Each(list) = &**over { Some(list) } else { None }
            }
            _ => None,
        })
    }
}
