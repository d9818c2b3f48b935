//! `{x:8.2}` and its kin.

use std::fmt::Write;
use std::iter::repeat_n;

use super::{Value, Vm, cost};
use crate::diagnostic::Result;
use crate::syntax::ast::{Align, Format};

/// A real has no digit but zero beyond this many decimals.
const EXACT_DECIMALS: usize = 1100;
/// Most reals fit, so their digits are written without growing the text.
const USUAL_BYTES: usize = 16;

impl Vm {
    pub(super) fn format(&mut self, value: Value, format: Format) -> Result<Value> {
        if format == Format::default() && !value.is_container() {
            return Ok(value);
        }
        if (format.decimals.is_some() || format.zeros) && !value.is_number() {
            let wanted = if format.zeros { "gli zeri iniziali" } else { "i decimali" };
            let problem =
                self.refusal(&format!("per mostrare {wanted} serve un numero"), self.site().left, value);
            return Err(match value {
                Value::List(_) => problem
                    .help("il formato va dato a ogni elemento: `unisci(mappa(v, x => \"{x:.2}\"), \" \")`"),
                _ => problem,
            });
        }
        self.charge(2)?;
        self.reserve(format.width.saturating_add(format.decimals.unwrap_or(0)))?;
        let mut text = self.with_decimals(value, format.decimals)?;
        if format.decimal_comma {
            text = text.replacen('.', ",", 1);
        }
        let missing = format.width.saturating_sub(text.chars().count());
        let usual = if value.is_number() { Align::Right } else { Align::Left };
        let (place, filler, before) = match (format.zeros, format.align.unwrap_or(usual)) {
            (true, _) => (usize::from(text.starts_with('-')), '0', missing),
            (false, Align::Left) => (0, ' ', 0),
            (false, Align::Right) => (0, ' ', missing),
            (false, Align::Centre) => (0, ' ', missing / 2),
        };
        if missing > 0 {
            let mut padded = String::with_capacity(text.len() + missing);
            padded.push_str(&text[..place]);
            padded.extend(repeat_n(filler, before));
            padded.push_str(&text[place..]);
            padded.extend(repeat_n(filler, missing - before));
            text = padded;
        }
        self.new_text(text)
    }

    fn with_decimals(&mut self, value: Value, decimals: Option<usize>) -> Result<String> {
        match (value, decimals) {
            (Value::Real(real), Some(decimals)) => {
                let exact = decimals.min(EXACT_DECIMALS);
                let mut digits = String::with_capacity(USUAL_BYTES);
                _ = write!(digits, "{:.exact$}", real.get());
                self.charge(cost::printing_real(real.get(), digits.len()))?;
                digits.extend(repeat_n('0', decimals - exact));
                Ok(digits)
            }
            (_, Some(decimals @ 1..)) => Ok(self.printed(value)? + "." + &"0".repeat(decimals)),
            _ => self.printed(value),
        }
    }
}
