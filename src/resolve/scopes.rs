//! Declaring names and finding them again.

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::signature::Signature;
use super::{Binding, Global, Kind, Mode, NamedGlobal, Resolution, Surroundings, Variable};
use crate::diagnostic::{Diagnostic, error};
use crate::source::{SourceFile, Span};
use crate::syntax::ast::{Expr, Function, FunctionKind, Name, Program, Statement, StatementKind};

/// Further top-level variables get a slot, so that a script may have any number of them.
const MAX_TOP_LEVEL_REGISTERS: usize = 1000;
/// Beyond this many, more reports help nobody.
pub const MAX_REPORTS: usize = 20;
/// The code of a statement that needs a function or a loop round it.
pub const OUT_OF_PLACE: &str = "istruzione-fuori-posto";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Read,
    Call,
    Assign,
}

pub struct Scope<'a> {
    pub names: HashMap<Rc<str>, usize>,
    pub statements: &'a [Statement],
    /// Every name that the statements declare, reached or not.
    declared: OnceCell<HashMap<&'a str, Span>>,
    /// How many functions are round it.
    depth: usize,
}

pub struct OpenFunction {
    pub id: u32,
    pub kind: FunctionKind,
    /// The scope at whose start a named function is created.
    pub hoisted_in: Option<usize>,
    pub captured: HashSet<usize>,
    /// An exercise's `soluzione`, with no parameters.
    pub is_bare_solution: bool,
}

/// What only the messages and the warnings need to know of a variable.
#[derive(Default)]
pub struct Facts<'a> {
    pub scope: usize,
    /// How many functions are round it.
    pub depth: usize,
    /// The variable of the same name that it hides.
    pub hides: Option<usize>,
    pub is_read: bool,
    pub first_value: Option<&'a Expr>,
    pub function: Option<&'a Function>,
    /// Its place among the imports.
    pub import: Option<usize>,
}

pub struct Resolver<'a> {
    pub file: &'a SourceFile,
    pub surroundings: &'a Surroundings<'a>,
    pub resolution: Resolution,
    pub facts: Vec<Facts<'a>>,
    pub scopes: Vec<Scope<'a>>,
    pub functions: Vec<OpenFunction>,
    /// The statement being resolved, after those that hold it.
    pub path: Vec<&'a Statement>,
    /// How many loops are open in the current function.
    pub loops: usize,
    pub imports_seen: usize,
    /// Whether the top level does nothing but declare and test.
    pub only_declares: bool,
    /// The fields of this file's structures, and where each is declared as a constructor's parameter.
    pub fields: HashMap<&'a str, Vec<Span>>,
    /// The session's names that this text has used.
    outside: HashMap<Rc<str>, usize>,
    /// The unknown names that have had their error.
    pub reported: HashSet<Rc<str>>,
}

impl<'a> Resolver<'a> {
    pub fn new(file: &'a SourceFile, program: &Program, surroundings: &'a Surroundings<'a>) -> Self {
        let resolution = Resolution {
            bindings: vec![Binding::None; program.names],
            captures: vec![Vec::new(); program.functions],
            next_free_slot: surroundings.first_free_slot,
            ..Resolution::default()
        };
        Resolver {
            file,
            surroundings,
            resolution,
            facts: Vec::new(),
            scopes: Vec::new(),
            functions: Vec::new(),
            path: Vec::new(),
            loops: 0,
            imports_seen: 0,
            only_declares: program.body.iter().all(|statement| {
                use StatementKind::*;
                matches!(statement.kind, Declare { .. } | Function { .. } | Import { .. } | Clause { .. })
            }),
            fields: HashMap::default(),
            outside: HashMap::default(),
            reported: HashSet::default(),
        }
    }

    pub fn resolve(mut self, program: &'a Program) -> Resolution {
        self.block(&program.body, |_| {});
        self.warn_of_unused_variables();
        for reports in [&mut self.resolution.errors, &mut self.resolution.warnings] {
            reports.sort_by_key(|report| report.span);
        }
        self.resolution
    }

    /// Wording an error can cost a search, which is spared when the error would be dropped.
    pub fn wants_errors(&self) -> bool {
        self.resolution.errors.len() < MAX_REPORTS
    }

    pub fn report(&mut self, problem: Diagnostic) {
        if self.wants_errors() {
            self.resolution.errors.push(problem);
        }
    }

    pub fn open_scope(&mut self, statements: &'a [Statement]) {
        let depth = self.functions.len();
        self.scopes.push(Scope { names: HashMap::default(), statements, declared: OnceCell::new(), depth });
    }

    pub fn at_top_level(&self) -> bool {
        self.scopes.len() == 1
    }

    pub fn declare(&mut self, name: &Name, kind: Kind) -> usize {
        let scope = self.scopes.len() - 1;
        let mode = self.surroundings.mode;
        let may_be_declared_again = scope == 0 && mode == Mode::Entry;
        if !may_be_declared_again && let Some(&earlier) = self.scopes[scope].names.get(&name.text) {
            self.report(self.declared_twice(name, kind, earlier));
        }
        let outlives_the_run = mode.in_session() || mode == Mode::Module;
        let is_shared = outlives_the_run || matches!(kind, Kind::Function | Kind::Structure);
        let slot = (scope == 0 && (is_shared || self.scopes[0].names.len() >= MAX_TOP_LEVEL_REGISTERS))
            .then(|| self.slot_for(&name.text));
        if let Some(slot) = slot {
            let global = Global { slot, kind: Some(kind) };
            self.resolution.globals.push(NamedGlobal { name: name.text.clone(), global, span: name.span });
        }
        let id = self.new_variable(name, kind, slot, scope);
        self.facts[id].hides =
            self.scopes[..scope].iter().rev().find_map(|outer| outer.names.get(&name.text)).copied();
        self.scopes[scope].names.insert(name.text.clone(), id);
        self.resolution.bindings[name.id as usize] = Binding::Variable(id);
        id
    }

    fn new_variable(&mut self, name: &Name, kind: Kind, slot: Option<u32>, scope: usize) -> usize {
        let (name, span) = (name.text.clone(), name.span);
        let variable = Variable {
            name,
            span,
            kind,
            slot,
            function: None,
            assigned_at: None,
            captured: false,
            captured_early: false,
        };
        self.resolution.variables.push(variable);
        self.facts.push(Facts { scope, depth: self.functions.len(), ..Facts::default() });
        self.facts.len() - 1
    }

    /// In a session a name keeps its slot for ever, which is how earlier functions see a new value.
    fn slot_for(&mut self, name: &str) -> u32 {
        let in_this_text = self.scopes[0].names.get(name).or(self.outside.get(name));
        let known = in_this_text.and_then(|&id| self.resolution.variables[id].slot);
        let known = known.or(self.surroundings.session.get(name).map(|global| global.slot));
        known.unwrap_or_else(|| self.new_slot())
    }

    fn new_slot(&mut self) -> u32 {
        self.resolution.next_free_slot += 1;
        self.resolution.next_free_slot - 1
    }

    pub fn use_name(&mut self, name: &Name, usage: Use) -> Binding {
        let binding = self.find(name, usage);
        self.resolution.bindings[name.id as usize] = binding;
        match binding {
            Binding::Variable(id) if usage != Use::Assign => self.facts[id].is_read = true,
            Binding::Variable(id) if self.resolution.variables[id].kind.is_assignable() => {
                self.resolution.variables[id].assigned_at.get_or_insert(name.span);
            }
            Binding::Variable(id) => self.report(self.not_assignable(name, id)),
            Binding::Builtin(_) => {}
            Binding::None => {
                if self.wants_errors() && self.reported.insert(name.text.clone()) {
                    self.report(self.unknown_name(name, usage));
                }
            }
        }
        binding
    }

    fn find(&mut self, name: &Name, usage: Use) -> Binding {
        if let Some(id) = self.in_scope(&name.text) {
            self.capture(id);
            return Binding::Variable(id);
        }
        if let Some(kind) = self.in_session(&name.text) {
            return self.outside_variable(name, kind);
        }
        let builtin = self.builtin(&name.text).filter(|_| usage != Use::Assign);
        // A function may call a builtin whose name is taken further down, but not read it.
        let is_taken_later = || {
            self.declared_later(&name.text)
                .is_some_and(|(scope, _)| self.scopes[scope].depth < self.functions.len())
        };
        match builtin {
            Some(id) if usage == Use::Call || !is_taken_later() => Binding::Builtin(id),
            _ if self.may_come_later(&name.text) => self.outside_variable(name, Kind::Variable),
            _ => Binding::None,
        }
    }

    /// In a REPL entry, a function may use a top-level name that nothing has declared yet.
    fn may_come_later(&self, name: &str) -> bool {
        self.surroundings.mode == Mode::Entry
            && !self.functions.is_empty()
            && self.declared_later(name).is_none_or(|(scope, _)| scope == 0)
    }

    /// The innermost variable of this name that the text has declared.
    pub fn in_scope(&self, name: &str) -> Option<usize> {
        self.scopes.iter().rev().find_map(|scope| scope.names.get(name).copied())
    }

    /// What an earlier entry of the session has declared this name to be.
    fn in_session(&self, name: &str) -> Option<Kind> {
        self.surroundings.session.get(name)?.kind
    }

    pub fn is_visible(&self, name: &str) -> bool {
        self.in_scope(name).is_some() || self.in_session(name).is_some()
    }

    pub fn signature_of(&self, builtin: u16) -> &'static Signature {
        self.surroundings.builtins[usize::from(builtin)]
    }

    pub fn builtin(&self, name: &str) -> Option<u16> {
        self.surroundings.builtins.iter().position(|builtin| builtin.name == name).map(|id| id as u16)
    }

    /// The scope and place of a declaration that has not been reached.
    pub fn declared_later(&self, name: &str) -> Option<(usize, Span)> {
        self.scopes.iter().enumerate().rev().find_map(|(index, scope)| {
            let names = || scope.statements.iter().rev().flat_map(Statement::declared_names);
            let declared =
                scope.declared.get_or_init(|| names().map(|name| (&*name.text, name.span)).collect());
            Some((index, *declared.get(name)?))
        })
    }

    fn outside_variable(&mut self, name: &Name, kind: Kind) -> Binding {
        if let Some(&id) = self.outside.get(&name.text) {
            return Binding::Variable(id);
        }
        let slot = self.slot_for(&name.text);
        if !self.surroundings.session.contains_key(&name.text) {
            let global = Global { slot, kind: None };
            self.resolution.globals.push(NamedGlobal { name: name.text.clone(), global, span: name.span });
        }
        let id = self.new_variable(&Name { span: Span::default(), ..name.clone() }, kind, Some(slot), 0);
        self.outside.insert(name.text.clone(), id);
        Binding::Variable(id)
    }

    /// Makes a variable reachable from the current function, if it belongs to one further out.
    fn capture(&mut self, id: usize) {
        let scope = self.facts[id].scope;
        let depth = self.scopes[scope].depth;
        if depth == self.functions.len() || self.resolution.variables[id].slot.is_some() {
            return;
        }
        if scope == 0 {
            self.resolution.variables[id].slot = Some(self.new_slot());
            return;
        }
        let variable = &mut self.resolution.variables[id];
        let is_set_on_entry = matches!(variable.kind, Kind::Parameter | Kind::LoopName);
        variable.captured = true;
        variable.captured_early |= !is_set_on_entry && self.functions[depth].hoisted_in == Some(scope);
        for function in &mut self.functions[depth..] {
            if function.captured.insert(id) {
                self.resolution.captures[function.id as usize].push(id);
            }
        }
    }

    pub fn require_loop(&mut self, keyword: &str, span: Span) {
        if self.loops == 0 {
            let help = match self.functions.last() {
                Some(_) => {
                    "vale solo per i cicli della funzione in cui si trova; per uscire dalla funzione usa `restituisci`"
                }
                None => "mettilo dentro un `mentre`, un `per` o un `ripeti`",
            };
            self.report(error!("`{keyword}` è fuori da ogni ciclo").at(span).help(help).code(OUT_OF_PLACE));
        }
    }
}
