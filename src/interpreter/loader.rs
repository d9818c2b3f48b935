//! Takes a script and all that it imports through the stages before the run. None needs a machine.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::analysis::{Analysis, Import, Imported};
use super::script::BUNDLE_PREFIX;
use super::{Script, bundled};
use crate::builtins::modules::MODULES;
use crate::builtins::{self, SIGNATURES};
use crate::check::Usage;
use crate::compile::program::{Module, Program, push};
use crate::compile::{Purpose, Unit, compile};
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::limits::{Limit, MAX_SOURCE_BYTES};
use crate::diagnostic::{Audience, Diagnostic, ErrorKind, Report, error, fault};
use crate::resolve::{Mode, NamedGlobal, Namespace, Surroundings, resolve};
use crate::runtime::Host;
use crate::source::{SourceFile, Sources, Span};
use crate::syntax::ast::{self, Declaration, StatementKind};
use crate::syntax::recovery::{Recovered, parse_recovering};
use crate::syntax::with_deep_stack;

const BAD_IMPORT: &str = "importazione-fallita";

/// A script that is ready to run.
pub struct Compiled {
    pub file: Arc<SourceFile>,
    path: PathBuf,
    pub(super) function: u32,
    pub(super) mode: Mode,
    pub(super) globals: Vec<NamedGlobal>,
    /// The names of its `parametro`s.
    pub(super) parameters: Vec<Rc<str>>,
    /// The words that replace their defaults.
    pub(super) words: Vec<(String, String)>,
    pub has_exercises: bool,
}

impl Compiled {
    /// The script again, to compile it for another purpose.
    pub fn script(&self) -> Script {
        Script { path: self.path.clone(), is_bundled: false, text: self.file.text.clone() }
    }

    /// The names that its functions use and that nothing has declared yet.
    pub fn undeclared_names(&self) -> impl Iterator<Item = Rc<str>> {
        self.globals.iter().filter(|named| named.global.kind.is_none()).map(|named| named.name.clone())
    }
}

/// The same for all the paths that lead to one file.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Bundled(PathBuf),
    File(PathBuf),
}

/// A file whose imports are being loaded.
struct Importer {
    identity: Identity,
    name: String,
}

#[derive(Default)]
pub struct Modules {
    compiled: HashMap<Identity, Imported>,
    /// The files being loaded, outermost first.
    under_way: Vec<Importer>,
}

impl Modules {
    pub fn keep(&mut self, is_kept: impl Fn(u32) -> bool) {
        self.compiled.retain(|_, imported| is_kept(imported.module));
    }
}

pub struct Loader<'a> {
    pub(super) program: &'a mut Program,
    pub(super) host: &'a mut dyn Host,
    pub(super) session: &'a Namespace,
    pub(super) modules: &'a mut Modules,
}

/// Analyses a script that is not going to run. `host` is asked only for its imports.
pub fn analyse(script: Script, host: &mut dyn Host) -> Result<Analysis, Report> {
    let (program, modules) = (&mut builtins::new_program(), &mut Modules::default());
    Loader { program, host, session: &Namespace::new(), modules }.analyse(script, Mode::Script)
}

/// An error inside a bundled module is shown where the user's own code called it.
pub fn report(mut problem: Diagnostic, sources: &Sources) -> Report {
    let is_bundled = |span| sources.file(span).is_some_and(|file| file.name.starts_with(BUNDLE_PREFIX));
    if problem.calls.iter().any(|call| !is_bundled(call.span)) {
        problem.calls.retain(|call| !is_bundled(call.span));
        if problem.span.is_some_and(is_bundled) {
            (problem.span, problem.label) = (Some(problem.calls.remove(0).span), None);
            // To its user, a module's `errore` is a builtin's refusal.
            if problem.code == Some(fault::RAISED) {
                problem.code = Some(fault::WRONG_ARGUMENT);
            }
        }
    }
    Report::new(problem, sources)
}

impl Loader<'_> {
    pub fn load(&mut self, script: Script, mode: Mode, purpose: Purpose) -> Result<Compiled, Report> {
        let analysis = self.analyse(script, mode)?;
        self.compile(analysis, purpose)
    }

    /// Goes as far as the names, and compiles only the imports. Only a script that is too large fails.
    pub fn analyse(&mut self, script: Script, mode: Mode) -> Result<Analysis, Report> {
        let (name, Script { path, is_bundled, text }) = (script.name(), script);
        let file = if text.len() <= MAX_SOURCE_BYTES { self.program.sources.add(&name, text) } else { None };
        let file =
            file.ok_or_else(|| Diagnostic::from(Limit::SourceSize).note(format!("il file è `{name}`")))?;
        let Recovered { tree, problems, skipped } = parse_recovering(&file);
        let imports = self.imports(&tree, &path, is_bundled, name);

        let no_names = Namespace::new();
        let names =
            imports.iter().map(|import| import.outcome.as_ref().map_or(&no_names, |module| &module.names));
        let surroundings = Surroundings {
            mode,
            builtins: &SIGNATURES,
            modules: &MODULES.map(|module| module.name),
            session: if mode.in_session() { self.session } else { &no_names },
            imports: &names.collect::<Vec<_>>(),
            fields: &self.program.fields,
            first_free_slot: self.program.global_slots,
        };
        let resolution = resolve(&file, &tree, &surroundings);
        let syntax_errors = problems.into_iter().map(|problem| Report::in_file(problem, &file)).collect();
        Ok(Analysis { file, path, mode, tree, skipped, resolution, imports, syntax_errors })
    }

    pub fn compile(&mut self, analysis: Analysis, purpose: Purpose) -> Result<Compiled, Report> {
        if let Some(errors) = analysis.errors() {
            return Err(errors);
        }
        let Analysis { file, path, mode, tree, resolution, imports, .. } = analysis;
        let modules = imports.iter().flat_map(|import| &import.outcome).map(|imported| imported.module);
        let unit = Unit {
            file: &file,
            tree: &tree,
            resolution: &resolution,
            builtins: &SIGNATURES,
            imports: &modules.collect::<Vec<_>>(),
            mode,
            purpose,
        };
        let function = compile(&unit, self.program).map_err(|problem| self.report(problem))?;
        let has_exercises = tree.body.iter().any(
            |statement| matches!(&statement.kind, StatementKind::Clause { kind, .. } if kind.is_exercise()),
        );
        let (globals, parameters) = (resolution.globals, parameters(&tree));
        Ok(Compiled { path, has_exercises, file, function, mode, globals, parameters, words: Vec::new() })
    }

    /// Compiles for a run, and shows the warnings first.
    pub fn compile_with_warnings(
        &mut self,
        script: Script,
        mode: Mode,
        audience: &dyn Audience,
    ) -> Result<Compiled, Report> {
        let analysis = self.analyse(script, mode)?;
        if let Some(warnings) = analysis.warnings(Usage::Run) {
            audience.report(&warnings);
        }
        self.compile(analysis, Purpose::Run)
    }

    fn report(&self, problem: Diagnostic) -> Report {
        report(problem, &self.program.sources)
    }

    fn identity(&self, path: &Path, is_bundled: bool) -> Identity {
        if is_bundled { Identity::Bundled(path.into()) } else { Identity::File(self.host.identify(path)) }
    }

    fn imports(
        &mut self,
        tree: &ast::Program,
        importer: &Path,
        is_bundled: bool,
        name: String,
    ) -> Vec<Import> {
        let written = tree.body.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Import { path, name } => Some((path, statement.span.to(name.span))),
            _ => None,
        });
        let mut written = written.peekable();
        if written.peek().is_none() {
            return Vec::new();
        }
        self.modules.under_way.push(Importer { identity: self.identity(importer, is_bundled), name });
        let mut imports = Vec::<Import>::new();
        for (path, statement) in written {
            // Going on after a failure would load a broken file once for each way that leads to it.
            let earlier_failure = imports.last().and_then(|import| import.outcome.as_ref().err().cloned());
            let outcome = match earlier_failure {
                Some(failure) => Err(failure),
                None => with_deep_stack(|| self.import(path, statement, importer, is_bundled)),
            };
            imports.push(Import { statement, outcome });
        }
        self.modules.under_way.pop();
        imports
    }

    /// Whether the script has a file of its own with the bare name of a module, which then takes its place.
    /// `mercante` is the exception: released scripts rely on its meaning the bundled game.
    fn is_own_file(&mut self, written: &str, path: &Path) -> bool {
        written != "mercante" && self.host.read_file(path, MAX_SOURCE_BYTES).is_ok()
    }

    fn import(
        &mut self,
        written: &str,
        span: Span,
        importer: &Path,
        from_bundle: bool,
    ) -> Result<Imported, Report> {
        let beside = importer.with_file_name("").join(written);
        let (path, is_bundled) = match bundled::module_path(written) {
            Some(module) if from_bundle || !self.is_own_file(written, &beside) => (module, true),
            _ => (beside, from_bundle),
        };
        let identity = self.identity(&path, is_bundled);
        if let Some(known) = self.modules.compiled.get(&identity) {
            return Ok(known.clone());
        }
        if let Some(start) = self.modules.under_way.iter().position(|importer| importer.identity == identity)
        {
            return Err(self.report(circular(&self.modules.under_way[start..]).at(span)));
        }
        let script = match Script::bundled(&path).filter(|_| is_bundled) {
            Some(script) => script,
            None => Script::read(self.host, &path)
                .map_err(|problem| self.report(unreadable(problem, written).or_code(BAD_IMPORT).at(span)))?,
        };
        let imported = self.add_module(script)?;
        self.modules.compiled.insert(identity, imported.clone());
        Ok(imported)
    }

    fn add_module(&mut self, script: Script) -> Result<Imported, Report> {
        let name = script.path.file_stem().unwrap_or_default().to_string_lossy().into();
        let Compiled { globals, function, file, .. } = self.load(script, Mode::Module, Purpose::Run)?;
        let names: Namespace = globals.into_iter().map(|named| (named.name, named.global)).collect();
        let slots = names.iter().map(|(name, global)| (self.program.field(name), global.slot)).collect();
        let module = push(&mut self.program.modules, Module { name, function, slots });
        Ok(Imported { module, names: Rc::new(names), file })
    }
}

fn circular(cycle: &[Importer]) -> Diagnostic {
    let names: Vec<String> =
        cycle.iter().chain(cycle.first()).map(|importer| format!("`{}`", importer.name)).collect();
    error!("questi file si importano a vicenda: {}", names.join(" → "))
        .code(BAD_IMPORT)
        .help("sposta in un altro file quello che serve a tutti")
}

/// A missing import is the script's mistake, not the command line's.
fn unreadable(mut problem: Diagnostic, written: &str) -> Diagnostic {
    if problem.kind == ErrorKind::Usage {
        problem.kind = ErrorKind::Script;
    }
    problem.help.get_or_insert_with(|| {
        if let Some(name) = written.strip_suffix(".gioco")
            && bundled::module_path(name).is_some()
        {
            return format!("per il modulo incluso in gioco scrivi solo `importa \"{name}\"`");
        }
        if written.contains('.') {
            return "il percorso parte dalla cartella del file che contiene l'`importa`".into();
        }
        format!(
            "per un tuo file scrivi il nome intero, `\"{written}.gioco\"`; i moduli inclusi in gioco sono {}",
            listed_names(MODULES.iter().map(|module| module.name))
        )
    });
    problem
}

fn parameters(tree: &ast::Program) -> Vec<Rc<str>> {
    let is_parameter = |statement: &&ast::Statement| {
        matches!(statement.kind, StatementKind::Declare { kind: Declaration::Parameter, .. })
    };
    tree.body
        .iter()
        .filter(is_parameter)
        .flat_map(ast::Statement::declared_names)
        .map(|name| name.text.clone())
        .collect()
}
