//! The tree laid out in a row, with what the checks ask of its variables and functions.
//!
//! A node is known by its *place*: its number in the order of the source. So the nodes inside one come
//! right after it, and of two places the lesser is written first. A variable is known by the resolver's id.

pub mod builtins;
pub mod flow;
pub mod kinds;
pub mod samples;
pub mod spelling;
mod values;
pub mod wording;

use std::collections::HashMap;
use std::ops::Range;

use kinds::ValueKind;

use super::Subject;
use crate::diagnostic::text::shortened;
use crate::resolve::signature::Signature;
use crate::resolve::{Binding, Variable};
use crate::source::Span;
use crate::syntax::ast::*;
use crate::syntax::tokens::tokens;
use crate::syntax::visit::Node;

/// A check does not look into a construct with more nodes than this, so that the time taken on a huge
/// file stays in proportion to its length.
const MAX_NODES_INSIDE: usize = 2000;

/// How much of a piece of code a message quotes.
const MAX_QUOTED_CHARS: usize = 60;

struct Entry<'a> {
    node: Node<'a>,
    parent: Option<usize>,
    /// The first place after all that is inside it.
    end: usize,
}

/// A statement that gives a variable a value.
#[derive(Clone, Copy)]
pub struct Write<'a> {
    pub place: usize,
    /// `None` for an update, or an element of a list that is unpacked.
    pub value: Option<&'a Expr>,
}

pub struct Survey<'a> {
    pub subject: &'a Subject<'a>,
    entries: Vec<Entry<'a>>,
    /// By variable, in the order of the source.
    pub writes: Vec<Vec<Write<'a>>>,
    /// By variable, the places of the names that read it.
    pub reads: Vec<Vec<usize>>,
    /// The variables, in the order in which their names are declared in the source.
    declared: Vec<usize>,
    /// By id, with its place.
    functions: HashMap<u32, (usize, &'a Function)>,
    /// Whether some function calls `esci` or `errore`, so that a call of any might.
    functions_may_stop: bool,
    /// By variable.
    kinds: Vec<ValueKind>,
}

impl<'a> Survey<'a> {
    pub fn of(subject: &'a Subject<'a>) -> Survey<'a> {
        let count = subject.resolution.variables.len();
        let mut declared: Vec<usize> = (0..count).collect();
        declared.sort_by_key(|&id| subject.resolution.variables[id].span.end);
        let mut survey = Survey {
            subject,
            entries: entries(subject.tree),
            writes: vec![Vec::new(); count],
            reads: vec![Vec::new(); count],
            declared,
            functions: HashMap::new(),
            functions_may_stop: false,
            kinds: Vec::new(),
        };
        (0..survey.len()).for_each(|place| survey.note(place));
        kinds::infer(&mut survey);
        survey
    }

    fn note(&mut self, place: usize) {
        match self.entries[place].node {
            Node::Expr(Expr { kind: ExprKind::Function(function), .. })
            | Node::Statement(Statement { kind: StatementKind::Function { function, .. }, .. }) => {
                self.functions.insert(function.id, (place, function));
            }
            Node::Expr(expr) => {
                self.functions_may_stop |= self.stops(expr) && self.owner(place).is_some();
                if let Some(variable) = self.variable(expr).filter(|_| !self.is_target(place)) {
                    self.reads[variable].push(place);
                }
            }
            Node::Statement(statement) => self.note_writes(place, &statement.kind),
        }
    }

    fn note_writes(&mut self, place: usize, statement: &'a StatementKind) {
        let (targets, values): (Vec<Option<usize>>, &'a [Expr]) = match statement {
            StatementKind::Declare { names, values, .. } => {
                (names.iter().map(|name| self.named(name)).collect(), values)
            }
            StatementKind::Assign { targets, values } => {
                (targets.iter().map(|target| self.variable(target)).collect(), values)
            }
            StatementKind::Update { target, .. } => (vec![self.variable(target)], &[]),
            _ => return,
        };
        let each_has_a_value = targets.len() == values.len();
        for (index, target) in targets.into_iter().enumerate() {
            if let Some(variable) = target {
                let value = each_has_a_value.then(|| &values[index]);
                self.writes[variable].push(Write { place, value });
            }
        }
    }

    /// Whether the expression is the left side of an assignment or an update.
    pub fn is_target(&self, place: usize) -> bool {
        let is_this = |target: &Expr| self.expr(place).is_some_and(|expr| std::ptr::eq(expr, target));
        match self.outer_statement(place) {
            Some(StatementKind::Assign { targets, .. }) => targets.iter().any(is_this),
            Some(StatementKind::Update { target, .. }) => is_this(target),
            _ => false,
        }
    }

    /// Whether it is an element or a field that is given a value, as in `v[i] = 0`.
    pub fn is_inner_target(&self, place: usize) -> bool {
        self.is_target(place) && self.expr(place).is_some_and(|target| target.name().is_none())
    }

    pub fn is_declaration(&self, place: usize) -> bool {
        matches!(self.statement(place), Some(StatementKind::Declare { .. }))
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn statement(&self, place: usize) -> Option<&'a StatementKind> {
        if let Node::Statement(statement) = self.entries[place].node { Some(&statement.kind) } else { None }
    }

    pub fn expr(&self, place: usize) -> Option<&'a Expr> {
        if let Node::Expr(expr) = self.entries[place].node { Some(expr) } else { None }
    }

    pub fn span(&self, place: usize) -> Span {
        match self.entries[place].node {
            Node::Statement(Statement { span, .. }) | Node::Expr(Expr { span, .. }) => *span,
        }
    }

    /// Its span, without the blanks and the comment that a statement's may take in.
    pub fn code_span(&self, place: usize) -> Span {
        let span = self.span(place);
        let last = tokens(self.text(span), 0).filter(|token| token.is_code()).last();
        Span { end: span.start + last.map_or(0, |last| last.end() as u32), ..span }
    }

    pub fn parent(&self, place: usize) -> Option<usize> {
        self.entries[place].parent
    }

    /// The places that hold this one, the nearest first.
    pub fn ancestors(&self, place: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parent(place), |&place| self.parent(place))
    }

    /// The places inside this one, or `None` if there are too many to look through.
    pub fn inside(&self, place: usize) -> Option<Range<usize>> {
        Some(place + 1..self.entries[place].end).filter(|inside| inside.len() <= MAX_NODES_INSIDE)
    }

    /// The expression that `place` is directly part of.
    pub fn outer_expr(&self, place: usize) -> Option<&'a Expr> {
        self.expr(self.parent(place)?)
    }

    pub fn outer_kind(&self, place: usize) -> Option<&'a ExprKind> {
        Some(&self.outer_expr(place)?.kind)
    }

    /// The statement that `place` is directly part of.
    pub fn outer_statement(&self, place: usize) -> Option<&'a StatementKind> {
        self.statement(self.parent(place)?)
    }

    /// The place of the nearest statement that holds `place`, however deep in an expression it is.
    pub fn enclosing_statement(&self, place: usize) -> Option<usize> {
        self.ancestors(place).find(|&outer| self.statement(outer).is_some())
    }

    pub fn is_inside(&self, place: usize, outer: usize) -> bool {
        (outer + 1..self.entries[outer].end).contains(&place)
    }

    fn is_function(&self, place: usize) -> bool {
        matches!(self.statement(place), Some(StatementKind::Function { .. }))
            || matches!(self.expr(place), Some(Expr { kind: ExprKind::Function(_), .. }))
    }

    /// The function in whose own body it stands.
    pub fn owner(&self, place: usize) -> Option<usize> {
        self.ancestors(place).find(|&outer| self.is_function(outer))
    }

    pub fn loop_body(&self, place: usize) -> Option<&'a Block> {
        use StatementKind::*;
        match self.statement(place)? {
            While { body, .. } | For { body, .. } | Times { body, .. } | Repeat { body, .. } => Some(body),
            _ => None,
        }
    }

    /// The loop that an `interrompi` here would leave.
    pub fn innermost_loop(&self, place: usize) -> Option<usize> {
        self.ancestors(place)
            .take_while(|&outer| !self.is_function(outer))
            .find(|&outer| self.loop_body(outer).is_some())
    }

    /// Whether it is inside a `tenta`, where a failure may be just what its author wants.
    pub fn is_attempted(&self, place: usize) -> bool {
        self.ancestors(place)
            .any(|outer| matches!(self.statement(outer), Some(StatementKind::Attempt { .. })))
    }

    /// Every variable of the file, by id.
    pub fn variables(&self) -> &'a [Variable] {
        &self.subject.resolution.variables
    }

    pub fn name(&self, variable: usize) -> &'a str {
        &self.variables()[variable].name
    }

    pub fn named(&self, name: &Name) -> Option<usize> {
        if let Binding::Variable(id) = self.subject.resolution.binding(name) { Some(id) } else { None }
    }

    pub fn variable(&self, expr: &Expr) -> Option<usize> {
        self.named(expr.name()?)
    }

    pub fn builtin(&self, expr: &Expr) -> Option<&'static Signature> {
        let Binding::Builtin(id) = self.subject.resolution.binding(expr.name()?) else { return None };
        Some(self.subject.builtins[usize::from(id)])
    }

    pub fn called_builtin(&self, expr: &Expr) -> Option<&'static str> {
        let ExprKind::Call(callee, _) = &expr.kind else { return None };
        Some(&self.builtin(callee)?.name)
    }

    /// Whether it is a call of one of these builtins.
    pub fn calls_any(&self, expr: &Expr, builtins: &[&str]) -> bool {
        self.called_builtin(expr).is_some_and(|name| builtins.contains(&name))
    }

    /// The `funzione` of this file that a name stands for, with its place.
    pub fn function(&self, expr: &Expr) -> Option<(usize, &'a Function)> {
        let id = self.subject.resolution.variable(expr.name()?)?.function?;
        self.functions.get(&id).copied().filter(|(_, function)| function.kind == FunctionKind::Plain)
    }

    pub fn called_function(&self, expr: &Expr) -> Option<(usize, &'a Function)> {
        if let ExprKind::Call(callee, _) = &expr.kind { self.function(callee) } else { None }
    }

    /// What the `restituisci` of the function at `place` give. `None` if it is too long to tell.
    pub fn results(&self, place: usize) -> Option<Vec<&'a Expr>> {
        let result = |inner: usize| match self.statement(inner)? {
            StatementKind::Return(value) if self.owner(inner) == Some(place) => value.as_ref(),
            _ => None,
        };
        Some(self.inside(place)?.filter_map(result).collect())
    }

    /// Whether the run never gets past the end of the block.
    pub fn always_leaves(&self, block: &Block) -> bool {
        block.iter().any(|statement| match &statement.kind {
            StatementKind::Return(_) | StatementKind::Break | StatementKind::Continue => true,
            StatementKind::Branch { arms, otherwise } => {
                self.always_leaves(otherwise) && arms.iter().all(|(_, body)| self.always_leaves(body))
            }
            StatementKind::Expression(call) => self.stops(call),
            _ => false,
        })
    }

    /// Whether it is a call that ends the program.
    pub fn stops(&self, expr: &Expr) -> bool {
        self.calls_any(expr, builtins::STOPPING)
    }

    pub fn text(&self, span: Span) -> &'a str {
        self.subject.file.slice(span)
    }

    /// The start of a piece of code, short enough for a message.
    pub fn quoted(&self, span: Span) -> String {
        shortened(self.text(span).lines().next().unwrap_or_default(), MAX_QUOTED_CHARS)
    }
}

fn entries(tree: &Program) -> Vec<Entry<'_>> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut waiting: Vec<_> =
        tree.body.iter().rev().map(|statement| (Node::Statement(statement), None)).collect();
    while let Some((node, parent)) = waiting.pop() {
        waiting.extend(node.children().into_iter().rev().map(|child| (child, Some(entries.len()))));
        entries.push(Entry { node, parent, end: entries.len() + 1 });
    }
    for place in (0..entries.len()).rev() {
        if let Some(parent) = entries[place].parent {
            entries[parent].end = entries[parent].end.max(entries[place].end);
        }
    }
    entries
}
