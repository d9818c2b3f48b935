//! Each language's toolchain, looked for when it is first needed.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::{ALL, Language, Toolchain};
use crate::grade::sandbox::Sandbox;
use crate::grade::verdict::Halt;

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
        let place =
            ALL.iter().position(|known| known.name() == language.name()).expect("every language is listed");
        self.toolchains[place]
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

    pub fn warnings(&self) -> Vec<String> {
        let found = self.toolchains.iter().filter_map(|toolchain| toolchain.get()?.as_ref().ok());
        found.filter_map(|toolchain| toolchain.warning()).collect()
    }
}
