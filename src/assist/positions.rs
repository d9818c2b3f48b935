//! Between the editor's positions and gioco's offsets.
//!
//! The editor counts UTF-16 units of its own text. gioco counts bytes of that text with LF line ends and
//! composed accents. The lines are the same, so only a column needs converting.

use std::ops;

use serde::{Deserialize, Serialize};

use crate::source::{SourceFile, Span, normalize};

/// Both count from 0.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub character: u32,
}

#[derive(Clone, Copy, Serialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

pub struct Positions<'a> {
    /// The lines as the editor has them.
    written: Vec<&'a str>,
    file: &'a SourceFile,
    /// The offset at which each of the file's lines starts.
    starts: Vec<usize>,
}

impl<'a> Positions<'a> {
    /// `file` is `written`, normalised.
    pub fn new(written: &'a str, file: &'a SourceFile) -> Positions<'a> {
        let written = written.split("\r\n").flat_map(|lines| lines.split(['\n', '\r'])).collect();
        let starts = [0].into_iter().chain(file.text.match_indices('\n').map(|(end, _)| end + 1)).collect();
        Positions { written, file, starts }
    }

    /// A position beyond its line, or beyond the text, is at the end of it.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let (Some(written), Some(&start)) = (self.written.get(line as usize), self.starts.get(line as usize))
        else {
            return self.file.text.len();
        };
        let mut units = 0;
        let end = written.find(|c: char| {
            units += c.len_utf16();
            units > character as usize
        });
        let offset = start + normalize(&written[..end.unwrap_or(written.len())]).len();
        self.file.text.floor_char_boundary(offset.min(self.file.line_range(start).end))
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let (written, column) =
            (self.written.get(line).copied().unwrap_or_default(), offset - self.starts[line]);
        let ends: Vec<usize> = written.char_indices().map(|(start, c)| start + c.len_utf8()).collect();
        let before = ends.partition_point(|&end| normalize(&written[..end]).len() <= column);
        let units: usize = written.chars().take(before).map(char::len_utf16).sum();
        Position { line: line as u32, character: units as u32 }
    }

    pub fn range(&self, range: ops::Range<usize>) -> Range {
        Range { start: self.position(range.start), end: self.position(range.end) }
    }

    pub fn span(&self, span: Span) -> Range {
        self.range(self.file.range(span))
    }
}
