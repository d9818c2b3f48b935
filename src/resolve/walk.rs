//! The walk over the tree, in the order in which the program would run.

use super::mistakes::read_only_module;
use super::scopes::{OUT_OF_PLACE, OpenFunction, Resolver, Use};
use super::{Binding, Kind};
use crate::diagnostic::error;
use crate::syntax::ast::*;

impl<'a> Resolver<'a> {
    /// `declare_own_names` declares the parameters or loop names, which belong to the block.
    pub(super) fn block(&mut self, statements: &'a [Statement], declare_own_names: impl FnOnce(&mut Self)) {
        self.open_scope(statements);
        declare_own_names(self);
        for statement in statements {
            if let StatementKind::Function { name, function } = &statement.kind {
                self.hoist(name, function);
            }
        }
        for statement in statements {
            self.path.push(statement);
            self.statement(statement);
            self.path.pop();
        }
        self.warn_of_unreachable_code(statements);
        self.scopes.pop();
    }

    fn hoist(&mut self, name: &Name, function: &'a Function) {
        let is_structure = function.kind == FunctionKind::Constructor;
        let id = self.declare(name, if is_structure { Kind::Structure } else { Kind::Function });
        self.facts[id].function = Some(function);
        if self.at_top_level() && !self.surroundings.mode.in_session() {
            self.resolution.variables[id].function = Some(function.id);
        }
        if is_structure {
            for field in &function.parameters {
                self.fields.entry(&field.name.text).or_default().push(field.name.span);
            }
        }
    }

    fn loop_body(&mut self, names: &[Name], body: &'a Block) {
        self.loops += 1;
        self.block(body, |resolver| resolver.declare_all(names, Kind::LoopName));
        self.loops -= 1;
    }

    fn declare_all(&mut self, names: &[Name], kind: Kind) {
        for name in names {
            self.declare(name, kind);
        }
    }

    fn statement(&mut self, statement: &'a Statement) {
        match &statement.kind {
            StatementKind::Declare { kind, names, values } => self.declaration(*kind, names, values),
            StatementKind::Assign { targets, values } => {
                targets.iter().for_each(|target| self.target(target));
                self.exprs(values);
                self.warn_of_keeping_nothing(values);
            }
            StatementKind::Update { target, value, .. } => {
                self.target(target);
                self.expr(value);
            }
            StatementKind::Expression(expr) => self.expression_statement(expr),
            StatementKind::Branch { arms, otherwise } => {
                for (condition, body) in arms {
                    self.expr(condition);
                    self.block(body, |_| {});
                }
                self.block(otherwise, |_| {});
            }
            StatementKind::While { condition: head, body } | StatementKind::Times { count: head, body } => {
                self.expr(head);
                self.loop_body(&[], body);
            }
            StatementKind::For { names, over, body } => {
                match &**over {
                    Iteration::Range { from, to, step } => self.exprs([from, to].into_iter().chain(step)),
                    Iteration::Each(container) => self.expr(container),
                }
                self.loop_body(names, body);
            }
            StatementKind::Repeat { body, until } => {
                self.loop_body(&[], body);
                self.exprs(until);
            }
            StatementKind::Function { function, .. } => self.function(function, Some(self.scopes.len() - 1)),
            StatementKind::Return(value) => {
                if self.functions.last().is_none_or(|function| function.kind != FunctionKind::Plain) {
                    let problem = error!("`restituisci` è fuori da ogni funzione").at(statement.span);
                    self.report(problem.help("per mostrare un risultato usa `stampa(…)`").code(OUT_OF_PLACE));
                }
                self.exprs(value);
            }
            StatementKind::Break => self.require_loop("interrompi", statement.span),
            StatementKind::Continue => self.require_loop("continua", statement.span),
            StatementKind::Attempt { body, error, handler } => {
                self.block(body, |_| {});
                self.block(handler, |resolver| resolver.declare_all(error.as_slice(), Kind::Parameter));
            }
            StatementKind::Import { name, .. } => {
                let id = self.declare(name, Kind::Module);
                self.facts[id].import = Some(self.imports_seen);
                self.imports_seen += 1;
            }
            StatementKind::Clause { values, .. } => self.exprs(values),
        }
    }

    fn declaration(&mut self, declaration: Declaration, names: &[Name], values: &'a [Expr]) {
        self.exprs(values);
        self.warn_of_keeping_nothing(values);
        let kind = match declaration {
            Declaration::Variable => Kind::Variable,
            Declaration::Constant => Kind::Constant,
            Declaration::Parameter => Kind::Setting,
        };
        for (place, name) in names.iter().enumerate() {
            let id = self.declare(name, kind);
            self.facts[id].first_value = values.get(place).filter(|_| names.len() == values.len());
        }
    }

    fn expression_statement(&mut self, expr: &'a Expr) {
        let is_shown = self.at_top_level() && self.surroundings.mode.shows_values();
        let is_worth_judging = !is_shown && self.wants_errors();
        match is_worth_judging.then(|| self.useless_statement(expr)).flatten() {
            Some(problem) => self.report(problem.or_code("valore-buttato")),
            None => self.expr(expr),
        }
        if !is_shown {
            self.warn_of_lost_result(expr);
        }
        self.warn_of_reading_into(expr);
    }

    fn target(&mut self, target: &'a Expr) {
        match &target.kind {
            ExprKind::Name(name) => _ = self.use_name(name, Use::Assign),
            ExprKind::Field(subject, field) => {
                self.expr(target);
                if self.import_of(subject).is_some() {
                    self.report(read_only_module(&field.text).at(target.span));
                }
            }
            _ => self.expr(target),
        }
    }

    fn function(&mut self, function: &'a Function, hoisted_in: Option<usize>) {
        self.functions.push(OpenFunction {
            id: function.id,
            kind: function.kind,
            hoisted_in,
            captured: Default::default(),
            is_bare_solution: &*function.name == "soluzione"
                && hoisted_in.is_none()
                && function.parameters.is_empty(),
        });
        let outer_loops = std::mem::take(&mut self.loops);
        self.block(&function.body, |resolver| {
            for parameter in &function.parameters {
                resolver.exprs(&parameter.default);
                resolver.declare(&parameter.name, Kind::Parameter);
            }
        });
        self.loops = outer_loops;
        self.functions.pop();
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Literal(_) => {}
            ExprKind::Template(pieces) => self.exprs(pieces.iter().map(|piece| &piece.value)),
            ExprKind::Name(name) => _ = self.use_name(name, Use::Read),
            ExprKind::List(items) | ExprKind::Logic(_, items) => self.exprs(items),
            ExprKind::Dictionary(entries) => self.exprs(entries.iter().flat_map(|(key, value)| [key, value])),
            ExprKind::Negate(operand) | ExprKind::Not(operand) => self.expr(operand),
            ExprKind::Arithmetic(first, rest) => {
                self.exprs(chained(first, rest));
                self.warn_of_text_as_number(first, rest[0].0.symbol(), &rest[0].1);
            }
            ExprKind::Comparison(first, rest) => {
                self.exprs(chained(first, rest));
                self.warn_of_text_as_number(first, rest[0].0.symbol(), &rest[0].1);
            }
            ExprKind::Conditional(arms, otherwise) => {
                self.exprs(
                    arms.iter().flat_map(|(condition, value)| [condition, value]).chain([&**otherwise]),
                );
            }
            ExprKind::Call(callee, arguments) => self.call(expr, callee, arguments),
            ExprKind::Index(subject, index) => {
                self.exprs([&**subject, index]);
                self.warn_of_negative_index(subject, index);
            }
            ExprKind::Slice(subject, from, to) => {
                self.exprs([&**subject].into_iter().chain(from.as_deref()).chain(to.as_deref()))
            }
            ExprKind::Field(subject, field) => {
                self.expr(subject);
                self.check_field(subject, field);
            }
            ExprKind::Function(function) => self.function(function, None),
        }
    }

    fn call(&mut self, call: &'a Expr, callee: &'a Expr, arguments: &'a [Argument]) {
        let binding = match callee.name() {
            Some(name) => self.use_name(name, Use::Call),
            None => {
                self.expr(callee);
                Binding::None
            }
        };
        if self.wants_errors()
            && let Some(problem) = self.reading_into_unknown(binding, call, arguments)
        {
            self.reported
                .extend(arguments.iter().filter_map(|argument| Some(argument.value.name()?.text.clone())));
            return self.report(problem);
        }
        self.exprs(arguments.iter().map(|argument| &argument.value));
        self.warn_of_bad_call(binding, call, arguments);
        self.warn_of_calling_data(call, callee);
        self.warn_of_printf(call, arguments);
    }
}
