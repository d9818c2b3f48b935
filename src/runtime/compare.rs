//! Equality and order, without recursion and on cyclic data too.

use std::cmp::Ordering;

use foldhash::HashMap;

use super::dictionary::Lookup;
use super::heap::{Handle, Heap, List};
use super::{Value, Vm, cost};
use crate::diagnostic::{Diagnostic, Result, failure};

/// Small data is compared without the cost of remembering what has been seen.
const UNTRACKED_CONTAINERS: usize = 64;

impl Heap {
    /// Equality for values that are not both containers.
    #[inline]
    pub(super) fn scalars_equal(&self, a: Value, b: Value) -> bool {
        match (a, b) {
            (Value::Long(_), Value::Long(_))
            | (Value::Real(_), _)
            | (_, Value::Real(_))
            | (Value::Big(_), Value::Big(_)) => self.order_scalars(a, b) == Some(Ordering::Equal),
            _ => a == b,
        }
    }

    /// The order of two numbers or two texts.
    pub fn order_scalars(&self, a: Value, b: Value) -> Option<Ordering> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => Some(a.cmp(&b)),
            // The order of UTF-8 bytes is that of the code points.
            _ if a.is_text() => Some(self.text(a)?.as_bytes().cmp(self.text(b)?.as_bytes())),
            _ => Some(self.number(a)?.compare(&self.number(b)?)),
        }
    }
}

/// Containers taken to be equal until a difference shows, as a union-find forest.
#[derive(Default)]
struct Assumed {
    parents: HashMap<Value, Value>,
    visits: usize,
}

impl Assumed {
    /// Whether the two still have to be compared.
    fn is_new(&mut self, a: Value, b: Value) -> bool {
        self.visits += 1;
        if a == b {
            return false;
        }
        if self.visits <= UNTRACKED_CONTAINERS {
            return true;
        }
        let (a, b) = (self.root(a), self.root(b));
        a != b && self.parents.insert(a, b).is_none()
    }

    fn root(&mut self, mut value: Value) -> Value {
        while let Some(&parent) = self.parents.get(&value) {
            let grandparent = self.parents.get(&parent).copied().unwrap_or(parent);
            self.parents.insert(value, grandparent);
            value = grandparent;
        }
        value
    }
}

impl Vm {
    pub fn equal(&mut self, a: Value, b: Value) -> Result<bool> {
        if !a.is_container() || !b.is_container() {
            self.charge(self.heap.weight(a))?;
            return Ok(self.heap.scalars_equal(a, b));
        }
        let mut assumed = Assumed::default();
        let (mut pending, mut next) = (Vec::new(), Some((a, b)));
        while let Some((a, b)) = next {
            if assumed.is_new(a, b) {
                let (same, work) = self.shallow_equal(a, b, &mut pending);
                self.charge(work)?;
                if !same {
                    return Ok(false);
                }
            }
            next = pending.pop();
        }
        Ok(true)
    }

    /// Compares two containers but for the containers in them, which it adds to `pending`.
    /// Gives whether they agree, and the work done.
    fn shallow_equal(&self, a: Value, b: Value, pending: &mut Vec<(Value, Value)>) -> (bool, usize) {
        let heap = &self.heap;
        let mut work = 1;
        let mut agree = |x: Value, y: Value| {
            work += 1 + heap.weight(x);
            if x.is_container() && y.is_container() {
                pending.push((x, y));
                return true;
            }
            heap.scalars_equal(x, y)
        };
        let same = match (a, b) {
            (Value::Dictionary(a), Value::Dictionary(b)) => {
                heap[a].len() == heap[b].len()
                    && heap[a].iter().all(|(key, x)| heap.entry(b, key).is_some_and(|y| agree(x, y)))
            }
            (Value::Record(x), Value::Record(y)) if heap[x].shape != heap[y].shape => false,
            (Value::List(_), Value::List(_)) | (Value::Record(_), Value::Record(_)) => {
                let (a, b) = (heap.children(a), heap.children(b));
                a.len() == b.len() && a.iter().zip(b).all(|(&x, &y)| agree(x, y))
            }
            _ => false,
        };
        let keys = if let Value::Dictionary(a) = a {
            heap[a].iter().take(work).map(|(key, _)| heap.weight(key)).sum()
        } else {
            0
        };
        (same, work + keys)
    }

    /// The order of two numbers, texts or lists.
    pub fn order(&mut self, a: Value, b: Value) -> Result<Ordering> {
        self.charge(self.heap.weight(a))?;
        let (Value::List(first), Value::List(second)) = (a, b) else {
            return self.heap.order_scalars(a, b).ok_or_else(|| self.unordered(a, b));
        };
        let mut assumed = Assumed::default();
        let (mut outer, mut current) = (Vec::new(), Some((first, second, 0)));
        while let Some((left, right, place)) = current {
            self.charge(1)?;
            current = Some((left, right, place + 1));
            match (self.heap[left].get(place).copied(), self.heap[right].get(place).copied()) {
                (None, None) => current = outer.pop(),
                // A list that ends first comes first.
                (x @ None, y) | (x, y @ None) => return Ok(x.is_some().cmp(&y.is_some())),
                (Some(x @ Value::List(inner_left)), Some(y @ Value::List(inner_right))) => {
                    if assumed.is_new(x, y) {
                        outer.extend(current.replace((inner_left, inner_right, 0)));
                    }
                }
                (Some(x), Some(y)) if self.equal(x, y)? => {}
                (Some(x), Some(y)) => return self.order(x, y),
            }
        }
        Ok(Ordering::Equal)
    }

    fn unordered(&self, a: Value, b: Value) -> Diagnostic {
        let help = match (a, b) {
            (Value::Record(_), _) | (_, Value::Record(_)) => {
                "confronta un campo; `ordina`, `minimo` e `massimo` lo scelgono con `chiave: x => x.campo`"
            }
            _ => "si possono mettere in ordine due numeri, due testi o due liste",
        };
        failure!(
            WRONG_TYPE,
            "non si può dire quale sia maggiore tra {} e {}",
            self.describe(a),
            self.describe(b)
        )
        .help(help)
    }

    /// `item in container`.
    pub(super) fn contains(&mut self, container: Value, item: Value) -> Result<bool> {
        match container {
            Value::List(list) => Ok(self.position(list, item, 0)?.is_some()),
            Value::Dictionary(dictionary) => Ok(matches!(self.look_up(dictionary, item)?, Lookup::Found(_))),
            _ if container.is_text() && item.is_text() => {
                let [text, piece] = [container, item].map(|text| self.text(text).as_bytes().len());
                self.charge(cost::searching(text, piece))?;
                Ok(self.text(container).contains(&*self.text(item)))
            }
            _ if container.is_text() => Err(self
                .refusal("in un testo si può cercare solo un altro testo", self.site().left, item)
                .help("trasformalo prima con `testo(x)`")),
            _ => Err(self.refusal(
                "dopo `in` serve una lista, un dizionario o un testo",
                self.site().right,
                container,
            )),
        }
    }

    /// The first place from `start` on at which a list has an element equal to `item`.
    pub fn position(&mut self, list: Handle<List>, item: Value, start: usize) -> Result<Option<usize>> {
        let length = self.heap[list].len();
        if !item.is_on_heap() {
            let mut others = self.heap[list][start..].iter();
            let is_equal = |&other: &Value| self.heap.scalars_equal(other, item);
            let (found, compared_per_step) = match item {
                Value::Short(_) => (others.position(|&other| other == item), 16),
                // A real is compared exactly with integers of any size.
                Value::Real(_) => (others.position(is_equal), 2),
                _ => (others.position(is_equal), 4),
            };
            self.charge(found.unwrap_or(length - start) / compared_per_step)?;
            return Ok(found.map(|offset| start + offset));
        }
        for place in start..length {
            self.charge(1)?;
            if self.equal(self.heap[list][place], item)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }
}
