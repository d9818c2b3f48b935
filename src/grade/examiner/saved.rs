//! The part of an answer that is in files.

use super::marker::{Grade, Outcome};
use crate::exercise::compare::mismatch;
use crate::exercise::files::{DRAWING, Files};
use crate::exercise::task::Comparison;
use crate::exercise::{Answer, Case, Task};
use crate::grade::languages::Run;
use crate::grade::reading::Excuse;
use crate::grade::transcript::Transcript;
use crate::grade::verdict::{Failure, Status};
use crate::picture::Mismatch;

/// Those that the case asks for, under its names for them: Windows does not mind capitals.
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

/// `outcome` is that of what was printed. A `giudice` has already seen the files.
pub fn with_files(mut outcome: Outcome, task: &Task, case: &Case, run: &Run) -> Outcome {
    let (Run::Printed(transcript, ending), false) = (run, case.expected.files().is_empty()) else {
        return outcome;
    };
    let files = files_asked(case, transcript);
    if let Some(name) =
        task.first_wrong_file(&case.expected, &files).filter(|_| outcome.is_accepted() && !task.has_judge)
    {
        let by_values = Task { comparison: Comparison::Values, ..task.clone() };
        // Signs are no values, but a wrong number of them is more than a matter of form.
        let signs = |text: &str| {
            text.replace(|c: char| c.is_alphanumeric() || c.is_whitespace() || ".,:;=".contains(c), "")
        };
        let has_same_signs =
            case.expected.files().values().map(|text| signs(text)).eq(files.values().map(|text| signs(text)));
        let message = match (name, files.get(name)) {
            (DRAWING, Some(drawn)) => {
                mismatch(&case.expected.files()[name], drawn).map(Mismatch::explanation).unwrap_or_default()
            }
            (DRAWING, None) => "Il programma non disegna niente.".into(),
            (_, Some(_)) => format!("Il file `{name}` non ha il contenuto atteso."),
            (_, None) => format!("Il programma non scrive il file `{name}`."),
        };
        outcome.grade = match by_values.first_wrong_file(&case.expected, &files) {
            None if has_same_signs => Grade::Excused(Excuse::OtherText),
            _ => Grade::Failed(ending.clone().unwrap_or(Failure::new(Status::Wrong, message))),
        };
    }
    let printed = outcome.answer.as_ref().and_then(Answer::printed).unwrap_or_default().into();
    Outcome { answer: Some(Answer::Saved { printed, files }), ..outcome }
}
