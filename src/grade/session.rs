//! Shares a class's submissions out among the cores.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Graded;
use super::examiner::{Paper, examine};
use super::languages::Tools;
use super::submissions::{Candidate, Submission, Work};
use super::verdict::{Halt, Status, Verdict};
use crate::diagnostic::italian::listed_names;
use crate::diagnostic::{Diagnostic, Report};
use crate::exercise::{Variant, Workshop};

/// The same as a main thread's, on which the interpreter's limits are tested.
const STACK_BYTES: usize = 8 << 20;

pub struct Session<'a> {
    pub open: &'a (dyn Fn() -> Result<Workshop, Report> + Sync),
    pub seed: u64,
    pub tools: &'a Tools,
    /// The places of the exercises to grade.
    pub exercises: &'a [usize],
    /// Told of each verdict.
    pub progress: &'a (dyn Fn() + Sync),
}

impl Session<'_> {
    /// Each core takes the next submission, and keeps the cases of the last variant that it met.
    pub fn grade(&self, candidates: &[Candidate]) -> Result<Vec<Graded>, Report> {
        let jobs = candidates.len() * self.exercises.len();
        let (next, verdicts) = (AtomicUsize::new(0), Mutex::new(vec![None; jobs]));
        let work = || -> Result<(), Report> {
            let (mut workshop, mut paper) = ((self.open)()?, None);
            loop {
                let job = next.fetch_add(1, Ordering::Relaxed);
                if job >= jobs {
                    return Ok(());
                }
                let (exercise, student) = (job / candidates.len(), job % candidates.len());
                let verdict =
                    self.grade_one(&mut workshop, &mut paper, &candidates[student], self.exercises[exercise]);
                let verdict = verdict.inspect_err(|_| next.store(jobs, Ordering::Relaxed))?;
                verdicts.lock().expect("no worker panics")[student * self.exercises.len() + exercise] =
                    Some(verdict);
                (self.progress)();
            }
        };
        let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
        let pool = pool.map_err(|_| Diagnostic::usage("il sistema non mi lascia avviare altri thread"))?;
        pool.broadcast(|worker| if worker.index() < jobs { work() } else { Ok(()) })
            .into_iter()
            .collect::<Result<(), _>>()?;

        let mut verdicts = verdicts.into_inner().expect("no worker panics").into_iter().flatten();
        let graded = |candidate: &Candidate| Graded {
            student: candidate.student.clone(),
            participant: candidate.participant.clone(),
            verdicts: verdicts.by_ref().take(self.exercises.len()).collect(),
        };
        Ok(candidates.iter().map(graded).collect())
    }

    fn grade_one(
        &self,
        workshop: &mut Workshop,
        last: &mut Option<Paper>,
        candidate: &Candidate,
        exercise: usize,
    ) -> Result<Verdict, Report> {
        let variant = workshop
            .draw(exercise, self.seed, &candidate.student.id)
            .map_err(|problem| workshop.report(problem))?;
        let task = variant.task.clone();
        let said =
            |status, text: &str| Verdict { explanation: Some(text.into()), ..Verdict::new(&task, status) };
        let submission = match &candidate.work[exercise] {
            // Its answer may be on paper.
            _ if !task.has_solution => {
                return Ok(said(Status::Manual, "L'esercizio non ha una correzione automatica."));
            }
            Work::Missing => return Ok(Verdict::new(&task, Status::Missing)),
            Work::Unplaced => {
                let doubt = Some("Manca, ma potrebbe essere uno dei file non assegnati.".into());
                return Ok(Verdict { doubt, ..Verdict::new(&task, Status::Missing) });
            }
            Work::Several(names) => {
                return Ok(said(
                    Status::Fault,
                    &format!("Non so quale correggere tra {}.", listed_names(names)),
                ));
            }
            Work::File(submission) => submission,
        };
        let verdict = match self.examine(workshop, last, variant, submission) {
            Ok(verdict) => verdict,
            Err(Halt::Refused(failure)) => Verdict {
                details: failure.details.filter(|details| !details.is_empty()),
                ..said(failure.status, &failure.message)
            },
            Err(Halt::Interrupted) => return Err(Diagnostic::interrupted().into()),
        };
        Ok(Verdict { file: Some(submission.main.own_name().into()), ..verdict })
    }

    fn examine(
        &self,
        workshop: &mut Workshop,
        last: &mut Option<Paper>,
        variant: Variant,
        submission: &Submission,
    ) -> Result<Verdict, Halt> {
        let source =
            submission.load().map_err(|why| Halt::fault(format!("Non riesco a leggere il file: {why}.")))?;
        let paper = match last.take().filter(|paper| paper.is_for(&variant.task)) {
            Some(paper) => paper,
            None => Paper::new(workshop, variant)?,
        };
        examine(workshop, last.insert(paper), self.tools, &source)
    }
}
