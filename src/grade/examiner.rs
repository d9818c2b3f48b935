//! Grades one submission on one variant.

use std::collections::{HashMap, HashSet};

use super::format;
use super::languages::{Language, Manner, Program, Run, Source, Tools};
use super::shrink::{self, Subject};
use super::verdict::{Counterexample, Failure, Halt, Status, Verdict, partial_points};
use crate::diagnostic::ErrorKind;
use crate::diagnostic::italian::shortened;
use crate::exercise::{Answer, Case, Judgement, Task, Variant, Workshop};
use crate::runtime::random::Draws;

/// After so many, the remaining cases count as failed.
const MAX_TIME_OUTS: usize = 3;
/// Reports keep no more of any text, so that a class takes little memory.
const LONGEST_TEXT: usize = 4000;
/// For a generator that is given draws it never expected.
const REPLAY_STEPS: u64 = 2_000_000;

/// A variant with its cases.
pub struct Paper {
    pub variant: Variant,
    cases: Vec<Case>,
    /// The words of the expected answers.
    answer_words: HashSet<String>,
    /// How many cases have the commonest expected answer.
    baseline: usize,
}

impl Paper {
    pub fn new(workshop: &mut Workshop, variant: Variant) -> Result<Paper, Halt> {
        let cases = workshop.cases(&variant)?;
        let (mut answer_words, mut counts) = (HashSet::new(), HashMap::new());
        for case in &cases {
            let answer = variant.task.show_answer(&case.expected);
            answer_words.extend(answer.split_whitespace().map(String::from));
            *counts.entry(answer.split_whitespace().collect::<Vec<_>>().join(" ")).or_insert(0) += 1;
        }
        Ok(Paper { variant, cases, answer_words, baseline: counts.into_values().max().unwrap_or(0) })
    }
}

/// How one case went.
#[derive(Clone)]
struct Outcome {
    /// Less the prompts.
    answer: Option<Answer>,
    /// With the prompts, for a program.
    printed: Option<String>,
    failure: Option<Failure>,
}

impl Outcome {
    fn failed(failure: Failure) -> Outcome {
        Outcome { answer: None, printed: None, failure: Some(failure) }
    }

    fn status(&self) -> Status {
        self.failure.as_ref().map_or(Status::Right, |failure| failure.status)
    }
}

struct Examiner<'a> {
    workshop: &'a mut Workshop,
    paper: &'a Paper,
    task: &'a Task,
    program: Box<dyn Program + 'a>,
    manner: Manner,
    /// The smallest failing case so far.
    worst: Option<(Case, Outcome)>,
}

/// `Err` only for Ctrl-C: any other halt is a verdict.
pub fn examine(
    workshop: &mut Workshop,
    paper: &Paper,
    tools: &Tools,
    source: &Source,
) -> Result<Verdict, Halt> {
    let task = &paper.variant.task;
    let verdict = tools.build(source, task).and_then(|program| {
        Examiner { workshop, paper, task, program, manner: Manner::default(), worst: None }.examine(source)
    });
    let mut verdict = verdict.or_else(|halt| halted(halt, task, Some(source)))?;
    verdict.cases = paper.cases.len();
    Ok(verdict)
}

pub fn halted(halt: Halt, task: &Task, source: Option<&Source>) -> Result<Verdict, Halt> {
    let Halt::Refused(failure) = halt else { return Err(halt) };
    let mut verdict = Verdict::new(task, failure.status);
    explain(&mut verdict, failure, source);
    Ok(verdict)
}

fn explain(verdict: &mut Verdict, failure: Failure, source: Option<&Source>) {
    let quoted =
        |line: usize| Some((line, shortened(source?.text.lines().nth(line.checked_sub(1)?)?.trim(), 200)));
    verdict.line = failure.line.and_then(quoted);
    verdict.explanation = Some(shortened(&failure.message, LONGEST_TEXT)).filter(|it| !it.is_empty());
    verdict.details =
        failure.details.map(|it| shortened(it.trim_end(), LONGEST_TEXT)).filter(|it| !it.is_empty());
}

impl Examiner<'_> {
    fn examine(&mut self, source: &Source) -> Result<Verdict, Halt> {
        let (task, cases) = (self.task, &self.paper.cases);
        if cases.is_empty() {
            return Err(Halt::fault("L'esercizio non ha nessun caso su cui provare la consegna."));
        }
        let outcomes = self.run_in_best_manner(source)?;
        let passed = outcomes.iter().filter(|outcome| outcome.failure.is_none()).count();
        let Some(status) = outcomes.iter().map(Outcome::status).find(|&status| status != Status::Right)
        else {
            return Ok(Verdict { passed, ..Verdict::new(task, Status::Right) });
        };
        let failing = || cases.iter().zip(&outcomes).filter(|(_, outcome)| outcome.status() == status);
        let smallest = failing().min_by_key(|(case, _)| shrink::size(case)).expect("one has failed");
        let mut verdict = Verdict { passed, ..Verdict::new(task, status) };

        let diagnosis = self.diagnose(&outcomes)?;
        if let Some(explanation) = self.wrong_only_in_form(&outcomes)? {
            verdict =
                Verdict { passed, explanation: Some(explanation), ..Verdict::new(task, Status::Format) };
            verdict.counterexample = Some(self.counterexample(smallest.0, smallest.1));
            return Ok(verdict);
        }
        verdict.points = Some(partial_points(task, passed, cases.len(), self.paper.baseline));
        verdict.doubt = self.doubt(&outcomes).filter(|_| passed == 0 && diagnosis.is_none());
        verdict.diagnosis = diagnosis;

        let generated =
            failing().filter(|(case, _)| case.origin.is_some()).min_by_key(|(case, _)| shrink::size(case));
        let (start, outcome) = generated.unwrap_or(smallest);
        self.worst = Some((start.clone(), outcome.clone()));
        // If only listed cases fail, the busiest generator may still have a smaller one that does.
        let origin = start.origin.clone().or_else(|| busiest_origin(cases));
        shrink::shrink(self, &Case { origin, ..start.clone() })?;
        let reduced = self.worst.take().filter(|(case, _)| shrink::size(case) <= shrink::size(smallest.0));
        let (case, outcome) = reduced.unwrap_or_else(|| (smallest.0.clone(), smallest.1.clone()));
        verdict.counterexample = Some(self.counterexample(&case, &outcome));
        let failure = outcome.failure.expect("it has failed");
        let line = failure.line.or_else(|| self.program.locate(&failure));
        explain(&mut verdict, failure.at(line), Some(source));
        Ok(verdict)
    }

    /// Runs every case with the input as it is laid out, and in the other manners if any fails.
    fn run_in_best_manner(&mut self, source: &Source) -> Result<Vec<Outcome>, Halt> {
        let cases = &self.paper.cases;
        let mut best = self.run_all(&Vec::from_iter(0..cases.len()), usize::MAX)?.expect("there is no bound");
        let mut chosen = self.manner;
        let by_word = Manner { word_per_line: true, flushes_input: false };
        let has_words = cases.iter().any(|case| by_word.input(case) != chosen.input(case));
        let flushes =
            source.language == Language::C && source.text.contains("fflush") && self.task.prototype.is_none();
        for (word_per_line, flushes_input) in [(true, false), (false, true), (true, true)] {
            let (mut order, passed): (Vec<usize>, Vec<usize>) =
                (0..cases.len()).partition(|&it| best[it].failure.is_some());
            let failures = order.len();
            if best.iter().all(|it| it.failure.is_none())
                || word_per_line && !has_words
                || flushes_input && !flushes
            {
                continue;
            }
            // With the failed cases first, a manner that is no better is given up soonest.
            order.extend(passed);
            self.manner = Manner { word_per_line, flushes_input };
            let answered = |outcomes: &[Outcome]| outcomes.iter().filter(|it| it.answer.is_some()).count();
            // One that passes no more, but at least gets to answer, says more about the mistake.
            let bound = failures + usize::from(answered(&best) < cases.len() || failures == cases.len());
            let Some(outcomes) = self.run_all(&order, bound)? else { continue };
            if outcomes.iter().filter(|it| it.failure.is_some()).count() < failures
                || answered(&outcomes) > answered(&best)
                || self.wrong_only_in_form(&outcomes)?.is_some()
            {
                (best, chosen) = (outcomes, self.manner);
            }
        }
        self.manner = chosen;
        Ok(best)
    }

    /// The outcomes in the cases' own order, or `None` on reaching `bound` failures.
    fn run_all(&mut self, order: &[usize], bound: usize) -> Result<Option<Vec<Outcome>>, Halt> {
        // A case that was not run has a status of its own, so that it is never the one shown.
        let mut outcomes = vec![Outcome::failed(Failure::new(Status::Missing, "")); order.len()];
        let (mut failures, mut time_outs) = (0, 0);
        for &place in order {
            if time_outs < MAX_TIME_OUTS {
                outcomes[place] = self.run(&self.paper.cases[place])?;
            }
            time_outs += usize::from(outcomes[place].status() == Status::Time);
            failures += usize::from(outcomes[place].failure.is_some());
            if failures >= bound {
                return Ok(None);
            }
        }
        // In another order, the first failure could be one of those.
        let first = outcomes.iter().map(Outcome::status).find(|&status| status != Status::Right);
        if first == Some(Status::Missing) {
            return self.run_all(&Vec::from_iter(0..order.len()), bound);
        }
        Ok(Some(outcomes))
    }

    fn run(&mut self, case: &Case) -> Result<Outcome, Halt> {
        if crate::system::interrupt::is_requested() {
            return Err(Halt::Interrupted);
        }
        let (transcript, ending) = match self.program.run(case, self.manner)? {
            Run::Failed(failure) => return Ok(Outcome::failed(failure)),
            Run::Returned(answer) => {
                return Ok(Outcome {
                    failure: self.judge(case, &answer)?,
                    answer: Some(answer),
                    printed: None,
                });
            }
            Run::Printed(transcript, ending) => (transcript, ending),
        };
        let (words, input) = (&self.paper.answer_words, case.input.standard_input());
        let known = format!("{input} {}", self.task.show_answer(&case.expected));
        let mut readings = vec![
            transcript.whole().into(),
            transcript.without_outer_prompts(words, &known),
            transcript.without_prompts(words, &known),
        ];
        readings.dedup();
        let mut judged = Ok(None);
        for reading in &readings {
            // A `giudice` may trip over a prompt, and still judge the answer without it.
            judged = self.judge(case, &Answer::Output(reading.clone()));
            match judged {
                Ok(None) => {
                    return Ok(Outcome {
                        answer: Some(Answer::Output(reading.clone())),
                        printed: Some(readings[0].clone()),
                        failure: None,
                    });
                }
                Err(Halt::Interrupted) => break,
                _ => {}
            }
        }
        let failure = match (judged, ending) {
            (Err(Halt::Interrupted), _) => return Err(Halt::Interrupted),
            (_, Some(ending)) => Some(ending),
            (judged, None) => judged?,
        };
        Ok(Outcome {
            printed: Some(readings[0].clone()),
            answer: readings.pop().map(Answer::Output),
            failure,
        })
    }

    fn judge(&mut self, case: &Case, answer: &Answer) -> Result<Option<Failure>, Halt> {
        Ok(match self.workshop.judge(&self.paper.variant, &case.input, &case.expected, answer)? {
            Judgement::Right => None,
            Judgement::Wrong(reason) => Some(Failure::new(Status::Wrong, reason.unwrap_or_default())),
        })
    }

    /// The message of the first `errore_tipico` that gives the same answers on every case.
    fn diagnose(&mut self, outcomes: &[Outcome]) -> Result<Option<String>, Halt> {
        'mistakes: for (mistake, message) in self.task.mistakes.iter().enumerate() {
            for (case, outcome) in self.paper.cases.iter().zip(outcomes) {
                let is_same = match (
                    self.workshop.mistaken_answer(&self.paper.variant, mistake, &case.input)?,
                    &outcome.answer,
                ) {
                    (Some(known), Some(answer)) => {
                        self.task.accepts(&known, answer) && self.task.accepts(answer, &known)
                    }
                    (None, _) => outcome.status() == Status::Crashed,
                    _ => false,
                };
                if !is_same {
                    continue 'mistakes;
                }
            }
            return Ok(Some(message.clone()));
        }
        Ok(None)
    }

    /// Says how, if on every case the right answer is there in another form.
    fn wrong_only_in_form(&mut self, outcomes: &[Outcome]) -> Result<Option<String>, Halt> {
        let Some(answers) = outputs(outcomes) else { return Ok(None) };
        let printed: Vec<&str> =
            outcomes.iter().filter_map(|outcome| outcome.printed.as_deref()).map(str::trim_end).collect();
        // Framed answers that come between reads have been taken for prompts.
        let length = |text: &str| text.split_whitespace().count();
        let mut pairs = self.paper.cases.iter().zip(&answers);
        let is_short =
            pairs.any(|(case, answer)| length(answer) < length(&self.task.show_answer(&case.expected)));
        for outputs in [Some(answers), is_short.then_some(printed)].into_iter().flatten() {
            'frames: for (start, end) in format::frames(&outputs) {
                // `NO NO …` is more answers, and no frame.
                let words: Vec<&str> = start.split_whitespace().chain(end.split_whitespace()).collect();
                if !words.is_empty() && words.iter().all(|&word| self.paper.answer_words.contains(word)) {
                    continue;
                }
                for (case, output) in self.paper.cases.iter().zip(&outputs) {
                    let Some(inside) = output.strip_prefix(start).and_then(|rest| rest.strip_suffix(end))
                    else {
                        continue 'frames;
                    };
                    let recased = format::recased(inside, &self.task.show_answer(&case.expected));
                    match self.judge(case, &Answer::Output(recased)) {
                        Ok(None) => {}
                        Err(Halt::Interrupted) => return Err(Halt::Interrupted),
                        _ => continue 'frames,
                    }
                }
                let frame = shortened(&format!("{} …{end}", start.trim_end()).replace('\n', " "), 120);
                return Ok(Some(match (start, end) {
                    ("", "") => "Le risposte sono giuste, ma con altre maiuscole o altri accenti.".into(),
                    _ => format!("Le risposte sono giuste, ma dentro altro testo: «{}».", frame.trim()),
                }));
            }
        }
        Ok(None)
    }

    /// Why a program that passes no case may still have solved the problem.
    fn doubt(&self, outcomes: &[Outcome]) -> Option<String> {
        let expected: Vec<String> =
            self.paper.cases.iter().map(|case| self.task.show_answer(&case.expected)).collect();
        let pairs: Vec<(&str, &str)> = expected.iter().map(String::as_str).zip(outputs(outcomes)?).collect();
        let unspaced = |text: &str| text.replace(char::is_whitespace, "");
        let reason = if pairs.iter().all(|(expected, output)| unspaced(expected) == unspaced(output)) {
            "Le risposte differiscono da quelle attese solo negli spazi o negli a capo."
        } else if format::is_renaming(&pairs) {
            "Distingue i casi come la soluzione, ma risponde con altre parole."
        } else if pairs.iter().all(|(expected, output)| format::holds_in_order(output, expected)) {
            "La risposta attesa compare sempre, ma in mezzo ad altro testo."
        } else {
            return None;
        };
        Some(reason.into())
    }

    fn counterexample(&self, case: &Case, outcome: &Outcome) -> Counterexample {
        let short = |text: String| shortened(text.trim_end_matches('\n'), LONGEST_TEXT);
        let shown = if self.manner.word_per_line {
            self.manner.input(case)
        } else {
            self.task.show_input(&case.input)
        };
        Counterexample {
            input: short(case.input.to_string()),
            shown_input: short(shown),
            expected: short(self.task.show_answer(&case.expected)),
            obtained: short(
                outcome.answer.as_ref().map(|answer| self.task.show_answer(answer)).unwrap_or_default(),
            ),
        }
    }
}

fn busiest_origin(cases: &[Case]) -> Option<(usize, Vec<u64>)> {
    let origins: Vec<_> = cases.iter().filter_map(|case| case.origin.as_ref()).collect();
    let busiest = origins.chunk_by(|a, b| a.0 == b.0).max_by_key(|origins| origins.len())?;
    Some(busiest[0].clone())
}

/// What a program answered, if it answered on every case.
fn outputs(outcomes: &[Outcome]) -> Option<Vec<&str>> {
    let outputs = outcomes.iter().map(|outcome| match &outcome.answer {
        Some(Answer::Output(text)) => Some(text.trim_end()),
        _ => None,
    });
    outputs.collect()
}

impl Subject for Examiner<'_> {
    fn replay(&mut self, generator: usize, draws: Vec<u64>) -> Result<Option<Case>, Halt> {
        match self
            .workshop
            .within(REPLAY_STEPS, |it| it.generate(&self.paper.variant, generator, Draws::replaying(draws)))
        {
            Err(problem) if problem.kind == ErrorKind::Interrupted => Err(Halt::Interrupted),
            case => Ok(case.ok()),
        }
    }

    fn fails(&mut self, case: &Case) -> Result<(bool, usize), Halt> {
        let outcome = match self.run(case) {
            // The mark is settled: a fault here only ends this attempt.
            Err(Halt::Refused(_)) => return Ok((false, 1)),
            outcome => outcome?,
        };
        let cost = match outcome.status() {
            Status::Time => 100,
            Status::Memory | Status::Output => 20,
            _ => 1,
        };
        let fails = self.worst.as_ref().is_some_and(|(_, worst)| worst.status() == outcome.status());
        if fails {
            self.worst = Some((case.clone(), outcome));
        }
        Ok((fails, cost))
    }
}
