//! Values, the heap, and the machine that runs bytecode.
//!
//! `fast` is a tight loop that does the common cases of the instructions. It hands the rest to `step`,
//! errors included, and so never has to explain anything.

mod access;
mod allocation;
mod arithmetic;
pub mod builtin;
mod calls;
mod canvas;
mod characters;
mod collector;
mod compare;
mod copy;
pub mod cost;
pub mod describe;
pub mod dictionary;
mod driver;
mod fast;
mod fields;
mod format;
pub mod heap;
mod host;
pub mod input;
pub mod inspection;
mod iteration;
mod keys;
mod list;
pub mod number;
pub mod print;
pub mod random;
mod settings;
pub mod shortcuts;
mod snapshot;
mod step;
pub mod text;
mod unwinding;
mod value;
mod vm;
mod wrong_argument;

pub use driver::{ClauseEvent, Driver, Watcher};
pub use host::{Host, MemoryHost, may_wait};
pub use snapshot::Snapshot;
pub use value::Value;
pub use vm::Vm;
