//! What a verdict shows: a small failing input, what was printed on it, and the diagnosis.

use super::marker::transcript;
use super::outcome::Outcome;
use super::shrink::{self, Subject};
use super::trial::{Trial, is_costly};
use super::{Examiner, LONGEST_TEXT};
use crate::diagnostic::text::shortened;
use crate::exercise::{Answer, Case, Generated};
use crate::grade::languages::{Manner, Run};
use crate::grade::reading::Excuse;
use crate::grade::reading::values::{Fit, Sample};
use crate::grade::verdict::{Counterexample, Difference, Halt, Printout, Status};
use crate::runtime::random::Draws;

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

    /// A case as small as can be found that fails with `status`, as the one at `smallest` does.
    pub(super) fn reduced(
        &mut self,
        trial: &Trial,
        smallest: usize,
        status: Status,
    ) -> Result<Exhibit, Halt> {
        let is_generated =
            |case: &Case, outcome: &Outcome| case.origin.is_some() && outcome.fails_with(status);
        let start = self.exhibit(trial, self.smallest(trial, is_generated).unwrap_or(smallest));
        // If only listed cases fail, the busiest generator may still have a smaller one that does.
        let origin =
            start.case.origin.clone().or_else(|| busiest_origin(&self.paper.cases[..self.paper.own]));
        let case = Case { origin, ..start.case.clone() };
        let mut reduction = Reduction { examiner: self, trial, status, worst: start };
        shrink::shrink(&mut reduction, &case)?;
        reduction.try_ready_cases()?;
        let (reduced, listed) = (reduction.worst, self.exhibit(trial, smallest));
        Ok(if reduced.case.input.size() <= listed.case.input.size() { reduced } else { listed })
    }

    /// The message of the first `errore_tipico` that gives the same answers on every case.
    pub(super) fn diagnosis(&mut self, trial: &Trial) -> Result<Option<String>, Halt> {
        let paper = self.paper;
        'mistakes: for (mistake, message) in paper.task().mistakes.iter().enumerate() {
            for (place, case) in paper.cases.iter().enumerate().take(trial.runs.len()) {
                let is_same =
                    match self.marker.workshop.mistaken_answer(&paper.variant, mistake, &case.input)? {
                        Some(mistaken) => self.gives(trial, place, &mistaken),
                        None => trial.outcomes()[place].fails_with(Status::Crashed),
                    };
                if !is_same {
                    continue 'mistakes;
                }
            }
            return Ok(Some(message.clone()));
        }
        Ok(None)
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
        let input = if manner.word_per_line { &case.input.reading(manner.input(case)) } else { &case.input };
        short(&self.paper.task().show_input(input))
    }
}

fn short(text: &str) -> String {
    shortened(text.trim_end_matches('\n'), LONGEST_TEXT)
}

fn busiest_origin(cases: &[Case]) -> Option<(usize, Vec<u64>)> {
    let origins: Vec<_> = cases.iter().filter_map(|case| case.origin.as_ref()).collect();
    let busiest = origins.chunk_by(|a, b| a.0 == b.0).max_by_key(|origins| origins.len())?;
    Some(busiest[0].clone())
}

struct Reduction<'a, 'b> {
    examiner: &'a mut Examiner<'b>,
    trial: &'a Trial,
    status: Status,
    /// The smallest failing case so far.
    worst: Exhibit,
}

impl Subject for Reduction<'_, '_> {
    fn replay(&mut self, generator: usize, draws: Vec<u64>) -> Result<Option<Generated>, Halt> {
        let variant = &self.examiner.paper.variant;
        Ok(self.examiner.marker.workshop.replay(variant, generator, Draws::replaying(draws))?)
    }

    fn fails(&mut self, generated: Generated) -> Result<(bool, usize), Halt> {
        let answered =
            self.examiner.marker.workshop.try_answering(&self.examiner.paper.variant, generated)?;
        answered.map_or(Ok((false, 2)), |case| self.fails_on(&case))
    }
}

impl Reduction<'_, '_> {
    fn try_ready_cases(&mut self) -> Result<(), Halt> {
        let (known, mut runs) = (self.worst.case.input.size(), 0);
        for case in self
            .examiner
            .paper
            .variant
            .ready_small_cases()
            .iter()
            .take_while(|case| case.input.size() < known)
        {
            let (fails, cost) = self.fails_on(case)?;
            runs += cost;
            if fails || runs >= shrink::MAX_RUNS {
                break;
            }
        }
        Ok(())
    }

    /// As [`Subject::fails`].
    fn fails_on(&mut self, case: &Case) -> Result<(bool, usize), Halt> {
        let examined = self.examiner.run(case, self.trial.manner).and_then(|run| {
            let outcome = self.examiner.marker.mark(case, &run, self.trial.marking.wording.as_ref())?;
            Ok((run, outcome))
        });
        let (run, outcome) = match examined {
            // The mark is settled: a fault here only ends this attempt.
            Err(Halt::Refused(_)) => return Ok((false, 1)),
            examined => examined?,
        };
        let cost = if is_costly(&run) { 100 } else { 1 };
        let fails = outcome.is_sure && outcome.fails_with(self.status);
        if fails {
            self.worst = Exhibit { case: case.clone(), run: Some(run), outcome };
        }
        Ok((fails, cost))
    }
}
