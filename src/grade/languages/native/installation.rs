//! Which compiler the teacher means, and what of the system it must be able to read.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::Tongue;
use crate::grade::languages::ToolCommand;
use crate::grade::sandbox::{find_program, programs_called, setting};

/// A cache would need a folder that every submission can write, and so it is bypassed.
const CACHES: [&str; 2] = ["ccache", "sccache"];

pub fn setting_for(tongue: &Tongue) -> String {
    setting(tongue.variable).unwrap_or(tongue.usual_compiler.into())
}

/// The setting may be a path with blanks in it, or a name with flags after it.
pub fn command(tongue: &Tongue) -> Option<ToolCommand> {
    let setting = setting_for(tongue);
    let mut words: Vec<String> = setting.split_whitespace().map(String::from).collect();
    if find_program(&setting).is_some() {
        words = vec![setting];
    }
    if words.len() > 1 && is_cache(Path::new(&words[0])) {
        words.remove(0);
    }
    let (name, flags) = words.split_first()?;
    // A cache may also stand in for the compiler, as a link with its name earlier in the path.
    let bare_name = Path::new(name).file_name()?.to_string_lossy();
    let mut programs = vec![find_program(name)?].into_iter().chain(programs_called(&bare_name));
    let program = programs.find(|program| !program.canonicalize().is_ok_and(|real| is_cache(&real)))?;
    Some(ToolCommand { program, flags: flags.into() })
}

fn is_cache(program: &Path) -> bool {
    program.file_stem().is_some_and(|stem| CACHES.iter().any(|cache| stem == *cache))
}

/// The usual folders, and those that the compiler names when it builds our own `trial.c` in `folder`.
pub fn needs(tongue: &Tongue, command: &ToolCommand, folder: &Path) -> io::Result<Vec<PathBuf>> {
    let real = command.program.canonicalize()?;
    let prefixes = [Path::new("/usr"), Path::new("/usr/local")].into_iter().chain(real.ancestors().nth(2));
    let mut needs: Vec<PathBuf> = prefixes
        .flat_map(|prefix| ["bin", "include", "lib", "libexec"].map(|part| prefix.join(part)))
        .collect();
    needs.extend(["/bin".into(), real]);

    // Only Linux confines a compiler, and so needs the rest.
    if !cfg!(target_os = "linux") {
        return Ok(needs);
    }
    let ask = |arguments: &[&str]| {
        let mut question = Command::new(&command.program);
        question.args(&command.flags).args(arguments).current_dir(folder).stdin(Stdio::null());
        // The sandbox has none of the teacher's settings either, such as further folders of headers.
        let answer =
            question.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path))).output()?;
        io::Result::Ok(String::from_utf8_lossy(&[answer.stdout, answer.stderr].concat()).into_owned())
    };
    let language = if tongue.is_cpp { "c++" } else { "c" };
    let answers = ask(&["-v", "-fsyntax-only", "-x", language, "trial.c"])? + &ask(&["-print-search-dirs"])?;
    for path in paths_in(&answers).into_iter().filter_map(|path| Path::new(path).canonicalize().ok()) {
        if !needs.iter().any(|known| path.starts_with(known)) {
            needs.push(path);
        }
    }
    Ok(needs)
}

/// Configuration files, and the folders of headers, libraries and programs.
fn paths_in(answers: &str) -> Vec<&str> {
    let headers = answers.lines().skip_while(|line| !line.starts_with("#include <...>")).skip(1);
    let mut paths: Vec<&str> = headers.take_while(|line| line.starts_with(' ')).map(str::trim).collect();
    for line in answers.lines() {
        paths.extend(line.strip_prefix("Configuration file: "));
        let folders = line.strip_prefix("libraries: =").or(line.strip_prefix("programs: ="));
        paths.extend(folders.into_iter().flat_map(|folders| folders.split(':')));
    }
    paths.retain(|path| path.starts_with('/'));
    paths
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_compilers_answers_give_what_it_reads() {
        let answers = "Configuration file: /etc/clang/x.cfg\n /opt/cc1 -v\n#include <...> search starts here:\n \
                       /opt/include\nEnd of search list.\nprograms: =/opt/bin:.\nlibraries: =/opt/a:/opt/b\n";
        assert_eq!(
            super::paths_in(answers),
            ["/opt/include", "/etc/clang/x.cfg", "/opt/bin", "/opt/a", "/opt/b"]
        );
    }
}
