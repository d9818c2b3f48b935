//! Where a program reads and writes: its three standard streams, which are files, and perhaps a folder.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::Command;

use super::scratch::{REWRITES, Scratch};
use super::{Exit, Finished, Job, Limits, platform};

pub struct Streams {
    input: File,
    output: File,
    errors: File,
    scratch: Option<Scratch>,
}

impl Streams {
    pub fn new(job: &Job) -> io::Result<Streams> {
        Ok(Streams {
            input: platform::stream()?,
            output: platform::stream()?,
            errors: platform::stream()?,
            scratch: job.scratch.clone(),
        })
    }

    pub fn attach(&self, command: &mut Command) -> io::Result<()> {
        command
            .stdin(self.input.try_clone()?)
            .stdout(self.output.try_clone()?)
            .stderr(self.errors.try_clone()?);
        Ok(())
    }

    /// Forgets any earlier run. The position is shared with every process that has the streams.
    pub fn start(&self, input: &[u8]) -> io::Result<()> {
        for mut stream in [&self.input, &self.output, &self.errors] {
            stream.set_len(0)?;
            stream.rewind()?;
        }
        (&self.input).write_all(input)?;
        (&self.input).rewind()
    }

    pub fn overflow(&self, limits: Limits, written_bytes: u64) -> Option<Exit> {
        let is_full = |stream: &File| stream.metadata().is_ok_and(|file| file.len() >= limits.output_bytes);
        let has_too_much =
            |scratch: &Scratch| written_bytes > REWRITES * limits.output_bytes || scratch.is_full(limits);
        if is_full(&self.output) || is_full(&self.errors) {
            Some(Exit::TooMuchOutput)
        } else {
            self.scratch.as_ref().is_some_and(has_too_much).then_some(Exit::TooMuchWritten)
        }
    }

    /// A flood explains any other ending, since the kernel stops a program that writes too much.
    pub fn finish(&self, exit: io::Result<Exit>, limits: Limits) -> io::Result<Finished> {
        let contents = |mut stream: &File| {
            let mut bytes = Vec::new();
            stream.rewind()?;
            stream.take(limits.output_bytes).read_to_end(&mut bytes).map(|_| bytes)
        };
        Ok(Finished {
            exit: self.overflow(limits, 0).map_or(exit, Ok)?,
            output: contents(&self.output)?,
            errors: String::from_utf8_lossy(&contents(&self.errors)?).into_owned(),
        })
    }
}
