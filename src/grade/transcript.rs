//! What a program printed and when it read, and the rules that tell its prompts from its answer.

use std::collections::HashSet;

use crate::source::normalize;

/// A read among the output, followed by `+` if it took anything but blanks and by `-` if not.
const READ_MARK: &str = "\0\x1Egioco";

#[derive(Clone, Debug, Default)]
pub struct Transcript {
    text: String,
    /// Where in the text each read came, and whether it took anything but blanks.
    reads: Vec<(usize, bool)>,
}

impl Transcript {
    /// From the output of support.c or runner.py.
    pub fn from_marked(output: &[u8]) -> Transcript {
        let (output, mut transcript) = (String::from_utf8_lossy(output), Transcript::default());
        let mut parts = output.split(READ_MARK);
        transcript.write(parts.next().unwrap_or_default());
        for part in parts {
            transcript.note_read(part.starts_with('+'));
            transcript.write(part.strip_prefix(['+', '-']).unwrap_or(part));
        }
        transcript
    }

    pub fn write(&mut self, text: &str) {
        self.text.push_str(&normalize(text));
    }

    pub fn note_read(&mut self, took_something: bool) {
        match self.reads.last_mut() {
            Some((place, took)) if *place == self.text.len() => *took |= took_something,
            _ => self.reads.push((self.text.len(), took_something)),
        }
    }

    pub fn whole(&self) -> &str {
        &self.text
    }

    /// The output less its prompts. `answer_words` are those of the expected answers.
    pub fn without_prompts(&self, answer_words: &HashSet<String>, input: &str) -> String {
        self.dropping(answer_words, input, usize::MAX)
    }

    /// The same, but for a program that answers a letter at a time as it reads, and whose letters
    /// would be taken for prompts: only the opening prompts and the closing pauses go.
    pub fn without_outer_prompts(&self, answer_words: &HashSet<String>, input: &str) -> String {
        self.dropping(answer_words, input, self.reads.first().map_or(0, |read| read.0))
    }

    fn dropping(&self, answer_words: &HashSet<String>, input: &str, prompts_end: usize) -> String {
        let input_words: HashSet<&str> = input.split_whitespace().collect();
        let is_answer =
            |word: &str| is_number(word) || answer_words.contains(word) || input_words.contains(word);
        let last_read = self.reads.last().map_or(0, |read| read.0);
        let last_real_read = self.reads.iter().rfind(|read| read.1).map_or(0, |read| read.0);

        let (mut kept, mut end) = (String::new(), 0);
        for cut in self.reads.iter().map(|read| read.0).chain([self.text.len()]) {
            for piece in self.text[end..cut].split_inclusive('\n') {
                end += piece.len();
                let mut words = piece.split_whitespace().peekable();
                let is_prompt = match end <= last_real_read {
                    true => end <= prompts_end && !words.all(is_answer),
                    false if end > prompts_end && piece.trim().chars().count() == 1 => false,
                    false => end <= last_read && words.peek().is_some() && !words.any(is_answer),
                };
                if is_prompt && kept.trim().is_empty() {
                    kept.clear();
                } else if !is_prompt {
                    kept.push_str(piece);
                }
            }
        }
        // The line ends that set the answer apart from its prompts go with them.
        let has_dropped = kept.len() < self.text.len();
        if has_dropped { kept.trim_start_matches('\n').into() } else { kept }
    }
}

fn is_number(word: &str) -> bool {
    word.ends_with(|c: char| c.is_ascii_digit()) && word.replacen(',', ".", 1).parse::<f64>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `<` stands for a read that takes something, and `_` for one that does not.
    fn answer(output: &str) -> String {
        let marked = output.replace('<', &format!("{READ_MARK}+")).replace('_', &format!("{READ_MARK}-"));
        let words = ["SI", "NO", "non", "sono", "anagrammi"].map(String::from).into();
        Transcript::from_marked(marked.as_bytes()).without_prompts(&words, "roma mora")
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
}
