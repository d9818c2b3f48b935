//! What the editor offers while a line is typed: completions, a signature, and the lines under it.

use std::cell::OnceCell;

use super::block::INDENT;
use super::commands;
use super::highlight::highlight;
use super::prompts::{SPARE_ROWS, in_one_row, with_prompt};
use crate::assist::{self, Document, Symbol};
use crate::diagnostic::text::fitted;
use crate::interpreter::Script;
use crate::runtime::MemoryHost;
use crate::system::keyboard::{Aid, Completions};
use crate::system::terminal;

pub struct Assistant {
    lines: Vec<String>,
    /// The line being edited.
    row: usize,
    /// How many of the lines under it fit on the screen.
    room_below: usize,
    /// The text of the lines above it.
    above: String,
    session: Vec<Symbol>,
    /// The analysis of the lines as they were when this one was begun.
    document: OnceCell<Option<Document>>,
    has_colours: bool,
}

impl Assistant {
    pub fn new(
        lines: Vec<String>,
        row: usize,
        room_below: usize,
        session: Vec<Symbol>,
        has_colours: bool,
    ) -> Assistant {
        let above = lines[..row].iter().flat_map(|line| [line, "\n"]).collect();
        Assistant { lines, row, room_below, above, session, document: OnceCell::new(), has_colours }
    }

    fn document(&self) -> Option<&Document> {
        let open = || {
            let script = Script::from_text("<voce>", &self.lines.join("\n"));
            Some(Document::open(script, &mut MemoryHost::default()).ok()?.in_session(self.session.clone()))
        };
        self.document.get_or_init(open).as_ref()
    }

    fn signature(&self, line: &str) -> Option<String> {
        let call = assist::open_call(line)?;
        Some(format!("   # {}", self.document()?.call_help(&call, self.above.len())?.signature))
    }

    /// The size is asked for each time, since the window may have changed.
    fn lines_below(&self) -> String {
        if self.row + 1 == self.lines.len() || !terminal::can_redraw() {
            return String::new();
        }
        let size = terminal::size();
        let below = self
            .lines
            .iter()
            .enumerate()
            .skip(self.row + 1)
            .take(self.room_below.min(size.rows.saturating_sub(SPARE_ROWS)));
        let below = below.map(|(row, line)| with_prompt(row, &in_one_row(line, size.columns)));
        let note = format!(
            "riga {} di {}: Invio va a capo; sull'ultima riga esegue",
            self.row + 1,
            self.lines.len()
        );
        below.chain([fitted(&note, size.columns - 1)]).map(|line| format!("\n{line}")).collect()
    }
}

impl Aid for Assistant {
    fn complete(&self, before: &str) -> Completions {
        if commands::expects_a_file(before) {
            return Completions::Files;
        }
        let word = assist::last_word(before);
        let words = if before.strip_prefix(':') == Some(word) {
            commands::names().filter(|name| name.starts_with(word)).map(String::from).collect()
        } else if word.is_empty() && !before.ends_with('.') {
            vec![INDENT.into()]
        } else {
            let typed = self.above.clone() + before;
            let found = self
                .document()
                .into_iter()
                .flat_map(|document| document.completions(&typed, self.above.len()));
            found.map(|completion| completion.word.into()).collect()
        };
        // A list would be printed over the lines below.
        let has_lines_below = self.row + 1 < self.lines.len();
        Completions::Words(
            before.len() - word.len(),
            if has_lines_below { common_start(words) } else { words },
        )
    }

    fn hint(&self, line: &str, cursor: usize) -> String {
        let signature = (cursor == line.len()).then(|| self.signature(line)).flatten();
        signature.unwrap_or_default() + &self.lines_below()
    }

    fn allows_search(&self) -> bool {
        self.lines.len() == 1
    }

    fn has_colours(&self) -> bool {
        self.has_colours
    }

    fn paint(&self, line: &str) -> String {
        highlight(line)
    }
}

/// The start that all the words share, as the only completion.
fn common_start(words: Vec<String>) -> Vec<String> {
    let shared = |one: String, other: String| {
        one.chars().zip(other.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect()
    };
    words.into_iter().reduce(shared).into_iter().collect()
}
