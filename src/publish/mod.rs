//! Variants as things to hand out: pages, a Moodle question bank, and plain text.

mod formulas;
pub mod handouts;
pub mod markdown;
pub mod moodle;
mod own_grader;
pub mod pages;
pub mod screen;
mod test_code;
pub mod tester;
pub mod text;
mod wording;

pub use wording::{counted_points, number};
