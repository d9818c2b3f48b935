//! Python submissions, run by the system's interpreter through runner.py.

mod outline;
mod program;
mod values;
mod version;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use program::{Loaded, Reported};
use tempfile::TempDir;
use version::Version;

use super::own_code::{self, Completed};
use super::program::MEMORY_BYTES;
use super::scratch::folder_with;
use super::{File, Language, Program, Source, ToolCommand, Toolchain};
use crate::diagnostic::limits::MIB;
use crate::exercise::foreign::python::literal;
use crate::exercise::{Data, Task};
use crate::grade::listing::Token;
use crate::grade::outline::{Outline, tree};
use crate::grade::sandbox::{Exit, Job, Limits, Runner, Sandbox, find_program, setting};
use crate::grade::verdict::{Failure, Halt, Status};

const FILE: &str = "consegna.py";
const DRIVER: &str = "gioco_collaudo.py";
const RUNNER: &str = "runner.py";
/// For starting up, and for checking a file's syntax.
const TOOL_LIMITS: Limits =
    Limits { cpu: Duration::from_secs(20), memory_bytes: MEMORY_BYTES, output_bytes: MIB as u64 };

pub struct Python;

impl Language for Python {
    fn name(&self) -> &'static str {
        "Python"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["py"]
    }

    fn outline(&self, text: &str) -> Outline {
        outline::of(text)
    }

    fn tokens(&self, text: &str) -> Vec<Token> {
        tree::tokens(&tree_sitter_python::LANGUAGE.into(), text)
    }

    fn telltales(&self) -> &'static [&'static str] {
        &["print(", "input(", "def ", "):\n", "range("]
    }

    fn tool(&self) -> Option<ToolCommand> {
        let program = names().iter().find_map(|name| find_program(name))?;
        Some(ToolCommand { program, flags: Vec::new() })
    }

    fn files_for(&self, module: &str) -> Vec<String> {
        vec![format!("{}.py", module.to_lowercase())]
    }

    fn other_draws(&self) -> &'static [&'static str] {
        &[
            "uniform",
            "sample",
            "shuffle",
            "choices",
            "getrandbits",
            "Random",
            "SystemRandom",
            "randbelow",
            "random(",
        ]
    }

    fn with_constants(&self, text: &str, constants: &[(String, Data)]) -> Completed {
        let definitions: String =
            constants.iter().map(|(name, value)| format!("{name} = {}\n", literal(value))).collect();
        Completed { text: definitions + text, added_lines: constants.len() }
    }

    fn toolchain(&self, sandbox: &Sandbox) -> Result<Box<dyn Toolchain>, Halt> {
        Ok(Box::new(Installation::find(sandbox)?))
    }
}

/// What Python may be called.
fn names() -> Vec<String> {
    setting("PYTHON").map_or(["python3", "python", "py"].map(String::from).into(), |name| vec![name])
}

struct Installation {
    sandbox: Sandbox,
    version: Version,
    /// All but the folder is the same for every submission.
    job: Job,
    _support: TempDir,
}

/// What a Python says of itself. What is on the path may be a shim or a virtual environment.
struct Identity {
    executable: PathBuf,
    prefix: PathBuf,
    version: Version,
}

impl Identity {
    fn of(program: &Path) -> Option<Identity> {
        const QUESTION: &str = "import os, sys\n\
            own = getattr(sys, '_base_executable', sys.executable) if os.name == 'nt' else sys.executable\n\
            print(os.path.realpath(own), sys.base_prefix, sys.version_info[1], sep='\\n')";
        let answer = Command::new(program)
            .args(["-I", "-Xutf8", "-c", QUESTION])
            .stdin(Stdio::null())
            .output()
            .ok()?;
        let answer = String::from_utf8(answer.stdout).ok()?;
        let mut lines = answer.lines();
        let (executable, prefix) = (lines.next()?.into(), lines.next()?.into());
        Some(Identity { executable, prefix, version: Version(lines.next()?.parse().ok()?) })
    }
}

impl Installation {
    fn find(sandbox: &Sandbox) -> Result<Installation, Halt> {
        let names = names();
        let Some(Identity { executable, prefix, version }) =
            names.iter().find_map(|name| Identity::of(&find_program(name)?))
        else {
            return Err(Halt::fault(format!(
                "Non trovo Python 3 (`{}`). Si installa con `apt install python3` o da python.org; \
                 se c'è già, indicalo nella variabile d'ambiente `PYTHON`.",
                names[0]
            )));
        };
        let support = folder_with([(RUNNER, include_str!("runner.py"))])?;
        let trial = folder_with([(FILE, "import json\nprint(6 * 7)")])?;
        let mut job = Job::new(&executable, trial.path())
            .with_arguments(["-S", "-B", "-Xutf8", "-Wignore"])
            .with_arguments([support.path().join(RUNNER)])
            .reading(&[executable.clone(), prefix.join("lib"), prefix.join("lib64"), support.path().into()]);
        job.environment.push(("PYTHONHASHSEED", "0".into()));

        let finished = sandbox.run(&job, b"", TOOL_LIMITS)?;
        if finished.output.trim_ascii() != b"42" {
            let message = format!(
                "`{}` non riesce a eseguire un programma di prova. Indica un altro Python nella variabile d'ambiente `PYTHON`.",
                executable.display()
            );
            return Err(Failure::new(Status::Fault, message).detailed(finished.errors).into());
        }
        Ok(Installation { sandbox: sandbox.clone(), version, job, _support: support })
    }

    /// Why Python refuses the file, if it does.
    fn refusal(&self, runner: &mut Runner, file: &File) -> Result<Option<Failure>, Halt> {
        let finished = runner.run(&[("GIOCO_CHECK", "1".into())], file.text.as_bytes(), TOOL_LIMITS)?;
        let Some(Reported { line, message, .. }) = Reported::by(&finished) else {
            let is_read = finished.exit == Exit::Status(0);
            return if is_read { Ok(None) } else { Err(Halt::fault("Python non riesce a leggere il file.")) };
        };
        let failure = match Version::needed_for(&file.text).filter(|&needed| needed > self.version) {
            Some(needed) => Failure::new(
                Status::Fault,
                format!("Il programma richiede Python {needed}, ma qui c'è Python {}.", self.version),
            ),
            None if message == "expected ':'" => {
                Failure::new(Status::Uncompiled, "Python trova un errore di sintassi: mancano i due punti.")
            }
            None => Failure::new(Status::Uncompiled, "Python trova un errore di sintassi."),
        };
        Ok(Some(failure.at(line).detailed(message)))
    }
}

impl Toolchain for Installation {
    fn build<'a>(&'a self, source: &'a Source, task: &'a Task) -> Result<Box<dyn Program + 'a>, Halt> {
        let folder = source.scratch_folder(FILE, &source.main().text)?;
        let mut job = self.job.moved_to(folder.path()).with_scratch_if(task.prototype.is_none())?;
        job.environment.push(("GIOCO_HOME", job.way_home().into()));
        if let Some(driver) = own_code::driver(&Python, task)? {
            fs::write(folder.path().join(DRIVER), &driver.text)?;
            job.environment
                .push(("GIOCO_DRIVER_IMPORTS", Python.outline(&driver.text).imports.join(" ").into()));
        }
        let mut runner = Runner::forking(&self.sandbox, job, TOOL_LIMITS)?;
        if let Some(failure) = self.refusal(&mut runner, source.main())? {
            return Err(failure.into());
        }
        for file in source.companions() {
            if let Some(failure) = self.refusal(&mut runner, file)? {
                return Err(Failure {
                    message: format!("{}: {}", file.name, failure.message),
                    ..failure.at(None)
                }
                .into());
            }
        }
        if let Some(entries) = source.entries(task) {
            // An empty tuple can stand where any statement did, even after a `;`.
            let needed = source.without_leftovers(&entries, |line_ends| format!("({line_ends})"));
            fs::write(folder.path().join(FILE), needed)?;
        }
        Ok(Box::new(Loaded { source, task, runner, _folder: folder }))
    }

    fn readable(&self) -> &[PathBuf] {
        &self.job.readable
    }
}
