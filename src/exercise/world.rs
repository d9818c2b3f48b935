//! What a teacher's script may reach beyond its case, and the flag that calls long work off.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::own_file::OwnFile;
use super::{Answer, Input, Task};
use crate::diagnostic::Result;

#[derive(Clone)]
pub struct World {
    pub read_file: fn(&Path, usize) -> io::Result<Vec<u8>>,
    pub identify: fn(&Path) -> PathBuf,
    /// The files under a folder, by their paths from it.
    pub list_folder: fn(&Path) -> io::Result<Vec<PathBuf>>,
    pub toolbox: Arc<dyn Toolbox>,
    /// The command line's words for the script's `parametro`s.
    pub parameters: Vec<(String, String)>,
    pub cancellation: Cancellation,
}

/// Runs the teacher's own programs, in any language of the submissions.
pub trait Toolbox: Send + Sync {
    /// As a solution of `task`, so without the questions that it asks.
    fn answer(&self, file: &OwnFile, task: &Task, input: &Input) -> Result<Answer>;

    /// The lines other than questions that `answer` leaves out because they come before the first
    /// read. `None` if the program reads nothing.
    fn greeting(&self, file: &OwnFile, task: &Task, input: &Input) -> Result<Option<Vec<String>>>;

    /// Whether the code that answers for `task` names a way to draw at random.
    fn may_draw(&self, file: &OwnFile, task: &Task) -> bool;

    /// All that it prints.
    fn output(&self, file: &OwnFile, task: &Task, input: &Input) -> Result<String>;
}

/// A flag that any thread or signal handler may raise, and that long work polls.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(pub Arc<AtomicBool>);

impl Cancellation {
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
