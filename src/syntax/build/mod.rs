//! pest's pairs to the syntax tree, refusing what the grammar lets through only to stay simple.

mod exercises;
mod expressions;
mod literals;
mod operators;
mod statements;

use std::iter::Peekable;

use super::ast::{Expr, ExprKind, Literal, Name, Program};
use super::{Rule, code};
use crate::diagnostic::limits::{Limit, MAX_NESTING};
use crate::diagnostic::{Diagnostic, Result};
use crate::source::{SourceFile, Span};

type Pair<'a> = pest::iterators::Pair<'a, Rule>;

/// Calls, indices, signs and arrows in a row deepen the tree without any bracket.
const MAX_LINKS: usize = 5 * MAX_NESTING;

/// Adds statements to the top level. `origin` takes an offset of the pairs to one of the file.
pub fn append(
    program: &mut Program,
    file: &SourceFile,
    origin: &dyn Fn(usize) -> usize,
    mut pairs: pest::iterators::Pairs<Rule>,
) -> Result<()> {
    let (names, functions) = (program.names as u32, program.functions as u32);
    let mut builder = Builder { file, origin, names, functions, nesting: 0, links: 0 };
    let body = builder.statements(pairs.next().expect("a program is a block"));
    program.body.append(&mut body.map_err(|problem| problem.or_code(code::OTHER))?);
    (program.names, program.functions) = (builder.names as usize, builder.functions as usize);
    Ok(())
}

/// What a text literal says, between its interpolations.
pub fn plain_stretches(file: &SourceFile, text: Pair) -> Vec<String> {
    let mut builder =
        Builder { file, origin: &|offset| offset, names: 0, functions: 0, nesting: 0, links: 0 };
    let plain = |expr: &Expr| match &expr.kind {
        ExprKind::Literal(Literal::Text(text)) => text.to_string(),
        _ => String::new(),
    };
    match builder.text(text) {
        Ok(Expr { kind: ExprKind::Template(pieces), .. }) => {
            pieces.iter().map(|piece| plain(&piece.value)).collect()
        }
        Ok(whole) => vec![plain(&whole)],
        Err(_) => Vec::new(),
    }
}

struct Builder<'a> {
    file: &'a SourceFile,
    origin: &'a dyn Fn(usize) -> usize,
    names: u32,
    functions: u32,
    nesting: usize,
    links: usize,
}

impl Builder<'_> {
    /// Exact for a token. A longer rule may take in the blanks and the comment that follow it.
    fn span(&self, pair: &Pair) -> Span {
        let [start, end] = [pair.as_span().start(), pair.as_span().end()].map(self.origin);
        self.file.span(start, end)
    }

    fn name(&mut self, pair: &Pair) -> Name {
        self.new_name(pair.as_str(), self.span(pair))
    }

    fn new_name(&mut self, text: &str, span: Span) -> Name {
        self.names += 1;
        Name { text: text.into(), span, id: self.names - 1 }
    }

    /// Builds the inside of a bracket or block.
    fn nested<T>(&mut self, span: Span, build: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.nesting += 1;
        let built = if self.nesting > MAX_NESTING { Err(too_deep(span)) } else { build(self) };
        self.nesting -= 1;
        built
    }

    /// Builds what hangs from a row of `links` operators.
    fn linked<T>(
        &mut self,
        links: usize,
        span: Span,
        build: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.links += links;
        let built = if self.links > MAX_LINKS { Err(too_deep(span)) } else { build(self) };
        self.links -= links;
        built
    }
}

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::from(Limit::Nesting).at(span.before())
}

/// The children of a pair, taken in the order in which the grammar guarantees them.
#[derive(Clone)]
struct Parts<'a>(Peekable<pest::iterators::Pairs<'a, Rule>>);

impl<'a> Parts<'a> {
    fn of(pair: Pair<'a>) -> Self {
        Self(pair.into_inner().peekable())
    }

    fn first(&mut self) -> Pair<'a> {
        self.0.next().expect("the grammar requires this part")
    }

    /// The next child of this rule, skipping the keywords before it.
    fn expect(&mut self, rule: Rule) -> Pair<'a> {
        self.0.find(|pair| pair.as_rule() == rule).expect("the grammar requires this part")
    }

    /// The next child, if it is of this rule.
    fn optional(&mut self, rule: Rule) -> Option<Pair<'a>> {
        self.0.next_if(|pair| pair.as_rule() == rule)
    }

    /// The first of the remaining children that is of this rule. It takes none of them.
    fn ahead(&self, rule: Rule) -> Option<Pair<'a>> {
        self.clone().find(|pair| pair.as_rule() == rule)
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        self.0.next()
    }
}
