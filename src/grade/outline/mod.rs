//! What a program defines, calls and uses, in terms that every language shares.
//!
//! Each language's parser settles the scopes, so a comment, a text or a local variable is never
//! among the uses. What is left is a graph: parts that define names, and the names that they use.

mod graph;
#[cfg(feature = "system")]
pub mod tree;

use std::ops::{Range, RangeInclusive};

pub use graph::{Graph, PartSet};

/// The most parts in all of a submission's files. Linking them takes up to the square of this, and a
/// student's long program has a hundred.
pub const MAX_PARTS: usize = 2000;

/// The parts and the imports of one file.
#[derive(Debug, Default)]
pub struct Outline {
    pub parts: Vec<Part>,
    /// The headers or modules that it asks for, as written.
    pub imports: Vec<String>,
    /// It is past a limit, so its parts are not known.
    pub is_too_complex: bool,
}

/// A top-level definition or statement, or a function inside one.
#[derive(Clone, Debug)]
pub struct Part {
    pub kind: PartKind,
    /// What it defines.
    pub names: Vec<String>,
    pub line: usize,
    /// Its bytes in the file, unless it is inside another part.
    pub range: Option<Range<usize>>,
    /// How many arguments it takes, in a language where that tells functions of one name apart.
    pub arity: Option<RangeInclusive<usize>>,
    pub uses: Vec<Use>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    Function,
    Method,
    /// Declared outside every function, where that alone makes a variable global.
    Global,
    /// A script's top-level variable, which is global only if a function uses it.
    Variable,
    /// Also a type, a macro or an imported module.
    Constant,
    Statement,
}

#[derive(Clone, Debug)]
pub struct Use {
    pub kind: UseKind,
    pub name: String,
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UseKind {
    Read,
    Call {
        arguments: usize,
    },
    /// An assignment to it, or to a part of it.
    Change,
    /// After a dot.
    Member,
    /// A word that cannot be the student's own: a keyword, a builtin, a name in `std`.
    Foreign,
    /// Named by its keyword.
    Loop,
    /// It reads the input, or runs only when the file is the main one.
    Input,
    Output,
}

impl Outline {
    pub fn too_complex() -> Outline {
        Outline { is_too_complex: true, ..Outline::default() }
    }

    pub fn defines(&self, function: &str) -> bool {
        self.parts.iter().any(|part| part.kind == PartKind::Function && part.defines(function))
    }

    pub fn uses(&self) -> impl Iterator<Item = &Use> {
        self.parts.iter().flat_map(|part| &part.uses)
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.uses().any(|used| used.name == name)
    }
}

impl Part {
    pub fn new(kind: PartKind, names: Vec<String>, line: usize) -> Part {
        Part { kind, names, line, range: None, arity: None, uses: Vec::new() }
    }

    pub fn defines(&self, name: &str) -> bool {
        self.names.iter().any(|defined| defined == name)
    }

    pub fn is_function(&self) -> bool {
        matches!(self.kind, PartKind::Function | PartKind::Method)
    }

    fn is_macro_with_arguments(&self) -> bool {
        self.kind == PartKind::Constant && self.arity.is_some()
    }

    pub fn has(&self, kind: UseKind) -> bool {
        self.uses.iter().any(|used| used.kind == kind)
    }

    pub fn note(&mut self, kind: UseKind, name: &str, line: usize) {
        self.uses.push(Use { kind, name: name.into(), line });
    }
}
