//! The words that can be an answer, and the ways in which a student may say each.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::exercise::values::{Notation, Value, values};

const YES: [&str; 5] = ["si", "vero", "vera", "true", "yes"];
const NO: [&str; 4] = ["no", "falso", "falsa", "false"];
/// Articles, `è` and their like are shorter, and are never what a `non` is about.
const KEY_LETTERS: usize = 4;
/// A shorter word is too often a letter away from another, as `pari` is from `pare`.
const LOOSE_LETTERS: usize = 5;
/// The framing is looked for among so many words, because only a short answer has words that are in
/// every other.
const MAX_FRAMING_WORDS: usize = 100;

pub struct Vocabulary {
    /// Words that every answer has once, such as `Il numero è`. They say nothing.
    framing: BTreeSet<String>,
    /// The words of the answers, a negated one as `non primo`. `None` if they come and go with the input.
    closed: Option<BTreeSet<String>>,
    phrases: Vec<Phrase>,
    pair: Option<Pair>,
    has_numbers: bool,
}

/// Words that stand for an answer.
struct Phrase {
    words: Vec<String>,
    meaning: Vec<Value>,
    /// What it means after a `non`, if anything.
    negated: Vec<Value>,
}

/// The closest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Same,
    OtherEnding,
    Typo,
}

impl Phrase {
    /// `None` unless `words` start with it.
    fn likeness(&self, words: &[&str]) -> Option<Likeness> {
        let of_word = |(known, &word): (&String, &&str)| {
            if known == word {
                Some(Likeness::Same)
            } else if stem(known) == stem(word) {
                Some(Likeness::OtherEnding)
            } else {
                (known.len() >= LOOSE_LETTERS && strsim::osa_distance(known, word) == 1)
                    .then_some(Likeness::Typo)
            }
        };
        let each: Option<Vec<Likeness>> =
            self.words.iter().zip(words.get(..self.words.len())?).map(of_word).collect();
        each?.into_iter().max()
    }
}

/// The two answers of an exercise that has no others.
struct Pair {
    answers: [Value; 2],
    /// Which of them is a yes, if that can be told.
    yes: Option<usize>,
}

/// A phrase that was found at the start of some words.
pub struct Found {
    pub length: usize,
    pub meaning: Vec<Value>,
    pub is_typo: bool,
}

pub fn is_negation(word: &str) -> bool {
    word == "non" || word == "not"
}

/// Whether the word is a yes, if it is a yes or a no.
pub fn polarity(word: &str) -> Option<bool> {
    if YES.contains(&word) { Some(true) } else { NO.contains(&word).then_some(false) }
}

/// `primo`, `primi` and `prima` have one stem.
fn stem(word: &str) -> &str {
    let stem = word.strip_suffix(['a', 'e', 'i', 'o']).filter(|_| word.len() >= LOOSE_LETTERS);
    stem.unwrap_or(word)
}

fn words_of(text: &str) -> Vec<String> {
    values(text, Notation::Decimal).iter().filter_map(Value::as_word).map(String::from).collect()
}

impl Vocabulary {
    /// From each case's input and expected answer.
    pub fn new(cases: &[(&str, &str)], synonyms: &[(String, Vec<String>)]) -> Vocabulary {
        let cases: BTreeSet<(&str, &str)> = cases.iter().copied().collect();
        let mut vocabulary = Vocabulary {
            framing: framing(&cases),
            closed: Some(BTreeSet::new()),
            phrases: Vec::new(),
            pair: None,
            has_numbers: false,
        };
        let answers: Vec<Vec<Value>> =
            cases.iter().map(|(_, answer)| vocabulary.expected(answer, Notation::Decimal)).collect();
        vocabulary.has_numbers = answers.iter().flatten().any(|value| value.as_number().is_some());
        vocabulary.closed = closed_words(&cases, &answers, !synonyms.is_empty());
        if let Some(words) = vocabulary.closed.clone() {
            vocabulary.pair = Pair::among(&words, &answers);
            vocabulary.add_phrases(&words, synonyms);
        }
        vocabulary
    }

    fn add_phrases(&mut self, words: &BTreeSet<String>, synonyms: &[(String, Vec<String>)]) {
        let word = |text: &str| words.contains(text).then(|| Value::Word(text.into()));
        for key in words.iter().map(|word| word.strip_prefix("non ").unwrap_or(word)).collect::<BTreeSet<_>>()
        {
            let (plain, negated) = (word(key), word(&format!("non {key}")));
            self.add_phrase(vec![key.into()], Vec::from_iter(plain), Vec::from_iter(negated));
        }
        for (answer, others) in synonyms {
            let meaning = self.expected(answer, Notation::Decimal);
            for other in others.iter().map(|other| words_of(other)).filter(|words| !words.is_empty()) {
                match other.split_first() {
                    Some((first, rest)) if is_negation(first) && !rest.is_empty() => {
                        self.add_phrase(rest.into(), Vec::new(), meaning.clone());
                    }
                    _ => self.add_phrase(other, meaning.clone(), Vec::new()),
                }
            }
        }
        if let Some(Pair { answers, yes: Some(yes) }) = &self.pair {
            let (yes, no) = (vec![answers[*yes].clone()], vec![answers[1 - yes].clone()]);
            YES.into_iter().for_each(|word| self.add_phrase(vec![word.into()], yes.clone(), Vec::new()));
            NO.into_iter().for_each(|word| self.add_phrase(vec![word.into()], no.clone(), Vec::new()));
        }
    }

    /// With two answers, either meaning gives the other.
    fn add_phrase(&mut self, words: Vec<String>, mut meaning: Vec<Value>, mut negated: Vec<Value>) {
        match (&meaning[..], &negated[..]) {
            ([answer], []) => negated.extend(self.opposite(answer)),
            ([], [answer]) => meaning.extend(self.opposite(answer)),
            _ => {}
        }
        match self.phrases.iter_mut().find(|known| known.words == words) {
            Some(known) if known.meaning.is_empty() => known.meaning = meaning,
            Some(known) if known.negated.is_empty() => known.negated = negated,
            Some(_) => {}
            None => self.phrases.push(Phrase { words, meaning, negated }),
        }
    }

    pub fn is_closed(&self) -> bool {
        self.closed.is_some()
    }

    pub fn has_phrases(&self) -> bool {
        !self.phrases.is_empty()
    }

    pub fn has_numbers(&self) -> bool {
        self.has_numbers && self.pair.as_ref().is_none_or(|pair| pair.answers[0].as_word().is_some())
    }

    /// Whether this word of an expected answer is one that has been met.
    pub fn knows(&self, word: &str) -> bool {
        self.closed.as_ref().is_none_or(|words| words.contains(word))
    }

    pub fn opposite(&self, answer: &Value) -> Option<Value> {
        let Pair { answers, .. } = self.pair.as_ref()?;
        Some(answers[1 - answers.iter().position(|known| known == answer)?].clone())
    }

    /// The values of an expected answer, without its framing and with each `non` joined to its key word.
    pub fn expected(&self, answer: &str, notation: Notation) -> Vec<Value> {
        let (mut kept, mut is_negated) = (Vec::new(), false);
        for value in values(answer, notation) {
            match value.as_word() {
                Some(word) if self.framing.contains(word) => {}
                Some(word) if self.is_closed() && is_negation(word) => is_negated = true,
                Some(word) if is_negated && word.len() < KEY_LETTERS => {}
                Some(word) if std::mem::take(&mut is_negated) => {
                    kept.push(Value::Word(format!("non {word}")))
                }
                _ => kept.push(value),
            }
        }
        kept.extend(is_negated.then(|| Value::Word("non".into())));
        kept
    }

    /// The longest phrase with which `words` start, and of those the closest.
    pub fn phrase_at(&self, words: &[&str], is_negated: bool) -> Option<Found> {
        let closest = |phrase| Some((phrase, Phrase::likeness(phrase, words)?));
        let (phrase, likeness) = self
            .phrases
            .iter()
            .filter_map(closest)
            .min_by_key(|(phrase, likeness)| (Reverse(phrase.words.len()), *likeness))?;
        // A `non` before `sì` or `no` is about something else.
        let takes_negation = is_negated && !["si", "no"].contains(&words[0]);
        let meaning = if takes_negation { &phrase.negated } else { &phrase.meaning };
        Some(Found {
            length: phrase.words.len(),
            meaning: meaning.clone(),
            is_typo: likeness == Likeness::Typo,
        })
    }

    /// Whether `printed` is this expected value. A yes may be printed as 1, and a no as 0.
    pub fn accepts(&self, expected: &Value, printed: &Value, tolerance: Option<f64>) -> bool {
        match (expected, printed, &self.pair) {
            (Value::Word(_), Value::Number(digit), Some(Pair { answers, yes: Some(yes) }))
                if !self.has_numbers =>
            {
                digit.value == f64::from(*expected == answers[*yes])
            }
            _ => expected.accepts(printed, tolerance),
        }
    }
}

/// Nothing frames the answers if they are all the same, or if it would leave one of them empty.
fn framing(cases: &BTreeSet<(&str, &str)>) -> BTreeSet<String> {
    let answers: BTreeSet<&str> = cases.iter().map(|(_, answer)| *answer).collect();
    let answer_words: Vec<Vec<String>> = answers.iter().map(|answer| words_of(answer)).collect();
    let is_once_in_each = |word: &&String| {
        answer_words.iter().all(|words| words.iter().filter(|other| other == word).count() == 1)
    };
    let first = answer_words.first().filter(|_| answers.len() > 1).into_iter().flatten();
    let mut framing: Vec<&String> =
        first.take(MAX_FRAMING_WORDS).filter(is_once_in_each).filter(|word| !is_negation(word)).collect();
    if !framing.is_empty() {
        let given = |word: &&String| cases.iter().all(|(input, _)| words_of(input).contains(word));
        framing.retain(|word| !given(word));
    }

    let is_only_negation = |words: &Vec<String>| {
        let rest: Vec<&String> = words.iter().filter(|word| !framing.contains(word)).collect();
        matches!(rest[..], [word] if is_negation(word))
    };
    if answer_words.iter().any(is_only_negation) {
        // In `non è un numero primo`, the last word that is long enough is what the `non` is about.
        let key = framing.iter().rposition(|word| word.len() >= KEY_LETTERS).or(framing.len().checked_sub(1));
        if let Some(key) = key {
            framing.remove(key);
        }
    }
    let keeps_something = |answer: &&str| values(answer, Notation::Decimal).len() > framing.len();
    if answers.iter().all(keeps_something) { framing.into_iter().cloned().collect() } else { BTreeSet::new() }
}

/// The answers' words, if they are few and recur, as `pari` and `dispari` do and reversed words do not.
fn closed_words(
    cases: &BTreeSet<(&str, &str)>,
    answers: &[Vec<Value>],
    has_synonyms: bool,
) -> Option<BTreeSet<String>> {
    let (mut counts, mut from_input) = (BTreeMap::<&str, usize>::new(), 0);
    for ((input, _), answer) in cases.iter().zip(answers) {
        let (words, given): (BTreeSet<&str>, _) =
            (answer.iter().filter_map(Value::as_word).collect(), BTreeSet::from_iter(words_of(input)));
        from_input += words.iter().filter(|&&word| given.contains(word)).count();
        words.into_iter().for_each(|word| *counts.entry(word).or_default() += 1);
    }
    let recur = 2 * counts.values().filter(|&&count| count == 1).count() <= counts.len();
    let are_given = 2 * from_input > counts.values().sum();
    let is_closed = has_synonyms || (!are_given && (recur || counts.len() <= 2));
    is_closed.then(|| counts.into_keys().map(String::from).collect())
}

impl Pair {
    fn among(words: &BTreeSet<String>, answers: &[Vec<Value>]) -> Option<Pair> {
        match Vec::from_iter(words)[..] {
            [first, second] => {
                let is_yes = |one: &str, other: &str| {
                    other.strip_prefix("non ") == Some(one)
                        || (polarity(one), polarity(other)) == (Some(true), Some(false))
                };
                let yes = is_yes(first, second).then_some(0).or(is_yes(second, first).then_some(1));
                Some(Pair { answers: [first, second].map(|word| Value::Word(word.clone())), yes })
            }
            [] => {
                let digits = ["1", "0"].map(|digit| values(digit, Notation::Decimal));
                let are_digits = answers.iter().all(|answer| digits.contains(answer));
                are_digits.then(|| Pair { answers: digits.map(|mut digit| digit.remove(0)), yes: Some(0) })
            }
            _ => None,
        }
    }
}
