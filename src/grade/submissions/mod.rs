//! Whose each file is, and for which exercise. What cannot be told is listed, never guessed.

pub mod exercises;
mod found;
mod gather;
mod layout;
mod loose;
pub mod names;
mod owners;
mod placement;
mod teams;

use std::path::{Path, PathBuf};

use exercises::Exercises;
use found::{Aside, Found, split_name};
use gather::Gathered;
use names::{MoodleName, moodle_parts, students_called};
use owners::Person;
use serde::{Deserialize, Serialize};

use super::languages::Language;
use super::listing::Listing;
use super::results::Origin;
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::Cancellation;
use crate::exercise::class_list::Student;
use crate::exercise::register::Register;
use crate::system::files;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unassigned {
    pub file: String,
    #[serde(rename = "motivo")]
    pub reason: String,
    #[serde(rename = "impronta")]
    pub fingerprint: String,
    #[serde(rename = "codice")]
    pub listing: Option<Listing>,
    /// The id of the student whose it is, if that much is known.
    #[serde(rename = "studente")]
    pub owner: Option<String>,
    #[serde(rename = "origine")]
    pub origin: Origin,
}

/// The teacher's word on one file.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub file: String,
    /// Unless it is empty, the word holds only for a file with these contents.
    pub fingerprint: String,
    /// The student as the teacher wrote them, and the exercise's place. `None` leaves the file out.
    pub to: Option<(String, usize)>,
}

/// What a student has for one exercise.
#[derive(Clone)]
pub enum Work {
    Missing,
    /// Missing, but some file that may be theirs could not be placed.
    Unplaced,
    Several(Vec<String>),
    File(Submission),
}

#[derive(Clone)]
pub struct Submission {
    pub main: Found,
    pub language: &'static dyn Language,
    /// The student's own headers and modules that it asks for.
    pub companions: Vec<Found>,
    /// Only a number says which exercise it is for, and the class's numbers do not fit the sheet.
    pub may_be_misplaced: bool,
}

pub struct Candidate {
    pub student: Student,
    pub moodle: Option<MoodleName>,
    pub has_files: bool,
    /// One for each exercise of the sheet.
    pub work: Vec<Work>,
}

pub struct Submissions {
    pub candidates: Vec<Candidate>,
    pub unassigned: Vec<Unassigned>,
    /// Holds what was taken out of archives.
    _store: tempfile::TempDir,
}

pub struct Intake<'a> {
    pub root: &'a Path,
    pub skipped: &'a [PathBuf],
    pub title: &'a str,
    pub exercises: &'a Exercises,
    pub assignments: &'a [Assignment],
    /// The name in each exercise's prototype.
    pub functions: &'a [Option<String>],
    pub class: Option<&'a [Student]>,
    pub register: Option<&'a Register>,
    pub student: Option<&'a str>,
    /// Whether the teacher has asked for one exercise alone.
    pub is_for_one_exercise: bool,
    /// The exercise that gets the files whose names say nothing.
    pub implied_exercise: Option<usize>,
    pub cancellation: &'a Cancellation,
}

impl Unassigned {
    /// Without its folders, or what Moodle puts in front.
    pub fn name(&self) -> &str {
        let name = self.file.rsplit('/').next().unwrap_or_default();
        moodle_parts(name).map_or(name, |(_, own)| own)
    }

    pub fn can_be_graded(&self) -> bool {
        self.listing.as_ref().is_some_and(|listing| listing.language.is_some())
    }

    pub fn is_same_as(&self, other: &Unassigned) -> bool {
        self.file == other.file && self.fingerprint == other.fingerprint
    }
}

impl Assignment {
    fn is_of(&self, found: &Found) -> bool {
        let is_same_path = self.file.split_whitespace().eq(found.shown_path().split_whitespace());
        is_same_path && (self.fingerprint.is_empty() || self.fingerprint == found.fingerprint())
    }
}

impl Submission {
    /// Each file's name and text, the main one first.
    pub fn read(&self) -> std::result::Result<Vec<(String, String)>, String> {
        let files = [&self.main].into_iter().chain(&self.companions);
        files.map(|found| Ok((found.shown_name().into(), found.read()?))).collect()
    }
}

pub fn is_one_file(root: &Path) -> bool {
    root.is_file() && split_name(&root.to_string_lossy()).1 != "zip"
}

impl Intake<'_> {
    pub fn collect(&self) -> Result<Submissions> {
        let Gathered { mut files, store, .. } = gather::gather(self.root, self.skipped, self.cancellation)?;
        // A header at the top is the teacher's, and any student may include it.
        let is_shared = |found: &mut Found| {
            found.path.len() == 1 && found.is_header() && moodle_parts(found.name()).is_none()
        };
        let mut shared: Vec<Found> = files.extract_if(.., is_shared).collect();
        if is_one_file(self.root) {
            shared = headers_beside(self.root);
        }
        let mut unassigned = Vec::new();
        let people = self.people(files, &mut unassigned);
        // Whoever seems to have handed in nothing may be the author of a file without an owner.
        let has_strangers = !unassigned.is_empty();

        let are_numbers_suspect = self.are_numbers_suspect(&people);

        let mut candidates = Vec::new();
        for Person { student, moodle, files } in self.chosen(people)? {
            let skipped = self.register.map_or(&[][..], |register| register.skipped_by(&student.id));
            let exercises = &self.exercises.numbered_without(skipped);
            let (mut work, left_over) =
                Intake { exercises, ..*self }.place(&files, &shared, are_numbers_suspect);
            if files.is_empty() && has_strangers {
                work.fill(Work::Unplaced);
            }
            let owned = |file| Unassigned { owner: Some(student.id.clone()), ..file };
            unassigned.extend(left_over.into_iter().map(owned));
            let has_files = files.iter().any(|file| file.found.aside != Some(Aside::Settled));
            candidates.push(Candidate { student, moodle, has_files, work });
        }
        Ok(Submissions { candidates, unassigned, _store: store })
    }

    /// Those who are to be graded.
    fn chosen(&self, mut people: Vec<Person>) -> Result<Vec<Person>> {
        let Some(wanted) = self.student else {
            people.retain(|person| !is_one_file(self.root) || !person.files.is_empty());
            return Ok(people);
        };
        let found = students_called(wanted, people.iter().map(|person| &person.student));
        let &[Student { id, .. }] = &found[..] else {
            let problem =
                if found.is_empty() { "non c'è nessuno studente" } else { "c'è più di uno studente" };
            return Err(Diagnostic::usage(format!("{problem} che si chiama `{wanted}`")));
        };
        let id = id.clone();
        people.retain(|person| person.student.id == id);
        Ok(people)
    }
}

fn headers_beside(file: &Path) -> Vec<Found> {
    let entries = std::fs::read_dir(files::folder_of(file)).into_iter().flatten().flatten();
    let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    let found =
        files.map(|entry| Found::new(vec![entry.file_name().to_string_lossy().into()], Ok(entry.path())));
    found.filter(Found::is_header).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For a program, and then the functions `f` and `g`. `exercise` is the only one to grade.
    pub fn with_intake<T>(exercise: Option<usize>, test: impl FnOnce(&Intake) -> T) -> T {
        let names = ["uno", "due", "tre"].map(String::from);
        test(&Intake {
            root: Path::new(""),
            skipped: &[],
            title: "",
            exercises: &Exercises::new(&names, &names),
            assignments: &[],
            functions: &[None, Some("f".into()), Some("g".into())],
            class: None,
            register: None,
            student: None,
            is_for_one_exercise: exercise.is_some(),
            implied_exercise: exercise,
            cancellation: &Cancellation::default(),
        })
    }
}
