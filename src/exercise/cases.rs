//! A variant's cases, and running its solution and its wrong solutions on them.

use serde::{Deserialize, Serialize};

use super::clauses::{Code, Listed, Solver, Stated};
use super::context::{in_variant, on_input, one_line};
use super::launch::Launch;
use super::limits::{MAX_CASE_BYTES, cases_too_large};
use super::values::is_drawing;
use super::writing::Writing;
use super::{Answer, Input, Task, Variant, Workshop, seeds};
use crate::diagnostic::{ErrorKind, Result, error};
use crate::picture::Drawing;
use crate::runtime::random::Draws;
use crate::runtime::{Value, Vm};

/// A generator that is given draws it never expected may loop, and is stopped after so many steps.
const REPLAY_STEPS: u64 = 2_000_000;

#[derive(Clone, Debug)]
pub struct Case {
    pub input: Input,
    pub expected: Answer,
    /// It is an `esempio`, which the sheet shows.
    pub is_printed: bool,
    pub origin: Option<Recipe>,
}

/// How to generate a case again.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub generator: usize,
    pub draws: Vec<u64>,
}

/// An `esempio` as the sheet shows it. Without a solution there may be no answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Example {
    #[serde(rename = "ingresso")]
    pub input: String,
    #[serde(rename = "risposta")]
    pub answer: Option<String>,
    #[serde(rename = "celle_vuote")]
    pub has_junk: bool,
}

/// An input that a generator has given, whose answer is not known yet.
pub struct Generated {
    pub input: Input,
    pub generator: usize,
    pub draws: Vec<u64>,
}

impl Task {
    /// The bytes of its input and its answer, as they count against the limit on cases.
    pub fn size_of(&self, case: &Case) -> usize {
        case.input.to_string().len() + self.show_answer(&case.expected).len()
    }

    /// Signs do not count among values, so any drawing would pass for any other.
    pub(super) fn require_values(&self, case: &Case) -> Result<()> {
        if !self.compares_values() || !is_drawing(&self.show_printed(&case.expected)) {
            return Ok(());
        }
        let problem = error!(
            "con `confronto \"valori\"` contano solo numeri e parole, ma la risposta {} è fatta di segni",
            one_line(self, &case.expected)
        );
        Err(on_input(problem.help("per un disegno usa `confronto \"righe\"`"), self, &case.input))
    }

    /// A program that the teacher already had may answer in a sentence, whose words every student would then need.
    fn require_bare_values(&self, cases: &[Case]) -> Result<()> {
        let answers: Vec<String> = cases.iter().map(|case| self.show_printed(&case.expected)).collect();
        let is_everywhere = |word: &&str| answers.iter().all(|answer| words(answer).any(|own| own == *word));
        if !self.compares_values() || answers.iter().all(|answer| *answer == answers[0]) {
            return Ok(());
        }
        // `primo` is the answer itself, where the other is `non primo`.
        let is_denied = |word: &&str| {
            answers.iter().any(|answer| {
                words(answer).skip_while(|own| !own.eq_ignore_ascii_case("non")).any(|own| own == *word)
            })
        };
        let Some(word) = words(&answers[0]).filter(is_everywhere).find(|word| !is_denied(word)) else {
            return Ok(());
        };
        let problem = error!("con `confronto \"valori\"` le risposte attese sono solo i valori, ma qui in tutte c'è la parola «{word}»")
            .help("nella soluzione togli le parole dalla frase che dà il risultato: gli studenti potranno usare le loro");
        Err(on_input(problem, self, &cases[0].input))
    }

    /// Refuses a solution's drawing that no submission could be held to.
    fn check_drawing(&self, drawing: &Drawing) -> Result<()> {
        if self.prototype.is_some() && !drawing.is_empty() {
            Err(error!("la soluzione disegna, ma di una funzione contano solo il risultato e gli argomenti")
                .help("togli il `prototipo`, e fai chiamare la funzione da un `collaudo` o dal `modello`"))
        } else if drawing.is_too_dense() {
            Err(error!("il disegno della soluzione è troppo fitto per confrontarlo con un altro"))
        } else {
            Ok(())
        }
    }

    /// The input that these values of an `esempio` or `caso` stand for.
    pub fn read_input(&self, vm: &Vm, values: &[Value]) -> Result<Input> {
        match (&self.prototype, values) {
            (Some(prototype), _) => {
                prototype.arguments(vm, values).map(Input::Arguments).map_err(|problem| {
                    problem.note(format!(
                        "con i valori {}",
                        values.iter().map(|&value| vm.brief(value, 80)).collect::<Vec<_>>().join(", ")
                    ))
                })
            }
            (None, &[value]) if let Some(launch) = Launch::read(vm, value) => launch.map(Input::Launch),
            (None, &[text]) if vm.text(text).len() > MAX_CASE_BYTES => Err(cases_too_large()),
            (None, &[text]) if text.is_text() => Ok(Input::Text(vm.text(text).to_string())),
            (None, _) => {
                let found =
                    if let &[only] = values { vm.describe(only) } else { format!("{} valori", values.len()) };
                let help = "scrivi per esempio `\"{a} {b}\"`, o `unisci(v, \" \")`; per argomenti e file c'è \
                    `Avvio(…)`, e per una funzione serve il `prototipo`";
                Err(error!("l'ingresso di un programma è un solo testo, non {found}").help(help))
            }
        }
    }
}

impl Workshop {
    /// The listed cases and then the generated ones; none if there are no answers. The solution is held
    /// against every `=>`.
    pub fn cases(&mut self, variant: &Variant) -> Result<Vec<Case>> {
        if let Some(published) = &variant.published {
            return Ok(published.cases.clone());
        }
        let (mut cases, mut bytes) = (Vec::new(), 0);
        variant.writing.take();
        let mut keep = |case: Case| {
            bytes += variant.task.size_of(&case);
            variant.task.require_values(&case)?;
            cases.push(case);
            if bytes > MAX_CASE_BYTES { Err(in_variant(cases_too_large(), &variant.task)) } else { Ok(()) }
        };
        for listed in variant.parts.listed.iter().filter(|_| variant.task.has_answers) {
            let input = self.listed_input(variant, listed)?;
            let expected = self.expected(variant, listed, &input)?;
            let Some(expected) = expected else { continue };
            keep(Case { input, expected, is_printed: listed.is_printed, origin: None })?;
        }
        for (generator, &(_, count)) in variant.parts.generators.iter().enumerate() {
            for round in 0..count {
                let draws = seeds::for_variant(
                    &variant.task.name,
                    &variant.task.values,
                    &format!("caso {generator} {round}"),
                );
                let generated = self.generate(variant, generator, draws)?;
                keep(self.answered(variant, generated)?)?;
            }
        }
        if variant.parts.solution.is_some() {
            let writing = Writing::of(&cases);
            cases
                .iter_mut()
                .for_each(|case| case.expected = writing.completed(&case.input, case.expected.clone()));
            variant.writing.replace(writing);
        }
        if variant.parts.solution.as_ref().is_none_or(|solution| solution.block().is_none()) {
            variant.task.require_bare_values(&cases)?;
        }
        Ok(cases)
    }

    /// `None` if there is neither a solution nor a written answer.
    fn expected(&mut self, variant: &Variant, listed: &Listed, input: &Input) -> Result<Option<Answer>> {
        let solved = variant.parts.solution.is_some().then(|| self.solve(variant, input)).transpose()?;
        let expected = match solved {
            Some(solved) => {
                self.hold_against_solution(variant, listed, input, &solved).map(|()| Some(solved))
            }
            None => self.claimed(variant, listed, None),
        };
        expected.map_err(|problem| on_input(problem.or_at(listed.span), &variant.task, input))
    }

    /// The examples for the sheet, given the variant's cases.
    pub fn examples(&mut self, variant: &Variant, cases: &[Case]) -> Result<Vec<Example>> {
        let task = &variant.task;
        if let Some(published) = &variant.published {
            return Ok(published.examples.clone());
        } else if variant.parts.solution.is_some() {
            let example = |case: &Case| Example {
                input: task.show_input(&case.input),
                answer: Some(task.show_answer(&case.expected)),
                has_junk: case.input.has_junk(),
            };
            return Ok(cases.iter().filter(|case| case.is_printed).map(example).collect());
        }
        let example = |listed: &Listed| {
            let input = self.listed_input(variant, listed)?;
            let answer = match listed.stated {
                Stated::Values { expected: Some(expected), .. } if !task.has_answers => {
                    Some(self.run(variant, |vm| vm.printed(expected))?)
                }
                _ => self.claimed(variant, listed, None)?.map(|answer| task.show_answer(&answer)),
            };
            Ok(Example { input: task.show_input(&input), has_junk: input.has_junk(), answer })
        };
        variant.parts.listed.iter().filter(|listed| listed.is_printed).map(example).collect()
    }

    /// The input that a generator gives for draws of our own choosing, unless they make it fail.
    pub fn replay(&mut self, variant: &Variant, generator: usize, draws: Draws) -> Result<Option<Generated>> {
        unless_failed(self.within(REPLAY_STEPS, |workshop| workshop.generate(variant, generator, draws)))
    }

    /// The case for a replayed input, unless the solution fails on it.
    pub fn try_answering(&mut self, variant: &Variant, generated: Generated) -> Result<Option<Case>> {
        unless_failed(self.within(REPLAY_STEPS, |workshop| workshop.answered(variant, generated)))
    }

    fn answered(
        &mut self,
        variant: &Variant,
        Generated { input, generator, draws }: Generated,
    ) -> Result<Case> {
        Ok(Case {
            expected: self.solve(variant, &input)?,
            input,
            is_printed: false,
            origin: Some(Recipe { generator, draws }),
        })
    }

    fn generate(&mut self, variant: &Variant, generator: usize, draws: Draws) -> Result<Generated> {
        let (task, (Code { function, span }, _)) = (&variant.task, variant.parts.generators[generator]);
        let generated = self.run(variant, |vm| {
            vm.set_draws(draws.recording());
            let input = match (vm.call(function, &[])?, &task.prototype) {
                (Value::Nil, _) => {
                    return Err(error!("questo blocco `casi` non dà nessun ingresso")
                        .help("concludilo con `restituisci …`"));
                }
                (Value::List(arguments), Some(_)) => task.read_input(vm, &vm.heap()[arguments])?,
                (other, Some(_)) => {
                    return Err(error!(
                        "per una funzione `casi` deve dare la lista degli argomenti, non {}",
                        vm.describe(other)
                    )
                    .help("anche un argomento solo va in una lista: `restituisci [x]`"));
                }
                (text, None) => task.read_input(vm, &[text])?,
            };
            Ok((input, vm.draws().take_record()))
        });
        let (input, draws) = generated.map_err(|problem| in_variant(problem.or_at(span), task))?;
        Ok(Generated { input, generator, draws })
    }

    fn listed_input(&mut self, variant: &Variant, listed: &Listed) -> Result<Input> {
        match &listed.stated {
            Stated::Filed(case) => Ok(case.input.clone()),
            Stated::Values { inputs, .. } => self
                .run(variant, |vm| variant.task.read_input(vm, inputs))
                .map_err(|problem| in_variant(problem.or_at(listed.span), &variant.task)),
        }
    }

    /// The reference answer.
    pub fn solve(&mut self, variant: &Variant, input: &Input) -> Result<Answer> {
        let solution = variant
            .parts
            .solution
            .as_ref()
            .ok_or_else(|| error!("l'esercizio `{}` non ha una `soluzione`", variant.task.name))?;
        self.answer(variant, solution, input).map_err(|problem| on_input(problem, &variant.task, input))
    }

    /// The answer of the `mistake`th `errore_tipico`, or `None` if it fails on this input.
    pub fn mistaken_answer(
        &mut self,
        variant: &Variant,
        mistake: usize,
        input: &Input,
    ) -> Result<Option<Answer>> {
        if let Some(published) = &variant.published {
            return Ok(published
                .mistaken
                .get(&input.to_string())
                .and_then(|answers| answers.get(mistake)?.clone()));
        }
        unless_failed(self.answer(variant, &variant.parts.mistakes[mistake], input))
    }

    pub(super) fn answer(&mut self, variant: &Variant, solver: &Solver, input: &Input) -> Result<Answer> {
        let answer = match solver {
            Solver::Block(code) => self.answer_of_block(variant, code, input, None)?,
            Solver::File(file, span) => self
                .capture
                .world
                .toolbox
                .answer(file, &variant.task, input)
                .map_err(|problem| problem.or_at(*span))?,
        };
        Ok(variant.writing.borrow().completed(input, answer))
    }

    /// Runs a solution that is written in the script. `draws`, if given, take the place of its own.
    pub(super) fn answer_of_block(
        &mut self,
        variant: &Variant,
        code: &Code,
        input: &Input,
        draws: Option<Draws>,
    ) -> Result<Answer> {
        let answer = self.run_on(variant, input, |vm| {
            if let Some(draws) = draws {
                vm.set_draws(draws);
            }
            match &variant.task.prototype {
                Some(prototype) => prototype.call(vm, code.function, input.arguments()).map(Some),
                None => match vm.call(code.function, &[]) {
                    Err(problem) if problem.kind != ErrorKind::Exited => Err(problem),
                    Ok(Value::Nil) | Err(_) => Ok(None),
                    Ok(_) => Err(error!(
                        "la risposta di un programma è quello che stampa, ma qui viene restituita"
                    )
                    .help("usa `stampa(…)` al posto di `restituisci`")),
                },
            }
        });
        self.interpreter.vm.end_run();
        variant.task.check_drawing(self.interpreter.vm.drawing()).map_err(|problem| problem.at(code.span))?;
        Ok(answer.map_err(|problem| problem.or_at(code.span))?.unwrap_or_else(|| self.capture.take_answer()))
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// `None` for any failure but an interruption.
pub(super) fn unless_failed<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(problem) if problem.kind == ErrorKind::Interrupted => Err(problem),
        outcome => Ok(outcome.ok()),
    }
}
