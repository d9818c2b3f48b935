//! A value, as registers and containers hold it.

use num_bigint::BigInt;

use super::dictionary::Dictionary;
use super::heap::{Closure, Handle, List, Record};
use super::text::{LongText, ShortText};

/// Sixteen bytes, freely copied. Every payload is a 64-bit integer, which lets the compiler keep a
/// value in two machine registers.
///
/// `==` on values is identity; the language's equality is [`Vm::equal`](super::Vm::equal).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Zeroable)]
#[repr(u64)]
pub enum Value {
    /// A variable whose declaration has not run, or an argument left out. Scripts never see it.
    #[default]
    Unset = 0,
    Nil,
    False,
    True,
    Int(i64),
    Real(Real),
    /// Every text that fits is short, so a short and a long text are never equal.
    Short(ShortText),
    Builtin(usize),
    Module(usize),
    Long(LongText),
    /// Only an integer that does not fit `Int`.
    Big(Handle<BigInt>),
    List(Handle<List>),
    Dictionary(Handle<Dictionary>),
    Record(Handle<Record>),
    Closure(Handle<Closure>),
    /// A variable shared with closures. Scripts never see it.
    Cell(Handle<Value>),
}

/// A finite `f64`, as its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Real(u64);

impl Real {
    #[inline]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl Value {
    /// `real` must be finite.
    #[inline]
    pub fn real(real: f64) -> Value {
        Value::Real(Real(real.to_bits()))
    }

    #[inline]
    pub fn is_text(self) -> bool {
        matches!(self, Value::Short(_) | Value::Long(_))
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Value::Int(_) | Value::Big(_))
    }

    pub fn is_number(self) -> bool {
        self.is_integer() || matches!(self, Value::Real(_))
    }

    pub fn is_function(self) -> bool {
        matches!(self, Value::Closure(_) | Value::Builtin(_))
    }

    #[inline]
    pub fn is_container(self) -> bool {
        matches!(self, Value::List(_) | Value::Dictionary(_) | Value::Record(_))
    }

    #[inline]
    pub fn is_on_heap(self) -> bool {
        self.is_container()
            || matches!(self, Value::Long(_) | Value::Big(_) | Value::Closure(_) | Value::Cell(_))
    }

    pub fn as_bool(self) -> Option<bool> {
        matches!(self, Value::True | Value::False).then_some(self == Value::True)
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(value: bool) -> Value {
        if value { Value::True } else { Value::False }
    }
}

impl From<usize> for Value {
    #[inline]
    fn from(count: usize) -> Value {
        Value::Int(count as i64)
    }
}
