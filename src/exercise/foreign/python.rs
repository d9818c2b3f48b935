//! Data as Python source.

use crate::exercise::Data;
use crate::exercise::prototype::{Dialect, Prototype};

/// Those that a C parameter may be called, and the builtins that an answer is likely to need.
const TAKEN: &str = "and as assert async await class def del elif except finally from global import in is lambda \
    nonlocal not or pass raise try with yield None True False print len abs repr str";

pub fn literal(data: &Data) -> String {
    match data {
        Data::Nil | Data::Junk => "None".into(),
        Data::Bool(value) => if *value { "True" } else { "False" }.into(),
        Data::Text(text) => serde_json::Value::from(text.as_str()).to_string(),
        Data::List(items) => format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", ")),
        Data::Dictionary(entries) => {
            let entries = entries.iter().map(|(key, value)| format!("{}: {}", hashable(key), literal(value)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
        Data::Int(_) | Data::Double(_) => data.to_string(),
        Data::Float(float) => format!("{:?}", f64::from(*float)),
    }
}

/// A list cannot be a key, but a tuple can.
fn hashable(key: &Data) -> String {
    let Data::List(items) = key else { return literal(key) };
    format!("({})", items.iter().map(|item| hashable(item) + ",").collect::<String>())
}

/// Each argument of a call.
pub fn arguments(prototype: &Prototype, arguments: &[Data]) -> Vec<String> {
    prototype
        .parameters
        .iter()
        .zip(arguments)
        .map(|(parameter, argument)| literal(&parameter.as_passed(argument)))
        .collect()
}

/// The first line of the function.
pub fn header(prototype: &Prototype) -> String {
    if prototype.dialect == Dialect::Python {
        return format!("{}:", prototype.source);
    }
    let name = |name: &String| {
        if TAKEN.split(' ').any(|taken| taken == name) { format!("{name}_") } else { name.clone() }
    };
    let names: Vec<String> = prototype.parameters.iter().map(|parameter| name(&parameter.name)).collect();
    format!("def {}({}):", prototype.name, names.join(", "))
}
