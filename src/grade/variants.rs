//! Makes sure that each student is graded on the variant that was on their sheet.

use std::path::Path;

use indexmap::IndexMap;

use crate::diagnostic::limits::MIB;
use crate::diagnostic::{Diagnostic, Report};
use crate::exercise::register::{self, Register};
use crate::exercise::{Task, Variant, Workshop};
use crate::system::files;
use crate::system::folder::Folder;

/// Far more than the register of any class, so that only a wrong file is refused.
const MAX_REGISTER_BYTES: usize = 256 * MIB;

pub fn read_register(folder: &Path) -> Result<Register, Diagnostic> {
    Folder::settle(folder)?;
    let path = if folder.is_file() { folder.into() } else { folder.join(register::FILE_NAME) };
    let bytes =
        files::read(&path, MAX_REGISTER_BYTES).map_err(|cause| files::cannot("leggere", &path, &cause))?;
    Register::parse(&bytes, &path)
}

/// Without a register no exercise varies, so any seed gives the same.
pub fn seed(register: Option<&Register>) -> u64 {
    register.map_or(0, |register| register.seed)
}

pub fn draw(workshop: &mut Workshop, exercise: usize, seed: u64, student: &str) -> Result<Variant, Report> {
    workshop.draw(exercise, seed, student).map_err(|problem| workshop.report(problem))
}

/// Gives a variant of each exercise. With `only`, the others are not checked.
pub fn check(
    workshop: &mut Workshop,
    register: Option<&Register>,
    only: Option<usize>,
) -> Result<Vec<Task>, Report> {
    let first = register.and_then(|register| Some((register.seed, &*register.entries.first()?.student.id)));
    let (seed, id) = first.unwrap_or_default();
    let some_skip = workshop.sheet.adaptations.iter().any(|adaptation| !adaptation.skipped.is_empty());
    if register.is_none() && some_skip {
        return Err(needs_register("in questo compito non tutti hanno gli stessi esercizi".into()));
    }
    let mut tasks = Vec::new();
    for exercise in 0..workshop.sheet.exercises.len() {
        let task = draw(workshop, exercise, seed, id)?.task;
        if only.is_none_or(|only| only == exercise) {
            if let Some(register) = register {
                hold_against(register, workshop, exercise)?;
            } else if !task.values.is_empty() {
                let problem = format!("l'esercizio `{}` cambia da studente a studente", task.name);
                return Err(needs_register(problem));
            }
        }
        tasks.push(task);
    }
    Ok(tasks)
}

fn needs_register(problem: String) -> Report {
    let help = "aggiungi `--varianti CARTELLA`, con la cartella scritta da `gioco varianti`";
    Diagnostic::usage(problem).help(help).into()
}

fn hold_against(register: &Register, workshop: &mut Workshop, exercise: usize) -> Result<(), Report> {
    for entry in &register.entries {
        let Task { name, values, .. } = draw(workshop, exercise, register.seed, &entry.student.id)?.task;
        let recorded = entry.values.get(&name).cloned().unwrap_or_default();
        if recorded != IndexMap::<String, String>::from_iter(values) {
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
