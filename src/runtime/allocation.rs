//! Allocating within the memory limit.
//!
//! Any of these may collect. Whatever they make is a root until the current instruction ends, as
//! are a builtin's arguments and the results of its callbacks, so Rust code can hold such values
//! across an allocation with no further care.

use std::borrow::Cow;

use num_traits::ToPrimitive;

use super::dictionary::{Dictionary, Lookup};
use super::heap::{Handle, List, Object, VALUE_BYTES};
use super::number::Number;
use super::text::{MAX_TEXT_BYTES, ShortText, Str};
use super::{Value, Vm, cost};
use crate::diagnostic::Result;
use crate::diagnostic::limits::Limit;

/// Little enough that short-lived objects stay in the processor's cache.
const MIN_BYTES_BETWEEN_COLLECTIONS: usize = 256 * 1024;

/// How many bytes may be allocated after a collection that went through `bytes`.
/// More than two thirds as many would save little time, and cost memory.
fn pause_after(bytes: usize) -> usize {
    (bytes / 3 * 2).max(MIN_BYTES_BETWEEN_COLLECTIONS)
}

impl Vm {
    /// Makes sure that `bytes` more fit within the limit, and charges for filling them.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        if self.heap.bytes.saturating_add(bytes) >= self.heap.threshold {
            self.collect();
            self.check_room(bytes)?;
        }
        self.charge_bytes(bytes)
    }

    pub fn reserve_values(&mut self, count: usize) -> Result<()> {
        self.reserve(count.saturating_mul(VALUE_BYTES))
    }

    /// Checks that `bytes` more fit, collecting only if that is the last hope.
    pub fn check_room(&mut self, bytes: usize) -> Result<()> {
        if bytes > self.room() {
            self.collect();
        }
        if bytes > self.room() { Err(Limit::Memory { bytes: self.max_memory }.into()) } else { Ok(()) }
    }

    pub(super) fn room(&self) -> usize {
        self.max_memory.saturating_sub(self.heap.bytes + self.stack_bytes())
    }

    /// How much to enlarge a buffer of `size` bytes that needs `needed` more: double, if it fits.
    pub(super) fn reserve_growth(&mut self, size: usize, needed: usize) -> Result<usize> {
        self.reserve(needed)?;
        Ok(needed.max(size.min(self.room() / 2)))
    }

    pub(super) fn check_text_length(&self, bytes: usize) -> Result<()> {
        if bytes > MAX_TEXT_BYTES { Err(Limit::Memory { bytes: MAX_TEXT_BYTES }.into()) } else { Ok(()) }
    }

    pub fn collect(&mut self) {
        let registers = &self.stack[..self.top()];
        let visited =
            self.heap.collect(&[registers, &self.roots, &self.globals, &self.constants, &self.pinned]);
        let pause = pause_after(self.heap.bytes.max(visited * VALUE_BYTES));
        // A whole pause's allocation pays for a collection. One that the memory limit cuts short does not.
        if pause > self.room() && !self.collects_always {
            self.owe(visited / 16);
        }
        self.heap.threshold = if self.collects_always { 0 } else { self.heap.bytes + pause.min(self.room()) };
        // A program could spend all its time collecting just short of the limit, so that counts as full.
        if self.room() < self.max_memory / 32 {
            self.heap.bytes = self.max_memory;
        }
    }

    /// Keeps a value alive until the current instruction ends.
    #[inline]
    pub fn root(&mut self, value: Value) -> Value {
        if value.is_on_heap() {
            self.roots.push(value);
        }
        value
    }

    /// Runs `work`, and then forgets the roots that it added.
    pub fn scoped<T>(&mut self, work: impl FnOnce(&mut Vm) -> T) -> T {
        let roots = self.roots.len();
        let result = work(self);
        self.roots.truncate(roots);
        result
    }

    /// The characters of a value known to be a text.
    #[inline]
    pub fn text(&self, value: Value) -> Str<'_> {
        self.heap.text(value).unwrap_or(Str::Long(""))
    }

    pub fn new_text<'a>(&mut self, text: impl Into<Cow<'a, str>>) -> Result<Value> {
        let text = text.into();
        if let Some(short) = ShortText::new(&text) {
            return Ok(Value::Short(short));
        }
        self.check_text_length(text.len())?;
        self.reserve(text.len())?;
        let (bytes, stored) = (text.len(), self.heap.new_text(text.into_owned()));
        Ok(self.adopt_text(stored, bytes))
    }

    /// Roots a text that has just been made, and charges in advance for finding its characters.
    pub(super) fn adopt_text(&mut self, text: Value, bytes: usize) -> Value {
        self.owe(1 + if self.heap.extra_bytes(text) == 0 { 0 } else { cost::indexing(bytes) });
        self.root(text)
    }

    pub fn new_char(&mut self, character: char) -> Result<Value> {
        self.new_text(&*character.encode_utf8(&mut [0; 4]))
    }

    pub fn new_number(&mut self, number: Number) -> Result<Value> {
        Ok(match number.checked()? {
            Number::Int(int) => Value::Int(int),
            Number::Real(real) => Value::real(real),
            Number::Big(big) if let Some(int) = big.to_i64() => Value::Int(int),
            Number::Big(big) => {
                self.reserve(big.bytes())?;
                let big = self.heap.allocate(|slot| *slot = big.into_owned());
                self.root(Value::Big(big))
            }
        })
    }

    pub fn new_real(&mut self, real: f64) -> Result<Value> {
        self.new_number(Number::Real(real))
    }

    pub fn new_list(&mut self, items: Vec<Value>) -> Result<Value> {
        self.reserve(items.bytes())?;
        let list = self.heap.allocate(|slot| *slot = List::Plain(items));
        Ok(self.root(Value::List(list)))
    }

    pub fn new_list_from(&mut self, items: &[Value]) -> Result<Value> {
        self.reserve_values(items.len() + 1)?;
        let list = self.heap.new_list(items);
        Ok(self.root(list))
    }

    /// A list of `count` values made one by one, each freeing the roots that it needed.
    pub fn build_list(
        &mut self,
        count: usize,
        mut make: impl FnMut(&mut Vm, usize) -> Result<Value>,
    ) -> Result<Value> {
        self.reserve_values(count)?;
        let list = self.heap.allocate(|list: &mut List| list.reserve_exact(count));
        self.root(Value::List(list));
        for place in 0..count {
            self.charge(1)?;
            let item = self.scoped(|vm| make(vm, place))?;
            self.heap[list].push(item);
        }
        Ok(Value::List(list))
    }

    pub fn new_empty_list(&mut self) -> Result<Handle<List>> {
        self.reserve_values(1)?;
        let list = self.heap.allocate(|_| {});
        self.root(Value::List(list));
        Ok(list)
    }

    pub fn new_record(&mut self, shape: u32, fields: &[Value]) -> Result<Value> {
        self.reserve_values(fields.len() + 1)?;
        let record = self.heap.new_record(shape, fields);
        Ok(self.root(record))
    }

    pub fn new_dictionary(&mut self) -> Result<Handle<Dictionary>> {
        self.reserve(size_of::<Dictionary>())?;
        self.charge(2)?;
        let dictionary = self.heap.allocate(|_| {});
        self.root(Value::Dictionary(dictionary));
        Ok(dictionary)
    }

    /// Makes room in a list for `count` more elements.
    pub fn make_room(&mut self, list: Handle<List>, count: usize) -> Result<()> {
        if count > self.heap[list].spare() {
            let capacity = self.heap[list].len() + self.heap[list].spare();
            let bytes = self.reserve_growth(capacity.max(4) * VALUE_BYTES, count * VALUE_BYTES)?;
            self.heap.grow(list, |list| list.reserve_exact(bytes / VALUE_BYTES));
        }
        Ok(())
    }

    pub fn push(&mut self, list: Handle<List>, item: Value) -> Result<()> {
        self.make_room(list, 1)?;
        self.heap[list].push(item);
        Ok(())
    }

    pub fn insert(&mut self, dictionary: Handle<Dictionary>, key: Value, value: Value) -> Result<()> {
        match self.look_up(dictionary, key)? {
            Lookup::Found(place) => self.heap[dictionary].set_at(place, value),
            Lookup::Missing { hash } => {
                self.reserve(self.heap[dictionary].growth_bytes() + 1)?;
                self.heap.grow(dictionary, |dictionary| dictionary.add(hash, key, value));
            }
        }
        Ok(())
    }
}
