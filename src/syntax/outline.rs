//! Which blocks and brackets are open at a point of a text that may be unfinished or wrong.

use std::borrow::Cow;
use std::mem::take;

use super::keywords;
use super::tokens::{Kind, Token};

/// Stands for any number or text, since only words and symbols shape the outline.
const LITERAL: &str = "0";

/// A bracket, or the keyword of a block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opener {
    /// In lower case.
    pub word: String,
    pub start: usize,
}

impl Opener {
    pub fn closing_bracket(&self) -> Option<&'static str> {
        match self.word.as_str() {
            "(" => Some(")"),
            "[" => Some("]"),
            "{" => Some("}"),
            _ => None,
        }
    }

    pub fn is_block(&self) -> bool {
        self.closing_bracket().is_none()
    }
}

/// What a token did to the outline.
#[derive(Debug, PartialEq, Eq)]
pub enum Event {
    Opened,
    /// `altrimenti` or `cattura`.
    Divided,
    /// `fine`, with the block that it closed if any was open.
    Closed(Option<Opener>),
    None,
}

#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub open: Vec<Opener>,
    /// The token before this one in the statement, in lower case; empty at its start.
    previous: String,
    /// The last token needs something after it, even on the next line.
    continues: bool,
    previous_ends_value: bool,
    /// The statement has had a `se` expression, so its `altrimenti` and `se` belong to that.
    in_conditional: bool,
    /// `prova` or `esercizio` at the start of a statement, which opens a block if a text follows.
    candidate: Option<Opener>,
}

impl Outline {
    /// Whether the text so far needs another line.
    pub fn is_unfinished(&self) -> bool {
        self.continues || !self.open.is_empty()
    }

    /// Whether the last token was an operator or a comma.
    pub fn is_continued(&self) -> bool {
        self.continues
    }

    /// As it would be at the start of a statement, had every bracket been closed.
    pub fn with_blocks_only(mut self) -> Outline {
        self.open.retain(Opener::is_block);
        Outline { open: self.open, ..Outline::default() }
    }

    /// Whether `word` opened the innermost block or bracket.
    pub fn is_right_inside(&self, word: &str) -> bool {
        self.open.last().is_some_and(|opener| opener.word == word)
    }

    /// Whether `word` opened any of the blocks and brackets that are open.
    pub fn is_anywhere_inside(&self, word: &str) -> bool {
        self.open.iter().any(|opener| opener.word == word)
    }

    pub fn in_exercise(&self) -> bool {
        self.is_right_inside("esercizio")
    }

    /// The exercise that is open, however many blocks are open inside it.
    pub fn enclosing_exercise(&self) -> Option<&Opener> {
        self.open.first().filter(|opener| opener.word == "esercizio")
    }

    /// Whether a bracket is open, even with a function's block open inside it.
    pub fn has_open_bracket(&self) -> bool {
        self.open.iter().any(|opener| !opener.is_block())
    }

    fn in_brackets(&self) -> bool {
        self.open.last().is_some_and(|opener| !opener.is_block())
    }

    pub fn feed(&mut self, token: &Token) -> Event {
        let is_mere_blank = token.kind == Kind::LineEnd && (self.continues || self.in_brackets());
        if token.kind == Kind::Comment || is_mere_blank {
            return Event::None;
        }
        if token.kind == Kind::LineEnd || token.is(";") {
            // The emptied `previous` is kept for its buffer.
            self.previous.clear();
            *self = Outline {
                open: take(&mut self.open),
                previous: take(&mut self.previous),
                ..Outline::default()
            };
            return Event::None;
        }
        let written = if matches!(token.kind, Kind::Word | Kind::Symbol) { token.text } else { LITERAL };
        let has_capitals = written.bytes().any(|byte| byte.is_ascii_uppercase());
        let word =
            if has_capitals { Cow::Owned(written.to_ascii_lowercase()) } else { Cow::Borrowed(written) };
        let event = self.event(token, &word);
        let is_operator_word = self.previous_ends_value && token.is_any(&["e", "o", "div", "mod", "in"]);
        let is_operator =
            token.kind == Kind::Symbol && token.text.ends_with(|c| "+-−–—*/^=<>≠≤≥,".contains(c));
        self.continues = is_operator_word || (is_operator && !token.is_any(&["++", "--"]));
        self.previous_ends_value = token.ends_value() && !is_operator_word;
        word.as_ref().clone_into(&mut self.previous);
        event
    }

    fn event(&mut self, token: &Token, word: &str) -> Event {
        let opener = || Opener { word: word.into(), start: token.start };
        let at_start = self.previous.is_empty();
        if let Some(candidate) = self.candidate.take() {
            match token.kind {
                Kind::Text => return self.push(candidate),
                Kind::Word if self.previous == "esercizio" => self.candidate = Some(candidate),
                _ => {}
            }
        }
        match word {
            "(" | "[" | "{" => self.open.push(opener()),
            ")" | "]" | "}" if self.in_brackets() => _ = self.open.pop(),
            _ if self.previous == "." || self.repeats_an_opener(word) => {}
            "fine" if !self.in_brackets() && !self.expects_value() => {
                self.in_conditional = false;
                return Event::Closed(self.open.pop());
            }
            "se" if self.wants_conditional() => self.in_conditional = true,
            "se" if self.previous == "altrimenti" => {}
            "altrimenti" | "cattura" if !self.in_conditional => return Event::Divided,
            "per" if self.previous == "casi" => {}
            "da" if self.is_before_a_file() => _ = self.open.pop(),
            "funzione" => return self.push(opener()),
            "prova" | "esercizio" if at_start => self.candidate = Some(opener()),
            _ if !keywords::opens_block(word) || self.in_brackets() || self.expects_value() => {}
            _ if keywords::is_reserved(word) || (at_start && self.in_exercise()) => {
                return self.push(opener());
            }
            _ => {}
        }
        Event::None
    }

    /// Whether `word` is the second of a pair such as `fine se`.
    fn repeats_an_opener(&self, word: &str) -> bool {
        self.previous == "fine" && keywords::opens_block(word)
    }

    /// Whether a `se` here belongs to an expression, and so opens no block.
    fn wants_conditional(&self) -> bool {
        self.in_conditional || self.in_brackets() || self.expects_value() || self.previous == "restituisci"
    }

    /// Whether a `da` here means that the clause has a file instead of a block.
    fn is_before_a_file(&self) -> bool {
        let opener = self.open.last().map_or("", |opener| &opener.word);
        matches!(
            (opener, &*self.previous),
            ("soluzione", "soluzione") | ("casi", "casi") | ("errore_tipico", LITERAL)
        )
    }

    fn expects_value(&self) -> bool {
        const BEFORE_VALUE: [&str; 8] = ["sia", "costante", "se", "mentre", "non", "da", "quando", ":"];
        self.continues
            || BEFORE_VALUE.contains(&self.previous.as_str())
            || (self.in_exercise() && ["testo", "risposta"].contains(&self.previous.as_str()))
    }

    fn push(&mut self, opener: Opener) -> Event {
        self.open.push(opener);
        Event::Opened
    }
}
