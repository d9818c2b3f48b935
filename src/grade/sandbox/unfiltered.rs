//! Takes the place of `syscalls.rs` on a processor that seccompiler does not know, where nothing is confined.

use std::io;

use super::Role;

#[derive(Clone)]
pub enum Filter {}

impl Filter {
    pub fn new(_: Role) -> Option<Filter> {
        None
    }

    pub fn for_forked_child() -> Option<Vec<u8>> {
        None
    }

    pub fn apply(&mut self) -> io::Result<()> {
        match *self {}
    }
}
