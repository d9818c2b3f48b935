//! `studenti/`, which holds a page for each student and for nobody else.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::files;
use super::folder::{Change, Folder};
use crate::diagnostic::limits::MIB;
use crate::publish::{handouts, pages};

/// A larger file is taken for the teacher's own.
const MAX_PAGE_BYTES: usize = 64 * MIB;

/// Writes each page under its name, and removes those of an earlier run, so that none is handed out
/// by mistake. The teacher's own files stay.
pub fn replacing(folder: &Folder, pages: impl Iterator<Item = (String, String)>) -> Change {
    let files: Vec<(PathBuf, Vec<u8>)> = pages
        .map(|(name, page)| (Path::new(handouts::STUDENTS_FOLDER).join(name), page.into_bytes()))
        .collect();
    // Names are compared without case, since some systems see one file in `ab.html` and `AB.html`.
    let key = |path: &Path| path.to_string_lossy().to_lowercase();
    let kept: HashSet<String> = files.iter().map(|(path, _)| key(path)).collect();
    let is_stale = |path: &PathBuf| {
        let is_page = path.extension().is_some_and(|extension| extension == "html");
        let is_ours =
            || files::read(&folder.path().join(path), MAX_PAGE_BYTES).is_ok_and(|page| pages::is_ours(&page));
        is_page && !kept.contains(&key(path)) && is_ours()
    };
    let present =
        std::fs::read_dir(folder.path().join(handouts::STUDENTS_FOLDER)).into_iter().flatten().flatten();
    let removed = present
        .map(|entry| Path::new(handouts::STUDENTS_FOLDER).join(entry.file_name()))
        .filter(is_stale)
        .collect();
    Change { files, removed, ..Change::default() }
}
