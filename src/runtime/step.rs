//! One instruction in full, with its uncommon cases and its errors.

use std::rc::Rc;

use super::describe::BRIEF_CHARS;
use super::dictionary::Lookup;
use super::{ClauseEvent, Driver, Value, Vm};
use crate::compile::op::{Op, Reg};
use crate::compile::program::Place;
use crate::diagnostic::{Diagnostic, Result, failure};
use crate::syntax::ast::{Arithmetic, Comparison};

/// A failed `verifica` quotes this much of each side, where the difference may be far in.
const SIDE_CHARS: usize = 200;

pub enum Flow {
    Next,
    Halt,
}

impl Vm {
    #[inline]
    pub(super) fn step(&mut self, driver: &mut dyn Driver) -> Result<Flow> {
        let op = self.program.code[self.pc as usize];
        self.pc += 1;
        match op {
            Op::Call { dst, callee, first, count } => {
                self.call_value(self.get(callee), first, count, &[], dst)
            }
            Op::CallNamed { dst, callee, first, count, names } => {
                let program = Rc::clone(&self.program);
                self.call_value(self.get(callee), first, count, &program.argument_names[names as usize], dst)
            }
            Op::CallBuiltin { dst, first, count, builtin } => {
                self.produce(dst, |vm| vm.call_builtin(builtin.into(), vm.register_range(first, count), &[]))
            }
            _ => return self.step_without_callbacks(op, driver),
        }?;
        Ok(Flow::Next)
    }

    /// Its stack frame is large, and a browser's stack has no room for one at each nested callback.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn step_without_callbacks(&mut self, op: Op, driver: &mut dyn Driver) -> Result<Flow> {
        use Arithmetic::*;
        match op {
            Op::Halt => return Ok(Flow::Halt),
            Op::Clause { first, count, clause } => {
                let clause = self.program.clauses[clause as usize].clone();
                let values = self.stack[self.register_range(first, count)].to_vec();
                let span = self.site().span;
                driver.clause(self, ClauseEvent { clause, values, span })
            }

            Op::Move { dst, src } => self.load(dst, self.get(src)),
            Op::LoadNil { dst } => self.load(dst, Value::Nil),
            Op::LoadUnset { dst } => self.load(dst, Value::Unset),
            Op::LoadBool { dst, value } => self.load(dst, value.into()),
            Op::LoadInt { dst, value } => self.load(dst, Value::Int(value)),
            Op::LoadReal { dst, value } => self.load(dst, Value::real(value)),
            Op::LoadConstant { dst, index } => self.load(dst, self.constants[index as usize]),
            Op::LoadBuiltin { dst, builtin } => self.load(dst, Value::Builtin(builtin.into())),

            Op::GetGlobal { dst, slot } => self.produce(dst, |vm| vm.defined(Place::Global(slot))),
            Op::GetCell { dst, cell } => self.produce(dst, |vm| vm.defined(Place::Cell(cell))),
            Op::SetGlobal { src, slot } => {
                self.defined(Place::Global(slot)).and_then(|_| self.define(Place::Global(slot), src))
            }
            Op::SetCell { cell, src } => {
                self.defined(Place::Cell(cell)).and_then(|_| self.define(Place::Cell(cell), src))
            }
            Op::DefineGlobal { src, slot } => self.define(Place::Global(slot), src),
            Op::DefineCell { cell, src } => self.define(Place::Cell(cell), src),
            Op::NewCell { reg } => {
                self.produce(reg, |vm| vm.reserve(1).map(|()| vm.heap.new_cell(vm.get(reg))))
            }
            Op::Setting { reg } => self.produce(reg, |vm| vm.setting(vm.get(reg), driver)),

            Op::Add { dst, a, b } => self.calculate(dst, Add, self.get(a), self.get(b)),
            Op::Subtract { dst, a, b } => self.calculate(dst, Subtract, self.get(a), self.get(b)),
            Op::Multiply { dst, a, b } => self.calculate(dst, Multiply, self.get(a), self.get(b)),
            Op::Divide { dst, a, b } => self.calculate(dst, Divide, self.get(a), self.get(b)),
            Op::Quotient { dst, a, b } => self.calculate(dst, Quotient, self.get(a), self.get(b)),
            Op::Remainder { dst, a, b } => self.calculate(dst, Remainder, self.get(a), self.get(b)),
            Op::Power { dst, a, b } => self.calculate(dst, Power, self.get(a), self.get(b)),
            Op::AddInt { dst, a, k } => self.calculate(dst, Add, self.get(a), Value::Int(k)),
            Op::SubtractInt { dst, a, k } => self.calculate(dst, Subtract, self.get(a), Value::Int(k)),
            Op::MultiplyInt { dst, a, k, flipped: false } => {
                self.calculate(dst, Multiply, self.get(a), Value::Int(k))
            }
            Op::MultiplyInt { dst, a, k, flipped: true } => {
                self.calculate(dst, Multiply, Value::Int(k), self.get(a))
            }
            Op::QuotientInt { dst, a, k } => self.calculate(dst, Quotient, self.get(a), Value::Int(k)),
            Op::RemainderInt { dst, a, k } => self.calculate(dst, Remainder, self.get(a), Value::Int(k)),
            Op::Square { dst, a } => self.calculate(dst, Power, self.get(a), Value::Int(2)),
            Op::Negate { dst, src } => self.produce(dst, |vm| vm.negate(vm.get(src))),

            Op::Jump { target } => self.jump(true, target),
            Op::JumpIf { src, when, target } => self.branch(when, target, |vm| vm.truth(vm.get(src))),
            Op::JumpLess { a, b, when, written, target } => {
                self.branch(when, target, |vm| vm.less(vm.get(a), vm.get(b), written))
            }
            Op::JumpLessInt { a, k, when, written, target } => {
                self.branch(when, target, |vm| vm.less(vm.get(a), Value::Int(k.into()), written))
            }
            Op::JumpGreaterInt { a, k, when, written, target } => {
                self.branch(when, target, |vm| vm.less(Value::Int(k.into()), vm.get(a), written))
            }
            Op::JumpEqual { a, b, when, target } => {
                self.branch(when, target, |vm| vm.equal(vm.get(a), vm.get(b)))
            }
            Op::JumpEqualInt { a, k, when, target } => {
                self.branch(when, target, |vm| vm.equal(vm.get(a), Value::Int(k.into())))
            }
            Op::JumpNil { src, when, target } => self.jump((self.get(src) == Value::Nil) == when, target),
            Op::JumpIn { item, container, when, target } => {
                self.branch(when, target, |vm| vm.contains(vm.get(container), vm.get(item)))
            }
            Op::JumpSet { src, target } => self.jump(self.get(src) != Value::Unset, target),

            Op::RangeStart { counter, target } => self.branch(false, target, |vm| vm.start_range(counter)),
            Op::RangeNext { counter, target } | Op::RangeUp { counter, target } => {
                self.branch(true, target, |vm| vm.advance_range(counter))
            }
            Op::TimesStart { count } => self.start_times(count),
            Op::TimesNext { count, target } => {
                self.calculate(count, Subtract, self.get(count), Value::Int(1))?;
                self.jump(self.get(count) != Value::Int(-1), target)
            }
            Op::EachStart { container } => self.start_each(container),
            Op::EachNext { container, dst, target } => self.branch(true, target, |vm| {
                Ok(vm.next_item(container)?.map(|item| vm.set(dst, item)).is_some())
            }),

            Op::NewList { dst, first, count } => {
                self.produce(dst, |vm| vm.new_list(vm.stack[vm.register_range(first, count)].to_vec()))
            }
            Op::ExtendList { list, first, count } => match self.get(list) {
                Value::List(list) => {
                    self.register_range(first, count).try_for_each(|place| self.push(list, self.stack[place]))
                }
                _ => unreachable!("a literal extends its own list"),
            },
            Op::NewDictionary { dst } => self.produce(dst, |vm| vm.new_dictionary().map(Value::Dictionary)),
            Op::AddEntry { dictionary, key, src } => {
                self.add_entry(self.get(dictionary), self.get(key), self.get(src))
            }
            Op::NewRecord { dst, first, count, shape } => self.produce(dst, |vm| {
                vm.reserve_values(usize::from(count) + 1)?;
                Ok(vm.heap.new_record(shape, &vm.stack[vm.register_range(first, count)]))
            }),
            Op::NewClosure { dst, function } => self.produce(dst, |vm| {
                vm.reserve(1)?;
                Ok(vm.heap.new_closure(
                    function,
                    &vm.program.functions[function as usize],
                    &vm.stack[vm.base..],
                ))
            }),
            Op::Unpack { first, count, src } => self.unpack(self.get(src), first, count),
            Op::Format { dst, src, format } => {
                self.produce(dst, |vm| vm.format(vm.get(src), vm.program.formats[format as usize]))
            }
            Op::Join { dst, first, count } => self.produce(dst, |vm| {
                vm.charge(usize::from(count) / 2)?;
                let mut text = String::with_capacity(8 * usize::from(count));
                vm.register_range(first, count).try_for_each(|place| vm.print(vm.stack[place], &mut text))?;
                vm.new_text(text)
            }),

            Op::GetIndex { dst, container, index } => {
                self.produce(dst, |vm| vm.get_index(vm.get(container), vm.get(index)))
            }
            Op::GetIndexInt { dst, container, index } => {
                self.produce(dst, |vm| vm.get_index(vm.get(container), Value::Int(index.into())))
            }
            Op::SetIndex { container, index, src } => {
                self.set_index(self.get(container), self.get(index), self.get(src))
            }
            Op::GetSlice { dst, container } => self.produce(dst, |vm| vm.get_slice(vm.registers(container))),
            Op::SetSlice { container, src } => self.set_slice(self.registers(container), self.get(src)),
            Op::GetField { dst, record, field, .. } => {
                self.produce(dst, |vm| vm.get_field(vm.get(record), field))
            }
            Op::SetField { src, record, field, .. } => self.set_field(self.get(record), field, self.get(src)),

            Op::CallKnown { dst, first, entry } => self.enter(entry, first, dst),
            Op::Length { dst, src, builtin } | Op::SquareRoot { dst, src, builtin } => {
                self.call_value(Value::Builtin(builtin.into()), src, 1, &[], dst)
            }
            Op::Append { list, src, builtin } => {
                self.roots.extend([self.get(list), self.get(src)]);
                self.run_builtin(builtin.into(), self.roots.len() - 2, &[], true).map(drop)
            }
            Op::Verify { first } => self.verify_comparison(self.registers(first)),

            Op::Return { src } => self.leave(self.get(src)),
            Op::ReturnNil => self.leave(Value::Nil),

            Op::Import { dst, module } if self.is_module_ready(module) => {
                self.produce(dst, |_| Ok(Value::Module(module as usize)))
            }
            Op::Import { dst, module } => {
                let function = self.program.modules[module as usize].function;
                self.enter(self.program.functions[function as usize].entry, dst, dst)
            }
            Op::ReturnModule { module } => {
                self.ready_modules[module as usize] = true;
                self.leave(Value::Module(module as usize))
            }
            Op::Show { src, .. } if self.get(src) == Value::Nil => Ok(()),
            Op::Show { src, quoted } => {
                self.show(self.get(src), quoted).map(|()| driver.shown(self.site().span))
            }
            Op::Trace { point } => self.trace(point),

            _ => unreachable!("`step` or the inner loop does {op:?}"),
        }?;
        Ok(Flow::Next)
    }

    #[inline]
    fn produce(&mut self, dst: Reg, make: impl FnOnce(&mut Vm) -> Result<Value>) -> Result<()> {
        let value = make(self)?;
        self.set(dst, value);
        Ok(())
    }

    fn load(&mut self, dst: Reg, value: Value) -> Result<()> {
        self.produce(dst, |_| Ok(value))
    }

    fn defined(&self, place: Place) -> Result<Value> {
        Some(self.variable(place)).filter(|&value| value != Value::Unset).ok_or_else(|| self.too_early())
    }

    fn define(&mut self, place: Place, src: Reg) -> Result<()> {
        let value = self.get(src);
        match place {
            Place::Global(slot) => self.globals[slot as usize] = value,
            Place::Cell(reg) if let Value::Cell(cell) = self.get(reg) => self.heap[cell] = value,
            Place::Cell(reg) | Place::Register(reg) => self.set(reg, value),
        }
        Ok(())
    }

    fn calculate(&mut self, dst: Reg, operator: Arithmetic, a: Value, b: Value) -> Result<()> {
        self.produce(dst, |vm| {
            vm.arithmetic(operator, a, b).map_err(|problem| vm.with_operands(problem, a, b))
        })
    }

    fn branch(&mut self, when: bool, target: u32, test: impl FnOnce(&mut Vm) -> Result<bool>) -> Result<()> {
        let result = test(self)?;
        self.jump(result == when, target)
    }

    fn jump(&mut self, taken: bool, target: u32) -> Result<()> {
        if taken {
            self.charge(usize::from(target < self.pc))?;
            self.pc = target;
        }
        Ok(())
    }

    /// `a < b`. The operands are compared in the order in which they were written, for the error's sake.
    fn less(&mut self, a: Value, b: Value, written: Comparison) -> Result<bool> {
        let is_swapped = matches!(written, Comparison::Greater | Comparison::LessOrEqual);
        let (left, right) = if is_swapped { (b, a) } else { (a, b) };
        match self.order(left, right) {
            Ok(order) => Ok(if is_swapped { order.is_gt() } else { order.is_lt() }),
            Err(problem) => Err(problem.maybe_help(self.operand_advice(left, right))),
        }
    }

    fn truth(&self, value: Value) -> Result<bool> {
        value.as_bool().ok_or_else(|| self.not_a_condition(value))
    }

    fn not_a_condition(&self, value: Value) -> Diagnostic {
        let span = self.site().span;
        let problem = self.refusal("una condizione deve essere `vero` o `falso`", span, value);
        let help = match self.written(span, value) {
            // The refusal already has better advice for these.
            _ if value == Value::Nil || value.is_function() => return problem,
            None => {
                "ogni parte di una condizione è un confronto completo: `x == 1 o x == 2`, non `x == 1 o 2`"
                    .into()
            }
            Some(source) if value.is_number() => {
                format!("scrivi il confronto per esteso, per esempio `{source} != 0`")
            }
            Some(source) if self.heap.length(value).is_some() => {
                format!("per sapere se contiene qualcosa scrivi `lunghezza({source}) > 0`")
            }
            Some(source) => format!("scrivi il confronto per esteso: `{source} != nulla`"),
        };
        problem.help(help)
    }

    fn too_early(&self) -> Diagnostic {
        let name = self.program.sources.slice(self.site().span);
        failure!(NO_VALUE_YET, "`{name}` non ha ancora un valore")
            .help(format!("crea `{name}` con `sia` prima di chiamare la funzione che la usa"))
    }

    fn add_entry(&mut self, dictionary: Value, key: Value, value: Value) -> Result<()> {
        let Value::Dictionary(dictionary) = dictionary else {
            unreachable!("a literal fills its own dictionary")
        };
        match self.look_up(dictionary, key)? {
            Lookup::Found(_) => {
                Err(failure!(REPEATED_KEY, "la chiave {} compare due volte", self.brief(key, BRIEF_CHARS))
                    .help("in un dizionario ogni chiave ha un solo valore"))
            }
            Lookup::Missing { .. } => self.insert(dictionary, key, value),
        }
    }

    fn verify_comparison(&mut self, [holds, message, left, right]: [Value; 4]) -> Result<()> {
        if holds == Value::True {
            return Ok(());
        }
        let [left, right] = [left, right].map(|side| self.brief(side, SIDE_CHARS));
        let sides = format!("a sinistra c'è {left}, a destra {right}");
        Err(match message {
            Value::Nil => failure!(FAILED_VERIFICATION, "verifica fallita: {sides}"),
            _ => failure!(FAILED_VERIFICATION, "{} ({sides})", self.printed(message)?),
        }
        .at(self.site().left))
    }

    fn trace(&mut self, point: u32) -> Result<()> {
        let Some(mut watcher) = self.watcher.take() else { return Ok(()) };
        // The values that the watcher quotes are not the script's work.
        let fuel = self.fuel.get();
        let outcome = watcher.reach(self, &self.program.trace_points[point as usize]);
        self.fuel.set(fuel);
        self.watcher = Some(watcher);
        outcome
    }
}
