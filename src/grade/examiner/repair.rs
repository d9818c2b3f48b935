//! A second examination, of a submission with its slips mended. It can only propose a mark.

use super::paper::Paper;
use super::quoting::short_line;
use super::surroundings::with_plain_file_names;
use crate::grade::languages::{Source, Tools};
use crate::grade::verdict::{Halt, MendedLine, Status, Verdict};

/// A verdict lists no more of the lines that a repair has changed.
const MAX_MENDED_LINES: usize = 20;

/// The source as it was probably meant, if anything in it can be mended. `status` is what it has earned
/// as it is.
pub fn repaired(
    source: &Source,
    status: Status,
    paper: &Paper,
    tools: &Tools,
) -> Result<Option<Source>, Halt> {
    match status {
        Status::Uncompiled => match tools.of(source.language)?.repair(source, paper.task()) {
            Err(Halt::Refused(_)) => Ok(None),
            repaired => repaired,
        },
        Status::Right | Status::Forbidden | Status::Fault => Ok(None),
        _ => Ok(with_plain_file_names(source, paper)),
    }
}

/// Whether the verdict of the repaired source tells the teacher more than the first one does.
pub fn is_improvement(repaired: &Verdict, first: &Verdict) -> bool {
    let has_run = !matches!(repaired.status, Status::Uncompiled | Status::Fault);
    let may_earn_more = repaired.earned().is_none() || repaired.earned() > first.earned();
    has_run && (first.status == Status::Uncompiled || may_earn_more)
}

pub fn mended_lines(source: &Source, repaired: &Source) -> Vec<MendedLine> {
    let pairs = source.main().text.lines().zip(repaired.main().text.lines()).zip(1..);
    let mended = pairs.filter(|((before, after), _)| before != after).take(MAX_MENDED_LINES);
    mended
        .map(|((before, after), number)| MendedLine {
            number,
            before: short_line(before),
            after: short_line(after),
        })
        .collect()
}

/// Adds to the verdict of a file what its repair has earned.
pub fn with_repair(verdict: Verdict, repaired: &Verdict, repair: Vec<MendedLine>) -> Verdict {
    let proposal = repaired.earned();
    let explanation = format!(
        "{} Correggendo le righe indicate, l'esito sarebbe «{}».",
        verdict.explanation.as_deref().unwrap_or_default(),
        repaired.status.label()
    );
    // A repair that earns nothing leaves no doubt about the mark.
    let points = verdict.points.filter(|_| proposal == Some(0.0));
    Verdict { explanation: Some(explanation), repair, points, proposal, ..verdict }
}
