//! What grading says of one student's exercise.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::exercise::Task;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Right,
    Wrong,
    Missing,
    Forbidden,
    Crashed,
    Time,
    Memory,
    Output,
    Uncompiled,
    Format,
    Fault,
    /// The exercise has no solution.
    Manual,
}

impl Status {
    /// The `esito` of the JSON and CSV files.
    pub fn code(self) -> &'static str {
        self.words().0
    }

    /// For a reader.
    pub fn label(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Status::Right => ("corretto", "corretto"),
            Status::Wrong => ("sbagliato", "risposta sbagliata"),
            Status::Missing => ("mancante", "non consegnato"),
            Status::Forbidden => ("vietato", "non rispetta una regola"),
            Status::Crashed => ("errore", "si ferma per un errore"),
            Status::Time => ("tempo", "non finisce in tempo"),
            Status::Memory => ("memoria", "usa troppa memoria"),
            Status::Output => ("troppo_output", "stampa troppo"),
            Status::Uncompiled => ("non_compila", "non compila"),
            Status::Format => ("formato", "formato diverso"),
            Status::Fault => ("guasto", "non è stato possibile correggerlo"),
            Status::Manual => ("manuale", "lo corregge il docente"),
        }
    }
}

/// Why a submission was refused, or failed a case.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub status: Status,
    pub message: String,
    pub line: Option<usize>,
    /// The compiler's or the interpreter's own words.
    pub details: Option<String>,
    /// The calls under way at a crash, from which the line can be found.
    pub addresses: Vec<String>,
}

impl Failure {
    pub fn new(status: Status, message: impl Into<String>) -> Failure {
        Failure { status, message: message.into(), line: None, details: None, addresses: Vec::new() }
    }

    pub fn at(self, line: Option<usize>) -> Failure {
        Failure { line, ..self }
    }

    pub fn detailed(self, details: impl Into<String>) -> Failure {
        Failure { details: Some(details.into()), ..self }
    }
}

/// What ends the grading of a submission before its cases have all run.
#[derive(Clone, Debug)]
pub enum Halt {
    Interrupted,
    Refused(Failure),
}

impl Halt {
    /// Not the student's.
    pub fn fault(message: impl Into<String>) -> Halt {
        Failure::new(Status::Fault, message).into()
    }
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Halt {
        Halt::Refused(failure)
    }
}

impl From<std::io::Error> for Halt {
    fn from(cause: std::io::Error) -> Halt {
        match cause.kind() {
            std::io::ErrorKind::Interrupted => Halt::Interrupted,
            _ => Halt::fault(format!(
                "Non riesco a eseguire la consegna: {}.",
                crate::diagnostic::italian::io_cause(&cause)
            )),
        }
    }
}

/// From the teacher's script. Its source stays out, because students read this.
impl From<Diagnostic> for Halt {
    fn from(problem: Diagnostic) -> Halt {
        match problem.kind {
            ErrorKind::Interrupted => Halt::Interrupted,
            _ => Failure::new(
                Status::Fault,
                format!("C'è un errore nel file del docente: {}.", problem.message),
            )
            .detailed(problem.notes.join("\n"))
            .into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Counterexample {
    /// A program's input, or a function's arguments as a gioco list.
    pub input: String,
    /// The same with each argument named.
    pub shown_input: String,
    pub expected: String,
    pub obtained: String,
    pub difference: Difference,
}

/// What tells an answer from the expected one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    Text,
    Values,
    /// Something else that the program printed.
    Elsewhere,
}

/// All that a program printed on one case.
#[derive(Clone, Debug)]
pub struct Printout {
    pub input: String,
    pub text: String,
    /// What was taken as the answer, in order.
    pub marks: Vec<Range<usize>>,
}

/// A line that the compiler would write in another way.
#[derive(Clone, Debug)]
pub struct MendedLine {
    pub number: usize,
    pub before: String,
    pub after: String,
}

#[derive(Clone, Debug)]
pub struct Verdict {
    pub exercise: String,
    pub title: String,
    pub is_function: bool,
    pub is_optional: bool,
    pub status: Status,
    /// `None` until the teacher decides.
    pub points: Option<f64>,
    /// What it would get if the teacher's decision went its way.
    pub proposal: Option<f64>,
    pub max_points: f64,
    pub passed: usize,
    pub cases: usize,
    pub file: Option<String>,
    /// The message of the `errore_tipico` that the submission behaves like.
    pub diagnosis: Option<String>,
    pub explanation: Option<String>,
    /// The number and text of the line at fault.
    pub line: Option<(usize, String)>,
    pub details: Option<String>,
    pub counterexample: Option<Counterexample>,
    pub printout: Option<Printout>,
    pub repair: Vec<MendedLine>,
    /// Each rule that was broken at a cost, in words.
    pub penalties: Vec<String>,
    /// Why the teacher should look at it.
    pub doubt: Option<String>,
    /// The teacher's note, if the points are the teacher's.
    pub correction: Option<String>,
}

impl Printout {
    /// The text in pieces, each with whether it is marked.
    pub fn pieces(&self) -> Vec<(&str, bool)> {
        let (mut pieces, mut end) = (Vec::new(), 0);
        for mark in &self.marks {
            // The text may have been cut short, and one word may have given several values.
            if let (Some(before), Some(marked)) =
                (self.text.get(end..mark.start), self.text.get(mark.clone()))
            {
                pieces.extend([(before, false), (marked, true)]);
                end = mark.end;
            }
        }
        pieces.push((&self.text[end..], false));
        pieces
    }
}

impl Verdict {
    pub fn new(task: &Task, status: Status) -> Verdict {
        let points = match status {
            Status::Right => Some(task.points),
            Status::Format | Status::Fault | Status::Manual => None,
            _ => Some(0.0),
        };
        Verdict {
            exercise: task.name.clone(),
            title: task.title.clone(),
            is_function: task.prototype.is_some(),
            is_optional: task.is_optional,
            status,
            points,
            proposal: None,
            max_points: task.points,
            passed: 0,
            cases: 0,
            file: None,
            diagnosis: None,
            explanation: None,
            line: None,
            details: None,
            counterexample: None,
            printout: None,
            repair: Vec::new(),
            penalties: Vec::new(),
            doubt: None,
            correction: None,
        }
    }

    /// For a reader.
    pub fn label(&self) -> &'static str {
        let is_only_penalised = self.status == Status::Right && !self.penalties.is_empty();
        if is_only_penalised { "risposte giuste, ma non rispetta una regola" } else { self.status.label() }
    }

    /// Without a mark, and with these points for the teacher to confirm.
    pub fn proposing(self, points: f64) -> Verdict {
        Verdict { points: None, proposal: Some(points), ..self }
    }

    /// Why it awaits the teacher, if it does.
    pub fn awaits(&self) -> Option<&str> {
        let is_open = self.points.is_none() || self.status == Status::Uncompiled;
        let reason = self.doubt.as_deref().or(self.explanation.as_deref().filter(|_| is_open));
        reason.filter(|_| self.correction.is_none())
    }
}

/// The points of a submission that passed `passed` cases of `cases`, but not all. `baseline` is
/// what a constant answer would pass.
pub fn partial_points(task: &Task, passed: usize, cases: usize, baseline: usize) -> f64 {
    rounded(task.points * task.partial * passed.saturating_sub(baseline) as f64 / (cases - baseline) as f64)
}

pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_cases_beyond_a_constant_answer_earn_points() {
        let task = Task { points: 8.0, ..Task::new(String::new(), String::new(), Default::default()) };
        assert_eq!(partial_points(&task, 52, 63, 30), 3.73);
        assert_eq!(partial_points(&task, 30, 63, 30), 0.0);
        assert_eq!(partial_points(&task, 10, 63, 30), 0.0);
        assert_eq!(partial_points(&task, 5, 10, 0), 2.8);
    }
}
