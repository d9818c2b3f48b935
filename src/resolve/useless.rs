//! An expression that does nothing as a statement, and what its writer probably meant.

use super::scopes::{Resolver, Use};
use super::signature::Style;
use crate::diagnostic::spelling::closest;
use crate::diagnostic::{Diagnostic, error};
use crate::syntax::ast::{Comparison, Expr, ExprKind, Literal, Name};
use crate::syntax::{code, foreign, keywords};

/// These give a changed copy, and sound as if they changed their argument.
const COPYING_BUILTINS: [&str; 5] = ["ordina", "inverti", "mescola", "ripulisci", "sostituisci"];

impl Resolver<'_> {
    /// The error for an expression that does nothing as a statement.
    pub(super) fn useless_statement(&self, expr: &Expr) -> Option<Diagnostic> {
        let written = self.quoted(expr.span);
        let after_otherwise =
            self.file.text[..self.file.range(expr.span).start].trim_end_matches(' ').ends_with("altrimenti");
        let help = match &expr.kind {
            ExprKind::Call(callee, arguments) => {
                let name = callee
                    .name()
                    .filter(|name| COPYING_BUILTINS.contains(&&*name.text) && !self.is_visible(&name.text))?;
                let subject = arguments.first().map_or("v".into(), |first| self.quoted(first.value.span));
                let problem =
                    error!("`{}` non cambia `{subject}`: ne dà una copia, che qui va persa", name.text);
                let problem = problem.at(expr.span).help(format!("scrivi `{subject} = {written}`"));
                return Some(match arguments.first().and_then(|first| first.value.name()) {
                    Some(variable) => problem.fix(expr.span.before(), format!("{} = ", variable.text)),
                    None => problem,
                });
            }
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
            ExprKind::Function(_) if written.starts_with("funzione") => {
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
            _ if written.contains("--") => foreign::symbol_advice("--")?.into(),
            ExprKind::Name(name) if !self.is_visible(&name.text) && self.builtin(&name.text).is_none() => {
                return Some(
                    match (foreign::keyword_advice(&name.text), closest(&name.text, keywords::RESERVED)) {
                        (Some(advice), _) => self.foreign_word(name, advice),
                        (_, Some(meant)) => {
                            foreign::misspelt(&name.text, name.span, meant).code(code::FOREIGN_WORD)
                        }
                        _ => self.unknown_name(name, Use::Read),
                    },
                );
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
            ExprKind::Comparison(left, rest) if rest[0].0 == Comparison::Equal => {
                format!(
                    "`==` confronta; per assegnare scrivi `{} = {}`",
                    self.quoted(left.span),
                    self.quoted(rest[0].1.span)
                )
            }
            ExprKind::Comparison(..) if written.contains("<-") => {
                return Some(foreign::not_a_gioco_symbol("<-", foreign::symbol_advice("<-")?).at(expr.span));
            }
            ExprKind::Arithmetic(left, _) if left.name().is_some() && !self.functions.is_empty() => format!(
                "per darlo come risultato scrivi `restituisci {written}`, per cambiare la variabile `{} = {written}`",
                self.quoted(left.span)
            ),
            ExprKind::Arithmetic(left, _) if left.name().is_some() => {
                format!("per cambiare la variabile scrivi `{} = {written}`", self.quoted(left.span))
            }
            _ if written.starts_with('-') => {
                "per continuare il calcolo della riga prima, lascia il `-` in fondo a quella".into()
            }
            _ if self.functions.is_empty() => format!("per vederlo scrivi `stampa({written})`"),
            _ => format!(
                "per darlo come risultato scrivi `restituisci {written}`, per vederlo `stampa({written})`"
            ),
        };
        Some(error!("questo valore viene calcolato e poi buttato via").at(expr.span).help(help))
    }

    fn names_a_function(&self, name: &Name) -> bool {
        let id = self.scopes.iter().rev().find_map(|scope| scope.names.get(&name.text));
        let is_builtin = || {
            self.builtin(&name.text)
                .is_some_and(|id| self.surroundings.builtins[usize::from(id)].style != Style::Constant)
        };
        id.map_or_else(
            || !self.is_visible(&name.text) && is_builtin(),
            |&id| self.facts[id].function.is_some(),
        )
    }
}

fn not_called(function: &Name) -> Diagnostic {
    error!("così `{}` non viene chiamata", function.text)
        .at(function.span)
        .help(format!("servono le parentesi tonde, anche se sono vuote: `{}()`", function.text))
}
