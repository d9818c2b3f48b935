//! The errors for a builtin's arguments, and the advice that goes with them.

use super::Value;
use super::builtin::Call;
use crate::diagnostic::{Diagnostic, failure};
use crate::source::Span;
use crate::syntax::tokens::{Token, tokens};

impl Call<'_> {
    /// The error for an argument that is not `wanted`.
    #[cold]
    pub fn wrong(&self, parameter: usize, wanted: &str) -> Diagnostic {
        self.refuse(parameter, wanted, None)
    }

    /// As [`wrong`](Self::wrong), where a list is among what is `wanted`.
    #[cold]
    pub fn not_a_list(&self, parameter: usize, wanted: &str) -> Diagnostic {
        self.refuse(parameter, wanted, self.list_advice().filter(|_| parameter == 0))
    }

    fn refuse(&self, parameter: usize, wanted: &str, other_advice: Option<String>) -> Diagnostic {
        let (signature, value) = (&self.builtin.signature, self.argument(parameter));
        // The advice on a text is to convert it, which helps only where a number is wanted.
        let advice = self.advice(self.span_of(parameter), value).filter(|_| !value.is_text());
        failure!(
            WRONG_ARGUMENT,
            "`{}` vuole {wanted} per il parametro `{}`, ma riceve {}",
            signature.name,
            signature.parameters[parameter].name,
            self.describe(value)
        )
        .help(advice.or(other_advice).unwrap_or_else(|| self.usage()))
    }

    /// The signature's names mean little to a beginner, so a short example goes with it.
    fn usage(&self) -> String {
        let (signature, example) = (&self.builtin.signature, self.builtin.example.code);
        if example.starts_with(&format!("{}(", self.name())) && !example.contains('\n') {
            format!("si usa così: `{signature}`, per esempio `{example}`")
        } else {
            format!("si usa così: `{signature}`")
        }
    }

    /// For a first argument that should have been a list.
    fn list_advice(&self) -> Option<String> {
        let (name, value) = (self.name(), self.argument(0));
        if let Value::List(_) = self.argument(1) {
            return Some("i due valori sono scambiati: la lista va per prima".into());
        }
        let written = self.written(self.span_of(0), value)?;
        match (name, value) {
            ("somma" | "media" | "ordina" | "scegli", Value::Dictionary(_)) => {
                Some(format!("per i valori di un dizionario passa `valori({written})`"))
            }
            ("lunghezza", _) if value.is_integer() => {
                Some(format!("per contare le cifre scrivi `lunghezza(testo({written}))`"))
            }
            ("media" | "somma", _) => {
                Some(format!("la somma la fa da sé: scrivi `{name}([{}])`", terms(written)?.join(", ")))
            }
            _ => None,
        }
    }

    #[cold]
    pub(super) fn not_a_number(&self, parameter: usize, wanted: &str) -> Diagnostic {
        self.wrong(parameter, wanted)
            .maybe_help(self.advice(self.span_of(parameter), self.argument(parameter)))
    }

    /// The error for an element of an argument that is not `wanted`.
    #[cold]
    pub fn wrong_element(&self, parameter: usize, wanted: &str, element: Value) -> Diagnostic {
        let name = &self.builtin.signature.parameters[parameter].name;
        failure!(
            WRONG_ARGUMENT,
            "`{}` vuole {wanted} in `{name}`, ma ci trova {}",
            self.name(),
            self.describe(element)
        )
        .maybe_help(self.advice(Span::default(), element))
    }
}

/// The terms of `a + b + c`, if each is a plain name or number.
fn terms<'a>(sum: &'a str) -> Option<Vec<&'a str>> {
    let tokens: Vec<Token> = tokens(sum, 0).collect();
    let term = |between: &[Token<'a>]| if let [term] = between { Some(term.text) } else { None };
    let terms: Vec<&str> = tokens.split(|token| token.is("+")).map(term).collect::<Option<_>>()?;
    (terms.len() > 1).then_some(terms)
}
