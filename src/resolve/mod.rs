//! What each name stands for, decided before anything runs.
//!
//! The result is a set of tables beside the tree, indexed by the ids of its names and functions.
//! They also say where each variable must live: in a register if only its own function sees it
//! change, in a shared cell if a closure does, or in a global slot if it is at the top level and
//! something outside the main code can reach it.

mod context;
mod lints;
mod mistakes;
mod printf;
mod python_range;
mod scopes;
pub mod signature;
mod unknown;
mod useless;
mod walk;

pub use lints::UNUSED_VARIABLE;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use mistakes::{instance_advice, method_advice, read_only_module};
use signature::Signature;

use crate::diagnostic::Diagnostic;
use crate::source::{SourceFile, Span};
use crate::syntax::ast::{Name, Program};

/// How a text came to be run, which decides who else may see its top-level names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Script,
    /// `-e`: a script in which any expression is a statement.
    Inline,
    Module,
    /// A file run inside a session, whose names later entries may use and declare again.
    Loaded,
    /// A REPL entry.
    Entry,
}

impl Mode {
    pub fn in_session(self) -> bool {
        matches!(self, Mode::Loaded | Mode::Entry)
    }

    pub fn shows_values(self) -> bool {
        matches!(self, Mode::Inline | Mode::Entry)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Variable,
    Constant,
    /// A `parametro`.
    Setting,
    Parameter,
    LoopName,
    Function,
    Structure,
    Module,
}

impl Kind {
    pub fn is_assignable(self) -> bool {
        matches!(self, Kind::Variable | Kind::Parameter)
    }
}

/// A top-level name that outlives its file.
#[derive(Clone, Copy, Debug)]
pub struct Global {
    pub slot: u32,
    /// `None` for a name that a function in a session uses and nothing has declared yet.
    pub kind: Option<Kind>,
}

pub type Namespace = BTreeMap<Rc<str>, Global>;

/// What lies outside the text being resolved.
pub struct Surroundings<'a> {
    pub mode: Mode,
    /// A builtin's id is its place here.
    pub builtins: &'a [&'static Signature],
    /// The modules that come with gioco.
    pub modules: &'a [&'static str],
    /// The names left by earlier entries of a session.
    pub session: &'a Namespace,
    /// The top-level names of each imported module, in the order of the imports.
    pub imports: &'a [&'a Namespace],
    /// The fields of the structures and modules of other files.
    pub fields: &'a [Rc<str>],
    pub first_free_slot: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    None,
    Variable(usize),
    Builtin(u16),
}

#[derive(Debug)]
pub struct Variable {
    pub name: Rc<str>,
    pub span: Span,
    pub kind: Kind,
    pub slot: Option<u32>,
    /// The id of the function, where the name can stand for no other.
    pub function: Option<u32>,
    pub assigned_at: Option<Span>,
    pub captured: bool,
    /// A function of its own block captures it, and those exist before the block's first statement.
    pub captured_early: bool,
}

impl Variable {
    /// A closure gets its own copy of a variable that can no longer change.
    pub fn needs_cell(&self) -> bool {
        self.slot.is_none() && (self.captured_early || (self.captured && self.assigned_at.is_some()))
    }
}

/// A top-level name that has a slot.
#[derive(Debug)]
pub struct NamedGlobal {
    pub name: Rc<str>,
    pub global: Global,
    /// Where it is declared or, until then, first used.
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Resolution {
    bindings: Vec<Binding>,
    pub variables: Vec<Variable>,
    /// By function id, the variables that it takes from the functions round it.
    pub captures: Vec<Vec<usize>>,
    pub globals: Vec<NamedGlobal>,
    pub next_free_slot: u32,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl Resolution {
    pub fn binding(&self, name: &Name) -> Binding {
        self.bindings[name.id as usize]
    }

    /// Whether the names of two trees of one shape stand for the same things, with no more errors.
    pub fn is_like(&self, other: &Resolution) -> bool {
        self.bindings == other.bindings && self.errors.len() <= other.errors.len()
    }

    pub fn variable(&self, name: &Name) -> Option<&Variable> {
        match self.binding(name) {
            Binding::Variable(id) => Some(&self.variables[id]),
            Binding::Builtin(_) | Binding::None => None,
        }
    }
}

pub fn resolve(file: &SourceFile, program: &Program, surroundings: &Surroundings) -> Resolution {
    crate::syntax::with_deep_stack(|| scopes::Resolver::new(file, program, surroundings).resolve(program))
}
