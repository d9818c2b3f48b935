//! Shares out among the cores the submissions that must be run.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::examiner::{Paper, Rivals, concluded, examine};
use super::languages::{Source, Tools};
use super::plan::Job;
use super::variants;
use super::verdict::{Halt, Status, Verdict};
use crate::diagnostic::limits::STACK_BYTES;
use crate::diagnostic::{Diagnostic, Report};
use crate::exercise::register::Register;
use crate::exercise::{Variant, Workshop};

/// How many of the submissions that must be run have their verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

pub type Observer<'a> = &'a (dyn Fn(Progress) + Sync);

pub struct Session<'a> {
    /// Each worker runs the teacher's script in a workshop of its own.
    pub open: &'a (dyn Fn() -> Result<Workshop, Report> + Sync),
    pub register: Option<&'a Register>,
    pub tools: &'a Tools,
}

pub struct Examined {
    /// One for each job.
    pub verdicts: Vec<Verdict>,
    /// The files that the teacher's script has read.
    pub files_read: BTreeSet<PathBuf>,
}

impl Session<'_> {
    /// Each core takes the next submission, and keeps the cases of the last variant that it met.
    pub fn examine(&self, jobs: &[Job], observer: Observer) -> Result<Examined, Report> {
        let (done, total) = (AtomicUsize::new(0), jobs.len());
        observer(Progress { done: 0, total });
        let (next, verdicts) = (AtomicUsize::new(0), Mutex::new(vec![None; jobs.len()]));
        let work = || -> Result<BTreeSet<PathBuf>, Report> {
            let (mut workshop, mut paper) = ((self.open)()?, None);
            loop {
                let place = next.fetch_add(1, Ordering::Relaxed);
                let Some(job) = jobs.get(place) else { return Ok(workshop.files_read()) };
                let verdict = self.verdict(&mut workshop, &mut paper, job);
                // An error leaves no job for the other workers to take.
                let verdict = verdict.inspect_err(|_| next.store(jobs.len(), Ordering::Relaxed))?;
                verdicts.lock().expect("no worker panics")[place] = Some(verdict);
                observer(Progress { done: done.fetch_add(1, Ordering::Relaxed) + 1, total });
            }
        };
        let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
        let pool = pool.map_err(|_| Diagnostic::usage("il sistema non mi lascia avviare altri thread"))?;
        let read =
            pool.broadcast(|worker| if worker.index() < jobs.len() { work() } else { Ok(BTreeSet::new()) });
        let files_read = read.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        let verdicts = verdicts.into_inner().expect("no worker panics").into_iter().flatten().collect();
        Ok(Examined { verdicts, files_read })
    }

    fn verdict(
        &self,
        workshop: &mut Workshop,
        last: &mut Option<Paper>,
        job: &Job,
    ) -> Result<Verdict, Report> {
        let variant = variants::draw(workshop, job.exercise, variants::seed(self.register), job.student)?;
        let task = variant.task.clone();
        let verdict = concluded(self.run(workshop, last, variant, job), &task)?;
        Ok(if job.submission.may_be_misplaced { doubting_its_place(verdict) } else { verdict })
    }

    fn run(
        &self,
        workshop: &mut Workshop,
        last: &mut Option<Paper>,
        variant: Variant,
        job: &Job,
    ) -> Result<Verdict, Halt> {
        let paper = match last.take().filter(|paper| paper.is_for(&variant.task)) {
            Some(paper) => paper,
            None => {
                let students = self.register.map(|register| register.other_variants(&variant.task));
                let rivals = Rivals {
                    exercise: job.exercise,
                    seed: variants::seed(self.register),
                    students: students.unwrap_or_default(),
                };
                Paper::new(workshop, variant, rivals)?
            }
        };
        let source = Source::new(job.submission.language, job.files.clone());
        examine(workshop, last.insert(paper), self.tools, &source)
    }
}

/// A file that gives the right answers is the right file. Any other may be for another exercise.
fn doubting_its_place(verdict: Verdict) -> Verdict {
    let Some(points) = verdict.points.filter(|_| verdict.status != Status::Right) else { return verdict };
    let doubt = "I file sono numerati oltre l'ultimo esercizio, e questo potrebbe essere di un altro. \
                 Se hai tolto un esercizio dal compito, rimettilo al suo posto con `punti 0`.";
    Verdict { doubt: Some(doubt.into()), ..verdict }.proposing(points)
}
