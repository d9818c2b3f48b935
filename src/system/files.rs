//! Reading within a limit, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::faults;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::io::{io_cause, is_held_open};
use crate::exercise::files::is_device_name;

pub fn read(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    refuse_device(path)?;
    let mut bytes = Vec::new();
    File::open(path)?.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > max_bytes { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}

/// On Windows `con.txt` is the keyboard and the screen, and `aux.gioco` a serial port.
pub fn refuse_device(path: &Path) -> io::Result<()> {
    let is_device = |part: &std::ffi::OsStr| is_device_name(&part.to_string_lossy());
    if cfg!(windows) && path.iter().any(is_device) {
        return Err(io::Error::new(
            io::ErrorKind::InvalidData,
            "su Windows questo nome è riservato a un dispositivo",
        ));
    }
    Ok(())
}

/// `None` if there is no such file.
pub fn read_if_present(path: &Path, max_bytes: usize) -> Result<Option<Vec<u8>>, Diagnostic> {
    match read(path, max_bytes) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => bytes.map(Some).map_err(|cause| cannot("leggere", path, &cause)),
    }
}

/// Writes beside the file and renames, so that it has either its old contents or the new.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    replace(path, contents, |_| Ok(()))
}

/// [`write`], for the teacher's work: it returns only when the file is on the disk itself.
pub fn write_durably(path: &Path, contents: &[u8]) -> Result<(), Diagnostic> {
    faults::before_write()
        .and_then(|()| replace(path, contents, File::sync_all))
        .map_err(|cause| cannot("scrivere", path, &cause).maybe_help(cure(&cause)))?;
    sync_folder(folder_of(path));
    Ok(())
}

/// Puts the folder's list of files on the disk. Not every system can, or needs to.
pub(super) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// The one name that every path to a file leads to, or the path itself if there is no such file.
pub fn identify(path: &Path) -> PathBuf {
    // Windows' own form starts with `\\?\`, which no reader expects and no relative path can follow.
    dunce::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// A path as it goes in a command that the user is told to type.
pub fn as_typed(path: &Path) -> String {
    let shown = path.display().to_string();
    if shown.contains([' ', '\'', '(']) { format!("\"{shown}\"") } else { shown }
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn replace(path: &Path, contents: &[u8], flush: fn(&File) -> io::Result<()>) -> io::Result<()> {
    refuse_device(path)?;
    // A link keeps pointing at its file.
    let path = identify(path);
    let existing = fs::metadata(&path).ok();
    match &existing {
        // A device or a pipe cannot be replaced, and a folder gives the right error.
        Some(metadata) if !metadata.is_file() => return fs::write(path, contents),
        Some(_) => require_writable(&path)?,
        None => {}
    }
    let mut draft = tempfile::Builder::new()
        .prefix(".gioco-")
        .make_in(folder_of(&path), |draft| File::create_new(draft))?;
    draft.write_all(contents)?;
    flush(draft.as_file())?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    let mut draft = draft.into_temp_path();
    patiently(|| fs::rename(&draft, &path))?;
    draft.disable_cleanup(true);
    Ok(())
}

/// A rename would replace even a file that is read-only, so the file is first opened for writing.
pub(super) fn require_writable(path: &Path) -> io::Result<()> {
    File::options().write(true).open(path).map(drop)
}

/// On Windows an antivirus or OneDrive holds a new file for a moment, and then it cannot be moved or removed.
pub fn patiently(mut change: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const RETRIES: usize = 20;
    const PAUSE: Duration = Duration::from_millis(100);
    if !cfg!(windows) {
        return change();
    }
    for _ in 0..RETRIES {
        match change() {
            Err(cause) if may_be_held_open(&cause) => std::thread::sleep(PAUSE),
            outcome => return outcome,
        }
    }
    change()
}

/// Windows reports some files that another program holds as if they were forbidden.
fn may_be_held_open(cause: &io::Error) -> bool {
    is_held_open(cause) || cause.kind() == io::ErrorKind::PermissionDenied
}

/// [`write`], making the folders on the way.
pub fn save(path: &Path, contents: &[u8]) -> Result<(), Diagnostic> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| write(path, contents))
        .map_err(|cause| cannot("scrivere", path, &cause))
}

pub fn cannot(verb: &str, path: &Path, cause: &io::Error) -> Diagnostic {
    Diagnostic::usage(format!("non riesco a {verb} `{}`: {}", path.display(), io_cause(cause)))
}

/// What to do about a write that has failed.
pub(super) fn cure(cause: &io::Error) -> Option<String> {
    may_be_held_open(cause).then(|| {
        "se è aperto in un altro programma chiudilo, controlla che non sia di sola lettura, e riprova".into()
    })
}

/// The files under a folder that are not hidden, by their paths from it and in order.
pub fn listed_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    const DEPTH: usize = 3;
    const MAX_ENTRIES: usize = 50_000;
    // The walk would take a plain file for a folder with nothing in it.
    fs::read_dir(folder)?;
    let is_shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "__MACOSX" || name.ends_with('~'))
    };
    let walk =
        walkdir::WalkDir::new(folder).max_depth(DEPTH).sort_by_file_name().into_iter().filter_entry(is_shown);
    let entries: Vec<_> = walk.take(MAX_ENTRIES + 1).collect::<Result<_, _>>()?;
    if entries.len() > MAX_ENTRIES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let files = entries.iter().map(walkdir::DirEntry::path).filter(|path| path.is_file());
    Ok(files.filter_map(|path| Some(path.strip_prefix(folder).ok()?.into())).collect())
}

/// The paths themselves, with each folder replaced by the `.gioco` files under it, in order.
pub fn scripts_under(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut scripts = Vec::new();
    for path in paths {
        if !path.is_dir() {
            scripts.push(path.clone());
            continue;
        }
        let is_hidden = |entry: &walkdir::DirEntry| {
            entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.')
        };
        for entry in walkdir::WalkDir::new(path)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| !is_hidden(entry))
        {
            let entry = entry.map_err(|cause| cannot("leggere", path, &cause.into()))?.into_path();
            if entry.is_file()
                && entry.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gioco"))
            {
                scripts.push(entry);
            }
        }
    }
    Ok(scripts)
}
