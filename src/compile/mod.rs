//! Syntax tree to register bytecode, in one pass.
//!
//! Registers are handed out like a stack: parameters, captured variables, then locals and
//! intermediate results as they come. A function met inside another waits in a queue, so that each
//! is one stretch of the program's code.

mod calls;
mod conditions;
mod constants;
mod expressions;
mod fusion;
mod loops;
pub mod op;
pub mod program;
mod statements;
mod tracing;
mod variables;

use op::{Op, Reg};
use program::{Function, Program, Role, Site, TraceEvent, push};

use crate::diagnostic::limits::{Limit, MAX_FUNCTION_NAMES};
use crate::diagnostic::{Diagnostic, Result};
use crate::resolve::signature::Signature;
use crate::resolve::{Mode, Resolution};
use crate::source::{SourceFile, Span};
use crate::syntax::ast::{self, FunctionKind};

/// What a run is for, which decides what becomes of `prova` and `esercizio`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Run,
    /// A plain run that reports each statement.
    Trace,
    /// Runs the tests and exercises, and stops after the last.
    Test,
    /// Runs the exercises alone, and stops after the last.
    Exercises,
}

/// A file or an entry, resolved and ready to compile.
pub struct Unit<'a> {
    pub file: &'a SourceFile,
    pub tree: &'a ast::Program,
    pub resolution: &'a Resolution,
    pub builtins: &'a [&'static Signature],
    /// The module of each `importa`, in order.
    pub imports: &'a [u32],
    pub mode: Mode,
    pub purpose: Purpose,
}

/// Adds the unit to the program, and gives the function that is its top level.
pub fn compile(unit: &Unit, program: &mut Program) -> Result<u32> {
    crate::syntax::with_deep_stack(|| Compiler::new(unit, program).compile())
}

struct Compiler<'a> {
    unit: &'a Unit<'a>,
    program: &'a mut Program,
    /// The program's index of the unit's function 0.
    first_function: u32,
    /// By id, the top-level functions, which can be called directly.
    known: Vec<Option<&'a ast::Function>>,
    /// The functions whose bodies are still to compile.
    queue: Vec<&'a ast::Function>,
    /// By variable, the literals that instructions may hold in its place.
    constants: foldhash::HashMap<usize, &'a ast::Literal>,
    /// By variable, its register in the function being compiled.
    registers: Vec<Reg>,
    imports_seen: usize,
    /// The top-level variables, for the trace table.
    traced_globals: Vec<usize>,
    current: FunctionState,
}

/// A value in a register, with where it was written.
#[derive(Clone, Copy)]
struct Operand {
    reg: Reg,
    span: Span,
}

#[derive(Default)]
struct FunctionState {
    index: u32,
    /// The first register not in use, and the highest that this has been.
    free: usize,
    peak: usize,
    loops: Vec<loops::LoopExits>,
    /// The variables in scope, for the trace table.
    visible: Vec<usize>,
}

impl<'a> Compiler<'a> {
    fn new(unit: &'a Unit<'a>, program: &'a mut Program) -> Self {
        Compiler {
            unit,
            first_function: program.functions.len() as u32,
            program,
            known: vec![None; unit.tree.functions],
            queue: Vec::new(),
            constants: constants::settled(unit),
            registers: vec![0; unit.resolution.variables.len()],
            imports_seen: 0,
            traced_globals: Vec::new(),
            current: FunctionState::default(),
        }
    }

    fn compile(mut self) -> Result<u32> {
        let main = self.first_function + self.unit.tree.functions as u32;
        self.program.functions.resize(main as usize + 1, Function::blank());
        self.program.global_slots = self.unit.resolution.next_free_slot;
        let start = self.program.code.len();

        self.in_function(main, Self::top_level)?;
        while let Some(function) = self.queue.pop() {
            self.in_function(self.first_function + function.id, |compiler| compiler.function_body(function))?;
        }
        // Until now a direct call held its function's index, since the code may come later.
        for op in &mut self.program.code[start..] {
            if let Op::CallKnown { entry, .. } = op {
                *entry = self.program.functions[*entry as usize].entry;
            }
        }
        // Fusing resumes where it last stopped, so the two copies stay in step after a compilation has failed.
        let Program { code, fused_code, .. } = self.program;
        fused_code.extend(fusion::fuse(code, fused_code.len()));
        Ok(main)
    }

    fn in_function(&mut self, index: u32, compile: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.current = FunctionState { index, ..FunctionState::default() };
        self.program.functions[index as usize].entry = self.here();
        compile(self)?;
        self.program.functions[index as usize].registers = self.current.peak as u16;
        Ok(())
    }

    fn top_level(&mut self) -> Result<()> {
        let body = &self.unit.tree.body;
        let is_clause =
            |statement: &ast::Statement| matches!(statement.kind, ast::StatementKind::Clause { .. });
        let end = match self.unit.purpose {
            Purpose::Test | Purpose::Exercises => body.iter().rposition(is_clause).map_or(0, |last| last + 1),
            Purpose::Run | Purpose::Trace => body.len(),
        };
        self.hoist(body)?;
        body[..end].iter().try_for_each(|statement| self.top_level_statement(statement))?;
        let module = self.program.modules.len() as u32;
        let exit = if self.unit.mode == Mode::Module { Op::ReturnModule { module } } else { Op::ReturnNil };
        self.emit(exit, Span::default());
        Ok(())
    }

    /// Notes what callers need to know of a function, and queues its body.
    fn declare_function(&mut self, function: &'a ast::Function) -> u32 {
        let index = self.first_function + function.id;
        let resolution = self.unit.resolution;
        let names = || function.parameters.iter().map(|parameter| &parameter.name);
        let role = match function.kind {
            FunctionKind::Plain => Role::Function,
            FunctionKind::Block => Role::TopLevel,
            FunctionKind::Constructor => Role::Constructor {
                shape: self.program.add_shape(&function.name, names().map(|name| &*name.text)),
            },
        };
        let compiled = &mut self.program.functions[index as usize];
        compiled.signature = Signature::of(function, self.unit.file);
        compiled.role = role;
        compiled.span = function.span;
        compiled.arity = function.parameters.len() as u16;
        compiled.captures =
            resolution.captures[function.id as usize].iter().map(|&id| self.registers[id]).collect();
        compiled.assigned_parameters = names().map(|name| resolution.variable(name)?.assigned_at).collect();
        self.queue.push(function);
        index
    }

    fn function_body(&mut self, function: &'a ast::Function) -> Result<()> {
        let (span, parameters) = (function.span, &function.parameters);
        self.reserve(parameters.len(), span)?;
        for &captured in &self.unit.resolution.captures[function.id as usize] {
            self.registers[captured] = self.reserve(1, span)?;
            self.current.visible.push(captured);
        }
        for (reg, parameter) in (0..).zip(parameters) {
            if let Some(default) = &parameter.default {
                let given = self.emit(Op::JumpSet { src: reg, target: 0 }, default.span);
                self.expr_into(default, reg)?;
                self.land([given]);
            }
            self.adopt(&parameter.name, reg);
        }
        if let Role::Constructor { shape } = self.program.functions[self.current.index as usize].role {
            // A field that a default's closure assigns is in a cell, which the record must not get.
            (0..).zip(parameters).for_each(|(reg, field)| self.load(&field.name, reg));
            let dst = self.reserve(1, span)?;
            self.emit(Op::NewRecord { dst, first: 0, count: parameters.len() as u16, shape }, span);
            self.emit(Op::Return { src: dst }, span);
            return Ok(());
        }
        self.trace(TraceEvent::Enter, span);
        self.block(&function.body)?;
        self.emit(Op::ReturnNil, span);
        Ok(())
    }

    /// Takes `count` registers in a row, and gives the first.
    fn reserve(&mut self, count: usize, span: Span) -> Result<Reg> {
        let first = self.current.free;
        self.current.free += count;
        self.current.peak = self.current.peak.max(self.current.free);
        if self.current.free > MAX_FUNCTION_NAMES {
            return Err(Diagnostic::from(Limit::FunctionNames).at(span));
        }
        Ok(first as Reg)
    }

    /// Gives back, afterwards, the registers that `compile` takes.
    fn with_temporaries<T>(&mut self, compile: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (free, visible) = (self.current.free, self.current.visible.len());
        let result = compile(self);
        self.current.free = free;
        self.current.visible.truncate(visible);
        result
    }

    fn here(&self) -> u32 {
        self.program.code.len() as u32
    }

    fn emit(&mut self, op: Op, span: Span) -> u32 {
        self.emit_with_operands(op, span, Span::default(), Span::default())
    }

    fn emit_with_operand(&mut self, op: Op, span: Span, operand: Span) -> u32 {
        self.emit_with_operands(op, span, operand, Span::default())
    }

    fn emit_with_operands(&mut self, op: Op, span: Span, left: Span, right: Span) -> u32 {
        self.program.sites.push(Site { span, left, right, function: self.current.index });
        push(&mut self.program.code, op)
    }

    /// Emits a jump that the caller has yet to aim.
    fn emit_jump(&mut self, span: Span) -> u32 {
        self.emit(Op::Jump { target: 0 }, span)
    }

    /// Makes the jumps go to the next instruction to be emitted.
    fn land(&mut self, jumps: impl IntoIterator<Item = u32>) {
        self.aim(jumps, self.here());
    }

    fn aim(&mut self, jumps: impl IntoIterator<Item = u32>, target: u32) {
        for jump in jumps {
            *self.program.code[jump as usize].target_mut().expect("only jumps are aimed") = target;
        }
    }
}
