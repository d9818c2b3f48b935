//! Who is named by a file that is in nobody's folder, such as `rossi_es2.c` or `es2 - Ada Uno.py`.

use std::collections::{HashMap, HashSet};

use super::Intake;
use super::names::{looks_like_a_person, name_key, students_called, without_copy_number};

/// Google puts it between a file's own name and its author's, either way round.
const GOOGLE_DASH: &str = " - ";

/// What one file's name means depends on how the rest of the class has named theirs.
pub struct LooseNames<'a> {
    intake: &'a Intake<'a>,
    /// The names that Google Drive has numbered, as it does when several files have one.
    repeated: HashSet<String>,
    /// On which side of the dash the names that leave no doubt have their author, if they agree.
    usual_side: Option<usize>,
    /// The first spelling of each name.
    spellings: HashMap<Vec<String>, String>,
}

impl<'a> LooseNames<'a> {
    pub fn among(intake: &'a Intake<'a>, stems: &[&str]) -> LooseNames<'a> {
        let repeated = stems.iter().filter_map(|stem| without_copy_number(stem)).map(String::from).collect();
        let mut names = LooseNames { intake, repeated, usual_side: None, spellings: HashMap::new() };
        let sides: HashSet<usize> = stems.iter().filter_map(|stem| names.evident_side(stem)).collect();
        names.usual_side = sides.iter().copied().next().filter(|_| sides.len() == 1);
        for stem in stems.iter().filter(|_| !intake.is_stem_the_name()) {
            let name = names.written_in(stem);
            names.spellings.entry(name_key(&name)).or_insert(name);
        }
        names
    }

    pub fn has_repeats(&self) -> bool {
        !self.repeated.is_empty()
    }

    /// Whether several files have this name, and it is nobody's.
    pub fn is_anybodys(&self, stem: &str) -> bool {
        self.repeated.contains(uncopied(stem)) && !self.intake.is_person(&self.person_in(stem))
    }

    /// Empty if the name gives only an exercise. `rossi_es2_finale` is Rossi's if there is a `Rossi_es1`.
    pub fn person_in(&self, stem: &str) -> String {
        let before_exercise = self.intake.exercises.mentioned_in(uncopied(stem)).before;
        let written = self.written_in(stem);
        let spelling = |name: &str| self.spellings.get(&name_key(name)).filter(|_| !name.is_empty()).cloned();
        spelling(&before_exercise).or(spelling(&written)).unwrap_or(written)
    }

    /// The person whose name stands beside an exercise's, or is in the register.
    pub fn evident_person_in(&self, stem: &str) -> Option<String> {
        let name = self.person_in(stem);
        let is_beside_something = name != stem || self.intake.is_in_class(&name);
        (is_beside_something && self.intake.is_person(&name)).then_some(name)
    }

    fn written_in(&self, stem: &str) -> String {
        let stem = uncopied(stem);
        let side = self.evident_side(stem).or(self.usual_side);
        match side.zip(sides(stem)) {
            Some((side, both)) => both[side].into(),
            None if self.intake.is_stem_the_name() || stem.parse::<u64>().is_ok() => stem.into(),
            None => self.intake.exercises.mentioned_in(stem).rest,
        }
    }

    /// The side of the dash that has the author: the only one that is not an exercise, or else the only
    /// one that is a person.
    fn evident_side(&self, stem: &str) -> Option<usize> {
        let both = sides(uncopied(stem))?;
        let the_only = |passes: [bool; 2]| match passes {
            [true, false] => Some(0),
            [false, true] => Some(1),
            _ => None,
        };
        the_only(both.map(|side| !self.intake.exercises.is_name(side)))
            .or_else(|| the_only(both.map(|side| self.intake.is_person(side))))
    }
}

fn uncopied(stem: &str) -> &str {
    without_copy_number(stem).unwrap_or(stem)
}

fn sides(stem: &str) -> Option<[&str; 2]> {
    stem.rsplit_once(GOOGLE_DASH).map(|(first, last)| [first.trim(), last.trim()])
}

impl Intake<'_> {
    pub(super) fn is_in_class(&self, name: &str) -> bool {
        self.class.is_some_and(|class| !students_called(name, class.iter()).is_empty())
    }

    pub(super) fn is_person(&self, name: &str) -> bool {
        self.is_in_class(name) || (self.class.is_none() && looks_like_a_person(name))
    }

    /// With one exercise and no register, a file's name has nothing else to say.
    pub(super) fn is_stem_the_name(&self) -> bool {
        self.exercises.has_only_ever_been_one() && self.class.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::submissions::tests::with_intake;

    fn people(stems: &[&str]) -> Vec<String> {
        with_intake(None, |intake| {
            let names = LooseNames::among(intake, stems);
            stems.iter().map(|stem| names.person_in(stem)).collect()
        })
    }

    #[test]
    fn one_students_files_go_together_however_the_name_is_spelt() {
        assert_eq!(
            people(&["Neri_es1", "neri_es2", "NERI es3 finale", "es1_blu", "es2"]),
            ["Neri", "Neri", "Neri", "blu", ""]
        );
    }

    #[test]
    fn a_doubtful_name_is_on_the_side_where_the_others_are() {
        let stems = ["es1 - Ada Uno", "Mio Programma - Bea Due", "main - ciro tre(1)"];
        assert_eq!(people(&stems), ["Ada Uno", "Bea Due", "ciro tre"]);
        assert_eq!(people(&["Ada Uno - es1", "main - Bea Due"]), ["Ada Uno", "Bea Due"]);
    }
}
