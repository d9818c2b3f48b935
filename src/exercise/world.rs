//! What a teacher's script may reach beyond its case, and how long work is called off.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Clone)]
pub struct World {
    pub read_file: fn(&Path, usize) -> io::Result<Vec<u8>>,
    pub identify: fn(&Path) -> PathBuf,
    pub cancellation: Cancellation,
}

/// A flag that any thread or signal handler may raise, and that long work polls.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(pub Arc<AtomicBool>);

impl Cancellation {
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
