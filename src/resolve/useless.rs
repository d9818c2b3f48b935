//! An expression that does nothing as a statement, and what its writer probably meant.

use super::scopes::{Resolver, Use};
use super::signature::Style;
use crate::diagnostic::spelling::closest;
use crate::diagnostic::{Diagnostic, error};
use crate::syntax::ast::{Argument, Comparison, Expr, ExprKind, Literal, Name};
use crate::syntax::{code, foreign, keywords};

/// These give a changed copy, and sound as if they changed their argument.
const COPYING_BUILTINS: [&str; 5] = ["ordina", "inverti", "mescola", "ripulisci", "sostituisci"];

impl Resolver<'_> {
    /// The error for an expression that does nothing as a statement.
    pub(super) fn useless_statement(&self, expr: &Expr) -> Option<Diagnostic> {
        let written = self.quoted(expr.span);
        let before = self.file.text[..self.file.range(expr.span).start].trim_end_matches(' ');
        let last_word = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let after_otherwise = last_word.eq_ignore_ascii_case("altrimenti");
        let help = match &expr.kind {
            ExprKind::Call(callee, arguments) => return self.lost_copy(expr, callee, arguments),
            ExprKind::Name(name) if name.text.eq_ignore_ascii_case("fai") && !self.is_visible(&name.text) => {
                let problem = error!("qui `fai` è di troppo").at(name.span);
                return Some(
                    problem.help("toglilo: si usa solo in fondo alla prima riga di `mentre` e `per`"),
                );
            }
            ExprKind::Name(name) if &*name.text == "esci" && self.loops > 0 && !self.is_visible("esci") => {
                let help =
                    "da un ciclo si esce con `interrompi`; per finire tutto il programma scrivi `esci()`";
                return Some(not_called(name).help(help));
            }
            ExprKind::Function(_) if written.to_lowercase().starts_with("funzione") => {
                let problem = error!("a questa funzione manca il nome").at(expr.span);
                return Some(problem.help("scrivilo prima delle parentesi: `funzione saluta()`"));
            }
            ExprKind::Literal(Literal::Text(_)) | ExprKind::Template(_)
                if self.functions.is_empty() || written.starts_with("\"\"\"") =>
            {
                "per mostrare un testo usa `stampa(…)`; un commento comincia con `#`".into()
            }
            _ if written.starts_with("gioco>") => {
                "`gioco>` lo scrive la sessione interattiva: in un file toglilo".into()
            }
            _ if written.contains("--") && !written.contains('"') => foreign::symbol_advice("--")?.into(),
            ExprKind::Name(name) if !self.is_visible(&name.text) && self.builtin(&name.text).is_none() => {
                return Some(self.unknown_word(name));
            }
            ExprKind::Name(name) if self.names_a_function(name) => return Some(not_called(name)),
            ExprKind::Index(subject, _) if subject.name().is_some_and(|name| self.names_a_function(name)) => {
                return Some(not_called(subject.name()?));
            }
            _ if after_otherwise => {
                let problem = error!("`altrimenti` da solo non ha una condizione").at(expr.span);
                return Some(
                    problem.help(format!("per un'altra condizione scrivi `altrimenti se {written}`")),
                );
            }
            ExprKind::Comparison(left, rest) if let (Comparison::Equal, right) = &rest[0] => {
                let (left, right) = (self.quoted(left.span), self.quoted(right.span));
                format!("`==` confronta; per assegnare scrivi `{left} = {right}`")
            }
            ExprKind::Comparison(..) if written.contains("<-") => {
                return Some(foreign::not_a_gioco_symbol("<-", foreign::symbol_advice("<-")?).at(expr.span));
            }
            _ => self.ways_to_use(expr, &written),
        };
        Some(error!("questo valore viene calcolato e poi buttato via").at(expr.span).help(help))
    }

    /// The error for `ordina(v)` and its kin. Any other call may do something.
    fn lost_copy(&self, call: &Expr, callee: &Expr, arguments: &[Argument]) -> Option<Diagnostic> {
        let builtin = &*callee.name()?.text;
        if !COPYING_BUILTINS.contains(&builtin) || self.is_visible(builtin) {
            return None;
        }
        let first = arguments.first().map(|first| &first.value);
        let subject = first.map_or("v".into(), |first| self.quoted(first.span));
        let problem = error!("`{builtin}` non cambia `{subject}`: ne dà una copia, che qui va persa")
            .at(call.span)
            .help(format!("scrivi `{subject} = {}`", self.quoted(call.span)));
        Some(match first.and_then(Expr::name) {
            Some(variable) => problem.fix(call.span.before(), format!("{} = ", variable.text)),
            None => problem,
        })
    }

    /// An unknown name that is a whole statement was probably meant as a keyword.
    fn unknown_word(&self, name: &Name) -> Diagnostic {
        if let Some(advice) = foreign::keyword_advice(&name.text) {
            self.foreign_word(name, advice)
        } else if let Some(meant) = closest(&name.text, keywords::RESERVED) {
            foreign::misspelt(&name.text, name.span, meant).code(code::FOREIGN_WORD)
        } else {
            self.unknown_name(name, Use::Read)
        }
    }

    /// The advice for a value that shows no particular mistake.
    fn ways_to_use(&self, expr: &Expr, written: &str) -> String {
        let in_function = !self.functions.is_empty();
        match &expr.kind {
            ExprKind::Arithmetic(left, _) if left.name().is_some() => {
                let update = format!("{} = {written}", self.quoted(left.span));
                if in_function {
                    format!(
                        "per darlo come risultato scrivi `restituisci {written}`, per cambiare la variabile `{update}`"
                    )
                } else {
                    format!("per cambiare la variabile scrivi `{update}`")
                }
            }
            _ if written.starts_with('-') => {
                "per continuare il calcolo della riga prima, lascia il `-` in fondo a quella".into()
            }
            _ if in_function => format!(
                "per darlo come risultato scrivi `restituisci {written}`, per vederlo `stampa({written})`"
            ),
            _ => format!("per vederlo scrivi `stampa({written})`"),
        }
    }

    fn names_a_function(&self, name: &Name) -> bool {
        if let Some(id) = self.in_scope(&name.text) {
            return self.facts[id].function.is_some();
        }
        !self.is_visible(&name.text)
            && self.builtin(&name.text).is_some_and(|id| self.signature_of(id).style != Style::Constant)
    }
}

fn not_called(function: &Name) -> Diagnostic {
    error!("così `{}` non viene chiamata", function.text)
        .at(function.span)
        .help(format!("servono le parentesi tonde, anche se sono vuote: `{}()`", function.text))
}
