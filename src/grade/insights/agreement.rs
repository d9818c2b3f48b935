//! When many students give one answer that is not the solution's, the solution may be the wrong one.

use indexmap::IndexMap;

use crate::diagnostic::text::{folded, single_spaced};
use crate::grade::verdict::{Status, Verdict, WrongAnswer};
use crate::grade::{Class, Graded};

/// Two students who agree may only have sat next to each other.
const FEWEST: usize = 3;

pub struct Agreement<'a> {
    pub exercise: &'a str,
    pub answer: &'a WrongAnswer,
    pub students: Vec<&'a Graded>,
    /// How many pass every case.
    pub right: usize,
}

/// At most one for each exercise: the answer of the most students, if they outnumber those who agree
/// with the solution and are a third of those whose program runs.
pub fn agreements(class: &Class) -> Vec<Agreement<'_>> {
    class.columns().into_iter().filter_map(|exercise| agreement(class, exercise)).collect()
}

fn agreement<'a>(class: &'a Class, exercise: &'a str) -> Option<Agreement<'a>> {
    let verdicts: Vec<(&Graded, &Verdict)> =
        class.verdicts().filter(|(_, verdict)| verdict.exercise == exercise).collect();
    let count = |statuses: &[Status]| {
        verdicts.iter().filter(|(_, verdict)| statuses.contains(&verdict.status)).count()
    };
    let (right, wrong) = (count(&[Status::Right, Status::Format]), count(&[Status::Wrong]));
    let mut answers: IndexMap<_, Agreement> = IndexMap::new();
    // An `errore_tipico` is an answer that the teacher has already thought about.
    for &(graded, verdict) in verdicts.iter().filter(|(_, verdict)| verdict.diagnosis.is_none()) {
        for answer in &verdict.wrong_answers {
            let obtained = single_spaced(&folded(&answer.obtained));
            let known = answers.entry((&answer.input, &answer.expected, obtained));
            known
                .or_insert(Agreement { exercise, answer, students: Vec::new(), right })
                .students
                .push(graded);
        }
    }
    let commonest =
        answers.into_values().min_by_key(|agreement| std::cmp::Reverse(agreement.students.len()))?;
    let agreeing = commonest.students.len();
    (agreeing >= FEWEST && agreeing > right && 3 * agreeing >= right + wrong).then_some(commonest)
}

/// An exercise that most get partly wrong, each on their own variant, so that no answers can be compared.
pub struct Stumble<'a> {
    pub exercise: &'a str,
    pub wrong: usize,
    pub right: usize,
}

pub fn stumbles(class: &Class) -> Vec<Stumble<'_>> {
    let unexplained = class.columns().into_iter().filter(|exercise| agreement(class, exercise).is_none());
    unexplained.filter_map(|exercise| stumble(class, exercise)).collect()
}

fn stumble<'a>(class: &'a Class, exercise: &'a str) -> Option<Stumble<'a>> {
    let verdicts =
        || class.verdicts().map(|(_, verdict)| verdict).filter(|verdict| verdict.exercise == exercise);
    let is_nearly_right = |verdict: &&Verdict| {
        verdict.status == Status::Wrong
            && verdict.passed > 0
            && verdict.diagnosis.is_none()
            && verdict.solved_variant.is_none()
    };
    let variants: Vec<&String> = verdicts().filter(is_nearly_right).map(|verdict| &verdict.variant).collect();
    let right = verdicts().filter(|verdict| matches!(verdict.status, Status::Right | Status::Format)).count();
    let (wrong, do_differ) = (variants.len(), variants.iter().any(|variant| *variant != variants[0]));
    (do_differ && wrong >= FEWEST && wrong > 2 * right).then_some(Stumble { exercise, wrong, right })
}
