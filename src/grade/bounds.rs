//! The bounds within which a program runs, and the ways in which it can end.

use std::time::Duration;

use crate::exercise::Cancellation;

#[derive(Clone, Debug)]
pub struct Sandbox {
    /// Without this the limits alone hold, as `--senza-isolamento` asks.
    pub is_confined: bool,
    pub cancellation: Cancellation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Status(i32),
    Crashed,
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
    /// It has written too much into its folder.
    TooMuchWritten,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub cpu: Duration,
    pub memory_bytes: u64,
    /// It holds separately for each stream, each file that a tool writes, and a scratch folder.
    pub output_bytes: u64,
}
