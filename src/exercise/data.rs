//! Inputs and answers, as plain data.

use std::fmt;

use crate::diagnostic::italian::shortened;
use crate::runtime::print::quote;

/// A value that a C function can take or give.
#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    /// `NULL`, the result of a `void` function, or a cell that holds junk.
    Nil,
    Bool(bool),
    Int(i128),
    Float(f32),
    Double(f64),
    /// A `char`, or the contents of a `char` array up to its terminator. Always ASCII.
    Text(String),
    List(Vec<Data>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A program's standard input.
    Text(String),
    /// A function's arguments.
    Arguments(Vec<Data>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// What a program printed.
    Output(String),
    /// A function's result, and the final contents of each array that is not `const`, in order.
    Call { result: Data, arrays: Vec<Data> },
}

impl Data {
    pub fn as_real(&self) -> Option<f64> {
        match *self {
            Data::Float(float) => Some(float.into()),
            Data::Double(double) => Some(double),
            _ => None,
        }
    }

    /// A list's elements; nothing for any other value.
    pub fn items(&self) -> &[Data] {
        if let Data::List(items) = self { items } else { &[] }
    }

    /// Whether this or anything inside it passes the test.
    pub fn any(&self, test: &impl Fn(&Data) -> bool) -> bool {
        test(self) || self.items().iter().any(|item| item.any(test))
    }
}

/// As a gioco literal.
impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Data::Nil => f.write_str("nulla"),
            Data::Bool(value) => f.write_str(if *value { "vero" } else { "falso" }),
            Data::Int(int) => write!(f, "{int}"),
            Data::Float(float) => write!(f, "{float:?}"),
            Data::Double(double) => write!(f, "{double:?}"),
            Data::Text(text) => f.write_str(&quoted(text)),
            Data::List(items) => f.write_str(&list(items)),
        }
    }
}

fn quoted(text: &str) -> String {
    let mut literal = String::new();
    quote(text.chars(), &mut literal);
    literal
}

fn list(items: &[Data]) -> String {
    format!("[{}]", items.iter().map(Data::to_string).collect::<Vec<_>>().join(", "))
}

impl Input {
    /// What a program finds on standard input: the text, with its last line ended.
    pub fn standard_input(&self) -> String {
        match self {
            Input::Text(text) if !text.is_empty() && !text.ends_with('\n') => format!("{text}\n"),
            Input::Text(text) => text.clone(),
            Input::Arguments(_) => String::new(),
        }
    }

    pub fn arguments(&self) -> &[Data] {
        if let Input::Arguments(arguments) = self { arguments } else { &[] }
    }

    /// On one line, for a message.
    pub fn brief(&self) -> String {
        shortened(&if let Input::Text(text) = self { quoted(text) } else { self.to_string() }, 300)
    }
}

/// A program's input as it is, and a function's arguments as a gioco list.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Input::Text(text) => f.write_str(text),
            Input::Arguments(arguments) => f.write_str(&list(arguments)),
        }
    }
}
