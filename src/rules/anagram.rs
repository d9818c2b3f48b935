//! Anagrams of words and of phrases.

use std::collections::BTreeMap;

use crate::diagnostic::text::folded;

/// Whether two texts have the same characters, each as often.
pub fn same_characters(a: &str, b: &str) -> bool {
    a.len() == b.len() && counts(a.chars()) == counts(b.chars())
}

/// The puzzle magazines' rule: only letters and digits count, without case or accents.
pub fn same_letters(a: &str, b: &str) -> bool {
    let letters = |text| counts(folded(text).chars().filter(|c| c.is_alphanumeric()));
    letters(a) == letters(b)
}

fn counts(characters: impl Iterator<Item = char>) -> BTreeMap<char, usize> {
    let mut counts = BTreeMap::new();
    for character in characters {
        *counts.entry(character).or_default() += 1;
    }
    counts
}
