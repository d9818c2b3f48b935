//! The real machine, as a teacher's script sees it.

use std::path::{Path, PathBuf};

use super::{files, interrupt};
use crate::exercise::World;

/// Ctrl-C cancels what is done in it.
pub fn world() -> World {
    World { read_file: files::read, identify, cancellation: interrupt::cancellation() }
}

fn identify(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
