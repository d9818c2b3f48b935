//! What a misspelt word was meant to be.

use super::text::folded;

/// Comparing two words takes time in the product of their lengths, so longer ones are allowed no slip.
const LONGEST_NAME: usize = 60;

/// A word without case, accents or underscores, which are the commonest slips.
pub fn plain(word: &str) -> String {
    folded(word).replace('_', "")
}

/// The candidate that `name` is most likely a misspelling of; the first among equals.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = plain(name);
    let length = wanted.chars().count();
    let allowed = match length {
        0..=2 | LONGEST_NAME.. => 0,
        3..=5 => 1,
        _ => 2,
    };
    candidates
        .into_iter()
        .filter(|&candidate| candidate != name && candidate.len() <= LONGEST_NAME * 2)
        .map(|candidate| (strsim::osa_distance(&wanted, &plain(candidate)), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest(name, candidates).map(|found| format!("forse intendevi `{found}`"))
}
