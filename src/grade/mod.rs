//! Grades a class: from files to verdicts, and from verdicts to marks and pages.
//!
//! A wrong mark is the worst fault. So whatever is not plainly the student's doing (a missing tool,
//! an error in the teacher's script, two files for one exercise) gives no mark, and is listed.

mod class;
pub mod corrections;
mod digest;
mod examiner;
mod gradebook;
pub mod insights;
pub mod languages;
pub mod listing;
mod outline;
mod plan;
mod reading;
pub mod report;
mod request;
mod results;
mod rubric;
mod rules;
mod run;
mod sandbox;
mod session;
mod submissions;
mod summary;
mod toolbox;
mod transcript;
mod variants;
pub mod verdict;
mod worksheet;

pub use class::{Class, Graded};
pub use gradebook::{Gradebook, Marks, holds_marks};
pub use request::Request;
pub use run::{Progress, grade, grade_again};
pub use session::examine_alone;
pub use submissions::Unassigned;
pub use submissions::names::students_called;
pub use summary::Summary;
pub use toolbox::world;
