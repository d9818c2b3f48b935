//! What a function gives back, from the JSON that runner.py writes.

use serde_json::Value;

use crate::exercise::prototype::{Extent, Prototype, Scalar, Struct, Type};
use crate::exercise::{Answer, Data};

/// What the function must give, in Python's own terms.
pub fn wanted(kind: &Type) -> String {
    let fields = |shape: &Struct| {
        shape.fields.iter().map(|field| format!("\"{}\"", field.name)).collect::<Vec<_>>().join(", ")
    };
    let wanted = match (kind, kind.element()) {
        _ if kind.is_text() => "una stringa",
        (Type::Scalar(Scalar::Integer { .. }), _) => "un numero intero",
        (Type::Scalar(Scalar::Float | Scalar::Double), _) => "un numero",
        (Type::Scalar(Scalar::Bool), _) => "`True` o `False`",
        (Type::Scalar(Scalar::Char), _) => "un carattere",
        (Type::Struct(shape), _) => return format!("un dizionario con le chiavi {}", fields(shape)),
        (Type::Pointer { to, extent: Extent::Whole }, _) => return wanted(to),
        (_, Some(Type::Scalar(Scalar::Char))) => "una lista di caratteri",
        (_, Some(Type::Scalar(Scalar::Bool))) => "una lista di `True` e `False`",
        (_, Some(Type::Scalar(Scalar::Integer { .. }))) => "una lista di numeri interi",
        (_, Some(Type::Scalar(_))) => "una lista di numeri",
        (Type::Any, _) => "un dato fatto di numeri, testi, liste e dizionari",
        _ => "una lista",
    };
    wanted.into()
}

/// `None` if an argument is left with something of another type.
pub fn decoded_answer(prototype: &Prototype, result: Data, before: &[Data], after: &Value) -> Option<Answer> {
    let arrays = prototype.changeable().map(|(place, parameter)| {
        Some(parameter.as_left(&before[place], decoded(after.get(place)?, &parameter.kind)?))
    });
    Some(Answer::Call { result, arrays: arrays.collect::<Option<_>>()? })
}

/// `None` if it has not that type.
pub fn decoded(value: &Value, kind: &Type) -> Option<Data> {
    match kind {
        Type::Scalar(element) => scalar(value, *element),
        Type::Any => any(value),
        Type::Pointer { .. } if value.is_null() => Some(Data::Nil),
        Type::Linked(_) if value.is_null() => Some(Data::List(Vec::new())),
        Type::Pointer { .. } | Type::String if kind.is_text() => text(value),
        Type::Pointer { to, extent: Extent::Whole } if value.is_object() => decoded(value, to),
        Type::Struct(shape) => record(value, shape),
        Type::Linked(shape) => list(value, |node| match shape.only_field() {
            Some(only) => field(node, &only.kind),
            None => record(node, shape),
        }),
        _ => cells(value, kind.element()?),
    }
}

fn list(value: &Value, read: impl Fn(&Value) -> Option<Data>) -> Option<Data> {
    value.as_array()?.iter().map(read).collect::<Option<_>>().map(Data::List)
}

/// What Python itself holds equal is equal: `True` is 1, and so is `1.0`.
fn scalar(value: &Value, element: Scalar) -> Option<Data> {
    let real = value.as_f64().or(value.as_bool().map(f64::from));
    let whole = || real.filter(|real| real.fract() == 0.0).map(|real| real as i128);
    match element {
        Scalar::Integer { .. } => integer(value).or_else(whole).map(Data::Int),
        Scalar::Float => real.map(|real| Data::Float(real as f32)),
        Scalar::Double => real.map(Data::Double),
        Scalar::Bool => whole().filter(|int| (0..=1).contains(int)).map(|int| Data::Bool(int == 1)),
        Scalar::Char => value.as_str().map(|text| Data::Text(text.into())),
    }
}

/// One that is too long for JSON comes as its digits.
fn integer(value: &Value) -> Option<i128> {
    value
        .as_number()
        .and_then(|number| number.as_i128())
        .or_else(|| value.get("cifre")?.as_str()?.parse().ok())
}

fn cell(value: &Value, kind: &Type) -> Option<Data> {
    if value.is_null() && matches!(kind, Type::Scalar(_)) { Some(Data::Junk) } else { decoded(value, kind) }
}

fn cells(value: &Value, element: &Type) -> Option<Data> {
    match value.as_str().filter(|_| *element == Type::Scalar(Scalar::Char)) {
        Some(text) => Some(Data::characters(text)),
        None => list(value, |item| cell(item, element)),
    }
}

fn text(value: &Value) -> Option<Data> {
    Some(cells(value, &Type::Scalar(Scalar::Char))?.up_to_terminator())
}

/// A dictionary's keys need not be texts, so it comes as a list of pairs.
fn entries(value: &Value) -> Option<impl Iterator<Item = (&Value, &Value)>> {
    Some(value.get("voci")?.as_array()?.iter().map(|pair| (&pair[0], &pair[1])))
}

fn field(value: &Value, kind: &Type) -> Option<Data> {
    if kind.is_text() && !value.is_null() { text(value) } else { cell(value, kind) }
}

fn record(value: &Value, shape: &Struct) -> Option<Data> {
    let mut fields = Vec::new();
    for own in &shape.fields {
        let (_, given) = entries(value)?.find(|(key, _)| **key == *own.name)?;
        fields.push((Data::Text(own.name.clone()), field(given, &own.kind)?));
    }
    Some(Data::Dictionary(fields))
}

pub fn any(value: &Value) -> Option<Data> {
    match value {
        Value::Null => Some(Data::Nil),
        Value::Bool(value) => Some(Data::Bool(*value)),
        _ if let Some(int) = integer(value) => Some(Data::Int(int)),
        Value::Number(number) => number.as_f64().map(Data::Double),
        Value::String(text) => Some(Data::Text(text.clone())),
        Value::Array(_) => list(value, any),
        Value::Object(_) => entries(value)?
            .map(|(key, value)| Some((any(key)?, any(value)?)))
            .collect::<Option<_>>()
            .map(Data::Dictionary),
    }
}
