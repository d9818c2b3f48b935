//! Takes a script and all that it imports through the stages before the run.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::{Interpreter, Script, bundled};
use crate::builtins::SIGNATURES;
use crate::check::{self, Usage};
use crate::compile::program::{Module, push};
use crate::compile::{Purpose, Unit, compile};
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::limits::{Limit, MAX_SOURCE_BYTES};
use crate::diagnostic::{Diagnostic, ErrorKind, Report, error};
use crate::resolve::{Global, Mode, Namespace, Resolution, Surroundings, resolve};
use crate::source::{SourceFile, Span};
use crate::syntax::ast::{self, Declaration, StatementKind};
use crate::syntax::{parse, with_deep_stack};

/// A script that is ready to run.
pub struct Compiled {
    pub file: Arc<SourceFile>,
    path: PathBuf,
    pub(super) function: u32,
    pub(super) mode: Mode,
    pub(super) globals: Vec<(Rc<str>, Global, Span)>,
    /// The names of its `parametro`s.
    pub(super) parameters: Vec<Rc<str>>,
    pub has_exercises: bool,
}

/// A script's tree, and what its names stand for. The resolution may hold errors.
pub struct Analysis {
    pub file: Arc<SourceFile>,
    pub tree: ast::Program,
    pub resolution: Resolution,
    /// The module that each import gives.
    modules: Vec<u32>,
}

impl Compiled {
    /// The script again, to compile it for another purpose.
    pub fn script(&self) -> Script {
        Script { path: self.path.clone(), is_bundled: false, text: self.file.text.clone() }
    }

    /// The names that its functions use and that nothing has declared yet.
    pub fn undeclared_names(&self) -> impl Iterator<Item = Rc<str>> {
        self.globals.iter().filter(|(_, global, _)| global.kind.is_none()).map(|(name, ..)| name.clone())
    }
}

/// Whether a file is bundled, and its one true path.
type Identity = (bool, PathBuf);

#[derive(Default)]
pub struct Modules {
    compiled: HashMap<Identity, (u32, Rc<Namespace>)>,
    /// The files being loaded, outermost first, with their names.
    under_way: Vec<(Identity, String)>,
}

impl Interpreter {
    pub(crate) fn compile(
        &mut self,
        script: Script,
        mode: Mode,
        purpose: Purpose,
    ) -> Result<Compiled, Report> {
        self.forget_unfinished_modules();
        self.compile_file(script, mode, purpose)
    }

    /// Goes as far as the names, and compiles only the imports.
    pub(crate) fn analyse(&mut self, script: Script) -> Result<Analysis, Report> {
        self.forget_unfinished_modules();
        self.analyse_file(script, Mode::Script)
    }

    /// A module that never finished may have been mended since.
    fn forget_unfinished_modules(&mut self) {
        self.modules.compiled.retain(|_, (module, _)| self.vm.is_module_ready(*module));
        self.modules.under_way.clear();
    }

    fn identity(&self, path: &Path, is_bundled: bool) -> Identity {
        (is_bundled, if is_bundled { path.into() } else { self.vm.host.identify(path) })
    }

    fn analyse_file(&mut self, script: Script, mode: Mode) -> Result<Analysis, Report> {
        let (name, Script { path, is_bundled, text }) = (script.name(), script);
        let file = (text.len() <= MAX_SOURCE_BYTES)
            .then(|| Rc::make_mut(&mut self.vm.program).sources.add(&name, text));
        let file = file
            .flatten()
            .ok_or_else(|| Diagnostic::from(Limit::SourceSize).note(format!("il file è `{name}`")))?;
        let tree = parse(&file).map_err(|problem| self.report(problem))?;
        let (modules, namespaces): (Vec<_>, Vec<_>) =
            self.imports(&tree, &path, is_bundled, name)?.into_iter().unzip();

        let no_names = Namespace::new();
        let surroundings = Surroundings {
            mode,
            builtins: &SIGNATURES,
            session: if mode.in_session() { &self.session } else { &no_names },
            imports: &namespaces.iter().map(|names| &**names).collect::<Vec<_>>(),
            fields: &self.vm.program.fields,
            first_free_slot: self.vm.program.global_slots,
        };
        let resolution = resolve(&file, &tree, &surroundings);
        Ok(Analysis { file, tree, resolution, modules })
    }

    fn compile_file(&mut self, script: Script, mode: Mode, purpose: Purpose) -> Result<Compiled, Report> {
        let path = script.path.clone();
        let analysis = self.analyse_file(script, mode)?;
        self.compile_analysed(analysis, path, mode, purpose)
    }

    /// Also gives the warnings, which cost a second look at the whole tree.
    pub(crate) fn compile_checking(
        &mut self,
        script: Script,
        mode: Mode,
        usage: Usage,
    ) -> Result<(Compiled, Option<Report>), Report> {
        self.forget_unfinished_modules();
        let path = script.path.clone();
        let analysis = self.analyse_file(script, mode)?;
        let Analysis { file, tree, resolution, .. } = &analysis;
        let subject = check::Subject { file, tree, resolution, builtins: &SIGNATURES, mode, usage };
        let warnings = if resolution.errors.is_empty() {
            with_deep_stack(|| check::warnings(&subject))
        } else {
            Vec::new()
        };
        let purpose = if usage == Usage::Run { Purpose::Run } else { Purpose::Test };
        let compiled = self.compile_analysed(analysis, path, mode, purpose)?;
        Ok((compiled, Report::join(warnings.into_iter().map(|warning| self.report(warning)))))
    }

    fn compile_analysed(
        &mut self,
        analysis: Analysis,
        path: PathBuf,
        mode: Mode,
        purpose: Purpose,
    ) -> Result<Compiled, Report> {
        let Analysis { file, tree, resolution, modules } = analysis;
        if let Some(report) =
            Report::join(resolution.errors.iter().map(|problem| self.report(problem.clone())))
        {
            return Err(report);
        }

        let unit = Unit {
            file: &file,
            tree: &tree,
            resolution: &resolution,
            builtins: &SIGNATURES,
            imports: &modules,
            mode,
            purpose,
        };
        let function =
            compile(&unit, Rc::make_mut(&mut self.vm.program)).map_err(|problem| self.report(problem))?;
        let globals = resolution.globals;
        let has_exercises = tree.body.iter().any(
            |statement| matches!(&statement.kind, StatementKind::Clause { kind, .. } if kind.is_exercise()),
        );
        Ok(Compiled { path, has_exercises, file, function, mode, globals, parameters: parameters(&tree) })
    }

    fn imports(
        &mut self,
        tree: &ast::Program,
        importer: &Path,
        is_bundled: bool,
        name: String,
    ) -> Result<Vec<(u32, Rc<Namespace>)>, Report> {
        let mut imports = tree.body.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Import { path, name } => Some((path, statement.span.to(name.span))),
            _ => None,
        });
        let Some(first) = imports.next() else { return Ok(Vec::new()) };
        self.modules.under_way.push((self.identity(importer, is_bundled), name));
        let modules = [first]
            .into_iter()
            .chain(imports)
            .map(|(path, span)| with_deep_stack(|| self.import(path, span, importer, is_bundled)))
            .collect();
        self.modules.under_way.pop();
        modules
    }

    fn import(
        &mut self,
        written: &str,
        span: Span,
        importer: &Path,
        from_bundle: bool,
    ) -> Result<(u32, Rc<Namespace>), Report> {
        let (path, is_bundled) = match bundled::module_path(written) {
            Some(path) => (path, true),
            None => (importer.with_file_name("").join(written), from_bundle),
        };
        let identity = self.identity(&path, is_bundled);
        if let Some(known) = self.modules.compiled.get(&identity) {
            return Ok(known.clone());
        }
        if let Some(start) = self.modules.under_way.iter().position(|(other, _)| *other == identity) {
            let cycle = &self.modules.under_way[start..];
            let names: Vec<String> =
                cycle.iter().chain(cycle.first()).map(|(_, name)| format!("`{name}`")).collect();
            let problem = error!("questi file si importano a vicenda: {}", names.join(" → ")).at(span);
            return Err(self.report(problem.help("sposta in un altro file quello che serve a tutti")));
        }
        let script = match Script::bundled(&path).filter(|_| is_bundled) {
            Some(script) => script,
            None => Script::read(&mut *self.vm.host, &path)
                .map_err(|problem| self.report(unreadable(problem, written).at(span)))?,
        };
        let compiled = self.compile_file(script, Mode::Module, Purpose::Run)?;
        let names: Namespace = compiled.globals.into_iter().map(|(name, global, _)| (name, global)).collect();
        let program = Rc::make_mut(&mut self.vm.program);
        let slots = names.iter().map(|(name, global)| (program.field(name), global.slot)).collect();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        let module =
            (push(&mut program.modules, Module { name, function: compiled.function, slots }), Rc::new(names));
        self.modules.compiled.insert(identity, module.clone());
        Ok(module)
    }
}

/// A missing import is the script's mistake, not the command line's.
fn unreadable(mut problem: Diagnostic, written: &str) -> Diagnostic {
    if problem.kind == ErrorKind::Usage {
        problem.kind = ErrorKind::Script;
    }
    problem.help.get_or_insert_with(|| match written.contains('.') {
        true => "il percorso parte dalla cartella del file che contiene l'`importa`".into(),
        false => format!("per un tuo file scrivi il nome intero, `\"{written}.gioco\"`; tra i moduli inclusi in gioco c'è {}", listed_names(bundled::MODULES)),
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
