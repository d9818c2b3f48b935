//! The French deck, numbered 1 to 52: hearts, diamonds, clubs, spades, each ace first.

use std::fmt;

pub const DECK_SIZE: u8 = 52;
const RANKS: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
pub(super) const SUIT_LETTERS: [char; 4] = ['C', 'Q', 'F', 'P'];
const SUIT_SYMBOLS: [char; 4] = ['♥', '♦', '♣', '♠'];
const SUIT_NAMES: [&str; 4] = ["cuori", "quadri", "fiori", "picche"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card(u8);

impl Card {
    pub const ACE_OF_HEARTS: Card = Card(1);

    pub fn from_code(code: i64) -> Option<Card> {
        (1..=DECK_SIZE.into()).contains(&code).then_some(Card(code as u8))
    }

    /// Reads a rank and then a suit: `10F`, `dq`, `A♥`.
    pub fn parse(text: &str) -> Option<Card> {
        // Phones add the emoji selector after a suit symbol.
        let text = text.trim().trim_end_matches('\u{FE0F}').to_ascii_uppercase();
        let last = text.chars().next_back()?;
        let suit = (0..4).find(|&suit| last == SUIT_LETTERS[suit] || last == SUIT_SYMBOLS[suit])?;
        let rank = match &text[..text.len() - last.len_utf8()] {
            "1" => "A",
            "D" => "Q",
            "R" => "K",
            other => other,
        };
        let rank = RANKS.iter().position(|&known| known == rank)?;
        Some(Card((suit * 13 + rank + 1) as u8))
    }

    pub const fn code(self) -> u8 {
        self.0
    }

    /// From 1, the ace, to 13, the king.
    pub fn value(self) -> u8 {
        (self.0 - 1) % 13 + 1
    }

    fn suit(self) -> usize {
        usize::from((self.0 - 1) / 13)
    }

    pub fn suit_name(self) -> &'static str {
        SUIT_NAMES[self.suit()]
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", RANKS[usize::from(self.value() - 1)], SUIT_SYMBOLS[self.suit()])
    }
}
