//! A student's file in a page: numbered, coloured, and with some lines pointed out.

use std::collections::BTreeSet;

use askama::Template;

use crate::grade::listing::{Listing, TokenKind};
use crate::grade::verdict::Verdict;

#[derive(Template)]
#[template(path = "grade/code.html")]
pub struct Code<'a> {
    title: &'a str,
    lines: Vec<Vec<Piece<'a>>>,
    marked: BTreeSet<usize>,
}

struct Piece<'a> {
    text: &'a str,
    /// The class of the stylesheet.
    colour: Option<&'static str>,
}

impl<'a> Code<'a> {
    pub fn new(listing: &'a Listing, marked: BTreeSet<usize>) -> Code<'a> {
        let (text, mut lines) = (listing.text.trim_end(), vec![Vec::new()]);
        let mut add = |text: &'a str, colour| {
            for (place, text) in text.split('\n').enumerate() {
                if place > 0 {
                    lines.push(Vec::new());
                }
                lines.last_mut().expect("there is a first line").push(Piece { text, colour });
            }
        };
        let mut end = 0;
        for token in listing.tokens() {
            let (before, inside) = (text.get(end..token.range.start), text.get(token.range.clone()));
            if let (Some(before), Some(inside), Some(colour)) = (before, inside, colour(token.kind)) {
                add(before, None);
                add(inside, Some(colour));
                end = token.range.end;
            }
        }
        add(&text[end..], None);
        Code { title: &listing.name, lines, marked }
    }

    pub fn titled(self, title: &'a str) -> Code<'a> {
        Code { title, ..self }
    }

    /// Each different file of some verdicts, with the lines at fault in those that `is_shown` accepts.
    pub fn all(verdicts: &'a [Verdict], is_shown: fn(&Verdict) -> bool) -> Vec<Code<'a>> {
        let mut listings: Vec<&Listing> = Vec::new();
        for listing in verdicts.iter().flat_map(|verdict| &verdict.listings) {
            if !listings.contains(&listing) {
                listings.push(listing);
            }
        }
        let code = |listing: &'a Listing| {
            let about_it = verdicts
                .iter()
                .filter(|verdict| is_shown(verdict) && verdict.listings.first() == Some(listing));
            Code::new(listing, about_it.flat_map(lines_at_fault).collect())
        };
        listings.into_iter().map(code).collect()
    }

    fn is_marked(&self, line: &usize) -> bool {
        self.marked.contains(line)
    }
}

fn lines_at_fault(verdict: &Verdict) -> impl Iterator<Item = usize> {
    verdict.line.iter().map(|(number, _)| *number).chain(verdict.repair.iter().map(|line| line.number))
}

fn colour(kind: TokenKind) -> Option<&'static str> {
    match kind {
        TokenKind::Keyword => Some("keyword"),
        TokenKind::Number => Some("digits"),
        TokenKind::Text => Some("text"),
        TokenKind::Comment => Some("comment"),
        TokenKind::Name | TokenKind::Symbol => None,
    }
}
