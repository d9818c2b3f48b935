//! The variants of a whole class, made on every core.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::class_list::Student;
use super::register::{Entry, Register};
use super::{Case, Example, Sheet, Task, Workshop};
use crate::diagnostic::{Report, Result};

/// A variant with all that a page or a question needs.
pub struct Prepared {
    pub task: Task,
    pub cases: Vec<Case>,
    pub examples: Vec<Example>,
}

pub struct Edition {
    pub sheet: Sheet,
    pub seed: u64,
    /// For each exercise its distinct variants, in an order that does not depend on the class's.
    pub variants: Vec<Vec<Prepared>>,
    /// Each student, with the place of their variant of each exercise.
    pub students: Vec<(Student, Vec<usize>)>,
}

type Opener<'a> = &'a (dyn Fn() -> std::result::Result<Workshop, Report> + Sync);

impl Workshop {
    pub fn prepare(&mut self, exercise: usize, seed: u64, student: &str) -> Result<Prepared> {
        let variant = self.draw(exercise, seed, student)?;
        let mut cases = self.cases(&variant)?;
        cases.iter_mut().for_each(|case| case.origin = None);
        Ok(Prepared { examples: self.examples(&variant, &cases)?, cases, task: variant.task })
    }
}

fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    open: Opener,
    work: impl Fn(&mut Workshop, &T) -> Result<R> + Sync,
) -> std::result::Result<Vec<R>, Report> {
    let run = |workshop: &mut std::result::Result<Workshop, Report>, item| {
        let workshop = workshop.as_mut().map_err(|report| report.clone())?;
        work(workshop, item).map_err(|problem| workshop.report(problem))
    };
    items.par_iter().map_init(open, run).collect()
}

impl Edition {
    /// `progress` is told of each distinct variant made, with how many there are.
    pub fn make(
        sheet: Sheet,
        students: Vec<Student>,
        seed: u64,
        open: Opener,
        progress: &(dyn Fn(usize) + Sync),
    ) -> std::result::Result<Edition, Report> {
        let exercises = 0..sheet.exercises.len();
        let for_student = |problem: crate::diagnostic::Diagnostic, student: &Student| {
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
        Ok(Edition { sheet, seed, variants, students })
    }

    /// The variants at a student's places.
    pub fn of<'a>(&'a self, places: &'a [usize]) -> impl Iterator<Item = &'a Prepared> {
        self.variants.iter().zip(places).map(|(variants, &place)| &variants[place])
    }

    pub fn register(&self) -> Register {
        let entry = |(student, places): &(Student, Vec<usize>)| {
            Entry::new(student.clone(), self.of(places).map(|prepared| &prepared.task))
        };
        Register::new(self.seed, self.students.iter().map(entry).collect())
    }
}
