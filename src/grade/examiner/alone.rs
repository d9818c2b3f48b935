//! From an examination to a verdict, with or without a class round it.

use super::{Paper, Rivals, examine};
use crate::diagnostic::Diagnostic;
use crate::exercise::{Cancellation, Task, Variant, Workshop};
use crate::grade::bounds::Sandbox;
use crate::grade::languages::{Gioco, Source, Tools};
use crate::grade::verdict::{Halt, Status, Verdict};
use crate::interpreter::Script;

/// The verdict of a gioco program that belongs to no class.
pub fn examine_alone(
    workshop: &mut Workshop,
    variant: Variant,
    work: &Script,
    cancellation: &Cancellation,
) -> Result<Verdict, Diagnostic> {
    let task = variant.task.clone();
    if !task.has_answers {
        return Ok(Verdict::new(&task, Status::Manual));
    }
    let tools = Tools::new(Sandbox { is_confined: true, cancellation: cancellation.clone() });
    let source = Source::new(&Gioco, vec![(work.name(), work.text.clone())]);
    let paper = Paper::new(workshop, variant, Rivals::default());
    concluded(paper.and_then(|paper| examine(workshop, &paper, &tools, &source)), &task)
}

/// Turns a halt that came before the submission was looked at into a verdict, unless it was a cancellation.
pub fn concluded(examined: Result<Verdict, Halt>, task: &Task) -> Result<Verdict, Diagnostic> {
    match examined {
        Ok(verdict) => Ok(verdict),
        Err(Halt::Refused(failure)) => Ok(Verdict {
            explanation: Some(failure.message),
            details: failure.details.filter(|details| !details.is_empty()),
            ..Verdict::new(task, failure.status)
        }),
        Err(Halt::Interrupted) => Err(Diagnostic::interrupted()),
    }
}
