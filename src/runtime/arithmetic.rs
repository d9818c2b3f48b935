//! The arithmetic operators on any two values.

use super::number::{Number, calculate};
use super::text::Str;
use super::{Value, Vm, cost};
use crate::diagnostic::{Diagnostic, Result, failure, fault};
use crate::source::Span;
use crate::syntax::ast::Arithmetic;
use crate::syntax::foreign;

impl Vm {
    pub fn arithmetic(&mut self, operator: Arithmetic, a: Value, b: Value) -> Result<Value> {
        let wants_integers = matches!(operator, Arithmetic::Quotient | Arithmetic::Remainder);
        if let (Some(x), Some(y)) = (self.heap.number(a), self.heap.number(b))
            && (!wants_integers || (a.is_integer() && b.is_integer()))
        {
            let result = calculate(operator, &x, &y);
            self.owe(cost::calculating(operator, &x, &y, result.as_ref().ok()));
            let result = result?;
            let is_negative_division = wants_integers && (x.sign().is_lt() || y.sign().is_lt());
            if is_negative_division {
                let operation = self.site().span;
                if let Some(watcher) = &mut self.watcher {
                    watcher.negative_division(operation);
                }
            }
            self.settle()?;
            return self.new_number(result);
        }
        match (operator, a, b) {
            (Arithmetic::Add, ..) if a.is_text() && b.is_text() => self.join_texts(a, b),
            (Arithmetic::Add, Value::List(a), Value::List(b)) => {
                self.reserve_values(self.heap[a].len() + self.heap[b].len())?;
                self.new_list([&self.heap[a][..], &self.heap[b][..]].concat())
            }
            (Arithmetic::Multiply, ..) if a.is_text() && b.is_integer() => self.repeat_text(a, b),
            _ => Err(self.bad_operands(operator, a, b)),
        }
    }

    pub(super) fn negate(&mut self, value: Value) -> Result<Value> {
        match value {
            Value::Real(real) => Ok(Value::real(-real.get())),
            _ if value.is_integer() => self.arithmetic(Arithmetic::Subtract, Value::Int(0), value),
            _ => Err(self.refusal("il segno `-` vuole un numero", self.site().left, value)),
        }
    }

    fn join_texts(&mut self, a: Value, b: Value) -> Result<Value> {
        let length_of = |value| self.text(value).as_bytes().len();
        let (head, added) = (length_of(a), length_of(b));
        self.check_text_length(head + added)?;
        let Some((buffer, spare)) = self.heap.growing_end(a) else {
            self.reserve(head + added)?;
            let joined = self.heap.join_texts(a, b);
            return Ok(self.adopt_text(joined, head + added));
        };
        let room = if added > spare { self.reserve_growth(head, added)? } else { 0 };
        self.charge_bytes(added)?;
        let was_ascii = self.heap.extra_bytes(a) == 0;
        // The tail is copied out of the heap first, since it may be in the very buffer that grows.
        let joined = match self.text(b) {
            Str::Short(bytes, length) => self.heap.extend_text(buffer, &Str::Short(bytes, length), room),
            Str::Long(tail) => {
                let tail = tail.to_owned();
                self.heap.extend_text(buffer, &tail, room)
            }
        };
        if self.heap.extra_bytes(joined) > 0 {
            self.charge(cost::indexing(if was_ascii { head + added } else { added }))?;
        }
        Ok(joined)
    }

    fn repeat_text(&mut self, text: Value, times: Value) -> Result<Value> {
        let times = match self.heap.number(times) {
            Some(negative) if negative.sign().is_lt() => {
                let wanted = "un testo non si può ripetere un numero negativo di volte";
                return Err(self.refusal(wanted, self.site().right, times).code(fault::WRONG_ARGUMENT));
            }
            Some(Number::Int(times)) => usize::try_from(times).unwrap_or(usize::MAX),
            _ => usize::MAX,
        };
        let length = self.text(text).len().saturating_mul(times);
        self.reserve(length)?;
        self.new_text(if length == 0 { String::new() } else { self.text(text).repeat(times) })
    }

    fn bad_operands(&self, operator: Arithmetic, a: Value, b: Value) -> Diagnostic {
        let symbol = operator.symbol();
        let (kind_a, kind_b) = (self.kind(a), self.kind(b));
        let problem = match operator {
            Arithmetic::Add => failure!(WRONG_TYPE, "non si possono sommare {kind_a} e {kind_b}"),
            Arithmetic::Quotient | Arithmetic::Remainder => {
                failure!(WRONG_TYPE, "`{symbol}` vuole due interi, non {kind_a} e {kind_b}")
            }
            _ => failure!(WRONG_TYPE, "`{symbol}` vuole due numeri, non {kind_a} e {kind_b}"),
        };
        let help = self
            .misuse_advice(operator, a, b)
            .map(String::from)
            .or_else(|| self.operand_advice(a, b))
            .or_else(|| self.text_or_boolean_advice(operator, a, b).map(String::from));
        self.with_operands(problem, a, b).maybe_help(help)
    }

    /// For a real in `div` or `mod`, and for a list that is used as a number.
    fn misuse_advice(&self, operator: Arithmetic, a: Value, b: Value) -> Option<&'static str> {
        let is_list = |value| matches!(value, Value::List(_));
        let site = self.site();
        Some(match operator {
            _ if a.is_number() && b.is_number() => {
                "per un reale usa prima `intero(x)` o `arrotonda(x)`; ricorda che `/` dà sempre un reale"
            }
            _ if self.is_bracketed_calculation(site.left, a)
                || self.is_bracketed_calculation(site.right, b) =>
            {
                "le quadre fanno una lista: nei calcoli le parentesi sono solo tonde, anche una dentro l'altra"
            }
            Arithmetic::Add if is_list(a) => {
                "per mettere un elemento in fondo a una lista scrivi `aggiungi(v, x)`"
            }
            Arithmetic::Multiply if is_list(a) || is_list(b) => {
                "una lista di elementi uguali si crea con `lista(10, 0)`, una tabella con `matrice(3, 3)`;\nnei calcoli le parentesi sono solo tonde"
            }
            _ => return None,
        })
    }

    /// Whether an operand was written as `[a + b]`, with the square brackets of school algebra.
    fn is_bracketed_calculation(&self, span: Span, operand: Value) -> bool {
        let Some(inside) = self.program.sources.slice(span).strip_prefix('[') else { return false };
        inside.trim_start_matches('-').contains(['+', '-', '*', '/', '^'])
            && self.heap.children(operand).len() == 1
    }

    fn text_or_boolean_advice(&self, operator: Arithmetic, a: Value, b: Value) -> Option<&'static str> {
        Some(match operator {
            Arithmetic::Add | Arithmetic::Subtract
                if self.heap.char_count(a) == Some(1) && b.is_integer() =>
            {
                "per spostare una lettera scrivi `carattere(codice(c) + 1)`; per mettere un valore in un testo, `\"{c}{n}\"`"
            }
            Arithmetic::Add if a.is_text() || b.is_text() => foreign::IN_BRACES,
            Arithmetic::Multiply if b.is_text() && a.is_integer() => {
                "per ripetere un testo mettilo per primo: `\"ab\" * 3`"
            }
            _ if a.as_bool().is_some() || b.as_bool().is_some() => {
                "`vero` e `falso` non sono numeri: scrivi `(se x allora 1 altrimenti 0)`"
            }
            _ if a.is_text() && b.is_text() => "il codice numerico di un carattere è `codice(c)`",
            _ => return None,
        })
    }
}
