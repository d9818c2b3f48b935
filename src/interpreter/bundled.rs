//! The scripts that are built into the binary.

use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, File, include_dir};

use super::{Interpreter, Options};
use crate::builtins::help::documented;
use crate::builtins::modules::MODULES;
use crate::runtime::MemoryHost;
use crate::syntax::Documentation;

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");

pub fn text(path: &Path) -> Option<&'static str> {
    SCRIPTS.get_file(path)?.contents_utf8()
}

/// The path of a module that `importa` takes by its bare name.
pub fn module_path(name: &str) -> Option<PathBuf> {
    MODULES.iter().find(|module| module.name == name).map(|module| module.path.into())
}

/// The signature and the help of each public function and structure of one of the [`MODULES`].
pub fn members_of(module: &str) -> Vec<(String, Documentation)> {
    let mut interpreter = Interpreter::new(MemoryHost::default(), Options::default());
    interpreter.load("<aiuto>", &format!("importa \"{module}\" come m")).expect("a bundled module loads");
    let vm = &interpreter.vm;
    let fields = vm.fields(interpreter.variable("m").unwrap_or_default());
    let public = fields.into_iter().filter(|(name, _)| !name.starts_with('_'));
    public.filter_map(|(_, value)| Some((vm.signature(value)?.to_string(), documented(vm, value)))).collect()
}

/// The scripts of one folder, without its subfolders, in order of path.
pub fn scripts_in(folder: &str) -> Vec<&'static Path> {
    let mut paths: Vec<&Path> =
        SCRIPTS.get_dir(folder).into_iter().flat_map(Dir::files).map(File::path).collect();
    paths.sort();
    paths
}

/// A script's first line is a comment that says what it is.
pub fn summary(path: &Path) -> &'static str {
    text(path).and_then(|text| text.lines().next()?.strip_prefix("# ")).unwrap_or_default()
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

pub const MERCANTE: &str = "mercante/partita.gioco";

/// Each game by its name.
pub fn games() -> Vec<(&'static str, &'static Path)> {
    let named = |path: &'static Path| Some((path.file_stem()?.to_str()?, path));
    let mut games: Vec<_> = scripts_in("giochi").into_iter().filter_map(named).collect();
    games.push(("mercante", Path::new(MERCANTE)));
    games.sort();
    games
}
