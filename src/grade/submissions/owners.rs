//! Whose each file is.

use indexmap::IndexMap;

use super::gather::{Found, split_name};
use super::names::{self, exercises_in, moodle_parts, students_called};
use super::{Intake, Owned, Unassigned};
use crate::exercise::class_list::Student;
use crate::grade::languages;

/// A name as the files give it, with Moodle's number.
type Owner = (String, Option<String>);

impl Intake<'_> {
    pub(super) fn owners(
        &self,
        files: Vec<Found>,
        is_one_file: bool,
        unassigned: &mut Vec<Unassigned>,
    ) -> IndexMap<Owner, Vec<Owned>> {
        let root_name = self
            .root
            .canonicalize()
            .ok()
            .and_then(|root| Some(root.file_stem()?.to_string_lossy().into_owned()))
            .unwrap_or_default();
        let skipped = usize::from(self.is_wrapped(&files, &root_name));
        let is_one_students = self.is_one_students(&files);
        let mut owners: IndexMap<Owner, Vec<Owned>> = IndexMap::new();
        for found in files {
            let path = &found.path[skipped..];
            let (stem, _) = split_name(&path[0]);
            let (name, number, own) = match (moodle_parts(&path[0]), path.len()) {
                _ if is_one_file => (self.student.unwrap_or(stem).to_owned(), None, path.to_vec()),
                (Some((name, number, rest)), _) => {
                    (name.into(), Some(number.into()), [&[rest.to_owned()], &path[1..]].concat())
                }
                _ if path[0] == ".."
                    || path.len() == 1
                        && found.contents.is_err()
                        && languages::of_extension(&split_name(&path[0]).1).is_none() =>
                {
                    unassigned.push(found.unassigned(found.contents.clone().err().unwrap_or_default()));
                    continue;
                }
                _ if is_one_students => (self.student.unwrap_or(&root_name).into(), None, path.to_vec()),
                (None, 1) => match exercises_in(stem, self.exercises) {
                    _ if self.exercises.len() == 1 && self.class.is_none() || stem.parse::<u64>().is_ok() => {
                        (stem.into(), None, vec![format!("consegna.{}", split_name(&path[0]).1)])
                    }
                    (_, rest) if rest.is_empty() => {
                        (self.student.unwrap_or(&root_name).into(), None, path.to_vec())
                    }
                    (_, rest) => (rest, None, path.to_vec()),
                },
                (None, _) => (path[0].clone(), None, path[1..].to_vec()),
            };
            owners.entry((name, number)).or_default().push(Owned { found, own_path: own });
        }
        owners
    }

    /// Whether there are no subfolders, and half the files or more are named after an exercise alone.
    fn is_one_students(&self, files: &[Found]) -> bool {
        let stems: Vec<&str> = files
            .iter()
            .filter(|found| found.contents.is_ok())
            .map(|found| split_name(found.name()).0)
            .collect();
        let names_exercise =
            |stem: &&&str| stem.parse::<u64>().is_err() && exercises_in(stem, self.exercises).1.is_empty();
        let is_flat = files.iter().all(|found| found.path.len() == 1);
        is_flat
            && self.exercises.len() > 1
            && self.exercise.is_none()
            && 2 * stems.iter().filter(names_exercise).count() >= stems.len().max(1)
    }

    /// Whether an archive holds one folder, with the class inside that.
    fn is_wrapped(&self, files: &[Found], root_name: &str) -> bool {
        let Some(top) = files.first().map(|found| &found.path[0]) else { return false };
        let is_single = files.iter().all(|found| found.path.len() > 1 && found.path[0] == *top);
        let is_student = moodle_parts(top).is_some()
            || self.class.is_some_and(|class| !students_called(top, class.iter()).is_empty());
        let is_moodle =
            files.iter().any(|found| found.path.get(1).is_some_and(|name| moodle_parts(name).is_some()));
        let names_student =
            |found: &Found| !exercises_in(split_name(&found.path[1]).0, self.exercises).1.is_empty();
        let has_several = || {
            files.iter().any(|found| {
                found.path.len() > 2 && names_student(found) && found.path[1] != files[0].path[1]
            })
        };
        is_single
            && !is_student
            && (is_moodle
                || self.root.is_file()
                    && (top == root_name && files.iter().any(names_student) || has_several()))
    }

    pub(super) fn identify(
        &self,
        (name, number): &Owner,
        all: &IndexMap<Owner, Vec<Owned>>,
    ) -> std::result::Result<Student, String> {
        let has_namesake = number.is_some()
            && all.keys().any(|other| {
                names::name_key(&other.0) == names::name_key(name) && other.1.is_some() && other.1 != *number
            });
        let Some(class) = self.class else {
            let is_anonymous = ["Partecipante", "Participant"].contains(&name.as_str());
            let number = number.as_ref().filter(|_| has_namesake || is_anonymous);
            return Ok(Student {
                id: number.map_or(name.clone(), |number| format!("{name} {number}")),
                name: String::new(),
            });
        };
        match students_called(name, class.iter())[..] {
            [student] if !has_namesake => Ok(student.clone()),
            [] => Err(format!("nel registro non c'è nessuno che si chiama `{name}`")),
            _ => Err(format!(
                "più di uno studente si chiama `{name}`: metti i file in una cartella che ha per nome la matricola"
            )),
        }
    }
}
