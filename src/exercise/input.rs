//! What a program or a function is given in one case, as plain data.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::data::{Data, joined, quoted};
use super::files::Files;
use super::launch::Launch;
use crate::diagnostic::text::shortened;

/// A message shows no more of an input than so many characters.
const LONGEST_BRIEF: usize = 300;

static PLAIN_LAUNCH: Launch =
    Launch { text: String::new(), arguments: Vec::new(), files: Files::new(), draws: Vec::new() };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// A program's standard input.
    #[serde(rename = "testo")]
    Text(String),
    /// An `Avvio`, which may also give a program arguments, files and random numbers.
    #[serde(rename = "avvio")]
    Launch(Launch),
    /// A function's arguments.
    #[serde(rename = "argomenti")]
    Arguments(Vec<Data>),
}

/// It sorts shorter inputs first, and those of one length by their text.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub length: usize,
    pub text: String,
}

impl Input {
    pub fn size(&self) -> Size {
        let text = self.to_string();
        Size { length: text.len(), text }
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
        shortened(&joined(arguments), LONGEST_BRIEF)
    }

    /// On one line, for a message.
    pub fn brief(&self) -> String {
        let whole = match self {
            Input::Text(text) => quoted(text),
            Input::Launch(launch) => launch.literal(),
            Input::Arguments(arguments) => format!("[{}]", joined(arguments)),
        };
        shortened(&whole, LONGEST_BRIEF)
    }
}

/// A program's input as it is, and a function's arguments as a gioco list.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Input::Text(text) => f.write_str(text),
            Input::Launch(launch) => launch.fmt(f),
            Input::Arguments(arguments) => write!(f, "[{}]", joined(arguments)),
        }
    }
}
