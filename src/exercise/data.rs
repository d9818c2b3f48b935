//! Inputs and answers, as plain data.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::files::{DRAWING, Files};
use super::launch::Launch;
use crate::diagnostic::text::shortened;
use crate::picture::Drawing;
use crate::runtime::print::quote;

static PLAIN_LAUNCH: Launch =
    Launch { text: String::new(), arguments: Vec::new(), files: Files::new(), draws: Vec::new() };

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// A program's standard input.
    #[serde(rename = "testo")]
    Text(String),
    /// An `Avvio`.
    #[serde(rename = "avvio")]
    Launch(Launch),
    /// A function's arguments.
    #[serde(rename = "argomenti")]
    Arguments(Vec<Data>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// What a program printed.
    #[serde(rename = "uscita")]
    Output(String),
    /// That, and the files that it wrote.
    #[serde(rename = "salvato")]
    Saved {
        #[serde(rename = "uscita")]
        printed: String,
        #[serde(rename = "file")]
        files: Files,
    },
    /// A function's result, and the final contents of each array that is not `const`, in order.
    #[serde(rename = "chiamata")]
    Call {
        #[serde(rename = "risultato")]
        result: Data,
        #[serde(rename = "argomenti")]
        arrays: Vec<Data>,
    },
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

    fn bytes(&self) -> usize {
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
            Data::List(items) => f.write_str(&list(items)),
            Data::Dictionary(entries) => {
                write!(
                    f,
                    "{{{}}}",
                    entries
                        .iter()
                        .map(|(key, value)| format!("{key}: {value}"))
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            }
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
    pub fn of_program(printed: String, files: Files) -> Answer {
        if files.is_empty() { Answer::Output(printed) } else { Answer::Saved { printed, files } }
    }

    pub fn printed(&self) -> Option<&str> {
        match self {
            Answer::Output(printed) | Answer::Saved { printed, .. } => Some(printed),
            Answer::Call { .. } => None,
        }
    }

    pub fn files(&self) -> &Files {
        if let Answer::Saved { files, .. } = self { files } else { &PLAIN_LAUNCH.files }
    }

    /// If that is all that there is to it.
    pub fn lone_drawing(&self) -> Option<Drawing> {
        let json = self.files().get(DRAWING).filter(|_| self.is_silent() && self.files().len() == 1)?;
        Drawing::from_json(json)
    }

    pub fn has_drawing(&self) -> bool {
        self.files().contains_key(DRAWING)
    }

    /// Whether it is all in files, so that a program may print what it likes.
    pub fn is_silent(&self) -> bool {
        matches!(self, Answer::Saved { printed, .. } if printed.trim().is_empty())
    }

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
        let texts = self.printed().into_iter().chain(self.files().values().map(String::as_str));
        texts.flat_map(str::split_whitespace).any(is_large)
    }

    /// Whether a function gives something back that is not `NULL`.
    pub fn has_result(&self) -> bool {
        matches!(self, Answer::Call { result, .. } if *result != Data::Nil)
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        match self {
            Answer::Output(text) => text.len(),
            Answer::Saved { printed, files } => {
                printed.len() + files.values().map(String::len).sum::<usize>()
            }
            Answer::Call { result, arrays } => arrays.iter().chain([result]).map(Data::bytes).sum(),
        }
    }
}

impl Input {
    /// Shorter first, and then the one with the lesser text.
    pub fn size(&self) -> (usize, String) {
        let text = self.to_string();
        (text.len(), text)
    }

    /// Whether a program would find nothing to read.
    pub fn is_blank(&self) -> bool {
        matches!(self, Input::Text(text) if text.trim().is_empty())
    }

    /// What a program finds on standard input: the text, with its last line ended.
    pub fn standard_input(&self) -> String {
        let text = if let Input::Text(text) = self { text } else { &self.launch().text };
        if text.is_empty() || text.ends_with('\n') { text.clone() } else { format!("{text}\n") }
    }

    /// The same, with another text to read.
    pub fn reading(&self, text: String) -> Input {
        match self {
            Input::Launch(launch) => Input::Launch(Launch { text, ..launch.clone() }),
            _ => Input::Text(text),
        }
    }

    /// Empty unless it is an `Avvio`.
    pub fn launch(&self) -> &Launch {
        if let Input::Launch(launch) = self { launch } else { &PLAIN_LAUNCH }
    }

    /// All that a program is given, and so may repeat in its answer.
    pub fn given_text(&self) -> String {
        let Launch { arguments, files, .. } = self.launch();
        let others = arguments.iter().chain(files.values());
        others.flat_map(|text| [text.as_str(), "\n"]).collect::<String>() + &self.standard_input()
    }

    pub fn arguments(&self) -> &[Data] {
        if let Input::Arguments(arguments) = self { arguments } else { &[] }
    }

    pub fn has_junk(&self) -> bool {
        self.arguments().iter().any(|argument| argument.any(&|part| *part == Data::Junk))
    }

    /// Its words or its arguments, if they are all integers.
    pub fn integers(&self) -> Option<Vec<i64>> {
        let integer = |data: &Data| i64::try_from(data.as_int()?).ok();
        match self {
            Input::Text(text) => text.split_whitespace().map(|word| word.parse().ok()).collect(),
            Input::Arguments(arguments) => arguments.iter().map(integer).collect(),
            Input::Launch(_) => None,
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
            Input::Launch(_) => {}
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
        let whole = match self {
            Input::Text(text) => quoted(text),
            Input::Launch(launch) => launch.literal(),
            Input::Arguments(arguments) => list(arguments),
        };
        shortened(&whole, 300)
    }
}

/// A program's input as it is, and a function's arguments as a gioco list.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Input::Text(text) => f.write_str(text),
            Input::Launch(launch) => launch.fmt(f),
            Input::Arguments(arguments) => f.write_str(&list(arguments)),
        }
    }
}
