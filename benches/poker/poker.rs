//! gioco's poker evaluator beside rs_poker, on all the hands in a shuffled order.
//!
//! `cargo bench --manifest-path benches/poker/Cargo.toml`

#[allow(dead_code)]
#[path = "../../src/rules/cards.rs"]
mod cards;
// A benchmark is built with this file's test module, but without its tests.
#[allow(dead_code, unused_imports)]
#[path = "../../src/rules/poker.rs"]
mod poker;

use std::hint::black_box;
use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rs_poker::core::Rankable;

const ROUNDS: usize = 20;

/// Every hand as five numbers from 0 to 51, with the hands and their cards in random order.
fn shuffled_hands() -> Vec<[u8; 5]> {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut hands = vec![Vec::new()];
    for _ in 0..5 {
        let longer = |hand: Vec<u8>| {
            (hand.last().map_or(0, |last| last + 1)..52).map(move |card| [&hand[..], &[card]].concat())
        };
        hands = hands.into_iter().flat_map(longer).collect();
    }
    hands.shuffle(&mut generator);
    hands.iter_mut().for_each(|hand| hand.shuffle(&mut generator));
    hands.into_iter().map(|hand| hand.try_into().unwrap()).collect()
}

fn millions_per_second<H, R>(hands: &[H], evaluate: impl Fn(&H) -> R) -> f64 {
    let start = Instant::now();
    hands.iter().for_each(|hand| _ = black_box(evaluate(black_box(hand))));
    hands.len() as f64 / start.elapsed().as_secs_f64() / 1e6
}

fn main() {
    let hands = shuffled_hands();
    let ours: Vec<_> = hands
        .iter()
        .map(|hand| hand.map(|card| cards::Card::from_code(i64::from(card) + 1).unwrap()))
        .collect();
    let theirs: Vec<_> = hands.iter().map(|hand| hand.map(rs_poker::core::Card::from)).collect();
    let (mut gioco, mut other) = (0.0_f64, 0.0_f64);
    for _ in 0..ROUNDS {
        gioco = gioco.max(millions_per_second(&ours, |&hand| {
            poker::Hand::new(hand).map(|hand| hand.strength(poker::Rules::International))
        }));
        other = other.max(millions_per_second(&theirs, |hand| hand[..].rank()));
    }
    println!(
        "{} hands, millions a second: gioco {gioco:.0}, rs_poker {other:.0}; time ratio {:.2}",
        hands.len(),
        other / gioco
    );
}
