//! What a program printed, and when it read.

use std::ops::Range;

use crate::diagnostic::text::shortened;
use crate::exercise::files::Files;
use crate::source::normalize;

/// A read among the output, followed by `+` if it took anything but blanks and by `-` if not.
const READ_MARK: &str = "\0\x1Egioco";

/// No more unprinted questions than these are kept, and no more of each.
const MAX_UNPRINTED: usize = 10_000;
const MAX_QUESTION_CHARS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transcript {
    text: String,
    reads: Vec<Read>,
    /// The questions that only a person at a keyboard is shown, each with how much had been printed by then.
    unprinted: Vec<(usize, String)>,
    /// All that its folder held at the end.
    pub files: Files,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Read {
    /// How much had been printed by then.
    pub place: usize,
    /// A read that takes only blanks, or nothing, is a pause.
    pub took_something: bool,
}

/// All that a program says between one read and the next, printed or not.
pub struct Question {
    /// How much had been printed before it, or more for one that is not printed.
    pub start: usize,
    pub text: String,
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

    pub fn with_files(self, files: Files) -> Transcript {
        Transcript { files, ..self }
    }

    /// `<` stands for a read that takes something, and `_` for a pause.
    #[cfg(test)]
    pub fn sketched(output: &str) -> Transcript {
        let marked = output.replace('<', &format!("{READ_MARK}+")).replace('_', &format!("{READ_MARK}-"));
        Transcript::from_marked(marked.as_bytes())
    }

    pub fn write(&mut self, text: &str) {
        self.text.push_str(&normalize(text));
    }

    pub fn note_read(&mut self, took_something: bool) {
        match self.reads.last_mut() {
            Some(last) if last.place == self.text.len() => last.took_something |= took_something,
            _ => self.reads.push(Read { place: self.text.len(), took_something }),
        }
    }

    pub fn note_question(&mut self, question: &str) {
        if !question.is_empty() && self.unprinted.len() < MAX_UNPRINTED {
            self.unprinted.push((self.text.len(), shortened(question, MAX_QUESTION_CHARS)));
        }
    }

    /// One for each read that took something.
    pub fn questions(&self) -> Vec<Question> {
        let (mut questions, mut start) = (Vec::new(), 0);
        for &Read { place, .. } in self.reads.iter().filter(|read| read.took_something) {
            let first = self.unprinted.partition_point(|(asked_at, _)| *asked_at < place);
            let at_this_place = self.unprinted[first..].iter().take_while(|(asked_at, _)| *asked_at == place);
            let mut prompts = at_this_place.map(|(_, prompt)| prompt.as_str());
            let text = format!("{}\n{}", &self.text[start..place], prompts.next().unwrap_or_default());
            questions.push(Question { start, text });
            questions.extend(prompts.map(|prompt| Question { start: place, text: prompt.into() }));
            start = place;
        }
        questions
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn reads(&self) -> &[Read] {
        &self.reads
    }

    /// How much had been printed by the last read that took something, or 0 if none did.
    pub fn last_input_place(&self) -> usize {
        self.reads.iter().rfind(|read| read.took_something).map_or(0, |read| read.place)
    }

    /// The text cut after each line end and wherever the program read.
    pub fn pieces(&self) -> Vec<Range<usize>> {
        let (mut pieces, mut start) = (Vec::new(), 0);
        for cut in self.reads.iter().map(|read| read.place).chain([self.text.len()]) {
            for piece in self.text[start..cut].split_inclusive('\n') {
                pieces.push(start..start + piece.len());
                start += piece.len();
            }
        }
        pieces
    }
}

impl Question {
    /// By these, `Numero 1` and `Numero 2` are the same question.
    pub fn letters(&self) -> String {
        self.text.replace(|c: char| !c.is_alphabetic(), "")
    }

    /// Its last line that has words.
    pub fn last_line(&self) -> Option<Question> {
        let last_letter = self.text.rfind(char::is_alphabetic)?;
        let start = self.text[..last_letter].rfind('\n').map_or(0, |line_end| line_end + 1);
        Some(Question { start: self.start + start, text: self.text[start..].lines().next()?.into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_is_all_that_comes_before_a_read_and_a_pause_has_none() {
        let mut transcript = Transcript::sketched("Area\nLato 1: <Vale 9\nAncora?\n");
        transcript.note_question("> ");
        transcript.note_read(true);
        transcript.write("Premi invio");
        transcript.note_read(false);
        let questions = transcript.questions();
        assert_eq!(Vec::from_iter(questions.iter().map(Question::letters)), ["AreaLato", "ValeAncora"]);
        let last = questions[1].last_line().unwrap();
        assert_eq!((&*last.text, last.start), ("Ancora?", transcript.text().find("Ancora").unwrap()));
    }
}
