//! A name, as an editor shows it.

use std::rc::Rc;
use std::sync::Arc;

use crate::resolve::Kind;
use crate::resolve::signature::Signature;
use crate::source::{SourceFile, Span};
use crate::syntax::ast::{Clause, Declaration, Function, FunctionKind, Name, Statement, StatementKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Variable,
    Constant,
    Parameter,
    Function,
    Structure,
    Field,
    Module,
    /// A `prova` or an `esercizio`, which code cannot name.
    Section,
    Keyword,
}

impl From<Kind> for Role {
    fn from(kind: Kind) -> Role {
        match kind {
            Kind::Variable | Kind::LoopName => Role::Variable,
            Kind::Constant | Kind::Setting => Role::Constant,
            Kind::Parameter => Role::Parameter,
            Kind::Function => Role::Function,
            Kind::Structure => Role::Structure,
            Kind::Module => Role::Module,
        }
    }
}

#[derive(Clone)]
pub struct Place {
    pub file: Arc<SourceFile>,
    pub name: Span,
    /// The statement that declares it.
    pub whole: Span,
}

#[derive(Clone)]
pub struct Symbol {
    pub name: String,
    pub role: Role,
    pub signature: Option<Signature>,
    pub place: Option<Place>,
    /// A module's names or a structure's fields. `None` for a value that could be anything.
    pub members: Option<Rc<[Symbol]>>,
}

impl Symbol {
    pub fn new(name: &str, role: Role) -> Symbol {
        Symbol { name: name.into(), role, signature: None, place: None, members: None }
    }

    pub fn members(&self) -> impl Iterator<Item = &Symbol> + Clone {
        self.members.iter().flat_map(|members| members.iter())
    }

    pub(super) fn declared(name: &Name, role: Role, whole: Span, file: &Arc<SourceFile>) -> Symbol {
        let place = Place { file: Arc::clone(file), name: name.span, whole };
        Symbol { place: Some(place), ..Symbol::new(&name.text, role) }
    }

    /// The names that a statement adds to its block.
    pub(super) fn declared_by(statement: &Statement, file: &Arc<SourceFile>) -> Vec<Symbol> {
        let declared = |name, role| Symbol::declared(name, role, statement.span, file);
        match &statement.kind {
            StatementKind::Declare { kind, names, .. } => {
                let role = if *kind == Declaration::Variable { Role::Variable } else { Role::Constant };
                names.iter().map(|name| declared(name, role)).collect()
            }
            StatementKind::Import { name, .. } => vec![declared(name, Role::Module)],
            StatementKind::Function { name, function } => {
                let is_structure = function.kind == FunctionKind::Constructor;
                vec![Symbol {
                    signature: Some(Signature::of(function, file)),
                    members: is_structure.then(|| fields(function, file)),
                    ..declared(name, if is_structure { Role::Structure } else { Role::Function })
                }]
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn section(statement: &Statement, file: &Arc<SourceFile>) -> Option<Symbol> {
        let StatementKind::Clause { kind, values } = &statement.kind else { return None };
        let title = values.first()?.span;
        let name = match kind {
            Clause::Test => format!("prova {}", file.slice(title)),
            Clause::Exercise { name } | Clause::Borrowed { name, .. } => format!("esercizio {name}"),
            _ => return None,
        };
        let place = Place { file: Arc::clone(file), name: title, whole: statement.span };
        Some(Symbol { place: Some(place), ..Symbol::new(&name, Role::Section) })
    }
}

fn fields(structure: &Function, file: &Arc<SourceFile>) -> Rc<[Symbol]> {
    let names = structure.parameters.iter().map(|field| &field.name);
    names.map(|name| Symbol::declared(name, Role::Field, name.span, file)).collect()
}
