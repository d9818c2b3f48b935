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

/// Starts the calling function on a cache line, which stable Rust has no attribute for.
///
/// On an AMD EPYC, programs take 1.2 times as long if the few bytes that dispatch an instruction straddle
/// two lines. Left to the linker, that befalls one build in four, through changes to unrelated code.
/// Only the function's start is fixed, and only where each function has a section, as on Linux: after
/// a change above the loop, see with `objdump -d` that the dispatch still lies within one line.
#[inline(always)]
fn align_function() {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "the gain is stated above")]
    // SAFETY: the directive aligns the function's section, and emits at most one byte that does nothing.
    unsafe {
        std::arch::asm!(".p2align 6, , 1", options(nomem, nostack, preserves_flags));
    }
}

impl Vm {
    #[inline(never)]
    #[rustfmt::skip]
    pub(super) fn run_fast(&mut self) {
        align_function();
        let Vm { program, stack, frames, heap, globals, constants, fuel, base, builtins, .. } = self;
        let (program, code, stack) = (&**program, &program.fused_code[..], &mut stack[..]);
        let fuel = fuel.get_mut();
        let last_base = stack.len() - WINDOW;
        // The instructions after the running one.
        let mut ahead = code[self.pc as usize..].iter();
        let mut registers = window(stack, *base);
        // With `while let`, the compiler copies the first dispatch out of the loop, and no longer aligns the loop.
        let Some(mut op) = ahead.next() else { return };

        'run: loop {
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
            // Matched in place, a real is loaded straight into a floating-point register.
            macro_rules! numeric {
                ($dst:expr, $a:expr, $b:expr, $checked:ident, $operator:tt $(, $pattern:pat => $value:expr)?) => {
                    if let (&Value::Int(a), &Value::Int(b)) = (&$a, &$b) {
                        r!($dst) = Value::Int(some!(a.$checked(b)));
                    } else if let (&Value::Real(a), &Value::Real(b)) = (&$a, &$b) {
                        r!($dst) = some!(finite(a.get() $operator b.get()));
                    } $(else if let $pattern = ($a, $b) {
                        cold_path();
                        r!($dst) = $value;
                    })? else {
                        let (a, b) = some!(as_reals(&$a, &$b));
                        r!($dst) = some!(finite(a $operator b));
                    }
                };
            }
            macro_rules! add {
                ($dst:expr, $a:expr, $b:expr) => {
                    numeric!($dst, $a, $b, checked_add, +, (a, b @ (Value::Short(_) | Value::List(_))) => some!(joined(heap, a, b)))
                };
            }
            macro_rules! get_index {
                ($dst:expr, $container:expr, $index:expr) => {
                    if let Value::List(list) = $container {
                        let Value::Int(index) = $index else { give_up!() };
                        r!($dst) = *some!(heap[list].get(place(index)));
                    } else {
                        r!($dst) = some!(character_or_entry(heap, $container, $index));
                    }
                };
            }
            macro_rules! set_index {
                ($container:expr, $index:expr, $value:expr) => {{
                    if let Value::List(list) = $container {
                        let Value::Int(index) = $index else { give_up!() };
                        *some!(heap[list].get_mut(place(index))) = $value;
                    } else {
                        some!(replace_entry(heap, $container, $index, $value));
                    }
                    close_any_round!()
                }};
            }
            macro_rules! append {
                ($list:expr, $item:expr) => {{
                    let Value::List(list) = $list else { give_up!() };
                    if heap[list].push_in_place($item).is_none() {
                        cold_path();
                        some!(grow_small_list(heap, list, $item));
                    }
                    close_any_round!()
                }};
            }
            macro_rules! next_round {
                ($counter:expr, $target:expr) => {{
                    let (Value::Int(current), Value::Int(last)) = (r!($counter), r!($counter, 1)) else { give_up!() };
                    if current < last {
                        take_step!();
                        r!($counter) = Value::Int(current + 1);
                        go_to!($target);
                    }
                }};
            }
            macro_rules! next_stride {
                ($counter:expr, $target:expr) => {{
                    let Value::Int(current) = r!($counter) else { give_up!() };
                    let Value::Int(last) = r!($counter, 1) else { give_up!() };
                    let Value::Int(step) = r!($counter, 2) else { give_up!() };
                    let next = some!(current.checked_add(step));
                    if step > 0 && next <= last || step < 0 && next >= last {
                        take_step!();
                        r!($counter) = Value::Int(next);
                        go_to!($target);
                    }
                }};
            }
            macro_rules! next_time {
                ($count:expr, $target:expr) => {
                    if let Value::Int(left @ 1..) = r!($count) {
                        take_step!();
                        r!($count) = Value::Int(left - 1);
                        go_to!($target);
                    }
                };
            }

            // Moves past the second instruction of a fused pair, and does it.
            macro_rules! then {
                ($second:expr) => {{ some!(ahead.next()); $second }};
            }
            // What fills a list is often all that its loop does, so it closes the round too.
            macro_rules! close_any_round {
                () => {
                    if let Some(&Op::RangeUp { counter, target }) = ahead.as_slice().first() {
                        then!(next_round!(counter, target))
                    } else if let Some(&Op::RangeNext { counter, target }) = ahead.as_slice().first() {
                        then!(next_stride!(counter, target))
                    } else if let Some(&Op::TimesNext { count, target }) = ahead.as_slice().first() {
                        then!(next_time!(count, target))
                    }
                };
            }
            macro_rules! enter {
                ($entry:expr, $first:expr, $dst:expr) => {{
                    let callee_base = *base + usize::from($first);
                    require!(callee_base <= last_base && frames.len() < frames.capacity() && frames.len() < MAX_FRAMES);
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

                Op::Add { dst, a, b } => add!(dst, r!(a), r!(b)),
                Op::Subtract { dst, a, b } => numeric!(dst, r!(a), r!(b), checked_sub, -),
                Op::Multiply { dst, a, b } => numeric!(dst, r!(a), r!(b), checked_mul, *),
                Op::AddInt { dst, a, k } => numeric!(dst, r!(a), Value::Int(k), checked_add, +),
                Op::SubtractInt { dst, a, k } => numeric!(dst, r!(a), Value::Int(k), checked_sub, -),
                Op::MultiplyInt { dst, a, k, .. } => numeric!(dst, r!(a), Value::Int(k), checked_mul, *),
                Op::Divide { dst, a, b } => r!(dst) = some!(as_reals(&r!(a), &r!(b)).and_then(|(a, b)| finite(a / b))),
                Op::Quotient { dst, a, b } => r!(dst) = some!(divided(r!(a), r!(b))).0,
                Op::Remainder { dst, a, b } => r!(dst) = some!(divided(r!(a), r!(b))).1,
                Op::QuotientInt { dst, a, k } => r!(dst) = some!(divided_by_literal(r!(a), k)).0,
                Op::RemainderInt { dst, a, k } => r!(dst) = some!(divided_by_literal(r!(a), k)).1,
                Op::Power { dst, a, b } => r!(dst) = some!(power(r!(a), r!(b))),
                Op::Square { dst, a } => numeric!(dst, r!(a), r!(a), checked_mul, *),
                Op::Negate { dst, src } => r!(dst) = some!(negated(r!(src))),

                Op::Jump { target } => jump_if!(true, target),
                Op::JumpIf { src, when, target } => jump_if!(some!(r!(src).as_bool()) == when, target),
                Op::JumpLess { a, b, when, target, .. } => jump_if!(some!(less(&r!(a), &r!(b))) == when, target),
                Op::JumpLessInt { a, k, when, target, .. } => jump_if!(some!(less(&r!(a), &Value::Int(k.into()))) == when, target),
                Op::JumpGreaterInt { a, k, when, target, .. } => jump_if!(some!(less(&Value::Int(k.into()), &r!(a))) == when, target),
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
                Op::RangeUp { counter, target } => next_round!(counter, target),
                Op::RangeNext { counter, target } => next_stride!(counter, target),
                Op::TimesStart { count } => require!(matches!(r!(count), Value::Int(0..))),
                Op::TimesNext { count, target } => next_time!(count, target),
                Op::EachStart { container } => {
                    let size = match r!(container) {
                        Value::List(list) => heap[list].len(),
                        Value::Short(_) | Value::Long(_) => 0,
                        _ => give_up!(),
                    };
                    (r!(container, 1), r!(container, 2)) = (Value::Int(0), size.into());
                }
                Op::EachNext { container, dst, target } => {
                    let (Value::Int(position), Value::Int(size)) = (r!(container, 1), r!(container, 2)) else { give_up!() };
                    let next = match r!(container) {
                        Value::List(list) if heap[list].len() == size as usize => heap[list].get(position as usize).map(|&item| (item, 1)),
                        text => some!(next_character(heap, text, position as usize)),
                    };
                    if let Some((item, width)) = next {
                        take_step!();
                        (r!(container, 1), r!(dst)) = (Value::Int(position + width as i64), item);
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
                Op::GetSlice { dst, container } => r!(dst) = some!(small_slice(heap, r!(container), r!(container, 1), r!(container, 2))),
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
                Op::Length { dst, src, .. } => r!(dst) = some!(length(heap, r!(src))).into(),
                Op::SquareRoot { dst, src, .. } => r!(dst) = some!(as_real(&r!(src)).and_then(|real| finite(real.sqrt()))),
                Op::Append { list, src, .. } => append!(r!(list), fresh!(src)),
                Op::Verify { first } => require!(matches!(r!(first), Value::True)),
                Op::Return { src } => leave!(fresh!(src)),
                Op::ReturnNil => leave!(Value::Nil),

                Op::IndexThenJump { dst, container, index, when, target } => {
                    get_index!(dst, r!(container), r!(index));
                    then!(jump_if!(some!(r!(dst).as_bool()) == when, target));
                }
                Op::IndexThenLess { dst, container, index, a, b, when, target } => {
                    get_index!(dst, r!(container), r!(index));
                    then!(jump_if!(some!(less(&r!(a), &r!(b))) == when, target));
                }
                Op::IndexThenEqual { dst, container, index, a, b, when, target } => {
                    get_index!(dst, r!(container), r!(index));
                    then!(jump_if!(some!(equal(r!(a), r!(b))) == when, target));
                }
                Op::IndexThenIndex { row, container, index, dst, column } => {
                    get_index!(row, r!(container), r!(index));
                    then!(get_index!(dst, r!(row), r!(column)));
                }
                Op::GlobalThenIndex { container, slot, dst, index } => {
                    r!(container) = *some!(if_set(&mut globals[slot as usize]));
                    then!(get_index!(dst, r!(container), r!(index)));
                }
                Op::OffsetThenIndex { sum, a, k, dst, container } => {
                    let Value::Int(a) = r!(a) else { give_up!() };
                    r!(sum) = Value::Int(some!(a.checked_add(k.into())));
                    then!(get_index!(dst, r!(container), r!(sum)));
                }
                Op::BoolThenStore { dst, value, container, index } => {
                    r!(dst) = value.into();
                    then!(set_index!(r!(container), r!(index), value.into()));
                }
                Op::BoolThenFill { dst, value, container, counter } => {
                    let range = [r!(counter), r!(counter, 1), r!(counter, 2)];
                    r!(counter) = fill_all_but_last(heap, r!(container), range, value.into(), fuel);
                    r!(dst) = value.into();
                    then!(set_index!(r!(container), r!(counter), value.into()));
                }
                Op::BoolThenAppend { dst, value, list } => {
                    r!(dst) = value.into();
                    then!(append!(r!(list), value.into()));
                }
                Op::ConstantThenEqual { dst, index, a, when, target } => {
                    r!(dst) = constants[index as usize];
                    then!(jump_if!(some!(equal(r!(a), constants[index as usize])) == when, target));
                }
                Op::LengthThenLess { dst, src, a, b, when, target } => {
                    r!(dst) = some!(length(heap, r!(src))).into();
                    then!(jump_if!(some!(less(&r!(a), &r!(b))) == when, target));
                }
                Op::MultiplyThenAdd { product, a, b, dst, left, right } => {
                    numeric!(product, r!(a), r!(b), checked_mul, *);
                    then!(add!(dst, r!(left), r!(right)));
                }
                Op::MultiplyThenLess { product, a, b, left, right, when, target } => {
                    numeric!(product, r!(a), r!(b), checked_mul, *);
                    then!(jump_if!(some!(less(&r!(left), &r!(right))) == when, target));
                }
                Op::SquareThenSquare { dst, a, other_dst, other } => {
                    numeric!(dst, r!(a), r!(a), checked_mul, *);
                    then!(numeric!(other_dst, r!(other), r!(other), checked_mul, *));
                }
                Op::RemainderThenZero { dst, a, b, when, target } => {
                    r!(dst) = some!(divided(r!(a), r!(b))).1;
                    then!(jump_if!(matches!(r!(dst), Value::Int(0)) == when, target));
                }
                Op::RemainderIntThenZero { dst, a, k, when, target } => {
                    r!(dst) = some!(divided_by_literal(r!(a), k.into())).1;
                    then!(jump_if!(matches!(r!(dst), Value::Int(0)) == when, target));
                }
                Op::CountThenLess { counter, a, b, when, target } => {
                    numeric!(counter, r!(counter), Value::Int(1), checked_add, +);
                    then!(jump_if!(some!(less(&r!(a), &r!(b))) == when, target));
                }
                Op::AddThenRound { dst, a, b, counter, target } => {
                    add!(dst, r!(a), r!(b));
                    then!(next_round!(counter, target));
                }

                // Naming them all spares every instruction a range check.
                Op::Setting { .. } | Op::ExtendList { .. } | Op::NewDictionary { .. } | Op::AddEntry { .. } | Op::Format { .. }
                | Op::Join { .. } | Op::SetSlice { .. } | Op::CallNamed { .. } | Op::Import { .. }
                | Op::ReturnModule { .. } | Op::Show { .. } | Op::Clause { .. } | Op::Trace { .. } | Op::Halt => give_up!(),
            }
            op = some!(ahead.next());
        }
        self.pc = (code.len() - ahead.len() - 1) as u32;
    }
}
