//! The real machine: files, the terminal and Ctrl-C. Everything above this module is free of them.

pub mod console;
pub mod files;
pub mod interrupt;
pub mod progress;
pub mod spreadsheet;
pub mod world;
