//! `{x:8.2}` and its kin.

use super::{Value, Vm, cost};
use crate::diagnostic::Result;
use crate::syntax::ast::{Align, Format};

/// A real has no digit but zero beyond this many decimals.
const EXACT_DECIMALS: usize = 1100;

impl Vm {
    pub(super) fn format(&mut self, value: Value, format: Format) -> Result<Value> {
        if format == Format::default() && !value.is_container() {
            return Ok(value);
        }
        if (format.decimals.is_some() || format.zeros) && !value.is_number() {
            let wanted = if format.zeros { "gli zeri iniziali" } else { "i decimali" };
            return Err(self.refusal(
                &format!("per mostrare {wanted} serve un numero"),
                self.site().left,
                value,
            ));
        }
        self.charge(2)?;
        self.reserve(format.width.saturating_add(format.decimals.unwrap_or(0)))?;
        let mut text = match (value, format.decimals) {
            (Value::Real(real), Some(decimals)) => {
                let exact = decimals.min(EXACT_DECIMALS);
                let digits = format!("{:.exact$}", real.get());
                self.charge(cost::printing_real(real.get(), digits.len()))?;
                digits + &"0".repeat(decimals - exact)
            }
            (_, Some(decimals @ 1..)) => self.printed(value)? + "." + &"0".repeat(decimals),
            _ => self.printed(value)?,
        };
        if format.decimal_comma {
            text = text.replacen('.', ",", 1);
        }
        let missing = format.width.saturating_sub(text.chars().count());
        if format.zeros {
            text.insert_str(usize::from(text.starts_with('-')), &"0".repeat(missing));
        } else if missing > 0 {
            let before =
                match format.align.unwrap_or(if value.is_number() { Align::Right } else { Align::Left }) {
                    Align::Left => 0,
                    Align::Right => missing,
                    Align::Centre => missing / 2,
                };
            text.insert_str(0, &" ".repeat(before));
            text.push_str(&" ".repeat(missing - before));
        }
        self.new_text(text)
    }
}
