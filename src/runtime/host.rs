//! The one way from a script to the world outside it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::picture::Drawing;
use crate::source::normalize;

/// What a script can reach: output, input, the screen, files and the clock.
///
/// Only [`write`](Host::write) is required. By default there is no input and there are no files.
pub trait Host {
    /// Takes what the script prints. A `BrokenPipe` error ends the run quietly.
    fn write(&mut self, text: &str) -> io::Result<()>;

    /// The next line of input without its line end, or `None` at the end. A line longer than
    /// `max_bytes` should be an `OutOfMemory` error.
    fn read_line(&mut self, _max_bytes: usize) -> io::Result<Option<String>> {
        Ok(None)
    }

    /// Shows a question to a person, and reads the answer as [`read_line`](Host::read_line) does.
    fn ask(&mut self, question: &str, max_bytes: usize) -> io::Result<Option<String>> {
        self.write(question)?;
        self.read_line(max_bytes)
    }

    /// Told before each read by the script what its question is, whether or not anyone is asked it.
    fn note_question(&mut self, _question: &str) {}

    /// Told after each read by the script whether it took anything but blanks.
    fn note_read(&mut self, _took_something: bool) {}

    /// Whether a person is typing the input, and so should be asked questions.
    fn is_interactive(&self) -> bool {
        false
    }

    /// The words that `argomenti` gives.
    fn arguments(&self) -> Vec<String> {
        Vec::new()
    }

    /// A file's bytes, for `importa` and `leggi_file`. One longer than `max_bytes` should be a
    /// `FileTooLarge` error.
    fn read_file(&mut self, _path: &Path, _max_bytes: usize) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Replaces a file's contents, for `scrivi_file`.
    fn write_file(&mut self, _path: &Path, _text: &str) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// One name for all the paths that lead to a file, so that a module runs once.
    fn identify(&self, path: &Path) -> PathBuf {
        path.components().collect()
    }

    /// Seconds since some fixed moment, never going back.
    fn seconds(&self) -> f64 {
        0.0
    }

    /// Waits for a moment if anyone is watching, and says whether it did.
    fn pause(&mut self, _seconds: f64) -> bool {
        false
    }

    /// The rows and columns of the screen, if a person is watching it and typing.
    fn screen_size(&self) -> Option<(usize, usize)> {
        None
    }

    /// Whether what is written may hold ANSI escapes for bold and for the 256 colours.
    fn has_colours(&self) -> bool {
        false
    }

    /// Empties the screen and goes to its top left corner, and says whether it could.
    fn clear_screen(&mut self) -> bool {
        false
    }

    /// Chooses where the next text goes, counting from 0, and says whether it could.
    fn move_cursor(&mut self, _row: usize, _column: usize) -> bool {
        false
    }

    /// A key that is pressed within so many seconds, by the name that `leggi_un_tasto` gives it. After an
    /// `Unsupported` error the script takes a word of the input instead.
    fn read_key(&mut self, _seconds: f64) -> io::Result<Option<String>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Given the script's drawing if it has changed, before a question and after a run.
    fn show_drawing(&mut self, _drawing: &Drawing) {}

    /// Told when a run is over, however it has ended, so that the screen can be put back as it was.
    fn end_run(&mut self) {}

    /// Polled every few thousand steps; `true` stops the run.
    fn is_interrupted(&mut self) -> bool {
        false
    }

    /// In a browser, follows a poll at the first point where the run can be suspended.
    #[doc(hidden)]
    fn catch_up(&mut self) {}
}

/// Goes round each call through a pointer that can lead to a host that waits.
///
/// A browser cannot block, so the page's build unwinds the stack and later rewinds it. That makes code
/// slower, so it is done only for the functions that lead here, and `web/build` finds them by this name.
#[cfg_attr(target_family = "wasm", inline(never))]
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn may_wait<T>(call: impl FnOnce() -> T) -> T {
    call()
}

/// A [`Host`] with its input and output in memory. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct MemoryHost {
    input: Rc<RefCell<VecDeque<String>>>,
    output: Rc<RefCell<String>>,
}

impl MemoryHost {
    /// A host whose script will read `input`.
    pub fn with_input(input: &str) -> Self {
        let lines = normalize(input).lines().map(String::from).collect();
        MemoryHost { input: Rc::new(RefCell::new(lines)), output: Rc::default() }
    }

    /// What has been printed since the last call.
    pub fn take_output(&self) -> String {
        self.output.take()
    }
}

impl Host for MemoryHost {
    fn write(&mut self, text: &str) -> io::Result<()> {
        self.output.borrow_mut().push_str(text);
        Ok(())
    }

    fn read_line(&mut self, _max_bytes: usize) -> io::Result<Option<String>> {
        Ok(self.input.borrow_mut().pop_front())
    }
}
