//! What a learner is told of an example and of a check, for any screen.

use serde::Serialize;

use crate::assist::Document;
use crate::check::Usage;
use crate::diagnostic::{ErrorKind, Report};
use crate::exercise::Task;
use crate::exercise::edition::Prepared;
use crate::exercise::task::Comparison;
use crate::grade::verdict::{Status, Verdict};
use crate::interpreter::Script;
use crate::picture::Drawing;
use crate::runtime::Host;

/// A loop that prints too much must not push the rest off the screen. Its last lines often hold the result.
const LONGEST_ANSWER: usize = 16;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Block {
    /// A sentence, which may have code between backticks.
    Words { text: String },
    /// `svg` is the same answer, where that is a drawing.
    Code { text: String, svg: Option<String> },
}

/// The lesson's first example.
pub fn example(prepared: &Prepared) -> Option<Vec<Block>> {
    let example = prepared.examples.first()?;
    let drawing =
        prepared.cases.iter().find(|case| case.is_printed).and_then(|case| case.expected.lone_drawing());
    let expected = answer(example.answer.as_deref().unwrap_or_default(), drawing.as_ref());
    Some(case(&prepared.task, &example.input, expected))
}

/// The grader's words for an answer that is nearly right are meant for a teacher.
pub fn for_a_beginner(task: &Task, verdict: Verdict) -> Verdict {
    if verdict.status != Status::Format || task.compares_values() {
        return verdict;
    }
    let nudge = match task.comparison {
        Comparison::Lines => {
            "Ci sei quasi: qui conta anche il posto di ogni carattere, con gli spazi e le righe."
        }
        _ => "Ci sei quasi: contano anche maiuscole, accenti, punteggiatura e parole in più.",
    };
    Verdict { explanation: Some(nudge.into()), ..verdict }
}

/// What is wrong with a student's program that can be found without running it.
pub fn problems_in(work: Script, host: &mut dyn Host) -> Option<Report> {
    match Document::open(work, host) {
        Ok(document) => document.problems(Usage::Unknown),
        Err(report) => Some(report),
    }
}

/// Why a program has not passed, apart from the `problems` that were found without running it.
pub fn of(task: &Task, verdict: &Verdict, problems: Option<&Report>) -> Vec<Block> {
    let has_errors = problems.is_some_and(|report| report.kind() != ErrorKind::Warning);
    if has_errors && verdict.status == Status::Uncompiled {
        return Vec::new();
    }
    let line = verdict.line.as_ref().map(|(number, text)| format!("Alla riga {number}: `{text}`"));
    let remarks = [&verdict.diagnosis, &verdict.explanation, &line, &verdict.details];
    let remarks = remarks.into_iter().flatten().chain(&verdict.penalties).filter(|remark| !remark.is_empty());
    let mut blocks: Vec<Block> = remarks.map(|remark| words(remark)).collect();
    if let Some(example) = &verdict.counterexample {
        let [expected, obtained] = example.drawings.each_ref().map(Option::as_ref);
        blocks.extend(case(task, &example.shown_input, answer(&example.expected, expected)));
        if verdict.has_answer() {
            // In these two cases the obtained answer is only the values that were found among the words.
            let is_extract = task.compares_values() || verdict.status == Status::Format;
            let printed = match &verdict.printout {
                Some(printout) if is_extract => &printout.text,
                _ => &example.obtained,
            };
            let yours =
                if task.prototype.is_some() { "La tua funzione invece:" } else { "Il tuo invece è:" };
            blocks.extend([words(yours), answer(printed, obtained)]);
        }
    }
    blocks
}

/// An input, and what the program should make of it.
fn case(task: &Task, input: &str, expected: Block) -> Vec<Block> {
    let (given, wanted) = match (&task.prototype, input.trim().is_empty()) {
        (Some(prototype), _) => (format!("Se `{}` riceve", prototype.name), "deve andare così:"),
        (None, false) => ("Se chi usa il programma scrive".into(), "il risultato deve essere:"),
        (None, true) => return vec![words("Il risultato deve essere:"), expected],
    };
    vec![words(&given), answer(input, None), words(wanted), expected]
}

fn words(text: &str) -> Block {
    Block::Words { text: text.into() }
}

fn answer(text: &str, drawing: Option<&Drawing>) -> Block {
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() > LONGEST_ANSWER + 1 {
        lines.splice(LONGEST_ANSWER / 2..lines.len() - LONGEST_ANSWER / 2, ["…"]);
    }
    let text = if text.trim().is_empty() { "(niente)".into() } else { lines.join("\n") };
    Block::Code { text, svg: drawing.map(Drawing::to_svg) }
}
