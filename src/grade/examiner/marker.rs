//! From what a program did on each case to how each case went.

use std::collections::HashSet;
use std::ops::Range;

use super::outcome::{Grade, Outcome};
use super::paper::Paper;
use super::saved::{files_asked, with_files};
use crate::diagnostic::text::folded;
use crate::exercise::prototype::Dialect;
use crate::exercise::values::is_drawing;
use crate::exercise::{Answer, Case, Judgement, Workshop};
use crate::grade::languages::Run;
use crate::grade::reading::prompts::{self, AnswerWords};
use crate::grade::reading::values::{Fit, Reading, Sample, Wording};
use crate::grade::reading::{Excuse, words};
use crate::grade::transcript::Transcript;
use crate::grade::verdict::{Failure, Halt};

/// An excused answer is looked for among so many pieces of the output.
const MAX_PIECES: usize = 10_000;
const OPPOSITES: [(&str, &str); 4] = [("true", "false"), ("vero", "falso"), ("si", "no"), ("yes", "no")];

/// A submission's outcomes, and the wording with which they were read.
pub struct Marking {
    pub outcomes: Vec<Outcome>,
    pub wording: Option<Wording>,
}

pub struct Marker<'a> {
    pub workshop: &'a mut Workshop,
    pub paper: &'a Paper,
}

/// A case's input and expected answer as texts.
struct Texts {
    input: String,
    expected: String,
}

impl Texts {
    fn sample<'a>(&'a self, transcript: &'a Transcript) -> Sample<'a> {
        Sample { input: &self.input, expected: &self.expected, transcript }
    }
}

impl Marker<'_> {
    fn texts(&self, case: &Case) -> Texts {
        Texts { input: case.input.given_text(), expected: self.paper.task().show_printed(&case.expected) }
    }

    /// `runs` are those of the paper's first cases.
    pub fn mark_all(&mut self, runs: &[Option<Run>]) -> Result<Marking, Halt> {
        let Marking { outcomes, wording } = if self.paper.task().compares_values() {
            let wording = self.learn(runs);
            Marking { outcomes: self.mark_each(runs, wording.as_ref())?, wording }
        } else {
            self.mark_as_texts(runs)?
        };
        let whole = |((outcome, case), run): ((Outcome, &Case), &Option<Run>)| match run {
            Some(run) => with_files(outcome, self.paper.task(), case, run),
            None => outcome,
        };
        let outcomes = outcomes.into_iter().zip(&self.paper.cases).zip(runs).map(whole).collect();
        Ok(Marking { outcomes, wording })
    }

    /// Compares the very texts, and only if one is wrong looks for an excuse in its values or its form.
    fn mark_as_texts(&mut self, runs: &[Option<Run>]) -> Result<Marking, Halt> {
        let as_texts = self.mark_each(runs, None)?;
        let has_wrong_text = |(outcome, run): (&Outcome, &Option<Run>)| {
            !outcome.is_right() && matches!(run, Some(Run::Printed(..)))
        };
        if !as_texts.iter().zip(runs).any(has_wrong_text) {
            return Ok(Marking { outcomes: as_texts, wording: None });
        }
        // An echo has the right values on some cases by chance.
        let wording = self.learn(runs).filter(|wording| !wording.is_echo() || self.reads_all(wording, runs));
        let mut outcomes = self.mark_each(runs, wording.as_ref())?;
        if let Some(excuse) = self.excuse_for_form(runs, &as_texts, &outcomes)? {
            for outcome in outcomes.iter_mut().filter(|outcome| !outcome.is_right()) {
                outcome.grade = Grade::Excused(excuse.clone());
            }
        }
        Ok(Marking { outcomes, wording })
    }

    fn mark_each(&mut self, runs: &[Option<Run>], wording: Option<&Wording>) -> Result<Vec<Outcome>, Halt> {
        let skipped = || Ok(Outcome::new(Grade::Skipped, None));
        let cases = self.paper.cases.iter().zip(runs);
        cases
            .map(|(case, run)| {
                run.as_ref().map_or_else(skipped, |run| self.mark_without_files(case, run, wording))
            })
            .collect()
    }

    /// `None` for a drawing, which has no values.
    fn learn(&self, runs: &[Option<Run>]) -> Option<Wording> {
        let spoken = self.paper.cases.iter().zip(runs).filter(|(case, _)| !case.expected.is_silent());
        let texts: Vec<(Texts, &Option<Run>)> = spoken.map(|(case, run)| (self.texts(case), run)).collect();
        let answers: Vec<(&str, &str)> =
            texts.iter().map(|(texts, _)| (&*texts.input, &*texts.expected)).collect();
        let samples: Vec<Sample> =
            texts.iter().filter_map(|(texts, run)| Some(texts.sample(transcript(run)?))).collect();
        let has_values = !answers.is_empty() && !answers.iter().any(|(_, expected)| is_drawing(expected));
        has_values.then(|| Wording::learn(self.paper.task(), &answers, &samples))
    }

    fn reads_all(&self, wording: &Wording, runs: &[Option<Run>]) -> bool {
        let is_read = |(case, run)| {
            transcript(run)
                .is_some_and(|printed| wording.read(self.texts(case).sample(printed)).fit != Fit::Wrong)
        };
        self.paper.cases.iter().zip(runs).all(is_read)
    }

    pub fn mark(&mut self, case: &Case, run: &Run, wording: Option<&Wording>) -> Result<Outcome, Halt> {
        Ok(with_files(self.mark_without_files(case, run, wording)?, self.paper.task(), case, run))
    }

    fn mark_without_files(
        &mut self,
        case: &Case,
        run: &Run,
        wording: Option<&Wording>,
    ) -> Result<Outcome, Halt> {
        let (transcript, ending) = match run {
            Run::Printed(..) if case.expected.is_silent() && !self.paper.task().has_judge => {
                return Ok(Outcome::new(Grade::Right, Some(Answer::Output(String::new()))));
            }
            Run::Failed(failure) => return Ok(Outcome::new(Grade::Failed(failure.clone()), None)),
            Run::Returned(answer) => {
                return Ok(Outcome::new(self.judge_call(case, answer)?, Some(answer.clone())));
            }
            Run::Printed(transcript, ending) => (transcript, ending.as_ref()),
        };
        let mut outcome = match wording {
            Some(wording) if self.paper.task().compares_values() => {
                by_values(wording.read(self.texts(case).sample(transcript)))
            }
            Some(wording) => self.by_text_or_excused(case, transcript, ending, wording)?,
            None => self.by_text(case, transcript, ending)?,
        };
        if let Some(ending) = ending
            && !outcome.is_accepted()
        {
            outcome.grade = Grade::Failed(ending.clone());
        }
        Ok(outcome)
    }

    /// A wrong text is excused if its values are right, even where a `giudice` has tripped over it.
    fn by_text_or_excused(
        &mut self,
        case: &Case,
        transcript: &Transcript,
        ending: Option<&Failure>,
        wording: &Wording,
    ) -> Result<Outcome, Halt> {
        let by_text = self.by_text(case, transcript, ending);
        let is_settled = matches!(by_text, Ok(Outcome { grade: Grade::Right, .. }) | Err(Halt::Interrupted));
        if is_settled || self.denies_a_drivers_word(case, transcript) {
            return by_text;
        }
        let reading = wording.read(self.texts(case).sample(transcript));
        if reading.fit == Fit::Wrong {
            Ok(Outcome { is_sure: reading.is_familiar, ..by_text? })
        } else {
            Ok(excused(reading, transcript))
        }
    }

    /// A `True` that a driver prints in every case would pass for a label, and `False` for other words for it.
    fn denies_a_drivers_word(&self, case: &Case, transcript: &Transcript) -> bool {
        if self.paper.task().drivers.is_empty() {
            return false;
        }
        let words_in = |text: &str| -> HashSet<String> { words(&folded(text)).map(String::from).collect() };
        let (expected, printed) = (words_in(&self.texts(case).expected), words_in(transcript.text()));
        let is_swapped = |(wanted, other): (&str, &str)| {
            (expected.contains(wanted) && !printed.contains(wanted))
                && (printed.contains(other) && !expected.contains(other))
        };
        OPPOSITES.into_iter().any(|(yes, no)| is_swapped((yes, no)) || is_swapped((no, yes)))
    }

    /// Compares the whole output, and then the output without its prompts.
    fn by_text(
        &mut self,
        case: &Case,
        transcript: &Transcript,
        ending: Option<&Failure>,
    ) -> Result<Outcome, Halt> {
        let Texts { input, expected } = self.texts(case);
        let own = input.split_whitespace().chain(expected.split_whitespace()).collect();
        let mut last = Err(Halt::Interrupted);
        for marks in prompts::candidates(transcript, &AnswerWords { expected: &self.paper.answer_words, own })
        {
            let text = prompts::joined(transcript, &marks);
            // Without a `giudice` the files are compared later.
            let files = if self.paper.task().has_judge {
                files_asked(case, transcript)
            } else {
                case.expected.files().clone()
            };
            let (whole, answer) = (Answer::of_program(text.clone(), files), Answer::Output(text));
            // A `giudice` may trip over a prompt, or over what is left by a program that stopped.
            last = match self.judge(case, &whole) {
                Err(Halt::Interrupted) => return Err(Halt::Interrupted),
                Err(Halt::Refused(_)) if let Some(ending) = ending => {
                    Ok(Outcome::new(Grade::Failed(ending.clone()), Some(answer)))
                }
                judged => judged.map(|grade| Outcome { marks, ..Outcome::new(grade, Some(answer)) }),
            };
            if last.as_ref().is_ok_and(Outcome::is_right) {
                break;
            }
        }
        last
    }

    /// In Python nothing says whether an argument is meant to change, and a solution may sort one in passing.
    fn judge_call(&mut self, case: &Case, answer: &Answer) -> Result<Grade, Halt> {
        let (task, grade) = (self.paper.task(), self.judge(case, answer)?);
        let has_right_result = match (&case.expected, answer) {
            (Answer::Call { result, .. }, Answer::Call { result: own, .. }) => {
                case.expected.has_result() && task.same_data(result, own)
            }
            _ => false,
        };
        if matches!(grade, Grade::Right) || !has_right_result || task.has_judge {
            return Ok(grade);
        }
        Ok(if task.prototype.as_ref().is_some_and(|prototype| prototype.dialect == Dialect::Python) {
            Grade::Excused(Excuse::Arguments)
        } else {
            Grade::wrong("Il risultato è giusto, ma conta anche quello che resta negli argomenti.")
        })
    }

    pub(super) fn judge(&mut self, case: &Case, answer: &Answer) -> Result<Grade, Halt> {
        Ok(match self.workshop.judge(&self.paper.variant, &case.input, &case.expected, answer)? {
            Judgement::Right => Grade::Right,
            Judgement::Wrong(reason) => Grade::wrong(reason.unwrap_or_default()),
        })
    }
}

pub fn transcript(run: &Option<Run>) -> Option<&Transcript> {
    if let Some(Run::Printed(transcript, _)) = run { Some(transcript) } else { None }
}

fn by_values(reading: Reading) -> Outcome {
    let Reading { fit, answer, marks, is_familiar, has_too_few_decimals } = reading;
    let grade = match fit {
        Fit::Right => Grade::Right,
        Fit::Excused(excuse) => Grade::Excused(excuse),
        Fit::Wrong if has_too_few_decimals => {
            Grade::wrong("Il numero stampato ha meno cifre decimali di quello atteso.")
        }
        Fit::Wrong => Grade::wrong(""),
    };
    Outcome { grade, answer: Some(Answer::Output(answer)), marks, is_sure: is_familiar }
}

/// The text is what fell short, so all the lines that have the values are shown as the answer.
fn excused(reading: Reading, transcript: &Transcript) -> Outcome {
    let excuse = if let Fit::Excused(excuse) = reading.fit { excuse } else { Excuse::OtherText };
    let has_value = |piece: &Range<usize>| {
        reading.marks.is_empty() || reading.marks.iter().any(|mark| piece.contains(&mark.start))
    };
    let lines: Vec<Range<usize>> =
        transcript.pieces().into_iter().take(MAX_PIECES).filter(has_value).collect();
    let answer = Answer::Output(prompts::joined(transcript, &lines));
    Outcome { marks: reading.marks, ..Outcome::new(Grade::Excused(excuse), Some(answer)) }
}
