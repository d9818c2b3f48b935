//! A program's three standard streams, which are files.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::Command;

use super::{Exit, Finished, Limits, platform};

pub struct Streams {
    input: File,
    output: File,
    errors: File,
}

impl Streams {
    pub fn new() -> io::Result<Streams> {
        Ok(Streams { input: platform::stream()?, output: platform::stream()?, errors: platform::stream()? })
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

    pub fn is_flooded(&self, limits: Limits) -> bool {
        let is_full = |stream: &File| stream.metadata().is_ok_and(|file| file.len() >= limits.output_bytes);
        is_full(&self.output) || is_full(&self.errors)
    }

    /// A flood explains any other ending, since the kernel stops a program that writes too much.
    pub fn finish(&self, exit: io::Result<Exit>, limits: Limits) -> io::Result<Finished> {
        let contents = |mut stream: &File| {
            let mut bytes = Vec::new();
            stream.rewind()?;
            stream.take(limits.output_bytes).read_to_end(&mut bytes).map(|_| bytes)
        };
        Ok(Finished {
            exit: if self.is_flooded(limits) { Exit::TooMuchOutput } else { exit? },
            output: contents(&self.output)?,
            errors: String::from_utf8_lossy(&contents(&self.errors)?).into_owned(),
        })
    }
}
