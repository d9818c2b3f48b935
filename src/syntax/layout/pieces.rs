//! A well-formed text as the pieces between which the layout is free, and the constructs that hold them.

use std::collections::HashSet;
use std::ops::Range;

use pest::iterators::{Pair, Pairs};

use crate::syntax::{Rule, is_lone_word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Has a space on each side, unless its neighbour says otherwise.
    Word,
    Keyword,
    Text,
    /// Touches what comes before it, as a comma does.
    Trailing,
    /// Touches what comes after it, as an opening bracket does.
    Leading,
    /// Touches both, as a field's dot does.
    Joining,
    Comment,
    LineEnd,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub role: Role,
    pub range: Range<usize>,
}

/// A statement, a clause or a pair of brackets. A line that starts inside it is indented.
#[derive(Debug)]
pub struct Construct {
    pub range: Range<usize>,
    /// Where its first block starts, if it has one. What comes before is its header.
    pub body: Option<usize>,
    /// Its `fine`, `altrimenti`, `cattura` or closing bracket, which go back under its start.
    pub edges: Vec<usize>,
}

#[derive(Default)]
pub struct Cut {
    pub pieces: Vec<Piece>,
    /// In the order of their starts.
    pub constructs: Vec<Construct>,
    /// The brackets, dots and colons that belong to the value before them.
    attached: HashSet<usize>,
    /// How far the text has been cut.
    end: usize,
}

impl Cut {
    pub fn of(source: &str, pairs: Pairs<Rule>) -> Cut {
        let mut cut = Cut::default();
        pairs.for_each(|pair| cut.add(source, pair));
        cut.add_signs(source, source.len());
        cut
    }

    fn add(&mut self, source: &str, pair: Pair<Rule>) {
        use Rule::*;
        let (rule, range) = (pair.as_rule(), pair.as_span().start()..pair.as_span().end());
        let role = match rule {
            Rule::text => Role::Text,
            negate => Role::Leading,
            infix if pair.as_str() == "^" => Role::Joining,
            name | number | arrow | assign => Role::Word,
            infix | opener => Role::Keyword,
            _ if is_lone_word(&pair) => Role::Keyword,
            _ => {
                self.note(source, &pair);
                return pair.into_inner().for_each(|inner| self.add(source, inner));
            }
        };
        self.add_signs(source, range.start);
        self.end = range.end;
        self.pieces.push(Piece { role, range });
    }

    /// Records what a pair that is no single piece means for the pieces inside it.
    fn note(&mut self, source: &str, pair: &Pair<Rule>) {
        use Rule::*;
        let (rule, range) = (pair.as_rule(), pair.as_span().start()..pair.as_span().end());
        // The parameters in `errore_tipico "…" (n)` keep their space.
        let follows_a_message =
            rule == parameters && source[..range.start].trim_end().ends_with(['"', '”', '»']);
        if matches!(rule, call | index | parameters | field | slice) && !follows_a_message {
            self.attached.insert(range.start);
        }
        let children = || pair.clone().into_inner().map(|child| (child.as_rule(), child.as_span().start()));
        let edges = match rule {
            group | list | dictionary | call | index | parameters => vec![range.end - 1],
            declaration | branch | while_loop | for_loop | repeat_loop | function | return_statement
            | attempt | structure | import | test | action | lambda | sheet | criterion | adaptation
            | exercise | borrowed | filed | vary | example | cases | solution | mistake | judge | setting => {
                children()
                    .filter(|(child, _)| matches!(child, end | ALTRIMENTI | CATTURA))
                    .map(|(_, start)| start)
                    .collect()
            }
            _ => return,
        };
        let body = children().find(|(child, _)| *child == block).map(|(_, start)| start);
        self.constructs.push(Construct { range, body, edges });
    }

    /// Adds the signs, comments and line ends before `limit`, for which the grammar makes no pairs.
    fn add_signs(&mut self, source: &str, limit: usize) {
        while let Some(sign) = source[self.end..limit.max(self.end)].chars().next() {
            let (start, is_attached) = (self.end, self.attached.contains(&self.end));
            self.end += if sign == '#' {
                source[start..].find('\n').unwrap_or(source.len() - start)
            } else {
                sign.len_utf8()
            };
            let role = match sign {
                '#' => Role::Comment,
                '\n' => Role::LineEnd,
                '(' | '[' | '.' | ':' if is_attached => Role::Joining,
                '(' | '[' | '{' => Role::Leading,
                ')' | ']' | '}' | ',' | ';' | ':' => Role::Trailing,
                '=' => Role::Word,
                _ => continue,
            };
            self.pieces.push(Piece { role, range: start..self.end });
        }
    }
}
