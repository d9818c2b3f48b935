//! Without a register, only the names tell whether a student in one run is the one in the last.

use std::collections::HashSet;

use crate::diagnostic::Diagnostic;
use crate::grade::submissions::Candidate;
use crate::grade::submissions::names::name_key;
use crate::grade::{Class, Graded};

impl Class {
    /// Gives each candidate the id that the folder knows them by. `is_a_sitting` says that they have sat a
    /// whole test, in which case one that Moodle numbers otherwise is kept apart, with a warning.
    pub fn recognise(
        &self,
        candidates: &mut [Candidate],
        source_path: &str,
        is_a_sitting: bool,
    ) -> Vec<Diagnostic> {
        let mut taken: HashSet<String> =
            candidates.iter().map(|candidate| candidate.student.id.clone()).collect();
        let mut warnings = Vec::new();
        for candidate in candidates {
            let Some(known) = self.same_participant(candidate).or_else(|| self.namesake(candidate)) else {
                continue;
            };
            if let Some(number) = other_number(candidate, known, source_path).filter(|_| is_a_sitting) {
                warnings.push(kept_apart(&candidate.student.id, number));
                candidate.student.id = format!("{} {number}", candidate.student.id);
            } else if candidate.student.id == known.student.id || taken.insert(known.student.id.clone()) {
                candidate.student = known.student.clone();
            }
        }
        warnings
    }

    fn same_participant(&self, candidate: &Candidate) -> Option<&Graded> {
        let moodle = candidate.moodle.as_ref().filter(|moodle| moodle.number.is_some())?;
        self.students.iter().find(|graded| graded.moodle.contains(moodle))
    }

    /// The one with the same id, or else the only one with that name in any case or order.
    fn namesake(&self, candidate: &Candidate) -> Option<&Graded> {
        let key = name_key(&candidate.student.id);
        let is_called_so = |graded: &&Graded| {
            [&graded.student.id, &graded.student.name].iter().any(|name| name_key(name) == key)
        };
        let called: Vec<&Graded> = self.students.iter().filter(is_called_so).collect();
        let the_only = match called[..] {
            [graded] if !key.is_empty() => Some(graded),
            _ => None,
        };
        self.student(&candidate.student.id).or(the_only)
    }
}

/// The candidate's number, if `known` has handed in work elsewhere under another.
fn other_number<'a>(candidate: &'a Candidate, known: &Graded, source_path: &str) -> Option<&'a str> {
    let moodle = candidate.moodle.as_ref()?;
    let has_work =
        known.verdicts.iter().any(|verdict| verdict.has_work() && verdict.tie.source_path != source_path);
    moodle
        .number
        .as_deref()
        .filter(|_| has_work && !known.moodle.is_empty() && !known.moodle.contains(moodle))
}

fn kept_apart(name: &str, number: &str) -> Diagnostic {
    Diagnostic::warning(format!(
        "nella cartella c'è già `{name}`, con un altro numero di Moodle: questo è `{name} {number}`"
    ))
    .help("potrebbero essere due persone, e quindi tengo tutti e due i voti")
}
