//! What the outlines that come from tree-sitter have in common.

use std::ops::ControlFlow;

use tree_sitter::{Language, Node, ParseOptions, ParseState, Parser, Tree};

use crate::diagnostic::limits::MIB;
use crate::grade::listing::{Token, TokenKind};

/// The parser reports its progress about once in a hundred operations. A megabyte of real code takes
/// a fifth of this; counting them, unlike a clock, gives up at the same place on every machine.
const MAX_REPORTS: usize = 50_000;
/// Real code nests a few dozen deep, and a long chain of `else if` a few hundred.
const MAX_DEPTH: u32 = 4000;

/// `None` if the text is too hard to parse, or nests too deeply.
pub fn parse(grammar: &Language, text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(grammar).expect("the grammar suits this tree-sitter");
    let mut reports = 0;
    let mut limit = |_: &ParseState| {
        reports += 1;
        if reports > MAX_REPORTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut from = |offset: usize, _| text.as_bytes().get(offset..).unwrap_or_default();
    let tree = parser.parse_with_options(
        &mut from,
        None,
        Some(ParseOptions::new().progress_callback(&mut limit)),
    )?;
    (depth(&tree) <= MAX_DEPTH).then_some(tree)
}

fn depth(tree: &Tree) -> u32 {
    let (mut deepest, mut waiting) = (0, vec![(tree.root_node(), 0)]);
    while let Some((node, depth)) = waiting.pop() {
        deepest = deepest.max(depth);
        waiting.extend(children(node).into_iter().map(|child| (child, depth + 1)));
    }
    deepest
}

/// Runs a walk that recurses over a tree from [`parse`].
pub fn with_room<T>(walk: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(6 * MIB, 32 * MIB, walk)
}

pub fn children(node: Node) -> Vec<Node> {
    node.children(&mut node.walk()).collect()
}

/// A node's children, without comments or punctuation.
pub fn named_children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra() || child.is_error()).collect()
}

pub fn fields<'tree>(node: Node<'tree>, field: &str) -> Vec<Node<'tree>> {
    node.children_by_field_name(field, &mut node.walk()).collect()
}

/// The node and all that is inside it, in the order of the source.
pub fn descendants(node: Node) -> impl Iterator<Item = Node> {
    let mut waiting = vec![node];
    std::iter::from_fn(move || {
        let node = waiting.pop()?;
        waiting.extend(children(node).into_iter().rev());
        Some(node)
    })
}

pub fn line(node: Node) -> usize {
    node.start_position().row + 1
}

pub fn text_of<'a>(node: Node, text: &'a str) -> &'a str {
    text.get(node.byte_range()).unwrap_or_default()
}

/// Whether it is a word of the grammar itself, such as `while`.
pub fn is_keyword(node: Node) -> bool {
    !node.is_named() && node.kind().starts_with(|c: char| c.is_ascii_alphabetic())
}

/// The tree's leaves, with each text as one. There are none if the text is too hard to parse.
pub fn tokens(grammar: &Language, text: &str) -> Vec<Token> {
    let Some(tree) = parse(grammar, text) else { return Vec::new() };
    let (mut tokens, mut waiting) = (Vec::new(), vec![tree.root_node()]);
    while let Some(node) = waiting.pop() {
        let kind = match node.kind() {
            "comment" => TokenKind::Comment,
            "string" | "string_literal" | "raw_string_literal" | "char_literal" | "system_lib_string" => {
                TokenKind::Text
            }
            _ if node.child_count() > 0 => {
                waiting.extend(children(node).into_iter().rev());
                continue;
            }
            "number_literal" | "integer" | "float" if node.is_named() => TokenKind::Number,
            "primitive_type" | "true" | "false" | "none" => TokenKind::Keyword,
            kind if is_keyword(node) || kind.starts_with('#') => TokenKind::Keyword,
            _ if node.is_named() => TokenKind::Name,
            _ => TokenKind::Symbol,
        };
        if !text_of(node, text).trim().is_empty() {
            tokens.push(Token { kind, range: node.byte_range() });
        }
    }
    tokens
}
