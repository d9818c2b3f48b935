//! Decides which submissions must be run: those for which no stored verdict still holds.

use super::digest::digest;
use super::listing::Listing;
use super::results::Stamper;
use super::rubric::Rubric;
use super::submissions::{Candidate, Submission, Work};
use super::verdict::{Status, Tie, Verdict};
use super::{Class, Graded, variants};
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::{Diagnostic, Report};
use crate::exercise::register::Register;
use crate::exercise::{Cancellation, Task, Workshop};

/// One submission to run.
pub struct Job<'a> {
    slot: Slot,
    pub student: &'a str,
    pub exercise: usize,
    pub submission: &'a Submission,
    /// The names and texts that were digested, whatever happens to the files meanwhile.
    pub files: Vec<(String, String)>,
}

/// Where a job's verdict goes.
struct Slot {
    /// The student's place in the plan.
    student: usize,
    /// The verdict's place among that student's.
    verdict: usize,
}

#[derive(Default)]
pub struct Plan<'a> {
    /// Until `fill`, the verdict of each job is a stand-in.
    pub students: Vec<Graded>,
    /// They are sorted by exercise, so that a core meets the same variant many times over.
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
            self.add_student(&mut plan, candidate)?;
        }
        plan.jobs.sort_by_key(|job| job.exercise);
        Ok(plan)
    }

    fn add_student<'a>(&mut self, plan: &mut Plan<'a>, candidate: &'a Candidate) -> Result<(), Report> {
        let student = candidate.student.id.as_str();
        let skipped = self.register.map_or(&[][..], |register| register.skipped_by(student));
        let mut verdicts = Vec::new();
        for &exercise in self.exercises {
            let (name, work) = (&self.rubric.exercises[exercise].item.name, &candidate.work[exercise]);
            if skipped.contains(name) {
                if matches!(work, Work::File(_)) {
                    plan.warnings.push(Diagnostic::warning(format!(
                        "`{student}` ha consegnato `{name}`, che non era sul suo foglio: non conta nel voto"
                    )));
                }
                continue;
            }
            let variant = variants::draw(self.workshop, exercise, variants::seed(self.register), student)?;
            // The doubt is about the exercise, so the first student's variant speaks for all.
            if plan.students.is_empty() {
                plan.warnings.extend(variant.doubt_about_files());
            }
            let (mut verdict, files) = self.unexamined(&variant.task, exercise, work);
            if let (Work::File(submission), Some(files)) = (work, files) {
                if let Some(stored) = self.still_valid(student, &verdict) {
                    verdict = Verdict { tie: verdict.tie, ..stored.clone() };
                    plan.reused += 1;
                } else {
                    let slot = Slot { student: plan.students.len(), verdict: verdicts.len() };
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
        Ok(())
    }

    /// All that can be said without running anything, and the files if they are to be run.
    fn unexamined(
        &self,
        task: &Task,
        exercise: usize,
        work: &Work,
    ) -> (Verdict, Option<Vec<(String, String)>>) {
        let files = if let Work::File(submission) = work { Some(submission.read()) } else { None };
        let why_unreadable = files.as_ref().and_then(|files| files.as_ref().err());
        let mut verdict = without_running(task, work, why_unreadable);
        verdict.tie = Tie { exercise: self.rubric.exercises[exercise].digest.clone(), ..self.tie.clone() };
        let (Work::File(submission), Some(Ok(files))) = (work, files) else { return (verdict, None) };
        let (language, misplaced) = (submission.language, submission.may_be_misplaced.to_string());
        let details: Vec<&str> = files.iter().map(|(name, _)| name.as_str()).chain([&*misplaced]).collect();
        verdict.tie.setting = self.stamper.setting(language, task, &details);
        verdict.tie.submission = Some(digest(files.iter().map(|(_, text)| text)));
        verdict.listings =
            files.iter().map(|(name, text)| Listing::new(name, Some(language), text)).collect();
        (verdict, task.has_answers.then_some(files))
    }

    /// A fault is not the student's, and its cause may be gone, so it is always tried again.
    fn still_valid(&self, student: &str, wanted: &Verdict) -> Option<&Verdict> {
        let stored = self.stored?.student(student)?.verdict(&wanted.exercise)?;
        (stored.status != Status::Fault && stored.tie.gives_the_same_as(&wanted.tie)).then_some(stored)
    }
}

/// The verdict of work that is not run, or the stand-in for that of a file that is.
fn without_running(task: &Task, work: &Work, why_unreadable: Option<&String>) -> Verdict {
    let said = |status, text: String| Verdict { explanation: Some(text), ..Verdict::new(task, status) };
    if task.is_on_paper() {
        return said(Status::Manual, "La risposta è sul foglio.".into());
    }
    // Its answer may be on paper too, so a missing file earns no zero.
    if !task.has_answers {
        return said(Status::Manual, "L'esercizio non ha una correzione automatica.".into());
    }
    match work {
        Work::Missing => Verdict::new(task, Status::Missing),
        Work::Unplaced => {
            let doubt = Some("Manca, ma potrebbe essere uno dei file non assegnati.".into());
            Verdict { doubt, ..Verdict::new(task, Status::Missing) }
        }
        Work::Several(names) => {
            said(Status::Fault, format!("Non so quale correggere tra {}.", listed_names(names)))
        }
        Work::File(_) => match why_unreadable {
            Some(why) => said(Status::Fault, format!("Non riesco a leggere il file: {why}.")),
            None => Verdict::new(task, Status::Fault),
        },
    }
}

impl Plan<'_> {
    /// `verdicts` has one for each job.
    pub fn fill(&mut self, verdicts: Vec<Verdict>) {
        for (job, verdict) in self.jobs.iter().zip(verdicts) {
            let stand_in = &mut self.students[job.slot.student].verdicts[job.slot.verdict];
            let (tie, listings) = (stand_in.tie.clone(), std::mem::take(&mut stand_in.listings));
            *stand_in = Verdict { tie, listings, ..verdict };
        }
    }
}
