//! What a verdict shows: a small failing input, what was printed on it, and the diagnosis.

use super::Examiner;
use super::marker::transcript;
use super::outcome::Outcome;
use super::quoting::LONGEST_TEXT;
use super::trial::Trial;
use crate::diagnostic::text::shortened;
use crate::exercise::{Answer, Case};
use crate::grade::languages::{Manner, Run};
use crate::grade::reading::Excuse;
use crate::grade::reading::values::{Fit, Sample};
use crate::grade::verdict::{Counterexample, Difference, Halt, Printout, Status};

/// One case, with what the program did on it.
#[derive(Clone)]
pub struct Exhibit {
    pub case: Case,
    pub run: Option<Run>,
    pub outcome: Outcome,
}

impl Examiner<'_> {
    /// The smallest of the trial's cases that pass the test.
    pub(super) fn smallest(&self, trial: &Trial, test: impl Fn(&Case, &Outcome) -> bool) -> Option<usize> {
        let places =
            (0..trial.runs.len()).filter(|&place| test(&self.paper.cases[place], &trial.outcomes()[place]));
        places.min_by_key(|&place| self.paper.cases[place].input.size())
    }

    pub(super) fn exhibit(&self, trial: &Trial, place: usize) -> Exhibit {
        Exhibit {
            case: self.paper.cases[place].clone(),
            run: trial.runs[place].clone(),
            outcome: trial.outcomes()[place].clone(),
        }
    }

    /// The message of the first `errore_tipico` that gives the same answers on every case.
    pub(super) fn diagnosis(&mut self, trial: &Trial) -> Result<Option<String>, Halt> {
        for (mistake, message) in self.paper.task().mistakes.iter().enumerate() {
            if self.behaves_like(trial, mistake)? {
                return Ok(Some(message.clone()));
            }
        }
        Ok(None)
    }

    /// Where the `errore_tipico` gives no answer, the program must crash.
    fn behaves_like(&mut self, trial: &Trial, mistake: usize) -> Result<bool, Halt> {
        let paper = self.paper;
        for (place, case) in paper.cases.iter().enumerate().take(trial.runs.len()) {
            let is_same = match self.marker.workshop.mistaken_answer(&paper.variant, mistake, &case.input)? {
                Some(mistaken) => self.gives(trial, place, &mistaken),
                None => trial.outcomes()[place].fails_with(Status::Crashed),
            };
            if !is_same {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the answer on the case at `place` is `known`, as a text or by its values.
    pub(super) fn gives(&self, trial: &Trial, place: usize, known: &Answer) -> bool {
        let task = self.paper.task();
        let is_same = |answer: &Answer| task.accepts(known, answer) && task.accepts(answer, known);
        let has_same_values = trial.marking.wording.as_ref().zip(transcript(&trial.runs[place])).is_some_and(
            |(wording, transcript)| {
                let (input, expected) =
                    (self.paper.cases[place].input.given_text(), task.show_printed(known));
                let fit = wording.read(Sample { input: &input, expected: &expected, transcript }).fit;
                !matches!(fit, Fit::Wrong | Fit::Excused(Excuse::OwnSentence))
            },
        );
        (has_same_values && known.files().is_empty())
            || trial.outcomes()[place].answer.as_ref().is_some_and(is_same)
    }

    pub(super) fn counterexample(&self, exhibit: &Exhibit, manner: Manner) -> Counterexample {
        let (task, Exhibit { case, outcome, .. }) = (self.paper.task(), exhibit);
        Counterexample {
            difference: match (task.compares_values(), outcome.excuse()) {
                (false, _) => Difference::Text,
                (true, None) => Difference::Values,
                (true, Some(_)) => Difference::Elsewhere,
            },
            drawings: [case.expected.lone_drawing(), outcome.answer.as_ref().and_then(Answer::lone_drawing)],
            input: short(&case.input.to_string()),
            shown_input: self.shown_input(case, manner),
            expected: short(&task.show_answer(&case.expected)),
            obtained: outcome
                .answer
                .as_ref()
                .map(|answer| short(&task.show_answer(answer)))
                .unwrap_or_default(),
        }
    }

    /// The program's own line ends do not show where the user pressed Enter, so one is added there.
    pub(super) fn printout(&self, exhibit: &Exhibit, manner: Manner) -> Option<Printout> {
        let transcript = transcript(&exhibit.run).filter(|_| !exhibit.case.expected.is_silent())?;
        let (mut text, mut added_at) = (String::new(), Vec::new());
        for piece in transcript.pieces().into_iter().take(LONGEST_TEXT) {
            let is_inside_mark = exhibit
                .outcome
                .marks
                .iter()
                .take(LONGEST_TEXT)
                .any(|mark| mark.start < piece.start && piece.start < mark.end);
            if !text.is_empty() && !text.ends_with('\n') && !is_inside_mark {
                text.push('\n');
                added_at.push(piece.start);
            }
            text.push_str(&transcript.text()[piece]);
        }
        let moved = |start: usize, place: usize| place + added_at.partition_point(|&added| added <= start);
        let marks = exhibit.outcome.marks.iter().take(LONGEST_TEXT).map(|mark| {
            let marked = transcript.text()[mark.clone()].trim_end();
            moved(mark.start, mark.start)..moved(mark.start, mark.start + marked.len())
        });
        let marks = marks.filter(|mark| !mark.is_empty()).collect();
        Some(Printout { input: self.shown_input(&exhibit.case, manner), text: short(&text), marks })
    }

    fn shown_input(&self, case: &Case, manner: Manner) -> String {
        let typed = manner.input(case);
        let input =
            if typed == case.input.standard_input() { &case.input } else { &case.input.reading(typed) };
        short(&self.paper.task().show_input(input))
    }
}

fn short(text: &str) -> String {
    shortened(text.trim_end_matches('\n'), LONGEST_TEXT)
}
