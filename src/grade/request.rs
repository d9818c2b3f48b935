//! Grading as one call: from a sheet and the submissions to the class's verdicts.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::corrections::Corrections;
use super::languages::{Language, Tools};
use super::sandbox::{Sandbox, check_confinement};
use super::session::Session;
use super::submissions::{Intake, Submissions, Work, is_one_file};
use super::{Class, report, variants};
use crate::diagnostic::italian::{listed, listed_names};
use crate::diagnostic::{Diagnostic, Report};
use crate::exercise::class_list::Student;
use crate::exercise::register::{self, Register};
use crate::exercise::{Sheet, Task, Workshop, World};
use crate::interpreter::{Options, Script};
use crate::system::files;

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
    /// The folder of the reports, from which the teacher's corrections are read.
    pub folder: Option<&'a Path>,
    /// Another file of the teacher's that may lie among the submissions.
    pub worksheet: Option<&'a Path>,
    pub student: Option<&'a str>,
    pub exercise: Option<&'a str>,
    pub is_confined: bool,
}

/// In verdicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

/// It writes no file of the teacher's. `observer` is called once before the first verdict and after
/// each, from any thread.
pub fn grade(request: &Request, observer: &(dyn Fn(Progress) + Sync)) -> Result<Class, Report> {
    let open = || Workshop::open(request.script, request.world.clone(), request.options);
    let mut workshop = open()?;
    let sheet = workshop.sheet.clone();
    sheet.require_exercises(request.script)?;
    let exercise = request.exercise.map(|name| sheet.find(name)).transpose()?;
    let register = request.variants.map(variants::read_register).transpose()?;
    let tasks = variants::check(&mut workshop, register.as_ref(), exercise)?;

    let submissions = request.collect(&tasks, register.as_ref(), exercise)?;
    let exercises = request.exercises(&sheet, &submissions, exercise)?;
    let corrections = request.corrections(&sheet, &submissions)?;
    let tools = request.tools(&submissions)?;

    let (done, total) = (AtomicUsize::new(0), submissions.candidates.len() * exercises.len());
    observer(Progress { done: 0, total });
    let progress = || observer(Progress { done: done.fetch_add(1, Ordering::Relaxed) + 1, total });
    let seed = register.map_or(0, |register| register.seed);
    let session = Session { open: &open, seed, tools: &tools, exercises: &exercises, progress: &progress };
    let students = session.grade(&submissions.candidates)?;

    let mut class = Class { sheet, students, unassigned: submissions.unassigned, warnings: tools.warnings() };
    corrections.apply(&mut class)?;
    if request.world.cancellation.is_requested() { Err(Diagnostic::interrupted().into()) } else { Ok(class) }
}

impl Request<'_> {
    /// The teacher's own files and folders.
    fn own_paths(&self) -> impl Iterator<Item = &Path> {
        [self.variants, self.folder, self.worksheet, Some(&self.script.path)].into_iter().flatten()
    }

    fn collect(
        &self,
        tasks: &[Task],
        register: Option<&Register>,
        exercise: Option<usize>,
    ) -> Result<Submissions, Diagnostic> {
        let class: Option<Vec<Student>> =
            register.map(|register| register.entries.iter().map(|entry| entry.student.clone()).collect());
        let reports = self.folder.iter().flat_map(|folder| report::CONTENTS.map(|name| folder.join(name)));
        let intake = Intake {
            root: self.submissions,
            skipped: &self.own_paths().map(PathBuf::from).chain(reports).collect::<Vec<_>>(),
            exercises: &tasks.iter().map(|task| task.name.clone()).collect::<Vec<_>>(),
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

    fn corrections(&self, sheet: &Sheet, submissions: &Submissions) -> Result<Corrections, Diagnostic> {
        let Some(folder) = self.folder else { return Ok(Corrections::default()) };
        require_usable(folder)?;
        let students: Vec<&Student> =
            submissions.candidates.iter().map(|candidate| &candidate.student).collect();
        Corrections::read(folder, sheet, &students, self.student.is_none() && !is_one_file(self.submissions))
    }

    fn tools(&self, submissions: &Submissions) -> Result<Tools, Diagnostic> {
        let mut confined: Vec<&dyn Language> = submissions.languages();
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

/// Fails now, rather than after the grading.
fn require_usable(folder: &Path) -> Result<(), Diagnostic> {
    if folder.join(register::FILE_NAME).exists() {
        return Err(Diagnostic::usage(format!(
            "in `{}` ci sono i fogli degli studenti, che verrebbero sostituiti",
            folder.display()
        ))
        .help("per `--cartella` scegli una cartella diversa da quella delle varianti"));
    }
    let existing = folder.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(Path::new("."));
    tempfile::tempfile_in(existing).map(drop).map_err(|cause| files::cannot("scrivere in", folder, &cause))
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::diagnostic::ErrorKind;
    use crate::exercise::Cancellation;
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
        };
        grade(&request, observer)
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
