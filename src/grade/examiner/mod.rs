//! Grades one submission on one variant.

mod alone;
mod clues;
mod decision;
mod draws;
mod evidence;
mod form;
mod marker;
mod order;
mod outcome;
mod paper;
mod penalties;
mod quoting;
mod reduction;
mod repair;
mod reply;
mod saved;
mod sayings;
mod shrink;
mod surroundings;
mod trial;
mod undefined;

pub use alone::{concluded, examine_alone};
use marker::Marker;
pub use paper::{Paper, Rivals};
use penalties::{forbidden, penalised};
use quoting::explain;

use super::languages::{Program, Source, Tools};
use super::rules::{breach_by_leak, breaches_in};
use super::verdict::{Halt, Verdict};
use crate::exercise::{Cancellation, Workshop};

struct Examiner<'a> {
    paper: &'a Paper,
    marker: Marker<'a>,
    source: &'a Source,
    program: Box<dyn Program + 'a>,
    cancellation: &'a Cancellation,
}

/// `Err` only if it is cancelled: any other halt is a verdict.
pub fn examine(
    workshop: &mut Workshop,
    paper: &Paper,
    tools: &Tools,
    source: &Source,
) -> Result<Verdict, Halt> {
    let verdict = examine_or_repaired(workshop, paper, tools, source)?;
    Ok(surroundings::doubting_the_system(verdict, source))
}

fn examine_or_repaired(
    workshop: &mut Workshop,
    paper: &Paper,
    tools: &Tools,
    source: &Source,
) -> Result<Verdict, Halt> {
    let verdict = examine_as_it_is(workshop, paper, tools, source)?;
    let Some(repaired) = repair::repaired(source, verdict.status, paper, tools)? else { return Ok(verdict) };
    let second = examine_as_it_is(workshop, paper, tools, &repaired)?;
    Ok(if repair::is_improvement(&second, &verdict) {
        repair::with_repair(verdict, &second, repair::mended_lines(source, &repaired))
    } else {
        verdict
    })
}

fn examine_as_it_is(
    workshop: &mut Workshop,
    paper: &Paper,
    tools: &Tools,
    source: &Source,
) -> Result<Verdict, Halt> {
    let verdict = match build_and_try(workshop, paper, tools, source) {
        Ok(verdict) => verdict,
        Err(Halt::Refused(failure)) => {
            let mut verdict = Verdict::new(paper.task(), failure.status);
            explain(&mut verdict, failure, source);
            verdict
        }
        Err(Halt::Interrupted) => return Err(Halt::Interrupted),
    };
    Ok(Verdict { cases: verdict.cases.max(paper.own), ..verdict })
}

/// Builds the submission, holds it to the rules, and tries it on the cases.
fn build_and_try(
    workshop: &mut Workshop,
    paper: &Paper,
    tools: &Tools,
    source: &Source,
) -> Result<Verdict, Halt> {
    let (task, toolchain) = (paper.task(), tools.of(source.language)?);
    if !source.language.can_draw() && paper.cases.iter().any(|case| case.expected.has_drawing()) {
        return Err(Halt::fault("L'esercizio chiede un disegno, che si può fare solo in gioco."));
    }
    let program = toolchain.build(source, task)?;
    let mut breaches = breaches_in(source, task)?;
    if let Some(breach) = breaches.iter().find(|breach| breach.cost.is_none()) {
        return Ok(forbidden(breach, source, task));
    }
    let (marker, cancellation) = (Marker { workshop, paper }, &tools.sandbox.cancellation);
    let mut examiner = Examiner { paper, marker, source, program, cancellation };
    let verdict = draws::doubting_its_draws(examiner.verdict()?, source, paper);
    match examiner.program.leak().and_then(|leak| breach_by_leak(task, leak)) {
        Some(leak) if leak.cost.is_none() => return Ok(forbidden(&leak, source, task)),
        leak => breaches.extend(leak),
    }
    Ok(breaches.iter().fold(verdict, |verdict, breach| penalised(verdict, breach, source)))
}
