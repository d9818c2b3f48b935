//! Joins one run's verdicts to those that the folder already has.
//!
//! A run speaks only for its own submissions. So a make-up test adds its students and leaves the
//! others alone, and grading the first sitting again does not undo the make-up.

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

impl Class {
    pub fn merge(&mut self, arrival: Arrival) {
        let mut earlier = std::mem::take(&mut self.students);
        let mut students: Vec<Graded> = Vec::new();
        for new in &arrival.students {
            students.push(match earlier.iter().find(|old| old.student.id == new.student.id) {
                Some(old) => arrival.joined(old, new),
                None => new.clone(),
            });
        }
        for old in &mut earlier {
            if let Some(place) = students.iter().position(|new| new.student.id == old.student.id) {
                *old = students.remove(place);
            } else {
                old.verdicts.retain(|verdict| !arrival.withdraws(verdict));
            }
        }
        self.students = earlier;
        self.students.extend(students);
        self.take_rubric(&arrival);
        self.take_unassigned(arrival);
    }

    /// Also drops the verdicts of exercises that are gone, and whatever is left with nothing.
    fn take_rubric(&mut self, Arrival { rubric, .. }: &Arrival) {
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

    fn take_unassigned(&mut self, arrival: Arrival) {
        let is_outdated = |old: &Unassigned| {
            let source = &old.origin.submissions;
            let was_looked_at = arrival.is_for_everyone
                || arrival.students.iter().any(|graded| old.owner.as_ref() == Some(&graded.student.id))
                || old.owner.is_none();
            let is_listed_again = arrival.unassigned.iter().any(|new| new.is_same_as(old));
            // Once a new download has replaced every verdict, the old one's files are of no interest.
            let mut verdicts = self.students.iter().flat_map(|graded| &graded.verdicts);
            let is_forgotten =
                arrival.is_for_everyone && verdicts.all(|verdict| verdict.tie.source != *source);
            (*source == arrival.origin.submissions && was_looked_at)
                || is_listed_again
                || (is_forgotten && old.owner.is_some())
        };
        self.unassigned.retain(|old| !is_outdated(old));
        self.unassigned.extend(arrival.unassigned);
    }
}

impl Arrival {
    fn is_ours(&self, verdict: &Verdict) -> bool {
        verdict.tie.source == self.origin.submissions
    }

    /// For a student who is no longer among this run's submissions.
    fn withdraws(&self, verdict: &Verdict) -> bool {
        let is_covered = self.origin.exercise.as_ref().is_none_or(|only| *only == verdict.exercise);
        self.is_for_everyone && is_covered && self.is_ours(verdict)
    }

    /// Whether `new` is work that has not already given way to other work. Naming the student insists.
    fn is_news(&self, old: &Graded, new: &Verdict) -> bool {
        let is_superseded = new.tie.submission.as_ref().is_some_and(|digest| old.superseded.contains(digest));
        new.has_work() && (!is_superseded || !self.is_for_everyone)
    }

    fn joined(&self, old: &Graded, new: &Graded) -> Graded {
        let has_news = new.verdicts.iter().any(|verdict| self.is_news(old, verdict));
        let is_from_elsewhere = |verdict: &Verdict| !self.is_ours(verdict);
        if old.sheet != new.sheet && !has_news && old.verdicts.iter().any(is_from_elsewhere) {
            return old.clone();
        }
        let stands = |kept: &Verdict| match new.verdict(&kept.exercise) {
            None => self.rubric.exercise(&kept.exercise).is_some(),
            Some(_) if self.is_ours(kept) => false,
            Some(rival) if kept.has_work() => !self.is_news(old, rival) && old.sheet == new.sheet,
            // Neither has a file. A doubt that one of them may have is not dropped.
            Some(rival) => !has_news && !rival.has_work() && rival.doubt.is_none(),
        };
        let (kept, replaced): (Vec<&Verdict>, Vec<&Verdict>) =
            old.verdicts.iter().partition(|verdict| stands(verdict));
        let is_taken = |verdict: &&Verdict| kept.iter().all(|kept| kept.exercise != verdict.exercise);
        let verdicts: Vec<Verdict> =
            new.verdicts.iter().filter(is_taken).chain(kept.iter().copied()).cloned().collect();

        let replaced = replaced.into_iter().filter(|verdict| is_from_elsewhere(verdict));
        let mut superseded = old.superseded.clone();
        superseded.extend(replaced.filter_map(|verdict| verdict.tie.submission.clone()));
        superseded
            .retain(|digest| verdicts.iter().all(|verdict| verdict.tie.submission.as_ref() != Some(digest)));
        let has_files =
            new.has_files || (old.has_files && kept.iter().any(|verdict| is_from_elsewhere(verdict)));
        Graded {
            verdicts,
            superseded,
            has_files,
            moodle: new.moodle.clone().or(old.moodle.clone()),
            ..new.clone()
        }
    }
}
