//! What Microsoft Teams keeps of a class: `Submitted files/STUDENT/ASSIGNMENT/Version 2/FILE`.

use std::collections::{BTreeSet, HashMap};

use super::exercises::Exercises;
use super::found::{Aside, Found};
use super::names::name_key;
use crate::diagnostic::italian::listed_names;

/// A download may have `CLASS/Submitted files/` above the students' folders, and no more.
const MAX_DEPTH: usize = 2;
/// Enough for the teacher to recognise what the download holds.
const MAX_LISTED_ASSIGNMENTS: usize = 10;

/// How many folders are above the students', if these files come from Teams.
pub fn depth(files: &[Found]) -> Option<usize> {
    let are_all_versioned =
        |depth: usize| !files.is_empty() && files.iter().all(|found| version(found, depth).is_some());
    let has_own_folder = |depth: usize| {
        let is_submitted =
            |found: &Found| ["Submitted files", "File inviati"].contains(&&*found.path[depth - 1]);
        depth > 0 && files.iter().any(|found| version(found, depth).is_some() && is_submitted(found))
    };
    (0..=MAX_DEPTH).find(|&depth| has_own_folder(depth) || are_all_versioned(depth))
}

/// The number of the `Version` folder that a file is in, if the students' folders are at `depth`.
pub fn version(found: &Found, depth: usize) -> Option<u32> {
    let folder = found.path.get(depth + 2).filter(|_| found.path.len() > depth + 3)?;
    folder.strip_prefix("Version ").or(folder.strip_prefix("Versione "))?.parse().ok()
}

/// Leaves as work only each student's last version of the assignment that is being graded.
pub fn keep_latest(files: &mut [Found], depth: usize, title: &str, exercises: &Exercises) {
    let mut latest: HashMap<Vec<String>, u32> = HashMap::new();
    for found in &*files {
        if let Some(version) = version(found, depth) {
            let known = latest.entry(found.path[..depth + 2].into()).or_default();
            *known = version.max(*known);
        }
    }
    let assignments: BTreeSet<&String> = latest.keys().map(|path| &path[depth + 1]).collect();
    let is_wanted = |assignment: &String| {
        assignments.len() == 1 || name_key(assignment) == name_key(title) || exercises.is_name(assignment)
    };
    let is_known = assignments.iter().any(|assignment| is_wanted(assignment));
    for found in files.iter_mut().filter(|found| found.aside.is_none()) {
        let Some(version) = version(found, depth) else { continue };
        if !is_known {
            found.contents = Err(format!(
                "ci sono i compiti {}: dai a `compito` il titolo di quello da correggere",
                listed_names(assignments.iter().take(MAX_LISTED_ASSIGNMENTS))
            ));
        } else if !is_wanted(&found.path[depth + 1]) {
            found.aside = Some(Aside::OtherAssignment);
        } else if version < latest[&found.path[..depth + 2]] {
            found.aside = Some(Aside::EarlierVersion);
        }
    }
}
