//! The rules of the games, in plain Rust that knows nothing of the interpreter.

pub mod anagram;
pub mod auction;
pub mod cards;
pub mod figures;
pub mod poker;
pub mod prizes;
pub mod saddle;
