//! A function's arguments and results, as plain data with no tie to a heap.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::files::Files;
use crate::runtime::print::quote;

/// A value that a function can take or give.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Data {
    /// `NULL`, `None`, or the result of a `void` function.
    #[serde(rename = "nulla")]
    Nil,
    /// What may hold anything, and is not compared.
    #[serde(rename = "qualsiasi")]
    Junk,
    #[serde(rename = "booleano")]
    Bool(bool),
    #[serde(rename = "intero", with = "in_digits")]
    Int(i128),
    #[serde(rename = "float")]
    Float(f32),
    #[serde(rename = "double")]
    Double(f64),
    /// A `char`, or the contents of a `char` array up to its terminator. In C it is always ASCII.
    #[serde(rename = "testo")]
    Text(String),
    #[serde(rename = "lista")]
    List(Vec<Data>),
    /// Also a struct, with its fields in order.
    #[serde(rename = "dizionario")]
    Dictionary(Vec<(Data, Data)>),
}

/// JSON's numbers would lose the last digits of a large integer.
mod in_digits {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(int: &i128, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(int)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i128, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

impl Data {
    pub fn characters(text: &str) -> Data {
        Data::List(text.chars().map(|character| Data::Text(character.into())).collect())
    }

    pub fn of_files(files: &Files) -> Data {
        Data::Dictionary(
            files.iter().map(|(name, text)| (Data::Text(name.clone()), Data::Text(text.clone()))).collect(),
        )
    }

    /// The text that a list of characters holds, up to the first junk or NUL.
    pub fn up_to_terminator(&self) -> Data {
        let characters = self.items().iter().map_while(|cell| match cell {
            Data::Text(character) if character != "\0" => Some(character.as_str()),
            _ => None,
        });
        Data::Text(characters.collect())
    }

    pub fn as_int(&self) -> Option<i128> {
        if let Data::Int(int) = *self { Some(int) } else { None }
    }

    /// How many cells an array has, not counting a text's terminator.
    pub fn capacity(&self) -> usize {
        if let Data::Text(text) = self { text.len() } else { self.items().len() }
    }

    /// What a pointer points at: a list's elements, or one struct.
    pub fn elements(&self) -> &[Data] {
        if let Data::Dictionary(_) = self { std::slice::from_ref(self) } else { self.items() }
    }

    /// Junk if it has no such field.
    pub fn field(&self, name: &str) -> &Data {
        let Data::Dictionary(entries) = self else { return &Data::Junk };
        entries
            .iter()
            .find(|(key, _)| matches!(key, Data::Text(key) if key == name))
            .map_or(&Data::Junk, |(_, value)| value)
    }

    /// A list's elements, or a dictionary's keys and values.
    fn parts(&self) -> impl Iterator<Item = &Data> {
        let entries = if let Data::Dictionary(entries) = self { &entries[..] } else { &[] };
        self.items().iter().chain(entries.iter().flat_map(|(key, value)| [key, value]))
    }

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

    /// Roughly the memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        let text = if let Data::Text(text) = self { text.len() } else { 0 };
        size_of::<Data>() + text + self.parts().map(Data::bytes).sum::<usize>()
    }

    /// Whether this or anything inside it passes the test.
    pub fn any(&self, test: &impl Fn(&Data) -> bool) -> bool {
        test(self) || self.parts().any(|item| item.any(test))
    }
}

/// As a gioco literal.
impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Data::Nil | Data::Junk => f.write_str("nulla"),
            Data::Bool(value) => f.write_str(if *value { "vero" } else { "falso" }),
            Data::Int(int) => write!(f, "{int}"),
            Data::Float(float) => write!(f, "{float:?}"),
            Data::Double(double) => write!(f, "{double:?}"),
            Data::Text(text) => f.write_str(&quoted(text)),
            Data::List(items) => write!(f, "[{}]", joined(items)),
            Data::Dictionary(entries) => {
                let entries: Vec<String> =
                    entries.iter().map(|(key, value)| format!("{key}: {value}")).collect();
                write!(f, "{{{}}}", entries.join(", "))
            }
        }
    }
}

pub(super) fn quoted(text: &str) -> String {
    let mut literal = String::new();
    quote(text.chars(), &mut literal);
    literal
}

/// As gioco literals, with commas between them.
pub(super) fn joined(items: &[Data]) -> String {
    items.iter().map(Data::to_string).collect::<Vec<_>>().join(", ")
}
