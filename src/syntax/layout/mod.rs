//! The one way to lay a program out: indentation, spaces, blank lines and the case of keywords.
//!
//! Where a line ends is its author's choice, and stays. So do comments and texts.

mod pieces;

use pest::iterators::{Pair, Pairs};
use pieces::{Construct, Cut, Piece, Role};

use super::ast::Program;
use super::{Rule, build, check_size, recognise, with_deep_stack};
use crate::diagnostic::text::single_spaced;
use crate::diagnostic::{Result, error};
use crate::source::SourceFile;

const INDENT: usize = 4;

/// Fails if the file has a mistake of syntax.
pub fn formatted(file: &SourceFile) -> Result<String> {
    check_size(file)?;
    with_deep_stack(|| {
        let pairs = recognise(file, 0)?;
        // The tree is not needed, but some mistakes are found only in building it.
        build::append(&mut Program::default(), file, &|offset| offset, pairs.clone())?;
        let cut = Cut::of(&file.text, pairs.clone());
        // A long text moves with its line, unless that would change what it says.
        for long_texts in [LongTexts::Move, LongTexts::Stay] {
            let text = Writer::new(&file.text, &cut, long_texts).write();
            if text == file.text || means_the_same(&text, file, pairs.clone()) {
                return Ok(text);
            }
        }
        Err(error!("non riesco a formattare `{}` senza cambiarne il significato", file.name))
    })
}

/// Whether `text` is the same program as `original`, whose pairs are given.
fn means_the_same(text: &str, original: &SourceFile, pairs: Pairs<Rule>) -> bool {
    let file = SourceFile::loose(&original.name, text.into());
    recognise(&file, 0).is_ok_and(|again| Meaning::of(&file, again) == Meaning::of(original, pairs))
}

/// All that a change of blanks could alter. Names and numbers are copied as they are.
#[derive(Default, PartialEq)]
struct Meaning {
    /// Each rule as it starts, and `None` as it ends.
    shape: Vec<Option<Rule>>,
    /// What the texts of several lines say.
    long_texts: Vec<String>,
}

impl Meaning {
    fn of(file: &SourceFile, pairs: Pairs<Rule>) -> Meaning {
        let mut meaning = Meaning::default();
        pairs.for_each(|pair| meaning.add(file, pair));
        meaning
    }

    fn add(&mut self, file: &SourceFile, pair: Pair<Rule>) {
        self.shape.push(Some(pair.as_rule()));
        if pair.as_rule() == Rule::text && pair.as_str().contains('\n') {
            self.long_texts.extend(build::plain_stretches(file, pair.clone()));
        }
        pair.into_inner().for_each(|inner| self.add(file, inner));
        self.shape.push(None);
    }
}

/// What the further lines of a text do when its first line gets another indentation.
#[derive(Clone, Copy, PartialEq)]
enum LongTexts {
    Move,
    Stay,
}

struct Writer<'a> {
    text: &'a str,
    cut: &'a Cut,
    long_texts: LongTexts,
    /// The constructs that have started, each with the indentation of the line on which it did.
    open: Vec<(&'a Construct, usize)>,
    /// How many of the constructs have started.
    started: usize,
    output: String,
}

impl<'a> Writer<'a> {
    fn new(text: &'a str, cut: &'a Cut, long_texts: LongTexts) -> Writer<'a> {
        Writer { text, cut, long_texts, open: Vec::new(), started: 0, output: String::new() }
    }

    fn write(mut self) -> String {
        let mut follows_blank = false;
        for line in self.cut.pieces.split(|piece| piece.role == Role::LineEnd) {
            if !line.is_empty() {
                if follows_blank && !self.output.is_empty() {
                    self.output.push('\n');
                }
                self.write_line(line);
            }
            follows_blank = line.is_empty();
        }
        self.output
    }

    fn indentation_at(&mut self, offset: usize) -> usize {
        self.open.retain(|(construct, _)| construct.range.end > offset);
        match self.open.last() {
            None => 0,
            Some((construct, outer)) if construct.edges.contains(&offset) => *outer,
            // The rest of a long condition must not look like the block under it.
            Some((construct, outer)) if construct.body.is_some_and(|body| offset < body) => {
                outer + 2 * INDENT
            }
            Some((_, outer)) => outer + INDENT,
        }
    }

    fn write_line(&mut self, line: &[Piece]) {
        let (first, last) = (line[0].range.start, line[line.len() - 1].range.end);
        let indentation = self.indentation_at(first);
        while let Some(construct) =
            self.cut.constructs.get(self.started).filter(|construct| construct.range.start < last)
        {
            self.open.push((construct, indentation));
            self.started += 1;
        }
        let old_indentation = self.text[..first].rsplit('\n').next().unwrap_or_default().chars().count();
        self.output.push_str(&" ".repeat(indentation));
        for (place, piece) in line.iter().enumerate() {
            let written = &self.text[piece.range.clone()];
            let gap = place.checked_sub(1).map_or(0, |previous| self.gap(&line[previous], piece));
            self.output.push_str(&" ".repeat(gap));
            self.output.push_str(&match piece.role {
                Role::Keyword => single_spaced(written).to_ascii_lowercase(),
                Role::Text if self.long_texts == LongTexts::Move => {
                    moved(written, old_indentation, indentation)
                }
                Role::Comment => written.trim_end().into(),
                _ => written.into(),
            });
        }
        self.output.push('\n');
    }

    fn gap(&self, left: &Piece, right: &Piece) -> usize {
        match (left.role, right.role) {
            // Comments that have been lined up stay so.
            (_, Role::Comment) => self.text[left.range.end..right.range.start].chars().count().max(1),
            (Role::Leading | Role::Joining, _) | (_, Role::Trailing | Role::Joining) => 0,
            _ => 1,
        }
    }
}

/// A text whose line has gone from one indentation to another.
fn moved(text: &str, from: usize, to: usize) -> String {
    let mut lines = text.split('\n');
    let first = lines.next().unwrap_or_default().to_owned();
    let shifted = lines.map(|line| match line.trim_start_matches(' ') {
        "" => format!("\n{line}"),
        rest => format!("\n{}{rest}", " ".repeat((line.len() - rest.len() + to).saturating_sub(from))),
    });
    [first].into_iter().chain(shifted).collect()
}
