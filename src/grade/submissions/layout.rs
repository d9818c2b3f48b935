//! How a class's files are laid out, and so which part of a path names the student.

use std::collections::HashSet;

use super::found::{Aside, Found, is_source, not_a_source, split_name};
use super::loose::LooseNames;
use super::names::{MoodleName, moodle_parts, name_key};
use super::{Intake, teams};

const NAMELESS: &str = "dal nome non si capisce di chi è";
const GITHUB_SUFFIX: &str = "-submissions";
/// One student's `Somma Numeri.c` and `Media Voti.c` look like two people's, but few have more such files.
const MAX_OWN_TITLES: usize = 5;

pub struct Layout<'a> {
    intake: &'a Intake<'a>,
    /// How many folders wrap the class.
    depth: usize,
    /// The name of the folder that wraps the class, or else of the submissions' own folder or archive.
    name: String,
    kind: Kind,
    loose: LooseNames<'a>,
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

impl Owner {
    pub fn number(&self) -> Option<&str> {
        self.moodle.as_ref()?.number.as_deref()
    }
}

/// The stems of the files that lie directly under so many folders.
fn stems<'a>(files: &[&'a Found], depth: usize) -> Vec<&'a str> {
    let loose = files.iter().filter(|found| found.path.len() == depth + 1 && is_source(found.name()));
    loose.map(|found| split_name(found.name()).0).collect()
}

impl<'a> Layout<'a> {
    /// Finding the layout also sets aside the files that the layout shows to be superseded.
    pub fn of(intake: &'a Intake<'a>, files: &mut [Found], is_one_file: bool) -> Layout<'a> {
        let root = dunce::canonicalize(intake.root).unwrap_or_default();
        let name = if root.is_dir() { root.file_name() } else { root.file_stem() };
        let name = name.unwrap_or_default().to_string_lossy().into_owned();
        let mut layout =
            Layout { intake, depth: 0, name, kind: Kind::Class, loose: LooseNames::among(intake, &[]) };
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
        if let Some(wrapper) = layout.wrapper(&work) {
            (layout.depth, layout.name) = (1, wrapper.into());
        }
        layout.loose = LooseNames::among(intake, &stems(&work, layout.depth));
        if layout.is_one_students(&work) {
            layout.kind = Kind::OneStudent;
        }
        layout
    }

    /// The only folder, if it holds a class rather than one student's work.
    fn wrapper<'b>(&self, files: &[&'b Found]) -> Option<&'b str> {
        let top = &files.first()?.path[0];
        let is_single = files.iter().all(|found| found.path.len() > 1 && found.path[0] == *top);
        if !is_single || moodle_parts(top).is_some() || self.intake.is_in_class(top) {
            return None;
        }
        let is_class = self.is_download(top, files)
            || self.is_zipped_class(top, files)
            || self.has_several_people(top, files);
        is_class.then_some(top)
    }

    fn is_download(&self, top: &str, files: &[&Found]) -> bool {
        let is_moodle = files.iter().any(|found| moodle_parts(&found.path[1]).is_some());
        is_moodle || is_from_drive(&self.name, top) || top.ends_with(GITHUB_SUFFIX)
    }

    /// `3A.zip` with `3A/rossi.c`, or any archive with `classe/rossi/…` and `classe/neri/…`.
    fn is_zipped_class(&self, top: &str, files: &[&Found]) -> bool {
        let may_name_student =
            |found: &Found| !self.intake.exercises.mentioned_in(split_name(&found.path[1]).0).rest.is_empty();
        let is_another_folder = |found: &Found| found.path.len() > 2 && found.path[1] != files[0].path[1];
        let shows_class =
            |found: &&Found| may_name_student(found) && (top == self.name || is_another_folder(found));
        self.intake.root.is_file() && files.iter().any(shows_class)
    }

    fn has_several_people(&self, top: &str, files: &[&Found]) -> bool {
        let inside: Vec<&str> = files.iter().map(|found| split_name(&found.path[1]).0).collect();
        let names = LooseNames::among(self.intake, &inside);
        let evident: HashSet<String> =
            inside.iter().filter_map(|stem| names.evident_person_in(stem)).collect();
        let likely: HashSet<&str> =
            inside.iter().copied().filter(|stem| self.intake.is_person(stem)).collect();
        let most_for_one = if self.intake.is_person(top) { MAX_OWN_TITLES } else { 1 };
        evident.len() > 1 || likely.len() > most_for_one
    }

    /// Whether there are no subfolders, no file is another person's, and half the files or more are named
    /// after an exercise alone.
    fn is_one_students(&self, files: &[&Found]) -> bool {
        let Intake { exercises, is_for_one_exercise, student, .. } = self.intake;
        let stems = stems(files, self.depth);
        let named =
            stems.iter().filter(|stem| stem.parse::<u64>().is_err() && exercises.is_name(stem)).count();
        let is_flat = files.iter().all(|found| found.path.len() == self.depth + 1);
        let mut people = stems.iter().filter_map(|stem| self.loose.evident_person_in(stem));
        let has_others = people.any(|person| name_key(&person) != name_key(student.unwrap_or(&self.name)));
        let may_be_many = has_others || (self.loose.has_repeats() && student.is_none());
        is_flat
            && !may_be_many
            && exercises.count() > 1
            && !is_for_one_exercise
            && 2 * named >= stems.len().max(1)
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
            let owner = Owner { name: moodle.name.clone(), moodle: Some(moodle) };
            Ok((owner, [&[rest.into()], &path[1..]].concat()))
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
        let person = self.loose.person_in(stem);
        if self.loose.is_anybodys(stem) {
            Err(NAMELESS.into())
        } else if person.is_empty() {
            Ok((self.implied_owner().ok_or(NAMELESS)?.into(), file.into()))
        } else if person == stem {
            Ok((person, format!("consegna.{extension}")))
        } else {
            Ok((person, file.into()))
        }
    }

    /// The owner of a loose file whose name gives only the exercise.
    fn implied_owner(&self) -> Option<&str> {
        let is_own_folder =
            (self.depth == 0 && self.intake.is_for_one_exercise) || self.intake.is_in_class(&self.name);
        self.intake.student.or(is_own_folder.then_some(&self.name))
    }

    /// Whether a loose leftover may be all that somebody handed in. If so, it gives their name.
    pub fn lone_program(&self, found: &Found) -> Option<String> {
        let (stem, extension) = split_name(found.name());
        let is_loose = found.path.len() == self.depth + 1 && found.aside == Some(Aside::Leftover);
        (is_loose && extension == "exe").then(|| self.loose.person_in(stem)).filter(|name| !name.is_empty())
    }

    /// Whether all that speaks of `owner` is the name of a loose file, which looks like no person's.
    pub fn is_only_a_guess(&self, owner: &Owner, found: &Found) -> bool {
        let is_loose = self.kind == Kind::Class && found.path.len() == self.depth + 1;
        is_loose && owner.moodle.is_none() && !self.intake.is_person(&owner.name)
    }

    /// GitHub Classroom clones `verifica-NAME` for each student into `verifica-submissions`.
    fn without_repository_prefix<'b>(&self, folder: &'b str) -> &'b str {
        let assignment = self.name.strip_suffix(GITHUB_SUFFIX);
        assignment.and_then(|name| folder.strip_prefix(name)?.strip_prefix('-')).unwrap_or(folder)
    }
}

/// Google Drive calls its archive of `Verifica` `Verifica-20261225T085000Z-001`.
fn is_from_drive(archive: &str, folder: &str) -> bool {
    let stamp =
        archive.strip_prefix(folder).and_then(|rest| rest.strip_prefix('-')?.get(.."20261225T085000Z".len()));
    stamp.is_some_and(|stamp| stamp.replace(|c: char| c.is_ascii_digit(), "") == "TZ")
}
