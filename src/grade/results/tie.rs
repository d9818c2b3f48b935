//! The digests that make up a verdict's `Tie`.

use std::collections::BTreeSet;
use std::path::Path;

use crate::diagnostic::Result;
use crate::diagnostic::limits::MIB;
use crate::exercise::Task;
use crate::exercise::definition::definitions;
use crate::exercise::homework::is_homework;
use crate::grade::digest::digest;
use crate::grade::languages::{self, Language};
use crate::interpreter::{Options, Script};
use crate::system::files;

/// A larger file that the teacher's script reads is digested as if it were not there.
const MAX_DATA_BYTES: usize = 256 * MIB;

pub fn exercise_digests(script: &Script, tasks: &[Task]) -> Result<Vec<String>> {
    // The rules may come from `compito`, which is in no definition.
    let rules = |task: &Task| -> String {
        task.rules.iter().map(|rule| format!("{} {:?}\n", rule.kind.name(), rule.cost)).collect()
    };
    if is_homework(script) {
        return Ok(vec![digest([&script.text]); tasks.len()]);
    }
    let definitions = definitions(script)?.into_iter().zip(tasks);
    Ok(definitions.map(|(definition, task)| digest([definition, rules(task)])).collect())
}

/// Knows what is the same for a whole run.
pub struct Stamper {
    /// For each of [`languages::ALL`], the digest of gioco, the limits and the language's tool.
    machinery: Vec<String>,
}

impl Stamper {
    pub fn new(options: Options, parameters: &[(String, String)], is_confined: bool) -> Stamper {
        let gioco = std::env::current_exe().map(|program| identity(&program)).unwrap_or_default();
        let limits = format!("{:?} {} {parameters:?} {is_confined}", options.max_steps, options.max_memory);
        let machinery = |language: &dyn Language| {
            let tool = language.tool().map(|tool| format!("{} {:?}", identity(&tool.program), tool.flags));
            digest([env!("CARGO_PKG_VERSION"), &gioco, &limits, language.name(), &tool.unwrap_or_default()])
        };
        Stamper { machinery: languages::ALL.map(machinery).into() }
    }

    /// `details` are whatever else the verdict of this one submission depends on.
    pub fn setting(&self, language: &dyn Language, task: &Task, details: &[&str]) -> String {
        let (machinery, variant) = (&self.machinery[languages::place_of(language)], task.described_values());
        digest([machinery.as_str(), &variant].iter().chain(details))
    }

    /// `paths` start from `folder`.
    pub fn data(folder: &Path, paths: &BTreeSet<String>) -> String {
        let contents = |path: &Path| match files::listed_under(path) {
            Ok(names) => digest(names.iter().map(|name| name.as_os_str().as_encoded_bytes())),
            Err(_) => files::read(path, MAX_DATA_BYTES).map(|bytes| digest([bytes])).unwrap_or_default(),
        };
        digest(paths.iter().map(|path| contents(&folder.join(path))))
    }
}

/// It changes when the program is replaced, and is far quicker than reading it.
fn identity(program: &Path) -> String {
    let facts = program.metadata().map(|file| format!("{} {:?}", file.len(), file.modified().ok()));
    facts.unwrap_or_default()
}
