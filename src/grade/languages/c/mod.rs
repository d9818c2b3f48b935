//! C submissions.

use super::native::Tongue;
use crate::diagnostic::limits::MIB;

pub static C: Tongue = Tongue {
    name: "C",
    extensions: &["c"],
    header_extensions: &["h"],
    grammar: tree_sitter_c::LANGUAGE,
    is_cpp: false,
    telltales: &["<stdio.h>", "printf(", "scanf(", "main(", ";\n}", "; }", ";}"],
    variable: "CC",
    usual_compiler: if cfg!(windows) { "gcc" } else { "cc" },
    package: "gcc",
    // Newer compilers refuse what the older ones in schools accept.
    flags: "-fcommon -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion \
        -Wno-incompatible-pointer-types",
    optional_flags: &["-Wno-error=return-mismatch"],
    harmless_checks: "",
    // C17 adds nothing to C11, and the compilers that come with schools' editors do not know its name.
    // The second is without the POSIX names, such as `getline`, that students take for their own.
    standards: &["-std=gnu11", "-std=c11"],
    usual_headers: &[
        "stdio.h",
        "stdlib.h",
        "string.h",
        "ctype.h",
        "math.h",
        "stdbool.h",
        "limits.h",
        "stdint.h",
    ],
    stand_ins: &[],
    support: &[],
    compile_seconds: 5,
    compile_bytes: 512 * MIB as u64,
};
