//! From what a program did on each case to how each case went.

use std::collections::HashSet;
use std::ops::Range;

use super::paper::Paper;
use super::saved::{files_asked, with_files};
use crate::diagnostic::text::{folded, shortened};
use crate::exercise::prototype::Dialect;
use crate::exercise::values::is_drawing;
use crate::exercise::{Answer, Case, Judgement, Workshop};
use crate::grade::languages::Run;
use crate::grade::reading::prompts::{self, AnswerWords};
use crate::grade::reading::values::{Fit, Reading, Sample, Wording};
use crate::grade::reading::{Excuse, frames};
use crate::grade::transcript::Transcript;
use crate::grade::verdict::{Failure, Halt, Status};

const OPPOSITES: [(&str, &str); 4] = [("true", "false"), ("vero", "falso"), ("si", "no"), ("yes", "no")];

#[derive(Clone, Debug)]
pub enum Grade {
    Right,
    /// It earns nothing unless the teacher agrees.
    Excused(Excuse),
    Failed(Failure),
    /// It was not run, because too many had reached a limit.
    Skipped,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub grade: Grade,
    /// What was taken as the answer.
    pub answer: Option<Answer>,
    /// Where that stands in the output.
    pub marks: Vec<Range<usize>>,
    /// False for an output of a kind that the wording has never met, and so may have misread.
    pub is_sure: bool,
}

impl Outcome {
    fn new(grade: Grade, answer: Option<Answer>) -> Outcome {
        Outcome { grade, answer, marks: Vec::new(), is_sure: true }
    }

    pub fn is_right(&self) -> bool {
        matches!(self.grade, Grade::Right)
    }

    pub fn is_accepted(&self) -> bool {
        matches!(self.grade, Grade::Right | Grade::Excused(_))
    }

    pub fn excuse(&self) -> Option<&Excuse> {
        if let Grade::Excused(excuse) = &self.grade { Some(excuse) } else { None }
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let Grade::Failed(failure) = &self.grade { Some(failure) } else { None }
    }
}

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
        let (paper, mut wording) = (self.paper, None);
        if paper.task().compares_values() {
            wording = self.learn(runs);
        }
        let mut outcomes = self.mark_each(runs, wording.as_ref())?;
        let has_wrong_text = |(outcome, run): (&Outcome, &Option<Run>)| {
            !outcome.is_right() && matches!(run, Some(Run::Printed(..)))
        };
        if !paper.task().compares_values() && outcomes.iter().zip(runs).any(has_wrong_text) {
            // An echo has the right values on some cases by chance.
            wording = self.learn(runs).filter(|wording| !wording.is_echo() || self.reads_all(wording, runs));
            let as_texts = std::mem::replace(&mut outcomes, self.mark_each(runs, wording.as_ref())?);
            self.excuse_form(runs, &as_texts, &mut outcomes)?;
        }
        let whole = |((outcome, case), run): ((Outcome, &Case), &Option<Run>)| match run {
            Some(run) => with_files(outcome, paper.task(), case, run),
            None => outcome,
        };
        Ok(Marking {
            outcomes: outcomes.into_iter().zip(&paper.cases).zip(runs).map(whole).collect(),
            wording,
        })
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
            Run::Printed(transcript, ending) => (transcript, ending),
        };
        let read =
            |marker: &Marker| wording.map(|wording| wording.read(marker.texts(case).sample(transcript)));
        let mut outcome = if self.paper.task().compares_values()
            && let Some(reading) = read(self)
        {
            by_values(reading)
        } else {
            let by_text = self.by_text(case, transcript, ending.is_some());
            let is_settled =
                by_text.as_ref().is_ok_and(Outcome::is_right) || self.denies_a_drivers_word(case, transcript);
            let reading = if is_settled { None } else { read(self) };
            match reading {
                Some(reading) if reading.fit != Fit::Wrong && !matches!(by_text, Err(Halt::Interrupted)) => {
                    excused(reading, transcript)
                }
                Some(reading) => Outcome { is_sure: reading.is_familiar, ..by_text? },
                None => by_text?,
            }
        };
        if let Some(ending) = ending.clone().filter(|_| !outcome.is_accepted()) {
            outcome.grade = Grade::Failed(ending);
        }
        Ok(outcome)
    }

    /// A `True` that a driver prints in every case would pass for a label, and `False` for other words for it.
    fn denies_a_drivers_word(&self, case: &Case, transcript: &Transcript) -> bool {
        if self.paper.task().drivers.is_empty() {
            return false;
        }
        let words = |text: &str| -> HashSet<String> {
            folded(text)
                .split(|c: char| !c.is_alphabetic())
                .filter(|word| !word.is_empty())
                .map(String::from)
                .collect()
        };
        let (expected, printed) = (words(&self.texts(case).expected), words(transcript.text()));
        let is_swapped = |(wanted, other): (&str, &str)| {
            (expected.contains(wanted) && !printed.contains(wanted))
                && (printed.contains(other) && !expected.contains(other))
        };
        OPPOSITES.into_iter().any(|(yes, no)| is_swapped((yes, no)) || is_swapped((no, yes)))
    }

    /// Compares the whole output, and then the output without its prompts.
    fn by_text(&mut self, case: &Case, transcript: &Transcript, has_failed: bool) -> Result<Outcome, Halt> {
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
                Err(_) if has_failed => Ok(Outcome::new(Grade::Skipped, Some(answer))),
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
        Ok(match &task.prototype {
            _ if matches!(grade, Grade::Right) || !has_right_result || task.has_judge => grade,
            Some(prototype) if prototype.dialect == Dialect::Python => Grade::Excused(Excuse::Arguments),
            _ => Grade::Failed(Failure::new(
                Status::Wrong,
                "Il risultato è giusto, ma conta anche quello che resta negli argomenti.",
            )),
        })
    }

    fn judge(&mut self, case: &Case, answer: &Answer) -> Result<Grade, Halt> {
        Ok(match self.workshop.judge(&self.paper.variant, &case.input, &case.expected, answer)? {
            Judgement::Right => Grade::Right,
            Judgement::Wrong(reason) => {
                Grade::Failed(Failure::new(Status::Wrong, reason.unwrap_or_default()))
            }
        })
    }

    /// Excuses every case if each has the right answer but for its case, its blanks or one frame.
    /// `as_texts` are the outcomes before the values were read, whose answers still have all their words.
    fn excuse_form(
        &mut self,
        runs: &[Option<Run>],
        as_texts: &[Outcome],
        outcomes: &mut [Outcome],
    ) -> Result<(), Halt> {
        if self.paper.task().has_judge
            && self.paper.cases.iter().any(|case| !case.expected.files().is_empty())
        {
            return Ok(());
        }
        let answer = |outcome: &Outcome| match &outcome.answer {
            Some(Answer::Output(text)) => Some(text.trim_end().to_owned()),
            _ => None,
        };
        let Some(answers) = as_texts.iter().map(answer).collect::<Option<Vec<String>>>() else {
            return Ok(());
        };
        let answers: Vec<&str> = answers.iter().map(String::as_str).collect();
        // Answers that come between reads have been taken for prompts, and are only in the whole output.
        let whole: Vec<&str> =
            runs.iter().filter_map(transcript).map(|printed| printed.text().trim_end()).collect();
        let length = |text: &str| text.split_whitespace().count();
        let has_lost_words = self
            .paper
            .cases
            .iter()
            .zip(&answers)
            .any(|(case, answer)| length(answer) < length(&self.texts(case).expected));
        let unspaced = |text: &str| text.replace(char::is_whitespace, "");
        let mut pairs = self.paper.cases.iter().zip(&answers);
        let excuse = match self.frame(&answers)? {
            None if pairs.all(|(case, answer)| unspaced(&self.texts(case).expected) == unspaced(answer)) => {
                Some(Excuse::Spacing)
            }
            None if let Some(heading) = self.heading_over_drawings(&answers) => Some(Excuse::Framed(heading)),
            None if has_lost_words && !outcomes.iter().all(Outcome::is_accepted) => self.frame(&whole)?,
            excuse => excuse,
        };
        for outcome in outcomes.iter_mut().filter(|outcome| !outcome.is_right()) {
            outcome.grade = excuse.clone().map_or(outcome.grade.clone(), Grade::Excused);
        }
        Ok(())
    }

    /// The first of them, if every output is the right drawing under some words, which may name the input.
    fn heading_over_drawings(&self, outputs: &[&str]) -> Option<String> {
        let heading = |(case, output): (&Case, &&str)| {
            let drawing = self.texts(case).expected;
            let above = output.strip_suffix(drawing.trim_end())?.strip_suffix('\n')?;
            let is_in_words =
                above.lines().all(|line| line.trim().is_empty() || line.contains(char::is_alphabetic));
            (is_drawing(&drawing) && is_in_words && !above.trim().is_empty())
                .then(|| shortened(&format!("{} …", above.trim().replace('\n', " ")), 120))
        };
        self.paper.cases.iter().zip(outputs).map(heading).collect::<Option<Vec<String>>>()?.into_iter().next()
    }

    fn frame(&mut self, outputs: &[&str]) -> Result<Option<Excuse>, Halt> {
        for (start, end) in frames::frames(outputs) {
            // `NO NO …` is more answers, and no frame. Neither is a byte that was never given a value.
            let words: Vec<&str> = start.split_whitespace().chain(end.split_whitespace()).collect();
            let is_answer =
                !words.is_empty() && words.iter().all(|&word| self.paper.answer_words.contains(word));
            if !is_answer && !end.starts_with('\u{FFFD}') && self.is_right_inside(outputs, start, end)? {
                let frame = shortened(&format!("{} …{end}", start.trim_end()).replace('\n', " "), 120);
                return Ok(Some(if words.is_empty() && !start.is_empty() {
                    Excuse::Spacing
                } else if words.is_empty() {
                    Excuse::OtherCase
                } else {
                    Excuse::Framed(frame.trim().into())
                }));
            }
        }
        Ok(None)
    }

    fn is_right_inside(&mut self, outputs: &[&str], start: &str, end: &str) -> Result<bool, Halt> {
        for (case, output) in self.paper.cases.iter().zip(outputs) {
            let Some(inside) = output.strip_prefix(start).and_then(|rest| rest.strip_suffix(end)) else {
                return Ok(false);
            };
            let text = frames::recased(inside, &self.texts(case).expected);
            match self.judge(case, &Answer::of_program(text, case.expected.files().clone())) {
                Ok(Grade::Right) => {}
                Err(Halt::Interrupted) => return Err(Halt::Interrupted),
                _ => return Ok(false),
            }
        }
        Ok(true)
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
        Fit::Wrong if has_too_few_decimals => Grade::Failed(Failure::new(
            Status::Wrong,
            "Il numero stampato ha meno cifre decimali di quello atteso.",
        )),
        Fit::Wrong => Grade::Failed(Failure::new(Status::Wrong, "")),
    };
    Outcome { grade, answer: Some(Answer::Output(answer)), marks, is_sure: is_familiar }
}

/// The text is what fell short, so all the lines that have the values are shown as the answer.
fn excused(reading: Reading, transcript: &Transcript) -> Outcome {
    let excuse = if let Fit::Excused(excuse) = reading.fit { excuse } else { Excuse::OtherText };
    let has_value = |piece: &Range<usize>| {
        reading.marks.is_empty() || reading.marks.iter().any(|mark| piece.contains(&mark.start))
    };
    let lines: Vec<Range<usize>> = transcript.pieces().into_iter().take(10_000).filter(has_value).collect();
    let answer = Answer::Output(prompts::joined(transcript, &lines));
    Outcome { marks: reading.marks, ..Outcome::new(Grade::Excused(excuse), Some(answer)) }
}
