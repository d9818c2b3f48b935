//! What the checks ask about where a value comes from, and what it is used for.

use super::Survey;
use crate::syntax::ast::*;

impl<'a> Survey<'a> {
    /// Whether it is a call that reads what the user types.
    pub fn is_input(&self, expr: &Expr) -> bool {
        self.called_builtin(expr).is_some_and(|name| name.starts_with("leggi") && name != "leggi_file")
    }

    /// The first call that reads into the variable.
    pub fn input_of(&self, variable: usize) -> Option<&'a Expr> {
        self.writes[variable].iter().filter_map(|write| write.value).find(|value| self.is_input(value))
    }

    /// The value of a variable that is only ever given one.
    pub fn only_value(&self, name: &Expr) -> Option<&'a Expr> {
        let [write] = self.writes[self.variable(name)?][..] else { return None };
        write.value
    }

    /// The `v` of `lunghezza(v)`.
    pub fn measured<'e>(&self, length: &'e Expr) -> Option<&'e Expr> {
        let ExprKind::Call(_, arguments) = &length.kind else { return None };
        Some(&arguments.first()?.value).filter(|_| self.called_builtin(length) == Some("lunghezza"))
    }

    /// Whether it is only ever indexed, and so keeps its length.
    pub fn is_only_looked_into(&self, variable: usize) -> bool {
        self.is_followed(variable)
            && self.reads[variable]
                .iter()
                .all(|&read| matches!(self.outer_kind(read), Some(ExprKind::Index(..))))
    }

    pub fn is_a_divisor(&self, place: usize) -> bool {
        let divides = |(operator, divisor): &(Arithmetic, Expr)| {
            matches!(operator, Arithmetic::Divide | Arithmetic::Quotient | Arithmetic::Remainder)
                && divisor.span == self.span(place)
        };
        matches!(self.outer_kind(place), Some(ExprKind::Arithmetic(_, rest)) if rest.iter().any(divides))
    }

    /// The entries of a variable that is only ever given one dictionary, written in the program.
    pub fn entries_of(&self, dictionary: &Expr) -> Option<&'a [(Expr, Expr)]> {
        if let ExprKind::Dictionary(entries) = &self.only_value(dictionary)?.kind {
            Some(entries)
        } else {
            None
        }
    }

    /// The elements of a variable that is only ever given one list, written in the program.
    pub fn elements(&self, list: &Expr) -> Option<&'a [Expr]> {
        let ExprKind::List(items) = &self.only_value(list)?.kind else { return None };
        Some(&items[..]).filter(|items| !items.is_empty())
    }

    /// The list that `element` comes from, by an index or by a `per ogni` that holds `place`.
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
