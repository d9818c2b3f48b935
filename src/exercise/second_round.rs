//! Cases beyond the sheet's own, for a program that has passed those: what each generator gives at
//! its extremes, and fresh draws. They come from streams of their own, so no sheet changes.

use std::collections::HashSet;

use super::Recipe;
use super::limits::MAX_CASE_BYTES;
use super::{Case, Variant, Workshop, seeds};
use crate::diagnostic::Result;
use crate::runtime::random::Draws;

/// Of an exercise with more generators that draw, so many are taken, evenly spread.
const MAX_GENERATORS: usize = 20;
/// The smallest and the largest draws find the most, and many of the rest are pushed towards them.
const FRESH_CASES: usize = 24;
/// A generator that draws until something holds may run to its limit on odd draws. A search for more
/// cases than a second round can have stops after so many steps.
const SEARCH_STEPS: u64 = 4_000_000;

/// A `.compito` has no generators, so it holds the smallest cases that so many attempts have found.
const SMALL_ATTEMPTS: u64 = 400;
const SMALL_CASES: usize = 60;

impl Variant {
    /// Where there is no generator to find a small failing input with, those to try.
    pub fn ready_small_cases(&self) -> &[Case] {
        self.published.as_ref().map_or(&[], |published| &published.small_cases)
    }
}

impl Workshop {
    pub fn second_round(&mut self, variant: &Variant, cases: &[Case]) -> Result<Vec<Case>> {
        match &variant.published {
            Some(published) => Ok(published.second_round.clone()),
            None => self.further_cases(variant, cases, FRESH_CASES),
        }
    }

    /// What the generators give for small draws, the smallest first.
    pub(super) fn small_cases(&mut self, variant: &Variant, cases: &[Case]) -> Result<Vec<Case>> {
        let origins = drawn_origins(cases);
        let mut random = Draws::from_seed(0);
        let attempt = |(round, Recipe { generator, draws: usual }): (u64, &Recipe)| {
            (*generator, Draws::replaying(usual.iter().map(|_| random.below(2 + round % 7)).collect()))
        };
        let attempts = (0..SMALL_ATTEMPTS).zip(origins.iter().copied().cycle()).map(attempt).collect();
        let mut small = self.fair_cases(variant, cases, attempts)?;
        small.sort_by_cached_key(|case| case.input.size());
        small.truncate(SMALL_CASES);
        Ok(small)
    }

    /// The extremes, and then up to `fresh` other cases. None repeats one of `cases`.
    pub(super) fn further_cases(
        &mut self,
        variant: &Variant,
        cases: &[Case],
        fresh: usize,
    ) -> Result<Vec<Case>> {
        let task = &variant.task;
        let mut generators = drawn_origins(cases);
        // Each generator gets a share of the fresh cases as large as its share of the sheet's.
        let turns: Vec<_> =
            (0..fresh).filter_map(|turn| generators.get(turn * generators.len() / fresh).copied()).collect();
        generators.dedup_by_key(|recipe| recipe.generator);

        let mut attempts = Vec::new();
        for Recipe { generator, .. } in
            generators.iter().step_by(generators.len().div_ceil(MAX_GENERATORS).max(1))
        {
            attempts.extend([(*generator, Draws::replaying(Vec::new())), (*generator, Draws::largest())]);
        }
        for (turn, Recipe { generator, draws: usual }) in turns.into_iter().enumerate() {
            let stream = seeds::for_variant(&task.name, &task.values, &format!("secondo giro {turn}"));
            attempts.push((*generator, skewed(stream, usual, turn)));
        }

        self.fair_cases(variant, cases, attempts)
    }

    /// The new cases that these generators give for these draws.
    fn fair_cases(
        &mut self,
        variant: &Variant,
        cases: &[Case],
        attempts: Vec<(usize, Draws)>,
    ) -> Result<Vec<Case>> {
        let task = &variant.task;
        let mut known: HashSet<String> = cases.iter().map(|case| case.input.to_string()).collect();
        // A blank input, or an answer too large for an `int`, fails right programs. Only the teacher
        // can decide to ask for those.
        let allows_blank = cases.iter().any(|case| case.input.is_blank());
        let allows_large = cases.iter().any(|case| case.expected.overflows_int());
        let (mut further, mut bytes) = (Vec::new(), 0);
        let mut steps = 0;
        for (place, (generator, draws)) in attempts.into_iter().enumerate() {
            if place >= 2 * MAX_GENERATORS + FRESH_CASES && steps > SEARCH_STEPS {
                break;
            }
            let generated = self.replay(variant, generator, draws)?;
            steps += self.interpreter.vm.steps_taken();
            let Some(generated) = generated.filter(|generated| !known.contains(&generated.input.to_string()))
            else {
                continue;
            };
            let case = self.try_answering(variant, generated)?;
            steps += self.interpreter.vm.steps_taken();
            let Some(case) = case else { continue };
            let is_fair = (allows_blank || !case.input.is_blank())
                && (allows_large || !case.expected.overflows_int())
                && task.require_values(&case).is_ok();
            if is_fair && bytes < MAX_CASE_BYTES && known.insert(case.input.to_string()) {
                bytes += task.size_of(&case);
                further.push(case);
            }
        }
        Ok(further)
    }
}

/// The generator and the draws of each case that came of drawing something.
fn drawn_origins(cases: &[Case]) -> Vec<&Recipe> {
    cases.iter().filter_map(|case| case.origin.as_ref()).filter(|recipe| !recipe.draws.is_empty()).collect()
}

/// By turns: the stream as it is; a known case with some draws at an extreme; and the same with
/// some draws copied from others, which makes ties.
fn skewed(mut stream: Draws, usual: &[u64], turn: usize) -> Draws {
    let mut draws = usual.to_vec();
    for place in 0..draws.len() {
        draws[place] = match (turn % 3, stream.below(3)) {
            (0, _) => return stream,
            (1, 0) => 0,
            (1, 1) => u64::MAX,
            (2, 0 | 1) => draws[stream.index(draws.len())],
            _ => draws[place],
        };
    }
    Draws::replaying(draws)
}
