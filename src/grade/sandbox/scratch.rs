//! The one folder in which a program may write. It holds a case's files, and is emptied after each.
//!
//! Only plain files can be made there: no folder, link or device. So what is read back is what the
//! program wrote, and never something that it has pointed at.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Limits;
use crate::exercise::files::{Files, MAX_FILES};
use crate::source::decode;
use crate::system::files::{patiently, refuse_device};

/// Its name inside the job's folder.
const NAME: &str = "lavoro";
/// A program may write so many times its folder's size in all. A file that has been removed while
/// open still takes room, and is in no listing.
pub const REWRITES: u64 = 32;

#[derive(Clone)]
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new(parent: &Path) -> io::Result<Scratch> {
        let path = parent.join(NAME);
        fs::create_dir_all(&path).map(|()| Scratch(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn fill(&self, files: &Files) -> io::Result<()> {
        files.iter().try_for_each(|(name, text)| {
            refuse_device(name.as_ref()).and_then(|()| fs::write(self.0.join(name), text))
        })
    }

    pub fn is_full(&self, limits: Limits) -> bool {
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten().take(MAX_FILES + 1);
        let sizes: Vec<u64> = entries.map(|entry| entry.metadata().map_or(0, |file| file.len())).collect();
        sizes.len() > MAX_FILES || sizes.iter().sum::<u64>() >= limits.output_bytes
    }

    /// Gives what is there, within the limits, and leaves nothing.
    pub fn empty(&self, limits: Limits) -> io::Result<Files> {
        let (mut files, is_full) = (Files::new(), self.is_full(limits));
        for entry in fs::read_dir(&self.0)?.collect::<io::Result<Vec<_>>>()? {
            let (path, kind) = (entry.path(), entry.file_type()?);
            if kind.is_file()
                && !is_full
                && let Ok(text) = text_of(&path, limits)
            {
                files.insert(entry.file_name().to_string_lossy().into(), text);
            }
            // A folder can be there only if the program was not confined.
            patiently(|| if kind.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) })?;
        }
        Ok(files)
    }
}

fn text_of(path: &Path, limits: Limits) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limits.output_bytes).read_to_end(&mut bytes)?;
    Ok(decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into()))
}
