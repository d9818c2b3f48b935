//! Tells a program's prompts from its answer, under the comparisons that want the very text.

use std::collections::HashSet;
use std::ops::Range;

use crate::grade::transcript::Transcript;

/// The words that make a piece of the output look like an answer.
pub struct AnswerWords<'a> {
    /// Those of every expected answer of the exercise.
    pub expected: &'a HashSet<String>,
    /// Those of this case, input and answer.
    pub own: HashSet<&'a str>,
}

/// A line of the output, or the part of one between two reads.
struct Piece<'a> {
    text: &'a str,
    /// Whether the program goes on to read something that is not blank.
    precedes_input: bool,
    /// Whether it reads again at all, if only to wait for a key.
    precedes_pause: bool,
    precedes_first_read: bool,
}

impl AnswerWords<'_> {
    fn has(&self, word: &str) -> bool {
        let is_number =
            word.ends_with(|c: char| c.is_ascii_digit()) && word.replacen(',', ".", 1).parse::<f64>().is_ok();
        is_number || self.expected.contains(word) || self.own.contains(word)
    }
}

impl Piece<'_> {
    /// `Parola 2: ` is one. `NO`, printed between two reads, is not.
    fn is_question(&self, words: &AnswerWords) -> bool {
        self.precedes_input && !self.text.split_whitespace().all(|word| words.has(word))
    }

    /// `Premi invio` is one. `anzi NO`, though a pause follows it, is not.
    fn is_farewell(&self, words: &AnswerWords) -> bool {
        let says_something = !self.text.trim().is_empty();
        let could_be_answer = self.text.split_whitespace().any(|word| words.has(word));
        !self.precedes_input && self.precedes_pause && says_something && !could_be_answer
    }

    fn is_one_character(&self) -> bool {
        self.text.trim().chars().count() == 1
    }
}

/// Each part of the output that may be the answer, the largest first.
pub fn candidates(transcript: &Transcript, words: &AnswerWords) -> Vec<Vec<Range<usize>>> {
    let whole = 0..transcript.text().len();
    let is_prompt = |piece: &Piece| piece.is_question(words) || piece.is_farewell(words);
    // A program that answers a letter at a time as it reads has prompts only at its two ends.
    let is_outer_prompt = |piece: &Piece| {
        if piece.precedes_first_read {
            is_prompt(piece)
        } else {
            piece.is_farewell(words) && !piece.is_one_character()
        }
    };
    let mut candidates =
        vec![vec![whole], without(transcript, is_outer_prompt), without(transcript, is_prompt)];
    candidates.dedup_by_key(|ranges| joined(transcript, ranges));
    candidates
}

pub fn joined(transcript: &Transcript, ranges: &[Range<usize>]) -> String {
    ranges.iter().map(|range| &transcript.text()[range.clone()]).collect()
}

fn without(transcript: &Transcript, is_prompt: impl Fn(&Piece) -> bool) -> Vec<Range<usize>> {
    let (text, reads) = (transcript.text(), transcript.reads());
    let [first_read, last_input, last_read] =
        [reads.first(), reads.iter().rfind(|read| read.took_something), reads.last()]
            .map(|read| read.map_or(0, |read| read.place));
    let (mut kept, mut has_answer, mut has_dropped) = (Vec::new(), false, false);
    for range in transcript.pieces() {
        let piece = Piece {
            text: &text[range.clone()],
            precedes_input: range.end <= last_input,
            precedes_pause: range.end <= last_read,
            precedes_first_read: range.end <= first_read,
        };
        if is_prompt(&piece) {
            has_dropped = true;
            // The blank lines before a prompt go with it, unless the answer has begun.
            if !has_answer {
                kept.clear();
            }
        } else {
            has_answer |= !piece.text.trim().is_empty();
            kept.push(range);
        }
    }
    // The line ends that set the answer apart from its prompts go with them.
    let opening_line_ends =
        kept.iter().take_while(|&range| has_dropped && &text[range.clone()] == "\n").count();
    kept.split_off(opening_line_ends)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answers(output: &str) -> Vec<String> {
        let expected = ["SI", "NO", "non", "sono", "anagrammi"].map(String::from).into();
        let (transcript, words) =
            (Transcript::sketched(output), AnswerWords { expected: &expected, own: ["roma", "mora"].into() });
        candidates(&transcript, &words).iter().map(|ranges| joined(&transcript, ranges)).collect()
    }

    fn answer(output: &str) -> String {
        answers(output).pop().unwrap()
    }

    #[test]
    fn prompts_and_pauses_are_dropped() {
        assert_eq!(answer("Prima parola: <Parola 2: <SI\n"), "SI\n");
        assert_eq!(answer("Benvenuto\n\n1) gioca\n> <\nSI\nPremi invio_"), "SI\n");
        assert_eq!(answer("n? <4\nn? <9\nn? <"), "4\n9\n");
    }

    #[test]
    fn whatever_could_be_an_answer_stays() {
        assert_eq!(answer("<non sono anagrammi\n"), "non sono anagrammi\n");
        assert_eq!(answer("<NO\n<NO\n<SI\n"), "NO\nNO\nSI\n");
        assert_eq!(answer("<forse\nSI\n"), "forse\nSI\n");
        assert_eq!(answer("<SI\nanzi NO\n_"), "SI\nanzi NO\n");
        assert_eq!(answer("roma\n-2,5\n<SI"), "roma\n-2,5\nSI");
    }

    #[test]
    fn letters_between_reads_are_kept_in_one_candidate() {
        assert_eq!(answers("Frase: <R<E_\nFine_"), ["Frase: RE\nFine", "RE\n", ""]);
    }
}
