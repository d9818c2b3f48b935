//! The real machine, as a teacher's script sees it.

use std::path::{Path, PathBuf};

use super::{files, interrupt};
use crate::exercise::World;

pub const WORLD: World = World { read_file: files::read, identify, is_interrupted: interrupt::is_requested };

fn identify(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
