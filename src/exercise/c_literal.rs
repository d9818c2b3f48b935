//! Data as C source.

use super::Data;
use super::prototype::Scalar;

/// What a cell given as `nulla` holds: it fits every numeric type, and is rarely a right answer.
pub const JUNK: i128 = 113;

/// A scalar, or the initialiser of an array. A text is a string unless `element` is asked for as
/// one `char`, which is what a text inside a list always is.
pub fn initialiser(data: &Data, element: Scalar) -> String {
    match data {
        Data::Text(text) => format!("\"{}\"", escaped(text, '"')),
        _ => scalar(data, element),
    }
}

pub fn scalar(data: &Data, element: Scalar) -> String {
    match data {
        Data::Nil if element == Scalar::Bool => "true".into(),
        Data::Nil => JUNK.to_string(),
        Data::Bool(value) => value.to_string(),
        // The digits of the least integer, without their sign, fit no signed type.
        Data::Int(int) if *int == i64::MIN.into() => format!("({} - 1)", int + 1),
        Data::Int(int) if *int > i64::MAX.into() => format!("{int}u"),
        Data::Float(float) => format!("{float:?}f"),
        Data::Int(_) | Data::Double(_) => data.to_string(),
        Data::Text(character) => format!("'{}'", escaped(character, '\'')),
        // C has no empty array.
        Data::List(items) if items.is_empty() => "{0}".into(),
        Data::List(items) => {
            format!("{{{}}}", items.iter().map(|item| scalar(item, element)).collect::<Vec<_>>().join(", "))
        }
    }
}

fn escaped(text: &str, quote: char) -> String {
    let mut literal = String::new();
    for c in text.chars() {
        match c {
            '\n' => literal.push_str("\\n"),
            // Two question marks could start a trigraph.
            _ if c == quote || c == '\\' || c == '?' && literal.ends_with('?') => literal.extend(['\\', c]),
            ' '..='~' => literal.push(c),
            _ => literal.push_str(&format!("\\{:03o}", c as u32)),
        }
    }
    literal
}
