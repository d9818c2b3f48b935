//! When many students give one answer that is not the solution's, the solution may be the wrong one.

use indexmap::IndexMap;

use crate::diagnostic::text::folded;
use crate::grade::verdict::{Status, Verdict, WrongAnswer};
use crate::grade::{Class, Graded};

/// Two may be neighbours.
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
            let obtained = folded(&answer.obtained).split_whitespace().collect::<Vec<_>>().join(" ");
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
