//! Finds slips in the solution that the cases would let through.
//!
//! A mutant is the script with one change. It is reported only with an input on which it is wrong,
//! so one that is merely another way to write the solution raises no alarm.

use std::collections::BTreeSet;

use super::cases::unless_failed;
use super::context::{on_input, one_line};
use super::mutation::{Mutation, Mutations, mutations};
use super::{Answer, Case, Judgement, Variant, Workshop};
use crate::diagnostic::{Diagnostic, Result};
use crate::interpreter::{Analysis, Script, analyse};

/// Of a solution with more, so many are tried, evenly spread.
const MAX_MUTANTS: usize = 120;
/// How many inputs are searched for one that shows a mutant wrong.
const SEARCHED_INPUTS: usize = 300;
/// For all the mutants of a variant, so that `gioco prova` stays quick.
const STEP_BUDGET: u64 = 4_000_000;
/// Restoring the machine for a run, or compiling a byte of the script, costs about so many steps.
const STEPS_PER_RUN: u64 = 200;
const STEPS_PER_BYTE: u64 = 3;

/// A mutant may take so many times the steps of the solution's longest run, and a few more.
const SLOWDOWN: u64 = 10;
const SPARE_STEPS: u64 = 10_000;

/// What gave a variant, so that a mutant can draw the same one.
#[derive(Clone, Copy)]
pub(super) struct Draw<'a> {
    pub exercise: usize,
    pub seed: u64,
    pub student: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Search {
    Whole,
    /// A threshold often depends on the variant, so the cases that meet it in one may miss it in the next.
    Thresholds,
}

/// The script with one change, at the same variant.
struct Mutant {
    workshop: Workshop,
    variant: Variant,
}

/// How a mutant goes wrong on a case: with its answer, or with none if it stops.
struct Slip<'a> {
    case: &'a Case,
    answer: Option<Answer>,
}

struct Hunt<'a> {
    original: &'a mut Workshop,
    variant: &'a Variant,
    /// A mutant that takes more on one case is taken never to end.
    steps_per_run: u64,
    steps_left: u64,
}

impl Workshop {
    /// A warning for each mutant that passes all the cases, and is wrong on some other input.
    pub(super) fn missed_mutants(
        &mut self,
        draw: Draw,
        variant: &Variant,
        cases: &[Case],
        search: Search,
    ) -> Result<Vec<Diagnostic>> {
        let sources = &self.interpreter.vm.program().sources;
        let solution = variant.parts.solution.as_ref().and_then(|solution| solution.block());
        // A borrowed exercise is searched where it is written.
        let Some((file, solution)) = solution
            .and_then(|code| Some((sources.file(code.span)?.clone(), code.span)))
            .filter(|(file, _)| file.name == self.script.name())
        else {
            return Ok(Vec::new());
        };
        let analysis = analyse(self.script.clone(), &mut self.capture.clone());
        let Some(analysis) = analysis.ok().filter(Analysis::is_whole) else { return Ok(Vec::new()) };
        let Mutations { mut all, constants } = mutations(&analysis, file.range(solution));
        all.retain(|mutation| search == Search::Whole || mutation.moves_a_threshold(&file.text));
        if all.is_empty() {
            return Ok(Vec::new());
        }

        let mut others = self.further_cases(variant, cases, SEARCHED_INPUTS)?;
        if others.is_empty() {
            others = self.cases_between(variant, cases, &constants)?;
        }
        others.sort_by_cached_key(|case| case.input.to_string().len());
        let steps_per_run =
            SPARE_STEPS + SLOWDOWN * self.longest_run(variant, cases.iter().chain(&others))?;
        let mut hunt = Hunt { original: self, variant, steps_per_run, steps_left: STEP_BUDGET };

        let mut warnings = Vec::new();
        for mutation in all.iter().step_by(all.len().div_ceil(MAX_MUTANTS)) {
            if others.is_empty() || hunt.steps_left == 0 {
                break;
            }
            let Some(mut mutant) = hunt.mutant(mutation, draw) else { continue };
            if hunt.first_slip(&mut mutant, cases)?.is_none()
                && let Some(slip) = hunt.first_slip(&mut mutant, &others)?
            {
                let (span, written) =
                    (file.span(mutation.range.start, mutation.range.end), &file.text[mutation.range.clone()]);
                warnings.push(warning(variant, &slip, written, &mutation.replacement).at(span));
            }
        }
        Ok(warnings)
    }

    fn longest_run<'a>(&mut self, variant: &Variant, cases: impl Iterator<Item = &'a Case>) -> Result<u64> {
        let mut longest = 0;
        for case in cases {
            self.solve(variant, &case.input)?;
            longest = longest.max(self.interpreter.vm.steps_taken());
        }
        Ok(longest)
    }

    /// Where nothing is drawn: a case with one of its integers replaced by a telling one. That stays
    /// between the least and the greatest that the cases have there, so it is likely to be allowed.
    fn cases_between(&mut self, variant: &Variant, cases: &[Case], constants: &[i64]) -> Result<Vec<Case>> {
        let Some(rows) = cases.iter().map(|case| case.input.integers()).collect::<Option<Vec<_>>>() else {
            return Ok(Vec::new());
        };
        if rows.iter().any(|row| row.len() != rows[0].len()) {
            return Ok(Vec::new());
        }
        let mut inputs = Vec::new();
        for (case, row) in cases.iter().zip(&rows).take(SEARCHED_INPUTS) {
            for column in 0..row.len().min(SEARCHED_INPUTS) {
                let allowed =
                    rows.iter().map(|row| row[column]).fold(row[column]..=row[column], |range, value| {
                        value.min(*range.start())..=value.max(*range.end())
                    });
                let telling = constants
                    .iter()
                    .chain(row)
                    .flat_map(|&value| [-1, 0, 1].map(|step| value.saturating_add(step)));
                let values: BTreeSet<i64> =
                    telling.filter(|value| allowed.contains(value) && *value != row[column]).collect();
                let room = SEARCHED_INPUTS - inputs.len();
                inputs.extend(
                    values.into_iter().take(room).map(|value| case.input.with_integer(column, value)),
                );
            }
        }
        let mut found = Vec::new();
        for input in inputs {
            let solved = self.within(STEP_BUDGET / 100, |workshop| workshop.solve(variant, &input));
            if let Some(expected) = unless_failed(solved)? {
                found.push(Case { input, expected, is_printed: false, origin: None });
            }
        }
        Ok(found)
    }
}

impl Hunt<'_> {
    fn spend(&mut self, steps: u64) {
        self.steps_left = self.steps_left.saturating_sub(steps);
    }

    /// `None` if the change spoils the script, or reaches the `varia` through a shared function.
    fn mutant(&mut self, mutation: &Mutation, Draw { exercise, seed, student }: Draw) -> Option<Mutant> {
        let mut script: Script = self.original.script.clone();
        script.text.replace_range(mutation.range.clone(), &mutation.replacement);
        self.spend(script.text.len() as u64 * STEPS_PER_BYTE);
        let options = self.original.interpreter.options.max_steps(STEP_BUDGET / 10);
        let Ok(mut workshop) = Workshop::open(&script, self.original.capture.world.clone(), options) else {
            self.spend(STEP_BUDGET / 100);
            return None;
        };
        self.spend(workshop.interpreter.vm.steps_taken());
        let variant =
            (exercise < workshop.sheet.exercises.len()).then(|| workshop.draw(exercise, seed, student))?;
        self.spend(workshop.interpreter.vm.steps_taken());
        let variant = variant.ok().filter(|variant| variant.task.values == self.variant.task.values)?;
        variant.writing.replace(self.variant.writing.borrow().clone());
        Some(Mutant { workshop, variant })
    }

    fn first_slip<'a>(&mut self, mutant: &mut Mutant, cases: &'a [Case]) -> Result<Option<Slip<'a>>> {
        for case in cases {
            if self.steps_left == 0 {
                break;
            }
            let Mutant { workshop, variant } = mutant;
            let answer = workshop.within(self.steps_per_run, |workshop| workshop.solve(variant, &case.input));
            self.spend(STEPS_PER_RUN + workshop.interpreter.vm.steps_taken());
            let Some(answer) = unless_failed(answer)? else { return Ok(Some(Slip { case, answer: None })) };
            // A `giudice` that trips over the answer has not accepted it.
            let judgement = self.original.judge(self.variant, &case.input, &case.expected, &answer);
            if unless_failed(judgement)? != Some(Judgement::Right) {
                return Ok(Some(Slip { case, answer: Some(answer) }));
            }
        }
        Ok(None)
    }
}

fn warning(variant: &Variant, slip: &Slip, written: &str, replacement: &str) -> Diagnostic {
    let task = &variant.task;
    let outcome = match &slip.answer {
        Some(answer) => {
            format!("darebbe {} invece di {}", one_line(task, answer), one_line(task, &slip.case.expected))
        }
        None => "si fermerebbe, o non finirebbe mai".into(),
    };
    let clause = slip.case.input.as_written();
    // The number that shows the slip in this variant would show nothing in the others.
    let is_in_the_case = |(_, value): &&(String, String)| {
        slip.case
            .input
            .to_string()
            .split(|c: char| c.is_whitespace() || ",[]".contains(c))
            .any(|word| word == value)
    };
    let advice = task.values.iter().find(is_in_the_case).map(|(name, value)| {
        let written = if task.prototype.is_some() { name.clone() } else { format!("{{{name}}}") };
        format!(". Se lì {value} è il valore di `{name}`, scrivi `{written}` al suo posto")
    });
    let warning = Diagnostic::warning(format!(
        "nessun caso smaschera chi scrive `{replacement}` al posto di `{written}`"
    ))
    .label(format!("con `{replacement}` {outcome}"))
    .help(format!("aggiungi un caso come `caso {clause}`{}", advice.unwrap_or_default()));
    on_input(warning, task, &slip.case.input)
}
