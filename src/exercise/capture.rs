//! The host of an exercise's code: input from a case, output into memory, and files only to read.

use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::World;
use crate::diagnostic::limits::MIB;
use crate::runtime::Host;
use crate::source::normalize;

pub const MAX_OUTPUT_BYTES: usize = MIB;

/// Clones share the streams.
#[derive(Clone)]
pub struct Capture {
    world: World,
    streams: Rc<RefCell<Streams>>,
    files_read: Rc<RefCell<BTreeSet<PathBuf>>>,
}

#[derive(Default)]
struct Streams {
    input: VecDeque<String>,
    output: String,
}

impl Capture {
    pub fn new(world: World) -> Capture {
        Capture { world, streams: Rc::default(), files_read: Rc::default() }
    }

    pub fn files_read(&self) -> BTreeSet<PathBuf> {
        self.files_read.borrow().clone()
    }

    pub fn world(&self) -> World {
        self.world.clone()
    }

    /// Forgets all that has been read and written.
    pub fn start(&self, input: &str) {
        self.streams.replace(Streams {
            input: normalize(input).lines().map(String::from).collect(),
            output: String::new(),
        });
    }

    pub fn take_output(&self) -> String {
        self.streams.take().output
    }
}

impl Host for Capture {
    fn write(&mut self, text: &str) -> io::Result<()> {
        let output = &mut self.streams.borrow_mut().output;
        if output.len() + text.len() > MAX_OUTPUT_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        output.push_str(text);
        Ok(())
    }

    fn read_line(&mut self, _: usize) -> io::Result<Option<String>> {
        Ok(self.streams.borrow_mut().input.pop_front())
    }

    fn read_file(&mut self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        self.files_read.borrow_mut().insert(path.into());
        (self.world.read_file)(path, max_bytes)
    }

    fn identify(&self, path: &Path) -> PathBuf {
        (self.world.identify)(path)
    }

    fn is_interrupted(&mut self) -> bool {
        self.world.cancellation.is_requested()
    }
}
