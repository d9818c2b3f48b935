//! A function's arguments and results, as the JSON that runner.py takes and gives.

use serde_json::Value;

use crate::exercise::prototype::{Prototype, Returned, Scalar, Shape};
use crate::exercise::{Answer, Data};

/// What the function must give, in Python's own terms.
pub fn wanted_result(prototype: &Prototype) -> &'static str {
    match prototype.result {
        Returned::Nothing => "`None`",
        Returned::Scalar(Scalar::Integer { .. }) => "un numero intero",
        Returned::Scalar(Scalar::Float | Scalar::Double) => "un numero",
        Returned::Scalar(Scalar::Bool) => "`True` o `False`",
        Returned::Scalar(Scalar::Char) => "un carattere",
        Returned::Text => "una stringa",
        Returned::Array { element: Scalar::Char, .. } => "una lista di caratteri",
        Returned::Array { element: Scalar::Bool, .. } => "una lista di `True` e `False`",
        Returned::Array { element: Scalar::Integer { .. }, .. } => "una lista di numeri interi",
        Returned::Array { .. } => "una lista di numeri",
    }
}

pub fn encoded(prototype: &Prototype, arguments: &[Data]) -> String {
    fn json(data: &Data) -> Value {
        match data {
            Data::Nil => Value::Null,
            Data::Bool(value) => (*value).into(),
            Data::Int(int) => serde_json::Number::from_i128(*int).map_or(Value::Null, Value::Number),
            Data::Float(_) | Data::Double(_) => data.as_real().into(),
            Data::Text(text) => text.as_str().into(),
            Data::List(items) => items.iter().map(json).collect(),
        }
    }
    let values = prototype.parameters.iter().zip(arguments).map(|(parameter, argument)| match argument {
        Data::Text(text) if parameter.is_changeable() => text.chars().map(String::from).collect(),
        _ => json(argument),
    });
    values.collect::<Value>().to_string()
}

/// `None` if it has not the type that the prototype asks for.
pub fn decoded_result(prototype: &Prototype, result: &Value) -> Option<Data> {
    match prototype.result {
        Returned::Nothing => Some(Data::Nil),
        Returned::Scalar(element) => scalar(result, element),
        _ if result.is_null() => Some(Data::Nil),
        Returned::Text => string(result),
        Returned::Array { element, .. } => cells(result, element),
    }
}

/// `None` if a list is left with something of another type.
pub fn decoded_answer(prototype: &Prototype, result: Data, arguments: &Value) -> Option<Answer> {
    let arrays =
        prototype.changeable().map(|(place, parameter)| match (parameter.shape, arguments.get(place)?) {
            (Shape::Matrix { .. }, rows) => rows
                .as_array()?
                .iter()
                .map(|row| cells(row, parameter.element))
                .collect::<Option<_>>()
                .map(Data::List),
            (_, text) if parameter.is_text() => string(text),
            (_, array) => cells(array, parameter.element),
        });
    Some(Answer::Call { result, arrays: arrays.collect::<Option<_>>()? })
}

/// What Python itself holds equal is equal: `True` is 1, and so is `1.0`.
fn scalar(value: &Value, element: Scalar) -> Option<Data> {
    let real = value.as_f64().or(value.as_bool().map(f64::from));
    let whole = || real.filter(|real| real.fract() == 0.0).map(|real| real as i128);
    match element {
        Scalar::Integer { .. } => {
            value.as_number().and_then(|number| number.as_i128()).or_else(whole).map(Data::Int)
        }
        Scalar::Float => real.map(|real| Data::Float(real as f32)),
        Scalar::Double => real.map(Data::Double),
        Scalar::Bool => whole().filter(|int| (0..=1).contains(int)).map(|int| Data::Bool(int == 1)),
        Scalar::Char => value.as_str().map(|text| Data::Text(text.into())),
    }
}

fn cells(value: &Value, element: Scalar) -> Option<Data> {
    if let (Some(text), Scalar::Char) = (value.as_str(), element) {
        return Some(Data::List(text.chars().map(|c| Data::Text(c.into())).collect()));
    }
    let cell = |cell: &Value| if cell.is_null() { Some(Data::Nil) } else { scalar(cell, element) };
    value.as_array()?.iter().map(cell).collect::<Option<_>>().map(Data::List)
}

fn string(value: &Value) -> Option<Data> {
    let characters = cells(value, Scalar::Char)?;
    let text = characters.items().iter().map_while(|cell| match cell {
        Data::Text(character) if character != "\0" => Some(character.as_str()),
        _ => None,
    });
    Some(Data::Text(text.collect()))
}
