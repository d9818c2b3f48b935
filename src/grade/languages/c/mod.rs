//! C submissions.

use super::native::{self, Tongue};
use super::{Language, Toolchain};
use crate::diagnostic::limits::MIB;
use crate::grade::outline::Outline;
use crate::grade::sandbox::Sandbox;
use crate::grade::verdict::Halt;

static TONGUE: Tongue = Tongue {
    name: "C",
    extensions: &["c"],
    grammar: tree_sitter_c::LANGUAGE,
    is_cpp: false,
    variable: "CC",
    usual_compiler: "cc",
    package: "gcc",
    // Newer compilers refuse what the older ones in schools accept.
    flags: "-fcommon -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion \
        -Wno-incompatible-pointer-types",
    optional_flags: &["-Wno-error=return-mismatch"],
    harmless_checks: "",
    // The second is without the POSIX names, such as `getline`, that students take for their own.
    standards: &["-std=gnu17", "-std=c17"],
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

pub struct C;

impl Language for C {
    fn name(&self) -> &'static str {
        TONGUE.name
    }

    fn extensions(&self) -> &'static [&'static str] {
        TONGUE.extensions
    }

    fn header_extensions(&self) -> &'static [&'static str] {
        &["h"]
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
