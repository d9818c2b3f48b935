//! Whether an answer is right: a student's, or the one that the teacher wrote after `=>`.

use super::call::to_value;
use super::clauses::{Code, Listed, Stated};
use super::context::{on_input, one_line};
use super::launch::files_of;
use super::prototype::Prototype;
use super::{Answer, Data, Input, Task, Variant, Workshop};
use crate::diagnostic::{Result, error};
use crate::runtime::{Value, Vm};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    Right,
    /// With the `giudice`'s own words, if it gave any.
    Wrong(Option<String>),
}

impl Workshop {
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
        // gioco has no value for an infinity or a NaN, so the judge could not be given one.
        if has_non_finite_real(obtained) {
            return Ok(Judgement::Wrong(None));
        }
        let judgement = self.run(variant, |vm| {
            let input = match input {
                Input::Text(text) => vm.new_text(text)?,
                Input::Launch(launch) => launch.to_value(vm)?,
                Input::Arguments(arguments) => to_value(vm, &Data::List(arguments.clone()))?,
            };
            let arguments =
                [input, for_judge(vm, task, expected, expected)?, for_judge(vm, task, expected, obtained)?];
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

    /// The answer that goes with a listed case, if any. What it does not speak of is as in `solved`.
    pub(super) fn claimed(
        &mut self,
        variant: &Variant,
        listed: &Listed,
        solved: Option<&Answer>,
    ) -> Result<Option<Answer>> {
        let files = || solved.map(|solved| solved.files().clone()).unwrap_or_default();
        let written = match &listed.stated {
            Stated::Filed(case) => {
                return Ok(case.expected.clone().map(|text| Answer::of_program(text, files())));
            }
            Stated::Values { expected: None, .. } => return Ok(None),
            Stated::Values { expected: Some(written), .. } => *written,
        };
        let claimed = self.run(variant, |vm| match (&variant.task.prototype, written) {
            (Some(prototype), _) => claimed_of_call(vm, prototype, written, solved),
            // For a solution that writes no file, a dictionary is what it prints.
            (None, Value::Dictionary(_)) if solved.is_none_or(|solved| !solved.files().is_empty()) => {
                let mut files = files();
                files.extend(files_of(vm, written)?);
                Ok(Answer::of_program(solved.and_then(Answer::printed).unwrap_or_default().into(), files))
            }
            (None, _) => Ok(Answer::of_program(vm.printed(written)?, files())),
        });
        claimed.map(Some)
    }

    pub(super) fn hold_against_solution(
        &mut self,
        variant: &Variant,
        listed: &Listed,
        input: &Input,
        solved: &Answer,
    ) -> Result<()> {
        let (task, Some(claimed)) = (&variant.task, self.claimed(variant, listed, Some(solved))?) else {
            return Ok(());
        };
        // A student may print anything where the solution prints nothing, but the teacher has meant something.
        let is_about_other_things =
            solved.is_silent() != claimed.is_silent() || solved.files().len() != claimed.files().len();
        let reason = match self.judge(variant, input, solved, &claimed)? {
            Judgement::Right if !is_about_other_things => return Ok(()),
            Judgement::Right => None,
            Judgement::Wrong(reason) => reason.map(|reason| format!("; il giudice dice: {reason}")),
        };
        let problem = match &listed.stated {
            Stated::Filed(case) => {
                error!("la soluzione non dà la risposta che va con `{}`", case.path.display())
            }
            Stated::Values { .. } => error!("la soluzione non dà la risposta scritta dopo `=>`"),
        };
        Err(problem.label(format!("qui c'è {}", one_line(task, &claimed))).help(format!(
            "la soluzione dà {}{}",
            one_line(task, solved),
            reason.unwrap_or_default()
        )))
    }
}

fn has_non_finite_real(answer: &Answer) -> bool {
    let Answer::Call { result, arrays } = answer else { return false };
    let is_non_finite = |part: &Data| part.as_real().is_some_and(|real| !real.is_finite());
    arrays.iter().chain([result]).any(|data| data.any(&is_non_finite))
}

/// `written` is the result or, if the function gives none, the first argument that it changes.
fn claimed_of_call(
    vm: &Vm,
    prototype: &Prototype,
    written: Value,
    solved: Option<&Answer>,
) -> Result<Answer> {
    let (mut result, mut arrays) = match solved.cloned() {
        Some(Answer::Call { result, arrays }) => (result, arrays),
        _ => (Data::Nil, vec![Data::Junk; prototype.changeable().count()]),
    };
    let changed = arrays.iter().position(|array| *array != Data::Junk);
    let is_in_place = prototype.works_in_place(&result, &arrays);
    let first = changed.unwrap_or(0);
    match prototype.changeable().nth(first).filter(|_| prototype.result.is_none() || is_in_place) {
        Some((_, parameter)) => arrays[first] = parameter.contents(vm, written)?,
        None => result = prototype.result(vm, written)?,
    }
    Ok(Answer::Call { result, arrays })
}

/// A program's output, with its files if the solution writes any. For a function, its result and its
/// arrays in a list, or alone if one.
fn for_judge(vm: &mut Vm, task: &Task, expected: &Answer, answer: &Answer) -> Result<Value> {
    let data = match answer {
        Answer::Call { result, arrays } => {
            let has_result = task.prototype.as_ref().is_some_and(|prototype| prototype.result.is_some());
            let mut parts = Vec::from_iter(has_result.then_some(result).into_iter().chain(arrays).cloned());
            if parts.len() == 1 { parts.remove(0) } else { Data::List(parts) }
        }
        _ => {
            let printed = Data::Text(answer.printed().unwrap_or_default().trim_end().into());
            let entries = [("schermo", printed.clone()), ("file", Data::of_files(answer.files()))];
            let whole = Data::Dictionary(entries.map(|(key, value)| (Data::Text(key.into()), value)).into());
            if expected.files().is_empty() { printed } else { whole }
        }
    };
    to_value(vm, &data)
}
