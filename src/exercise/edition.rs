//! The variants of a whole class, made on every core.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::adaptation::Adaptation;
use super::class_list::Student;
use super::clauses::Solver;
use super::fragment::Key;
use super::own_file::OwnFile;
use super::pictures::Pictures;
use super::register::{Entry, Register};
use super::{Case, Example, Sheet, Task, Variant, Workshop};
use crate::diagnostic::{Diagnostic, Report, Result};

/// A variant with all that a page or a question needs.
pub struct Prepared {
    pub task: Task,
    pub cases: Vec<Case>,
    pub examples: Vec<Example>,
    pub key: Option<Key>,
    pub pictures: Pictures,
    /// About what the script has, and the sheet or the marks will lack.
    pub warnings: Vec<Diagnostic>,
}

pub struct Edition {
    pub sheet: Sheet,
    pub seed: u64,
    /// For each exercise its distinct variants, in an order that does not depend on the class's.
    pub variants: Vec<Vec<Prepared>>,
    /// Each student, with the place of their variant of each exercise.
    pub students: Vec<(Student, Vec<usize>)>,
    /// By the student's id.
    pub adaptations: HashMap<String, Adaptation>,
}

type Opener<'a> = &'a (dyn Fn() -> std::result::Result<Workshop, Report> + Sync);

impl Workshop {
    pub fn prepare(&mut self, exercise: usize, seed: u64, student: &str) -> Result<Prepared> {
        let variant = self.draw(exercise, seed, student)?;
        let mut prepared = self.prepared(&variant)?;
        prepared.cases.iter_mut().for_each(|case| case.origin = None);
        Ok(prepared)
    }

    pub(super) fn prepared(&mut self, variant: &Variant) -> Result<Prepared> {
        let (cases, task, mut warnings) = (self.cases(variant)?, variant.task.clone(), unused_parts(variant));
        warnings.extend(variant.doubt_about_files());
        let flaw = self.flaw(variant, &cases)?;
        warnings.extend(flaw.map(|flaw| flaw.note("finché resta così, `gioco correggi` non gli dà un voto")));
        let pictures = match &variant.published {
            Some(published) => published.pictures.clone(),
            None => self.pictures(&task, &mut warnings),
        };
        Ok(Prepared {
            examples: self.examples(variant, &cases)?,
            key: self.key(&task)?,
            cases,
            task,
            pictures,
            warnings,
        })
    }
}

fn unused_parts(Variant { task, parts, .. }: &Variant) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let unanswered = parts.listed.iter().find(|listed| !listed.is_printed && !listed.has_answer());
    if let (None, Some(listed)) = (&parts.solution, unanswered) {
        let warning = Diagnostic::warning(
            "questo `caso` non viene usato: non ha la risposta, e non c'è una `soluzione`",
        );
        warnings.push(warning.at(listed.span).help("scrivi la risposta dopo `=>`"));
    }
    let names_a_value = |file: &OwnFile| task.values.iter().any(|(name, _)| file.has_word(name));
    if let Some(Solver::File(file, span)) = &parts.solution
        && let Some((name, _)) = task.values.first()
        && !names_a_value(file)
        && !task.drivers.iter().any(|driver| names_a_value(driver))
    {
        let warning = Diagnostic::warning(format!(
            "`{}` non usa nessun valore dei `varia`, e risponde allo stesso modo per tutti",
            file.name
        ));
        warnings.push(warning.at(*span).help(format!(
            "se deve cambiare con la variante, nel file scrivi `{name}` al posto del suo valore"
        )));
    }
    warnings
}

/// Opening a workshop runs the script's top level, so each core opens one, however many items it takes.
fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    open: Opener,
    work: impl Fn(&mut Workshop, &T) -> Result<R> + Sync,
) -> std::result::Result<Vec<R>, Report> {
    let next = AtomicUsize::new(0);
    let shares = rayon::broadcast(|_| {
        let (mut opened, mut share) = (None, Vec::new());
        loop {
            let place = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(place) else { return share };
            let result = match opened.get_or_insert_with(open) {
                Ok(workshop) => work(workshop, item).map_err(|problem| workshop.report(problem)),
                Err(report) => Err(report.clone()),
            };
            if result.is_err() {
                next.store(items.len(), Ordering::Relaxed);
            }
            share.push((place, result));
        }
    });
    shares.into_iter().flatten().collect::<BTreeMap<_, _>>().into_values().collect()
}

impl Edition {
    /// `progress` is told of each distinct variant made, with how many there are.
    pub fn make(
        sheet: Sheet,
        students: Vec<Student>,
        adaptations: HashMap<String, Adaptation>,
        seed: u64,
        open: Opener,
        progress: &(dyn Fn(usize) + Sync),
    ) -> std::result::Result<Edition, Report> {
        let exercises = 0..sheet.exercises.len();
        let for_student = |problem: Diagnostic, student: &Student| {
            problem.note(format!("preparando il foglio di `{}`", student.id))
        };
        let drawn = in_parallel(&students, open, |workshop, student| {
            let values =
                |exercise| workshop.draw(exercise, seed, &student.id).map(|variant| variant.task.values);
            exercises
                .clone()
                .map(values)
                .collect::<Result<Vec<_>>>()
                .map_err(|problem| for_student(problem, student))
        })?;
        // Each distinct variant is prepared once, for the first student who drew it.
        let mut first_drawn = BTreeMap::new();
        for (student, values) in students.iter().zip(&drawn).rev() {
            first_drawn.extend(values.iter().enumerate().map(|key| (key, student)));
        }
        let distinct: Vec<_> = first_drawn.into_iter().collect();
        let prepared = in_parallel(&distinct, open, |workshop, &((exercise, _), student)| {
            progress(distinct.len());
            workshop.prepare(exercise, seed, &student.id).map_err(|problem| for_student(problem, student))
        })?;
        let mut variants: Vec<Vec<Prepared>> = exercises.map(|_| Vec::new()).collect();
        for (((exercise, _), _), prepared) in distinct.iter().zip(prepared) {
            variants[*exercise].push(prepared);
        }
        let place = |(known, values): (&Vec<Prepared>, _)| {
            known.partition_point(|prepared| prepared.task.values < values)
        };
        let places = drawn.into_iter().map(|values| variants.iter().zip(values).map(place).collect());
        let students = students.into_iter().zip(places).collect();
        Ok(Edition { sheet, seed, variants, students, adaptations })
    }

    /// The variants at a student's places.
    pub fn of<'a>(&'a self, places: &'a [usize]) -> impl Iterator<Item = &'a Prepared> {
        self.variants.iter().zip(places).map(|(variants, &place)| &variants[place])
    }

    /// The place of each exercise that the student is given, and of its variant.
    pub fn given(&self, student: &Student, places: &[usize]) -> Vec<(usize, usize)> {
        let skipped = self.skipped(student);
        let is_given = |&(exercise, _): &(usize, usize)| !skipped.contains(&self.sheet.exercises[exercise]);
        places.iter().copied().enumerate().filter(is_given).collect()
    }

    pub fn skipped(&self, student: &Student) -> Vec<String> {
        self.adaptations.get(&student.id).map(|adaptation| adaptation.skipped.clone()).unwrap_or_default()
    }

    pub fn register(&self, parameters: &[(String, String)]) -> Register {
        let entry = |(student, places): &(Student, Vec<usize>)| {
            Entry::new(student.clone(), self.of(places).map(|prepared| &prepared.task), self.skipped(student))
        };
        Register::new(self.seed, parameters, self.students.iter().map(entry).collect())
    }
}
