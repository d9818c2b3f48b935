//! What a learner is told of an example and of a check, for any screen.

use serde::Serialize;

use crate::diagnostic::{ErrorKind, Report};
use crate::exercise::Task;
use crate::exercise::edition::Prepared;
use crate::grade::verdict::{Status, Verdict};

/// A loop that prints too much must not push the rest off the screen.
const LONGEST_ANSWER: usize = 16;

#[derive(Serialize)]
#[serde(tag = "kind", content = "text", rename_all = "lowercase")]
pub enum Block {
    /// With code between backticks.
    Words(String),
    Code(String),
}

/// The lesson's first example.
pub fn example(prepared: &Prepared) -> Option<Vec<Block>> {
    let example = prepared.examples.first()?;
    Some(case(&prepared.task, &example.input, example.answer.as_deref().unwrap_or_default()))
}

/// Why a program has not passed, apart from the `problems` that were found without running it.
pub fn of(task: &Task, verdict: &Verdict, problems: Option<&Report>) -> Vec<Block> {
    let has_errors = problems.is_some_and(|report| report.kind() != ErrorKind::Warning);
    if has_errors && verdict.status == Status::Uncompiled {
        return Vec::new();
    }
    let line = verdict.line.as_ref().map(|(number, text)| format!("Alla riga {number}: `{text}`"));
    let is_close = verdict.status == Status::Format && !task.compares_values();
    let nudge = is_close
        .then(|| "Ci sei quasi: contano anche maiuscole, accenti, punteggiatura e parole in più.".into());
    let explanation = nudge.or_else(|| verdict.explanation.clone());
    let remarks = [&verdict.diagnosis, &explanation, &line, &verdict.details];
    let remarks = remarks.into_iter().flatten().chain(&verdict.penalties).filter(|remark| !remark.is_empty());
    let mut blocks: Vec<Block> = remarks.cloned().map(Block::Words).collect();
    if let Some(example) = &verdict.counterexample {
        blocks.extend(case(task, &example.shown_input, &example.expected));
        if verdict.has_answer() {
            // Where the words are free, the answer is only the values that were found among them.
            let printed =
                verdict.printout.as_ref().filter(|_| task.compares_values()).map(|printout| &printout.text);
            blocks.extend([words("Il tuo invece è:"), answer(printed.unwrap_or(&example.obtained))]);
        }
    }
    blocks
}

/// An input, and what the program should make of it.
fn case(task: &Task, input: &str, expected: &str) -> Vec<Block> {
    let (given, wanted) = match (&task.prototype, input.trim().is_empty()) {
        (Some(prototype), _) => (format!("Se `{}` riceve", prototype.name), "il risultato giusto è:"),
        (None, false) => ("Se chi usa il programma scrive".into(), "il risultato deve essere:"),
        (None, true) => return vec![words("Il risultato deve essere:"), answer(expected)],
    };
    vec![Block::Words(given), answer(input), words(wanted), answer(expected)]
}

fn words(text: &str) -> Block {
    Block::Words(text.into())
}

fn answer(text: &str) -> Block {
    let mut lines: Vec<&str> = text.lines().take(LONGEST_ANSWER + 1).collect();
    if lines.len() > LONGEST_ANSWER {
        lines[LONGEST_ANSWER] = "…";
    }
    Block::Code(if text.trim().is_empty() { "(niente)".into() } else { lines.join("\n") })
}
