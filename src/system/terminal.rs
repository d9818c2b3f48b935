//! What the terminal can do, and how large it is.

use std::io::{self, IsTerminal};

use terminal_size::{Height, Width, terminal_size_of};

use crate::diagnostic::text::visible_width;

#[derive(Clone, Copy)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

/// Whether a stream should be coloured.
pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && !is_dumb() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// These are the terminals on which rustyline edits nothing.
fn is_dumb() -> bool {
    // Asking also turns the escapes on, which a console window does not do by itself.
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return true;
    }
    std::env::var("TERM").is_ok_and(|name| ["dumb", "cons25", "emacs"].contains(&&*name.to_lowercase()))
}

/// Whether what has been written on standard output can be drawn again.
pub fn can_redraw() -> bool {
    io::stdout().is_terminal() && !is_dumb()
}

/// Whether Windows has opened the window for this run alone, as on a double click, and will close it at
/// the end. Nothing has been written in such a window, and no shell has left its mark.
pub fn is_own_window() -> bool {
    let is_console = cfg!(windows) && io::stdin().is_terminal() && io::stdout().is_terminal();
    is_console && !is_under_a_shell() && crossterm::cursor::position().is_ok_and(|place| place == (0, 0))
}

/// `cmd` sets its prompt, bash its level, and PowerShell adds the user's own folder of modules.
fn is_under_a_shell() -> bool {
    let setting = |name| std::env::var(name).ok();
    let modules = setting("PSModulePath").zip(setting("USERPROFILE"));
    setting("PROMPT").or(setting("SHLVL")).is_some()
        || modules.is_some_and(|(folders, home)| folders.contains(&home))
}

/// The size of standard output, or the usual one if it has none.
pub fn size() -> Size {
    let (Width(columns), Height(rows)) = terminal_size_of(io::stdout()).unwrap_or((Width(80), Height(24)));
    Size { columns: columns.into(), rows: rows.into() }
}

/// `None` where lines can be of any length, as in a file.
pub fn output_width() -> Option<usize> {
    terminal_size_of(io::stdout()).map(|(Width(columns), _)| columns.into())
}

pub fn error_width() -> Option<usize> {
    terminal_size_of(io::stderr()).map(|(Width(columns), _)| columns.into())
}

impl Size {
    /// How many rows a text takes, with the cursor after it.
    pub fn rows_of(self, text: &str) -> usize {
        text.split('\n').map(|line| visible_width(line) / self.columns + 1).sum()
    }
}

/// What takes the cursor to the start of the row so many above, and clears the screen from there.
pub fn erasing(rows: usize) -> String {
    if rows == 0 { "\r\x1B[J".into() } else { format!("\x1B[{rows}A\r\x1B[J") }
}
