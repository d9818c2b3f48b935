//! Bytes to text, and places in that text.
//!
//! Every loaded file gets its own stretch of one offset space, so a [`Span`] is two integers and
//! still knows its file. Lines and columns are worked out only when something is reported.

mod decode;
pub mod html;
mod lines;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use decode::{decode, normalize};
pub use lines::LineReader;

/// A range of bytes in the offset space of [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of `self` to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// The empty span at its start.
    pub fn before(self) -> Span {
        Span { start: self.start, end: self.start }
    }

    /// The empty span at its end.
    pub fn after(self) -> Span {
        Span { start: self.end, end: self.end }
    }

    /// Whether they share a place, be it only an end.
    pub fn touches(self, other: Span) -> bool {
        self.start <= other.end && other.start <= self.end
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

#[derive(Debug)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
    base: u32,
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    /// A file outside any [`Sources`], whose spans are its offsets.
    pub fn loose(name: &str, text: String) -> SourceFile {
        SourceFile { name: name.into(), text, base: 0, line_starts: OnceLock::new() }
    }

    pub fn span(&self, start: usize, end: usize) -> Span {
        Span { start: self.base + start as u32, end: self.base + end as u32 }
    }

    /// The span as offsets into this file's text.
    pub fn range(&self, span: Span) -> Range<usize> {
        (span.start - self.base) as usize..(span.end - self.base) as usize
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[self.range(span)]
    }

    pub fn contains(&self, span: Span) -> bool {
        span.start >= self.base && (span.end - self.base) as usize <= self.text.len()
    }

    /// The line that holds `offset`, counted from 1, and the offset at which it starts.
    fn line_at(&self, offset: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        (line, starts[line - 1])
    }

    pub fn line_number(&self, span: Span) -> usize {
        self.line_at(self.range(span).start).0
    }

    /// Line and column of an offset, from 1, with columns in characters.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let (line, start) = self.line_at(offset);
        (line, self.text[start..offset].chars().count() + 1)
    }

    /// How far in the line that holds `offset` starts, with a tab as four columns.
    pub fn indent_at(&self, offset: usize) -> usize {
        let line = self.text[self.line_at(offset).1..].chars();
        line.take_while(|&c| c != '\n' && c.is_whitespace()).map(|c| if c == '\t' { 4 } else { 1 }).sum()
    }

    /// The offsets of the line that holds `offset`, without its line end.
    pub fn line_range(&self, offset: usize) -> Range<usize> {
        let start = self.line_at(offset).1;
        start..self.text[start..].find('\n').map_or(self.text.len(), |length| start + length)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<Arc<SourceFile>>,
}

impl Sources {
    /// Gives `None` once the offset space is used up.
    pub fn add(&mut self, name: &str, text: String) -> Option<Arc<SourceFile>> {
        // The gap keeps the end of one file apart from the start of the next.
        let base = self.files.last().map_or(1, |last| last.base as usize + last.text.len() + 1);
        u32::try_from(base + text.len()).ok()?;
        let file =
            Arc::new(SourceFile { name: name.into(), text, base: base as u32, line_starts: OnceLock::new() });
        self.files.push(file.clone());
        Some(file)
    }

    pub fn file(&self, span: Span) -> Option<&Arc<SourceFile>> {
        let after = self.files.partition_point(|file| file.base <= span.start);
        self.files[..after].last()
    }

    pub fn slice(&self, span: Span) -> &str {
        self.file(span).map_or("", |file| file.slice(span))
    }

    /// `file:line:column`.
    pub fn place(&self, span: Span) -> Option<String> {
        let file = self.file(span)?;
        let (line, column) = file.position(file.range(span).start);
        Some(format!("{}:{line}:{column}", file.name))
    }
}
