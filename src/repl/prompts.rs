//! A line of an entry, as it is shown.

use crate::diagnostic::text::{fitted, harmless};

pub const PROMPT: &str = "gioco> ";
pub const CONTINUATION: &str = "  ...> ";

pub fn with_prompt(row: usize, line: &str) -> String {
    format!("{}{line}", if row == 0 { PROMPT } else { CONTINUATION })
}

/// A line that is not being edited takes one row.
pub fn in_one_row(line: &str, columns: usize) -> String {
    fitted(
        &line.replace('\t', " ").chars().map(harmless).collect::<String>(),
        columns.saturating_sub(PROMPT.len() + 1),
    )
}
