//! What the statements round a wrong name tell about the right one.

use super::scopes::Resolver;
use super::{Binding, Kind};
use crate::syntax::ast::*;
use crate::syntax::tokens::tokens;
use crate::syntax::visit::Node;

/// What beginners call the counter of a loop.
pub(super) const COUNTERS: [&str; 4] = ["i", "j", "k", "giro"];

impl<'a> Resolver<'a> {
    /// The statements that hold the current one in its own function, and that one; the innermost first.
    fn open_statements(&self) -> impl Iterator<Item = &'a Statement> {
        let is_inside = |statement: &&Statement| !matches!(statement.kind, StatementKind::Function { .. });
        self.path.iter().rev().copied().take_while(is_inside)
    }

    /// The calls that are whole statements before `name`, in the blocks that are still open; the latest first.
    fn bare_calls_before(&self, name: &Name) -> impl Iterator<Item = &'a Expr> {
        let statements = self.scopes.iter().rev().flat_map(|scope| scope.statements.iter().rev());
        statements.filter(|statement| statement.span.end <= name.span.start).filter_map(|statement| {
            if let StatementKind::Expression(call @ Expr { kind: ExprKind::Call(..), .. }) = &statement.kind {
                Some(call)
            } else {
                None
            }
        })
    }

    /// For a name that is read and has never been declared. `similar` is the script's name that it resembles.
    pub(super) fn advice_from_context(&self, name: &Name, similar: Option<&str>) -> Option<String> {
        let text = &*name.text;
        let declares_it =
            |body: &Block| body.iter().flat_map(Statement::declared_names).any(|own| own.text == name.text);
        let from_a_loop = self.open_statements().find_map(|statement| match &statement.kind {
            StatementKind::While { body, .. } if declares_it(body) => {
                Some("nasce solo dentro il ciclo, ma serve già qui: copia la riga che la crea prima del `mentre`, e da quella dentro togli `sia`".into())
            }
            StatementKind::Times { count, .. } if COUNTERS.contains(&text) && count.span.end < name.span.start => {
                let count = self.quoted(count.span);
                let is_an_index = self.text_before(name.span).ends_with('[');
                let ends = if is_an_index { format!("0 a {count} - 1") } else { format!("1 a {count}") };
                Some(format!("`ripeti` non numera i giri: al suo posto scrivi `per {text} da {ends}`"))
            }
            StatementKind::For { names, over, .. } if let (Iteration::Each(list), [own]) = (&**over, &names[..]) => {
                let list = similar.filter(|&similar| similar == self.file.slice(list.span))?;
                Some(format!("in questo ciclo ogni elemento si chiama `{}`, e tutti insieme `{list}`", own.text))
            }
            _ => None,
        });
        if from_a_loop.is_some() || similar.is_some() {
            return from_a_loop;
        }
        self.missing_parameter(text).or_else(|| self.lost_answer(name))
    }

    /// In a function without parameters, which some call gives a value to.
    fn missing_parameter(&self, name: &str) -> Option<String> {
        let function = self.path.iter().rev().find_map(|statement| match &statement.kind {
            StatementKind::Function { function, .. } => Some(function),
            _ => None,
        })?;
        let has_argument = |node: Node| match node {
            Node::Expr(Expr { kind: ExprKind::Call(callee, arguments), .. }) => {
                callee.name().is_some_and(|callee| callee.text == function.name) && !arguments.is_empty()
            }
            _ => false,
        };
        let mut nodes = self
            .scopes
            .first()?
            .statements
            .iter()
            .flat_map(|statement| Node::Statement(statement).descendants());
        (function.parameters.is_empty() && nodes.any(has_argument)).then(|| {
            format!(
                "per riceverla dalla chiamata mettila tra i parametri: `funzione {}({name})`",
                function.name
            )
        })
    }

    fn lost_answer(&self, name: &Name) -> Option<String> {
        let is_a_read = |call: &&Expr| {
            let ExprKind::Call(callee, _) = &call.kind else { return false };
            let reads =
                callee.name().is_some_and(|callee| self.reader(self.resolution.binding(callee)).is_some());
            reads && call.asks_a_question()
        };
        Some(self.keeping(name, self.bare_calls_before(name).next().filter(is_a_read)?))
    }

    /// For a function's own variable that is wanted outside, where a call has thrown it away.
    pub(super) fn lost_result(&self, name: &Name) -> Option<String> {
        let gives_it = |call: &&Expr| {
            let ExprKind::Call(callee, _) = &call.kind else { return false };
            let Some(Binding::Variable(id)) = callee.name().map(|callee| self.resolution.binding(callee))
            else {
                return false;
            };
            let last = self.facts[id].function.and_then(|function| function.body.last());
            let Some(StatementKind::Return(Some(value))) = last.map(|last| &last.kind) else { return false };
            value.name().is_some_and(|returned| returned.text == name.text)
        };
        Some(self.keeping(name, self.bare_calls_before(name).find(gives_it)?))
    }

    fn keeping(&self, name: &Name, call: &Expr) -> String {
        let line = self.file.line_number(call.span);
        format!(
            "alla riga {line} il risultato va perso: tienilo con `sia {} = {}`",
            name.text,
            self.quoted(call.span)
        )
    }

    /// For a name that is first assigned inside a block: the block's first word, if the name comes again after it.
    pub(super) fn block_outlived_by(&self, name: &Name) -> Option<&'a str> {
        let block = self.open_statements().skip(1).last()?;
        let statements = self
            .scopes
            .iter()
            .flat_map(|scope| scope.statements)
            .filter(|later| later.span.start >= block.span.end);
        let mut later = statements.flat_map(|statement| Node::Statement(statement).descendants());
        let is_used = later.any(
            |node| matches!(node, Node::Expr(expr) if expr.name().is_some_and(|used| used.text == name.text)),
        );
        tokens(self.file.slice(block.span), 0).next().map(|first| first.text).filter(|_| is_used)
    }

    /// For an assignment to the name of a `per`.
    pub(super) fn loop_name_advice(&self, name: &Name) -> String {
        let over = self.path.iter().rev().find_map(|statement| match &statement.kind {
            StatementKind::For { names, over, .. } if names.iter().any(|own| own.text == name.text) => {
                Some(&**over)
            }
            _ => None,
        });
        match over {
            Some(Iteration::Each(list)) if list.name().is_none() => {
                "per un altro valore usa un'altra variabile, come `sia nuovo = …`".into()
            }
            Some(Iteration::Each(list)) => {
                let list = self.quoted(list.span);
                format!(
                    "per un altro valore usa un'altra variabile; per cambiare gli elementi di una lista usa `per i da 0 a lunghezza({list}) - 1`, e assegna `{list}[i]`"
                )
            }
            _ => {
                "avanza da sola a ogni giro: togli questa riga. Per altri salti c'è `passo`, oppure `mentre`"
                    .into()
            }
        }
    }

    /// The latest variable in sight that was made by a structure with this field.
    pub(super) fn owner_of(&self, field: &str) -> Option<&str> {
        let has_field = |&id: &usize| {
            let Some(ExprKind::Call(callee, _)) = self.facts[id].first_value.map(|value| &value.kind) else {
                return false;
            };
            self.structure(callee)
                .is_some_and(|structure| structure.parameters.iter().any(|own| &*own.name.text == field))
        };
        let id =
            self.scopes.iter().flat_map(|scope| scope.names.values().copied()).filter(has_field).max()?;
        Some(&self.resolution.variables[id].name)
    }

    /// The constructor that `expr` is the name of.
    pub(super) fn structure(&self, expr: &Expr) -> Option<&'a Function> {
        let Binding::Variable(id) = self.resolution.binding(expr.name()?) else { return None };
        self.facts[id].function.filter(|_| self.resolution.variables[id].kind == Kind::Structure)
    }
}
