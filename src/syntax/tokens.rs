//! Loose tokens of any text, right or wrong, for explaining errors and for the REPL's editor.

use super::keywords;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// With any letters stuck to it.
    Number,
    Text,
    /// A text that reaches the end of its line, or of the file if it opened with three quotes.
    UnclosedText,
    Comment,
    Symbol,
    LineEnd,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

/// The symbols of several characters, gioco's and other languages'. A symbol comes before any that it starts with.
const LONG_SYMBOLS: [&str; 30] = [
    "===", "!==", "...", "==", "!=", "<=", ">=", "=>", "=<", "+=", "-=", "*=", "/=", "%=", "^=", "&&", "||",
    "++", "--", "**", "//", "/*", ":=", "<>", "<-", "->", "<<", ">>", "..", "~=",
];

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        keywords::is_among(self.text, words)
    }

    /// Neither a comment nor the end of a line.
    pub fn is_code(&self) -> bool {
        !matches!(self.kind, Kind::LineEnd | Kind::Comment)
    }

    pub fn is_name(&self) -> bool {
        self.kind == Kind::Word && !keywords::is_reserved(self.text)
    }

    pub fn is_closing_bracket(&self) -> bool {
        self.is_any(&[")", "]", "}"])
    }

    /// 1 if it opens a bracket, -1 if it closes one, and otherwise 0.
    pub fn depth_change(&self) -> i64 {
        i64::from(self.is_any(&["(", "[", "{"])) - i64::from(self.is_closing_bracket())
    }

    pub fn ends_value(&self) -> bool {
        self.is_name()
            || matches!(self.kind, Kind::Number | Kind::Text)
            || self.is_any(&[")", "]", "}", "vero", "falso", "nulla"])
    }

    pub fn is_long_text(&self) -> bool {
        opening_quote(self.text).is_some_and(|(_, closer)| is_triple(closer))
    }
}

/// The tokens from offset `start` on.
pub fn tokens(text: &str, mut start: usize) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        let is_blank = |c: char| (c != '\n' && c.is_whitespace()) || matches!(c, '\u{200B}' | '\u{FEFF}');
        let rest = text[start..].trim_start_matches(is_blank);
        let (kind, length) = first_token(rest)?;
        let token = Token { kind, text: &rest[..length], start: text.len() - rest.len() };
        start = token.end();
        Some(token)
    })
}

/// The stretch of `text` from the first of these tokens to the last.
pub fn written<'a>(text: &'a str, tokens: &[Token]) -> Option<&'a str> {
    Some(&text[tokens.first()?.start..tokens.last()?.end()])
}

/// What is written between the commas of the brackets that `tokens` open, and where those end.
pub fn arguments<'a>(text: &'a str, tokens: &[Token]) -> Option<(Vec<&'a str>, usize)> {
    let (mut arguments, mut depth, mut start) = (Vec::new(), 0, tokens.first()?.end());
    for token in tokens {
        depth += token.depth_change();
        if depth == 0 || (depth == 1 && token.is(",")) {
            arguments.push(Some(text.get(start..token.start)?.trim()).filter(|written| !written.is_empty())?);
            start = token.end();
        }
        if depth == 0 {
            return Some((arguments, token.end()));
        }
    }
    None
}

/// The function and the arguments of `code`, if it is one call and no more.
pub fn whole_call(code: &str) -> Option<(&str, Vec<&str>)> {
    let all: Vec<Token> = tokens(code, 0).collect();
    let [function, opening, ..] = all[..] else { return None };
    let (arguments, end) = arguments(code, &all[1..]).filter(|_| opening.is("("))?;
    (end == code.len()).then_some((function.text, arguments))
}

/// Whether a text has more than `limit` tokens, counting roughly those inside its literals.
pub fn has_more_than(limit: usize, text: &str) -> bool {
    let pieces = |token: Token| match token.kind {
        Kind::Comment | Kind::LineEnd => 0,
        // At worst each of its words and signs is a piece of an interpolation.
        Kind::Text | Kind::UnclosedText if token.text.contains(['{', '\\']) => {
            2 * token.text.matches(|c: char| !c.is_alphanumeric()).count()
        }
        Kind::Symbol => token.text.chars().count(),
        _ => 1,
    };
    text.len() > limit && tokens(text, 0).map(pieces).try_fold(limit, usize::checked_sub).is_none()
}

fn first_token(text: &str) -> Option<(Kind, usize)> {
    let first = text.chars().next()?;
    let word_end = |from: usize| {
        text[from..].find(|c| !unicode_ident::is_xid_continue(c)).map_or(text.len(), |end| from + end)
    };
    Some(match first {
        '\n' => (Kind::LineEnd, 1),
        '#' => (Kind::Comment, text.find('\n').unwrap_or(text.len())),
        _ if opening_quote(text).is_some() => text_token(text),
        '0'..='9' => {
            let whole = word_end(0);
            let has_decimals = text[whole..]
                .strip_prefix('.')
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
            (Kind::Number, if has_decimals { word_end(whole + 1) } else { whole })
        }
        _ if keywords::starts_name(first) => (Kind::Word, word_end(0)),
        _ => (Kind::Symbol, long_symbol(text).map_or(first.len_utf8(), str::len)),
    })
}

fn long_symbol(text: &str) -> Option<&'static str> {
    // Two bytes rule out nearly every candidate, and are faster to compare than a slice.
    let start = text.as_bytes().first_chunk::<2>();
    LONG_SYMBOLS.iter().copied().find(|long| long.as_bytes().first_chunk() == start && text.starts_with(long))
}

/// The length of the quote that `text` starts with, and the quote that closes it.
pub fn opening_quote(text: &str) -> Option<(usize, &'static str)> {
    const QUOTES: [(&str, &str); 7] = [
        ("\"\"\"", "\"\"\""),
        ("“””", "”””"),
        ("”””", "”””"),
        ("\"", "\""),
        ("“", "”"),
        ("”", "”"),
        ("«", "»"),
    ];
    let prefix = usize::from(text.starts_with('r'));
    // Every token is tried, and few are texts.
    if !text[prefix..].starts_with(['"', '“', '”', '«']) {
        return None;
    }
    QUOTES
        .iter()
        .find(|(opener, _)| text[prefix..].starts_with(opener))
        .map(|(opener, closer)| (prefix + opener.len(), *closer))
}

fn is_triple(quote: &str) -> bool {
    quote.chars().count() == 3
}

/// What can be open inside a text literal.
#[derive(Clone, Copy)]
enum Open {
    Text { closer: &'static str, is_raw: bool },
    Interpolation,
}

impl Open {
    /// The length of the quote or brace that closes it, if `rest` starts with that.
    fn closed_by(self, rest: &str) -> Option<usize> {
        let closer = match self {
            Open::Text { closer, .. } => closer,
            Open::Interpolation => "}",
        };
        // A word processor turns the first of three quotes into an opening one after a blank.
        let is_turned = closer == "”””" && rest.starts_with("“””");
        (rest.starts_with(closer) || is_turned).then_some(closer.len())
    }

    fn spans_lines(self) -> bool {
        matches!(self, Open::Text { closer, .. } if is_triple(closer))
    }
}

/// `text` must start with a quote.
fn text_token(text: &str) -> (Kind, usize) {
    let mut open: Vec<Open> = Vec::new();
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        let mut step = c.len_utf8();
        match open.last().copied() {
            Some(innermost) if let Some(length) = innermost.closed_by(rest) => {
                open.pop();
                step = length;
            }
            Some(_) if c == '\n' && !open[0].spans_lines() => break,
            // An interpolation never spans lines, so a stray `{` does not swallow a long text.
            Some(_) if c == '\n' => open.truncate(1),
            None | Some(Open::Interpolation) => match opening_quote(rest) {
                Some((length, closer)) => {
                    open.push(Open::Text { closer, is_raw: c == 'r' });
                    step = length;
                }
                None if c == '{' => open.push(Open::Interpolation),
                None => {}
            },
            Some(Open::Text { is_raw: false, .. }) if c == '{' => open.push(Open::Interpolation),
            Some(Open::Text { is_raw: false, .. }) if c == '\\' => {
                step += rest[1..].chars().next().filter(|&c| c != '\n').map_or(0, char::len_utf8)
            }
            Some(Open::Text { .. }) => {}
        }
        at += step;
        if open.is_empty() {
            return (Kind::Text, at);
        }
    }
    (Kind::UnclosedText, at)
}

/// The offset of the outermost `{` that is still open at the end of `text`.
pub fn open_brace(text: &str) -> Option<usize> {
    let mut open = Vec::new();
    let mut characters = text.char_indices();
    while let Some((at, c)) = characters.next() {
        match c {
            '\\' => _ = characters.next(),
            '{' => open.push(at),
            '}' => _ = open.pop(),
            _ => {}
        }
    }
    open.first().copied()
}
