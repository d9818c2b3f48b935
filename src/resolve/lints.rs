//! Warnings: code that is useless, or that will fail if it is reached. A plain run ignores them,
//! since a `tenta` may be waiting for just that failure.

use super::mistakes::{method_advice, reading_into};
use super::scopes::{MAX_REPORTS, Resolver};
use super::signature::{Signature, Style};
use super::{Binding, Kind};
use crate::diagnostic::italian::did_you_mean;
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::syntax::ast::*;

impl<'a> Resolver<'a> {
    /// Takes a closure because some messages cost a search, and a file can earn thousands.
    fn warn(&mut self, warning: impl FnOnce(&Self) -> Diagnostic) {
        if self.resolution.warnings.len() < 5 * MAX_REPORTS {
            let mut warning = warning(self);
            warning.kind = ErrorKind::Warning;
            self.resolution.warnings.push(warning);
        }
    }

    pub(super) fn warn_of_unused_variables(&mut self) {
        for id in 0..self.facts.len() {
            let (variable, facts) = (&self.resolution.variables[id], &self.facts[id]);
            // Another file may import a top-level constant.
            let is_private =
                variable.kind == Kind::Variable || variable.kind == Kind::Constant && facts.scope > 0;
            if is_private && !facts.is_read && !variable.name.starts_with('_') && !variable.span.is_empty() {
                let (name, span) = (variable.name.clone(), variable.span);
                self.warn(|_| {
                    Diagnostic::warning(format!("il valore di `{name}` non viene mai usato"))
                        .at(span)
                        .help(format!("toglila, oppure chiamala `_{name}` se è voluto; un `sia` dentro un blocco crea sempre una variabile nuova"))
                });
            }
        }
    }

    pub(super) fn warn_of_unreachable_code(&mut self, statements: &[Statement]) {
        let Some(exit) = statements.iter().position(|statement| self.always_leaves(statement)) else {
            return;
        };
        let runs = |statement: &&Statement| !matches!(statement.kind, StatementKind::Function { .. });
        if let Some(unreachable) = statements[exit + 1..].iter().find(runs) {
            self.warn(|_| {
                Diagnostic::warning("questa istruzione non viene mai eseguita")
                    .at(unreachable.span)
                    .also(statements[exit].span, "da qui non si prosegue")
                    .help("toglila, oppure spostala più su")
            });
        }
    }

    fn always_leaves(&self, statement: &Statement) -> bool {
        let block_leaves = |block: &Block| block.last().is_some_and(|last| self.always_leaves(last));
        match &statement.kind {
            StatementKind::Return(_) | StatementKind::Break | StatementKind::Continue => true,
            StatementKind::Branch { arms, otherwise } => {
                block_leaves(otherwise) && arms.iter().all(|(_, body)| block_leaves(body))
            }
            StatementKind::Expression(call) => self.called_builtin(call) == Some("errore"),
            _ => false,
        }
    }

    fn called_builtin(&self, expr: &Expr) -> Option<&'a str> {
        let ExprKind::Call(callee, _) = &expr.kind else { return None };
        let Binding::Builtin(id) = self.resolution.binding(callee.name()?) else { return None };
        Some(&self.surroundings.builtins[usize::from(id)].name)
    }

    pub(super) fn warn_of_bad_call(&mut self, callee: Binding, call: &Expr, arguments: &[Argument]) {
        let names: Vec<&str> =
            arguments.iter().filter_map(|argument| Some(&*argument.name.as_ref()?.text)).collect();
        let arrange = |signature: &Signature| signature.arrange(arguments.len() - names.len(), &names).err();
        let problem = match callee {
            Binding::Builtin(id) => Some(self.surroundings.builtins[usize::from(id)])
                .filter(|builtin| builtin.style != Style::Constant)
                .and_then(arrange),
            Binding::Variable(id) => match self.facts[id].function {
                Some(function) if names.is_empty() && function.parameters.len() == arguments.len() => None,
                Some(function) => arrange(&Signature::of(function, self.file)),
                None => self.hidden_builtin(id),
            },
            Binding::None => None,
        };
        if let Some(problem) = problem {
            self.warn(|_| problem.at(call.span));
        }
    }

    fn hidden_builtin(&self, id: usize) -> Option<Diagnostic> {
        let (variable, value) = (&self.resolution.variables[id], self.facts[id].first_value?);
        let is_data =
            value.literal().is_some() || matches!(value.kind, ExprKind::List(_) | ExprKind::Arithmetic(..));
        self.builtin(&variable.name)
            .filter(|_| is_data || self.called_builtin(value) == Some(&variable.name))?;
        Some(
            Diagnostic::warning(format!(
                "qui `{}` è una tua variabile, che nasconde la funzione con lo stesso nome",
                variable.name
            ))
            .also(variable.span, "creata qui")
            .help("dai un altro nome alla variabile"),
        )
    }

    pub(super) fn warn_of_reading_into(&mut self, statement: &Expr) {
        if let ExprKind::Call(callee, arguments) = &statement.kind
            && let Some(reader) =
                callee.name().and_then(|callee| self.reader(self.resolution.binding(callee)))
            && let Some(name) = arguments.first().and_then(|first| first.value.name())
            && self.resolution.variable(name).is_some_and(|variable| variable.kind.is_assignable())
        {
            self.warn(|_| reading_into(Diagnostic::warning, reader, &name.text, "").at(statement.span));
        }
    }

    pub(super) fn warn_of_unknown_field(&mut self, subject: &Expr, field: &Name) {
        let name = &*field.text;
        // A file with no structures of its own may be a module that is handed other files' values.
        if self.fields.contains(name) || self.surroundings.fields.iter().any(|known| **known == *name) {
            return;
        }
        let method = method_advice(
            self.file.slice(subject.span),
            name,
            self.builtin(name).is_some() && self.fields.is_empty()
                || self.is_visible(name)
                    && self.file.text[self.file.range(field.span).end..].starts_with('('),
        );
        if method.is_some() || !self.fields.is_empty() {
            self.warn(|resolver| {
                let mut fields: Vec<&str> = resolver.fields.iter().copied().collect();
                fields.sort_unstable();
                let builtin = || {
                    method_advice(resolver.file.slice(subject.span), name, resolver.builtin(name).is_some())
                };
                let help = method.or_else(|| did_you_mean(name, fields)).or_else(builtin);
                Diagnostic::warning(format!("nessuna struttura ha un campo `{name}`"))
                    .at(field.span)
                    .maybe_help(help)
            });
        }
    }

    /// The value that `expr` has or, for a variable not assigned so far, was given.
    fn evident_value(&self, expr: &'a Expr) -> &'a Expr {
        let first_value = expr.name().and_then(|name| match self.resolution.binding(name) {
            Binding::Variable(id) if self.resolution.variables[id].assigned_at.is_none() => {
                self.facts[id].first_value
            }
            _ => None,
        });
        first_value.unwrap_or(expr)
    }

    pub(super) fn warn_of_negative_index(&mut self, subject: &'a Expr, index: &Expr) {
        if let Some(&Literal::Int(negative @ ..0)) = index.literal()
            && !matches!(self.evident_value(subject).kind, ExprKind::Dictionary(_))
        {
            let list = self.quoted(subject.span);
            self.warn(|_| {
                Diagnostic::warning("gli indici non possono essere negativi")
                    .at(index.span)
                    .help(format!("per contare dal fondo scrivi `{list}[lunghezza({list}) - {}]`", -negative))
            });
        }
    }

    pub(super) fn warn_of_text_as_number(&mut self, left: &'a Expr, operator: &str, right: &'a Expr) {
        let is_number =
            |expr| matches!(self.evident_value(expr).literal(), Some(Literal::Int(_) | Literal::Real(_)));
        let is_read_text =
            |expr| matches!(self.called_builtin(self.evident_value(expr)), Some("leggi" | "leggi_parola"));
        let is_text = |expr: &'a Expr| is_read_text(expr) || matches!(expr.literal(), Some(Literal::Text(_)));
        let Some((text, _)) = [(left, right), (right, left)]
            .into_iter()
            .find(|&(text, number)| is_text(text) && is_number(number))
        else {
            return;
        };
        let help = match is_read_text(text) {
            true => {
                "`leggi` e `leggi_parola` danno sempre un testo: per un numero usa `leggi_intero()` o `leggi_reale()`"
            }
            false if operator == "*" => return,
            false => "un numero si scrive senza virgolette; per metterlo in un testo scrivi `\"punti: {n}\"`",
        };
        self.warn(|_| {
            Diagnostic::warning(format!("`{operator}` ha da una parte un testo e dall'altra un numero"))
                .at(left.span.to(right.span))
                .help(help)
        });
    }
}
