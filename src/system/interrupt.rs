//! Ctrl-C, and the signals that end a process, as a flag that long work polls.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use crate::exercise::Cancellation;

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// If this fails, Ctrl-C still ends the process in the usual way.
pub fn listen() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&REQUESTED));
    #[cfg(windows)]
    let _ = ctrlc::set_handler(|| REQUESTED.store(true, Ordering::Relaxed));
}

pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

pub fn clear() {
    REQUESTED.store(false, Ordering::Relaxed);
}

pub fn cancellation() -> Cancellation {
    Cancellation(Arc::clone(&REQUESTED))
}

/// Does work that has processes and files to clear away, before any request to terminate is heeded.
#[cfg(unix)]
pub fn tidily<T>(work: impl FnOnce() -> T) -> T {
    super::signals::tidily(&REQUESTED, work)
}

/// Windows gives no such request, and a job object ends the processes.
#[cfg(windows)]
pub fn tidily<T>(work: impl FnOnce() -> T) -> T {
    work()
}
