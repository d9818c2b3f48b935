//! Random draws that a seed fixes for ever.
//!
//! rand promises a stable stream only for its named generators, and not for its ranges or
//! shuffles. So everything is built here on [`Draws::below`], and pinned by golden values. Smaller
//! draws give simpler results (0 is the least number and the unshuffled order), which is what lets
//! a failing input be reduced by replaying its generator.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

#[derive(Clone, Debug)]
pub struct Draws {
    source: Source,
    /// Every draw so far, if someone asked.
    record: Option<Vec<u64>>,
    has_drawn: bool,
}

#[derive(Clone, Debug)]
enum Source {
    Generator(Xoshiro256PlusPlus),
    /// Zeros follow the last one.
    Replay(std::vec::IntoIter<u64>),
    Largest,
    /// What C's `rand()` would give, round and round.
    Fixed(std::iter::Cycle<std::vec::IntoIter<u32>>),
}

impl Draws {
    fn new(source: Source) -> Draws {
        Draws { source, record: None, has_drawn: false }
    }

    pub fn from_seed(seed: u64) -> Draws {
        Draws::new(Source::Generator(Xoshiro256PlusPlus::seed_from_u64(seed)))
    }

    /// Gives the same draws again, each cut down to the bound that it meets.
    pub fn replaying(draws: Vec<u64>) -> Draws {
        Draws::new(Source::Replay(draws.into_iter()))
    }

    /// Every draw is the largest that its bound allows.
    pub fn largest() -> Draws {
        Draws::new(Source::Largest)
    }

    /// Each draw is the remainder of the next of these, as with C's `rand() % bound`. `None` if there are none.
    pub fn fixed(draws: Vec<u32>) -> Option<Draws> {
        if draws.is_empty() {
            return None;
        }
        Some(Draws::new(Source::Fixed(draws.into_iter().cycle())))
    }

    pub fn recording(self) -> Draws {
        Draws { record: Some(Vec::new()), ..self }
    }

    pub fn take_record(&mut self) -> Vec<u64> {
        self.record.take().unwrap_or_default()
    }

    pub fn has_drawn(&self) -> bool {
        self.has_drawn
    }

    /// A uniform draw from 0 to `bound - 1`. `bound` is positive.
    pub fn below(&mut self, bound: u64) -> u64 {
        self.has_drawn = true;
        let draw = match &mut self.source {
            Source::Replay(draws) => draws.next().unwrap_or(0).min(bound - 1),
            Source::Largest => bound - 1,
            Source::Fixed(draws) => u64::from(draws.next().unwrap_or(0)) % bound,
            // The high half of the product, rejecting the few values that would bias it.
            Source::Generator(generator) => loop {
                let product = u128::from(generator.next_u64()) * u128::from(bound);
                if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                    break (product >> 64) as u64;
                }
            },
        };
        if let Some(record) = &mut self.record {
            record.push(draw);
        }
        draw
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// From 0 up to 1, which is left out.
    pub fn fraction(&mut self) -> f64 {
        // C's `rand()` gives 31 bits.
        let steps: u64 =
            if matches!(self.source, Source::Fixed(_)) { 1 << 31 } else { 1 << f64::MANTISSA_DIGITS };
        self.below(steps) as f64 / steps as f64
    }

    /// Puts a random choice of `count` items, in random order, at the front.
    pub fn shuffle_front<T>(&mut self, items: &mut [T], count: usize) {
        for place in 0..count {
            items.swap(place, place + self.index(items.len() - place));
        }
    }
}
