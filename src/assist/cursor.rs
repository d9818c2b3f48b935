//! What is being written, judged from the text before the cursor alone, which seldom parses.

use std::ops::Range;

use unicode_ident::is_xid_continue;

use crate::syntax::outline::Outline;
use crate::syntax::tokens::{Kind, open_brace, tokens};

/// A call whose bracket is still open.
pub struct OpenCall<'a> {
    /// The name before the bracket, with any dots in it.
    pub callee: &'a str,
    /// How many arguments come before the one being written, and that one's name if it has one.
    pub position: usize,
    pub name: Option<&'a str>,
}

pub fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_xid_continue).len()..]
}

/// The name, with any dots in it, that `text` ends with.
pub fn last_path(text: &str) -> &str {
    &text[text.trim_end_matches(|c| c == '.' || is_xid_continue(c)).len()..]
}

/// The word of code that holds `offset`, or ends there.
pub fn word_at(text: &str, offset: usize) -> Option<Range<usize>> {
    let end = text.len() - text[offset..].trim_start_matches(is_xid_continue).len();
    let word = end - last_word(&text[..end]).len()..end;
    (!word.is_empty() && is_code(&text[..end])).then_some(word)
}

/// Whether the end of `before` is outside comments and texts, or between a text's braces.
pub fn is_code(before: &str) -> bool {
    match tokens(before, 0).last() {
        Some(token) if token.kind == Kind::UnclosedText => {
            !token.text.starts_with('r') && open_brace(token.text).is_some()
        }
        Some(token) => token.kind != Kind::Comment,
        None => true,
    }
}

pub fn is_in_exercise(before: &str) -> bool {
    let mut outline = Outline::default();
    tokens(before, 0).for_each(|token| _ = outline.feed(&token));
    outline.in_exercise()
}

/// The innermost call that is still open at the end of `before`.
pub fn open_call(before: &str) -> Option<OpenCall<'_>> {
    // Other brackets are calls with no callee.
    let mut open: Vec<OpenCall> = Vec::new();
    for token in tokens(before, 0) {
        let word_before = || last_path(before[..token.start].trim_end_matches(' '));
        match (token.text, open.last_mut()) {
            ("(", _) => {
                open.push(OpenCall { callee: last_path(&before[..token.start]), position: 0, name: None })
            }
            ("[" | "{", _) => open.push(OpenCall { callee: "", position: 0, name: None }),
            (")" | "]" | "}", _) => _ = open.pop(),
            (",", Some(call)) => (call.position, call.name) = (call.position + 1, None),
            (":", Some(call)) => call.name = Some(word_before()),
            _ if token.kind == Kind::UnclosedText && !token.text.starts_with('r') => {
                let inside = open_brace(token.text).map(|brace| &token.text[brace + 1..]);
                // Only the outermost text is looked into, so this goes one level deep.
                open.extend(inside.filter(|inside| !inside.contains('{')).and_then(open_call));
            }
            _ => {}
        }
    }
    open.into_iter().rfind(|call| !call.callee.is_empty())
}
