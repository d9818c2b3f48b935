//! Answers that are given in words that cannot be read, but that may well be right.

use std::collections::{BTreeMap, BTreeSet};

use super::fit::{Page, Slots};
use super::{Excuse, Fit, Reader};
use crate::exercise::values::Value;

/// A sentence with one of these refuses the input, and does not answer it.
const REFUSALS: [&str; 7] = ["errore", "error", "errato", "valido", "valida", "validi", "riprova"];

/// What an output says apart from its prompts and its input: its words, and the numbers that it works out.
type Sentence = BTreeSet<String>;

#[derive(Default)]
pub struct Sentences {
    /// The answer that each sentence goes with, if they tell the cases apart as the solution does.
    meanings: BTreeMap<Sentence, Vec<Value>>,
    /// Those that the program prints instead of a number, such as `Non ci sono vocali`.
    own: BTreeSet<Sentence>,
    /// Whether numbers are part of a sentence, as they are when the answers are words.
    counts_numbers: bool,
}

/// A case, as far as it could be read.
struct Seen<'a> {
    page: &'a Page,
    sentence: Sentence,
    is_accepted: bool,
    read: Vec<&'a Value>,
}

impl Sentences {
    pub fn new(reader: &Reader, pages: &[Page], slots: &Slots) -> Sentences {
        let are_words = reader.vocabulary.is_closed() && !reader.vocabulary.has_numbers();
        let mut sentences = Sentences { counts_numbers: are_words, ..Sentences::default() };
        let see = |page| Seen {
            page,
            sentence: sentences.sentence(page),
            is_accepted: Page::fit(page, reader, slots) != Fit::Wrong,
            read: page.answer(slots).map(|item| &item.value).collect(),
        };
        let cases: Vec<Seen> = pages.iter().map(see).collect();
        if are_words {
            sentences.meanings = meanings(reader, &cases).unwrap_or_default();
        } else {
            sentences.own = own_sentences(&cases);
        }
        sentences
    }

    /// For a case whose values do not fit.
    pub fn excuse(&self, page: &Page) -> Option<Excuse> {
        let sentence = self.sentence(page);
        let is_renamed = self.meanings.get(&sentence) == Some(&page.expected);
        is_renamed.then_some(Excuse::Renamed).or(self.own.contains(&sentence).then_some(Excuse::OwnSentence))
    }

    fn sentence(&self, page: &Page) -> Sentence {
        let letters = |word: &str| word.chars().collect::<BTreeSet<char>>();
        // A word of the input may be printed back reversed.
        let given: BTreeSet<_> =
            page.input.iter().filter_map(Value::as_word).map(|word| (word.len(), letters(word))).collect();
        let lines = || page.lines.iter().filter(|line| !line.is_prompt);
        let words =
            lines().flat_map(|line| &line.words).filter(|word| !given.contains(&(word.len(), letters(word))));
        let is_worked_out = |slot| {
            page.fillings
                .iter()
                .any(|filling| Some(filling.slot) == slot && !filling.is_echo && !filling.is_idle)
        };
        let items = lines().flat_map(|line| &line.items);
        let numbers = items.filter(|item| self.counts_numbers && item.is_bit() && is_worked_out(item.slot));
        words.chain(numbers.map(|item| &item.shown)).cloned().collect()
    }
}

/// The answer with which each sentence mostly goes, if the sentences tell the cases apart.
fn meanings(reader: &Reader, cases: &[Seen]) -> Option<BTreeMap<Sentence, Vec<Value>>> {
    let mut by_sentence: BTreeMap<&Sentence, Vec<&Vec<Value>>> = BTreeMap::new();
    cases.iter().for_each(|case| by_sentence.entry(&case.sentence).or_default().push(&case.page.expected));
    // Saying nothing is no way to answer.
    by_sentence.retain(|sentence, _| !sentence.is_empty() && !is_refusal(sentence));
    let commonest = |answers: &[&Vec<Value>]| {
        let count = |answer: &Vec<Value>| answers.iter().filter(|&&other| other == answer).count();
        answers.iter().take(50).copied().max_by_key(|answer| count(answer)).cloned().unwrap_or_default()
    };
    let mut meanings: BTreeMap<Sentence, Vec<Value>> =
        by_sentence.iter().map(|(&sentence, answers)| (sentence.clone(), commonest(answers))).collect();

    let agreeing =
        cases.iter().filter(|case| meanings.get(&case.sentence) == Some(&case.page.expected)).count();
    let mut meant: Vec<&Vec<Value>> = Vec::new();
    meanings.values().for_each(|answer| meant.extend((!meant.contains(&answer)).then_some(answer)));
    let tells_apart = meant.len() > 1 && meanings.len() <= cases.len() / 2 && 4 * agreeing >= 3 * cases.len();

    // What is read as another answer is held against the program, unless it cannot be what was meant:
    // then every sentence is read alike, and yet each answer has its own.
    let is_answer = |read: &Value| {
        cases
            .iter()
            .flat_map(|case| &case.page.expected)
            .any(|answer| reader.vocabulary.accepts(answer, read, None))
    };
    let is_misread = |case: &Seen| {
        !case.is_accepted && !case.read.is_empty() && case.read.iter().all(|read| is_answer(read))
    };
    let are_read_alike = cases.iter().all(|case| case.read == cases[0].read);
    for case in cases.iter().filter(|case| !are_read_alike && is_misread(case)) {
        meanings.remove(&case.sentence);
    }
    tells_apart.then_some(meanings)
}

/// The sentences of the cases that have no answer, if many others are right and never print their words.
fn own_sentences(cases: &[Seen]) -> BTreeSet<Sentence> {
    let accepted: Vec<&Seen> = cases.iter().filter(|case| case.is_accepted).collect();
    let usual: BTreeSet<&String> = accepted.iter().flat_map(|case| &case.sentence).collect();
    let is_own = |case: &&Seen| {
        let has_new_word = case.sentence.iter().any(|word| !usual.contains(word));
        !case.is_accepted && case.read.is_empty() && has_new_word && !is_refusal(&case.sentence)
    };
    let is_mostly_right = 3 * accepted.len() >= cases.len();
    cases.iter().filter(|_| is_mostly_right).filter(is_own).map(|case| case.sentence.clone()).collect()
}

fn is_refusal(sentence: &Sentence) -> bool {
    REFUSALS.iter().any(|&word| sentence.contains(word))
}
