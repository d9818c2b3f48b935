//! Builds a submission, in the first dialect that accepts it.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use tempfile::TempDir;

use super::compiler::Compiler;
use super::driver::Callee;
use super::kit::{Form, Kit};
use super::own_driver::{self, Joining};
use super::prelude::prelude;
use super::refusal::{most_forgiving, refusal, too_hard};
use super::{Tongue, declarations, driver};
use crate::exercise::Task;
use crate::exercise::prototype::Prototype;
use crate::grade::languages::program::MEMORY_BYTES;
use crate::grade::languages::{Source, own_code};
use crate::grade::sandbox::{Exit, Finished, Limits, Runner};
use crate::grade::verdict::{Failure, Halt};

const PRELUDE: &str = "gioco_prelude.h";
/// What host.c exits with when the library lacks something.
const NOT_LOADED: i32 = 87;
/// A constructor runs on loading, and may never end. So a trial load gets only the compiler's time
/// divided by this, and little room for output.
const LOADING_TIME_DIVISOR: u32 = 20;
const LOADING_OUTPUT_BYTES: u64 = 64 << 10;

/// A way to read a submission. They are tried in the order of [`Dialect::all`].
#[derive(Clone, Copy)]
pub struct Dialect {
    standard: &'static str,
    adds_headers: bool,
}

impl Dialect {
    pub fn all(tongue: &Tongue) -> impl Iterator<Item = Dialect> {
        let with =
            |adds_headers| tongue.standards.iter().map(move |&standard| Dialect { standard, adds_headers });
        with(false).chain(with(true))
    }

    /// The more forgiving ones, which add the usual headers.
    pub fn with_headers(tongue: &Tongue) -> impl Iterator<Item = Dialect> {
        Dialect::all(tongue).filter(|dialect| dialect.adds_headers)
    }
}

/// A folder with all that the compiler needs.
pub struct Workspace<'a> {
    compiler: &'a Compiler,
    pub folder: TempDir,
    own_symbols: Vec<String>,
    files: Vec<String>,
    may_write: bool,
}

pub struct Binary {
    pub runner: Runner,
    pub form: Form,
    pub dialect: Dialect,
    pub folder: TempDir,
}

/// What became of one attempt to build.
enum Attempt {
    Ready(Box<Runner>, Form),
    /// With the compiler's messages.
    Refused(String),
}

impl<'a> Workspace<'a> {
    /// `text` stands for the main file.
    pub fn new(
        compiler: &'a Compiler,
        source: &Source,
        text: &str,
        task: &Task,
        joining: Joining,
    ) -> Result<Workspace<'a>, Halt> {
        let (tongue, main) = (compiler.tongue, compiler.tongue.main_file());
        let text = if tongue.is_cpp { declarations::with_int_main(tongue, text) } else { text.into() };
        let folder = source.scratch_folder(&main, &text)?;
        let prelude = prelude(tongue, source);
        fs::write(folder.path().join(PRELUDE), prelude.text)?;

        let included: Vec<&String> = source.files.iter().flat_map(|file| &file.outline.imports).collect();
        if cfg!(target_os = "linux") {
            forward_miscased_headers(folder.path(), source, &included)?;
        }

        let mut files = vec![main];
        if let Some(prototype) = &task.prototype {
            files = vec![write_driver(tongue, folder.path(), source, prototype)?];
        }
        if let Some(own) = own_code::driver(tongue, task)? {
            files = own_driver::lay_out(tongue, folder.path(), source, &own, task, joining)?;
        }
        files.extend(separate_sources(tongue, source, &included));
        Ok(Workspace {
            compiler,
            folder,
            own_symbols: prelude.own_symbols,
            files,
            may_write: task.prototype.is_none(),
        })
    }

    /// The files, with the flags for reading them.
    pub fn arguments(&self, dialect: Dialect) -> Vec<OsString> {
        let mut arguments = Vec::from_iter(self.compiler.own_flags.iter().map(OsString::from));
        arguments.extend(self.own_symbols.iter().map(|name| format!("-fno-builtin-{name}").into()));
        let added = self.compiler.tongue.usual_headers.iter().filter(|_| dialect.adds_headers);
        arguments.push(dialect.standard.into());
        // The prelude must come before any header.
        arguments.extend(
            [&PRELUDE].into_iter().chain(added).flat_map(|header| ["-include".into(), header.into()]),
        );
        arguments.extend([
            // Windows has those headers for real, and they would take names from the student.
            if cfg!(windows) { "-isystem" } else { "-idirafter" }.into(),
            self.compiler.stand_ins.path().into(),
            "-idirafter".into(),
            ".".into(),
        ]);
        arguments.extend(self.files.iter().map(|file| format!("./{file}").into()));
        arguments
    }

    /// Builds in the first dialect that works. If none does, the errors are those of the most forgiving.
    pub fn build(self, kit: &Kit, source: &Source, task: &Task) -> Result<Binary, Halt> {
        let mut messages = Vec::new();
        for dialect in Dialect::all(self.compiler.tongue) {
            match self.attempt(kit, dialect)? {
                Attempt::Ready(runner, form) => {
                    return Ok(Binary { runner: *runner, form, dialect, folder: self.folder });
                }
                Attempt::Refused(errors) => messages.push(errors),
            }
        }
        Err(refusal(self.compiler.tongue, &most_forgiving(messages), source, task).into())
    }

    /// `None` if the compiler refuses it.
    pub fn build_in(self, kit: &Kit, dialect: Dialect) -> Result<Option<Binary>, Halt> {
        Ok(match self.attempt(kit, dialect)? {
            Attempt::Ready(runner, form) => {
                Some(Binary { runner: *runner, form, dialect, folder: self.folder })
            }
            Attempt::Refused(_) => None,
        })
    }

    /// A library is quicker, but only linking a program tells what a file lacks.
    fn attempt(&self, kit: &Kit, dialect: Dialect) -> Result<Attempt, Halt> {
        let (compiler, folder) = (self.compiler, self.folder.path());
        let limits = Limits { memory_bytes: MEMORY_BYTES, ..compiler.limits() };
        if kit.has_host {
            let linked =
                within_limits(kit.link(compiler, folder, self.arguments(dialect), Form::Library)?)?;
            if linked.exit != Exit::Status(0) {
                return Ok(Attempt::Refused(linked.errors));
            }
            let mut runner = kit.runner(compiler, folder, Form::Library, self.may_write, limits)?;
            let brief = Limits {
                cpu: limits.cpu / LOADING_TIME_DIVISOR,
                output_bytes: LOADING_OUTPUT_BYTES,
                ..limits
            };
            let (loaded, _) =
                runner.launch(&Default::default(), &[("GIOCO_LOAD_ONLY", "1".into())], b"", brief)?;
            if loaded.exit != Exit::Status(NOT_LOADED) {
                return Ok(Attempt::Ready(runner.into(), Form::Library));
            }
        }
        // A program has no way to hide a student's own `write` from support.c, but to rename it.
        let mut arguments = self.arguments(dialect);
        arguments.extend(self.own_symbols.iter().map(|name| format!("-D{name}=gioco_own_{name}").into()));
        let linked = within_limits(kit.link(compiler, folder, arguments, Form::Executable)?)?;
        Ok(match linked.exit {
            Exit::Status(0) => Attempt::Ready(
                kit.runner(compiler, folder, Form::Executable, self.may_write, limits)?.into(),
                Form::Executable,
            ),
            _ => Attempt::Refused(linked.errors),
        })
    }
}

/// Windows does not mind the case of a header's name, so `Stdio.h` gets a file that includes `stdio.h`.
fn forward_miscased_headers(folder: &Path, source: &Source, included: &[&String]) -> io::Result<()> {
    let is_plain_name = |header: &str| header.chars().all(|c| c.is_alphanumeric() || "._".contains(c));
    for &header in included.iter().filter(|header| is_plain_name(header)) {
        let own = source.companions().iter().find(|file| file.name.eq_ignore_ascii_case(header));
        let real = own.map_or(header.to_lowercase(), |file| file.name.clone());
        if real != *header && !folder.join(header).exists() {
            fs::write(folder.join(header), format!("#include <{real}>\n"))?;
        }
    }
    Ok(())
}

/// Writes the `main` that calls the student's function, and gives the name of its file.
fn write_driver(
    tongue: &Tongue,
    folder: &Path,
    source: &Source,
    prototype: &Prototype,
) -> io::Result<String> {
    let mut declared = HashSet::new();
    if !prototype.declarations.is_empty() {
        declared
            .extend(source.files.iter().flat_map(|file| declarations::declared_names(tongue, &file.text)));
    }
    let graph = source.graph();
    let needed = graph.needed_for(std::slice::from_ref(&prototype.name));
    let uses_free = needed.iter().flat_map(|&part| &graph.parts[part].uses).any(|used| used.name == "free");
    let callee = Callee { file: &tongue.main_file(), declared, uses_free };
    let name = tongue.file(driver::STEM);
    fs::write(folder.join(&name), driver::source(tongue, prototype, &callee))?;
    Ok(name)
}

/// The student's other sources, but for those that some file includes.
fn separate_sources(tongue: &Tongue, source: &Source, included: &[&String]) -> Vec<String> {
    let is_source =
        |name: &str| tongue.extensions.iter().any(|extension| name.ends_with(&format!(".{extension}")));
    let is_included = |name: &str| included.iter().any(|header| header.eq_ignore_ascii_case(name));
    let names = source.companions().iter().map(|file| file.name.clone());
    names.filter(|name| is_source(name) && !is_included(name)).collect()
}

/// No other dialect is tried on a file that has worn the compiler out.
pub fn within_limits(finished: Finished) -> Result<Finished, Failure> {
    too_hard(&finished).map_or(Ok(finished), Err)
}
