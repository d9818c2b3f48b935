//! Comparisons that a line states, such as `5 è maggiore di 3`.
//!
//! Such a line has the largest number on it whether it is true or not, so it must be checked.

use std::cmp::Ordering;

use super::lines::Item;
use super::vocabulary::is_negation;
use crate::exercise::values::{Kind, Token};

/// Says of each number that takes part in a comparison whether that is true.
pub fn weigh(tokens: &[Token], items: &mut [Item]) {
    if tokens.iter().filter_map(Token::word).any(is_negation) {
        return;
    }
    let comparisons: Vec<(usize, Ordering)> = (0..tokens.len())
        .filter_map(|place| Some((tokens[place].range.start, stated_at(tokens, place)?)))
        .collect();
    // With more than one, it is not clear what is compared with what.
    let [(start, stated)] = comparisons[..] else { return };
    let mut numbers: Vec<&mut Item> =
        items.iter_mut().filter(|item| item.value.as_number().is_some()).collect();
    let Some(subject) = numbers.iter().rposition(|item| item.range.start < start) else { return };
    let value = |item: &Item| item.value.as_number().map_or(f64::NAN, |number| number.value);
    let holds =
        |other: &&mut Item| value(numbers[subject]).partial_cmp(&value(other)) != Some(stated.reverse());
    let is_true = numbers[subject + 1..].iter().all(holds);
    if subject + 1 < numbers.len() {
        numbers[subject..].iter_mut().for_each(|item| item.claim = Some(is_true));
    }
}

fn stated_at(tokens: &[Token], place: usize) -> Option<Ordering> {
    let word = |place: usize| tokens.get(place).and_then(Token::word).unwrap_or_default();
    let is_number = |place: usize| matches!(tokens.get(place), Some(Token { kind: Kind::Value(value), .. }) if value.as_number().is_some());
    let is_between_numbers = is_number(place.wrapping_sub(1)) && is_number(place + 1);
    // `Tra 3 e 5 il maggiore è 5` compares nothing.
    let has_term =
        ["di", "del"].contains(&word(place + 1)) && !["il", "numero"].contains(&word(place.wrapping_sub(1)));
    match (&tokens[place].kind, word(place)) {
        (Kind::Sign('>'), _) if is_between_numbers => Some(Ordering::Greater),
        (Kind::Sign('<'), _) if is_between_numbers => Some(Ordering::Less),
        (_, "maggiore" | "grande") if has_term => Some(Ordering::Greater),
        (_, "minore" | "piccolo") if has_term => Some(Ordering::Less),
        _ => None,
    }
}

/// Whether the labels before a number call it the largest, or the least.
pub fn extreme(labels: &[&str]) -> Option<Ordering> {
    let has = |words: &[&str]| labels.iter().any(|label| words.contains(label));
    let largest = has(&["massimo", "massima", "max", "maggiore", "grande"]);
    let least = has(&["minimo", "minima", "min", "minore", "piccolo"]);
    // The least common multiple is no smaller than the greatest common divisor.
    (largest != least && !has(&["comune", "comun"])).then_some(largest.cmp(&least))
}

/// `Minimo: 9, massimo: 2`, which is what two comparisons the wrong way round print.
pub fn are_extremes_swapped<'a>(answer: impl Iterator<Item = &'a Item>) -> bool {
    let labelled: Vec<(Ordering, f64)> =
        answer.filter_map(|item| Some((item.extreme?, item.value.as_number()?.value))).take(3).collect();
    match labelled[..] {
        [(Ordering::Less, least), (Ordering::Greater, largest)]
        | [(Ordering::Greater, largest), (Ordering::Less, least)] => least > largest,
        _ => false,
    }
}
