//! Creating, reading and assigning variables, wherever they live.

use super::Compiler;
use super::op::{Op, Reg};
use super::program::Place;
use crate::diagnostic::Result;
use crate::resolve::Binding;
use crate::resolve::signature::Style;
use crate::syntax::ast::{Expr, Literal, Name, Statement, StatementKind};

impl<'a> Compiler<'a> {
    fn variable_id(&self, name: &Name) -> usize {
        match self.unit.resolution.binding(name) {
            Binding::Variable(id) => id,
            other => unreachable!("`{}` is {other:?}, and was let through", name.text),
        }
    }

    pub(super) fn place_of(&self, id: usize) -> Place {
        let variable = &self.unit.resolution.variables[id];
        match variable.slot {
            Some(slot) => Place::Global(slot),
            None if variable.needs_cell() => Place::Cell(self.registers[id]),
            None => Place::Register(self.registers[id]),
        }
    }

    /// The register, if the expression is just the name of a variable that sits in one.
    pub(super) fn own_register(&self, expr: &Expr) -> Option<Reg> {
        let Binding::Variable(id) = self.unit.resolution.binding(expr.name()?) else { return None };
        match self.place_of(id) {
            Place::Register(reg) => Some(reg),
            Place::Cell(_) | Place::Global(_) => None,
        }
    }

    /// The literal that `expr` is, or that it certainly stands for.
    pub(super) fn literal_of(&self, expr: &'a Expr) -> Option<&'a Literal> {
        match expr.name().map(|name| self.unit.resolution.binding(name)) {
            Some(Binding::Variable(id)) => self.constants.get(&id).copied(),
            _ => expr.literal(),
        }
    }

    /// Starts a block: creates its functions, and before them the cells that they capture.
    pub(super) fn hoist(&mut self, statements: &'a [Statement]) -> Result<()> {
        let functions = || {
            statements.iter().filter_map(|statement| match &statement.kind {
                StatementKind::Function { name, function } => Some((name, &**function)),
                _ => None,
            })
        };
        for name in
            statements.iter().flat_map(Statement::declared_names).chain(functions().map(|(name, _)| name))
        {
            let id = self.variable_id(name);
            if self.unit.resolution.variables[id].captured_early {
                let reg = self.reserve(1, name.span)?;
                self.registers[id] = reg;
                self.emit(Op::LoadUnset { dst: reg }, name.span);
                self.emit(Op::NewCell { reg }, name.span);
            }
        }
        for (name, function) in functions() {
            self.known[function.id as usize] = Some(function);
            let dst = self.reserve(1, name.span)?;
            let function = self.declare_function(function);
            self.emit(Op::NewClosure { dst, function }, name.span);
            self.define(std::slice::from_ref(name), dst);
        }
        Ok(())
    }

    /// Declares variables whose first values are in the last registers taken, from `first` on.
    pub(super) fn define(&mut self, names: &[Name], first: Reg) {
        self.current.free = first.into();
        for (src, name) in (first..).zip(names) {
            let id = self.variable_id(name);
            match self.place_of(id) {
                Place::Global(slot) => {
                    self.emit(Op::DefineGlobal { src, slot }, name.span);
                    self.traced_globals.push(id);
                }
                Place::Cell(cell) if self.unit.resolution.variables[id].captured_early => {
                    self.emit(Op::DefineCell { cell, src }, name.span);
                    self.current.visible.push(id);
                }
                Place::Cell(_) | Place::Register(_) => {
                    self.adopt(name, src);
                    self.current.free = usize::from(src) + 1;
                }
            }
        }
    }

    /// Makes a register the home of a variable whose first value it holds.
    pub(super) fn adopt(&mut self, name: &Name, reg: Reg) {
        let id = self.variable_id(name);
        self.registers[id] = reg;
        self.current.visible.push(id);
        if self.unit.resolution.variables[id].needs_cell() {
            self.emit(Op::NewCell { reg }, name.span);
        }
    }

    pub(super) fn load(&mut self, name: &Name, dst: Reg) {
        let op = match self.unit.resolution.binding(name) {
            Binding::Builtin(builtin)
                if self.unit.builtins[usize::from(builtin)].style == Style::Constant =>
            {
                Op::CallBuiltin { dst, first: 0, count: 0, builtin }
            }
            Binding::Builtin(builtin) => Op::LoadBuiltin { dst, builtin },
            _ => match self.place_of(self.variable_id(name)) {
                Place::Register(src) if src == dst => return,
                Place::Register(src) => Op::Move { dst, src },
                Place::Cell(cell) => Op::GetCell { dst, cell },
                Place::Global(slot) => Op::GetGlobal { dst, slot },
            },
        };
        self.emit(op, name.span);
    }

    pub(super) fn store(&mut self, name: &Name, src: Reg) {
        let op = match self.place_of(self.variable_id(name)) {
            Place::Register(dst) if src == dst => return,
            Place::Register(dst) => Op::Move { dst, src },
            Place::Cell(cell) => Op::SetCell { cell, src },
            Place::Global(slot) => Op::SetGlobal { src, slot },
        };
        self.emit(op, name.span);
    }
}
