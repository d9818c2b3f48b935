//! The files that the editor has open. Their text there, saved or not, is the one that counts.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use ls_types::Uri;

use super::positions::Positions;
use crate::assist::Document;
use crate::diagnostic::limits::MIB;
use crate::diagnostic::{Diagnostic, Result};
use crate::interpreter::Script;
use crate::runtime::Host;
use crate::source::{SourceFile, decode, normalize};
use crate::system::files;

/// This is some 30,000 lines. A larger file would keep the editor waiting for seconds after each key.
const MAX_DOCUMENT_BYTES: usize = MIB;

#[derive(Default)]
pub struct Workspace {
    open: HashMap<Uri, OpenFile>,
}

struct OpenFile {
    path: PathBuf,
    version: i32,
    text: String,
    document: OnceCell<Result<Document>>,
    is_reported: bool,
}

/// An open file, analysed.
pub struct View<'a> {
    pub uri: &'a Uri,
    pub document: &'a Document,
    pub positions: Positions<'a>,
    pub workspace: &'a Workspace,
}

impl Workspace {
    pub fn set(&mut self, uri: Uri, version: i32, text: String) {
        self.forget_imports();
        let path = uri.to_file_path().map_or_else(|| "senza nome".into(), PathBuf::from);
        self.open
            .insert(uri, OpenFile { path, version, text, document: OnceCell::new(), is_reported: false });
    }

    pub fn close(&mut self, uri: &Uri) {
        self.open.remove(uri);
        self.forget_imports();
    }

    /// Any file that imports another may have come to mean something else.
    pub fn forget_imports(&mut self) {
        for file in self.open.values_mut() {
            if matches!(file.document.get(), Some(Ok(document)) if document.has_imports()) {
                (file.document, file.is_reported) = (OnceCell::new(), false);
            }
        }
    }

    /// The files whose problems the editor has not been told.
    pub fn take_unreported(&mut self) -> Vec<Uri> {
        let mut unreported = Vec::new();
        for (uri, file) in self.open.iter_mut().filter(|(_, file)| !file.is_reported) {
            file.is_reported = true;
            unreported.push(uri.clone());
        }
        unreported
    }

    pub fn version(&self, uri: &Uri) -> Option<i32> {
        Some(self.open.get(uri)?.version)
    }

    /// The text of a file that is open, and not too large.
    pub fn text(&self, uri: &Uri) -> Option<&str> {
        Some(self.open.get(uri)?.text.as_str()).filter(|text| text.len() <= MAX_DOCUMENT_BYTES)
    }

    pub fn view<'a>(&'a self, uri: &'a Uri) -> Result<View<'a>> {
        let file = self.open.get(uri).ok_or_else(|| Diagnostic::usage("il file non è aperto"))?;
        let document = file.document.get_or_init(|| self.analyse(file)).as_ref().map_err(Clone::clone)?;
        Ok(View { uri, document, positions: Positions::new(&file.text, document.file()), workspace: self })
    }

    fn analyse(&self, file: &OpenFile) -> Result<Document> {
        if file.text.len() > MAX_DOCUMENT_BYTES {
            let problem = Diagnostic::warning(format!(
                "il file è più grande di {} MiB, e nell'editor non lo controllo",
                MAX_DOCUMENT_BYTES / MIB
            ));
            return Err(problem.help("usa `gioco controlla`"));
        }
        let script =
            Script { path: file.path.clone(), is_bundled: false, text: normalize(&file.text).into() };
        Document::open(script, &mut &*self).map_err(|report| report.diagnostic().clone())
    }

    /// An imported file's address, and its text as the editor would show it.
    pub fn locate(&self, imported: &SourceFile) -> Option<(Uri, String)> {
        let path = Path::new(&imported.name);
        if let Some((uri, file)) = self.find(path) {
            return Some((uri.clone(), file.text.clone()));
        }
        // On the disk it can be longer than its text, with CRLF or in UTF-16.
        let bytes = files::read(path, 2 * imported.text.len().max(MIB)).ok()?;
        let text = String::from_utf8(bytes).or_else(|other| decode(other.as_bytes())).ok()?;
        Some((
            Uri::from_file_path(std::path::absolute(path).ok()?)?,
            text.trim_start_matches('\u{FEFF}').into(),
        ))
    }

    fn find(&self, path: &Path) -> Option<(&Uri, &OpenFile)> {
        let wanted = self.identify(path);
        self.open.iter().find(|(_, file)| self.identify(&file.path) == wanted)
    }
}

/// Nothing runs in the server, so this host is only ever asked for imports.
impl Host for &Workspace {
    fn write(&mut self, _: &str) -> io::Result<()> {
        Ok(())
    }

    fn read_file(&mut self, path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
        self.find(path).map_or_else(|| files::read(path, max_bytes), |(_, file)| Ok(file.text.clone().into()))
    }

    fn identify(&self, path: &Path) -> PathBuf {
        files::identify(path)
    }
}
