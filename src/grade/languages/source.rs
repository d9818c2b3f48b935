//! A submission's files.

use super::Language;
use crate::grade::listing::TokenKind;
use crate::grade::outline::{Graph, MAX_PARTS, Outline};

pub struct File {
    pub name: String,
    pub text: String,
    pub outline: Outline,
}

pub struct Source {
    pub language: &'static dyn Language,
    /// The main one, and then the student's own headers and modules.
    pub files: Vec<File>,
}

impl Source {
    /// From the files' names and texts.
    pub fn new(language: &'static dyn Language, files: Vec<(String, String)>) -> Source {
        let file = |(name, text): (String, String)| File { outline: language.outline(&text), name, text };
        let mut files: Vec<File> = files.into_iter().map(file).collect();
        if files.iter().map(|file| file.outline.parts.len()).sum::<usize>() > MAX_PARTS {
            for File { outline, .. } in &mut files {
                (outline.parts, outline.is_too_complex) = (Vec::new(), true);
            }
        }
        Source { language, files }
    }

    pub fn main(&self) -> &File {
        &self.files[0]
    }

    pub fn companions(&self) -> &[File] {
        &self.files[1..]
    }

    pub fn with_main_text(&self, text: String) -> Source {
        let mut files: Vec<_> =
            self.files.iter().map(|file| (file.name.clone(), file.text.clone())).collect();
        files[0].1 = text;
        Source::new(self.language, files)
    }

    pub fn graph(&self) -> Graph<'_> {
        Graph::new(self.files.iter().map(|file| &file.outline))
    }

    pub fn defines(&self, function: &str) -> bool {
        self.files.iter().any(|file| file.outline.defines(function))
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.outline.mentions(name))
    }

    /// The texts, characters and numbers that are written in the main file, without their quotes.
    pub fn literals(&self) -> Vec<&str> {
        let code = &self.main().text;
        let tokens = self.language.tokens(code).into_iter();
        let literals = tokens.filter(|token| matches!(token.kind, TokenKind::Text | TokenKind::Number));
        literals.map(|token| code[token.range].trim_matches(['"', '\''])).collect()
    }

    /// The main file without what is not needed by the names in `entries`. Each piece that goes is
    /// replaced by `filler` of its line ends, so that what stays keeps its line.
    pub fn without_leftovers(&self, entries: &[String], filler: fn(&str) -> String) -> String {
        let (text, mut kept, mut end) = (&self.main().text, String::new(), 0);
        for range in self.graph().leftovers(entries) {
            kept.push_str(&text[end..range.start]);
            end = range.end;
            kept.push_str(&filler(&text[range].replace(|c| c != '\n', "")));
        }
        kept + &text[end..]
    }
}
