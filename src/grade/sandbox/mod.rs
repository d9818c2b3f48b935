//! Runs an untrusted program under limits and, on Linux, confined.
//!
//! The three standard streams are files. So nothing can block on a pipe, the limit on output is a
//! limit on file size, and a program's progress through its input can be read off its position.
//! Time is judged by what the program spent and not by the clock, so that a busy machine changes
//! no verdict.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;
#[cfg(target_os = "linux")]
mod syscalls;

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

#[cfg(target_os = "linux")]
use linux as platform;
#[cfg(not(target_os = "linux"))]
use portable as platform;

use crate::system::interrupt;

/// How often a running program is looked at.
const TICK: Duration = Duration::from_millis(10);
/// A program may sleep this much longer than it may compute.
const SLEEP_ALLOWANCE: Duration = Duration::from_secs(2);
/// One that got less than this share of a core, for a minute or more, was never given a fair run.
const STARVATION_FACTOR: u32 = 100;
const MINUTE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sandbox {
    Confined,
    /// The limits alone, for `--senza-isolamento`.
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// One process, which writes nothing but its standard streams.
    Program,
    /// May start others, and write in its folder.
    Tool,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub cpu: Duration,
    pub memory_bytes: u64,
    /// For each stream, and each file that a tool writes.
    pub output_bytes: u64,
}

#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux confines"))]
pub struct Job<'a> {
    pub command: Command,
    pub role: Role,
    /// Where it runs. It sees this and `readable`, and nothing else.
    pub folder: &'a Path,
    pub readable: &'a [PathBuf],
    pub input: &'a [u8],
    pub limits: Limits,
    /// The address sanitizer reserves terabytes that it never touches.
    pub reserves_addresses: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Status(i32),
    Crashed,
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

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
    is_asleep: bool,
}

impl Sandbox {
    /// The confined sandbox, or what this system lacks for it.
    pub fn confined() -> Result<Sandbox, String> {
        platform::check_confinement().map(|()| Sandbox::Confined)
    }

    /// An error is never the program's fault. Ctrl-C gives `Interrupted`.
    pub fn run(self, mut job: Job) -> io::Result<Finished> {
        let [mut input, output, errors] = [platform::stream()?, platform::stream()?, platform::stream()?];
        input.write_all(job.input)?;
        input.rewind()?;
        job.command.current_dir(job.folder).stdin(input);
        job.command.stdout(output.try_clone()?).stderr(errors.try_clone()?);
        platform::restrict(&mut job, self)?;

        let is_flooded = || {
            let is_full =
                |stream: &File| stream.metadata().is_ok_and(|it| it.len() >= job.limits.output_bytes);
            is_full(&output) || is_full(&errors)
        };
        let mut child = job.command.spawn()?;
        let stopped = watch(&mut child, job.role, job.limits, is_flooded);
        platform::kill(&mut child);
        let status = child.wait()?;
        let exit = match stopped? {
            _ if is_flooded() => Exit::TooMuchOutput,
            Some(exit) => exit,
            None => exit_of(status)?,
        };
        let errors = String::from_utf8_lossy(&contents(errors, job.limits)?).into_owned();
        Ok(Finished { exit, output: contents(output, job.limits)?, errors })
    }
}

/// Waits until the program ends, or gives the limit for which it must be stopped.
fn watch(
    child: &mut Child,
    role: Role,
    limits: Limits,
    is_flooded: impl Fn() -> bool,
) -> io::Result<Option<Exit>> {
    let mut watcher = platform::Watcher::new(child)?;
    let (started, mut slept) = (Instant::now(), Duration::ZERO);
    while !watcher.ends_within(TICK)? {
        if interrupt::is_requested() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let usage = watcher.usage()?;
        // A tool sleeps while its children work.
        if usage.is_asleep && role == Role::Program {
            slept += TICK;
        }
        if is_flooded() {
            return Ok(Some(Exit::TooMuchOutput));
        } else if usage.memory_bytes > limits.memory_bytes {
            return Ok(Some(Exit::OutOfMemory));
        } else if usage.cpu > limits.cpu || slept > limits.cpu + SLEEP_ALLOWANCE {
            return Ok(Some(Exit::OutOfTime));
        } else if started.elapsed() > (limits.cpu * STARVATION_FACTOR).clamp(MINUTE, 10 * MINUTE + limits.cpu)
        {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "il computer è troppo occupato"));
        }
    }
    Ok(None)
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
    Ok(match status.code() {
        // Windows reports a crash as a status with the two highest bits set.
        Some(code) if code as u32 >> 28 == 0xC => Exit::Crashed,
        code => Exit::Status(code.unwrap_or_default()),
    })
}

fn contents(mut stream: File, limits: Limits) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.rewind()?;
    stream.take(limits.output_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}
