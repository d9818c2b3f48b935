//! What a program or a function gives for one case, as plain data.

use serde::{Deserialize, Serialize};

use super::Data;
use super::files::{DRAWING, Files};
use crate::picture::Drawing;

static NO_FILES: Files = Files::new();

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// What a program printed.
    #[serde(rename = "uscita")]
    Output(String),
    /// What a program printed, and the files that it wrote.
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
        if let Answer::Saved { files, .. } = self { files } else { &NO_FILES }
    }

    /// The drawing, if the answer holds nothing else.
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
