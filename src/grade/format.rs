//! Spots answers that are right but for their form. They get no mark: the teacher decides.

use crate::diagnostic::italian::folded;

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

/// Whether the expected words all appear in the output, in order, among others.
pub fn holds_in_order(output: &str, expected: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(folded).collect()
    };
    let mut found = words(output).into_iter();
    !output.trim().is_empty() && words(expected).into_iter().all(|wanted| found.any(|word| word == wanted))
}

/// Whether each expected answer always gets one output of its own, as `SI` and `NO` would for `1`
/// and `0`. It means something only where answers repeat.
pub fn is_renaming(pairs: &[(&str, &str)]) -> bool {
    let count = |key: fn(&(&str, &str)) -> String| {
        pairs.iter().map(key).collect::<std::collections::HashSet<_>>().len()
    };
    let (expected, obtained) = (count(|pair| pair.0.into()), count(|pair| pair.1.into()));
    (2..=pairs.len() / 2).contains(&expected)
        && expected == obtained
        && expected == count(|pair| format!("{pair:?}"))
}
