//! A line of an entry, as it is shown.

use crate::diagnostic::text::{fitted, harmless};

const PROMPT: &str = "gioco> ";
const CONTINUATION: &str = "  ...> ";

/// Rows kept free for the note under a block, and for a line that grows past the edge.
pub const SPARE_ROWS: usize = 3;

pub fn with_prompt(row: usize, line: &str) -> String {
    format!("{}{line}", if row == 0 { PROMPT } else { CONTINUATION })
}

/// A line that is not being edited takes one row.
pub fn in_one_row(line: &str, columns: usize) -> String {
    fitted(&harmless(&line.replace('\t', " ")), columns.saturating_sub(PROMPT.len() + 1))
}
