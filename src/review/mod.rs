//! `gioco rivedi`: a page on which the teacher settles what grading has left open.
//!
//! The folder is the only state. Every request opens it afresh, so a second tab, a spreadsheet or
//! another run of `gioco correggi` is seen at once, and stopping the server loses nothing.

mod actions;
mod desk;
mod form;
mod pages;
mod queue;
mod server;

pub use desk::Desk;
pub use server::Server;
