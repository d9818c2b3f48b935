//! Files that the teacher keeps beside the script.

use std::path::{Path, PathBuf};

use super::capture::Capture;
use crate::diagnostic::io::io_cause;
use crate::diagnostic::limits::MIB;
use crate::diagnostic::{Diagnostic, Result, error};
use crate::runtime::Vm;
use crate::source::{Span, decode};

const MAX_BYTES: usize = 16 * MIB;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnFile {
    /// Without its folders.
    pub name: String,
    pub text: String,
}

/// A path that a clause at `span` names, which starts from the folder of that clause's script.
pub fn beside(vm: &Vm, span: Span, written: &str) -> PathBuf {
    let script = vm.program().sources.file(span).map(|file| PathBuf::from(&file.name)).unwrap_or_default();
    script.with_file_name("").join(written.replace('\\', "/"))
}

pub fn unreadable(path: &Path, cause: &std::io::Error) -> Diagnostic {
    error!("non riesco a leggere `{}`: {}", path.display(), io_cause(cause))
        .help("il percorso parte dalla cartella del file che contiene l'esercizio")
}

impl OwnFile {
    pub fn read(capture: &Capture, path: &Path) -> Result<OwnFile> {
        let bytes = capture.read_teachers_file(path, MAX_BYTES).map_err(|cause| unreadable(path, &cause))?;
        let text = decode(&bytes).map_err(|kind| error!("`{}` {kind}", path.display()))?;
        Ok(OwnFile { name: path.file_name().unwrap_or_default().to_string_lossy().into(), text })
    }

    /// In lower case.
    pub fn extension(&self) -> String {
        self.name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
    }

    /// Whether it has this name as a whole word, if only in a comment.
    pub fn has_word(&self, name: &str) -> bool {
        self.text.split(|c| !unicode_ident::is_xid_continue(c)).any(|word| word == name)
    }
}
