//! The words that belong to the program's own sentences, and do not come and go with the input.

use std::collections::{HashMap, HashSet};

use super::Sample;
use crate::exercise::values::{Notation, values};

#[derive(Default)]
pub struct Labels {
    words: HashSet<String>,
    /// Words that are printed side by side. They tell the label `la` from the `la` of an answer.
    pairs: HashSet<(String, String)>,
}

impl Labels {
    /// A label is printed on two different inputs, where it is in neither the input nor the answer.
    pub fn new(samples: &[Sample]) -> Labels {
        let (mut labels, mut first_seen_on) = (Labels::default(), HashMap::new());
        for sample in samples {
            let given = sample.given_words();
            let text = sample.transcript.text();
            for piece in sample.transcript.pieces() {
                let line = values(&text[piece], Notation::Decimal);
                let words: Vec<Option<&str>> =
                    line.iter().map(|value| value.as_word().filter(|&word| !given.contains(word))).collect();
                for &word in words.iter().flatten() {
                    if *first_seen_on.entry(word.to_owned()).or_insert(sample.input) != sample.input {
                        labels.words.insert(word.into());
                    }
                }
                let pairs = words.windows(2).filter_map(|pair| Some((pair[0]?.into(), pair[1]?.into())));
                labels.pairs.extend(pairs);
            }
        }
        labels
    }

    /// `is_given` says that the word is in this case's input or answer, where it could be either.
    pub fn has(&self, word: &str, neighbours: [Option<&str>; 2], is_given: bool) -> bool {
        let is_pair = |first: Option<&str>, second: Option<&str>| {
            first
                .zip(second)
                .is_some_and(|(first, second)| self.pairs.contains(&(first.into(), second.into())))
        };
        let [before, after] = neighbours;
        self.words.contains(word) && (!is_given || is_pair(before, Some(word)) || is_pair(Some(word), after))
    }
}
