//! Values in the words of error messages.

use super::number::{parse_integer, parse_real};
use super::{Value, Vm};
use crate::diagnostic::text::shortened;
use crate::diagnostic::{Diagnostic, failure};
use crate::source::Span;

/// A message quotes at most this much of a value or of its source.
pub const BRIEF_CHARS: usize = 50;
/// No advice suggests converting a text of this many bytes to a number.
const TOO_LONG_FOR_A_NUMBER: usize = 100;

impl Vm {
    /// What `tipo` gives.
    pub fn type_name(&self, value: Value) -> &str {
        match value {
            Value::Int(_) | Value::Big(_) => "intero",
            Value::Real(_) => "reale",
            Value::Short(_) | Value::Long(_) => "testo",
            Value::True | Value::False => "booleano",
            Value::List(_) => "lista",
            Value::Dictionary(_) => "dizionario",
            Value::Record(record) => &self.program.shapes[self.heap[record].shape as usize].name,
            Value::Closure(_) | Value::Builtin(_) => "funzione",
            Value::Module(_) => "modulo",
            Value::Nil | Value::Unset | Value::Cell(_) => "nulla",
        }
    }

    /// `un intero`, `una lista`.
    pub fn kind(&self, value: Value) -> String {
        let name = self.type_name(value);
        match value {
            Value::Nil => "`nulla`".into(),
            Value::Record(_) => format!("una struttura `{name}`"),
            Value::List(_) | Value::Closure(_) | Value::Builtin(_) => format!("una {name}"),
            _ => format!("un {name}"),
        }
    }

    /// `l'intero 3`, `la lista [1, 2]`.
    pub fn describe(&self, value: Value) -> String {
        let (name, brief) = (self.type_name(value), self.brief(value, BRIEF_CHARS));
        match value {
            Value::Nil | Value::True | Value::False => format!("`{brief}`"),
            Value::Int(_) | Value::Big(_) => format!("l'intero {brief}"),
            Value::List(_) => format!("la lista {brief}"),
            Value::Record(_) => format!("la struttura {brief}"),
            Value::Module(_) | Value::Closure(_) | Value::Builtin(_) => match self.signature(value) {
                Some(signature) if !signature.name.is_empty() => format!("la funzione `{}`", signature.name),
                _ => self.kind(value),
            },
            _ => format!("il {name} {brief}"),
        }
    }

    /// The source at `span`, if it is short and says more than the value itself does.
    pub fn written(&self, span: Span, value: Value) -> Option<&str> {
        let source = self.program.sources.slice(span);
        // These two start with a bracket when they are written, and are slow to write.
        let is_bracketed = matches!(value, Value::List(_) | Value::Dictionary(_));
        let is_literal = source.starts_with(['"', '[', '{', '“', '«'])
            || (!is_bracketed && source == self.brief(value, BRIEF_CHARS));
        let is_quotable = !source.is_empty() && source.len() <= BRIEF_CHARS && !source.contains('\n');
        (is_quotable && !is_literal).then_some(source)
    }

    /// `` `x` `` if the value was written so, or else `fallback`.
    pub fn subject(&self, span: Span, value: Value, fallback: &str) -> String {
        self.written(span, value).map_or(fallback.into(), |source| format!("`{source}`"))
    }

    /// The error for a value that is not what `wanted` says.
    pub fn refusal(&self, wanted: &str, span: Span, value: Value) -> Diagnostic {
        let found = self.describe(value);
        // A function's description already has its name, which need not be said twice.
        let own_name = self.signature(value).map(|signature| &*signature.name);
        match self.written(span, value) {
            Some(source) if own_name != Some(source) => {
                failure!(WRONG_TYPE, "{wanted}, ma `{source}` è {found}")
            }
            _ => failure!(WRONG_TYPE, "{wanted}, ma qui c'è {found}"),
        }
        .maybe_help(self.advice(span, value))
    }

    /// Adds what the current instruction's two operands were worth.
    pub(super) fn with_operands(&self, mut problem: Diagnostic, a: Value, b: Value) -> Diagnostic {
        let site = self.site();
        let worth = |span, value| {
            Some(format!("`{}` vale {}", self.written(span, value)?, self.brief(value, BRIEF_CHARS)))
        };
        let values: Vec<String> = [worth(site.left, a), worth(site.right, b)].into_iter().flatten().collect();
        problem.label = Some(values.join(", ")).filter(|label| !label.is_empty());
        problem
    }

    /// Where a value of the wrong type probably came from, and what to do about it.
    pub fn advice(&self, span: Span, value: Value) -> Option<String> {
        let source = self.written(span, value);
        match value {
            Value::Nil => Some(self.nil_advice(source)),
            Value::Closure(_) | Value::Builtin(_) => self.function_advice(source, value),
            _ => self.conversion_advice(source, value),
        }
    }

    /// The advice for whichever of the current instruction's two operands has some.
    pub(super) fn operand_advice(&self, a: Value, b: Value) -> Option<String> {
        let site = self.site();
        self.advice(site.left, a).or_else(|| self.advice(site.right, b))
    }

    fn nil_advice(&self, source: Option<&str>) -> String {
        if self.input.has_ended() {
            return "l'ingresso è finito, e a quel punto `leggi` e le sue simili danno `nulla`: mancano dei dati?".into();
        }
        match source.filter(|source| source.contains('.') && !source.ends_with(')')) {
            Some(field) => format!("un campo può valere `nulla`: controlla prima che `{field} != nulla`"),
            None => {
                "una funzione che finisce senza `restituisci` dà `nulla`, come `aggiungi` e `stampa`".into()
            }
        }
    }

    fn function_advice(&self, source: Option<&str>, function: Value) -> Option<String> {
        let signature = self.signature(function)?;
        let name = if signature.name.is_empty() { source? } else { &*signature.name };
        let arguments = if signature.accepts(0) { "" } else { "…" };
        let mut advice =
            format!("per chiamare la funzione servono le parentesi tonde: `{name}({arguments})`");
        // `somma` and `massimo` are what a beginner calls a variable, too.
        if matches!(function, Value::Builtin(_)) && source == Some(name) {
            advice +=
                &format!(";\nse invece `{name}` è una tua variabile, creala più su con `sia {name} = 0`");
        }
        Some(advice)
    }

    /// For a text that spells a number, the builtin that would turn it into one.
    fn conversion_advice(&self, source: Option<&str>, value: Value) -> Option<String> {
        let text = self.heap.text(value).filter(|text| text.len() < TOO_LONG_FOR_A_NUMBER)?;
        let conversion = if parse_integer(text.trim()).is_some() {
            "intero"
        } else if parse_real(text.trim()).is_some() {
            "reale"
        } else {
            return None;
        };
        Some(match source {
            Some(source) => format!(
                "`{source}` sembra un numero ma è un testo: usa `{conversion}({source})`, o leggilo con `leggi_{conversion}()`"
            ),
            None => format!(
                "sembra un numero ma è un testo: se viene da `leggi` usa invece `leggi_{conversion}`, altrimenti togli le virgolette o convertilo con `{conversion}(…)`"
            ),
        })
    }

    /// From the end of `span` to the end of its file.
    pub(super) fn source_after(&self, span: Span) -> &str {
        self.program.sources.file(span).map_or("", |file| &file.text[file.range(span).end..])
    }

    /// The source of the current instruction's left operand.
    pub(super) fn left_source(&self) -> String {
        shortened(self.program.sources.slice(self.site().left), BRIEF_CHARS)
    }
}
