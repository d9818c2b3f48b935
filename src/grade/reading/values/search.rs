//! Looks for the answer slots with which the most cases are right.
//!
//! It is a local search. A step either takes the slots in which a failing case has its expected
//! values, or turns one slot on or off. The same steps pick the likeliest slots of a program that
//! is never right, so that its student is shown what was read.

use std::cmp::Reverse;

use super::fit::{Account, Page, Slots};
use super::roles::Roles;
use super::sentences::Sentences;
use super::slots::Layout;
use super::{Fit, Reader, Sample, Wording};

/// Values that may be looked at in one search, which bounds it to a fraction of a second.
const MAX_WORK: usize = 10_000_000;
/// The failing cases whose own slots are tried in one step.
const TRIED_PAGES: usize = 8;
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

pub fn best_wording(reader: Reader, samples: &[Sample]) -> (Wording, Score) {
    let mut pages: Vec<Page> = samples.iter().map(|&sample| Page::new(&reader, sample, None)).collect();
    let is_one_number = |page: &Page| matches!(&page.expected[..], [value] if value.as_number().is_some());
    let layout = Layout::new(
        &pages,
        !reader.selects && reader.vocabulary.has_numbers() && pages.iter().all(is_one_number),
    );
    pages.iter_mut().for_each(|page| layout.place(page));
    let (mut roles, mut answer_slots, mut score) = search(&reader, &layout, &mut pages);

    let mut order = likeliest_order(&reader, &pages).filter(|_| score.accepted < pages.len());
    if let Some(places) = &order {
        let mut reordered: Vec<Page> =
            samples.iter().map(|&sample| Page::new(&reader, sample, Some(places))).collect();
        reordered.iter_mut().for_each(|page| layout.place(page));
        let (other_roles, other_slots, other_score) = search(&reader, &layout, &mut reordered);
        let is_plain = are_told_apart(&layout, &other_slots) && !other_roles.is_echo(&other_slots);
        if is_plain && other_score.accepted > score.accepted.max(pages.len() / 2) {
            (roles, answer_slots, score, pages) =
                (other_roles, other_slots, Score { right: 0, ..other_score }, reordered);
        } else {
            order = None;
        }
    }
    let sentences = Sentences::new(&reader, &pages, &answer_slots);
    (Wording { reader, layout, roles, answer_slots, order, sentences }, score)
}

fn search(reader: &Reader, layout: &Layout, pages: &mut [Page]) -> (Roles, Slots, Score) {
    let roles = Roles::new(reader, &layout.slots, pages);
    pages.iter_mut().for_each(|page| roles.account_for(reader, page));
    let size = pages.iter().map(|page| page.items().count() + 1).sum::<usize>().max(1);
    let eligible = (0..layout.slots.len())
        .take(MAX_WORK / size)
        .filter(|&slot| roles.can_be_answer(slot, pages))
        .collect();
    let mut search = Search {
        reader,
        roles: &roles,
        pages,
        eligible,
        slots: Slots::new(),
        score: Score::default(),
        tries_left: MAX_WORK / size + 4,
    };
    search.score = search.score_of(&Slots::new());
    while search.align() || search.toggle() {}
    let Search { slots, score, .. } = search;
    (roles, slots, score)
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
    fn score_of(&self, slots: &Slots) -> Score {
        let mut score = Score { is_computed: !self.roles.is_echo(slots), ..Score::default() };
        for page in self.pages {
            let fit = page.fit(self.reader, slots);
            score.accepted += usize::from(fit != Fit::Wrong);
            score.right += usize::from(fit == Fit::Right);
            let is_unexplained = |account| matches!(account, Account::Stray | Account::OtherChoice);
            let strays = page
                .fillings
                .iter()
                .filter(|filling| is_unexplained(filling.account) && !slots.contains(&filling.slot));
            score.misfit.0 +=
                2 * strays.count() + page.answer(slots).count().abs_diff(page.expected.len()).min(3);
            let pairs = page.expected.iter().zip(page.answer(slots));
            score.matching_values +=
                pairs.filter(|(expected, item)| self.reader.accepts(expected, item)).count();
            score.lateness += page.answer(slots).last().map_or(0, |item| item.range.start);
        }
        // An echo is right on some cases by chance.
        if !score.is_computed && score.right < self.pages.len() {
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
        let mut items: Vec<_> =
            page.items().filter(|item| item.slot.is_some_and(|slot| self.eligible.contains(&slot))).collect();
        let mut expected = Vec::from_iter(&page.expected);
        let mut reversed = || {
            items.reverse();
            expected.reverse();
            let mut rest = items.iter();
            let slot = |value| rest.find(|item| self.reader.fit(value, item) != Fit::Wrong)?.slot;
            expected.iter().copied().map(slot).collect::<Option<Slots>>()
        };
        [reversed(), reversed()].into_iter().flatten().collect()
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

/// The other order of the expected values in which the most outputs have them, if more do than in their own.
fn likeliest_order(reader: &Reader, pages: &[Page]) -> Option<Vec<usize>> {
    let count = pages.first()?.expected.len();
    if !(2..=MAX_REORDERED).contains(&count) || pages.iter().any(|page| page.expected.len() != count) {
        return None;
    }
    let holding = |order: &Vec<usize>| {
        let holds = |page: &&Page| {
            let mut items = page.items();
            order.iter().all(|&place| items.any(|item| reader.fit(&page.expected[place], item) != Fit::Wrong))
        };
        pages.iter().filter(holds).count()
    };
    // The first is their own, and wins a tie.
    let best = permutations(count).into_iter().min_by_key(|order| Reverse(holding(order)))?;
    (!best.is_sorted()).then_some(best)
}

/// In lexicographic order.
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
