//! Looks for the answer slots with which the most cases are right.
//!
//! It is a local search. A step either takes the slots in which a failing case has its expected
//! values, or turns one slot on or off. The same steps pick the likeliest slots of a program that
//! is never right, so that its student is shown what was read.

use std::cmp::Reverse;

use super::fit::{Account, Page, Slots};
use super::lines::Item;
use super::roles::Roles;
use super::sentences::Sentences;
use super::slots::Layout;
use super::{Fit, Reader, Sample, Wording};
use crate::exercise::values::Value;

/// Values that may be looked at in one search, which bounds it to a fraction of a second.
const MAX_WORK: usize = 10_000_000;
/// The failing cases whose own slots are tried in one step.
const TRIED_PAGES: usize = 8;
/// So many other orders are searched. They are chosen by looking at so many outputs.
const TRIED_ORDERS: usize = 4;
const ORDERED_PAGES: usize = 64;
/// What a value that nothing explains adds to a misfit, and the most that an answer's length does.
const STRAY_MISFIT: usize = 2;
const MAX_LENGTH_MISFIT: usize = 3;
/// Labelled values are looked for in another order if they are no more than this.
const MAX_REORDERED: usize = 5;

/// The greater is the better, field by field.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub accepted: usize,
    pub right: usize,
    /// Values left unexplained, and answers of the wrong length.
    misfit: Reverse<usize>,
    is_computed: bool,
    matching_values: usize,
    /// An answer comes after what it is about.
    lateness: usize,
}

/// The best that a search has found, with the expected values in one order.
struct Attempt {
    order: Option<Vec<usize>>,
    pages: Vec<Page>,
    roles: Roles,
    slots: Slots,
    score: Score,
}

pub fn best_wording(reader: Reader, samples: &[Sample]) -> (Wording, Score) {
    let pages = |order: Option<&[usize]>| {
        Vec::from_iter(samples.iter().map(|&sample| Page::new(&reader, sample, order)))
    };
    let in_order = pages(None);
    let layout = Layout::new(&in_order);
    let mut best = search(&reader, &layout, in_order, None);
    for order in other_orders(&reader, &best.pages) {
        if best.score.accepted < samples.len() {
            let other = search(&reader, &layout, pages(Some(&order)), Some(order));
            let is_plain = are_told_apart(&layout, &other.slots) && !other.roles.is_echo(&other.slots);
            if is_plain && other.score.accepted > best.score.accepted.max(samples.len() / 2) {
                best = Attempt { score: Score { right: 0, ..other.score }, ..other };
            }
        }
    }
    let Attempt { order, pages, roles, slots, score } = best;
    let sentences = Sentences::new(&reader, &pages, &slots);
    (Wording { reader, layout, roles, answer_slots: slots, order, sentences }, score)
}

fn search(reader: &Reader, layout: &Layout, mut pages: Vec<Page>, order: Option<Vec<usize>>) -> Attempt {
    pages.iter_mut().for_each(|page| layout.place(page));
    let roles = Roles::new(reader, &layout.slots, &pages);
    pages.iter_mut().for_each(|page| roles.account_for(reader, page));
    let tries = MAX_WORK / pages.iter().map(|page| page.items().count() + 1).sum::<usize>().max(1);
    let all = roles.eligible(&pages);
    // A title's `pari` is right on half the cases, and no single step leads from it to the real answer.
    let eligible = all.iter().copied().filter(|&slot| !roles.is_idle(slot)).collect();
    let mut search = Search {
        reader,
        roles: &roles,
        pages: &pages,
        eligible,
        slots: Slots::new(),
        score: Score::default(),
        tries_left: tries,
    };
    search.score = search.score_of(&Slots::new());
    search.climb();
    search.eligible = all;
    search.climb();
    let Search { slots, score, .. } = search;
    Attempt { order, pages, roles, slots, score }
}

struct Search<'a> {
    reader: &'a Reader,
    roles: &'a Roles,
    pages: &'a [Page],
    eligible: Slots,
    /// The best so far.
    slots: Slots,
    score: Score,
    tries_left: usize,
}

impl Search<'_> {
    fn climb(&mut self) {
        while self.align() || self.toggle() {}
    }

    fn score_of(&self, slots: &Slots) -> Score {
        let mut score = Score { is_computed: !self.roles.is_echo(slots), ..Score::default() };
        let mut borrowed = 0;
        for page in self.pages {
            let fit = page.fit(self.reader, slots);
            score.accepted += usize::from(fit != Fit::Wrong);
            score.right += usize::from(fit == Fit::Right);
            let is_unexplained = |account| matches!(account, Account::Stray | Account::OtherChoice);
            let strays = page
                .fillings
                .iter()
                .filter(|filling| is_unexplained(filling.account) && !slots.contains(&filling.slot));
            score.misfit.0 += STRAY_MISFIT * strays.count()
                + page.answer(slots).count().abs_diff(page.expected.len()).min(MAX_LENGTH_MISFIT);
            let idle =
                page.fillings.iter().filter(|filling| filling.is_idle && slots.contains(&filling.slot));
            borrowed += if self.reader.wants_list { idle.count() } else { 0 };
            let pairs = page.expected.iter().zip(page.answer(slots));
            score.matching_values +=
                pairs.filter(|(expected, item)| self.reader.accepts(expected, item)).count();
            score.lateness += page.answer(slots).last().map_or(0, |item| item.range.start);
        }
        score.misfit.0 += STRAY_MISFIT * borrowed;
        // An echo is right on some cases by chance, and so is a list with a number from its heading.
        let is_lucky_echo = !score.is_computed && score.right < self.pages.len();
        let is_lucky_list = borrowed > 0 && 2 * score.accepted < self.pages.len();
        if is_lucky_echo || is_lucky_list {
            (score.accepted, score.right) = (0, 0);
        }
        score
    }

    /// Whether one of them was better than the best so far.
    fn try_all(&mut self, candidates: impl IntoIterator<Item = Slots>) -> bool {
        let before = self.score;
        for slots in candidates.into_iter().take(self.tries_left) {
            self.tries_left -= 1;
            let score = self.score_of(&slots);
            if score > self.score {
                (self.slots, self.score) = (slots, score);
            }
        }
        self.score > before
    }

    /// Tries the slots in which some failing cases have their expected values.
    fn align(&mut self) -> bool {
        let failing: Vec<&Page> =
            self.pages.iter().filter(|page| page.fit(self.reader, &self.slots) != Fit::Right).collect();
        let mut candidates = Vec::new();
        for page in failing.iter().rev().step_by(failing.len().div_ceil(TRIED_PAGES).max(1)) {
            let present: Slots = page.fillings.iter().map(|filling| filling.slot).collect();
            for aligned in self.alignments(page) {
                candidates.push(self.slots.difference(&present).chain(&aligned).copied().collect());
            }
        }
        candidates.sort();
        candidates.dedup();
        self.try_all(candidates)
    }

    /// The slots of the last items that match the expected values in order, and of the first.
    fn alignments(&self, page: &Page) -> Vec<Slots> {
        let items =
            || page.items().filter(|item| item.slot.is_some_and(|slot| self.eligible.contains(&slot)));
        let last = self.slots_of_matches(page.expected.iter().rev(), items().rev());
        let first = self.slots_of_matches(page.expected.iter(), items());
        last.into_iter().chain(first).collect()
    }

    /// Takes for each value the next item that matches it.
    fn slots_of_matches<'a>(
        &self,
        expected: impl Iterator<Item = &'a Value>,
        mut items: impl Iterator<Item = &'a Item>,
    ) -> Option<Slots> {
        expected.map(|value| items.find(|item| self.reader.fit(value, item) != Fit::Wrong)?.slot).collect()
    }

    /// Tries each slot on or off, and then in the place of each that is on.
    fn toggle(&mut self) -> bool {
        let toggled = |slots: &Slots, changed: &[usize]| {
            slots.symmetric_difference(&changed.iter().copied().collect()).copied().collect()
        };
        let mut has_improved = false;
        for slot in self.eligible.clone() {
            has_improved |= self.try_all([toggled(&self.slots, &[slot])]);
        }
        if has_improved || self.score.right == self.pages.len() {
            return has_improved;
        }
        let (current, unused): (Slots, Vec<usize>) =
            (self.slots.clone(), self.eligible.difference(&self.slots).copied().collect());
        self.try_all(
            current
                .iter()
                .flat_map(|&old| unused.iter().map(move |&new| [old, new]))
                .map(|pair| toggled(&current, &pair)),
        )
    }
}

/// The few other orders in which most of the outputs have the expected values.
fn other_orders(reader: &Reader, pages: &[Page]) -> Vec<Vec<usize>> {
    let count = pages.first().map_or(0, |page| page.expected.len());
    if !(2..=MAX_REORDERED).contains(&count) || pages.iter().any(|page| page.expected.len() != count) {
        return Vec::new();
    }
    let holding = |order: &Vec<usize>| {
        let holds = |page: &&Page| {
            let mut items = page.items();
            order.iter().all(|&place| items.any(|item| reader.fit(&page.expected[place], item) != Fit::Wrong))
        };
        pages.iter().take(ORDERED_PAGES).filter(holds).count()
    };
    let mut orders: Vec<_> =
        permutations(count).into_iter().skip(1).map(|order| (Reverse(holding(&order)), order)).collect();
    orders.sort();
    let likely =
        orders.into_iter().filter(|(Reverse(holding), _)| 2 * holding > pages.len().min(ORDERED_PAGES));
    likely.take(TRIED_ORDERS).map(|(_, order)| order).collect()
}

/// Every order of so many places, lexicographically, so that the first changes nothing.
fn permutations(count: usize) -> Vec<Vec<usize>> {
    let extended = |orders: Vec<Vec<usize>>, _| {
        let longer = |order: Vec<usize>| {
            let unused: Vec<usize> = (0..count).filter(|place| !order.contains(place)).collect();
            unused.into_iter().map(move |place| [&order[..], &[place]].concat())
        };
        orders.into_iter().flat_map(longer).collect()
    };
    (0..count).fold(vec![Vec::new()], extended)
}

/// Whether each slot has labels of its own, without which another order is another answer.
fn are_told_apart(layout: &Layout, slots: &Slots) -> bool {
    let mut groups: Vec<u64> = slots.iter().map(|&slot| layout.slots[slot].group).collect();
    groups.dedup();
    groups.len() == slots.len() && groups.len() > 1 && slots.iter().all(|&slot| layout.slots[slot].has_labels)
}
