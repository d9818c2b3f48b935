//! The entries that worked, and how they become a script.
//!
//! A session allows three things that a file does not: a bare expression, a name declared again,
//! and a function that uses a variable declared later. The first is wrapped in `stampa`. For the
//! others the name is declared once, and its other declarations become assignments.

use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use crate::interpreter::bundled;
use crate::runtime::print::quote;
use crate::source::{SourceFile, Span};
use crate::syntax::ast::{Declaration, ExprKind, FunctionKind, Name, Statement, StatementKind};
use crate::syntax::parse;
use crate::syntax::tokens::tokens;

#[derive(Default)]
pub struct Transcript {
    entries: Vec<Recorded>,
    /// Names that a function used before they were declared.
    used_early: BTreeSet<Rc<str>>,
}

struct Recorded {
    file: Arc<SourceFile>,
    /// The expressions that showed a value.
    shown: Vec<Span>,
    /// Where its top level was when it failed.
    stopped_at: Option<Span>,
}

impl Recorded {
    /// The statements whose effects the session has. Functions exist from the start of an entry.
    fn effective_statements(&self) -> Vec<Statement> {
        let mut body = parse(&self.file).map(|program| program.body).unwrap_or_default();
        body.retain(|statement| {
            self.stopped_at.is_none_or(|stop| statement.span.end <= stop.start)
                || matches!(statement.kind, StatementKind::Function { .. })
        });
        body
    }
}

/// The state of one rewriting.
struct Writer<'a> {
    /// The names that have to be variables, assigned rather than declared again.
    reassigned: BTreeSet<Rc<str>>,
    declared: BTreeSet<Rc<str>>,
    /// The session's own names, and the aliases that have been made up so far.
    taken: BTreeSet<Rc<str>>,
    /// Where the script will be saved.
    folder: &'a Path,
    script: String,
}

fn names_of(statement: &Statement) -> &[Name] {
    match &statement.kind {
        StatementKind::Function { name, .. } => std::slice::from_ref(name),
        _ => statement.declared_names(),
    }
}

impl Transcript {
    pub fn record(
        &mut self,
        file: &Arc<SourceFile>,
        shown: &[Span],
        stopped_at: Option<Span>,
        used_early: impl Iterator<Item = Rc<str>>,
    ) {
        self.entries.push(Recorded { file: file.clone(), shown: shown.to_vec(), stopped_at });
        self.used_early.extend(used_early);
    }

    pub fn script(&self, folder: &Path) -> String {
        let entries: Vec<_> =
            self.entries.iter().map(|entry| (entry, entry.effective_statements())).collect();
        let statements = || entries.iter().flat_map(|(_, body)| body);
        let reassigned = self.reassigned(statements());
        let taken = statements().flat_map(names_of).map(|name| name.text.clone()).collect();
        let mut writer =
            Writer { reassigned, taken, declared: BTreeSet::new(), folder, script: String::new() };
        writer.declare_empty(self.used_early.iter());
        entries.iter().for_each(|(entry, body)| writer.write(entry, body));
        writer.script
    }

    /// The names that are declared more than once, or used before they are.
    fn reassigned<'a>(&self, statements: impl Iterator<Item = &'a Statement>) -> BTreeSet<Rc<str>> {
        let (mut seen, mut functions, mut reassigned) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for statement in statements {
            for name in names_of(statement) {
                if !seen.insert(&name.text) {
                    reassigned.insert(name.text.clone());
                }
            }
            if let StatementKind::Function { name, .. } = &statement.kind {
                functions.insert(name.text.clone());
            }
        }
        // A function declared once is visible in the whole file anyway.
        reassigned.extend(self.used_early.difference(&functions).cloned());
        reassigned
    }
}

impl Writer<'_> {
    /// An entry that worked keeps its comments and layout.
    fn write(&mut self, Recorded { file, shown, stopped_at }: &Recorded, body: &[Statement]) {
        let mut done = 0;
        for statement in body {
            let range = file.range(statement.span);
            if stopped_at.is_none() {
                self.script += &file.text[done..range.start];
            }
            done = range.start + self.rewrite(file, statement, shown);
            if stopped_at.is_some() {
                self.script.extend([file.text[done..range.end].trim_end(), "\n"]);
            }
        }
        if stopped_at.is_none() {
            self.script.extend([file.text[done..].trim_end_matches('\n'), "\n"]);
        }
    }

    fn declare_empty<'n>(&mut self, names: impl Iterator<Item = &'n Rc<str>>) {
        for name in names {
            if self.reassigned.contains(name) && self.declared.insert(name.clone()) {
                self.script += &format!("sia {name} = nulla\n");
            }
        }
    }

    /// Writes a new start for the statement, and gives how many of its bytes that replaces.
    fn rewrite(&mut self, file: &SourceFile, statement: &Statement, shown: &[Span]) -> usize {
        let (source, names) = (file.slice(statement.span), names_of(statement));
        let up_to = |span: Span| (span.end - statement.span.start) as usize;
        let is_reassigned = names.iter().any(|name| self.reassigned.contains(&name.text));
        let (start, replaced) = match &statement.kind {
            StatementKind::Expression(value)
                if shown.contains(&value.span) || !matches!(value.kind, ExprKind::Call(..)) =>
            {
                (format!("stampa({})", file.slice(value.span)), up_to(value.span))
            }
            StatementKind::Import { path, name } if is_reassigned => {
                let alias = self.alias(name);
                (format!("{}\n{} = {alias}", self.import(file, path, &alias), name.text), up_to(name.span))
            }
            StatementKind::Import { path, name } => (self.import(file, path, &name.text), up_to(name.span)),
            _ if !is_reassigned => return 0,
            StatementKind::Declare { kind, .. } => {
                let keyword = tokens(source, 0).next().map_or(0, |keyword| keyword.end());
                if *kind != Declaration::Parameter
                    && names.iter().all(|name| !self.declared.contains(&name.text))
                {
                    self.declared.extend(names.iter().map(|name| name.text.clone()));
                    self.script += "sia";
                    return keyword;
                }
                self.reassigned.extend(names.iter().map(|name| name.text.clone()));
                (String::new(), (names[0].span.start - statement.span.start) as usize)
            }
            StatementKind::Function { name, function } if function.kind == FunctionKind::Constructor => {
                let alias = self.alias(name);
                (format!("{} = {alias}\nstruttura {alias}", name.text), up_to(name.span))
            }
            StatementKind::Function { name, .. } => (format!("{} = funzione", name.text), up_to(name.span)),
            _ => return 0,
        };
        self.declare_empty(names.iter().map(|name| &name.text));
        self.script += &start;
        replaced
    }

    /// A name that no other declaration has.
    fn alias(&mut self, name: &Name) -> String {
        let mut candidates = (1..).map(|number| format!("{}_{number}", name.text));
        candidates.find(|alias| self.taken.insert(alias.as_str().into())).unwrap_or_default()
    }

    /// The statement that imports a module under this name.
    fn import(&self, importer: &SourceFile, path: &str, name: &str) -> String {
        let mut import = "importa ".to_owned();
        quote(self.import_path(importer, path).chars(), &mut import);
        if Path::new(path).file_stem() != Some(name.as_ref()) {
            import += &format!(" come {name}");
        }
        import
    }

    /// An import's path as it must be written from the folder of the saved script.
    fn import_path(&self, importer: &SourceFile, written: &str) -> String {
        let from = Path::new(&importer.name).with_file_name("");
        if from == self.folder || bundled::module_path(written).is_some() {
            return written.into();
        }
        std::path::absolute(from.join(written)).map_or(written.into(), |path| path.display().to_string())
    }
}
