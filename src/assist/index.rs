//! Where each name of a file is declared, where it can be used, and where it is.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::symbol::{Role, Symbol};
use crate::interpreter::Analysis;
use crate::source::Span;
use crate::syntax::ast::{
    Argument, Block, Expr, ExprKind, Function, FunctionKind, Name, Statement, StatementKind,
};
use crate::syntax::parse;
use crate::syntax::tokens::tokens;
use crate::syntax::visit::Node;

#[derive(Default)]
pub struct Index {
    pub outline: Vec<Symbol>,
    /// Each declaration, by the span of its name.
    declarations: BTreeMap<Span, Declared>,
    /// From each use of a name to its declaration. An argument's name is a use of its parameter.
    uses: HashMap<Span, Span>,
    /// What only a run can match with a declaration: the names after a dot, and those of the
    /// arguments of an unknown function.
    pub fields_used: Vec<Name>,
    pub loose_argument_names: Vec<Name>,
}

struct Declared {
    symbol: Symbol,
    /// Where it can be used. A field has no such place.
    reach: Option<Span>,
}

impl Index {
    pub fn of(analysis: &Analysis) -> Index {
        let mut indexer = Indexer { analysis, index: Index::default(), functions: HashMap::new() };
        let (file, body) = (&analysis.file, &analysis.tree.body);
        let nodes = || body.iter().flat_map(|statement| Node::Statement(statement).descendants());
        indexer.block(body, file.span(0, file.text.len()));
        nodes().for_each(|node| indexer.note_declarations(node));
        nodes().for_each(|node| indexer.note_uses(node));

        let mut index = indexer.index;
        for statement in body {
            let names = Symbol::declared_by(statement, file).into_iter().filter_map(|symbol| symbol.place);
            index.outline.extend(names.map(|place| index.declarations[&place.name].symbol.clone()));
            index.outline.extend(Symbol::section(statement, file));
        }
        index
    }

    /// The symbols that can be used at `place`, innermost first.
    pub fn visible(&self, place: Span) -> impl Iterator<Item = &Symbol> {
        let mut visible: Vec<(Span, &Symbol)> = self
            .declarations
            .values()
            .filter_map(|declared| Some((declared.reach?, &declared.symbol)))
            .filter(|(reach, _)| reach.touches(place))
            .collect();
        visible.sort_by_key(|(reach, _)| (Reverse(reach.start), reach.end));
        visible.into_iter().map(|(_, symbol)| symbol)
    }

    /// The symbol that is declared or used there.
    pub fn named_at(&self, name: Span) -> Option<&Symbol> {
        Some(&self.declarations.get(self.uses.get(&name).unwrap_or(&name))?.symbol)
    }

    pub fn uses_of(&self, declaration: Span) -> impl Iterator<Item = Span> {
        self.uses.iter().filter(move |(_, known)| **known == declaration).map(|(used, _)| *used)
    }
}

struct Indexer<'a> {
    analysis: &'a Analysis,
    index: Index,
    /// Each named function, by the span of its name.
    functions: HashMap<Span, &'a Function>,
}

impl<'a> Indexer<'a> {
    fn add(&mut self, symbol: Symbol, reach: Option<Span>) {
        if let Some(name) = symbol.place.as_ref().map(|place| place.name) {
            self.index.declarations.entry(name).or_insert(Declared { symbol, reach });
        }
    }

    fn add_all(&mut self, names: impl IntoIterator<Item = &'a Name>, role: Role, reach: Span) {
        for name in names {
            self.add(Symbol::declared(name, role, name.span, &self.analysis.file), Some(reach));
        }
    }

    fn note_declarations(&mut self, node: Node<'a>) {
        match node {
            Node::Expr(Expr { kind: ExprKind::Function(function), span }) => self.function(function, *span),
            Node::Expr(_) => {}
            Node::Statement(Statement { kind, span }) => match kind {
                StatementKind::Function { function, .. } => self.function(function, *span),
                StatementKind::Branch { arms, otherwise } => {
                    let blocks = arms.iter().map(|(_, block)| block).chain([otherwise]);
                    blocks.for_each(|block| self.inner_block(block));
                }
                StatementKind::For { names, body, .. } => {
                    self.add_all(names, Role::Variable, *span);
                    self.inner_block(body);
                }
                StatementKind::While { body, .. }
                | StatementKind::Times { body, .. }
                | StatementKind::Repeat { body, .. } => {
                    self.inner_block(body);
                }
                StatementKind::Attempt { body, error, handler } => {
                    error.iter().for_each(|name| self.add_all([name], Role::Parameter, name.span.to(*span)));
                    self.inner_block(body);
                    self.inner_block(handler);
                }
                _ => {}
            },
        }
    }

    fn function(&mut self, function: &'a Function, span: Span) {
        if function.kind != FunctionKind::Constructor {
            self.add_all(function.parameters.iter().map(|parameter| &parameter.name), Role::Parameter, span);
            self.inner_block(&function.body);
        }
    }

    /// A block goes on as far as the word that closes it, past any statements that did not parse.
    fn inner_block(&mut self, block: &'a Block) {
        let (Some(first), Some(last)) = (block.first(), block.last()) else { return };
        let Analysis { file, skipped, .. } = self.analysis;
        let closer = tokens(&file.text, file.range(last.span).end).find(|token| {
            let is_skipped = skipped.iter().any(|span| file.range(*span).contains(&token.start));
            !is_skipped && token.is_code()
        });
        let end = closer.map_or(file.text.len(), |closer| closer.start);
        self.block(block, first.span.to(file.span(end, end)));
    }

    fn block(&mut self, block: &'a Block, extent: Span) {
        for statement in block {
            let mut reach = statement.span.after().to(extent);
            if let StatementKind::Function { name, function } = &statement.kind {
                self.functions.insert(name.span, function);
                reach = extent;
            }
            for mut symbol in Symbol::declared_by(statement, &self.analysis.file) {
                symbol.members().for_each(|field| self.add(field.clone(), None));
                symbol.members = symbol.members.or_else(|| self.evident_members(statement));
                self.add(symbol, Some(reach));
            }
        }
    }

    /// The members of a module, or of a variable that starts as a structure declared above it.
    fn evident_members(&self, statement: &Statement) -> Option<Rc<[Symbol]>> {
        match &statement.kind {
            StatementKind::Import { .. } => {
                let import = self
                    .analysis
                    .imports
                    .iter()
                    .find(|import| import.statement.start == statement.span.start)?;
                let file = &import.outcome.as_ref().ok()?.file;
                let body = parse(file).ok()?.body;
                Some(body.iter().flat_map(|statement| Symbol::declared_by(statement, file)).collect())
            }
            StatementKind::Declare { names, values, .. } if names.len() == 1 => {
                let ExprKind::Call(callee, _) = &values.first()?.kind else { return None };
                self.index.named_at(self.declaration_of(callee)?)?.members.clone()
            }
            _ => None,
        }
    }

    fn declaration_of(&self, expr: &Expr) -> Option<Span> {
        Some(self.analysis.resolution.variable(expr.name()?)?.span)
    }

    fn note_uses(&mut self, node: Node<'a>) {
        let Node::Expr(expr) = node else { return };
        match &expr.kind {
            ExprKind::Name(name) => {
                self.index.uses.extend(self.declaration_of(expr).map(|declared| (name.span, declared)))
            }
            ExprKind::Field(_, name) => self.index.fields_used.push(name.clone()),
            ExprKind::Call(callee, arguments) => self.note_argument_names(callee, arguments),
            _ => {}
        }
    }

    fn note_argument_names(&mut self, callee: &Expr, arguments: &[Argument]) {
        let declaration = self.declaration_of(callee);
        let is_builtin = callee.name().is_some() && declaration.is_none();
        if is_builtin {
            return;
        }
        let function = declaration.and_then(|declaration| self.functions.get(&declaration));
        let parameters = function.map_or(&[][..], |function| &function.parameters);
        for name in arguments.iter().filter_map(|argument| argument.name.as_ref()) {
            match parameters.iter().find(|parameter| parameter.name.text == name.text) {
                Some(parameter) => _ = self.index.uses.insert(name.span, parameter.name.span),
                None => self.index.loose_argument_names.push(name.clone()),
            }
        }
    }
}
