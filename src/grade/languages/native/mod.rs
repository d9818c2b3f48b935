//! What C and C++ share: the system's compiler, its sanitizers, and the habits of beginners.
//!
//! A submission is built as a library. A host of our own, which has the sanitizers already started,
//! forks and loads it for each case. Where that does not work it is linked as a program instead.

mod build;
mod compiler;
mod crash;
mod declarations;
mod driver;
mod installation;
mod kit;
mod outline;
mod own_driver;
mod prelude;
mod program;
mod refusal;
mod repair;
mod unset;
mod windows;
mod wire;

use std::path::PathBuf;

use compiler::Compiler;
use tree_sitter::Tree;
use tree_sitter_language::LanguageFn;

use super::own_code::Completed;
use super::{Language, Program, Source, SystemDifference, ToolCommand, Toolchain};
use crate::exercise::foreign::c;
use crate::exercise::{Data, Task};
use crate::grade::listing::Token;
use crate::grade::outline::{Outline, tree};
use crate::grade::sandbox::Sandbox;
use crate::grade::verdict::Halt;

/// All that tells one of these languages from the other.
pub struct Tongue {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub header_extensions: &'static [&'static str],
    pub grammar: LanguageFn,
    pub is_cpp: bool,
    pub telltales: &'static [&'static str],
    /// The variable of the environment that names the compiler.
    pub variable: &'static str,
    pub usual_compiler: &'static str,
    /// Debian's, for the advice when there is no compiler.
    pub package: &'static str,
    pub flags: &'static str,
    /// Each is used if the compiler knows it.
    pub optional_flags: &'static [&'static str],
    /// Turns off the sanitizers' checks of what does no harm.
    pub harmless_checks: &'static str,
    /// The standards are tried in turn.
    pub standards: &'static [&'static str],
    /// Those that Moodle adds, or that another system's headers bring in.
    pub usual_headers: &'static [&'static str],
    /// Headers that only other compilers have, with their texts.
    pub stand_ins: &'static [(&'static str, &'static str)],
    /// Sources that are linked beside support.c.
    pub support: &'static [(&'static str, &'static str)],
    pub compile_seconds: u64,
    pub compile_bytes: u64,
}

impl Tongue {
    /// A file's name, with this language's usual extension.
    fn file(&self, stem: &str) -> String {
        format!("{stem}.{}", self.extensions[0])
    }

    /// The name under which a submission is compiled.
    fn main_file(&self) -> String {
        self.file("consegna")
    }

    /// `None` if the text is too hard to parse.
    fn parse(&self, text: &str) -> Option<Tree> {
        tree::parse(&self.grammar.into(), text)
    }
}

impl Language for Tongue {
    fn name(&self) -> &'static str {
        self.name
    }

    fn extensions(&self) -> &'static [&'static str] {
        self.extensions
    }

    fn header_extensions(&self) -> &'static [&'static str] {
        self.header_extensions
    }

    fn outline(&self, text: &str) -> Outline {
        outline::of(self, text)
    }

    fn tokens(&self, text: &str) -> Vec<Token> {
        tree::tokens(&self.grammar.into(), text)
    }

    fn telltales(&self) -> &'static [&'static str] {
        self.telltales
    }

    fn tool(&self) -> Option<ToolCommand> {
        installation::command(self)
    }

    /// The header, and the sources that would go with it.
    fn files_for(&self, header: &str) -> Vec<String> {
        let header = header.to_lowercase();
        let stem =
            header.rsplit_once('.').filter(|(_, extension)| extension.starts_with('h')).map(|(stem, _)| stem);
        let sources = self.extensions.iter().filter_map(|extension| Some(format!("{}.{extension}", stem?)));
        sources.chain([header.clone()]).collect()
    }

    fn is_only_a_part(&self) -> bool {
        true
    }

    fn can_accompany(&self, outline: &Outline) -> bool {
        !outline.defines("main")
    }

    fn system_difference(&self, source: &Source) -> Option<SystemDifference> {
        if !cfg!(windows) {
            return None;
        }
        source.files.iter().find_map(|file| {
            let words: Vec<&str> =
                self.tokens(&file.text).into_iter().map(|token| &file.text[token.range]).collect();
            windows::difference(&words)
        })
    }

    fn other_draws(&self) -> &'static [&'static str] {
        &[
            "RAND_MAX",
            "random(",
            "drand48",
            "rand_r",
            "arc4random",
            "mt19937",
            "random_device",
            "default_random_engine",
            "random_shuffle",
        ]
    }

    fn unordered_draw(&self) -> Option<&'static str> {
        Some("rand")
    }

    fn also_reads(&self) -> Option<&'static str> {
        self.is_cpp.then_some("C")
    }

    /// The constants are macros, so that an array can have one as its size, and come after the headers,
    /// which they could spoil.
    fn with_constants(&self, text: &str, constants: &[(String, Data)]) -> Completed {
        let lines: Vec<&str> = text.lines().collect();
        let place = lines
            .iter()
            .rposition(|line| line.replace(' ', "").starts_with("#include"))
            .map_or(0, |last| last + 1);
        let mut definitions: String = constants
            .iter()
            .map(|(name, value)| format!("#define {name} {}\n", c::constant(value)))
            .collect();
        definitions += &format!("#line {}", place + 1);
        Completed {
            text: [&lines[..place], &[&*definitions], &lines[place..], &[""]].concat().join("\n"),
            added_lines: 0,
        }
    }

    fn toolchain(&'static self, sandbox: &Sandbox) -> Result<Box<dyn Toolchain>, Halt> {
        Ok(Box::new(kit::Kits::new(Compiler::find(self, sandbox)?)?))
    }
}

impl Toolchain for kit::Kits {
    fn build<'a>(&'a self, source: &'a Source, task: &'a Task) -> Result<Box<dyn Program + 'a>, Halt> {
        Ok(Box::new(program::Built::new(self, source, task)?))
    }

    fn repair(&self, source: &Source, task: &Task) -> Result<Option<Source>, Halt> {
        repair::repaired(self, source, task)
    }

    fn readable(&self) -> &[PathBuf] {
        &self.compiler.readable
    }

    fn warning(&self) -> Option<String> {
        let name = self.compiler.tongue.name;
        (!self.checked.has_sanitizers).then(|| {
            format!("il compilatore {name} non ha i sanitizer: un errore di memoria può passare inosservato")
        })
    }
}
