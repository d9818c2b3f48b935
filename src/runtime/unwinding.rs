//! The way back out of the calls when an error happens: to a `tenta`, or to the Rust code that called.

use std::iter::once;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::{Vm, cost};
use crate::compile::program::{HALT, Handler, Role};
use crate::diagnostic::{CallSite, Diagnostic, ErrorKind, Result};

/// A call from Rust pushes a frame that remembers its caller, and one that returns to `Halt`.
const FRAMES_OF_A_RUST_CALL: usize = 2;

/// A `tenta` that is under way.
struct Attempt {
    handler: Handler,
    /// Where the registers of its call start.
    base: usize,
    /// How many calls have begun inside it.
    calls_inside: usize,
}

pub(super) struct Caught {
    problem: Diagnostic,
    /// How many frames there were at its `tenta`.
    depth: usize,
    /// The code of its `cattura`.
    rescue: Range<u32>,
}

impl Vm {
    /// The last error caught, while its `cattura` is still running.
    pub fn take_last_caught(&mut self) -> Option<Diagnostic> {
        let Caught { mut problem, depth, rescue } = self.last_caught.take()?;
        if depth == self.frames.len() {
            return rescue.contains(&(self.pc - 1)).then_some(problem);
        }
        // Its calls end at the `tenta`, so they do not continue those of a function that the `cattura` called.
        problem.calls.clear();
        let return_pc = self.frames.get(depth)?.return_pc;
        (return_pc != HALT && rescue.contains(&(return_pc - 1))).then_some(problem)
    }

    /// Goes on at the innermost `tenta` above the frame `floor`, or gives the error back with its place.
    #[cold]
    pub(super) fn recover(&mut self, problem: Diagnostic, floor: usize) -> Result<()> {
        let mut problem = problem.or_at(self.site().span);
        self.owe(cost::failing(&problem));
        match self.innermost_attempt(floor) {
            Some(attempt) if problem.kind == ErrorKind::Script => self.catch(problem, attempt),
            _ => {
                self.failed_at = self.note_calls(&mut problem, floor);
                Err(problem)
            }
        }
    }

    /// Whether a `tenta` would catch an error now.
    pub(super) fn is_in_attempt(&self) -> bool {
        let mut places = once(self.pc).chain(self.frames.iter().rev().map(|frame| frame.return_pc));
        places.any(|pc| pc != HALT && self.program.handler_at(pc - 1).is_some())
    }

    fn innermost_attempt(&self, floor: usize) -> Option<Attempt> {
        let frames = self.frames[floor + FRAMES_OF_A_RUST_CALL..].iter().rev();
        let callers = frames.map(|frame| (frame.return_pc, frame.base as usize));
        for (calls_inside, (pc, base)) in once((self.pc, self.base)).chain(callers).enumerate() {
            self.owe(self.program.function_at(pc - 1).handlers.len() / 16);
            if let Some(handler) = self.program.handler_at(pc - 1) {
                return Some(Attempt { handler: handler.clone(), base, calls_inside });
            }
        }
        None
    }

    fn catch(
        &mut self,
        mut problem: Diagnostic,
        Attempt { handler, base, calls_inside }: Attempt,
    ) -> Result<()> {
        let message = self.heap.new_text(problem.message.clone());
        let floor = self.frames.len() - calls_inside;
        self.note_calls(&mut problem, floor);
        self.last_caught = Some(Caught { problem, depth: floor, rescue: handler.rescue.clone() });
        self.frames.truncate(floor);
        (self.pc, self.base) = (handler.rescue.start, base);
        self.set(handler.message, message);
        // The message was made without a look at the memory limit, and only now is it a root.
        self.reserve(1)
    }

    /// Adds to the error the calls above `floor`, innermost first, and gives where the outermost code stopped.
    fn note_calls(&self, problem: &mut Diagnostic, floor: usize) -> u32 {
        // An endless recursion has very many calls of few functions, so they share their names.
        let mut names: HashMap<&str, Arc<str>> = HashMap::default();
        let mut inside = self.pc;
        for frame in self.frames[floor..].iter().rev().filter(|frame| frame.return_pc != HALT) {
            let function = self.program.function_at(inside - 1);
            if function.role != Role::TopLevel {
                let name = &*function.signature.name;
                problem.calls.push(CallSite {
                    function: names.entry(name).or_insert_with(|| name.into()).clone(),
                    span: self.program.sites[frame.return_pc as usize - 1].span,
                });
            }
            inside = frame.return_pc;
        }
        inside
    }
}
