//! A drawing as a file that any browser opens.

use quick_xml::escape::escape;

use super::{Drawing, Kind, Shape};
use crate::diagnostic::text::harmless;

/// The margin, as a share of the drawing's longer side.
const MARGIN: f64 = 0.05;
/// The size at which the longer side is shown, margins included.
const PIXELS: f64 = 600.0;

impl Drawing {
    /// The whole drawing on white, with a margin.
    pub fn to_svg(&self) -> String {
        let bounds = self.inked_bounds();
        let margin = bounds.width().max(bounds.height()).max(1.0) * MARGIN;
        let (width, height) = (bounds.width() + 2.0 * margin, bounds.height() + 2.0 * margin);
        let scale = PIXELS / width.max(height);
        let [x, y, pixels_across, pixels_down, width, height] =
            [bounds.left - margin, -bounds.top - margin, width * scale, height * scale, width, height]
                .map(number);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{x} {y} {width} {height}\" width=\"{pixels_across}\" \
             height=\"{pixels_down}\" stroke-linecap=\"round\" stroke-linejoin=\"round\" font-family=\"sans-serif\" \
             text-anchor=\"middle\">\n<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n{}</svg>\n",
            self.shapes.iter().map(element).collect::<String>()
        )
    }
}

fn element(Shape { kind, points, colour, size }: &Shape) -> String {
    let pairs: Vec<String> = points.iter().map(|&[x, y]| format!("{},{}", number(x), number(-y))).collect();
    let (pairs, size) = (pairs.join(" "), number(*size));
    match kind {
        Kind::Line => {
            format!(
                "<polyline points=\"{pairs}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{size}\"/>\n"
            )
        }
        Kind::Area => format!("<polygon points=\"{pairs}\" fill=\"{colour}\"/>\n"),
        Kind::Label(text) => {
            let text = harmless(text).replace(['\u{FFFE}', '\u{FFFF}'], "");
            let [x, y] = [points[0][0], -points[0][1]].map(number);
            format!(
                "<text x=\"{x}\" y=\"{y}\" dy=\"0.35em\" font-size=\"{size}\" fill=\"{colour}\">{}</text>\n",
                escape(text)
            )
        }
    }
}

/// Rounds to three decimals. Adding zero turns `-0` into `0`.
fn number(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0 + 0.0).to_string()
}
