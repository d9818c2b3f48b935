//! What the tests share: above all, running the `gioco` binary.

pub mod bank;
pub mod expectations;
mod files;
pub mod markdown;
pub mod tools;

use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;
pub use files::{contents, folder_with, project_files, read, root, stored, write, zipped};

pub const GIOCO: &str = env!("CARGO_BIN_EXE_gioco");
/// Only so that a hang fails the test instead of the whole run.
const PATIENCE: Duration = Duration::from_secs(600);

#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// The standard output of a run that must have ended well, with nothing on standard error.
    #[track_caller]
    pub fn success(self) -> String {
        assert!(self.status == 0 && self.stderr.is_empty(), "{}", self.transcript());
        self.stdout
    }

    /// All that the run did, for a snapshot.
    pub fn transcript(&self) -> String {
        format!("{}{}[exit status {}]", self.stdout, self.stderr, self.status)
    }
}

pub fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(GIOCO);
    command.current_dir(folder).args(arguments).timeout(PATIENCE);
    command
}

pub fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).expect("gioco writes UTF-8");
    let status = output.status.code().unwrap_or_else(|| panic!("gioco was killed: {output:?}"));
    Run { status, stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn gioco_in(folder: &Path, arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    finish(command(folder, arguments).write_stdin(input))
}

/// Runs in the project's root.
pub fn gioco(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    gioco_in(root(), arguments, input)
}

#[track_caller]
pub fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "no `{words}` in:\n{text}");
}

/// The run must have ended with the status of a wrong command or file, and with these words.
#[track_caller]
pub fn assert_refused(run: &Run, words: &str) {
    assert!(run.status == 2 && run.stderr.contains(words), "{}", run.transcript());
}
