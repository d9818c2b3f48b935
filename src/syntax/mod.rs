//! Text to syntax tree.
//!
//! pest decides whether a program is well formed, and `build` turns its pairs into the tree. When
//! pest refuses, all that it knows is how far it got: `explain` then reads the text again as loose
//! [`tokens`] to work out what the writer meant.

pub mod ast;
mod build;
mod explain;
pub mod foreign;
pub mod keywords;
pub mod outline;
pub mod tokens;

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};

use crate::diagnostic::limits::{Limit, MAX_SOURCE_TOKENS, MIB};
use crate::diagnostic::{Diagnostic, Result};
use crate::source::SourceFile;

mod grammar {
    #![allow(clippy::upper_case_acronyms)]

    #[derive(pest_derive::Parser)]
    #[grammar = "grammar/gioco.pest"]
    pub struct Grammar;
}
pub use explain::missing_end_before;
use grammar::{Grammar, Rule};

pub fn parse(file: &SourceFile) -> Result<ast::Program> {
    if tokens::has_more_than(MAX_SOURCE_TOKENS, &file.text) {
        return Err(Diagnostic::from(Limit::SourceTokens).note(format!("il file è `{}`", file.name)));
    }
    with_deep_stack(|| match Grammar::parse(Rule::program, &file.text) {
        Ok(pairs) => build::program(file, pairs),
        Err(failure) => {
            let offset = offset_of(&failure);
            Err(match failure.variant {
                ErrorVariant::ParsingError { positives, .. } => explain::failure(file, offset, &positives),
                // pest's own guard against running out of stack.
                ErrorVariant::CustomError { .. } => {
                    Diagnostic::from(Limit::Nesting).at(file.span(offset, offset))
                }
            })
        }
    })
}

/// Whether `text` goes wrong before its end, so that no further line could make it a program.
pub fn is_beyond_repair(text: &str) -> bool {
    with_deep_stack(|| {
        Grammar::parse(Rule::program, text).is_err_and(|failure| offset_of(&failure) < text.len())
    })
}

/// Runs a stage that recurses over the tree, with room for the deepest one on any thread.
pub fn with_deep_stack<T>(stage: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(6 * MIB, 16 * MIB, stage)
}

fn offset_of(failure: &pest::error::Error<Rule>) -> usize {
    match failure.location {
        InputLocation::Pos(offset) | InputLocation::Span((offset, _)) => offset,
    }
}
