//! Gives each value of an output its slot: the place in the wording that it fills on every case.
//!
//! Values with the same labels round them form a *group*. A group is one slot, which may hold a
//! list, unless it has the same shape on every case and can be split.

use std::collections::{BTreeMap, HashMap};

use super::fit::Page;
use super::lines::{Line, fingerprint};

/// More values than this in a row are a list, even if they are always as many.
const MAX_SPLIT: usize = 40;

/// An item, by its line and its place on that line.
#[derive(Clone, Copy)]
struct Spot {
    line: usize,
    place: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Split {
    /// `5 120`: always so many values.
    ByRank(usize),
    /// A list, and under it the same list sorted: always so many lines.
    ByLine(usize),
    /// `3 * 1`, `3 * 2`: always so many values on a line.
    ByColumn(usize),
    Whole,
}

struct Group {
    split: Split,
    first_slot: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub group: u64,
    pub has_labels: bool,
}

#[derive(Default)]
pub struct Layout {
    /// The labels that come under different headings in one output, as `v[0] = 3` does before and after a sort.
    headed: Vec<u64>,
    groups: HashMap<u64, Group>,
    pub slots: Vec<Slot>,
}

impl Layout {
    pub fn new(pages: &[Page]) -> Layout {
        let mut layout = Layout { headed: headed_labels(pages), ..Layout::default() };
        let mut shapes: BTreeMap<Slot, Vec<Vec<usize>>> = BTreeMap::new();
        for page in pages {
            for (group, spots) in layout.groups_of(&page.lines) {
                let has_labels = page.lines[spots[0].line].labels.is_some();
                shapes.entry(Slot { group, has_labels }).or_default().push(line_lengths(&spots));
            }
        }
        for (slot, shapes) in shapes {
            let split = Split::of(&shapes);
            layout.groups.insert(slot.group, Group { split, first_slot: layout.slots.len() });
            layout.slots.extend(vec![slot; split.count()]);
        }
        layout
    }

    /// An item of a group that was never seen, or that has another shape here, gets no slot.
    pub fn place(&self, page: &mut Page) {
        for (group, spots) in self.groups_of(&page.lines) {
            let known = self.groups.get(&group).filter(|known| known.split.suits(&line_lengths(&spots)));
            let Some(Group { split, first_slot }) = known else {
                page.is_familiar = false;
                continue;
            };
            let lines = spots.chunk_by(|spot, next| spot.line == next.line).enumerate();
            let places = lines.flat_map(|(row, line)| {
                line.iter().enumerate().map(move |(column, spot)| (row, column, spot))
            });
            for (rank, (row, column, spot)) in places.enumerate() {
                let part = match split {
                    Split::ByRank(_) => rank,
                    Split::ByLine(_) => row,
                    Split::ByColumn(_) => column,
                    Split::Whole => 0,
                };
                page.lines[spot.line].items[spot.place].slot = Some(first_slot + part);
            }
        }
    }

    fn groups_of(&self, lines: &[Line]) -> BTreeMap<u64, Vec<Spot>> {
        let mut groups: BTreeMap<u64, Vec<Spot>> = BTreeMap::new();
        for (number, (line, heading)) in lines.iter().zip(headings(lines)).enumerate() {
            let heading = heading.filter(|_| self.headed.contains(&fingerprint(line.labels)));
            for (place, item) in line.items.iter().enumerate() {
                groups
                    .entry(fingerprint((heading, line.labels, item.cue)))
                    .or_default()
                    .push(Spot { line: number, place });
            }
        }
        groups
    }
}

/// For each line, the labels of the last one before it that has others.
fn headings(lines: &[Line]) -> Vec<Option<u64>> {
    let (mut latest, mut earlier) = (None, None);
    let heading = |line: &Line| {
        if line.labels.is_some() && line.labels != latest {
            (earlier, latest) = (latest, line.labels);
        }
        if line.labels.is_some() { earlier } else { latest }
    };
    lines.iter().map(heading).collect()
}

fn headed_labels(pages: &[Page]) -> Vec<u64> {
    // Each output in which a set of labels has values votes for it if it is under several headings.
    let mut votes: BTreeMap<u64, isize> = BTreeMap::new();
    for page in pages {
        let mut found: BTreeMap<u64, Vec<Option<u64>>> = BTreeMap::new();
        for (line, heading) in
            page.lines.iter().zip(headings(&page.lines)).filter(|(line, _)| !line.items.is_empty())
        {
            found.entry(fingerprint(line.labels)).or_default().push(heading);
        }
        for (labels, headings) in found {
            let has_several = headings.iter().any(|heading| *heading != headings[0]);
            *votes.entry(labels).or_default() += if has_several { 1 } else { -1 };
        }
    }
    votes.into_iter().filter(|&(_, votes)| votes > 0).map(|(labels, _)| labels).collect()
}

/// How many of a group's items each of its lines has.
fn line_lengths(spots: &[Spot]) -> Vec<usize> {
    spots.chunk_by(|spot, next| spot.line == next.line).map(<[Spot]>::len).collect()
}

impl Split {
    /// From the group's line lengths in each output that has it.
    fn of(shapes: &[Vec<usize>]) -> Split {
        let first = &shapes[0];
        let candidates =
            [Split::ByRank(first.iter().sum()), Split::ByLine(first.len()), Split::ByColumn(first[0])];
        let is_worthwhile = |split: &Split| match *split {
            Split::ByRank(count) => count <= MAX_SPLIT,
            _ => (2..=MAX_SPLIT).contains(&split.count()),
        };
        let fitting = candidates
            .into_iter()
            .filter(is_worthwhile)
            .find(|split| shapes.iter().all(|shape| split.suits(shape)));
        fitting.unwrap_or(Split::Whole)
    }

    fn suits(self, line_lengths: &[usize]) -> bool {
        match self {
            Split::ByRank(count) => line_lengths.iter().sum::<usize>() == count,
            Split::ByLine(count) => line_lengths.len() == count,
            Split::ByColumn(count) => line_lengths.iter().all(|&length| length == count),
            Split::Whole => true,
        }
    }

    fn count(self) -> usize {
        match self {
            Split::ByRank(count) | Split::ByLine(count) | Split::ByColumn(count) => count,
            Split::Whole => 1,
        }
    }
}
