//! What a script has drawn, and the ways to show it and to compare it.

mod colour;
mod dots;
mod likeness;
mod raster;
mod svg;

pub use colour::{Colour, Style};
pub use likeness::Mismatch;
use serde::{Deserialize, Serialize};

use crate::diagnostic::italian::grouped;
use crate::diagnostic::{Diagnostic, ErrorKind, Result, failure};

/// Enough for a snowflake of seven levels. Each letter of a label counts as one.
const MAX_POINTS: usize = 200_000;
/// Further out, the rasteriser's single precision would show.
const FARTHEST: f64 = 1e6;
/// The time to fill an area grows with the square of its crossings.
const MAX_CROSSINGS: f64 = 1000.0;
const LARGEST_SIZE: f64 = 1000.0;
/// The width of a letter, as a share of its height.
const LETTER_WIDTH: f64 = 0.6;

/// `y` grows upwards.
pub(crate) type Point = [f64; 2];

/// What a script has drawn with the module `disegno`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    /// The later ones cover the earlier.
    shapes: Vec<Shape>,
    points: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shape {
    #[serde(rename = "forma")]
    pub kind: Kind,
    #[serde(rename = "punti")]
    pub points: Vec<Point>,
    #[serde(rename = "colore")]
    pub colour: Colour,
    /// A line's thickness, or a label's height.
    #[serde(rename = "misura")]
    pub size: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Kind {
    #[serde(rename = "linea")]
    Line,
    #[serde(rename = "area")]
    Area,
    /// Centred on its one point.
    #[serde(rename = "scritta")]
    Label(String),
}

/// The smallest upright rectangle round some points.
#[derive(Clone, Copy)]
struct Bounds {
    left: f64,
    bottom: f64,
    right: f64,
    top: f64,
}

impl Bounds {
    fn of(points: impl Iterator<Item = Point>) -> Bounds {
        let only = |[x, y]: Point| Bounds { left: x, bottom: y, right: x, top: y };
        let joined = |a: Bounds, b: Bounds| Bounds {
            left: a.left.min(b.left),
            bottom: a.bottom.min(b.bottom),
            right: a.right.max(b.right),
            top: a.top.max(b.top),
        };
        points.map(only).reduce(joined).unwrap_or(only([0.0, 0.0]))
    }

    fn width(self) -> f64 {
        self.right - self.left
    }

    fn height(self) -> f64 {
        self.top - self.bottom
    }
}

impl Shape {
    /// Points between which all its ink lies.
    fn extremes(&self) -> impl Iterator<Item = Point> {
        let [across, up] = match &self.kind {
            Kind::Line => [self.size / 2.0; 2],
            Kind::Area => [0.0; 2],
            Kind::Label(text) => {
                [text.chars().count() as f64 * LETTER_WIDTH * self.size / 2.0, self.size / 2.0]
            }
        };
        self.points.iter().flat_map(move |&[x, y]| [[x - across, y - up], [x + across, y + up]])
    }

    /// How much it counts towards [`MAX_POINTS`].
    fn weight(&self) -> usize {
        self.points.len() + if let Kind::Label(text) = &self.kind { text.chars().count() } else { 0 }
    }

    /// How many times its outline meets a level line, on average.
    fn crossings(&self) -> f64 {
        let climbed: f64 = self.points.windows(2).map(|pair| (pair[1][1] - pair[0][1]).abs()).sum();
        climbed / Bounds::of(self.points.iter().copied()).height().max(f64::EPSILON)
    }

    fn check(&self) -> Result<()> {
        let has_enough_points = match self.kind {
            Kind::Line => self.points.len() >= 2,
            Kind::Area => self.points.len() >= 3,
            Kind::Label(_) => self.points.len() == 1,
        };
        if !has_enough_points {
            Err(failure!(
                WRONG_DRAWING,
                "una linea ha almeno due punti, un'area almeno tre, una scritta uno solo"
            ))
        } else if !self.points.iter().flatten().all(|coordinate| coordinate.abs() <= FARTHEST) {
            Err(failure!(
                WRONG_DRAWING,
                "il disegno esce dal foglio, che arriva a {} passi dal centro",
                grouped(FARTHEST)
            )
            .help("controlla che una lunghezza non cresca senza fine"))
        } else if self.size <= 0.0 || self.size > LARGEST_SIZE {
            Err(failure!(
                WRONG_DRAWING,
                "lo spessore di una linea e l'altezza di una scritta sono più di 0, e al più {LARGEST_SIZE}"
            ))
        } else if self.kind == Kind::Area && self.crossings() > MAX_CROSSINGS {
            Err(failure!(WRONG_DRAWING, "il contorno di questa figura è troppo intrecciato per riempirla"))
        } else {
            Ok(())
        }
    }
}

impl Drawing {
    pub(crate) fn add(&mut self, shape: Shape) -> Result<()> {
        shape.check()?;
        if self.points + shape.weight() > MAX_POINTS {
            let message = format!("il disegno ha più di {} punti", grouped(MAX_POINTS));
            return Err(
                Diagnostic::new(ErrorKind::Limit, message).help("controlla che ogni ciclo possa finire")
            );
        }
        // A turtle draws a step at a time, and its path is one line.
        if let Some(last) = self.shapes.last_mut()
            && (&last.kind, &shape.kind) == (&Kind::Line, &Kind::Line)
            && (last.colour, last.size, last.points.last())
                == (shape.colour, shape.size, shape.points.first())
        {
            self.points += shape.points.len() - 1;
            last.points.extend(&shape.points[1..]);
        } else {
            self.points += shape.weight();
            self.shapes.push(shape);
        }
        Ok(())
    }

    /// Whether it has nothing to show.
    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    pub(crate) fn points(&self) -> usize {
        self.points
    }

    /// The form in which it is part of an exercise's answer.
    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(&self.shapes).expect("shapes are plain data")
    }

    pub(crate) fn from_json(json: &str) -> Option<Drawing> {
        let mut drawing = Drawing::default();
        for shape in serde_json::from_str::<Vec<Shape>>(json).ok()? {
            drawing.add(shape).ok()?;
        }
        Some(drawing)
    }

    fn inked_bounds(&self) -> Bounds {
        Bounds::of(self.shapes.iter().flat_map(Shape::extremes))
    }

    fn labels(&self) -> impl Iterator<Item = (&str, &Shape)> {
        self.shapes.iter().filter_map(|shape| match &shape.kind {
            Kind::Label(text) => Some((text.as_str(), shape)),
            Kind::Line | Kind::Area => None,
        })
    }
}
