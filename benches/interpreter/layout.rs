//! Lists the functions that the benchmarks' programs call, for `build.rs` to link side by side. It needs valgrind.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use super::{GIOCO, input_of, job, programs, scratch};

const LIST: &str = "benches/interpreter/hot-functions.txt";

pub fn rewrite_list() {
    let profile = scratch("callgrind.out", "");
    let mut names = BTreeSet::new();
    for (program, input) in programs("classic").into_iter().chain(programs("student")) {
        let job = job(&[GIOCO], &program, input.as_ref());
        let status = Command::new("valgrind")
            .args(["--quiet", "--tool=callgrind", "--demangle=no", "--compress-strings=no"])
            .arg(format!("--callgrind-out-file={}", profile.display()))
            .args(&job.command)
            .stdin(input_of(&job))
            .stdout(Stdio::null())
            .status();
        assert!(status.expect("valgrind is needed").success(), "{:?}", job.command);
        names.extend(fs::read_to_string(&profile).unwrap().lines().filter_map(rust_function));
    }
    let list: String = names.iter().flat_map(|name| [name, "\n"]).collect();
    fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(LIST), list).unwrap();
    println!("{LIST} now has {} functions.", names.len());
}

/// The symbol on a line of the profile, with `*` for the hash that changes from one build to another.
fn rust_function(line: &str) -> Option<String> {
    // callgrind numbers the levels of a recursion after an apostrophe.
    let symbol = line.strip_prefix("fn=")?.split('\'').next()?;
    match symbol.rsplit_once("17h") {
        Some((path, _)) if symbol.starts_with("_ZN") => Some(format!("{path}17h*")),
        _ => symbol.starts_with("_R").then(|| symbol.into()),
    }
}
