//! Which exercise each of one student's files is for.
//!
//! A file makes claims on exercises, by its name and by the functions that it defines. Each exercise
//! goes to the files with the strongest claim on it.

use super::exercises::{Mention, NO_SUCH_NUMBER};
use super::found::{Aside, Found, is_source, not_a_source, split_name};
use super::owners::{Owned, Person};
use super::{Intake, Submission, Unassigned, Work};
use crate::diagnostic::italian::listed_names;

/// Enough to show what a student handed in, where none of it is a program.
const MAX_LISTED_ASIDE: usize = 5;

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
    /// The one that the teacher has given it to.
    given: Option<usize>,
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
    Given,
    Named,
    /// It defines the exercise's function, or there is no other exercise that it could be for.
    Inferred,
    /// It has the exercise's name but only other exercises' functions, so it was numbered otherwise.
    Misnamed,
}

impl Intake<'_> {
    /// Gives the student's work on each exercise, and the files that have no place.
    pub(super) fn place(
        &self,
        files: &[Owned],
        shared: &[Found],
        are_numbers_suspect: bool,
    ) -> (Vec<Work>, Vec<Unassigned>) {
        let mut unassigned = Vec::new();
        let programs = self.programs(files, shared, are_numbers_suspect, &mut unassigned);
        let chosen: Vec<Vec<&Program>> =
            (0..self.exercises.count()).map(|exercise| self.strongest(&programs, exercise)).collect();
        unassigned.extend(self.left_over(&programs, &chosen));
        if programs.is_empty() && unassigned.is_empty() {
            unassigned.extend(files.iter().filter_map(|file| self.set_aside(file)).take(MAX_LISTED_ASIDE));
        } else {
            let stands_alone = |file: &&Owned| self.is_trace_of_missing(file, &chosen);
            unassigned.extend(files.iter().filter(stands_alone).filter_map(|file| self.set_aside(file)));
        }
        let absence = if unassigned.is_empty() { Work::Missing } else { Work::Unplaced };
        let each = |(exercise, rivals): (usize, &Vec<&Program>)| {
            work(self.exercises.name(exercise), rivals, &mut unassigned).unwrap_or_else(|| absence.clone())
        };
        (chosen.iter().enumerate().map(each).collect(), unassigned)
    }

    /// The programs that no exercise has taken, unless the teacher has chosen another in their place.
    fn left_over(&self, programs: &[Program], chosen: &[Vec<&Program>]) -> Vec<Unassigned> {
        let is_chosen =
            |program: &Program| chosen.iter().flatten().any(|other| std::ptr::eq(other.file, program.file));
        let was_passed_over = |program: &Program| {
            let mut given = programs.iter().filter_map(|other| other.clues.given);
            given.any(|exercise| self.claim(&program.clues, exercise).is_some())
        };
        let listed = |program: &Program| {
            program.file.found.unassigned(match program.clues.named.len() {
                2.. => "il nome indica più di un esercizio",
                _ => "dal nome non si capisce di quale esercizio è",
            })
        };
        programs
            .iter()
            .filter(|program| !program.clues.is_helper && !is_chosen(program) && !was_passed_over(program))
            .map(listed)
            .collect()
    }

    /// Whether a third of those who number their files have a number past the last exercise's. The sheet
    /// that they were given was then longer than this one, and any number may stand for another exercise.
    pub(super) fn are_numbers_suspect(&self, people: &[Person]) -> bool {
        let (mut numbering, mut beyond) = (0, 0);
        for person in people {
            let sources = person.files.iter().filter(|file| is_source(file.found.name()));
            let mentions: Vec<Mention> = sources.map(|file| self.named_by(&file.own_path)).collect();
            numbering += usize::from(mentions.iter().any(|mention| mention.is_only_by_number));
            beyond += usize::from(mentions.iter().any(|mention| mention.places == [NO_SUCH_NUMBER]));
        }
        beyond > 0 && 3 * beyond >= numbering
    }

    fn aside(&self, file: &Owned) -> Option<Aside> {
        let is_removed =
            matches!(self.named_by(&file.own_path).places[..], [place] if self.exercises.is_removed(place));
        file.found.aside.or((is_removed && file.given.is_none()).then_some(Aside::RemovedExercise))
    }

    fn set_aside(&self, file: &Owned) -> Option<Unassigned> {
        Some(file.found.unassigned(self.aside(file)?.reason()?))
    }

    /// Whether it shows that the student did an exercise for which there is no file.
    fn is_trace_of_missing(&self, file: &Owned, chosen: &[Vec<&Program>]) -> bool {
        let is_missing = |place: &usize| chosen.get(*place).is_some_and(Vec::is_empty);
        matches!(file.found.aside, Some(Aside::Leftover | Aside::EarlierVersion))
            && self.named_by(&file.own_path).places.iter().any(is_missing)
    }

    fn program<'a>(
        &self,
        file: &'a Owned,
        beside: &[&Found],
        are_numbers_suspect: bool,
    ) -> Result<Program<'a>, String> {
        let (found, text) = (&file.found, file.found.read()?);
        let may_be_graded = is_source(found.name()) || found.is_pasted() || file.given.is_some();
        if !may_be_graded {
            return Err(not_a_source());
        }
        let language = found.language(&text).ok_or("non sembra un programma")?;
        let outline = language.outline(&text);
        let is_defined =
            |&exercise: &usize| self.functions[exercise].as_ref().is_some_and(|name| outline.defines(name));
        let defined: Vec<usize> = (0..self.exercises.count()).filter(is_defined).collect();
        let Mention { places: named, is_only_by_number, .. } = self.named_by(&file.own_path);
        let is_confirmed = file.given.is_some() || !defined.is_empty() || named == [NO_SUCH_NUMBER];
        let may_be_misplaced = are_numbers_suspect && is_only_by_number && !is_confirmed;
        let mut submission =
            Submission { main: found.clone(), language, companions: Vec::new(), may_be_misplaced };
        submission.add_companions(outline.imports, beside.iter().copied());
        Ok(Program {
            file,
            text,
            submission,
            clues: Clues { given: file.given, named, defined, is_helper: false },
        })
    }

    fn programs<'a>(
        &self,
        files: &'a [Owned],
        shared: &[Found],
        are_numbers_suspect: bool,
        unassigned: &mut Vec<Unassigned>,
    ) -> Vec<Program<'a>> {
        let beside: Vec<&Found> = files.iter().map(|file| &file.found).chain(shared).collect();
        let is_plain_header = |file: &Owned| file.found.is_header() && file.found.read().is_ok();
        let mut programs = Vec::new();
        for file in files.iter().filter(|file| self.aside(file).is_none() && !is_plain_header(file)) {
            match self.program(file, &beside, are_numbers_suspect) {
                Ok(program) => programs.push(program),
                Err(why) => unassigned.push(file.found.unassigned(why)),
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

    /// The exercises that a file's name gives, or else the nearest of its folders that gives any.
    fn named_by(&self, path: &[String]) -> Mention {
        let Some((file, folders)) = path.split_last() else { return Mention::default() };
        let names = [split_name(file).0].into_iter().chain(folders.iter().rev().map(String::as_str));
        let mut mentions = names.map(|name| self.exercises.mentioned_in(name));
        mentions.find(|mention| !mention.places.is_empty()).unwrap_or_default()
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
        let is_implied = self.exercises.count() == 1 || self.implied_exercise == Some(exercise);
        let is_the_only_one =
            self.exercises.has_only_ever_been_one() || (is_implied && clues.named.is_empty());
        if clues.given == Some(exercise) {
            Some(Claim::Given)
        } else if clues.given.is_some() {
            is_defined.then_some(Claim::Inferred)
        } else if clues.is_helper {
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
    Some(Work::Several(
        rivals.iter().map(|rival| rival.file.own_path.join("/").trim_start_matches('/').into()).collect(),
    ))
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
    use super::*;
    use crate::grade::submissions::tests::with_intake;

    fn claims(clues: Clues, only: Option<usize>) -> [Option<Claim>; 3] {
        with_intake(only, |intake| [0, 1, 2].map(|exercise| intake.claim(&clues, exercise)))
    }

    fn clues(named: &[usize], defined: &[usize]) -> Clues {
        Clues { named: named.into(), defined: defined.into(), ..Clues::default() }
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
