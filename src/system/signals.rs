//! Unix's signals that end or suspend a process.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rustix::process::{getpgrp, getsid};
use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::{flag, low_level};

/// A request to terminate, or a terminal that is closed, raises `requested` as Ctrl-C would, and ends
/// the process only after the work.
pub fn tidily<T>(requested: &Arc<AtomicBool>, work: impl FnOnce() -> T) -> T {
    let received = Arc::new(AtomicUsize::new(0));
    let is_over = Arc::new(AtomicBool::new(false));
    for signal in ending_signals() {
        let _ = flag::register_conditional_default(signal, Arc::clone(&is_over));
        let _ = flag::register_usize(signal, Arc::clone(&received), signal as usize);
        let _ = flag::register(signal, Arc::clone(requested));
    }
    let result = work();
    is_over.store(true, Ordering::SeqCst);
    if let signal @ 1.. = received.load(Ordering::SeqCst) {
        let _ = low_level::emulate_default_handler(signal as i32);
    }
    result
}

/// From now on, a signal that ends the process has `tidy` called first.
pub fn before_terminating(tidy: fn()) {
    before(ending_signals().into_iter().chain([SIGQUIT]), tidy);
}

/// From now on, Ctrl-Z has `tidy` called first.
pub fn before_suspending(tidy: fn()) {
    // Only a shell's job can be resumed. For any other the system drops the signal, and must go on doing so.
    if getsid(None).is_ok_and(|session| session != getpgrp()) {
        before([SIGTSTP], tidy);
    }
}

fn before(signals: impl IntoIterator<Item = i32>, tidy: fn()) {
    let Ok(mut signals) = Signals::new(signals) else { return };
    let _ = std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            tidy();
            let _ = low_level::emulate_default_handler(signal);
        }
    });
}

/// Under `nohup` a closed terminal is ignored, and must stay so. Only Linux tells whether it is.
fn ending_signals() -> Vec<i32> {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let Some(ignored) = ignored else { return vec![SIGTERM] };
    // The mask has a bit for each signal, and the lowest is for signal 1.
    let is_heeded = |signal: &i32| ignored & (1 << (signal - 1)) == 0;
    [SIGHUP, SIGTERM].into_iter().filter(is_heeded).collect()
}
