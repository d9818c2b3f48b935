//! An output as lines, each with the values on it and the words round them.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};
use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::vocabulary::{is_negation, polarity};
use super::{Reader, claims};
use crate::diagnostic::text::folded;
use crate::exercise::values::{Kind, Number, Token, Value, tokens};
use crate::grade::transcript::Transcript;

/// After one of these, an earlier `non` no longer holds.
const CLAUSE_SIGNS: &str = ".,;:!?()";
const CLAUSE_WORDS: [&str; 11] =
    ["ma", "quindi", "perche", "percio", "dunque", "allora", "pero", "bensi", "infatti", "cioe", "pertanto"];
/// They part what is asked from what is found, as in `5! = 120`.
const SEPARATORS: &str = ":=>?";
/// A line with one of these refuses the input, and does not answer it.
const REFUSALS: [&str; 7] = ["errore", "error", "errato", "valido", "valida", "validi", "riprova"];
/// `Risposta: no` is a bare no. `Composto: no` is about something that may be the opposite.
const NEUTRAL_LABELS: [&str; 5] = ["risultato", "risposta", "esito", "output", "verdetto"];
const UNDEFINED: [&str; 2] = ["nan", "inf"];
/// The most words in a phrase that stands for an answer, or that leads up to one.
const LONGEST_PHRASE: usize = 8;

/// A number, or a word that could be an answer.
#[derive(Clone)]
pub struct Item {
    pub value: Value,
    pub range: Range<usize>,
    pub shown: String,
    pub is_typo: bool,
    /// The labels and the separator that last came before it on its line.
    pub cue: u64,
    /// Whether a comparison in which it takes part, such as `5 è maggiore di 3`, is true.
    pub claim: Option<bool>,
    /// Whether its labels call it the largest or the least.
    pub extreme: Option<Ordering>,
    /// It replies to a question in the student's own words.
    pub is_vague: bool,
    /// Where it stands in the wording, once that is known.
    pub slot: Option<usize>,
}

impl Item {
    pub fn is_bit(&self) -> bool {
        self.value.as_number().is_some_and(|number| [0.0, 1.0].contains(&number.value))
    }
}

pub struct Line {
    pub items: Vec<Item>,
    /// Stands for the set of its labels, if it has any.
    pub labels: Option<u64>,
    /// Every word, whether it is a label or not.
    pub words: Vec<String>,
    /// It is the last thing printed before the program reads something.
    pub is_prompt: bool,
}

impl Line {
    pub fn is_refusal(&self) -> bool {
        self.words.iter().any(|word| REFUSALS.contains(&word.as_str()))
    }

    pub fn is_denial(&self) -> bool {
        self.words.iter().any(|word| is_negation(word))
    }
}

pub fn fingerprint(thing: impl Hash) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    thing.hash(&mut hasher);
    hasher.finish()
}

/// `given` are the words of the case's input and expected answer.
pub fn lines(reader: &Reader, transcript: &Transcript, given: &HashSet<String>) -> Vec<Line> {
    let text = without_escapes(transcript.text());
    let mut inputs =
        transcript.reads().iter().filter(|read| read.took_something).map(|read| read.place).peekable();
    let mut lines: Vec<Line> = Vec::new();
    for range in line_ranges(transcript) {
        let mut found = tokens(&text[range.clone()], reader.notation);
        for token in &mut found {
            token.range = token.range.start + range.start..token.range.end + range.start;
        }
        if !found.is_empty() {
            lines.push(Scanner::new(reader, &text, &found, given).line());
        }
        while let Some(place) = inputs.next_if(|&place| place <= range.end) {
            if let Some(line) = lines.last_mut() {
                line.is_prompt |= place == range.end;
            }
        }
    }
    lines
}

/// A read ends a line, unless the program is answering a character at a time as it reads.
fn line_ranges(transcript: &Transcript) -> Vec<Range<usize>> {
    let (mut ranges, mut goes_on) = (Vec::<Range<usize>>::new(), false);
    for piece in transcript.pieces() {
        let text = &transcript.text()[piece.clone()];
        match ranges.last_mut() {
            Some(last) if goes_on => last.end = piece.end,
            _ => ranges.push(piece),
        }
        goes_on = text.chars().nth(1).is_none() && text != "\n";
    }
    ranges
}

/// The text with blanks for the sequences that colour a terminal, so that every place stays where it is.
fn without_escapes(text: &str) -> String {
    let mut parts = text.split("\x1B[");
    let mut plain = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let code = part.find(|c: char| !c.is_ascii_digit() && c != ';').unwrap_or(part.len());
        let length = code + usize::from(part[code..].starts_with(|c: char| c.is_ascii_alphabetic()));
        plain.extend([&" ".repeat(2 + length), &part[length..]]);
    }
    plain
}

/// Goes along one line.
struct Scanner<'a> {
    reader: &'a Reader,
    text: &'a str,
    tokens: &'a [Token],
    given: &'a HashSet<String>,
    items: Vec<Item>,
    labels: BTreeSet<&'a str>,
    /// The labels that have come in a row, since an item or the start of the line.
    lead: Vec<&'a str>,
    is_after_item: bool,
    separator: Option<char>,
    /// Where a `non` that still holds began.
    negation: Option<usize>,
    /// Whether a `:`, `=` or `?` has come since the last item that is a word.
    is_asked: bool,
    has_key_word: bool,
}

impl<'a> Scanner<'a> {
    fn new(
        reader: &'a Reader,
        text: &'a str,
        tokens: &'a [Token],
        given: &'a HashSet<String>,
    ) -> Scanner<'a> {
        let (items, labels) = (Vec::new(), BTreeSet::new());
        Scanner {
            reader,
            text,
            tokens,
            given,
            items,
            labels,
            lead: Vec::new(),
            is_after_item: false,
            separator: None,
            negation: None,
            is_asked: false,
            has_key_word: false,
        }
    }

    fn line(mut self) -> Line {
        let mut place = 0;
        while let Some(token) = self.tokens.get(place) {
            place += match &token.kind {
                Kind::Sign(sign) => self.sign(*sign),
                Kind::Value(Value::Word(word)) => self.word(word, place),
                Kind::Value(number) => self.push(number.clone(), token.range.clone()),
            };
        }
        claims::weigh(self.tokens, &mut self.items);
        Line {
            items: self.items,
            labels: (!self.labels.is_empty()).then(|| fingerprint(&self.labels)),
            words: self.tokens.iter().filter_map(Token::word).map(String::from).collect(),
            is_prompt: false,
        }
    }

    /// Like the other steps, it gives how many tokens it has taken.
    fn sign(&mut self, sign: char) -> usize {
        self.negation = self.negation.filter(|_| !CLAUSE_SIGNS.contains(sign));
        self.separator = SEPARATORS.contains(sign).then_some(sign).or(self.separator);
        self.is_asked |= ":=?".contains(sign);
        1
    }

    fn push(&mut self, value: Value, range: Range<usize>) -> usize {
        let lead = self.lead.rchunks(LONGEST_PHRASE).next().unwrap_or_default();
        self.items.push(Item {
            value,
            shown: self.text[range.clone()].into(),
            range,
            is_typo: false,
            cue: fingerprint((lead, self.separator)),
            claim: None,
            extreme: claims::extreme(lead),
            is_vague: self.is_after_own_question(),
            slot: None,
        });
        self.is_after_item = true;
        1
    }

    /// Whether the line so far asks something that has no key word in it.
    fn is_after_own_question(&self) -> bool {
        self.is_asked
            && !self.has_key_word
            && !self.labels.is_empty()
            && !NEUTRAL_LABELS.iter().any(|label| self.labels.contains(label))
    }

    fn word(&mut self, word: &'a str, place: usize) -> usize {
        let (vocabulary, range) = (&self.reader.vocabulary, self.tokens[place].range.clone());
        let is_given = self.given.contains(word);
        if UNDEFINED.contains(&word) && !is_given {
            return self.push(Value::Number(Number::undefined()), range);
        }
        if vocabulary.has_phrases() {
            if is_negation(word) {
                self.negation = Some(range.start);
                return 1;
            }
            self.negation = self.negation.filter(|_| !CLAUSE_WORDS.contains(&word));
            if let Some(length) = self.reply(word, place).or_else(|| self.phrase(place)) {
                return length;
            }
        }
        let word_at = |place: usize| self.tokens.get(place).and_then(Token::word);
        if self.reader.labels.has(word, [word_at(place.wrapping_sub(1)), word_at(place + 1)], is_given) {
            self.labels.insert(word);
            if std::mem::take(&mut self.is_after_item) {
                self.lead.clear();
            }
            self.lead.push(word);
            self.separator = None;
        } else if !vocabulary.is_closed() {
            self.push(Value::Word(word.into()), range);
        }
        1
    }

    /// The `no` of `Primo: no`, which turns the answer before it into the other.
    fn reply(&mut self, word: &str, place: usize) -> Option<usize> {
        let is_yes = polarity(word).filter(|_| self.is_asked && !self.is_pronoun(place))?;
        let question = self.items.iter_mut().rfind(|item| item.value.as_word().is_some())?;
        let opposite = self.reader.vocabulary.opposite(&question.value)?;
        if polarity(&folded(&question.shown)).is_some() {
            return None;
        }
        if !is_yes {
            question.value = opposite;
        }
        question.shown = format!("{}: {word}", question.shown);
        self.is_asked = false;
        Some(1)
    }

    /// The `si` of `non si può`, which has no accent and goes on into another word.
    fn is_pronoun(&self, place: usize) -> bool {
        let is_followed = self.tokens.get(place + 1).is_some_and(|next| next.word().is_some());
        is_followed && ["si", "Si"].contains(&&self.text[self.tokens[place].range.clone()])
    }

    fn phrase(&mut self, place: usize) -> Option<usize> {
        let words: Vec<&str> =
            self.tokens[place..].iter().take(LONGEST_PHRASE).map_while(Token::word).collect();
        let vocabulary = &self.reader.vocabulary;
        let stands_in = polarity(words[0]).is_some() && !vocabulary.knows(words[0]);
        if self.is_pronoun(place) || (stands_in && self.is_after_own_question()) {
            return None;
        }
        let found = vocabulary.phrase_at(&words, self.negation.is_some())?;
        self.has_key_word = true;
        let own = self.tokens[place].range.start..self.tokens[place + found.length - 1].range.end;
        let negation = self.negation.take();
        for (rank, value) in found.meaning.into_iter().enumerate() {
            let shown = if rank > 0 { "" } else { &self.text[own.clone()] };
            let shown = format!("{}{shown}", if negation.is_some() && rank == 0 { "non " } else { "" });
            self.push(value, negation.unwrap_or(own.start)..own.end);
            let item = self.items.last_mut().expect("it has just been pushed");
            (item.shown, item.is_typo) = (shown, found.is_typo);
        }
        self.is_asked = false;
        Some(found.length)
    }
}
