//! Reading entries from a terminal.
//!
//! rustyline has no continuation prompt, so each line of a block is read on its own, with the
//! indentation as part of its prompt. A line that turns out to close a block is drawn again one
//! level out. History holds whole entries.

use std::io::{self, Write};
use std::path::PathBuf;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config};
use unicode_width::UnicodeWidthStr;

use super::completion::Assistant;
use super::entry::Entry;
use crate::interpreter::Interpreter;
use crate::source::normalize;
use crate::system::console::{is_dumb_terminal, wants_colour};

const PROMPT: &str = "gioco> ";
const CONTINUATION: &str = "  ...> ";
pub const INDENT: &str = "    ";
const HISTORY_ENTRIES: usize = 2000;

pub struct Editor {
    editor: rustyline::Editor<Assistant, FileHistory>,
    history: Option<PathBuf>,
}

impl Editor {
    pub fn new() -> rustyline::Result<Editor> {
        let config = Config::builder()
            .max_history_size(HISTORY_ENTRIES)?
            .completion_type(CompletionType::List)
            .completion_prompt_limit(u16::MAX.into())
            .build();
        let mut editor = rustyline::Editor::with_config(config)?;
        let folder = dirs::data_dir()
            .map(|data| data.join("gioco"))
            .filter(|folder| std::fs::create_dir_all(folder).is_ok());
        let history = folder.map(|folder| folder.join("cronologia"));
        if let Some(path) = &history {
            // There is none the first time.
            let _ = editor.load_history(path);
        }
        Ok(Editor { editor, history })
    }

    /// Gives `None` when the user is done.
    pub fn read_entry(&mut self, interpreter: &Interpreter) -> Option<String> {
        self.editor.set_helper(Some(Assistant::new(interpreter, wants_colour(&io::stdout()))));
        let mut entry = Entry::default();
        let mut blank_lines = 0;
        loop {
            let is_first = entry.is_empty();
            let line = match self.read_line(&entry) {
                Ok(line) => line,
                Err(ReadlineError::Interrupted) => return Some(String::new()),
                Err(ReadlineError::Io(cause)) if cause.kind() == io::ErrorKind::InvalidData => continue,
                Err(_) if is_first => return None,
                Err(_) => break,
            };
            // Someone who cannot find the missing `fine` presses Enter until something happens.
            blank_lines = if line.trim().is_empty() && !entry.is_in_text() { blank_lines + 1 } else { 0 };
            if entry.add_line(&line) || is_first && entry.is_hopeless() || blank_lines == 3 {
                break;
            }
        }
        let text = entry.take();
        if self.editor.add_history_entry(text.trim_end()).unwrap_or(false)
            && let Some(path) = &self.history
        {
            // A read-only home folder costs the history, not the session.
            let _ = self.editor.append_history(path);
        }
        Some(text)
    }

    /// One line with its indentation, or several as they were pasted.
    fn read_line(&mut self, entry: &Entry) -> rustyline::Result<String> {
        let indent_for =
            |line: &str| INDENT.repeat(if entry.is_in_text() { 0 } else { entry.depth_for(line) });
        let prompt =
            if entry.is_empty() { PROMPT.into() } else { format!("{CONTINUATION}{}", indent_for("")) };
        let typed = normalize(&self.editor.readline(&prompt)?).into_owned();
        if entry.is_empty() || entry.is_in_text() || typed.contains('\n') {
            return Ok(typed);
        }
        let line = indent_for(&typed) + typed.trim_start();
        let shown = prompt + &typed;
        let fits_one_row =
            self.editor.dimensions().is_some_and(|(columns, _)| shown.width() < columns.into());
        if shown != format!("{CONTINUATION}{line}") && fits_one_row && !is_dumb_terminal() {
            let painted = self.editor.helper().map_or(line.clone(), |assistant| assistant.paint(&line));
            writeln!(io::stdout(), "\x1B[A\r\x1B[K{CONTINUATION}{painted}")?;
        }
        Ok(line)
    }
}
