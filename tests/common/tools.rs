//! Whether this machine has what grading needs. The grader is not asked, or a fault in it would skip
//! the very tests that should find it.

use std::process::Command;
use std::sync::LazyLock;

use super::folder_with;

/// Where something is missing, says so; under CI, fails.
pub fn has_tools() -> bool {
    static OBSTACLE: LazyLock<Result<(), String>> = LazyLock::new(|| {
        builds_with_sanitizers("CC", "cc", "trial.c")?;
        builds_with_sanitizers("CXX", "c++", "trial.cpp")?;
        succeeds(tool("PYTHON", "python3").args(["-c", "pass"]))?;
        has_landlock()
    });
    if let Err(obstacle) = &*OBSTACLE {
        skip("cc and c++ with sanitizers, python3 and Landlock", obstacle);
    }
    OBSTACLE.is_ok()
}

/// As [`has_tools`], for one program.
pub fn is_installed(program: &str) -> bool {
    let is_installed = Command::new(program).arg("--version").output().is_ok();
    if !is_installed {
        skip(program, "it is not installed");
    }
    is_installed
}

/// Says that the running test is skipped for want of `needed`; under CI, fails it.
fn skip(needed: &str, obstacle: &str) {
    assert!(std::env::var_os("CI").is_none(), "CI needs {needed}:\n{obstacle}");
    let test = std::thread::current();
    let notice = format!("SKIPPED {}: it needs {needed}\n", test.name().unwrap_or("a test"));
    // Straight to the stream, because the test harness hides what `eprintln!` prints.
    std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
}

fn tool(variable: &str, usual: &str) -> Command {
    let named = std::env::var(variable).unwrap_or(usual.into());
    let mut words = named.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or(usual));
    command.args(words);
    command
}

fn succeeds(command: &mut Command) -> Result<(), String> {
    match command.output() {
        Ok(output) if output.status.success() => Ok(()),
        outcome => Err(format!("{command:?}: {outcome:?}")),
    }
}

fn builds_with_sanitizers(variable: &str, usual: &str, file: &str) -> Result<(), String> {
    let folder = folder_with(&[(file, "int main(void) { return 0; }")]);
    succeeds(tool(variable, usual).current_dir(&folder).args(["-fsanitize=address,undefined", file]))
}

#[cfg(target_os = "linux")]
fn has_landlock() -> Result<(), String> {
    use landlock::{ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let created = ruleset.handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create);
    created.map(drop).map_err(|cause| cause.to_string())
}

#[cfg(not(target_os = "linux"))]
fn has_landlock() -> Result<(), String> {
    Err("this is not Linux".into())
}
