//! Standard input, where Ctrl-C ends a wait with an `Interrupted` error.

use std::io::{self, Read};

use crate::system::interrupt;

pub(super) struct Stdin;

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        wait_for_input();
        let count = if interrupt::is_requested() { 0 } else { io::stdin().read(buffer)? };
        if interrupt::is_requested() { Err(io::ErrorKind::Interrupted.into()) } else { Ok(count) }
    }
}

/// A signal restarts `read` but not `poll`. The time-out covers one that comes just before.
#[cfg(unix)]
fn wait_for_input() {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 200_000_000 };
    let stdin = io::stdin();
    while !interrupt::is_requested() {
        let ready = poll(&mut [PollFd::new(&stdin, PollFlags::IN)], Some(&PATIENCE));
        let has_nothing_yet = matches!(ready, Ok(0) | Err(rustix::io::Errno::INTR));
        if !has_nothing_yet {
            return;
        }
    }
}

/// On Windows, Ctrl-C itself ends a read from the console.
#[cfg(not(unix))]
fn wait_for_input() {}
