//! A folder of results, which one run at a time replaces whole or not at all.
//!
//! The teacher's own files may be in it, so it cannot simply be swapped for another. The new files
//! are written in a hidden draft, and renaming the draft commits them. Then all the old files are
//! moved out before any new one is moved in, so the two are never seen together. A move that fails
//! undoes the others, and a run that is killed among them is finished by the next one.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{faults, files};
use crate::diagnostic::{Diagnostic, Result};

const DRAFT: &str = ".gioco-bozza";
const COMMITTED: &str = ".gioco-pronta";
/// The parts of a draft. Each mirrors the folder.
const NEW: &str = "nuovi";
const IF_MISSING: &str = "se-mancano";
const REMOVED: &str = "tolti";
const OLD: &str = "vecchi";
/// Long enough for the review page to save a decision.
const LOCK_ATTEMPTS: usize = 60;
const LOCK_PAUSE: Duration = Duration::from_millis(50);
const UNTOUCHED: &str = "la cartella è rimasta com'era";
const UNFINISHED: &str = "la cartella è incompleta: la completerò al prossimo comando che la usa";

/// Locked for as long as this lives.
pub struct Folder {
    path: PathBuf,
    /// The folders that were made for it, the innermost first.
    made: Vec<PathBuf>,
    lock: Option<File>,
}

/// What one run writes and removes. Its paths start from the top of the folder.
#[derive(Default)]
pub struct Change {
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// These never replace a file.
    pub if_missing: Vec<(PathBuf, Vec<u8>)>,
    pub removed: Vec<PathBuf>,
}

struct Move {
    from: PathBuf,
    to: PathBuf,
    /// The file as the teacher knows it.
    shown: PathBuf,
}

impl Folder {
    /// Makes the folder if need be, and finishes a change that was cut short.
    pub fn open(path: &Path) -> Result<Folder> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let made = path.ancestors().take_while(is_missing).map(PathBuf::from).collect();
        let mut folder = Folder { path: path.into(), made, lock: None };
        if path.is_file() {
            return Err(files::cannot("usare", path, &io::ErrorKind::NotADirectory.into()));
        }
        fs::create_dir_all(path).map_err(|cause| folder.cannot_write(&cause))?;
        folder.lock = Some(lock(path)?);
        if path.join(COMMITTED).exists() {
            folder.moves().iter().try_for_each(Move::make)?;
            folder.discard_committed().map_err(|cause| folder.cannot_write(&cause))?;
        }
        Ok(folder)
    }

    /// For one who only reads: finishes a change that was cut short, if there is one.
    pub fn settle(path: &Path) -> Result<()> {
        if path.join(COMMITTED).exists() { Folder::open(path).map(drop) } else { Ok(()) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails now, rather than after long work.
    pub fn require_writable(&self) -> Result<()> {
        let trial = tempfile::tempfile_in(&self.path);
        trial.map(drop).map_err(|cause| self.cannot_write(&cause))
    }

    pub fn apply(&self, change: &Change) -> Result<()> {
        let commit = || {
            rename(&self.path.join(DRAFT), &self.path.join(COMMITTED))
                .map_err(|cause| self.cannot_write(&cause))
        };
        if let Err(problem) = self.write_draft(change).and_then(|()| commit()) {
            let _ = self.discard_draft();
            return Err(problem.note(UNTOUCHED));
        }
        files::sync_folder(&self.path);
        let moves = self.moves();
        for (done, next) in moves.iter().enumerate() {
            if let Err(problem) = next.make() {
                let undo = |made: &Move| rename(&made.to, &made.from);
                let undone =
                    moves[..done].iter().rev().try_for_each(undo).and_then(|()| self.discard_committed());
                return Err(problem.note(if undone.is_ok() { UNTOUCHED } else { UNFINISHED }));
            }
        }
        files::sync_folder(&self.path);
        // Whatever stays is cleared by the next run.
        let _ = self.discard_committed();
        Ok(())
    }

    fn write_draft(&self, change: &Change) -> Result<()> {
        let draft = self.path.join(DRAFT);
        self.discard_draft()
            .and_then(|()| fs::create_dir(&draft))
            .map_err(|cause| self.cannot_write(&cause))?;
        let is_different = |(name, contents): &&(PathBuf, Vec<u8>)| {
            !files::read(&self.path.join(name), contents.len()).is_ok_and(|present| present == *contents)
        };
        let new = change.files.iter().filter(is_different).map(|(name, contents)| (NEW, name, &contents[..]));
        let if_missing = change.if_missing.iter().map(|(name, contents)| (IF_MISSING, name, &contents[..]));
        let removed = change.removed.iter().map(|name| (REMOVED, name, &[][..]));
        let mut written = Vec::new();
        for (part, name, contents) in new.chain(if_missing).chain(removed) {
            let (copy, target) = (draft.join(part).join(name), self.path.join(name));
            stage(&copy, &target, contents).map_err(|cause| unwritable(&target, &cause))?;
            written.push((copy, target));
        }
        // Flushing them afterwards lets the system do it in one go.
        written.iter().try_for_each(|(copy, target)| {
            let flushed = File::options().write(true).open(copy).and_then(|file| file.sync_all());
            flushed.map_err(|cause| unwritable(target, &cause))
        })
    }

    /// What remains to be done of a committed draft.
    fn moves(&self) -> Vec<Move> {
        let draft = self.path.join(COMMITTED);
        let [new, if_missing, removed] =
            [NEW, IF_MISSING, REMOVED].map(|part| names_under(&draft.join(part)));
        let is_present = |name: &PathBuf| self.path.join(name).symlink_metadata().is_ok();
        let out = |name: &PathBuf| Move {
            from: self.path.join(name),
            to: draft.join(OLD).join(name),
            shown: self.path.join(name),
        };
        let into = |part: &str, name: &PathBuf| Move {
            from: draft.join(part).join(name),
            to: self.path.join(name),
            shown: self.path.join(name),
        };
        let mut moves: Vec<Move> =
            new.iter().chain(&removed).filter(|name| is_present(name)).map(out).collect();
        moves.extend(new.iter().map(|name| into(NEW, name)));
        moves.extend(if_missing.iter().filter(|name| !is_present(name)).map(|name| into(IF_MISSING, name)));
        moves
    }

    /// A committed draft is renamed first, so that half of one is never taken for a whole.
    fn discard_committed(&self) -> io::Result<()> {
        rename(&self.path.join(COMMITTED), &self.path.join(DRAFT))?;
        let _ = self.discard_draft();
        Ok(())
    }

    fn discard_draft(&self) -> io::Result<()> {
        let draft = self.path.join(DRAFT);
        if draft.exists() {
            faults::before_write()?;
            fs::remove_dir_all(draft)?;
        }
        Ok(())
    }

    fn cannot_write(&self, cause: &io::Error) -> Diagnostic {
        files::cannot("scrivere in", &self.path, cause)
    }
}

impl Drop for Folder {
    /// A run that has written nothing leaves no empty folder.
    fn drop(&mut self) {
        if self.lock.take().is_some() {
            let _ = self.made.iter().try_for_each(fs::remove_dir);
        }
    }
}

impl Move {
    fn make(&self) -> Result<()> {
        let moved =
            self.to.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| rename(&self.from, &self.to));
        moved.map_err(|cause| unwritable(&self.shown, &cause))
    }
}

/// Writes the future contents of `target`, which must be a file that may be changed if it exists.
fn stage(copy: &Path, target: &Path, contents: &[u8]) -> io::Result<()> {
    let present = fs::metadata(target).ok();
    match &present {
        Some(present) if present.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Some(present) if present.is_file() => files::require_writable(target)?,
        _ => {}
    }
    copy.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = File::create(copy)?;
    faults::before_write()?;
    file.write_all(contents)?;
    present.map_or(Ok(()), |present| file.set_permissions(present.permissions()))
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    faults::before_write()?;
    files::patiently(|| fs::rename(from, to))
}

fn unwritable(path: &Path, cause: &io::Error) -> Diagnostic {
    files::cannot("scrivere", path, cause).maybe_help(files::cure(cause))
}

fn names_under(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.into())).collect()
}

/// The system drops the lock when the process ends, however it does.
fn lock(folder: &Path) -> Result<File> {
    // Windows cannot lock a folder.
    let file = if cfg!(windows) {
        File::options().create(true).append(true).read(true).open(folder.join(".gioco-in-uso"))
    } else {
        File::open(folder)
    };
    let file = file.map_err(|cause| files::cannot("usare", folder, &cause))?;
    for _ in 0..LOCK_ATTEMPTS {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
            // Some network disks have no locks, and are still worth using.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(Diagnostic::usage(format!("un altro gioco sta lavorando in `{}`", folder.display()))
        .help("aspetta che abbia finito, e riprova"))
}
