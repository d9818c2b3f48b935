//! How code is written, where the tree does not say: its brackets, and where its operators stand.
//!
//! It goes by tokens, so that blanks and comments make no difference.

use super::Survey;
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::*;
use crate::syntax::tokens::{Token, tokens};

fn code_tokens(code: &str) -> impl Iterator<Item = Token<'_>> {
    tokens(code, 0).filter(Token::is_code)
}

pub fn have_the_same_tokens(one: &str, other: &str) -> bool {
    code_tokens(one).map(|token| token.text).eq(code_tokens(other).map(|token| token.text))
}

impl Survey<'_> {
    /// Whether they are written the same, as `v[i+1]` and `v[i + 1]` are.
    pub fn are_alike(&self, one: &Expr, other: &Expr) -> bool {
        self.is_written_as(one, self.text(other.span))
    }

    pub fn is_written_as(&self, expr: &Expr, code: &str) -> bool {
        have_the_same_tokens(self.text(expr.span), code)
    }

    /// Whether it has round brackets anywhere, of a group or of a call.
    pub fn has_brackets(&self, expr: &Expr) -> bool {
        code_tokens(self.text(expr.span)).any(|token| token.is("("))
    }

    /// Whether one pair of round brackets holds all of it.
    pub fn is_bracketed(&self, expr: &Expr) -> bool {
        let mut tokens = code_tokens(self.text(expr.span));
        if !tokens.next().is_some_and(|first| first.is("(")) {
            return false;
        }
        let mut depth = 1;
        let closes_the_first = |token: &Token| {
            depth += token.depth_change();
            depth == 0
        };
        tokens.find(closes_the_first).is_some() && tokens.next().is_none()
    }

    /// Adds the fix that writes `meant` for the operator between two operands.
    pub fn with_operator(&self, warning: Diagnostic, [left, right]: [&Expr; 2], meant: &str) -> Diagnostic {
        let between = left.span.after().to(right.span.before());
        let text = self.text(between);
        let Some(operator) = code_tokens(text).next() else { return warning };
        let [before, after] = [&text[..operator.start], &text[operator.end()..]]
            .map(|blank| if blank.is_empty() { " " } else { blank });
        warning.fix(between, format!("{before}{meant}{after}"))
    }
}
