//! Lists, from whose front elements can be taken in constant time on average.
//!
//! Taking one from a long list leaves a gap, which is closed once it is a fifth of the buffer. A list that
//! has no gap is a plain vector, and takes no more memory than one.

use std::hint::cold_path;
use std::ops::{Deref, DerefMut, Range};

use super::Value;
use super::heap::Object;

/// In a shorter list, moving the elements along is quicker.
const SHORTEST_WITH_GAP: usize = 32;

#[derive(Clone)]
pub enum List {
    Plain(Vec<Value>),
    WithGap(Box<Gapped>),
}

const _: () = assert!(size_of::<List>() == size_of::<Vec<Value>>());

#[derive(Clone)]
pub struct Gapped {
    buffer: Vec<Value>,
    /// So many values at its front are no longer elements.
    gap: usize,
}

impl List {
    #[inline(always)]
    fn parts(&self) -> (&Vec<Value>, usize) {
        match self {
            List::Plain(buffer) => (buffer, 0),
            List::WithGap(gapped) => {
                cold_path();
                (&gapped.buffer, gapped.gap)
            }
        }
    }

    #[inline(always)]
    fn buffer_mut(&mut self) -> &mut Vec<Value> {
        match self {
            List::Plain(buffer) => buffer,
            List::WithGap(gapped) => {
                cold_path();
                &mut gapped.buffer
            }
        }
    }

    fn gap(&self) -> usize {
        self.parts().1
    }

    /// How many more elements fit without growing.
    #[inline]
    pub fn spare(&self) -> usize {
        let (buffer, _) = self.parts();
        buffer.capacity() - buffer.len()
    }

    #[inline]
    pub fn reserve_exact(&mut self, count: usize) {
        self.buffer_mut().reserve_exact(count);
    }

    #[inline]
    pub fn push(&mut self, item: Value) {
        self.buffer_mut().push(item);
    }

    /// Does nothing if that would take more memory.
    #[inline(always)]
    pub fn push_in_place(&mut self, item: Value) -> Option<()> {
        let buffer = self.buffer_mut();
        (buffer.len() < buffer.capacity()).then(|| buffer.push(item))
    }

    #[inline]
    pub fn extend_from_slice(&mut self, items: &[Value]) {
        self.buffer_mut().extend_from_slice(items);
    }

    pub fn insert(&mut self, place: usize, item: Value) {
        let gap = self.gap();
        self.buffer_mut().insert(gap + place, item);
    }

    #[inline]
    pub fn remove(&mut self, place: usize) -> Value {
        let (item, gap) = (self[place], self.gap());
        if place == 0 {
            self.drop_front(1);
        } else {
            self.buffer_mut().remove(gap + place);
        }
        item
    }

    pub fn drop_front(&mut self, count: usize) {
        let (gap, left) = (self.gap() + count, self.len() - count);
        if left < SHORTEST_WITH_GAP || gap > left / 4 {
            self.buffer_mut().drain(..gap);
            *self = List::Plain(std::mem::take(self.buffer_mut()));
        } else if let List::WithGap(gapped) = self {
            gapped.gap = gap;
        } else {
            *self = List::WithGap(Box::new(Gapped { buffer: std::mem::take(self.buffer_mut()), gap }));
        }
    }

    pub fn splice(&mut self, range: Range<usize>, replacement: Vec<Value>) {
        let gap = self.gap();
        self.buffer_mut().splice(gap + range.start..gap + range.end, replacement);
    }
}

impl Default for List {
    #[inline]
    fn default() -> List {
        List::Plain(Vec::new())
    }
}

impl Deref for List {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        match self {
            List::Plain(buffer) => buffer,
            List::WithGap(gapped) => {
                cold_path();
                &gapped.buffer[gapped.gap..]
            }
        }
    }
}

impl DerefMut for List {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Value] {
        match self {
            List::Plain(buffer) => buffer,
            List::WithGap(gapped) => {
                cold_path();
                &mut gapped.buffer[gapped.gap..]
            }
        }
    }
}

impl Object for List {
    #[inline]
    fn buffer_bytes(&self) -> usize {
        self.parts().0.buffer_bytes()
    }

    #[inline]
    fn release(&mut self) {
        match self {
            List::Plain(buffer) => buffer.release(),
            List::WithGap(_) => *self = List::default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::random::Draws;

    #[test]
    fn a_list_behaves_as_a_vector() {
        let (mut draws, mut gaps_seen) = (Draws::from_seed(1), 0);
        let mut plain: Vec<Value> = (0..300usize).map(Value::from).collect();
        let mut list = List::Plain(plain.clone());
        for round in 0..3000usize {
            let (place, item) = (draws.index(plain.len()), Value::from(round));
            match draws.index(6) {
                0 | 1 => assert_eq!(list.remove(0), plain.remove(0)),
                2 => assert_eq!(list.remove(place), plain.remove(place)),
                3 => (_, _) = (list.insert(place, item), plain.insert(place, item)),
                4 => (_, _) = (list.push(item), plain.push(item)),
                _ => {
                    (_, _) = (
                        list.splice(place..place + 1, vec![item; 2]),
                        plain.splice(place..place + 1, [item; 2]).count(),
                    )
                }
            }
            gaps_seen += usize::from(list.gap() > 0);
            assert!(*list == plain[..] && list.gap() <= 2 * list.len());
        }
        assert!(gaps_seen > 1000);
    }
}
