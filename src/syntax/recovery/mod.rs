//! Going on after a mistake, to report the others and to give an editor a tree.
//!
//! pest stops at its first failure. So the statement that failed gives way to a stand-in that opens and
//! closes the same blocks, and pest starts again. It takes the file in pieces, so that it need not start
//! from the top. A later failure is reported only if no such change can have caused it.

mod statement;

use std::cell::OnceCell;
use std::ops::Range;

use pest::Parser;
use statement::Statement;

use super::ast::Program;
use super::edits::Edits;
use super::tokens::{Kind, tokens};
use super::{Grammar, Rule, build, code, parse, recognise, with_deep_stack};
use crate::diagnostic::{Diagnostic, ErrorKind, Result};
use crate::source::{SourceFile, Span};

/// A beginner mends a few at a time, and the first must stay on the screen.
const MAX_PROBLEMS: usize = 5;
/// Each attempt goes through the tokens of the whole file, so these two bound the work.
const MAX_ATTEMPTS: usize = 25;
const MAX_RECOVERED_BYTES: usize = 256 * 1024;
/// A piece of the file has at least this many bytes, unless it is the last.
const PIECE_BYTES: usize = 1000;

pub struct Recovered {
    /// Empty, with the whole file skipped, if no attempt succeeded.
    pub tree: Program,
    /// In the order of the source.
    pub problems: Vec<Diagnostic>,
    /// The statements that the tree lacks, or has only the start of.
    pub skipped: Vec<Span>,
}

pub fn parse_recovering(file: &SourceFile) -> Recovered {
    let mut mender = Mender {
        file,
        edits: Edits::default(),
        tree: Program::default(),
        parsed: 0,
        problems: Vec::new(),
        skipped: Vec::new(),
        blocks_in_doubt: false,
        has_unclosed_long_text: OnceCell::new(),
    };
    let tree = if file.text.len() > MAX_RECOVERED_BYTES {
        parse(file).map_err(|problem| mender.problems.push(problem)).ok()
    } else {
        with_deep_stack(|| mender.recover())
    };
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
    /// The tree of the mended text, as far as the offset `parsed`.
    tree: Program,
    parsed: usize,
    problems: Vec<Diagnostic>,
    skipped: Vec<Span>,
    /// A change has had to guess where a block starts or ends.
    blocks_in_doubt: bool,
    has_unclosed_long_text: OnceCell<bool>,
}

/// A piece ends before a line that looks like a statement of the top level. If the line is in fact
/// inside something else, the piece does not parse, and the rest of the file is tried whole.
fn first_piece(text: &str) -> &str {
    let starts_a_statement = |line: &str| {
        line.starts_with(char::is_alphabetic)
            && !["fine", "altrimenti", "cattura"].iter().any(|word| line.starts_with(word))
    };
    let mut starts = text.match_indices('\n').map(|(end, _)| end + 1);
    let end = starts.find(|&start| start >= PIECE_BYTES && starts_a_statement(&text[start..]));
    &text[..end.unwrap_or(text.len())]
}

fn is_about_blocks(problem: &Diagnostic) -> bool {
    matches!(problem.code, Some(code::UNBALANCED_BLOCKS | code::BLOCK_IN_BRACES))
}

impl Mender<'_> {
    fn recover(&mut self) -> Option<Program> {
        for _ in 0..MAX_ATTEMPTS {
            let Err(problem) = self.parse_further() else { return Some(std::mem::take(&mut self.tree)) };
            if self.is_independent(&problem) {
                self.problems.push(problem.clone());
            }
            let before = self.edits.clone();
            self.mend(&problem);
            if problem.kind == ErrorKind::Limit || self.edits == before {
                return None;
            }
            if !self.edits.agrees_with(&before, before.origin_of(self.parsed)) {
                (self.tree, self.parsed) = (Program::default(), 0);
            }
        }
        None
    }

    fn is_skipped(&self, span: Span) -> bool {
        self.skipped.iter().any(|skipped| skipped.touches(span))
    }

    /// Whether `problem` is a mistake of its own, and no consequence of an earlier one or of its mend.
    fn is_independent(&self, problem: &Diagnostic) -> bool {
        let mut places = problem.span.into_iter().chain(problem.also.iter().map(|(span, _)| *span));
        // Which words are keywords in an exercise or a structure depends on the blocks.
        let has_clauses =
            || tokens(&self.file.text, 0).any(|token| token.is_any(&["esercizio", "struttura"]));
        let may_follow_from_a_guess = self.blocks_in_doubt && (is_about_blocks(problem) || has_clauses());
        (self.problems.is_empty() || !self.is_beyond_telling())
            && !may_follow_from_a_guess
            && !places.any(|span| {
                self.is_skipped(span) || self.has_refused_name(span) || self.repeats_a_split_name(span)
            })
    }

    /// After a switch, or before the end of a long text that never began, any line may be part of that mistake.
    fn is_beyond_telling(&self) -> bool {
        self.problems.iter().any(|problem| problem.code == Some(code::SWITCH))
            || *self.has_unclosed_long_text.get_or_init(|| {
                tokens(&self.file.text, 0)
                    .any(|token| token.kind == Kind::UnclosedText && token.is_long_text())
            })
    }

    /// Whether its line uses a reserved word that has been reported as a name.
    fn has_refused_name(&self, span: Span) -> bool {
        let line = &self.file.text[self.file.line_range(self.file.range(span).start)];
        let refused = self.problems.iter().filter(|problem| problem.code == Some(code::RESERVED_WORD));
        refused
            .filter_map(|problem| problem.span)
            .any(|name| tokens(line, 0).any(|token| token.is(self.file.slice(name))))
    }

    /// Whether its line has words that an earlier problem has said to join into one name.
    fn repeats_a_split_name(&self, span: Span) -> bool {
        let line = &self.file.text[self.file.line_range(self.file.range(span).start)];
        let words = |text| tokens(text, 0).map(|token| token.text).collect::<Vec<_>>();
        let split = self.problems.iter().filter(|problem| problem.code == Some(code::SPLIT_NAME));
        let mut names = split
            .filter_map(|problem| problem.fix.as_ref())
            .map(|(pieces, _)| words(self.file.slice(*pieces)));
        names.any(|name| words(line).windows(name.len()).any(|row| row == name))
    }

    /// Changes the text so that pest can get past `problem`, if a way can be found.
    fn mend(&mut self, problem: &Diagnostic) {
        self.blocks_in_doubt |= is_about_blocks(problem);
        if let Some((span, text)) = problem.fix.as_ref().filter(|_| is_about_blocks(problem)) {
            let range = if span.is_empty() { self.latest_place(*span) } else { self.file.range(*span) };
            self.edits.replace(range, text);
        } else if let Some(place) = problem.span {
            self.skip_statement_at(place);
        }
    }

    fn skip_statement_at(&mut self, place: Span) {
        let skipped: Vec<_> = self.skipped.iter().map(|span| self.file.range(*span)).collect();
        let (top_level, offset) = (self.top_level_before(place), self.file.range(place).start);
        let Some(statement) = Statement::at(self.file, top_level, offset, &skipped) else { return };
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
    }

    /// An offset at or before `place` where no block is open.
    fn top_level_before(&self, place: Span) -> usize {
        let parsed = self.file.line_range(self.edits.origin_of(self.parsed)).start;
        if parsed <= self.file.range(place).start && !self.blocks_in_doubt { parsed } else { 0 }
    }

    /// A missing `fine` goes under the blank and skipped lines that follow, where the writer probably is.
    fn latest_place(&self, earliest: Span) -> Range<usize> {
        let (text, start) = (&self.file.text, self.file.range(earliest).start);
        let next = tokens(text, start)
            .find(|token| token.is_code() && !self.is_skipped(self.file.span(token.start, token.start)));
        let place = next
            .map_or(text.len(), |next| self.file.line_range(next.start).start.saturating_sub(1).max(start));
        place..place
    }

    fn parse_further(&mut self) -> Result<()> {
        let mended = SourceFile::loose(&self.file.name, self.edits.apply(&self.file.text));
        while self.parsed < mended.text.len() {
            let (start, piece) = (self.parsed, first_piece(&mended.text[self.parsed..]));
            let (pairs, end) = match Grammar::parse(Rule::program, piece) {
                Ok(pairs) => (pairs, start + piece.len()),
                Err(_) => (
                    recognise(&mended, start).map_err(|problem| self.in_the_original(problem))?,
                    mended.text.len(),
                ),
            };
            build::append(&mut self.tree, self.file, &|offset| self.edits.origin_of(start + offset), pairs)?;
            self.parsed = end;
        }
        Ok(())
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
