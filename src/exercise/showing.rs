//! Inputs and answers for a reader of the sheet.

use super::foreign::{c, python};
use super::launch::{Launch, file_sections, section};
use super::prototype::{Parameter, Passing, Prototype, Type};
use super::{Answer, Data, Input, Task};

impl Task {
    /// A program's input as it is, or a line for each argument.
    pub fn show_input(&self, input: &Input) -> String {
        let Some(prototype) = &self.prototype else {
            // To a beginner, the numbers behind `casuale` would be noise.
            let Launch { arguments, files, .. } = input.launch();
            let is_typed = self.is_a_lesson() && arguments.is_empty() && files.is_empty();
            let shown = if is_typed { input.standard_input() } else { input.to_string() };
            return shown.trim_end_matches('\n').into();
        };
        let lines = prototype
            .parameters
            .iter()
            .zip(input.arguments())
            .map(|(parameter, argument)| assignment(prototype, parameter, argument));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// The answer without the files that a program writes.
    pub fn show_printed(&self, answer: &Answer) -> String {
        answer.printed().map_or_else(|| self.show_answer(answer), |text| text.trim_end_matches('\n').into())
    }

    /// What is printed, or the result and each argument that may change.
    pub fn show_answer(&self, answer: &Answer) -> String {
        match (answer, &self.prototype) {
            (Answer::Output(text), _) => text.trim_end_matches('\n').into(),
            (Answer::Saved { files, .. }, _) if files.is_empty() && answer.is_silent() => {
                "— nessun file —".into()
            }
            (Answer::Saved { printed, files }, _) => {
                let screen = (!answer.is_silent()).then(|| section("sullo schermo", printed));
                screen.into_iter().chain(file_sections(files)).collect::<Vec<_>>().join("\n")
            }
            (Answer::Call { result, arrays }, Some(prototype)) => call(prototype, result, arrays),
            (Answer::Call { result, .. }, None) => result.to_string(),
        }
    }
}

fn call(prototype: &Prototype, result: &Data, arrays: &[Data]) -> String {
    let changed = prototype.changeable().zip(arrays).filter(|(_, array)| **array != Data::Junk);
    let mut lines: Vec<String> =
        changed.map(|((_, parameter), array)| assignment(prototype, parameter, array)).collect();
    let works_in_place = prototype.works_in_place(result, arrays);
    if let Some(kind) = prototype.result.as_ref().filter(|_| !works_in_place) {
        lines.insert(0, format!("restituisce {}", whole(prototype, result, kind)));
    }
    if lines.is_empty() { "non cambia niente".into() } else { lines.join("\n") }
}

/// A pointer to one number is that number, and a matrix has a row on each line.
fn assignment(prototype: &Prototype, parameter: &Parameter, value: &Data) -> String {
    let Parameter { name, kind, passing, .. } = parameter;
    match (kind, value) {
        (Type::Pointer { to, .. }, Data::List(cells))
            if is_one_value(prototype, parameter) && cells.len() == 1 && to.cell().is_some() =>
        {
            format!(
                "{}{name} = {}",
                if *passing == Passing::Starred { "*" } else { "" },
                plain(&cells[0], to)
            )
        }
        (Type::Pointer { to, .. }, Data::List(rows)) if matches!(**to, Type::Array { .. }) => {
            let rows: Vec<String> = rows.iter().map(|row| plain(row, to)).collect();
            format!("{name} = [{}]", rows.join(&format!(",\n{}", " ".repeat(name.len() + 4))))
        }
        _ => {
            format!(
                "{}{name} = {}",
                if *passing == Passing::Address { "*" } else { "" },
                whole(prototype, value, kind)
            )
        }
    }
}

/// `int *v, int n` is an array even where `n` is 1.
fn is_one_value(prototype: &Prototype, parameter: &Parameter) -> bool {
    const LENGTHS: [&str; 8] = ["len", "lun", "dim", "size", "num", "count", "quant", "n_"];
    let is_length = |other: &Parameter| {
        let name = other.name.to_lowercase();
        other.kind.is_integer() && (name == "n" || LENGTHS.iter().any(|stem| name.starts_with(stem)))
    };
    let is_counted = prototype.parameters.windows(2).enumerate().any(|(place, pair)| {
        (pair[0].name == parameter.name && is_length(&pair[1]))
            || (place == 0 && pair[1].name == parameter.name && is_length(&pair[0]))
    });
    parameter.passing == Passing::Reference
        || (parameter.passing == Passing::Starred && !parameter.is_const && !is_counted)
}

/// An argument or a result.
fn whole(prototype: &Prototype, value: &Data, kind: &Type) -> String {
    if prototype.is_in_gioco { value.to_string() } else { plain(value, kind) }
}

/// With `?` for junk, and reals without a needless `.0`.
fn plain(value: &Data, kind: &Type) -> String {
    match (kind, value) {
        (Type::Any, _) => python::literal(value),
        (_, Data::Junk) => "?".into(),
        (_, Data::Nil) => "NULL".into(),
        (Type::Linked(shape), Data::List(nodes)) => {
            let node = shape.node_type();
            nodes.iter().map(|value| plain(value, &node) + " → ").collect::<String>() + "NULL"
        }
        (Type::Struct(shape), _) => {
            let fields = shape
                .fields
                .iter()
                .map(|field| format!("{}: {}", field.name, plain(value.field(&field.name), &field.kind)));
            format!("{{{}}}", fields.collect::<Vec<_>>().join(", "))
        }
        (_, Data::Dictionary(_)) if let Some(one) = kind.element() => plain(value, one),
        (_, Data::List(items)) => {
            let items = items.iter().map(|item| plain(item, kind.element().unwrap_or(kind)));
            format!("[{}]", items.collect::<Vec<_>>().join(", "))
        }
        (_, Data::Text(text)) => c::string(text),
        _ => value.to_string().trim_end_matches(".0").into(),
    }
}
