//! A program to run, with all that it may see and use.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use super::scratch::Scratch;
use super::{Limits, Streams};

/// What any program needs in order to start.
const LIBRARIES: [&str; 6] =
    ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"];
/// All that is inherited of the teacher's environment: what finds programs.
const INHERITED: [&str; 4] = ["PATH", "SystemRoot", "SDKROOT", "DEVELOPER_DIR"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// One process, which writes nothing but its standard streams and its scratch folder.
    Program,
    /// May start others, and write in its folder.
    Tool,
    /// Our own code, which forks a [`Role::Program`] for each case.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux forks"))]
    Forker,
}

#[derive(Clone)]
pub struct Job {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    pub role: Role,
    /// It sees this and `readable`, and nothing else.
    pub folder: PathBuf,
    /// Where it runs and may write. Without one it runs in `folder`.
    pub scratch: Option<Scratch>,
    pub readable: Vec<PathBuf>,
    /// The address sanitizer reserves terabytes that it never touches.
    pub reserves_addresses: bool,
}

impl Limits {
    /// The time that the kernel is told to allow, should the watcher fail to stop a program in time.
    #[cfg(any(target_os = "linux", windows))]
    pub(super) fn last_resort_seconds(self) -> u64 {
        self.cpu.as_secs() + 2
    }
}

impl Job {
    /// A program that sees its folder and the system's libraries.
    pub fn new(program: impl Into<PathBuf>, folder: &Path) -> Job {
        Job {
            program: program.into(),
            arguments: Vec::new(),
            environment: Vec::new(),
            role: Role::Program,
            folder: folder.into(),
            scratch: None,
            readable: LIBRARIES.map(PathBuf::from).into(),
            reserves_addresses: false,
        }
    }

    pub fn with_arguments(mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Job {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// The same, in another folder.
    pub fn moved_to(&self, folder: &Path) -> Job {
        Job { folder: folder.into(), scratch: None, ..self.clone() }
    }

    pub fn with_scratch_if(self, is_wanted: bool) -> io::Result<Job> {
        Ok(Job { scratch: is_wanted.then(|| Scratch::new(&self.folder)).transpose()?, ..self })
    }

    /// The path of its folder, from where it runs.
    pub fn way_home(&self) -> &'static str {
        if self.scratch.is_some() { ".." } else { "." }
    }

    pub fn reading(mut self, paths: &[PathBuf]) -> Job {
        self.readable.extend_from_slice(paths);
        self
    }

    pub(super) fn command(&self, streams: &Streams) -> io::Result<Command> {
        let mut command = Command::new(&self.program);
        command
            .args(&self.arguments)
            .current_dir(self.scratch.as_ref().map_or(&*self.folder, Scratch::path))
            .env_clear();
        command.envs(INHERITED.into_iter().filter_map(|name| Some((name, env::var_os(name)?))));
        command.envs(self.environment.iter().cloned());
        streams.attach(&mut command)?;
        Ok(command)
    }
}

/// Finds a program by its path, or by its name among the `PATH`'s folders.
pub fn find_program(name: &str) -> Option<PathBuf> {
    programs_called(name).into_iter().next()
}

/// All that [`find_program`] could give, in order.
pub fn programs_called(name: &str) -> Vec<PathBuf> {
    let places = if name.contains(['/', '\\']) {
        vec![PathBuf::from(name), format!("{name}{}", env::consts::EXE_SUFFIX).into()]
    } else {
        let file = format!("{name}{}", env::consts::EXE_SUFFIX);
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).map(|folder| folder.join(&file)).collect()
    };
    places
        .into_iter()
        .filter(|path| path.is_file())
        .filter_map(|path| std::path::absolute(path).ok())
        .collect()
}

/// A variable of the teacher's environment, unless it is blank.
pub fn setting(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.trim().is_empty())
}
