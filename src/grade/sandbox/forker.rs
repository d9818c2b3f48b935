//! A process that has started up once, and forks a child for each case.
//!
//! Starting the sanitizers or Python takes many times longer than a case does. A forker is confined
//! as a program is, but may fork. That is safe because it holds only our own code: the child gives
//! up the right, and closes the socket, before it loads the submission.
//!
//! The forker has `GIOCO_FORKER` in its environment, and a socket of whole messages as descriptor 3.
//!
//! | We send | It answers |
//! |---|---|
//! | once, the child's filter, or a lone 0 for none | a 0, when it is ready |
//! | `SECONDS BYTES NAME=value…` | the child's number and, when it has ended, its wait status |
//!
//! A case's arguments are the setting `GIOCO_ARGUMENTS`, in hexadecimal, each ended by a zero byte. A request
//! is shorter than 64 KiB.
//!
//! Its answers are native 32-bit integers. It reaps a child only at the next request, so until then
//! the number is safe to signal.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};

use rustix::net::{AddressFamily, SendFlags, SocketFlags, SocketType, send, socketpair};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::linux::{self, Watcher};
use super::runner::Settings;
use super::syscalls::Filter;
use super::{Finished, Job, Limits, Role, Sandbox, Streams, exit_of};

pub struct Forker {
    process: Child,
    /// It watches the latest child, whose end the forker reports on the socket.
    watcher: Watcher,
    streams: Streams,
}

impl Forker {
    /// `None` if the program ends, or overruns `limits`, instead of getting ready.
    pub fn start(sandbox: &Sandbox, job: &Job, limits: Limits) -> io::Result<Option<Forker>> {
        let mut job = Job { role: Role::Forker, ..job.clone() };
        job.environment.push(("GIOCO_FORKER", "1".into()));
        let filter = if sandbox.is_confined { Filter::for_forked_child() } else { Some(vec![0; 4]) };
        let (ours, theirs) =
            socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
        send(&ours, &filter.ok_or(io::ErrorKind::Unsupported)?, SendFlags::NOSIGNAL)?;

        let streams = Streams::new(&job)?;
        let mut command = job.command(&streams)?;
        linux::restrict(&mut command, &job, limits, sandbox.is_confined)?;
        linux::attach_control(&mut command, theirs);
        let process = command.spawn()?;
        // It holds their end of the socket, which must close when the forker ends.
        drop(command);

        let mut forker = Forker { watcher: Watcher { id: process.id(), ended: ours }, process, streams };
        let has_answered =
            sandbox.watch(&mut forker.watcher, Role::Forker, limits, &forker.streams)?.is_none();
        Ok((has_answered && receive(&forker.watcher.ended).is_ok()).then_some(forker))
    }

    pub fn run(
        &mut self,
        sandbox: &Sandbox,
        arguments: &[String],
        settings: &Settings,
        input: &[u8],
        limits: Limits,
    ) -> io::Result<Finished> {
        self.streams.start(input)?;
        let mut request = format!("{} {}", limits.last_resort_seconds(), limits.output_bytes);
        request.extend(settings.iter().map(|(name, value)| format!(" {name}={value}")));
        if !arguments.is_empty() {
            request.push_str(" GIOCO_ARGUMENTS=");
            request.extend(
                arguments.iter().flat_map(|word| word.bytes().chain([0])).map(|byte| format!("{byte:02x}")),
            );
        }
        send(&self.watcher.ended, request.as_bytes(), SendFlags::NOSIGNAL).map_err(|_| lost())?;
        let id = receive(&self.watcher.ended)?;
        let child = Pid::from_raw(id.max(0)).ok_or_else(lost)?;

        self.watcher.id = id as u32;
        let stopped = sandbox.watch(&mut self.watcher, Role::Program, limits, &self.streams);
        // Unconfined, it may have started others.
        let _ = kill_process_group(child, Signal::KILL);
        let _ = kill_process(child, Signal::KILL);
        let status = ExitStatus::from_raw(receive(&self.watcher.ended)?);
        self.streams.finish(stopped?.map_or_else(|| exit_of(status), Ok), limits)
    }
}

impl Drop for Forker {
    fn drop(&mut self) {
        // At the end of the socket it reaps its last child, and exits.
        let _ = rustix::net::shutdown(&self.watcher.ended, rustix::net::Shutdown::Write);
        let _ = self.watcher.ends_within(super::SLEEP_ALLOWANCE);
        linux::kill(&mut self.process);
        let _ = self.process.wait();
    }
}

fn lost() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "il sistema ha fermato il processo che la avvia")
}

fn receive(socket: &OwnedFd) -> io::Result<i32> {
    let mut message = [0; 4];
    match rustix::io::retry_on_intr(|| rustix::io::read(socket, &mut message)) {
        Ok(4) => Ok(i32::from_ne_bytes(message)),
        _ => Err(lost()),
    }
}
