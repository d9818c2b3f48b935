//! Systems other than Linux and Windows: no confinement, no limit on memory, and time by the clock.

use std::fs::File;
use std::io;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use super::{Job, Limits, Role, Usage};

/// The clock stands in for processor time, so it gets a wide margin.
const CLOCK_MARGIN: u32 = 5;

pub fn check_confinement() -> Result<(), String> {
    Err("l'isolamento esiste solo su Linux".into())
}

pub fn stream() -> io::Result<File> {
    tempfile::tempfile()
}

pub fn restrict(command: &mut Command, _job: &Job, _limits: Limits, is_confined: bool) -> io::Result<()> {
    std::os::unix::process::CommandExt::process_group(command, 0);
    if is_confined { Err(io::ErrorKind::Unsupported.into()) } else { Ok(()) }
}

pub fn kill(child: &mut Child) {
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill();
}

pub struct Watcher<'a> {
    child: &'a mut Child,
    started: Instant,
}

impl<'a> Watcher<'a> {
    pub fn new(child: &'a mut Child, _role: Role, _limits: Limits) -> io::Result<Self> {
        Ok(Watcher { child, started: Instant::now() })
    }

    pub fn ends_within(&mut self, time: Duration) -> io::Result<bool> {
        std::thread::sleep(time.min(self.started.elapsed()));
        Ok(self.child.try_wait()?.is_some())
    }

    pub fn usage(&self, _role: Role) -> io::Result<Usage> {
        Ok(Usage {
            cpu: self.started.elapsed() / CLOCK_MARGIN,
            memory_bytes: 0,
            written_bytes: 0,
            is_asleep: false,
        })
    }
}
