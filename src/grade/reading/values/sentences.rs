//! Answers that are given in words that cannot be read, but that may well be right.

use std::collections::{BTreeMap, BTreeSet};

use super::fit::{Page, Slots};
use super::lines::Item;
use super::{Excuse, Fit, Reader};
use crate::exercise::values::Value;

/// What an output says apart from its prompts and its input: a set of words, and perhaps numbers.
type Sentence = BTreeSet<String>;
type Meanings = BTreeMap<Sentence, Vec<Value>>;

#[derive(Default)]
pub struct Sentences {
    /// The answer that each sentence goes with, if they tell the cases apart as the solution does.
    meanings: Meanings,
    /// Those that the program prints instead of a number, such as `Non ci sono vocali`.
    own: BTreeSet<Sentence>,
    /// Whether the numbers that the program works out are part of a sentence.
    counts_numbers: bool,
}

/// How many answers, or values of one, are searched for a match.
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
        let mut sentences = Sentences::default();
        if !are_words {
            sentences.own = own_sentences(reader, &sentences.seen(reader, pages, slots));
            return sentences;
        }
        // `Ha 29 giorni` differs from `Ha 28 giorni` only by a number, but most numbers are noise.
        for counts_numbers in [false, true] {
            if sentences.meanings.is_empty() {
                sentences.counts_numbers = counts_numbers;
                sentences.meanings = meanings(reader, &sentences.seen(reader, pages, slots));
            }
        }
        sentences
    }

    fn seen<'a>(&self, reader: &Reader, pages: &'a [Page], slots: &'a Slots) -> Vec<Seen<'a>> {
        let see = |page: &'a Page| Seen {
            page,
            sentence: self.sentence(page),
            is_accepted: page.fit(reader, slots) != Fit::Wrong,
            read: page.answer(slots).collect(),
        };
        pages.iter().map(see).collect()
    }

    /// The excuse, if any, for a case whose values do not fit.
    pub fn excuse(&self, page: &Page) -> Option<Excuse> {
        let sentence = self.sentence(page);
        let is_renamed = self.meanings.get(&sentence) == Some(&page.expected);
        if is_renamed {
            Some(Excuse::Renamed)
        } else {
            self.own.contains(&sentence).then_some(Excuse::OwnSentence)
        }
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
        let numbers = items.filter(|item| {
            self.counts_numbers && item.value.as_number().is_some() && is_worked_out(item.slot)
        });
        words.chain(numbers.map(|item| &item.shown)).cloned().collect()
    }
}

impl Seen<'_> {
    /// Saying nothing is no way to answer, and neither is refusing the input.
    fn gives_answer(&self) -> bool {
        !self.sentence.is_empty() && !self.page.lines.iter().any(|line| !line.is_prompt && line.is_refusal())
    }

    /// Whether the item is part of the sentence, and not worked out.
    fn is_fixed(&self, item: &Item) -> bool {
        self.page.fillings.iter().any(|filling| Some(filling.slot) == item.slot && !filling.is_computed)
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

/// The sentences of the cases in which nothing that is read is wrong, but a value is lacking and
/// there are words that no right case has.
fn own_sentences(reader: &Reader, cases: &[Seen]) -> BTreeSet<Sentence> {
    let accepted: Vec<&Seen> = cases.iter().filter(|case| case.is_accepted).collect();
    let usual: BTreeSet<&String> = accepted.iter().flat_map(|case| &case.sentence).collect();
    let is_mostly_right = 3 * accepted.len() >= cases.len();
    let is_own = |case: &&Seen| {
        let expected = &case.page.expected;
        let has_new_word = case.sentence.iter().any(|word| !usual.contains(word));
        let is_expected =
            |item: &&Item| expected.iter().take(MAX_CANDIDATES).any(|value| reader.accepts(value, item));
        // The 30 of `Gratis fino a 30 minuti`. A 0 or a 1 is more likely a special case's wrong answer.
        let is_quoted =
            |item: &&Item| !item.is_bit() && reader.stated.contains(&item.value) && case.is_fixed(item);
        let is_harmless = |item: &&Item| is_expected(item) || is_quoted(item);
        let is_in_words = is_mostly_right && case.gives_answer() && case.read.iter().all(is_harmless);
        has_new_word && (is_in_words || lacks_only_words(reader, case))
    };
    cases.iter().filter(|case| !case.is_accepted).filter(is_own).map(|case| case.sentence.clone()).collect()
}

/// Whether it has every number right, and says in its own way a word such as `insufficiente`.
fn lacks_only_words(reader: &Reader, case: &Seen) -> bool {
    let numbers: Vec<&Value> =
        case.page.expected.iter().filter(|value| value.as_number().is_some()).collect();
    reader.vocabulary.is_closed()
        && numbers.len() < case.page.expected.len()
        && numbers.len() == case.read.len()
        && numbers.iter().zip(&case.read).all(|(expected, item)| reader.accepts(expected, item))
}
