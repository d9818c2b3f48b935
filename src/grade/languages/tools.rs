//! Each language's toolchain, looked for when it is first needed.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::{ALL, Language, Toolchain, place_of};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::text::{harmless, shortened};
use crate::grade::bounds::Sandbox;
use crate::grade::verdict::Halt;

/// A warning quotes so many of a broken tool's lines.
const MAX_QUOTED_LINES: usize = 8;
const LONGEST_QUOTED_LINE: usize = 300;

pub struct Tools {
    pub sandbox: Sandbox,
    /// In the order of [`ALL`].
    toolchains: [OnceLock<Result<Box<dyn Toolchain>, Halt>>; ALL.len()],
}

impl Tools {
    pub fn new(sandbox: Sandbox) -> Tools {
        Tools { sandbox, toolchains: Default::default() }
    }

    pub fn of(&self, language: &'static dyn Language) -> Result<&dyn Toolchain, Halt> {
        self.toolchains[place_of(language)]
            .get_or_init(|| language.toolchain(&self.sandbox))
            .as_deref()
            .map_err(Halt::clone)
    }

    /// The system folder through which submissions in `language` could read `path`, if any.
    pub fn exposes(&self, language: &'static dyn Language, path: &Path) -> Option<PathBuf> {
        let path = path.canonicalize().ok()?;
        let readable = self.of(language).ok()?.readable().iter();
        readable.filter_map(|folder| folder.canonicalize().ok()).find(|folder| path.starts_with(folder))
    }

    /// What the teacher should know of the tools that were found.
    pub fn warnings(&self) -> Vec<String> {
        let found = self.toolchains.iter().filter_map(|toolchain| toolchain.get()?.as_ref().ok());
        found.filter_map(|toolchain| toolchain.warning()).collect()
    }

    /// For each language whose tools do not work: the cause, in the tool's own words, and the cure.
    pub fn failures(&self) -> Vec<Diagnostic> {
        let failure = |(language, toolchain): (&&dyn Language, &OnceLock<_>)| {
            let Some(Err(Halt::Refused(failure))) = toolchain.get() else { return None };
            let warning =
                Diagnostic::warning(format!("le consegne in {} restano senza voto", language.name()));
            let said = failure.details.iter().flat_map(|details| details.lines()).take(MAX_QUOTED_LINES);
            Some(said.map(quoted).fold(warning.help(&failure.message), Diagnostic::note))
        };
        ALL.iter().zip(&self.toolchains).filter_map(failure).collect()
    }
}

/// A line that a tool or a program has written, made fit for a diagnostic's note.
pub fn quoted(line: &str) -> String {
    harmless(&shortened(line, LONGEST_QUOTED_LINE))
}
