//! The part of an answer that is in files.

use super::outcome::{Grade, Outcome};
use crate::exercise::compare::mismatch;
use crate::exercise::files::{DRAWING, Files};
use crate::exercise::task::Comparison;
use crate::exercise::{Answer, Case, Task};
use crate::grade::languages::Run;
use crate::grade::reading::Excuse;
use crate::grade::transcript::Transcript;
use crate::grade::verdict::{Failure, Status};

/// The written files that the case asks for, under its names for them: Windows does not mind capitals.
pub fn files_asked(case: &Case, transcript: &Transcript) -> Files {
    let written = |name: &String| {
        let loosely = || {
            transcript
                .files
                .iter()
                .find(|(own, _)| own.to_lowercase() == name.to_lowercase())
                .map(|(_, text)| text)
        };
        Some((name.clone(), transcript.files.get(name).or_else(loosely)?.clone()))
    };
    case.expected.files().keys().filter_map(written).collect()
}

/// Adds the files to the `outcome` of what was printed. A `giudice` has already seen the files.
pub fn with_files(mut outcome: Outcome, task: &Task, case: &Case, run: &Run) -> Outcome {
    let Run::Printed(transcript, ending) = run else { return outcome };
    if case.expected.files().is_empty() {
        return outcome;
    }
    let files = files_asked(case, transcript);
    if outcome.is_accepted() && !task.has_judge {
        let wrong = |message| Grade::Failed(ending.clone().unwrap_or(Failure::new(Status::Wrong, message)));
        let mut texts = case.expected.files().clone();
        texts.remove(DRAWING);
        if let Some(mismatch) = mismatch(case.expected.files(), &files) {
            outcome.grade = wrong(mismatch.explanation());
        } else if let Some(grade) =
            grade_of_texts(task, &Answer::of_program(String::new(), texts), &files, wrong)
        {
            outcome.grade = grade;
        }
    }
    let printed = outcome.answer.as_ref().and_then(Answer::printed).unwrap_or_default().into();
    Outcome { answer: Some(Answer::Saved { printed, files }), ..outcome }
}

/// `None` if every file of `expected` is right.
fn grade_of_texts(
    task: &Task,
    expected: &Answer,
    files: &Files,
    wrong: impl Fn(String) -> Grade,
) -> Option<Grade> {
    let name = task.first_wrong_file(expected, files)?;
    // Signs are no values, but a wrong number of them is more than a matter of form.
    let signs = |text: &String| {
        text.replace(|c: char| c.is_alphanumeric() || c.is_whitespace() || ".,:;=".contains(c), "")
    };
    let has_same_signs =
        expected.files().iter().all(|(name, text)| files.get(name).map(signs) == Some(signs(text)));
    let by_values = Task { comparison: Comparison::Values, ..task.clone() };
    Some(if has_same_signs && by_values.first_wrong_file(expected, files).is_none() {
        Grade::Excused(Excuse::OtherText)
    } else if files.contains_key(name) {
        wrong(format!("Il file `{name}` non ha il contenuto atteso."))
    } else {
        wrong(format!("Il programma non scrive il file `{name}`."))
    })
}
