//! The REPL: a session fed by a line editor or by a pipe.

mod assistant;
mod block;
mod commands;
mod editor;
mod exercises;
mod highlight;
mod prompts;
mod session;
mod transcript;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use editor::Editor;
pub use session::Repl;

use crate::assist::Entry;
use crate::diagnostic::io::io_cause;
use crate::diagnostic::limits::{Limit, MAX_SOURCE_BYTES};
use crate::diagnostic::{Diagnostic, ErrorKind, Report};
use crate::resolve::Mode;
use crate::runtime::Host;
use crate::system::interrupt;

impl Repl {
    /// Reads entries to the end, and gives the exit status.
    pub fn interact(mut self) -> u8 {
        if !io::stdin().is_terminal() {
            self.read_from_pipe();
            return self.status;
        }
        let version = env!("CARGO_PKG_VERSION");
        self.console.print(&format!("gioco {version}. Scrivi `aiuto` per cominciare, `esci` per uscire.\n"));
        match Editor::new(&self.console) {
            Some(editor) => self.read_from_editor(editor),
            None => self.read_from_pipe(),
        }
        0
    }

    fn read_from_editor(&mut self, mut editor: Editor) {
        while let Some(entry) = editor.read_entry(&self.interpreter) {
            if self.submit(&entry).is_break() {
                return;
            }
        }
    }

    fn read_from_pipe(&mut self) {
        let mut entry = Entry::default();
        loop {
            match self.console.read_line(MAX_SOURCE_BYTES) {
                Ok(Some(line)) => {
                    let is_whole = entry.add_line(&line);
                    if is_whole && self.submit(&entry.take()).is_break() {
                        return;
                    }
                }
                Ok(None) => {
                    _ = self.submit(&entry.take());
                    return;
                }
                Err(cause) => {
                    _ = self.fail(&unreadable_input(&cause).into());
                    return;
                }
            }
        }
    }

    fn submit(&mut self, text: &str) -> ControlFlow<()> {
        let outcome = match commands::recognise(text, &self.interpreter) {
            _ if text.trim().is_empty() => Ok(ControlFlow::Continue(())),
            Some((command, argument)) => self.command(command, argument),
            None => {
                let entry = self.interpreter.entry(text);
                self.run(entry, Mode::Entry, &[]).map(ControlFlow::Continue)
            }
        };
        self.console.finish_line();
        self.console.drop_pasted_lines();
        outcome.unwrap_or_else(|report| self.fail(&report))
    }

    /// Reports a failure, and tells whether the session can go on after it.
    pub fn fail(&mut self, report: &Report) -> ControlFlow<()> {
        self.console.report(report);
        self.status = report.kind().exit_status();
        interrupt::clear();
        match report.kind() {
            ErrorKind::OutputClosed => ControlFlow::Break(()),
            ErrorKind::Interrupted if !self.console.is_interactive() => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }
}

fn unreadable_input(cause: &io::Error) -> Diagnostic {
    match cause.kind() {
        io::ErrorKind::Interrupted => Diagnostic::interrupted(),
        io::ErrorKind::OutOfMemory => Limit::SourceSize.into(),
        _ => Diagnostic::usage(format!("non riesco a leggere l'ingresso: {}", io_cause(cause))),
    }
}
