//! Fixed text round an answer that is no list of values, such as a drawing or what a `giudice` weighs.

use crate::diagnostic::text::folded;

/// A frame longer than this, on either side, is not looked for.
const LONGEST_SIDE: usize = 400;

/// `obtained`, with each word that differs from the expected one only in case or accents put right.
pub fn recased(obtained: &str, expected: &str) -> String {
    let mut expected = expected.split_whitespace();
    let recase = |piece: &str| {
        let word = piece.trim_end();
        match (!word.is_empty()).then(|| expected.next()).flatten() {
            Some(right) if folded(right) == folded(word) => format!("{right}{}", &piece[word.len()..]),
            _ => piece.into(),
        }
    };
    obtained.split_inclusive(char::is_whitespace).map(recase).collect()
}

/// Every pair of a start and an end that all the outputs share, and that cuts no word or number.
pub fn frames<'a>(outputs: &[&'a str]) -> Vec<(&'a str, &'a str)> {
    let Some(&first) = outputs.first() else { return Vec::new() };
    let cuts = || (0..=first.len()).filter(|&cut| first.is_char_boundary(cut));
    let starts = (cuts().take(LONGEST_SIDE).map(|cut| &first[..cut]))
        .take_while(|start| outputs.iter().all(|output| output.starts_with(start)))
        .filter(|start| !start.ends_with(|c: char| c.is_alphanumeric() || c == '-'));
    let ends: Vec<&str> = (cuts().rev().take(LONGEST_SIDE).map(|cut| &first[cut..]))
        .take_while(|end| outputs.iter().all(|output| output.ends_with(end)))
        .filter(|end| !end.starts_with(char::is_alphanumeric))
        .collect();
    starts.flat_map(|start| ends.iter().map(move |&end| (start, end))).collect()
}
