//! The types that a function's arguments and result may have.

use std::sync::Arc;

use super::Scalar;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Scalar(Scalar),
    /// `T *p`, or a parameter `T v[]`: some elements, or NULL.
    Pointer {
        to: Box<Type>,
        extent: Extent,
    },
    /// A row of a matrix, or an array inside a struct.
    Array {
        of: Box<Type>,
        size: Size,
        extent: Extent,
    },
    Struct(Arc<Struct>),
    /// A pointer to the first node of a singly linked list.
    Linked(Arc<Struct>),
    /// C++'s `std::string`.
    String,
    Vector(Box<Type>),
    /// Whatever Python and gioco have in common.
    Any,
}

/// How many elements count.
#[derive(Clone, Debug, PartialEq)]
pub enum Extent {
    /// As many as the case gives, or all of an array. One, for a pointer that the function has made.
    Whole,
    /// `v[n]`, as a parameter: the case must give so many.
    Declared(Size),
    /// For a result: the value of the parameter at this place, after the call.
    Parameter(usize),
    /// The product of these fields of the same struct.
    Fields(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Fixed(usize),
    /// A `#define`, of which a case may use only a part.
    Capacity(usize),
    /// The value of the parameter at this place.
    Parameter(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Struct {
    /// As C calls it: `Punto`, or `struct punto`.
    pub name: String,
    /// Without the link.
    pub fields: Vec<Field>,
    /// The field that points at the next node.
    pub link: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub kind: Type,
}

impl Size {
    pub fn constant(self) -> Option<usize> {
        match self {
            Size::Fixed(size) | Size::Capacity(size) => Some(size),
            Size::Parameter(_) => None,
        }
    }
}

impl Struct {
    /// A node with one field besides its link stands for that field's value.
    pub fn only_field(&self) -> Option<&Field> {
        self.fields.first().filter(|_| self.fields.len() == 1)
    }

    /// The type of the data that stands for one node of a list of these.
    pub fn node_type(self: &Arc<Self>) -> Type {
        self.only_field().map_or(Type::Struct(self.clone()), |field| field.kind.clone())
    }
}

impl Type {
    /// Of a pointer, an array or a vector.
    pub fn element(&self) -> Option<&Type> {
        match self {
            Type::Pointer { to: element, .. } | Type::Array { of: element, .. } | Type::Vector(element) => {
                Some(element)
            }
            _ => None,
        }
    }

    /// Whether it is characters up to a terminator, or a `string`.
    pub fn is_text(&self) -> bool {
        match self {
            Type::Pointer { to: element, extent } | Type::Array { of: element, extent, .. } => {
                **element == Type::Scalar(Scalar::Char)
                    && matches!(extent, Extent::Whole | Extent::Declared(_))
            }
            _ => *self == Type::String,
        }
    }

    /// The scalar that it is made of, if it is one or rows of them, and so plain bytes.
    pub fn cell(&self) -> Option<Scalar> {
        match self {
            Type::Scalar(scalar) => Some(*scalar),
            Type::Array { of, .. } => of.cell(),
            _ => None,
        }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Type::Scalar(Scalar::Integer { .. }))
    }

    /// Whether C's own value for it can be NULL.
    pub fn is_nullable(&self) -> bool {
        matches!(self, Type::Pointer { .. })
    }

    /// Whether it or any part of it passes the test.
    pub fn has(&self, test: &impl Fn(&Type) -> bool) -> bool {
        let is_in_fields = |shape: &Struct| shape.fields.iter().any(|field| field.kind.has(test));
        test(self)
            || self.element().is_some_and(|element| element.has(test))
            || matches!(self, Type::Struct(shape) | Type::Linked(shape) if is_in_fields(shape))
    }
}
