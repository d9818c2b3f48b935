//! Decides which submissions must be run: those for which no stored verdict still holds.

use super::digest::digest;
use super::listing::Listing;
use super::results::Stamper;
use super::rubric::Rubric;
use super::submissions::{Candidate, Submission, Work};
use super::verdict::{Status, Tie, Verdict};
use super::{Class, Graded};
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::{Diagnostic, Report};
use crate::exercise::register::Register;
use crate::exercise::{Cancellation, Task, Workshop};

/// One submission to run.
pub struct Job<'a> {
    /// Where its verdict goes: the student's place in the plan, and the verdict's among theirs.
    pub slot: (usize, usize),
    pub student: &'a str,
    pub exercise: usize,
    pub submission: &'a Submission,
    /// The names and texts that were digested, whatever happens to the files meanwhile.
    pub files: Vec<(String, String)>,
}

#[derive(Default)]
pub struct Plan<'a> {
    /// With a stand-in for the verdict of each job.
    pub students: Vec<Graded>,
    /// By exercise, so that a core meets the same variant many times over.
    pub jobs: Vec<Job<'a>>,
    pub reused: usize,
    pub warnings: Vec<Diagnostic>,
}

pub struct Planner<'a> {
    pub workshop: &'a mut Workshop,
    pub cancellation: &'a Cancellation,
    pub register: Option<&'a Register>,
    pub rubric: &'a Rubric,
    /// The places of the exercises to grade.
    pub exercises: &'a [usize],
    pub stored: Option<&'a Class>,
    pub stamper: Stamper,
    /// What every verdict of this run is tied to.
    pub tie: Tie,
}

impl Planner<'_> {
    pub fn plan<'a>(&mut self, candidates: &'a [Candidate]) -> Result<Plan<'a>, Report> {
        let mut plan = Plan::default();
        for candidate in candidates {
            if self.cancellation.is_requested() {
                return Err(Diagnostic::interrupted().into());
            }
            let mut verdicts = Vec::new();
            let skipped =
                self.register.map_or(&[][..], |register| register.skipped_by(&candidate.student.id));
            for &exercise in self.exercises {
                let name = &self.rubric.exercises[exercise].item.name;
                if skipped.contains(name) {
                    plan.warnings.extend(matches!(candidate.work[exercise], Work::File(_)).then(|| {
                        let id = &candidate.student.id;
                        Diagnostic::warning(format!(
                            "`{id}` ha consegnato `{name}`, che non era sul suo foglio: non conta nel voto"
                        ))
                    }));
                    continue;
                }
                let seed = self.register.map_or(0, |register| register.seed);
                let drawn = self.workshop.draw(exercise, seed, &candidate.student.id);
                let variant = drawn.map_err(|problem| self.workshop.report(problem))?;
                if plan.students.is_empty() {
                    plan.warnings.extend(variant.doubt_about_files());
                }
                let task = variant.task;
                let (work, student) = (&candidate.work[exercise], &*candidate.student.id);
                let (mut verdict, files) = self.unexamined(&task, exercise, work);
                if let (Work::File(submission), Some(files)) = (work, files) {
                    if let Some(stored) = self.still_valid(student, &verdict) {
                        verdict = Verdict { tie: verdict.tie, ..stored.clone() };
                        plan.reused += 1;
                    } else {
                        let slot = (plan.students.len(), verdicts.len());
                        plan.jobs.push(Job { slot, student, exercise, submission, files });
                    }
                }
                verdicts.push(verdict);
            }
            plan.students.push(Graded {
                student: candidate.student.clone(),
                moodle: candidate.moodle.iter().cloned().collect(),
                has_files: candidate.has_files,
                sheet: self.rubric.sheet.clone(),
                skipped: skipped.into(),
                verdicts,
                superseded: Vec::new(),
            });
        }
        plan.jobs.sort_by_key(|job| job.exercise);
        Ok(plan)
    }

    /// All that can be said without running anything, and the files if they are to be run.
    fn unexamined(
        &self,
        task: &Task,
        exercise: usize,
        work: &Work,
    ) -> (Verdict, Option<Vec<(String, String)>>) {
        let said = |status, text: String| Verdict { explanation: Some(text), ..Verdict::new(task, status) };
        let files = if let Work::File(submission) = work { Some(submission.read()) } else { None };
        let mut verdict = match (work, &files) {
            _ if task.is_on_paper() => said(Status::Manual, "La risposta è sul foglio.".into()),
            // Its answer may be on paper too.
            _ if !task.has_answers => {
                said(Status::Manual, "L'esercizio non ha una correzione automatica.".into())
            }
            (Work::Missing, _) => Verdict::new(task, Status::Missing),
            (Work::Unplaced, _) => {
                let doubt = Some("Manca, ma potrebbe essere uno dei file non assegnati.".into());
                Verdict { doubt, ..Verdict::new(task, Status::Missing) }
            }
            (Work::Several(names), _) => {
                said(Status::Fault, format!("Non so quale correggere tra {}.", listed_names(names)))
            }
            (_, Some(Err(why))) => said(Status::Fault, format!("Non riesco a leggere il file: {why}.")),
            (Work::File(_), _) => Verdict::new(task, Status::Fault),
        };
        verdict.tie = Tie { exercise: self.rubric.exercises[exercise].digest.clone(), ..self.tie.clone() };
        let (Work::File(submission), Some(Ok(files))) = (work, files) else { return (verdict, None) };
        let (language, misplaced) = (submission.language, submission.may_be_misplaced.to_string());
        let details: Vec<&str> = files.iter().map(|(name, _)| name.as_str()).chain([&*misplaced]).collect();
        verdict.tie.setting = self.stamper.setting(language, task, &details);
        verdict.tie.submission = Some(digest(files.iter().map(|(_, text)| text)));
        verdict.listings =
            files.iter().map(|(name, text)| Listing::new(name, Some(language), text)).collect();
        (verdict, Some(files).filter(|_| task.has_answers))
    }

    /// A fault is not the student's, and its cause may be gone, so it is always tried again.
    fn still_valid(&self, student: &str, wanted: &Verdict) -> Option<&Verdict> {
        let stored = self.stored?.student(student)?.verdict(&wanted.exercise)?;
        (stored.status != Status::Fault && stored.tie.gives_the_same_as(&wanted.tie)).then_some(stored)
    }
}

impl Plan<'_> {
    /// `verdicts` has one for each job.
    pub fn fill(&mut self, verdicts: Vec<Verdict>) {
        for (job, verdict) in self.jobs.iter().zip(verdicts) {
            let stand_in = &mut self.students[job.slot.0].verdicts[job.slot.1];
            let (tie, listings) = (stand_in.tie.clone(), std::mem::take(&mut stand_in.listings));
            *stand_in = Verdict { tie, listings, ..verdict };
        }
    }
}
