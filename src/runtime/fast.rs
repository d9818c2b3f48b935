//! The inner loop: the common case of each instruction, with its state in machine registers.
//!
//! An arm either does all of its instruction or none of it. `give_up!` leaves the instruction to
//! `step`, which is where errors, collections, polling and big integers happen. A fused pair does
//! its first half, moves on, and then treats the second half in the same way.

use std::hint::cold_path;

use super::calls::MAX_FRAMES;
use super::shortcuts::*;
use super::vm::{Frame, WINDOW};
use super::{Value, Vm};
use crate::compile::op::{Op, Reg};

type Window = [Value; WINDOW];

#[inline(always)]
fn window(stack: &mut [Value], base: usize) -> &mut Window {
    (&mut stack[base..base + WINDOW]).try_into().expect("the slice is as long as a window")
}

#[inline(always)]
fn row(registers: &Window, first: Reg, count: u16) -> &[Value] {
    &registers[first.into()..usize::from(first) + usize::from(count)]
}

impl Vm {
    #[inline(never)]
    #[rustfmt::skip]
    pub(super) fn run_fast(&mut self) {
        let Vm { program, stack, frames, heap, globals, constants, fuel, base, builtins, .. } = self;
        let (program, code, stack) = (&**program, &program.code[..], &mut stack[..]);
        let fuel = fuel.get_mut();
        let last_base = stack.len() - WINDOW;
        // The instructions after the running one.
        let mut ahead = code[self.pc as usize..].iter();
        let mut registers = window(stack, *base);

        'run: while let Some(op) = ahead.next() {
            macro_rules! r {
                ($reg:expr) => { registers[usize::from($reg)] };
                ($reg:expr, $offset:literal) => { registers[usize::from(Reg::wrapping_add($reg, $offset))] };
            }
            macro_rules! give_up {
                () => {{ cold_path(); break 'run }};
            }
            macro_rules! require {
                ($condition:expr) => { if !$condition { give_up!() } };
            }
            macro_rules! some {
                ($option:expr) => { match $option { Some(value) => value, None => give_up!() } };
            }
            // A register that is about to be copied. It is never unset, but looking at its tag keeps
            // the copy in two halves: one 16-byte load of what was just stored as two stalls the processor.
            macro_rules! fresh {
                ($reg:expr) => { match r!($reg) { Value::Unset => give_up!(), value => value } };
            }
            macro_rules! take_step {
                () => {{
                    require!(*fuel > 0);
                    *fuel -= 1;
                }};
            }
            macro_rules! go_to {
                ($target:expr) => { ahead = code[$target as usize..].iter() };
            }
            macro_rules! jump_if {
                ($taken:expr, $target:expr) => {
                    if $taken {
                        let there = code[$target as usize..].iter();
                        if there.as_slice().as_ptr() < ahead.as_slice().as_ptr() { take_step!() }
                        ahead = there;
                    }
                };
            }
            macro_rules! numeric {
                ($dst:expr, $a:expr, $b:expr, $checked:ident, $operator:tt $(, $pattern:pat => $value:expr)?) => {
                    if let (Value::Int(a), Value::Int(b)) = ($a, $b) {
                        r!($dst) = Value::Int(some!(a.$checked(b)));
                    } else if let (Value::Real(a), Value::Real(b)) = ($a, $b) {
                        r!($dst) = some!(finite(a.get() $operator b.get()));
                    } $(else if let $pattern = ($a, $b) {
                        r!($dst) = $value;
                    })? else {
                        let (a, b) = some!(as_reals($a, $b));
                        r!($dst) = some!(finite(a $operator b));
                    }
                };
            }
            macro_rules! get_index {
                ($dst:expr, $container:expr, $index:expr) => {
                    if let (Value::List(list), Value::Int(index)) = ($container, $index) {
                        r!($dst) = *some!(heap[list].get(index as usize));
                    } else {
                        r!($dst) = some!(character_or_entry(heap, $container, $index));
                    }
                };
            }
            macro_rules! set_index {
                ($container:expr, $index:expr, $value:expr) => {
                    if let (Value::List(list), Value::Int(index)) = ($container, $index) {
                        *some!(heap[list].get_mut(index as usize)) = $value;
                    } else {
                        some!(replace_entry(heap, $container, $index, $value));
                    }
                };
            }
            macro_rules! enter {
                ($entry:expr, $first:expr, $dst:expr) => {{
                    let callee_base = *base + usize::from($first);
                    require!(callee_base <= last_base && frames.len() < frames.capacity().min(MAX_FRAMES));
                    take_step!();
                    frames.push(Frame { return_pc: (code.len() - ahead.len()) as u32, base: *base as u32, dst: $dst });
                    *base = callee_base;
                    registers = window(stack, callee_base);
                    go_to!($entry);
                }};
            }
            macro_rules! leave {
                ($result:expr) => {{
                    let (result, frame) = ($result, some!(frames.pop()));
                    *base = frame.base as usize;
                    registers = window(stack, frame.base as usize);
                    r!(frame.dst) = result;
                    go_to!(frame.return_pc);
                }};
            }

            match *op {
                Op::Move { dst, src } => r!(dst) = fresh!(src),
                Op::LoadNil { dst } => r!(dst) = Value::Nil,
                Op::LoadUnset { dst } => r!(dst) = Value::Unset,
                Op::LoadBool { dst, value } => r!(dst) = value.into(),
                Op::LoadInt { dst, value } => r!(dst) = Value::Int(value),
                Op::LoadReal { dst, value } => r!(dst) = Value::real(value),
                Op::LoadConstant { dst, index } => r!(dst) = constants[index as usize],
                Op::LoadBuiltin { dst, builtin } => r!(dst) = Value::Builtin(builtin.into()),

                Op::GetGlobal { dst, slot } => r!(dst) = *some!(if_set(&mut globals[slot as usize])),
                Op::SetGlobal { src, slot } => *some!(if_set(&mut globals[slot as usize])) = fresh!(src),
                Op::DefineGlobal { src, slot } => globals[slot as usize] = r!(src),
                Op::NewCell { reg } => {
                    require!(heap.has_room());
                    r!(reg) = heap.new_cell(r!(reg));
                }
                Op::GetCell { dst, cell } => r!(dst) = *some!(content(heap, r!(cell)).and_then(if_set)),
                Op::SetCell { cell, src } => *some!(content(heap, r!(cell)).and_then(if_set)) = fresh!(src),
                Op::DefineCell { cell, src } => *some!(content(heap, r!(cell))) = r!(src),

                Op::Add { dst, a, b } => numeric!(dst, r!(a), r!(b), checked_add, +, (text, Value::Short(tail)) => some!(appended(heap, text, tail))),
                Op::Subtract { dst, a, b } => numeric!(dst, r!(a), r!(b), checked_sub, -),
                Op::Multiply { dst, a, b } => numeric!(dst, r!(a), r!(b), checked_mul, *),
                Op::AddInt { dst, a, k } => numeric!(dst, r!(a), Value::Int(k), checked_add, +),
                Op::SubtractInt { dst, a, k } => numeric!(dst, r!(a), Value::Int(k), checked_sub, -),
                Op::MultiplyInt { dst, a, k, .. } => numeric!(dst, r!(a), Value::Int(k), checked_mul, *),
                Op::Divide { dst, a, b } => r!(dst) = some!(as_reals(r!(a), r!(b)).and_then(|(a, b)| finite(a / b))),
                Op::Quotient { dst, a, b } => r!(dst) = some!(divided(r!(a), r!(b))).0,
                Op::Remainder { dst, a, b } => r!(dst) = some!(divided(r!(a), r!(b))).1,
                Op::QuotientInt { dst, a, k } => r!(dst) = some!(divided(r!(a), Value::Int(k))).0,
                Op::RemainderInt { dst, a, k } => r!(dst) = some!(divided(r!(a), Value::Int(k))).1,
                Op::Power { dst, a, b } => r!(dst) = some!(power(r!(a), r!(b))),
                Op::Negate { dst, src } => r!(dst) = some!(negated(r!(src))),

                Op::Jump { target } => jump_if!(true, target),
                Op::JumpIf { src, when, target } => jump_if!(some!(r!(src).as_bool()) == when, target),
                Op::JumpLess { a, b, when, target, .. } => jump_if!(some!(less(r!(a), r!(b))) == when, target),
                Op::JumpLessInt { a, k, when, target, .. } => jump_if!(some!(less(r!(a), Value::Int(k.into()))) == when, target),
                Op::JumpGreaterInt { a, k, when, target, .. } => jump_if!(some!(less(Value::Int(k.into()), r!(a))) == when, target),
                Op::JumpEqual { a, b, when, target } => jump_if!(some!(equal(r!(a), r!(b))) == when, target),
                Op::JumpEqualInt { a, k, when, target } => jump_if!(some!(equal(r!(a), Value::Int(k.into()))) == when, target),
                Op::JumpNil { src, when, target } => jump_if!(matches!(r!(src), Value::Nil) == when, target),
                Op::JumpSet { src, target } => jump_if!(!matches!(r!(src), Value::Unset), target),
                Op::JumpIn { item, container, when, target } => jump_if!(some!(contains(heap, r!(container), r!(item))) == when, target),

                Op::RangeStart { counter, target } => match (r!(counter), r!(counter, 1), r!(counter, 2)) {
                    (Value::Int(from), Value::Int(to), Value::Int(1..)) => if from > to { go_to!(target) },
                    (Value::Int(from), Value::Int(to), Value::Int(..=-1)) => if from < to { go_to!(target) },
                    _ => give_up!(),
                },
                Op::RangeUp { counter, target } => {
                    let (Value::Int(current), Value::Int(last)) = (r!(counter), r!(counter, 1)) else { give_up!() };
                    if current < last {
                        take_step!();
                        r!(counter) = Value::Int(current + 1);
                        go_to!(target);
                    }
                }
                Op::RangeNext { counter, target } => {
                    let (Value::Int(current), Value::Int(last), Value::Int(step)) = (r!(counter), r!(counter, 1), r!(counter, 2)) else { give_up!() };
                    let next = some!(current.checked_add(step));
                    if if step > 0 { next <= last } else { next >= last } {
                        take_step!();
                        r!(counter) = Value::Int(next);
                        go_to!(target);
                    }
                }
                Op::TimesStart { count } => require!(matches!(r!(count), Value::Int(0..))),
                Op::TimesNext { count, target } => {
                    if let Value::Int(left @ 1..) = r!(count) {
                        take_step!();
                        r!(count) = Value::Int(left - 1);
                        go_to!(target);
                    }
                }
                Op::EachStart { container } => {
                    let Value::List(list) = r!(container) else { give_up!() };
                    (r!(container, 1), r!(container, 2)) = (Value::Int(0), heap[list].len().into());
                }
                Op::EachNext { container, dst, target } => {
                    let (Value::Int(position), Value::Int(size)) = (r!(container, 1), r!(container, 2)) else { give_up!() };
                    let item = match r!(container) {
                        Value::List(list) if heap[list].len() == size as usize => heap[list].get(position as usize).copied(),
                        text => Some(some!(heap.ascii_at(text, position as usize))),
                    };
                    if let Some(item) = item {
                        take_step!();
                        (r!(container, 1), r!(dst)) = (Value::Int(position + 1), item);
                        go_to!(target);
                    }
                }

                Op::NewList { dst, first, count } => {
                    require!(heap.has_room());
                    r!(dst) = heap.new_list(row(registers, first, count));
                }
                Op::NewRecord { dst, first, count, shape } => {
                    require!(heap.has_room());
                    r!(dst) = heap.new_record(shape, row(registers, first, count));
                }
                Op::NewClosure { dst, function } => {
                    require!(heap.has_room());
                    r!(dst) = heap.new_closure(function, &program.functions[function as usize], registers);
                }
                Op::Unpack { first, count, src } => {
                    let Value::List(list) = r!(src) else { give_up!() };
                    require!(heap[list].len() == usize::from(count));
                    heap[list].iter().zip(first..).for_each(|(&item, reg)| r!(reg) = item);
                }

                Op::GetIndex { dst, container, index } => get_index!(dst, r!(container), r!(index)),
                Op::GetIndexInt { dst, container, index } => get_index!(dst, r!(container), Value::Int(index.into())),
                Op::SetIndex { container, index, src } => set_index!(r!(container), r!(index), fresh!(src)),
                Op::GetField { dst, record, place, shape, field } => {
                    let Value::Record(record) = r!(record) else { give_up!() };
                    r!(dst) = *some!(field_of(program, &mut heap[record], shape, place, field));
                }
                Op::SetField { src, record, place, shape, field } => {
                    let Value::Record(record) = r!(record) else { give_up!() };
                    *some!(field_of(program, &mut heap[record], shape, place, field)) = fresh!(src);
                }

                Op::CallKnown { dst, first, entry } => enter!(entry, first, dst),
                Op::Call { dst, callee, first, count } => {
                    let Value::Closure(closure) = r!(callee) else { give_up!() };
                    let closure = &heap[closure];
                    require!(closure.arity == count);
                    enter!(closure.entry, first, dst);
                    closure.captures.iter().zip(count..).for_each(|(&captured, reg)| r!(reg) = captured);
                }
                Op::CallBuiltin { dst, first, count, builtin } => {
                    require!(*fuel > 0);
                    let shortcut = some!(builtins[usize::from(builtin)].shortcut);
                    r!(dst) = some!(shortcut(heap, row(registers, first, count)));
                    *fuel -= 1;
                }
                Op::Length { dst, src, .. } => r!(dst) = some!(heap.length(r!(src))).into(),
                Op::SquareRoot { dst, src, .. } => r!(dst) = some!(as_real(r!(src)).and_then(|real| finite(real.sqrt()))),
                Op::Append { list, src, .. } => {
                    let Value::List(list) = r!(list) else { give_up!() };
                    match &mut heap[list] {
                        items if items.len() < items.capacity() => items.push(fresh!(src)),
                        _ => some!(grow_small_list(heap, list, r!(src))),
                    }
                }
                Op::Verify { first } => require!(matches!(r!(first), Value::True)),
                Op::Return { src } => leave!(fresh!(src)),
                Op::ReturnNil => leave!(Value::Nil),

                Op::IndexThenJump { dst, container, index, when, target } => {
                    get_index!(dst, r!(container), r!(index));
                    ahead.next();
                    jump_if!(some!(r!(dst).as_bool()) == when, target);
                }
                Op::IndexThenLess { dst, container, index, a, b, when, target } => {
                    get_index!(dst, r!(container), r!(index));
                    ahead.next();
                    jump_if!(some!(less(r!(a), r!(b))) == when, target);
                }
                Op::IndexThenIndex { row, container, index, dst, column } => {
                    get_index!(row, r!(container), r!(index));
                    ahead.next();
                    get_index!(dst, r!(row), r!(column));
                }
                Op::BoolThenStore { dst, value, container, index } => {
                    r!(dst) = value.into();
                    ahead.next();
                    set_index!(r!(container), r!(index), value.into());
                }
                Op::MultiplyThenAdd { product, a, b, dst, other } => {
                    numeric!(product, r!(a), r!(b), checked_mul, *);
                    ahead.next();
                    numeric!(dst, r!(other), r!(product), checked_add, +);
                }

                // Naming them all spares every instruction a range check.
                Op::Setting { .. } | Op::ExtendList { .. } | Op::NewDictionary { .. } | Op::AddEntry { .. } | Op::Format { .. }
                | Op::Join { .. } | Op::GetSlice { .. } | Op::SetSlice { .. } | Op::CallNamed { .. } | Op::Import { .. }
                | Op::ReturnModule { .. } | Op::Show { .. } | Op::Clause { .. } | Op::Trace { .. } | Op::Halt => give_up!(),
            }
        }
        self.pc = (code.len() - ahead.len() - 1) as u32;
    }
}
