//! Grades a class: from files to verdicts, and from verdicts to marks and pages.
//!
//! A wrong mark is the worst fault. So whatever is not plainly the student's doing (a missing tool,
//! an error in the teacher's script, two files for one exercise) gives no mark, and is listed.
//!
//! The examiner and gioco's own language need no system, so the page checks a program as the command does.

mod bounds;
#[cfg(feature = "system")]
mod class;
#[cfg(feature = "system")]
pub mod corrections;
mod digest;
mod examiner;
#[cfg(feature = "system")]
mod gradebook;
#[cfg(feature = "system")]
pub mod insights;
pub mod languages;
pub mod listing;
mod outline;
#[cfg(feature = "system")]
mod plan;
mod reading;
#[cfg(feature = "system")]
pub mod report;
#[cfg(feature = "system")]
mod request;
#[cfg(feature = "system")]
mod results;
mod rubric;
mod rules;
#[cfg(feature = "system")]
mod run;
#[cfg(feature = "system")]
mod sandbox;
#[cfg(feature = "system")]
mod session;
#[cfg(feature = "system")]
mod submissions;
#[cfg(feature = "system")]
mod summary;
mod toolbox;
mod transcript;
#[cfg(feature = "system")]
mod variants;
pub mod verdict;
#[cfg(feature = "system")]
mod worksheet;

#[cfg(feature = "system")]
pub use class::{Class, Graded};
#[cfg(feature = "system")]
pub use corrections::Marks;
pub use examiner::examine_alone;
#[cfg(feature = "system")]
pub use gradebook::{Gradebook, holds_marks};
#[cfg(feature = "system")]
pub use request::Request;
#[cfg(feature = "system")]
pub use run::{grade, grade_again};
#[cfg(feature = "system")]
pub use session::Progress;
#[cfg(feature = "system")]
pub use submissions::Unassigned;
#[cfg(feature = "system")]
pub use submissions::names::{nobody_is_called, partly_called, students_called};
#[cfg(feature = "system")]
pub use summary::Summary;
pub use toolbox::in_place_toolbox;
#[cfg(feature = "system")]
pub use toolbox::world;
