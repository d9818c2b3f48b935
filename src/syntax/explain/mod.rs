//! Why a text is not a program, in a beginner's terms.
//!
//! pest gives the offset at which it stopped. Each explanation looks at the tokens round that
//! point for one family of mistakes; the first that recognises something wins, so they go from
//! the most telling to the most general.

mod blocks;
mod borrowings;
mod habits;
mod statements;
mod strays;
mod texts;

use super::outline::Outline;
use super::tokens::{Kind, Token, tokens};
use super::{Rule, code, foreign};
use crate::diagnostic::limits::{Limit, MAX_NESTING};
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, error};
use crate::source::{SourceFile, Span};

/// Beyond this many tokens, the start of a statement says nothing about its end.
const LONGEST_STATEMENT: usize = 10_000;

/// The surroundings of a failure.
struct Scene<'a> {
    file: &'a SourceFile,
    offset: usize,
    /// The token at which parsing stopped; an empty line end at the end of the file.
    found: Token<'a>,
    /// The tokens of its line or statement that come before it, and those of its line after it.
    before: Vec<Token<'a>>,
    after: Vec<Token<'a>>,
    /// The last token before `found`, on whichever line.
    previous: Option<Token<'a>>,
    /// What is open just before `found`.
    outline: Outline,
    expected: &'a [Rule],
}

type Explanation = fn(&Scene) -> Option<Diagnostic>;

/// Each with its code, which never changes.
const EXPLANATIONS: [(Explanation, &str); 29] = [
    (borrowings::prompt, code::FOREIGN_SYMBOL),
    (borrowings::low_quotes, "virgolette-sbagliate"),
    (texts::broken_text, "testo-malformato"),
    (borrowings::file_without_da, code::UNBALANCED_BLOCKS),
    (borrowings::line_number, "numero-di-riga"),
    (borrowings::switch, code::SWITCH),
    (borrowings::other_else, code::FOREIGN_WORD),
    (borrowings::list_in_braces, "lista-tra-graffe"),
    (borrowings::foreign_module, code::FOREIGN_WORD),
    (blocks::unbalanced_exercise, code::UNBALANCED_BLOCKS),
    (habits::foreign_statement, code::FOREIGN_WORD),
    (habits::single_quotes, "virgolette-sbagliate"),
    (strays::split_operator, code::FOREIGN_SYMBOL),
    (statements::loop_header, "intestazione-sbagliata"),
    (habits::foreign_symbol, code::FOREIGN_SYMBOL),
    (habits::braces_and_colons, code::FOREIGN_SYMBOL),
    (statements::bad_number, code::BAD_NUMBER),
    (statements::reserved_word_as_name, code::RESERVED_WORD),
    (strays::word_on_the_wrong_line, "riga-spezzata"),
    (strays::wordy_header, "intestazione-sbagliata"),
    (strays::call_without_parentheses, "chiamata-senza-parentesi"),
    (habits::foreign_word, code::FOREIGN_WORD),
    (statements::misplaced_equals, code::MISPLACED_EQUALS),
    (blocks::unclosed_bracket, "parentesi-sbilanciate"),
    (statements::missing_value, "valore-mancante"),
    (statements::declaration, "dichiarazione-sbagliata"),
    (statements::unfinished_header, "intestazione-sbagliata"),
    (blocks::unbalanced_block, code::UNBALANCED_BLOCKS),
    (statements::missing_separator, "separatore-mancante"),
];

pub fn failure(file: &SourceFile, offset: usize, expected: &[Rule]) -> Diagnostic {
    let scene = match Scene::new(file, offset, expected) {
        Ok(scene) => scene,
        Err(too_deep) => return too_deep,
    };
    let explained = EXPLANATIONS.iter().find_map(|(explain, code)| Some(explain(&scene)?.or_code(code)));
    explained.unwrap_or_else(|| scene.unexpected().code(code::OTHER))
}

/// The block that, by its indentation, lacks a `fine` before `place`, in a text that parses anyway.
pub fn missing_end_before(file: &SourceFile, place: Span) -> Option<Diagnostic> {
    let scene = Scene::new(file, file.range(place).start, &[]).ok()?;
    blocks::missing_end(&scene).filter(|problem| !problem.also.is_empty())
}

impl<'a> Scene<'a> {
    fn new(file: &'a SourceFile, offset: usize, expected: &'a [Rule]) -> Result<Self, Diagnostic> {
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

    fn span(&self, token: &Token) -> Span {
        self.file.span(token.start, token.end())
    }

    /// Where something is missing: at `found`, or just after the last token if the line ends there.
    fn gap(&self) -> Span {
        match self.previous {
            Some(previous) if self.at_line_end() => self.file.span(previous.end(), previous.end()),
            _ => self.span(&self.found),
        }
    }

    fn at_line_end(&self) -> bool {
        self.found.kind == Kind::LineEnd
    }

    fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    fn expects_value(&self) -> bool {
        self.expects(Rule::expr) || self.expects(Rule::number) && !self.expects(Rule::infix)
    }

    /// The tokens before `found` since the statement began, which on one line may be after `allora`.
    fn statement(&self) -> &[Token<'a>] {
        let ends_header = |token: &Token| token.is_any(&["allora", "fai", "volte", "tenta"]);
        let start = self.before.iter().rposition(ends_header).map_or(0, |at| at + 1);
        match &self.before[start..] {
            [otherwise, rest @ ..] if otherwise.is("altrimenti") => rest,
            statement => statement,
        }
    }

    fn starts_with(&self, words: &[&str]) -> bool {
        self.statement().first().is_some_and(|first| first.is_any(words))
    }

    fn innermost_bracket(&self) -> Option<&super::outline::Opener> {
        self.outline.open.last().filter(|opener| !opener.is_block())
    }

    fn foreign_word(&self, word: &Token, advice: &str) -> Diagnostic {
        foreign::with_equivalent(foreign::not_a_gioco_word(word.text, advice).at(self.span(word)), self.file)
    }

    fn unexpected(&self) -> Diagnostic {
        let problem = match self.found.text.chars().next() {
            None | Some('\n') => error!("questa istruzione è rimasta a metà").label("qui manca qualcosa"),
            Some(c) if self.found.kind == Kind::Symbol && !c.is_ascii_graphic() => {
                error!("il carattere `{c}` (U+{:04X}) non fa parte del linguaggio", c as u32)
                    .help("toglilo, oppure mettilo in un testo tra virgolette")
            }
            _ => error!("`{}` non può stare qui", shortened(self.found.text, 30))
                .help("toglilo, oppure controlla se subito prima manca qualcosa"),
        };
        problem.at(self.gap())
    }
}
