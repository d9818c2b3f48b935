//! Shapes as a grid of colours.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::{Colour, Drawing, Kind, Point, Shape};

/// The time to stroke a path grows with the square of its crossings, so a long one goes in pieces.
const PIECE_POINTS: usize = 16;
/// tiny-skia draws no thin line on a surface that is only a pixel or two across.
const SMALLEST_SIDE: usize = 4;
/// Half the side of the square that stands for a label.
const MARK_PIXELS: f32 = 3.0;

/// Where the points of a drawing fall among the pixels.
#[derive(Clone, Copy)]
pub struct View {
    /// The point at the middle of the first pixel.
    pub top_left: Point,
    /// Pixels for one step.
    pub scale: f64,
    pub width: usize,
    pub height: usize,
    /// Whether a label leaves a mark, which shows if something covers it.
    pub marks_labels: bool,
}

impl View {
    pub fn place(&self, [x, y]: Point) -> Point {
        [(x - self.top_left[0]) * self.scale + 0.5, (self.top_left[1] - y) * self.scale + 0.5]
    }

    fn path(&self, points: &[Point]) -> Option<Path> {
        let mut path = PathBuilder::new();
        for (order, &point) in points.iter().enumerate() {
            let [x, y] = self.place(point).map(|coordinate| coordinate as f32);
            if order == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.finish()
    }
}

/// About how many pixels are painted, counting each row of an edge as several.
pub fn effort(drawing: &Drawing, view: View) -> f64 {
    const ROW: f64 = 40.0;
    let side = view.width.max(view.height) as f64;
    let of_shape = |shape: &Shape| {
        let pixels = |steps: f64| (steps * view.scale).min(side);
        let length = |pair: &[Point]| pixels((pair[1][0] - pair[0][0]).hypot(pair[1][1] - pair[0][1]));
        let outline: f64 = shape.points.windows(2).map(length).sum();
        match shape.kind {
            Kind::Line => {
                (outline + shape.points.len() as f64 * pixels(shape.size)) * (ROW + pixels(shape.size))
            }
            Kind::Area => outline * ROW + outline.min(side).powi(2),
            Kind::Label(_) => ROW,
        }
    };
    drawing.shapes.iter().map(of_shape).sum()
}

pub struct Raster {
    pixmap: Pixmap,
    view: View,
}

impl Raster {
    pub fn of<'a>(shapes: impl IntoIterator<Item = &'a Shape>, view: View) -> Raster {
        let [width, height] = [view.width, view.height].map(|pixels| pixels.max(SMALLEST_SIDE) as u32);
        let mut pixmap = Pixmap::new(width, height).expect("it has some pixels");
        pixmap.fill(tiny_skia::Color::WHITE);
        shapes.into_iter().for_each(|shape| paint(&mut pixmap, shape, view));
        Raster { pixmap, view }
    }

    /// White beyond the edges.
    pub fn at(&self, x: usize, y: usize) -> Colour {
        let pixel =
            self.pixmap.pixel(x as u32, y as u32).filter(|_| x < self.view.width && y < self.view.height);
        pixel.map_or(Colour::WHITE, |pixel| Colour([pixel.red(), pixel.green(), pixel.blue()]))
    }
}

fn paint(pixmap: &mut Pixmap, Shape { kind, points, colour, size }: &Shape, view: View) {
    let (mut paint, [red, green, blue]) = (Paint { anti_alias: false, ..Paint::default() }, colour.0);
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    match kind {
        Kind::Area => {
            if let Some(path) = view.path(points) {
                pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
            }
        }
        Kind::Line => {
            // A width of 0 is a line of one pixel, with no gaps.
            let width = Some((size * view.scale) as f32).filter(|&width| width >= 2.0).unwrap_or(0.0);
            let line_cap = if width > 0.0 { LineCap::Round } else { LineCap::Square };
            let stroke = Stroke { width, line_cap, line_join: LineJoin::Round, ..Stroke::default() };
            let piece = |start: usize| view.path(&points[start..points.len().min(start + PIECE_POINTS + 1)]);
            for path in (0..points.len() - 1).step_by(PIECE_POINTS).filter_map(piece) {
                pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
            }
        }
        Kind::Label(_) => {
            let [x, y] = view.place(points[0]).map(|coordinate| coordinate as f32 - MARK_PIXELS);
            if let Some(mark) =
                Rect::from_xywh(x, y, 2.0 * MARK_PIXELS, 2.0 * MARK_PIXELS).filter(|_| view.marks_labels)
            {
                pixmap.fill_rect(mark, &paint, Transform::identity(), None);
            }
        }
    }
}
