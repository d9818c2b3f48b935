//! Where two answers first differ.

use crate::diagnostic::text::harmless;
use crate::exercise::values::{Notation, values};
use crate::grade::verdict::{Counterexample, Difference};

/// An answer in three parts. The middle one is empty where the answer ends too soon.
#[derive(Debug, PartialEq, Eq)]
pub struct Marked<'a> {
    pub before: &'a str,
    pub different: &'a str,
    pub after: &'a str,
}

/// The expected and the obtained answer, unless there is nothing in them to point at.
pub fn marked(example: &Counterexample) -> Option<[Marked<'_>; 2]> {
    let is_same_value = |expected: &str, obtained: &str| {
        let [expected, obtained] = [expected, obtained].map(|word| values(word, Notation::Decimal));
        expected.len() == obtained.len() && expected.iter().zip(&obtained).all(|(a, b)| a.accepts(b, None))
    };
    match example.difference {
        _ if example.expected == example.obtained => None,
        Difference::Text => Some(first_difference(&example.expected, &example.obtained, |a, b| a == b)),
        Difference::Values => Some(first_difference(&example.expected, &example.obtained, is_same_value)),
        Difference::Elsewhere => None,
    }
}

/// At the first word that differs or, if the words are the same, at the first blank that does.
fn first_difference<'a>(
    expected: &'a str,
    obtained: &'a str,
    is_same: fn(&str, &str) -> bool,
) -> [Marked<'a>; 2] {
    let same_words = expected
        .split_whitespace()
        .zip(obtained.split_whitespace())
        .take_while(|(a, b)| is_same(a, b))
        .count();
    let whole = |text: &'a str| text.split_whitespace().nth(same_words);
    // A list's punctuation is left out of the mark, unless it is the difference.
    let bare = |text| whole(text).map(|word| word.trim_matches(['[', ']', ',']));
    let word = |text| if bare(expected) == bare(obtained) { whole(text) } else { bare(text) };
    [expected, obtained].map(|text| {
        let (start, length) = match (word(text), word(expected).or(word(obtained))) {
            (Some(word), _) => (word.as_ptr().addr() - text.as_ptr().addr(), word.len()),
            (None, Some(_)) => (text.len(), 0),
            (None, None) => {
                let start = common_start(expected, obtained).len();
                (start, text[start..].chars().next().map_or(0, char::len_utf8))
            }
        };
        Marked {
            before: &text[..start],
            different: &text[start..start + length],
            after: &text[start + length..],
        }
    })
}

/// The longest start of `text` that `other` has too.
pub fn common_start<'a>(text: &'a str, other: &str) -> &'a str {
    let same = text.chars().zip(other.chars()).take_while(|(a, b)| a == b);
    &text[..same.map(|(c, _)| c.len_utf8()).sum::<usize>()]
}

/// The text with a sign for each blank, and nothing that could drive a terminal.
pub fn visible(text: &str) -> String {
    harmless(text).replace(' ', "·").replace('\t', "→").replace('\n', "↵\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_different_word_or_blank_is_marked() {
        let marked = |a, b| first_difference(a, b, |a, b| a == b).map(|part| (part.before, part.different));
        assert_eq!(marked("1 2 3", "1  25 3"), [("1 ", "2"), ("1  ", "25")]);
        assert_eq!(marked("[1, 2]", "[3, 2]"), [("[", "1"), ("[", "3")]);
        assert_eq!(marked("è 2", "è"), [("è ", "2"), ("è", "")]);
        assert_eq!(marked("a\nb", "a b"), [("a", "\n"), ("a", " ")]);
    }
}
