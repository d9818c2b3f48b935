//! All that the marks need to know of a sheet, so that they can be added up without its script.

use serde::{Deserialize, Serialize};

use crate::exercise::criterion::Criterion;
use crate::exercise::scale::Scale;
use crate::exercise::{Sheet, Task};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rubric {
    /// The script's path, from the folder of the results.
    #[serde(rename = "file")]
    pub sheet: String,
    #[serde(rename = "titolo")]
    pub title: String,
    #[serde(rename = "scala")]
    pub scale: Scale,
    #[serde(rename = "esercizi")]
    pub exercises: Vec<Exercise>,
    /// The criteria that belong to no one exercise.
    #[serde(rename = "criteri")]
    pub criteria: Vec<Item>,
    /// The exercises as the students saw them numbered, with any that have since been removed.
    #[serde(rename = "numerazione")]
    pub numbering: Vec<String>,
    /// Whether a register says who is in the class.
    #[serde(rename = "con_registro")]
    pub has_register: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Exercise {
    #[serde(flatten)]
    pub item: Item,
    #[serde(rename = "criteri")]
    pub criteria: Vec<Item>,
    /// The code that the students were given.
    #[serde(rename = "modelli", default, skip_serializing_if = "Vec::is_empty")]
    pub starters: Vec<String>,
    /// The digest of its definition.
    #[serde(rename = "impronta")]
    pub digest: String,
}

/// A line of the marks: an exercise or a criterion.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Item {
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "titolo")]
    pub title: String,
    #[serde(rename = "punti")]
    pub points: f64,
    #[serde(rename = "facoltativo")]
    pub is_optional: bool,
}

impl Item {
    pub fn of_task(task: &Task) -> Item {
        Item {
            name: task.name.clone(),
            title: task.title.clone(),
            points: task.points,
            is_optional: task.is_optional,
        }
    }

    fn of_criterion(Criterion { title, points }: &Criterion, task: Option<&Task>) -> Item {
        Item {
            name: task.map_or(title.clone(), |task| format!("{}: {title}", task.name)),
            title: task.map_or(title.clone(), |task| format!("{}: {title}", task.title)),
            points: *points,
            is_optional: task.is_some_and(|task| task.is_optional),
        }
    }
}

impl Exercise {
    fn new(task: &Task, digest: String) -> Exercise {
        let criteria = task.criteria.iter().map(|criterion| Item::of_criterion(criterion, Some(task)));
        // A prototype of several lines has declarations, which the students copy as they do a starter.
        let prototype = task.prototype.as_ref().map(|prototype| prototype.shown());
        let declarations = prototype.filter(|shown| shown.contains('\n'));
        Exercise {
            item: Item::of_task(task),
            criteria: criteria.collect(),
            starters: task.starters.iter().cloned().chain(declarations).collect(),
            digest,
        }
    }

    /// Its own line of the marks, and then those of its criteria.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        [&self.item].into_iter().chain(&self.criteria)
    }
}

impl Rubric {
    /// `tasks` has a variant of each exercise, and `digests` the digest of each one's definition.
    pub fn new(
        path: String,
        sheet: &Sheet,
        tasks: &[Task],
        digests: Vec<String>,
        numbering: Vec<String>,
    ) -> Rubric {
        let exercise = |(task, digest)| Exercise::new(task, digest);
        Rubric {
            sheet: path,
            title: sheet.title.clone(),
            scale: sheet.scale,
            exercises: tasks.iter().zip(digests).map(exercise).collect(),
            criteria: sheet.criteria.iter().map(|criterion| Item::of_criterion(criterion, None)).collect(),
            numbering,
            has_register: false,
        }
    }

    /// In the order of the marks' columns.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.exercises.iter().flat_map(Exercise::items).chain(&self.criteria)
    }

    pub fn exercise(&self, name: &str) -> Option<&Exercise> {
        self.exercises.iter().find(|exercise| exercise.item.name == name)
    }
}

/// The first of the `earlier` orders that has all of the sheet's exercises, or else the sheet's own.
/// So removing or moving an exercise after the test gives nobody's `es1.c` to another.
pub fn numbering(sheet: &Sheet, earlier: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    let has_all = |names: &Vec<String>| sheet.exercises.iter().all(|name| names.contains(name));
    let mut earlier = earlier.into_iter().map(|names| with_renaming(names, &sheet.exercises));
    earlier.find(has_all).unwrap_or_else(|| sheet.exercises.clone())
}

/// Where one name has gone and one has come, an exercise has been renamed.
fn with_renaming(mut earlier: Vec<String>, present: &[String]) -> Vec<String> {
    let come: Vec<&String> = present.iter().filter(|name| !earlier.contains(name)).collect();
    let mut gone: Vec<&mut String> = earlier.iter_mut().filter(|name| !present.contains(name)).collect();
    if let ([old], [new]) = (&mut gone[..], &come[..]) {
        old.clone_from(new);
    }
    earlier
}
