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

    fn bytes(&self) -> usize {
        let text = if let Data::Text(text) = self { text.len() } else { 0 };
        size_of::<Data>() + text + self.items().iter().map(Data::bytes).sum::<usize>()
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

impl Answer {
    /// Whether it prints a number that C's `int` cannot hold. A long word of 0s and 1s is a picture or
    /// a binary numeral, and does not count.
    pub fn overflows_int(&self) -> bool {
        let is_large = |word: &str| {
            let digits = word.strip_prefix('-').unwrap_or(word);
            let is_number = !digits.is_empty()
                && digits.bytes().all(|byte| byte.is_ascii_digit())
                && !digits.starts_with('0');
            let is_pattern =
                digits.len() > 10 && digits.bytes().all(|byte| byte <= b'1') && digits[1..].contains('1');
            is_number && !is_pattern && word.parse::<i32>().is_err()
        };
        matches!(self, Answer::Output(text) if text.split_whitespace().any(is_large))
    }

    /// Whether a function gives something back that is not `NULL`.
    pub fn has_result(&self) -> bool {
        matches!(self, Answer::Call { result, .. } if *result != Data::Nil)
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        match self {
            Answer::Output(text) => text.len(),
            Answer::Call { result, arrays } => arrays.iter().chain([result]).map(Data::bytes).sum(),
        }
    }
}

impl Input {
    /// Whether a program would find nothing to read.
    pub fn is_blank(&self) -> bool {
        matches!(self, Input::Text(text) if text.trim().is_empty())
    }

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

    /// Its words or its arguments, if they are all integers.
    pub fn integers(&self) -> Option<Vec<i64>> {
        let integer = |data: &Data| if let Data::Int(int) = data { i64::try_from(*int).ok() } else { None };
        match self {
            Input::Text(text) => text.split_whitespace().map(|word| word.parse().ok()).collect(),
            Input::Arguments(arguments) => arguments.iter().map(integer).collect(),
        }
    }

    /// The same, with another value at one place of [`integers`](Self::integers).
    pub fn with_integer(&self, place: usize, value: i64) -> Input {
        let mut changed = self.clone();
        match &mut changed {
            Input::Text(text) => {
                let word = text.split_whitespace().nth(place).expect("the place is one of its words");
                let start = word.as_ptr().addr() - text.as_ptr().addr();
                text.replace_range(start..start + word.len(), &value.to_string());
            }
            Input::Arguments(arguments) => arguments[place] = Data::Int(value.into()),
        }
        changed
    }

    /// As it would follow `caso`, for a message.
    pub fn as_written(&self) -> String {
        let Input::Arguments(arguments) = self else { return self.brief() };
        shortened(&arguments.iter().map(Data::to_string).collect::<Vec<_>>().join(", "), 300)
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
