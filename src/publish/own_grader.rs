//! The programs that CodeRunner marks with coderunner.py, and what that is told of each case.

use serde_json::json;

use crate::exercise::edition::Prepared;
use crate::exercise::prototype::Dialect;
use crate::exercise::{Case, Input, Task};

pub const TEMPLATE: &str = include_str!("coderunner.py");
/// The template compiles the answer within the time of each case, and so needs this much more.
pub const EXTRA_SECONDS: f64 = 5.0;
/// The bounds on the answer's own time. With the compiler's, it must fit in what the job server allows.
const LEAST_SECONDS: f64 = 2.0;
const MOST_SECONDS: f64 = 40.0;

/// Whether CodeRunner's own graders, which compare two texts, would be unfair or would not do.
pub fn is_needed(Prepared { task, cases, .. }: &Prepared) -> bool {
    let has_more_than_texts =
        |case: &Case| matches!(case.input, Input::Launch(_)) || !case.expected.files().is_empty();
    task.prototype.is_none()
        && (task.tolerance.is_some() || task.compares_values() || cases.iter().any(has_more_than_texts))
}

/// The JSON that the template reads as `CASE`.
pub fn description(task: &Task, case: &Case, language: Dialect) -> String {
    let launch = case.input.launch();
    let description = json!({
        "linguaggio": if language == Dialect::Python { "python" } else { "c" },
        "confronto": task.comparison.name(),
        "tolleranza": task.tolerance,
        "sinonimi": task.synonyms,
        "secondi": task.seconds.clamp(LEAST_SECONDS, MOST_SECONDS),
        "argomenti": launch.arguments,
        "file": launch.files,
        "casuali": launch.draws,
        "schermo": case.expected.printed().filter(|_| !case.expected.is_silent()),
        "scritti": case.expected.files(),
    });
    description.to_string()
}
