//! Ctrl-C, and the signals that end a process, as a flag that long work polls.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::exercise::Cancellation;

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

pub fn cancellation() -> Cancellation {
    Cancellation(Arc::clone(&REQUESTED))
}

/// Does work that has processes and files to clear away. A request to terminate, or a terminal that
/// is closed, interrupts it as Ctrl-C would, and ends the process only afterwards.
pub fn tidily<T>(work: impl FnOnce() -> T) -> T {
    let received = Arc::new(AtomicUsize::new(0));
    let is_over = Arc::new(AtomicBool::new(false));
    for signal in ending_signals() {
        let _ = flag::register_conditional_default(signal, Arc::clone(&is_over));
        let _ = flag::register_usize(signal, Arc::clone(&received), signal as usize);
        let _ = flag::register(signal, Arc::clone(&REQUESTED));
    }
    let result = work();
    is_over.store(true, Ordering::SeqCst);
    if let signal @ 1.. = received.load(Ordering::SeqCst) {
        let _ = low_level::emulate_default_handler(signal as i32);
    }
    result
}

/// From now on, a signal that ends the process has `tidy` called first.
#[cfg(unix)]
pub fn before_terminating(tidy: fn()) {
    let Ok(mut signals) = signal_hook::iterator::Signals::new(
        ending_signals().into_iter().chain([signal_hook::consts::SIGQUIT]),
    ) else {
        return;
    };
    let _ = std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            tidy();
            let _ = low_level::emulate_default_handler(signal);
        }
    });
}

/// Windows gives no such request.
#[cfg(not(unix))]
pub fn before_terminating(_tidy: fn()) {}

/// Under `nohup` a closed terminal is ignored, and must stay so. Only Linux tells whether it is.
fn ending_signals() -> Vec<i32> {
    const SIGHUP: i32 = 1;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    match ignored {
        Some(mask) => [SIGHUP, SIGTERM].into_iter().filter(|signal| mask >> (signal - 1) & 1 == 0).collect(),
        None => vec![SIGTERM],
    }
}
