//! All the tests of the command and the public API, in one program: each further one would be built and linked apart.

mod codes;
mod command;
mod common;
mod docs;
mod editor;
mod errors;
mod exercises;
mod files;
mod format;
mod grade;
mod language;
mod limits;
mod lsp;
mod manual;
mod mercante;
mod moodle;
mod properties;
mod repl;
mod screen;
mod scripts;
mod terminal;
mod trace;
mod variants;
