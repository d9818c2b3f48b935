//! Which Python a file needs, so that newer syntax is not taken for the student's mistake.

use std::fmt;

use tree_sitter::Node;

use crate::grade::outline::tree::{self, children, descendants, text_of};

/// The number after `3.`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u32);

impl Version {
    /// `None` if any will do, or none would.
    pub fn needed_for(text: &str) -> Option<Version> {
        let tree = tree::parse(&tree_sitter_python::LANGUAGE.into(), text)?;
        let root = Some(tree.root_node()).filter(|root| !root.has_error())?;
        descendants(root).filter_map(|node| introduced_in(node, text)).max().map(Version)
    }
}

fn introduced_in(node: Node, text: &str) -> Option<u32> {
    match node.kind() {
        "named_expression" => Some(8),
        "match_statement" => Some(10),
        "type_alias_statement" => Some(12),
        "string" if has_free_interpolation(node, text) => Some(12),
        _ => node.child_by_field_name("type_parameters").map(|_| 12),
    }
}

/// Whether an f-string's braces hold its own quote or a backslash, as in `f"{d["n"]}"`.
fn has_free_interpolation(string: Node, text: &str) -> bool {
    let pieces = children(string);
    let quote = pieces.last().map_or("", |&end| text_of(end, text));
    let mut insides =
        pieces.iter().filter(|piece| piece.kind() == "interpolation").map(|&piece| text_of(piece, text));
    insides.any(|inside| inside.contains(quote) || inside.contains('\\'))
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "3.{}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_well_formed_newer_syntax_needs_a_version() {
        assert_eq!(Version::needed_for("print(f\"{d[\"n\"]}\")"), Some(Version(12)));
        assert_eq!(Version::needed_for("match n:\n    case 1:\n        pass"), Some(Version(10)));
        assert_eq!(Version::needed_for("print(f\"{d['n']}\")"), None);
        assert_eq!(Version::needed_for("print(f\"{d[\"n\"]}\"\nif x"), None);
    }
}
