//! The loop instructions in their general form, and unpacking.

use super::{Value, Vm};
use crate::compile::op::Reg;
use crate::diagnostic::italian::counted;
use crate::diagnostic::{Diagnostic, Result, failure, fault};
use crate::source::Span;
use crate::syntax::ast::Arithmetic;
use crate::syntax::tokens::whole_call;

impl Vm {
    /// Whether the range has any value.
    pub(super) fn start_range(&mut self, counter: Reg) -> Result<bool> {
        let site = self.site();
        let [from, to, step] = self.registers(counter);
        for (value, span) in [(from, site.left), (to, site.right), (step, Span::default())] {
            if !value.is_integer() {
                let help = value.is_number().then(|| real_range_advice(step).into());
                return Err(self
                    .refusal("un ciclo `per` conta con gli interi", span, value)
                    .maybe_help(help));
            }
        }
        if step == Value::Int(0) {
            return Err(failure!(ZERO_STEP, "con `passo 0` il ciclo non finirebbe mai")
                .help("usa un passo positivo per salire, negativo per scendere"));
        }
        self.is_within(from, to, step)
    }

    /// Whether there is another value.
    pub(super) fn advance_range(&mut self, counter: Reg) -> Result<bool> {
        let [current, to, step] = self.registers(counter);
        let next = self.arithmetic(Arithmetic::Add, current, step)?;
        self.set(counter, next);
        self.is_within(next, to, step)
    }

    /// A value is out of the range when it differs from the last in the direction of the step.
    fn is_within(&mut self, value: Value, last: Value, step: Value) -> Result<bool> {
        Ok(self.order(value, last)? != self.order(step, Value::Int(0))?)
    }

    pub(super) fn start_times(&mut self, count: Reg) -> Result<()> {
        let (times, span) = (self.get(count), self.site().span);
        if !times.is_integer() || self.order(times, Value::Int(0))?.is_lt() {
            let problem = self.refusal("`ripeti` vuole un numero intero di volte, da 0 in su", span, times);
            return Err(if times.is_integer() { problem.code(fault::WRONG_ARGUMENT) } else { problem });
        }
        if let Value::Big(_) = times {
            self.set(count, Value::Int(i64::MAX));
        }
        Ok(())
    }

    pub(super) fn start_each(&mut self, container: Reg) -> Result<()> {
        let value = self.get(container);
        let size = match value {
            Value::List(list) => self.heap[list].len() as i64,
            Value::Dictionary(dictionary) => self.heap[dictionary].changes(),
            _ if value.is_text() => 0,
            _ => {
                let span = self.site().left;
                let help = value.is_integer().then(|| match self.left_source() {
                    length if matches!(whole_call(&length), Some(("lunghezza", _))) => {
                        format!("per passare gli indici scrivi `per i da 0 a {length} - 1`")
                    }
                    count => format!("per contare scrivi `per i da 1 a {count}`"),
                });
                return Err(self
                    .refusal("`per ogni` visita una lista, un testo o un dizionario", span, value)
                    .maybe_help(help));
            }
        };
        self.set(container + 1, Value::Int(0));
        self.set(container + 2, Value::Int(size));
        Ok(())
    }

    pub(super) fn next_item(&mut self, container: Reg) -> Result<Option<Value>> {
        let [value, Value::Int(position), Value::Int(size)] = self.registers(container) else {
            unreachable!("a loop's own registers hold integers")
        };
        let mut position = position as usize;
        let item = match value {
            Value::List(list) if self.heap[list].len() as i64 == size => {
                position += 1;
                self.heap[list].get(position - 1).copied()
            }
            Value::Dictionary(dictionary) if self.heap[dictionary].changes() == size => {
                self.heap[dictionary].next_entry(&mut position).map(|(key, _)| key)
            }
            Value::Short(_) | Value::Long(_) => {
                let character = self.text(value)[position..].chars().next();
                position += character.map_or(0, char::len_utf8);
                character.map(|character| self.new_char(character)).transpose()?
            }
            _ => return Err(self.changed_under_loop(value)),
        };
        self.set(container + 1, position.into());
        Ok(item)
    }

    fn changed_under_loop(&self, container: Value) -> Diagnostic {
        let name = self.left_source();
        let (change, copy) = match container {
            Value::List(_) => (format!("la lunghezza di `{name}` è cambiata"), format!("{name}[:]")),
            _ => (format!("le chiavi di `{name}` sono cambiate"), format!("chiavi({name})")),
        };
        failure!(CHANGED_IN_LOOP, "{change} mentre il ciclo era in corso")
            .help(format!("visita una copia, con `per ogni x in {copy}`, oppure usa `filtra`"))
    }

    pub(super) fn unpack(&mut self, value: Value, first: Reg, count: u16) -> Result<()> {
        match value {
            Value::List(list) if self.heap[list].len() == usize::from(count) => {
                let registers = self.register_range(first, count);
                self.stack[registers].copy_from_slice(&self.heap[list]);
                Ok(())
            }
            _ => Err(self.cannot_unpack(value, count)),
        }
    }

    fn cannot_unpack(&self, value: Value, count: u16) -> Diagnostic {
        let names = counted(count.into(), "nome", "nomi");
        match value {
            Value::List(list) => {
                let elements = counted(self.heap[list].len(), "elemento", "elementi");
                failure!(WRONG_COUNT, "ci sono {names}, ma {} ha {elements}", self.describe(value))
                    .help("serve esattamente un nome per ogni elemento")
            }
            _ => {
                // The names of a `per ogni` unpack a value that is not written anywhere.
                let help = if self.site().left.is_empty() {
                    "per avere chiave e valore usa `in coppie(d)`, per indice ed elemento `in enumera(v)`"
                } else {
                    "scrivi un valore per ogni nome: `sia a, b = 0, 0`"
                };
                let problem = failure!(
                    WRONG_TYPE,
                    "per {names} serve una lista di {count} elementi, non {}",
                    self.describe(value)
                )
                .help(help);
                problem.maybe_help(self.advice(Span::default(), value).filter(|_| value == Value::Nil))
            }
        }
    }
}

fn real_range_advice(step: Value) -> &'static str {
    match step {
        Value::Real(step) if step.get().fract() != 0.0 => {
            "conta i passi e ricava il valore: per 0, 0.5, … 2 scrivi `per i da 0 a 4`, e dentro `sia x = i * 0.5`"
        }
        _ => "`/` e `radice` danno sempre un reale: usa `div`, oppure `intero(x)`",
    }
}
