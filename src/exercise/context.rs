//! How a message tells the teacher which variant, input and answer it is about.

use super::{Answer, Input, Task};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::text::shortened;

/// Says in which exercise and variant something went wrong.
pub fn in_variant(problem: Diagnostic, task: &Task) -> Diagnostic {
    let variant = if task.values.is_empty() {
        String::new()
    } else {
        format!(", nella variante con {}", shortened(&task.described_values(), 300))
    };
    problem.or_at(task.span).note(format!("nell'esercizio `{}`{variant}", task.name))
}

/// Says that, and on which input.
pub fn on_input(problem: Diagnostic, task: &Task, input: &Input) -> Diagnostic {
    in_variant(problem, task).note(format!("con l'ingresso {}", input.brief()))
}

/// An answer in quotes, for a message.
pub fn one_line(task: &Task, answer: &Answer) -> String {
    format!("«{}»", shortened(&task.show_answer(answer).replace('\n', " ⏎ "), 200))
}
