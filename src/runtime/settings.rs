//! The value of a `parametro`.

use super::describe::BRIEF_CHARS;
use super::number::{parse_integer, parse_real};
use super::{Driver, Value, Vm};
use crate::diagnostic::{Diagnostic, Result};

/// The kinds of value that can be written on a command line.
enum Kind {
    Integer,
    Real,
    Text,
    Boolean,
}

impl Kind {
    fn of(value: Value) -> Option<Kind> {
        match value {
            Value::Int(_) | Value::Big(_) => Some(Kind::Integer),
            Value::Real(_) => Some(Kind::Real),
            Value::Short(_) | Value::Long(_) => Some(Kind::Text),
            Value::True | Value::False => Some(Kind::Boolean),
            _ => None,
        }
    }
}

impl Vm {
    /// The command line's word, read as the default's type, or else the default.
    pub(super) fn setting(&mut self, default: Value, driver: &mut dyn Driver) -> Result<Value> {
        let span = self.site().span;
        let name = self.program.sources.slice(span).to_owned();
        let Some(kind) = Kind::of(default) else {
            return Err(self
                .refusal("un `parametro` deve essere un numero, un testo o un booleano", span, default)
                .help("sono i valori che si possono scrivere sulla riga di comando; per gli altri usa `costante`"));
        };
        let Some(word) = driver.setting(&name) else { return Ok(default) };
        let wanted = match kind {
            Kind::Text => return self.new_text(word),
            Kind::Integer if let Some(integer) = parse_integer(&word) => return self.new_number(integer?),
            Kind::Real if let Some(real) = parse_real(&word) => return self.new_real(real),
            Kind::Boolean if word.eq_ignore_ascii_case("vero") => return Ok(Value::True),
            Kind::Boolean if word.eq_ignore_ascii_case("falso") => return Ok(Value::False),
            Kind::Integer => "un numero intero",
            Kind::Real => "un numero",
            Kind::Boolean => "`vero` o `falso`",
        };
        Err(Diagnostic::usage(format!("`{name}` deve essere {wanted}, non `{word}`"))
            .help(format!("per esempio `{name}={}`", self.brief(default, BRIEF_CHARS))))
    }
}
