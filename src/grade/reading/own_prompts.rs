//! The questions that a teacher's own program asks, which are no part of the answer that it gives.
//!
//! No expected answer can tell them apart, as it does for a student's. So a piece of the output is
//! dropped only if it can be nothing else, and one that may hold both is refused.

use super::words;
use crate::diagnostic::text::folded;
use crate::grade::transcript::Transcript;

const REQUESTS: &str = "inserisci inserire inserite inserisca digita digitare digitate immetti immettere immettete \
                        introduci introdurre introducete dammi dimmi scrivi scrivere scrivete scegli scegliere scegliete \
                        quanti quante quanto quanta quantita quale quali qual enter insert type";
const FAREWELLS: [&str; 6] = ["premi", "invio", "tasto", "uscire", "press", "continuare"];

/// The error is a piece that mixes an answer with a question. `code` is the program's source. With
/// `has_only_text` it has nothing to go on but its input, so what it prints before reading is no answer.
pub fn without_questions(transcript: &Transcript, code: &str, has_only_text: bool) -> Result<String, String> {
    let inputs: Vec<usize> =
        transcript.reads().iter().filter(|read| read.took_something).map(|read| read.place).collect();
    let last_read = transcript.reads().last().map_or(0, |read| read.place);
    let (mut answer, mut opening) = (String::new(), Vec::new());
    for range in transcript.pieces() {
        let piece = Piece {
            text: &transcript.text()[range.clone()],
            code,
            inputs_before: inputs.partition_point(|&place| place < range.end),
            precedes_input: inputs.last().is_some_and(|&last| range.end <= last),
            precedes_pause: range.end <= last_read,
            ends_at_read: transcript.reads().binary_search_by_key(&range.end, |read| read.place).is_ok(),
        };
        if piece.is_opening(has_only_text) {
            opening.push(piece.text.trim());
        } else if piece.repeats(&opening) || piece.is_question() || piece.is_closing() {
            continue;
        } else if piece.may_be_both() {
            return Err(piece.text.trim().into());
        } else {
            answer.push_str(piece.text);
        }
    }
    Ok(if opening.is_empty() { answer } else { answer.trim_start_matches('\n').into() })
}

/// A line of the output, or the part of one between two reads.
struct Piece<'a> {
    text: &'a str,
    /// The source of the program that has printed it.
    code: &'a str,
    /// How many of the reads before it have taken something.
    inputs_before: usize,
    /// Whether the program goes on to read something that is not blank.
    precedes_input: bool,
    /// Whether it reads again at all, if only to wait for a key.
    precedes_pause: bool,
    /// Whether it reads before it prints anything else.
    ends_at_read: bool,
}

impl Piece<'_> {
    /// A title or a menu, which comes before the first input.
    fn is_opening(&self, has_only_text: bool) -> bool {
        self.precedes_input && self.inputs_before == 0 && (has_only_text || self.is_written_once())
    }

    /// A menu that comes round again.
    fn repeats(&self, opening: &[&str]) -> bool {
        let text = self.text.trim();
        self.precedes_read() && !text.is_empty() && opening.contains(&text)
    }

    /// `Altro numero: `, where one statement prints all of it.
    fn is_question(&self) -> bool {
        self.precedes_read() && asks(self.text) && self.is_written_once()
    }

    /// `Premi invio`, after the last input.
    fn is_closing(&self) -> bool {
        !self.precedes_input && self.precedes_pause && is_farewell(self.text)
    }

    /// `2 Altro numero: ` has an answer before its question, and `Prezzo in euro ` may be either.
    fn may_be_both(&self) -> bool {
        self.precedes_input && (asks(self.text) || (is_left_open(self.text) && self.is_written_once()))
    }

    /// The read that finds an empty line, or the end, has had its question too.
    fn precedes_read(&self) -> bool {
        self.precedes_input || self.ends_at_read
    }

    /// Only a question counts the reads: the 1 of `Dado 1` is a result.
    fn is_written_once(&self) -> bool {
        is_one_statement(self.text, self.code, asks(self.text).then_some(self.inputs_before + 1))
    }
}

/// The lines before the first read that are dropped without being questions. `None` if nothing is read.
pub fn greeting(transcript: &Transcript, code: &str) -> Option<Vec<String>> {
    let first_read = transcript.reads().iter().find(|read| read.took_something)?.place;
    let opening = transcript.pieces().into_iter().take_while(|range| range.end <= first_read);
    let pieces = opening.map(|range| &transcript.text()[range]);
    let dropped = pieces.filter(|piece| !asks(piece) && is_one_statement(piece, code, None));
    Some(dropped.map(|piece| piece.trim().into()).collect())
}

fn asks(piece: &str) -> bool {
    let is_request = |word: &str| REQUESTS.split(' ').any(|request| folded(word) == request);
    words(piece)
        .next()
        .is_some_and(|first| is_request(first) || piece.trim_end().ends_with([':', '?', '>', '=']))
}

/// Several words with no line end, such as `Prezzo in euro `, may be a question in any words.
fn is_left_open(piece: &str) -> bool {
    !piece.ends_with('\n') && words(piece).count() > 1
}

/// Whether it only asks for a key before the window closes.
pub fn is_farewell(piece: &str) -> bool {
    !piece.contains(|c: char| c.is_ascii_digit())
        && words(piece).any(|word| FAREWELLS.contains(&&*folded(word)))
}

/// Whether one line of the code has all its words, and each of its numbers is there too or counts the reads.
fn is_one_statement(piece: &str, code: &str, reads: Option<usize>) -> bool {
    let numbers = |text: &'_ str| {
        text.split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse().ok())
            .collect::<Vec<u128>>()
    };
    let is_its_line = |line: &str| {
        let has_words = words(piece).try_fold(line, |rest, word| Some(rest.split_once(word)?.1)).is_some();
        let (own, starts_with_word) = (numbers(line), piece.trim_start().starts_with(char::is_alphabetic));
        has_words
            && numbers(piece).iter().all(|number| {
                own.contains(number)
                    || (starts_with_word && reads.is_some_and(|reads| *number <= reads as u128))
            })
    };
    words(piece).next().is_some() && code.lines().any(is_its_line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_goes_and_an_answer_is_never_taken_with_it() {
        let code = "puts(\"1) Voto\");\nprintf(\"Inserisci il voto %d\\n\", i);\nprintf(\"Altro numero: \");\nputs(\"Premi invio\");\nputs(\"Quantità (pezzi) \");\nputs(\"Prezzo in euro \");";
        let left = |output: &str| without_questions(&Transcript::sketched(output), code, true);
        assert_eq!(
            left("Ciao\nInserisci il voto 1\n<Inserisci il voto 2\n<7.5\nPremi invio_"),
            Ok("7.5\n".into())
        );
        assert_eq!(left("1) Voto\n<6\n1) Voto\nAltro numero: <8 <9"), Ok("6\n8 9".into()));
        assert_eq!(left("Altro numero: <Altro numero: _2"), Ok("2".into()));
        assert_eq!(left("<inserita\n<doppia\n<"), Ok("inserita\ndoppia\n".into()));
        assert_eq!(
            without_questions(&Transcript::sketched("Dado 1\n<4"), "print('Dado', d)", false),
            Ok("Dado 1\n4".into())
        );
        assert_eq!(left("<2 Altro numero: <fine"), Err("2 Altro numero:".into()));
        assert_eq!(left("<Quantità (pezzi) <6"), Ok("6".into()));
        assert_eq!(left("<Prezzo in euro <6"), Err("Prezzo in euro".into()));
        assert_eq!(left("<alto Altro numero: <"), Err("alto Altro numero:".into()));
    }
}
