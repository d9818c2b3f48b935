//! The tokens round the point at which pest stopped, as every explanation sees them.

use crate::diagnostic::Diagnostic;
use crate::diagnostic::limits::{Limit, MAX_NESTING};
use crate::diagnostic::text::shortened;
use crate::source::{SourceFile, Span};
use crate::syntax::outline::{Opener, Outline};
use crate::syntax::tokens::{Kind, Token, tokens};
use crate::syntax::{Rule, foreign};

/// Beyond this many tokens, the start of a statement says nothing about its end.
const LONGEST_STATEMENT: usize = 10_000;

/// How much of a value a message quotes.
const MAX_QUOTED_CHARS: usize = 60;

/// The surroundings of a failure.
pub struct Scene<'a> {
    pub file: &'a SourceFile,
    pub offset: usize,
    /// The token at which parsing stopped; an empty line end at the end of the file.
    pub found: Token<'a>,
    /// The tokens of its line or statement that come before it, and those of its line after it.
    pub before: Vec<Token<'a>>,
    pub after: Vec<Token<'a>>,
    /// The last token before `found`, on whichever line.
    pub previous: Option<Token<'a>>,
    /// What is open just before `found`.
    pub outline: Outline,
    expected: &'a [Rule],
}

impl<'a> Scene<'a> {
    /// Fails if the text before `offset` is nested too deeply to be worth explaining.
    pub fn new(file: &'a SourceFile, offset: usize, expected: &'a [Rule]) -> Result<Self, Diagnostic> {
        let mut rest = tokens(&file.text, 0).filter(|token| token.kind != Kind::Comment);
        let (mut outline, mut before, mut previous) = (Outline::default(), Vec::new(), None);
        let mut found = Token { kind: Kind::LineEnd, text: "", start: file.text.len() };
        for token in rest.by_ref() {
            if token.end() > offset || token.kind == Kind::UnclosedText {
                found = token;
                break;
            }
            outline.feed(&token);
            if outline.open.len() > MAX_NESTING {
                return Err(Diagnostic::from(Limit::Nesting).at(file.span(token.start, token.end())));
            }
            if token.kind != Kind::LineEnd {
                previous = Some(token);
                before.push(token);
            }
            if token.kind == Kind::LineEnd || token.is(";") || before.len() > LONGEST_STATEMENT {
                before.clear();
            }
        }
        let on_the_line = |token: &Token| token.kind != Kind::LineEnd && found.kind != Kind::LineEnd;
        let after = rest.take_while(on_the_line).take(LONGEST_STATEMENT).collect();
        Ok(Scene { file, offset, found, before, after, previous, outline, expected })
    }

    pub fn span(&self, token: &Token) -> Span {
        self.file.span(token.start, token.end())
    }

    pub fn opener_span(&self, opener: &Opener) -> Span {
        self.file.span(opener.start, opener.start + opener.word.len())
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.file.line_number(self.file.span(offset, offset))
    }

    /// Where something is missing: at `found`, or just after the last token if the line ends there.
    pub fn gap(&self) -> Span {
        match self.previous {
            Some(previous) if self.at_line_end() => self.file.span(previous.end(), previous.end()),
            _ => self.span(&self.found),
        }
    }

    pub fn at_line_end(&self) -> bool {
        self.found.kind == Kind::LineEnd
    }

    pub fn at_file_end(&self) -> bool {
        self.found.text.is_empty()
    }

    /// `found` and the tokens after it on its line.
    pub fn rest_of_line(&self) -> impl Iterator<Item = &Token<'a>> {
        std::iter::once(&self.found).chain(&self.after)
    }

    /// What is written from `first` to the end of its value: to a word that joins two conditions, or ends a header or a block.
    pub fn value_from(&self, first: &Token) -> String {
        self.up_to(first, &["e", "o"])
    }

    /// As [`value_from`](Self::value_from), with all the parts of a condition.
    pub fn condition_from(&self, first: &Token) -> String {
        self.up_to(first, &[])
    }

    fn up_to(&self, first: &Token, other_ends: &[&str]) -> String {
        let is_an_end = |token: &&Token| {
            token.is_any(&["allora", "fai", "altrimenti", "fine", ";"]) || token.is_any(other_ends)
        };
        let rest = self.rest_of_line().filter(|token| token.start > first.start);
        let last = rest.take_while(|token| !is_an_end(token)).last().unwrap_or(first);
        shortened(&self.file.text[first.start..last.end()], MAX_QUOTED_CHARS)
    }

    /// Whether the token after `found` is one of these.
    pub fn next_is(&self, words: &[&str]) -> bool {
        self.after.first().is_some_and(|next| next.is_any(words))
    }

    pub fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    pub fn expects_value(&self) -> bool {
        self.expects(Rule::expr) || (self.expects(Rule::number) && !self.expects(Rule::infix))
    }

    /// The tokens before `found` since the statement began, which on one line may be after `allora`.
    pub fn statement(&self) -> &[Token<'a>] {
        let ends_header = |token: &Token| token.is_any(&["allora", "fai", "volte", "tenta"]);
        let start = self.before.iter().rposition(ends_header).map_or(0, |at| at + 1);
        match &self.before[start..] {
            [otherwise, rest @ ..] if otherwise.is("altrimenti") => rest,
            statement => statement,
        }
    }

    pub fn starts_with(&self, words: &[&str]) -> bool {
        self.statement().first().is_some_and(|first| first.is_any(words))
    }

    pub fn innermost_bracket(&self) -> Option<&Opener> {
        self.outline.open.last().filter(|opener| !opener.is_block())
    }

    /// The innermost bracket, if it was opened with `sign`.
    pub fn bracket(&self, sign: &str) -> Option<&Opener> {
        self.innermost_bracket().filter(|bracket| bracket.word == sign)
    }

    pub fn in_brackets(&self) -> bool {
        self.innermost_bracket().is_some()
    }

    /// Whether the statement starts with one of these keywords, and has no bracket open.
    pub fn in_header_of(&self, keywords: &[&str]) -> bool {
        self.starts_with(keywords) && !self.in_brackets()
    }

    /// Whether these words follow one another somewhere before `place`.
    pub fn has_earlier(&self, words: &[&str], place: &Token) -> bool {
        let earlier: Vec<&str> = tokens(&self.file.text[..place.start], 0).map(|token| token.text).collect();
        earlier.windows(words.len()).any(|row| row == words)
    }

    pub fn foreign_word(&self, word: &Token, advice: &str) -> Diagnostic {
        foreign::with_equivalent(foreign::not_a_gioco_word(word.text, advice).at(self.span(word)), self.file)
    }
}
