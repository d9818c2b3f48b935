//! The header that comes before a submission. It includes nothing, and declares only what the
//! submission uses, so that it takes no name from the student.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::Tongue;
use crate::grade::languages::Source;
use crate::grade::outline::PartKind;

/// Each takes a place on the command line.
const MAX_SYMBOLS: usize = 500;

/// What support.c does in another way.
const REDIRECTED: [(&str, &str); 6] = [
    ("rand", "gioco_rand"),
    ("fflush", "gioco_fflush"),
    ("getchar", "gioco_getchar"),
    ("gets", "gioco_gets"),
    ("printf_s", "printf"),
    ("fprintf_s", "fprintf"),
];

/// What beginners' compilers have and ours may not: each name, with its declaration.
const SUPPLIED: [(&str, &str); 8] = [
    ("gets", "char *gets(char *);"),
    ("getch", "int getch(void);"),
    ("_getch", "int _getch(void);"),
    ("getche", "int getche(void);"),
    ("clrscr", "void clrscr(void);"),
    ("Sleep", "void Sleep(unsigned);"),
    ("SetConsoleOutputCP", "int SetConsoleOutputCP(unsigned);"),
    ("CP_UTF8", "enum { CP_UTF8 = 65001 };"),
];

/// The same, but for Windows, whose own headers declare them.
const SUPPLIED_ELSEWHERE: [(&str, &str); 12] = [
    ("strrev", "char *strrev(char *);"),
    ("strlwr", "char *strlwr(char *);"),
    ("strupr", "char *strupr(char *);"),
    ("stricmp", "int stricmp(const char *, const char *);"),
    ("strcmpi", "int strcmpi(const char *, const char *);"),
    ("itoa", "char *itoa(int, char *, int);"),
    ("scanf_s", "int scanf_s(const char *, ...);"),
    ("printf_s", "int printf_s(const char *, ...);"),
    ("fscanf_s", "int fscanf_s(void *, const char *, ...);"),
    ("fprintf_s", "int fprintf_s(void *, const char *, ...);"),
    ("fopen_s", "int fopen_s(void *, const char *, const char *);"),
    ("errno_t", "typedef int errno_t;"),
];

/// Without a header, C would take each of these functions to give an `int`, and convert no argument.
const SUPPLIED_TO_C: [(&str, &str); 9] = [
    ("abs", "int abs(int);"),
    ("atof", "double atof(const char *);"),
    ("atol", "long atol(const char *);"),
    ("atoll", "long long atoll(const char *);"),
    ("strtod", "double strtod(const char *, char **);"),
    ("strtof", "float strtof(const char *, char **);"),
    ("strtol", "long strtol(const char *, char **, int);"),
    ("strtok", "char *strtok(char *, const char *);"),
    ("nullptr", "#define nullptr ((void *)0)"),
];

pub struct Prelude {
    pub text: String,
    /// The student's own names that the C library, or support.c, may also have.
    pub own_symbols: Vec<String>,
}

pub fn prelude(tongue: &Tongue, source: &Source) -> Prelude {
    let parts = || source.files.iter().flat_map(|file| &file.outline.parts);
    let own: BTreeSet<&str> = parts().flat_map(|part| &part.names).map(String::as_str).collect();
    let is_wanted = |name: &str| source.mentions(name) && !own.contains(name);
    // C++ keeps its functions' names apart from the C library's by itself.
    let symbols =
        parts().filter(|part| !tongue.is_cpp && matches!(part.kind, PartKind::Function | PartKind::Global));
    let symbols: BTreeSet<&String> =
        symbols.flat_map(|part| &part.names).filter(|&name| name != "main").collect();

    let mut text = String::new();
    // Writing one's own `strrev` or `itoa` is a classic exercise.
    if cfg!(windows) && SUPPLIED_ELSEWHERE.iter().any(|(name, _)| own.contains(name)) {
        text.push_str("#define NO_OLDNAMES\n");
    }
    for (name, target) in REDIRECTED
        .iter()
        .chain(tongue.is_cpp.then_some(&("exit", "gioco_exit")))
        .filter(|(name, _)| !own.contains(name))
    {
        let _ = writeln!(text, "#pragma redefine_extname {name} {target}");
    }
    let for_c = SUPPLIED_TO_C.iter().filter(|_| !tongue.is_cpp);
    let wanted = SUPPLIED
        .iter()
        .chain(SUPPLIED_ELSEWHERE.iter().filter(|_| !cfg!(windows)))
        .chain(for_c)
        .filter(|(name, _)| is_wanted(name));
    let mut declarations = String::from_iter(wanted.map(|(_, declaration)| format!("{declaration}\n")));
    declarations.push_str("void *gioco_fill(int, const volatile void *, __SIZE_TYPE__);\n");
    text.push_str(&with_c_linkage(tongue, &declarations));
    Prelude { text, own_symbols: symbols.into_iter().take(MAX_SYMBOLS).cloned().collect() }
}

pub fn with_c_linkage(tongue: &Tongue, declarations: &str) -> String {
    if tongue.is_cpp { format!("extern \"C\" {{\n{declarations}}}\n") } else { declarations.into() }
}
