//! A script's questions, answered in the line editor where the terminal allows.

use std::cell::{RefCell, RefMut};
use std::io;

use super::{Console, LONGEST_QUESTION};
use crate::diagnostic::text::harmless;
use crate::runtime::Host;
use crate::source::normalize;
use crate::system::keyboard::Keyboard;
use crate::system::{interrupt, terminal};

impl Console {
    /// The editor draws the whole of its line, so what was written there becomes part of its prompt.
    pub(super) fn put_question(&mut self, question: &str, max_bytes: usize) -> io::Result<Option<String>> {
        let (whole_lines, rest) = question.split_at(question.rfind('\n').map_or(0, |end| end + 1));
        self.write(whole_lines)?;
        let prompt = self.streams.borrow().open_line.clone() + rest;
        let pasted = self.streams.borrow_mut().pasted.pop_front();
        if let Some(line) = pasted {
            self.write(&format!("{rest}{}\n", harmless(&line)))?;
            return Ok(Some(line));
        }
        let can_edit = terminal::can_redraw() && prompt.len() < LONGEST_QUESTION && !prompt.contains('\r');
        if !can_edit || self.keyboard().is_none() {
            self.write(rest)?;
            return self.read_line(max_bytes);
        }
        self.take_back_open_line();
        self.edit_answer(&prompt)
    }

    /// The editor clears only the row that it starts on, so a line that has wrapped is erased for it.
    fn take_back_open_line(&self) {
        let mut written = std::mem::take(&mut self.streams.borrow_mut().open_line);
        // After a line that just fills its last row, the cursor is still on that row.
        written.pop();
        let rows_above = terminal::size().rows_of(&written) - 1;
        if rows_above > 0 {
            self.draw(&terminal::erasing(rows_above));
        }
    }

    /// The line editor, if the input is a terminal.
    pub fn keyboard(&self) -> Option<RefMut<'_, Keyboard>> {
        if !self.reads_terminal {
            return None;
        }
        let keyboard = self.keyboard.get_or_init(|| Keyboard::new().map(RefCell::new));
        Some(keyboard.as_ref()?.borrow_mut())
    }

    fn edit_answer(&self, prompt: &str) -> io::Result<Option<String>> {
        let mut keyboard = self.keyboard().ok_or(io::ErrorKind::Unsupported)?;
        let edited = loop {
            if interrupt::is_requested() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            match keyboard.edit((prompt, prompt), ("", ""), None) {
                // Bytes that are not UTF-8 cost the line, not the run.
                Err(cause) if cause.kind() == io::ErrorKind::InvalidData => {}
                edited => break edited?,
            }
        };
        self.streams.borrow_mut().hold.note_written("\n");
        Ok(edited.map(|edited| {
            let pasted = &mut self.streams.borrow_mut().pasted;
            pasted.extend(normalize(&edited.text).lines().map(String::from));
            pasted.pop_front().unwrap_or_default()
        }))
    }

    /// What was pasted for one run must not answer the next.
    pub fn drop_pasted_lines(&self) {
        self.streams.borrow_mut().pasted.clear();
    }
}
