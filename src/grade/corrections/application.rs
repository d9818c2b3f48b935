//! Finds whom each row is about, and gives the marks.

use super::{Corrections, Decision, Entry, Ledger, Ruling, Subject};
use crate::diagnostic::italian::folded;
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::class_list::Student;
use crate::grade::submissions::names::students_called;
use crate::grade::verdict::{Status, Verdict};
use crate::grade::{Class, Graded, Marks};
use crate::publish::number;

/// What becomes of a row that is about nobody, or about no exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// The whole class has been graded, so a row that has never applied is a typing mistake.
    Strict,
    /// It is pointed out.
    Lenient,
    /// Only part of the class may be there, so only an unknown exercise is a mistake.
    Partial,
}

pub(super) struct Decided {
    pub subject: Subject,
    pub decision: Decision,
    place: usize,
}

pub(super) enum Stray {
    NoStudent,
    ManyStudents,
    NoExercise,
    /// It exists, but this student has not been graded on it.
    NotGraded,
}

/// `machine` has only the machine's verdicts. The ledger is brought up to date.
pub fn apply(
    corrections: &Corrections,
    machine: &Class,
    ledger: &mut Ledger,
    strictness: Strictness,
) -> Result<Marks> {
    let mut class = machine.clone();
    add_absentees(corrections, &mut class);
    let mut class = class.with_criteria();
    let (mut decided, mut warnings) = (Vec::<Decided>::new(), Vec::new());
    for entry in &corrections.entries {
        let Some(decision) = entry.decision.clone() else { continue };
        let has_applied = ledger.has_applied(entry);
        match entry.subject(&class) {
            Ok(subject) => {
                let new = Decided { subject, decision, place: entry.place };
                corrections.check(&new, &decided, &class)?;
                decided.push(new);
            }
            Err(Stray::NotGraded) => {}
            Err(Stray::NoStudent) if strictness == Strictness::Partial => continue,
            Err(stray) if has_applied || strictness == Strictness::Lenient => {
                let warning = Diagnostic::warning(corrections.about(entry.place, &stray.reason(entry)));
                warnings.push(warning.help("la riga resta nel file, ma non conta"));
                continue;
            }
            Err(stray) => return Err(corrections.refuse(entry.place, stray.reason(entry))),
        }
        ledger.note_applied(entry);
    }
    let lost = ledger.observe(&class, &decided);
    // An absence goes last, since it takes the place of any points.
    decided.sort_by_key(|decided| decided.subject.item.is_none());
    for Decided { subject, decision, .. } in decided {
        let is_outdated = ledger.is_outdated(&class, &subject, &decision);
        let graded = class.students.iter_mut().find(|graded| graded.student.id == subject.student);
        graded.into_iter().for_each(|graded| rule(graded, &subject, &decision, is_outdated));
    }
    Ok(Marks { class, warnings, lost })
}

fn rule(graded: &mut Graded, subject: &Subject, decision: &Decision, is_outdated: bool) {
    // Whoever hands in after being marked absent has sat a make-up test.
    if decision.ruling == Ruling::Absent && is_outdated && graded.work_digest().is_some() {
        return;
    }
    let is_concerned =
        |verdict: &&mut Verdict| subject.item.as_ref().is_none_or(|item| *item == verdict.exercise);
    for verdict in graded.verdicts.iter_mut().filter(is_concerned) {
        verdict.machine_points =
            if verdict.decision.is_some() { verdict.machine_points } else { verdict.points };
        verdict.points = if let Ruling::Points(points) = decision.ruling { Some(points) } else { None };
        verdict.has_changed = is_outdated && decision.ruling != Ruling::Absent;
        verdict.decision = Some(decision.clone());
    }
}

/// Without a register, the teacher's row is all that is known of somebody who was away.
fn add_absentees(corrections: &Corrections, class: &mut Class) {
    let Some(rubric) = class.rubrics.first().filter(|rubric| !rubric.has_register).cloned() else { return };
    for entry in corrections.entries.iter().filter(|entry| entry.is_absence() && !entry.student.is_empty()) {
        if meant(&entry.student, class).is_empty() {
            class.students.push(Graded {
                student: Student { id: entry.student.clone(), name: String::new() },
                moodle: None,
                has_files: false,
                sheet: rubric.sheet.clone(),
                verdicts: rubric
                    .exercises
                    .iter()
                    .map(|exercise| Verdict::of_item(&exercise.item, Status::Missing))
                    .collect(),
                superseded: Vec::new(),
            });
        }
    }
}

impl Corrections {
    fn check(&self, new: &Decided, earlier: &[Decided], class: &Class) -> Result<()> {
        let is_at_odds =
            |other: &&Decided| other.subject == new.subject && other.decision.ruling != new.decision.ruling;
        if let Some(other) = earlier.iter().find(is_at_odds) {
            let why =
                format!("la riga {} dà altri punti allo stesso esercizio", self.lines[other.place].number);
            return Err(self.refuse(new.place, why));
        }
        new.subject.check(new.decision.ruling, class).map_err(|why| self.refuse(new.place, why))
    }
}

impl Subject {
    pub fn verdict<'a>(&self, class: &'a Class) -> Option<&'a Verdict> {
        class.student(&self.student)?.verdict(self.item.as_ref()?)
    }

    /// Refuses more points than the exercise is worth.
    pub(super) fn check(&self, ruling: Ruling, class: &Class) -> std::result::Result<(), String> {
        match (ruling, self.verdict(class)) {
            (Ruling::Points(points), Some(Verdict { exercise, max_points, .. })) if points > *max_points => {
                Err(format!("`{exercise}` vale al più {}, non {}", number(*max_points), ruling.written()))
            }
            _ => Ok(()),
        }
    }
}

impl Entry {
    pub(super) fn is_absence(&self) -> bool {
        self.decision.as_ref().is_some_and(|decision| decision.ruling == Ruling::Absent)
    }

    pub(super) fn subject(&self, class: &Class) -> std::result::Result<Subject, Stray> {
        let mut items = class.rubrics.iter().flat_map(|rubric| rubric.items());
        let item = items.find(|item| folded(&item.name) == folded(&self.exercise));
        if item.is_none() && !self.is_absence() {
            return Err(Stray::NoExercise);
        }
        let graded = match meant(&self.student, class)[..] {
            [graded] => graded,
            [] => return Err(Stray::NoStudent),
            _ => return Err(Stray::ManyStudents),
        };
        let item = item.filter(|_| !self.is_absence()).map(|item| item.name.clone());
        if item.as_ref().is_some_and(|item| graded.verdict(item).is_none()) {
            return Err(Stray::NotGraded);
        }
        Ok(Subject { student: graded.student.id.clone(), item })
    }
}

impl Stray {
    fn reason(&self, Entry { student, exercise, .. }: &Entry) -> String {
        match self {
            Stray::NoStudent => format!("tra le consegne non c'è uno studente `{student}`"),
            Stray::ManyStudents => format!("`{student}` può essere più di uno studente"),
            Stray::NoExercise | Stray::NotGraded => format!("non c'è un esercizio `{exercise}`"),
        }
    }
}

/// A spreadsheet drops an id's leading zeros, and may keep the mark that made a cell a text. An id may
/// also be the whole name of the student's file, as it is in a file written by the first release.
fn meant<'a>(written: &str, class: &'a Class) -> Vec<&'a Graded> {
    if let Some(graded) = class.student(written) {
        return vec![graded];
    }
    let called = students_called(
        written.trim_start_matches('\''),
        class.students.iter().map(|graded| &graded.student),
    );
    let is_same_number = |id: &str| written.parse::<u128>().is_ok_and(|number| id.parse() == Ok(number));
    let is_their_file = |verdict: &Verdict| {
        verdict.file().and_then(|file| file.rsplit_once('.')).is_some_and(|(stem, _)| stem == written)
    };
    let is_meant = |graded: &&Graded| {
        if called.is_empty() {
            is_same_number(&graded.student.id)
                || (written.contains(" - ") && graded.verdicts.iter().any(is_their_file))
        } else {
            called.contains(&&graded.student)
        }
    };
    class.students.iter().filter(is_meant).collect()
}
