//! What goes wrong while a submission is examined.

use super::Status;
use crate::diagnostic::io::io_cause;
use crate::diagnostic::{Diagnostic, ErrorKind};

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
    /// A failure that is not the student's doing, and so gives no mark.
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
            _ => Halt::fault(format!("Non riesco a eseguire la consegna: {}.", io_cause(&cause))),
        }
    }
}

/// An error in the teacher's script. Its source stays out, because students read this.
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
