//! The system calls that a confined process may make. Any other fails as if it did not exist.

use std::collections::BTreeMap;
use std::io;
use std::sync::LazyLock;

use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

use super::Role;

/// Stands for the process's own number, which is not known until after the fork.
const OWN_ID: u32 = 0x7FED_CBA9;
/// Libraries fall back from a call that is missing, but not from one that is forbidden.
const REFUSAL: SeccompAction = SeccompAction::Errno(ENOSYS as u32);

#[rustfmt::skip]
const FOR_ALL: &[c_long] = &[
    // Open files, and those that Landlock shows.
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_lseek, SYS_close, SYS_dup, SYS_dup3,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getdents64,
    SYS_getcwd, SYS_execve, SYS_unlinkat, SYS_pwrite64, SYS_ftruncate, SYS_fsync, SYS_fdatasync,
    // Its own memory.
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise,
    // Its own signals, and what the C library sets up.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_futex, SYS_exit, SYS_exit_group,
    // Time, and facts about itself.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_nanosleep, SYS_clock_nanosleep,
    SYS_ppoll, SYS_pselect6, SYS_sched_yield, SYS_sched_getaffinity, SYS_getrandom, SYS_getrusage,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_uname,
    SYS_sysinfo,
];

#[rustfmt::skip]
const FOR_TOOLS: &[c_long] = &[
    SYS_wait4, SYS_waitid, SYS_pipe2, SYS_mmap, SYS_umask, SYS_chdir,
];

/// What a forker needs to start, confine and wait for a child. The child gives them all up.
#[rustfmt::skip]
const FOR_FORKERS: &[c_long] = &[
    SYS_clone, SYS_wait4, SYS_waitid, SYS_setpgid, SYS_prctl, SYS_setrlimit, SYS_prlimit64, SYS_kill, SYS_tgkill,
];

/// The older forms of the calls in [`FOR_ALL`], which only x86-64 still has.
#[rustfmt::skip]
#[cfg(target_arch = "x86_64")]
const OLDER_FOR_ALL: &[c_long] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_dup2, SYS_poll, SYS_select, SYS_pause, SYS_time,
    SYS_getrlimit, SYS_arch_prctl, SYS_unlink, SYS_rename,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FOR_ALL: &[c_long] = &[];

#[cfg(target_arch = "x86_64")]
const OLDER_FOR_TOOLS: &[c_long] = &[SYS_fork, SYS_vfork, SYS_pipe];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FOR_TOOLS: &[c_long] = &[];

#[derive(Clone)]
pub struct Filter(BpfProgram);

impl Filter {
    pub fn new(role: Role) -> Option<Filter> {
        static FILTERS: LazyLock<[Option<Filter>; 3]> =
            LazyLock::new(|| [Role::Program, Role::Tool, Role::Forker].map(|role| compile(role).ok()));
        FILTERS[role as usize].clone()
    }

    /// What a forker's child adds to the forker's own filter, so that the two together allow what
    /// [`Role::Program`]'s does. It is short, because every case pays for loading it.
    ///
    /// The first word stands for the child's number in the instructions that follow.
    pub fn for_forked_child() -> Option<Vec<u8>> {
        let mut message = Vec::from(OWN_ID.to_ne_bytes());
        for instruction in compile_for_forked_child().ok()? {
            message.extend(instruction.code.to_ne_bytes());
            message.extend([instruction.jt, instruction.jf]);
            message.extend(instruction.k.to_ne_bytes());
        }
        Some(message)
    }

    /// Binds the calling process for good, without allocating.
    pub fn apply(&mut self) -> io::Result<()> {
        for instruction in self.0.iter_mut().filter(|instruction| instruction.k == OWN_ID) {
            instruction.k = std::process::id();
        }
        seccompiler::apply_filter(&self.0).map_err(|_| io::Error::last_os_error())
    }
}

fn compile(role: Role) -> Result<Filter, seccompiler::BackendError> {
    let when = |argument, test, value: u64| {
        SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?])
    };
    let one_of = |argument, values: &[u64]| -> Result<Vec<_>, _> {
        values.iter().map(|&value| when(argument, SeccompCmpOp::Eq, value)).collect()
    };
    let masked =
        |argument, mask: c_int, bits: c_int| when(argument, SeccompCmpOp::MaskedEq(mask as u64), bits as u64);
    // Before its third version, Landlock lets a file that is opened for reading be truncated.
    let opening = |flags| -> Result<Vec<_>, seccompiler::BackendError> {
        Ok(vec![
            masked(flags, O_TRUNC, 0)?,
            masked(flags, O_ACCMODE, O_WRONLY)?,
            masked(flags, O_ACCMODE, O_RDWR)?,
        ])
    };

    let mut rules = BTreeMap::from([
        (SYS_openat, opening(2)?),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opening(1)?),
        // What is written through a shared mapping of a file is counted nowhere.
        (SYS_mmap, vec![masked(3, MAP_SHARED, 0)?, masked(3, MAP_ANONYMOUS, MAP_ANONYMOUS)?]),
        #[cfg(not(target_arch = "riscv64"))]
        (SYS_renameat, Vec::new()),
        // A flag could make it leave a device behind.
        (SYS_renameat2, one_of(4, &[0])?),
        // The commands that lock a file, or that have a signal sent to another process, are left out.
        (
            SYS_fcntl,
            one_of(1, &[F_GETFD, F_SETFD, F_GETFL, F_DUPFD, F_DUPFD_CLOEXEC].map(|command| command as u64))?,
        ),
        (SYS_ioctl, one_of(1, &[TCGETS, FIOCLEX, FIONCLEX].map(|request| request as _))?),
        (SYS_kill, one_of(0, &[OWN_ID.into()])?),
        (SYS_tgkill, one_of(0, &[OWN_ID.into()])?),
    ]);
    let itself = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, 0)?;
    let only_reading = SeccompCondition::new(2, SeccompCmpArgLen::Qword, SeccompCmpOp::Eq, 0)?;
    rules.insert(SYS_prlimit64, vec![SeccompRule::new(vec![itself, only_reading])?]);
    let mut free = [FOR_ALL, OLDER_FOR_ALL].concat();
    match role {
        Role::Program => {}
        Role::Forker => free.extend(FOR_FORKERS),
        Role::Tool => {
            free.extend([FOR_TOOLS, OLDER_FOR_TOOLS].concat());
            rules.insert(SYS_clone, vec![masked(0, CLONE_NEWUSER | CLONE_NEWNS | CLONE_PARENT, 0)?]);
        }
    }
    // A call with no rule is allowed whatever its arguments, so this lifts the conditions on any that
    // is free.
    rules.extend(free.into_iter().map(|call| (call, Vec::new())));

    SeccompFilter::new(rules, REFUSAL, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?
        .try_into()
        .map(Filter)
}

fn compile_for_forked_child() -> Result<BpfProgram, seccompiler::BackendError> {
    let unless = |argument, length, value: u64| {
        SeccompRule::new(vec![SeccompCondition::new(argument, length, SeccompCmpOp::Ne, value)?])
    };
    let mut refused: BTreeMap<_, _> = FOR_FORKERS.iter().map(|&call| (call, Vec::new())).collect();
    for signal in [SYS_kill, SYS_tgkill] {
        refused.insert(signal, vec![unless(0, SeccompCmpArgLen::Dword, OWN_ID.into())?]);
    }
    let (another_process, setting) =
        (unless(0, SeccompCmpArgLen::Dword, 0)?, unless(2, SeccompCmpArgLen::Qword, 0)?);
    refused.insert(SYS_prlimit64, vec![another_process, setting]);
    SeccompFilter::new(refused, SeccompAction::Allow, REFUSAL, std::env::consts::ARCH.try_into()?)?.try_into()
}
