//! The system's compiler, run in the sandbox.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::{Tongue, installation};
use crate::diagnostic::limits::MIB;
use crate::grade::languages::ToolCommand;
use crate::grade::languages::scratch::folder_with;
use crate::grade::sandbox::{Exit, Finished, Job, Limits, Role, Sandbox};
use crate::grade::verdict::Halt;

const COMMON_FLAGS: &str =
    "-pipe -O0 -fsigned-char -ffunction-sections -fdiagnostics-color=never -U_FORTIFY_SOURCE";
/// A `printf` and a `scanf` that follow the standard, and no call that the linker could not wrap.
const WINDOWS_FLAGS: &str = if cfg!(windows) { "-D__USE_MINGW_ANSI_STDIO=1 -D_CRTIMP=" } else { "" };
/// Headers of Windows and of its compilers. support.c has what beginners use of them.
const STAND_INS: [(&str, &str); 4] = [
    ("conio.h", ""),
    ("windows.h", "#include <stdlib.h>\n#include <string.h>\n"),
    ("stdafx.h", "#include <stdio.h>\n"),
    ("pch.h", ""),
];
/// A file among the stand-ins, on which the compiler is asked about its flags and its folders.
const TRIAL: (&str, &str) = ("trial.c", "int trial;\n");

pub struct Compiler {
    pub tongue: &'static Tongue,
    pub sandbox: Sandbox,
    pub program: PathBuf,
    /// For any file, whatever its language.
    common_flags: Vec<String>,
    /// For a submission.
    pub own_flags: Vec<String>,
    pub readable: Vec<PathBuf>,
    pub stand_ins: TempDir,
}

pub fn words(flags: &str) -> impl Iterator<Item = String> {
    flags.split_whitespace().map(String::from)
}

impl Compiler {
    pub fn find(tongue: &'static Tongue, sandbox: &Sandbox) -> Result<Compiler, Halt> {
        let Tongue { name, variable, package, .. } = tongue;
        let Some(command) = installation::command(tongue) else {
            let source = if cfg!(windows) {
                "con MSYS2 o con WinLibs".into()
            } else {
                format!("con `apt install {package}`, o con `xcode-select --install` su macOS")
            };
            return Err(Halt::fault(format!(
                "Non trovo il compilatore {name} (`{}`). Si installa {source}; se c'è già, indicalo nella variabile d'ambiente `{variable}`.",
                installation::setting_for(tongue)
            )));
        };
        let stand_ins = folder_with(STAND_INS.iter().chain([&TRIAL]).chain(tongue.stand_ins).copied())?;
        let mut readable = Job::new(&command.program, stand_ins.path()).readable;
        readable.extend(installation::needs(tongue, &command, stand_ins.path())?);
        readable.push(stand_ins.path().into());
        let ToolCommand { program, flags: given_flags } = command;

        let mut compiler = Compiler {
            tongue,
            sandbox: sandbox.clone(),
            program,
            common_flags: given_flags
                .into_iter()
                .chain(words(COMMON_FLAGS))
                .chain(words(WINDOWS_FLAGS))
                .collect(),
            own_flags: words(tongue.flags).collect(),
            readable,
            stand_ins,
        };
        for flag in tongue.optional_flags {
            if compiler.knows(flag)? {
                compiler.own_flags.push(flag.to_string());
            }
        }
        Ok(compiler)
    }

    pub fn knows(&self, flag: &str) -> io::Result<bool> {
        let trial = self.run(self.stand_ins.path(), &[], [flag, "-fsyntax-only", "trial.c"])?;
        Ok(trial.exit == Exit::Status(0))
    }

    /// It may write in `folder`, and read `also` besides the system's folders.
    pub fn run(
        &self,
        folder: &Path,
        also: &[PathBuf],
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> io::Result<Finished> {
        let job =
            Job::new(&self.program, folder).with_arguments(&self.common_flags).with_arguments(arguments);
        self.run_tool(job.reading(also))
    }

    pub fn run_tool(&self, job: Job) -> io::Result<Finished> {
        let mut job = Job { role: Role::Tool, ..job.reading(&self.readable) };
        job.environment.extend(["TMPDIR", "TMP"].map(|name| (name, job.folder.clone().into())));
        if cfg!(windows) {
            // Its parts find their libraries beside it, and its folder need not be in the path.
            let inherited = std::env::var_os("PATH").unwrap_or_default();
            let folders =
                self.program.parent().map(PathBuf::from).into_iter().chain(std::env::split_paths(&inherited));
            job.environment.extend(std::env::join_paths(folders).map(|path| ("PATH", path)));
        }
        self.sandbox.run(&job, b"", self.limits())
    }

    pub fn limits(&self) -> Limits {
        let Tongue { compile_seconds, compile_bytes, .. } = *self.tongue;
        Limits {
            cpu: Duration::from_secs(compile_seconds),
            memory_bytes: compile_bytes,
            output_bytes: 128 * MIB as u64,
        }
    }

    /// A compiler that is installed apart has libraries of its own, which its programs need.
    pub fn libraries(&self) -> Vec<PathBuf> {
        self.readable
            .iter()
            .filter(|path| path.ends_with("lib") || path.ends_with("lib64"))
            .cloned()
            .collect()
    }
}
