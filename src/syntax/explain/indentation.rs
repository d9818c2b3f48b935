//! Indentation means nothing to the grammar, but it shows where the writer meant each block to end.

use super::scene::Scene;
use crate::diagnostic::spelling::closest;
use crate::diagnostic::{Diagnostic, error};
use crate::syntax::foreign;
use crate::syntax::outline::{Event, Opener, Outline};
use crate::syntax::tokens::{Kind, Token, tokens};

/// What indentation says about the blocks up to the failure.
#[derive(Default)]
pub struct Survey<'a> {
    /// The first block whose indentation ends without its `fine`, and the token at which it does.
    pub unclosed: Option<(Opener, Token<'a>)>,
    /// The first `fine` that sits deeper than the block that it closes.
    pub too_deep: Option<Token<'a>>,
    /// An `altrimenti` with a `se` on the next line, at the same indentation.
    pub split_else_if: Option<Token<'a>>,
    /// The last line that opens no block but has indented lines under it.
    pub false_opener: Option<Token<'a>>,
    /// The first word alone on its line that was meant to open, divide or close a block.
    pub stray_word: Option<Diagnostic>,
    /// Some line is deeper than the start of its block.
    pub is_indented: bool,
}

impl<'a> Survey<'a> {
    pub fn of(scene: &Scene<'a>) -> Survey<'a> {
        let mut reader = Reader::default();
        for token in tokens(&scene.file.text, 0).take_while(|token| token.start <= scene.found.start) {
            reader.read(scene, token);
        }
        let mut survey = reader.survey;
        survey.is_indented &= !reader.has_flat_block;
        // In a text with no indentation, only a `se … allora …` shows where it was meant to end.
        let on_one_line = |(block, _): &(Opener, Token)| {
            scene.file.text[block.start..scene.file.line_range(block.start).end]
                .to_lowercase()
                .contains(" allora ")
        };
        survey.unclosed = survey.unclosed.filter(|unclosed| survey.is_indented || on_one_line(unclosed));
        survey
    }
}

/// Makes a survey, a token at a time.
#[derive(Default)]
struct Reader<'a> {
    survey: Survey<'a>,
    outline: Outline,
    /// The body of some block starts at the level of its header, so indentation is no guide.
    has_flat_block: bool,
    /// The current line has had some code.
    is_within_line: bool,
    previous: Option<Token<'a>>,
    /// The first token of the latest line that starts a statement, with how much was open before it.
    line_above: Option<(Token<'a>, usize)>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, scene: &Scene, token: Token<'a>) {
        let starts_fresh_line = token.is_code() && !self.is_within_line && !self.outline.is_continued();
        let innermost = self.outline.open.last();
        let block = innermost.filter(|opener| starts_fresh_line && opener.is_block()).cloned();
        let holds_statements = innermost.is_none_or(|opener| opener.is_block() && opener.word != "struttura");
        if starts_fresh_line && holds_statements {
            self.note_statement(scene, token);
        }
        let event = self.outline.feed(&token);
        if let Some(block) = block {
            self.compare_with_block(scene, token, block, &event);
        }
        self.is_within_line = token.is_code();
        if token.is_code() {
            self.previous = Some(token);
        }
    }

    /// `first` starts a statement, and its line.
    fn note_statement(&mut self, scene: &Scene, first: Token<'a>) {
        if self.survey.stray_word.is_none() && first.kind == Kind::Word {
            self.survey.stray_word = as_stray_word(scene, &first);
        }
        let depth = self.outline.open.len();
        if let Some((above, depth_above)) = self.line_above.replace((first, depth))
            && above.is_name()
            && depth_above == depth
            && scene.file.indent_at(above.start) < scene.file.indent_at(first.start)
        {
            self.survey.false_opener = Some(above);
        }
    }

    /// `first` starts a line right inside `block`, and did `event` to the outline.
    fn compare_with_block(&mut self, scene: &Scene, first: Token<'a>, block: Opener, event: &Event) {
        let survey = &mut self.survey;
        let (own, expected) = (scene.file.indent_at(first.start), scene.file.indent_at(block.start));
        let is_edge = matches!(event, Event::Closed(_) | Event::Divided);
        survey.is_indented |= own > expected;
        let is_under_a_bare_header = self.previous.is_some_and(|last| is_a_bare_header(scene, &block, &last));
        self.has_flat_block |= own == expected && !is_edge && is_under_a_bare_header;
        if own < expected || (own == expected && !is_edge) {
            let otherwise = self.previous.filter(|word| word.is("altrimenti") && first.is("se"));
            survey.split_else_if = survey.split_else_if.or(otherwise);
            survey.unclosed.get_or_insert((block, first));
        } else if own > expected && matches!(event, Event::Closed(_)) {
            survey.too_deep.get_or_insert(first);
        }
    }
}

/// Whether `last` is on the first line of a loop or a `se`, which has none of the block's statements.
fn is_a_bare_header(scene: &Scene, block: &Opener, last: &Token) -> bool {
    let is_on_its_line = scene.line_of(last.start) == scene.line_of(block.start);
    let mut earlier = tokens(&scene.file.text[..last.start], block.start);
    is_on_its_line
        && block.word != "funzione"
        && !earlier.any(|token| token.is_any(&["allora", "fai", "volte"]))
}

/// Whether the innermost block is over, judging by the indentation of the failing line.
pub fn has_ended_by_indentation(scene: &Scene) -> bool {
    let Some(block) = scene.outline.open.last() else { return false };
    let found = scene.found;
    let is_under_its_start = scene.line_of(block.start) < scene.line_of(found.start)
        && scene.file.indent_at(found.start) <= scene.file.indent_at(block.start);
    let looks_like_a_statement = (scene.before.is_empty() && !found.is_name()) || found.is("(");
    is_under_its_start && looks_like_a_statement && Survey::of(scene).unclosed.is_some()
}

/// The error for a word that is alone on its line, if it looks like a part of a block.
fn as_stray_word(scene: &Scene, word: &Token) -> Option<Diagnostic> {
    let mut rest = tokens(&scene.file.text, word.end()).peekable();
    let no = rest.next_if(|next| word.is("se") && next.is("no"));
    let next = rest.next();
    if next.is_some_and(|next| next.is_code() && !next.is_any(&[";", ":"])) {
        return None;
    }
    if let Some(no) = no {
        return Some(
            foreign::not_a_gioco_word("se no", "si scrive `altrimenti`")
                .at(scene.span(word).to(scene.span(&no)))
                .instead("altrimenti"),
        );
    }
    if word.is("fai") {
        return Some(error!("`fai` da solo non apre un ciclo").at(scene.span(word)).help(foreign::DO));
    }
    as_block_word(scene, word).filter(|_| word.is_name())
}

/// The error for a foreign or misspelt keyword.
pub fn as_block_word(scene: &Scene, word: &Token) -> Option<Diagnostic> {
    if let Some(advice) = foreign::keyword_advice(word.text) {
        return Some(scene.foreign_word(word, advice));
    }
    let meant = closest(word.text, ["fine", "altrimenti", "tenta", "cattura", "ripeti"])?;
    Some(foreign::misspelt(word.text, scene.span(word), meant))
}
