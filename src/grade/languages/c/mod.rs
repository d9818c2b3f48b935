//! C submissions, built by the system's compiler with its sanitizers where it has them.

mod crash;
mod driver;
mod names;

use std::ffi::OsString;

pub use names::defines;

use super::*;
use crate::exercise::prototype::Prototype;
use crate::grade::sandbox::{Finished, Job, Role};

const FILE: &str = "consegna.c";
const DRIVER: &str = "chiamata.c";
const EXECUTABLE: &str = if cfg!(windows) { "programma.exe" } else { "programma" };
/// What support.c makes the sanitizers exit with.
const SANITIZER_STATUS: i32 = 86;
const MAX_MESSAGE_LINES: usize = 16;
const TOOL_LIMITS: Limits =
    Limits { cpu: Duration::from_secs(20), memory_bytes: 1024 * MIB as u64, output_bytes: 128 * MIB as u64 };

/// Newer compilers refuse what the older ones in schools accept. With DWARF 5, `addr2line` takes an
/// included file for the one that includes it.
const COMMON: &str = "-gdwarf-4 -O0 -fcommon -fsigned-char -ffunction-sections -fno-omit-frame-pointer -fdiagnostics-color=never \
    -U_FORTIFY_SOURCE -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion \
    -Wno-incompatible-pointer-types";
/// Those left out report what works on every real machine, such as an array of no elements.
const SANITIZERS: &str = "-fsanitize=address,undefined -fno-sanitize=nonnull-attribute,shift-base,pointer-overflow \
    -fno-sanitize-recover=all -fsanitize-recover=vla-bound";
/// Each is used if a trial program builds and runs with it.
const EXTRAS: [&str; 6] = [
    // Starting a statically linked sanitizer takes half the time.
    "-static-libasan -static-libubsan",
    // An address in a report can then be looked up as it is.
    "-fno-pie -no-pie",
    "-ftrivial-auto-var-init=pattern",
    // These drop a leftover `main`, which may call what is no longer there.
    "-Wl,--gc-sections",
    "-Wl,-dead_strip",
    "-Wno-error=return-mismatch",
];
/// Tried in turn: as it is; without the POSIX names, such as `getline`, that students take for
/// their own; with the headers that Moodle adds, or that another system's headers bring in.
const DIALECTS: [&str; 3] = [
    "-std=gnu17",
    "-std=c17",
    "-std=gnu17 -include stdio.h -include stdlib.h -include string.h -include ctype.h -include math.h \
     -include stdbool.h -include limits.h -include stdint.h",
];

pub struct Compiler {
    sandbox: Sandbox,
    program: PathBuf,
    flags: Vec<String>,
    pub(super) readable: Vec<PathBuf>,
    /// support.o, the prelude and the stand-ins for Windows' headers.
    support: TempDir,
}

pub struct Built<'a> {
    compiler: &'a Compiler,
    task: &'a Task,
    folder: TempDir,
    has_int_main: bool,
}

/// The headers that it includes, and the sources that would go with them.
pub fn wanted_files(text: &str) -> Vec<String> {
    let with_source =
        |header: String| [header.strip_suffix(".h").map(|stem| format!("{stem}.c")), Some(header)];
    names::includes(text).map(|(header, _)| header.to_lowercase()).flat_map(with_source).flatten().collect()
}

fn words(flags: &str) -> impl Iterator<Item = String> {
    flags.split_whitespace().map(String::from)
}

impl Compiler {
    pub fn find(sandbox: Sandbox) -> Result<Compiler, Halt> {
        let named = setting("CC").unwrap_or("cc".into());
        let mut parts = words(&named);
        let found = find_program(&named).map(|program| (program, Vec::new()));
        let found = found.or_else(|| Some((find_program(&parts.next()?)?, parts.collect())));
        let (program, own_flags): (PathBuf, Vec<String>) = found.ok_or_else(|| {
            Halt::fault(format!(
                "Non trovo il compilatore C (`{named}`). Si installa con `apt install gcc`, o con \
                 `xcode-select --install` su macOS; se c'è già, indicalo nella variabile d'ambiente `CC`."
            ))
        })?;
        let support = folder_with([
            ("support.c", include_str!("support.c")),
            ("prelude.h", include_str!("prelude.h")),
            ("conio.h", ""),
            ("windows.h", "#include <stdlib.h>\n#include <string.h>\n"),
            ("trial.c", "#include <stdio.h>\nint main(void) { printf(\"%d\", 6 * 7); }\n"),
        ])?;
        let real = program.canonicalize()?;
        let prefixes =
            [Path::new("/usr"), Path::new("/usr/local")].into_iter().chain(real.ancestors().nth(2));
        let mut readable: Vec<PathBuf> = LIBRARIES.into_iter().chain(["/bin"]).map(PathBuf::from).collect();
        readable.extend(
            prefixes.flat_map(|prefix| ["bin", "include", "lib", "libexec"].map(|part| prefix.join(part))),
        );
        readable.extend([real.clone(), support.path().into()]);
        let flags = own_flags.into_iter().chain(words(COMMON)).collect();
        let mut compiler = Compiler { sandbox, program, flags, readable, support };
        compiler.choose_flags()?;
        Ok(compiler)
    }

    fn choose_flags(&mut self) -> Result<(), Halt> {
        // What gcc on Linux takes comes first, to spare it the trials one by one.
        if self.adopt(&format!("{SANITIZERS} {}", EXTRAS[..4].join(" ")))?.is_ok() {
            let accepts =
                self.tool(self.support.path(), [EXTRAS[5], "-fsyntax-only", "trial.c"].map(OsString::from))?;
            self.flags.extend(words(EXTRAS[5]).filter(|_| accepts.exit == Exit::Status(0)));
            return Ok(());
        }
        if let Err(errors) = self.adopt("")? {
            let message = format!(
                "`{}` non riesce a compilare ed eseguire un programma di prova.",
                self.program.display()
            );
            return Err(Failure::new(Status::Fault, message).detailed(errors).into());
        }
        for flags in [SANITIZERS].into_iter().chain(EXTRAS) {
            _ = self.adopt(flags)?;
        }
        // The last trial may have left support.o built with flags that were turned down.
        self.adopt("")?.map_err(Halt::fault)
    }

    /// Adds these flags if the support code and a trial program work with them.
    fn adopt(&mut self, flags: &str) -> io::Result<Result<(), String>> {
        let known = self.flags.len();
        self.flags.extend(words(flags));
        let folder = self.support.path();
        let mut last = self.tool(folder, ["-c", "support.c"].map(OsString::from))?;
        if last.exit == Exit::Status(0) {
            last = self.link(folder, DIALECTS[0], &["trial.c"])?;
        }
        if last.exit == Exit::Status(0) {
            last = self.execute(folder, bare_command(&folder.join(EXECUTABLE)), "", TOOL_LIMITS)?;
        }
        if last.output == b"42" {
            return Ok(Ok(()));
        }
        self.flags.truncate(known);
        Ok(Err(last.errors))
    }

    pub fn has_sanitizers(&self) -> bool {
        self.flags.iter().any(|flag| flag.starts_with("-fsanitize=address"))
    }

    fn tool(&self, folder: &Path, arguments: impl IntoIterator<Item = OsString>) -> io::Result<Finished> {
        let mut command = bare_command(&self.program);
        command.args(&self.flags).args(arguments);
        self.run_tool(folder, command)
    }

    fn run_tool(&self, folder: &Path, mut command: Command) -> io::Result<Finished> {
        command.envs(["TMPDIR", "TMP"].map(|name| (name, folder)));
        let (readable, limits) = (&self.readable, TOOL_LIMITS);
        self.sandbox.run(Job {
            command,
            role: Role::Tool,
            folder,
            readable,
            input: b"",
            limits,
            reserves_addresses: false,
        })
    }

    fn link(&self, folder: &Path, dialect: &str, files: &[&str]) -> io::Result<Finished> {
        let support = self.support.path();
        let mut arguments: Vec<OsString> = words(dialect).map(OsString::from).collect();
        // The prelude must come before any header that the dialect adds.
        arguments.splice(0..0, ["-include".into(), support.join("prelude.h").into()]);
        arguments.extend(["-idirafter".into(), support.into(), "-idirafter".into(), ".".into()]);
        arguments.extend(files.iter().map(|file| format!("./{file}").into()));
        arguments.extend([support.join("support.o").into(), "-lm".into(), "-o".into(), EXECUTABLE.into()]);
        let finished = self.tool(folder, arguments)?;
        // The linker cannot do this: Landlock would not keep `chmod` to its folder.
        #[cfg(unix)]
        if finished.exit == Exit::Status(0) {
            fs::set_permissions(
                folder.join(EXECUTABLE),
                std::os::unix::fs::PermissionsExt::from_mode(0o700),
            )?;
        }
        Ok(finished)
    }

    fn execute(&self, folder: &Path, command: Command, input: &str, limits: Limits) -> io::Result<Finished> {
        // A compiler that is installed apart has its own libraries.
        let is_library =
            |path: &&PathBuf| path.ends_with("lib") || LIBRARIES.iter().any(|it| path.as_os_str() == *it);
        let readable = &Vec::from_iter(self.readable.iter().filter(is_library).cloned());
        let (input, reserves_addresses) = (input.as_bytes(), self.has_sanitizers());
        self.sandbox.run(Job {
            command,
            role: Role::Program,
            folder,
            readable,
            input,
            limits,
            reserves_addresses,
        })
    }

    pub fn build<'a>(&'a self, source: &Source, task: &'a Task) -> Result<Built<'a>, Halt> {
        let folder = scratch_folder(source, FILE)?;
        let function = task.prototype.as_ref().map(|prototype| prototype.name.as_str());
        let texts = || [&source.text].into_iter().chain(source.companions.iter().map(|(_, text)| text));
        let all = texts().map(String::as_str).collect::<Vec<_>>().join("\n");
        // Windows does not mind the case of a header's name.
        for (header, _) in names::includes(&all)
            .filter(|(header, _)| header.chars().all(|c| c.is_alphanumeric() || "._".contains(c)))
        {
            let own =
                source.companions.iter().map(|(name, _)| name).find(|name| name.eq_ignore_ascii_case(header));
            let real = own.cloned().unwrap_or(header.to_lowercase());
            if real != header && !folder.path().join(header).exists() && cfg!(target_os = "linux") {
                fs::write(folder.path().join(header), format!("#include <{real}>\n"))?;
            }
        }
        let mut files = vec![FILE];
        if let Some(prototype) = &task.prototype {
            fs::write(folder.path().join(DRIVER), driver::source(prototype, FILE))?;
            files = vec![DRIVER];
        }
        let is_included =
            |name: &str| names::includes(&all).any(|(header, _)| header.eq_ignore_ascii_case(name));
        let is_linked = |(name, text): &&(String, String)| {
            name.ends_with(".c") && !is_included(name) && !defines(text, "main")
        };
        files.extend(source.companions.iter().filter(is_linked).map(|(name, _)| name.as_str()));

        let mut first_errors = None;
        for dialect in DIALECTS {
            let finished = self.link(folder.path(), dialect, &files)?;
            if finished.exit != Exit::Status(0) {
                first_errors.get_or_insert(finished.errors);
                continue;
            }
            if let Some((name, line)) = names::forbidden_use(&all, function, &task.forbidden) {
                return Err(Failure::forbidden(name, line).into());
            }
            return Ok(Built {
                compiler: self,
                task,
                folder,
                has_int_main: names::has_int_main(&source.text),
            });
        }
        let missing = function.or(Some("main")).filter(|function| !defines(&all, function));
        Err(refusal(&first_errors.unwrap_or_default(), source, task.prototype.as_ref(), missing).into())
    }
}

fn refusal(errors: &str, source: &Source, prototype: Option<&Prototype>, missing: Option<&str>) -> Failure {
    if errors.contains("No space left on device") || errors.contains("Killed signal") {
        return Failure::new(Status::Fault, "Al compilatore è mancato lo spazio sul disco, o la memoria.");
    }
    let lines: Vec<&str> = errors.lines().collect();
    let first = lines
        .iter()
        .position(|line| line.contains("error: ") || line.contains("undefined reference"))
        .unwrap_or(0);
    let first_error = lines.get(first).copied().unwrap_or_default();
    let is_in_driver = first_error.contains(DRIVER);
    match (missing, prototype) {
        (Some(function), _) if is_in_driver || first_error.contains("`main'") => {
            return no_such_function(function);
        }
        (_, Some(prototype)) if is_in_driver => {
            let message = format!("La funzione non ha il prototipo richiesto, che è `{}`.", prototype.source);
            return Failure::new(Status::Uncompiled, message);
        }
        _ => {}
    }
    // The linker names temporary files, which differ from run to run.
    let tidy = |line: &&str| match line.split_once("undefined reference") {
        Some((_, rest)) => Some(format!("undefined reference{rest}")),
        None => (!line.contains(".o:") && !line.starts_with("collect2"))
            .then(|| line.replace(&format!("./{FILE}"), FILE).replace(FILE, &source.name)),
    };
    let message: Vec<String> = lines[first..].iter().filter_map(tidy).take(MAX_MESSAGE_LINES).collect();
    Failure::new(Status::Uncompiled, "Il compilatore non accetta il programma.")
        .at(crash::line_in(first_error, FILE))
        .detailed(message.join("\n"))
}

impl Program for Built<'_> {
    fn run(&mut self, case: &Case, manner: Manner) -> Result<Run, Halt> {
        let (task, folder) = (self.task, self.folder.path());
        let mut command = bare_command(&folder.join(EXECUTABLE));
        command.envs(task.prototype.is_some().then_some(("GIOCO_FUNCTION", "1")));
        command.envs(manner.flushes_input.then_some(("GIOCO_FLUSH_INPUT", "1")));
        let input = match &task.prototype {
            Some(prototype) => driver::encode(prototype, case.input.arguments()),
            None => manner.input(case),
        };
        let Finished { exit, output, errors } =
            self.compiler.execute(folder, command, &input, limits(task, case))?;
        let has_crashed =
            exit == Exit::Crashed || exit == Exit::Status(SANITIZER_STATUS) && crash::is_report(&errors);
        let exit = if has_crashed && crash::is_out_of_memory(&errors) { Exit::OutOfMemory } else { exit };
        if let Some(failure) = exceeded(exit, task) {
            return Ok(Run::Failed(failure));
        }
        let text = String::from_utf8_lossy(&output);
        Ok(match (&task.prototype, exit) {
            (Some(_), _) if has_crashed && driver::has_returned(&text) => Run::Failed(Failure::new(
                Status::Crashed,
                "La funzione restituisce un puntatore che non si può leggere: punta a memoria locale o già \
                 liberata, o a meno elementi di quelli dichiarati.",
            )),
            _ if has_crashed => Run::Failed(crash::explain(&errors, FILE)),
            (Some(prototype), _) => driver::decode(prototype, case.input.arguments(), &text)
                .map_or_else(|| Run::Failed(never_returned()), Run::Returned),
            (None, Exit::Status(status)) if self.has_int_main => {
                Run::Printed(Transcript::from_marked(&output), bad_status(status))
            }
            (None, _) => Run::Printed(Transcript::from_marked(&output), None),
        })
    }

    fn locate(&self, failure: &Failure) -> Option<usize> {
        let mut command = bare_command(&find_program("addr2line").filter(|_| !failure.addresses.is_empty())?);
        command.args(["-e", EXECUTABLE]).args(&failure.addresses);
        let places = self.compiler.run_tool(self.folder.path(), command).ok()?.output;
        crash::line_in(&String::from_utf8_lossy(&places), FILE)
    }
}
