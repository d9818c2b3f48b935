//! The folder in which a program runs, as texts in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path};

use crate::picture::Drawing;

/// Each text by its file's name.
pub type Files = BTreeMap<String, String>;

/// In a program's folder at any time. A case may give it half of them.
pub const MAX_FILES: usize = 100;
/// What a program has drawn is among its files, under a name that no real file can have.
pub const DRAWING: &str = "<disegno>";
const LONGEST_NAME: usize = 100;

/// What gioco code sees, whether it is the teacher's or a student's.
#[derive(Default)]
pub struct MemoryFolder {
    pub files: Files,
    written: BTreeSet<String>,
    max_bytes: usize,
}

/// Whether it names a file of the folder itself on every system.
pub fn is_file_name(name: &str) -> bool {
    let is_allowed = |c: char| !c.is_control() && !"/\\:*?\"<>|".contains(c);
    !name.is_empty()
        && name.len() <= LONGEST_NAME
        && name.chars().all(is_allowed)
        && !name.ends_with(['.', ' '])
}

/// Windows keeps these for devices, whatever their extension.
pub fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let is_a_port =
        matches!(stem.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    is_a_port || ["con", "prn", "aux", "nul"].contains(&stem.as_str())
}

fn name_in(path: &Path) -> Option<&str> {
    let mut parts = path.components().filter(|part| *part != Component::CurDir);
    parts.next().filter(|_| parts.next().is_none())?.as_os_str().to_str().filter(|name| is_file_name(name))
}

impl MemoryFolder {
    pub fn new(files: Files, max_bytes: usize) -> MemoryFolder {
        MemoryFolder { files, written: BTreeSet::new(), max_bytes }
    }

    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let text = name_in(path).and_then(|name| self.files.get(name));
        text.map(|text| text.as_bytes().into()).ok_or(io::ErrorKind::NotFound.into())
    }

    pub fn write(&mut self, path: &Path, text: &str) -> io::Result<()> {
        let name = name_in(path).ok_or(io::ErrorKind::PermissionDenied)?;
        let others = || self.files.iter().filter(|(other, _)| *other != name).map(|(_, text)| text.len());
        if others().count() >= MAX_FILES || others().sum::<usize>() + text.len() > self.max_bytes {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.files.insert(name.into(), text.into());
        self.written.insert(name.into());
        Ok(())
    }

    pub fn keep_drawing(&mut self, drawing: &Drawing) {
        self.files.remove(DRAWING);
        if !drawing.is_empty() {
            // The picture is what counts, and not how a saved copy of it is written.
            self.written.retain(|name| !name.to_lowercase().ends_with(".svg"));
            self.files.insert(DRAWING.into(), drawing.to_json());
            self.written.insert(DRAWING.into());
        }
    }

    pub fn into_written(mut self) -> Files {
        self.files.retain(|name, _| self.written.contains(name));
        self.files
    }
}
