//! Reading entries from a terminal.
//!
//! rustyline has no continuation prompt, and loses its place in a text taller than the screen. So it edits
//! one line at a time. The lines above are its prompt and those below its hint, as many as fit, and they
//! are drawn again whenever the cursor changes line.

use std::io;
use std::path::PathBuf;

use super::assistant::Assistant;
use super::block::{Block, Request};
use super::highlight::highlight;
use super::prompts::{SPARE_ROWS, in_one_row, with_prompt};
use crate::assist::{Symbol, session};
use crate::diagnostic::text::harmless;
use crate::interpreter::Interpreter;
use crate::source::normalize;
use crate::system::console::Console;
use crate::system::keyboard::{Edited, Key};
use crate::system::terminal;

pub struct Editor {
    console: Console,
    history_file: Option<PathBuf>,
    has_colours: bool,
    /// The first of the block's lines on the screen.
    top: usize,
}

/// The earlier entries and the new one, each as it was left.
struct Drafts {
    texts: Vec<String>,
    shown: usize,
}

impl Drafts {
    fn go_to(&mut self, other: Option<usize>, block: &mut Block) {
        if let Some(other) = other.filter(|&other| other < self.texts.len()) {
            self.texts[self.shown] = block.indented().join("\n");
            (self.shown, *block) = (other, Block::new(&self.texts[other]));
        }
    }
}

impl Editor {
    pub fn new(console: &Console) -> Option<Editor> {
        let folder = dirs::data_dir().map(|data| data.join("gioco"));
        let folder = folder.filter(|folder| std::fs::create_dir_all(folder).is_ok());
        let history_file = folder.map(|folder| folder.join("cronologia"));
        let mut keyboard = console.keyboard()?;
        history_file.iter().for_each(|file| keyboard.load_history(file));
        Some(Editor {
            console: console.clone(),
            history_file,
            has_colours: terminal::wants_colour(&io::stdout()),
            top: 0,
        })
    }

    /// Gives `None` when the user is done.
    pub fn read_entry(&mut self, interpreter: &Interpreter) -> Option<String> {
        let text = self.edit(&session::symbols(interpreter))?;
        self.console.keyboard()?.remember(text.trim_end(), self.history_file.as_deref());
        Some(text + "\n")
    }

    fn edit(&mut self, session: &[Symbol]) -> Option<String> {
        let mut texts = self.console.keyboard()?.history();
        texts.push(String::new());
        let (mut drafts, mut block) = (Drafts { shown: texts.len() - 1, texts }, Block::new(""));
        loop {
            let was_one_line = block.is_one_line();
            let (Edited { text, cursor, key }, rows) = match self.edit_line(&block, session) {
                Ok(Some(edited)) => edited,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => return Some(String::new()),
                Err(cause) if cause.kind() == io::ErrorKind::InvalidData => continue,
                // The input has ended, and a block that was begun is run as it stands.
                _ => return (!was_one_line).then(|| block.indented().join("\n")),
            };
            block.set_line(&text, if was_one_line && key == Key::Enter { text.len() } else { cursor });
            let request = block.press(key);
            // One line, or one paste, is on the screen already and runs as it was written.
            if request == Request::Run && was_one_line {
                return Some(normalize(&text).into());
            }
            self.redraw(&terminal::erasing(rows));
            match request {
                Request::Run => return Some(self.show_whole(&block)),
                Request::Older => drafts.go_to(drafts.shown.checked_sub(1), &mut block),
                Request::Newer => drafts.go_to(Some(drafts.shown + 1), &mut block),
                Request::None => {}
            }
        }
    }

    /// Lets the user edit the cursor's line. Also gives how many rows are left drawn on the screen.
    fn edit_line(&mut self, block: &Block, session: &[Symbol]) -> io::Result<Option<(Edited, usize)>> {
        let (lines, row, size) = (block.indented(), block.row(), terminal::size());
        let spare = SPARE_ROWS + size.rows_of(&with_prompt(row, &lines[row]));
        let others = if terminal::can_redraw() { size.rows.saturating_sub(spare) } else { 0 };
        self.top =
            self.top.min(lines.len().saturating_sub(others + 1)).clamp(row.saturating_sub(others), row);

        let (before, after) = block.line();
        let margin = with_prompt(row, &lines[row][..lines[row].len() - before.len() - after.len()]);
        let prompt = |paint: &dyn Fn(&str) -> String| -> String {
            let above = (self.top..row)
                .map(|row| with_prompt(row, &paint(&in_one_row(&lines[row], size.columns))) + "\n");
            above.chain([margin.clone()]).collect()
        };
        let (plain, painted) = (prompt(&str::to_owned), prompt(&|line| self.paint(line)));
        let has_lines_below = row + 1 < lines.len();
        let below = others - (row - self.top);
        let assistant = Assistant::new(lines, row, below, session.to_vec(), self.has_colours);

        let mut keyboard = self.console.keyboard().ok_or(io::ErrorKind::Unsupported)?;
        let edited = keyboard.edit((&plain, &painted), (before, after), Some(Box::new(assistant)))?;
        // On an empty line with others under it, Ctrl-D deletes as it does elsewhere.
        let edited =
            edited.or(has_lines_below.then(|| Edited { text: String::new(), cursor: 0, key: Key::Delete }));
        Ok(edited.map(|edited| {
            let rows = terminal::size().rows_of(&(plain + &edited.text));
            (edited, rows)
        }))
    }

    /// Leaves every line of it on the screen, and gives its text.
    fn show_whole(&self, block: &Block) -> String {
        let lines = block.indented();
        for (row, line) in lines.iter().enumerate() {
            let shown = harmless(line);
            self.redraw(&(with_prompt(row, &self.paint(&shown)) + "\n"));
        }
        lines.join("\n")
    }

    fn paint(&self, code: &str) -> String {
        if self.has_colours { highlight(code) } else { code.into() }
    }

    fn redraw(&self, text: &str) {
        if terminal::can_redraw() {
            self.console.draw(text);
        }
    }
}
