//! Deep copies that keep sharing and cycles.

use foldhash::HashMap;

use super::heap::{Handle, Stored};
use super::{Value, Vm};
use crate::diagnostic::Result;

impl Vm {
    pub fn deep_copy(&mut self, original: Value) -> Result<Value> {
        if !original.is_container() {
            return Ok(original);
        }
        let copy = self.shallow_copy(original)?;
        let mut copies = HashMap::default();
        // Copies whose contents are still the originals.
        let (mut pending, mut next) = (Vec::new(), Some(copy));
        while let Some(container) = next {
            let mut inner = Vec::new();
            self.for_each_content(container, |content| {
                if content.is_container() {
                    inner.push(*content);
                }
            });
            self.charge(1 + inner.len())?;
            for content in &mut inner {
                *content = match copies.get(content) {
                    _ if *content == original => copy,
                    Some(&known) => known,
                    None => {
                        let fresh = self.shallow_copy(*content)?;
                        copies.insert(*content, fresh);
                        pending.push(fresh);
                        fresh
                    }
                };
            }
            let mut inner = inner.into_iter();
            self.for_each_content(container, |content| {
                if content.is_container() {
                    *content = inner.next().unwrap_or(*content);
                }
            });
            next = pending.pop();
        }
        Ok(copy)
    }

    fn shallow_copy(&mut self, container: Value) -> Result<Value> {
        self.charge(1)?;
        let copy = match container {
            Value::List(list) => Value::List(self.duplicate(list)?),
            Value::Dictionary(dictionary) => Value::Dictionary(self.duplicate(dictionary)?),
            Value::Record(record) => Value::Record(self.duplicate(record)?),
            other => other,
        };
        Ok(self.root(copy))
    }

    fn duplicate<T: Stored + Clone>(&mut self, handle: Handle<T>) -> Result<Handle<T>> {
        self.reserve(self.heap[handle].bytes())?;
        let copy = self.heap[handle].clone();
        Ok(self.heap.allocate(|slot| *slot = copy))
    }

    fn for_each_content(&mut self, container: Value, visit: impl FnMut(&mut Value)) {
        match container {
            Value::List(list) => self.heap[list].iter_mut().for_each(visit),
            Value::Dictionary(dictionary) => self.heap[dictionary].values_mut().for_each(visit),
            Value::Record(record) => self.heap[record].fields.iter_mut().for_each(visit),
            _ => {}
        }
    }
}
