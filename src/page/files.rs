//! The user's own set of files, which stands in for a file system.

use std::io;
use std::path::{Component, Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::Browser;
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::{Cancellation, World};
use crate::grade::in_place_toolbox;
use crate::source::decode;

const MAX_NAME_BYTES: usize = 200;

pub fn identify(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}

pub fn read<B: Browser>(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    let bytes = B::file(&identify(path).to_string_lossy()).ok_or(io::ErrorKind::NotFound)?;
    if bytes.len() > max_bytes { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}

pub fn write<B: Browser>(path: &Path, text: &str) -> io::Result<()> {
    let path = identify(path);
    let name = path.to_string_lossy();
    let is_inside = path.components().all(|component| matches!(component, Component::Normal(_)));
    if !is_inside || name.is_empty() || name.len() > MAX_NAME_BYTES || name.contains(char::is_control) {
        Err(io::ErrorKind::InvalidFilename.into())
    } else if B::save(&name, text) {
        Ok(())
    } else {
        Err(io::Error::new(
            io::ErrorKind::InvalidData,
            "nel browser i programmi possono scrivere al più 2 MB, in 500 file",
        ))
    }
}

/// A folder is what some names start with.
fn listed_under<B: Browser>(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (folder, names) = (identify(folder), B::file_names());
    let inside = names.lines().filter_map(|name| Path::new(name).strip_prefix(&folder).ok());
    let mut paths: Vec<PathBuf> =
        inside.filter(|path| path.file_name().is_some()).map(PathBuf::from).collect();
    paths.sort();
    if paths.is_empty() { Err(io::ErrorKind::NotFound.into()) } else { Ok(paths) }
}

pub fn world<B: Browser>(parameters: Vec<(String, String)>) -> World {
    World {
        read_file: read::<B>,
        identify,
        list_folder: listed_under::<B>,
        toolbox: in_place_toolbox(),
        parameters,
        cancellation: Cancellation::default(),
    }
}

pub fn bytes_of(base64: &str) -> Vec<u8> {
    BASE64_STANDARD.decode(base64).expect("the page encodes it")
}

/// The text of a file as it was saved, in whichever encoding.
pub fn decoded(name: &str, base64: &str) -> Result<String> {
    decode(&bytes_of(base64)).map_err(|kind| Diagnostic::usage(format!("`{name}` {kind}")))
}
