//! Reduces a failing case by replaying its generator on smaller draws, so that whatever comes out
//! is still an input that the generator can give.

use std::collections::HashSet;

use crate::exercise::{Case, Generated};
use crate::exercise::{Recipe, Size};
use crate::grade::verdict::Halt;
use crate::runtime::random::Draws;

/// Runs of the submission, which are dear.
pub const MAX_RUNS: usize = 200;
/// Runs of the generator, which are cheap: most give nothing new or nothing smaller.
const MAX_REPLAYS: usize = 2500;
/// Fresh sequences of small draws that are tried once no single change helps.
const RESTARTS: usize = 400;
/// A replay counts for one more with every so many draws, because a long case costs more to make.
const DRAWS_PER_REPLAY: usize = 50;
/// A replay that the generator refuses counts for so many more, because it may have run to its limit on
/// steps.
const COST_OF_A_REFUSAL: usize = 25;

/// What came of trying the submission on one input.
pub struct Tried {
    /// Whether it fails in the same way as before.
    pub fails: bool,
    /// How many of [`MAX_RUNS`] that counts for.
    pub cost: usize,
}

pub trait Subject {
    /// `None` if the generator refuses these draws.
    fn replay(&mut self, generator: usize, draws: Vec<u64>) -> Result<Option<Generated>, Halt>;

    fn fails(&mut self, generated: Generated) -> Result<Tried, Halt>;
}

struct Shrinker<'a, S> {
    subject: &'a mut S,
    generator: usize,
    draws: Vec<u64>,
    size: Size,
    tried: HashSet<String>,
    runs: usize,
    replays: usize,
}

/// The last case for which `subject` said that it fails is the smallest.
pub fn shrink(subject: &mut impl Subject, case: &Case) -> Result<(), Halt> {
    let Some(Recipe { generator, draws }) = case.origin.clone() else { return Ok(()) };
    let mut shrinker = Shrinker {
        subject,
        generator,
        draws,
        size: case.input.size(),
        tried: HashSet::new(),
        runs: 0,
        replays: 0,
    };
    let mut restarts = Draws::from_seed(0);
    loop {
        let before = shrinker.size.clone();
        shrinker.delete()?;
        shrinker.lower()?;
        if shrinker.size == before && !shrinker.restart(&mut restarts)? {
            return Ok(());
        }
    }
}

impl<S: Subject> Shrinker<'_, S> {
    fn is_spent(&self) -> bool {
        self.runs >= MAX_RUNS || self.replays >= MAX_REPLAYS
    }

    /// Adopts these draws if they give a smaller input that still fails.
    fn attempt(&mut self, draws: Vec<u64>) -> Result<bool, Halt> {
        if self.is_spent() {
            return Ok(false);
        }
        self.replays += 1 + self.draws.len() / DRAWS_PER_REPLAY;
        let Some(generated) = self.subject.replay(self.generator, draws)? else {
            self.replays += COST_OF_A_REFUSAL;
            return Ok(false);
        };
        let (size, draws) = (generated.input.size(), generated.draws.clone());
        if size >= self.size || !self.tried.insert(size.text.clone()) {
            return Ok(false);
        }
        let Tried { fails, cost } = self.subject.fails(generated)?;
        self.runs += cost;
        if fails {
            (self.size, self.draws) = (size, draws);
        }
        Ok(fails)
    }

    /// Removes runs of draws, alone or lowering one of the first draws, which is likely their count.
    fn delete(&mut self) -> Result<(), Halt> {
        let mut length = self.draws.len() / 2;
        while length > 0 && !self.is_spent() {
            let mut start = 0;
            'places: while start + length <= self.draws.len() && !self.is_spent() {
                let mut shorter = self.draws.clone();
                shorter.drain(start..start + length);
                for count in (0..start.min(2)).filter(|&count| shorter[count] > 0) {
                    let mut counted = shorter.clone();
                    counted[count] = counted[count].saturating_sub(length as u64);
                    if self.attempt(counted)? {
                        continue 'places;
                    }
                }
                if !self.attempt(shorter)? {
                    start += length;
                }
            }
            length /= 2;
        }
        Ok(())
    }

    /// Takes each draw to zero, or else as near as bisection gets.
    fn lower(&mut self) -> Result<(), Halt> {
        for place in 0..self.draws.len() {
            let mut floor = 0;
            while let Some(&draw) = self.draws.get(place).filter(|&&draw| draw > floor && !self.is_spent()) {
                let mut lowered = self.draws.clone();
                let value = if floor == 0 { 0 } else { floor + (draw - floor) / 2 };
                lowered[place] = value;
                if !self.attempt(lowered)? {
                    floor = value + 1;
                }
            }
        }
        Ok(())
    }

    /// Some failures need several draws to change together.
    fn restart(&mut self, random: &mut Draws) -> Result<bool, Halt> {
        let (length, runs) = (self.size.length, self.runs);
        for round in 0..RESTARTS {
            let bound = 3 + round as u64 % 4;
            let draws = (0..self.draws.len()).map(|_| random.below(bound)).collect();
            if self.attempt(draws)? && self.size.length < length {
                return Ok(true);
            } else if self.is_spent() || self.runs > runs + MAX_RUNS / 2 {
                break;
            }
        }
        Ok(false)
    }
}
