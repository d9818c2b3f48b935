//! The host of an exercise's code: input from a case, output into memory, and the teacher's files only to read.

use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::files::MemoryFolder;
use super::limits::MAX_CASE_BYTES;
use super::{Answer, Input, World};
use crate::diagnostic::limits::MIB;
use crate::picture::Drawing;
use crate::runtime::Host;
use crate::source::normalize;

pub const MAX_OUTPUT_BYTES: usize = MIB;

/// Clones share the streams.
#[derive(Clone)]
pub struct Capture {
    pub world: World,
    streams: Rc<RefCell<Streams>>,
    files_read: Rc<RefCell<BTreeSet<PathBuf>>>,
}

#[derive(Default)]
struct Streams {
    input: VecDeque<String>,
    output: String,
    arguments: Vec<String>,
    /// A function has no folder; only a program does.
    folder: Option<MemoryFolder>,
    /// After an `Avvio`, a file that is missing for the student must be missing for the solution too.
    has_only_its_folder: bool,
}

impl Capture {
    pub fn new(world: World) -> Capture {
        Capture { world, streams: Rc::default(), files_read: Rc::default() }
    }

    /// The teacher's files that have been asked for, and the folders that have been listed.
    pub fn files_read(&self) -> BTreeSet<PathBuf> {
        self.files_read.borrow().clone()
    }

    /// Whatever case has run last, and whatever files it had.
    pub fn read_teachers_file(&self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        self.files_read.borrow_mut().insert(path.into());
        (self.world.read_file)(path, max_bytes)
    }

    pub fn list_folder(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        self.files_read.borrow_mut().insert(path.into());
        (self.world.list_folder)(path)
    }

    /// Forgets all that has been read and written.
    pub fn clear(&self) {
        self.streams.take();
    }

    pub fn start(&self, input: &Input) {
        let is_program = !matches!(input, Input::Arguments(_));
        self.streams.replace(Streams {
            input: normalize(&input.standard_input()).lines().map(String::from).collect(),
            output: String::new(),
            arguments: input.launch().arguments.clone(),
            folder: is_program.then(|| MemoryFolder::new(input.launch().files.clone(), MAX_CASE_BYTES)),
            has_only_its_folder: matches!(input, Input::Launch(_)),
        });
    }

    pub fn take_answer(&self) -> Answer {
        let Streams { output, folder, .. } = self.streams.take();
        Answer::of_program(output, folder.map(MemoryFolder::into_written).unwrap_or_default())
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

    fn arguments(&self) -> Vec<String> {
        self.streams.borrow().arguments.clone()
    }

    fn read_file(&mut self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        let streams = self.streams.borrow();
        let own = streams.folder.as_ref().map(|folder| folder.read(path));
        if let Some(own) = own.filter(|own| own.is_ok() || streams.has_only_its_folder) {
            return own;
        }
        self.read_teachers_file(path, max_bytes)
    }

    fn write_file(&mut self, path: &Path, text: &str) -> io::Result<()> {
        self.streams.borrow_mut().folder.as_mut().ok_or(io::ErrorKind::Unsupported)?.write(path, text)
    }

    fn show_drawing(&mut self, drawing: &Drawing) {
        self.streams.borrow_mut().folder.iter_mut().for_each(|folder| folder.keep_drawing(drawing));
    }

    fn identify(&self, path: &Path) -> PathBuf {
        (self.world.identify)(path)
    }

    fn is_interrupted(&mut self) -> bool {
        self.world.cancellation.is_requested()
    }
}
