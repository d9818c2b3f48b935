//! Runs an untrusted program under limits and, on Linux, confined.
//!
//! The three standard streams are files. So nothing can block on a pipe, the limit on output is a
//! limit on file size, and a program's progress through its input can be read off its position.
//! Time is judged by what the program spent and not by the clock, so that a busy machine changes
//! no verdict.

#[cfg(target_os = "linux")]
mod forker;
mod job;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(any(target_os = "linux", windows)))]
mod portable;
mod runner;
mod scratch;
mod streams;
#[cfg(target_os = "linux")]
#[cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64")),
    path = "unfiltered.rs"
)]
mod syscalls;
#[cfg(windows)]
mod windows;

use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

pub use job::{Job, Role, find_program, programs_called, setting};
#[cfg(target_os = "linux")]
use linux as platform;
#[cfg(not(any(target_os = "linux", windows)))]
use portable as platform;
#[cfg(windows)]
use windows as platform;

pub use runner::Runner;
use streams::Streams;

pub use super::bounds::{Exit, Limits, Sandbox};

/// How often a running program is looked at.
const TICK: Duration = Duration::from_millis(10);
/// A program may sleep this much longer than it may compute.
const SLEEP_ALLOWANCE: Duration = Duration::from_secs(2);
/// One that got less than this share of a core, for a minute or more, was never given a fair run.
const STARVATION_FACTOR: u32 = 100;
const MINUTE: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub struct Finished {
    pub exit: Exit,
    pub output: Vec<u8>,
    pub errors: String,
}

/// What a running program has used so far.
struct Usage {
    cpu: Duration,
    memory_bytes: u64,
    /// To any file or stream.
    written_bytes: u64,
    is_asleep: bool,
}

/// What this system lacks in order to confine a program, if anything.
pub fn check_confinement() -> Result<(), String> {
    platform::check_confinement()
}

impl Sandbox {
    /// An error is never the program's fault. Cancelling gives `Interrupted`.
    pub fn run(&self, job: &Job, input: &[u8], limits: Limits) -> io::Result<Finished> {
        let streams = Streams::new(job)?;
        streams.start(input)?;
        let mut command = job.command(&streams)?;
        platform::restrict(&mut command, job, limits, self.is_confined)?;
        let mut child = command.spawn()?;
        let stopped = platform::Watcher::new(&mut child, job.role, limits)
            .and_then(|mut watcher| self.watch(&mut watcher, job.role, limits, &streams));
        platform::kill(&mut child);
        let status = child.wait()?;
        streams.finish(stopped?.map_or_else(|| exit_of(status), Ok), limits)
    }

    /// Waits until the program ends, or gives the limit for which it must be stopped.
    fn watch(
        &self,
        watcher: &mut platform::Watcher,
        role: Role,
        limits: Limits,
        streams: &Streams,
    ) -> io::Result<Option<Exit>> {
        let (started, mut slept) = (Instant::now(), Duration::ZERO);
        let starved = (limits.cpu * STARVATION_FACTOR).clamp(MINUTE, 10 * MINUTE + limits.cpu);
        while !watcher.ends_within(TICK)? {
            if self.cancellation.is_requested() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            let usage = watcher.usage(role)?;
            // A tool sleeps while its children work.
            if usage.is_asleep && role != Role::Tool {
                slept += TICK;
            }
            if let Some(overflow) = streams.overflow(limits, usage.written_bytes) {
                return Ok(Some(overflow));
            } else if usage.memory_bytes > limits.memory_bytes {
                return Ok(Some(Exit::OutOfMemory));
            } else if usage.cpu > limits.cpu || slept > limits.cpu + SLEEP_ALLOWANCE {
                return Ok(Some(Exit::OutOfTime));
            } else if started.elapsed() > starved {
                return Err(io::Error::new(io::ErrorKind::InvalidData, "il computer è troppo occupato"));
            }
        }
        Ok(None)
    }
}

fn exit_of(status: ExitStatus) -> io::Result<Exit> {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return match rustix::process::Signal::from_named_raw(signal) {
            Some(rustix::process::Signal::XCPU) => Ok(Exit::OutOfTime),
            // No mistake in a program does this: the machine ran out of memory, or somebody ended it.
            Some(rustix::process::Signal::KILL) => {
                Err(io::Error::new(io::ErrorKind::InvalidData, "il sistema l'ha fermata"))
            }
            _ => Ok(Exit::Crashed),
        };
    }
    #[cfg(windows)]
    if let Some(exit) = status.code().and_then(windows::exit_of) {
        return exit;
    }
    Ok(Exit::Status(status.code().unwrap_or_default()))
}
