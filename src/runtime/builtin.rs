//! What a builtin is, and how it gets at its arguments.
//!
//! Asking for a text, a number or a list's items is charged as one pass over them, so a builtin
//! charges only for the work that it does beyond that.

use std::ops::{Deref, DerefMut, Range};

use super::dictionary::Dictionary;
use super::heap::{Handle, Heap, List, VALUE_BYTES};
use super::number::Number;
use super::text::Str;
use super::{Value, Vm, cost};
use crate::diagnostic::Result;
use crate::resolve::signature::Signature;
use crate::source::Span;

/// The one declaration from which come the call, `aiuto`, completion, the reference and a test.
pub struct Builtin {
    pub signature: Signature,
    pub help: &'static str,
    pub example: Example,
    pub run: fn(&mut Call) -> Result<Value>,
    /// Does the commonest calls without leaving the inner loop, or gives `None` and does nothing.
    pub shortcut: Option<Shortcut>,
}

pub type Shortcut = fn(&mut Heap, &[Value]) -> Option<Value>;

pub struct Example {
    pub code: &'static str,
    pub input: &'static str,
    /// What `gioco -e` prints for it.
    pub output: &'static str,
}

/// A call under way. Parameters are numbered as in the signature.
pub struct Call<'a> {
    pub vm: &'a mut Vm,
    pub(super) builtin: &'static Builtin,
    /// The places among the roots of a variadic builtin's values, and of the parameters.
    pub(super) rest: Range<usize>,
    pub(super) parameters: Range<usize>,
    /// The running instruction is this call, rather than that of a builtin that calls back.
    pub(super) is_direct: bool,
}

impl Deref for Call<'_> {
    type Target = Vm;

    fn deref(&self) -> &Vm {
        self.vm
    }
}

impl DerefMut for Call<'_> {
    fn deref_mut(&mut self) -> &mut Vm {
        self.vm
    }
}

impl Call<'_> {
    pub fn name(&self) -> &'static str {
        &self.builtin.signature.name
    }

    /// `Unset` if it was left out.
    #[inline]
    pub fn argument(&self, parameter: usize) -> Value {
        self.vm.roots[self.parameters.clone()].get(parameter).copied().unwrap_or_default()
    }

    /// The values given to a variadic builtin.
    pub fn rest(&self) -> &[Value] {
        &self.vm.roots[self.rest.clone()]
    }

    /// Reads a parameter with `read`, unless it was left out or given its default of `nulla`.
    pub fn optional<'s, T>(
        &'s self,
        parameter: usize,
        read: impl FnOnce(&'s Self, usize) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.argument(parameter) {
            Value::Unset => Ok(None),
            Value::Nil
                if self.builtin.signature.parameters[parameter].default.as_deref() == Some("nulla") =>
            {
                Ok(None)
            }
            _ => read(self, parameter).map(Some),
        }
    }

    pub fn argument_or(&self, parameter: usize, default: Value) -> Value {
        match self.argument(parameter) {
            Value::Unset => default,
            value => value,
        }
    }

    /// Where an argument was written; known for the first alone.
    pub fn span_of(&self, parameter: usize) -> Span {
        if parameter == 0 && self.is_direct && self.rest.is_empty() {
            self.site().right
        } else {
            Span::default()
        }
    }

    pub fn boolean(&self, parameter: usize) -> Result<bool> {
        self.argument(parameter).as_bool().ok_or_else(|| self.wrong(parameter, "`vero` o `falso`"))
    }

    /// A boolean that is false when it is left out.
    pub fn flag(&self, parameter: usize) -> Result<bool> {
        Ok(self.optional(parameter, Self::boolean)?.unwrap_or(false))
    }

    pub fn number(&self, parameter: usize) -> Result<Number<'_>> {
        self.read_number(self.argument(parameter)).ok_or_else(|| self.not_a_number(parameter, "un numero"))
    }

    pub fn real(&self, parameter: usize) -> Result<f64> {
        self.number(parameter)?.to_real()
    }

    /// An integer of any size.
    pub fn integer(&self, parameter: usize) -> Result<Number<'_>> {
        let value = self.argument(parameter);
        self.read_number(value)
            .filter(|_| value.is_integer())
            .ok_or_else(|| self.not_a_number(parameter, "un intero"))
    }

    pub fn int(&self, parameter: usize) -> Result<i64> {
        match self.integer(parameter)? {
            Number::Int(int) => Ok(int),
            _ => Err(self.wrong(parameter, "un intero di al più 18 cifre")),
        }
    }

    /// How many of something. One too large to exist is left for the memory limit to refuse.
    pub fn count(&self, parameter: usize) -> Result<usize> {
        match self.integer(parameter)? {
            negative if negative.sign().is_lt() => Err(self.wrong(parameter, "un intero da 0 in su")),
            Number::Int(count) => Ok(count.try_into().unwrap_or(usize::MAX)),
            _ => Ok(usize::MAX),
        }
    }

    pub fn text(&self, parameter: usize) -> Result<Str<'_>> {
        self.read_text(self.argument(parameter)).ok_or_else(|| self.wrong(parameter, "un testo"))
    }

    /// A text that costs nothing, for a builtin that will not go through it or has paid already.
    pub fn glance_at_text(&self, parameter: usize) -> Result<Str<'_>> {
        self.heap.text(self.argument(parameter)).ok_or_else(|| self.wrong(parameter, "un testo"))
    }

    /// A value's characters, charged as one pass over them.
    #[inline]
    pub fn read_text(&self, value: Value) -> Option<Str<'_>> {
        let text = self.heap.text(value)?;
        // Characters beyond ASCII are looked up in Unicode's tables.
        self.owe(cost::scanning(text.as_bytes().len()) + self.heap.extra_bytes(value) / 2);
        Some(text)
    }

    /// A value as a number, charged as one pass over its digits.
    #[inline]
    pub fn read_number(&self, value: Value) -> Option<Number<'_>> {
        if let Value::Big(big) = value {
            self.owe(1 + cost::reading_integer(self.heap[big].iter_u64_digits().len()));
        }
        self.heap.number(value)
    }

    pub fn list(&self, parameter: usize) -> Result<Handle<List>> {
        match self.argument(parameter) {
            Value::List(list) => Ok(list),
            _ => Err(self.not_a_list(parameter, "una lista")),
        }
    }

    pub fn dictionary(&self, parameter: usize) -> Result<Handle<Dictionary>> {
        match self.argument(parameter) {
            Value::Dictionary(dictionary) => Ok(dictionary),
            _ => Err(self.wrong(parameter, "un dizionario")),
        }
    }

    pub fn function(&self, parameter: usize) -> Result<Value> {
        let value = self.argument(parameter);
        if value.is_function() {
            return Ok(value);
        }
        Err(self
            .wrong(parameter, "una funzione")
            .help("passa il nome di una funzione, senza parentesi, oppure scrivi `x => …`"))
    }

    /// A list's elements or a text's characters, as they are now, whatever a callback does later.
    pub fn items(&mut self, parameter: usize) -> Result<Vec<Value>> {
        let value = self.argument(parameter);
        self.items_of(value)?.ok_or_else(|| self.not_a_list(parameter, "una lista o un testo"))
    }

    /// As [`items`](Self::items), for any value. Gives `None` unless it is a list or a text.
    pub fn items_of(&mut self, value: Value) -> Result<Option<Vec<Value>>> {
        let Some(length) = self.heap.sequence_length(value) else {
            return Ok(None);
        };
        self.check_room(length.saturating_mul(VALUE_BYTES))?;
        self.charge(length)?;
        if let Value::List(list) = value {
            let Vm { heap, roots, .. } = &mut *self.vm;
            roots.extend(heap[list].iter().filter(|item| item.is_on_heap()));
            return Ok(Some(heap[list].to_vec()));
        }
        let text = self.vm.text(value).to_string();
        text.chars().map(|character| self.new_char(character)).collect::<Result<_>>().map(Some)
    }

    /// The items as a text if the parameter is one, or else as a list.
    pub fn same_kind_as(&mut self, parameter: usize, items: Vec<Value>) -> Result<Value> {
        if !self.argument(parameter).is_text() {
            return self.new_list(items);
        }
        let mut text = String::with_capacity(items.len());
        items.into_iter().for_each(|character| text.push_str(&self.vm.text(character)));
        self.new_text(text)
    }
}
