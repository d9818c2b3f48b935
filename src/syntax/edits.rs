//! Changes to a text, and the way back from a place in the changed text.

use std::ops::Range;

/// In order, and never overlapping. The ranges are those of the original text.
#[derive(Clone, Default, PartialEq)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    /// It takes the place of the edits that it overlaps.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        self.0.retain(|(other, _)| other.end <= range.start || range.end <= other.start);
        let place = self.0.partition_point(|(other, _)| other.end <= range.start);
        self.0.insert(place, (range, text.into()));
    }

    /// Also drops the insertions at its ends.
    pub fn erase(&mut self, range: Range<usize>) {
        self.0.retain(|(other, _)| other.end < range.start || range.end < other.start);
        self.replace(range, "");
    }

    /// Whether the two make the same changes before an offset of the original.
    pub fn agrees_with(&self, other: &Edits, end: usize) -> bool {
        let is_before = |(range, _): &&(Range<usize>, String)| range.start < end;
        self.0.iter().filter(is_before).eq(other.0.iter().filter(is_before))
    }

    pub fn apply(&self, original: &str) -> String {
        let (mut edited, mut copied) = (String::new(), 0);
        for (range, text) in &self.0 {
            edited.extend([&original[copied..range.start], text]);
            copied = range.end;
        }
        edited + &original[copied..]
    }

    /// A place inside new text comes from the end of what that replaced.
    pub fn origin_of(&self, offset: usize) -> usize {
        let (mut left, mut origin) = (offset, 0);
        for (range, text) in &self.0 {
            let unchanged = range.start - origin;
            if left <= unchanged {
                break;
            }
            (left, origin) = ((left - unchanged).saturating_sub(text.len()), range.end);
        }
        origin + left
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_go_back_across_a_replacement_and_an_insertion() {
        let mut edits = Edits::default();
        edits.replace(6..6, "++");
        edits.replace(1..4, "-");
        assert_eq!(edits.apply("abcdefgh"), "a-ef++gh");
        assert_eq!(
            (0..=8).map(|offset| edits.origin_of(offset)).collect::<Vec<_>>(),
            [0, 1, 4, 5, 6, 6, 6, 7, 8]
        );
    }
}
