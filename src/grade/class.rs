//! A class's verdicts, and the marks that they add up to.

use super::submissions::Unassigned;
use super::verdict::{Status, Verdict, rounded};
use crate::exercise::Sheet;
use crate::exercise::class_list::Student;

pub struct Graded {
    pub student: Student,
    pub participant: Option<String>,
    pub verdicts: Vec<Verdict>,
}

pub struct Class {
    pub sheet: Sheet,
    pub students: Vec<Graded>,
    pub unassigned: Vec<Unassigned>,
    /// What the teacher should know of the tools that were used.
    pub warnings: Vec<String>,
}

impl Graded {
    pub fn name(&self) -> &str {
        if self.student.name.is_empty() { &self.student.id } else { &self.student.name }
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

    /// The total out of `scale`, or `None` while some exercise has no mark.
    pub fn mark(&self, scale: f64) -> Option<f64> {
        let is_complete = self.verdicts.iter().all(|verdict| verdict.points.is_some());
        is_complete.then(|| rounded(self.points() / self.max_points().max(f64::MIN_POSITIVE) * scale))
    }

    pub fn has_handed_in(&self) -> bool {
        self.verdicts.iter().any(|verdict| verdict.status != Status::Missing || verdict.correction.is_some())
    }

    /// Whether an exercise that seems missing may be among the files that could not be placed.
    pub fn may_have_lost_file(&self) -> bool {
        self.verdicts.iter().any(|verdict| verdict.status == Status::Missing && verdict.awaits().is_some())
    }
}

impl Class {
    /// What a student's total is out of.
    pub fn scale(&self, graded: &Graded) -> f64 {
        let is_whole = graded.verdicts.len() == self.sheet.exercises.len();
        self.sheet.scale.top.filter(|_| is_whole).unwrap_or(graded.max_points())
    }

    pub fn mark(&self, graded: &Graded) -> Option<f64> {
        graded.mark(self.scale(graded))
    }

    pub fn verdicts(&self) -> impl Iterator<Item = (&Graded, &Verdict)> {
        self.students.iter().flat_map(|graded| graded.verdicts.iter().map(move |verdict| (graded, verdict)))
    }
}
