//! A program's text, and where it came from.

use std::io;
use std::path::{Path, PathBuf};

use super::bundled;
use crate::diagnostic::io::io_cause;
use crate::diagnostic::limits::{Limit, MAX_SAVED_BYTES};
use crate::diagnostic::{Diagnostic, Result};
use crate::runtime::Host;
use crate::source::{decode, normalize};

/// What the name of a bundled script starts with.
pub const BUNDLE_PREFIX: &str = "<gioco>/";

#[derive(Clone, Debug)]
pub struct Script {
    pub path: PathBuf,
    /// The path is among the bundled scripts rather than the host's files.
    pub is_bundled: bool,
    pub text: String,
}

impl Script {
    pub fn from_text(path: &str, text: &str) -> Script {
        Script { path: path.into(), is_bundled: false, text: normalize(text).into_owned() }
    }

    /// Any failure is a usage error, except that of a file beyond the limit on size.
    pub fn read(host: &mut dyn Host, path: &Path) -> Result<Script> {
        let bytes = host.read_file(path, MAX_SAVED_BYTES).map_err(|cause| match cause.kind() {
            io::ErrorKind::FileTooLarge => Limit::SourceSize.into(),
            _ => {
                Diagnostic::usage(format!("non riesco a leggere `{}`: {}", path.display(), io_cause(&cause)))
            }
        })?;
        let text = decode(&bytes).map_err(|kind| {
            Diagnostic::usage(format!("`{}` {kind}", path.display())).help(
                "scrivi il programma in un editor di testo e salvalo come testo semplice, con un nome che finisce in `.gioco`",
            )
        })?;
        Ok(Script { path: path.into(), is_bundled: false, text })
    }

    pub fn bundled(path: &Path) -> Option<Script> {
        Some(Script {
            path: path.into(),
            is_bundled: true,
            text: normalize(bundled::text(path)?).into_owned(),
        })
    }

    /// How reports call it.
    pub fn name(&self) -> String {
        format!("{}{}", if self.is_bundled { BUNDLE_PREFIX } else { "" }, self.path.display())
    }
}
