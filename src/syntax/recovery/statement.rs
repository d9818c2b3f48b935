//! How far a statement that does not parse goes, and what can stand in for it.

use std::ops::Range;

use crate::source::SourceFile;
use crate::syntax::keywords;
use crate::syntax::outline::{Event, Outline};
use crate::syntax::tokens::{Kind, Token, tokens};

/// The tokens of a line that has any, without its comment.
type Line<'a> = Vec<Token<'a>>;

/// Other languages' comments of several lines, whose prose would earn a report for each.
const FOREIGN_COMMENTS: [(&str, &str); 2] = [("/*", "*/"), ("'''", "'''")];

pub struct Statement<'a> {
    tokens: Vec<Token<'a>>,
    /// What is open before it.
    outline: Outline,
    /// It has taken in the indented lines under a first line that opens no block.
    has_body: bool,
    /// It is less indented than the line above, as the end of a block is.
    is_outdented: bool,
}

impl<'a> Statement<'a> {
    /// The one that holds `offset`, in whole lines, looked for from `top_level` on.
    /// The brackets of those already `skipped` do not count.
    pub fn at(
        file: &'a SourceFile,
        top_level: usize,
        offset: usize,
        skipped: &[Range<usize>],
    ) -> Option<Statement<'a>> {
        let lines = lines_of(&file.text, top_level);
        let failing = lines.iter().rposition(|line| line[0].start <= offset)?;
        let Reached { first, before, after } = read_lines(&lines[..=failing], skipped);
        let indent = |line: &Line| file.indent_at(line[0].start);
        let is_deeper = |line: &&Line| indent(line) > indent(&lines[first]);
        let is_outdented = lines[..first].last().filter(is_deeper).is_some();
        let mut statement = Statement {
            is_outdented,
            tokens: lines[first..=failing].concat(),
            outline: before,
            has_body: false,
        };
        let rest = &lines[failing + 1..];
        let deeper = rest.iter().take_while(is_deeper).count();
        let further = if let Some(end) = statement.end_of_foreign_comment(&file.text) {
            rest.iter().take_while(|line| line[0].start < end).count()
        } else if has_unclosed_text(&statement.tokens)
            && rest.first().is_some_and(|line| has_unclosed_text(line))
        {
            1
        } else if let Some(closing) = lines_until_closed(&statement.tokens, rest) {
            closing
        } else if is_open_ended(&after) {
            let ends_with_a_comma = |line: &&Line| line[line.len() - 1].is(",");
            deeper.max(lines[failing..].iter().take_while(ends_with_a_comma).count().min(rest.len()))
        } else {
            statement.has_body = deeper > 0 && !statement.is_part_of_a_block();
            if statement.has_body { deeper } else { 0 }
        };
        statement.tokens.extend(rest[..further].iter().flatten());
        Some(statement)
    }

    pub fn range(&self) -> Range<usize> {
        self.tokens[0].start..self.tokens[self.tokens.len() - 1].end()
    }

    /// Where the part that is kept ends, and what makes a statement of that part.
    pub fn stand_in(&self) -> Option<(usize, &'static str)> {
        let word =
            |place: usize| self.tokens.get(place).map(|token| token.text.to_lowercase()).unwrap_or_default();
        let name = |place: usize| self.tokens.get(place).filter(|token| token.is_name()).map(|_| place);
        let (last_kept, ending) = match (&*word(0), self.is_part_of_a_block()) {
            ("sia" | "costante" | "parametro", false) if !self.has_body => (name(1)?, " = nulla"),
            (_, false) => return None,
            ("se" | "mentre", _) => (0, " vero"),
            ("altrimenti", _) if word(1) == "se" => (1, " vero"),
            ("altrimenti" | "ripeti" | "tenta" | "cattura" | "soluzione" | "fine", _) => (0, ""),
            ("per", _) => (name(if word(1) == "ogni" { 2 } else { 1 })?, " in []"),
            ("funzione", _) => (name(1)?, "()"),
            ("struttura", _) => (name(1)?, ""),
            ("esercizio", _) => (name(1)?, " \"\""),
            ("prova" | "errore_tipico", _) => (0, " \"\""),
            ("casi", _) => (0, " 1"),
            ("giudice", _) => (0, "()"),
            _ => return None,
        };
        Some((self.tokens[last_kept].end(), ending))
    }

    /// Whether the blocks round it may come out differently without it.
    pub fn has_to_do_with_blocks(&self) -> bool {
        self.has_body || self.is_outdented || self.is_part_of_a_block()
    }

    /// Whether it opens, divides or closes a block that goes on outside it.
    fn is_part_of_a_block(&self) -> bool {
        let blocks = |outline: &Outline| outline.open.iter().filter(|opener| opener.is_block()).count();
        let mut after = self.outline.clone();
        let starts_with_a_part = matches!(after.feed(&self.tokens[0]), Event::Divided | Event::Closed(_));
        self.tokens[1..].iter().for_each(|token| _ = after.feed(token));
        starts_with_a_part || blocks(&after) != blocks(&self.outline)
    }

    fn end_of_foreign_comment(&self, text: &str) -> Option<usize> {
        self.tokens.iter().find_map(|token| {
            let (opener, closer) =
                FOREIGN_COMMENTS.iter().find(|(opener, _)| text[token.start..].starts_with(opener))?;
            let inside = token.start + opener.len();
            Some(inside + text[inside..].find(closer)? + closer.len())
        })
    }
}

/// The statement that the last of some lines belongs to.
#[derive(Default)]
struct Reached {
    /// The index of its first line.
    first: usize,
    /// What is open before that line, and after the last.
    before: Outline,
    after: Outline,
}

fn read_lines(lines: &[Line], skipped: &[Range<usize>]) -> Reached {
    let mut reached = Reached::default();
    for (place, line) in lines.iter().enumerate() {
        if !is_open_ended(&reached.after) {
            reached.first = place;
            reached.before = reached.after.clone();
        }
        feed(&mut reached.after, line);
        let end = line[line.len() - 1].end();
        let is_last = place + 1 == lines.len();
        if !is_last && skipped.iter().any(|range| range.end == end) {
            reached.after = reached.after.with_blocks_only();
        }
    }
    reached
}

fn lines_of(text: &str, start: usize) -> Vec<Line<'_>> {
    let code: Vec<Token> = tokens(text, start).filter(|token| token.kind != Kind::Comment).collect();
    code.split(|token| token.kind == Kind::LineEnd).filter(|line| !line.is_empty()).map(Vec::from).collect()
}

fn feed(outline: &mut Outline, line: &Line) {
    let end = Token { kind: Kind::LineEnd, text: "\n", start: line[line.len() - 1].end() };
    line.iter().chain([&end]).for_each(|token| _ = outline.feed(token));
}

fn is_open_ended(outline: &Outline) -> bool {
    outline.is_continued() || outline.has_open_bracket()
}

fn has_unclosed_text(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.kind == Kind::UnclosedText)
}

/// How many more lines it takes to close the brackets that `start` leaves open, if it ever happens.
fn lines_until_closed(start: &[Token], rest: &[Line]) -> Option<usize> {
    let opened = |tokens: &[Token]| tokens.iter().map(Token::depth_change).sum::<i64>();
    let mut depth = opened(start);
    if depth <= 0 {
        return None;
    }
    let has_block = start.iter().any(|token| token.is_any(&["funzione", "{"]));
    let starts_statement = |line: &Line| keywords::opens_block(line[0].text) || line[0].is("sia");
    let may_be_inside = |line: &&Line| has_block || !starts_statement(line);
    let last = rest.iter().take_while(may_be_inside).position(|line| {
        depth += opened(line);
        depth <= 0
    })?;
    Some(last + 1)
}
