//! A gioco file's outline, from the resolver.

use std::collections::HashMap;

use crate::grade::outline::{Outline, Part, PartKind, UseKind};
use crate::interpreter::{Analysis, Script, analyse};
use crate::resolve::Binding;
use crate::runtime::MemoryHost;
use crate::syntax::ast::{Declaration, Expr, ExprKind, FunctionKind, Name, Statement, StatementKind};
use crate::syntax::tokens::{Token, tokens};
use crate::syntax::visit::Node;
use crate::syntax::{keywords_used, with_deep_stack};

pub fn of(text: &str) -> Outline {
    match analyse(Script::from_text("consegna", text), &mut MemoryHost::default()) {
        Ok(analysis) if analysis.is_whole() => with_deep_stack(|| Walker::new(&analysis).outline()),
        _ => functions_among_tokens(text),
    }
}

/// A file with a syntax error has no tree, but must still go to the exercise whose function it has.
fn functions_among_tokens(text: &str) -> Outline {
    let tokens: Vec<Token> = tokens(text, 0).collect();
    let headings = tokens.windows(2).filter(|pair| pair[0].is("funzione") && pair[1].is_name());
    let parts = headings.map(|pair| Part::new(PartKind::Function, vec![pair[1].text.into()], 1)).collect();
    Outline { parts, ..Outline::default() }
}

struct Walker<'a> {
    analysis: &'a Analysis,
    /// The name in the outline of each variable that is top-level or a function, by its id.
    shared: HashMap<usize, String>,
    parts: Vec<Part>,
}

impl<'a> Walker<'a> {
    fn new(analysis: &'a Analysis) -> Walker<'a> {
        let mut walker = Walker { analysis, shared: HashMap::new(), parts: Vec::new() };
        for node in analysis.tree.body.iter().flat_map(|statement| Node::Statement(statement).descendants()) {
            if let Node::Statement(statement) = node
                && let Some(name) = function_name(statement)
            {
                // No name in a script has a `#`, so an inner function cannot be taken for another.
                walker.share(name, format!("{}#{}", name.text, name.id));
            }
        }
        for name in analysis.tree.body.iter().flat_map(defined_names) {
            walker.share(name, name.text.to_string());
        }
        walker
    }

    fn share(&mut self, name: &Name, shared_name: String) {
        if let Binding::Variable(id) = self.analysis.resolution.binding(name) {
            self.shared.insert(id, shared_name);
        }
    }

    /// `None` for a local variable.
    fn outer_name(&self, name: &Name) -> Option<String> {
        match self.analysis.resolution.binding(name) {
            Binding::Variable(id) => self.shared.get(&id).cloned(),
            Binding::Builtin(_) | Binding::None => Some(name.text.to_string()),
        }
    }

    fn outline(mut self) -> Outline {
        let file = &self.analysis.file;
        let mut keywords = keywords_used(file).into_iter().peekable();
        for statement in &self.analysis.tree.body {
            let names = defined_names(statement).map(|name| name.text.to_string()).collect();
            let mut part = Part::new(part_kind(statement), names, file.line_number(statement.span));
            // An import is kept, because a name that it brings may be used anywhere.
            let is_import = matches!(statement.kind, StatementKind::Import { .. });
            part.range = (!is_import).then(|| file.range(statement.span));
            self.walk_inside(Node::Statement(statement), &mut part);
            while let Some((word, span)) = keywords.next_if(|(_, span)| span.start < statement.span.end) {
                part.note(UseKind::Foreign, &word, file.line_number(span));
            }
            self.parts.push(part);
        }
        Outline { parts: self.parts, ..Outline::default() }
    }

    fn walk(&mut self, node: Node, part: &mut Part) {
        if let Node::Statement(statement) = node
            && let Some(name) = function_name(statement)
        {
            let line = self.analysis.file.line_number(statement.span);
            let mut inner = Part::new(PartKind::Function, Vec::from_iter(self.outer_name(name)), line);
            self.walk_inside(node, &mut inner);
            self.parts.push(inner);
        } else {
            self.walk_inside(node, part);
        }
    }

    fn walk_inside(&mut self, node: Node, part: &mut Part) {
        let mut children = node.children();
        match node {
            Node::Statement(statement) => self.note_statement(statement, part),
            Node::Expr(Expr { kind: ExprKind::Name(name), .. }) => self.note_name(UseKind::Read, name, part),
            Node::Expr(Expr { kind: ExprKind::Call(callee, arguments), .. }) => {
                if let Some(name) = callee.name() {
                    self.note_name(UseKind::Call { arguments: arguments.len() }, name, part);
                    children.remove(0);
                }
            }
            Node::Expr(Expr { kind: ExprKind::Slice(..), span }) => {
                part.note(UseKind::Foreign, "slicing", self.analysis.file.line_number(*span));
            }
            Node::Expr(_) => {}
        }
        children.into_iter().for_each(|child| self.walk(child, part));
    }

    fn note_statement(&self, statement: &Statement, part: &mut Part) {
        let line = self.analysis.file.line_number(statement.span);
        let targets = match &statement.kind {
            StatementKind::While { .. } => return part.note(UseKind::Loop, "mentre", line),
            StatementKind::For { .. } => return part.note(UseKind::Loop, "per", line),
            StatementKind::Times { .. } | StatementKind::Repeat { .. } => {
                return part.note(UseKind::Loop, "ripeti", line);
            }
            StatementKind::Assign { targets, .. } => &targets[..],
            StatementKind::Update { target, .. } => std::slice::from_ref(target),
            _ => return,
        };
        for name in targets.iter().filter_map(root_name) {
            self.note_name(UseKind::Change, name, part);
        }
    }

    fn note_name(&self, kind: UseKind, name: &Name, part: &mut Part) {
        let Some(outer_name) = self.outer_name(name) else { return };
        let line = self.analysis.file.line_number(name.span);
        if !matches!(self.analysis.resolution.binding(name), Binding::Builtin(_)) {
            return part.note(kind, &outer_name, line);
        }
        let kind = match &*name.text {
            "stampa" => UseKind::Output,
            "leggi_file" => UseKind::Foreign,
            reading if reading.starts_with("leggi") => UseKind::Input,
            _ => UseKind::Foreign,
        };
        part.note(kind, &outer_name, line);
    }
}

/// The name that a statement gives to a function: `funzione f`, or `sia f = x => …`.
fn function_name(statement: &Statement) -> Option<&Name> {
    match &statement.kind {
        StatementKind::Function { name, function } if function.kind == FunctionKind::Plain => Some(name),
        StatementKind::Declare { names, values, .. } => match (&names[..], &values[..]) {
            ([name], [Expr { kind: ExprKind::Function(_), .. }]) => Some(name),
            _ => None,
        },
        _ => None,
    }
}

fn defined_names(statement: &Statement) -> impl Iterator<Item = &Name> {
    let function = if let StatementKind::Function { name, .. } = &statement.kind { Some(name) } else { None };
    statement.declared_names().iter().chain(function)
}

fn part_kind(statement: &Statement) -> PartKind {
    match &statement.kind {
        _ if function_name(statement).is_some() => PartKind::Function,
        StatementKind::Declare { kind: Declaration::Variable, .. } => PartKind::Variable,
        StatementKind::Declare { .. } | StatementKind::Function { .. } | StatementKind::Import { .. } => {
            PartKind::Constant
        }
        _ => PartKind::Statement,
    }
}

/// The `v` of `v[i].x`.
fn root_name(target: &Expr) -> Option<&Name> {
    match &target.kind {
        ExprKind::Index(subject, _) | ExprKind::Slice(subject, ..) | ExprKind::Field(subject, _) => {
            root_name(subject)
        }
        _ => target.name(),
    }
}
