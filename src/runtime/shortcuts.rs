//! The common cases of the operations, for the inner loop. Each gives `None`, having done nothing,
//! for whatever could fail, take long or need a collection.

use super::Value;
use super::dictionary::Lookup;
use super::heap::{Handle, Heap, List, Record};
use super::number::fits_real;
use super::text::ShortText;
use crate::compile::program::Program;

/// A list or text up to this long is grown, searched or hashed without asking about the limits.
const SMALL: usize = 256;
/// Searching or copying a list is slower than the rest, so it is free only up to this length.
const FREELY_PASSED: usize = 64;

#[inline(always)]
pub fn if_set(variable: &mut Value) -> Option<&mut Value> {
    (!matches!(variable, Value::Unset)).then_some(variable)
}

#[inline(always)]
pub fn content(heap: &mut Heap, cell: Value) -> Option<&mut Value> {
    if let Value::Cell(cell) = cell { Some(&mut heap[cell]) } else { None }
}

/// A number that a real holds exactly.
#[inline(always)]
pub fn as_real(value: &Value) -> Option<f64> {
    match *value {
        Value::Real(real) => Some(real.get()),
        Value::Int(int) if fits_real(int) => Some(int as f64),
        _ => None,
    }
}

#[inline(always)]
pub fn as_reals(a: &Value, b: &Value) -> Option<(f64, f64)> {
    Some((as_real(a)?, as_real(b)?))
}

/// Multiplied by zero, only what is not finite gives NaN. `is_finite` would move the real to an integer register.
#[inline(always)]
pub fn finite(real: f64) -> Option<Value> {
    (!(real * 0.0).is_nan()).then(|| Value::real(real))
}

/// `div` and `mod`. Negative numbers take the long way, which notes them for `gioco prova`.
#[inline(always)]
pub fn divided(a: Value, b: Value) -> Option<(Value, Value)> {
    let (Value::Int(a @ 0..), Value::Int(b @ 1..)) = (a, b) else { return None };
    Some((Value::Int(a / b), Value::Int(a % b)))
}

/// A division takes dozens of cycles, and the commonest divisor needs none.
#[inline(always)]
pub fn divided_by_literal(a: Value, k: i64) -> Option<(Value, Value)> {
    match a {
        Value::Int(a @ 0..) if k == 2 => Some((Value::Int(a >> 1), Value::Int(a & 1))),
        _ => divided(a, Value::Int(k)),
    }
}

#[inline(always)]
pub fn power(base: Value, exponent: Value) -> Option<Value> {
    match (base, exponent) {
        (Value::Int(base), Value::Int(exponent @ 0..64)) => base.checked_pow(exponent as u32).map(Value::Int),
        (Value::Real(base), Value::Int(2)) => finite(base.get() * base.get()),
        _ => None,
    }
}

#[inline(always)]
pub fn negated(value: Value) -> Option<Value> {
    match value {
        Value::Int(int) => int.checked_neg().map(Value::Int),
        Value::Real(real) => Some(Value::real(-real.get())),
        _ => None,
    }
}

#[inline(always)]
pub fn less(a: &Value, b: &Value) -> Option<bool> {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Some(a < b),
        (Value::Short(a), Value::Short(b)) => Some(a.0.swap_bytes() < b.0.swap_bytes()),
        _ => as_reals(a, b).map(|(a, b)| a < b),
    }
}

#[inline(always)]
pub fn equal(a: Value, b: Value) -> Option<bool> {
    if let (Value::Int(a), Value::Int(b)) = (a, b) {
        return Some(a == b);
    }
    if let (Value::Short(a), Value::Short(b)) = (a, b) {
        return Some(a == b);
    }
    std::hint::cold_path();
    equal_otherwise(a, b)
}

#[inline(never)]
fn equal_otherwise(a: Value, b: Value) -> Option<bool> {
    match (a, b) {
        (Value::Real(_), _) | (_, Value::Real(_)) => as_reals(&a, &b).map(|(a, b)| a == b),
        _ if a.is_on_heap() && b.is_on_heap() => (a == b).then_some(true),
        _ => Some(a == b),
    }
}

/// The length of a list is read here, which spares the inner loop a call.
#[inline(always)]
pub fn length(heap: &Heap, value: Value) -> Option<usize> {
    if let Value::List(list) = value { Some(heap[list].len()) } else { heap.length(value) }
}

#[inline(never)]
pub fn joined(heap: &mut Heap, head: Value, tail: Value) -> Option<Value> {
    match (head, tail) {
        (Value::Short(head), Value::Short(tail)) => head.join(tail).map(Value::Short),
        (_, Value::Short(tail)) => heap.append_short(head, tail),
        (Value::List(head), Value::List(tail)) => {
            let parts = [head, tail].map(|list| (list, 0..heap[list].len()));
            (parts[0].1.len() + parts[1].1.len() <= FREELY_PASSED && heap.has_room())
                .then(|| heap.new_list_of(&parts))
        }
        _ => None,
    }
}

#[inline(never)]
pub fn small_slice(heap: &mut Heap, list: Value, from: Value, to: Value) -> Option<Value> {
    let Value::List(list) = list else { return None };
    let bound = |bound: Value, omitted: usize| match bound {
        Value::Unset => Some(omitted),
        Value::Int(place) => usize::try_from(place).ok(),
        _ => None,
    };
    let range = bound(from, 0)?..bound(to, heap[list].len())?;
    (heap[list].get(range.clone())?.len() <= FREELY_PASSED && heap.has_room())
        .then(|| heap.new_list_of(&[(list, range)]))
}

/// Does the rounds of `per i …: list[i] = value` that are sure to have another after them, a step for each,
/// and gives the counter of the next.
#[inline(never)]
pub fn fill_all_but_last(
    heap: &mut Heap,
    list: Value,
    range: [Value; 3],
    value: Value,
    fuel: &mut i64,
) -> Value {
    let (Value::List(list), [Value::Int(mut counter), Value::Int(last), Value::Int(step @ 1..)]) =
        (list, range)
    else {
        return range[0];
    };
    let items = &mut *heap[list];
    while *fuel > 0
        && let Some(next) = counter.checked_add(step).filter(|&next| next <= last)
        && let Some(item) = items.get_mut(place(counter))
    {
        (*item, counter) = (value, next);
        *fuel -= 1;
    }
    Value::Int(counter)
}

/// The character at an offset with its width in bytes, or `Some(None)` at the end of the text.
#[inline(never)]
pub fn next_character(heap: &Heap, text: Value, offset: usize) -> Option<Option<(Value, usize)>> {
    let text = heap.text(text)?;
    match &text.as_bytes()[offset..] {
        [] => Some(None),
        rest => ShortText::first_of(rest).map(|character| Some((Value::Short(character), character.len()))),
    }
}

#[inline(never)]
pub fn grow_small_list(heap: &mut Heap, list: Handle<List>, item: Value) -> Option<()> {
    (heap[list].len() < SMALL && heap.has_room()).then(|| heap.grow(list, |items| items.push(item)))
}

/// Where a key is, if it is quick to hash.
#[inline(always)]
pub fn look_up(heap: &Heap, dictionary: Handle<super::dictionary::Dictionary>, key: Value) -> Option<Lookup> {
    match key {
        Value::Long(long) if long.len() >= SMALL => None,
        Value::Big(_) => None,
        _ => heap.look_up(dictionary, key),
    }
}

#[inline(never)]
pub fn character_or_entry(heap: &Heap, container: Value, index: Value) -> Option<Value> {
    match (container, index) {
        (Value::Dictionary(dictionary), key) => match look_up(heap, dictionary, key)? {
            Lookup::Found(place) => Some(heap[dictionary].value_at(place)),
            Lookup::Missing { .. } => None,
        },
        (text, Value::Int(index)) => heap.short_at(text, usize::try_from(index).ok()?),
        _ => None,
    }
}

#[inline(never)]
pub fn replace_entry(heap: &mut Heap, container: Value, key: Value, value: Value) -> Option<()> {
    let Value::Dictionary(dictionary) = container else { return None };
    let Lookup::Found(place) = look_up(heap, dictionary, key)? else { return None };
    heap[dictionary].set_at(place, value);
    Some(())
}

#[inline(never)]
pub fn contains(heap: &Heap, container: Value, item: Value) -> Option<bool> {
    match (container, item) {
        (Value::Dictionary(dictionary), key) => {
            Some(matches!(look_up(heap, dictionary, key)?, Lookup::Found(_)))
        }
        (Value::List(list), Value::Short(_)) if heap[list].len() <= FREELY_PASSED => {
            Some(heap[list].contains(&item))
        }
        (Value::Short(_) | Value::Long(_), Value::Short(_)) => {
            let (text, piece) = (heap.text(container)?, heap.text(item)?);
            match (text.as_bytes(), piece.as_bytes()) {
                (text, [byte]) if text.len() < SMALL => Some(text.contains(byte)),
                (text, &[first, second]) if text.len() < SMALL => {
                    Some(text.windows(2).any(|pair| pair == [first, second]))
                }
                _ => None,
            }
        }
        _ => None,
    }
}

#[inline(always)]
pub fn field_of<'a>(
    program: &Program,
    record: &'a mut Record,
    likely_shape: u32,
    place: u16,
    field: u32,
) -> Option<&'a mut Value> {
    if record.shape == likely_shape {
        return record.fields.get_mut(usize::from(place));
    }
    std::hint::cold_path();
    let place = program.shapes[record.shape as usize].fields.iter().position(|&own| own == field)?;
    record.fields.get_mut(place)
}

/// An index as a place in a list. A negative one, or one too large for this machine, is past any end.
#[inline(always)]
pub(super) fn place(index: i64) -> usize {
    usize::try_from(index as u64).unwrap_or(usize::MAX)
}
