//! Grades a class: from files to verdicts, and from verdicts to marks and pages.
//!
//! A wrong mark is the worst fault. So whatever is not plainly the student's doing (a missing tool,
//! an error in the teacher's script, two files for one exercise) gives no mark, and is listed.

pub mod corrections;
mod examiner;
mod format;
pub mod languages;
pub mod report;
pub mod sandbox;
mod shrink;
pub mod submissions;
mod transcript;
pub mod verdict;
pub mod worksheet;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use examiner::{Paper, examine, halted};
use languages::Tools;
use submissions::{Candidate, Unassigned, Work};
use verdict::{Halt, Status, Verdict, rounded};

use crate::diagnostic::italian::listed_names;
use crate::diagnostic::{Diagnostic, Report};
use crate::exercise::class_list::Student;
use crate::exercise::{Sheet, Workshop};

/// The same as a main thread's, on which the interpreter's limits are tested.
const STACK_BYTES: usize = 8 << 20;

pub struct Graded {
    pub student: Student,
    pub participant: Option<String>,
    pub verdicts: Vec<Verdict>,
}

pub struct Class {
    pub sheet: Sheet,
    pub students: Vec<Graded>,
    pub unassigned: Vec<Unassigned>,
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
        self.verdicts.iter().filter(|it| !it.is_optional || !has_required).map(|it| it.max_points).sum()
    }

    /// The total out of `scale`, or `None` while some exercise has no mark.
    pub fn mark(&self, scale: f64) -> Option<f64> {
        let is_complete = self.verdicts.iter().all(|verdict| verdict.points.is_some());
        is_complete.then(|| rounded(self.points() / self.max_points().max(f64::MIN_POSITIVE) * scale))
    }

    pub fn has_handed_in(&self) -> bool {
        self.verdicts.iter().any(|it| it.status != Status::Missing || it.correction.is_some())
    }

    /// Whether an exercise that seems missing may be among the files that could not be placed.
    pub fn may_have_lost_file(&self) -> bool {
        self.verdicts.iter().any(|it| it.status == Status::Missing && it.awaits().is_some())
    }
}

impl Class {
    /// What a student's total is out of.
    pub fn scale(&self, graded: &Graded) -> f64 {
        let is_whole = graded.verdicts.len() == self.sheet.exercises.len();
        self.sheet.scale.filter(|_| is_whole).unwrap_or(graded.max_points())
    }

    pub fn mark(&self, graded: &Graded) -> Option<f64> {
        graded.mark(self.scale(graded))
    }

    pub fn verdicts(&self) -> impl Iterator<Item = (&Graded, &Verdict)> {
        self.students.iter().flat_map(|graded| graded.verdicts.iter().map(move |verdict| (graded, verdict)))
    }
}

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
        let variant =
            workshop.draw(exercise, self.seed, &candidate.student.id).map_err(|it| workshop.report(it))?;
        let task = variant.task.clone();
        let said =
            |status, text: &str| Verdict { explanation: Some(text.into()), ..Verdict::new(&task, status) };
        let (main, language, companions) = match &candidate.work[exercise] {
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
            Work::File { main, language, companions } => (main, *language, companions),
        };
        let examined = || {
            let source = submissions::load(main, language, companions)
                .map_err(|why| Halt::fault(format!("Non riesco a leggere il file: {why}.")))?;
            let is_same = |paper: &Paper| {
                (&paper.variant.task.name, &paper.variant.task.values) == (&task.name, &task.values)
            };
            let paper = match last.take().filter(is_same) {
                Some(paper) => paper,
                None => Paper::new(workshop, variant)?,
            };
            examine(workshop, last.insert(paper), self.tools, &source)
        };
        let verdict =
            examined().or_else(|halt| halted(halt, &task, None)).map_err(|_| Diagnostic::interrupted())?;
        Ok(Verdict { file: Some(submissions::own_name(main).into()), ..verdict })
    }
}
