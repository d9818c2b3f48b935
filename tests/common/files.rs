//! Making the files that a test needs, and reading those that it leaves.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

#[track_caller]
pub fn read(folder: &Path, file: &str) -> String {
    fs::read_to_string(folder.join(file)).expect(file)
}

/// Makes the folders on the way to the file, too.
pub fn write(folder: &Path, file: &str, contents: impl AsRef<[u8]>) {
    let path = folder.join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

/// A file that a release wrote.
pub fn stored(name: &str) -> Vec<u8> {
    fs::read(root().join("tests/stored").join(name)).unwrap()
}

/// A temporary folder that holds these files.
pub fn folder_with(files: &[(&str, impl AsRef<[u8]>)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        write(folder.path(), name, contents);
    }
    folder
}

fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
}

/// Every file under a folder, by its path from there.
pub fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let name = |path: &Path| path.strip_prefix(folder).unwrap().display().to_string().replace('\\', "/");
    files_under(folder).map(|path| (name(&path), fs::read(&path).unwrap())).collect()
}

/// The files with an extension under one of the project's folders, in order of name.
pub fn project_files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let has_extension = |path: &PathBuf| path.extension().is_some_and(|found| found == extension);
    files_under(&root().join(folder)).filter(has_extension).collect()
}

/// A ZIP archive of these files. One whose contents are `-> TARGET` is a symbolic link.
pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        if let Some(target) = contents.strip_prefix(b"-> ") {
            archive
                .add_symlink(*name, String::from_utf8_lossy(target), SimpleFileOptions::default())
                .unwrap();
        } else {
            archive.start_file(*name, SimpleFileOptions::default()).unwrap();
            archive.write_all(contents).unwrap();
        }
    }
    archive.finish().unwrap().into_inner()
}
