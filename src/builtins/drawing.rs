//! What the module `disegno` is built on.

use super::*;
use crate::diagnostic::failure;
use crate::picture::{Colour, Drawing, Kind, Point, Shape};

pub const BUILTINS: &[Builtin] = &[
    declare(
        signature!(aggiungi_al_disegno(forma, punti, colore = r#""nero""#, misura = "2", scritta = r#""""#)),
        "Disegna una \"linea\", un'\"area\" piena o una \"scritta\". I punti sono coppie `[x, y]`; la misura è lo spessore \
         della linea, o l'altezza della scritta. Di solito è più comodo il modulo `disegno`.",
        (
            r#"aggiungi_al_disegno("linea", [[0, 0], [30, 40]], "blu"); "0,0 30,-40" in disegno_in_svg()"#,
            "vero",
        ),
        add_shape,
    ),
    declare(
        signature!(cancella_il_disegno()),
        "Toglie tutto quello che è stato disegnato.",
        (
            r#"aggiungi_al_disegno("linea", [[0, 0], [9, 9]]); cancella_il_disegno(); disegno_in_svg() == nulla"#,
            "vero",
        ),
        |call| {
            *call.drawing_mut() = Drawing::default();
            Ok(Value::Nil)
        },
    ),
    declare(
        signature!(disegno_in_svg()),
        "Il disegno come testo di un file SVG, o `nulla` se il foglio è bianco.",
        (r#"aggiungi_al_disegno("scritta", [[0, 0]], scritta: "ciao"); disegno_in_svg()[:4]"#, "<svg"),
        |call| {
            let points = call.drawing().points();
            call.charge(10 * points)?;
            if call.drawing().is_empty() {
                return Ok(Value::Nil);
            }
            let svg = call.drawing().to_svg();
            call.new_text(svg)
        },
    ),
];

pub(super) fn colour(call: &Call, parameter: usize) -> Result<Colour> {
    Colour::parse(&call.text(parameter)?)
}

fn add_shape(call: &mut Call) -> Result<Value> {
    let kind = match &*call.text(0)? {
        "linea" => Kind::Line,
        "area" => Kind::Area,
        "scritta" => {
            Kind::Label(call.optional(4, Call::text)?.map(|text| text.to_string()).unwrap_or_default())
        }
        _ => return Err(call.wrong(0, "\"linea\", \"area\" o \"scritta\"")),
    };
    let pairs = &call.heap()[call.list(1)?];
    let points: Vec<Point> = pairs.iter().map(|&pair| point(call, pair)).collect::<Result<_>>()?;
    call.charge(points.len())?;
    let colour = call.optional(2, colour)?.unwrap_or(Colour::BLACK);
    let size = call.optional(3, Call::real)?.unwrap_or(2.0);
    call.drawing_mut().add(Shape { kind, points, colour, size }).map(|()| Value::Nil)
}

fn point(call: &Call, pair: Value) -> Result<Point> {
    if let (Value::List(_), &[x, y]) = (pair, call.heap().children(pair))
        && let (Some(x), Some(y)) = (call.read_number(x), call.read_number(y))
    {
        return Ok([x.to_real()?, y.to_real()?]);
    }
    Err(failure!(
        WRONG_ARGUMENT,
        "un punto è una coppia di numeri come `[30, 40]`, non {}",
        call.describe(pair)
    ))
}
