//! Whose each file is.

use indexmap::IndexMap;

use super::found::{Aside, Found};
use super::layout::{Layout, Owner};
use super::names::{MoodleName, has_id_inside, name_key, nobody_is_called, students_called};
use super::{Intake, Unassigned, is_one_file};
use crate::exercise::class_list::Student;

/// A student's file.
pub struct Owned {
    pub found: Found,
    /// The parts of its path that the student chose.
    pub own_path: Vec<String>,
    /// The exercise that the teacher has said it is for.
    pub given: Option<usize>,
}

pub struct Person {
    pub student: Student,
    pub moodle: Option<MoodleName>,
    pub files: Vec<Owned>,
}

/// The key is the student's id.
type People = IndexMap<String, Person>;

impl Person {
    fn new(student: Student) -> Person {
        Person { student, moodle: None, files: Vec::new() }
    }
}

impl Intake<'_> {
    /// The class in its own order, or else whoever has a file.
    pub(super) fn people(&self, mut files: Vec<Found>, unassigned: &mut Vec<Unassigned>) -> Vec<Person> {
        let layout = Layout::of(self, &mut files, is_one_file(self.root));
        let given = self.take_assigned(&mut files);
        let owners = owners(&layout, files, unassigned);
        let class = self.class.into_iter().flatten();
        let mut people: People =
            class.map(|student| (student.id.clone(), Person::new(student.clone()))).collect();
        let identified: Vec<_> = owners.keys().map(|owner| self.identify(owner, &owners)).collect();
        for ((owner, files), student) in owners.into_iter().zip(identified) {
            match student {
                Ok(student) => {
                    let person = people.entry(student.id.clone()).or_insert(Person::new(student));
                    person.moodle = owner.moodle.or(person.moodle.take());
                    person.files.extend(files);
                }
                Err(why) => unassigned.extend(worth_listing(&files).map(|found| found.unassigned(&why))),
            }
        }
        for (name, file) in given {
            match self.person_called(name, &mut people) {
                Some(person) => person.files.push(file),
                None => {
                    unassigned.push(file.found.unassigned(format!("l'hai dato a `{name}`, ma non so chi è")))
                }
            }
        }
        people.into_values().collect()
    }

    /// Settles the files that the teacher has dealt with, and gives those that go to a student.
    fn take_assigned(&self, files: &mut [Found]) -> Vec<(&str, Owned)> {
        let mut given = Vec::new();
        for found in files {
            let assignments: Vec<_> =
                self.assignments.iter().filter(|assignment| assignment.is_of(found)).collect();
            for (student, exercise) in assignments.iter().filter_map(|assignment| assignment.to.as_ref()) {
                let (found, own_path) =
                    (Found { aside: None, ..found.clone() }, vec![found.own_name().into()]);
                given.push((student.as_str(), Owned { found, own_path, given: Some(*exercise) }));
            }
            if !assignments.is_empty() {
                found.aside = Some(Aside::Settled);
            }
        }
        given
    }

    /// Without a register, a name that is new adds a student.
    fn person_called<'a>(&self, name: &str, people: &'a mut People) -> Option<&'a mut Person> {
        let student = match students_called(name, people.values().map(|person| &person.student))[..] {
            [known] => known.clone(),
            [] if self.class.is_none() => Student { id: name.into(), name: String::new() },
            _ => return None,
        };
        Some(people.entry(student.id.clone()).or_insert(Person::new(student)))
    }

    fn identify(&self, owner: &Owner, all: &IndexMap<Owner, Vec<Owned>>) -> Result<Student, String> {
        let (name, number) = (&owner.name, owner.number());
        let is_namesake = |other: &Owner| {
            other.number().is_some_and(|other| Some(other) != number)
                && name_key(&other.name) == name_key(name)
        };
        let has_namesake = number.is_some() && all.keys().any(is_namesake);
        let Some(class) = self.class else {
            let is_anonymous = owner.moodle.as_ref().is_some_and(MoodleName::is_anonymous);
            let number = number.filter(|_| has_namesake || is_anonymous);
            let id = number.map_or(name.clone(), |number| format!("{name} {number}"));
            return Ok(Student { id, name: String::new() });
        };
        let mut called = students_called(name, class.iter());
        if called.is_empty() {
            called = with_id_inside(owner, all, class);
        }
        match called[..] {
            [student] if !has_namesake => Ok(student.clone()),
            [] => Err(nobody_is_called(name, class.iter())),
            _ => Err(format!(
                "più di uno studente si chiama `{name}`: metti i file in una cartella che ha per nome la matricola"
            )),
        }
    }
}

/// The students whose id is inside the owner's name, except those whom another owner may stand for.
fn with_id_inside<'a>(
    owner: &Owner,
    all: &IndexMap<Owner, Vec<Owned>>,
    class: &'a [Student],
) -> Vec<&'a Student> {
    let may_be = |other: &Owner, student: &Student| {
        has_id_inside(&other.name, student) || students_called(&other.name, class.iter()) == [student]
    };
    let is_claimed = |student: &Student| all.keys().any(|other| other != owner && may_be(other, student));
    class.iter().filter(|student| has_id_inside(&owner.name, student) && !is_claimed(student)).collect()
}

/// Sorts the files by the owner that their paths give, and lists those that have none.
fn owners(
    layout: &Layout,
    files: Vec<Found>,
    unassigned: &mut Vec<Unassigned>,
) -> IndexMap<Owner, Vec<Owned>> {
    let (mut owners, mut programs) = (IndexMap::<Owner, Vec<Owned>>::new(), Vec::new());
    for found in files {
        match layout.owner(&found) {
            // What the teacher has taken from a name that is nobody's must not leave that name behind.
            Ok((owner, _))
                if found.aside == Some(Aside::Settled) && layout.is_only_a_guess(&owner, &found) => {}
            Ok((owner, own_path)) => {
                owners.entry(owner).or_default().push(Owned { found, own_path, given: None })
            }
            Err(why) if found.aside.is_none() => unassigned.push(found.unassigned(why)),
            Err(_) => programs.extend(layout.lone_program(&found).map(|name| (name, found))),
        }
    }
    for (name, found) in programs {
        if !owners.keys().any(|owner| name_key(&owner.name) == name_key(&name)) {
            unassigned.extend(Aside::Leftover.reason().map(|reason| found.unassigned(reason)));
        }
    }
    owners.sort_keys();
    owners
}

/// Of a stranger's files: the work, or if there is none, whatever shows that they handed something in.
fn worth_listing(files: &[Owned]) -> impl Iterator<Item = &Found> {
    let has_work = files.iter().any(|file| matches!(file.found.aside, None | Some(Aside::Settled)));
    let found = files.iter().map(|file| &file.found);
    found.filter(move |found| found.aside.is_none_or(|aside| !has_work && aside.reason().is_some()))
}
