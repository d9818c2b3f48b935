//! Grading as one call: from a request to the marks in the folder.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::corrections::{self, Strictness};
use super::insights::similarity;
use super::languages::Tools;
use super::plan::{Plan, Planner};
use super::results::{self, Arrival, Origin, Stamper};
use super::session::{Observer, Session};
use super::summary::{self, Summary};
use super::verdict::Tie;
use super::worksheet::{Filled, Worksheet};
use super::{Class, Gradebook, Request, Unassigned, variants};
use crate::diagnostic::{Diagnostic, Report};
use crate::exercise::capture::Capture;
use crate::exercise::{Workshop, World};
use crate::interpreter::{Options, Script};

/// Writes nothing until every verdict is in, and then no longer heeds the cancellation. `observer` is
/// called once before the first submission is run and after each, from any thread.
pub fn grade(request: &Request, observer: Observer) -> Result<Summary, Report> {
    // A worksheet that cannot be filled in is refused now, rather than after the grading.
    request.worksheet.map(Worksheet::read).transpose()?;
    let register = request.variants.map(variants::read_register).transpose()?;
    let parameters = register.iter().flat_map(|register| register.parameters.clone()).collect();
    let world = World { parameters, ..request.world.clone() };
    let open = || Workshop::open(request.script, world.clone(), request.options);
    let mut workshop = open()?;
    let sheet = workshop.sheet.clone();
    sheet.require_exercises(request.script)?;
    let exercise = request.exercise.map(|name| sheet.find(name)).transpose()?;
    let tasks = variants::check(&mut workshop, register.as_ref(), exercise)?;

    let mut book = request.open_gradebook()?;
    let origin = request.origin(&book);
    let rubric = request.rubric(&book, &origin, &sheet, &tasks, register.as_ref())?;
    // Part of a class that has been graded whole must find its files where the whole did.
    let is_update = is_update(&book.results.class, &origin);
    let implied = exercise.filter(|_| !is_update);
    let mut submissions = request.collect(&book, &rubric, &tasks, register.as_ref(), implied)?;
    let mut warnings = summary::renumbered(&book.results.class, &rubric);
    if register.is_none() {
        warnings.extend(request.recognise(&book, &origin, &rubric, &mut submissions)?);
    }
    let mut plan = Planner {
        workshop: &mut workshop,
        cancellation: &request.world.cancellation,
        register: register.as_ref(),
        rubric: &rubric,
        exercises: &request.exercises(&sheet, &submissions, exercise)?,
        stored: Some(&book.results.class).filter(|_| !request.is_from_scratch),
        stamper: Stamper::new(request.options, &world.parameters, request.is_confined),
        tie: Tie { source_path: origin.submissions.clone(), data: data_digest(&book), ..Tie::default() },
    }
    .plan(&submissions.candidates)?;
    warnings.append(&mut plan.warnings);
    let mut arrival = Arrival {
        unassigned: with_origin(&submissions.unassigned, &origin, is_update),
        students: plan.students.clone(),
        is_for_everyone: request.is_for_everyone(),
        origin,
        rubric,
    };
    book.tie_new_decisions();
    request.rehearse(&book, arrival.clone())?;

    let tools = request.tools(&plan)?;
    let session = Session { open: &open, register: register.as_ref(), tools: &tools };
    let examined = session.examine(&plan.jobs, observer)?;
    plan.fill(examined.verdicts);
    arrival.students = std::mem::take(&mut plan.students);
    tie_to_data(&mut book, &mut arrival, workshop.files_read().union(&examined.files_read));
    if request.world.cancellation.is_requested() {
        return Err(Diagnostic::interrupted().into());
    }
    warnings.extend(summary::retaken(&book.results.class, &arrival));
    let mut summary = request.publish(book, arrival, &plan, &tools)?;
    summary.warnings.splice(0..0, warnings);
    Ok(summary)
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
        is_renumbered: false,
    };
    grade(&request, &|_| {})
}

/// Whether the run is on one exercise of submissions that have already been graded on others.
fn is_update(stored: &Class, origin: &Origin) -> bool {
    let Some(only) = &origin.exercise else { return false };
    stored
        .verdicts()
        .any(|(_, verdict)| verdict.tie.source_path == origin.submissions && verdict.exercise != *only)
}

/// Each file remembers the run to repeat once the teacher has placed it. After an update, that is the
/// run on every exercise.
fn with_origin(files: &[Unassigned], origin: &Origin, is_update: bool) -> Vec<Unassigned> {
    let exercise = if is_update { None } else { origin.exercise.clone() };
    let origin = Origin { exercise, ..origin.clone() };
    files.iter().map(|file| Unassigned { origin: origin.clone(), ..file.clone() }).collect()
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

/// What was said of the tools stays as long as a verdict that they gave may have been reused.
fn remember_warnings(book: &mut Gradebook, plan: &Plan, tools: &Tools) {
    let warnings = &mut book.results.warnings;
    if plan.reused == 0 {
        warnings.clear();
    }
    warnings.extend(tools.warnings());
    warnings.sort();
    warnings.dedup();
}

impl Request<'_> {
    fn strictness(&self) -> Strictness {
        if self.is_for_everyone() { Strictness::Strict } else { Strictness::Partial }
    }

    /// Finds a mistake in the teacher's corrections now, rather than after the grading.
    fn rehearse(&self, book: &Gradebook, arrival: Arrival) -> Result<(), Diagnostic> {
        let (mut class, mut ledger) = (book.results.class.clone(), book.results.ledger.clone());
        class.merge(arrival);
        corrections::apply(&book.corrections()?, &class, &mut ledger, self.strictness()).map(drop)
    }

    fn publish(
        &self,
        mut book: Gradebook,
        arrival: Arrival,
        plan: &Plan,
        tools: &Tools,
    ) -> Result<Summary, Diagnostic> {
        book.tie_new_decisions();
        book.results.class.merge(arrival.clone());
        book.results.class.similar = similarity::pairs(&book.results.class);
        let marks = book.marks_with(self.strictness())?;
        remember_warnings(&mut book, plan, tools);

        let moved = summary::moved(&book.results.published, &results::published(&marks.class), &marks.class);
        book.write_reports(&marks.class)?;
        let mut warnings = summary::warnings(&book, &arrival, &marks);
        warnings.extend(tools.failures());
        let (mut filled, mut failure) = (None, None);
        match self.fill_worksheet(&mut book, &arrival, &marks.class) {
            Ok(done) => filled = done,
            Err(problem) if self.worksheet.is_some() => failure = Some(problem),
            Err(problem) => warnings.push(problem.into_warning()),
        }
        warnings.extend(filled.iter().flat_map(Filled::warnings));
        Ok(Summary {
            part: summary::part(&marks.class, &arrival),
            kept: summary::kept(&book, &arrival),
            in_worksheet: filled.map(|filled| filled.count),
            failure,
            examined: plan.jobs.len(),
            reused: plan.reused,
            moved,
            warnings,
        })
    }

    /// The worksheet that was asked for, or else the one that the folder remembers. It comes after the
    /// reports, so that it never has marks that they do not.
    fn fill_worksheet(
        &self,
        book: &mut Gradebook,
        arrival: &Arrival,
        class: &Class,
    ) -> Result<Option<Filled>, Diagnostic> {
        let mut insisted = HashSet::new();
        if let Some(path) = self.worksheet {
            book.adopt_worksheet(path)?;
            insisted.extend(arrival.students.iter().map(|graded| &*graded.student.id));
        }
        let filled = book.fill_worksheet(class, &insisted);
        book.write_reports_if_outdated(class).and(filled)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;
    use std::sync::atomic::Ordering;

    use super::*;
    use crate::diagnostic::ErrorKind;
    use crate::exercise::Cancellation;
    use crate::grade::{Progress, world};

    /// Grades three right submissions.
    fn graded(cancellation: &Cancellation, observer: Observer) -> Result<Class, Report> {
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
            world: World { cancellation: cancellation.clone(), ..world(true) },
            submissions: folder.path(),
            variants: None,
            folder: None,
            worksheet: None,
            student: None,
            exercise: None,
            is_confined: true,
            is_from_scratch: false,
            is_renumbered: false,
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
