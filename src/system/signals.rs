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
    watch(ending_signals().into_iter().chain([SIGQUIT]), move |signal| {
        tidy();
        let _ = low_level::emulate_default_handler(signal);
    });
}

/// From now on, Ctrl-Z raises `is_tidy` and has `tidy` called first. If it was raised already, the process
/// stops at once: the line editor, which sends the signal itself, takes the terminal back as soon as it can.
pub fn before_suspending(is_tidy: Arc<AtomicBool>, tidy: fn()) {
    // Only a shell's job can be resumed. For any other the system drops the signal, and must go on doing so.
    let is_a_job = getsid(None).is_ok_and(|session| session != getpgrp());
    if !is_a_job || is_ignored(SIGTSTP) == Some(true) {
        return;
    }
    let _ = flag::register_conditional_default(SIGTSTP, Arc::clone(&is_tidy));
    watch([SIGTSTP], move |signal| {
        // Until the process resumes, no other thread may undo on the screen what `tidy` has done.
        let _output = std::io::stdout().lock();
        if !is_tidy.swap(true, Ordering::SeqCst) {
            tidy();
            let _ = low_level::emulate_default_handler(signal);
        }
    });
}

fn watch(signals: impl IntoIterator<Item = i32>, answer: impl Fn(i32) + Send + 'static) {
    let Ok(mut signals) = Signals::new(signals) else { return };
    let _ = std::thread::Builder::new().spawn(move || signals.forever().for_each(answer));
}

/// Under `nohup` a closed terminal is ignored, and must stay so.
fn ending_signals() -> Vec<i32> {
    let hangup = (is_ignored(SIGHUP) == Some(false)).then_some(SIGHUP);
    let termination = (is_ignored(SIGTERM) != Some(true)).then_some(SIGTERM);
    hangup.into_iter().chain(termination).collect()
}

/// Only Linux tells.
fn is_ignored(signal: i32) -> Option<bool> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    // The mask has a bit for each signal, and the lowest is for signal 1.
    Some(u64::from_str_radix(mask.trim(), 16).ok()? & (1 << (signal - 1)) != 0)
}
