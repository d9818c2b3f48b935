//! Where objects live: an arena for each kind, addressed by handles.
//!
//! A handle is an index, so the whole heap can be cloned. Nothing here collects or checks the memory
//! limit: that is `allocation`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

use num_bigint::BigInt;

use super::Value;
use super::dictionary::Dictionary;
pub use super::list::List;
use super::text::Buffer;
use crate::compile::program::Function;

pub const VALUE_BYTES: usize = size_of::<Value>();
/// What the allocator keeps for itself beside each block, roughly.
const BLOCK_OVERHEAD: usize = 16;
/// A freed object keeps a buffer up to this many values, for the next one in its slot.
const REUSED_VALUES: usize = 8;

#[derive(Clone, Default)]
pub struct Record {
    pub shape: u32,
    pub fields: Vec<Value>,
}

#[derive(Clone, Default)]
pub struct Closure {
    pub function: u32,
    /// The function's entry and arity, copied here to save a call two loads.
    pub entry: u32,
    pub arity: u16,
    pub captures: Vec<Value>,
}

pub trait Object: Default {
    /// The memory that it owns outside its slot.
    fn buffer_bytes(&self) -> usize;

    fn release(&mut self) {
        *self = Self::default();
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + BLOCK_OVERHEAD + self.buffer_bytes()
    }
}

impl Object for Vec<Value> {
    #[inline]
    fn buffer_bytes(&self) -> usize {
        self.capacity() * VALUE_BYTES
    }

    #[inline]
    fn release(&mut self) {
        if self.capacity() > REUSED_VALUES { *self = Vec::new() } else { self.clear() }
    }
}

impl Object for Record {
    fn buffer_bytes(&self) -> usize {
        self.fields.buffer_bytes()
    }

    fn release(&mut self) {
        self.fields.release();
    }
}

impl Object for Closure {
    fn buffer_bytes(&self) -> usize {
        self.captures.buffer_bytes()
    }

    fn release(&mut self) {
        self.captures.release();
    }
}

impl Object for Value {
    fn buffer_bytes(&self) -> usize {
        0
    }
}

impl Object for BigInt {
    fn buffer_bytes(&self) -> usize {
        self.bits() as usize / 8
    }
}

pub struct Handle<T>(pub(super) usize, PhantomData<fn() -> T>);

impl<T> Handle<T> {
    #[inline]
    pub(super) fn new(index: usize) -> Self {
        Handle(index, PhantomData)
    }
}

// Deriving these would ask the same of `T`.
impl<T> Copy for Handle<T> {}
impl<T> Eq for Handle<T> {}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

#[derive(Clone, Default)]
pub struct Arena<T> {
    pub(super) slots: Vec<T>,
    pub(super) marks: Vec<bool>,
    /// The lowest slot is last, so that live objects gather at the front.
    pub(super) free: Vec<u32>,
}

#[derive(Clone, Default)]
pub struct Heap {
    pub(super) texts: Arena<Buffer>,
    pub(super) bigs: Arena<BigInt>,
    pub(super) lists: Arena<List>,
    pub(super) dictionaries: Arena<Dictionary>,
    pub(super) records: Arena<Record>,
    pub(super) closures: Arena<Closure>,
    pub(super) cells: Arena<Value>,
    /// What was live at the last collection, plus all that has been allocated since.
    pub(super) bytes: usize,
    /// The value of `bytes` at which to collect.
    pub(super) threshold: usize,
}

/// A kind of object, and the arena that holds it.
pub trait Stored: Object {
    fn arena(heap: &Heap) -> &Arena<Self>;
    fn arena_mut(heap: &mut Heap) -> &mut Arena<Self>;
}

macro_rules! stored_in {
    ($($object:ty => $arena:ident),*) => {$(
        impl Stored for $object {
            #[inline]
            fn arena(heap: &Heap) -> &Arena<Self> {
                &heap.$arena
            }

            #[inline]
            fn arena_mut(heap: &mut Heap) -> &mut Arena<Self> {
                &mut heap.$arena
            }
        }
    )*};
}
stored_in!(Buffer => texts, BigInt => bigs, List => lists, Dictionary => dictionaries, Record => records, Closure => closures, Value => cells);

impl<T: Stored> Index<Handle<T>> for Heap {
    type Output = T;

    #[inline]
    fn index(&self, handle: Handle<T>) -> &T {
        &T::arena(self).slots[handle.0]
    }
}

impl<T: Stored> IndexMut<Handle<T>> for Heap {
    #[inline]
    fn index_mut(&mut self, handle: Handle<T>) -> &mut T {
        &mut T::arena_mut(self).slots[handle.0]
    }
}

impl Heap {
    /// Whether a small object may be allocated without collecting first.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.bytes < self.threshold
    }

    /// `fill` gets an empty object, perhaps with a buffer to reuse.
    #[inline]
    pub(super) fn allocate<T: Stored>(&mut self, fill: impl FnOnce(&mut T)) -> Handle<T> {
        let arena = T::arena_mut(self);
        let index = arena.free.pop().map_or(arena.slots.len(), |index| index as usize);
        if index == arena.slots.len() {
            arena.slots.push(T::default());
        }
        let object = &mut arena.slots[index];
        fill(object);
        self.bytes += object.bytes();
        Handle::new(index)
    }

    pub(super) fn new_list(&mut self, items: &[Value]) -> Value {
        Value::List(self.allocate(|list: &mut List| {
            list.reserve_exact(items.len());
            list.extend_from_slice(items);
        }))
    }

    /// A list made of parts of others.
    pub(super) fn new_list_of(&mut self, parts: &[(Handle<List>, Range<usize>)]) -> Value {
        let length = parts.iter().map(|(_, range)| range.len()).sum();
        let new = self.allocate(|list: &mut List| list.reserve_exact(length));
        let mut items = std::mem::take(&mut self[new]);
        parts.iter().for_each(|(list, range)| items.extend_from_slice(&self[*list][range.clone()]));
        self[new] = items;
        Value::List(new)
    }

    pub(super) fn new_record(&mut self, shape: u32, fields: &[Value]) -> Value {
        Value::Record(self.allocate(|record: &mut Record| {
            record.shape = shape;
            fill(&mut record.fields, fields.iter().copied());
        }))
    }

    pub(super) fn new_closure(&mut self, index: u32, function: &Function, registers: &[Value]) -> Value {
        Value::Closure(self.allocate(|closure: &mut Closure| {
            (closure.function, closure.entry, closure.arity) = (index, function.entry, function.arity);
            fill(&mut closure.captures, function.captures.iter().map(|&reg| registers[usize::from(reg)]));
        }))
    }

    pub(super) fn new_cell(&mut self, value: Value) -> Value {
        Value::Cell(self.allocate(|cell| *cell = value))
    }

    /// Changes an object, and accounts for what it grows by.
    #[inline]
    pub(super) fn grow<T: Stored, R>(&mut self, handle: Handle<T>, change: impl FnOnce(&mut T) -> R) -> R {
        let object = &mut self[handle];
        let before = object.buffer_bytes();
        let result = change(object);
        self.bytes += object.buffer_bytes().saturating_sub(before);
        result
    }

    /// How many characters, elements or keys a value has.
    #[inline]
    pub fn length(&self, value: Value) -> Option<usize> {
        match value {
            Value::List(list) => Some(self[list].len()),
            Value::Dictionary(dictionary) => Some(self[dictionary].len()),
            _ => self.char_count(value),
        }
    }

    /// How many elements a list has, or characters a text.
    pub fn sequence_length(&self, value: Value) -> Option<usize> {
        match value {
            Value::List(list) => Some(self[list].len()),
            _ => self.char_count(value),
        }
    }

    /// The elements of a list or the fields of a record; nothing for any other value.
    pub fn children(&self, value: Value) -> &[Value] {
        match value {
            Value::List(list) => &self[list],
            Value::Record(record) => &self[record].fields,
            _ => &[],
        }
    }
}

#[inline]
fn fill(buffer: &mut Vec<Value>, values: impl ExactSizeIterator<Item = Value>) {
    buffer.reserve_exact(values.len());
    buffer.extend(values);
}
