//! Finds whom each row is about, and gives the marks.

use super::{Corrections, Decided, Entry, Ledger, Lost, Subject};
use crate::diagnostic::text::folded;
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::class_list::Student;
use crate::grade::submissions::names::{has_id_inside, students_called};
use crate::grade::verdict::{Decision, Ruling, Shift, Status, Verdict};
use crate::grade::{Class, Graded};

/// Shorter names, such as Ada and Ida, are often one letter apart by chance.
const MIN_MISTYPED_BYTES: usize = 5;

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

/// The verdicts with the teacher's decisions applied.
pub struct Marks {
    pub class: Class,
    /// One for each row that no longer applies, or that looks like a typing mistake.
    pub warnings: Vec<Diagnostic>,
    pub lost: Vec<Lost>,
}

/// Why a row is about no line of the marks.
pub(super) enum Stray {
    NoStudent,
    ManyStudents,
    NoExercise,
    /// It exists, but this student has not been graded on it.
    NotGraded,
    /// It is not on this student's sheet, though it may have been before a make-up test.
    OtherSheet,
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
    let (mut decided, warnings) = corrections.decided(&class, ledger, strictness)?;
    let lost = ledger.observe(&class, &decided);
    // An absence goes last, since it takes the place of any points.
    decided.sort_by_key(|decided| decided.subject.item.is_none());
    for Decided { subject, decision, .. } in decided {
        let shift = ledger.shift(&class, &subject, &decision);
        if let Some(graded) = class.students.iter_mut().find(|graded| graded.student.id == subject.student) {
            rule(graded, &subject, &decision, shift);
        }
    }
    Ok(Marks { class, warnings, lost })
}

fn rule(graded: &mut Graded, subject: &Subject, decision: &Decision, shift: Option<Shift>) {
    // Whoever hands in after being marked absent has sat a make-up test.
    if decision.ruling == Ruling::Absent && shift.is_some() && graded.work_digest().is_some() {
        return;
    }
    let is_concerned =
        |verdict: &&mut Verdict| subject.item.as_ref().is_none_or(|item| *item == verdict.exercise);
    for verdict in graded.verdicts.iter_mut().filter(is_concerned) {
        verdict.overrule(decision, shift);
    }
}

/// Without a register, the teacher's row is all that is known of somebody who was away.
fn add_absentees(corrections: &Corrections, class: &mut Class) {
    let Some(rubric) = class.rubrics.first().filter(|rubric| !rubric.has_register).cloned() else { return };
    for entry in corrections.entries.iter().filter(|entry| entry.is_absence() && !entry.student.is_empty()) {
        if meant(entry, class).is_empty() {
            class.students.push(Graded {
                student: Student { id: entry.student.clone(), name: String::new() },
                moodle: Default::default(),
                has_files: false,
                sheet: rubric.sheet.clone(),
                verdicts: rubric
                    .exercises
                    .iter()
                    .map(|exercise| Verdict::of_item(&exercise.item, Status::Missing))
                    .collect(),
                skipped: Vec::new(),
                superseded: Vec::new(),
            });
        }
    }
}

/// Where a typed row alone may have put a student in the class, and another has nearly that name.
fn likely_typo(entry: &Entry, class: &Class) -> Option<Diagnostic> {
    let graded = class.student(&entry.student).filter(|graded| !class.rubric(graded).has_register)?;
    let is_bare_absence = !graded.has_files && entry.is_absence() && entry.decision.as_ref()?.note.is_empty();
    let is_typed_placement = !entry.file.is_empty() && entry.fingerprint.is_empty();
    if !is_bare_absence && !is_typed_placement {
        return None;
    }
    let is_near = |id: &&String| {
        id.len() >= MIN_MISTYPED_BYTES
            && !id.ends_with(char::is_numeric)
            && strsim::osa_distance(&folded(id), &folded(&entry.student)) == 1
    };
    let near = class.students.iter().map(|other| &other.student.id).find(is_near)?;
    let warning =
        Diagnostic::warning(format!("in correzioni.csv c'è `{}`, che somiglia a `{near}`", entry.student));
    Some(warning.maybe_help(
        is_bare_absence.then(|| "se sono davvero due studenti, scrivi una nota nella sua riga".into()),
    ))
}

impl Corrections {
    /// The decisions of the rows that apply to `class`, and the warnings about the others.
    fn decided(
        &self,
        class: &Class,
        ledger: &mut Ledger,
        strictness: Strictness,
    ) -> Result<(Vec<Decided>, Vec<Diagnostic>)> {
        let (mut decided, mut warnings) = (Vec::<Decided>::new(), Vec::new());
        for entry in &self.entries {
            warnings.extend(likely_typo(entry, class));
            let has_applied = ledger.has_applied(entry);
            let Some(decision) = entry.decision.clone() else {
                if !entry.file.is_empty() && !has_applied {
                    self.check_placement(entry, class)?;
                    ledger.note_applied(entry);
                }
                continue;
            };
            match entry.subject(class) {
                Ok(subject) => {
                    let new = Decided { subject, decision, line: entry.line };
                    self.check(&new, &decided, class)?;
                    decided.push(new);
                }
                Err(Stray::NotGraded) => {}
                Err(Stray::OtherSheet) if has_applied => {}
                Err(Stray::NoStudent) if strictness == Strictness::Partial => continue,
                Err(stray) if has_applied || strictness == Strictness::Lenient => {
                    let warning = Diagnostic::warning(self.about(entry.line, &stray.reason(entry)));
                    warnings.push(warning.help("la riga resta nel file, ma non conta"));
                    continue;
                }
                Err(stray) => return Err(self.refuse(entry.line, stray.reason(entry))),
            }
            ledger.note_applied(entry);
        }
        Ok((decided, warnings))
    }

    /// For a row that gives a file its place, or leaves it out.
    fn check_placement(&self, entry: &Entry, class: &Class) -> Result<()> {
        let mut exercises = class.rubrics.iter().flat_map(|rubric| &rubric.exercises);
        let is_known = exercises.any(|exercise| folded(&exercise.item.name) == folded(&entry.exercise));
        if entry.student.is_empty() && !entry.exercise.is_empty() {
            Err(self.refuse(entry.line, format!("manca lo studente a cui dare `{}`", entry.file)))
        } else if !entry.student.is_empty() && !is_known {
            Err(self.refuse(entry.line, Stray::NoExercise.reason(entry)))
        } else {
            Ok(())
        }
    }

    /// Refuses a row that contradicts an earlier one, or gives too many points.
    fn check(&self, new: &Decided, earlier: &[Decided], class: &Class) -> Result<()> {
        let is_at_odds =
            |other: &&Decided| other.subject == new.subject && other.decision.ruling != new.decision.ruling;
        if let Some(other) = earlier.iter().find(is_at_odds) {
            let why =
                format!("la riga {} dà altri punti allo stesso esercizio", self.lines[other.line].number);
            return Err(self
                .refuse(new.line, why)
                .help("lascia i punti in una sola delle due righe, e nell'altra svuota quella casella"));
        }
        new.subject.check(new.decision.ruling, class).map_err(|why| self.refuse(new.line, why))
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
        let graded = match meant(self, class)[..] {
            [graded] => graded,
            [] => return Err(Stray::NoStudent),
            _ => return Err(Stray::ManyStudents),
        };
        let item = item.filter(|_| !self.is_absence()).map(|item| item.name.clone());
        if let Some(item) = item.as_ref().filter(|item| graded.verdict(item).is_none()) {
            let is_on_their_sheet = class.rubric(graded).items().any(|own| own.name == *item);
            return Err(if is_on_their_sheet { Stray::NotGraded } else { Stray::OtherSheet });
        }
        Ok(Subject { student: graded.student.id.clone(), item })
    }
}

impl Stray {
    fn reason(&self, Entry { student, exercise, .. }: &Entry) -> String {
        match self {
            Stray::NoStudent => format!("tra le consegne non c'è uno studente `{student}`"),
            Stray::ManyStudents => format!("`{student}` può essere più di uno studente"),
            Stray::OtherSheet => format!("nel compito di `{student}` non c'è l'esercizio `{exercise}`"),
            Stray::NoExercise | Stray::NotGraded => format!("non c'è un esercizio `{exercise}`"),
        }
    }
}

/// The students that a row may be about.
fn meant<'a>(entry: &Entry, class: &'a Class) -> Vec<&'a Graded> {
    if let Some(graded) = class.student(&entry.student) {
        return vec![graded];
    }
    // A spreadsheet may keep the mark that made a cell a text.
    let written = entry.student.trim_start_matches('\'');
    let called = students_called(written, class.students.iter().map(|graded| &graded.student));
    let is_meant = |graded: &&Graded| {
        if called.is_empty() { may_be(entry, graded) } else { called.contains(&&graded.student) }
    };
    class.students.iter().filter(is_meant).collect()
}

/// A spreadsheet drops an id's leading zeros. A row of points from the first release may also have more
/// than the id, or the whole name of the student's file.
fn may_be(entry: &Entry, graded: &Graded) -> bool {
    let written = &entry.student;
    let is_same_number = written.parse::<u128>().is_ok_and(|number| graded.student.id.parse() == Ok(number));
    let is_their_file = |verdict: &Verdict| {
        written.contains(" - ")
            && verdict.file().and_then(|file| file.rsplit_once('.')).is_some_and(|(stem, _)| stem == written)
    };
    let is_longer = has_id_inside(written, &graded.student) || graded.verdicts.iter().any(is_their_file);
    is_same_number || (is_longer && !entry.is_absence())
}
