//! Whether two drawings look the same, however they were made and wherever on the sheet they are.

use super::raster::{Raster, View};
use super::{Bounds, Colour, Drawing, Point};

/// Along the longer side. A stroke may be off by one, which also allows for rounding.
const PIXELS: f64 = 400.0;

/// The first thing that tells a drawing from the expected one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mismatch {
    /// The width and height of the expected drawing, and of the other.
    Size([f64; 2], [f64; 2]),
    Strokes,
    Colours,
    Labels,
}

impl Drawing {
    pub(crate) fn mismatch(&self, other: &Drawing) -> Option<Mismatch> {
        let (bounds, other_bounds) = (self.bounds(), other.bounds());
        let inked = self.inked_bounds();
        let pixel = inked.width().max(inked.height()).max(f64::EPSILON) / PIXELS;
        let is_near = |a: Point, b: Point| (a[0] - b[0]).abs() <= pixel && (a[1] - b[1]).abs() <= pixel;
        let [size, other_size] = [bounds, other_bounds].map(|bounds| [bounds.width(), bounds.height()]);
        if !is_near(size, other_size) {
            return Some(Mismatch::Size(size, other_size));
        }
        // Both are seen through the same frame, each from its own corner.
        let (border, side) = ([inked.left - bounds.left, inked.top - bounds.top], PIXELS as usize + 9);
        let view = |own: Bounds| View {
            top_left: [own.left + border[0] - 4.0 * pixel, own.top + border[1] + 4.0 * pixel],
            scale: 1.0 / pixel,
            width: side,
            height: side,
        };
        let (raster, other_raster) = (Raster::of(self, view(bounds)), Raster::of(other, view(other_bounds)));
        let both_ways = |is_alike: fn(Colour, Colour) -> bool| {
            is_found_in(&raster, &other_raster, side, is_alike)
                && is_found_in(&other_raster, &raster, side, is_alike)
        };
        if !both_ways(|a, b| a == b) {
            let has_same_ink = both_ways(|a, b| (a == Colour::WHITE) == (b == Colour::WHITE));
            return Some(if has_same_ink { Mismatch::Colours } else { Mismatch::Strokes });
        }
        let (labels, other_labels) = (placed_labels(self), placed_labels(other));
        let is_same = |(a, b): (&Label, &Label)| (a.0, a.1) == (b.0, b.1) && is_near(a.2, b.2);
        (labels.len() != other_labels.len() || !labels.iter().zip(&other_labels).all(is_same))
            .then_some(Mismatch::Labels)
    }
}

type Label<'a> = (&'a str, Colour, Point);

/// In an order that does not depend on when each was written, with places from the drawing's corner.
fn placed_labels(drawing: &Drawing) -> Vec<Label<'_>> {
    let Bounds { left, bottom, .. } = drawing.bounds();
    let mut labels: Vec<Label> = drawing
        .labels()
        .map(|(text, label)| (text, label.colour, [label.points[0][0] - left, label.points[0][1] - bottom]))
        .collect();
    labels.sort_by_key(|&(text, colour, place)| {
        (text, colour, place.map(|coordinate| (coordinate + 0.123).round() as i64))
    });
    labels
}

/// Whether each inked pixel of `own` is in `other`, at the same place or the next.
fn is_found_in(own: &Raster, other: &Raster, side: usize, is_alike: fn(Colour, Colour) -> bool) -> bool {
    let around = |centre: usize| [centre, centre.saturating_sub(1), centre + 1];
    let is_found = |x: usize, y: usize| {
        let colour = own.at(x, y);
        colour == Colour::WHITE
            || around(x).iter().any(|&x| around(y).iter().any(|&y| is_alike(colour, other.at(x, y))))
    };
    (0..side).all(|y| (0..side).all(|x| is_found(x, y)))
}

impl Mismatch {
    pub fn explanation(self) -> String {
        let shown = |steps: f64| ((steps * 10.0).round() / 10.0).to_string().replace('.', ",");
        match self {
            Mismatch::Size(expected, found) => {
                let ([width, height], [own_width, own_height]) = (expected.map(shown), found.map(shown));
                format!(
                    "Il disegno è largo {own_width} e alto {own_height}, ma deve essere largo {width} e alto {height}."
                )
            }
            Mismatch::Strokes => {
                "Il disegno ha le misure giuste, ma qualche linea o area è diversa, o ha un altro spessore."
                    .into()
            }
            Mismatch::Colours => "Il disegno ha la forma giusta, ma non i colori.".into(),
            Mismatch::Labels => {
                "Le scritte del disegno non sono quelle attese, o non sono al loro posto.".into()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::{Kind, Shape};

    const RED: Colour = Colour([255, 0, 0]);

    fn drawn(shapes: &[(Kind, Colour, &[[i32; 2]])]) -> Drawing {
        let mut drawing = Drawing::default();
        for (kind, colour, points) in shapes {
            let points = points.iter().map(|point| point.map(f64::from)).collect();
            drawing.add(Shape { kind: kind.clone(), points, colour: *colour, size: 2.0 }).unwrap();
        }
        drawing
    }

    #[test]
    fn order_direction_pieces_and_place_do_not_count() {
        let square = drawn(&[(Kind::Line, RED, &[[0, 0], [100, 0], [100, 100], [0, 100], [0, 0]])]);
        let in_pieces = drawn(&[
            (Kind::Line, RED, &[[107, -7], [107, -50], [107, -107], [7, -107]]),
            (Kind::Line, RED, &[[107, -7], [7, -7], [7, -107], [50, -107]]),
        ]);
        assert_eq!(square.mismatch(&in_pieces), None);
        let whole = drawn(&[(Kind::Area, RED, &[[0, 0], [90, 0], [90, 40], [0, 40]])]);
        let halves = [
            (Kind::Area, RED, &[[0, 0], [90, 0], [90, 40]][..]),
            (Kind::Area, RED, &[[0, 0], [0, 40], [90, 40]]),
        ];
        assert_eq!(whole.mismatch(&drawn(&halves)), None);
    }

    #[test]
    fn size_strokes_colours_and_labels_do() {
        let corner: &[[i32; 2]] = &[[0, 0], [100, 0], [100, 100]];
        let expected = drawn(&[(Kind::Line, RED, corner)]);
        let mismatch = |shapes: &[(Kind, Colour, &[[i32; 2]])]| expected.mismatch(&drawn(shapes));
        assert_eq!(
            mismatch(&[(Kind::Line, RED, &[[0, 0], [99, 0], [99, 100]])]),
            Some(Mismatch::Size([100.0, 100.0], [99.0, 100.0]))
        );
        assert_eq!(mismatch(&[(Kind::Line, RED, &[[0, 0], [0, 100], [100, 100]])]), Some(Mismatch::Strokes));
        assert_eq!(
            mismatch(&[(Kind::Line, RED, corner), (Kind::Line, RED, &[[9, 50], [12, 50]])]),
            Some(Mismatch::Strokes)
        );
        assert_eq!(mismatch(&[(Kind::Line, Colour::BLACK, corner)]), Some(Mismatch::Colours));
        assert_eq!(
            mismatch(&[(Kind::Line, RED, corner), (Kind::Label("a".into()), RED, &[[5, 5]])]),
            Some(Mismatch::Labels)
        );
    }
}
