//! From a teacher's script to variants, cases and expected answers.
//!
//! A [`Workshop`] runs the script once and keeps a snapshot of the machine at each `esercizio`.
//! Drawing a [`Variant`] runs that block's clauses and takes another snapshot, and every later run
//! (a generator, the solution, the judge) starts from it, which is why cases are independent.
//! Everything that comes out is plain data with no tie to the heap.

pub mod adaptation;
mod answer;
mod call;
pub mod capture;
mod case_folder;
mod cases;
pub mod class_list;
mod clauses;
pub mod code_rule;
mod coherence;
pub mod compare;
mod context;
pub mod criterion;
mod data;
pub mod definition;
pub mod edition;
mod filed;
pub mod files;
mod fitting;
mod flaws;
pub mod foreign;
pub mod fragment;
mod heading;
pub mod homework;
mod input;
mod judging;
pub mod launch;
mod limits;
mod moulds;
mod mutants;
mod mutation;
mod options;
pub mod own_file;
pub mod pictures;
pub mod prototype;
pub mod register;
pub mod review;
pub mod scale;
mod second_round;
mod seeds;
mod settings;
mod sheet;
mod showing;
pub mod table;
pub mod task;
pub mod values;
mod workshop;
mod world;
mod writing;

pub use answer::Answer;
pub use cases::{Case, Example, Generated, Recipe};
pub use data::Data;
pub use input::{Input, Size};
pub use judging::Judgement;
pub use sheet::Sheet;
pub use task::Task;
pub use workshop::{Variant, Workshop};
pub use world::{Cancellation, Toolbox, World};
