//! The limits on an exercise that more than one reader enforces: a script's clauses, a folder of cases
//! and a `.compito` are all held to the same ones.

use std::ops::Range;

use crate::diagnostic::limits::MIB;
use crate::diagnostic::{Diagnostic, ErrorKind};

/// More cases than this would keep a grader busy for hours.
pub const MAX_CASES: usize = 10_000;
/// For all the cases of a variant, which are kept in memory and go into pages.
pub const MAX_CASE_BYTES: usize = 16 * MIB;
/// The most CPU time that `tempo` can give one case.
pub const MAX_SECONDS: f64 = 600.0;
/// Counts the answers as well as their other words. Each is compared with all the rest.
pub const MAX_SYNONYMS: usize = 200;
/// For one exercise, or for the sheet.
pub const MAX_CRITERIA: usize = 50;
/// What an exercise or a criterion can be worth.
pub const POINTS: Range<f64> = 0.0..1e6;
/// Marks are shown with two decimals, so a finer `arrotonda:` could not be seen.
pub const FINEST_STEP: f64 = 0.01;

pub fn cases_too_large() -> Diagnostic {
    Diagnostic::new(
        ErrorKind::Limit,
        format!("i casi di questo esercizio, con le risposte, superano {} MiB", MAX_CASE_BYTES / MIB),
    )
    .help("usa meno casi, o casi più piccoli")
}
