//! All that a `.compito` holds. Only what is listed here can reach a student.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Published;
use crate::exercise::code_rule::CodeRule;
use crate::exercise::criterion::Criterion;
use crate::exercise::prototype::Lengths;
use crate::exercise::scale::Scale;
use crate::exercise::task::Comparison;
use crate::exercise::{Answer, Case, Example, Input, Sheet};

#[derive(Serialize, Deserialize)]
pub struct Homework {
    #[serde(rename = "titolo")]
    pub title: String,
    #[serde(rename = "voto")]
    pub scale: Scale,
    #[serde(rename = "data")]
    pub date: Option<String>,
    #[serde(rename = "durata")]
    pub minutes: Option<u32>,
    #[serde(rename = "istruzioni")]
    pub instructions: Option<String>,
    #[serde(rename = "criteri")]
    pub criteria: Vec<Criterion>,
    #[serde(rename = "esercizi")]
    pub exercises: Vec<Exercise>,
}

#[derive(Serialize, Deserialize)]
pub struct Exercise {
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "titolo")]
    pub title: String,
    #[serde(rename = "punti")]
    pub points: f64,
    #[serde(rename = "facoltativo")]
    pub is_optional: bool,
    #[serde(rename = "testo")]
    pub statement: String,
    #[serde(rename = "immagini")]
    pub pictures: BTreeMap<String, String>,
    #[serde(rename = "prototipo")]
    pub prototype: Option<(String, Lengths)>,
    #[serde(rename = "modelli")]
    pub starters: Vec<String>,
    #[serde(rename = "suggerimenti")]
    pub hints: Vec<String>,
    #[serde(rename = "esempi")]
    pub examples: Vec<Example>,
    #[serde(rename = "confronto")]
    pub comparison: Comparison,
    #[serde(rename = "tolleranza")]
    pub tolerance: Option<f64>,
    #[serde(rename = "sinonimi")]
    pub synonyms: Vec<(String, Vec<String>)>,
    #[serde(rename = "vieta")]
    pub forbidden: Vec<String>,
    #[serde(rename = "richiede")]
    pub required: Vec<Vec<String>>,
    #[serde(rename = "consenti")]
    pub allowed: Vec<String>,
    #[serde(rename = "regole")]
    pub rules: Vec<CodeRule>,
    #[serde(rename = "criteri")]
    pub criteria: Vec<Criterion>,
    #[serde(rename = "tempo")]
    pub seconds: f64,
    #[serde(rename = "parziale")]
    pub partial: f64,
    #[serde(rename = "errori_tipici")]
    pub mistakes: Vec<String>,
    #[serde(rename = "casi")]
    pub cases: Vec<StoredCase>,
    #[serde(rename = "secondo_giro")]
    pub second_round: Vec<StoredCase>,
    #[serde(rename = "casi_piccoli")]
    pub small_cases: Vec<StoredCase>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredCase {
    #[serde(rename = "ingresso")]
    pub input: Input,
    #[serde(rename = "risposta")]
    pub expected: Answer,
    #[serde(rename = "esempio", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_printed: bool,
    #[serde(rename = "errate", default, skip_serializing_if = "Vec::is_empty")]
    pub mistaken: Vec<Option<Answer>>,
}

impl Homework {
    pub(super) fn of(sheet: &Sheet, exercises: &[Published]) -> Homework {
        let Sheet { title, scale, date, minutes, instructions, criteria, exercises: _, adaptations: _ } =
            sheet.clone();
        let exercises = exercises.iter().map(Exercise::of).collect();
        Homework { title, scale, date, minutes, instructions, criteria, exercises }
    }
}

impl Exercise {
    fn of(published: &Published) -> Exercise {
        let case = |case: &Case| StoredCase {
            input: case.input.clone(),
            expected: case.expected.clone(),
            is_printed: case.is_printed,
            mistaken: published.mistaken.get(&case.input.to_string()).cloned().unwrap_or_default(),
        };
        let task = published.task.clone();
        Exercise {
            name: task.name,
            title: task.title,
            points: task.points,
            is_optional: task.is_optional,
            statement: task.statement,
            pictures: published
                .pictures
                .iter()
                .map(|(name, data)| (name.clone(), data.to_string()))
                .collect(),
            prototype: task.prototype.map(|prototype| (prototype.shown(), prototype.lengths)),
            starters: task.starters,
            hints: task.hints,
            examples: published.examples.clone(),
            comparison: task.comparison,
            tolerance: task.tolerance,
            synonyms: task.synonyms,
            forbidden: task.forbidden,
            required: task.required,
            allowed: task.allowed,
            rules: task.rules,
            criteria: task.criteria,
            seconds: task.seconds,
            partial: task.partial,
            mistakes: task.mistakes,
            cases: published.cases.iter().map(case).collect(),
            second_round: published.second_round.iter().map(case).collect(),
            small_cases: published.small_cases.iter().map(case).collect(),
        }
    }
}
