//! Grades a class: from files to verdicts, and from verdicts to marks and pages.
//!
//! A wrong mark is the worst fault. So whatever is not plainly the student's doing (a missing tool,
//! an error in the teacher's script, two files for one exercise) gives no mark, and is listed.

mod class;
mod corrections;
mod examiner;
pub mod languages;
mod outline;
mod reading;
pub mod report;
mod request;
mod rules;
mod sandbox;
mod session;
mod submissions;
mod transcript;
mod variants;
mod verdict;
pub mod worksheet;

pub use class::{Class, Graded};
pub use request::{Progress, Request, grade};

pub fn holds_marks(folder: &std::path::Path) -> bool {
    folder.join("rapporto.html").exists()
}
