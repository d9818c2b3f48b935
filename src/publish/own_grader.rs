//! The programs that CodeRunner marks with coderunner.py, and what that is told of each case.

use serde_json::json;

use crate::exercise::edition::Prepared;
use crate::exercise::prototype::Dialect;
use crate::exercise::task::Comparison;
use crate::exercise::{Case, Input, Task};

pub const TEMPLATE: &str = include_str!("coderunner.py");
/// It compiles the answer within the time of each case.
pub const EXTRA_SECONDS: f64 = 5.0;

/// Whether CodeRunner's own graders, which compare two texts, would be unfair or would not do.
pub fn is_needed(Prepared { task, cases, .. }: &Prepared) -> bool {
    let has_more_than_texts =
        |case: &Case| matches!(case.input, Input::Launch(_)) || !case.expected.files().is_empty();
    task.prototype.is_none()
        && (task.tolerance.is_some() || task.compares_values() || cases.iter().any(has_more_than_texts))
}

pub fn description(task: &Task, case: &Case, language: Dialect) -> String {
    let launch = case.input.launch();
    let comparison = match task.comparison {
        Comparison::Words => "parole",
        Comparison::Lines => "righe",
        Comparison::Values => "valori",
    };
    let description = json!({
        "linguaggio": if language == Dialect::Python { "python" } else { "c" },
        "confronto": comparison,
        "tolleranza": task.tolerance,
        "sinonimi": task.synonyms,
        "secondi": task.seconds.clamp(2.0, 40.0),
        "argomenti": launch.arguments,
        "file": launch.files,
        "casuali": launch.draws,
        "schermo": case.expected.printed().filter(|_| !case.expected.is_silent()),
        "scritti": case.expected.files(),
    });
    description.to_string()
}
