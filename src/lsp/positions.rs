//! `assist`'s positions as the protocol's.

use std::ops;

use ls_types::{Position, Range};

use crate::assist::positions as own;
use crate::source::{SourceFile, Span};

pub struct Positions<'a>(own::Positions<'a>);

impl<'a> Positions<'a> {
    pub fn new(written: &'a str, file: &'a SourceFile) -> Positions<'a> {
        Positions(own::Positions::new(written, file))
    }

    pub fn offset(&self, Position { line, character }: Position) -> usize {
        self.0.offset(own::Position { line, character })
    }

    pub fn range(&self, range: ops::Range<usize>) -> Range {
        converted(self.0.range(range))
    }

    pub fn span(&self, span: Span) -> Range {
        converted(self.0.span(span))
    }
}

fn converted(own::Range { start, end }: own::Range) -> Range {
    Range::new(Position::new(start.line, start.character), Position::new(end.line, end.character))
}
