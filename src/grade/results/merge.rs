//! Joins one run's verdicts to those that the folder already has.
//!
//! A run speaks only for its own submissions. So a make-up test adds its students and leaves the
//! others alone, and grading the first sitting again does not undo the make-up.

use serde::{Deserialize, Serialize};

use super::Origin;
use crate::grade::rubric::Rubric;
use crate::grade::verdict::Verdict;
use crate::grade::{Class, Graded, Unassigned};

/// What one run has graded.
#[derive(Clone)]
pub struct Arrival {
    pub origin: Origin,
    pub rubric: Rubric,
    pub students: Vec<Graded>,
    pub unassigned: Vec<Unassigned>,
    /// It was given all of its submissions, and not one student's or one file.
    pub is_for_everyone: bool,
}

/// A piece of work whose place has been taken by work from elsewhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Superseded {
    #[serde(rename = "consegne")]
    source_path: String,
    #[serde(rename = "esercizio")]
    exercise: String,
    #[serde(rename = "consegna")]
    digest: Option<String>,
}

impl Superseded {
    fn of(Verdict { tie, exercise, .. }: &Verdict) -> Superseded {
        Superseded {
            source_path: tie.source_path.clone(),
            exercise: exercise.clone(),
            digest: tie.submission.clone(),
        }
    }
}

impl Class {
    pub fn merge(&mut self, arrival: Arrival) {
        for stored in &mut self.students {
            match arrival.student(&stored.student.id) {
                Some(new) => *stored = arrival.joined(stored, new),
                None => stored.verdicts.retain(|verdict| !arrival.withdraws(verdict)),
            }
        }
        for new in &arrival.students {
            if self.student(&new.student.id).is_none() {
                self.students.push(new.clone());
            }
        }
        self.take_rubric(&arrival.rubric);
        let mut unassigned = std::mem::take(&mut self.unassigned);
        unassigned.retain(|file| !arrival.settles(file, self));
        self.unassigned = [unassigned, arrival.unassigned].concat();
    }

    /// Also drops the verdicts of exercises that are gone, and whatever is left with nothing.
    fn take_rubric(&mut self, rubric: &Rubric) {
        match self.rubrics.iter_mut().find(|known| known.sheet == rubric.sheet) {
            Some(known) => *known = rubric.clone(),
            None => self.rubrics.push(rubric.clone()),
        }
        for graded in self.students.iter_mut().filter(|graded| graded.sheet == rubric.sheet) {
            let exercises = rubric.exercises.iter();
            graded.verdicts =
                exercises.filter_map(|exercise| graded.verdict(&exercise.item.name).cloned()).collect();
        }
        self.students.retain(|graded| !graded.verdicts.is_empty());
        let is_used = |known: &Rubric| self.students.iter().any(|graded| graded.sheet == known.sheet);
        self.rubrics.retain(|known| known.sheet == rubric.sheet || is_used(known));
    }

    /// Whether any verdict is about a submission from there.
    fn draws_on(&self, source_path: &str) -> bool {
        self.verdicts().any(|(_, verdict)| verdict.tie.source_path == source_path)
    }
}

impl Arrival {
    /// Whether it is a whole class's work on a whole sheet.
    pub fn is_a_sitting(&self) -> bool {
        self.is_for_everyone && self.origin.exercise.is_none()
    }

    pub fn student(&self, id: &str) -> Option<&Graded> {
        self.students.iter().find(|graded| graded.student.id == id)
    }

    pub fn is_from_elsewhere(&self, verdict: &Verdict) -> bool {
        verdict.tie.source_path != self.origin.submissions
    }

    /// For a student who is no longer among this run's submissions.
    fn withdraws(&self, verdict: &Verdict) -> bool {
        let is_covered = self.origin.exercise.as_ref().is_none_or(|only| *only == verdict.exercise);
        self.is_for_everyone && is_covered && !self.is_from_elsewhere(verdict)
    }

    /// Whether this run has the last word on a file that an earlier one could not place.
    fn settles(&self, file: &Unassigned, merged: &Class) -> bool {
        let is_owner_here = |id: &String| self.student(id).is_some();
        if self.unassigned.iter().any(|new| new.is_same_as(file)) {
            true
        } else if file.origin.submissions == self.origin.submissions {
            self.is_for_everyone || file.owner.as_ref().is_none_or(is_owner_here)
        } else {
            // A new download has replaced every verdict of the old one.
            self.is_for_everyone && file.owner.is_some() && !merged.draws_on(&file.origin.submissions)
        }
    }

    /// Whether `new` is work that has not already given way to other work. Naming the student insists.
    fn is_news(&self, stored: &Graded, new: &Verdict) -> bool {
        let has_given_way = self.is_for_everyone && stored.superseded.contains(&Superseded::of(new));
        new.has_work() && !has_given_way
    }

    pub fn has_news(&self, stored: &Graded, new: &Graded) -> bool {
        new.verdicts.iter().any(|verdict| self.is_news(stored, verdict))
    }

    /// Whether one of the `stored` student's verdicts outlasts this run.
    fn stands(&self, verdict: &Verdict, stored: &Graded, new: &Graded) -> bool {
        let Some(rival) = new.verdict(&verdict.exercise) else {
            return self.rubric.exercise(&verdict.exercise).is_some()
                && !new.skipped.contains(&verdict.exercise);
        };
        if !self.is_from_elsewhere(verdict) {
            false
        } else if verdict.has_work() {
            // Another sheet is another test, even where an exercise has the same name.
            stored.sheet == new.sheet && !self.is_news(stored, rival)
        } else {
            // Whoever has nothing here keeps what they had, unless one of these files may be theirs.
            !self.has_news(stored, new) && rival.doubt.is_none()
        }
    }

    fn joined(&self, stored: &Graded, new: &Graded) -> Graded {
        let has_sat_another = stored.sheet != new.sheet
            && stored.verdicts.iter().any(|verdict| self.is_from_elsewhere(verdict));
        if has_sat_another && !self.has_news(stored, new) {
            return stored.clone();
        }
        let (kept, replaced): (Vec<&Verdict>, Vec<&Verdict>) =
            stored.verdicts.iter().partition(|verdict| self.stands(verdict, stored, new));
        let mut joined = new.clone();
        joined.verdicts.retain(|verdict| kept.iter().all(|kept| kept.exercise != verdict.exercise));
        joined.verdicts.extend(kept.iter().copied().cloned());
        joined.has_files |= stored.has_files && kept.iter().any(|verdict| self.is_from_elsewhere(verdict));

        let displaced =
            replaced.into_iter().filter(|verdict| verdict.has_work() && self.is_from_elsewhere(verdict));
        joined.superseded = stored.superseded.iter().cloned().chain(displaced.map(Superseded::of)).collect();
        let current: Vec<Superseded> = joined.verdicts.iter().map(Superseded::of).collect();
        joined.superseded.retain(|work| !current.contains(work));
        joined.moodle = stored.moodle.iter().chain(&new.moodle).cloned().collect();
        joined
    }
}
