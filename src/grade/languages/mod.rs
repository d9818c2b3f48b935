//! From a submission's source to something that can be run on a case.

mod c;
mod gioco;
mod python;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, fs, io};

use tempfile::TempDir;

use super::sandbox::{Exit, Limits, Sandbox};
use super::transcript::Transcript;
use super::verdict::{Failure, Halt, Status};
use crate::diagnostic::limits::MIB;
use crate::exercise::{Answer, Case, Task};
use crate::publish::number;

const MEMORY_MIB: usize = 512;
/// Beyond what the case's own size calls for.
const OUTPUT_BYTES: usize = MIB;
/// What any program needs in order to start.
const LIBRARIES: [&str; 6] =
    ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Python,
    Gioco,
}

impl Language {
    pub fn of_extension(extension: &str) -> Option<Language> {
        match extension {
            "c" => Some(Language::C),
            "py" => Some(Language::Python),
            "gioco" => Some(Language::Gioco),
            _ => None,
        }
    }

    /// Whether `text` defines a function of this name.
    pub fn defines(self, text: &str, function: &str) -> bool {
        let starts_line = |keyword| {
            text.lines().any(|line| {
                let mut words = line.split([' ', '\t', '(']).filter(|word| !word.is_empty());
                words.next() == Some(keyword) && words.next() == Some(function)
            })
        };
        match self {
            Language::C => c::defines(text, function),
            Language::Python => starts_line("def"),
            Language::Gioco => starts_line("funzione"),
        }
    }

    /// The names of the files that `text` asks for, in lower case.
    pub fn wanted_files(self, text: &str) -> Vec<String> {
        match self {
            Language::C => c::wanted_files(text),
            Language::Python => python::wanted_files(text),
            Language::Gioco => Vec::new(),
        }
    }
}

pub struct Source {
    pub name: String,
    pub language: Language,
    pub text: String,
    /// The student's own headers and modules: their names and texts.
    pub companions: Vec<(String, String)>,
}

/// How the input is given. One manner holds for all the cases of a submission.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Manner {
    pub word_per_line: bool,
    /// `fflush(stdin)` does what it does on Windows.
    pub flushes_input: bool,
}

impl Manner {
    pub fn input(self, case: &Case) -> String {
        let input = case.input.standard_input();
        if self.word_per_line {
            input.split_whitespace().flat_map(|word| [word, "\n"]).collect()
        } else {
            input
        }
    }
}

pub enum Run {
    /// With an ending that is a failure only if the answer is not right, such as an exit status.
    Printed(Transcript, Option<Failure>),
    Returned(Answer),
    Failed(Failure),
}

pub trait Program {
    fn run(&mut self, case: &Case, manner: Manner) -> Result<Run, Halt>;

    /// The line of a crash, where finding it is too slow to do for every case.
    fn locate(&self, _failure: &Failure) -> Option<usize> {
        None
    }
}

/// The compiler and the interpreter, each looked for when it is first needed.
pub struct Tools {
    sandbox: Sandbox,
    c: OnceLock<Result<c::Compiler, Halt>>,
    python: OnceLock<Result<python::Python, Halt>>,
}

impl Tools {
    pub fn new(sandbox: Sandbox) -> Tools {
        Tools { sandbox, c: OnceLock::new(), python: OnceLock::new() }
    }

    pub fn build<'a>(&'a self, source: &'a Source, task: &'a Task) -> Result<Box<dyn Program + 'a>, Halt> {
        Ok(match source.language {
            Language::C => Box::new(self.compiler()?.build(source, task)?),
            Language::Python => Box::new(self.python()?.build(source, task)?),
            Language::Gioco => Box::new(gioco::build(source, task)?),
        })
    }

    fn compiler(&self) -> Result<&c::Compiler, Halt> {
        self.c.get_or_init(|| c::Compiler::find(self.sandbox)).as_ref().map_err(Halt::clone)
    }

    fn python(&self) -> Result<&python::Python, Halt> {
        self.python.get_or_init(|| python::Python::find(self.sandbox)).as_ref().map_err(Halt::clone)
    }

    /// The system folder through which submissions in `language` could read `path`, if any.
    pub fn exposes(&self, language: Language, path: &Path) -> Option<PathBuf> {
        let readable = match language {
            _ if self.sandbox == Sandbox::Open => return None,
            Language::C => &self.compiler().ok()?.readable,
            Language::Python => &self.python().ok()?.readable,
            Language::Gioco => return None,
        };
        let path = path.canonicalize().ok()?;
        readable
            .iter()
            .filter_map(|folder| folder.canonicalize().ok())
            .find(|folder| path.starts_with(folder))
    }

    pub fn lacks_sanitizers(&self) -> bool {
        matches!(self.c.get(), Some(Ok(compiler)) if !compiler.has_sanitizers())
    }
}

fn find_program(name: &str) -> Option<PathBuf> {
    let in_path = || {
        let file = format!("{name}{}", env::consts::EXE_SUFFIX);
        env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&file)).find(|path| path.is_file())
    };
    let found = if name.contains(['/', '\\']) { Some(PathBuf::from(name)) } else { in_path() };
    std::path::absolute(found.filter(|path| path.is_file())?).ok()
}

fn setting(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.trim().is_empty())
}

/// A command that inherits none of the teacher's environment, but what finds programs.
fn bare_command(program: &Path) -> Command {
    let mut command = Command::new(program);
    let needed = ["PATH", "SystemRoot", "SDKROOT", "DEVELOPER_DIR"];
    command.env_clear().envs(needed.into_iter().filter_map(|name| Some((name, env::var_os(name)?))));
    command
}

fn folder_with<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("gioco-").tempdir()?;
    files.into_iter().try_for_each(|(name, text)| fs::write(folder.path().join(name), text))?;
    Ok(folder)
}

/// A folder with the submission under the name `main`, and its companions.
fn scratch_folder(source: &Source, main: &str) -> io::Result<TempDir> {
    let companions = source.companions.iter().map(|(name, text)| (name.as_str(), text.as_str()));
    folder_with(companions.chain([(main, source.text.as_str())]))
}

fn limits(task: &Task, case: &Case) -> Limits {
    let size = case.input.to_string().len() + task.show_answer(&case.expected).len();
    Limits {
        cpu: Duration::from_secs_f64(task.seconds.min(3600.0)),
        memory_bytes: (MEMORY_MIB * MIB) as u64,
        output_bytes: (OUTPUT_BYTES + 16 * size) as u64,
    }
}

/// The failure of a run that was stopped at a limit.
fn exceeded(exit: Exit, task: &Task) -> Option<Failure> {
    let (status, message) = match exit {
        Exit::Status(_) | Exit::Crashed => return None,
        Exit::OutOfTime => (
            Status::Time,
            format!(
                "Il programma non finisce nel tempo concesso ({} s): controlla che ogni ciclo possa finire.",
                number(task.seconds)
            ),
        ),
        Exit::OutOfMemory => {
            (Status::Memory, format!("Il programma chiede più di {MEMORY_MIB} MiB di memoria."))
        }
        Exit::TooMuchOutput => (
            Status::Output,
            "Il programma continua a stampare: controlla che ogni ciclo possa finire.".into(),
        ),
    };
    Some(Failure::new(status, message))
}

fn bad_status(status: i32) -> Option<Failure> {
    (status != 0).then(|| {
        Failure::new(Status::Crashed, format!("Il programma termina con il codice di errore {status}."))
    })
}

fn no_such_function(name: &str) -> Failure {
    Failure::new(
        Status::Uncompiled,
        format!("Nel file non c'è la funzione `{name}`: il nome deve essere proprio questo."),
    )
}

fn never_returned() -> Failure {
    Failure::new(Status::Crashed, "La funzione fa terminare il programma, invece di restituire il risultato.")
}

/// Which of a file's functions `entry` can reach. Each comes with the names that it mentions.
fn reachable<'a>(entry: &'a str, functions: &[(&'a str, Vec<&'a str>)]) -> Vec<&'a str> {
    let (mut reached, mut next) = (vec![entry], 0);
    while let Some(&current) = reached.get(next) {
        next += 1;
        for &name in functions.iter().filter(|it| it.0 == current).flat_map(|it| &it.1) {
            if !reached.contains(&name) && functions.iter().any(|it| it.0 == name) {
                reached.push(name);
            }
        }
    }
    reached
}
