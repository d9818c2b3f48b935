//! What the comments above a declaration say of it.

use crate::source::{SourceFile, Span};

/// The space that follows any `#`, and the four more that mark a line of an example.
const EXAMPLE_INDENT: &str = "     ";

/// The comment lines just above a declaration.
#[derive(Default)]
pub struct Documentation {
    pub text: String,
    /// The lines that are indented by four more spaces.
    pub example: Option<String>,
}

pub fn documentation(file: &SourceFile, declaration: Span) -> Documentation {
    let above = &file.text[..file.line_range(file.range(declaration).start).start];
    let mut lines: Vec<&str> = above.lines().rev().map_while(|line| line.trim().strip_prefix('#')).collect();
    lines.reverse();
    let (mut prose, mut example) = (Vec::new(), Vec::new());
    for line in lines.into_iter().filter(|line| !line.is_empty()) {
        match line.strip_prefix(EXAMPLE_INDENT) {
            Some(code) => example.push(code),
            None => prose.push(line.trim()),
        }
    }
    Documentation { text: prose.join(" "), example: (!example.is_empty()).then(|| example.join("\n")) }
}
