//! Types and values as C and Python source. The grader's drivers, Moodle's tests and the sheets all
//! write them through here, so a function is called in the same way wherever it is marked.

pub mod c;
pub mod python;
