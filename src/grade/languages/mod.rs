//! From a submission's source to something that can be run on a case.
//!
//! A language is a folder that implements [`Language`], and a place in [`ALL`].

#[cfg(feature = "system")]
mod c;
#[cfg(feature = "system")]
mod cpp;
mod gioco;
#[cfg(feature = "system")]
mod native;
pub mod own_code;
mod program;
#[cfg(feature = "system")]
mod python;
#[cfg(feature = "system")]
mod scratch;
mod source;
mod tools;

use std::path::PathBuf;

pub use gioco::Gioco;
pub use program::{Fill, Leak, Manner, Program, Run, Unset};
pub use source::{File, Source};
pub use tools::{Tools, quoted};

use super::bounds::Sandbox;
use super::listing::Token;
use super::outline::Outline;
use super::verdict::Halt;
use crate::diagnostic::italian::listed;
use crate::exercise::{Data, Task};

#[cfg(feature = "system")]
pub const ALL: [&dyn Language; 4] = [&c::C, &cpp::CPP, &python::Python, &Gioco];
#[cfg(not(feature = "system"))]
pub const ALL: [&dyn Language; 1] = [&Gioco];

pub trait Language: Sync {
    fn name(&self) -> &'static str;

    /// Its extensions in lower case, the usual one first.
    fn extensions(&self) -> &'static [&'static str];

    /// The extensions of files that are never a submission by themselves.
    fn header_extensions(&self) -> &'static [&'static str] {
        &[]
    }

    /// Only a language that the grader itself interprets can do without.
    fn needs_sandbox(&self) -> bool {
        true
    }

    /// Whether it has the module `disegno`.
    fn can_draw(&self) -> bool {
        false
    }

    /// What can be told of a file, even if it has errors.
    fn outline(&self, text: &str) -> Outline;

    /// The tokens in order, even if the text has errors.
    fn tokens(&self, text: &str) -> Vec<Token>;

    /// Pieces of text by which a program with no file name is recognised.
    fn telltales(&self) -> &'static [&'static str];

    /// The program that builds or runs submissions, without trying it.
    fn tool(&self) -> Option<ToolCommand> {
        None
    }

    /// The names, in lower case, of the student's own files that an import may stand for.
    fn files_for(&self, _import: &str) -> Vec<String> {
        Vec::new()
    }

    /// Whether a file that another one asks for is never a submission itself, whatever its name.
    fn is_only_a_part(&self) -> bool {
        false
    }

    /// Whether a file that another one asks for can go with it.
    fn can_accompany(&self, _outline: &Outline) -> bool {
        true
    }

    /// Names that are forbidden unless the exercise allows them.
    fn withheld_names(&self) -> &'static [&'static str] {
        &[]
    }

    /// The ways to draw a number that an `Avvio`'s `casuali` do not fix, or fix in a way of their own.
    fn other_draws(&self) -> &'static [&'static str];

    /// The function that draws a fixed number, in a language whose compiler chooses the order of a statement's calls.
    fn unordered_draw(&self) -> Option<&'static str> {
        None
    }

    /// What in a source may not do here what it does on Linux.
    fn system_difference(&self, _source: &Source) -> Option<SystemDifference> {
        None
    }

    /// The name of another language whose `collaudo` will do, where there is none in this one.
    fn also_reads(&self) -> Option<&'static str> {
        None
    }

    /// The teacher's file, with these names defined.
    fn with_constants(&self, text: &str, constants: &[(String, Data)]) -> own_code::Completed;

    /// Finds the tools, and tries them.
    fn toolchain(&'static self, sandbox: &Sandbox) -> Result<Box<dyn Toolchain>, Halt>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SystemDifference {
    /// `long` has 32 bits.
    NarrowLong,
    /// The library lacks it, or it works in another way.
    Name(&'static str),
}

#[derive(Clone, Debug)]
pub struct ToolCommand {
    pub program: PathBuf,
    pub flags: Vec<String>,
}

pub trait Toolchain: Send + Sync {
    fn build<'a>(&'a self, source: &'a Source, task: &'a Task) -> Result<Box<dyn Program + 'a>, Halt>;

    /// The source with the tool's own suggestions applied, if they leave no error that it can see.
    fn repair(&self, _source: &Source, _task: &Task) -> Result<Option<Source>, Halt> {
        Ok(None)
    }

    /// The system's folders that its programs and tools can read.
    fn readable(&self) -> &[PathBuf] {
        &[]
    }

    /// What the teacher should know of the tools that were found.
    fn warning(&self) -> Option<String> {
        None
    }
}

/// Its place in [`ALL`].
pub fn place_of(language: &dyn Language) -> usize {
    ALL.iter().position(|known| known.name() == language.name()).expect("every language is listed")
}

pub fn of_extension(extension: &str) -> Option<&'static dyn Language> {
    ALL.into_iter().find(|language| language.extensions().contains(&extension))
}

/// The language with the most telltales in `text`; the first among equals.
pub fn recognised(text: &str) -> Option<&'static dyn Language> {
    let count =
        |language: &dyn Language| language.telltales().iter().filter(|piece| text.contains(*piece)).count();
    ALL.into_iter()
        .filter(|&language| count(language) > 0)
        .min_by_key(|&language| std::cmp::Reverse(count(language)))
}

pub fn is_header_extension(extension: &str) -> bool {
    ALL.iter().any(|language| language.header_extensions().contains(&extension))
}

/// `.c, .py o .gioco`.
pub fn listed_extensions() -> String {
    listed(ALL.map(|language| format!(".{}", language.extensions()[0])), "o")
}

/// `C, Python o gioco`.
pub fn listed_names() -> String {
    listed(ALL.map(Language::name), "o")
}
