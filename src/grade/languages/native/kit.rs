//! Our own code, compiled once for all the submissions, and the flags that go with it.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use tempfile::TempDir;

use super::Tongue;
use super::compiler::{Compiler, words};
use crate::grade::languages::scratch::folder_with;
use crate::grade::sandbox::{Exit, Finished, Job, Limits, Runner};
use crate::grade::verdict::{Failure, Halt, Status};

pub const LIBRARY: &str = "programma.so";
pub const EXECUTABLE: &str = if cfg!(windows) { "programma.exe" } else { "programma" };
const HOST: &str = "host";

/// The checks that are left out report what works on every real machine, such as an array of no
/// elements. With DWARF 5, `addr2line` takes an included file for the one that includes it.
const SANITIZERS: &str = "-fsanitize=address,undefined -fno-sanitize=nonnull-attribute,shift-base,pointer-overflow \
    -fno-sanitize-recover=all -fsanitize-recover=vla-bound -fno-omit-frame-pointer -gdwarf-4 -g1";
/// For linking a program, the best first. A static sanitizer starts in half the time, and at a fixed
/// address a report can be looked up as it is. Dropping unused code drops a leftover `main`, which
/// may call what is no longer there.
const LINKINGS: [&str; 4] = [
    "-static-libasan -static-libubsan -no-pie -Wl,--gc-sections",
    "-no-pie -Wl,--gc-sections",
    "-Wl,-dead_strip",
    "",
];
/// The host has the system's libraries, and leaving them out here halves the time of a build. Only
/// `main` is exported, so that a student's own `write` is not the one that the host calls.
const LIBRARY_FLAGS: &str = "-shared -nodefaultlibs -lgcc -Wl,--gc-sections";
/// On Windows: a program that needs no library beside it, with Linux's stack.
const WINDOWS_LINKING: &str = "-static -Wl,--stack,8388608";
/// What support.c, windows.c and streams.cpp put themselves in front of there.
const WRAPPED: &str = "system getch _getch getche clrscr srand Sleep SetConsoleOutputCP fputc putc putchar puts fputs fwrite \
    printf fprintf __stdio_common_vfprintf_s malloc main _ZNSt8ios_base15sync_with_stdioEb";
const EXPORTS: &str = "{ global: main; local: *; };\n";
const TRIAL: &str = "#include <stdio.h>\nint main(void) { volatile int six = 6; printf(\"%d\", six * 7); }\n";

pub struct Kits {
    pub compiler: Compiler,
    /// With the sanitizers, where the compiler has them.
    pub checked: Kit,
    unchecked: OnceLock<Result<Kit, Halt>>,
}

pub struct Kit {
    pub has_sanitizers: bool,
    pub has_host: bool,
    /// The flags for compiling, to which `linking` adds those for linking.
    flags: Vec<String>,
    linking: &'static str,
    objects: Vec<PathBuf>,
    folder: TempDir,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Library,
    Executable,
}

/// What a kit does to bring out undefined behaviour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Checks {
    /// The sanitizers, and a pattern in each variable that has no initialiser.
    Sanitizers,
    /// The pattern alone, for a compiler that has no sanitizers.
    PatternOnly,
    /// Such variables start at zero, until the probes of `unset.rs` fill them.
    Nothing,
}

impl Kits {
    pub fn new(compiler: Compiler) -> Result<Kits, Halt> {
        let checked = match Kit::new(&compiler, Checks::Sanitizers) {
            Err(Halt::Refused(_)) => Kit::new(&compiler, Checks::PatternOnly)?,
            sanitized => sanitized?,
        };
        Ok(Kits { compiler, checked, unchecked: OnceLock::new() })
    }

    pub fn unchecked(&self) -> Result<&Kit, Halt> {
        self.unchecked.get_or_init(|| Kit::new(&self.compiler, Checks::Nothing)).as_ref().map_err(Halt::clone)
    }
}

impl Kit {
    fn new(compiler: &Compiler, checks: Checks) -> Result<Kit, Halt> {
        let (tongue, has_sanitizers) = (compiler.tongue, checks == Checks::Sanitizers);
        let sources = [("support.c", include_str!("support.c")), ("leaks.c", include_str!("leaks.c"))]
            .into_iter()
            .chain(cfg!(windows).then_some(("windows.c", include_str!("windows.c"))))
            .chain(tongue.support.iter().copied());
        let others = [("host.c", include_str!("host.c")), ("trial.c", TRIAL), ("exports", EXPORTS)];
        let folder = folder_with(sources.clone().chain(others))?;

        let mut flags = Vec::new();
        if has_sanitizers {
            flags.extend(words(SANITIZERS).chain(words(tongue.harmless_checks)));
        }
        let filling = match checks {
            Checks::Sanitizers | Checks::PatternOnly => "-ftrivial-auto-var-init=pattern",
            Checks::Nothing => "-ftrivial-auto-var-init=zero",
        };
        if compiler.knows(filling)? {
            flags.push(filling.into());
        }
        let mut kit =
            Kit { has_sanitizers, has_host: false, flags, linking: "", objects: Vec::new(), folder };
        for (name, _) in sources {
            let object = kit.compile_own(compiler, name)?;
            kit.objects.push(object);
        }
        if cfg!(target_os = "linux") && kit.build_host(compiler)? {
            return Ok(kit);
        }
        let mut errors = String::new();
        for linking in LINKINGS {
            kit.linking = linking;
            match kit.try_out(compiler, Form::Executable)? {
                Ok(()) => return Ok(kit),
                Err(trial_errors) => errors = trial_errors,
            }
        }
        Err(broken(compiler, errors))
    }

    /// Gives the object file.
    fn compile_own(&self, compiler: &Compiler, name: &str) -> Result<PathBuf, Halt> {
        let object = self.folder.path().join(name).with_extension("o");
        let language = if name.ends_with(".c") { "c" } else { "c++" };
        let mut arguments = Vec::from_iter(self.flags.iter().map(OsString::from));
        arguments.extend(["-c", "-x", language, name, "-o"].map(OsString::from));
        arguments.push(object.clone().into());
        let finished = compiler.run(self.folder.path(), &[], arguments)?;
        if finished.exit == Exit::Status(0) { Ok(object) } else { Err(broken(compiler, finished.errors)) }
    }

    /// Whether a host was built that can run a trial library.
    fn build_host(&mut self, compiler: &Compiler) -> Result<bool, Halt> {
        let main = match self.compile_own(compiler, "host.c") {
            Err(Halt::Refused(_)) => return Ok(false),
            compiled => compiled?,
        };
        for linking in LINKINGS {
            self.linking = linking;
            let mut arguments = Vec::from_iter(self.flags.iter().map(OsString::from));
            arguments.extend(self.objects.iter().chain([&main]).map(OsString::from));
            let rest = format!("{linking} -rdynamic -Wl,-z,now -Wl,--no-as-needed -lm -ldl -o {HOST}");
            arguments.extend(words(&rest).map(OsString::from));
            if compiler.run(self.folder.path(), &[], arguments)?.exit == Exit::Status(0) {
                make_executable(&self.folder.path().join(HOST))?;
                self.has_host = self.try_out(compiler, Form::Library)?.is_ok();
            }
            if self.has_host {
                break;
            }
        }
        Ok(self.has_host)
    }

    /// Builds and runs a trial program. The inner error is what the tools said.
    fn try_out(&self, compiler: &Compiler, form: Form) -> io::Result<Result<(), String>> {
        let folder = self.folder.path();
        let mut last = self.link(
            compiler,
            folder,
            ["-x", "c", "trial.c", "-x", "none"].map(OsString::from).into(),
            form,
        )?;
        if last.exit == Exit::Status(0) {
            last = self.runner(compiler, folder, form, false, compiler.limits())?.run(
                &[],
                b"",
                compiler.limits(),
            )?;
        }
        Ok(if last.output == b"42" { Ok(()) } else { Err(last.errors) })
    }

    /// Builds a [`LIBRARY`] or an [`EXECUTABLE`] in `folder`. `sources` come with their own flags.
    pub fn link(
        &self,
        compiler: &Compiler,
        folder: &Path,
        sources: Vec<OsString>,
        form: Form,
    ) -> io::Result<Finished> {
        let mut arguments = Vec::from_iter(self.flags.iter().map(OsString::from));
        arguments.extend(sources);
        match form {
            Form::Library => {
                arguments.extend(words(&format!("-fPIC {LIBRARY_FLAGS} -o {LIBRARY}")).map(OsString::from));
                arguments.extend(["-Xlinker", "--version-script", "-Xlinker"].map(OsString::from));
                arguments.push(self.folder.path().join("exports").into());
            }
            Form::Executable => {
                arguments.extend(self.objects.iter().map(OsString::from));
                arguments.extend(words(&format!("{} -lm -o {EXECUTABLE}", self.linking)).map(OsString::from));
                if cfg!(windows) {
                    let wraps = words(WRAPPED).map(|name| format!("-Wl,--wrap={name}"));
                    arguments.extend(words(WINDOWS_LINKING).chain(wraps).map(OsString::from));
                }
            }
        }
        let finished = compiler.run(folder, &[self.folder.path().into()], arguments)?;
        if form == Form::Executable && finished.exit == Exit::Status(0) {
            make_executable(&folder.join(EXECUTABLE))?;
        }
        Ok(finished)
    }

    /// The runner of what [`link`](Self::link) has built in `folder`.
    pub fn runner(
        &self,
        compiler: &Compiler,
        folder: &Path,
        form: Form,
        may_write: bool,
        limits: Limits,
    ) -> io::Result<Runner> {
        let program = match form {
            Form::Library => self.folder.path().join(HOST),
            Form::Executable => folder.join(EXECUTABLE),
        };
        let mut job = Job::new(&program, folder)
            .reading(&compiler.libraries())
            .reading(&[program])
            .with_scratch_if(may_write)?;
        job.reserves_addresses = self.has_sanitizers;
        match form {
            Form::Library => {
                job.environment.push(("GIOCO_LIBRARY", format!("{}/{LIBRARY}", job.way_home()).into()));
                Runner::forking(&compiler.sandbox, job, limits)
            }
            Form::Executable => Ok(Runner::new(&compiler.sandbox, job)),
        }
    }
}

fn broken(compiler: &Compiler, errors: String) -> Halt {
    let Tongue { variable, package, .. } = compiler.tongue;
    let source = if cfg!(windows) { "quello di MSYS2 o di WinLibs" } else { "`apt install build-essential`" };
    let message = format!(
        "`{}` non riesce a compilare ed eseguire un programma di prova. Installa `{package}` con le sue librerie \
         ({source}), o indica un altro compilatore nella variabile d'ambiente `{variable}`.",
        compiler.program.display()
    );
    Failure::new(Status::Fault, message).detailed(errors).into()
}

/// The linker cannot do this: Landlock would not keep `chmod` to its folder.
fn make_executable(_program: &Path) -> io::Result<()> {
    #[cfg(unix)]
    std::fs::set_permissions(_program, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}
