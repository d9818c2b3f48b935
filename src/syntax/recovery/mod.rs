//! Going on after a mistake, to report the others and to give an editor a tree.
//!
//! pest stops at its first failure. So the statement that failed gives way to a stand-in that opens and
//! closes the same blocks, and pest starts again. A later failure is reported only if no such change
//! can have caused it.

mod statement;

use std::ops::Range;

use statement::Statement;

use super::ast::Program;
use super::edits::Edits;
use super::tokens::{Kind, Token, tokens};
use super::{build, code, parse, recognise, with_deep_stack};
use crate::diagnostic::{Diagnostic, ErrorKind, Result};
use crate::source::{SourceFile, Span};

/// A beginner mends a few at a time, and the first must stay on the screen.
const MAX_PROBLEMS: usize = 5;
/// Each attempt parses the whole file, so these two bound the work.
const MAX_ATTEMPTS: usize = 25;
const MAX_RECOVERED_BYTES: usize = 256 * 1024;

pub struct Recovered {
    /// Empty, with the whole file skipped, if no attempt succeeded.
    pub tree: Program,
    /// In the order of the source.
    pub problems: Vec<Diagnostic>,
    /// The statements that the tree lacks, or has only the start of.
    pub skipped: Vec<Span>,
}

pub fn parse_recovering(file: &SourceFile) -> Recovered {
    let first = match parse(file) {
        Ok(tree) => return Recovered { tree, problems: Vec::new(), skipped: Vec::new() },
        Err(problem) => problem,
    };
    let mut mender = Mender {
        file,
        edits: Edits::default(),
        problems: Vec::new(),
        skipped: Vec::new(),
        blocks_in_doubt: false,
    };
    let tree = with_deep_stack(|| mender.recover(first));
    let Mender { mut problems, mut skipped, .. } = mender;
    problems.sort_by_key(|problem| problem.span);
    problems.truncate(MAX_PROBLEMS);
    if tree.is_none() {
        skipped = vec![file.span(0, file.text.len())];
    }
    Recovered { tree: tree.unwrap_or_default(), problems, skipped }
}

struct Mender<'a> {
    file: &'a SourceFile,
    edits: Edits,
    problems: Vec<Diagnostic>,
    skipped: Vec<Span>,
    /// A change has had to guess where a block starts or ends.
    blocks_in_doubt: bool,
}

fn is_about_blocks(problem: &Diagnostic) -> bool {
    matches!(problem.code, Some(code::UNBALANCED_BLOCKS | code::BLOCK_IN_BRACES))
}

impl Mender<'_> {
    fn recover(&mut self, mut problem: Diagnostic) -> Option<Program> {
        for _ in 0..MAX_ATTEMPTS {
            if self.is_independent(&problem) {
                self.problems.push(problem.clone());
            }
            if problem.kind == ErrorKind::Limit || self.file.text.len() > MAX_RECOVERED_BYTES {
                break;
            }
            let before = self.edits.clone();
            self.mend(&problem)?;
            if self.edits == before {
                break;
            }
            problem = match self.parse() {
                Ok(tree) => return Some(tree),
                Err(next) => next,
            };
        }
        None
    }

    fn is_skipped(&self, span: Span) -> bool {
        self.skipped.iter().any(|skipped| skipped.touches(span))
    }

    fn is_independent(&self, problem: &Diagnostic) -> bool {
        let mut places = problem.span.into_iter().chain(problem.also.iter().map(|(span, _)| *span));
        // Which words are keywords in an exercise or a structure depends on the blocks.
        let has_clauses =
            || tokens(&self.file.text, 0).any(|token| token.is_any(&["esercizio", "struttura"]));
        let may_follow_from_a_guess = self.blocks_in_doubt && (is_about_blocks(problem) || has_clauses());
        (self.problems.is_empty() || !self.is_beyond_telling())
            && !may_follow_from_a_guess
            && !places.any(|span| self.is_skipped(span) || self.has_refused_name(span))
    }

    /// After a switch, or before the end of a long text that never began, any line may be part of that mistake.
    fn is_beyond_telling(&self) -> bool {
        self.problems.iter().any(|problem| problem.code == Some(code::SWITCH))
            || tokens(&self.file.text, 0)
                .any(|token| token.kind == Kind::UnclosedText && token.is_long_text())
    }

    /// Whether its line uses a reserved word that has been reported as a name.
    fn has_refused_name(&self, span: Span) -> bool {
        let line = &self.file.text[self.file.line_range(self.file.range(span).start)];
        let refused = self.problems.iter().filter(|problem| problem.code == Some(code::RESERVED_WORD));
        refused
            .filter_map(|problem| problem.span)
            .any(|name| tokens(line, 0).any(|token| token.is(self.file.slice(name))))
    }

    fn mend(&mut self, problem: &Diagnostic) -> Option<()> {
        self.blocks_in_doubt |= is_about_blocks(problem);
        if let Some((span, text)) = problem.fix.as_ref().filter(|_| is_about_blocks(problem)) {
            let range = if span.is_empty() { self.latest_place(*span) } else { self.file.range(*span) };
            self.edits.replace(range, text);
            return Some(());
        }
        let place = problem.span?;
        let skipped: Vec<_> = self.skipped.iter().map(|span| self.file.range(*span)).collect();
        let statement = Statement::at(self.file, self.file.range(place).start, &skipped)?;
        let range = statement.range();
        let has_had_a_stand_in = self.is_skipped(place);
        match statement.stand_in().filter(|_| !has_had_a_stand_in) {
            Some((kept, ending)) => self.edits.replace(kept..range.end, ending),
            None => {
                self.blocks_in_doubt |= statement.has_to_do_with_blocks();
                self.edits.erase(range.clone());
            }
        }
        self.skipped.push(self.file.span(range.start, range.end));
        Some(())
    }

    /// A missing `fine` goes under the blank and skipped lines that follow, where the writer probably is.
    fn latest_place(&self, earliest: Span) -> Range<usize> {
        let (text, start) = (&self.file.text, self.file.range(earliest).start);
        let is_code = |token: &Token| !matches!(token.kind, Kind::LineEnd | Kind::Comment);
        let next = tokens(text, start)
            .find(|token| is_code(token) && !self.is_skipped(self.file.span(token.start, token.start)));
        let place = next
            .map_or(text.len(), |next| self.file.line_range(next.start).start.saturating_sub(1).max(start));
        place..place
    }

    fn parse(&self) -> Result<Program> {
        let mended = SourceFile::loose(&self.file.name, self.edits.apply(&self.file.text));
        let pairs = recognise(&mended).map_err(|problem| self.in_the_original(problem))?;
        build::program(self.file, &self.edits, pairs)
    }

    fn in_the_original(&self, mut problem: Diagnostic) -> Diagnostic {
        let origin = |span: &mut Span| {
            let [start, end] = [span.start, span.end].map(|offset| self.edits.origin_of(offset as usize));
            *span = self.file.span(start, end);
        };
        problem.span.iter_mut().for_each(origin);
        problem.also.iter_mut().for_each(|(span, _)| origin(span));
        problem.fix.iter_mut().for_each(|(span, _)| origin(span));
        problem
    }
}
