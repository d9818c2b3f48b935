//! Text to syntax tree.
//!
//! pest decides whether a program is well formed, and `build` turns its pairs into the tree. When
//! pest refuses, all that it knows is how far it got: `explain` then reads the text again as loose
//! [`tokens`] to work out what the writer meant.

pub mod ast;
mod build;
pub mod code;
mod comments;
pub mod edits;
mod explain;
pub mod foreign;
pub mod keywords;
pub mod layout;
pub mod outline;
pub mod recovery;
pub mod tokens;
pub mod visit;

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use pest::iterators::{Pair, Pairs};

use crate::diagnostic::limits::{Limit, MAX_SOURCE_TOKENS, MIB};
use crate::diagnostic::{Diagnostic, Result, stack};
use crate::source::{SourceFile, Span};

mod grammar {
    #![allow(clippy::upper_case_acronyms)]

    #[derive(pest_derive::Parser)]
    #[grammar = "grammar/gioco.pest"]
    pub struct Grammar;
}
pub use comments::{Documentation, documentation};
pub use explain::missing_end_before;
use grammar::{Grammar, Rule};

/// Stops at the first mistake; [`recovery`] goes on.
pub fn parse(file: &SourceFile) -> Result<ast::Program> {
    check_size(file)?;
    let mut program = ast::Program::default();
    with_deep_stack(|| build::append(&mut program, file, &|offset| offset, recognise(file, 0)?))?;
    Ok(program)
}

fn check_size(file: &SourceFile) -> Result<()> {
    if tokens::has_more_than(MAX_SOURCE_TOKENS, &file.text) {
        return Err(Diagnostic::from(Limit::SourceTokens).note(format!("il file è `{}`", file.name)));
    }
    Ok(())
}

/// `start` must be between two statements of the top level. The pairs count from there.
fn recognise(file: &SourceFile, start: usize) -> Result<Pairs<'_, Rule>> {
    Grammar::parse(Rule::program, &file.text[start..]).map_err(|failure| {
        let offset = start + offset_of(&failure);
        match failure.variant {
            ErrorVariant::ParsingError { positives, .. } => explain::failure(file, offset, &positives),
            // pest's own guard against running out of stack.
            ErrorVariant::CustomError { .. } => {
                Diagnostic::from(Limit::Nesting).at(file.span(offset, offset))
            }
        }
    })
}

/// Each word of a well-formed file that is a keyword where it stands, in lower case.
pub fn keywords_used(file: &SourceFile) -> Vec<(String, Span)> {
    /// The rules whose words are the writer's own, or only repeat a keyword.
    const FREE_TEXT: [Rule; 10] = [
        Rule::raw_lines,
        Rule::name,
        Rule::opener,
        Rule::format,
        Rule::lines,
        Rule::in_straight,
        Rule::in_curly,
        Rule::in_angled,
        Rule::raw_straight,
        Rule::raw_curly,
    ];
    let pairs = with_deep_stack(|| Grammar::parse(Rule::program, &file.text));
    let mut used = Vec::new();
    for pair in pairs.into_iter().flat_map(|pairs| pairs.flatten()) {
        if is_lone_word(&pair) && !FREE_TEXT.contains(&pair.as_rule()) {
            let span = file.span(pair.as_span().start(), pair.as_span().end());
            used.extend(pair.as_str().split_whitespace().map(|word| (word.to_ascii_lowercase(), span)));
        }
    }
    used
}

/// Whether a pair starts with a letter and has no parts, as a keyword or a name does.
fn is_lone_word(pair: &Pair<Rule>) -> bool {
    pair.clone().into_inner().next().is_none() && pair.as_str().starts_with(char::is_alphabetic)
}

/// Whether `text` goes wrong before its end, so that no further line could make it a program.
pub fn is_beyond_repair(text: &str) -> bool {
    with_deep_stack(|| {
        Grammar::parse(Rule::program, text).is_err_and(|failure| offset_of(&failure) < text.len())
    })
}

/// Runs a stage that recurses over the tree, with room for the deepest one on any thread.
pub fn with_deep_stack<T>(stage: impl FnOnce() -> T) -> T {
    const NEEDED_BYTES: usize = 6 * MIB;
    const FRESH_BYTES: usize = 16 * MIB;
    stack::with_room(NEEDED_BYTES, FRESH_BYTES, stage)
}

fn offset_of(failure: &pest::error::Error<Rule>) -> usize {
    match failure.location {
        InputLocation::Pos(offset) | InputLocation::Span((offset, _)) => offset,
    }
}
