//! C++ submissions.

use super::native::Tongue;
use crate::diagnostic::limits::MIB;

pub static CPP: Tongue = Tongue {
    name: "C++",
    extensions: &["cpp", "cc", "cxx"],
    header_extensions: &["h", "hpp", "hh"],
    grammar: tree_sitter_cpp::LANGUAGE,
    is_cpp: true,
    telltales: &["<iostream>", "cout <<", "cout<<", "std::", "namespace std", "main(", ";\n}", "; }", ";}"],
    variable: "CXX",
    usual_compiler: "c++",
    package: "g++",
    flags: "-fpermissive -Wno-narrowing -Wno-write-strings",
    // Without it, gcc 13 stops a function that ends with no `return`, even if nobody uses the result.
    optional_flags: &["-fno-unreachable-traps"],
    harmless_checks: "-fno-sanitize=return,vptr",
    // Before C++17, `size`, `data` and `byte` are free for students to take. Older compilers call it `1z`.
    standards: &["-std=gnu++1z", "-std=gnu++14"],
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
