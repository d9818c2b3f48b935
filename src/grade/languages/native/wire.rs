//! A function's arguments and results as the lines that its driver takes and gives.
//!
//! Numbers, and arrays of them, travel as their bytes in hexadecimal. Anything else is a count and then
//! its parts, so that it does not matter how the student's compiler lays out a struct.

use std::ffi::c_long;
use std::fmt::Write;
use std::str::Lines;

use super::driver::MAX_NODES;
use crate::exercise::prototype::{Extent, Parameter, Prototype, Scalar, Struct, Type};
use crate::exercise::{Answer, Data};

/// What fills a cell that was given as `nulla`.
const JUNK: u8 = 0x5A;

/// Why the driver's output is no answer.
#[derive(Debug, PartialEq, Eq)]
pub enum Garbled {
    CutShort,
    EndlessList,
}

fn size(scalar: Scalar) -> usize {
    match scalar {
        Scalar::Integer { name: "long" | "unsigned long", .. } => size_of::<c_long>(),
        Scalar::Integer { bits, .. } => bits as usize / 8,
        Scalar::Float => 4,
        Scalar::Double => 8,
        Scalar::Bool | Scalar::Char => 1,
    }
}

/// The size in bytes of a number or a row. `sample` tells the length of a row that the prototype does not.
fn size_of_flat(kind: &Type, sample: Option<&Data>) -> usize {
    match kind {
        Type::Array { of, size, .. } => {
            size.constant().or(sample.map(Data::capacity)).unwrap_or(0) * size_of_flat(of, None)
        }
        _ => kind.cell().map_or(0, size),
    }
}

pub fn encode(prototype: &Prototype, arguments: &[Data]) -> String {
    let mut input = String::new();
    for (parameter, argument) in prototype.parameters.iter().zip(arguments) {
        let kind = &parameter.kind;
        match kind.element() {
            Some(element) if kind.is_nullable() && element.cell().is_some() && *argument != Data::Nil => {
                block(&buffer(parameter, element, argument), &mut input);
            }
            _ => push(argument, kind, &mut input),
        }
    }
    input
}

/// What a pointer to numbers or rows points at: the argument, and then junk in the rest of its room.
fn buffer(parameter: &Parameter, element: &Type, argument: &Data) -> Vec<u8> {
    let (mut bytes, is_text) = (flat_elements(argument, &parameter.kind), parameter.kind.is_text());
    let room = parameter.room(argument) + usize::from(is_text);
    if is_text && matches!(argument, Data::List(cells) if !cells.contains(&Data::Junk)) {
        // The solution may fill every cell, and C needs one more for the terminator.
        bytes.push(0);
    }
    bytes.resize(room * size_of_flat(element, argument.items().first()), JUNK);
    bytes
}

fn block(bytes: &[u8], input: &mut String) {
    let _ = write!(input, "{}:", bytes.len());
    bytes.iter().for_each(|byte| _ = write!(input, "{byte:02x}"));
    input.push('\n');
}

fn push(data: &Data, kind: &Type, input: &mut String) {
    let each = |items: &[Data], input: &mut String, push_one: &dyn Fn(&Data, &mut String)| {
        let _ = writeln!(input, "{}:", items.len());
        items.iter().for_each(|item| push_one(item, input));
    };
    match (kind, kind.element()) {
        (Type::Pointer { .. }, _) if *data == Data::Nil => input.push_str("-1:\n"),
        _ if kind.cell().is_some() => block(&flat(data, kind), input),
        (Type::String, _) => block(&flat_elements(data, kind), input),
        (Type::Pointer { to, .. }, _) if to.cell().is_some() => block(&flat_elements(data, kind), input),
        (Type::Struct(shape), _) => push_fields(data, shape, input),
        (Type::Linked(shape), _) => each(data.items(), input, &|node, input| match shape.only_field() {
            Some(field) => push(node, &field.kind, input),
            None => push_fields(node, shape, input),
        }),
        (_, Some(element)) => each(data.elements(), input, &|item, input| push(item, element, input)),
        (_, None) => unreachable!("a `def` has no driver"),
    }
}

fn push_fields(data: &Data, shape: &Struct, input: &mut String) {
    shape.fields.iter().for_each(|field| push(data.field(&field.name), &field.kind, input));
}

/// A number, or an array that is filled up with junk.
fn flat(data: &Data, kind: &Type) -> Vec<u8> {
    let mut bytes = match (kind, data) {
        (Type::Array { .. }, _) => flat_elements(data, kind),
        (_, Data::Bool(value)) => vec![(*value).into()],
        (_, Data::Int(int)) => int.to_le_bytes().into(),
        (_, Data::Float(float)) => float.to_le_bytes().into(),
        (_, Data::Double(double)) => double.to_le_bytes().into(),
        (_, Data::Text(character)) => character.as_bytes().into(),
        _ => Vec::new(),
    };
    // A short row of characters is a string.
    if kind.is_text() && !data.items().contains(&Data::Junk) {
        bytes.push(0);
    }
    bytes.resize(size_of_flat(kind, Some(data)), JUNK);
    bytes
}

fn flat_elements(data: &Data, kind: &Type) -> Vec<u8> {
    match (data, kind.element()) {
        (Data::Text(text), _) => [text.as_bytes(), b"\0"].concat(),
        (_, element) => element
            .into_iter()
            .flat_map(|element| data.items().iter().flat_map(|item| flat(item, element)))
            .collect(),
    }
}

/// Whether the function itself came back.
pub fn has_returned(output: &[u8]) -> bool {
    output.starts_with(b"returned")
}

pub fn decode(prototype: &Prototype, arguments: &[Data], output: &str) -> Result<Answer, Garbled> {
    let mut reader =
        Reader { lines: output.trim_end().strip_suffix("end").ok_or(Garbled::CutShort)?.lines() };
    reader.line()?;
    let result = prototype.result.as_ref().map_or(Ok(Data::Nil), |kind| reader.value(kind, None))?;
    let arrays = prototype
        .changeable()
        .map(|(place, parameter)| reader.value(&parameter.kind, Some(&arguments[place])));
    Ok(Answer::Call { result, arrays: arrays.collect::<Result<_, _>>()? })
}

struct Reader<'a> {
    lines: Lines<'a>,
}

impl Reader<'_> {
    /// `None` for NULL.
    fn line(&mut self) -> Result<Option<&str>, Garbled> {
        self.lines.next().map(|line| Some(line).filter(|line| *line != "null")).ok_or(Garbled::CutShort)
    }

    fn count(&mut self) -> Result<Option<usize>, Garbled> {
        let count =
            self.line()?.map(|line| line.parse::<i64>().map_err(|_| Garbled::CutShort)).transpose()?;
        Ok(count.map(|count| count.max(0) as usize))
    }

    /// `before` is what the case had put there.
    fn value(&mut self, kind: &Type, before: Option<&Data>) -> Result<Data, Garbled> {
        let is_flat = !matches!(kind, Type::Vector(_)) && kind.element().unwrap_or(kind).cell().is_some();
        if is_flat || *kind == Type::String {
            let Some(line) = self.line()? else { return Ok(Data::Nil) };
            let byte = |start: usize| u8::from_str_radix(line.get(start..start + 2)?, 16).ok();
            let bytes: Option<Vec<u8>> = (0..line.len()).step_by(2).map(byte).collect();
            return bytes.and_then(|bytes| unflattened(&bytes, kind, before)).ok_or(Garbled::CutShort);
        }
        match (kind, kind.element()) {
            (Type::Struct(shape), _) => self.fields(shape, before),
            (Type::Linked(shape), _) => {
                let count = self.count()?.filter(|&count| count <= MAX_NODES).ok_or(Garbled::EndlessList)?;
                let node = |_| {
                    self.count()?;
                    match shape.only_field() {
                        Some(field) => self.value(&field.kind, None),
                        None => self.fields(shape, None),
                    }
                };
                (0..count).map(node).collect::<Result<_, _>>().map(Data::List)
            }
            (_, Some(element)) => {
                let Some(count) = self.count()? else { return Ok(Data::Nil) };
                let item = |index: usize| {
                    self.value(
                        element,
                        before
                            .and_then(|before| before.elements().get(index))
                            .filter(|_| !matches!(kind, Type::Vector(_))),
                    )
                };
                let mut items: Vec<Data> = (0..count).map(item).collect::<Result<_, _>>()?;
                let is_one = matches!(kind, Type::Pointer { extent: Extent::Whole, .. })
                    && !matches!(before, Some(Data::List(_)));
                Ok(if is_one { items.pop().unwrap_or(Data::Nil) } else { Data::List(items) })
            }
            (_, None) => unreachable!("a `def` has no driver"),
        }
    }

    fn fields(&mut self, shape: &Struct, before: Option<&Data>) -> Result<Data, Garbled> {
        let mut fields = Vec::new();
        for field in &shape.fields {
            // A field's own length may have changed, so only a number is held against what it was.
            let before =
                before.map(|before| before.field(&field.name)).filter(|before| **before == Data::Junk);
            fields.push((Data::Text(field.name.clone()), self.value(&field.kind, before)?));
        }
        Ok(Data::Dictionary(fields))
    }
}

/// The value in these bytes. Of an array it has only as much as the case had given.
fn unflattened(bytes: &[u8], kind: &Type, before: Option<&Data>) -> Option<Data> {
    let is_row_of_argument = matches!(kind, Type::Array { .. }) && before.is_some();
    if kind.is_text() && !is_row_of_argument {
        // A lone `char *` out-parameter has no terminator: its spare cell is still junk.
        let is_unended =
            matches!(before, Some(Data::List(cells)) if cells.len() == 1) && bytes.get(1..) == Some(&[JUNK]);
        let characters =
            bytes[..if is_unended { 1 } else { bytes.len() }].iter().take_while(|&&byte| byte != 0);
        return Some(Data::Text(characters.map(|&byte| char::from(byte)).collect()));
    }
    let Some(element) = kind.element() else { return cell(bytes, kind.cell()?, before) };
    let given = before.map(Data::items);
    let step = size_of_flat(element, given.and_then(<[Data]>::first));
    let count = given.map_or(bytes.len().checked_div(step).unwrap_or(0), <[Data]>::len);
    let item = |index: usize| {
        unflattened(bytes.get(index * step..(index + 1) * step)?, element, given.map(|given| &given[index]))
    };
    (0..count).map(item).collect::<Option<_>>().map(Data::List)
}

fn cell(bytes: &[u8], scalar: Scalar, before: Option<&Data>) -> Option<Data> {
    // A single byte of junk is also a value that the function may have meant.
    let is_telling = bytes.len() > 1 || scalar == Scalar::Bool;
    if bytes.len() != size(scalar) {
        return None;
    } else if before == Some(&Data::Junk) && is_telling && bytes.iter().all(|&byte| byte == JUNK) {
        return Some(Data::Junk);
    }
    let raw = bytes.iter().rfold(0_u64, |value, &byte| value << 8 | u64::from(byte));
    let spare = 64 - 8 * bytes.len();
    Some(match scalar {
        Scalar::Integer { signed: true, .. } => Data::Int(((raw << spare) as i64 >> spare).into()),
        Scalar::Integer { .. } => Data::Int(raw.into()),
        Scalar::Float => Data::Float(f32::from_bits(raw as u32)),
        Scalar::Double => Data::Double(f64::from_bits(raw)),
        Scalar::Bool if raw > 1 => Data::Junk,
        Scalar::Bool => Data::Bool(raw == 1),
        Scalar::Char => Data::Text(char::from(raw as u8).into()),
    })
}
