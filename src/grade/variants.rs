//! Makes sure that each student is graded on the variant that was on their sheet.

use std::path::Path;

use indexmap::IndexMap;

use crate::diagnostic::limits::MIB;
use crate::diagnostic::{Diagnostic, Report};
use crate::exercise::register::{self, Register};
use crate::exercise::{Task, Workshop};
use crate::system::files;
use crate::system::folder::Folder;

const ADD_REGISTER: &str = "aggiungi `--varianti CARTELLA`, con la cartella scritta da `gioco varianti`";

pub fn read_register(folder: &Path) -> Result<Register, Diagnostic> {
    Folder::settle(folder)?;
    let path = if folder.is_file() { folder.into() } else { folder.join(register::FILE_NAME) };
    Register::parse(
        &files::read(&path, 256 * MIB).map_err(|cause| files::cannot("leggere", &path, &cause))?,
        &path,
    )
}

/// Gives a variant of each exercise. With `only`, the others are not checked.
pub fn check(
    workshop: &mut Workshop,
    register: Option<&Register>,
    only: Option<usize>,
) -> Result<Vec<Task>, Report> {
    let first = register.and_then(|register| Some((register.seed, &*register.entries.first()?.student.id)));
    let (seed, id) = first.unwrap_or_default();
    if register.is_none()
        && workshop.sheet.adaptations.iter().any(|adaptation| !adaptation.skipped.is_empty())
    {
        let problem = Diagnostic::usage("in questo compito non tutti hanno gli stessi esercizi");
        return Err(problem.help(ADD_REGISTER).into());
    }
    let mut tasks = Vec::new();
    for exercise in 0..workshop.sheet.exercises.len() {
        let task = draw(workshop, exercise, seed, id)?;
        match register {
            _ if only.is_some_and(|only| only != exercise) => {}
            Some(register) => hold_against(register, workshop, exercise)?,
            None if task.values.is_empty() => {}
            None => {
                let problem =
                    Diagnostic::usage(format!("l'esercizio `{}` cambia da studente a studente", task.name));
                return Err(problem.help(ADD_REGISTER).into());
            }
        }
        tasks.push(task);
    }
    Ok(tasks)
}

fn draw(workshop: &mut Workshop, exercise: usize, seed: u64, student: &str) -> Result<Task, Report> {
    workshop
        .draw(exercise, seed, student)
        .map(|variant| variant.task)
        .map_err(|problem| workshop.report(problem))
}

fn hold_against(register: &Register, workshop: &mut Workshop, exercise: usize) -> Result<(), Report> {
    for entry in &register.entries {
        let Task { name, values, .. } = draw(workshop, exercise, register.seed, &entry.student.id)?;
        if entry.values.get(&name).cloned().unwrap_or_default()
            != IndexMap::<String, String>::from_iter(values)
        {
            let problem = format!(
                "per `{}` l'esercizio `{name}` non dà più la variante scritta nel registro",
                entry.student.id
            );
            return Err(Diagnostic::usage(problem)
                .help("usa il file com'era quando hai preparato i fogli: i `varia` e i `vincolo` devono restare gli stessi")
                .into());
        }
    }
    Ok(())
}
