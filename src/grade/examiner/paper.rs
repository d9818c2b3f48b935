//! A variant with its cases, which every student who has that variant meets.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::text::single_spaced;
use crate::exercise::{Case, Task, Variant, Workshop};
use crate::grade::verdict::Halt;

pub struct Paper {
    pub variant: Variant,
    /// The sheet's own cases, and then those of the second round.
    pub cases: Vec<Case>,
    /// How many are the sheet's own.
    pub own: usize,
    /// The words of their expected answers.
    pub answer_words: HashSet<String>,
    /// How many of them have the commonest expected answer, or 0 if all do.
    pub baseline: usize,
    pub rivals: Rivals,
}

/// The exercise's other variants in this class.
#[derive(Default)]
pub struct Rivals {
    pub exercise: usize,
    pub seed: u64,
    /// For each variant, one student who has it.
    pub students: Vec<String>,
}

impl Paper {
    pub fn new(workshop: &mut Workshop, variant: Variant, rivals: Rivals) -> Result<Paper, Halt> {
        let mut cases = workshop.cases(&variant)?;
        if cases.is_empty() {
            return Err(Halt::fault("L'esercizio non ha nessun caso su cui provare la consegna."));
        }
        if let Some(flaw) = workshop.flaw(&variant, &cases)? {
            return Err(flaw.into());
        }
        let (mut answer_words, mut counts) = (HashSet::new(), HashMap::new());
        for case in &cases {
            let answer = variant.task.show_answer(&case.expected);
            answer_words
                .extend(variant.task.show_printed(&case.expected).split_whitespace().map(String::from));
            *counts.entry(single_spaced(&answer)).or_insert(0) += 1;
        }
        let own = cases.len();
        let baseline = counts.into_values().max().filter(|&commonest| commonest < own).unwrap_or(0);
        cases.extend(workshop.second_round(&variant, &cases)?);
        Ok(Paper { variant, cases, own, answer_words, baseline, rivals })
    }

    pub fn task(&self) -> &Task {
        &self.variant.task
    }

    pub fn is_for(&self, task: &Task) -> bool {
        (&self.task().name, &self.task().values) == (&task.name, &task.values)
    }
}
