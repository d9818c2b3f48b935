//! The one way to lay a program out: indentation, spaces, blank lines and the case of keywords.
//!
//! Where a line ends is its author's choice, and stays. So do comments and texts.

mod pieces;

use pest::iterators::{Pair, Pairs};
use pieces::{Construct, Cut, Piece, Role};

use super::ast::Program;
use super::{Rule, build, check_size, recognise, with_deep_stack};
use crate::diagnostic::{Result, error};
use crate::source::SourceFile;

const INDENT: usize = 4;

/// Fails if the file has a mistake of syntax.
pub fn formatted(file: &SourceFile) -> Result<String> {
    check_size(file)?;
    with_deep_stack(|| {
        let pairs = recognise(file, 0)?;
        build::append(&mut Program::default(), file, &|offset| offset, pairs.clone())?;
        let cut = Cut::of(&file.text, pairs.clone());
        let is_the_same = |text: &String| {
            if *text == file.text {
                return true;
            }
            let other = SourceFile::loose(&file.name, text.clone());
            recognise(&other, 0)
                .is_ok_and(|again| Meaning::of(&other, again) == Meaning::of(file, pairs.clone()))
        };
        // A long text moves with its line, unless that would change what it says.
        let mut attempts =
            [true, false].into_iter().map(|moves_texts| Writer::new(&file.text, &cut, moves_texts).write());
        attempts
            .find(is_the_same)
            .ok_or_else(|| error!("non riesco a formattare `{}` senza cambiarne il significato", file.name))
    })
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

struct Writer<'a> {
    text: &'a str,
    cut: &'a Cut,
    moves_texts: bool,
    /// The constructs that have started, each with the indentation of the line on which it did.
    open: Vec<(&'a Construct, usize)>,
    started: usize,
    output: String,
}

impl<'a> Writer<'a> {
    fn new(text: &'a str, cut: &'a Cut, moves_texts: bool) -> Writer<'a> {
        Writer { text, cut, moves_texts, open: Vec::new(), started: 0, output: String::new() }
    }

    fn write(mut self) -> String {
        let mut follows_blank = false;
        for line in self.cut.pieces.split(|piece| piece.role == Role::LineEnd) {
            if !line.is_empty() {
                self.output.push_str(if follows_blank && !self.output.is_empty() { "\n" } else { "" });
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
        let before = self.text[..first].rsplit('\n').next().unwrap_or_default().chars().count();
        self.output.push_str(&" ".repeat(indentation));
        for (place, piece) in line.iter().enumerate() {
            let written = &self.text[piece.range.clone()];
            let gap = place.checked_sub(1).map_or(0, |previous| self.gap(&line[previous], piece));
            self.output.push_str(&" ".repeat(gap));
            self.output.push_str(&match piece.role {
                Role::Keyword => {
                    written.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase()
                }
                Role::Text if self.moves_texts => moved(written, before, indentation),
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
