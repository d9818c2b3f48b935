//! From a form to the edits that it asks for.

use super::form::{Button, Form, Shown, outdated};
use super::queue::file_key;
use crate::diagnostic::italian::counted;
use crate::diagnostic::{Diagnostic, Result};
use crate::exercise::table::cleaned;
use crate::grade::corrections::{Edit, Placement, Subject};
use crate::grade::verdict::{Decision, Ruling};
use crate::grade::{Class, Gradebook, Graded, Marks, Unassigned, nobody_is_called, students_called};

/// The page's field for the student has the same limit.
const MAX_NAME_CHARS: usize = 200;

pub struct Action {
    pub edits: Vec<Edit>,
    /// What it does, in words for the teacher and without a full stop.
    pub description: String,
    /// The address of the screen on which it was taken.
    pub page: String,
}

/// Gives points, marks absent, or takes a decision back.
pub fn mark(class: &Class, form: &Form) -> Result<Action> {
    let chosen = form.chosen(class)?;
    let ruling = ruling(form)?;
    let note = note(form, &chosen[0], ruling);
    let after = ruling.map(|ruling| Decision::new(ruling, note)).transpose().map_err(Diagnostic::usage)?;
    let mut edits = Vec::new();
    for shown in &chosen {
        let graded = class.student(&shown.subject.student).ok_or_else(outdated)?;
        edits.extend(subjects(shown, graded, ruling)?.into_iter().map(|subject| {
            let before = shown.decision.clone().filter(|_| subject == shown.subject);
            Edit::Mark { subject, before, after: after.clone(), basis: None }
        }));
    }
    let who = match &chosen[..] {
        [only] => class.name_of(&only.subject.student).into(),
        _ => counted(chosen.len(), "studente", "studenti"),
    };
    let item = chosen[0].subject.item.as_ref().filter(|_| ruling != Some(Ruling::Absent));
    let item = item.map(|item| format!(", {item}")).unwrap_or_default();
    let description = format!("{who}{item}: {}", ruling.map_or("decisione tolta".into(), Ruling::shown));
    Ok(Action { edits, description, page: form.page() })
}

/// `None` takes the decision back.
fn ruling(form: &Form) -> Result<Option<Ruling>> {
    let (typed, proposal) = (form.field("punti").trim(), form.field("proposta"));
    let written = match form.button() {
        Button::TakeBack => return Ok(None),
        Button::Present => return Ok(Some(Ruling::Points(0.0))),
        Button::Accept => proposal,
        Button::Save | Button::LeaveOut if typed.is_empty() => proposal,
        Button::Save | Button::LeaveOut => typed,
    };
    if written.is_empty() {
        return Err(Diagnostic::usage("mancano i punti"));
    }
    Ruling::parse(written).map(Some).map_err(Diagnostic::usage)
}

/// The note that went with other points, on another file, is not accepted along with the proposal.
fn note<'a>(form: &'a Form, shown: &Shown, ruling: Option<Ruling>) -> &'a str {
    let note = form.field("nota");
    let is_old = shown.decision.as_ref().is_some_and(|old| old.note == note && Some(old.ruling) != ruling);
    if is_old && form.button() == Button::Accept { "" } else { note }
}

/// An absence is about the whole test, and points for the whole test go to each of its lines.
fn subjects(shown: &Shown, graded: &Graded, ruling: Option<Ruling>) -> Result<Vec<Subject>> {
    let about = |item: Option<&String>| Subject { student: graded.student.id.clone(), item: item.cloned() };
    Ok(match (ruling, &shown.subject.item) {
        (Some(Ruling::Points(_)), _) if graded.is_absent() => {
            return Err(Diagnostic::usage(format!("`{}` risulta assente", graded.name()))
                .help("togli prima l'assenza"));
        }
        (Some(Ruling::Points(_)), None) => {
            graded.verdicts.iter().map(|verdict| about(Some(&verdict.exercise))).collect()
        }
        (Some(Ruling::Absent), _) => vec![about(None)],
        _ => vec![shown.subject.clone()],
    })
}

/// Gives a file to a student, leaves it out, or takes that back.
pub fn place(book: &Gradebook, class: &Class, form: &Form) -> Result<Action> {
    let is_taken_back = form.button() == Button::TakeBack;
    let files = if is_taken_back { book.settled_files() } else { &class.unassigned };
    let file = find_file(files, form).ok_or_else(outdated)?;
    let after = match form.button() {
        Button::TakeBack => None,
        Button::LeaveOut => Some(Placement::LeftOut),
        Button::Save | Button::Accept | Button::Present => Some(given(class, file, form)?),
    };
    let description =
        format!("{}: {}", file.name(), after.as_ref().map_or("di nuovo da assegnare".into(), described));
    let edit =
        Edit::File { before: book.corrections()?.placement(file), after, file: Box::new(file.clone()) };
    Ok(Action { edits: vec![edit], description, page: form.page() })
}

pub fn find_file<'a>(files: &'a [Unassigned], form: &Form) -> Option<&'a Unassigned> {
    files.iter().find(|file| file_key(file) == form.field("chiave"))
}

pub fn described(placement: &Placement) -> String {
    match placement {
        Placement::Given { student, exercise } => format!("a {student}, per {exercise}"),
        Placement::LeftOut => "lasciato fuori".into(),
    }
}

fn given(class: &Class, file: &Unassigned, form: &Form) -> Result<Placement> {
    let (name, exercise) = (cleaned(form.field("studente")), form.field("esercizio"));
    if !file.can_be_graded() {
        return Err(Diagnostic::usage("questo file non è un programma che so correggere"));
    } else if !class.exercises_for(file).contains(&exercise) {
        return Err(Diagnostic::usage("manca l'esercizio"));
    } else if !name.contains(char::is_alphanumeric) || name.chars().count() > MAX_NAME_CHARS {
        return Err(Diagnostic::usage("manca il nome dello studente"));
    }
    let students = class.students.iter().map(|graded| &graded.student);
    let student = match students_called(&name, students.clone())[..] {
        [known] => known.id.clone(),
        [] if file.origin.variants.is_none() => name,
        [] => return Err(Diagnostic::usage(nobody_is_called(&name, students))),
        _ => {
            return Err(Diagnostic::usage(format!("più di uno studente si chiama `{name}`"))
                .help("scrivi la matricola"));
        }
    };
    Ok(Placement::Given { student, exercise: exercise.into() })
}

/// Puts back the decisions that have gone from the file.
pub fn restore(marks: &Marks, form: &Form) -> Result<Action> {
    if marks.lost.is_empty() {
        return Err(outdated());
    }
    Ok(Action {
        edits: marks.lost.iter().map(|lost| lost.restoration()).collect(),
        description: counted(marks.lost.len(), "decisione rimessa", "decisioni rimesse"),
        page: form.page(),
    })
}
