//! Whose each file is, and for which exercise. What cannot be told is listed, never guessed.

mod gather;
pub mod names;

use std::path::{Path, PathBuf};

use gather::{Found, Gathered, MAX_SOURCE_BYTES, split_name};
use indexmap::IndexMap;
use names::{exercises_in, moodle_parts, students_called};

use super::languages::{Language, Source};
use crate::diagnostic::italian::{io_cause, listed_names};
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::class_list::Student;
use crate::source::decode;
use crate::system::files;

#[derive(Clone, Debug, serde::Serialize)]
pub struct Unassigned {
    pub file: String,
    #[serde(rename = "motivo")]
    pub reason: String,
}

/// What a student has for one exercise.
#[derive(Clone, Debug)]
pub enum Work {
    Missing,
    /// Missing, but some file that may be theirs could not be placed.
    Unplaced,
    Several(Vec<String>),
    File {
        main: Found,
        language: Language,
        companions: Vec<Found>,
    },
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

pub struct Request<'a> {
    pub root: &'a Path,
    pub skipped: &'a [PathBuf],
    pub exercises: &'a [String],
    /// The name in each exercise's prototype.
    pub functions: &'a [Option<String>],
    pub class: Option<&'a [Student]>,
    pub student: Option<&'a str>,
    pub exercise: Option<usize>,
}

/// A name as the files give it, with Moodle's number.
type Owner = (String, Option<String>);

/// A student's file, with the parts of its path that are the student's own.
type Owned = (Found, Vec<String>);

fn read(found: &Found) -> std::result::Result<String, String> {
    let bytes = files::read(found.contents.as_ref()?, MAX_SOURCE_BYTES).map_err(|cause| io_cause(&cause))?;
    decode(&bytes).map_err(|kind| kind.to_string())
}

pub fn load(main: &Found, language: Language, companions: &[Found]) -> std::result::Result<Source, String> {
    let companions = companions.iter().map(|found| Ok((own_name(found).into(), read(found)?)));
    let companions = companions.collect::<std::result::Result<_, String>>()?;
    Ok(Source { name: own_name(main).into(), language, text: read(main)?, companions })
}

/// Without what Moodle puts in front.
pub fn own_name(found: &Found) -> &str {
    moodle_parts(found.name()).map_or(found.name(), |(.., name)| name)
}

impl Request<'_> {
    pub fn collect(&self) -> Result<Submissions> {
        let Gathered { mut files, store, .. } = gather::gather(self.root, self.skipped)?;
        let is_one_file = self.root.is_file() && split_name(&self.root.to_string_lossy()).1 != "zip";
        let mut unassigned = Vec::new();
        let mut shared: Vec<Found> = files
            .extract_if(.., |it| {
                it.path.len() == 1 && it.name().ends_with(".h") && moodle_parts(it.name()).is_none()
            })
            .collect();
        if is_one_file {
            shared = headers_beside(self.root);
        }
        let mut owners = self.owners(files, is_one_file, &mut unassigned);
        owners.sort_keys();

        let mut people: IndexMap<String, (Student, Option<String>, Vec<Owned>)> = IndexMap::new();
        people.extend(
            self.class.into_iter().flatten().map(|it| (it.id.clone(), (it.clone(), None, Vec::new()))),
        );
        // Whoever seems to have handed in nothing may be the author of a file without an owner.
        let mut has_strangers = !unassigned.is_empty();
        let identified: Vec<_> = owners.keys().map(|owner| self.identify(owner, &owners)).collect();
        for (((_, participant), files), student) in owners.into_iter().zip(identified) {
            match student {
                Ok(student) => {
                    let person = people.entry(student.id.clone()).or_insert((student, None, Vec::new()));
                    person.1 = participant.or(person.1.take());
                    person.2.extend(files);
                }
                Err(why) => {
                    has_strangers = true;
                    unassigned.extend(files.iter().map(|(found, _)| found.unassigned(&why)));
                }
            }
        }
        if let Some(wanted) = self.student {
            let found = students_called(wanted, people.values().map(|person| &person.0));
            let &[Student { id, .. }] = &found[..] else {
                let problem =
                    if found.is_empty() { "non c'è nessuno studente" } else { "c'è più di uno studente" };
                return Err(Diagnostic::usage(format!("{problem} che si chiama `{wanted}`")));
            };
            let id = id.clone();
            people.retain(|known, _| *known == id);
        } else if is_one_file {
            people.retain(|_, person| !person.2.is_empty());
        }
        let candidate = |(student, participant, files): (_, _, Vec<Owned>)| Candidate {
            student,
            participant,
            work: match files.is_empty() && has_strangers {
                true => vec![Work::Unplaced; self.exercises.len()],
                false => self.place(&files, &shared, &mut unassigned),
            },
        };
        let candidates = people.into_values().map(candidate).collect();
        Ok(Submissions { candidates, unassigned, _store: store })
    }

    fn owners(
        &self,
        files: Vec<Found>,
        is_one_file: bool,
        unassigned: &mut Vec<Unassigned>,
    ) -> IndexMap<Owner, Vec<Owned>> {
        let root_name = self
            .root
            .canonicalize()
            .ok()
            .and_then(|it| Some(it.file_stem()?.to_string_lossy().into_owned()))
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
                        && Language::of_extension(&split_name(&path[0]).1).is_none() =>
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
            owners.entry((name, number)).or_default().push((found, own));
        }
        owners
    }

    /// Whether there are no subfolders, and half the files or more are named after an exercise alone.
    fn is_one_students(&self, files: &[Found]) -> bool {
        let stems: Vec<&str> =
            files.iter().filter(|it| it.contents.is_ok()).map(|it| split_name(it.name()).0).collect();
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
            files.iter().any(|found| found.path.get(1).is_some_and(|it| moodle_parts(it).is_some()));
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

    fn identify(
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

    /// Gives each of a student's files its exercise.
    fn place(&self, files: &[Owned], shared: &[Found], unassigned: &mut Vec<Unassigned>) -> Vec<Work> {
        let listed_before = unassigned.len();
        let mut sources = Vec::new();
        for (found, own) in files {
            match (read(found), Language::of_extension(&split_name(found.name()).1)) {
                (Err(why), _) => unassigned.push(found.unassigned(why)),
                (Ok(text), Some(language)) => sources.push((found, own, language, text)),
                (Ok(_), None) => {}
            }
        }
        let companions: Vec<Vec<Found>> = sources
            .iter()
            .map(|(found, _, language, text)| companions(found, *language, text, files, shared))
            .collect();

        // The files that an exercise's name or number gives come before those that define its function.
        let count = self.exercises.len();
        let (mut named, mut defining) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        let (mut misnamed, mut doubts) = (vec![Vec::new(); count], Vec::new());
        for (place, (found, own, language, text)) in sources.iter().enumerate() {
            let stems = own
                .iter()
                .rev()
                .enumerate()
                .map(|(depth, part)| if depth == 0 { split_name(part).0 } else { part });
            let given = stems
                .map(|stem| exercises_in(stem, self.exercises).0)
                .find(|it| !it.is_empty())
                .unwrap_or_default();
            let is_defined =
                |&it: &usize| self.functions[it].as_ref().is_some_and(|name| language.defines(text, name));
            let defined: Vec<usize> = (0..count).filter(is_defined).collect();
            let is_companion = companions.iter().flatten().any(|it| it.path == found.path);
            let only = self.exercise.or((count == 1).then_some(0));
            match (&given[..], only) {
                _ if is_companion && defined.is_empty() && (given.is_empty() || *language == Language::C) => {
                    continue;
                }
                // A file that has other exercises' functions and not this one's was numbered otherwise.
                (&[exercise], _)
                    if exercise < count
                        && (self.functions[exercise].is_none()
                            || defined.is_empty()
                            || defined.contains(&exercise)) =>
                {
                    named[exercise].push(place);
                }
                (_, Some(exercise)) if defined.is_empty() && (given.is_empty() || count == 1) => {
                    defining[exercise].push(place)
                }
                (&[exercise], _) if exercise < count => misnamed[exercise].push(place),
                _ => {}
            }
            defined.iter().for_each(|&exercise| defining[exercise].push(place));
            doubts.push((place, given.len() > 1));
        }
        let best = |exercise: usize| {
            let claims = [&named, &defining, &misnamed].map(|claims| &claims[exercise]);
            claims.into_iter().find(|places| !places.is_empty()).cloned().unwrap_or_default()
        };
        let chosen: Vec<Vec<usize>> = (0..count).map(best).collect();
        for (place, names_several) in
            doubts.into_iter().filter(|(place, _)| !chosen.iter().any(|it| it.contains(place)))
        {
            let why = if names_several {
                "il nome indica più di un esercizio"
            } else {
                "dal nome non si capisce di quale esercizio è"
            };
            unassigned.push(sources[place].0.unassigned(why));
        }
        let has_unplaced = unassigned.len() > listed_before;
        let work = |(exercise, places): (usize, &Vec<usize>)| match places[..] {
            [] if has_unplaced => Work::Unplaced,
            [] => Work::Missing,
            // Copies of one file, as in a folder and its archive, are one file.
            [first, ..] if places.iter().all(|&it| sources[it].3 == sources[first].3) => Work::File {
                main: sources[first].0.clone(),
                language: sources[first].2,
                companions: companions[first].clone(),
            },
            _ => {
                let why = format!(
                    "c'è più di un file per l'esercizio {}",
                    listed_names([&self.exercises[exercise]])
                );
                unassigned.extend(places.iter().map(|&it| sources[it].0.unassigned(&why)));
                Work::Several(places.iter().map(|&it| sources[it].1.join("/")).collect())
            }
        };
        chosen.iter().enumerate().map(work).collect()
    }
}

/// The files beside `main` that it asks for, and those that they ask for.
fn companions(main: &Found, language: Language, text: &str, files: &[Owned], shared: &[Found]) -> Vec<Found> {
    let folder = |found: &Found| found.path[..found.path.len() - 1].to_vec();
    let near = files
        .iter()
        .map(|it| &it.0)
        .chain(shared)
        .filter(|it| folder(it) == folder(main) && it.path != main.path);
    let (mut wanted, mut found) = (language.wanted_files(text), Vec::<Found>::new());
    while let Some(name) = wanted.pop() {
        let is_new = |it: &&Found| {
            own_name(it).to_lowercase() == name && !found.iter().any(|known| known.path == it.path)
        };
        let Some((file, Ok(text))) = near.clone().find(is_new).map(|file| (file, read(file))) else {
            continue;
        };
        if language != Language::C || !language.defines(&text, "main") {
            wanted.extend(language.wanted_files(&text));
            found.push(file.clone());
        }
    }
    found
}

fn headers_beside(file: &Path) -> Vec<Found> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let entries = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|it| it.file_type().is_ok_and(|it| it.is_file()));
    let found = entries.map(|entry| Found {
        path: vec![entry.file_name().to_string_lossy().into()],
        contents: Ok(entry.path()),
    });
    found.filter(|found| found.name().ends_with(".h")).collect()
}
