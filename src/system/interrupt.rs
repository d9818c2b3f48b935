//! Ctrl-C as a flag, which long work polls.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// If this fails, Ctrl-C still ends the process in the usual way.
pub fn listen() {
    let _ = flag::register(SIGINT, Arc::clone(&REQUESTED));
}

pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

pub fn clear() {
    REQUESTED.store(false, Ordering::Relaxed);
}
