//! The tree as nodes and their children, for whoever only looks through it.

use super::ast::*;

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Statement(&'a Statement),
    Expr(&'a Expr),
}

impl<'a> Node<'a> {
    pub fn children(self) -> Vec<Node<'a>> {
        let mut children = Children(Vec::new());
        match self {
            Node::Statement(statement) => children.of_statement(statement),
            Node::Expr(expr) => children.of_expr(expr),
        }
        children.0
    }

    /// This node and all that is inside it, in the order of the source.
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(node.children().into_iter().rev());
            Some(node)
        })
    }
}

impl Expr {
    /// This expression and all those inside it, in the order of the source.
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        Node::Expr(self).descendants().filter_map(|node| match node {
            Node::Expr(expr) => Some(expr),
            Node::Statement(_) => None,
        })
    }

    pub fn has_a_call(&self) -> bool {
        self.parts().any(|part| matches!(part.kind, ExprKind::Call(..)))
    }
}

struct Children<'a>(Vec<Node<'a>>);

impl<'a> Children<'a> {
    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        self.0.extend(exprs.into_iter().map(Node::Expr));
    }

    fn block(&mut self, block: &'a Block) {
        self.0.extend(block.iter().map(Node::Statement));
    }

    fn function(&mut self, function: &'a Function) {
        self.exprs(function.parameters.iter().filter_map(|parameter| parameter.default.as_ref()));
        self.block(&function.body);
    }

    fn of_statement(&mut self, statement: &'a Statement) {
        match &statement.kind {
            StatementKind::Declare { values, .. } | StatementKind::Clause { values, .. } => {
                self.exprs(values)
            }
            StatementKind::Assign { targets, values } => self.exprs(targets.iter().chain(values)),
            StatementKind::Update { target, value, .. } => self.exprs([target, value]),
            StatementKind::Expression(expr) => self.exprs([expr]),
            StatementKind::Branch { arms, otherwise } => {
                for (condition, body) in arms {
                    self.exprs([condition]);
                    self.block(body);
                }
                self.block(otherwise);
            }
            StatementKind::While { condition: head, body } | StatementKind::Times { count: head, body } => {
                self.exprs([head]);
                self.block(body);
            }
            StatementKind::For { over, body, .. } => {
                match &**over {
                    Iteration::Range { from, to, step } => self.exprs([from, to].into_iter().chain(step)),
                    Iteration::Each(container) => self.exprs([container]),
                }
                self.block(body);
            }
            StatementKind::Repeat { body, until } => {
                self.block(body);
                self.exprs(until);
            }
            StatementKind::Function { function, .. } => self.function(function),
            StatementKind::Return(value) => self.exprs(value),
            StatementKind::Attempt { body, handler, .. } => {
                self.block(body);
                self.block(handler);
            }
            StatementKind::Break | StatementKind::Continue | StatementKind::Import { .. } => {}
        }
    }

    fn of_expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Literal(_) | ExprKind::Name(_) => {}
            ExprKind::Template(pieces) => self.exprs(pieces.iter().map(|piece| &piece.value)),
            ExprKind::List(items) | ExprKind::Logic(_, items) => self.exprs(items),
            ExprKind::Dictionary(entries) => self.exprs(entries.iter().flat_map(|(key, value)| [key, value])),
            ExprKind::Negate(operand) | ExprKind::Not(operand) | ExprKind::Field(operand, _) => {
                self.exprs([&**operand])
            }
            ExprKind::Arithmetic(first, rest) => self.exprs(chained(first, rest)),
            ExprKind::Comparison(first, rest) => self.exprs(chained(first, rest)),
            ExprKind::Conditional(arms, otherwise) => {
                self.exprs(arms.iter().flat_map(|(condition, value)| [condition, value]));
                self.exprs([&**otherwise]);
            }
            ExprKind::Call(callee, arguments) => {
                self.exprs([&**callee].into_iter().chain(arguments.iter().map(|argument| &argument.value)))
            }
            ExprKind::Index(subject, index) => self.exprs([&**subject, index]),
            ExprKind::Slice(subject, from, to) => {
                self.exprs([&**subject].into_iter().chain(from.as_deref()).chain(to.as_deref()))
            }
            ExprKind::Function(function) => self.function(function),
        }
    }
}
