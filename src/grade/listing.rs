//! A student's file as the results keep it, for showing and comparing.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::languages::{self, Language};
use crate::diagnostic::text::shortened;

/// Some two thousand lines. A longer file is graded whole, but shown and compared only this far.
const MAX_CHARS: usize = 64_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "linguaggio")]
    pub language: Option<String>,
    #[serde(rename = "testo")]
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TokenKind {
    Keyword,
    Name,
    Number,
    Text,
    Comment,
    Symbol,
}

impl Listing {
    pub fn new(name: &str, language: Option<&dyn Language>, text: &str) -> Listing {
        let language = language.map(|language| language.name().into());
        Listing { name: name.into(), language, text: shortened(text, MAX_CHARS) }
    }

    pub fn language(&self) -> Option<&'static dyn Language> {
        languages::ALL.into_iter().find(|language| self.language.as_deref() == Some(language.name()))
    }

    /// In order, and never overlapping.
    pub fn tokens(&self) -> Vec<Token> {
        self.language().map(|language| language.tokens(&self.text)).unwrap_or_default()
    }
}
