//! The real machine: files, the terminal and Ctrl-C. Everything above this module is free of them.

pub mod console;
mod faults;
pub mod files;
pub mod folder;
pub mod interrupt;
pub mod keyboard;
mod keys;
pub mod progress;
pub mod screen_table;
#[cfg(unix)]
mod signals;
pub mod spreadsheet;
pub mod student_pages;
pub mod terminal;
