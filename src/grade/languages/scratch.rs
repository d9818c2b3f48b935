//! Files in a temporary folder, for a tool to work on.

use std::{fs, io};

use tempfile::TempDir;

use super::Source;
use crate::system::files::refuse_device;

impl Source {
    /// A folder with the companions, and `text` under the name `main`.
    pub(super) fn scratch_folder(&self, main: &str, text: &str) -> io::Result<TempDir> {
        let companions = self.companions().iter().map(|file| (file.name.as_str(), file.text.as_str()));
        folder_with(companions.chain([(main, text)]))
    }
}

pub(super) fn folder_with<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("gioco-").tempdir()?;
    files.into_iter().try_for_each(|(name, text)| {
        refuse_device(name.as_ref()).and_then(|()| fs::write(folder.path().join(name), text))
    })?;
    Ok(folder)
}
