//! Where the library sends what it has to say.

use super::Report;

/// Whoever reads what a long job has to say: a terminal, or the page's console.
pub trait Audience {
    fn print(&self, text: &str);
    fn report(&self, report: &Report);
}
