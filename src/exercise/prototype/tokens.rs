//! A prototype as words and signs.

pub struct Tokens<'a> {
    source: &'a str,
    /// Each with its offset.
    all: Vec<(usize, &'a str)>,
    next: usize,
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

impl<'a> Tokens<'a> {
    /// Without C's comments, and without `std::`.
    pub fn of(source: &'a str) -> Tokens<'a> {
        let (mut all, mut rest) = (Vec::new(), source.trim_start());
        while let Some(first) = rest.chars().next() {
            let until = |end: &str| rest.find(end).map_or(rest.len(), |start| start + end.len());
            let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
            let length = match rest.get(..2) {
                Some("//") => until("\n"),
                Some("/*") => until("*/"),
                _ if rest.starts_with("std::") => until("::"),
                _ => {
                    let length = word.max(first.len_utf8());
                    all.push((source.len() - rest.len(), &rest[..length]));
                    length
                }
            };
            rest = rest[length..].trim_start();
        }
        Tokens { source, all, next: 0 }
    }

    /// Empty past the end.
    pub fn peek(&self, ahead: usize) -> &'a str {
        self.all.get(self.next + ahead).map_or("", |(_, token)| token)
    }

    pub fn take(&mut self) -> &'a str {
        let token = self.peek(0);
        self.next = (self.next + 1).min(self.all.len());
        token
    }

    /// Takes the next token if it is this one.
    pub fn skip(&mut self, token: &str) -> bool {
        let is_next = self.peek(0) == token;
        self.next += usize::from(is_next);
        is_next
    }

    pub fn word(&mut self) -> Option<&'a str> {
        is_word(self.peek(0)).then(|| self.take())
    }

    /// Where the last token taken ends.
    pub fn offset(&self) -> usize {
        self.next.checked_sub(1).map_or(0, |last| self.all[last].0 + self.all[last].1.len())
    }

    /// What has been written from `start` to the last token taken.
    pub fn since(&self, start: usize) -> &'a str {
        &self.source[start..self.offset()]
    }

    pub fn is_on_same_line(&self) -> bool {
        self.all.get(self.next).is_some_and(|(start, _)| !self.source[self.offset()..*start].contains('\n'))
    }
}
