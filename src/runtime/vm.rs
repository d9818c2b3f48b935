//! The machine's state, and the budget of steps.

use std::cell::Cell;
use std::rc::Rc;

use super::builtin::Builtin;
use super::canvas::Canvas;
use super::heap::{Heap, VALUE_BYTES};
use super::input::Input;
use super::random::Draws;
use super::unwinding::Caught;
use super::{Host, Value, Watcher};
use crate::compile::op::Reg;
use crate::compile::program::{HALT, Place, Program, Site};
use crate::diagnostic::limits::{DEFAULT_MEMORY_BYTES, Limit};
use crate::diagnostic::{Diagnostic, Result};
use crate::syntax::ast::Literal;

/// Every call sees as many registers as a `Reg` can name, so no access needs a bounds check. The
/// stack starts out as untouched zero pages, and the part that is never used costs nothing.
pub(super) const WINDOW: usize = 1 << Reg::BITS;
/// The top level's own frames, which are not calls.
pub(super) const TOP_LEVEL_FRAMES: usize = 2;
/// The host is asked about an interruption once in this many steps.
const STEPS_PER_POLL: u64 = 1 << 14;

/// Where to go on when a call returns.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub return_pc: u32,
    pub base: u32,
    pub dst: Reg,
}

pub struct Vm {
    pub(super) program: Rc<Program>,
    pub(super) builtins: &'static [&'static Builtin],
    pub(super) heap: Heap,
    pub(super) globals: Vec<Value>,
    pub(super) constants: Vec<Value>,
    pub(super) ready_modules: Vec<bool>,
    pub(super) stack: Vec<Value>,
    pub(super) frames: Vec<Frame>,
    /// What Rust code holds during the current instruction.
    pub(super) roots: Vec<Value>,
    /// What Rust code holds for longer.
    pub(super) pinned: Vec<Value>,
    /// The instruction after the one that is running.
    pub(super) pc: u32,
    /// Where the running call's registers start in `stack`.
    pub(super) base: usize,
    pub(super) callback_depth: usize,
    /// The steps that can be taken before the next poll; negative while some are owed.
    pub(super) fuel: Cell<i64>,
    /// The rest of the budget, from which `fuel` is refilled.
    steps_beyond_fuel: u64,
    /// Whether the host has been polled since it last had the chance to catch up.
    pub(super) has_polled: bool,
    max_steps: u64,
    pub(super) max_memory: usize,
    pub(super) collects_always: bool,
    /// The inner loop only saves time: a test shows that nothing else changes without it.
    pub(super) uses_inner_loop: bool,
    pub(super) host: Box<dyn Host>,
    pub(super) input: Input,
    pub(super) canvas: Canvas,
    pub(super) draws: Draws,
    pub(super) watcher: Option<Box<dyn Watcher>>,
    /// The last error that a `tenta` caught, so that one raised in its place can say where it began.
    pub(super) last_caught: Option<Caught>,
    /// See [`Vm::failed_at`].
    pub(super) failed_at: u32,
}

impl Vm {
    pub fn new(program: Program, builtins: &'static [&'static Builtin], host: Box<dyn Host>) -> Vm {
        Vm {
            program: Rc::new(program),
            builtins,
            heap: Heap::default(),
            globals: Vec::new(),
            constants: Vec::new(),
            ready_modules: Vec::new(),
            stack: bytemuck::zeroed_vec(2 * WINDOW),
            frames: Vec::new(),
            roots: Vec::new(),
            pinned: Vec::new(),
            pc: HALT,
            base: 0,
            callback_depth: 0,
            fuel: Cell::new(0),
            steps_beyond_fuel: u64::MAX,
            has_polled: false,
            max_steps: u64::MAX,
            max_memory: DEFAULT_MEMORY_BYTES,
            collects_always: false,
            uses_inner_loop: true,
            host,
            input: Input::default(),
            canvas: Canvas::default(),
            draws: Draws::from_seed(0),
            watcher: None,
            last_caught: None,
            failed_at: HALT,
        }
    }

    /// `collects_always` is for testing the collector.
    pub fn limit_memory(&mut self, bytes: usize, collects_always: bool) {
        (self.max_memory, self.collects_always) = (bytes, collects_always);
    }

    #[cfg(test)]
    pub fn leave_inner_loop_out(&mut self) {
        self.uses_inner_loop = false;
    }

    pub fn max_memory(&self) -> usize {
        self.max_memory
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The program, to add to, with the host from which its imports are read.
    pub fn program_and_host(&mut self) -> (&mut Program, &mut dyn Host) {
        (Rc::make_mut(&mut self.program), &mut *self.host)
    }

    pub fn host(&mut self) -> &mut dyn Host {
        &mut *self.host
    }

    #[inline]
    pub fn heap(&self) -> &Heap {
        &self.heap
    }

    /// For a change that takes no more memory. Growth goes through `allocation`.
    #[inline]
    pub fn heap_mut(&mut self) -> &mut Heap {
        &mut self.heap
    }

    pub fn draws(&mut self) -> &mut Draws {
        &mut self.draws
    }

    pub fn has_drawn(&self) -> bool {
        self.draws.has_drawn()
    }

    pub fn set_draws(&mut self, draws: Draws) {
        self.draws = draws;
    }

    pub fn set_watcher(&mut self, watcher: Option<Box<dyn Watcher>>) {
        self.watcher = watcher;
    }

    /// Keeps values alive until [`unpin_all`](Self::unpin_all).
    pub fn pin(&mut self, values: impl IntoIterator<Item = Value>) {
        self.pinned.extend(values);
    }

    pub fn unpin_all(&mut self) {
        self.pinned.clear();
    }

    /// Catches up with what has been added to the program.
    pub fn link(&mut self) {
        self.globals.resize(self.program.global_slots as usize, Value::Unset);
        self.ready_modules.resize(self.program.modules.len(), false);
        for literal in &self.program.constants[self.constants.len()..] {
            self.constants.push(match literal {
                Literal::Text(text) => self.heap.new_text(text.to_string()),
                Literal::Big(big) => Value::Big(self.heap.allocate(|slot| *slot = (**big).clone())),
                _ => unreachable!("other literals are inside their instructions"),
            });
        }
    }

    pub fn is_module_ready(&self, module: u32) -> bool {
        self.ready_modules.get(module as usize) == Some(&true)
    }

    /// How far the outermost code had got when the last run failed.
    pub fn failed_at(&self) -> u32 {
        self.failed_at
    }

    /// Starts a new budget.
    pub fn allow_steps(&mut self, steps: Option<u64>) {
        self.max_steps = steps.unwrap_or(u64::MAX);
        (self.fuel, self.steps_beyond_fuel) = (Cell::new(0), self.max_steps);
    }

    /// Counts steps where the run cannot stop, as while a value is borrowed or an error is worded.
    /// The next charge, loop round or call settles them.
    #[inline]
    pub fn owe(&self, steps: usize) {
        self.fuel.set(self.fuel.get().saturating_sub_unsigned(steps as u64));
    }

    /// The steps taken since the budget started.
    pub fn steps_taken(&self) -> u64 {
        (self.max_steps - self.steps_beyond_fuel).saturating_sub_signed(self.fuel.get())
    }

    #[inline]
    pub fn charge(&mut self, steps: usize) -> Result<()> {
        self.owe(steps);
        self.settle()
    }

    /// Fails if what is owed goes past the limit.
    #[inline]
    pub(super) fn settle(&mut self) -> Result<()> {
        if self.fuel.get() < 0 { self.refuel() } else { Ok(()) }
    }

    /// Charges for a block copy.
    #[inline]
    pub(super) fn charge_bytes(&mut self, bytes: usize) -> Result<()> {
        self.charge(bytes / 256)
    }

    /// Fails if the host wants the run to stop.
    pub fn poll(&mut self) -> Result<()> {
        if self.host.is_interrupted() { Err(Diagnostic::interrupted()) } else { Ok(()) }
    }

    #[cold]
    fn refuel(&mut self) -> Result<()> {
        let debt = self.fuel.take().unsigned_abs();
        self.poll()?;
        self.has_polled = true;
        let left = self.steps_beyond_fuel.checked_sub(debt).ok_or(Limit::Steps { steps: self.max_steps })?;
        let fuel = left.min(STEPS_PER_POLL);
        (self.fuel, self.steps_beyond_fuel) = (Cell::new(fuel as i64), left - fuel);
        Ok(())
    }

    /// Where the running instruction came from.
    pub(super) fn site(&self) -> Site {
        self.program.sites[self.pc.saturating_sub(1) as usize]
    }

    /// The end of the registers in use.
    pub(super) fn top(&self) -> usize {
        self.base + if self.pc == HALT { 0 } else { self.program.function_at(self.pc - 1).registers.into() }
    }

    pub(super) fn stack_bytes(&self) -> usize {
        self.base * VALUE_BYTES
    }

    /// How many calls are under way.
    pub fn call_depth(&self) -> usize {
        self.frames.len().saturating_sub(TOP_LEVEL_FRAMES)
    }

    #[inline]
    pub fn get(&self, reg: Reg) -> Value {
        self.stack[self.base + usize::from(reg)]
    }

    #[inline]
    pub(super) fn set(&mut self, reg: Reg, value: Value) {
        self.stack[self.base + usize::from(reg)] = value;
    }

    pub(super) fn registers<const N: usize>(&self, first: Reg) -> [Value; N] {
        std::array::from_fn(|offset| self.stack[self.base + usize::from(first) + offset])
    }

    pub(super) fn register_range(&self, first: Reg, count: u16) -> std::ops::Range<usize> {
        let start = self.base + usize::from(first);
        start..start + usize::from(count)
    }

    /// A variable of the running call.
    pub fn variable(&self, place: Place) -> Value {
        match place {
            Place::Global(slot) => self.globals[slot as usize],
            Place::Register(reg) | Place::Cell(reg) => match self.get(reg) {
                Value::Cell(cell) => self.heap[cell],
                value => value,
            },
        }
    }
}
