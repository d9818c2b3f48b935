//! Makes a chosen write fail, so that tests can try each in turn.
//!
//! With `GIOCO_FAIL_WRITE=7` the seventh fails. With `7+` so do all the later ones, which leaves the
//! disk as a process killed at that moment would.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};

pub fn before_write() -> io::Result<()> {
    static WRITES: AtomicUsize = AtomicUsize::new(0);
    let Ok(setting) = std::env::var("GIOCO_FAIL_WRITE") else { return Ok(()) };
    let this = WRITES.fetch_add(1, Ordering::Relaxed) + 1;
    let is_chosen = |first: usize| this == first || (this > first && setting.ends_with('+'));
    if setting.trim_end_matches('+').parse().is_ok_and(is_chosen) {
        return Err(io::ErrorKind::StorageFull.into());
    }
    Ok(())
}
