//! A drawing's lines and areas as a grid of colours.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::{Colour, Drawing, Kind, Point};

/// Where the points of a drawing fall among the pixels.
#[derive(Clone, Copy)]
pub struct View {
    /// The point at the middle of the first pixel.
    pub top_left: Point,
    /// Pixels for one step.
    pub scale: f64,
    pub width: usize,
    pub height: usize,
}

impl View {
    pub fn place(&self, [x, y]: Point) -> Point {
        [(x - self.top_left[0]) * self.scale + 0.5, (self.top_left[1] - y) * self.scale + 0.5]
    }
}

pub struct Raster(Pixmap);

impl Raster {
    pub fn of(drawing: &Drawing, view: View) -> Raster {
        let mut pixmap = Pixmap::new(view.width as u32, view.height as u32).expect("a view has some pixels");
        pixmap.fill(tiny_skia::Color::WHITE);
        for shape in &drawing.shapes {
            let mut path = PathBuilder::new();
            for (order, &point) in shape.points.iter().enumerate() {
                let [x, y] = view.place(point).map(|coordinate| coordinate as f32);
                if order == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
            }
            let Some(path) = path.finish() else { continue };
            let (mut paint, [red, green, blue]) =
                (Paint { anti_alias: false, ..Paint::default() }, shape.colour.0);
            paint.set_color_rgba8(red, green, blue, u8::MAX);
            match shape.kind {
                Kind::Area => pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None),
                Kind::Line => {
                    // A width of 0 is a line of one pixel, with no gaps.
                    let width =
                        Some((shape.size * view.scale) as f32).filter(|&width| width >= 2.0).unwrap_or(0.0);
                    let line_cap = if width > 0.0 { LineCap::Round } else { LineCap::Square };
                    let stroke = Stroke { width, line_cap, line_join: LineJoin::Round, ..Stroke::default() };
                    pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
                }
                Kind::Label(_) => {}
            }
        }
        Raster(pixmap)
    }

    /// White beyond the edges.
    pub fn at(&self, x: usize, y: usize) -> Colour {
        let pixel = self.0.pixel(x as u32, y as u32).filter(|_| x < self.0.width() as usize);
        pixel.map_or(Colour::WHITE, |pixel| Colour([pixel.red(), pixel.green(), pixel.blue()]))
    }
}
