//! The results as bytes. Every format version stays readable.

use serde_json::{Map, Value, json};

use super::Results;
use crate::grade::digest::digest;
use crate::source::decode;

pub const FILE_NAME: &str = "risultati.json";
const VERSION: u64 = 1;
/// A damaged digit is still JSON, and would be a wrong mark.
const CHECKSUM: &str = "controllo";

#[derive(Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// The text says what is wrong.
    Damaged(String),
    /// It has this version of the format, which a later gioco wrote.
    Newer(u64),
}

impl Results {
    pub fn parse(bytes: &[u8]) -> Result<Results, Unreadable> {
        let damaged = |why: &str| Unreadable::Damaged(why.into());
        // Decoding also normalises accents, which would change what a student's program printed.
        let mut json: Map<String, Value> = serde_json::from_slice(bytes).or_else(|_| {
            let text = decode(bytes).map_err(|_| damaged("non è un file di testo"))?;
            serde_json::from_str(&text)
                .map_err(|cause| damaged(&format!("non si legge oltre la riga {}", cause.line())))
        })?;
        match json.get("versione").and_then(Value::as_u64) {
            Some(VERSION) => {}
            Some(version) if version > VERSION => return Err(Unreadable::Newer(version)),
            _ => return Err(damaged("non dice la versione del formato")),
        }
        let (recorded, json) = (json.shift_remove(CHECKSUM), Value::Object(json));
        if recorded != Some(digest([json.to_string()]).into()) {
            return Err(damaged("non è più come l'ho scritto"));
        }
        let results: Option<Results> = serde_json::from_value(json).ok();
        results.filter(Results::has_every_rubric).ok_or_else(|| damaged("non ha tutto quello che serve"))
    }

    fn has_every_rubric(&self) -> bool {
        let is_known = |sheet: &String| self.class.rubrics.iter().any(|rubric| rubric.sheet == *sheet);
        !self.class.rubrics.is_empty() && self.class.students.iter().all(|graded| is_known(&graded.sheet))
    }

    pub fn to_json(&self) -> String {
        let mut json = json!({"versione": VERSION});
        for (key, value) in json!(self).as_object_mut().into_iter().flatten() {
            json[key] = value.take();
        }
        json[CHECKSUM] = digest([json.to_string()]).into();
        format!("{json:#}\n")
    }
}
