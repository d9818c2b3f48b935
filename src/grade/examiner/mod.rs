//! Grades one submission on one variant.

mod alone;
mod clues;
mod decision;
mod evidence;
mod form;
mod marker;
mod outcome;
mod paper;
mod saved;
mod shrink;
mod surroundings;
mod trial;
mod undefined;

pub use alone::{concluded, examine_alone};
use marker::Marker;
pub use paper::{Paper, Rivals};

use super::languages::{Program, Source, Tools};
use super::rules::{Breach, Place, breach_by_leak, breaches, lack_of_required};
use super::verdict::{Failure, Halt, MendedLine, Status, Verdict, rounded};
use crate::diagnostic::text::shortened;
use crate::exercise::{Cancellation, Task, Workshop};
use crate::publish::counted_points;

/// Reports keep no more of any text, so that a class takes little memory.
const LONGEST_TEXT: usize = 4000;
const LONGEST_LINE: usize = 200;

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
    let repaired = match verdict.status {
        Status::Uncompiled => tools.of(source.language)?.repair(source, paper.task()),
        Status::Right | Status::Forbidden | Status::Fault => Ok(None),
        _ => Ok(surroundings::with_plain_file_names(source, paper)),
    };
    let repaired = match repaired {
        Err(Halt::Interrupted) => return Err(Halt::Interrupted),
        Ok(Some(repaired)) => repaired,
        Ok(None) | Err(Halt::Refused(_)) => return Ok(verdict),
    };
    let second = examine_as_it_is(workshop, paper, tools, &repaired)?;
    Ok(match second.status {
        Status::Uncompiled | Status::Fault => verdict,
        _ if verdict.status != Status::Uncompiled && earned(&second) <= earned(&verdict) => verdict,
        _ => with_repair(verdict, &second, mended_lines(source, &repaired)),
    })
}

fn examine_as_it_is(
    workshop: &mut Workshop,
    paper: &Paper,
    tools: &Tools,
    source: &Source,
) -> Result<Verdict, Halt> {
    let task = paper.task();
    let examined = tools.of(source.language).and_then(|toolchain| {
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
        let verdict = surroundings::doubting_its_draws(examiner.verdict()?, source, paper);
        match examiner.program.leak().and_then(|leak| breach_by_leak(task, leak)) {
            Some(leak) if leak.cost.is_none() => return Ok(forbidden(&leak, source, task)),
            leak => breaches.extend(leak),
        }
        Ok(breaches.iter().fold(verdict, |verdict, breach| penalised(verdict, breach, source)))
    });
    let verdict = examined.or_else(|halt| {
        let Halt::Refused(failure) = halt else { return Err(halt) };
        let mut verdict = Verdict::new(task, failure.status);
        explain(&mut verdict, failure, source);
        Ok(verdict)
    })?;
    Ok(Verdict { cases: verdict.cases.max(paper.own), ..verdict })
}

fn breaches_in(source: &Source, task: &Task) -> Result<Vec<Breach>, Halt> {
    let withheld = source.language.withheld_names().iter().copied();
    let withheld = withheld.filter(|name| !task.allowed.iter().any(|allowed| allowed == name));
    let forbidden: Vec<&str> = task.forbidden.iter().map(String::as_str).chain(withheld).collect();
    let lacking = lack_of_required(source, task);
    if lacking.is_some() || (forbidden.is_empty() && task.rules.is_empty()) {
        return Ok(Vec::from_iter(lacking));
    }
    if source.files.iter().any(|file| file.outline.is_too_complex) {
        return Err(Halt::fault("Il programma è troppo intricato per controllare se rispetta le regole."));
    }
    Ok(breaches(&source.graph(), task, source.entries(task).as_deref(), &forbidden))
}

fn quoted_line(source: &Source, Place { file, line }: Place) -> Option<String> {
    Some(shortened(source.files[file].text.lines().nth(line.checked_sub(1)?)?.trim(), LONGEST_LINE))
}

/// `riga 3`, with the file's name if it is not the main one.
fn whereabouts(source: &Source, place: Place) -> String {
    let file = if place.file == 0 { String::new() } else { format!(" di {}", source.files[place.file].name) };
    format!("riga {}{file}", place.line)
}

fn forbidden(breach: &Breach, source: &Source, task: &Task) -> Verdict {
    let Some(place) = breach.place else {
        let message = Some(breach.message.clone());
        return Verdict {
            explanation: message.clone(),
            doubt: message,
            ..Verdict::new(task, Status::Forbidden)
        };
    };
    let text = quoted_line(source, place).unwrap_or_default();
    let doubt =
        format!("{} Alla {}: `{}`", breach.message, whereabouts(source, place), text.replace('`', "'"));
    let is_in_main_file = place.file == 0;
    Verdict {
        explanation: Some(if is_in_main_file { breach.message.clone() } else { doubt.clone() }),
        line: is_in_main_file.then_some((place.line, text)),
        doubt: Some(doubt),
        ..Verdict::new(task, Status::Forbidden)
    }
}

fn penalised(mut verdict: Verdict, breach: &Breach, source: &Source) -> Verdict {
    let cost = breach.cost.unwrap_or_default();
    for points in [&mut verdict.points, &mut verdict.proposal].into_iter().flatten() {
        *points = rounded((*points - cost).max(0.0));
    }
    let place = breach.place.map(|place| format!(" ({})", whereabouts(source, place))).unwrap_or_default();
    let fact = breach.message.trim_end_matches('.');
    verdict.penalties.push(format!("{fact}{place}: {} in meno.", counted_points(cost)));
    verdict
}

fn mended_lines(source: &Source, repaired: &Source) -> Vec<MendedLine> {
    let pairs = source.main().text.lines().zip(repaired.main().text.lines()).zip(1..);
    let short = |line: &str| shortened(line.trim(), LONGEST_LINE);
    let mended = pairs.filter(|((before, after), _)| before != after).take(20);
    mended
        .map(|((before, after), number)| MendedLine { number, before: short(before), after: short(after) })
        .collect()
}

fn earned(verdict: &Verdict) -> f64 {
    verdict.points.or(verdict.proposal).unwrap_or_default()
}

/// Adds to the verdict of a file what its repair has earned.
fn with_repair(verdict: Verdict, repaired: &Verdict, repair: Vec<MendedLine>) -> Verdict {
    let points = earned(repaired);
    let explanation = format!(
        "{} Correggendo le righe indicate, l'esito sarebbe «{}».",
        verdict.explanation.as_deref().unwrap_or_default(),
        repaired.status.label()
    );
    let verdict = Verdict { explanation: Some(explanation), repair, proposal: Some(points), ..verdict };
    // A repair that earns nothing leaves no doubt about the mark.
    if points > 0.0 { verdict.proposing(points) } else { verdict }
}

fn explain(verdict: &mut Verdict, failure: Failure, source: &Source) {
    let kept = |text: &str| Some(shortened(text.trim_end(), LONGEST_TEXT)).filter(|text| !text.is_empty());
    verdict.line = failure.line.and_then(|line| Some((line, quoted_line(source, Place { file: 0, line })?)));
    verdict.explanation = kept(&failure.message);
    verdict.details = failure.details.as_deref().and_then(kept);
}
