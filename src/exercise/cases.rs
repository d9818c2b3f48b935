//! A variant's cases, and running its solution, its wrong solutions and its judge on them.

use super::call::to_value;
use super::clauses::{Code, Listed};
use super::prototype::Returned;
use super::values::is_drawing;
use super::workshop::in_variant;
use super::{Answer, Data, Input, Task, Variant, Workshop, seeds};
use crate::diagnostic::italian::shortened;
use crate::diagnostic::limits::MIB;
use crate::diagnostic::{Diagnostic, ErrorKind, Result, error};
use crate::runtime::random::Draws;
use crate::runtime::{Value, Vm};

/// For all the cases of a variant, which are kept in memory and go into pages.
pub(super) const MAX_CASE_BYTES: usize = 16 * MIB;
/// For a generator that is given draws it never expected.
const REPLAY_STEPS: u64 = 2_000_000;

#[derive(Clone, Debug)]
pub struct Case {
    pub input: Input,
    pub expected: Answer,
    /// An `esempio`.
    pub is_printed: bool,
    /// For a generated case, which generator gave it and from which draws.
    pub origin: Option<(usize, Vec<u64>)>,
}

/// An `esempio` as the sheet shows it. Without a solution there may be no answer.
#[derive(Clone, Debug)]
pub struct Example {
    pub input: String,
    pub answer: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    Right,
    /// With the `giudice`'s own words, if it gave any.
    Wrong(Option<String>),
}

fn too_large() -> Diagnostic {
    Diagnostic::new(
        ErrorKind::Limit,
        format!("i casi di questo esercizio, con le risposte, superano {} MiB", MAX_CASE_BYTES / MIB),
    )
    .help("usa meno casi, o casi più piccoli")
}

pub(super) fn on_input(problem: Diagnostic, task: &Task, input: &Input) -> Diagnostic {
    in_variant(problem, task).note(format!("con l'ingresso {}", input.brief()))
}

impl Task {
    /// Of the input and the answer, in bytes.
    pub fn size_of(&self, case: &Case) -> usize {
        case.input.to_string().len() + self.show_answer(&case.expected).len()
    }

    /// Signs do not count among values, so any drawing would pass for any other.
    pub(super) fn require_values(&self, case: &Case) -> Result<()> {
        if !self.compares_values() || !is_drawing(&self.show_answer(&case.expected)) {
            return Ok(());
        }
        let problem = error!(
            "con `confronto \"valori\"` contano solo numeri e parole, ma la risposta {} è fatta di segni",
            one_line(self, &case.expected)
        );
        Err(on_input(problem.help("per un disegno usa `confronto \"righe\"`"), self, &case.input))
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
            (None, &[text]) if vm.text(text).len() > MAX_CASE_BYTES => Err(too_large()),
            (None, &[text]) if text.is_text() => Ok(Input::Text(vm.text(text).to_string())),
            (None, _) => {
                let found =
                    if let &[only] = values { vm.describe(only) } else { format!("{} valori", values.len()) };
                Err(error!("l'ingresso di un programma è un solo testo, non {found}").help("scrivi per esempio `\"{a} {b}\"`, o `unisci(v, \" \")`; per una funzione serve il `prototipo`"))
            }
        }
    }
}

impl Workshop {
    /// The listed cases and then the generated ones; none if there is no solution. The solution is
    /// held against every `=>`.
    pub fn cases(&mut self, variant: &Variant) -> Result<Vec<Case>> {
        let (mut cases, mut bytes) = (Vec::new(), 0);
        let mut keep = |case: Case| {
            bytes += variant.task.size_of(&case);
            variant.task.require_values(&case)?;
            cases.push(case);
            if bytes > MAX_CASE_BYTES { Err(in_variant(too_large(), &variant.task)) } else { Ok(()) }
        };
        for listed in variant.parts.listed.iter().filter(|_| variant.task.has_solution) {
            let input = self.listed_input(variant, listed)?;
            let expected = self.solve(variant, &input)?;
            self.hold_against_solution(variant, listed, &input, &expected)
                .map_err(|problem| on_input(problem.or_at(listed.span), &variant.task, &input))?;
            keep(Case { input, expected, is_printed: listed.is_printed, origin: None })?;
        }
        for (generator, &(_, count)) in variant.parts.generators.iter().enumerate() {
            for round in 0..count {
                let draws = seeds::for_variant(
                    &variant.task.name,
                    &variant.task.values,
                    &format!("caso {generator} {round}"),
                );
                keep(self.generate(variant, generator, draws)?)?;
            }
        }
        Ok(cases)
    }

    /// The examples for the sheet, given the variant's cases.
    pub fn examples(&mut self, variant: &Variant, cases: &[Case]) -> Result<Vec<Example>> {
        let task = &variant.task;
        if task.has_solution {
            let example = |case: &Case| Example {
                input: task.show_input(&case.input),
                answer: Some(task.show_answer(&case.expected)),
            };
            return Ok(cases.iter().filter(|case| case.is_printed).map(example).collect());
        }
        let example = |listed: &Listed| {
            let input = task.show_input(&self.listed_input(variant, listed)?);
            Ok(Example {
                input,
                answer: listed
                    .expected
                    .map(|expected| self.run(variant, "", |vm| vm.printed(expected)))
                    .transpose()?,
            })
        };
        variant.parts.listed.iter().filter(|listed| listed.is_printed).map(example).collect()
    }

    /// The case that a generator gives for draws of our own choosing, unless they make it fail.
    pub fn replay(&mut self, variant: &Variant, generator: usize, draws: Draws) -> Result<Option<Case>> {
        match self.within(REPLAY_STEPS, |workshop| workshop.generate(variant, generator, draws)) {
            Err(problem) if problem.kind == ErrorKind::Interrupted => Err(problem),
            case => Ok(case.ok()),
        }
    }

    fn generate(&mut self, variant: &Variant, generator: usize, draws: Draws) -> Result<Case> {
        let (task, (Code { function, span }, _)) = (&variant.task, variant.parts.generators[generator]);
        let generated = self.run(variant, "", |vm| {
            vm.draws = draws.recording();
            let input = match (vm.call(function, &[])?, &task.prototype) {
                (Value::Nil, _) => {
                    return Err(error!("questo blocco `casi` non dà nessun ingresso")
                        .help("concludilo con `restituisci …`"));
                }
                (Value::List(arguments), Some(_)) => task.read_input(vm, &vm.heap[arguments])?,
                (other, Some(_)) => {
                    return Err(error!(
                        "per una funzione `casi` deve dare la lista degli argomenti, non {}",
                        vm.describe(other)
                    )
                    .help("anche un argomento solo va in una lista: `restituisci [x]`"));
                }
                (text, None) => task.read_input(vm, &[text])?,
            };
            Ok((input, vm.draws.take_record()))
        });
        let (input, draws) = generated.map_err(|problem| in_variant(problem.or_at(span), task))?;
        Ok(Case {
            expected: self.solve(variant, &input)?,
            input,
            is_printed: false,
            origin: Some((generator, draws)),
        })
    }

    fn listed_input(&mut self, variant: &Variant, listed: &Listed) -> Result<Input> {
        self.run(variant, "", |vm| variant.task.read_input(vm, &listed.inputs))
            .map_err(|problem| in_variant(problem.or_at(listed.span), &variant.task))
    }

    /// The reference answer.
    pub fn solve(&mut self, variant: &Variant, input: &Input) -> Result<Answer> {
        let solution = variant
            .parts
            .solution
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
        match self.answer(variant, variant.parts.mistakes[mistake], input) {
            Err(problem) if problem.kind == ErrorKind::Interrupted => Err(problem),
            outcome => Ok(outcome.ok()),
        }
    }

    pub(super) fn answer(&mut self, variant: &Variant, code: Code, input: &Input) -> Result<Answer> {
        let answer = self.run(variant, &input.standard_input(), |vm| match &variant.task.prototype {
            Some(prototype) => prototype.call(vm, code.function, input.arguments()).map(Some),
            None if vm.call(code.function, &[])? == Value::Nil => Ok(None),
            None => Err(error!("la risposta di un programma è quello che stampa, ma qui viene restituita")
                .help("usa `stampa(…)` al posto di `restituisci`")),
        });
        Ok(answer
            .map_err(|problem| problem.or_at(code.span))?
            .unwrap_or_else(|| Answer::Output(self.capture.take_output())))
    }

    /// By the `giudice` if there is one, and otherwise by comparison. An error is the teacher's.
    pub fn judge(
        &mut self,
        variant: &Variant,
        input: &Input,
        expected: &Answer,
        obtained: &Answer,
    ) -> Result<Judgement> {
        let task = &variant.task;
        let Some(Code { function, span }) = variant.parts.judge else {
            return Ok(if task.accepts(expected, obtained) {
                Judgement::Right
            } else {
                Judgement::Wrong(None)
            });
        };
        let is_not_finite =
            |data: &Data| data.any(&|part| part.as_real().is_some_and(|real| !real.is_finite()));
        if matches!(obtained, Answer::Call { result, arrays } if is_not_finite(result) || arrays.iter().any(is_not_finite))
        {
            return Ok(Judgement::Wrong(None));
        }
        let judgement = self.run(variant, "", |vm| {
            let input = match input {
                Input::Text(text) => vm.new_text(text)?,
                Input::Arguments(arguments) => to_value(vm, &Data::List(arguments.clone()))?,
            };
            let arguments = [input, for_judge(vm, task, expected)?, for_judge(vm, task, obtained)?];
            match vm.call(function, &arguments)? {
                Value::True => Ok(Judgement::Right),
                Value::False => Ok(Judgement::Wrong(None)),
                reason if reason.is_text() => Ok(Judgement::Wrong(Some(vm.text(reason).to_string()))),
                other => Err(error!(
                    "un `giudice` deve dare `vero`, `falso` o un testo che spiega l'errore, non {}",
                    vm.describe(other)
                )),
            }
        });
        judgement.map_err(|problem| {
            on_input(problem.or_at(span), task, input)
                .note(format!("e la risposta {}", one_line(task, obtained)))
        })
    }

    fn hold_against_solution(
        &mut self,
        variant: &Variant,
        listed: &Listed,
        input: &Input,
        solved: &Answer,
    ) -> Result<()> {
        let (task, Some(written)) = (&variant.task, listed.expected) else { return Ok(()) };
        let claimed = self.run(variant, "", |vm| match (&task.prototype, solved.clone()) {
            (Some(prototype), Answer::Call { mut result, mut arrays }) => {
                match prototype.changeable().next().filter(|_| prototype.result == Returned::Nothing) {
                    Some((_, first)) => arrays[0] = prototype.contents(vm, first, written)?,
                    None => result = prototype.result(vm, written)?,
                }
                Ok(Answer::Call { result, arrays })
            }
            _ => vm.printed(written).map(Answer::Output),
        })?;
        match self.judge(variant, input, solved, &claimed)? {
            Judgement::Right => Ok(()),
            Judgement::Wrong(reason) => {
                let problem = error!("la soluzione non dà la risposta scritta dopo `=>`")
                    .label(format!("qui c'è {}", one_line(task, &claimed)));
                Err(problem.help(format!(
                    "la soluzione dà {}{}",
                    one_line(task, solved),
                    reason.map(|reason| format!("; il giudice dice: {reason}")).unwrap_or_default()
                )))
            }
        }
    }
}

/// An answer in quotes, for a message.
pub(super) fn one_line(task: &Task, answer: &Answer) -> String {
    format!("«{}»", shortened(&task.show_answer(answer).replace('\n', " ⏎ "), 200))
}

/// A program's output. For a function, its result and its arrays in a list, or alone if one.
fn for_judge(vm: &mut Vm, task: &Task, answer: &Answer) -> Result<Value> {
    match answer {
        Answer::Output(text) => vm.new_text(text.trim_end()),
        Answer::Call { result, arrays } => {
            let has_result =
                task.prototype.as_ref().is_some_and(|prototype| prototype.result != Returned::Nothing);
            match Vec::from_iter(has_result.then_some(result).into_iter().chain(arrays).cloned()) {
                only if only.len() == 1 => to_value(vm, &only[0]),
                parts => to_value(vm, &Data::List(parts)),
            }
        }
    }
}
