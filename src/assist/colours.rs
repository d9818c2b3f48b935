//! Which pieces of code to colour, judged from the tokens alone.

use std::ops::Range;

use serde::Serialize;

use crate::builtins;
use crate::syntax::keywords;
use crate::syntax::outline::Outline;
use crate::syntax::tokens::{Kind, Token, tokens};

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Keyword,
    Builtin,
    Number,
    Text,
    Comment,
}

/// The pieces that have a colour. They are in order, and never overlap.
pub fn classified(code: &str) -> Vec<(Range<usize>, Class)> {
    let (mut pieces, mut outline) = (Vec::new(), Outline::default());
    let (mut after_value, mut starts_line) = (false, true);
    let mut tokens = tokens(code, 0).peekable();
    while let Some(token) = tokens.next() {
        // A word that could be a name is a keyword only where no name could stand.
        let is_keyword = keywords::is_reserved(token.text)
            || (after_value && keywords::find(token.text).is_some())
            || (starts_line && opens_a_statement(&token, tokens.peek(), &outline));
        let class = if is_keyword { Some(Class::Keyword) } else { class_of(&token, code) };
        pieces.extend(class.map(|class| (token.start..token.end(), class)));
        after_value = token.ends_value() && !(is_keyword && token.is_name()) && !token.is("ogni");
        starts_line = token.kind == Kind::LineEnd;
        outline.feed(&token);
    }
    pieces
}

/// Whether the first word of a line is a keyword, as `importa` and `punti` are when a value follows them
/// with no operator between.
fn opens_a_statement(word: &Token, next: Option<&Token>, outline: &Outline) -> bool {
    let is_clause = outline.in_exercise() && keywords::is_among(word.text, &keywords::CLAUSES);
    let leads_to_a_value = next.is_some_and(|next| {
        matches!(next.kind, Kind::Number | Kind::Text | Kind::UnclosedText) || next.is_name()
    });
    let stands_alone = next.is_some_and(|next| next.kind == Kind::LineEnd);
    (is_clause && (leads_to_a_value || stands_alone))
        || (leads_to_a_value && keywords::find(word.text).is_some())
}

fn class_of(token: &Token, code: &str) -> Option<Class> {
    match token.kind {
        Kind::Number => Some(Class::Number),
        Kind::Text | Kind::UnclosedText => Some(Class::Text),
        Kind::Comment => Some(Class::Comment),
        Kind::Word if token.is("ogni") => Some(Class::Keyword),
        Kind::Word if code[token.end()..].starts_with('(') => {
            builtins::find(token.text).map(|_| Class::Builtin)
        }
        _ => None,
    }
}
