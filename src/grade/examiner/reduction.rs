//! Looks for a small input on which a submission still fails.

use super::Examiner;
use super::evidence::Exhibit;
use super::outcome::Outcome;
use super::shrink::{self, Subject, Tried};
use super::trial::{Trial, is_costly};
use crate::exercise::Recipe;
use crate::exercise::{Case, Generated};
use crate::grade::verdict::{Halt, Status};
use crate::runtime::random::Draws;

/// A run that reaches a limit counts for so many, and so two of them end the search.
const COST_OF_A_LIMIT: usize = shrink::MAX_RUNS / 2;
/// An input that the solution cannot answer counts for so many runs.
const COST_OF_NO_ANSWER: usize = 2;

impl Examiner<'_> {
    /// A case as small as can be found that fails with `status`, as the one at `smallest` does.
    pub(super) fn reduced(
        &mut self,
        trial: &Trial,
        smallest: usize,
        status: Status,
    ) -> Result<Exhibit, Halt> {
        let is_generated =
            |case: &Case, outcome: &Outcome| case.origin.is_some() && outcome.fails_with(status);
        let start = self.exhibit(trial, self.smallest(trial, is_generated).unwrap_or(smallest));
        // If only listed cases fail, the busiest generator may still have a smaller one that does.
        let origin =
            start.case.origin.clone().or_else(|| busiest_origin(&self.paper.cases[..self.paper.own]));
        let case = Case { origin, ..start.case.clone() };
        let mut reduction = Reduction { examiner: self, trial, status, worst: start };
        shrink::shrink(&mut reduction, &case)?;
        reduction.try_ready_cases()?;
        let (reduced, listed) = (reduction.worst, self.exhibit(trial, smallest));
        Ok(if reduced.case.input.size() <= listed.case.input.size() { reduced } else { listed })
    }
}

/// The generator that has made the most of these cases, with its first case's draws.
fn busiest_origin(cases: &[Case]) -> Option<Recipe> {
    let origins: Vec<_> = cases.iter().filter_map(|case| case.origin.as_ref()).collect();
    let busiest = origins
        .chunk_by(|recipe, next| recipe.generator == next.generator)
        .max_by_key(|origins| origins.len())?;
    Some(busiest[0].clone())
}

struct Reduction<'a, 'b> {
    examiner: &'a mut Examiner<'b>,
    trial: &'a Trial,
    status: Status,
    /// The smallest failing case so far.
    worst: Exhibit,
}

impl Subject for Reduction<'_, '_> {
    fn replay(&mut self, generator: usize, draws: Vec<u64>) -> Result<Option<Generated>, Halt> {
        let variant = &self.examiner.paper.variant;
        Ok(self.examiner.marker.workshop.replay(variant, generator, Draws::replaying(draws))?)
    }

    fn fails(&mut self, generated: Generated) -> Result<Tried, Halt> {
        let answered =
            self.examiner.marker.workshop.try_answering(&self.examiner.paper.variant, generated)?;
        answered.map_or(Ok(Tried { fails: false, cost: COST_OF_NO_ANSWER }), |case| self.fails_on(&case))
    }
}

impl Reduction<'_, '_> {
    fn try_ready_cases(&mut self) -> Result<(), Halt> {
        let (known, mut runs) = (self.worst.case.input.size(), 0);
        let ready = self.examiner.paper.variant.ready_small_cases();
        for case in ready.iter().take_while(|case| case.input.size() < known) {
            let Tried { fails, cost } = self.fails_on(case)?;
            runs += cost;
            if fails || runs >= shrink::MAX_RUNS {
                break;
            }
        }
        Ok(())
    }

    /// Runs the submission on `case`, and keeps the case if it fails in the same way.
    fn fails_on(&mut self, case: &Case) -> Result<Tried, Halt> {
        let examined = self.examiner.run(case, self.trial.manner).and_then(|run| {
            let outcome = self.examiner.marker.mark(case, &run, self.trial.marking.wording.as_ref())?;
            Ok((run, outcome))
        });
        let (run, outcome) = match examined {
            // The mark is settled: a fault here only ends this attempt.
            Err(Halt::Refused(_)) => return Ok(Tried { fails: false, cost: 1 }),
            examined => examined?,
        };
        let cost = if is_costly(&run) { COST_OF_A_LIMIT } else { 1 };
        let fails = outcome.is_sure && outcome.fails_with(self.status);
        if fails {
            self.worst = Exhibit { case: case.clone(), run: Some(run), outcome };
        }
        Ok(Tried { fails, cost })
    }
}
