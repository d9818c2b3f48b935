//! Whose each file is, and for which exercise. What cannot be told is listed, never guessed.

mod gather;
pub mod names;
mod owners;
mod placement;

use std::path::{Path, PathBuf};

use gather::{Found, Gathered, split_name};
use indexmap::IndexMap;
use names::{moodle_parts, students_called};

use super::languages::{self, Language, Source};
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::Cancellation;
use crate::exercise::class_list::Student;

#[derive(Clone, Debug, serde::Serialize)]
pub struct Unassigned {
    pub file: String,
    #[serde(rename = "motivo")]
    pub reason: String,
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
}

pub struct Candidate {
    pub student: Student,
    /// The number that Moodle gave them for this assignment.
    pub participant: Option<String>,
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
    pub exercises: &'a [String],
    /// The name in each exercise's prototype.
    pub functions: &'a [Option<String>],
    pub class: Option<&'a [Student]>,
    pub student: Option<&'a str>,
    pub exercise: Option<usize>,
    pub cancellation: &'a Cancellation,
}

/// A student's file.
struct Owned {
    found: Found,
    /// The parts of its path that the student chose.
    own_path: Vec<String>,
}

struct Person {
    student: Student,
    participant: Option<String>,
    files: Vec<Owned>,
}

impl Person {
    fn new(student: Student) -> Person {
        Person { student, participant: None, files: Vec::new() }
    }
}

impl Submission {
    pub fn load(&self) -> std::result::Result<Source, String> {
        let files = [&self.main]
            .into_iter()
            .chain(&self.companions)
            .map(|found| Ok((found.own_name().into(), found.read()?)));
        Ok(Source::new(self.language, files.collect::<std::result::Result<_, String>>()?))
    }
}

impl Submissions {
    /// Those in which something was handed in.
    pub fn languages(&self) -> Vec<&'static dyn Language> {
        let is_used = |language: &&dyn Language| {
            let mut work = self.candidates.iter().flat_map(|candidate| &candidate.work);
            work.any(|work| matches!(work, Work::File(submission) if submission.language.name() == language.name()))
        };
        languages::ALL.into_iter().filter(is_used).collect()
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
            found.path.len() == 1 && is_header(found) && moodle_parts(found.name()).is_none()
        };
        let mut shared: Vec<Found> = files.extract_if(.., is_shared).collect();
        if is_one_file(self.root) {
            shared = headers_beside(self.root);
        }
        let mut unassigned = Vec::new();
        let people = self.people(files, &mut unassigned);
        // Whoever seems to have handed in nothing may be the author of a file without an owner.
        let has_strangers = !unassigned.is_empty();

        let mut candidates = Vec::new();
        for Person { student, participant, files } in self.chosen(people)? {
            let work = if files.is_empty() && has_strangers {
                vec![Work::Unplaced; self.exercises.len()]
            } else {
                self.place(&files, &shared, &mut unassigned)
            };
            candidates.push(Candidate { student, participant, work });
        }
        Ok(Submissions { candidates, unassigned, _store: store })
    }

    /// The class in its own order, or else whoever has a file.
    fn people(&self, files: Vec<Found>, unassigned: &mut Vec<Unassigned>) -> Vec<Person> {
        let mut owners = self.owners(files, is_one_file(self.root), unassigned);
        owners.sort_keys();
        let class = self.class.into_iter().flatten();
        let mut people: IndexMap<String, Person> =
            class.map(|student| (student.id.clone(), Person::new(student.clone()))).collect();
        let identified: Vec<_> = owners.keys().map(|owner| self.identify(owner, &owners)).collect();
        for (((_, participant), files), student) in owners.into_iter().zip(identified) {
            match student {
                Ok(student) => {
                    let person = people.entry(student.id.clone()).or_insert(Person::new(student));
                    person.participant = participant.or(person.participant.take());
                    person.files.extend(files);
                }
                Err(why) => unassigned.extend(files.iter().map(|file| file.found.unassigned(&why))),
            }
        }
        people.into_values().collect()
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

fn is_header(found: &Found) -> bool {
    languages::is_header_extension(&found.extension())
}

fn headers_beside(file: &Path) -> Vec<Found> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    let found = files.map(|entry| Found {
        path: vec![entry.file_name().to_string_lossy().into()],
        contents: Ok(entry.path()),
    });
    found.filter(is_header).collect()
}
