//! A script's hold on the terminal: the cursor, single keys and drawings, and giving it all back.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::Console;
use crate::picture::Drawing;
use crate::system::{keys, terminal};

const HIDE_CURSOR: &str = "\x1B[?25l";
const SHOW_CURSOR: &str = "\x1B[?25h";
const PLAIN_STYLE: &str = "\x1B[0m";
/// On a larger terminal a drawing would only take longer.
const LARGEST_DRAWING: usize = 300;

/// Shared with the answer to Ctrl-Z, which shows the cursor behind the script's back.
static CURSOR_IS_SHOWN: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));

/// What has to be undone.
#[derive(Default)]
pub(super) struct Hold {
    reads_keys: bool,
    has_escapes: bool,
    /// Known only once the script has placed the cursor.
    rows: Option<Rows>,
}

#[derive(Clone, Copy, Default)]
struct Rows {
    cursor: usize,
    /// The lowest that the cursor has been on.
    lowest: usize,
}

impl Hold {
    pub(super) fn note_written(&mut self, text: &str) {
        self.has_escapes |= text.contains('\x1B');
        if let Some(rows) = self.rows {
            self.note_row(rows.cursor + text.matches('\n').count());
        }
    }

    fn note_row(&mut self, row: usize) {
        let rows = self.rows.get_or_insert_default();
        rows.cursor = row;
        rows.lowest = rows.lowest.max(row);
    }
}

/// Only a panic gets here with anything left to undo.
impl Drop for Hold {
    fn drop(&mut self) {
        if self.reads_keys || !CURSOR_IS_SHOWN.load(Ordering::SeqCst) {
            restore_at_once();
        }
    }
}

fn restore_at_once() {
    keys::stop();
    restore_cursor_and_style();
}

fn restore_cursor_and_style() {
    if terminal::wants_colour(&io::stdout()) {
        let _ = write!(io::stdout(), "{PLAIN_STYLE}{SHOW_CURSOR}").and_then(|()| io::stdout().flush());
    }
}

fn restore_on_signals() {
    #[cfg(unix)]
    {
        static WATCH: std::sync::Once = std::sync::Once::new();
        WATCH.call_once(|| {
            crate::system::signals::before_terminating(restore_at_once);
            crate::system::signals::before_suspending(Arc::clone(&CURSOR_IS_SHOWN), restore_cursor_and_style);
        });
    }
}

impl Console {
    pub(super) fn clear(&self) {
        self.draw("\x1B[H\x1B[2J");
        self.streams.borrow_mut().hold.rows = Some(Rows::default());
    }

    pub(super) fn place_cursor(&self, row: usize, column: usize) {
        restore_on_signals();
        let row = row.min(terminal::size().rows.saturating_sub(1));
        let was_shown = CURSOR_IS_SHOWN.swap(false, Ordering::SeqCst);
        self.print(&format!("{}\x1B[{};{}H", if was_shown { HIDE_CURSOR } else { "" }, row + 1, column + 1));
        let streams = &mut *self.streams.borrow_mut();
        streams.hold.note_row(row);
        // What is on this line is no longer known, so the line editor must not draw it again.
        streams.open_line = "\r".into();
    }

    pub(super) fn next_key(&self, seconds: f64) -> io::Result<Option<String>> {
        if !self.reads_terminal {
            return Err(io::ErrorKind::Unsupported.into());
        }
        self.flush()?;
        if !std::mem::replace(&mut self.streams.borrow_mut().hold.reads_keys, true) {
            restore_on_signals();
            keys::start()?;
        }
        keys::next(Duration::from_secs_f64(seconds))
    }

    /// For a question, whose answer must be seen as it is typed.
    pub(super) fn lend_keyboard(&self) {
        if std::mem::take(&mut self.streams.borrow_mut().hold.reads_keys) {
            keys::drop_unread();
            keys::stop();
        }
        if !CURSOR_IS_SHOWN.swap(true, Ordering::SeqCst) {
            self.print_escape(SHOW_CURSOR);
        }
    }

    /// An escape takes no room on the screen, so it is no part of the open line.
    fn print_escape(&self, escape: &str) {
        let line = self.streams.borrow().open_line.clone();
        self.print(escape);
        self.streams.borrow_mut().open_line = line;
    }

    /// Leaves the terminal as it was found, with the cursor under all that has been written.
    pub fn release_screen(&self) {
        self.lend_keyboard();
        let Hold { has_escapes, rows, .. } = std::mem::take(&mut self.streams.borrow_mut().hold);
        if has_escapes && self.has_colours {
            self.print_escape(PLAIN_STYLE);
        }
        match rows {
            Some(Rows { cursor, lowest }) if cursor < lowest => {
                self.draw(&format!("\x1B[{};1H\n", lowest + 1))
            }
            Some(_) => self.finish_line(),
            None => {}
        }
        self.streams.borrow_mut().hold = Hold::default();
    }

    pub(super) fn print_drawing(&self, drawing: &Drawing) {
        if self.writes_terminal && !drawing.is_empty() {
            let terminal::Size { columns, rows } = terminal::size();
            let (columns, rows) = (columns.saturating_sub(1), rows.saturating_sub(3));
            self.finish_line();
            self.print(&drawing.in_dots(
                columns.min(LARGEST_DRAWING),
                rows.min(LARGEST_DRAWING),
                self.has_colours,
            ));
        }
    }
}
