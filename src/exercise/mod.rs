//! From a teacher's script to variants, cases and expected answers.
//!
//! A [`Workshop`] runs the script once and keeps a snapshot of the machine at each `esercizio`.
//! Drawing a [`Variant`] runs that block's clauses and takes another snapshot, and every later run
//! (a generator, the solution, the judge) starts from it, which is why cases are independent.
//! Everything that comes out is plain data with no tie to the heap.

pub mod c_literal;
pub mod call;
pub mod capture;
mod cases;
pub mod class_list;
mod clauses;
pub mod code_rule;
pub mod compare;
pub mod criterion;
pub mod data;
pub mod definition;
pub mod edition;
mod mutants;
mod mutation;
pub mod prototype;
pub mod register;
pub mod review;
pub mod scale;
mod second_round;
mod seeds;
mod settings;
pub mod table;
pub mod task;
pub mod values;
mod workshop;
mod world;

pub use cases::{Case, Example, Judgement};
pub use data::{Answer, Data, Input};
pub use task::Task;
pub use workshop::{Sheet, Variant, Workshop};
pub use world::{Cancellation, World};
