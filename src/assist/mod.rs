//! What an editor asks about a program while it is being written, without running it and with no terminal.
//!
//! The REPL, `gioco controlla`, the language server and the page all ask a [`Document`].
//! Places are offsets into its text.

pub mod colours;
mod completion;
mod cursor;
mod entry;
mod help;
mod index;
pub mod positions;
mod rename;
pub mod session;
mod symbol;

use std::cell::OnceCell;
use std::ops::Range;

pub use completion::Completion;
pub use cursor::{last_word, open_call};
pub use entry::{Entry, depth_after};
use index::Index;
pub use symbol::{Place, Role, Symbol};

use crate::check::Usage;
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, Report, error};
use crate::interpreter::{Analysis, Script, analyse};
use crate::runtime::Host;
use crate::source::{SourceFile, Span};

pub struct Document {
    script: Script,
    analysis: Analysis,
    /// It is built at the first question that needs it, which finding the problems does not.
    index: OnceCell<Index>,
    /// The names that exist before its first line.
    session: Vec<Symbol>,
}

impl Document {
    /// Only a script that is too large fails. `host` is asked for its imports.
    pub fn open(script: Script, host: &mut dyn Host) -> Result<Document, Report> {
        let analysis = analyse(script.clone(), host)?;
        Ok(Document { script, index: OnceCell::new(), analysis, session: Vec::new() })
    }

    pub fn in_session(self, session: Vec<Symbol>) -> Document {
        Document { session, ..self }
    }

    pub fn file(&self) -> &SourceFile {
        &self.analysis.file
    }

    pub fn has_imports(&self) -> bool {
        !self.analysis.imports.is_empty()
    }

    /// Its errors or, if there are none, its warnings.
    pub fn problems(&self, usage: Usage) -> Option<Report> {
        self.analysis.errors().or_else(|| self.analysis.warnings(usage))
    }

    /// The same problems, each with a place in this file: one in an imported file is shown at its `importa`.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let failed_import = self.analysis.imports.iter().find(|import| import.outcome.is_err());
        let fallback = failed_import.map_or(self.span_at(0), |import| import.statement);
        let placed = |problem: &Report| {
            let diagnostic = problem.diagnostic().clone();
            match (diagnostic.span, problem.position()) {
                (Some(span), Some((file, line, _))) if !self.file().contains(span) => {
                    let mut moved = error!("in `{file}`, alla riga {line}: {problem}").at(fallback);
                    moved.code = diagnostic.code;
                    moved
                }
                _ => diagnostic.or_at(fallback),
            }
        };
        self.problems(Usage::Unknown).iter().flat_map(Report::problems).map(placed).collect()
    }

    /// What its top level declares, and its tests and exercises.
    pub fn outline(&self) -> &[Symbol] {
        &self.index().outline
    }

    /// Where the name at `offset` is declared.
    pub fn definition(&self, offset: usize) -> Option<&Place> {
        self.symbol_at(offset)?.place.as_ref()
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(&self.analysis))
    }

    fn span_at(&self, offset: usize) -> Span {
        self.file().span(offset, offset)
    }

    fn word_at(&self, offset: usize) -> Option<Range<usize>> {
        cursor::word_at(&self.file().text, offset)
    }

    /// The names that can be used at `offset`, innermost first.
    fn visible(&self, offset: usize) -> impl Iterator<Item = &Symbol> {
        self.index().visible(self.span_at(offset)).chain(&self.session)
    }

    /// The fields of every structure, for a value of which nothing is known.
    fn all_fields(&self) -> impl Iterator<Item = &Symbol> {
        let own = self.index().outline.iter().chain(&self.session);
        let imported = own.clone().filter(|symbol| symbol.role == Role::Module).flat_map(Symbol::members);
        own.chain(imported).filter(|symbol| symbol.role == Role::Structure).flat_map(Symbol::members)
    }

    /// What a name, with any dots in it, stands for at `offset`.
    fn look_up(&self, path: &str, offset: usize) -> Option<&Symbol> {
        let Some((owner, name)) = path.rsplit_once('.') else {
            return self.visible(offset).find(|symbol| symbol.name == path);
        };
        self.members_of(owner, offset).into_iter().find(|member| member.name == name)
    }

    /// What may follow `owner` and a dot.
    fn members_of(&self, owner: &str, offset: usize) -> Vec<&Symbol> {
        let mut names = owner.split('.');
        let first = names.next().and_then(|first| self.look_up(first, offset));
        let symbol = names.fold(first, |symbol, name| symbol?.members().find(|member| member.name == name));
        match symbol.filter(|symbol| symbol.members.is_some()) {
            Some(symbol) => symbol.members().collect(),
            None => self.all_fields().collect(),
        }
    }

    /// The symbol that the word at `offset` stands for. The tree knows best, but a name after a dot, or in a
    /// statement that does not parse, is looked up among those visible there.
    fn symbol_at(&self, offset: usize) -> Option<&Symbol> {
        let word = self.word_at(offset)?;
        let span = self.file().span(word.start, word.end);
        let path = cursor::last_path(&self.file().text[..word.end]);
        let needs_looking_up =
            path.contains('.') || self.analysis.skipped.iter().any(|skipped| skipped.touches(span));
        self.index().named_at(span).or_else(|| self.look_up(path, word.start).filter(|_| needs_looking_up))
    }
}

/// What an editor calls the fix that puts `new` in place of `old`.
pub fn fix_title(old: &str, new: &str) -> String {
    let brief = |code: &str| shortened(code.trim(), 40);
    match (old, new) {
        ("", _) => format!("Aggiungi `{}`", brief(new)),
        (_, "") => format!("Togli `{}`", brief(old)),
        _ => format!("Scrivi `{}`", brief(new)),
    }
}
