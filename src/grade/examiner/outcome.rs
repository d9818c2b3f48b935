//! How one case went.

use std::ops::Range;

use crate::exercise::Answer;
use crate::grade::reading::Excuse;
use crate::grade::verdict::{Failure, Status};

#[derive(Clone, Debug)]
pub enum Grade {
    Right,
    /// It earns nothing unless the teacher agrees.
    Excused(Excuse),
    Failed(Failure),
    /// It was not run, because too many had reached a limit.
    Skipped,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub grade: Grade,
    /// What was taken as the answer.
    pub answer: Option<Answer>,
    /// Where that stands in the output.
    pub marks: Vec<Range<usize>>,
    /// False for an output of a kind that the wording has never met, and so may have misread.
    pub is_sure: bool,
}

impl Grade {
    /// A wrong answer. The message is empty if there is no more to say.
    pub fn wrong(message: impl Into<String>) -> Grade {
        Grade::Failed(Failure::new(Status::Wrong, message))
    }
}

impl Outcome {
    pub fn new(grade: Grade, answer: Option<Answer>) -> Outcome {
        Outcome { grade, answer, marks: Vec::new(), is_sure: true }
    }

    pub fn is_right(&self) -> bool {
        matches!(self.grade, Grade::Right)
    }

    pub fn is_accepted(&self) -> bool {
        matches!(self.grade, Grade::Right | Grade::Excused(_))
    }

    pub fn excuse(&self) -> Option<&Excuse> {
        if let Grade::Excused(excuse) = &self.grade { Some(excuse) } else { None }
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let Grade::Failed(failure) = &self.grade { Some(failure) } else { None }
    }

    pub fn fails_with(&self, status: Status) -> bool {
        self.failure().is_some_and(|failure| failure.status == status)
    }
}
