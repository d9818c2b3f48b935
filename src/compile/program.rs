//! The compiled form of everything loaded so far. Files and REPL entries only ever add to it.

use std::rc::Rc;

use foldhash::HashMap;

use super::op::{Op, Reg};
use crate::resolve::signature::{Signature, Style};
use crate::source::{Sources, Span};
use crate::syntax::ast::{Clause, Format, Literal};

/// The place of [`Op::Halt`].
pub const HALT: u32 = 0;
/// No record has this shape, so a field that is said to be in it is always searched for.
const NO_SHAPE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub struct Program {
    pub code: Vec<Op>,
    /// The same, with some pairs fused.
    pub fused_code: Vec<Op>,
    /// One for each instruction.
    pub sites: Vec<Site>,
    pub functions: Vec<Function>,
    pub constants: Vec<Literal>,
    pub formats: Vec<Format>,
    pub argument_names: Vec<Vec<Rc<str>>>,
    pub shapes: Vec<Shape>,
    /// The names of the fields of all structures and modules; a field is its place here.
    pub fields: Vec<Rc<str>>,
    field_ids: HashMap<Rc<str>, u32>,
    /// By field, the latest shape that has it and its place there.
    field_homes: HashMap<u32, (u32, u16)>,
    pub modules: Vec<Module>,
    pub clauses: Vec<Clause>,
    pub trace_points: Vec<TracePoint>,
    pub global_slots: u32,
    pub sources: Sources,
}

/// Where an instruction came from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Site {
    pub span: Span,
    /// Its two operands as they were written, where it has them, for messages to quote.
    pub left: Span,
    pub right: Span,
    pub function: u32,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub signature: Signature,
    pub role: Role,
    pub span: Span,
    pub entry: u32,
    pub arity: u16,
    pub registers: u16,
    /// The registers of the enclosing call that a closure copies. They follow the parameters.
    pub captures: Vec<Reg>,
    /// Innermost first.
    pub handlers: Vec<Handler>,
    /// For each parameter, where the function first assigns to it.
    pub assigned_parameters: Vec<Option<Span>>,
}

impl Function {
    /// A top level with no code, which holds a function's place until it is compiled.
    pub(super) fn blank() -> Function {
        Function {
            signature: Signature { name: "".into(), parameters: Vec::new().into(), style: Style::Open },
            role: Role::TopLevel,
            span: Span::default(),
            entry: 0,
            arity: 0,
            registers: 0,
            captures: Vec::new(),
            handlers: Vec::new(),
            assigned_parameters: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A file's or an entry's own statements, or the block of a `prova` or `esercizio`.
    TopLevel,
    Function,
    Constructor {
        shape: u32,
    },
}

/// A `tenta`: an error in `code` goes on at the start of `rescue`, with its message in `message`.
#[derive(Clone, Debug)]
pub struct Handler {
    pub code: std::ops::Range<u32>,
    pub rescue: std::ops::Range<u32>,
    pub message: Reg,
}

/// A structure's name and fields.
#[derive(Clone, Debug)]
pub struct Shape {
    pub name: Rc<str>,
    pub fields: Vec<u32>,
}

#[derive(Clone, Debug)]
pub struct Module {
    pub name: Rc<str>,
    pub function: u32,
    /// The global slot of each field.
    pub slots: HashMap<u32, u32>,
}

/// A moment at which `gioco traccia` writes a row.
#[derive(Clone, Debug)]
pub struct TracePoint {
    pub span: Span,
    pub event: TraceEvent,
    pub variables: Vec<TracedVariable>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TracedVariable {
    pub name: Rc<str>,
    pub declared_at: Span,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceEvent {
    Statement,
    /// A `per` has begun a round, with so many names: the last of the point's variables.
    Round {
        names: usize,
    },
    /// `ripeti … volte` has begun a round.
    Repetition,
    Caught,
    Condition(bool),
    /// A `per` has found its range empty.
    NoRounds,
    Enter,
    Return(Reg),
}

/// Where a variable lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Register(Reg),
    Cell(Reg),
    Global(u32),
}

impl Default for Program {
    fn default() -> Self {
        Program {
            code: vec![Op::Halt],
            fused_code: vec![Op::Halt],
            sites: vec![Site::default()],
            functions: Vec::new(),
            constants: Vec::new(),
            formats: Vec::new(),
            argument_names: Vec::new(),
            shapes: Vec::new(),
            fields: Vec::new(),
            field_ids: HashMap::default(),
            field_homes: HashMap::default(),
            modules: Vec::new(),
            clauses: Vec::new(),
            trace_points: Vec::new(),
            global_slots: 0,
            sources: Sources::default(),
        }
    }
}

impl Program {
    /// The id of the field with this name, which is added if it is new.
    pub fn field(&mut self, name: &str) -> u32 {
        if let Some(&field) = self.field_ids.get(name) {
            return field;
        }
        let field = push(&mut self.fields, name.into());
        self.field_ids.insert(name.into(), field);
        field
    }

    pub fn add_shape<'a>(&mut self, name: &str, fields: impl Iterator<Item = &'a str>) -> u32 {
        let fields: Vec<u32> = fields.map(|field| self.field(field)).collect();
        let shape = self.shapes.len() as u32;
        self.field_homes
            .extend(fields.iter().enumerate().map(|(place, &field)| (field, (shape, place as u16))));
        push(&mut self.shapes, Shape { name: name.into(), fields })
    }

    /// The shape in which a field is most likely to be found, and its place there.
    pub(super) fn field_home(&self, field: u32) -> (u32, u16) {
        self.field_homes.get(&field).copied().unwrap_or((NO_SHAPE, 0))
    }

    pub fn field_names(&self, shape: u32) -> impl Iterator<Item = &str> {
        self.shapes[shape as usize].fields.iter().map(|&field| &*self.fields[field as usize])
    }

    /// The innermost `tenta` of its own function round an instruction.
    pub fn handler_at(&self, pc: u32) -> Option<&Handler> {
        self.function_at(pc).handlers.iter().find(|handler| handler.code.contains(&pc))
    }

    pub fn function_at(&self, pc: u32) -> &Function {
        &self.functions[self.sites[pc as usize].function as usize]
    }
}

/// Adds to a table, and gives the new item's place.
pub fn push<T>(table: &mut Vec<T>, item: T) -> u32 {
    table.push(item);
    table.len() as u32 - 1
}
