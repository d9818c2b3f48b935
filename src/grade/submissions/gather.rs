//! Lists the files of a folder or an archive. An archive's paths are only ever names: its files are
//! copied out under numbers.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use oem_cp::code_table::DECODING_TABLE_CP850;
use oem_cp::decode_string_complete_table;
use tempfile::TempDir;
use zip::{CompressionMethod, ZipArchive};

use super::found::{Found, MAX_SOURCE_BYTES, is_leftover, is_readable, is_source, split_name};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::io::io_cause;
use crate::diagnostic::italian::grouped;
use crate::diagnostic::limits::MIB;
use crate::exercise::Cancellation;
use crate::grade::languages;
use crate::source::normalize;
use crate::system::files;

const MAX_INNER_ARCHIVE_BYTES: usize = 32 * MIB;
/// The most files that are read from one student's archive, not counting a compiler's leftovers.
const MAX_INNER_ENTRIES: usize = 500;
/// The most that are read from the archive of the whole class.
const MAX_OUTER_ENTRIES: usize = 100 * MAX_INNER_ENTRIES;
/// All the archives together may put this much on the disk.
const MAX_UNPACKED_BYTES: usize = 1024 * MIB;
/// Moodle's archive, a student's inside it, and one more.
const MAX_DEPTH: usize = 3;

const KNOWN_COMPRESSIONS: [CompressionMethod; 3] =
    [CompressionMethod::STORE, CompressionMethod::DEFLATE, CompressionMethod::DEFLATE64];

const STRAY_FOLDERS: [&str; 5] = ["__MACOSX", "__pycache__", "CMakeFiles", "venv", "cmake-build-debug"];
/// The system puts them in any folder, so they do not show that anybody handed anything in.
const STRAY_FILES: [&str; 2] = ["desktop.ini", "thumbs.db"];

pub struct Gathered {
    pub files: Vec<Found>,
    pub store: TempDir,
    unpacked_bytes: usize,
    /// How many files the store has been asked for, which is the number of the latest.
    stored: usize,
    cancellation: Cancellation,
}

/// `skipped` are the teacher's own files and folders, which may lie among the submissions.
pub fn gather(root: &Path, skipped: &[PathBuf], cancellation: &Cancellation) -> Result<Gathered, Diagnostic> {
    let unreadable = |cause: io::Error| files::cannot("leggere", root, &cause);
    let mut gathered = Gathered::new(cancellation)?;
    let name = root.file_name().unwrap_or_default().to_string_lossy();
    if fs::metadata(root).map_err(unreadable)?.is_dir() {
        gathered.add_folder(&dunce::canonicalize(root).map_err(unreadable)?, skipped).map_err(unreadable)?;
    } else if split_name(&name).1 == "zip" {
        gathered
            .add_archive(root, &[], 1)
            .map_err(|why| Diagnostic::usage(format!("`{}` {why}", root.display())))?;
    } else if is_source(&name) {
        gathered.add(vec![normalize(&name).into()], Ok(root.into()), 0);
    } else {
        return Err(Diagnostic::usage(format!("non so correggere `{}`", root.display())).help(format!(
            "le consegne sono un file {}, una cartella, o l'archivio .zip di Moodle",
            languages::listed_extensions()
        )));
    }
    gathered.files.sort_by(|a, b| a.path.cmp(&b.path));
    if cancellation.is_requested() { Err(Diagnostic::interrupted()) } else { Ok(gathered) }
}

fn is_stray(path: &[String]) -> bool {
    let name = path.last().map_or("", String::as_str);
    let is_hidden =
        |part: &String| (part.starts_with('.') && part != "..") || STRAY_FOLDERS.contains(&&**part);
    path.iter().any(is_hidden) || STRAY_FILES.contains(&&*name.to_lowercase())
}

/// Many archivers write UTF-8 without saying so, and an Italian Windows writes its DOS code page.
fn entry_name(raw: &[u8]) -> String {
    match std::str::from_utf8(raw) {
        Ok(name) => normalize(name).into_owned(),
        Err(_) => decode_string_complete_table(raw, &DECODING_TABLE_CP850),
    }
}

/// Whether an entry's name starts from a root or a drive, on whatever system the archive was made.
fn is_absolute(name: &str) -> bool {
    name.starts_with(['/', '\\']) || name.get(1..2) == Some(":")
}

impl Gathered {
    fn new(cancellation: &Cancellation) -> Result<Gathered, Diagnostic> {
        let store = tempfile::Builder::new().prefix("gioco-").tempdir();
        let store = store.map_err(|cause| files::cannot("scrivere in", &std::env::temp_dir(), &cause))?;
        Ok(Gathered {
            files: Vec::new(),
            store,
            unpacked_bytes: 0,
            stored: 0,
            cancellation: cancellation.clone(),
        })
    }

    /// What cannot be read inside the folder is listed, but the folder itself must be readable.
    fn add_folder(&mut self, root: &Path, skipped: &[PathBuf]) -> io::Result<()> {
        let skipped: Vec<PathBuf> =
            skipped.iter().filter_map(|path| dunce::canonicalize(path).ok()).collect();
        let parts = |path: &Path| -> Vec<String> {
            path.strip_prefix(root)
                .unwrap_or(path)
                .iter()
                .map(|part| normalize(&part.to_string_lossy()).into())
                .collect()
        };
        let walk = walkdir::WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| !skipped.iter().any(|path| path == entry.path())) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() => {
                    self.add(parts(entry.path()), Ok(entry.into_path()), 0)
                }
                Ok(entry) => {
                    self.add(parts(entry.path()), Err("è un collegamento o un file speciale".into()), 0)
                }
                Err(cause) => {
                    let path = parts(cause.path().unwrap_or(root));
                    if path.is_empty() {
                        return Err(cause.into());
                    }
                    self.add(path, Err(format!("non si può leggere: {}", io_cause(&cause.into()))), 0);
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, path: Vec<String>, contents: Result<PathBuf, String>, depth: usize) {
        if is_stray(&path) {
            return;
        }
        let (stem, extension) = split_name(path.last().map_or("", String::as_str));
        let contents = match contents {
            Ok(_) if extension == "zip" && depth >= MAX_DEPTH => {
                Err("è un archivio dentro troppi archivi".into())
            }
            Ok(archive) if extension == "zip" => {
                let folder = [&path[..path.len() - 1], &[stem.to_owned()]].concat();
                match self.add_archive(&archive, &folder, depth + 1) {
                    Ok(()) => return,
                    Err(why) => Err(why),
                }
            }
            contents => contents,
        };
        self.files.push(Found::new(path, contents));
    }

    fn add_archive(&mut self, file: &Path, folder: &[String], depth: usize) -> Result<(), String> {
        let file = File::open(file).map_err(|cause| format!("non si può leggere: {}", io_cause(&cause)))?;
        let mut archive =
            ZipArchive::new(io::BufReader::new(file)).map_err(|_| "non è un archivio zip, o è rovinato")?;
        let limit = if folder.is_empty() { MAX_OUTER_ENTRIES } else { MAX_INNER_ENTRIES };
        let mut count = 0;
        let cancellation = self.cancellation.clone();
        for index in (0..archive.len()).take_while(|_| !cancellation.is_requested()) {
            let Ok(entry) = archive.by_index_data(index) else {
                return Err("è un archivio rovinato".into());
            };
            let name = entry_name(entry.name_raw());
            let parts = name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).map(String::from);
            let path: Vec<String> = folder.iter().cloned().chain(parts).collect();
            if entry.is_dir() || path.is_empty() || is_stray(&path) {
                continue;
            }
            count += usize::from(!is_leftover(&name));
            if count > limit {
                let why = format!(
                    "l'archivio ha più di {} file: questo e i successivi non sono stati letti",
                    grouped(limit)
                );
                // It is listed even if the file itself is of no interest.
                self.files.push(Found { path, contents: Err(why), aside: None });
                break;
            }
            let contents = if is_absolute(&name) || path.iter().any(|part| part == "..") {
                Err("il suo percorso esce dall'archivio".into())
            } else if entry.is_symlink() {
                Err("è un collegamento".into())
            } else {
                self.unpack(&mut archive, index, &name)
            };
            self.add(path, contents, depth);
        }
        Ok(())
    }

    fn unpack(
        &mut self,
        archive: &mut ZipArchive<io::BufReader<File>>,
        index: usize,
        name: &str,
    ) -> Result<PathBuf, String> {
        self.stored += 1;
        let copy = self.store.path().join(self.stored.to_string());
        let is_archive = split_name(name).1 == "zip";
        if !is_archive && !is_readable(name) {
            // Nothing reads such a file, so it is listed without being copied.
            return Ok(copy);
        } else if self.unpacked_bytes > MAX_UNPACKED_BYTES {
            return Err(format!("gli archivi superano in tutto {} MiB", grouped(MAX_UNPACKED_BYTES / MIB)));
        }
        let limit = if is_archive { MAX_INNER_ARCHIVE_BYTES } else { MAX_SOURCE_BYTES };
        // The size that the archive declares is not trusted.
        let mut bytes = Vec::new();
        let damaged = "nell'archivio è rovinato";
        let header = archive.by_index_data(index).map_err(|_| damaged)?;
        if header.encrypted() {
            return Err("è protetto da una password".into());
        } else if !KNOWN_COMPRESSIONS.contains(&header.compression()) {
            return Err(
                "usa un metodo di compressione che non conosco: estrai l'archivio e correggi la cartella"
                    .into(),
            );
        }
        let entry = archive.by_index(index).map_err(|_| damaged)?;
        entry.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|_| damaged)?;
        self.unpacked_bytes += bytes.len();
        if bytes.len() > limit {
            return Err(format!("è più grande di {} MiB", limit / MIB));
        }
        fs::write(&copy, bytes).map_err(|cause| format!("non riesco a estrarlo: {}", io_cause(&cause)))?;
        Ok(copy)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_cannot_be_listed_is_an_error_and_not_a_nameless_file() {
        let mut gathered = Gathered::new(&Cancellation::default()).unwrap();
        let missing = gathered.store.path().join("consegne");
        assert!(gathered.add_folder(&missing, &[]).is_err());
        assert!(gathered.files.is_empty());
    }
}
