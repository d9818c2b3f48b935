//! Which exercise each of one student's files is for.
//!
//! A file makes claims on exercises, by its name and by the functions that it defines. Each exercise
//! goes to the files with the strongest claim on it.

use super::gather::{Found, split_name};
use super::names::exercises_in;
use super::{Intake, Owned, Submission, Unassigned, Work};
use crate::diagnostic::italian::listed_names;
use crate::grade::languages;

/// A file that could be a submission.
struct Program<'a> {
    file: &'a Owned,
    text: String,
    submission: Submission,
    clues: Clues,
}

/// What tells which exercise a file is for.
#[derive(Default)]
struct Clues {
    /// The exercises that its name gives, or else its folder's. A number that is no exercise's is past the last.
    named: Vec<usize>,
    /// Those whose function it defines.
    defined: Vec<usize>,
    /// Another file asks for it, and it has no reason to be a submission itself.
    is_helper: bool,
}

/// The strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Named,
    /// It defines the exercise's function, or there is no other exercise that it could be for.
    Inferred,
    /// It has the exercise's name but only other exercises' functions, so it was numbered otherwise.
    Misnamed,
}

impl Intake<'_> {
    /// Gives the student's work on each exercise, and lists the files that have no place.
    pub(super) fn place(
        &self,
        files: &[Owned],
        shared: &[Found],
        unassigned: &mut Vec<Unassigned>,
    ) -> Vec<Work> {
        let listed_before = unassigned.len();
        let programs = self.programs(files, shared, unassigned);
        let chosen: Vec<Vec<&Program>> =
            (0..self.exercises.len()).map(|exercise| self.strongest(&programs, exercise)).collect();
        let is_chosen =
            |program: &Program| chosen.iter().flatten().any(|other| std::ptr::eq(*other, program));
        for program in programs.iter().filter(|program| !program.clues.is_helper && !is_chosen(program)) {
            unassigned.push(program.file.found.unassigned(match program.clues.named.len() {
                2.. => "il nome indica più di un esercizio",
                _ => "dal nome non si capisce di quale esercizio è",
            }));
        }
        let absence = if unassigned.len() > listed_before { Work::Unplaced } else { Work::Missing };
        let each = self.exercises.iter().zip(&chosen);
        each.map(|(exercise, rivals)| work(exercise, rivals, unassigned).unwrap_or_else(|| absence.clone()))
            .collect()
    }

    fn programs<'a>(
        &self,
        files: &'a [Owned],
        shared: &[Found],
        unassigned: &mut Vec<Unassigned>,
    ) -> Vec<Program<'a>> {
        let mut programs = Vec::new();
        for file in files {
            match (file.found.read(), languages::of_extension(&file.found.extension())) {
                (Err(why), _) => unassigned.push(file.found.unassigned(why)),
                (Ok(_), None) => {}
                (Ok(text), Some(language)) => {
                    let outline = language.outline(&text);
                    let is_defined = |&exercise: &usize| {
                        self.functions[exercise].as_ref().is_some_and(|name| outline.defines(name))
                    };
                    let defined = (0..self.exercises.len()).filter(is_defined).collect();
                    let clues = Clues { named: self.named_by(&file.own_path), defined, is_helper: false };
                    let mut submission =
                        Submission { main: file.found.clone(), language, companions: Vec::new() };
                    submission.add_companions(
                        outline.imports,
                        files.iter().map(|other| &other.found).chain(shared),
                    );
                    programs.push(Program { file, text, submission, clues });
                }
            }
        }
        let asked_for: Vec<Found> =
            programs.iter().flat_map(|program| program.submission.companions.clone()).collect();
        for Program { submission, clues, .. } in &mut programs {
            let has_no_claim =
                clues.defined.is_empty() && (clues.named.is_empty() || submission.language.is_only_a_part());
            clues.is_helper =
                has_no_claim && asked_for.iter().any(|companion| companion.path == submission.main.path);
        }
        programs
    }

    fn named_by(&self, path: &[String]) -> Vec<usize> {
        let Some((file, folders)) = path.split_last() else { return Vec::new() };
        let names = [split_name(file).0].into_iter().chain(folders.iter().rev().map(String::as_str));
        names
            .map(|name| exercises_in(name, self.exercises).0)
            .find(|named| !named.is_empty())
            .unwrap_or_default()
    }

    fn strongest<'a, 'b>(&self, programs: &'a [Program<'b>], exercise: usize) -> Vec<&'a Program<'b>> {
        let claim = |program: &Program| self.claim(&program.clues, exercise);
        let strongest = programs.iter().filter_map(claim).min();
        programs.iter().filter(|program| strongest.is_some() && claim(program) == strongest).collect()
    }

    fn claim(&self, clues: &Clues, exercise: usize) -> Option<Claim> {
        let (is_named, is_defined) = (clues.named == [exercise], clues.defined.contains(&exercise));
        let has_other_functions =
            self.functions[exercise].is_some() && !clues.defined.is_empty() && !is_defined;
        let is_the_only_one =
            self.exercises.len() == 1 || (self.exercise == Some(exercise) && clues.named.is_empty());
        if clues.is_helper {
            None
        } else if is_named && !has_other_functions {
            Some(Claim::Named)
        } else if is_defined || (is_the_only_one && clues.defined.is_empty()) {
            Some(Claim::Inferred)
        } else {
            is_named.then_some(Claim::Misnamed)
        }
    }
}

/// `None` if no file is for this exercise.
fn work(exercise: &str, rivals: &[&Program], unassigned: &mut Vec<Unassigned>) -> Option<Work> {
    let first = rivals.first()?;
    // Copies of one file, as in a folder and its archive, are one file.
    if rivals.iter().all(|rival| rival.text == first.text) {
        return Some(Work::File(first.submission.clone()));
    }
    let why = format!("c'è più di un file per l'esercizio {}", listed_names([exercise]));
    unassigned.extend(rivals.iter().map(|rival| rival.file.found.unassigned(&why)));
    Some(Work::Several(rivals.iter().map(|rival| rival.file.own_path.join("/")).collect()))
}

impl Submission {
    /// Adds the files beside the main one that its `imports` stand for, and those that they ask for.
    fn add_companions<'a>(&mut self, imports: Vec<String>, files: impl Iterator<Item = &'a Found>) {
        let folder = |found: &Found| found.path[..found.path.len() - 1].to_vec();
        let mut beside: Vec<&Found> = files
            .filter(|found| folder(found) == folder(&self.main) && found.path != self.main.path)
            .collect();
        let language = self.language;
        let files_for =
            |imports: Vec<String>| imports.into_iter().flat_map(|import| language.files_for(&import));
        let mut wanted: Vec<String> = files_for(imports).collect();
        while let Some(name) = wanted.pop() {
            let Some(place) = beside.iter().position(|found| found.own_name().to_lowercase() == name) else {
                continue;
            };
            let found = beside.remove(place);
            let outline = found.read().map(|text| language.outline(&text));
            if let Some(outline) = outline.ok().filter(|outline| language.can_accompany(outline)) {
                wanted.extend(files_for(outline.imports));
                self.companions.push(found.clone());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::exercise::Cancellation;

    /// A program, and then the functions `f` and `g`.
    fn claims(clues: Clues, only: Option<usize>) -> [Option<Claim>; 3] {
        let intake = Intake {
            root: Path::new(""),
            skipped: &[],
            exercises: &["uno", "due", "tre"].map(String::from),
            functions: &[None, Some("f".into()), Some("g".into())],
            class: None,
            student: None,
            exercise: only,
            cancellation: &Cancellation::default(),
        };
        [0, 1, 2].map(|exercise| intake.claim(&clues, exercise))
    }

    fn clues(named: &[usize], defined: &[usize]) -> Clues {
        Clues { named: named.into(), defined: defined.into(), is_helper: false }
    }

    #[test]
    fn a_name_claims_its_exercise_and_a_function_its_own() {
        assert_eq!(claims(clues(&[0], &[2]), None), [Some(Claim::Named), None, Some(Claim::Inferred)]);
        assert_eq!(claims(clues(&[], &[1, 2]), None), [None, Some(Claim::Inferred), Some(Claim::Inferred)]);
    }

    #[test]
    fn a_file_that_was_numbered_otherwise_has_a_weak_claim() {
        assert_eq!(claims(clues(&[1], &[2]), None), [None, Some(Claim::Misnamed), Some(Claim::Inferred)]);
    }

    #[test]
    fn a_file_that_says_nothing_goes_to_the_chosen_exercise() {
        assert_eq!(claims(clues(&[], &[]), None), [None; 3]);
        assert_eq!(claims(clues(&[], &[]), Some(1)), [None, Some(Claim::Inferred), None]);
        assert_eq!(claims(clues(&[0], &[]), Some(1)), [Some(Claim::Named), None, None]);
    }

    #[test]
    fn two_names_or_a_helper_claim_nothing() {
        assert_eq!(claims(clues(&[0, 1], &[]), None), [None; 3]);
        assert_eq!(claims(Clues { is_helper: true, ..clues(&[0], &[]) }, Some(0)), [None; 3]);
    }
}
