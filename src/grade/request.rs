//! What the teacher has asked for, and the inputs that it leads to.

use std::path::{Path, PathBuf};

use super::languages::{self, Language, Tools};
use super::plan::Plan;
use super::results::{Origin, exercise_digests};
use super::rubric::{self, Rubric};
use super::sandbox::{Sandbox, check_confinement};
use super::submissions::exercises::Exercises;
use super::submissions::{Candidate, Intake, Submissions, Work, is_one_file};
use super::{Class, Gradebook, Graded, report};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::italian::{listed, listed_names};
use crate::exercise::class_list::Student;
use crate::exercise::register::Register;
use crate::exercise::{Sheet, Task, World};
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
    /// Moodle's worksheet, to be filled in.
    pub worksheet: Option<&'a Path>,
    pub student: Option<&'a str>,
    pub exercise: Option<&'a str>,
    pub is_confined: bool,
    /// Runs every submission, even if its stored verdict still holds.
    pub is_from_scratch: bool,
    /// The students saw the exercises in the sheet's present order, whatever is remembered.
    pub is_renumbered: bool,
}

impl Request<'_> {
    pub(super) fn is_for_everyone(&self) -> bool {
        self.student.is_none() && !is_one_file(self.submissions)
    }

    /// Whether it is for a whole class's work on a whole sheet.
    fn is_a_sitting(&self) -> bool {
        self.is_for_everyone() && self.exercise.is_none()
    }

    pub(super) fn open_gradebook(&self) -> Result<Gradebook, Diagnostic> {
        let mut book = self.folder.map_or(Ok(Gradebook::default()), Gradebook::start)?;
        if let Some(folder) = book.folder() {
            folder.require_writable()?;
        }
        if let Some(damage) = &book.damage {
            if !self.is_a_sitting() {
                return Err(damage.clone().help(
                    "per rifarlo correggi tutta la classe: le tue decisioni sono in correzioni.csv, e restano",
                ));
            }
            let corrections = book.corrections()?;
            book.results.ledger.trust(&corrections);
        }
        Ok(book)
    }

    pub(super) fn origin(&self, book: &Gradebook) -> Origin {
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

    pub(super) fn rubric(
        &self,
        book: &Gradebook,
        origin: &Origin,
        sheet: &Sheet,
        tasks: &[Task],
        register: Option<&Register>,
    ) -> Result<Rubric, Diagnostic> {
        let earlier = if self.is_renumbered {
            Vec::new()
        } else {
            earlier_numberings(&book.results.class, origin, register)
        };
        let (digests, numbering) = (exercise_digests(self.script, tasks)?, rubric::numbering(sheet, earlier));
        Ok(Rubric {
            has_register: register.is_some(),
            ..Rubric::new(origin.sheet.clone(), sheet, tasks, digests, numbering)
        })
    }

    /// Gives the students the ids by which the folder already knows them, where there is no register.
    pub(super) fn recognise(
        &self,
        book: &Gradebook,
        origin: &Origin,
        rubric: &Rubric,
        submissions: &mut Submissions,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let class = &book.results.class;
        let names = Exercises::new(&rubric.numbering, &rubric.numbering);
        let is_invented = |candidate: &Candidate| {
            class.student(&candidate.student.id).is_none() && names.is_name(&candidate.student.id)
        };
        let is_nameless = is_one_file(self.submissions)
            && self.student.is_none()
            && submissions.candidates.iter().any(is_invented);
        if is_nameless && class.students.iter().any(|graded| !names.is_name(&graded.student.id)) {
            let problem = Diagnostic::usage(format!("non so di chi è `{}`", self.submissions.display()));
            return Err(problem.help("per aggiungerlo ai risultati della classe, dillo con `--studente`"));
        }
        let before: Vec<String> =
            submissions.candidates.iter().map(|candidate| candidate.student.id.clone()).collect();
        let warnings = class.recognise(&mut submissions.candidates, &origin.submissions, self.is_a_sitting());
        for owner in submissions.unassigned.iter_mut().filter_map(|file| file.owner.as_mut()) {
            if let Some(index) = before.iter().position(|id| id == owner) {
                *owner = submissions.candidates[index].student.id.clone();
            }
        }
        Ok(warnings)
    }

    /// The teacher's own files and folders.
    fn own_paths(&self) -> impl Iterator<Item = &Path> {
        [self.variants, self.folder, self.worksheet, Some(&self.script.path)].into_iter().flatten()
    }

    pub(super) fn collect(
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
            register,
            student: self.student,
            is_for_one_exercise: exercise.is_some(),
            implied_exercise: exercise.or_else(|| only_one_with_a_file(tasks)),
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
    pub(super) fn exercises(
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

    pub(super) fn tools(&self, plan: &Plan) -> Result<Tools, Diagnostic> {
        let is_run = |language: &dyn Language| {
            plan.jobs.iter().any(|job| job.submission.language.name() == language.name())
        };
        let confined: Vec<&dyn Language> = languages::ALL
            .into_iter()
            .filter(|&language| self.is_confined && language.needs_sandbox() && is_run(language))
            .collect();
        require_confinement(&confined)?;
        let cancellation = self.world.cancellation.clone();
        let tools = Tools::new(Sandbox { is_confined: self.is_confined, cancellation });
        self.require_hidden(&tools, &confined)?;
        Ok(tools)
    }

    /// Refuses to grade if the sandbox lets a submission read the teacher's files, or another student's.
    fn require_hidden(&self, tools: &Tools, confined: &[&'static dyn Language]) -> Result<(), Diagnostic> {
        let temporary = std::env::temp_dir();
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
        Ok(())
    }
}

/// The orders in which the students may have seen the exercises, the most trustworthy first.
fn earlier_numberings(class: &Class, origin: &Origin, register: Option<&Register>) -> Vec<Vec<String>> {
    let is_from_here = |graded: &&Graded| {
        graded.verdicts.iter().any(|verdict| verdict.tie.source_path == origin.submissions)
    };
    // The sheet may have been saved under another name since these submissions were graded.
    let used_here = class.students.iter().find(is_from_here).map(|graded| class.rubric(graded));
    let stored = class.rubrics.iter().filter(|rubric| rubric.sheet == origin.sheet).chain(used_here);
    let stored = stored.map(|rubric| rubric.numbering.clone());
    register.map(Register::exercises).into_iter().chain(stored).collect()
}

/// Refuses to grade if some language must be confined, and this system cannot do it.
fn require_confinement(confined: &[&'static dyn Language]) -> Result<(), Diagnostic> {
    if confined.is_empty() {
        return Ok(());
    }
    check_confinement().map_err(|why| {
        let names = listed(confined.iter().map(|language| language.name()), "e");
        Diagnostic::usage(format!("non posso eseguire {names} al sicuro: {why}")).help(
            "con `--senza-isolamento` eseguo lo stesso le consegne, che però potranno leggere e cambiare i tuoi file",
        )
    })
}

/// The place of the one exercise that is not answered on paper.
fn only_one_with_a_file(tasks: &[Task]) -> Option<usize> {
    let mut places = (0..tasks.len()).filter(|&place| tasks[place].wants_a_file());
    places.next().filter(|_| places.next().is_none())
}
