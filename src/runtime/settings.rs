//! `parametro`.

use super::number::{Number, parse_integer, parse_real};
use super::{Driver, Value, Vm};
use crate::diagnostic::{Diagnostic, Result};

impl Vm {
    /// The value of a `parametro`: the command line's word, read as the default's type.
    pub(super) fn setting(&mut self, default: Value, driver: &mut dyn Driver) -> Result<Value> {
        let span = self.site().span;
        let name = self.program.sources.slice(span).to_owned();
        if default.is_on_heap() && !default.is_text() && !default.is_number()
            || matches!(default, Value::Nil | Value::Builtin(_) | Value::Module(_))
        {
            return Err(self.refusal("un `parametro` deve essere un numero, un testo o un booleano", span, default).help("sono i valori che si possono scrivere sulla riga di comando; per gli altri usa `costante`"));
        }
        let Some(word) = driver.setting(&name) else { return Ok(default) };
        let (value, wanted) = match default {
            Value::Real(_) => {
                (parse_real(&word).map(|real| self.new_number(Number::Real(real))), "un numero")
            }
            Value::True | Value::False => (
                ["falso", "vero"]
                    .iter()
                    .position(|known| word.eq_ignore_ascii_case(known))
                    .map(|is_true| Ok((is_true == 1).into())),
                "`vero` o `falso`",
            ),
            _ if default.is_integer() => {
                (parse_integer(&word).map(|integer| self.new_number(integer?)), "un numero intero")
            }
            _ => return self.new_text(word),
        };
        value.unwrap_or_else(|| {
            Err(Diagnostic::usage(format!("`{name}` deve essere {wanted}, non `{word}`"))
                .help(format!("per esempio `{name}={}`", self.brief(default, 50))))
        })
    }
}
