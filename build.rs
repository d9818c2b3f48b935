//! What Cargo cannot know by itself.

use std::path::Path;
use std::{env, fs};

const HOT_FUNCTIONS: &str = "benches/interpreter/hot-functions.txt";

fn main() {
    // The scripts are bundled into the binary.
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed={HOT_FUNCTIONS}");

    if is("CARGO_CFG_TARGET_OS", "windows") {
        enlarge_the_stack();
    }
    // Not every linker reads such a script, so one that the user has chosen is not given it.
    let has_usual_linker = env::var_os("RUSTC_LINKER").is_none() && is("CARGO_ENCODED_RUSTFLAGS", "");
    if is("TARGET", "x86_64-unknown-linux-gnu") && is("PROFILE", "release") && has_usual_linker {
        gather_hot_functions();
    }
}

fn is(setting: &str, value: &str) -> bool {
    env::var(setting).is_ok_and(|found| found == value)
}

/// Windows gives a main thread 1 or 2 MiB of stack, and gioco's limits are made for 8.
fn enlarge_the_stack() {
    let flag = if is("CARGO_CFG_TARGET_ENV", "msvc") { "/STACK:" } else { "-Wl,--stack," };
    println!("cargo::rustc-link-arg-bins={flag}{}", 8 << 20);
}

/// A script calls about a tenth of the binary's code. Scattered among the grader's, that brings over twice as
/// many pages into memory. A name that no longer exists is ignored, so a stale list only saves less.
fn gather_hot_functions() {
    let names = fs::read_to_string(HOT_FUNCTIONS).expect("the list is part of the crate");
    let sections: String =
        names.lines().map(|name| format!(".text.{name} .text.unlikely.{name}\n")).collect();
    let script = Path::new(&env::var_os("OUT_DIR").expect("Cargo sets it")).join("hot-functions.ld");
    fs::write(&script, format!("SECTIONS {{ .text.hot : {{ *({sections}) }} }} INSERT BEFORE .text;\n"))
        .expect("OUT_DIR can be written");
    println!("cargo::rustc-link-arg-bins=-T{}", script.display());
}
