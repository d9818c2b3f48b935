//! How a class's files are laid out, and so which part of a path names the student.

use std::collections::HashSet;

use super::found::{Aside, Found, is_source, not_a_source, split_name};
use super::names::{MoodleName, looks_like_a_person, moodle_parts, students_called, without_copy_number};
use super::{Intake, teams};

const NAMELESS: &str = "dal nome non si capisce di chi è";

pub struct Layout<'a> {
    intake: &'a Intake<'a>,
    /// How many folders wrap the class.
    depth: usize,
    /// Of the innermost of those, or else of the folder or archive itself.
    name: String,
    kind: Kind,
    /// The names that Google Drive has numbered, as it does when several files have one.
    repeated: HashSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    OneFile,
    OneStudent,
    Teams,
    Class,
}

/// A student as the files name them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Owner {
    pub name: String,
    pub moodle: Option<MoodleName>,
}

impl<'a> Layout<'a> {
    /// It also sets aside the files that the layout shows to be superseded.
    pub fn of(intake: &'a Intake<'a>, files: &mut [Found], is_one_file: bool) -> Layout<'a> {
        let root = intake.root.canonicalize().unwrap_or_default();
        let name = if root.is_dir() { root.file_name() } else { root.file_stem() };
        let name = name.unwrap_or_default().to_string_lossy().into_owned();
        let mut layout = Layout { intake, depth: 0, name, kind: Kind::Class, repeated: HashSet::new() };
        if is_one_file {
            return Layout { kind: Kind::OneFile, ..layout };
        } else if let Some(depth) = teams::depth(files) {
            teams::keep_latest(files, depth, intake.title, intake.exercises);
            return Layout { kind: Kind::Teams, depth, ..layout };
        }
        let is_telling = |found: &&Found| {
            let may_be_work = found.aside.is_none() && (found.path.len() > 1 || is_source(found.name()));
            may_be_work || moodle_parts(&found.path[0]).is_some()
        };
        let work: Vec<&Found> = files.iter().filter(is_telling).collect();
        if layout.is_wrapped(&work) {
            (layout.depth, layout.name) = (1, work[0].path[0].clone());
        }
        let loose = work.iter().filter(|found| found.path.len() == layout.depth + 1);
        let stems = loose.filter_map(|found| without_copy_number(split_name(found.name()).0));
        layout.repeated = stems.map(String::from).collect();
        if layout.is_one_students(&work) {
            layout.kind = Kind::OneStudent;
        }
        layout
    }

    /// Whether there is one folder, with the class inside that.
    fn is_wrapped(&self, files: &[&Found]) -> bool {
        let Some(top) = files.first().map(|found| &found.path[0]) else { return false };
        let is_single = files.iter().all(|found| found.path.len() > 1 && found.path[0] == *top);
        if !is_single || moodle_parts(top).is_some() || self.is_in_class(top) {
            return false;
        }
        let inside = || files.iter().map(|found| (found, split_name(&found.path[1]).0));
        let is_moodle = files.iter().any(|found| moodle_parts(&found.path[1]).is_some());
        let names = inside().map(|(_, stem)| self.person_in(stem));
        let people: HashSet<String> = names.filter(|name| self.is_person(name)).collect();
        let says_more = |stem: &str| !self.intake.exercises.mentioned_in(stem).rest.is_empty();
        let is_its_own_archive = *top == self.name && inside().any(|(_, stem)| says_more(stem));
        let has_several_folders = inside().any(|(found, stem)| {
            found.path.len() > 2 && says_more(stem) && found.path[1] != files[0].path[1]
        });
        let is_archive_of_class = self.intake.root.is_file() && (is_its_own_archive || has_several_folders);
        // One student's `Somma Numeri.c` and `Media Voti.c` look like two people's too.
        let is_telling = inside().any(|(_, stem)| stem.contains(" - ")) || !self.is_person(top);
        let has_several_people = people.len() > if is_telling { 1 } else { 5 };
        let is_download = is_from_drive(&self.name, top) || top.ends_with(GITHUB_SUFFIX);
        is_moodle || is_download || is_archive_of_class || has_several_people
    }

    /// Whether there are no subfolders, and half the files or more are named after an exercise alone.
    fn is_one_students(&self, files: &[&Found]) -> bool {
        let Intake { exercises, exercise, student, .. } = self.intake;
        let sources = files.iter().filter(|found| found.contents.is_ok() && is_source(found.name()));
        let stems: Vec<&str> = sources.map(|found| split_name(found.name()).0).collect();
        let named =
            stems.iter().filter(|stem| stem.parse::<u64>().is_err() && exercises.is_name(stem)).count();
        let is_flat = files.iter().all(|found| found.path.len() == self.depth + 1);
        let may_be_many = (!self.repeated.is_empty() && student.is_none())
            || stems.iter().any(|stem| stem.contains(" - ") && self.is_person(&self.person_in(stem)));
        is_flat
            && !may_be_many
            && exercises.count() > 1
            && exercise.is_none()
            && 2 * named >= stems.len().max(1)
    }

    fn is_in_class(&self, name: &str) -> bool {
        self.intake.class.is_some_and(|class| !students_called(name, class.iter()).is_empty())
    }

    fn is_person(&self, name: &str) -> bool {
        self.is_in_class(name) || (self.intake.class.is_none() && looks_like_a_person(name))
    }

    /// What a file's name says besides its exercise. Google joins the two with ` - `, either way round.
    fn person_in(&self, stem: &str) -> String {
        let stem = without_copy_number(stem).unwrap_or(stem);
        let exercises = self.intake.exercises;
        let parts: Vec<&str> =
            stem.split(" - ").map(str::trim).filter(|part| !exercises.is_name(part)).collect();
        let people: Vec<&str> = parts.iter().copied().filter(|part| self.is_person(part)).collect();
        match (&parts[..], &people[..]) {
            ([only], _) | (_, [only]) if stem.contains(" - ") => only.to_string(),
            _ if self.stem_is_the_name() => stem.into(),
            _ => exercises.mentioned_in(stem).rest,
        }
    }

    /// With one exercise and no register, a file's name has nothing else to say.
    fn stem_is_the_name(&self) -> bool {
        self.intake.exercises.has_only_ever_been_one() && self.intake.class.is_none()
    }

    /// The file's owner and the parts of its path that they chose, or why it has no owner.
    pub fn owner(&self, found: &Found) -> Result<(Owner, Vec<String>), String> {
        let unusable = || found.contents.clone().err().unwrap_or_else(not_a_source);
        let is_inside = self.depth == 0 || self.kind == Kind::Teams || found.path[0] == self.name;
        let path =
            found.path.get(self.depth..).filter(|path| is_inside && !path.is_empty()).ok_or_else(unusable)?;
        let called = |name: &str, own: &[String]| Ok((Owner { name: name.into(), moodle: None }, own.into()));
        if self.kind == Kind::OneFile {
            called(self.intake.student.unwrap_or(split_name(&path[0]).0), path)
        } else if let Some((moodle, rest)) = moodle_parts(&path[0]) {
            Ok((
                Owner { name: moodle.name.clone(), moodle: Some(moodle) },
                [&[rest.into()], &path[1..]].concat(),
            ))
        } else if self.kind == Kind::Teams && teams::version(found, self.depth).is_none() {
            Err("non è tra i file consegnati in Teams".into())
        } else if self.kind == Kind::OneStudent && path[0] != ".." {
            called(self.intake.student.unwrap_or(&self.name), path)
        } else if path[0] == ".." || (path.len() == 1 && !is_source(found.name())) {
            Err(unusable())
        } else if path.len() == 1 {
            self.owner_of_loose(&path[0]).and_then(|(name, own)| called(&name, &[own]))
        } else {
            called(self.without_repository_prefix(&path[0]), &path[1..])
        }
    }

    /// For a file that is in nobody's folder: its owner, and its name as far as that tells the exercise.
    fn owner_of_loose(&self, file: &str) -> Result<(String, String), String> {
        let (stem, extension) = split_name(file);
        let person = if stem.parse::<u64>().is_ok() { stem.into() } else { self.person_in(stem) };
        let is_repeated = self.repeated.contains(without_copy_number(stem).unwrap_or(stem));
        if is_repeated && !self.is_person(&person) {
            Err(NAMELESS.into())
        } else if person == stem && (self.stem_is_the_name() || stem.parse::<u64>().is_ok()) {
            Ok((person, format!("consegna.{extension}")))
        } else if !person.is_empty() {
            Ok((person, file.into()))
        } else if let Some(student) = self.intake.student {
            Ok((student.into(), file.into()))
        } else if (self.depth == 0 && self.intake.exercise.is_some()) || self.is_in_class(&self.name) {
            Ok((self.name.clone(), file.into()))
        } else {
            Err(NAMELESS.into())
        }
    }

    /// Whether a loose leftover may be all that somebody handed in. If so, it gives their name.
    pub fn lone_program(&self, found: &Found) -> Option<String> {
        let (stem, extension) = split_name(found.name());
        let is_loose = found.path.len() == self.depth + 1 && found.aside == Some(Aside::Leftover);
        (is_loose && extension == "exe").then(|| self.person_in(stem)).filter(|name| !name.is_empty())
    }

    /// Whether all that speaks of `owner` is the name of a loose file, which looks like no person's.
    pub fn is_only_a_guess(&self, owner: &Owner, found: &Found) -> bool {
        let is_loose = self.kind == Kind::Class && found.path.len() == self.depth + 1;
        is_loose && owner.moodle.is_none() && !self.is_person(&owner.name)
    }

    /// GitHub Classroom clones `verifica-NAME` for each student into `verifica-submissions`.
    fn without_repository_prefix<'b>(&self, folder: &'b str) -> &'b str {
        let assignment = self.name.strip_suffix(GITHUB_SUFFIX);
        assignment.and_then(|name| folder.strip_prefix(name)?.strip_prefix('-')).unwrap_or(folder)
    }
}

const GITHUB_SUFFIX: &str = "-submissions";

/// Google Drive calls its archive of `Verifica` `Verifica-20261225T085000Z-001`.
fn is_from_drive(archive: &str, folder: &str) -> bool {
    let stamp = archive.strip_prefix(folder).and_then(|rest| rest.strip_prefix('-')?.get(..16));
    stamp.is_some_and(|stamp| stamp.replace(|c: char| c.is_ascii_digit(), "") == "TZ")
}
