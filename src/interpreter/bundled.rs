//! The scripts that are built into the binary.

use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, File, include_dir};

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");

/// The names that `importa` takes without a path.
pub const MODULES: [&str; 1] = ["mercante"];

pub fn text(path: &Path) -> Option<&'static str> {
    SCRIPTS.get_file(path)?.contents_utf8()
}

pub fn module_path(name: &str) -> Option<PathBuf> {
    MODULES.contains(&name).then(|| format!("{name}/{name}.gioco").into())
}

/// Every file, in order of path.
pub fn files() -> Vec<&'static File<'static>> {
    let (mut files, mut folders) = (Vec::new(), vec![&SCRIPTS]);
    while let Some(folder) = folders.pop() {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => folders.push(inner),
                DirEntry::File(file) => files.push(file),
            }
        }
    }
    files.sort_by_key(|file| file.path());
    files
}
