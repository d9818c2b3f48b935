//! All that can be known of a script without running it, right or wrong.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use crate::builtins::SIGNATURES;
use crate::check::{self, Usage};
use crate::diagnostic::Report;
use crate::resolve::{Mode, Namespace, Resolution};
use crate::source::{SourceFile, Span};
use crate::syntax::{ast, with_deep_stack};

pub struct Analysis {
    pub file: Arc<SourceFile>,
    pub(super) path: PathBuf,
    pub(super) mode: Mode,
    /// The tree leaves out the statements that do not parse.
    pub tree: ast::Program,
    /// Where the statements that do not parse are.
    pub skipped: Vec<Span>,
    pub resolution: Resolution,
    pub imports: Vec<Import>,
    pub(super) syntax_errors: Vec<Report>,
}

pub struct Import {
    pub statement: Span,
    pub outcome: Result<Imported, Report>,
}

/// A module that has been compiled.
#[derive(Clone)]
pub struct Imported {
    pub(super) module: u32,
    pub(super) names: Rc<Namespace>,
    pub file: Arc<SourceFile>,
}

impl Analysis {
    /// Whether the tree is all of the script, and its imports are there. Its names may still be wrong.
    pub fn is_whole(&self) -> bool {
        self.syntax_errors.is_empty() && self.imports.iter().all(|import| import.outcome.is_ok())
    }

    /// The errors of the first stage that has any, since a later stage would only echo them.
    pub fn errors(&self) -> Option<Report> {
        let failed_import = || self.imports.iter().find_map(|import| import.outcome.as_ref().err().cloned());
        let names = self.resolution.errors.iter().map(|problem| Report::in_file(problem.clone(), &self.file));
        Report::join(self.syntax_errors.iter().cloned())
            .or_else(failed_import)
            .or_else(|| Report::join(names))
    }

    /// Finding the warnings costs a second look at the whole tree. A script with errors has none.
    pub fn warnings(&self, usage: Usage) -> Option<Report> {
        if !self.is_whole() || !self.resolution.errors.is_empty() {
            return None;
        }
        let Analysis { file, tree, resolution, mode, .. } = self;
        let subject = check::Subject { file, tree, resolution, builtins: &SIGNATURES, mode: *mode, usage };
        let warnings = with_deep_stack(|| check::warnings(&subject));
        Report::join(warnings.into_iter().map(|warning| Report::in_file(warning, file)))
    }
}
