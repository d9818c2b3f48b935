//! Types and data as C and C++ source.

use std::fmt::Write;
use std::sync::Arc;

use crate::exercise::Data;
use crate::exercise::prototype::{
    Declaration, Dialect, Parameter, Passing, Prototype, Scalar, Size, Struct, Type,
};

/// What a cell given as `nulla` holds: it fits every numeric type, and is rarely a right answer.
const JUNK: i128 = 113;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Usual,
    /// These need no header, which could clash with the student's own names.
    BareC,
    BareCpp,
}

/// `name` with its type, such as `int (*m)[3]`. `parameter` gives the variable that holds a size.
pub fn declaration(
    kind: &Type,
    name: &str,
    spelling: Spelling,
    parameter: &dyn Fn(usize) -> String,
) -> String {
    let base = match kind {
        Type::Pointer { to, .. } if matches!(**to, Type::Array { .. }) => {
            return declaration(to, &format!("(*{name})"), spelling, parameter);
        }
        Type::Pointer { to, .. } => return declaration(to, &format!("*{name}"), spelling, parameter),
        Type::Array { of, size, .. } => {
            let size = match *size {
                Size::Fixed(size) | Size::Capacity(size) => size.to_string(),
                Size::Parameter(place) => parameter(place),
            };
            return declaration(of, &format!("{name}[{size}]"), spelling, parameter);
        }
        Type::Linked(shape) => return format!("{} *{name}", shape.name),
        Type::Scalar(Scalar::Bool) if spelling == Spelling::BareC => "_Bool".into(),
        Type::Scalar(Scalar::Integer { name, .. }) if name.ends_with("_t") && spelling != Spelling::Usual => {
            format!("__{}_TYPE__", name.trim_end_matches("_t").to_uppercase())
        }
        Type::Scalar(scalar) => scalar.c_name().into(),
        Type::Struct(shape) => shape.name.clone(),
        Type::String => "std::string".into(),
        Type::Vector(element) => format!("std::vector<{}>", declaration(element, "", spelling, parameter)),
        Type::Any => unreachable!("a `def` is never written in C"),
    };
    format!("{base} {name}").trim_end().into()
}

fn plain_declaration(kind: &Type, name: &str) -> String {
    declaration(kind, name, Spelling::Usual, &|_| String::new())
}

/// It takes a result whether or not the student has made that `const`.
pub fn result_declaration(kind: &Type, name: &str, spelling: Spelling) -> String {
    let qualifier = if matches!(kind, Type::Pointer { .. } | Type::Linked(_)) { "const " } else { "" };
    format!("{qualifier}{}", declaration(kind, name, spelling, &|_| String::new()))
}

/// How the variable `name`, which has the parameter's type, is passed.
pub fn passed(parameter: &Parameter, name: &str) -> String {
    match parameter.passing {
        Passing::Reference if parameter.kind.is_nullable() => format!("*{name}"),
        Passing::Address => format!("&{name}"),
        _ => name.into(),
    }
}

/// What must come before the function: the declarations that are not `is_declared` already, and their headers.
pub fn preamble(prototype: &Prototype, is_declared: impl Fn(&str) -> bool) -> String {
    let lacking = |Declaration { text, names }: &Declaration| match &names[..] {
        _ if !names.iter().any(|name| is_declared(name)) => Some(format!("{text}\n")),
        // The struct is there under its tag, and only its other names are missing.
        [tag, aliases @ ..]
            if !aliases.is_empty()
                && !aliases.iter().any(|name| is_declared(name))
                && text.contains(&format!("struct {tag}")) =>
        {
            Some(format!("{}{}\n", text.split_once('{')?.0, text.rsplit_once('}')?.1))
        }
        _ => None,
    };
    let declarations: String = prototype.declarations.iter().filter_map(lacking).collect();
    let mut text = String::new();
    if prototype.has(|kind| matches!(kind, Type::String | Type::Vector(_))) {
        text += "#include <string>\n#include <vector>\nusing std::string;\nusing std::vector;\n";
    }
    for (word, header) in [("bool", "stdbool.h"), ("size_t", "stddef.h"), ("_t", "stdint.h")] {
        if declarations.contains(word) {
            let _ = writeln!(text, "#include <{header}>");
        }
    }
    text + &declarations
}

/// Statements that make an argument called `name`, and the expression that passes it.
pub fn argument(parameter: &Parameter, name: &str, data: &Data, dialect: Dialect) -> (String, String) {
    let (kind, mut builder) = (&parameter.kind, Builder { dialect, code: String::new() });
    match (kind, kind.element().and_then(Type::cell)) {
        (Type::Scalar(scalar), _) => return (String::new(), cell(data, *scalar)),
        (Type::Pointer { .. }, _) if *data == Data::Nil => return (String::new(), "NULL".into()),
        (Type::Pointer { to, .. }, Some(scalar)) => {
            let rows = (parameter.room(data) + usize::from(kind.is_text())).max(1);
            let columns = |_| data.items().first().map_or(1, Data::capacity).max(1).to_string();
            let declared = declaration(to, &format!("{name}[{rows}]"), Spelling::Usual, &columns);
            let qualifier = if parameter.is_const { "const " } else { "" };
            builder.line(format!("{qualifier}{declared} = {};", initialiser(data, scalar)));
        }
        _ => {
            builder.line(format!("{};", plain_declaration(kind, name)));
            builder.fill(name, kind, data);
        }
    }
    (builder.code, passed(parameter, name))
}

struct Builder {
    dialect: Dialect,
    code: String,
}

impl Builder {
    fn line(&mut self, line: String) {
        self.code.extend([&line, "\n"]);
    }

    /// On the heap, since the function may free it.
    fn allocation(&self, element: &Type, count: usize) -> String {
        let name = plain_declaration(element, "");
        match (self.dialect, count) {
            (Dialect::Cpp, 1) => format!("new {name}()"),
            (Dialect::Cpp, _) => format!("new {name}[{count}]()"),
            _ => format!("calloc({}, sizeof({name}))", count.max(1)),
        }
    }

    fn fill(&mut self, place: &str, kind: &Type, data: &Data) {
        match (kind, data) {
            (Type::Scalar(scalar), _) => self.line(format!("{place} = {};", cell(data, *scalar))),
            (_, Data::Nil) => self.line(format!("{place} = NULL;")),
            (Type::String, Data::Text(text)) => self.line(format!("{place} = {};", string(text))),
            (Type::Struct(shape), _) => self.fill_fields(&format!("{place}."), shape, data),
            (Type::Linked(shape), _) => self.fill_list(place, shape, data.items()),
            (_, _) => {
                let element = kind.element().expect("any other type has elements");
                let count =
                    if let Data::Text(text) = data { (text.len() + 1).max(2) } else { data.elements().len() };
                match kind {
                    Type::Pointer { .. } => {
                        self.line(format!("{place} = {};", self.allocation(element, count)))
                    }
                    Type::Vector(_) => self.line(format!("{place}.resize({count});")),
                    _ => {}
                }
                if let Data::Text(text) = data {
                    self.line(format!("strcpy((char *){place}, {});", string(text)));
                }
                for (index, item) in data.elements().iter().enumerate() {
                    self.fill(&format!("{place}[{index}]"), element, item);
                }
            }
        }
    }

    fn fill_fields(&mut self, owner: &str, shape: &Struct, data: &Data) {
        for field in &shape.fields {
            self.fill(&format!("{owner}{}", field.name), &field.kind, data.field(&field.name));
        }
    }

    /// From the last node to the first.
    fn fill_list(&mut self, place: &str, shape: &Arc<Struct>, nodes: &[Data]) {
        let (link, cursor) =
            (shape.link.as_deref().unwrap_or_default(), format!("nuovo{}_", self.code.len()));
        self.line(format!("{place} = NULL;"));
        for node in nodes.iter().rev() {
            self.line(format!(
                "{{ {} *{cursor} = {};",
                shape.name,
                self.allocation(&Type::Struct(shape.clone()), 1)
            ));
            match shape.only_field() {
                Some(field) => self.fill(&format!("{cursor}->{}", field.name), &field.kind, node),
                None => self.fill_fields(&format!("{cursor}->"), shape, node),
            }
            self.line(format!("{cursor}->{link} = {place}; {place} = {cursor}; }}"));
        }
    }
}

/// Data of no stated type, as a macro's body: a list is an initialiser, and a text is in UTF-8.
pub fn constant(data: &Data) -> String {
    let braced = |parts: Vec<String>| format!("{{{}}}", parts.join(", "));
    match data {
        Data::Nil | Data::Junk => "0".into(),
        Data::Bool(value) => u8::from(*value).to_string(),
        Data::Text(text) => string(&text.bytes().map(char::from).collect::<String>()),
        Data::List(items) => braced(items.iter().map(constant).collect()),
        Data::Dictionary(entries) => braced(entries.iter().map(|(_, value)| constant(value)).collect()),
        Data::Int(_) | Data::Float(_) | Data::Double(_) => format!("({data})"),
    }
}

/// A string literal, in which each character of `text` stands for one byte.
pub fn string(text: &str) -> String {
    format!("\"{}\"", escaped(text, '"'))
}

/// The initialiser of an array. A text inside a list is one `char`.
fn initialiser(data: &Data, scalar: Scalar) -> String {
    if let Data::Text(text) = data { string(text) } else { cell(data, scalar) }
}

fn cell(data: &Data, scalar: Scalar) -> String {
    match data {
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
            format!("{{{}}}", items.iter().map(|item| cell(item, scalar)).collect::<Vec<_>>().join(", "))
        }
        _ if scalar == Scalar::Bool => "true".into(),
        _ => JUNK.to_string(),
    }
}

fn escaped(text: &str, quote: char) -> String {
    let mut literal = String::new();
    for c in text.chars() {
        match c {
            '\n' => literal.push_str("\\n"),
            // Two question marks could start a trigraph.
            _ if c == quote || c == '\\' || (c == '?' && literal.ends_with('?')) => literal.extend(['\\', c]),
            ' '..='~' => literal.push(c),
            _ => literal.push_str(&format!("\\{:03o}", c as u32)),
        }
    }
    literal
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_constant_text_keeps_its_accents_in_utf8() {
        assert_eq!(constant(&Data::Text("città 5€".into())), r#""citt\303\240 5\342\202\254""#);
    }
}
