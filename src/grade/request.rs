//! Grading as one call: from a sheet and the submissions to the class's verdicts.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::corrections::{self, Strictness};
use super::insights::similarity;
use super::languages::{self, Language, Tools};
use super::plan::{Plan, Planner};
use super::results::{self, Arrival, Origin, Stamper, Tie, exercise_digests};
use super::rubric::{self, Rubric};
use super::sandbox::{Sandbox, check_confinement};
use super::session::Session;
use super::submissions::names::Exercises;
use super::submissions::{Intake, Submissions, Work, is_one_file};
use super::summary::{self, Summary};
use super::worksheet::Worksheet;
use super::{Gradebook, Unassigned, report, variants};
use crate::diagnostic::italian::{listed, listed_names};
use crate::diagnostic::{Diagnostic, Report};
use crate::exercise::capture::Capture;
use crate::exercise::class_list::Student;
use crate::exercise::register::Register;
use crate::exercise::{Sheet, Task, Workshop, World};
use crate::interpreter::{Options, Script};

pub struct Request<'a> {
    pub script: &'a Script,
    /// The limits of the teacher's script.
    pub options: Options,
    /// Raising its cancellation stops the grading, with an error and no process or file left behind.
    pub world: World,
    /// One file, a folder or an archive.
    pub submissions: &'a Path,
    /// The folder with the register.
    pub variants: Option<&'a Path>,
    /// The folder of the results, the teacher's corrections and the reports.
    pub folder: Option<&'a Path>,
    /// Moodle's, to be filled in.
    pub worksheet: Option<&'a Path>,
    pub student: Option<&'a str>,
    pub exercise: Option<&'a str>,
    pub is_confined: bool,
    /// Runs every submission, even if its stored verdict still holds.
    pub is_from_scratch: bool,
}

/// In submissions that must be run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

type Observer<'a> = &'a (dyn Fn(Progress) + Sync);

/// Writes nothing until every verdict is in, and then no longer heeds the cancellation. `observer` is
/// called once before the first submission is run and after each, from any thread.
pub fn grade(request: &Request, observer: Observer) -> Result<Summary, Report> {
    request.worksheet.map(Worksheet::read).transpose()?;
    let open = || Workshop::open(request.script, request.world.clone(), request.options);
    let mut workshop = open()?;
    let sheet = workshop.sheet.clone();
    sheet.require_exercises(request.script)?;
    let exercise = request.exercise.map(|name| sheet.find(name)).transpose()?;
    let register = request.variants.map(variants::read_register).transpose()?;
    let tasks = variants::check(&mut workshop, register.as_ref(), exercise)?;

    let mut book = request.open_gradebook()?;
    let origin = request.origin(&book);
    let rubric = request.rubric(&book, &origin, &sheet, &tasks, register.as_ref())?;
    let submissions = request.collect(&book, &rubric, &tasks, register.as_ref(), exercise)?;
    let mut plan = Planner {
        workshop: &mut workshop,
        cancellation: &request.world.cancellation,
        seed: register.as_ref().map_or(0, |register| register.seed),
        rubric: &rubric,
        exercises: &request.exercises(&sheet, &submissions, exercise)?,
        stored: Some(&book.results.class).filter(|_| !request.is_from_scratch),
        stamper: Stamper::new(request.options, request.is_confined),
        tie: Tie { source: origin.submissions.clone(), data: data_digest(&book), ..Tie::default() },
    }
    .plan(&submissions.candidates)?;
    let found_here = |file: &Unassigned| Unassigned { origin: origin.clone(), ..file.clone() };
    let mut arrival = Arrival {
        unassigned: submissions.unassigned.iter().map(found_here).collect(),
        students: plan.students.clone(),
        is_for_everyone: request.is_for_everyone(),
        origin,
        rubric,
    };
    request.rehearse(&book, arrival.clone())?;

    let tools = request.tools(&plan)?;
    let (done, total) = (AtomicUsize::new(0), plan.jobs.len());
    observer(Progress { done: 0, total });
    let progress = || observer(Progress { done: done.fetch_add(1, Ordering::Relaxed) + 1, total });
    let session = Session { open: &open, register: register.as_ref(), tools: &tools, progress: &progress };
    let examined = session.examine(&plan.jobs)?;
    plan.fill(examined.verdicts);
    arrival.students = std::mem::take(&mut plan.students);
    tie_to_data(&mut book, &mut arrival, workshop.files_read().union(&examined.files_read));
    if request.world.cancellation.is_requested() {
        return Err(Diagnostic::interrupted().into());
    }
    Ok(request.publish(book, arrival, &plan, &tools)?)
}

/// Repeats the run that found `file`, now that the teacher has said something of it.
pub fn grade_again(
    folder: &Path,
    file: &Unassigned,
    world: World,
    is_confined: bool,
) -> Result<Summary, Report> {
    let Origin { sheet, submissions, variants, student, exercise, max_steps, max_memory } = &file.origin;
    let variants = variants.as_ref().map(|variants| folder.join(variants));
    let request = Request {
        script: &Script::read(&mut Capture::new(world.clone()), &folder.join(sheet))?,
        options: Options { max_steps: *max_steps, max_memory: *max_memory, ..Options::default() },
        world,
        submissions: &folder.join(submissions),
        variants: variants.as_deref(),
        folder: Some(folder),
        worksheet: None,
        student: student.as_deref(),
        exercise: exercise.as_deref(),
        is_confined,
        is_from_scratch: false,
    };
    grade(&request, &|_| {})
}

fn data_digest(book: &Gradebook) -> String {
    Stamper::data(book.base(), &book.results.files_read)
}

/// Which files a script reads is known only once it has run.
fn tie_to_data<'a>(book: &mut Gradebook, arrival: &mut Arrival, read: impl Iterator<Item = &'a PathBuf>) {
    let paths: BTreeSet<String> = read.map(|path| book.stored_path(path)).collect();
    book.results.files_read.extend(paths);
    let data = data_digest(book);
    for verdict in arrival.students.iter_mut().flat_map(|graded| &mut graded.verdicts) {
        verdict.tie.data = data.clone();
    }
}

impl Request<'_> {
    fn is_for_everyone(&self) -> bool {
        self.student.is_none() && !is_one_file(self.submissions)
    }

    fn strictness(&self) -> Strictness {
        if self.is_for_everyone() { Strictness::Strict } else { Strictness::Partial }
    }

    fn open_gradebook(&self) -> Result<Gradebook, Diagnostic> {
        let mut book = self.folder.map_or(Ok(Gradebook::default()), Gradebook::start)?;
        book.folder().map_or(Ok(()), |folder| folder.require_writable())?;
        if let Some(damage) =
            book.damage.clone().filter(|_| !self.is_for_everyone() || self.exercise.is_some())
        {
            return Err(damage.help(
                "per rifarlo correggi tutta la classe: le tue decisioni sono in correzioni.csv, e restano",
            ));
        } else if book.damage.is_some() {
            let corrections = book.corrections()?;
            book.results.ledger.trust(&corrections);
        }
        Ok(book)
    }

    fn origin(&self, book: &Gradebook) -> Origin {
        Origin {
            sheet: book.stored_path(&self.script.path),
            submissions: book.stored_path(self.submissions),
            variants: self.variants.map(|variants| book.stored_path(variants)),
            student: self.student.map(String::from),
            exercise: self.exercise.map(String::from),
            max_steps: self.options.max_steps,
            max_memory: self.options.max_memory,
        }
    }

    fn rubric(
        &self,
        book: &Gradebook,
        origin: &Origin,
        sheet: &Sheet,
        tasks: &[Task],
        register: Option<&Register>,
    ) -> Result<Rubric, Diagnostic> {
        let stored = book
            .results
            .class
            .rubrics
            .iter()
            .filter(|rubric| rubric.sheet == origin.sheet && !self.is_from_scratch);
        let earlier = register
            .map(Register::exercises)
            .into_iter()
            .chain(stored.map(|rubric| rubric.numbering.clone()));
        let (digests, numbering) = (exercise_digests(self.script, tasks)?, rubric::numbering(sheet, earlier));
        Ok(Rubric {
            has_register: register.is_some(),
            ..Rubric::new(origin.sheet.clone(), sheet, tasks, digests, numbering)
        })
    }

    /// Finds a mistake in the teacher's corrections now, rather than after the grading.
    fn rehearse(&self, book: &Gradebook, arrival: Arrival) -> Result<(), Diagnostic> {
        let (mut class, mut ledger) = (book.results.class.clone(), book.results.ledger.clone());
        let corrections = book.corrections()?;
        // A row that applied to the class as it was is no mistake. Any other fault is found below.
        let _ = corrections::apply(&corrections, &class, &mut ledger, Strictness::Lenient);
        class.merge(arrival);
        corrections::apply(&corrections, &class, &mut ledger, self.strictness()).map(drop)
    }

    fn publish(
        &self,
        mut book: Gradebook,
        arrival: Arrival,
        plan: &Plan,
        tools: &Tools,
    ) -> Result<Summary, Diagnostic> {
        // A decision that is new was taken on the work of the run before this one.
        let _ = book.marks();
        book.results.class.merge(arrival.clone());
        book.results.class.similar = similarity::pairs(&book.results.class);
        let marks = book.marks_with(self.strictness())?;
        if plan.reused == 0 {
            book.results.warnings.clear();
        }
        book.results.warnings.extend(tools.warnings());
        book.results.warnings.sort();
        book.results.warnings.dedup();

        let mut filled = None;
        if let Some(path) = self.worksheet {
            let graded: HashSet<&str> = arrival.students.iter().map(|graded| &*graded.student.id).collect();
            book.fill_worksheet(path)?;
            filled = book.filled_worksheet(&marks.class, &graded)?;
        }
        let moved = summary::moved(&book.results.published, &results::published(&marks.class), &marks.class);
        book.write_reports(&marks.class)?;
        filled.as_ref().map_or(Ok(()), |filled| filled.save())?;

        let mut warnings = summary::warnings(&book, &arrival, &marks);
        warnings.extend(tools.failures());
        warnings.extend(filled.iter().flat_map(|filled| filled.warnings()));
        Ok(Summary {
            part: summary::part(&marks.class, &arrival),
            kept: summary::kept(&book, &arrival),
            in_worksheet: filled.map(|filled| filled.count),
            examined: plan.jobs.len(),
            reused: plan.reused,
            moved,
            warnings,
        })
    }

    /// The teacher's own files and folders.
    fn own_paths(&self) -> impl Iterator<Item = &Path> {
        [self.variants, self.folder, self.worksheet, Some(&self.script.path)].into_iter().flatten()
    }

    fn collect(
        &self,
        book: &Gradebook,
        rubric: &Rubric,
        tasks: &[Task],
        register: Option<&Register>,
        exercise: Option<usize>,
    ) -> Result<Submissions, Diagnostic> {
        let class: Option<Vec<Student>> =
            register.map(|register| register.entries.iter().map(|entry| entry.student.clone()).collect());
        let reports = self.folder.iter().flat_map(|folder| report::CONTENTS.map(|name| folder.join(name)));
        let names: Vec<String> = tasks.iter().map(|task| task.name.clone()).collect();
        let intake = Intake {
            root: self.submissions,
            skipped: &self.own_paths().map(PathBuf::from).chain(reports).collect::<Vec<_>>(),
            title: &rubric.title,
            exercises: &Exercises::new(&names, &rubric.numbering),
            assignments: &book.corrections()?.assignments(&names),
            functions: &tasks
                .iter()
                .map(|task| Some(task.prototype.as_ref()?.name.clone()))
                .collect::<Vec<_>>(),
            class: class.as_deref(),
            student: self.student,
            exercise,
            cancellation: &self.world.cancellation,
        };
        let submissions = intake.collect()?;
        let mut work = submissions.candidates.iter().flat_map(|candidate| &candidate.work);
        if submissions.unassigned.is_empty()
            && self.student.is_none()
            && intake.assignments.is_empty()
            && work.all(|work| matches!(work, Work::Missing))
        {
            return Err(Diagnostic::usage(format!(
                "in `{}` non c'è nessuna consegna",
                self.submissions.display()
            )));
        }
        Ok(submissions)
    }

    /// The places of the exercises to grade. One file is graded only on those that it is for.
    fn exercises(
        &self,
        sheet: &Sheet,
        submissions: &Submissions,
        only: Option<usize>,
    ) -> Result<Vec<usize>, Diagnostic> {
        let mut exercises: Vec<usize> = only.map_or((0..sheet.exercises.len()).collect(), |only| vec![only]);
        if is_one_file(self.submissions) {
            exercises.retain(|&place| {
                submissions.candidates.iter().any(|candidate| matches!(candidate.work[place], Work::File(_)))
            });
        }
        if !exercises.is_empty() {
            return Ok(exercises);
        }
        let why = submissions.unassigned.first().map_or("è di un altro esercizio", |file| &file.reason);
        let help = format!(
            "`--esercizio` sceglie tra {}; `--studente` dice di chi è il file",
            listed_names(&sheet.exercises)
        );
        Err(Diagnostic::usage(format!("non posso correggere `{}`: {why}", self.submissions.display()))
            .help(help))
    }

    fn tools(&self, plan: &Plan) -> Result<Tools, Diagnostic> {
        let is_used = |language: &&dyn Language| {
            plan.jobs.iter().any(|job| job.submission.language.name() == language.name())
        };
        let mut confined: Vec<&dyn Language> = languages::ALL.into_iter().filter(is_used).collect();
        confined.retain(|language| self.is_confined && language.needs_sandbox());
        let sandbox =
            Sandbox { is_confined: self.is_confined, cancellation: self.world.cancellation.clone() };
        if !confined.is_empty() {
            check_confinement().map_err(|why| {
                let names = listed(confined.iter().map(|language| language.name()), "e");
                Diagnostic::usage(format!("non posso eseguire {names} al sicuro: {why}"))
                    .help("con `--senza-isolamento` eseguo lo stesso le consegne, che però potranno leggere e cambiare i tuoi file")
            })?;
        }
        let (tools, temporary) = (Tools::new(sandbox), std::env::temp_dir());
        for secret in self.own_paths().chain([self.submissions, &temporary]) {
            if let Some(folder) = confined.iter().find_map(|&language| tools.exposes(language, secret)) {
                let problem = format!(
                    "`{}` è dentro `{}`, che le consegne possono leggere",
                    secret.display(),
                    folder.display()
                );
                return Err(Diagnostic::usage(problem).help("spostalo fuori dalle cartelle di sistema"));
            }
        }
        Ok(tools)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::diagnostic::ErrorKind;
    use crate::exercise::Cancellation;
    use crate::grade::Class;
    use crate::system::world::world;

    /// Grades three right submissions.
    fn graded(cancellation: &Cancellation, observer: &(dyn Fn(Progress) + Sync)) -> Result<Class, Report> {
        let folder = tempfile::tempdir().unwrap();
        for student in ["a", "b", "c"] {
            std::fs::write(folder.path().join(format!("{student}.gioco")), "stampa(1)").unwrap();
        }
        let request = Request {
            script: &Script::from_text(
                "es.gioco",
                "esercizio uno \"U\"\ntesto \"x\"\ncaso \"\"\nsoluzione stampa(1) fine\nfine",
            ),
            options: Options::default(),
            world: World { cancellation: cancellation.clone(), ..world() },
            submissions: folder.path(),
            variants: None,
            folder: None,
            worksheet: None,
            student: None,
            exercise: None,
            is_confined: true,
            is_from_scratch: false,
        };
        grade(&request, observer).map(|summary| summary.part)
    }

    #[test]
    fn the_observer_hears_of_every_verdict() {
        let heard = Mutex::new(Vec::new());
        let class = graded(&Cancellation::default(), &|Progress { done, total }| {
            heard.lock().unwrap().push((done, total))
        });
        assert_eq!(
            class.unwrap().verdicts().map(|(_, verdict)| verdict.points).collect::<Vec<_>>(),
            [Some(1.0); 3]
        );
        let mut heard = heard.into_inner().unwrap();
        heard.sort();
        assert_eq!(heard, [(0, 3), (1, 3), (2, 3), (3, 3)]);
    }

    #[test]
    fn cancelling_gives_no_verdicts() {
        let cancellation = Cancellation::default();
        let class = graded(&cancellation, &|_| cancellation.0.store(true, Ordering::Relaxed));
        assert_eq!(class.err().map(|report| report.kind()), Some(ErrorKind::Interrupted));
    }
}
