//! Input by lines and by words, and output, through the host.

use std::io;

use super::{Vm, cost, may_wait};
use crate::diagnostic::io::io_cause;
use crate::diagnostic::limits::Limit;
use crate::diagnostic::{Diagnostic, ErrorKind, Result, failure, fault};

/// Only a loop that waits for what can never come reads so many times after the end.
const MAX_READS_PAST_END: usize = 10_000;

/// The line from which words are being taken.
#[derive(Clone, Debug, Default)]
pub struct Input {
    line: String,
    taken: usize,
    /// How many times in a row it has been found ended.
    ends: usize,
    /// At a keyboard, lines can still come after Ctrl-D.
    has_ended: bool,
}

impl Input {
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn rest(&self) -> &str {
        &self.line[self.taken..]
    }

    fn drop_line(&mut self) {
        self.taken = self.line.len();
    }
}

impl Vm {
    pub fn write(&mut self, text: &str) -> Result<()> {
        self.owe(1 + text.len() / 64);
        self.host.write(text).map_err(|cause| match cause.kind() {
            io::ErrorKind::BrokenPipe => output_closed(),
            _ => Diagnostic::usage(format!("non riesco a scrivere il risultato: {}", io_cause(&cause)))
                .code(fault::UNUSABLE_FILE),
        })
    }

    /// Moves on to the next line; gives `false` at the end of input.
    fn fetch_line(&mut self, question: &str) -> Result<bool> {
        let max_bytes = self.room() / 2;
        let line = if self.host.is_interactive() {
            self.show_drawing();
            may_wait(|| self.host.ask(question, max_bytes))
        } else {
            self.host.read_line(max_bytes)
        };
        let line = line.map_err(|cause| unreadable(&cause, self.max_memory))?;
        let ends = if line.is_none() { self.input.ends + 1 } else { 0 };
        if ends > MAX_READS_PAST_END {
            self.input = Input::default();
            return Err(Diagnostic::new(
                ErrorKind::Limit,
                "l'ingresso è finito, ma il programma continua a leggere",
            )
            .help("a quel punto `leggi` dà sempre `nulla`: esci dal ciclo quando lo trovi"));
        }
        self.input = Input {
            ends,
            has_ended: self.input.has_ended || ends > 0,
            line: line.unwrap_or_default(),
            taken: 0,
        };
        // This pays for cutting the line into words too.
        self.charge(1 + cost::scanning(self.input.line.len()))?;
        Ok(ends == 0)
    }

    /// What follows the last word that was read, on its line.
    pub fn rest_of_line(&self) -> &str {
        self.input.rest()
    }

    pub fn drop_line(&mut self) {
        self.input.drop_line();
    }

    /// The rest of the current line or, if that is blank, the next line.
    pub fn read_line(&mut self, question: &str) -> Result<Option<String>> {
        self.host.note_question(question);
        let line = match self.input.rest().trim_start() {
            "" => self.fetch_line(question)?.then(|| std::mem::take(&mut self.input.line)),
            rest => Some(rest.to_owned()),
        };
        self.input.drop_line();
        self.host.note_read(line.as_ref().is_some_and(|line| !line.trim().is_empty()));
        Ok(line)
    }

    /// The next word, on whichever line. Blanks separate words, and so does what `also_separates`
    /// says; one of those right after the word is taken with it.
    pub fn read_word(&mut self, question: &str, also_separates: fn(char) -> bool) -> Result<Option<&str>> {
        let separates = |c: char| c.is_whitespace() || also_separates(c);
        self.host.note_question(question);
        while self.input.rest().trim_start_matches(separates).is_empty() {
            if !self.fetch_line(question)? {
                self.host.note_read(false);
                return Ok(None);
            }
        }
        self.host.note_read(true);
        let Input { line, taken, .. } = &mut self.input;
        let rest = line[*taken..].trim_start_matches(separates);
        let (word, after) = rest.split_at(rest.find(separates).unwrap_or(rest.len()));
        *taken = line.len() - after.strip_prefix(also_separates).unwrap_or(after).len();
        Ok(Some(word))
    }
}

pub fn unreadable(cause: &io::Error, max_memory: usize) -> Diagnostic {
    match cause.kind() {
        io::ErrorKind::BrokenPipe => output_closed(),
        io::ErrorKind::Interrupted => Diagnostic::interrupted(),
        io::ErrorKind::OutOfMemory => Limit::Memory { bytes: max_memory }.into(),
        _ => failure!(UNUSABLE_FILE, "non riesco a leggere l'ingresso: {}", io_cause(cause)),
    }
}

fn output_closed() -> Diagnostic {
    Diagnostic::new(ErrorKind::OutputClosed, "nessuno legge più quello che il programma scrive")
}
