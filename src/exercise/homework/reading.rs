//! Opens a `.compito`. Anybody can write one with a right checksum, so it is held to a script's own limits.

use std::collections::{HashMap, HashSet};

use super::Published;
use super::envelope::{damaged, unseal};
use super::format::{Exercise, Homework, StoredCase};
use crate::diagnostic::Result;
use crate::exercise::call::to_value;
use crate::exercise::criterion::Criterion;
use crate::exercise::files::{DRAWING, is_file_name};
use crate::exercise::heading::check_scale;
use crate::exercise::limits::{FINEST_STEP, MAX_CASES, MAX_CRITERIA, MAX_SECONDS, MAX_SYNONYMS, POINTS};
use crate::exercise::prototype::Prototype;
use crate::exercise::scale::Scale;
use crate::exercise::values::{Notation, values};
use crate::exercise::{Answer, Case, Input, Sheet, Task};
use crate::picture::Drawing;
use crate::runtime::Vm;
use crate::source::Span;
use crate::syntax::keywords;

/// `vm` runs nothing: it only holds the values that are checked against a prototype.
pub(in crate::exercise) fn open(text: &str, vm: &mut Vm) -> Result<(Sheet, Vec<Published>)> {
    let Homework { title, scale, date, minutes, instructions, criteria, exercises } = unseal(text)?;
    let names: Vec<String> = exercises.iter().map(|exercise| exercise.name.clone()).collect();
    let distinct: HashSet<String> = names.iter().map(|name| name.to_lowercase()).collect();
    require(
        distinct.len() == names.len() && names.iter().all(|name| keywords::is_name(name)),
        "i nomi degli esercizi",
    )?;
    require(is_sound(scale) && are_sound(&criteria), "i voti")?;
    let sheet = Sheet {
        title,
        scale,
        date,
        minutes,
        instructions,
        criteria,
        exercises: names,
        adaptations: Vec::new(),
    };
    Ok((sheet, exercises.into_iter().map(|exercise| published(exercise, vm)).collect::<Result<_>>()?))
}

fn require(holds: bool, subject: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(damaged(&format!("{subject} non hanno senso"))) }
}

fn are_points(points: f64) -> bool {
    POINTS.contains(&points)
}

fn is_sound(scale: Scale) -> bool {
    scale.top.is_none_or(|top| top > 0.0)
        && scale.floor.is_none_or(|floor| floor >= 0.0)
        && scale.step.is_none_or(|step| step >= FINEST_STEP)
        && check_scale(scale).is_ok()
}

fn are_sound(criteria: &[Criterion]) -> bool {
    criteria.len() <= MAX_CRITERIA && criteria.iter().all(|criterion| are_points(criterion.points))
}

fn published(exercise: Exercise, vm: &mut Vm) -> Result<Published> {
    let prototype = exercise.prototype.map(|(source, lengths)| Prototype::parse(&source, &lengths));
    let task = Task {
        points: exercise.points,
        is_optional: exercise.is_optional,
        statement: exercise.statement,
        prototype: prototype.transpose().map_err(|_| damaged("un prototipo non si legge"))?,
        starters: exercise.starters,
        hints: exercise.hints,
        comparison: exercise.comparison,
        tolerance: exercise.tolerance,
        synonyms: exercise.synonyms,
        forbidden: exercise.forbidden,
        required: exercise.required,
        allowed: exercise.allowed,
        rules: exercise.rules,
        criteria: exercise.criteria,
        seconds: exercise.seconds,
        partial: exercise.partial,
        mistakes: exercise.mistakes,
        has_answers: !exercise.cases.is_empty(),
        ..Task::new(exercise.name, exercise.title, Span::default())
    };
    require(has_sound_settings(&task), "le impostazioni di un esercizio")?;
    let is_embedded = |picture: &String| picture.starts_with("data:image/");
    require(exercise.pictures.values().all(is_embedded), "le immagini")?;

    let mut mistaken = HashMap::new();
    let mut read = |stored: Vec<StoredCase>| -> Result<Vec<Case>> {
        require(stored.len() <= 2 * MAX_CASES, "i casi")?;
        let mut cases = Vec::new();
        for StoredCase { input, expected, is_printed, mistaken: answers } in stored {
            let input = fitted(input, &task, vm)
                .ok_or_else(|| damaged("un caso non va bene per il suo esercizio"))?;
            require(
                answers.iter().flatten().chain([&expected]).all(|answer| suits(answer, &task)),
                "le risposte",
            )?;
            mistaken.entry(input.to_string()).or_insert(answers);
            cases.push(Case { input, expected, is_printed, origin: None });
        }
        Ok(cases)
    };
    let (cases, second_round) = (read(exercise.cases)?, read(exercise.second_round)?);
    let small_cases = read(exercise.small_cases)?;
    let pictures = exercise.pictures.into_iter().map(|(name, picture)| (name, picture.into())).collect();
    Ok(Published { task, examples: exercise.examples, pictures, cases, second_round, small_cases, mistaken })
}

fn has_sound_settings(task: &Task) -> bool {
    let mut phrases = task.synonyms.iter().flat_map(|(answer, others)| others.iter().chain([answer]));
    are_points(task.points)
        && task.rules.iter().filter_map(|rule| rule.cost).all(are_points)
        && are_sound(&task.criteria)
        && (0.0..=1.0).contains(&task.partial)
        && (f64::MIN_POSITIVE..=MAX_SECONDS).contains(&task.seconds)
        && task.tolerance.is_none_or(|tolerance| tolerance >= 0.0)
        && phrases.clone().count() <= MAX_SYNONYMS
        && phrases.all(|phrase| !values(phrase, Notation::Decimal).is_empty())
}

/// The input as a script would have given it, if one could.
fn fitted(input: Input, task: &Task, vm: &mut Vm) -> Option<Input> {
    match (input, &task.prototype) {
        (Input::Text(text), None) => Some(Input::Text(text)),
        (Input::Launch(launch), None) => launch.checked().ok().map(Input::Launch),
        (Input::Arguments(arguments), Some(_)) => vm.scoped(|vm| {
            let values: Vec<_> =
                arguments.iter().map(|argument| to_value(vm, argument).ok()).collect::<Option<_>>()?;
            task.read_input(vm, &values).ok()
        }),
        _ => None,
    }
}

fn suits(answer: &Answer, task: &Task) -> bool {
    let is_a_file = |(name, text): (&String, &String)| match name.as_str() {
        DRAWING => Drawing::from_json(text).is_some_and(|drawing| !drawing.is_too_dense()),
        _ => is_file_name(name),
    };
    match (answer, &task.prototype) {
        (Answer::Call { arrays, .. }, Some(prototype)) => arrays.len() == prototype.changeable().count(),
        (Answer::Output(_) | Answer::Saved { .. }, None) => answer.files().iter().all(is_a_file),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::super::envelope::sealed;
    use super::*;
    use crate::{Interpreter, MemoryHost, Options};

    /// Opens the stored sample with one value replaced, and a checksum to match.
    fn refusal(pointer: &str, value: Value) -> Option<String> {
        let mut whole: Value =
            serde_json::from_str(include_str!("../../../tests/stored/v1.compito")).unwrap();
        *whole["compito"].pointer_mut(pointer).unwrap() = value;
        let mut interpreter = Interpreter::new(MemoryHost::default(), Options::default());
        open(&sealed(&whole["compito"]), &mut interpreter.vm).err().map(|problem| problem.message.clone())
    }

    #[test]
    fn what_no_script_could_have_published_is_refused() {
        assert_eq!(refusal("/titolo", json!("Un altro e\u{300}")), None);
        let outside =
            json!({ "avvio": { "ingresso": "", "argomenti": [], "file": { "../x": "" }, "casuali": [] } });
        let forgeries = [
            ("/esercizi/0/nome", json!("../fuori"), "i nomi"),
            ("/esercizi/0/sinonimi", json!([["SI", ["…"]]]), "le impostazioni"),
            ("/voto", json!({ "su": 10, "minimo": 11, "arrotonda": null }), "i voti"),
            ("/esercizi/0/tempo", json!(1e9), "le impostazioni"),
            ("/esercizi/0/immagini", json!({ "a": "javascript:a()" }), "le immagini"),
            ("/esercizi/0/casi/0/ingresso", outside, "un caso"),
            ("/esercizi/1/casi/0/ingresso", json!({ "argomenti": [{ "testo": "a" }] }), "un caso"),
            ("/esercizi/1/casi/0/risposta", json!({ "uscita": "a" }), "le risposte"),
            ("/esercizi/1/prototipo/0", json!("int f() { system(\"ls\"); }\nint g(int n)"), "un prototipo"),
        ];
        for (pointer, value, reason) in forgeries {
            assert!(refusal(pointer, value).unwrap().contains(reason), "{pointer}");
        }
    }
}
