//! Finds pairs of programs that are too alike, by winnowing (Schleimer, Wilkerson and Aiken, 2003).
//!
//! A program becomes its tokens without names, constants, comments or braces. Each run of a few tokens
//! is hashed, and the least hash of every few runs is a fingerprint. Fingerprints that many programs
//! have are how the exercise is done, and count for nothing.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{Hash, Hasher};

use indexmap::IndexMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::grade::Class;
use crate::grade::languages::Source;
use crate::grade::listing::{Listing, TokenKind};
use crate::grade::verdict::Verdict;

/// Tokens in a run: about a line and a half.
const RUN: usize = 14;
/// Runs of which one is kept. A shared stretch of `RUN + WINDOW - 1` tokens is always found.
const WINDOW: usize = 4;
/// A fingerprint is commonplace if more different programs have it than this, and than one in so many.
const FEW: usize = 3;
const ONE_IN: usize = 6;
/// A pair is measured only if it shares more than one in so many of the smaller program's fingerprints.
const WORTH_MEASURING_ONE_IN: usize = 4;
/// Fewer shared tokens can be chance.
const FEWEST_TOKENS: usize = 90;
/// A pair must share this much of the uncommon tokens of the program that has fewer.
const LEAST_SHARE: f64 = 0.7;
/// So many pairs are kept for each exercise, the most alike first.
const MAX_PAIRS: usize = 200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pair {
    #[serde(rename = "esercizio")]
    pub exercise: String,
    /// Their ids.
    #[serde(rename = "studenti")]
    pub students: [String; 2],
    #[serde(rename = "percentuale")]
    pub percent: usize,
    /// The lines of each one's main file that the other also has.
    #[serde(rename = "righe")]
    pub lines: [BTreeSet<usize>; 2],
}

struct Document<'a> {
    student: &'a str,
    /// The line of each token.
    lines: Vec<usize>,
    /// Each with the places of the tokens at which its runs start.
    fingerprints: BTreeMap<u64, Vec<usize>>,
}

struct Word<'a> {
    kind: TokenKind,
    text: &'a str,
    line: usize,
}

pub fn pairs(class: &Class) -> Vec<Pair> {
    let mut exercises: IndexMap<&str, Vec<(&str, &Verdict)>> = IndexMap::new();
    for (graded, verdict) in class.verdicts() {
        exercises.entry(&verdict.exercise).or_default().push((&graded.student.id, verdict));
    }
    let mut pairs = Vec::new();
    for (exercise, verdicts) in exercises.into_iter().filter(|(_, verdicts)| verdicts.len() > 1) {
        let own = class.rubrics.iter().filter_map(|rubric| rubric.exercise(exercise));
        let starters: Vec<&String> = own.flat_map(|exercise| &exercise.starters).collect();
        let documents: Vec<Document> = verdicts
            .par_iter()
            .filter_map(|&(student, verdict)| Document::of(student, verdict, &starters))
            .collect();
        pairs.extend(pairs_among(exercise, documents));
    }
    pairs
}

fn pairs_among(exercise: &str, mut documents: Vec<Document>) -> Vec<Pair> {
    drop_commonplace(&mut documents);
    let sizes: Vec<usize> = documents.iter().map(|document| document.covered(|_| true).len()).collect();
    let mut pairs = Vec::new();
    for (first, second) in candidates(&documents) {
        let both = [&documents[first], &documents[second]];
        let shared =
            [0, 1].map(|side| both[side].covered(|print| both[1 - side].fingerprints.contains_key(print)));
        let tokens = shared[0].len().min(shared[1].len());
        let share = tokens as f64 / sizes[first].min(sizes[second]).max(1) as f64;
        if tokens >= FEWEST_TOKENS && share >= LEAST_SHARE {
            pairs.push(Pair {
                exercise: exercise.into(),
                students: both.map(|document| document.student.into()),
                percent: (100.0 * share).round() as usize,
                lines: [0, 1].map(|side| shared[side].iter().map(|&token| both[side].lines[token]).collect()),
            });
        }
    }
    pairs.sort_by_key(|pair| std::cmp::Reverse(pair.percent));
    pairs.truncate(MAX_PAIRS);
    pairs
}

/// Copies of one program count once, or a program that half the class has copied would be commonplace.
fn drop_commonplace(documents: &mut [Document]) {
    let different: HashSet<Vec<u64>> =
        documents.iter().map(|document| document.fingerprints.keys().copied().collect()).collect();
    let mut counts: HashMap<u64, usize> = HashMap::new();
    for print in different.iter().flatten() {
        *counts.entry(*print).or_default() += 1;
    }
    let most = FEW.max(different.len() / ONE_IN);
    for document in documents {
        document.fingerprints.retain(|print, _| counts[print] <= most);
    }
}

/// The pairs that share enough fingerprints to be worth measuring.
fn candidates(documents: &[Document]) -> Vec<(usize, usize)> {
    let mut holders: HashMap<u64, Vec<usize>> = HashMap::new();
    let mut pairs = Vec::new();
    for (second, document) in documents.iter().enumerate() {
        let mut shared = vec![0; second];
        for print in document.fingerprints.keys() {
            let earlier = holders.entry(*print).or_default();
            for &first in &*earlier {
                shared[first] += 1;
            }
            earlier.push(second);
        }
        let fewest = |first: usize| {
            document.fingerprints.len().min(documents[first].fingerprints.len()) / WORTH_MEASURING_ONE_IN
        };
        pairs.extend(
            (0..second)
                .filter(|&first| shared[first] > fewest(first))
                .take(MAX_PAIRS)
                .map(|first| (first, second)),
        );
    }
    pairs
}

impl<'a> Document<'a> {
    /// Of a file with several exercises' functions, only what this one needs. What it has from the
    /// `starters` gives no fingerprint.
    fn of(student: &'a str, verdict: &Verdict, starters: &[&String]) -> Option<Document<'a>> {
        let mut listing = verdict.listings.first()?.clone();
        if let Some(function) = &verdict.function {
            let source = Source::new(listing.language()?, vec![(listing.name.clone(), listing.text.clone())]);
            if source.defines(function) {
                listing.text = source.without_leftovers(std::slice::from_ref(function), str::to_owned);
            }
        }
        let words = words(&listing);
        let hashes: Vec<u64> = words.windows(RUN).map(hash).collect();
        let mut fingerprints: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
        for (start, window) in hashes.windows(WINDOW).enumerate() {
            let (offset, least) = window.iter().enumerate().min_by_key(|(_, hash)| **hash)?;
            fingerprints.entry(*least).or_default().push(start + offset);
        }
        for starter in starters {
            let given = Listing::new("", listing.language(), starter);
            for run in self::words(&given).windows(RUN) {
                fingerprints.remove(&hash(run));
            }
        }
        Some(Document { student, lines: words.iter().map(|word| word.line).collect(), fingerprints })
    }

    /// The places of the tokens in the runs of the chosen fingerprints.
    fn covered(&self, is_chosen: impl Fn(&u64) -> bool) -> BTreeSet<usize> {
        let starts =
            self.fingerprints.iter().filter(|(print, _)| is_chosen(print)).flat_map(|(_, starts)| starts);
        starts.flat_map(|&start| start..start + RUN).collect()
    }
}

/// The tokens that a change of layout leaves as they are.
fn words(listing: &Listing) -> Vec<Word<'_>> {
    let (mut words, mut line, mut end, mut line_of_include) = (Vec::new(), 1, 0, None);
    for token in listing.tokens() {
        line += listing.text[end..token.range.start].matches('\n').count();
        end = token.range.start;
        let text = &listing.text[token.range];
        if text == "#include" {
            line_of_include = Some(line);
        }
        let is_layout = token.kind == TokenKind::Comment || ["{", "}", ";"].contains(&text);
        if !is_layout && line_of_include != Some(line) {
            words.push(Word { kind: token.kind, text, line });
        }
    }
    words
}

/// A name counts as the place where the run first has it, which no renaming changes.
fn hash(run: &[Word]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    for word in run {
        word.kind.hash(&mut hasher);
        match word.kind {
            TokenKind::Name => run.iter().position(|first| first.text == word.text).hash(&mut hasher),
            TokenKind::Keyword | TokenKind::Symbol => word.text.hash(&mut hasher),
            TokenKind::Number | TokenKind::Text | TokenKind::Comment => {}
        }
    }
    hasher.finish()
}
