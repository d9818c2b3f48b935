//! A course: exercise scripts whose exercises are lessons, taken in order.

pub mod desk;
pub mod pages;
mod progress;
#[cfg(test)]
mod tests;

use std::path::Path;

use desk::Desk;

use crate::diagnostic::{Diagnostic, Report};
use crate::exercise::capture::Capture;
use crate::exercise::edition::Prepared;
use crate::exercise::{Task, Workshop, World};
use crate::grade::examine_alone;
use crate::grade::verdict::{Status, Verdict};
use crate::interpreter::{Options, Script, bundled};
use crate::system::files;

/// Everybody has the same variant of a lesson.
const SEED: u64 = 0;
const STUDENT: &str = "1";

pub struct Course {
    chapters: Vec<Workshop>,
    pub lessons: Vec<Lesson>,
    world: World,
}

pub struct Lesson {
    chapter: usize,
    exercise: usize,
    pub chapter_title: String,
    pub task: Task,
}

impl Lesson {
    /// What the student's file starts as.
    pub fn starter(&self) -> String {
        let title = self.task.title.replace('\n', " ");
        format!("# {title}\n\n{}\n", self.task.starters.first().map_or("", |starter| starter.trim_end()))
    }
}

/// A lesson with no answers is only to be read, and any program passes it.
pub fn is_a_pass(verdict: &Verdict) -> bool {
    matches!(verdict.status, Status::Right | Status::Manual) && verdict.penalties.is_empty()
}

impl Course {
    /// From one script or a folder of them, in order of name; with none, the bundled course.
    pub fn open(path: Option<&Path>, world: World, options: Options) -> Result<Course, Report> {
        let mut course = Course { chapters: Vec::new(), lessons: Vec::new(), world };
        for script in course.scripts(path)? {
            course.add_chapter(Workshop::open(&script, course.world.clone(), options)?)?;
        }
        if course.lessons.is_empty() {
            let problem = Diagnostic::usage("in questo corso non c'è nessuna lezione");
            return Err(problem
                .help("ogni lezione è un `esercizio`; `gioco esempi CARTELLA` copia il corso incluso")
                .into());
        }
        Ok(course)
    }

    fn scripts(&self, path: Option<&Path>) -> Result<Vec<Script>, Diagnostic> {
        let Some(path) = path else {
            return Ok(bundled::scripts_in("corso").into_iter().filter_map(Script::bundled).collect());
        };
        // A subfolder is for solutions, drivers and modules.
        let paths = files::scripts_under(&[path.into()])?;
        let chapters = paths.iter().filter(|chapter| *chapter == path || chapter.parent() == Some(path));
        chapters.map(|chapter| Script::read(&mut Capture::new(self.world.clone()), chapter)).collect()
    }

    fn add_chapter(&mut self, mut workshop: Workshop) -> Result<(), Report> {
        for exercise in 0..workshop.sheet.exercises.len() {
            let task =
                workshop.draw(exercise, SEED, STUDENT).map_err(|problem| workshop.report(problem))?.task;
            if self.lessons.iter().any(|lesson| lesson.task.name.to_lowercase() == task.name.to_lowercase()) {
                let problem = Diagnostic::error(format!(
                    "nel corso ci sono due lezioni che si chiamano `{}`",
                    task.name
                ));
                return Err(workshop.report(problem.at(task.span).help("dai un altro nome a una delle due")));
            }
            let chapter_title = workshop.sheet.title.clone();
            self.lessons.push(Lesson { chapter: self.chapters.len(), exercise, chapter_title, task });
        }
        self.chapters.push(workshop);
        Ok(())
    }

    /// For a folder that has lost its progress, or has only been given the programs.
    pub fn find_passed(&mut self, desk: &mut Desk) -> Result<(), Report> {
        for place in 0..self.lessons.len() {
            let file = desk.existing_file(&self.lessons[place]);
            let work = file.and_then(|file| Script::read(&mut Capture::new(self.world.clone()), &file).ok());
            if let Some(work) = work
                && is_a_pass(&self.check(place, &work)?)
            {
                desk.pass(&self.lessons[place]);
            }
        }
        Ok(())
    }

    /// With its examples.
    pub fn prepared(&mut self, lesson: usize) -> Result<Prepared, Report> {
        let Lesson { chapter, exercise, .. } = self.lessons[lesson];
        let workshop = &mut self.chapters[chapter];
        workshop.prepare(exercise, SEED, STUDENT).map_err(|problem| workshop.report(problem))
    }

    /// `work` is the student's program for the lesson.
    pub fn check(&mut self, lesson: usize, work: &Script) -> Result<Verdict, Report> {
        let Lesson { chapter, exercise, .. } = self.lessons[lesson];
        let workshop = &mut self.chapters[chapter];
        let variant = workshop.draw(exercise, SEED, STUDENT).map_err(|problem| workshop.report(problem))?;
        Ok(examine_alone(workshop, variant, work, &self.world.cancellation)?)
    }
}
