//! Landlock decides which files a program sees, seccomp which system calls it makes, and resource
//! limits how much it takes. None of them needs privileges, and all of them bind root too.

#![allow(unsafe_code, reason = "a process can be confined only between `fork` and `exec`")]

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
    path_beneath_rules,
};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{self, Pid, PidfdFlags, Resource, Rlimit, Signal};

use super::scratch::Scratch;
use super::syscalls::Filter;
use super::{Job, Limits, Role, Usage};

/// Eight times the usual, because sanitizers make frames larger.
const STACK_BYTES: u64 = 64 << 20;
const OPEN_FILES: u64 = 256;
/// The first after the standard streams. A forker finds its socket there.
const CONTROL_FD: i32 = 3;
/// The unit of the times in `/proc`, on every architecture that has a filter.
const PROC_TICK: Duration = Duration::from_millis(10);

pub fn check_confinement() -> Result<(), String> {
    if Filter::new(Role::Program).is_none() {
        return Err("l'isolamento non esiste per questo tipo di processore".into());
    }
    if !Path::new("/proc/sys/kernel/seccomp").exists() {
        return Err("questo Linux non ha seccomp".into());
    }
    visible_files(&Job::new("", Path::new("/dev/null")))
        .map(drop)
        .map_err(|_| "questo Linux non ha Landlock, che c'è dalla versione 5.13 e deve essere attivo".into())
}

/// A stream is kept in memory, so that a full disk cannot cut an answer short.
pub fn stream() -> io::Result<File> {
    Ok(memfd_create("gioco", MemfdFlags::CLOEXEC)?.into())
}

fn visible_files(job: &Job) -> io::Result<OwnedFd> {
    // What later versions of Landlock add is closed by the filter on system calls.
    let (all, read) = (AccessFs::from_all(ABI::V1), AccessFs::from_read(ABI::V1));
    let write = AccessFs::WriteFile | AccessFs::MakeReg | AccessFs::RemoveFile;
    let own = match job.role {
        Role::Program | Role::Forker => read,
        Role::Tool => read | write,
    };
    let build = || -> Result<Option<OwnedFd>, RulesetError> {
        let ruleset = Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(all)?
            .create()?
            .add_rules(path_beneath_rules(&job.readable, read))?
            .add_rules(path_beneath_rules([&job.folder], own))?
            .add_rules(path_beneath_rules(job.scratch.iter().map(Scratch::path), write))?
            .add_rules(path_beneath_rules(["/dev/urandom"], AccessFs::ReadFile))?
            .add_rules(path_beneath_rules(["/dev/null"], AccessFs::ReadFile | AccessFs::WriteFile))?;
        Ok(ruleset.into())
    };
    build().map_err(io::Error::other)?.ok_or_else(|| io::ErrorKind::Unsupported.into())
}

pub fn restrict(command: &mut Command, job: &Job, limits: Limits, is_confined: bool) -> io::Result<()> {
    let mut confinement = None;
    if is_confined {
        let filter = Filter::new(job.role).ok_or(io::ErrorKind::Unsupported)?;
        confinement = Some((visible_files(job)?, filter));
    }
    // The watcher enforces time and memory exactly; these hold if it cannot keep up. Each child of a
    // forker sets its own time and output.
    let (seconds, file_bytes) = match job.role {
        Role::Forker => (u64::MAX, u64::MAX),
        Role::Program | Role::Tool => (limits.last_resort_seconds(), limits.output_bytes),
    };
    let addresses = if job.reserves_addresses { u64::MAX } else { 2 * limits.memory_bytes };
    let first_closed = if job.role == Role::Forker { CONTROL_FD + 1 } else { CONTROL_FD };
    let limits = [
        (Resource::Cpu, seconds, seconds.saturating_add(1)),
        (Resource::As, addresses, addresses),
        (Resource::Fsize, file_bytes, file_bytes),
        (Resource::Stack, STACK_BYTES, STACK_BYTES),
        (Resource::Nofile, OPEN_FILES, OPEN_FILES),
        (Resource::Core, 0, 0),
    ]
    .map(|(resource, soft, hard)| {
        let ceiling = process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
        (resource, Rlimit { current: Some(soft.min(ceiling)), maximum: Some(hard.min(ceiling)) })
    });

    let in_child = move || {
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        limits.iter().try_for_each(|&(resource, limit)| process::setrlimit(resource, limit))?;
        // SAFETY: takes no pointer. Fixed addresses make a faulty program fail the same way each
        // time; some containers refuse them, which costs only that.
        unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
        let Some((files, filter)) = &mut confinement else { return Ok(()) };
        // SAFETY: these take no pointer, and `files` is open. The crate's own `restrict_self`
        // consumes its ruleset, and may allocate.
        let failed = unsafe {
            libc::syscall(libc::SYS_close_range, first_closed, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) != 0
                || libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0
                || libc::syscall(libc::SYS_landlock_restrict_self, files.as_raw_fd(), 0) != 0
        };
        if failed { Err(io::Error::last_os_error()) } else { filter.apply() }
    };
    // SAFETY: `in_child` makes system calls only. It neither allocates nor takes a lock, which
    // another thread might have held at the fork.
    unsafe { command.process_group(0).pre_exec(in_child) };
    Ok(())
}

/// Gives the command `socket` as its [`CONTROL_FD`].
pub fn attach_control(command: &mut Command, socket: OwnedFd) {
    let in_child = move || {
        // SAFETY: these take no pointer. `dup2` leaves the flags alone if the two numbers are equal.
        let failed = unsafe {
            libc::dup2(socket.as_raw_fd(), CONTROL_FD) < 0 || libc::fcntl(CONTROL_FD, libc::F_SETFD, 0) < 0
        };
        if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
    };
    // SAFETY: `in_child` makes system calls only.
    unsafe { command.pre_exec(in_child) };
}

/// Ends the child and all that it started. It has not been reaped, so its number is still its own.
pub fn kill(child: &mut Child) {
    let _ = process::kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.kill();
}

pub struct Watcher {
    pub id: u32,
    /// Becomes readable when the process ends.
    pub ended: OwnedFd,
}

impl Watcher {
    pub fn new(child: &mut Child, _role: Role, _limits: Limits) -> io::Result<Watcher> {
        Ok(Watcher {
            id: child.id(),
            ended: process::pidfd_open(Pid::from_child(child), PidfdFlags::empty())?,
        })
    }

    pub fn ends_within(&mut self, time: Duration) -> io::Result<bool> {
        let time = Timespec::try_from(time).map_err(io::Error::other)?;
        match poll(&mut [PollFd::new(&self.ended, PollFlags::IN)], Some(&time)) {
            Err(rustix::io::Errno::INTR) => Ok(false),
            ready => Ok(ready? > 0),
        }
    }

    /// A tool's usage includes that of the processes it has started.
    pub fn usage(&self, role: Role) -> io::Result<Usage> {
        let mut total = usage_of(self.id)?;
        let mut waiting = if role == Role::Tool { children_of(self.id) } else { Vec::new() };
        while let Some(id) = waiting.pop() {
            // It may have ended since it was listed.
            if let Ok(usage) = usage_of(id) {
                total.cpu += usage.cpu;
                total.memory_bytes += usage.memory_bytes;
                waiting.extend(children_of(id));
            }
        }
        Ok(total)
    }
}

/// There are none on a kernel that does not list them, where the resource limits of each must do.
fn children_of(id: u32) -> Vec<u32> {
    let listed = fs::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap_or_default();
    listed.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}

/// `None` on a kernel that does not count them.
fn written_by(id: u32) -> Option<u64> {
    let counts = fs::read_to_string(format!("/proc/{id}/io")).ok()?;
    counts.lines().find_map(|line| line.strip_prefix("wchar: "))?.parse().ok()
}

fn usage_of(id: u32) -> io::Result<Usage> {
    let stat = fs::read(format!("/proc/{id}/stat"))?;
    let stat = String::from_utf8_lossy(&stat);
    // proc_pid_stat(5) counts from 1, and the third field follows the name in brackets.
    let fields: Vec<&str> = stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
    let field = |number: usize| fields.get(number - 3).and_then(|field| field.parse().ok()).unwrap_or(0_u32);
    // These fields are its own and its reaped children's times, and its resident pages.
    let (times, pages) = (14..=17, 24);
    Ok(Usage {
        cpu: PROC_TICK * times.map(field).sum::<u32>(),
        memory_bytes: u64::from(field(pages)) * rustix::param::page_size() as u64,
        written_bytes: written_by(id).unwrap_or(0),
        is_asleep: matches!(fields.first(), Some(&("S" | "T"))),
    })
}
