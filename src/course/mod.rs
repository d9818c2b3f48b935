//! A course: exercise scripts whose exercises are lessons, taken in order.

#[cfg(feature = "system")]
pub mod desk;
pub mod findings;
#[cfg(feature = "system")]
mod folder;
#[cfg(feature = "system")]
pub mod pages;
#[cfg(feature = "system")]
mod progress;
#[cfg(test)]
mod tests;

use crate::diagnostic::{Diagnostic, Report};
use crate::exercise::edition::Prepared;
use crate::exercise::{Task, Workshop, World};
use crate::grade::examine_alone;
use crate::grade::verdict::{Status, Verdict};
use crate::interpreter::{Options, Script, bundled};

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
        self.file_with(self.task.starters.first().map_or("", String::as_str))
    }

    /// A student's file that has this code under the lesson's title.
    pub fn file_with(&self, code: &str) -> String {
        format!("# {}\n\n{}\n", self.task.title.replace('\n', " "), code.trim_end())
    }
}

/// A lesson with no answers is only to be read, and any program passes it.
pub fn is_a_pass(verdict: &Verdict) -> bool {
    matches!(verdict.status, Status::Right | Status::Manual) && verdict.penalties.is_empty()
}

impl Course {
    pub fn bundled(world: World, options: Options) -> Result<Course, Report> {
        let chapters: Vec<_> = bundled::scripts_in("corso").into_iter().filter_map(Script::bundled).collect();
        Course::of(&chapters, world, options)
    }

    pub fn of(chapters: &[Script], world: World, options: Options) -> Result<Course, Report> {
        let mut course = Course { chapters: Vec::new(), lessons: Vec::new(), world };
        for script in chapters {
            course.add_chapter(Workshop::open(script, course.world.clone(), options)?)?;
        }
        if course.lessons.is_empty() {
            let problem = Diagnostic::usage("in questo corso non c'è nessuna lezione");
            return Err(problem
                .help("ogni lezione è un `esercizio`; `gioco esempi CARTELLA` copia il corso incluso")
                .into());
        }
        Ok(course)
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

    /// The lesson's task with its examples worked out.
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
