//! Mark and sweep.
//!
//! Registers that are no longer in use may hold handles of freed objects. Marking one keeps an
//! empty or unrelated slot for one more cycle, which is harmless.

use std::ops::Deref;

use super::Value;
use super::heap::{Arena, Handle, Heap, Object};

/// Arenas smaller than this are not worth shrinking.
const SMALL_ARENA: usize = 1 << 16;

impl Heap {
    /// Frees all that the roots do not reach. Gives the number of slots that it had to visit.
    pub(super) fn collect(&mut self, roots: &[&[Value]]) -> usize {
        self.clear_marks();
        let mut marker = Marker { heap: self, pending: Vec::new() };
        for &root in roots.iter().copied().flatten() {
            marker.mark(root);
        }
        marker.drain();
        let swept = [
            self.texts.sweep(),
            self.bigs.sweep(),
            self.lists.sweep(),
            self.dictionaries.sweep(),
            self.records.sweep(),
            self.closures.sweep(),
            self.cells.sweep(),
        ];
        self.bytes = swept.iter().map(|arena| arena.live_bytes).sum();
        let slots: usize = swept.iter().map(|arena| arena.slots).sum();
        slots + roots.iter().map(|roots| roots.len()).sum::<usize>()
    }

    fn clear_marks(&mut self) {
        self.texts.clear_marks();
        self.bigs.clear_marks();
        self.lists.clear_marks();
        self.dictionaries.clear_marks();
        self.records.clear_marks();
        self.closures.clear_marks();
        self.cells.clear_marks();
    }
}

/// What is left of an arena after a sweep.
struct Swept {
    live_bytes: usize,
    slots: usize,
}

struct Marker<'a> {
    heap: &'a mut Heap,
    /// Marked, with their contents still to visit.
    pending: Vec<Value>,
}

impl Marker<'_> {
    #[inline]
    fn mark(&mut self, value: Value) {
        let has_unseen_contents = match value {
            Value::Long(text) => {
                self.heap.texts.mark(text.buffer());
                false
            }
            Value::Big(big) => {
                self.heap.bigs.mark(big);
                false
            }
            Value::List(list) => self.heap.lists.mark(list),
            Value::Dictionary(dictionary) => self.heap.dictionaries.mark(dictionary),
            Value::Record(record) => self.heap.records.mark(record),
            Value::Closure(closure) => self.heap.closures.mark(closure),
            Value::Cell(cell) => self.heap.cells.mark(cell),
            _ => false,
        };
        if has_unseen_contents {
            self.pending.push(value);
        }
    }

    fn drain(&mut self) {
        while let Some(value) = self.pending.pop() {
            match value {
                Value::List(list) => self.mark_each(|heap| &mut heap[list]),
                Value::Record(record) => self.mark_each(|heap| &mut heap[record].fields),
                Value::Closure(closure) => self.mark_each(|heap| &mut heap[closure].captures),
                Value::Cell(cell) => self.mark(self.heap[cell]),
                Value::Dictionary(dictionary) => {
                    let mut position = 0;
                    while let Some((key, value)) = self.heap[dictionary].next_entry(&mut position) {
                        self.mark(key);
                        self.mark(value);
                    }
                }
                _ => {}
            }
        }
    }

    #[inline]
    fn mark_each<T: Default + Deref<Target = [Value]>>(&mut self, buffer: impl Fn(&mut Heap) -> &mut T) {
        let values = std::mem::take(buffer(self.heap));
        values.iter().filter(|value| value.is_on_heap()).for_each(|&value| self.mark(value));
        *buffer(self.heap) = values;
    }
}

impl<T: Object> Arena<T> {
    fn clear_marks(&mut self) {
        self.marks.clear();
        self.marks.resize(self.slots.len(), false);
    }

    /// Whether the object was not marked before.
    #[inline]
    fn mark(&mut self, handle: Handle<T>) -> bool {
        self.marks.get_mut(handle.0).is_some_and(|mark| !std::mem::replace(mark, true))
    }

    fn sweep(&mut self) -> Swept {
        let needed = self.marks.iter().rposition(|&mark| mark).map_or(0, |last| last + 1);
        if self.slots.len() > (needed * 4).max(SMALL_ARENA) {
            self.slots.truncate(needed);
            self.slots.shrink_to_fit();
            self.free = Vec::new();
        }
        self.free.clear();
        let mut bytes = 0;
        for (index, (object, &mark)) in self.slots.iter_mut().zip(&self.marks).enumerate().rev() {
            if mark {
                bytes += object.bytes();
            } else {
                object.release();
                self.free.push(index as u32);
            }
        }
        Swept { live_bytes: bytes, slots: self.slots.len() }
    }
}
