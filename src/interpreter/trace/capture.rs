//! The host of a traced run, whose output goes into the rows rather than to the screen.

use std::io;
use std::path::{Path, PathBuf};

use super::Trace;
use crate::runtime::Host;

/// A question is shown with at most so many of the lines before it, which are enough for a menu.
const LINES_BEFORE_A_QUESTION: usize = 12;
const BYTES_BEFORE_A_QUESTION: usize = 4000;

pub struct Capture<H> {
    trace: Trace,
    inner: H,
    /// The end of what has been printed since the last question.
    unseen: String,
}

impl<H> Capture<H> {
    pub fn new(trace: Trace, inner: H) -> Self {
        Capture { trace, inner, unseen: String::new() }
    }

    fn keep_for_question(&mut self, text: &str) {
        let unseen = &mut self.unseen;
        unseen.push_str(text);
        let last_lines =
            unseen.rmatch_indices('\n').nth(LINES_BEFORE_A_QUESTION).map_or(0, |(end, _)| end + 1);
        let last_bytes = unseen.ceil_char_boundary(unseen.len().saturating_sub(BYTES_BEFORE_A_QUESTION));
        unseen.drain(..last_lines.max(last_bytes));
    }
}

impl<H: Host> Host for Capture<H> {
    fn write(&mut self, text: &str) -> io::Result<()> {
        self.trace.note_output(text);
        if self.inner.is_interactive() {
            self.keep_for_question(text);
        }
        Ok(())
    }

    fn read_line(&mut self, max_bytes: usize) -> io::Result<Option<String>> {
        self.inner.read_line(max_bytes)
    }

    /// The table comes only at the end, so the lines that lead up to a question are shown with it.
    fn ask(&mut self, question: &str, max_bytes: usize) -> io::Result<Option<String>> {
        let question = std::mem::take(&mut self.unseen) + question;
        self.inner.ask(if question.is_empty() { "ingresso> " } else { &question }, max_bytes)
    }

    fn is_interactive(&self) -> bool {
        self.inner.is_interactive()
    }

    fn arguments(&self) -> Vec<String> {
        self.inner.arguments()
    }

    fn read_file(&mut self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        self.inner.read_file(path, max_bytes)
    }

    fn write_file(&mut self, path: &Path, text: &str) -> io::Result<()> {
        self.inner.write_file(path, text)
    }

    fn identify(&self, path: &Path) -> PathBuf {
        self.inner.identify(path)
    }

    fn seconds(&self) -> f64 {
        self.inner.seconds()
    }

    fn is_interrupted(&mut self) -> bool {
        self.inner.is_interrupted()
    }

    fn catch_up(&mut self) {
        self.inner.catch_up();
    }
}
