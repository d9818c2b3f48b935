//! The student's folder: a file for each lesson, which is written once and never again, and the progress.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::Lesson;
use super::progress::{FILE_NAME, Progress, Record};
use crate::diagnostic::Result;
use crate::diagnostic::limits::MIB;
use crate::system::files;

pub struct Desk {
    folder: PathBuf,
    progress: Progress,
    /// What the file had when it was last read or written, if it is about this course.
    saved: Option<Progress>,
}

fn stored(folder: &Path) -> Result<Option<Progress>> {
    let path = folder.join(FILE_NAME);
    files::read_if_present(&path, MIB)?.map(|bytes| Progress::parse(&bytes, &path)).transpose()
}

impl Desk {
    /// Writes nothing. `course` takes the place of the one that the folder was following.
    pub fn open(folder: &Path, course: Option<&Path>) -> Result<Desk> {
        let saved = stored(folder)?;
        let mut progress = saved.clone().unwrap_or_default();
        if let Some(course) = course {
            let [course, home] = [course, &folder.join(".")]
                .map(|path| std::path::absolute(files::identify(path)).unwrap_or(path.into()));
            let relative = pathdiff::diff_paths(&course, home).unwrap_or(course);
            progress.course = Some(relative.to_string_lossy().into_owned().into());
        }
        // Another course may have lessons of the same names.
        let saved = saved.filter(|saved| saved.course == progress.course);
        if saved.is_none() {
            progress.lessons.values_mut().for_each(|record| record.is_passed = false);
        }
        Ok(Desk { folder: folder.into(), progress, saved })
    }

    pub fn is_in(folder: &Path) -> bool {
        folder.join(FILE_NAME).is_file()
    }

    pub fn course(&self) -> Option<PathBuf> {
        self.progress.course.as_ref().map(|course| self.folder.join(course))
    }

    pub fn has_kept_progress(&self) -> bool {
        self.saved.is_some()
    }

    /// The place of the lesson that was open last, or else of the first that is not passed.
    pub fn resume(&self, lessons: &[Lesson]) -> usize {
        let last =
            lessons.iter().position(|lesson| self.progress.current.as_ref() == Some(&lesson.task.name));
        last.or_else(|| lessons.iter().position(|lesson| !self.is_passed(lesson))).unwrap_or(0)
    }

    pub fn is_passed(&self, lesson: &Lesson) -> bool {
        self.progress.lessons.get(&lesson.task.name).is_some_and(|record| record.is_passed)
    }

    fn record_mut(&mut self, lesson: &Lesson) -> &mut Record {
        self.progress.lessons.entry(lesson.task.name.clone()).or_default()
    }

    /// A lesson stays passed, whatever the student tries out in its file afterwards.
    pub fn pass(&mut self, lesson: &Lesson) {
        self.record_mut(lesson).is_passed = true;
    }

    /// Reveals one more hint, and gives all that have been revealed.
    pub fn hint<'a>(&mut self, lesson: &'a Lesson) -> &'a [String] {
        let record = self.record_mut(lesson);
        record.hints = record.hints.saturating_add(1).min(lesson.task.hints.len());
        &lesson.task.hints[..record.hints]
    }

    /// The student's file for a lesson, under whichever number the lesson had when the file was made.
    pub fn existing_file(&self, lesson: &Lesson) -> Option<PathBuf> {
        let wanted = format!("{}.gioco", lesson.task.name);
        let is_its_own = |path: &PathBuf| {
            let name = crate::source::normalize(&path.file_name().unwrap_or_default().to_string_lossy())
                .into_owned();
            name.split_once('_').is_some_and(|(number, rest)| number.parse::<u32>().is_ok() && rest == wanted)
        };
        fs::read_dir(self.folder.join("."))
            .ok()?
            .flatten()
            .map(|entry| self.folder.join(entry.file_name()))
            .filter(is_its_own)
            .min()
    }

    /// Makes it the current lesson, and gives its file. A missing one is made from the starter.
    pub fn start(&mut self, place: usize, lesson: &Lesson) -> Result<PathBuf> {
        self.progress.current = Some(lesson.task.name.clone());
        if let Some(path) = self.existing_file(lesson) {
            return Ok(path);
        }
        fs::create_dir_all(&self.folder).map_err(|cause| files::cannot("creare", &self.folder, &cause))?;
        let path = self.folder.join(format!("{:02}_{}.gioco", place + 1, lesson.task.name));
        match File::create_new(&path).and_then(|mut file| file.write_all(lesson.starter().as_bytes())) {
            Err(cause) if cause.kind() != ErrorKind::AlreadyExists => {
                Err(files::cannot("scrivere", &path, &cause))
            }
            _ => Ok(path),
        }
    }

    pub fn save(&mut self) -> Result<()> {
        if self.saved.as_ref() == Some(&self.progress) {
            return Ok(());
        }
        // The course may be open in another window too.
        if let Some(elsewhere) = stored(&self.folder)?
            && elsewhere.course == self.progress.course
        {
            self.progress.absorb(elsewhere);
        }
        files::write_durably(&self.folder.join(FILE_NAME), self.progress.to_json().as_bytes())?;
        self.saved = Some(self.progress.clone());
        Ok(())
    }
}
