//! Dictionaries in insertion order.
//!
//! `indexmap` has the same layout, but removes a key in linear time and cannot compare keys whose
//! contents are in the heap. Here a removed entry leaves a hole, and holes are closed in bulk.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::Value;
use super::heap::{Handle, Heap, Object};
use super::text::Str;

#[derive(Clone, Copy)]
struct Entry {
    hash: u64,
    /// `Unset` in a hole.
    key: Value,
    value: Value,
}

#[derive(Clone, Default)]
pub struct Dictionary {
    entries: Vec<Entry>,
    places: HashTable<u32>,
    /// There are only holes before this entry.
    first: usize,
    /// How many times a key has come or gone, for loops to notice.
    changes: i64,
}

impl Object for Dictionary {
    fn buffer_bytes(&self) -> usize {
        self.entries.capacity() * size_of::<Entry>() + self.places.allocation_size()
    }
}

/// Where a key is, or how to add it.
#[derive(Clone, Copy)]
pub enum Lookup {
    Found(usize),
    Missing { hash: u64 },
}

impl Dictionary {
    #[inline]
    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn changes(&self) -> i64 {
        self.changes
    }

    /// The first entry from `position` on, which is moved past it.
    #[inline]
    pub fn next_entry(&self, position: &mut usize) -> Option<(Value, Value)> {
        *position = self.first.max(*position);
        loop {
            let entry = self.entries.get(*position)?;
            *position += 1;
            if entry.key != Value::Unset {
                return Some((entry.key, entry.value));
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Value, Value)> {
        let mut position = 0;
        std::iter::from_fn(move || self.next_entry(&mut position))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.entries.iter_mut().map(|entry| &mut entry.value)
    }

    /// A key may be replaced only by an equal one.
    pub(super) fn keys_and_values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.entries.iter_mut().flat_map(|entry| [&mut entry.key, &mut entry.value])
    }

    #[inline]
    pub fn value_at(&self, place: usize) -> Value {
        self.entries[place].value
    }

    #[inline]
    pub(super) fn set_at(&mut self, place: usize, value: Value) {
        self.entries[place].value = value;
    }

    /// How much memory the next new key will take.
    pub(super) fn growth_bytes(&self) -> usize {
        if self.entries.len() == self.entries.capacity() { self.buffer_bytes() } else { 0 }
    }

    pub(super) fn add(&mut self, hash: u64, key: Value, value: Value) {
        let Dictionary { entries, places, .. } = self;
        places.insert_unique(hash, entries.len() as u32, |&place| entries[place as usize].hash);
        entries.push(Entry { hash, key, value });
        self.changes += 1;
    }

    pub fn remove_at(&mut self, place: usize) {
        let Entry { hash, .. } = std::mem::replace(
            &mut self.entries[place],
            Entry { hash: 0, key: Value::Unset, value: Value::Nil },
        );
        if let Ok(found) = self.places.find_entry(hash, |&other| other as usize == place) {
            found.remove();
        }
        self.changes += 1;
        while self.entries.get(self.first).is_some_and(|entry| entry.key == Value::Unset) {
            self.first += 1;
        }
        if self.entries.len() > 2 * self.len() + 8 {
            self.close_holes();
        }
    }

    fn close_holes(&mut self) {
        let Dictionary { entries, places, first, .. } = self;
        entries.retain(|entry| entry.key != Value::Unset);
        entries.shrink_to(2 * entries.len());
        (*places, *first) = (HashTable::with_capacity(entries.len()), 0);
        for (place, entry) in (0..).zip(entries.iter()) {
            places.insert_unique(entry.hash, place, |&place| entries[place as usize].hash);
        }
    }
}

impl Heap {
    /// Gives `None` if `key` is of a type that cannot be a key.
    #[inline]
    pub fn look_up(&self, dictionary: Handle<Dictionary>, key: Value) -> Option<Lookup> {
        let Dictionary { entries, places, .. } = &self[dictionary];
        let key_at = |place: &u32| entries[*place as usize].key;
        let (hash, found) = match key {
            Value::Short(short) => {
                let hash = hash_of(short.0);
                (
                    hash,
                    places.find(hash, |place| matches!(key_at(place), Value::Short(other) if other == short)),
                )
            }
            Value::Long(_) => {
                let text = self.text(key)?;
                let hash = hash_of(text.as_bytes());
                let is_same = |other: Str| other.as_bytes() == text.as_bytes();
                (
                    hash,
                    places.find(hash, |place| {
                        key_at(place) == key || self.text(key_at(place)).is_some_and(is_same)
                    }),
                )
            }
            _ => {
                let hash = self.key_hash(key)?;
                (
                    hash,
                    places.find(hash, |place| key_at(place) == key || self.scalars_equal(key_at(place), key)),
                )
            }
        };
        Some(found.map_or(Lookup::Missing { hash }, |&place| Lookup::Found(place as usize)))
    }

    #[inline]
    pub fn entry(&self, dictionary: Handle<Dictionary>, key: Value) -> Option<Value> {
        match self.look_up(dictionary, key)? {
            Lookup::Found(place) => Some(self[dictionary].value_at(place)),
            Lookup::Missing { .. } => None,
        }
    }

    /// Equal numbers hash alike, whatever their type.
    #[inline]
    pub fn key_hash(&self, key: Value) -> Option<u64> {
        Some(match key {
            Value::Int(int) => hash_of_int(int),
            Value::Short(short) => hash_of(short.0),
            Value::True | Value::False => hash_of(key),
            Value::Long(_) => hash_of(self.text(key)?.as_bytes()),
            _ => self.number(key)?.hash_with(hash_of_int, hash_of),
        })
    }
}

/// Sixteen consecutive integers get neighbouring places, and so share a cache line. The table takes
/// a key's place from the low bits of its hash, and tells keys apart by the top seven.
#[inline]
fn hash_of_int(int: i64) -> u64 {
    let low = int as u64 & 15;
    hash_of(int >> 4).wrapping_add(low) ^ low << 57
}

/// A fixed seed, so that a run takes the same steps every time.
#[inline]
fn hash_of(key: impl std::hash::Hash) -> u64 {
    FixedState::default().hash_one(key)
}
