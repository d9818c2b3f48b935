//! A class's verdicts, and the marks that they add up to.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::digest::digest;
use super::insights::similarity::Pair;
use super::results::Superseded;
use super::rubric::Rubric;
use super::submissions::Unassigned;
use super::submissions::names::MoodleName;
use super::verdict::{Status, Verdict, rounded};
use crate::exercise::class_list::Student;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Graded {
    #[serde(flatten)]
    pub student: Student,
    /// What they are called in each of Moodle's assignments that has been graded.
    pub moodle: BTreeSet<MoodleName>,
    /// Something of theirs is among the submissions, even if it is no program.
    #[serde(rename = "ha_file")]
    pub has_files: bool,
    /// Which of the class's rubrics is theirs.
    #[serde(rename = "compito")]
    pub sheet: String,
    /// That rubric's exercises that were not on their own sheet.
    #[serde(rename = "senza", default, skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<String>,
    #[serde(rename = "verdetti")]
    pub verdicts: Vec<Verdict>,
    #[serde(rename = "superate")]
    pub superseded: Vec<Superseded>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Class {
    /// More than one if a make-up test had a sheet of its own.
    #[serde(rename = "compiti")]
    pub rubrics: Vec<Rubric>,
    #[serde(rename = "studenti")]
    pub students: Vec<Graded>,
    #[serde(rename = "non_assegnati")]
    pub unassigned: Vec<Unassigned>,
    #[serde(rename = "somiglianze")]
    pub similar: Vec<Pair>,
}

impl Graded {
    pub fn name(&self) -> &str {
        if self.student.name.is_empty() { &self.student.id } else { &self.student.name }
    }

    pub fn verdict(&self, item: &str) -> Option<&Verdict> {
        self.verdicts.iter().find(|verdict| verdict.exercise == item)
    }

    pub fn points(&self) -> f64 {
        rounded(self.verdicts.iter().filter_map(|verdict| verdict.points).sum())
    }

    /// Optional exercises do not count, unless there are no others.
    pub fn max_points(&self) -> f64 {
        let has_required = self.verdicts.iter().any(|verdict| !verdict.is_optional);
        self.verdicts
            .iter()
            .filter(|verdict| !verdict.is_optional || !has_required)
            .map(|verdict| verdict.max_points)
            .sum()
    }

    /// The points out of `top`, or `None` while some exercise has no mark.
    fn scaled(&self, top: f64) -> Option<f64> {
        let is_complete = self.verdicts.iter().all(|verdict| verdict.points.is_some());
        is_complete.then(|| self.points() / self.max_points().max(f64::MIN_POSITIVE) * top)
    }

    pub fn is_absent(&self) -> bool {
        self.verdicts.iter().any(Verdict::is_absent)
    }

    /// Whether they sat the test, by their files or by the teacher's word.
    pub fn has_handed_in(&self) -> bool {
        let has_sat = |verdict: &Verdict| verdict.status != Status::Missing || verdict.decision.is_some();
        !self.is_absent() && (self.has_files || self.verdicts.iter().any(has_sat))
    }

    /// Whether an exercise that seems missing may be among the files that could not be placed.
    pub fn may_have_lost_file(&self) -> bool {
        self.verdicts.iter().any(|verdict| verdict.status == Status::Missing && verdict.awaits().is_some())
    }

    /// There is nothing of theirs, and the teacher has not said whether they were there.
    pub fn is_unaccounted_for(&self) -> bool {
        !self.has_handed_in() && !self.is_absent()
    }

    /// The digest of all that they have handed in, if anything.
    pub fn work_digest(&self) -> Option<String> {
        let mut submissions: Vec<&String> = self
            .verdicts
            .iter()
            .filter(|verdict| !verdict.is_criterion)
            .filter_map(|verdict| verdict.tie.submission.as_ref())
            .collect();
        submissions.sort();
        submissions.dedup();
        (!submissions.is_empty()).then(|| digest(submissions))
    }

    /// Whether they have a verdict on every exercise that was on their own sheet.
    pub(super) fn has_all_of(&self, rubric: &Rubric) -> bool {
        let mut names = rubric.exercises.iter().map(|exercise| &exercise.item.name);
        names.all(|name| self.verdict(name).is_some() || self.skipped.contains(name))
    }

    /// Adds a line for each criterion of an exercise that has been graded, and of the sheet if all have.
    fn add_criteria(&mut self, rubric: &Rubric) {
        let mut lines = Vec::new();
        for verdict in &self.verdicts {
            let criteria =
                rubric.exercise(&verdict.exercise).into_iter().flat_map(|exercise| &exercise.criteria);
            lines.push(verdict.clone());
            lines.extend(
                criteria.map(|item| Verdict::of_criterion(item, &[verdict], verdict.tie.submission.clone())),
            );
        }
        if self.has_all_of(rubric) {
            let all: Vec<&Verdict> = self.verdicts.iter().collect();
            lines.extend(
                rubric.criteria.iter().map(|item| Verdict::of_criterion(item, &all, self.work_digest())),
            );
        }
        self.verdicts = lines;
    }
}

impl Class {
    pub fn title(&self) -> &str {
        self.rubrics.first().map_or("", |rubric| &rubric.title)
    }

    pub fn rubric(&self, graded: &Graded) -> &Rubric {
        self.rubrics.iter().find(|rubric| rubric.sheet == graded.sheet).expect("every student has a rubric")
    }

    pub fn student(&self, id: &str) -> Option<&Graded> {
        self.students.iter().find(|graded| graded.student.id == id)
    }

    /// What a reader calls the student with this id, who may no longer be in the class.
    pub fn name_of<'a>(&'a self, id: &'a str) -> &'a str {
        self.student(id).map_or(id, Graded::name)
    }

    /// The names of the exercises and criteria on which somebody has been graded, in order.
    pub fn columns(&self) -> IndexSet<&str> {
        let names = self.rubrics.iter().flat_map(Rubric::items).map(|item| item.name.as_str());
        names.filter(|name| self.students.iter().any(|graded| graded.verdict(name).is_some())).collect()
    }

    /// The exercises that were being graded when the file was found.
    pub fn exercises_for(&self, file: &Unassigned) -> Vec<&str> {
        let rubrics = self.rubrics.iter().filter(|rubric| rubric.sheet == file.origin.sheet);
        let names = rubrics.flat_map(|rubric| &rubric.exercises).map(|exercise| exercise.item.name.as_str());
        names.filter(|name| file.origin.exercise.as_ref().is_none_or(|only| only == name)).collect()
    }

    /// Whether they have been graded on all of their sheet.
    pub fn is_whole(&self, graded: &Graded) -> bool {
        graded.has_all_of(self.rubric(graded))
    }

    /// What a student's total is out of.
    pub fn scale(&self, graded: &Graded) -> f64 {
        self.rubric(graded).scale.top.filter(|_| self.is_whole(graded)).unwrap_or(graded.max_points())
    }

    pub fn mark(&self, graded: &Graded) -> Option<f64> {
        self.mark_out_of(graded, self.scale(graded))
    }

    /// The sheet's floor and rounding are applied on its own scale, whatever `top` is.
    pub fn mark_out_of(&self, graded: &Graded, top: f64) -> Option<f64> {
        let (own_top, scale) = (self.scale(graded), self.rubric(graded).scale);
        let mark = graded.scaled(own_top)?;
        let finished =
            if self.is_whole(graded) { scale.finished(mark, graded.has_handed_in()) } else { mark };
        // A mark that the sheet leaves as it is comes straight from the points, so it is scaled only once.
        if finished == mark {
            graded.scaled(top).map(rounded)
        } else {
            Some(rounded(finished / own_top * top))
        }
    }

    pub fn verdicts(&self) -> impl Iterator<Item = (&Graded, &Verdict)> {
        self.students.iter().flat_map(|graded| graded.verdicts.iter().map(move |verdict| (graded, verdict)))
    }

    /// The machine's verdicts, with the lines that only the teacher can fill in.
    pub fn with_criteria(&self) -> Class {
        let mut class = self.clone();
        for graded in &mut class.students {
            graded.add_criteria(self.rubric(graded));
        }
        class
    }
}
