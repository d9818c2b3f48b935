//! Running the `gioco` binary from a test.

pub mod expectations;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;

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

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gioco"));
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

/// A temporary folder that holds these files.
pub fn folder_with(files: &[(&str, impl AsRef<[u8]>)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }
    folder
}

/// Says that the running test is skipped for want of `needed`; under CI, fails it.
pub fn skip(needed: &str, obstacle: &str) {
    assert!(std::env::var_os("CI").is_none(), "CI needs {needed}:\n{obstacle}");
    let test = std::thread::current();
    let notice = format!("SKIPPED {}: it needs {needed}\n", test.name().unwrap_or("a test"));
    // Straight to the stream, because the test harness hides what `eprintln!` prints.
    std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
}

/// Every file under a folder, by its path from there.
pub fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file());
    files
        .map(|path| {
            (
                path.strip_prefix(folder).unwrap().display().to_string().replace('\\', "/"),
                std::fs::read(path).unwrap(),
            )
        })
        .collect()
}
