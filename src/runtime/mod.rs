//! Values, the heap, and the machine that runs bytecode.
//!
//! Every instruction has its whole meaning in `step`, errors included. `fast` is a tight loop that
//! does the common cases and hands the rest to `step`, so it never has to explain anything.

mod access;
mod allocation;
mod arithmetic;
pub mod builtin;
mod calls;
mod collector;
mod compare;
mod copy;
mod describe;
pub mod dictionary;
mod fast;
mod format;
pub mod heap;
mod host;
pub mod input;
mod iteration;
pub mod number;
pub mod print;
pub mod random;
pub mod shortcuts;
mod step;
pub mod text;
mod value;
mod vm;

pub use calls::{ClauseEvent, ClauseHandler};
pub use host::{Host, MemoryHost};
pub use value::Value;
pub use vm::{Snapshot, Tracer, Vm};
