//! Windows: no confinement, and a job object for the limits on time, memory and processes.

#![expect(unsafe_code, reason = "job objects have no safe interface with these limits")]

use std::ffi::c_void;
use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{HANDLE, WAIT_OBJECT_0, WAIT_TIMEOUT};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, GetProcessIoCounters, IO_COUNTERS, WaitForSingleObject,
};

use super::{Exit, Job, Limits, Role, Usage};

/// A compiler's driver starts a few.
const MAX_TOOL_PROCESSES: u32 = 32;
/// Windows does not say cheaply whether a process is asleep. One that is only waiting for a core gets
/// some time sooner than this, and so does one that an antivirus is looking at.
const STILLNESS: Duration = Duration::from_secs(10);
/// The unit of its times.
const TICK_NANOSECONDS: u64 = 100;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `Child` does not give the thread that the documented way needs.
    fn NtResumeProcess(process: HANDLE) -> i32;
}

pub fn check_confinement() -> Result<(), String> {
    Err("l'isolamento esiste solo su Linux, e su Windows dentro WSL2".into())
}

pub fn stream() -> io::Result<File> {
    tempfile::tempfile()
}

/// It starts suspended, to run nothing before it is in its job. In a group of its own it is spared
/// Ctrl-C, which would look like a crash.
pub fn restrict(command: &mut Command, _job: &Job, _limits: Limits, is_confined: bool) -> io::Result<()> {
    command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
    if is_confined { Err(io::ErrorKind::Unsupported.into()) } else { Ok(()) }
}

/// Whatever it has started ends when its watcher closes the job.
pub fn kill(child: &mut Child) {
    let _ = child.kill();
}

/// For a status that is the system's and not the program's own.
pub fn exit_of(code: i32) -> Option<io::Result<Exit>> {
    const FAULTS: [u32; 8] = [0x05, 0x1D, 0x8C, 0x8E, 0x94, 0x95, 0x96, 0xFD];
    /// A damaged heap, `abort` or a damaged stack, and an argument that the C library refuses.
    const REFUSALS: [u32; 3] = [0x374, 0x409, 0x417];
    const NO_MEMORY: [u32; 2] = [0x17, 0x12D];
    let cause = (code as u32).checked_sub(0xC000_0000).filter(|cause| *cause <= 0xFFFF)?;
    Some(if FAULTS.contains(&cause) || REFUSALS.contains(&cause) {
        Ok(Exit::Crashed)
    } else if NO_MEMORY.contains(&cause) {
        Ok(Exit::OutOfMemory)
    } else {
        // It has never started, or somebody has ended it.
        Err(io::Error::new(
            io::ErrorKind::InvalidData,
            format!("il sistema l'ha fermata, con il codice {code:#X}"),
        ))
    })
}

pub struct Watcher<'a> {
    child: &'a mut Child,
    job: OwnedHandle,
    /// The processor time when it was last seen to change, and when that was.
    progress: (Duration, Instant),
}

fn checked(outcome: i32) -> io::Result<()> {
    if outcome == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The watcher enforces time and memory exactly; these hold if it cannot keep up.
fn job_limits(role: Role, limits: Limits) -> JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
    let mut all = JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
        JobMemoryLimit: usize::try_from(2 * limits.memory_bytes).unwrap_or(usize::MAX),
        ..Default::default()
    };
    let basic = &mut all.BasicLimitInformation;
    basic.ActiveProcessLimit = if role == Role::Tool { MAX_TOOL_PROCESSES } else { 1 };
    basic.PerJobUserTimeLimit = (limits.last_resort_seconds() * (1_000_000_000 / TICK_NANOSECONDS)) as i64;
    basic.LimitFlags = JOB_OBJECT_LIMIT_JOB_MEMORY
        | JOB_OBJECT_LIMIT_ACTIVE_PROCESS
        | JOB_OBJECT_LIMIT_JOB_TIME
        | JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    all
}

impl<'a> Watcher<'a> {
    /// Lets the child start.
    pub fn new(child: &'a mut Child, role: Role, limits: Limits) -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the result is a new handle or null.
        let job =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(std::ptr::null(), std::ptr::null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let limits = job_limits(role, limits);
        let (data, size) = ((&raw const limits).cast::<c_void>(), size_of_val(&limits) as u32);
        // SAFETY: both handles are open, and `data` is of the class and the size that are given.
        unsafe {
            checked(SetInformationJobObject(
                job.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                data,
                size,
            ))?;
            checked(AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()))?;
            if NtResumeProcess(child.as_raw_handle()) < 0 {
                return Err(io::Error::new(io::ErrorKind::InvalidData, "il sistema non l'ha avviata"));
            }
        }
        Ok(Watcher { child, job, progress: (Duration::ZERO, Instant::now()) })
    }

    pub fn ends_within(&mut self, time: Duration) -> io::Result<bool> {
        // SAFETY: the handle is open for as long as the child is.
        match unsafe { WaitForSingleObject(self.child.as_raw_handle(), time.as_millis() as u32) } {
            WAIT_OBJECT_0 => Ok(true),
            WAIT_TIMEOUT => Ok(false),
            _ => Err(io::Error::last_os_error()),
        }
    }

    pub fn usage(&mut self, _role: Role) -> io::Result<Usage> {
        let (process, job) = (self.child.as_raw_handle(), self.job.as_raw_handle());
        let (mut memory, mut transfers) = (PROCESS_MEMORY_COUNTERS::default(), IO_COUNTERS::default());
        let mut times = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (class, size) = (JobObjectBasicAccountingInformation, size_of_val(&times) as u32);
        // SAFETY: both handles are open, and each pointer is to a local of the type and the size that are asked for.
        unsafe {
            // These two may fail for a process that has just ended, and leave zeros.
            K32GetProcessMemoryInfo(process, &mut memory, size_of::<PROCESS_MEMORY_COUNTERS>() as u32);
            GetProcessIoCounters(process, &mut transfers);
            checked(QueryInformationJobObject(
                job,
                class,
                (&raw mut times).cast(),
                size,
                std::ptr::null_mut(),
            ))?;
        }
        let ticks = (times.TotalUserTime + times.TotalKernelTime) as u64;
        let cpu = Duration::from_nanos(ticks * TICK_NANOSECONDS);
        if cpu != self.progress.0 {
            self.progress = (cpu, Instant::now());
        }
        Ok(Usage {
            cpu,
            memory_bytes: memory.PeakWorkingSetSize as u64,
            written_bytes: transfers.WriteTransferCount,
            is_asleep: self.progress.1.elapsed() > STILLNESS,
        })
    }
}
