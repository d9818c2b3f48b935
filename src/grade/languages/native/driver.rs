//! The `main` that calls a student's function, and the blocks of bytes that it takes and gives.
//!
//! It is compiled once and reads its arguments, so that any input can be tried on it.

use std::ffi::c_long;
use std::fmt::Write;

use super::Tongue;
use super::prelude::with_c_linkage;
use crate::exercise::call::capacity;
use crate::exercise::prototype::{Parameter, Prototype, Returned, Scalar, Shape, Size};
use crate::exercise::{Answer, Data};

pub const STEM: &str = "chiamata";
const SUPPORT: &str = "void gioco_begin(void), gioco_returned(void), gioco_end(void), *gioco_take(long *);\n\
    void gioco_give(const void *, long), gioco_give_text(const char *);\n";
/// What a submission may do elsewhere is an error in the call, where it means another prototype.
const STRICT_C: &str = "#pragma GCC diagnostic error \"-Wincompatible-pointer-types\"\n\
    #pragma GCC diagnostic error \"-Wint-conversion\"\n\
    #ifdef __clang__\n\
    #pragma clang diagnostic ignored \"-Wincompatible-pointer-types-discards-qualifiers\"\n\
    #endif\n";
/// What fills a cell that was given as `nulla`.
const JUNK: u8 = 0x5A;

/// Without headers, which could clash with the student's own names.
fn type_name(tongue: &Tongue, element: Scalar) -> String {
    match element {
        Scalar::Bool if !tongue.is_cpp => "_Bool".into(),
        Scalar::Integer { name, .. } if name.ends_with("_t") => {
            format!("__{}_TYPE__", name.trim_end_matches("_t").to_uppercase())
        }
        _ => element.c_name().into(),
    }
}

fn size(element: Scalar) -> usize {
    match element {
        Scalar::Integer { name: "long" | "unsigned long", .. } => size_of::<c_long>(),
        Scalar::Integer { bits, .. } => bits as usize / 8,
        Scalar::Float => 4,
        Scalar::Double => 8,
        Scalar::Bool | Scalar::Char => 1,
    }
}

pub fn source(tongue: &Tongue, prototype: &Prototype, file: &str) -> String {
    let mut body = String::new();
    for (place, parameter) in prototype.parameters.iter().enumerate() {
        let (element, block) =
            (type_name(tongue, parameter.element), format!("gioco_take(&gioco_size{place})"));
        let declaration = match parameter.shape {
            Shape::Scalar => format!("{element} gioco_{place} = *({element} *){block}"),
            Shape::Array { .. } => format!("{element} *gioco_{place} = ({element} *){block}"),
            Shape::Matrix { columns: Size::Fixed(columns), .. } => {
                format!("{element} (*gioco_{place})[{columns}] = ({element} (*)[{columns}]){block}")
            }
            Shape::Matrix { columns: Size::Parameter(columns), .. } => {
                format!("{element} (*gioco_{place})[gioco_{columns}] = {block}")
            }
        };
        let _ = writeln!(body, "    long gioco_size{place};\n    {declaration};");
    }
    let arguments: Vec<String> =
        (0..prototype.parameters.len()).map(|place| format!("gioco_{place}")).collect();
    let (result, giving) = match prototype.result {
        Returned::Nothing => (String::new(), "gioco_give(0, 0)".into()),
        Returned::Scalar(element) => (
            format!("{} gioco_result = ", type_name(tongue, element)),
            "gioco_give(&gioco_result, sizeof gioco_result)".into(),
        ),
        Returned::Text => ("const char *gioco_result = ".into(), "gioco_give_text(gioco_result)".into()),
        Returned::Array { element, length } => {
            let star = if prototype.parameters[length].shape == Shape::Scalar { "" } else { "*" };
            let giving =
                format!("gioco_give(gioco_result, (long)({star}gioco_{length} * sizeof *gioco_result))");
            (format!("const {} *gioco_result = ", type_name(tongue, element)), giving)
        }
    };
    let _ = writeln!(
        body,
        "    {result}{}({});\n    gioco_returned();\n    {giving};",
        prototype.name,
        arguments.join(", ")
    );
    for (place, _) in prototype.changeable() {
        let _ = writeln!(body, "    gioco_give(gioco_{place}, gioco_size{place});");
    }
    let (strictness, support) = (if tongue.is_cpp { "" } else { STRICT_C }, with_c_linkage(tongue, SUPPORT));
    format!(
        "#define main gioco_leftover_main\n#include \"{file}\"\n#undef main\n{strictness}{support}\
         int main(void) {{\n    gioco_begin();\n{body}    gioco_end();\n    return 0;\n}}\n"
    )
}

/// Whether the prototype can be written in C++, which has no rows of variable length.
pub fn suits_cpp(prototype: &Prototype) -> bool {
    let is_variable = |shape| matches!(shape, Shape::Matrix { columns: Size::Parameter(_), .. });
    !prototype.parameters.iter().any(|parameter| is_variable(parameter.shape))
}

pub fn encode(prototype: &Prototype, arguments: &[Data]) -> String {
    let mut input = String::new();
    for (parameter, argument) in prototype.parameters.iter().zip(arguments) {
        let mut bytes = Vec::new();
        push(argument, parameter.element, &mut bytes);
        if let (true, Data::Text(_)) = (parameter.is_text(), argument) {
            bytes.push(0);
        } else if parameter.is_text() && parameter.is_changeable() {
            // The solution may fill every cell, and C needs one more for the terminator.
            bytes.push(if argument.items().contains(&Data::Nil) { JUNK } else { 0 });
        }
        let _ = write!(input, "{}:", bytes.len());
        bytes.iter().for_each(|byte| _ = write!(input, "{byte:02x}"));
        input.push('\n');
    }
    input
}

fn push(data: &Data, element: Scalar, bytes: &mut Vec<u8>) {
    match data {
        Data::Nil => bytes.extend(vec![JUNK; size(element)]),
        Data::Bool(value) => bytes.push((*value).into()),
        Data::Int(int) => bytes.extend(&int.to_le_bytes()[..size(element)]),
        Data::Float(float) => bytes.extend(float.to_le_bytes()),
        Data::Double(double) => bytes.extend(double.to_le_bytes()),
        Data::Text(text) => bytes.extend(text.as_bytes()),
        Data::List(items) => items.iter().for_each(|item| push(item, element, bytes)),
    }
}

/// Whether the function itself came back.
pub fn has_returned(output: &str) -> bool {
    output.starts_with("returned")
}

/// `None` if the driver did not get to its end.
pub fn decode(prototype: &Prototype, arguments: &[Data], output: &str) -> Option<Answer> {
    let mut lines = output.trim_end().strip_suffix("end")?.lines().skip(1);
    let result = match (prototype.result, lines.next()?) {
        (Returned::Nothing, _) | (_, "null") => Data::Nil,
        (Returned::Scalar(element), line) => cells(&bytes(line)?, element).pop()?,
        (Returned::Text, line) => text(&bytes(line)?),
        (Returned::Array { element, .. }, line) => Data::List(cells(&bytes(line)?, element)),
    };
    let arrays = prototype
        .changeable()
        .map(|(place, parameter)| Some(array(&bytes(lines.next()?)?, parameter, &arguments[place])));
    Some(Answer::Call { result, arrays: arrays.collect::<Option<_>>()? })
}

fn bytes(line: &str) -> Option<Vec<u8>> {
    (0..line.len()).step_by(2).map(|start| u8::from_str_radix(line.get(start..start + 2)?, 16).ok()).collect()
}

fn text(bytes: &[u8]) -> Data {
    Data::Text(bytes.iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect())
}

fn array(bytes: &[u8], parameter: &Parameter, before: &Data) -> Data {
    if parameter.is_text() {
        // A lone `char *` out-parameter has no terminator: its spare cell is still junk.
        let is_junk = |place: usize| {
            before.items().get(place).is_none_or(|cell| *cell == Data::Nil) && bytes[place] == JUNK
        };
        let is_unended =
            matches!(before, Data::List(cells) if cells.len() == 1) && bytes.len() == 2 && is_junk(1);
        return text(if is_unended { &bytes[..1] } else { bytes });
    }
    let mut cells = cells(bytes, parameter.element);
    let given: Vec<&Data> = match parameter.shape {
        Shape::Matrix { .. } => before.items().iter().flat_map(Data::items).collect(),
        _ => before.items().iter().collect(),
    };
    let junk = self::cells(&vec![JUNK; size(parameter.element)], parameter.element);
    for (cell, given) in cells.iter_mut().zip(given) {
        // A single byte of junk is also a value that the function may have meant.
        if *given == Data::Nil
            && *cell == junk[0]
            && (size(parameter.element) > 1 || parameter.element == Scalar::Bool)
        {
            *cell = Data::Nil;
        }
    }
    let Shape::Matrix { .. } = parameter.shape else { return Data::List(cells) };
    let mut cells = cells.into_iter();
    Data::List(
        before.items().iter().map(|row| Data::List(cells.by_ref().take(capacity(row)).collect())).collect(),
    )
}

fn cells(bytes: &[u8], element: Scalar) -> Vec<Data> {
    let cell = |bytes: &[u8]| {
        let raw = bytes.iter().rfold(0_u64, |value, &byte| value << 8 | u64::from(byte));
        let spare = 64 - 8 * bytes.len();
        match element {
            Scalar::Integer { signed: true, .. } => Data::Int(((raw << spare) as i64 >> spare).into()),
            Scalar::Integer { .. } => Data::Int(raw.into()),
            Scalar::Float => Data::Float(f32::from_bits(raw as u32)),
            Scalar::Double => Data::Double(f64::from_bits(raw)),
            Scalar::Bool if raw > 1 => Data::Nil,
            Scalar::Bool => Data::Bool(raw == 1),
            Scalar::Char => Data::Text(char::from(raw as u8).into()),
        }
    };
    bytes.chunks_exact(size(element)).map(cell).collect()
}
