//! What only the class as a whole shows. None of it changes a mark.

pub mod agreement;
pub mod similarity;

use super::verdict::Verdict;
use super::{Class, Graded};

/// A program that gives the answers of a variant that was not its author's.
pub struct Borrowed<'a> {
    pub graded: &'a Graded,
    pub verdict: &'a Verdict,
    /// The values of that variant.
    pub variant: &'a str,
    /// Those who had it.
    pub holders: Vec<&'a Graded>,
}

pub fn borrowed(class: &Class) -> Vec<Borrowed<'_>> {
    let mut found = Vec::new();
    for (graded, verdict) in class.verdicts() {
        let Some(variant) = &verdict.solved_variant else { continue };
        let has_it = |other: &&Graded| {
            other
                .verdict(&verdict.exercise)
                .is_some_and(|theirs| theirs.variant == *variant && !other.is_absent())
        };
        found.push(Borrowed {
            graded,
            verdict,
            variant,
            holders: class.students.iter().filter(has_it).collect(),
        });
    }
    found
}

/// Those whose verdicts come from an exercise that has been edited since.
pub fn graded_on_old_sheet(class: &Class) -> Vec<&Graded> {
    let is_old = |graded: &&Graded| {
        let is_old = |verdict: &Verdict| {
            let exercise = class.rubric(graded).exercise(&verdict.exercise);
            verdict.has_work() && exercise.is_some_and(|exercise| exercise.digest != verdict.tie.exercise)
        };
        graded.verdicts.iter().any(is_old)
    };
    class.students.iter().filter(is_old).collect()
}
