//! Whether two drawings look the same, however they were made and wherever on the sheet they are.

use std::collections::BTreeMap;

use super::raster::{Raster, View, effort};
use super::{Bounds, Colour, Drawing, Kind, Point, Shape};

/// A drawing is compared at so many pixels along its longer side. A stroke may be off by one, which also allows for rounding.
const PIXELS: usize = 400;
const MARGIN: usize = 4;
const SIDE: usize = PIXELS + 2 * MARGIN + 1;
/// How many steps the width, the height or a label's place may be off by, however large a pixel is.
const LARGEST_SLACK: f64 = 0.5;
/// Painting so many pixels takes a few tenths of a second.
const MAX_EFFORT: f64 = 4e8;
/// Where lines cross, either may be on top. More of the ink than this is no mere crossing.
const MAX_CROSSING_SHARE: f64 = 0.1;
const MAX_CROSSING_COLOURS: usize = 32;

/// The first thing that tells a drawing from the expected one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mismatch {
    Missing,
    Unwanted,
    /// Each is a width and a height.
    Size {
        expected: [f64; 2],
        found: [f64; 2],
    },
    TooDense,
    Strokes,
    Colours,
    Labels,
}

/// A drawing with its pixels.
struct Picture<'a> {
    drawing: &'a Drawing,
    view: View,
    raster: Raster,
}

struct Label<'a> {
    text: &'a str,
    shape: &'a Shape,
    /// Measured from the drawing's bottom left corner.
    place: Point,
}

impl Drawing {
    /// Whether comparing it would take too long.
    pub(crate) fn is_too_dense(&self) -> bool {
        effort(self, self.view_of(self)) > MAX_EFFORT
    }

    pub(crate) fn mismatch(&self, other: &Drawing) -> Option<Mismatch> {
        match (self.visible().next(), other.visible().next()) {
            (None, None) => return None,
            (None, Some(_)) => return Some(Mismatch::Unwanted),
            (Some(_), None) => return Some(Mismatch::Missing),
            (Some(_), Some(_)) => {}
        }
        let slack = self.pixel().min(LARGEST_SLACK);
        let (expected, found) = (self.size(), other.size());
        if !is_near(expected, found, slack) {
            return Some(Mismatch::Size { expected, found });
        }
        if effort(other, self.view_of(other)) > MAX_EFFORT {
            return Some(Mismatch::TooDense);
        }
        if !self.has_same_labels(other, slack) {
            return Some(Mismatch::Labels);
        }
        self.pixel_mismatch(other)
    }

    fn has_same_labels(&self, other: &Drawing, slack: f64) -> bool {
        let (own, theirs) = (self.placed_labels(), other.placed_labels());
        let is_same = |(a, b): (&Label, &Label)| {
            (a.text, a.shape.colour, a.shape.size) == (b.text, b.shape.colour, b.shape.size)
                && is_near(a.place, b.place, slack)
        };
        own.len() == theirs.len() && own.iter().zip(&theirs).all(is_same)
    }

    fn pixel_mismatch(&self, other: &Drawing) -> Option<Mismatch> {
        let [own, other] = [self, other].map(|drawing| {
            let view = self.view_of(drawing);
            Picture { drawing, view, raster: Raster::of(&drawing.shapes, view) }
        });
        if own.is_found_in(&other) && other.is_found_in(&own) {
            return None;
        }
        let has_same_ink = own.has_its_ink_in(&other) && other.has_its_ink_in(&own);
        Some(if has_same_ink { Mismatch::Colours } else { Mismatch::Strokes })
    }

    /// A white pen on the white sheet only moves.
    fn visible(&self) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().filter(|shape| shape.colour != Colour::WHITE)
    }

    /// The bounds of the visible points alone, without the thickness of lines or the letters of labels.
    fn bounds(&self) -> Bounds {
        Bounds::of(self.visible().flat_map(|shape| shape.points.iter().copied()))
    }

    fn size(&self) -> [f64; 2] {
        let bounds = self.bounds();
        [bounds.width(), bounds.height()]
    }

    fn visible_ink(&self) -> Bounds {
        Bounds::of(self.visible().flat_map(Shape::extremes))
    }

    /// The side of a pixel, in steps.
    fn pixel(&self) -> f64 {
        let ink = self.visible_ink();
        ink.width().max(ink.height()).max(f64::EPSILON) / PIXELS as f64
    }

    /// This drawing's frame, moved to the corner of `seen`.
    fn view_of(&self, seen: &Drawing) -> View {
        let (own, ink, theirs, pixel) = (self.bounds(), self.visible_ink(), seen.bounds(), self.pixel());
        let margin = MARGIN as f64 * pixel;
        let top_left =
            [theirs.left + (ink.left - own.left) - margin, theirs.top + (ink.top - own.top) + margin];
        View { top_left, scale: 1.0 / pixel, width: SIDE, height: SIDE, marks_labels: true }
    }

    /// The labels, in an order that does not depend on when each was written.
    fn placed_labels(&self) -> Vec<Label<'_>> {
        // No place that a program is likely to reach is on the edge between two roundings.
        let rounded = |coordinate: f64| (coordinate + 0.123).round() as i64;
        let Bounds { left, bottom, .. } = self.bounds();
        let place = |[x, y]: Point| [x - left, y - bottom];
        let mut labels: Vec<Label> =
            self.labels().map(|(text, shape)| Label { text, shape, place: place(shape.points[0]) }).collect();
        labels.sort_by_key(|label| (label.text, label.shape.colour, label.place.map(rounded)));
        labels
    }
}

fn is_near([ax, ay]: Point, [bx, by]: Point, slack: f64) -> bool {
    (ax - bx).abs() <= slack && (ay - by).abs() <= slack
}

fn pixels() -> impl Iterator<Item = (usize, usize)> {
    (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)))
}

/// Whether the pixel, or one next to it, passes the test.
fn has_nearby(raster: &Raster, (x, y): (usize, usize), test: impl Fn(Colour) -> bool) -> bool {
    let around = |centre: usize| [centre, centre.saturating_sub(1), centre + 1];
    around(x).iter().any(|&x| around(y).iter().any(|&y| test(raster.at(x, y))))
}

impl Picture<'_> {
    /// Whether the other has the colour of each pixel nearby, but for a few where lines cross.
    fn is_found_in(&self, other: &Picture) -> bool {
        let (mut strays, mut inked) = (BTreeMap::<Colour, Vec<_>>::new(), 0);
        for (x, y) in pixels() {
            let colour = self.raster.at(x, y);
            inked += usize::from(colour != Colour::WHITE);
            if !has_nearby(&other.raster, (x, y), |theirs| theirs == colour) {
                strays.entry(colour).or_default().push((x, y));
            }
        }
        let are_few =
            strays.values().map(Vec::len).sum::<usize>() as f64 <= MAX_CROSSING_SHARE * inked as f64;
        are_few
            && strays.len() <= MAX_CROSSING_COLOURS
            && strays.iter().all(|(&colour, places)| other.has_crossings(colour, places))
    }

    /// Whether at each of these pixels a line of this colour passes under another line.
    fn has_crossings(&self, colour: Colour, places: &[(usize, usize)]) -> bool {
        let lines = |is_wanted: &dyn Fn(Colour) -> bool| {
            let shapes =
                self.drawing.visible().filter(|shape| shape.kind == Kind::Line && is_wanted(shape.colour));
            Raster::of(shapes, self.view)
        };
        let (under, over) = (lines(&|own| own == colour), lines(&|own| own != colour));
        let is_inked = |raster: &Raster, place| has_nearby(raster, place, |found| found != Colour::WHITE);
        places.iter().all(|&place| is_inked(&under, place) && is_inked(&over, place))
    }

    /// Whether the other is inked and blank in the same places, whatever the colours.
    fn has_its_ink_in(&self, other: &Picture) -> bool {
        let is_blank = |colour: Colour| colour == Colour::WHITE;
        pixels().all(|(x, y)| {
            has_nearby(&other.raster, (x, y), |theirs| is_blank(theirs) == is_blank(self.raster.at(x, y)))
        })
    }
}

impl Mismatch {
    pub fn explanation(self) -> String {
        let shown = |steps: f64| ((steps * 10.0).round() / 10.0).to_string().replace('.', ",");
        match self {
            Mismatch::Missing => "Il programma non disegna niente.".into(),
            Mismatch::Unwanted => "Qui il programma non dovrebbe disegnare niente.".into(),
            Mismatch::Size { expected, found } => {
                let ([width, height], [own_width, own_height]) = (expected.map(shown), found.map(shown));
                format!(
                    "Il disegno è largo {own_width} e alto {own_height}, ma deve essere largo {width} e alto {height}."
                )
            }
            Mismatch::TooDense => "Il disegno ripassa troppe volte sugli stessi punti.".into(),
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
    fn crossing_lines_may_come_in_any_order_and_a_white_pen_only_moves() {
        let across = (Kind::Line, RED, &[[0, 50], [100, 50]][..]);
        let down = (Kind::Line, Colour::BLACK, &[[50, 0], [50, 100]][..]);
        let unseen = (Kind::Line, Colour::WHITE, &[[-90, -90], [-9, -9]][..]);
        assert_eq!(
            drawn(&[across.clone(), down.clone()]).mismatch(&drawn(&[unseen, down, across.clone()])),
            None
        );
        let over_it = (Kind::Line, Colour::BLACK, across.2);
        assert_eq!(
            drawn(&[across.clone(), over_it.clone()]).mismatch(&drawn(&[over_it, across])),
            Some(Mismatch::Colours)
        );
    }

    #[test]
    fn a_white_line_on_a_fill_and_a_covered_label_are_seen() {
        let field = (Kind::Area, RED, &[[0, 0], [400, 0], [400, 250], [0, 250]][..]);
        let halfway = (Kind::Line, Colour::WHITE, &[[200, 0], [200, 250]][..]);
        let label = (Kind::Label("a".into()), Colour::BLACK, &[[50, 50]][..]);
        let bare = drawn(std::slice::from_ref(&field));
        assert!(drawn(&[field.clone(), halfway]).mismatch(&bare).is_some());
        assert!(drawn(&[field.clone(), label.clone()]).mismatch(&drawn(&[label, field.clone()])).is_some());
        assert!(
            bare.mismatch(&drawn(&[(Kind::Area, RED, &[[0, 0], [401, 0], [401, 250], [0, 250]])])).is_some()
        );
        assert_eq!(bare.mismatch(&drawn(&vec![field; 5000])), Some(Mismatch::TooDense));
        assert_eq!(Drawing::default().mismatch(&bare), Some(Mismatch::Unwanted));
    }

    #[test]
    fn size_strokes_colours_and_labels_do() {
        let corner: &[[i32; 2]] = &[[0, 0], [100, 0], [100, 100]];
        let expected = drawn(&[(Kind::Line, RED, corner)]);
        let mismatch = |shapes: &[(Kind, Colour, &[[i32; 2]])]| expected.mismatch(&drawn(shapes));
        assert_eq!(
            mismatch(&[(Kind::Line, RED, &[[0, 0], [99, 0], [99, 100]])]),
            Some(Mismatch::Size { expected: [100.0, 100.0], found: [99.0, 100.0] })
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
