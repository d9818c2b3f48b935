//! Calls, from bytecode and from Rust.

use std::ops::Range;
use std::rc::Rc;

use super::builtin::{Builtin, Call};
use super::heap::{Closure, Handle, VALUE_BYTES};
use super::step::Flow;
use super::vm::{Frame, TOP_LEVEL_FRAMES, WINDOW};
use super::{Driver, Value, Vm, cost, may_wait};
use crate::compile::op::{Op, Reg};
use crate::compile::program::HALT;
use crate::diagnostic::limits::{Limit, MAX_CALL_DEPTH, MAX_CALLBACK_DEPTH, MIB};
use crate::diagnostic::{Diagnostic, Result, failure, fault, stack};
use crate::resolve::signature::{Signature, Style};

pub(super) const MAX_FRAMES: usize = MAX_CALL_DEPTH + TOP_LEVEL_FRAMES;
/// The next call of a builtin is looked for among this many instructions.
const INSTRUCTIONS_AHEAD: usize = 12;

impl Vm {
    /// Runs a compiled top level.
    pub fn run(&mut self, function: u32, driver: &mut dyn Driver) -> Result<()> {
        self.link();
        // Entering the top level is charged like any call, but is not one of the script's steps.
        *self.fuel.get_mut() += 1;
        let main = self.heap.new_closure(function, &self.program.functions[function as usize], &[]);
        self.scoped(|vm| {
            vm.root(main);
            vm.call_with(main, &[], driver)
        })
        .map(drop)
    }

    /// Calls a function from Rust. The arguments must be rooted, and the result is.
    pub fn call(&mut self, callee: Value, arguments: &[Value]) -> Result<Value> {
        self.call_with(callee, arguments, &mut ())
    }

    pub fn call_with(
        &mut self,
        callee: Value,
        arguments: &[Value],
        driver: &mut dyn Driver,
    ) -> Result<Value> {
        // The top level's own run counts as one level, and is not a callback.
        if self.callback_depth > MAX_CALLBACK_DEPTH {
            return Err(Limit::CallbackDepth.into());
        }
        self.callback_depth += 1;
        let result = stack::with_room(MIB / 4, 4 * MIB, || match callee {
            Value::Closure(closure) => self.call_closure(closure, arguments, driver),
            Value::Builtin(builtin) => self.scoped(|vm| {
                let start = vm.roots.len();
                vm.roots.extend_from_slice(arguments);
                vm.run_builtin(builtin, start, &[], false)
            }),
            _ => Err(failure!(NOT_A_FUNCTION, "qui serve una funzione, non {}", self.describe(callee))),
        });
        self.callback_depth -= 1;
        Ok(self.root(result?))
    }

    fn call_closure(
        &mut self,
        closure: Handle<Closure>,
        arguments: &[Value],
        driver: &mut dyn Driver,
    ) -> Result<Value> {
        let (pc, base, floor) = (self.pc, self.base, self.frames.len());
        // One frame remembers the caller, and the callee's own returns to `Halt`.
        let top = self.top();
        self.grow_stack(top + 1)?;
        self.frames.push(Frame { return_pc: pc, base: base as u32, dst: 0 });
        (self.pc, self.base) = (HALT, top);
        self.stack[top + 1..][..arguments.len()].copy_from_slice(arguments);
        let result = self
            .enter_closure(closure, 1, arguments.len(), &[], 0)
            .and_then(|()| self.execute(floor, driver));
        self.frames.truncate(floor);
        (self.pc, self.base) = (pc, base);
        result.map(|()| self.stack[top])
    }

    /// Runs until the call made from Rust returns. The frames below `floor` belong to its callers.
    fn execute(&mut self, floor: usize, driver: &mut dyn Driver) -> Result<()> {
        let roots = self.roots.len();
        loop {
            if self.uses_inner_loop {
                self.run_fast();
            }
            match self.step(driver) {
                Ok(Flow::Next) => {}
                Ok(Flow::Halt) => return Ok(()),
                Err(problem) => self.recover(problem, floor)?,
            }
            self.roots.truncate(roots);
            if cfg!(target_family = "wasm") && std::mem::take(&mut self.has_polled) {
                may_wait(|| self.host.catch_up());
            }
        }
    }

    /// The builtin that the code calls next, if it does so soon, and with how many arguments.
    pub fn next_builtin_call(&self) -> Option<(&str, u16)> {
        self.program.code[self.pc as usize..].iter().take(INSTRUCTIONS_AHEAD).find_map(|op| match *op {
            Op::CallBuiltin { builtin, count, .. } => {
                Some((&*self.builtins[usize::from(builtin)].signature.name, count))
            }
            _ => None,
        })
    }

    /// The general call: the arguments are in registers, and the last of them have `names`.
    pub(super) fn call_value(
        &mut self,
        callee: Value,
        first: Reg,
        count: u16,
        names: &[Rc<str>],
        dst: Reg,
    ) -> Result<()> {
        match callee {
            Value::Closure(closure) => self.enter_closure(closure, first, count.into(), names, dst),
            Value::Builtin(builtin) => {
                let result = self.call_builtin(builtin, self.register_range(first, count), names)?;
                self.set(dst, result);
                Ok(())
            }
            _ => Err(self.not_callable(callee)),
        }
    }

    #[inline]
    pub(super) fn call_builtin(
        &mut self,
        builtin: usize,
        arguments: Range<usize>,
        names: &[Rc<str>],
    ) -> Result<Value> {
        let start = self.roots.len();
        self.roots.extend(self.stack[arguments].iter().copied());
        self.run_builtin(builtin, start, names, true)
    }

    /// The arguments are the roots from `start` on.
    #[inline]
    pub(super) fn run_builtin(
        &mut self,
        builtin: usize,
        start: usize,
        names: &[Rc<str>],
        is_direct: bool,
    ) -> Result<Value> {
        self.charge(1)?;
        let builtin = self.builtins[builtin];
        let positional = self.roots.len() - start - names.len();
        let rest = if builtin.signature.style == Style::Variadic { positional } else { 0 };
        if !names.is_empty() || !builtin.signature.accepts(positional) {
            let arranged = self.arranged(&builtin.signature, &self.roots[start..], names)?;
            self.roots.splice(start + rest.., arranged);
        }
        let (rest, parameters) = (start..start + rest, start + rest..self.roots.len());
        let mut call = Call { vm: self, builtin, rest, parameters, is_direct };
        let result = may_wait(|| (builtin.run)(&mut call))?;
        self.settle().map(|()| result)
    }

    fn enter_closure(
        &mut self,
        closure: Handle<Closure>,
        first: Reg,
        count: usize,
        names: &[Rc<str>],
        dst: Reg,
    ) -> Result<()> {
        let Closure { function, entry, arity, .. } = self.heap[closure];
        let (base, arity) = (self.base + usize::from(first), usize::from(arity));
        self.grow_stack(base)?;
        if count != arity || !names.is_empty() {
            let signature = &self.program.functions[function as usize].signature;
            let arranged = self.arranged(signature, &self.stack[base..base + count], names)?;
            self.stack[base..base + arity].copy_from_slice(&arranged);
        }
        let captures = &self.heap[closure].captures;
        self.stack[base + arity..][..captures.len()].copy_from_slice(captures);
        self.enter(entry, first, dst)
    }

    /// A value for each parameter, `Unset` where it is left to its default.
    fn arranged(&self, signature: &Signature, arguments: &[Value], names: &[Rc<str>]) -> Result<Vec<Value>> {
        self.owe(cost::arranging(signature, names.len()));
        let places = signature.arrange(arguments.len() - names.len(), names).inspect_err(|_| {
            let longest = names.iter().max_by_key(|name| name.len()).map_or("", |name| name);
            self.owe(cost::suggesting(
                longest,
                signature.parameters.iter().map(|parameter| &*parameter.name),
            ));
        })?;
        Ok(places.into_iter().map(|place| place.map_or(Value::Unset, |place| arguments[place])).collect())
    }

    pub(super) fn enter(&mut self, entry: u32, first: Reg, dst: Reg) -> Result<()> {
        if self.frames.len() >= MAX_FRAMES {
            return Err(self.too_deep(entry));
        }
        self.charge(1)?;
        self.grow_stack(self.base + usize::from(first))?;
        self.frames.push(Frame { return_pc: self.pc, base: self.base as u32, dst });
        (self.pc, self.base) = (entry, self.base + usize::from(first));
        Ok(())
    }

    pub(super) fn leave(&mut self, result: Value) -> Result<()> {
        let frame = self.frames.pop().expect("every call has a frame");
        (self.pc, self.base) = (frame.return_pc, frame.base as usize);
        self.set(frame.dst, result);
        Ok(())
    }

    /// Makes sure that a whole window fits at `base`.
    #[inline]
    fn grow_stack(&mut self, base: usize) -> Result<()> {
        if base + WINDOW > self.stack.len() {
            let added = base / 4 + WINDOW;
            self.check_room(added * VALUE_BYTES)?;
            if base > u32::MAX as usize / 2 {
                return Err(Limit::Memory { bytes: self.max_memory }.into());
            }
            self.stack.reserve_exact(added);
            self.stack.resize(self.stack.len() + added, Value::Unset);
        }
        Ok(())
    }

    pub fn signature(&self, function: Value) -> Option<&Signature> {
        match function {
            Value::Closure(closure) => {
                Some(&self.program.functions[self.heap[closure].function as usize].signature)
            }
            Value::Builtin(builtin) => Some(&self.builtins[builtin].signature),
            _ => None,
        }
    }

    pub(super) fn builtin_named(&self, name: &str) -> Option<&'static Builtin> {
        self.builtins.iter().copied().find(|builtin| builtin.signature.name == name)
    }

    #[cold]
    fn too_deep(&self, entry: u32) -> Diagnostic {
        let name = &self.program.function_at(entry).signature.name;
        let hides_a_builtin = self.builtin_named(name).is_some();
        Diagnostic::from(Limit::CallDepth).maybe_help(hides_a_builtin.then(|| {
            format!("la tua funzione `{name}` nasconde quella predefinita: se volevi chiamare quella, dai un altro nome alla tua;\nse la ricorsione è voluta, controlla il suo caso base")
        }))
    }

    fn not_callable(&self, callee: Value) -> Diagnostic {
        let (span, name) = (self.site().left, self.left_source());
        let problem =
            self.refusal("si può chiamare solo una funzione", span, callee).code(fault::NOT_A_FUNCTION);
        if self.builtin_named(&name).is_some_and(|builtin| builtin.signature.style != Style::Constant) {
            let mut help = format!(
                "la tua variabile `{name}` nasconde la funzione predefinita con lo stesso nome: chiamala in un altro modo"
            );
            if let Value::List(_) = callee {
                help += &format!(";\nse invece volevi un suo elemento, si usano le quadre: `{name}[…]`");
            }
            return problem.help(help);
        }
        match callee {
            _ if callee.is_number() => {
                problem.help(format!("per moltiplicare serve il segno: `{name} * (…)`"))
            }
            _ if self.heap.length(callee).is_some() => {
                problem.help(format!("per prendere un elemento si usano le quadre: `{name}[…]`"))
            }
            _ => problem,
        }
    }
}
