//! The inner loop: the common case of each instruction, with its state in machine registers.
//!
//! An arm either does all of its instruction or none of it. `break` leaves the instruction to
//! `step`, which is where errors, collections, polling and big integers happen.

use super::calls::MAX_FRAMES;
use super::dictionary::Lookup;
use super::heap::{Heap, Record};
use super::number::fits_real;
use super::vm::{Frame, WINDOW};
use super::{Value, Vm};
use crate::compile::op::{Op, Reg};
use crate::compile::program::Program;

/// A list up to this long is grown or searched without asking about the limits.
const SMALL_LIST: usize = 256;

type Window = [Value; WINDOW];

#[inline]
fn window(stack: &mut [Value], base: usize) -> &mut Window {
    stack[base..].first_chunk_mut().expect("a call checks that its window fits")
}

impl Vm {
    #[inline(never)]
    pub(super) fn run_fast(&mut self) {
        let Vm { program, stack, frames, heap, globals, constants, fuel, base, builtins, .. } = self;
        let (program, code) = (&**program, &program.code[..]);
        let last_base = stack.len() - WINDOW;
        let mut pc = self.pc as usize;
        let mut registers = window(stack, *base);

        'run: loop {
            macro_rules! r {
                ($reg:expr) => {
                    registers[usize::from($reg)]
                };
                ($reg:expr, $offset:literal) => {
                    registers[usize::from(Reg::wrapping_add($reg, $offset))]
                };
            }
            macro_rules! or_leave {
                ($option:expr) => {
                    match $option {
                        Some(value) => value,
                        None => break 'run,
                    }
                };
            }
            macro_rules! take_step {
                () => {{
                    if *fuel <= 0 {
                        break 'run;
                    }
                    *fuel -= 1;
                }};
            }
            macro_rules! jump_if {
                ($taken:expr, $target:expr) => {
                    if $taken {
                        if $target as usize <= pc {
                            take_step!()
                        }
                        pc = $target as usize;
                        continue;
                    }
                };
            }
            macro_rules! numeric {
                ($dst:expr, $a:expr, $b:expr, $checked:ident, $operator:tt) => {
                    match ($a, $b) {
                        (Value::Int(a), Value::Int(b)) => r!($dst) = Value::Int(or_leave!(a.$checked(b))),
                        (Value::Real(a), Value::Real(b)) => r!($dst) = or_leave!(finite(a.get() $operator b.get())),
                        (a, b) => r!($dst) = or_leave!(mixed(a, b).and_then(|(a, b)| finite(a $operator b))),
                    }
                };
            }
            macro_rules! enter {
                ($entry:expr, $first:expr, $dst:expr) => {{
                    let callee_base = *base + usize::from($first);
                    if callee_base > last_base || frames.len() >= MAX_FRAMES {
                        break 'run;
                    }
                    take_step!();
                    frames.push(Frame { return_pc: pc as u32 + 1, base: *base as u32, dst: $dst });
                    (pc, *base) = ($entry as usize, callee_base);
                    registers = window(stack, callee_base);
                }};
            }
            macro_rules! leave {
                ($result:expr) => {{
                    let (result, frame) = ($result, or_leave!(frames.pop()));
                    (pc, *base) = (frame.return_pc as usize, frame.base as usize);
                    registers = window(stack, *base);
                    r!(frame.dst) = result;
                    continue;
                }};
            }

            match code[pc] {
                Op::Move { dst, src } => r!(dst) = r!(src),
                Op::LoadNil { dst } => r!(dst) = Value::Nil,
                Op::LoadUnset { dst } => r!(dst) = Value::Unset,
                Op::LoadBool { dst, value } => r!(dst) = value.into(),
                Op::LoadInt { dst, value } => r!(dst) = Value::Int(value),
                Op::LoadReal { dst, value } => r!(dst) = Value::real(value),
                Op::LoadConstant { dst, index } => r!(dst) = constants[index as usize],
                Op::LoadBuiltin { dst, builtin } => r!(dst) = Value::Builtin(builtin.into()),

                Op::GetGlobal { dst, slot } => r!(dst) = *or_leave!(if_set(&mut globals[slot as usize])),
                Op::SetGlobal { src, slot } => *or_leave!(if_set(&mut globals[slot as usize])) = r!(src),
                Op::DefineGlobal { src, slot } => globals[slot as usize] = r!(src),
                Op::NewCell { reg } if heap.has_room() => r!(reg) = heap.new_cell(r!(reg)),
                Op::GetCell { dst, cell } => r!(dst) = *or_leave!(content(heap, r!(cell)).and_then(if_set)),
                Op::SetCell { cell, src } => *or_leave!(content(heap, r!(cell)).and_then(if_set)) = r!(src),
                Op::DefineCell { cell, src } => *or_leave!(content(heap, r!(cell))) = r!(src),

                Op::Add { dst, a, b } => match (r!(a), r!(b)) {
                    (Value::Short(a), Value::Short(b)) => r!(dst) = Value::Short(or_leave!(a.join(b))),
                    (a, b) => numeric!(dst, a, b, checked_add, +),
                },
                Op::Subtract { dst, a, b } => numeric!(dst, r!(a), r!(b), checked_sub, -),
                Op::Multiply { dst, a, b } => numeric!(dst, r!(a), r!(b), checked_mul, *),
                Op::AddInt { dst, a, k } => numeric!(dst, r!(a), Value::Int(k), checked_add, +),
                Op::SubtractInt { dst, a, k } => numeric!(dst, r!(a), Value::Int(k), checked_sub, -),
                Op::MultiplyInt { dst, a, k, .. } => numeric!(dst, r!(a), Value::Int(k), checked_mul, *),
                Op::Divide { dst, a, b } => {
                    r!(dst) = or_leave!(mixed(r!(a), r!(b)).and_then(|(a, b)| finite(a / b)))
                }
                Op::Quotient { dst, a, b } => match (r!(a), r!(b)) {
                    (Value::Int(a @ 0..), Value::Int(b @ 1..)) => r!(dst) = Value::Int(a / b),
                    _ => break,
                },
                Op::Remainder { dst, a, b } => match (r!(a), r!(b)) {
                    (Value::Int(a @ 0..), Value::Int(b @ 1..)) => r!(dst) = Value::Int(a % b),
                    _ => break,
                },
                Op::QuotientInt { dst, a, k: k @ 1.. } => r!(dst) = Value::Int(or_leave!(natural(r!(a))) / k),
                Op::RemainderInt { dst, a, k: k @ 1.. } => {
                    r!(dst) = Value::Int(or_leave!(natural(r!(a))) % k)
                }
                Op::Power { dst, a, b } => match (r!(a), r!(b)) {
                    (Value::Int(a), Value::Int(b @ 0..64)) => {
                        r!(dst) = Value::Int(or_leave!(a.checked_pow(b as u32)))
                    }
                    (Value::Real(a), Value::Int(2)) => r!(dst) = or_leave!(finite(a.get() * a.get())),
                    _ => break,
                },
                Op::Negate { dst, src } => match r!(src) {
                    Value::Int(int) => r!(dst) = Value::Int(or_leave!(int.checked_neg())),
                    Value::Real(real) => r!(dst) = Value::real(-real.get()),
                    _ => break,
                },

                Op::Jump { target } => jump_if!(true, target),
                Op::JumpIf { src, when, target } => jump_if!(or_leave!(r!(src).as_bool()) == when, target),
                Op::JumpLess { a, b, when, target, .. } => {
                    jump_if!(or_leave!(less(r!(a), r!(b))) == when, target)
                }
                Op::JumpLessInt { a, k, when, target, .. } => {
                    jump_if!(or_leave!(less(r!(a), Value::Int(k.into()))) == when, target)
                }
                Op::JumpGreaterInt { a, k, when, target, .. } => {
                    jump_if!(or_leave!(less(Value::Int(k.into()), r!(a))) == when, target)
                }
                Op::JumpEqual { a, b, when, target } => {
                    jump_if!(or_leave!(equal(r!(a), r!(b))) == when, target)
                }
                Op::JumpEqualInt { a, k, when, target } => {
                    jump_if!(or_leave!(equal(r!(a), Value::Int(k.into()))) == when, target)
                }
                Op::JumpNil { src, when, target } => jump_if!(matches!(r!(src), Value::Nil) == when, target),
                Op::JumpSet { src, target } => jump_if!(!matches!(r!(src), Value::Unset), target),
                Op::JumpIn { item, container, when, target } => {
                    jump_if!(or_leave!(contains(heap, r!(container), r!(item))) == when, target)
                }

                Op::RangeStart { counter, target } => match (r!(counter), r!(counter, 1), r!(counter, 2)) {
                    (Value::Int(from), Value::Int(to), Value::Int(1..)) => jump_if!(from > to, target),
                    (Value::Int(from), Value::Int(to), Value::Int(..=-1)) => jump_if!(from < to, target),
                    _ => break,
                },
                Op::RangeUp { counter, target } => {
                    let (Value::Int(current), Value::Int(last)) = (r!(counter), r!(counter, 1)) else {
                        break;
                    };
                    if current < last {
                        take_step!();
                        r!(counter) = Value::Int(current + 1);
                        pc = target as usize;
                        continue;
                    }
                }
                Op::RangeNext { counter, target } => {
                    let (Value::Int(current), Value::Int(last), Value::Int(step)) =
                        (r!(counter), r!(counter, 1), r!(counter, 2))
                    else {
                        break;
                    };
                    let next = or_leave!(current.checked_add(step));
                    if if step > 0 { next <= last } else { next >= last } {
                        take_step!();
                        r!(counter) = Value::Int(next);
                        pc = target as usize;
                        continue;
                    }
                }
                Op::TimesStart { count } if matches!(r!(count), Value::Int(0..)) => {}
                Op::TimesNext { count, target } => {
                    if let Value::Int(left @ 1..) = r!(count) {
                        take_step!();
                        r!(count) = Value::Int(left - 1);
                        pc = target as usize;
                        continue;
                    }
                }
                Op::EachStart { container } => {
                    let Value::List(list) = r!(container) else { break };
                    (r!(container, 1), r!(container, 2)) = (Value::Int(0), heap[list].len().into());
                }
                Op::EachNext { container, dst, target } => {
                    let (Value::Int(position), Value::Int(size)) = (r!(container, 1), r!(container, 2))
                    else {
                        break;
                    };
                    let item = match r!(container) {
                        Value::List(list) if heap[list].len() == size as usize => {
                            heap[list].get(position as usize).copied()
                        }
                        text => Some(or_leave!(heap.ascii_at(text, position as usize))),
                    };
                    if let Some(item) = item {
                        take_step!();
                        (r!(container, 1), r!(dst)) = (Value::Int(position + 1), item);
                        pc = target as usize;
                        continue;
                    }
                }

                Op::NewList { dst, first, count } if heap.has_room() => {
                    r!(dst) = heap.new_list(row(registers, first, count))
                }
                Op::NewRecord { dst, first, count, shape } if heap.has_room() => {
                    r!(dst) = heap.new_record(shape, row(registers, first, count))
                }
                Op::NewClosure { dst, function } if heap.has_room() => {
                    r!(dst) = heap.new_closure(function, &program.functions[function as usize], registers);
                }
                Op::Unpack { first, count, src } => match r!(src) {
                    Value::List(list) if heap[list].len() == usize::from(count) => {
                        registers[first.into()..]
                            .iter_mut()
                            .zip(&heap[list])
                            .for_each(|(register, &item)| *register = item);
                    }
                    _ => break,
                },

                Op::GetIndex { dst, container, index } => {
                    r!(dst) = or_leave!(element(heap, r!(container), r!(index)))
                }
                Op::GetIndexInt { dst, container, index } => {
                    r!(dst) = or_leave!(element(heap, r!(container), Value::Int(index.into())))
                }
                Op::SetIndex { container, index, src } => match (r!(container), r!(index)) {
                    (Value::List(list), Value::Int(index)) => {
                        *or_leave!(heap[list].get_mut(index as usize)) = r!(src)
                    }
                    (container, key) => or_leave!(replace_entry(heap, container, key, r!(src))),
                },
                Op::GetField { dst, record, place, shape, field } => {
                    let Value::Record(record) = r!(record) else { break };
                    r!(dst) = *or_leave!(field_of(program, &mut heap[record], shape, place, field));
                }
                Op::SetField { src, record, place, shape, field } => {
                    let Value::Record(record) = r!(record) else { break };
                    *or_leave!(field_of(program, &mut heap[record], shape, place, field)) = r!(src);
                }

                Op::CallKnown { dst, first, entry } => {
                    enter!(entry, first, dst);
                    continue;
                }
                Op::Call { dst, callee, first, count } => {
                    let Value::Closure(closure) = r!(callee) else { break };
                    let closure = &heap[closure];
                    if closure.arity != count {
                        break;
                    }
                    enter!(closure.entry, first, dst);
                    (count..).zip(&closure.captures).for_each(|(reg, &captured)| r!(reg) = captured);
                    continue;
                }
                Op::CallBuiltin { dst, first, count, builtin } if *fuel > 0 => {
                    let shortcut = or_leave!(builtins[usize::from(builtin)].shortcut);
                    r!(dst) = or_leave!(shortcut(heap, row(registers, first, count)));
                    *fuel -= 1;
                }
                Op::Length { dst, src, .. } => r!(dst) = or_leave!(heap.length(r!(src))).into(),
                Op::SquareRoot { dst, src, .. } => {
                    r!(dst) = or_leave!(real(r!(src)).and_then(|real| finite(real.sqrt())))
                }
                Op::Append { list, src, .. } => {
                    let (Value::List(list), item) = (r!(list), r!(src)) else { break };
                    let items = &mut heap[list];
                    if items.len() < items.capacity() {
                        items.push(item);
                    } else if items.len() < SMALL_LIST && heap.has_room() {
                        heap.grow(list, |items| items.push(item));
                    } else {
                        break;
                    }
                }
                Op::Verify { first } if matches!(r!(first), Value::True) => {}
                Op::Return { src } => leave!(r!(src)),
                Op::ReturnNil => leave!(Value::Nil),
                _ => break,
            }
            pc += 1;
        }
        self.pc = pc as u32;
    }
}

#[inline]
fn row(registers: &Window, first: Reg, count: u16) -> &[Value] {
    &registers[first.into()..usize::from(first) + usize::from(count)]
}

#[inline]
fn if_set(variable: &mut Value) -> Option<&mut Value> {
    (!matches!(variable, Value::Unset)).then_some(variable)
}

#[inline]
fn content(heap: &mut Heap, cell: Value) -> Option<&mut Value> {
    if let Value::Cell(cell) = cell { Some(&mut heap[cell]) } else { None }
}

#[inline]
fn natural(value: Value) -> Option<i64> {
    if let Value::Int(int @ 0..) = value { Some(int) } else { None }
}

/// A number that a real holds exactly.
#[inline]
fn real(value: Value) -> Option<f64> {
    match value {
        Value::Real(real) => Some(real.get()),
        Value::Int(int) if fits_real(int) => Some(int as f64),
        _ => None,
    }
}

#[inline]
fn mixed(a: Value, b: Value) -> Option<(f64, f64)> {
    real(a).zip(real(b))
}

#[inline]
fn finite(real: f64) -> Option<Value> {
    real.is_finite().then(|| Value::real(real))
}

#[inline]
fn less(a: Value, b: Value) -> Option<bool> {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Some(a < b),
        (Value::Short(a), Value::Short(b)) => Some(a.0.swap_bytes() < b.0.swap_bytes()),
        _ => mixed(a, b).map(|(a, b)| a < b),
    }
}

#[inline]
fn equal(a: Value, b: Value) -> Option<bool> {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Some(a == b),
        (Value::Short(a), Value::Short(b)) => Some(a == b),
        (Value::Real(_), _) | (_, Value::Real(_)) => mixed(a, b).map(|(a, b)| a == b),
        _ if a.is_on_heap() && b.is_on_heap() => (a == b).then_some(true),
        _ => Some(a == b),
    }
}

#[inline]
fn element(heap: &Heap, container: Value, index: Value) -> Option<Value> {
    match (container, index) {
        (Value::List(list), Value::Int(index)) => heap[list].get(index as usize).copied(),
        (Value::Dictionary(_), _) => entry(heap, container, index),
        (_, Value::Int(index)) => heap.ascii_at(container, index as usize),
        _ => None,
    }
}

#[inline(never)]
fn entry(heap: &Heap, container: Value, key: Value) -> Option<Value> {
    let (Value::Dictionary(dictionary), false) = (container, key.is_on_heap()) else { return None };
    heap.entry(dictionary, key)
}

#[inline(never)]
fn replace_entry(heap: &mut Heap, container: Value, key: Value, value: Value) -> Option<()> {
    let (Value::Dictionary(dictionary), false) = (container, key.is_on_heap()) else { return None };
    let Lookup::Found(place) = heap.look_up(dictionary, key)? else { return None };
    heap[dictionary].set_at(place, value);
    Some(())
}

#[inline(never)]
fn contains(heap: &Heap, container: Value, item: Value) -> Option<bool> {
    match (container, item) {
        (Value::Dictionary(dictionary), Value::Short(_) | Value::Int(_)) => {
            Some(matches!(heap.look_up(dictionary, item)?, Lookup::Found(_)))
        }
        (Value::List(list), Value::Short(_)) if heap[list].len() < SMALL_LIST => {
            Some(heap[list].contains(&item))
        }
        (Value::Short(_) | Value::Long(_), Value::Short(ascii)) if (1..128).contains(&ascii.0) => {
            let text = heap.text(container)?;
            (text.as_bytes().len() < SMALL_LIST).then(|| text.as_bytes().contains(&(ascii.0 as u8)))
        }
        _ => None,
    }
}

#[inline]
fn field_of<'a>(
    program: &Program,
    record: &'a mut Record,
    likely_shape: u32,
    place: u16,
    field: u32,
) -> Option<&'a mut Value> {
    if record.shape == likely_shape {
        return record.fields.get_mut(usize::from(place));
    }
    let place = program.shapes[record.shape as usize].fields.iter().position(|&own| own == field)?;
    record.fields.get_mut(place)
}
