//! Five-card poker hands, under the course's rules or the international ones.
//!
//! A hand is a 64-bit set with a 16-bit lane for each suit and a bit for each rank, the ace
//! highest. Pairs, threes and fours fall out of ANDing the lanes, so nothing is sorted or counted.

use super::cards::{Card, DECK_SIZE, SUIT_LETTERS};

pub const HAND_SIZE: usize = 5;

/// By a card's code; as long as a byte can count, so that no index is checked.
const CARD_BITS: [u64; 256] = {
    let mut bits = [0; 256];
    let mut index = 0;
    while index < DECK_SIZE as usize {
        bits[index + 1] = 1 << (index / 13 * 16 + (index + 12) % 13);
        index += 1;
    }
    bits
};
const ACE_TO_FIVE: u32 = 0b1_0000_0000_1111;
const FIVE: u32 = 0b1000;
const ALL_RANKS: u32 = (1 << 13) - 1;

/// By the set of ranks in a hand, its combination if it has neither one suit nor three of a kind.
static BY_RANKS: [Combination; ALL_RANKS as usize + 1] = {
    let mut table = [Combination::HighCard; ALL_RANKS as usize + 1];
    let mut ranks = 1;
    while ranks <= ALL_RANKS {
        table[ranks as usize] = match ranks.count_ones() {
            5 if ranks >> ranks.trailing_zeros() == 0b1_1111 || ranks == ACE_TO_FIVE => Combination::Straight,
            5 => Combination::HighCard,
            4 => Combination::Pair,
            _ => Combination::TwoPair,
        };
        ranks += 1;
    }
    table
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Combination {
    HighCard,
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
}

impl Combination {
    const NAMES: [&str; 9] =
        ["carta alta", "coppia", "doppia coppia", "tris", "scala", "colore", "full", "poker", "scala reale"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// How much each suit is worth in a tie, indexed as the deck is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SuitOrder([u32; 4]);

impl SuitOrder {
    pub const USUAL: SuitOrder = SuitOrder([3, 2, 1, 0]);

    /// Reads a permutation of `CQFP`, best first.
    pub fn parse(letters: &str) -> Option<SuitOrder> {
        let letters = Some(letters.to_ascii_uppercase()).filter(|letters| letters.len() == 4)?;
        let mut worth = [0; 4];
        for (worth, letter) in worth.iter_mut().zip(SUIT_LETTERS) {
            *worth = 3 - letters.find(letter)? as u32;
        }
        Some(SuitOrder(worth))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// One card settles a tie, by value and then by suit.
    Course(SuitOrder),
    /// All five values count, and suits never do.
    International,
}

/// Five distinct cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hand(u64);

/// A combination, the ranks that make it, and the ranks that break a tie.
struct Shape {
    combination: Combination,
    main: u32,
    others: u32,
}

impl Hand {
    /// Fails with a card that is there twice.
    #[inline]
    pub fn new(cards: [Card; HAND_SIZE]) -> Result<Hand, Card> {
        let bits = cards.map(bit);
        let set = bits.iter().fold(0, |set, bit| set | bit);
        // Adding and ORing agree only if no bit comes twice.
        if set == bits.iter().sum::<u64>() { Ok(Hand(set)) } else { Err(repeated(cards)) }
    }

    #[inline]
    pub fn combination(self) -> Combination {
        self.shape().combination
    }

    /// A number that is greater for the better hand.
    #[inline]
    pub fn strength(self, rules: Rules) -> u32 {
        use Combination::*;
        let Shape { combination, main, others } = self.shape();
        let tie_break = match (rules, combination) {
            (Rules::International, _) => others,
            (Rules::Course(_), ThreeOfAKind | FullHouse | FourOfAKind) => 0,
            (Rules::Course(suits), _) => {
                let rank = others.ilog2();
                let suit = (self.0 >> rank & 0x0001_0001_0001_0001).trailing_zeros() / 16;
                rank * 4 + suits.0[suit as usize]
            }
        };
        (combination as u32) << 26 | main << 13 | tie_break
    }

    #[inline]
    fn shape(self) -> Shape {
        use Combination::*;
        // The suits are folded in two steps: lanes 0 and 2 with lanes 1 and 3 beside them, then those two.
        let (low, high) = (self.0 as u32, (self.0 >> 32) as u32);
        let (either, both) = (low | high, low & high);
        let any = (either | either >> 16) & ALL_RANKS;
        let twice = (both | both >> 16 | either & either >> 16) & ALL_RANKS;
        let thrice = both & either >> 16 | either & both >> 16;
        let one_suit = self.0 >> (self.0.trailing_zeros() & 48) == u64::from(any);
        let combination = BY_RANKS[any as usize];
        let is_run = combination == Straight;
        // Nineteen hands in twenty end here.
        if thrice == 0 && !is_run && !one_suit {
            return Shape { combination, main: twice, others: any ^ twice };
        }
        if thrice != 0 {
            let combination = match (both & both >> 16 != 0, twice != thrice) {
                (true, _) => FourOfAKind,
                (_, true) => FullHouse,
                _ => ThreeOfAKind,
            };
            return Shape { combination, main: thrice, others: any ^ thrice };
        }
        if !is_run {
            return Shape { combination: Flush, main: 0, others: any };
        }
        let top = if any == ACE_TO_FIVE { FIVE } else { 1 << any.ilog2() };
        Shape { combination: if one_suit { StraightFlush } else { Straight }, main: 0, others: top }
    }
}

#[inline]
fn bit(card: Card) -> u64 {
    CARD_BITS[usize::from(card.code())]
}

#[cold]
fn repeated(cards: [Card; HAND_SIZE]) -> Card {
    let place = (1..HAND_SIZE).find(|&place| cards[..place].contains(&cards[place]));
    cards[place.unwrap_or_default()]
}

/// The seats, from 0, best hand first. Tied players keep their order.
pub fn ranking(hands: &[Hand], rules: Rules) -> Vec<usize> {
    let mut seats: Vec<usize> = (0..hands.len()).collect();
    seats.sort_by_key(|&seat| std::cmp::Reverse(hands[seat].strength(rules)));
    seats
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn every_hand(mut visit: impl FnMut(Hand)) {
        for a in 1..=52 {
            for b in a + 1..=52 {
                for c in b + 1..=52 {
                    for d in c + 1..=52 {
                        for e in d + 1..=52 {
                            visit(
                                Hand::new([a, b, c, d, e].map(|code| Card::from_code(code).unwrap()))
                                    .unwrap(),
                            );
                        }
                    }
                }
            }
        }
    }

    #[test]
    fn all_hands_have_the_known_frequencies() {
        let mut counts = [0; 9];
        let mut strengths = HashSet::new();
        every_hand(|hand| {
            counts[hand.combination() as usize] += 1;
            strengths.insert(hand.strength(Rules::International));
        });
        assert_eq!(counts, [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5108, 3744, 624, 40]);
        assert_eq!(strengths.len(), 7462);
    }

    #[test]
    fn under_the_course_rules_hands_from_one_deal_never_tie() {
        // Hands of equal strength must share a card. A three or four needs more than half of its rank.
        let mut shared = std::collections::HashMap::new();
        every_hand(|hand| {
            use Combination::*;
            if !matches!(hand.combination(), ThreeOfAKind | FullHouse) {
                *shared.entry(hand.strength(Rules::Course(SuitOrder::USUAL))).or_insert(u64::MAX) &= hand.0;
            }
        });
        assert!(shared.values().all(|&cards| cards != 0));
    }
}
