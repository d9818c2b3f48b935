//! Answers that are given in words that cannot be read, but that may well be right.

use std::collections::{BTreeMap, BTreeSet};

use super::fit::{Page, Slots};
use super::lines::Item;
use super::{Excuse, Fit, Reader};
use crate::exercise::values::Value;

/// What an output says apart from its prompts and its input: its words, and the numbers that it works out.
type Sentence = BTreeSet<String>;
type Meanings = BTreeMap<Sentence, Vec<Value>>;

#[derive(Default)]
pub struct Sentences {
    /// The answer that each sentence goes with, if they tell the cases apart as the solution does.
    meanings: Meanings,
    /// Those that the program prints instead of a number, such as `Non ci sono vocali`.
    own: BTreeSet<Sentence>,
    /// Whether numbers are part of a sentence, as they are when the answers are words.
    counts_numbers: bool,
}

/// A sentence's commonest answer is looked for among so many of its cases.
const MAX_CANDIDATES: usize = 50;

/// A case, as far as it could be read.
struct Seen<'a> {
    page: &'a Page,
    sentence: Sentence,
    is_accepted: bool,
    read: Vec<&'a Item>,
}

impl Sentences {
    pub fn new(reader: &Reader, pages: &[Page], slots: &Slots) -> Sentences {
        let are_words = reader.vocabulary.is_closed() && !reader.vocabulary.has_numbers();
        let mut sentences = Sentences { counts_numbers: are_words, ..Sentences::default() };
        let see = |page| Seen {
            page,
            sentence: sentences.sentence(page),
            is_accepted: Page::fit(page, reader, slots) != Fit::Wrong,
            read: page.answer(slots).collect(),
        };
        let cases: Vec<Seen> = pages.iter().map(see).collect();
        if are_words {
            sentences.meanings = meanings(reader, &cases);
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

impl Seen<'_> {
    /// Saying nothing is no way to answer, and neither is refusing the input.
    fn gives_answer(&self) -> bool {
        !self.sentence.is_empty() && !self.page.lines.iter().any(|line| !line.is_prompt && line.is_refusal())
    }

    fn values(&self) -> Vec<&Value> {
        self.read.iter().map(|item| &item.value).collect()
    }
}

/// The answer with which each sentence mostly goes. None, unless they tell the cases apart.
fn meanings(reader: &Reader, cases: &[Seen]) -> Meanings {
    let mut meanings = commonest_answers(cases);
    if !tell_cases_apart(&meanings, cases) {
        return Meanings::new();
    }
    // If every sentence is read alike, and yet each answer has its own, it is the reading that is wrong.
    if cases.iter().any(|case| case.values() != cases[0].values()) {
        for case in cases.iter().filter(|case| gives_other_answer(reader, case, cases)) {
            meanings.remove(&case.sentence);
        }
    }
    meanings
}

fn commonest_answers(cases: &[Seen]) -> Meanings {
    let mut by_sentence: BTreeMap<&Sentence, Vec<&Vec<Value>>> = BTreeMap::new();
    for case in cases.iter().filter(|case| case.gives_answer()) {
        by_sentence.entry(&case.sentence).or_default().push(&case.page.expected);
    }
    let commonest = |answers: &[&Vec<Value>]| {
        let count = |answer: &&Vec<Value>| answers.iter().filter(|&other| other == answer).count();
        answers.iter().take(MAX_CANDIDATES).copied().max_by_key(count).cloned().unwrap_or_default()
    };
    by_sentence.iter().map(|(&sentence, answers)| (sentence.clone(), commonest(answers))).collect()
}

/// A few sentences, for more than one answer, that are right on three cases in four.
fn tell_cases_apart(meanings: &Meanings, cases: &[Seen]) -> bool {
    let agreeing =
        cases.iter().filter(|case| meanings.get(&case.sentence) == Some(&case.page.expected)).count();
    let has_several_answers = meanings.values().any(|answer| Some(answer) != meanings.values().next());
    has_several_answers && meanings.len() <= cases.len() / 2 && 4 * agreeing >= 3 * cases.len()
}

/// Whether what was read on `case` is plainly the answer to some other one.
fn gives_other_answer(reader: &Reader, case: &Seen, cases: &[Seen]) -> bool {
    let answers = || cases.iter().flat_map(|other| &other.page.expected);
    let is_answer = |item: &&Item| answers().any(|answer| reader.accepts(answer, item));
    !case.is_accepted && !case.read.is_empty() && case.read.iter().all(is_answer)
}

/// The sentences of the cases that have no answer, if many others are right and never print their words.
fn own_sentences(cases: &[Seen]) -> BTreeSet<Sentence> {
    let accepted: Vec<&Seen> = cases.iter().filter(|case| case.is_accepted).collect();
    let usual: BTreeSet<&String> = accepted.iter().flat_map(|case| &case.sentence).collect();
    let is_own = |case: &&Seen| {
        let has_new_word = case.sentence.iter().any(|word| !usual.contains(word));
        !case.is_accepted && case.read.is_empty() && has_new_word && case.gives_answer()
    };
    let is_mostly_right = 3 * accepted.len() >= cases.len();
    cases.iter().filter(|_| is_mostly_right).filter(is_own).map(|case| case.sentence.clone()).collect()
}
