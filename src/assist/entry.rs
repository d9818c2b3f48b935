//! Gathering lines until they make a whole entry.

use crate::syntax::is_beyond_repair;
use crate::syntax::outline::{Event, Outline};
use crate::syntax::tokens::{Kind, tokens};

/// Only an entry this short is parsed after each line to see whether it is worth going on.
const SHORT_ENTRY_BYTES: usize = 2000;

#[derive(Default)]
pub struct Entry {
    text: String,
    outline: Outline,
    /// How much of the text the outline has seen: all of it, unless a long text is still open.
    outlined: usize,
}

impl Entry {
    /// Gives whether the entry is ready to run.
    pub fn add_line(&mut self, line: &str) -> bool {
        if !self.feed(line) {
            return false;
        }
        // A mistake inside a block waits for its `fine`, or the lines after it would run loose.
        let in_block = self.outline.open.iter().any(|opener| opener.is_block());
        let is_a_command = self.text.trim_start().starts_with(':');
        is_a_command || !self.outline.is_unfinished() || (!in_block && self.is_hopeless())
    }

    /// Gives `false` while a long text is open.
    fn feed(&mut self, line: &str) -> bool {
        let could_close_text = !self.is_in_text() || line.contains(['"', '”']);
        self.text.extend([line, "\n"]);
        if !could_close_text {
            return false;
        }
        for token in tokens(&self.text, self.outlined) {
            if token.kind == Kind::UnclosedText && token.is_long_text() {
                return false;
            }
            self.outline.feed(&token);
            self.outlined = token.end();
        }
        true
    }

    /// Whether it has a mistake that no further line could mend.
    pub fn is_hopeless(&self) -> bool {
        self.text.len() < SHORT_ENTRY_BYTES && !self.is_in_text() && is_beyond_repair(&self.text)
    }

    pub fn is_in_text(&self) -> bool {
        self.outlined < self.text.len()
    }

    /// How many levels to indent `line` by, if it came next.
    pub fn depth_for(&self, line: &str) -> usize {
        let mut outline = self.outline.clone();
        let closes = tokens(line, 0).next().is_some_and(|first| {
            first.is_any(&[")", "]", "}"])
                || matches!(outline.feed(&first), Event::Closed(_) | Event::Divided)
        });
        // Several things opened on one line make one level.
        let mut lines: Vec<_> =
            self.outline.open.iter().map(|opener| self.text[..opener.start].rfind('\n')).collect();
        lines.dedup();
        let continues_a_line =
            self.outline.is_continued() && self.outline.open.iter().all(|opener| opener.is_block());
        (lines.len() + usize::from(continues_a_line)).saturating_sub(usize::from(closes))
    }

    pub fn take(&mut self) -> String {
        std::mem::take(self).text
    }
}

/// How many levels to indent `line` by, under the lines `above`. `None` inside a long text.
pub fn depth_after(above: &str, line: &str) -> Option<usize> {
    let mut entry = Entry::default();
    entry.feed(above).then(|| entry.depth_for(line))
}
