//! How a command ends.

use crate::diagnostic::Report;

/// An exit status, or a failure that has not been reported yet.
pub type Outcome = Result<u8, Report>;
