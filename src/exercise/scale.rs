//! How points become a mark.

use serde::{Deserialize, Serialize};

/// The options of `compito` that are about the mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    /// The mark that stands for all the points.
    #[serde(rename = "su")]
    pub top: Option<f64>,
    /// The least that anyone who sat the test gets.
    #[serde(rename = "minimo")]
    pub floor: Option<f64>,
    #[serde(rename = "arrotonda")]
    pub step: Option<f64>,
}

impl Scale {
    /// The mark as the school gives it. Halfway between two steps it goes up.
    pub fn finished(&self, mark: f64, has_sat: bool) -> f64 {
        // 0.35 / 0.1 falls a hair short of 3.5.
        const SLACK: f64 = 1e-9;
        let stepped = self.step.map_or(mark, |step| (mark / step + SLACK).round() * step);
        // Only optional exercises take a mark past the top, and a full one stays full.
        let capped = match self.top {
            Some(top) if (mark - top).abs() < SLACK => top,
            Some(top) if mark < top => stepped.min(top),
            _ => stepped,
        };
        self.floor.filter(|_| has_sat).map_or(capped, |floor| capped.max(floor))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_goes_to_the_nearest_step_and_no_lower_than_the_floor() {
        let scale = Scale { top: Some(10.0), floor: Some(3.0), step: Some(0.5) };
        let marks = [0.78, 5.24, 5.25, 5.28, 9.8, 11.1].map(|mark| scale.finished(mark, true));
        assert_eq!(marks, [3.0, 5.0, 5.5, 5.5, 10.0, 11.0]);
        assert_eq!(scale.finished(0.0, false), 0.0);
    }

    #[test]
    fn a_step_that_does_not_divide_the_top_neither_passes_it_nor_spoils_a_full_mark() {
        let scale = |step| Scale { top: Some(10.0), floor: None, step: Some(step) };
        assert_eq!([scale(3.0).finished(10.0, true), scale(6.0).finished(9.5, true)], [10.0, 10.0]);
    }
}
