//! The small slips that could be made in a solution, each as one change to the script's text.

use std::collections::HashSet;
use std::ops::Range;

use crate::interpreter::Analysis;
use crate::resolve::Binding;
use crate::source::{SourceFile, Span};
use crate::syntax::ast::*;
use crate::syntax::tokens::{Kind, tokens};
use crate::syntax::visit::Node;

#[derive(Debug)]
pub struct Mutation {
    pub range: Range<usize>,
    pub replacement: String,
}

impl Mutation {
    /// Whether it is `>=` for `>` or the like, which shows only on a case that is right at the threshold.
    pub fn moves_a_threshold(&self, script: &str) -> bool {
        let side = |sign: &str| ["<", ">"].into_iter().find(|side| *side == sign.trim_end_matches('='));
        side(&self.replacement).is_some_and(|own| side(&script[self.range.clone()]) == Some(own))
    }
}

#[derive(Default)]
pub struct Mutations {
    pub all: Vec<Mutation>,
    /// The integers that the solution names: where its behaviour is likely to change.
    pub constants: Vec<i64>,
}

/// Of the `soluzione` that starts at `solution`, and of the functions that it calls.
pub fn mutations(analysis: &Analysis, solution: Range<usize>) -> Mutations {
    let Analysis { file, tree, resolution, .. } = analysis;
    let nodes = || tree.body.iter().flat_map(|statement| Node::Statement(statement).descendants());
    let statements = || {
        nodes().filter_map(|node| if let Node::Statement(statement) = node { Some(statement) } else { None })
    };
    let is_solution = |statement: &&Statement| {
        matches!(statement.kind, StatementKind::Clause { kind: Clause::Solution, .. })
            && file.range(statement.span).start == solution.start
    };
    let mut code: Vec<&Statement> = statements().filter(is_solution).collect();
    let (mut mutator, mut reached) = (Mutator { file, found: Mutations::default() }, HashSet::new());
    while let Some(statement) = code.pop() {
        for node in Node::Statement(statement).descendants() {
            match node {
                Node::Statement(statement) => mutator.statement(statement),
                Node::Expr(expr) => mutator.expr(expr),
            }
            if let Node::Expr(Expr { kind: ExprKind::Name(name), .. }) = node
                && let Binding::Variable(id) = resolution.binding(name)
                && reached.insert(id)
            {
                let defines_it = |statement: &&Statement| match &statement.kind {
                    StatementKind::Function { name, .. } => resolution.binding(name) == Binding::Variable(id),
                    _ => false,
                };
                code.extend(statements().find(defines_it));
            }
        }
    }
    mutator.found
}

struct Mutator<'a> {
    file: &'a SourceFile,
    found: Mutations,
}

impl Mutator<'_> {
    fn replace(&mut self, range: Range<usize>, replacement: impl Into<String>) {
        self.found.all.push(Mutation { range, replacement: replacement.into() });
    }

    /// The operator between two operands, which brackets and comments may surround.
    fn replace_operator(&mut self, before: Span, after: Span, replacements: &[&str]) {
        let (start, end) = (self.file.range(before).end, self.file.range(after).start);
        let mut between = tokens(&self.file.text[..end.max(start)], start);
        let operator = between
            .find(|token| matches!(token.kind, Kind::Word | Kind::Symbol) && !token.is_any(&["(", ")"]));
        let Some(operator) = operator else { return };
        for replacement in replacements {
            self.replace(operator.start..operator.end(), *replacement);
        }
    }

    /// Makes a range's bound wrong by one, each way.
    fn move_bound(&mut self, bound: &Expr) {
        // A literal is moved as a constant anyway.
        if bound.literal().is_some() {
            return;
        }
        for change in ["- 1", "+ 1"] {
            self.replace(self.file.range(bound.span), format!("{} {change}", self.file.slice(bound.span)));
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match &statement.kind {
            StatementKind::For { over, .. } => {
                if let Iteration::Range { from, to, .. } = &**over {
                    self.move_bound(from);
                    self.move_bound(to);
                }
            }
            StatementKind::Update { target, value, .. } => {
                self.replace_operator(target.span, value.span, &["="])
            }
            _ => {}
        }
    }

    fn expr(&mut self, expr: &Expr) {
        let range = self.file.range(expr.span);
        match &expr.kind {
            ExprKind::Literal(Literal::Int(number)) => {
                self.found.constants.push(*number);
                self.replace(range.clone(), number.saturating_sub(1).to_string());
                self.replace(range, number.saturating_add(1).to_string());
            }
            ExprKind::Literal(Literal::Real(number)) => self.replace(range, format!("{:?}", number + 1.0)),
            ExprKind::Literal(Literal::Bool(value)) => {
                self.replace(range, if *value { "falso" } else { "vero" })
            }
            ExprKind::Comparison(first, rest) => self.chain(first, rest, confused_comparisons),
            ExprKind::Arithmetic(first, rest) => self.chain(first, rest, confused_operations),
            ExprKind::Logic(logic, operands) => {
                let other = if *logic == Logic::And { "o" } else { "e" };
                operands
                    .windows(2)
                    .for_each(|pair| self.replace_operator(pair[0].span, pair[1].span, &[other]));
            }
            ExprKind::Call(callee, arguments)
                if callee.name().is_some_and(|name| &*name.text == "intervallo") =>
            {
                arguments.iter().take(2).for_each(|bound| self.move_bound(&bound.value));
            }
            _ => {}
        }
    }

    fn chain<T: Copy>(
        &mut self,
        first: &Expr,
        rest: &[(T, Expr)],
        confused: fn(T) -> &'static [&'static str],
    ) {
        let mut before = first.span;
        for (operator, operand) in rest {
            self.replace_operator(before, operand.span, confused(*operator));
            before = operand.span;
        }
    }
}

fn confused_comparisons(comparison: Comparison) -> &'static [&'static str] {
    match comparison {
        Comparison::Less => &["<=", ">"],
        Comparison::LessOrEqual => &["<", "=="],
        Comparison::Greater => &[">=", "<"],
        Comparison::GreaterOrEqual => &[">", "=="],
        Comparison::Equal => &["<=", ">=", "!="],
        Comparison::NotEqual => &["<", ">", "=="],
        Comparison::In | Comparison::NotIn => &[],
    }
}

fn confused_operations(operation: Arithmetic) -> &'static [&'static str] {
    match operation {
        Arithmetic::Add => &["-"],
        Arithmetic::Subtract | Arithmetic::Multiply => &["+"],
        Arithmetic::Divide | Arithmetic::Remainder => &["div"],
        Arithmetic::Quotient => &["mod"],
        Arithmetic::Power => &["*"],
    }
}
