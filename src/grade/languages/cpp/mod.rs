//! C++ submissions.

use super::native::{self, Tongue};
use super::{Language, Toolchain};
use crate::diagnostic::limits::MIB;
use crate::grade::outline::Outline;
use crate::grade::sandbox::Sandbox;
use crate::grade::verdict::Halt;

static TONGUE: Tongue = Tongue {
    name: "C++",
    extensions: &["cpp", "cc", "cxx"],
    grammar: tree_sitter_cpp::LANGUAGE,
    is_cpp: true,
    variable: "CXX",
    usual_compiler: "c++",
    package: "g++",
    flags: "-fpermissive -Wno-narrowing -Wno-write-strings",
    // Without it, gcc 13 stops a function that ends with no `return`, even if nobody uses the result.
    optional_flags: &["-fno-unreachable-traps"],
    harmless_checks: "-fno-sanitize=return,vptr",
    // Before C++17, `size`, `data` and `byte` are free for students to take.
    standards: &["-std=gnu++17", "-std=gnu++14"],
    usual_headers: &[
        "stdio.h",
        "stdlib.h",
        "string.h",
        "ctype.h",
        "math.h",
        "limits.h",
        "time.h",
        "string",
        "limits",
        "algorithm",
    ],
    stand_ins: &[
        ("iostream.h", "#include <iostream>\nusing namespace std;\n"),
        ("iomanip.h", "#include <iomanip>\nusing namespace std;\n"),
    ],
    support: &[("streams.cpp", include_str!("streams.cpp"))],
    compile_seconds: 20,
    compile_bytes: 1024 * MIB as u64,
};

pub struct Cpp;

impl Language for Cpp {
    fn name(&self) -> &'static str {
        TONGUE.name
    }

    fn extensions(&self) -> &'static [&'static str] {
        TONGUE.extensions
    }

    fn header_extensions(&self) -> &'static [&'static str] {
        &["h", "hpp", "hh"]
    }

    fn outline(&self, text: &str) -> Outline {
        native::outline(&TONGUE, text)
    }

    fn files_for(&self, header: &str) -> Vec<String> {
        native::files_for(&TONGUE, header)
    }

    fn is_only_a_part(&self) -> bool {
        true
    }

    fn can_accompany(&self, outline: &Outline) -> bool {
        !outline.defines("main")
    }

    fn toolchain(&self, sandbox: &Sandbox) -> Result<Box<dyn Toolchain>, Halt> {
        native::toolchain(&TONGUE, sandbox)
    }
}
